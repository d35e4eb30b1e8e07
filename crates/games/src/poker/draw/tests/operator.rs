//! An operator and a player who draw out a deal's secret together.

use tamada_agent::Next;
use tamada_engine::transcript::Blob;
use tamada_testkit::Group;

use super::*;

/// Friend 1 hands friend 2 a stock that does not open, which friend 2 can prove only by publishing their secret.
fn hand_over_junk(party: &mut TestTable) {
    tamper(party, 1, |_, _, play| {
        let Play::Take { stock, .. } = play else { panic!() };
        *stock = Blob(b"junk".to_vec());
    });
}

#[test]
fn a_second_device_publishes_no_secret_in_a_fork_of_the_deal() {
    let mut private = with_deck();
    hand_over_junk(&mut private);
    private.restore(2);
    let group = Group::seeing(&private.game, 3);
    assert_eq!(private.open_carefully(2, &group), []);
}

#[test]
fn a_secret_that_the_relay_has_seen_is_never_played_with() {
    let mut party = with_deck();
    hand_over_junk(&mut party);
    assert!(matches!(party.prepare(2), Next::Send(_)), "the relay keeps this opening, and does not record it");
    for request in ["sit-out", "come-back"] {
        party.answer(1, request, &[]);
        party.one_message(1);
    }
    while party.awaited_friends() != [2] {
        let friend = party.awaited_friends()[0];
        party.one_message(friend);
    }
    assert!(matches!(party.prepare(2), Next::Stop(tamada_agent::Stop::Refused(_))));
}

#[test]
fn a_pick_that_the_relay_drops_says_nothing_of_the_layer_on_the_next_deck() {
    let mut party = with_deck();
    let (dropped, key) = (deal(&party), secret(&mut party, 1));
    assert!(matches!(party.prepare(1), Next::Send(_)), "the relay keeps this pick, and does not record it");
    for request in ["sit-out", "come-back"] {
        party.answer(2, request, &[]);
        party.one_message(2);
    }
    assert_eq!(secret(&mut party, 1).0, key.0, "the deal is planned again with the same secret");
    assert!(deal(&party).layer(&key).lock(&dropped.deck[..1]) != dropped.lock(&key, &[0]));
}

#[test]
fn a_dealer_whose_places_the_relay_has_seen_cannot_have_the_deal_planned_again() {
    let mut party = with_deck();
    party.one_message(1);
    party.one_message(2);
    let Next::Send(served) = party.prepare(2) else { panic!("the dealer's places are due") };
    let deck = deal(&party).deck;
    party.command("pause", &[], None).unwrap();
    party.command("resume", &[], None).unwrap();
    for request in ["sit-out", "come-back"] {
        party.answer(0, request, &[]);
        party.one_message(0);
    }
    assert!(deal(&party).deck == deck && party.state::<PokerGame>().table.hand().is_some());
    assert!(matches!(party.prepare(2), Next::Send(again) if again == served));
}
