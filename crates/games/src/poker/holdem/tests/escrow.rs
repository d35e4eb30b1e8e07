//! A hand outlives a player.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tamada_agent::Next;
use tamada_crypto::Rng;
use tamada_engine::Rejection;
use tamada_engine::transcript::Departure;

use super::*;
use crate::poker::view::{SeatState, Stage};

/// Once the blinds are in, before anyone has given a share.
fn dealt(options: &str, friends: usize) -> TestTable {
    let mut party = started(options, friends);
    party.until(|table| table.pot > 0);
    party
}

/// Plays the hand out, folding these friends at their first turn.
fn with_folds(party: &mut TestTable, folders: &[usize]) {
    while party.state::<PokerGame>().past.is_empty() {
        let friend = party.awaited_friends()[0];
        let table = party.table(friend);
        match table.stage {
            Stage::Betting if folders.contains(&friend) => drop(party.decide(&["fold"])),
            Stage::Showdown if folders.contains(&friend) && table.seats[friend].stack > 0 => {
                party.forge(friend, &Message::Muck).unwrap();
            }
            _ => party.passive_step(friend),
        }
    }
}

/// Each of these steps of a hand is one player's message. That player vanishes instead, and loses just what they have put in.
fn assert_outlives(friends: usize, steps: RangeInclusive<usize>) {
    let mut party = dealt("", friends);
    for step in 0..=*steps.end() {
        if !party.state::<PokerGame>().past.is_empty() {
            return assert!(step > *steps.start());
        }
        let friend = party.awaited_friends()[0];
        if steps.contains(&step) {
            let staked = 1000 - party.table(friend).seats[friend].stack as i64;
            let mut gone = party.branch();
            gone.finish_hand_without(&[friend]);
            let last = gone.table((friend + 1) % friends).last.unwrap();
            assert_eq!((last.void, last.board.len()), (false, 5), "step {step} of {friends}");
            assert_eq!(gone.nets()[friend], -staked, "step {step} of {friends}");
        }
        party.passive_step(friend);
    }
}

#[test]
fn a_player_who_vanishes_voids_nothing() {
    assert_outlives(3, 0..=usize::MAX);
    assert_outlives(4, 9..=9);
    assert_outlives(9, 8..=8);
}

#[test]
#[ignore = "takes minutes"]
fn one_of_four_to_nine_who_vanishes_at_any_step_voids_nothing() {
    (4..=9).for_each(|friends| assert_outlives(friends, 0..=usize::MAX));
}

#[test]
fn vanishing_pays_every_player_exactly_what_a_fold_would() {
    assert_vanishing_is_folding(&[(3, 1), (5, 2)], 3);
}

#[test]
#[ignore = "takes a minute"]
fn vanishing_pays_what_a_fold_would_at_many_more_tables() {
    assert_vanishing_is_folding(&[(3, 1), (4, 1), (5, 2), (6, 2), (7, 3)], 20);
}

/// The cards are the same either way, so nobody's result may differ: not the vanisher's, and not any partner's.
fn assert_vanishing_is_folding(tables: &[(usize, usize)], seeds: u64) {
    for &(friends, most_gone) in tables {
        let start = dealt("chips=60 blinds=5/10", friends);
        for seed in 0..seeds {
            let (mut party, mut rng) = (start.branch(), Rng::seed_from_u64(seed));
            for _ in 0..rng.random_range(0..6 * friends) {
                let mut next = party.branch();
                let friend = *next.awaited_friends().choose(&mut rng).unwrap();
                match next.table(friend).bet {
                    Some(bet) => {
                        let raise = bet.raise.as_ref().and_then(|raise| raise.presets.choose(&mut rng));
                        let choices = [&bet.fold, &bet.stay, &bet.stay, raise.unwrap_or(&bet.stay)];
                        next.bets(&[&choices.choose(&mut rng).unwrap().answer]);
                    }
                    None => next.one_message(friend),
                }
                if next.state::<PokerGame>().past.is_empty() {
                    party = next;
                }
            }
            let gone: Vec<usize> = (0..friends).collect::<Vec<_>>().sample(&mut rng, most_gone).copied().collect();
            let mut folded = party.branch();
            with_folds(&mut folded, &gone);
            party.finish_hand_without(&gone);
            assert_eq!(party.nets(), folded.nets(), "seed {seed} of {friends}");
        }
    }
}

#[test]
fn an_all_in_player_who_vanishes_or_is_kicked_reaches_the_showdown_within_ten_seconds() {
    let mut party = dealt("", 3);
    party.bets(&["all-in"]);
    let cards = party.table(0).my_cards;
    let (mut present, mut kicked) = (party.branch(), party.branch());
    present.finish_hand_without(&[]);
    assert!(party.finish_hand_without(&[0]) <= 10);
    kicked.remove(0, Departure::Kicked);
    assert_eq!(kicked.finish_hand_without(&[0]), 0);
    for party in [&mut party, &mut kicked] {
        assert_eq!(party.nets(), present.nets());
        let last = party.table(1).last.unwrap();
        assert_eq!(last.run_out, 5);
        assert!(last.players.iter().any(|player| player.cards == cards));
        assert_eq!(party.verdict()["result"]["decided"], serde_json::json!([]));
    }
}

#[test]
fn a_slow_players_cards_come_without_them_and_their_turn_keeps_its_clock() {
    let mut party = dealt("", 3);
    party.bets(&["call", "call", "check"]);
    party.one_message(0);
    party.one_message(2);
    let Next::Send(late) = party.prepare(1) else { panic!() };
    let began = party.now;
    party.next_timeout();
    party.one_message(0);
    party.one_message(2);
    assert_eq!(party.deliver(1, late), Err(Rejection::Stale));
    let table = party.table(1);
    assert_eq!((table.board.len(), party.now - began), (3, 5));
    assert_eq!(table.clock.unwrap().deadline, party.now + 45);
    party.bets(&["bet 20"]);
    party.finish_hand_without(&[]);
    assert_eq!(party.verdict()["result"]["decided"], serde_json::json!([]));
}

#[test]
fn someone_who_folds_and_closes_the_page_is_not_dealt_in_again() {
    let mut party = dealt("", 3);
    party.until_turn();
    // The next deck is shuffled by all three.
    party.one_message(2);
    party.wait_at_question(0);
    party.one_message(1);
    party.bets(&["fold"]);
    party.finish_hand_without(&[0]);
    assert_eq!((party.table(1).stage, party.table(1).pot), (Stage::Dealing, 0));
    party.one_message(1);
    party.one_message(2);
    let began = party.now;
    party.next_timeout();
    party.until_turn();
    let seat = party.table(1).seats.remove(0);
    assert_eq!((party.now - began, seat.state, seat.stack), (10, SeatState::Away, 1000));
}

#[test]
fn when_half_vanish_the_pot_is_shared_among_those_still_in() {
    let mut party = dealt("", 6);
    party.bets(&["raise 100", "call", "call", "call", "fold", "fold"]);
    party.finish_hand_without(&[2, 3, 4]);
    assert_eq!(party.nets(), [107, -5, -10, -100, -100, 108]);
    let card = party.table_card();
    assert!(card.contains("Friend 3 lost the connection and is out of the hand, leaving 100 in the pot."), "{card}");
    assert!(card.contains("Friend 0 gets 207"), "{card}");
    assert_eq!(party.verdict()["result"]["void"], 1);
}
