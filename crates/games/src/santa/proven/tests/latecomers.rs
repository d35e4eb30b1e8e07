//! Someone joins a draw that is made.

use std::collections::BTreeSet;

use serde_json::json;
use tamada_crypto::{Insertion, MultipleProof, Point, Rotation};
use tamada_engine::Violation;
use tamada_engine::transcript::Command;

use super::*;
use crate::santa::proven::messages::*;
use crate::santa::proven::ring::Ring;

/// A draw among all but the last `late` friends, whom the organiser has let in.
pub(super) fn awaiting(friends: usize, late: usize, seed: u64) -> TestGame {
    let mut party = TestGame::new("santa", friends, seed);
    party.visit_all(0..friends - late);
    party.close().unwrap();
    party.settle();
    party.command("admit", &Vec::from_iter(friends - late..friends), None).unwrap();
    party
}

/// The member who now gives to the latecomer, by their own secret.
pub(super) fn displaced(party: &mut TestGame, latecomer: usize) -> usize {
    let (ring, seat, members) = (party.santa().ring().unwrap().clone(), party.seat(latecomer), party.members());
    let gives_to_them = |&friend: &usize| {
        let secret = party.secret(friend);
        party.as_friend(friend, |me| ring.giftee(me, &secret) == Some(seat))
    };
    members.into_iter().find(gives_to_them).unwrap()
}

/// The friend answers no to the question about their new giftee.
fn refuse(party: &mut TestGame, friend: usize) {
    let question = party.question_with_a_no(friend);
    party.answer(friend, &question.decline.unwrap().value, &[]);
    party.visit(friend);
}

#[test]
fn a_latecomer_changes_one_pair_and_everyone_keeps_their_name_meanwhile() {
    let mut party = awaiting(6, 1, 1);
    let before = party.ring();
    party.answer(5, "wish", &["A kite"]);
    party.visit(5);
    let santa = displaced(&mut party, 5);
    assert_eq!(party.giftee(santa), None, "the latecomer may be a fake, until the group is confirmed again");
    party.visit(santa);
    assert_eq!(party.data(santa)["giftee"]["wish"], "A kite");
    for (giver, giftee) in pairs(&before).into_iter().filter(|pair| pair.0 != santa) {
        assert_eq!(party.giftee(giver), Some(giftee));
        assert!(party.data(giver)["giftee"]["wish"].is_string());
    }
    assert_eq!(party.giftee(5), None);
    party.settle();
    assert_eq!(changed_givers(&before, &party.ring()), [santa]);
    let told: Vec<_> = (0..6).filter(|&friend| party.data(friend)["changed"] == true).collect();
    assert_eq!(told, [santa]);
    let mut offers = |friend| Vec::from_iter(party.view(friend).offers.into_iter().map(|offer| offer.id));
    assert_eq!(offers(santa), offers((santa + 1) % 5), "a tap of that Santa's alone would show the relay who they are");
    assert!(party.data(5)["giftee"]["wish"].is_string());
    assert_eq!(party.verdict_of(6)["result"]["count"], 6);

    party.command("reveal", &[], None).unwrap();
    party.settle();
    assert_eq!(party.game.report().outcome.arrows.len(), 6);
}

#[test]
fn nobody_gets_in_without_the_organiser_and_an_admission_serves_once() {
    let mut party = TestGame::new("santa", 5, 2);
    party.visit_all(0..4);
    party.close().unwrap();
    assert_eq!(party.command("admit", &[4], None).unwrap_err().key, "santa-late-drawing");
    party.settle();
    assert!(matches!(party.visit(4), Stop::Refused(why) if why.key == "santa-late-not-admitted"));
    assert_eq!(party.command("admit", &[], None).unwrap_err().key, "santa-admit-whom");

    let ask =
        || Notice::Command(Command { verb: "late".into(), by: (&person(4)).into(), people: vec![], number: None });
    party.notice(ask()).unwrap();
    assert_eq!(party.notice(ask()).unwrap_err().key, "santa-late-asked");
    let button = party.game.status().buttons.into_iter().find(|button| button.verb == "admit").unwrap();
    party.command("admit", &[], button.number).unwrap();
    party.visit(4);
    party.remove(4, Departure::Left);
    assert!(party.game.admits(&person(4)).is_err());

    let mut old = drawn("santa/1", 3, &[], 2);
    assert!(!old.game.takes_joins() && old.command("admit", &[0], None).is_err());
}

#[test]
fn a_santa_who_has_bought_the_gift_refuses_unnamed_and_no_letter_is_lost() {
    let mut party = awaiting(5, 1, 3);
    let before = party.ring();
    party.take_offer(before[0], "to-giftee", &["Before"]);
    party.visit(4);
    let santa = displaced(&mut party, 4);
    let bystander = *before.iter().find(|&&friend| friend != santa).unwrap();
    party.visit(bystander);
    party.take_offer(bystander, "to-santa", &["Meanwhile"]);
    party.take_offer(bystander, "wish", &["A kite"]);
    let signed = party.game.roster()[party.seat(santa)].last_entry;
    refuse(&mut party, santa);
    assert_eq!(party.game.roster()[party.seat(santa)].last_entry, signed);
    assert_eq!(party.verdict_of(1)["result"]["whole"], false);
    for (giver, giftee) in pairs(&before) {
        assert_eq!((party.giftee(giver), &party.data(giver)["changed"]), (Some(giftee), &json!(false)));
    }

    party.settle();
    assert_eq!(changed_givers(&before, &party.ring()).len(), 1);
    assert!(party.data(before[1])["mail"]["santa"].to_string().contains("Before"));
    assert!(party.data(bystander)["mail"]["santa"].to_string().contains("Meanwhile"));
    let its_santa = displaced(&mut party, bystander);
    assert_eq!(party.data(its_santa)["giftee"]["wish"], "A kite");
}

#[test]
fn a_latecomer_whom_nobody_may_draw_is_out_after_three_tries() {
    let mut party = awaiting(5, 1, 4);
    let before = party.ring();
    (0..4).for_each(|friend| party.command("never", &[friend, 4], None).unwrap());
    assert_eq!(party.command("never", &[0, 1], None).unwrap_err().key, "santa-rules-fixed");
    party.visit(4);
    party.settle();
    assert_eq!(party.game.news().iter().filter(|news| news.key == "santa-news-latecomer").count(), 3);
    assert_eq!((party.ring(), &party.verdict_of(1)["result"]["whole"]), (before, &json!(true)));
}

#[test]
fn a_latecomer_may_refuse_or_keep_a_barred_giftee() {
    let mut party = awaiting(5, 1, 5);
    (0..4).for_each(|friend| party.command("never", &[4, friend], None).unwrap());
    party.visit(4);
    party.settle();
    assert_eq!(party.giftee(4), None);
    let (mut refusing, entries) = (party.branch(), party.game.len());
    refuse(&mut party, 4);
    assert_eq!((party.ring().len(), party.game.len()), (5, entries));
    refusing.visit(4);
    assert_eq!(refusing.santa().ring().unwrap().insertions[&refusing.seat(4)], 2);
}

#[test]
fn two_latecomers_need_one_round_and_the_first_can_still_be_refused() {
    let mut party = awaiting(7, 2, 6);
    let before = party.ring();
    party.visit(5);
    let santa = displaced(&mut party, 5);
    party.visit(6);
    let mut refused = party.branch();
    party.play();
    assert!(party.ring().len() == 7 && (0..5).all(|friend| party.friends[friend].opens == 3));

    refuse(&mut refused, santa);
    assert_eq!(refused.game.status().awaited(), [refused.seat(5), refused.seat(6)]);
    assert!(pairs(&before).into_iter().all(|(giver, giftee)| refused.giftee(giver) == Some(giftee)));
    refused.settle();
    assert_eq!(refused.ring().len(), 7);
}

#[test]
fn someone_who_was_removed_comes_back_once_the_gap_is_closed() {
    let mut party = drawn("santa", 5, &[], 7);
    party.remove(2, Departure::Kicked);
    party.command("admit", &[2], None).unwrap();
    party.restore(2);
    party.friends[2].membership.joining = true;
    party.visit(2);
    assert!(party.screen(2).contains("once the others have closed a gap"));
    party.settle();
    assert_eq!((party.ring().len(), &party.verdict_of(5)["result"]["whole"]), (5, &json!(true)));
}

#[test]
fn a_leaver_is_cut_out_of_a_ring_that_not_everyone_has_tagged_again() {
    let mut party = awaiting(6, 1, 8);
    party.visit(5);
    let santa = displaced(&mut party, 5);
    party.remove((santa + 1) % 5, Departure::Kicked);
    party.settle();
    assert_eq!(party.ring().len(), 5);
}

#[test]
fn the_latecomers_giftee_sees_just_what_any_other_bystander_sees() {
    let mut party = awaiting(7, 1, 9);
    let before = party.ring();
    before.iter().for_each(|&friend| drop(party.take_offer(friend, "to-giftee", &["Hello"])));
    let seen: Vec<_> = (0..6).map(|friend| party.data(friend)).collect();
    let entries = party.game.len() as usize;
    party.visit(6);
    party.settle();
    let (santa, giftee) = (displaced(&mut party, 6), party.giftee(6).unwrap());
    assert_ne!(santa, giftee);

    let new = party.santa().ring().unwrap().clone();
    let old = new.earlier.clone().unwrap();
    let public = |ring: &Ring| -> BTreeSet<Point> {
        ring.lane().points().chain(ring.draw.tags.values().map(|tags| tags[ring.winner])).collect()
    };
    assert!(public(&new).is_disjoint(&public(&old)));
    let sizes: BTreeSet<_> = party.game.records()[entries + 3..].iter().map(|record| encode(record).len()).collect();
    assert_eq!(sizes.len(), 1, "every member's entry looks alike");
    for friend in (0..6).filter(|&friend| friend != santa) {
        assert_eq!(party.data(friend), seen[friend]);
        // With their secret, each finds their slot, their own tag and their old giftee's, and nothing else.
        let secret = party.secret(friend);
        let known: BTreeSet<_> = public(&new).union(&public(&old)).map(|point| *point * &secret).collect();
        let tagged = new.draw.tags.iter().filter(|(_, tags)| known.contains(&tags[0]));
        let tagged: BTreeSet<_> = tagged.map(|(&seat, _)| party.friend_at(seat)).collect();
        assert_eq!(tagged, [friend, party.giftee(friend).unwrap()].into());
        assert_eq!(known.intersection(&public(&new)).count(), 3);
    }
}

#[test]
fn an_insertion_must_bring_its_own_key_and_keep_the_order() {
    let mut arrived = awaiting(5, 1, 10);
    let Next::Send(join) = arrived.prepare(4) else { panic!("the join is due") };
    arrived.deliver(4, join).unwrap();
    let (ring, others) = (arrived.santa().ring().unwrap().clone(), arrived.secret(0));
    for (case, rule) in [BAD_KEY, BAD_KEY, BAD_INSERTION, BAD_INSERTION, BAD_TAG].into_iter().enumerate() {
        let mut party = arrived.branch();
        party.tamper(4, |_: &Santa, me, message| {
            let Message::Insert(insert) = message else { unreachable!() };
            match case {
                0 => insert.entry = Point::BASE,
                1 => **insert = ring.insert(me, &others, &mut rng()).unwrap(),
                2 => insert.rotation.ring.swap(0, 1),
                // A true rotation, but of a ring in another order.
                3 => {
                    let slots: Vec<_> = ring.lane().slots.iter().rev().copied().collect();
                    let input = Insertion { base: ring.lane().base, ring: &slots, entry: insert.entry };
                    insert.rotation = Rotation::new(me.binding.context("insert", &[0]), input, 0, &mut rng());
                }
                _ => insert.tag.point = Point::BASE,
            }
        });
        party.assert_cheated(4, rule);
        assert_eq!(party.ring().len(), 4);
    }

    let mut party = arrived.branch();
    let again = party.as_friend(0, |me| ring.insert(me, &Scalar::ONE, &mut rng()).unwrap());
    party.forge(0, &Message::Insert(Box::new(again))).unwrap();
    party.assert_cheated(0, Violation::OUT_OF_TURN);
    for (friend, rule, message) in [
        (0, Violation::OUT_OF_TURN, Message::Arrive { kept: Blob(vec![0; 588]) }),
        (4, Violation::OUT_OF_TURN, Message::Confirm { tags: Vec::new(), parcel: None }),
        (4, Violation::MALFORMED, Message::Rewish { kept: Blob(vec![0; 589]), parcel: None }),
    ] {
        let mut party = arrived.branch();
        party.forge(friend, &message).unwrap();
        party.assert_cheated(friend, rule);
    }
}

#[test]
fn only_the_two_at_an_insertion_can_refuse_it_and_only_once() {
    let mut party = awaiting(5, 1, 11);
    party.visit(4);
    let (santa, ring) = (displaced(&mut party, 4), party.santa().ring().unwrap().clone());
    let mut refusal = |friend| {
        let secret = party.secret(friend);
        party.as_friend(friend, |me| ring.refusal(me, &secret, &mut rng()))
    };
    let able: Vec<_> = (0..5).filter(|&friend| refusal(friend).is_some()).collect();
    assert_eq!(able, [santa, 4]);
    let real = Repair::Refusal(Box::new(refusal(santa).unwrap()));

    // A bystander can prove only that they hold some slot.
    let (secret, lane) = (party.secret((santa + 1) % 4), ring.lane());
    let numbers = [0, ring.stood.into()];
    let proof =
        MultipleProof::new(ring.unnamed().context("refuse", &numbers), lane.base, &lane.slots, &secret, &mut rng());
    assert!(!party.takes(&Repair::Refusal(Box::new(Refusal { ring: ring.stood, proof: proof.unwrap() }))));
    assert!(party.takes(&real) && !party.takes(&real));
    party.visit(4);
    assert!(!party.takes(&real) && party.game.faults().is_empty());
}
