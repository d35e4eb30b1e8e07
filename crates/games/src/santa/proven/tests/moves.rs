//! A cut gives a Santa someone whom the rules bar.

use serde_json::json;
use tamada_engine::Answer;

use super::*;
use crate::santa::proven::messages::{Marker, Move};

/// Friend 0 must not draw friend 1, and gives to friend 1's Santa.
pub(super) fn with_one_between(rule: &str, friends: usize) -> TestGame {
    let closed = |seed| {
        let mut party = lobby("santa", friends, &[], seed);
        party.command(rule, &[0, 1], None).unwrap();
        party.close().unwrap();
        has_one_between(&mut party).then_some(party)
    };
    let mut party = (0..).find_map(closed).unwrap();
    party.settle();
    party
}

/// The one between the two has been cut out. Returns the ring without that one.
fn clashing(friends: usize, rule: &str) -> (TestGame, Vec<usize>) {
    let mut party = with_one_between(rule, friends);
    let mut ring = party.ring();
    assert_eq!(ring[2], 1);
    party.remove(ring.remove(1), Departure::Kicked);
    let go_on_now = party.question_with_a_no(0).decline.unwrap();
    party.answer(0, &go_on_now.value, &[]);
    party.visit(0);
    party.settle_without(&[0]);
    (party, ring)
}

fn has_one_between(party: &mut TestGame) -> bool {
    let order = party.foresee();
    let place = |friend| order.iter().position(|&other| other == friend).unwrap();
    (place(0) + 2) % order.len() == place(1)
}

#[test]
fn the_santa_keeps_the_pair_unseen_or_moves_and_three_pairs_change() {
    let (mut party, cut) = clashing(6, "apart");
    assert_eq!(party.giftee(0), None);
    let mut keeping = party.branch();
    let keep = keeping.question_with_a_no(0).decline.unwrap();
    keeping.answer(0, &keep.value, &[]);
    keeping.visit(0);
    assert_eq!(keeping.ring(), cut);
    assert_eq!(keeping.game.news().last().unwrap().key, "santa-news-mended");
    assert!(keeping.game.status().awaited().is_empty());

    let signed = party.game.roster()[party.seat(0)].last_entry;
    party.visit(0);
    assert_eq!(party.game.roster()[party.seat(0)].last_entry, signed, "the move is unnamed, and no tag follows it");
    assert!(party.screen(*cut.last().unwrap()).contains("You are getting a new giftee"));
    party.settle();
    let ring = party.ring();
    assert_eq!(changed_givers(&cut, &ring).len(), 3);
    assert!(ring[1] != 1 && ring[4] != 1);
    assert_eq!(party.verdict_of(6)["result"]["whole"], json!(true));
}

#[test]
fn a_santa_whom_a_move_displaces_may_refuse_three_times() {
    let (mut party, cut) = clashing(5, "never");
    for _ in 0..3 {
        party.visit(0);
        let ring = party.santa().ring().unwrap().clone();
        let displaced = party.members().into_iter().find(|&friend| ring.displaces(&party.secret(friend))).unwrap();
        let bought = party.question_with_a_no(displaced).decline.unwrap();
        party.answer(displaced, &bought.value, &[]);
        party.visit(displaced);
        assert_eq!(party.game.news().last().unwrap().key, "santa-news-move-refused");
    }
    party.pass_time(HOUR);
    party.visit(0);
    assert!(party.screen(0).contains("ask the organiser for a new draw"));
    party.take_offer(0, "keep-giftee", &[]);
    assert_eq!(party.ring(), cut);
}

#[test]
fn a_tap_that_keeps_one_barred_giftee_does_not_keep_the_next() {
    let closed = |seed| {
        let mut party = lobby("santa", 6, &[], seed);
        [1, 2].into_iter().for_each(|barred| party.command("never", &[0, barred], None).unwrap());
        party.close().unwrap();
        let mut order = party.foresee();
        let first = order.iter().position(|&friend| friend == 0).unwrap();
        order.rotate_left(first);
        (order[2..4] == [1, 2]).then_some((party, order[1]))
    };
    let (mut party, between) = (0..).find_map(closed).unwrap();
    party.settle();
    let mut offer_without = |leaver| {
        party.remove(leaver, Departure::Left);
        party.visit(leaver);
        party.settle_without(&[0]);
        party.trust(0);
        party.view(0).offers.into_iter().find(|offer| offer.id == "keep-giftee").unwrap()
    };
    for (offer, giftee) in [(offer_without(between), None), (offer_without(1), Some(2))] {
        party.friends[0].answers.put(Answer::to(&offer, Vec::new()));
        let stop = party.visit(0);
        assert_eq!(matches!(stop, Stop::Refused(why) if why.key == "agent-answer-outdated"), giftee.is_none());
        assert_eq!(party.giftee(0), giftee);
    }
}

#[test]
fn a_move_needs_a_right_and_cannot_be_altered_or_repeated() {
    let (mut party, cut) = clashing(5, "never");
    let ring = party.santa().ring().unwrap().clone();
    let mut moved = |friend: usize, slot_of: usize| {
        let (secret, owner) = (party.secret(friend), party.secret(slot_of));
        let slot = ring.lane().slot_of(&owner).unwrap();
        party.as_friend(friend, |me| ring.move_away(me, 0, slot, &secret, &mut rng()).unwrap())
    };
    let (real, mut other) = (moved(0, 0), moved(cut[2], cut[2]));
    let mut false_moves = vec![other.clone(), moved(0, cut[2])];
    other.rotation.ring.reverse();
    let changes: [&dyn Fn(&mut Move); 4] = [
        &|moved| moved.rotation = other.rotation.clone(),
        &|moved| moved.marker = Marker { base: moved.marker.point, ..moved.marker },
        &|moved| moved.right = 1,
        &|moved| moved.slot = u16::MAX,
    ];
    false_moves.extend(changes.map(|change| {
        let mut moved = real.clone();
        change(&mut moved);
        moved
    }));
    assert!(!false_moves.into_iter().any(|moved| party.takes(&Repair::Move(Box::new(moved)))));
    let real = Repair::Move(Box::new(real));
    assert!(party.takes(&real) && !party.takes(&real) && party.game.faults().is_empty());

    let (moved, secret) = (party.santa().ring().unwrap().clone(), party.secret(0));
    let refusal = party.as_friend(0, |me| moved.refusal(me, &secret, &mut rng()).unwrap());
    assert!(party.takes(&Repair::Refusal(Box::new(refusal))) && !party.takes(&real));
}
