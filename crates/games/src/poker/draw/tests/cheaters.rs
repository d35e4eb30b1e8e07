//! Each rule, broken by an otherwise honest agent.

use tamada_engine::transcript::Blob;
use tamada_engine::{ScriptedPlayer, Violation};

use super::*;
use crate::poker::draw::findings::{WHOLE_DECK, places};
use crate::poker::draw::{DECK, FALSE_ALARM, HAND_OVER, OPENING, PICK, UNLOCK};
use crate::poker::game::SHOW;

fn assert_named(party: &mut TestTable, friend: usize, rule: Violation) {
    party.assert_cheated(friend, rule);
    assert!(party.state::<PokerGame>().past.is_empty() || party.nets()[friend] <= 0);
}

#[test]
fn a_deck_with_extra_aces_is_found_in_the_audit() {
    let mut party = started("", 2);
    let mut rng = party.branch().0.rng;
    party.tamper::<PokerGame>(0, |game, me, message| assert!(game.cheat(me, message, &mut rng)));
    let entry = party.game.len();
    party.bets(&["raise 100", "fold"]);
    finish(&mut party);
    assert_named(&mut party, 0, DECK);
    assert_eq!((party.game.faults()[0].entry, party.nets()), (entry, vec![-10, 10]));
}

#[test]
fn a_card_marked_as_a_non_square_is_refused_at_once() {
    let mut party = started("", 2);
    tamper(&mut party, 0, |_, _, play| {
        let Play::Deck(deck) = play else { panic!() };
        deck[7] = deck[7].negated();
    });
    assert_named(&mut party, 0, DECK);

    let mut party = with_deck();
    tamper(&mut party, 1, |_, _, play| {
        let Play::Take { locked, .. } = play else { panic!() };
        locked[0] = locked[0].negated();
    });
    assert_named(&mut party, 1, PICK);
}

#[test]
fn a_stock_that_does_not_open_is_proven_by_its_receiver() {
    let mut party = with_deck();
    tamper(&mut party, 1, |_, _, play| {
        let Play::Take { stock, .. } = play else { panic!() };
        *stock = Blob(b"not an age file".to_vec());
    });
    party.one_message(2);
    assert_named(&mut party, 1, HAND_OVER);
    assert_eq!(party.table(0).stage, Stage::Shuffling);
}

#[test]
fn a_doctored_stock_and_a_pick_from_outside_it_are_found_in_the_audit() {
    let take = |party: &mut TestTable, friend, picks: [u8; 5], removed: &[u8]| {
        tamper(party, friend, |deal, secret, play| {
            let Play::Take { locked, stock, to, .. } = play else { panic!() };
            (*locked, *stock) = (deal.lock(secret, &picks), deal.seal(WHOLE_DECK & !places(removed), *to));
        });
    };
    let mut party = with_deck();
    take(&mut party, 1, [0, 1, 2, 3, 4], &[0, 1, 2, 3, 5]);
    party.bets(&["fold", "raise 50", "fold"]);
    finish(&mut party);
    assert_named(&mut party, 1, HAND_OVER);

    let mut party = with_deck();
    take(&mut party, 1, [0, 1, 2, 3, 4], &[0, 1, 2, 3, 4]);
    take(&mut party, 2, [4, 5, 6, 7, 8], &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    party.bets(&["fold", "fold"]);
    finish(&mut party);
    assert_named(&mut party, 2, PICK);
}

#[test]
fn a_dealer_who_returns_no_card_is_named_before_the_victim_bets() {
    let mut party = with_deck();
    party.until_stage(Stage::Dealing);
    party.one_message(2);
    tamper(&mut party, 0, |_, _, play| {
        let Play::Unlock(returned) = play else { panic!() };
        returned.swap(0, 9);
    });
    party.bets(&["raise 100"]);
    party.one_message(1);
    assert_named(&mut party, 0, UNLOCK);
    assert_eq!(party.nets(), [-100, 48, 52]);
}

#[test]
fn a_false_alarm_and_a_false_opening() {
    let mut party = with_deck();
    let mut alarm = party.branch();
    tamper(&mut alarm, 1, |deal, secret, play| {
        *play = Play::Open { secret: *secret.0, findings: deal.examine(deal.order.seats[0], secret) };
    });
    assert_named(&mut alarm, 1, FALSE_ALARM);

    party.bets(&["fold", "fold"]);
    let changes: [fn(&mut Play); 2] = [
        |play| {
            if let Play::Open { secret, .. } = play {
                secret[0] ^= 1
            }
        },
        // This would frame whoever passed them the stock.
        |play| {
            if let Play::Open { findings, .. } = play {
                findings.received.clear()
            }
        },
    ];
    for change in changes {
        let mut party = party.branch();
        tamper(&mut party, 2, |_, _, play| change(play));
        assert_named(&mut party, 2, OPENING);
    }
}

#[test]
fn a_winner_who_showed_other_cards_loses_the_pot_in_the_winners_audit() {
    let mut party = started("audit=winner", 2);
    let friend = party.until_stage(Stage::Showdown);
    claim_a_royal_flush(&mut party, friend);
    party.until_stage(Stage::Audit);
    assert_eq!(party.awaited_friends(), [friend]);
    finish(&mut party);
    assert_named(&mut party, friend, SHOW);
    assert_eq!(party.nets()[1 - friend], 10);
}

/// Friend 0 deals, and returns friend 1's first card twice.
fn with_a_card_twice(mut party: TestTable) -> TestTable {
    while party.awaited_friends() != [0] || party.table(0).stage != Stage::Dealing {
        party.one_message(party.awaited_friends()[0]);
    }
    tamper(&mut party, 0, |_, _, play| {
        let Play::Unlock(returned) = play else { panic!() };
        returned[1] = returned[0].clone();
    });
    party
}

#[test]
fn a_dealer_who_gives_one_card_twice_is_named_and_its_holder_never_is() {
    let mut party = with_a_card_twice(with_deck());
    party.bets(&["call"]);
    party.one_message(1);
    assert_named(&mut party, 0, UNLOCK);

    let mut old = with_a_card_twice(TestTable(TestGame::started("poker-classic/1", 2, SEED)));
    finish(&mut old);
    assert_named(&mut old, 0, UNLOCK);
}

#[test]
fn a_place_that_the_dealer_has_had_is_neither_served_nor_passed_on_again() {
    let mut party = with_deck();
    party.bets(&["call", "call", "check"]);
    let served = deal(&party).hand_overs[2].served.clone();
    let mut passing = party.branch();
    tamper(&mut passing, 2, |deal, secret, play| {
        let Play::Pass { to, stock } = play else { panic!() };
        let left = deal.stock(secret).unwrap();
        *stock = deal.seal(left & (left - 1) | places(&served[..1]), *to);
    });
    passing.one_message(1);
    assert_named(&mut passing, 2, HAND_OVER);

    party.decide(&[]);
    party.decide(&[]);
    let card = party.table(0).my_cards[0].to_string();
    party.decide(&[&card]);
    tamper(&mut party, 2, |_, _, play| {
        let Play::Serve { places, .. } = play else { panic!() };
        places[0] = served[1];
    });
    assert_named(&mut party, 2, PICK);
}
