//! People who leave or vanish, before and after the draw.

use std::collections::BTreeSet;

use serde_json::json;

use super::*;
use crate::santa::proven::DAY;
use crate::santa::proven::ring::RedrawReason;

fn trouble(party: &TestGame) -> Option<RedrawReason> {
    party.santa().ring().unwrap().trouble
}

fn without(ring: &[usize], gone: &[usize]) -> Vec<(usize, usize)> {
    let rest: Vec<_> = ring.iter().copied().filter(|friend| !gone.contains(friend)).collect();
    let mut pairs = pairs(&rest);
    pairs.sort_unstable();
    pairs
}

#[test]
fn a_leaver_who_answers_before_the_close_costs_the_rest_nothing() {
    let mut party = lobby("santa", 5, &[], 1);
    party.remove(2, Departure::Left);
    party.play();
    party.close().unwrap();
    party.play();
    assert_eq!(party.ring().len(), 4);
    assert!(party.members().iter().all(|&friend| party.friends[friend].opens == 3));
    assert_eq!(party.verdict_of(5)["verdict"], "verified");
}

#[test]
fn a_slot_left_behind_before_the_close_means_fresh_lists() {
    let mut party = lobby("santa", 6, &[], 2);
    party.remove(2, Departure::Kicked);
    party.close().unwrap();
    // One more goes after shuffling again, and one never does.
    party.visit(3);
    party.remove(3, Departure::Kicked);
    party.settle_without(&[4]);
    party.remove(4, Departure::Kicked);
    party.settle();
    assert_eq!(party.ring().len(), 3);
    assert_eq!(party.verdict_of(1)["verdict"], "verified");
}

#[test]
fn only_the_santa_of_a_leaver_gets_a_new_giftee() {
    for answers in [true, false] {
        let mut party = drawn("santa", 5, &[], 3);
        let ring = party.ring();
        let (a, b, c) = (ring[0], ring[1], ring[2]);
        party.remove(b, Departure::Left);
        assert_eq!(party.giftee(a), None);
        assert!(party.screen(a).contains("Don't buy anything yet"));
        if answers {
            party.visit(b);
            assert_eq!(party.santa().ring().unwrap().gaps, 0);
        }
        party.play_without(&[b]);
        assert_eq!(without(&party.ring(), &[]), without(&ring, &[b]));
        assert_eq!(party.data(a)["giftee"]["wish"], party.data(c)["own"]["wish"]);
        assert_eq!(party.verdict_of(5)["result"]["whole"], true);

        let changed = |party: &mut TestGame| -> Vec<_> {
            (0..5).filter(|&friend| party.data(friend)["changed"] == true).collect()
        };
        party.visit(a);
        assert_eq!(changed(&mut party), [a]);
        assert!(party.screen(a).contains("Your giftee has changed"));
    }
}

#[test]
fn a_no_to_a_removal_leads_everyone_to_the_same_warning() {
    let mut party = drawn("santa", 5, &[], 3);
    party.remove(1, Departure::Kicked);
    for friend in party.members() {
        let no = party.question_with_a_no(friend).decline.unwrap();
        party.answer(friend, &no.value, &[]);
        party.friends[friend].accepts_warnings = false;
        assert!(
            matches!(party.prepare(friend), Next::Stop(Stop::Ask(warning)) if warning.prompt.key == "santa-ask-gone")
        );
    }
}

#[test]
fn a_no_to_one_removal_is_no_answer_to_the_next() {
    let mut party = drawn("santa", 6, &[], 3);
    let ring = party.ring();
    party.remove(ring[3], Departure::Kicked);
    let no = party.question_with_a_no(ring[0]).decline.unwrap();
    party.answer(ring[0], &no.value, &[]);
    party.remove(ring[1], Departure::Kicked);
    assert_ne!(party.question_with_a_no(ring[0]).decline.unwrap().value, no.value);
}

#[test]
fn a_new_giftee_can_vanish_in_turn() {
    let mut party = drawn("santa", 5, &[], 4);
    let ring = party.ring();
    for gone in 1..3 {
        party.remove(ring[gone], Departure::Kicked);
        party.settle();
        assert_eq!(without(&party.ring(), &[]), without(&ring, &ring[1..=gone]));
    }
    party.remove(ring[3], Departure::Left);
    party.visit_all(0..5);
    assert_eq!(trouble(&party), Some(RedrawReason::TooFew));
    assert_eq!(party.santa().ring().unwrap().lane().slots.len(), 3);
}

#[test]
fn in_version_1_a_cut_that_breaks_a_rule_leads_to_the_offer_of_a_new_draw() {
    // In a ring of four, two who are kept apart have someone between them.
    let mut party = drawn("santa/1", 4, &[&[0, 1]], 5);
    let between = party.ring()[1];
    party.remove(between, Departure::Kicked);
    party.settle();
    assert_eq!(trouble(&party), Some(RedrawReason::Clash(party.seat(0), party.seat(1))));
    assert_eq!(party.giftee(0), None);
    assert!(party.screen(0).contains("/redraw"));
    assert_eq!(party.verdict_of(1)["result"]["whole"], false);
    party.command("redraw", &[], None).unwrap();
    assert!(party.refusal().contains("household"));
}

#[test]
fn those_who_never_confirm_are_cut_out_even_side_by_side_and_nobody_is_told_of_a_change() {
    let mut closed = closed("santa", 8, &[], 6);
    let ring = closed.foresee();
    for silent in [&[ring[1], ring[4]][..], &ring[1..3], &ring[1..4], &[ring[1], ring[2], ring[4]]] {
        let mut party = closed.branch();
        party.settle_without(silent);
        silent.iter().for_each(|&friend| party.remove(friend, Departure::Kicked));
        assert_eq!(party.game.progress(), Progress::Running);
        party.settle();
        party.pass_time(HOUR);
        party.settle();
        party.pass_time(DAY / 2);
        party.pass_time(HOUR);
        party.settle();
        let rings = party.santa().ring().unwrap().history();
        let tags: BTreeSet<_> = rings.map(|each| each.draw.tags[&party.seat(ring[0])].clone()).collect();
        assert_eq!(tags.len(), 2, "one round after the draw's");
        assert_eq!(without(&party.ring(), &[]), without(&ring, silent));
        assert!(party.members().into_iter().all(|friend| party.data(friend)["changed"] == false));
        assert!(party.members().into_iter().all(|friend| party.data(friend)["giftee"]["wish"].is_string()));
        assert_eq!(party.verdict_of(1)["result"]["draw"], 1);
    }
}

#[test]
fn the_reveal_lists_no_pair_that_its_giver_was_never_told_of() {
    let mut party = drawn("santa", 5, &[], 10);
    let ring = party.ring();
    party.remove(ring[1], Departure::Left);
    party.visit(ring[1]);
    party.settle_without(&[ring[2]]);
    party.command("reveal", &[], None).unwrap();
    party.settle();
    let arrows = party.game.report().outcome.arrows;
    assert!(arrows.len() == 3 && arrows.iter().all(|&(giver, _)| giver != party.seat(ring[0])));
}

#[test]
fn a_late_repair_still_counts() {
    let mut party = drawn("santa", 4, &[], 7);
    party.remove(1, Departure::Kicked);
    party.pass_time(3 * DAY);
    assert_eq!(trouble(&party), Some(RedrawReason::Overdue));
    party.visit_all([0, 2, 3]);
    party.settle();
    assert_eq!((trouble(&party), party.ring().len()), (None, 3));
}

#[test]
fn a_draw_that_falls_below_three_fails() {
    let mut party = closed("santa", 3, &[], 8);
    party.remove(1, Departure::Left);
    let verdict = party.verdict();
    assert_eq!((&verdict["verdict"], &verdict["awaited"]), (&json!("stalled"), &json!([101])));
}

#[test]
fn rules_that_a_departure_makes_impossible_reopen_the_lobby() {
    let mut party = lobby("santa", 5, &[&[0, 1]], 9);
    party.remove(4, Departure::Kicked);
    party.close().unwrap();
    party.remove(3, Departure::Kicked);
    party.settle_without(&[]);
    assert!(party.game.news().iter().any(|news| news.key == "santa-news-reopened"));
    assert_eq!(party.game.progress(), Progress::Lobby);
}
