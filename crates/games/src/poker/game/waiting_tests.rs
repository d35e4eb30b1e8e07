//! How long the others have to wait for an agent that has gone silent.

use tamada_agent::{Next, Stop};
use tamada_engine::{Rejection, Violation};
use tamada_testkit::person;

use super::Message;
use crate::poker::holdem::Holdem;
use crate::poker::testing::{SEED, TestTable};
use crate::poker::view::{SeatState, Stage};
use crate::testing::TestGame;

fn started(command: &str, friends: usize) -> TestTable {
    TestTable(TestGame::started(command, friends, SEED))
}

fn may_stop_waiting(party: &mut TestTable, friend: usize) -> bool {
    party.view(friend).offers.iter().any(|offer| offer.id.starts_with("stop-waiting"))
}

/// That offer comes first.
fn tap_to_go_on(party: &mut TestTable, friend: usize) {
    let id = party.view(friend).offers[0].id.clone();
    party.answer(friend, &id, &[]);
}

/// The others go on as soon as they can. Gives the seconds until the table no longer waits for the silent friend.
fn seconds_lost_to(party: &mut TestTable, silent: usize) -> u64 {
    let (began, other) = (party.now, (silent + 1) % party.friends.len());
    while party.awaited_friends().contains(&silent) && party.table(other).turn.is_none() {
        if let Some(friend) = party.awaited_friends().into_iter().find(|&friend| friend != silent) {
            party.passive_step(friend);
        } else if may_stop_waiting(party, other) {
            tap_to_go_on(party, other);
            party.one_message(other);
        } else {
            party.next_timeout();
        }
        if party.now > began && party.table(other).clock.is_some_and(|clock| !clock.grace && clock.started == party.now)
        {
            break;
        }
    }
    party.now - began
}

#[test]
fn at_no_step_of_a_hand_but_a_decision_need_anyone_wait_more_than_ten_seconds() {
    for (command, friends) in [("poker", 2), ("poker", 3), ("poker classic", 2), ("poker classic", 3)] {
        let (mut party, mut stages) = (started(command, friends), Vec::new());
        while party.table(0).hand == 1 {
            let friend = party.awaited_friends()[0];
            let table = party.table(friend);
            if table.turn.is_none() {
                let mut gone = party.branch();
                let seconds = seconds_lost_to(&mut gone, friend);
                assert!((5..=10).contains(&seconds), "{command} for {friends}, {:?}: {seconds}", table.stage);
                assert!(gone.game.faults().is_empty());
                stages.push(table.stage);
            }
            party.passive_step(friend);
        }
        assert!([Stage::Shuffling, Stage::Dealing, Stage::Showdown].iter().all(|stage| stages.contains(stage)));
    }
}

/// Heads-up, both are all in, and the board waits for friend 1 alone.
fn all_in_and_late() -> TestTable {
    let mut party = started("poker", 2);
    party.bets(&["all-in", "call"]);
    party.one_message(0);
    assert_eq!(party.awaited_friends(), [1]);
    assert!(!may_stop_waiting(&mut party, 0));
    assert_eq!(party.game.status().tasks[0].not_before, party.now + 6);
    party.pass_time(10);
    party
}

#[test]
fn a_player_who_would_lose_their_stake_keeps_the_clock_and_grace_unless_another_goes_on() {
    let mut patient = all_in_and_late();
    assert!(may_stop_waiting(&mut patient, 0) && !may_stop_waiting(&mut patient, 1));
    let (mut impatient, mut deserted) = (patient.branch(), patient.branch());

    patient.pass_time(94);
    tap_to_go_on(&mut patient, 0);
    let Next::Send(crossed) = patient.prepare(0) else { panic!("the tap is sent") };
    patient.one_message(1);
    assert_eq!(patient.deliver(0, crossed), Err(Rejection::Stale));
    assert_eq!(patient.table(0).board.len(), 5);

    tap_to_go_on(&mut impatient, 0);
    impatient.one_message(0);
    deserted.pass_time(95);
    for party in [impatient, deserted] {
        assert_eq!(party.nets(), [1000, -1000]);
        assert_eq!(party.game.report().outcome.result["decided"][0]["by"], "silence");
    }
}

#[test]
fn nobody_is_late_who_was_not_awaited_for_the_whole_ten_seconds() {
    let mut party = started("poker", 3);
    party.bets(&["call", "call", "check"]);
    [1, 2].into_iter().for_each(|friend| party.one_message(friend));
    party.next_timeout();
    party.one_message(1);
    party.next_timeout();
    assert_eq!(party.awaited_friends(), [0, 2]);
    tap_to_go_on(&mut party, 1);
    party.one_message(1);
    party.until_turn();
    let states: Vec<_> = party.table(1).seats.iter().map(|seat| seat.state).collect();
    assert_eq!(states, [SeatState::Folded, SeatState::Playing, SeatState::Playing]);

    let mut party = started("poker", 2);
    let first = party.awaited_friends()[0];
    party.pass_time(9);
    party.one_message(first);
    party.pass_time(9);
    assert!(!may_stop_waiting(&mut party, first));
    party.pass_time(1);
    assert!(may_stop_waiting(&mut party, first));
}

#[test]
fn a_warning_about_someone_who_sits_down_waits_until_the_hand_is_over() {
    let mut party = TestTable(TestGame::new("poker", 4, SEED));
    (0..3).for_each(|friend| party.one_message(friend));
    party.close().unwrap();
    party.answer(2, "leave", &[]);
    party.one_message(2);
    party.until_turn();
    party.friends[3].membership.saved.person = person(2);
    party.one_message(3);
    party.friends[0].accepts_warnings = false;
    party.until_hand(2);
    (0..2).for_each(|_| [1, 3].into_iter().for_each(|friend| drop(party.open(friend))));
    assert!(matches!(party.open(0), Stop::Ask(warning) if warning.prompt.key == "warn-key-changed"));
}

#[test]
fn to_stop_waiting_early_or_for_a_decision_or_for_oneself_is_cheating() {
    let mut early = started("poker", 2);
    early.bets(&["all-in", "call"]);
    early.one_message(0);
    let mut deciding = started("poker", 2);
    deciding.bets(&["call"]);
    deciding.pass_time(45);
    let cases = [
        (early, 0, Violation::OUT_OF_TURN),
        (deciding, 0, Violation::OUT_OF_TURN),
        (all_in_and_late(), 1, Violation::OUT_OF_TURN),
        (started("poker/1", 2), 0, Violation::MALFORMED),
    ];
    for (mut party, friend, rule) in cases {
        party.forge(friend, &Message::<Holdem>::StopWaiting).unwrap();
        party.assert_cheated(friend, rule);
    }
}
