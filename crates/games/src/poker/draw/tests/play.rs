//! Honest players, present or not.

use std::collections::BTreeSet;

use tamada_agent::{Next, Stop};
use tamada_engine::transcript::Seat;

use super::*;
use crate::poker::cards::Card;
use crate::poker::dealer::Cards;
use crate::poker::rules::{DRAW_ROUNDS, Hand};

#[test]
fn two_scripted_friends_play_to_a_verified_ledger() {
    let mut party = started("", 2);
    assert!(party.table_card().contains("/poker"));
    party.play();
    let verdict = party.verdict();
    assert_eq!((&verdict["verdict"], &verdict["result"]["hands"]), (&"verified".into(), &2.into()));
    let grounds = party.game.report().grounds();
    assert!(grounds.iter().any(|line| party.say(line).contains("the deal of 2 hands")));
}

#[test]
fn a_table_of_the_first_version_plays_to_a_verified_ledger() {
    let mut party = TestGame::started("poker-classic/1", 2, SEED);
    party.play();
    let verdict = party.verdict();
    assert_eq!(party.game.info().protocol, "poker-classic/1");
    assert_eq!((&verdict["verdict"], &verdict["result"]["hands"]), (&"verified".into(), &2.into()));
}

#[test]
fn the_draw_replaces_the_chosen_cards_even_on_a_restored_agent() {
    let mut party = with_deck();
    party.bets(&["call", "call", "check"]);
    let friend = party.until_turn().unwrap();
    let table = party.table(friend);
    let (held, prompt) = (table.my_cards, table.discard.unwrap());
    assert_eq!((friend, prompt.most), (1, 5));

    let stranger = Card::deck().find(|card| !held.contains(card)).unwrap();
    party.answer(1, &prompt.question, &[&stranger.to_string()]);
    let Next::Stop(Stop::Ask(question)) = party.prepare(1) else { panic!() };
    assert_eq!(question.problem.unwrap().key, "draw-not-held");

    party.restore(1);
    party.decide(&[&format!("{:#}, {}", held[0], held[3])]);
    let so_far = party.table(2).history[0].lines.clone();
    assert_eq!(party.say(so_far.last().unwrap()), "Friend 1 draws 2 cards");
    // The clock keeps all five.
    party.run_out_of_time(2);
    let dealers = party.table(0).my_cards;
    party.decide(&[&dealers[4].to_string()]);
    party.until_turn();
    let hands = [0, 1, 2].map(|friend| party.table(friend).my_cards);
    assert_eq!(hands[1][..3], [held[1], held[2], held[4]]);
    assert_eq!(hands[0][..4], dealers[..4]);
    let mut seen = [hands.concat(), vec![held[0], held[3], dealers[4]]].concat();
    seen.sort();
    seen.dedup();
    assert_eq!(seen.len(), 18);

    finish(&mut party);
    let log = party.table(2).history[0].lines.iter().map(|line| party.say(line)).collect::<Vec<_>>();
    assert_eq!(log[6..9], ["Friend 1 draws 2 cards", "Friend 2 keeps all five", "Friend 0 draws one card"]);
    assert!(party.game.faults().is_empty());
    assert_eq!(deal(&party).opened.len(), 3);
}

#[test]
fn three_players_are_dealt_fifteen_different_cards() {
    let mut party = started("", 3);
    party.until_turn();
    let cards: BTreeSet<Card> = (0..3).flat_map(|friend| party.table(friend).my_cards).collect();
    assert_eq!(cards.len(), 15);
}

#[test]
fn six_players_draw_three_each() {
    let party = started("", 6);
    let stacks: Vec<_> = (0..6).map(|seat| (Seat(seat), 1000)).collect();
    let hand = Hand::new(party.state::<PokerGame>().table.stakes(), DRAW_ROUNDS, &stacks).unwrap();
    assert_eq!(deal(&party).most_discards(&hand), 3);
    assert!(party.game.admits(&tamada_testkit::person(6)).is_err());
}

#[test]
fn silence_at_each_step_costs_the_silent_player_their_stake_and_no_more() {
    let mut party = with_deck();
    party.until_stage(Stage::Dealing);
    while party.state::<PokerGame>().past.is_empty() {
        let silent = party.awaited_friends()[0];
        let table = party.table(silent);
        let mut gone = party.branch();
        while gone.awaited_friends().contains(&silent) && gone.state::<PokerGame>().past.is_empty() {
            match gone.awaited_friends().into_iter().find(|&friend| friend != silent) {
                Some(friend) => gone.passive_step(friend),
                None => gone.next_timeout(),
            }
        }
        // The quickest way out for the rest: the hand must end without another word from the silent one.
        while gone.state::<PokerGame>().past.is_empty() {
            let friend = gone.awaited_friends()[0];
            assert_ne!(friend, silent);
            match gone.table(friend).bet {
                Some(_) => drop(gone.decide(&["fold"])),
                None => gone.one_message(friend),
            }
        }
        let staked = if table.stage == Stage::Audit { 10 } else { 1000 - table.seats[silent].stack as i64 };
        assert_eq!((gone.nets()[silent], gone.nets().iter().sum()), (-staked, 0), "at {:?}", table.stage);
        let unchecked = gone.game.report().outcome.unchecked;
        assert!(gone.game.faults().is_empty() && unchecked.iter().any(|line| line.key == "draw-unchecked-hands"));
        party.passive_step(silent);
    }
}

#[test]
fn nobody_waits_over_ten_seconds_for_a_pick_or_for_a_key_that_no_pot_rests_on() {
    let mut party = with_deck();
    let began = party.now;
    let mut unpicked = party.branch();
    unpicked.next_timeout();
    assert_eq!((unpicked.now - began, deal(&unpicked).order.seats.len()), (10, 2));

    party.bets(&["fold", "call", "check"]);
    party.until_stage(Stage::Audit);
    let winner = party.state::<PokerGame>().table.hand().unwrap().winnings().into_keys().next().unwrap();
    let winner = party.friend_at(winner);
    assert_eq!(party.branch().finish_hand_without(&[0]), 10);
    assert_eq!(party.finish_hand_without(&[winner]), 45 + 60, "a pot is not lost to a short silence");
}
