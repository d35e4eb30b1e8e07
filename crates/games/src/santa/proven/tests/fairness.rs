//! Every permitted ring is equally likely. These skip the proofs' checks and the engine, to afford many draws.

use std::collections::BTreeMap;
use std::sync::Arc;

use rand::RngExt;
use tamada_crypto::{Binding, Point};
use tamada_engine::transcript::{Fixed, Hash, Seat};

use super::*;
use crate::santa::proven::draw::Draw;
use crate::santa::proven::lists::{Lane, Lists, Width};
use crate::santa::proven::messages::Message;
use crate::santa::proven::ring::Ring;

const BINDING: Binding = Binding { protocol: "test", game: [0; 32], author: [0; 32] };

/// Who gives to whom, from friend 0 on.
fn order(lane: &Lane, secrets: &[Scalar]) -> Vec<usize> {
    let mut friends: Vec<usize> = (0..secrets.len()).collect();
    friends.sort_by_cached_key(|&friend| lane.slot_of(&secrets[friend]).unwrap());
    let first = friends.iter().position(|&friend| friend == 0).unwrap();
    friends.rotate_left(first);
    friends
}

/// Pearson's test over `kinds` rings, against the value that chance passes once in a thousand.
fn is_uniform(draws: &[Vec<usize>], kinds: usize) -> bool {
    let limit = match kinds {
        4 => 16.27,
        6 => 20.52,
        12 => 31.26,
        18 => 40.79,
        24 => 49.73,
        _ => unreachable!(),
    };
    let mut counts = BTreeMap::new();
    draws.iter().for_each(|ring| *counts.entry(ring).or_insert(0.0) += 1.0);
    let expected = draws.len() as f64 / kinds as f64;
    let squares: f64 = counts.values().map(|count| count * count / expected).sum();
    counts.len() <= kinds && squares - (draws.len() as f64) < limit
}

/// The same draws, had friend 0 been allowed one more try whenever they drew friend 2.
fn with_a_reroll(draws: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let choose = |pair: &[Vec<usize>]| pair[usize::from(pair[0][1] == 2)].clone();
    draws.windows(2).map(choose).collect()
}

#[test]
fn rings_of_four_and_five_are_uniform_and_a_reroll_would_show() {
    let mut rng = rng();
    for (people, kinds, count) in [(4, 6, 150), (5, 24, 360)] {
        let draw = |_| {
            let mut lists = Lists::new(&Hash::ZERO, 0, Width { lanes: 1, people: 0, most_entries: 1 });
            let secrets: Vec<_> = (0..people).map(|_| Scalar::random(&mut rng)).collect();
            for secret in &secrets {
                let shuffle = lists.mix(BINDING, secret, &mut rng).shuffles.remove(0);
                lists.lanes = Arc::new(vec![Lane { base: shuffle.base, slots: shuffle.list }]);
            }
            order(&lists.lanes[0].ordered_by(&Fixed(rng.random())), &secrets)
        };
        let draws: Vec<_> = (0..count).map(draw).collect();
        assert!(is_uniform(&draws, kinds));
        assert!(!is_uniform(&with_a_reroll(&draws), kinds));
    }
}

/// Many draws from one lobby: each has a new nonce, and takes the first lane that friend 0 does not strike.
fn draws_where_the_first_excludes(people: usize, barred: &[usize], count: usize) -> Vec<Vec<usize>> {
    let mut party = lobby("santa", people, &[], 1);
    barred.iter().for_each(|&other| party.command("never", &[0, other], None).unwrap());
    let secrets: Vec<_> = (0..people).map(|friend| party.secret(friend)).collect();
    let Stage::Lobby(mut lists) = party.santa().stage.clone() else {
        panic!("not closed yet");
    };
    lists.keep_at_most(3);
    let mut rng = rng();
    let odds = crate::santa::proven::odds::Odds::of(&party.santa().rules, party.game.roster()).unwrap();
    let unordered = Draw::new((0, 0), party.santa().version, &lists, &Fixed([0; 32]), odds);
    let draw = |_| {
        let nonce = Fixed(rng.random());
        let lanes = lists.lanes.iter().map(|lane| lane.ordered_by(&nonce));
        let mut draw = Draw { lanes: Vec::from_iter(lanes).into(), ..unordered.clone() };
        for &friend in barred {
            let secret = &secrets[friend];
            let tag = |lane: &Lane| -> Point { lane.slots[lane.before(lane.slot_of(secret).unwrap())] * secret };
            draw.tags.insert(party.seat(friend), draw.lanes.iter().map(tag).collect());
        }
        let Some(Message::Strikes { strikes, .. }) = draw.strike(BINDING, Seat(0), &secrets[0], &mut rng) else {
            panic!("friend 0 has a slot");
        };
        draw.struck.extend(strikes.iter().map(|strike| usize::from(strike.lane)));
        Some(order(&draw.lanes[draw.first_standing()?], &secrets))
    };
    (0..count).filter_map(draw).collect()
}

#[test]
fn a_one_way_rule_leaves_the_other_rings_uniform_and_the_other_way_open() {
    for (people, kinds, count) in [(4, 4, 200), (5, 18, 400)] {
        let draws = draws_where_the_first_excludes(people, &[1], count);
        assert!(draws.iter().all(|ring| ring[1] != 1));
        assert!(draws.iter().any(|ring| ring[people - 1] == 1));
        assert!(is_uniform(&draws, kinds));
        assert!(!is_uniform(&with_a_reroll(&draws), kinds));
    }
}

#[test]
fn one_of_seven_who_excludes_three_never_draws_them() {
    let draws = draws_where_the_first_excludes(7, &[1, 2, 3], 100);
    assert!(draws.len() > 70 && draws.iter().all(|ring| ring[1] > 3));
}

#[test]
fn a_latecomers_place_and_the_turn_of_the_ring_are_uniform() {
    let mut party = drawn("santa", 3, &[], 2);
    let (ring, secret, late) = (party.santa().ring().unwrap().clone(), party.secret(0), Scalar::from(7_u8));
    let mut rng = rng();
    let places: Vec<_> = party.as_friend(0, |me| {
        let insert = |stood| {
            let ring = Ring { stood, ..ring.clone() };
            let lane = Lane::from(&ring.insert(me, &late, &mut rng).unwrap().rotation);
            let [own, latecomers] = [secret, late].map(|secret| lane.slot_of(&secret).unwrap());
            vec![own, (latecomers + 4 - own) % 4]
        };
        (0..120).map(insert).collect()
    });
    // A member's own slot, which is all that they see, tells nothing of how far on the latecomer sits.
    assert!(is_uniform(&places, 12));
    assert!(!is_uniform(&Vec::from_iter(places.into_iter().filter(|place| place[1] != 3)), 12));
}
