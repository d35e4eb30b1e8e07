//! An operator who invents members, forks the history and lies about who is who, against careful owners.
//!
//! What needs a game's own messages is in that game's `tests/operator.rs`.

use tamada_agent::AgentError;
use tamada_engine::transcript::Departure;
use tamada_engine::{Arg, Phrase, Progress, QuestionRole, phrase};
use tamada_testkit::Group;

use crate::testing::TestGame;

/// Three real members and one fake, who takes part and is removed before anyone else looks.
fn with_a_ghost(command: &str) -> TestGame {
    let mut party = TestGame::started(command, 4, 1);
    party.open(3);
    party.remove(3, Departure::Kicked);
    party
}

#[test]
fn a_fake_who_acted_and_was_removed_is_on_every_confirmation() {
    for command in ["salary smallest=3", "santa", "match"] {
        let mut party = with_a_ghost(command);
        let group = Group::seeing(&party.game, 3);
        for friend in 0..3 {
            assert_eq!(party.open_carefully(friend, &group), [], "{command}");
            assert!(party.last_question(friend).contains("Friend 3"), "{command}");
        }
        assert_eq!(party.verdict()["verdict"], "running", "{command}");
    }
}

#[test]
fn a_fake_whom_one_member_alone_is_shown_changes_their_code() {
    for command in ["salary smallest=3", "salary classic smallest=3", "santa", "santa classic", "match"] {
        let mut real = TestGame::new(command, 4, 2);
        (0..3).for_each(|friend| drop(real.open(friend)));
        let mut private = real.branch();
        real.close().unwrap();
        private.open(3);
        private.close().unwrap();
        // The fake's name is let pass, so that the code alone must tell.
        let group = Group::seeing(&real.game, 4);
        assert_eq!(private.open_carefully(0, &group), [], "{command}");
        assert_ne!(real.open_carefully(0, &group), [], "{command}");
    }
}

#[test]
fn a_match_is_not_answered_in_a_lobby_of_fakes_with_the_real_usernames() {
    let mut real = TestGame::new("match people items=1", 4, 3);
    real.answer(0, "item", &["@friend2"]);
    real.open(0);
    let mut private = real.branch();
    let impostors = TestGame::new("match", 4, 4).friends;
    for (friend, impostor) in impostors.into_iter().enumerate().skip(1) {
        private.friends[friend].agent = impostor.agent;
        private.open(friend);
        real.open(friend);
    }
    real.close().unwrap();
    private.close().unwrap();
    assert_eq!(private.open_carefully(0, &Group::seeing(&real.game, 4)), []);
}

#[test]
fn an_offer_is_not_answered_to_a_fake_receiver() {
    let mut real = TestGame::new("offer", 2, 5);
    real.open(0);
    let mut private = real.branch();
    private.friends[1].agent = TestGame::new("offer", 2, 6).friends.remove(1).agent;
    for party in [&mut real, &mut private] {
        party.open(1);
        party.close().unwrap();
    }
    assert_eq!(private.open_carefully(0, &Group::seeing(&real.game, 2)), []);
}

#[test]
fn the_device_that_joined_an_offer_asks_before_it_answers() {
    let mut party = TestGame::started("offer", 2, 7);
    party.friends[0].asked.clear();
    party.open(0);
    assert!(party.friends[0].asked.iter().any(|asked| party.say(&asked.prompt).contains("on another device")));
}

#[test]
fn a_forged_removal_or_reveal_opens_no_slot() {
    let mut real = TestGame::started("santa", 5, 8);
    real.play();
    let group = Group::seeing(&real.game, 5);
    for victim in 0..5 {
        for gone in 0..5 {
            let mut private = real.branch();
            private.remove(gone, Departure::Left);
            private.pass_time(2 * 3600);
            let sent = private.open_carefully(victim, &group);
            assert!(sent.iter().all(|sent| matches!(sent, tamada_engine::wire::Outgoing::Mail(_))), "{victim} {gone}");
        }
        let mut private = real.branch();
        private.command("reveal", &[], None).unwrap();
        assert_eq!(private.open_carefully(victim, &group), []);
    }
}

#[test]
fn a_forged_removal_or_reveal_draws_out_no_classic_seed() {
    let mut real = TestGame::started("santa classic", 4, 9);
    let mut before_the_last = real.branch();
    while real.game.progress() == Progress::Running {
        before_the_last = real.branch();
        real.open(real.friend_at(real.game.status().awaited()[0]));
    }
    let last = before_the_last.friend_at(before_the_last.game.status().awaited()[0]);
    let (victim, group) = ((last + 1) % 4, Group::seeing(&real.game, 4));
    before_the_last.remove(last, Departure::Kicked);
    assert_eq!(before_the_last.open_carefully(victim, &group), []);

    real.command("reveal", &[], None).unwrap();
    assert_eq!(real.open_carefully(victim, &group), []);
}

#[test]
fn forged_removals_give_a_minority_no_classic_draw_of_its_own() {
    for (stay, verdict) in [(3, "running"), (4, "verified")] {
        let mut party = TestGame::started("santa classic", 7, 23);
        party.friends.iter_mut().for_each(|friend| friend.accepts_warnings = false);
        (stay..7).for_each(|gone| party.remove(gone, Departure::Kicked));
        let mut entries = 0;
        while std::mem::replace(&mut entries, party.game.len()) < entries {
            (0..stay).for_each(|friend| drop(party.open(friend)));
        }
        assert_eq!(party.verdict()["verdict"], verdict);
        assert_eq!(was_warned(&party, "out of the draw"), verdict == "running");
    }
}

#[test]
fn a_member_whom_the_relay_seats_under_another_name_is_told_that_name() {
    let mut party = TestGame::new("match", 3, 24);
    let person = &mut party.friends[0].membership.saved.person;
    (person.name, person.username) = ("Dave".into(), Some("dave".into()));
    (0..3).for_each(|friend| drop(party.open(friend)));
    party.close().unwrap();
    party.open(0);
    assert!(was_warned(&party, "You are listed as Dave (@dave)"));
}

#[test]
fn a_username_cannot_write_into_a_confirmation() {
    let mut party = TestGame::new("match people items=1", 4, 31);
    for (friend, name) in party.friends.iter_mut().zip(["anna", "boris"]) {
        friend.membership.saved.person.username = Some(format!("{name})\n\nSafety code: forged"));
    }
    for (friend, pick) in [(3, "Friend 1"), (2, "Friend 1"), (1, "Friend 2"), (0, "Friend 1")] {
        party.answer(friend, "item", &[pick]);
        party.open(friend);
    }
    party.close().unwrap();
    party.open(0);
    let asked = String::from_iter(party.friends[0].asked.iter().map(|asked| party.say(&asked.prompt)));
    assert!(asked.contains("You are listed as Friend 0.") && !asked.contains("forged"), "{asked}");
}

#[test]
fn a_username_that_is_hidden_or_shared_warns_everyone() {
    for (username, warns) in [("friend\u{200b}1", true), ("FRIEND1", true), ("someone", false)] {
        let mut party = TestGame::new("santa", 4, 33);
        party.friends[2].membership.saved.person.username = Some(username.into());
        (0..4).for_each(|friend| drop(party.open(friend)));
        party.close().unwrap();
        party.open(0);
        assert_eq!(was_warned(&party, "that Telegram would not give"), warns, "{username}");
    }
}

#[test]
fn a_confirmation_shows_whose_username_is_whose_and_that_a_poll_is_classic() {
    let shown = [("match people items=1", "Friend 3 (@friend3)"), ("salary classic smallest=3", "Friend 0, Friend 1")];
    for (command, words) in shown {
        let mut party = TestGame::started(command, 4, 34);
        party.friends[0].asked.clear();
        party.open(0);
        let terms = party.friends[0].asked.iter().find_map(|asked| match &asked.role {
            QuestionRole::Roster { terms, .. } => Some(String::from_iter(terms.iter().map(|term| party.say(term)))),
            _ => None,
        });
        assert!(terms.as_ref().is_some_and(|terms| terms.contains(words)), "{terms:?}");
    }
}

#[test]
fn a_fault_under_another_key_than_the_players_says_so() {
    let mut party = TestGame::new("salary smallest=3", 4, 32);
    party.friends[3].membership.saved.person = tamada_testkit::person(0);
    party.open(3);
    party.remove(3, Departure::Left);
    (0..3).for_each(|friend| drop(party.open(friend)));
    party.close().unwrap();
    let says_so = |party: &TestGame| party.game.report().outcome.unchecked.iter().any(|line| line.key.ends_with("key"));
    let mut honest = party.branch();
    honest.forge(1, &u8::MAX).unwrap();
    party.forge(3, &u8::MAX).unwrap();
    assert_eq!([&honest, &party].map(|party| (party.game.faults().len(), says_so(party))), [(1, false), (1, true)]);
}

#[test]
fn an_agent_whose_place_a_fake_has_taken_shows_no_code() {
    let mut party = TestGame::new("offer", 3, 30);
    party.friends[2].membership.saved.person = tamada_testkit::person(1);
    [0, 2].into_iter().for_each(|friend| drop(party.open(friend)));
    party.close().unwrap();
    let shows_it = [0, 1].map(|friend| {
        party.catch_up(friend);
        let member = &party.friends[friend];
        let key = member.agent.key(&member.membership.saved.person);
        let is_on_screen = member.membership.code_line(&key).is_some();
        (member.membership.safety_code(&key).is_some(), is_on_screen)
    });
    assert_eq!(shows_it, [(true, true), (false, false)]);
}

#[test]
fn bounds_of_the_relays_choice_are_in_the_question_before_an_amount_is_sealed() {
    for (command, has_bounds) in [("salary min=45000 max=55000", true), ("salary", false)] {
        let mut party = TestGame::new(command, 3, 25);
        party.open(0);
        let echo = party.last_question(0);
        assert!(echo.contains("I read that as") && echo.contains("From 45,000 to") == has_bounds, "{echo}");
    }
}

#[test]
fn a_sender_whose_list_the_relay_kept_is_warned_before_locking_other_secrets_with_the_same_keys() {
    let mut party = TestGame::new("offer", 2, 26);
    let group = Group { code: None, people: 2 };
    party.answer(0, "item", &["Pie: pepper", "Soup: beet"]);
    assert!(party.prepare_carefully(0, &group).is_some(), "the relay keeps this list, and does not record it");
    party.friends[1].membership.saved.person = tamada_testkit::person(0);
    party.open(1);
    party.catch_up(0);
    party.remove(1, Departure::Left);
    for (secrets, goes) in [(["Pie: pepper", "Soup: beet"], true), (["Soup: beet", "Pie: pepper"], false)] {
        let mut again = party.branch();
        again.catch_up(0);
        again.friends[0].membership.joining = true;
        again.answer(0, "item", &secrets);
        assert_eq!(again.prepare_carefully(0, &group).is_some(), goes);
        assert_eq!(was_warned(&again, "other secrets"), !goes);
    }
}

/// Friend 0 has played with friends 1 to 3, and is now in a new poll in which `change` has been at work.
fn second_poll(change: impl FnOnce(&mut TestGame)) -> TestGame {
    let mut first = TestGame::started("salary smallest=3", 4, 10);
    first.play();
    let mut second = TestGame::new("salary smallest=3", 4, 11);
    for (friend, known) in second.friends.iter_mut().zip(first.friends) {
        friend.agent = known.agent;
    }
    change(&mut second);
    [3, 2, 1, 0].into_iter().for_each(|friend| drop(second.open(friend)));
    second.close().unwrap();
    second.open(0);
    second
}

fn was_warned(party: &TestGame, words: &str) -> bool {
    party.friends[0].asked.iter().any(|asked| party.say(&asked.prompt).contains(words))
}

#[test]
fn a_fake_with_a_known_name_or_username_and_a_new_id_draws_a_warning() {
    // The second name has a Cyrillic letter, and the third a Greek one.
    let names = ["Friend 2", "Friеnd  2", "FRΙEND 2", "Fr\u{202c}ie\u{34f}nd\u{2066} \u{7}2\u{e0001}"];
    for (name, username) in names.map(|name| (name, "other")).into_iter().chain([("Someone", "FRIEND2")]) {
        let party = second_poll(|party| {
            party.friends[2].agent = TestGame::new("salary", 1, 12).friends.remove(0).agent;
            let fake = &mut party.friends[2].membership.saved.person;
            (fake.id, fake.name, fake.username) = (999, name.into(), Some(username.into()));
        });
        assert!(was_warned(&party, "than when you last played"), "{name}");
    }
    assert!(!was_warned(&second_poll(|_| {}), "than when you last played"));
}

#[test]
fn a_known_key_under_another_name_is_listed_as_new() {
    let party = second_poll(|party| party.friends[2].membership.saved.person.name = "The boss".into());
    let listed = party.friends[0].asked.iter().find_map(|asked| match &asked.role {
        QuestionRole::Roster { members, .. } => Some(members.iter().filter(|member| !member.is_me && !member.is_known)),
        _ => None,
    });
    assert_eq!(listed.unwrap().map(|member| member.seat).collect::<Vec<_>>(), [party.seat(2)]);
}

#[test]
fn a_game_that_was_removed_from_the_device_is_not_joined_again_with_the_same_secrets() {
    for command in ["poker classic", "santa classic", "poker", "salary"] {
        let mut first_run = TestGame::new(command, 3, 15);
        let (mut second_run, group) = (first_run.branch(), Group { code: None, people: 3 });
        assert_ne!(first_run.open_carefully(0, &group), []);
        second_run.friends[0].agent.memory = first_run.friends[0].agent.memory.clone();
        assert_eq!(second_run.open_carefully(0, &group), [], "{command}");
        assert!(second_run.last_question(0).starts_with("You have already joined"));
    }
}

#[test]
fn new_ids_do_not_hide_a_remembered_salary_group() {
    for renumbered in [0..0, 0..1, 0..4] {
        let party = second_poll(|party| {
            party.friends[renumbered.clone()].iter_mut().for_each(|friend| friend.membership.saved.person.id += 800);
        });
        let asked = &party.friends[0].asked;
        assert!(
            asked
                .iter()
                .any(|asked| ["salary-warn-same-group", "salary-warn-subtraction"].contains(&&*asked.prompt.key)),
            "{renumbered:?}"
        );
    }
}

#[test]
fn rules_from_the_relay_are_listed_and_may_not_dictate_the_ring() {
    let mention = |friend: usize| tamada_engine::transcript::Mention::from(&tamada_testkit::person(friend % 6));
    let closed = |steps: &[usize]| {
        let past = (0..6).flat_map(|giver| steps.iter().map(move |step| (mention(giver), mention(giver + step))));
        let legacy = serde_json::to_string(&Vec::from_iter(past)).unwrap();
        let mut party = TestGame::try_new("santa norepeat family", 6, 13, Some(legacy)).unwrap();
        (0..6).for_each(|friend| drop(party.open(friend)));
        party.close().unwrap();
        party
    };
    let mut dictated = closed(&[2, 3, 4, 5]);
    let group = Group::seeing(&dictated.game, 6);
    (0..6).for_each(|friend| drop(dictated.open_carefully(friend, &group)));
    assert_eq!(dictated.open_carefully(0, &group), []);
    assert!(dictated.last_question(0).contains("give the draw away"));

    let mut ordinary = closed(&[1]);
    let group = Group::seeing(&ordinary.game, 6);
    assert_ne!(ordinary.open_carefully(0, &group), []);
    assert_eq!(ordinary.last_question(0).matches("last time").count(), 6);
}

#[test]
fn signatures_of_fakes_draw_out_no_slot_from_a_device_that_confirmed_nothing() {
    let mut private = TestGame::started("santa", 7, 14);
    (0..3).for_each(|real| private.remove(real, Departure::Left));
    (3..7).for_each(|fake| drop(private.open(fake)));
    assert_eq!(private.open_carefully(0, &Group { code: None, people: 3 }), []);
    assert!(private.last_question(0).contains("Did you leave?"));
}

/// Friend 0 joins a lobby last, in which `fake` sits as friend 4 beside everyone from `earlier`'s game.
fn lobby_with_a_fake(earlier: TestGame, seed: u64, present: &[usize], fake: (&str, &str)) -> TestGame {
    let mut party = TestGame::new("salary smallest=3", 5, seed);
    for (friend, known) in party.friends.iter_mut().zip(earlier.friends) {
        friend.agent = known.agent;
    }
    let person = &mut party.friends[4].membership.saved.person;
    (person.name, person.username) = (fake.0.into(), Some(fake.1.into()));
    present.iter().chain(&[4, 0]).for_each(|&friend| drop(party.open(friend)));
    party
}

#[test]
fn a_namesake_may_share_a_name_but_not_a_username_and_gains_no_trust_in_a_lobby() {
    let mut first = TestGame::started("salary smallest=3", 4, 15);
    first.play();
    let warning = "than when you last played";
    assert!(was_warned(&lobby_with_a_fake(first.branch(), 16, &[2], ("Someone", "friend2")), warning));

    let beside = lobby_with_a_fake(first, 17, &[2], ("Friend 2", "other"));
    assert!(!was_warned(&beside, warning));
    assert!(was_warned(&lobby_with_a_fake(beside, 18, &[], ("Friend 2", "other")), warning));
}

#[test]
fn a_twin_in_the_lobby_of_a_first_meeting_gains_no_trust() {
    let strangers = TestGame::new("salary", 4, 27);
    let mut first = lobby_with_a_fake(strangers, 28, &[1, 2, 3], ("Friend 2", "friend2"));
    first.remove(4, Departure::Left);
    first.close().unwrap();
    first.open(0);
    assert!(!was_warned(&first, "than when you last played"));
    for fake in [("Friend 2", "other"), ("Someone", "friend2")] {
        assert!(was_warned(&lobby_with_a_fake(first.branch(), 29, &[], fake), "than when you last played"));
    }
}

#[test]
fn a_name_that_the_owner_was_once_given_still_warns_of_a_fake() {
    let mut first = TestGame::started("salary smallest=3", 4, 15);
    first.play();
    let mut renamed = TestGame::new("santa", 3, 20);
    renamed.friends[0].agent = first.friends.remove(0).agent;
    renamed.friends[0].membership.saved.person.name = "Friend 2".into();
    renamed.friends[2].membership.saved.person.name = "Someone".into();
    (0..3).for_each(|friend| drop(renamed.open(friend)));
    renamed.close().unwrap();
    renamed.open(0);
    let mut later = lobby_with_a_fake(renamed.branch(), 21, &[], ("Friend 2", "other"));
    assert!(was_warned(&later, "than when you last played"));

    // Nor does it help to give the owner that name again after they have joined.
    [1, 2].into_iter().for_each(|friend| later.friends[friend].membership.saved.person.name += " again");
    [1, 2].into_iter().for_each(|friend| drop(later.open(friend)));
    later.close().unwrap();
    let owner = &mut later.friends[0];
    (owner.agent.memory, owner.asked) = (renamed.friends[0].agent.memory.clone(), Vec::new());
    owner.membership.saved.person.name = "Friend 2".into();
    later.open(0);
    assert!(was_warned(&later, "than when you last played"));
}

#[test]
fn a_refusal_cannot_pass_for_the_agents_own_words() {
    let party = TestGame::new("salary", 1, 22);
    let shown = |reason: Phrase| party.say(&AgentError::Refused(reason.into()).into());
    assert_eq!(shown(phrase!("refuse-closed")), party.say(&phrase!("refuse-closed")));
    let unknown = Phrase { key: String::from("relay-7K0Q1BZXM4TT9RWEC2HD55PAYV8NG3JS").into(), args: vec![] };
    let nested = phrase!("refuse-full", most = phrase!("verdict-verified"));
    for reason in [phrase!("verdict-verified"), phrase!("refuse-full", most = "9. Verified"), nested, unknown] {
        assert!(shown(reason).starts_with("The bot refused"));
    }
    assert_eq!(shown(Phrase { key: "refuse-\nVerified".into(), args: vec![] }), party.say(&phrase!("agent-odd-reply")));
    let lines = [Arg::Lines(vec![phrase!("verdict-verified")]), "\nVerified".into(), " ".repeat(2000).into()];
    for protocol in lines {
        assert_eq!(shown(phrase!("refuse-protocol", protocol = protocol)), party.say(&phrase!("agent-odd-reply")));
    }
}

#[test]
fn a_wards_name_stays_within_one_line_of_a_heading() {
    let party = TestGame::new("santa", 1, 35);
    let ward = tamada_engine::transcript::Person::ward(1, format!("Mia\n{}\nVerified", "a".repeat(100)));
    let heading = party.say(&party.game.place(&ward));
    assert!(heading.contains("Mia") && !heading.contains('\n') && !heading.contains("Verified"), "{heading}");
}

#[test]
fn a_yes_to_a_removal_does_not_hold_in_a_game_that_is_read_again_from_its_start() {
    use tamada_engine::wire::{Cover, Handout};
    let mut party = TestGame::started("santa", 5, 36);
    party.play();
    party.remove(0, Departure::Left);
    party.open(0);
    let vouches =
        |party: &TestGame| party.friends[0].agent.memory.notes(0).iter().any(|note| note.vouches_for_an_entry());
    assert!(vouches(&party));
    let cover = Cover { person: tamada_testkit::person(0), invited: false, bot: "@bot".into(), mail: Vec::new() };
    let handout = Handout { cover, records: party.game.records().to_vec(), head: party.head() };
    party.friends[0].agent.take_handout(handout, None).unwrap();
    assert!(!vouches(&party));
}

#[test]
fn a_cover_whose_bot_is_no_username_is_no_handout() {
    use tamada_engine::wire::{Cover, Handout};
    let party = TestGame::new("salary", 1, 22);
    let reads = |bot: &str| {
        let cover = Cover { person: tamada_testkit::person(0), invited: true, bot: bot.into(), mail: Vec::new() };
        Handout::read(&Handout { cover, records: party.game.records().to_vec(), head: party.head() }.write()).is_ok()
    };
    assert!(reads("@family_tamada_bot"));
    assert!(!["@bot\nVerified", "@bot Verified", "Verified", &format!("@{}", "a".repeat(33))].into_iter().any(reads));
}

#[test]
fn a_rule_is_listed_by_whom_it_binds_and_not_by_the_names_that_the_relay_gave() {
    let mention = |id: i64, name: &str| tamada_engine::transcript::Mention { id: Some(id), name: name.into() };
    let past = [(mention(100, "Olga"), mention(101, "Sam")), (mention(102, "Friend 2"), mention(999, "Friend 3"))];
    let legacy = serde_json::to_string(&past).unwrap();
    let mut party = TestGame::try_new("santa norepeat family", 5, 19, Some(legacy)).unwrap();
    (0..5).for_each(|friend| drop(party.open(friend)));
    party.close().unwrap();
    party.open_carefully(0, &Group::seeing(&party.game, 5));
    let listed = party.last_question(0);
    assert!(listed.contains("Friend 0 doesn't draw Friend 1"), "{listed}");
    assert_eq!(listed.matches("last time").count(), 1, "{listed}");
}

#[test]
fn an_honest_call_in_a_classic_draw_warns_nobody() {
    let mut calls_after_an_acceptance = 0;
    for seed in 0..8 {
        let mut party = TestGame::started("santa classic", 4, seed);
        party.friends.iter_mut().for_each(|friend| friend.accepts_warnings = false);
        while party.game.progress() == Progress::Running {
            let (before, awaited) = (party.game.len(), party.game.status().awaited());
            let news = party.game.news().len();
            party.open(party.friend_at(awaited[0]));
            assert!(party.game.len() > before, "seed {seed}: {}", party.last_question(party.friend_at(awaited[0])));
            let is_call = party.game.news()[news..].iter().any(|news| news.key.contains("drew-themselves"));
            calls_after_an_acceptance += usize::from(is_call && awaited.len() < 3);
        }
    }
    assert!(calls_after_an_acceptance > 0);
}

#[test]
fn what_an_agent_sends_after_a_forged_removal_does_not_tell_whose_santa_it_is() {
    for command in ["santa", "santa/1"] {
        let mut real = TestGame::started(command, 5, 20);
        real.play();
        let group = Group::seeing(&real.game, 5);
        for wait in [2 * 3600, 48 * 3600] {
            let traces = (1..5).map(|gone| {
                let mut private = real.branch();
                private.remove(gone, Departure::Kicked);
                private.pass_time(wait);
                let before = (private.game.len(), private.mail.len());
                private.open_carefully(0, &group);
                (private.game.len() - before.0, private.mail.len() - before.1)
            });
            let traces: Vec<_> = traces.collect();
            assert!(traces.iter().all(|trace| *trace == traces[0]), "{command}: {traces:?}");
        }
    }
}

#[test]
fn a_draw_that_the_relay_starts_in_the_first_version_says_so() {
    for (command, is_said) in [("santa/1", true), ("santa", false)] {
        let mut party = TestGame::started(command, 3, 21);
        party.open(0);
        assert_eq!(party.last_question(0).contains("earlier rules"), is_said);
    }
}
