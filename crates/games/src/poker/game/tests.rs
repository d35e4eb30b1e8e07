//! Honest players on a bad network, under a relay that records events in any order it likes.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use tamada_agent::Next;
use tamada_crypto::Rng;
use tamada_engine::transcript::Departure;
use tamada_engine::wire::Outgoing;

use crate::poker::testing::TestTable;
use crate::poker::view::Stage;
use crate::testing::TestGame;

const FRIENDS: usize = 4;

fn chaos(command: &str, steps: usize, seed: u64) -> u32 {
    let mut rng = Rng::seed_from_u64(seed);
    let mut party = TestTable(TestGame::new(command, FRIENDS, seed));
    (0..3).for_each(|friend| party.one_message(friend));
    party.close().unwrap();
    let mut held_back: Vec<(usize, Outgoing)> = Vec::new();
    for _ in 0..steps {
        let anyone = rng.random_range(0..FRIENDS);
        let awaited = party.awaited_friends().choose(&mut rng).copied();
        let mut friend = awaited.unwrap_or(anyone);
        match rng.random_range(0..100) {
            _ if party.game.progress().is_final() => break,
            0..12 if party.game.deadline().is_some() => {
                (0..rng.random_range(1..=2)).for_each(|_| party.pass_time(60));
                continue;
            }
            12..20 => {
                if let Some((author, outgoing)) = held_back.pop() {
                    party.deliver(author, outgoing).ok();
                }
                continue;
            }
            20 if anyone == 0 && party.game.roster().seat_of_user(100).is_some() => {
                party.remove(0, *[Departure::Left, Departure::Kicked].choose(&mut rng).unwrap());
                continue;
            }
            21..35 => friend = anyone,
            _ => {}
        }
        let offers = party.view(friend).offers;
        let wanted =
            offers.iter().find(|offer| ["come-back", "rebuy", "stop"].iter().any(|id| offer.id.starts_with(id)));
        let offer = if rng.random_ratio(1, 40) { offers.choose(&mut rng) } else { wanted };
        if let Some(offer) = offer {
            party.answer(friend, &offer.id, &[]);
        } else if let Some(bet) = party.table(friend).bet {
            let raise = bet.raise.as_ref().and_then(|raise| raise.presets.choose(&mut rng));
            let choices = [&bet.fold, &bet.stay, &bet.stay, &bet.stay, raise.unwrap_or(&bet.stay)];
            party.answer(friend, &bet.question, &[&choices.choose(&mut rng).unwrap().answer]);
        }
        match party.prepare(friend) {
            Next::Send(outgoing) if rng.random_ratio(1, 8) => held_back.push((friend, outgoing)),
            Next::Send(outgoing) => party.deliver(friend, outgoing).unwrap(),
            Next::Stop(_) => assert_ne!(Some(friend), awaited, "an awaited agent has something to send"),
        }
        assert_eq!(party.game.faults(), [], "seed {seed}");
        let table = party.table(friend);
        let is_idle = matches!(table.stage, Stage::Waiting | Stage::Closed);
        assert_eq!(party.game.deadline().is_none(), is_idle);
        assert!(table.hand == 1 || party.nets().iter().sum::<i64>() == 0);
    }
    assert_eq!(party.game.faults(), [], "seed {seed}");
    party.table(1).hand - 1
}

#[test]
fn no_honest_player_is_accused_or_left_waiting_without_a_clock() {
    assert!(chaos("poker chips=100 blinds=5/10 ante=1", 150, 1) >= 3);
    assert!(chaos("poker classic chips=100 blinds=5/10", 45, 1) >= 1);
}
