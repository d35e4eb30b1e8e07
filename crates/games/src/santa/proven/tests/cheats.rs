//! One cheater for each rule.

use rand::SeedableRng;
use tamada_crypto::{BatchProof, ListShuffle, Point, Relation, Tag};
use tamada_engine::{Me, ScriptedPlayer, Violation};

use super::*;
use crate::santa::proven::draw::Draw;
use crate::santa::proven::messages::*;

fn draw(santa: &Santa) -> &Draw {
    match &santa.stage {
        Stage::Draw(draw) => draw,
        _ => panic!("no draw is under way"),
    }
}

/// A lobby of four in which friend 0 must not draw friend 1.
fn closed_with_a_rule(seed: u64) -> TestGame {
    let mut party = lobby("santa", 4, &[], seed);
    party.command("never", &[0, 1], None).unwrap();
    party.close().unwrap();
    party
}

/// Strikes with the best proof that their author can make.
fn strikes(santa: &Santa, me: &Me, strikes: Vec<Strike>) -> Message {
    let (secret, pairs) = (santa.secret(me), draw(santa).statement(&strikes).unwrap());
    let context = me.binding.context("strike", &[0]);
    let proof = BatchProof::prove(context, Point::mul_base(&secret), &pairs, &secret, &mut rng());
    Message::Strikes { strikes, proof }
}

fn opening(party: &mut TestGame, friend: usize, slot_of: usize) -> Opening {
    let ring = party.santa().ring().unwrap().clone();
    let slot = ring.lane().slot_of(&party.secret(slot_of)).unwrap();
    let secret = party.secret(friend);
    party.as_friend(friend, |me| ring.open(me.binding, slot, &secret, &mut rng()))
}

#[test]
fn a_join_must_bring_its_own_key_and_keep_everyone() {
    type Change = fn(&Santa, &Me, &mut Mix);
    let changes: [(Violation, Change); 4] = [
        (BAD_KEY, |_, _, mix| mix.key = Point::BASE),
        (BAD_SHUFFLE, |santa, me, mix| {
            // A true shuffle, but of a list that holds the author twice.
            let Stage::Lobby(lists) = &santa.stage else { unreachable!() };
            let (context, twice) = (me.binding.context("shuffle", &[0, 7]), [mix.entries[7]; 2]);
            mix.shuffles[7] = ListShuffle::new(context, lists.lanes[7].base, &twice, &mut rng());
        }),
        (BAD_SHUFFLE, |_, _, mix| mix.shuffles[0].list.swap(0, 1)),
        (Violation::MALFORMED, |_, _, mix| drop(mix.shuffles.pop())),
    ];
    for (rule, change) in changes {
        let mut party = TestGame::new("santa", 2, 1);
        party.visit(0);
        party.tamper(1, |santa: &Santa, me, message| match message {
            Message::Join { mix, .. } => change(santa, me, mix),
            _ => unreachable!(),
        });
        party.assert_cheated(1, rule);
    }
}

#[test]
fn two_members_cannot_share_a_secret() {
    let mut party = TestGame::new("santa", 2, 2);
    party.visit(0);
    let secret = party.secret(0);
    party.tamper(1, |santa: &Santa, me, message| {
        if let (Stage::Lobby(lists), Message::Join { mix, .. }) = (&santa.stage, message) {
            *mix = lists.mix(me.binding, &secret, &mut rng());
        }
    });
    party.assert_cheated(1, BAD_KEY);
}

#[test]
fn the_demos_cheater_is_named_and_the_rest_go_on() {
    let cheat = |santa: &Santa, me: &Me, message: &mut Message| assert!(santa.cheat(me, message, &mut rng()));
    let mut party = TestGame::new(&format!("santa {}", Santa::DEMO_OPTIONS), 4, 3);
    party.visit_all(0..3);
    party.tamper(3, cheat);
    party.close().unwrap();
    party.settle();
    party.assert_cheated(3, BAD_SHUFFLE);
    assert_eq!(party.ring().len(), 3);
}

#[test]
fn a_member_cannot_post_anothers_tag() {
    let mut party = closed("santa", 4, &[], 4);
    let secret = party.secret(1);
    party.tamper(0, |santa: &Santa, me, message| {
        if let Message::Confirm { tags, .. } = message {
            *tags = draw(santa).tag(me.binding, &secret, &mut rng()).unwrap();
        }
    });
    party.settle();
    party.assert_cheated(0, BAD_TAG);
    assert_eq!(party.ring().len(), 3);
}

#[test]
fn members_who_choose_their_keys_together_cannot_post_equal_tags() {
    let mut party = TestGame::new("santa", 4, 4);
    party.visit_all(0..3);
    let [a, b, c] = [0, 1, 2].map(|friend| party.secret(friend));
    let d = a * b * c.invert();
    party.tamper(3, |santa: &Santa, me, message| {
        if let (Stage::Lobby(lists), Message::Join { mix, .. }) = (&santa.stage, message) {
            *mix = lists.mix(me.binding, &d, &mut rng());
        }
    });
    party.command("never", &[0, 1], None).unwrap();
    party.close().unwrap();
    party.visit_all(0..3);
    let draw = draw(party.santa()).clone();
    let tags = party.as_friend(3, |me| draw.tag(me.binding, &d, &mut rng()).unwrap());
    // Where the first two sit side by side, the other two do too, and the tag between them repeats.
    let repeats = |(lane, tag): (usize, &Tag)| draw.tagged_by(lane, tag.point).is_some();
    if party.game.faults().is_empty() {
        assert!(tags.iter().enumerate().any(repeats));
        party.forge(3, &Message::Confirm { tags, parcel: None }).unwrap();
        party.assert_cheated(3, BAD_TAG);
    } else {
        party.assert_cheated(2, BAD_TAG);
    }
}

#[test]
fn a_wrong_tag_cannot_give_an_accomplice_a_lane_to_strike() {
    let mut party = closed_with_a_rule(5);
    let accomplice = party.secret(0);
    party.tamper(1, |santa: &Santa, _, message| {
        let Message::Confirm { tags, .. } = message else { unreachable!() };
        let mut lanes = draw(santa).lanes.iter().zip(tags).rev();
        assert!(lanes.any(|(lane, tag)| {
            let wanted = lane.slots[lane.after(lane.slot_of(&accomplice).unwrap())] * &accomplice;
            std::mem::replace(&mut tag.point, wanted) != wanted
        }));
    });
    party.assert_cheated(1, BAD_TAG);
}

#[test]
fn a_lane_cannot_be_struck_for_a_giftee_who_is_allowed() {
    for names_the_barred in [true, false] {
        let mut party = closed_with_a_rule(6);
        party.visit_all(0..4);
        let barred = party.seat(1);
        party.tamper(0, |santa: &Santa, me, message| {
            let (draw, secret) = (draw(santa), santa.secret(me));
            let strike = draw.lanes.iter().enumerate().find_map(|(index, lane)| {
                let slot = lane.slot_of(&secret)?;
                let giftee = draw.giftee(index, slot, &secret).filter(|&giftee| giftee != barred)?;
                let giftee = if names_the_barred { barred } else { giftee };
                Some(Strike { lane: index as u16, slot: slot as u16, giftee })
            });
            *message = strikes(santa, me, vec![strike.unwrap()]);
        });
        party.assert_cheated(0, FALSE_STRIKE);
    }
}

#[test]
fn the_reveal_names_a_giver_who_kept_a_barred_giftee() {
    let is_barred_first = |party: &mut TestGame| pairs(&party.foresee()).contains(&(0, 1));
    let mut parties = (0..).map(closed_with_a_rule);
    let mut party = parties.find_map(|mut party| is_barred_first(&mut party).then_some(party)).unwrap();
    party.visit_all(0..4);
    party.tamper(0, |santa: &Santa, me, message| *message = strikes(santa, me, Vec::new()));
    party.command("reveal", &[], None).unwrap();
    party.settle();
    party.assert_cheated(0, UNSTRUCK);
    assert_eq!(party.game.report().outcome.arrows.len(), 4);
}

#[test]
fn nobody_can_withdraw_cut_or_reveal_anothers_slot() {
    let mut party = lobby("santa", 3, &[], 7);
    party.remove(0, Departure::Left);
    party.tamper(0, |_: &Santa, _, message| {
        if let Message::Withdraw { slots, .. } = message {
            slots[3] = (slots[3] + 1) % 3;
        }
    });
    party.assert_cheated(0, FALSE_SLOT);

    let mut party = drawn("santa", 4, &[], 7);
    party.remove(0, Departure::Left);
    let (stolen, mut mixing) = (opening(&mut party, 0, 1), party.branch());
    party.tamper(0, |_: &Santa, _, message| {
        let Message::Depart { opening, .. } = message else { unreachable!() };
        *opening = stolen;
    });
    party.assert_cheated(0, FALSE_SLOT);
    mixing.tamper(0, |_: &Santa, _, message| {
        let Message::Depart { blinding, .. } = message else { unreachable!() };
        blinding.slots.swap(1, 2);
    });
    mixing.assert_cheated(0, BAD_SHUFFLE);

    let mut party = drawn("santa/1", 4, &[], 7);
    party.remove(0, Departure::Left);
    let stolen = opening(&mut party, 0, 1);
    party.forge(0, &Message::Leave(stolen)).unwrap();
    party.assert_cheated(0, FALSE_SLOT);

    let mut party = drawn("santa", 3, &[], 7);
    party.command("reveal", &[], None).unwrap();
    let stolen = opening(&mut party, 0, 1);
    party.forge(0, &Message::Reveal(stolen)).unwrap();
    party.assert_cheated(0, FALSE_SLOT);
}

#[test]
fn a_false_or_altered_cut_is_refused() {
    let mut party = closed("santa", 6, &[], 8);
    let order = party.foresee();
    party.visit_all([order[0], order[1], order[2], order[3]]);
    let cut = |party: &mut TestGame, friend: usize, slot_of: usize| {
        let (ring, secret) = (party.santa().ring().unwrap().clone(), party.secret(friend));
        ring.prove_cut(ring.lane().slot_of(&party.secret(slot_of)).unwrap(), &secret, &mut rng()).unwrap()
    };
    let takes = |party: &mut TestGame, cut: Cut| party.takes(&Repair::Cut(Box::new(cut)));
    let real = cut(&mut party, order[0], order[0]);
    assert!(!takes(&mut party, real.clone()), "nobody has left");
    party.remove(order[1], Departure::Kicked);
    party.remove(order[5], Departure::Kicked);

    let ring = party.santa().ring().unwrap().clone();
    let relays = ring.prove_cut(0, &Scalar::ONE, &mut tamada_crypto::Rng::seed_from_u64(1)).unwrap().blinding;
    let false_cuts = [
        cut(&mut party, order[2], order[2]),
        // The next slot has no tag, but its owner is only slow.
        cut(&mut party, order[3], order[3]),
        cut(&mut party, order[2], order[0]),
        Cut { slot: u16::MAX, ..real.clone() },
        Cut { blinding: relays, ..real.clone() },
    ];
    assert!(!false_cuts.into_iter().any(|cut| takes(&mut party, cut)));
    let secret = party.secret(order[0]);
    assert!(!party.takes(&ring.vacancy(real.slot.into(), &secret, &mut rng())), "that is version 1's");
    assert!(takes(&mut party, real));
    let again = cut(&mut party, order[0], order[0]);
    assert!(!takes(&mut party, again) && party.game.faults().is_empty());
}

#[test]
fn in_version_1_a_false_claim_to_a_leavers_slot_is_refused() {
    let mut party = drawn("santa/1", 6, &[], 8);
    let order = party.ring();
    let ring = party.santa().ring().unwrap().clone();
    let [(santa, its_secret), (other, secret)] = [order[0], order[3]].map(|friend| {
        let secret = party.secret(friend);
        (ring.lane().slot_of(&secret).unwrap(), secret)
    });
    let claim = ring.vacancy(santa, &its_secret, &mut rng());
    assert!(!party.takes(&claim), "nobody has left");
    party.remove(order[1], Departure::Kicked);

    let proof = Relation::knowledge(Point::BASE).prove(ring.unnamed().context("vacant", &[0]), &[&secret], &mut rng());
    let (seat, theirs) = (party.seat(order[4]), opening(&mut party, order[4], order[4]));
    let false_claims = [
        ring.vacancy(other, &secret, &mut rng()),
        ring.vacancy(santa, &secret, &mut rng()),
        Repair::Vacant { slot: u16::MAX, shared: Point::BASE, proof },
        Repair::Opened { seat, opening: theirs.clone() },
        Repair::Opened { seat: party.seat(order[1]), opening: theirs },
        ring.sign_off(santa, &its_secret, &mut rng()),
    ];
    assert!(!false_claims.iter().any(|repair| party.takes(repair)));
    assert!(party.takes(&claim));

    // A second leaver makes room for another cut, but not for the same one or the next.
    party.remove(order[5], Departure::Kicked);
    let ring = party.santa().ring().unwrap().clone();
    let again = [claim, ring.vacancy(santa, &its_secret, &mut rng()), ring.sign_off(santa, &secret, &mut rng())];
    assert!(!again.iter().any(|repair| party.takes(repair)));
    assert!(party.game.faults().is_empty());
}

#[test]
fn a_santa_cannot_force_a_new_draw_over_a_giftee_who_is_allowed() {
    let mut party = drawn("santa/1", 5, &[], 9);
    let [a, b, c, ..] = party.ring()[..] else { unreachable!() };
    party.remove(b, Departure::Left);
    party.visit(b);
    let (own, theirs) = (opening(&mut party, a, a), opening(&mut party, c, c));
    party.forge(a, &Message::Clash { own, giftee: party.seat(c), theirs }).unwrap();
    party.assert_cheated(a, FALSE_CLASH);
}

#[test]
fn a_member_who_is_still_in_cannot_cut_themselves_out() {
    let mut party = drawn("santa", 4, &[], 10);
    party.remove(1, Departure::Kicked);
    let (ring, secret) = (party.santa().ring().unwrap().clone(), party.secret(0));
    let own = party.as_friend(0, |me| ring.farewell(me, ring.lane().slot_of(&secret).unwrap(), &secret, &mut rng()));
    party.forge(0, &own).unwrap();
    party.assert_cheated(0, Violation::OUT_OF_TURN);
}
