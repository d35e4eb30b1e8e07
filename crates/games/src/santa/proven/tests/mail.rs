//! Letters and wishes, and what the public record gives away.

use std::cell::Cell;
use std::collections::BTreeSet;

use serde_json::json;
use tamada_crypto::Point;
use tamada_engine::transcript::Body;

use super::*;
use crate::santa::proven::mail::{Content, Letter, Mailbox};
use crate::santa::proven::wishes::Wishes;

#[test]
fn santa_and_giftee_write_to_each_other_and_nobody_else_reads() {
    let mut party = drawn("santa", 4, &[], 1);
    let [santa, giftee, third, _] = party.ring()[..] else { unreachable!() };
    let long = "?".repeat(1500);
    party.take_offer(santa, "to-giftee", &[&long]);
    party.take_offer(giftee, "to-santa", &["Size 42"]);
    party.take_offer(santa, "gift-sent", &[]);
    party.take_offer(giftee, "gift-received", &[]);
    // A relay that repeats a box does not repeat the letter.
    party.mail.extend(party.mail.clone());

    let exchange = |first: &str, second: &str| {
        json!([
            {"from": first, "kind": "text", "text": long},
            {"from": second, "kind": "text", "text": "Size 42"},
            {"from": first, "kind": "sent", "text": null},
            {"from": second, "kind": "received", "text": null},
        ])
    };
    assert_eq!(party.data(santa)["mail"], json!({"giftee": exchange("me", "giftee"), "santa": []}));
    assert_eq!(party.data(giftee)["mail"], json!({"giftee": [], "santa": exchange("santa", "me")}));
    assert_eq!(party.data(third)["mail"], json!({"giftee": [], "santa": []}));
    assert!(party.view(santa).offers.iter().all(|offer| offer.id != "gift-sent"));
}

#[test]
fn every_member_checks_one_proof_for_a_box_whoever_it_is_for() {
    thread_local!(static CHECKS: Cell<usize> = const { Cell::new(0) });
    let mut party = drawn("santa", 5, &[], 1);
    let order = party.ring();
    party.take_offer(order[0], "to-giftee", &["Which size?"]);
    party.take_offer(order[0], "gift-sent", &[]);
    let ring = party.santa().ring().unwrap().clone();
    for &friend in &order[1..] {
        let secret = party.secret(friend);
        // Each check draws its weights from a generator of its own.
        party.friends[friend].agent.engine.platform.rng = || {
            CHECKS.set(CHECKS.get() + 1);
            rng()
        };
        party.catch_up(friend);
        CHECKS.set(0);
        let letters = party.as_friend(friend, |me| Mailbox::new(me, &ring, &secret).unwrap().letters.len());
        assert_eq!((CHECKS.get(), letters), (2, if friend == order[1] { 2 } else { 0 }));
    }
}

#[test]
fn nobody_can_write_as_somebody_elses_santa() {
    let mut party = drawn("santa", 5, &[], 2);
    let order = party.ring();
    let (victim, forger) = (order[1], order[3]);
    let ring = party.santa().ring().unwrap().clone();
    let to = ring.lane().slot_of(&party.secret(victim)).unwrap();
    let secret = party.secret(forger);
    let forgeries = party.as_friend(forger, |me| {
        let mailbox = Mailbox::new(me, &ring, &secret).unwrap();
        [ring.before(to), mailbox.slot].map(|from| {
            let content = Content::Text("Send money".into());
            let letter = Letter { edition: ring.edition, number: 0, from: from as u16, to: Some(to as u16), content };
            Blob(mailbox.seal(me, &letter, &mut rng()))
        })
    });
    party.mail.extend(forgeries);
    party.mail.extend([Blob(Vec::new()), Blob(vec![0xff; 300])]);
    assert_eq!(party.data(victim)["mail"], json!({"giftee": [], "santa": []}));
}

#[test]
fn wishes_can_change_at_any_stage_and_old_ones_do_not_come_back() {
    let mut party = lobby("santa", 3, &[], 3);
    party.take_offer(0, "wish", &["First"]);
    party.close().unwrap();
    let order = party.foresee();
    let santa = pairs(&order).into_iter().find(|pair| pair.1 == 0).unwrap().0;
    party.visit(0);
    assert_eq!(party.data(santa)["giftee"]["wish"], "First");
    party.take_offer(0, "wish", &["Second"]);
    assert_eq!(party.data(santa)["giftee"]["wish"], "Second");
    party.settle();
    party.take_offer(0, "wish", &["Third"]);
    party.take_offer(0, "address", &["-"]);
    party.mail.reverse();
    party.restore(santa);
    let giftee = party.data(santa)["giftee"].take();
    assert_eq!((&giftee["wish"], &giftee["address"]), (&json!("Third"), &json!(null)));
}

#[test]
fn a_santa_who_has_gone_gets_no_more_wishes() {
    let mut party = closed("santa", 5, &[], 5);
    let order = party.foresee();
    let (a, b, c) = (order[0], order[1], order[2]);
    party.remove(b, Departure::Kicked);
    party.visit_all([c, order[3], order[4], a]);
    // The last to confirm waits, or the claim that follows would be known for theirs.
    assert_eq!(party.santa().ring().unwrap().gaps, 1);
    party.take_offer(c, "wish", &["A kite"]);
    assert!(party.view(c).offers.iter().all(|offer| offer.id != "to-santa"));
    party.settle();
    party.take_offer(c, "to-santa", &["Hello"]);
    assert_eq!(party.data(a)["giftee"]["wish"], "A kite");
    for friend in party.members() {
        assert!(party.data(friend)["giftee"]["wish"].is_string());
    }

    let (ring, secret) = (party.santa().ring().unwrap().clone(), party.secret(b));
    let drawn = ring.earlier.clone().unwrap();
    assert!(drawn.draw.parcels.is_empty() && ring.lane().slot_of(&secret).is_none());
    assert!(party.as_friend(b, |me| { Mailbox::new(me, &drawn, &secret).unwrap().letters.is_empty() }));
}

#[test]
fn a_parcel_opens_for_the_santa_alone() {
    let mut party = drawn("santa", 4, &[], 6);
    let parcel = party.santa().ring().unwrap().draw.parcels[&party.seat(0)].1.clone();
    let (author, santa) = (party.seat(0), party.ring()[3]);
    for friend in 0..4 {
        let secret = party.secret(friend);
        let opens = party.as_friend(friend, |me| Wishes::from_parcel(me, author, &parcel, &secret).is_some());
        assert_eq!(opens, friend == santa);
    }
}

#[test]
fn after_mail_and_a_cut_the_record_of_version_1_links_no_remaining_pair() {
    let mut party = drawn("santa/1", 6, &[], 7);
    let order = party.ring();
    party.take_offer(order[3], "to-giftee", &["A private word"]);
    party.take_offer(order[2], "wish", &["A private wish"]);
    party.remove(order[1], Departure::Kicked);
    let (removal, earlier_mail) = (party.game.len() as usize, party.mail.len());
    party.visit_all([order[0], order[2], order[0]]);
    // To sign off now would tell the relay whose letter the Santa had been waiting for.
    assert_eq!(party.giftee(order[0]), Some(order[2]));
    assert!(!party.santa().ring().unwrap().is_whole());
    party.settle();
    assert!(party.santa().ring().unwrap().is_whole());

    // No member signed any of the repair, and every member posted a box for it.
    let records = party.game.records().to_vec();
    assert!(records[removal..].iter().all(|record| matches!(record.entry.body, Body::Notice(Notice::Anonymous(_)))));
    let ring = party.santa().ring().unwrap().clone();
    assert!(party.mail.len() - earlier_mail >= 5);
    for friend in party.members() {
        let secret = party.secret(friend);
        assert!(party.as_friend(friend, |me| {
            Mailbox::new(me, &ring, &secret).unwrap().written().any(|letter| letter.edition == ring.edition)
        }));
    }

    // Nothing that names a member or a slot is in a box, or in what the wrong person signed.
    let holds = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    let mailbox: Vec<u8> = party.mail.iter().flat_map(|letter| letter.0.clone()).collect();
    let bodies = |which: &dyn Fn(usize) -> bool| -> Vec<u8> {
        let chosen = records.iter().enumerate().filter(|(index, _)| which(*index));
        chosen.flat_map(|(_, record)| encode(&record.entry.body)).collect()
    };
    let close = records.iter().position(|record| matches!(record.entry.body, Body::Notice(Notice::Close(_)))).unwrap();
    let (everything, after_close, repair) =
        (bodies(&|_| true), bodies(&|index| index > close), bodies(&|index| index >= removal));
    let is_in = |bytes: &[u8], point: &Point| holds(bytes, point.as_bytes());
    assert!(
        ring.lane()
            .slots
            .iter()
            .all(|slot| is_in(&everything, slot) && !is_in(&after_close, slot) && !is_in(&mailbox, slot))
    );
    for seat in party.game.roster().seats() {
        for point in [ring.draw.keys[&seat], ring.draw.tags[&seat][0]] {
            assert!(!is_in(&repair, &point) && !is_in(&mailbox, &point));
        }
    }
    for words in ["A private", "Snowdrift", "detective"] {
        assert!(!holds(&everything, words.as_bytes()) && !holds(&mailbox, words.as_bytes()));
    }
    // Past the edition, no stretch of one box comes again in another.
    let stretches: Vec<_> = party.mail.iter().flat_map(|letter| letter.0[4..].windows(16)).collect();
    assert_eq!(stretches.len(), stretches.iter().collect::<BTreeSet<_>>().len());
}

#[test]
fn a_giftee_whose_santa_left_keeps_the_thread_and_the_new_santa_starts_afresh() {
    let mut party = drawn("santa", 5, &[], 8);
    let [a, b, c, ..] = party.ring()[..] else { unreachable!() };
    party.take_offer(a, "to-giftee", &["For the leaver"]);
    party.take_offer(b, "to-giftee", &["From the old Santa"]);
    party.remove(b, Departure::Kicked);
    party.settle();
    party.take_offer(a, "to-giftee", &["From the new Santa"]);
    let texts = |letters: &Value| Value::from_iter(letters.as_array().unwrap().iter().map(|one| one["text"].clone()));
    assert_eq!(texts(&party.data(c)["mail"]["santa"]), json!(["From the old Santa", "From the new Santa"]));
    assert_eq!(texts(&party.data(a)["mail"]["giftee"]), json!(["From the new Santa"]));
    assert_eq!(party.mail.len(), 3, "a change posts no mail");
}
