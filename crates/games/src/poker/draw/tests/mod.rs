mod cheaters;
mod checkpoints;
mod chips;
mod leaks;
mod operator;
mod play;

use std::sync::{LazyLock, Mutex};

use super::deal::Deal;
use super::keys::Secret;
use super::{Draw, Play};
use crate::poker::testing::{SEED, TestTable};
use crate::poker::view::Stage;
use crate::testing::TestGame;

type PokerGame = crate::poker::game::PokerGame<Draw>;
type Message = crate::poker::game::Message<Draw>;

fn started(options: &str, friends: usize) -> TestTable {
    TestTable(TestGame::started(&format!("poker classic {options}"), friends, SEED))
}

/// Three friends, once friend 0 has posted the deck. Friend 1 picks first.
fn with_deck() -> TestTable {
    static PARTY: LazyLock<Mutex<TestTable>> = LazyLock::new(|| {
        let mut party = started("", 3);
        party.one_message(0);
        (0..3).for_each(|friend| party.catch_up(friend));
        Mutex::new(party)
    });
    PARTY.lock().unwrap().branch()
}

/// Changes the friend's next move, with the deal and their secret to hand.
fn tamper(party: &mut TestTable, friend: usize, change: impl FnOnce(&Deal, &Secret, &mut Play)) {
    party.tamper::<PokerGame>(friend, |game, me, message| {
        let (Message::Deal(step), Some(deal)) = (message, &game.dealer.deal) else { panic!("not a deal") };
        change(deal, &deal.secret(me, me.seat.unwrap()).unwrap(), &mut step.play);
    });
}

fn claim_a_royal_flush(party: &mut TestTable, friend: usize) {
    let royal_flush = ["As", "Ks", "Qs", "Js", "Ts"].map(|card| card.parse().unwrap());
    party.tamper::<PokerGame>(friend, |_, _, message| *message = Message::Show(royal_flush));
}

fn deal(party: &TestTable) -> Deal {
    let poker = party.state::<PokerGame>();
    poker.past.first().map_or_else(|| poker.dealer.deal.clone().unwrap(), |past| past.cards.clone())
}

fn secret(party: &mut TestTable, friend: usize) -> Secret {
    let deal = deal(party);
    party.as_friend(friend, |me| deal.secret(me, me.seat.unwrap()).unwrap())
}

/// Whoever is awaited does their part until the first hand is booked.
fn finish(party: &mut TestTable) {
    while party.state::<PokerGame>().past.is_empty() {
        let friend = party.awaited_friends()[0];
        party.passive_step(friend);
    }
}
