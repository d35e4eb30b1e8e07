//! An answer that waited on the device is sent only where it still means what it meant.

use serde_json::json;
use tamada_agent::{Next, Stop, SubmissionState};
use tamada_engine::transcript::Departure;
use tamada_engine::wire::Outgoing;
use tamada_engine::{Answer, Answers, Question, phrase};

use crate::GameView;
use crate::testing::TestGame;

/// The friend's agent catches up, and makes its next message without sending it.
fn prepare(party: &mut TestGame, friend: usize) -> Next {
    party.catch_up(friend);
    let friend = &mut party.friends[friend];
    friend.agent.next_submitted(&mut friend.membership, party.now, &mut party.rng)
}

/// Sends all that is due, and returns the question that is left.
fn work(party: &mut TestGame, friend: usize) -> Option<Question> {
    loop {
        match prepare(party, friend) {
            Next::Send(outgoing) => party.deliver(friend, outgoing).unwrap(),
            Next::Stop(Stop::Ask(question)) => return Some(*question),
            Next::Stop(_) => return None,
        }
    }
}

fn submit(party: &mut TestGame, friend: usize, question: Question, text: &str) {
    let answer = Answer::to(&question, vec![text.to_owned()]);
    let friend = &mut party.friends[friend];
    friend.agent.submit(&mut friend.membership, &[answer], &[question], &mut party.rng);
}

fn states(party: &TestGame, friend: usize) -> Vec<SubmissionState> {
    let friend = &party.friends[friend];
    friend.agent.submissions(&friend.membership).into_iter().map(|submission| submission.state).collect()
}

fn offer(party: &mut TestGame, friend: usize, id: &str) -> Question {
    party.view(friend).offers.into_iter().find(|offer| offer.id == id).unwrap()
}

fn outdated() -> [SubmissionState; 1] {
    [SubmissionState::Dropped(Some(phrase!("agent-answer-outdated")))]
}

/// Lets the agents deal until one of them asks for a bet.
fn next_turn(party: &mut TestGame) -> (usize, Question) {
    (0..2).cycle().take(40).find_map(|friend| Some((friend, work(party, friend)?))).unwrap()
}

#[test]
fn a_bet_is_sent_in_its_own_turn_and_never_in_a_later_one() {
    let mut party = TestGame::started("poker", 2, 1);
    let (first, turn) = next_turn(&mut party);
    let pot = |party: &mut TestGame| party.view(first).data["table"]["pot"].as_u64().unwrap();

    // The owner calls from another device, while this one holds a raise that it has signed and could not send.
    let before = party.friends[first].membership.clone();
    submit(&mut party, first, turn.clone(), "raise 200");
    assert!(matches!(prepare(&mut party, first), Next::Send(_)));
    let offline = std::mem::replace(&mut party.friends[first].membership, before);
    submit(&mut party, first, turn.clone(), "call");
    let blinds = pot(&mut party);
    work(&mut party, first);
    let called = pot(&mut party);
    assert!(called > blinds && states(&party, first).is_empty());
    loop {
        match next_turn(&mut party) {
            (friend, _) if friend == first => break,
            (friend, turn) => submit(&mut party, friend, turn, "check"),
        }
    }

    party.friends[first].membership = offline;
    assert_ne!(work(&mut party, first).expect("it is their turn again").id, turn.id);
    assert_eq!(pot(&mut party), called);
    assert_eq!(states(&party, first), [SubmissionState::Dropped(None)]);
}

#[test]
fn a_letter_never_goes_to_the_giftee_of_a_later_draw() {
    for is_made in [false, true] {
        let mut party = TestGame::started("santa", 3, 1);
        party.play();
        let write = offer(&mut party, 0, "to-giftee");
        submit(&mut party, 0, write, "Which size?");
        if is_made {
            assert!(matches!(prepare(&mut party, 0), Next::Send(Outgoing::Mail(_))));
        }
        let offline = party.friends[0].membership.clone();
        party.restore(0);
        party.command("redraw", &[], None).unwrap();
        party.play();
        party.close().unwrap();
        party.play();

        party.friends[0].membership = offline;
        work(&mut party, 0);
        assert_eq!(states(&party, 0), outdated());
        assert!((0..3).all(|friend| party.view(friend).data["mail"] == json!({"giftee": [], "santa": []})));
    }
}

#[test]
fn a_late_yes_is_forgotten_whether_or_not_another_question_follows() {
    for has_another_gone in [false, true] {
        let mut party = TestGame::started("santa", 7, 1);
        party.play();
        party.remove(6, Departure::Kicked);
        let question = work(&mut party, 0).unwrap();
        match has_another_gone {
            true => party.remove(5, Departure::Kicked),
            false => party.play_without(&[0, 6]),
        }
        submit(&mut party, 0, question, "");
        assert_eq!(work(&mut party, 0).is_some(), has_another_gone);
        assert_eq!(states(&party, 0), []);
    }
}

#[test]
fn a_letter_is_for_the_giftee_on_the_screen_although_the_agent_knows_of_the_next() {
    let mut party = TestGame::started("santa", 5, 1);
    party.play();
    let answer = Answer::to(&offer(&mut party, 0, "to-giftee"), vec!["Which size?".to_owned()]);
    let giftee = party.view(0).data["giftee"]["user"].as_i64().unwrap() - tamada_testkit::person(0).id;
    party.remove(giftee as usize, Departure::Left);
    party.play();
    let (present, friend) = (offer(&mut party, 0, "to-giftee"), &mut party.friends[0]);
    friend.agent.submit(&mut friend.membership, &[answer], &[present], &mut party.rng);
    work(&mut party, 0);
    assert_eq!(states(&party, 0), outdated());
}

#[test]
fn a_letter_whose_receipt_was_lost_is_not_written_twice() {
    let mut party = TestGame::started("santa", 3, 1);
    party.play();
    let write = offer(&mut party, 0, "to-giftee");
    submit(&mut party, 0, write, "Which size?");
    let Next::Send(Outgoing::Mail(letter)) = prepare(&mut party, 0) else { panic!("no letter was made") };
    party.mail.push(letter);
    work(&mut party, 0);
    assert_eq!(party.view(0).data["mail"]["giftee"].as_array().unwrap().len(), 1);
    assert!(states(&party, 0).is_empty());
}

#[test]
fn a_pick_is_not_made_from_a_list_that_was_swapped_in() {
    let mut party = TestGame::new("offer", 2, 1);
    party.open(0);
    let pick = work(&mut party, 1).unwrap();
    submit(&mut party, 1, pick, "1");
    party.remove(0, Departure::Left);
    party.catch_up(0);
    party.friends[0].membership.joining = true;
    party.open(0);
    assert_eq!(work(&mut party, 1).expect("the pick is asked afresh").problem, None);
    assert_eq!(states(&party, 1), outdated());
}

#[test]
fn every_protocols_view_has_its_games_type() {
    for info in crate::all().map(|kind| &kind.info) {
        let command = if info.classic { format!("{} classic", info.game) } else { info.game.to_owned() };
        let view = TestGame::new(&command, 1, 1).view(0);
        let tagged = GameView::json(info, &view);
        assert_eq!(json!(serde_json::from_value::<GameView>(tagged.clone()).unwrap()), tagged);
    }
}

#[test]
fn whether_picks_are_asked_about_again_does_not_tell_who_was_picked() {
    let mut waiting = TestGame::new("match people", 4, 1);
    (1..3).for_each(|friend| drop(waiting.open(friend)));
    let picks = work(&mut waiting, 0).unwrap();
    submit(&mut waiting, 0, picks, "@friend1");
    let confirmation = work(&mut waiting, 0).unwrap();
    submit(&mut waiting, 0, confirmation, "");
    let joins_after = |change: fn(&mut TestGame)| {
        let mut party = waiting.branch();
        change(&mut party);
        matches!(prepare(&mut party, 0), Next::Send(_))
    };
    assert!(joins_after(|_| {}));
    assert!(!joins_after(|party| party.remove(1, Departure::Kicked)));
    assert!(!joins_after(|party| party.remove(2, Departure::Kicked)));
    assert!(!joins_after(|party| drop(party.open(3))));
}

#[test]
fn an_earlier_join_that_is_recorded_after_all_leaves_no_picks_to_read_again() {
    let mut party = TestGame::new("match people", 4, 1);
    (1..3).for_each(|friend| drop(party.open(friend)));
    let picks = work(&mut party, 0).unwrap();
    submit(&mut party, 0, picks, "Friend 1");
    let join = |party: &mut TestGame| {
        let Next::Stop(Stop::Ask(confirmation)) = prepare(party, 0) else { panic!("the picks are read back") };
        submit(party, 0, *confirmation, "");
        let Next::Send(join) = prepare(party, 0) else { panic!("a join") };
        join
    };
    let first = join(&mut party);
    // A fake with the owner's id makes the agent give that join up.
    party.friends[3].membership.saved.person.id = tamada_testkit::person(0).id;
    party.open(3);
    party.catch_up(0);
    party.remove(3, Departure::Left);
    party.friends[0].membership.joining = true;
    assert_ne!(join(&mut party), first);
    party.deliver(0, first).unwrap();
    assert!(matches!(prepare(&mut party, 0), Next::Stop(Stop::Idle)));
    assert_eq!(states(&party, 0), []);
}

#[test]
fn picks_that_are_typed_again_do_not_tell_whether_a_joiner_or_a_leaver_was_picked() {
    let changes: [fn(&mut TestGame); 3] = [
        |_| {},
        |party| party.close().unwrap(),
        |party| {
            party.close().unwrap();
            party.remove(1, Departure::Kicked);
        },
    ];
    let sent = |change: fn(&mut TestGame), [first, second]: [&str; 2]| {
        let mut party = TestGame::new("match people items=1", 5, 1);
        [1, 3, 4].into_iter().for_each(|friend| drop(party.open(friend)));
        party.answer(0, "item", &[first]);
        party.open(0);
        party.open(2);
        change(&mut party);
        let before = party.game.len();
        party.friends[0].accepts_warnings = false;
        party.answer(0, "item", &[second]);
        party.open(0);
        party.game.len() - before
    };
    for change in changes {
        assert_eq!(["Friend 1", "Friend 2", "Friend 3", "#101"].map(|pick| sent(change, [pick; 2])), [1; 4]);
    }
    assert_eq!(sent(changes[1], ["Friend 1", "Friend 3"]), 0, "another pick is too late");
}

#[test]
fn what_goes_out_unasked_does_not_tell_if_a_pick_is_on_a_swapped_list() {
    let mut party = TestGame::new("offer", 2, 1);
    party.open(0);
    party.answer(1, "item", &["On no list"]);
    assert!(matches!(party.branch().prepare(1), Next::Stop(_)));
    party.remove(0, Departure::Left);
    party.catch_up(0);
    party.friends[0].membership.joining = true;
    party.open(0);
    assert!(matches!(party.branch().prepare(1), Next::Send(_)));

    party.answer(1, "item", &["1"]);
    let Next::Send(join) = party.prepare(1) else { panic!("a join") };
    party.deliver(1, join).unwrap();
    party.catch_up(1);
    let receiver = &mut party.friends[1];
    let next = receiver.agent.next(&mut receiver.membership, &Answers::default(), party.now, &mut party.rng);
    assert!(matches!(next, Next::Stop(Stop::Ask(question)) if question.prompt.key == "offer-confirm-new-list"));
}
