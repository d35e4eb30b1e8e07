//! What the operator and the members could read from the timing of mail.

use rand::{RngExt, SeedableRng};
use tamada_crypto::Rng;
use tamada_engine::wire::Outgoing;
use tamada_engine::{Rejection, Violation};
use tamada_testkit::Group;

use super::latecomers::{awaiting, displaced};
use super::moves::with_one_between;
use super::*;
use crate::santa::proven::DAY;
use crate::santa::proven::mail::{Content, Mailbox, SIZE};
use crate::santa::proven::messages::Message;

#[test]
fn boxes_that_the_relay_makes_up_draw_out_nothing_from_a_leavers_santa() {
    let mut party = drawn("santa", 7, &[], 1);
    let ring = party.ring();
    let (santa, leaver, giftee) = (ring[0], ring[1], ring[2]);
    party.remove(leaver, Departure::Left);
    party.visit_all([leaver, giftee, santa]);
    let header = party.santa().ring().unwrap().edition.to_le_bytes();
    party.mail.extend((0..7).map(|fill| Blob([&header[..], &[fill; SIZE - 4]].concat())));
    party.trust(santa);
    assert!(!matches!(party.prepare(santa), Next::Send(Outgoing::Anonymous(_))));
}

#[test]
fn an_idle_agent_posts_nothing() {
    let mut party = drawn("santa", 3, &[], 2);
    for _ in 0..20 {
        party.pass_time(DAY);
        party.visit_all(0..3);
    }
    assert_eq!(party.mail.len(), 0);
}

#[test]
fn no_letter_goes_to_a_giftee_while_few_could_have_written_it() {
    let mut party = closed("santa", 7, &[&[0, 1]], 3);
    while party.santa().ring().is_none() {
        party.visit(party.friend_at(party.game.status().awaited()[0]));
    }
    let may_write = |party: &mut TestGame| {
        party.trust(2);
        party.view(2).offers.iter().any(|offer| offer.id == "to-giftee" || offer.id == "gift-sent")
    };
    party.visit(2);
    assert!(!may_write(&mut party));
    party.visit_all(3..7);
    assert!(may_write(&mut party));
}

/// Everyone has confirmed, and nobody has yet seen that friend 0's rule was waived.
fn waived() -> TestGame {
    let mut party = lobby("santa", 5, &[], 8);
    party.command("never", &[0, 1], None).unwrap();
    party.close().unwrap();
    party.visit_all(0..5);
    party.command("waive", &[0], None).unwrap();
    party
}

#[test]
fn a_waiver_that_one_member_alone_is_shown_gets_no_wishes_and_shows_no_giftee() {
    let mut party = waived();
    party.friends.iter_mut().for_each(|friend| friend.accepts_warnings = false);

    assert!(matches!(party.visit(2), Stop::Ask(question) if question.prompt.key == "santa-ask-waived"));
    assert!(party.santa().draw().unwrap().parcels.is_empty());
    assert_eq!(party.giftee(2), None);
    assert!(party.view(2).offers.iter().all(|offer| offer.id != "to-santa"));

    party.visit_all([3, 4, 1, 0, 2, 3]);
    assert_eq!(party.santa().draw().unwrap().parcels.len(), 5, "once most have signed it, nobody is asked");
    party.ring();
}

#[test]
fn a_verdict_lists_a_waiver_as_unchecked_until_most_have_signed_it() {
    let mut party = waived();
    for (friend, is_listed) in [(1, true), (2, true), (3, false)] {
        party.visit(friend);
        let unchecked = party.game.report().outcome.unchecked;
        assert_eq!(unchecked.iter().any(|line| line.key == "santa-unchecked-waiver"), is_listed);
    }
}

#[test]
fn a_waiver_that_the_owner_vouched_for_hides_no_giftee_on_their_next_device() {
    let mut party = waived();
    party.visit(2);
    let giftee = party.giftee(2).expect("the owner has accepted the warning");
    party.restore(2);
    assert_eq!(party.giftee(2), Some(giftee));
}

#[test]
fn a_pass_that_is_shuffled_in_two_orders_has_two_codes() {
    let mut first = lobby("santa", 5, &[], 8);
    first.remove(4, Departure::Kicked);
    first.close().unwrap();
    assert!(matches!(first.santa().stage, Stage::Pass(_)));
    let mut second = first.branch();
    for (party, order) in [(&mut first, [0, 1, 2, 3]), (&mut second, [0, 1, 3, 2])] {
        for friend in order {
            let Next::Send(mix) = party.prepare(friend) else { panic!("a shuffle is due") };
            party.deliver(friend, mix).unwrap();
        }
        assert!(matches!(party.santa().stage, Stage::Draw(_)));
    }
    let group = Group::seeing(&first.game, 4);
    assert_eq!(second.open_carefully(0, &group), []);
    assert_eq!(first.open_carefully(0, &group).len(), 1);
}

#[test]
fn a_majority_of_signatures_stands_for_the_owners_word() {
    let mut party = drawn("santa", 5, &[], 4);
    party.friends.iter_mut().for_each(|friend| friend.accepts_warnings = false);
    let ring = party.ring();
    party.remove(ring[1], Departure::Kicked);
    assert!(matches!(party.visit(ring[0]), Stop::Idle));
    let is_unchecked =
        |party: &TestGame| party.game.report().outcome.unchecked.iter().any(|line| line.key.ends_with("departure"));
    assert!(is_unchecked(&party));
    let mut alone = party.branch();
    alone.pass_time(DAY);
    assert!(matches!(alone.visit(ring[0]), Stop::Ask(_)));
    party.visit_all([ring[2], ring[3], ring[4]]);
    assert_eq!(party.game.len(), party.santa().departure.unwrap() + 3, "three signatures are enough");
    assert!(!is_unchecked(&party));
    party.settle();
    assert_eq!(party.ring(), [ring[0], ring[2], ring[3], ring[4]]);

    party.command("reveal", &[], None).unwrap();
    party.settle();
    assert_eq!(party.game.report().outcome.arrows.len(), 4);
}

#[test]
fn the_santa_who_cut_a_leaver_out_does_not_sign_next() {
    let mut party = drawn("santa", 5, &[], 5);
    let ring = party.ring();
    party.remove(ring[1], Departure::Kicked);
    party.visit_all([ring[2], ring[3], ring[0], ring[0]]);
    let cut = party.santa().ring().unwrap().edition;
    assert_eq!(party.game.len(), cut);
    party.visit_all([ring[3], ring[0], ring[2]]);
    assert_eq!(party.game.status().awaited(), [party.seat(ring[4])]);
    assert_eq!(party.giftee(ring[0]), Some(ring[2]));
}

#[test]
fn a_signature_that_is_not_due_names_its_author() {
    let mut whole = drawn("santa", 5, &[], 6);
    let (ring, mut signed) = (whole.ring(), whole.branch());
    signed.remove(ring[1], Departure::Kicked);
    signed.visit(ring[2]);
    for mut party in [whole, signed] {
        party.forge(ring[2], &Message::Seen).unwrap();
        party.assert_cheated(ring[2], Violation::OUT_OF_TURN);
    }
}

#[test]
fn a_leavers_santa_who_vouches_for_the_removal_cuts_at_once_and_signs_nothing() {
    let mut party = drawn("santa", 5, &[], 7);
    let ring = party.ring();
    party.remove(ring[1], Departure::Kicked);
    let (now, removal) = (party.question_with_a_no(ring[0]).decline.unwrap(), party.game.len());
    party.answer(ring[0], &now.value, &[]);
    party.friends[ring[0]].accepts_warnings = false;
    assert!(matches!(party.visit(ring[0]), Stop::Ask(question) if question.form == Form::Warning));
    party.friends[ring[0]].accepts_warnings = true;
    party.visit(ring[0]);
    assert!(party.santa().ring().unwrap().is_whole() && party.game.len() == removal + 1);
}

/// Whether each member's agent sends anything to a relay that shows it `fork` alone, if its owner is careful.
fn who_answers(fork: &TestGame, members: &[usize], group: &Group) -> Vec<bool> {
    members.iter().map(|&friend| fork.branch().prepare_carefully(friend, group).is_some()).collect()
}

#[test]
fn fakes_who_back_a_removal_draw_no_signature_that_the_leavers_santa_would_withhold() {
    let mut party = awaiting(9, 4, 8);
    let (ring, group) = (party.ring(), Group::seeing(&party.game, 5));
    party.remove(ring[1], Departure::Kicked);
    party.visit_all(5..9);
    assert_eq!(who_answers(&party, &[ring[0], ring[2], ring[3], ring[4]], &group), [false; 4]);
}

#[test]
fn a_barred_fake_latecomer_draws_no_signature_that_its_santa_would_withhold() {
    let mut party = awaiting(7, 2, 9);
    let (ring, group) = (party.ring(), Group::seeing(&party.game, 5));
    party.visit(5);
    party.remove(5, Departure::Kicked);
    party.visit(5);
    ring.iter().for_each(|&friend| party.command("never", &[friend, 6], None).unwrap());
    party.visit(6);
    assert_eq!(who_answers(&party, &ring, &group), [false; 5]);
}

#[test]
fn a_latecomer_takes_no_place_under_rules_that_dictate_a_neighbour() {
    let waiting = awaiting(6, 1, 11);
    for (barred, as_giver, takes_a_place) in [(3, true, true), (4, true, false), (4, false, false), (5, false, false)] {
        let mut party = waiting.branch();
        for other in 0..barred {
            party.command("never", &if as_giver { [5, other] } else { [other, 5] }, None).unwrap();
        }
        let Next::Send(arrival) = party.prepare(5) else { panic!("a join") };
        party.deliver(5, arrival).unwrap();
        let group = Group::seeing(&party.game, 6);
        assert_eq!(party.prepare_carefully(5, &group).is_some(), takes_a_place, "{barred} {as_giver}");
        assert_eq!(party.last_question(5).starts_with("These rules leave at most one"), !takes_a_place);
    }
}

#[test]
fn a_second_latecomer_with_no_place_does_not_count_as_a_possible_neighbour() {
    let mut party = awaiting(7, 2, 17);
    (0..4).for_each(|other| party.command("never", &[5, other], None).unwrap());
    for late in [5, 6] {
        let Next::Send(arrival) = party.prepare(late) else { panic!("a join") };
        party.deliver(late, arrival).unwrap();
    }
    assert!(party.prepare_carefully(5, &Group::seeing(&party.game, 7)).is_none());
    assert!(party.last_question(5).starts_with("These rules leave at most one"));
}

#[test]
fn a_rule_cannot_be_slipped_under_a_latecomers_signed_place() {
    let mut party = awaiting(7, 2, 12);
    let Next::Send(arrival) = party.prepare(5) else { panic!("a join") };
    party.deliver(5, arrival).unwrap();
    let Next::Send(insertion) = party.prepare(5) else { panic!("a place") };
    party.command("apart", &[5, 0, 1, 2, 3, 6], None).unwrap();
    assert_eq!(party.deliver(5, insertion), Err(Rejection::Stale));
}

#[test]
fn a_latecomers_santa_is_asked_as_many_questions_as_anyone() {
    let mut party = awaiting(6, 1, 13);
    party.visit(5);
    for friend in 0..5 {
        let before = party.friends[friend].asked.len();
        assert!(matches!(party.prepare(friend), Next::Send(_)));
        assert_eq!(party.friends[friend].asked.len() - before, 2, "the group, and one more");
    }
}

#[test]
fn a_leavers_santa_makes_no_proof_while_the_removal_is_only_the_relays_word() {
    let mut party = drawn("santa", 5, &[], 14);
    let ring = party.ring();
    party.friends[ring[0]].accepts_warnings = false;
    party.remove(ring[1], Departure::Kicked);
    party.visit(ring[0]);
    for wait in [0, DAY] {
        party.pass_time(wait);
        party.rng = Rng::seed_from_u64(1);
        assert!(matches!(party.prepare(ring[0]), Next::Stop(_)));
        assert_eq!(party.rng.random::<u64>(), Rng::seed_from_u64(1).random::<u64>(), "a proof draws nonces");
    }
}

#[test]
fn whether_a_letter_may_go_after_a_removal_does_not_tell_whose_santa_its_writer_is() {
    let mut party = drawn("santa", 7, &[], 10);
    let ring = party.ring();
    let offers = |party: &mut TestGame| {
        party.trust(ring[0]);
        party.view(ring[0]).offers.into_iter().map(|offer| offer.id).collect::<Vec<_>>()
    };
    assert!(offers(&mut party).iter().any(|id| id == "to-giftee"));
    let after = ring[1..].iter().map(|&gone| {
        let mut fork = party.branch();
        fork.remove(gone, Departure::Kicked);
        offers(&mut fork)
    });
    let after: Vec<_> = after.collect();
    assert!(after.iter().all(|offers| *offers == after[0]), "{after:?}");
}

#[test]
fn a_latecomer_whose_insertion_is_made_stale_takes_the_same_place_again() {
    let mut party = awaiting(9, 3, 15);
    let Next::Send(arrival) = party.prepare(6) else { panic!("a join") };
    party.deliver(6, arrival).unwrap();
    let secrets: Vec<_> = (0..6).map(|friend| party.secret(friend)).collect();
    let mut displaced = Vec::new();
    for rule in 0..6 {
        let Next::Send(insertion) = party.prepare(6) else { panic!("a place") };
        let mut tried = party.branch();
        tried.deliver(6, insertion.clone()).unwrap();
        displaced.push(secrets.iter().position(|secret| tried.santa().ring().unwrap().displaces(secret)).unwrap());
        party.command("never", &[7, rule], None).unwrap();
        assert_eq!(party.deliver(6, insertion), Err(Rejection::Stale));
    }
    assert_eq!(displaced, [displaced[0]; 6]);
}

#[test]
fn a_helper_who_leaves_in_a_private_history_does_not_find_their_santa_by_silence() {
    let mut party = drawn("santa", 7, &[], 16);
    let (ring, group) = (party.ring(), Group::seeing(&party.game, 7));
    party.remove(ring[1], Departure::Kicked);
    party.visit(ring[1]);
    party.forge(ring[1], &Message::Seen).unwrap();
    assert_eq!(who_answers(&party, &[ring[0], ring[2], ring[3]], &group), [true; 3]);
}

#[test]
fn a_barred_giftee_in_a_private_history_draws_no_question_that_others_are_not_asked() {
    let mut party = with_one_between("never", 7);
    let (ring, group) = (party.ring(), Group::seeing(&party.game, 7));
    party.remove(ring[1], Departure::Kicked);
    party.visit(ring[1]);
    let mut tagged = party.branch();
    tagged.visit(ring[2]);
    let questions = [ring[0], ring[3]].map(|friend| {
        let mut shown = tagged.branch();
        shown.friends[friend].asked.clear();
        let sent = shown.prepare_carefully(friend, &group);
        (matches!(sent, Some(Outgoing::Entry(_))), shown.friends[friend].asked.len())
    });
    assert_eq!(questions, [(true, 0); 2]);
}

#[test]
fn a_rule_that_follows_a_private_removal_draws_no_routine_question_from_the_leavers_santa() {
    let mut party = drawn("santa", 7, &[], 18);
    let (ring, group) = (party.ring(), Group::seeing(&party.game, 7));
    party.remove(ring[1], Departure::Kicked);
    party.pass_time(DAY);
    party.open_carefully(ring[0], &group);
    party.command("never", &[ring[1], ring[0]], None).unwrap();
    party.friends[ring[0]].asked.clear();
    assert!(party.prepare_carefully(ring[0], &group).is_none());
    assert_eq!(Vec::from_iter(party.friends[ring[0]].asked.iter().map(|asked| &asked.form)), [&Form::Warning]);
}

#[test]
fn in_version_1_a_helper_who_cuts_out_their_giftee_gets_no_introduction_from_the_next() {
    let mut party = drawn("santa/1", 5, &[], 19);
    let (ring, group) = (party.ring(), Group::seeing(&party.game, 5));
    party.pass_time(DAY);
    party.remove(ring[1], Departure::Kicked);
    party.visit(ring[0]);
    assert_eq!(party.santa().ring().unwrap().gaps, 0);
    assert_eq!(party.open_carefully(ring[2], &group), []);
    assert!(party.last_question(ring[2]).contains("out of the draw"));
    party.answer(ring[2], "to-santa", &["Hello"]);
    assert_eq!(party.open_carefully(ring[2], &group), []);
}

/// Whether each friend's agent sends again with no new question, once `change` has made its first message stale.
fn who_sends_again(party: &TestGame, friends: &[usize], change: impl Fn(&mut TestGame)) -> Vec<bool> {
    let sends_again = |&friend: &usize| {
        let mut party = party.branch();
        let Next::Send(first) = party.prepare(friend) else { panic!("a message is due") };
        let yeses: Vec<String> = party.friends[friend].asked.iter().map(|asked| asked.id.clone()).collect();
        change(&mut party);
        assert_eq!(party.deliver(friend, first), Err(Rejection::Stale));
        party.catch_up(friend);
        yeses.iter().for_each(|id| party.answer(friend, id, &[]));
        let member = &mut party.friends[friend];
        matches!(member.agent.next(&mut member.membership, &member.answers, party.now, &mut party.rng), Next::Send(_))
    };
    friends.iter().map(sends_again).collect()
}

#[test]
fn a_yes_that_a_second_latecomer_overtakes_is_asked_of_everyone_again() {
    let mut party = awaiting(7, 2, 20);
    for late in [5, 6] {
        let Next::Send(arrival) = party.prepare(late) else { panic!("a join") };
        party.deliver(late, arrival).unwrap();
    }
    party.visit(5);
    assert_eq!(who_sends_again(&party, &[0, 1, 2, 3, 4], |party| drop(party.visit(6))), [false; 5]);
}

#[test]
fn a_santa_who_keeps_a_barred_latecomer_is_asked_again_when_everyone_is() {
    let mut party = awaiting(6, 1, 20);
    let mut others = (0..5).map(|santa| {
        let mut party = party.branch();
        party.command("never", &[santa, 5], None).unwrap();
        party.visit(5);
        (party, santa)
    });
    let (barred, santa) = others.find(|(party, santa)| displaced(&mut party.branch(), 5) == *santa).unwrap();
    party = barred;
    let keep = party.question_with_a_no(santa).decline.unwrap();
    party.answer(santa, &keep.value, &[]);
    let sends = |party: &mut TestGame| {
        party.catch_up(santa);
        let member = &mut party.friends[santa];
        matches!(member.agent.next(&mut member.membership, &member.answers, party.now, &mut party.rng), Next::Send(_))
    };
    for has_made_it in [false, true] {
        let mut party = party.branch();
        assert!(!has_made_it || sends(&mut party), "keeping them is one answer, as a yes is");
        (0..2).for_each(|_| party.command("reveal", &[], None).unwrap());
        let member = &mut party.friends[santa];
        member.agent.delivered(&mut member.membership);
        assert!(!sends(&mut party));
    }
}

#[test]
fn a_yes_that_the_last_tag_overtakes_is_asked_of_everyone_again() {
    let mut party = closed("santa", 7, &[], 21);
    party.visit_all(0..5);
    party.remove(5, Departure::Kicked);
    assert_eq!(who_sends_again(&party, &[0, 1, 2, 3, 4], |party| drop(party.visit(6))), [false; 5]);
}

#[test]
fn a_fake_latecomer_whom_nobody_confirmed_is_shown_as_nobodys_giftee_or_santa() {
    let mut party = awaiting(6, 1, 22);
    let before = party.ring();
    party.visit(5);
    party.take_offer(5, "to-santa", &["Tap this link"]);
    assert_eq!(party.mail.len(), 1);
    let secrets: Vec<_> = (0..6).map(|friend| party.secret(friend)).collect();
    let ring = party.santa().ring().unwrap().clone();
    let forged = party.as_friend(5, |me| {
        let mailbox = Mailbox::new(me, &ring, &secrets[5]).unwrap();
        let letter = mailbox.write(me, Some(mailbox.giftee()), Content::Text("Tap this link".into()), &mut rng());
        (letter, ring.refusal(me, &secrets[5], &mut rng()).unwrap())
    });
    party.mail.push(Blob(forged.0));
    let is_fooled = |party: &mut TestGame, friend| {
        party.catch_up(friend);
        party.giftee(friend) == Some(5) || party.data(friend).to_string().contains("Tap this link")
    };
    assert!(!(0..5).any(|friend| is_fooled(&mut party, friend)));
    assert!(party.game.report().findings().iter().any(|line| line.key == "santa-result-unsigned-latecomer"));

    let mut real = party.branch();
    real.settle();
    assert!(real.game.report().findings().iter().all(|line| line.key != "santa-result-unsigned-latecomer"));
    assert_eq!((0..5).filter(|&friend| is_fooled(&mut real, friend)).count(), 2);

    assert!(party.takes(&Repair::Refusal(Box::new(forged.1))));
    party.remove(5, Departure::Kicked);
    assert!(!(0..5).any(|friend| is_fooled(&mut party, friend)));
    assert_eq!(party.ring(), before);
}
