//! Exclusions: giving them, refusing them, and drawing within them.

use serde_json::json;
use tamada_engine::Violation;
use tamada_engine::transcript::{Command, Mention, Seat};

use super::*;
use crate::santa::proven::messages::Message;
use crate::santa::proven::odds::Odds;
use crate::santa::proven::rules::{RuleKind, Rules};

fn keeps_apart(party: &mut TestGame, households: &[&[usize]]) -> bool {
    let is_shared = |(a, b)| households.iter().any(|home| home.contains(&a) && home.contains(&b));
    !pairs(&party.ring()).into_iter().any(is_shared)
}

fn listed(party: &mut TestGame) -> String {
    party.command("exclusions", &[], None).unwrap();
    party.say(party.game.news().last().unwrap()).replace("Friend ", "")
}

#[test]
fn rules_can_be_listed_and_removed_until_the_close() {
    let mut party = lobby("santa", 5, &[&[0, 1, 2]], 1);
    party.command("never", &[3, 4], None).unwrap();
    assert_eq!(listed(&mut party), "Don't draw each other: 0, 1, 2\n3 doesn't draw 4");
    for (verb, people, cause) in [
        ("apart", &[2, 1, 0][..], "santa-rule-exists"),
        ("never", &[1, 1], "santa-rule-one-person"),
        ("allow", &[0, 3], "santa-rule-missing"),
    ] {
        assert_eq!(party.command(verb, people, None).unwrap_err().key, cause);
    }
    party.command("allow", &[4], None).unwrap();
    party.command("allow", &[0, 1], None).unwrap();
    assert_eq!(listed(&mut party), "Don't draw each other: 0, 2\nDon't draw each other: 1, 2");
    party.command("allow", &[0], None).unwrap();
    party.close().unwrap();
    assert_eq!(party.command("allow", &[1], None).unwrap_err().key, "santa-rules-fixed");
    party.settle();
    assert!(party.screen(0).contains("Don't draw each other: Friend 1, Friend 2"));
}

#[test]
fn a_username_counts_once_its_owner_joins_and_a_typo_is_pointed_out() {
    let mut party = TestGame::new("santa", 5, 2);
    let name = |name: &str| Mention { id: None, name: name.to_owned() };
    let people = vec![name("@FRIEND1"), name("@friend2"), name("@frend3")];
    let command = Command { verb: "apart".into(), by: name("@friend0"), people, number: None };
    party.notice(Notice::Command(command)).unwrap();
    party.visit_all(0..5);
    assert!(party.warning().unwrap().starts_with("The rules name @frend3, but nobody"));
    let exclusions = party.santa().rules.exclusions(party.game.roster());
    assert!(exclusions.bars(party.seat(2), party.seat(1)) && !exclusions.binds(party.seat(3)));
}

#[test]
fn impossible_rules_are_refused_with_their_cause() {
    let mut party = lobby("santa", 5, &[&[3, 4], &[0, 1, 2]], 3);
    assert!(party.refusal().contains("the household of Friend 0, Friend 1, Friend 2 is more than half"));
    assert_eq!(party.warning(), None);
    party.command("allow", &[0, 1, 2], None).unwrap();
    (0..3).for_each(|other| party.command("never", &[3, other], None).unwrap());
    assert!(party.refusal().contains("nobody for Friend 3 to give to"));
    party.command("allow", &[3, 2], None).unwrap();
    [0, 1].into_iter().for_each(|other| party.command("never", &[4, other], None).unwrap());
    // Now both can give to friend 2 alone.
    assert!(party.refusal().contains("They weigh most on Friend 3, Friend 4."));
    party.command("allow", &[3], None).unwrap();
    (1..4).for_each(|other| party.command("never", &[other, 0], None).unwrap());
    assert!(party.refusal().contains("nobody to give to Friend 0"));
    assert_eq!(party.game.progress(), Progress::Lobby);
}

#[test]
fn a_draw_that_gives_itself_away_gets_a_warning() {
    let mut party = TestGame::new("santa", 5, 4);
    let warns = |party: &TestGame| party.warning().is_some_and(|text| text.contains("give itself away"));
    party.visit_all(0..3);
    assert!(warns(&party));
    party.visit(3);
    assert!(!warns(&party));
    party.command("apart", &[0, 1], None).unwrap();
    party.command("apart", &[2, 3], None).unwrap();
    assert!(warns(&party));
    party.visit(4);
    assert!(!warns(&party));
}

#[test]
fn the_lanes_asked_for_match_exact_counts_of_rings() {
    let mut party = TestGame::new("santa", 12, 5);
    let mut lanes = |people, sizes: &[usize]| {
        party.visit_all(0..people);
        let (roster, mut rules) = (party.game.roster(), Rules::default());
        let mut friends = (0..).map(|friend| Mention::from(&person(friend)));
        for &size in sizes {
            let household: Vec<_> = friends.by_ref().take(size).collect();
            rules.add(RuleKind::Apart, &household, roster).unwrap();
        }
        Odds::of(&rules, roster).map(|odds| odds.lanes_for_pass()).map_err(|why| why.key)
    };
    let is_near = |lanes: usize, exact: usize| lanes.abs_diff(exact) * 5 < exact;
    assert_eq!(lanes(10, &[]), Ok(1));
    assert!(is_near(lanes(10, &[5, 5]).unwrap(), 578));
    assert!(is_near(lanes(12, &[4, 4, 4]).unwrap(), 197));
    assert_eq!(lanes(12, &[6, 6]).unwrap_err(), "santa-too-tight");
}

#[test]
fn the_name_takes_three_opens_for_a_couple_too() {
    let mut party = closed("santa", 5, &[&[0, 1]], 6);
    party.visit_all(1..5);
    assert!((0..5).all(|friend| party.giftee(friend).is_none()));
    party.play();
    let opens: Vec<_> = party.friends.iter().map(|friend| friend.opens).collect();
    // One strikes as they confirm, and the other has their name in the open in which they strike.
    assert_eq!(opens, [3; 5]);
    assert!(keeps_apart(&mut party, &[&[0, 1]]));
    assert!((0..5).all(|friend| party.data(friend)["giftee"]["wish"].is_string()));
    assert_eq!(party.verdict_of(5)["verdict"], "verified");
}

#[test]
fn sixteen_people_in_ordinary_households_need_no_flag_and_no_second_pass() {
    let households: &[&[usize]] = &[&[0, 1, 2, 3], &[4, 5, 6], &[7, 8, 9], &[10, 11], &[12, 13]];
    let mut party = drawn("santa full-size", 16, households, 16);
    assert_eq!(party.santa().round(), 0);
    assert!(keeps_apart(&mut party, households));
}

#[test]
fn too_few_lanes_on_hand_lead_straight_to_a_second_pass() {
    let households: &[&[usize]] = &[&[0, 1, 2], &[3, 4, 5]];
    let mut party = lobby("santa", 6, households, 7);
    party.command("never", &[0, 3], None).unwrap();
    party.close().unwrap();
    assert!(matches!(&party.santa().stage, Stage::Pass(lists) if lists.lanes.len() > 50));
}

#[test]
fn when_every_lane_is_struck_a_second_pass_starts_afresh() {
    let households: &[&[usize]] = &[&[0, 1], &[2, 3]];
    // One such draw in 26 has no survivor among its eight lanes, and this seed gives one.
    let mut party = closed("santa/1", 4, households, 0);
    let first = party.secret(0);
    party.settle();
    assert_eq!((party.santa().round(), party.game.beacons()), (1, 2));
    assert_ne!(party.secret(0), first);
    assert!(keeps_apart(&mut party, households));
    assert_eq!(party.verdict_of(1)["verdict"], "verified");
}

#[test]
fn silent_strikes_are_waived_or_their_owner_removed() {
    for is_waived in [true, false] {
        let mut party = lobby("santa", 4, &[], 8);
        party.command("never", &[0, 1], None).unwrap();
        party.close().unwrap();
        assert!(party.command("waive", &[0], None).is_err(), "strikes are not due yet");
        party.visit_all(0..4);
        assert_eq!(party.game.status().awaited(), [party.seat(0)]);
        let Next::Send(late) = party.prepare(0) else {
            panic!("strikes are due");
        };
        if is_waived {
            party.command("waive", &[0], None).unwrap();
            assert!(party.screen(1).contains("may draw anyone: Friend 0"));
        } else {
            party.remove(0, Departure::Kicked);
        }
        assert!(party.deliver(0, late).is_err() && party.game.faults().is_empty());
        party.settle_without(&[0]);
        assert_eq!(party.game.progress(), Progress::Settled);
        party.ring();
    }
}

#[test]
fn a_second_year_repeats_no_pair_whoever_has_come_or_gone() {
    let refusal = TestGame::try_new("santa norepeat", 5, 9, None).err().unwrap();
    assert_eq!(refusal.key, "santa-no-past");
    let mut first = drawn("santa", 5, &[], 9);
    let old = pairs(&first.ring());
    first.command("reveal", &[], None).unwrap();
    first.settle();

    let legacy = first.game.report().outcome.legacy;
    let mut second = TestGame::try_new("santa NoRepeat", 6, 10, legacy).unwrap();
    second.visit_all((1..6).rev());
    let exclusions = second.santa().rules.exclusions(second.game.roster());
    for (giver, giftee) in (1..6).flat_map(|giver| (1..6).map(move |giftee| (giver, giftee))) {
        let is_barred = exclusions.bars(second.seat(giver), second.seat(giftee));
        assert_eq!(is_barred, old.contains(&(giver, giftee)));
    }
    second.close().unwrap();
    second.settle();
    assert!(pairs(&second.ring()).iter().all(|pair| !old.contains(pair)));
    second.command("reveal", &[], None).unwrap();
    second.settle();
    let findings = second.game.report().findings();
    assert!(findings.iter().any(|line| line.key == "santa-revealed-obeys"));
}

#[test]
fn a_slow_member_who_is_in_no_rule_holds_up_their_own_santa_alone() {
    let mut party = closed("santa", 7, &[&[0, 1]], 11);
    party.settle_without(&[6]);
    let nameless: Vec<_> = (0..6).filter(|&friend| party.giftee(friend).is_none()).collect();
    assert_eq!((nameless.len(), party.game.status().awaited()), (1, vec![party.seat(6)]));
    assert_eq!(party.game.progress(), Progress::Running);
    party.visit(6);
    assert_eq!(party.giftee(nameless[0]), Some(6));
    assert!(keeps_apart(&mut party, &[&[0, 1]]));
    assert_eq!(party.verdict_of(1)["verdict"], "verified");
}

#[test]
fn a_member_picks_whom_not_to_draw_and_everyone_sees_the_rule() {
    let mut party = lobby("santa", 5, &[], 12);
    party.take_offer(1, "avoid", &["2", "3"]);
    assert_eq!(listed(&mut party), "1 doesn't draw 2\n1 doesn't draw 3");
    assert!(matches!(party.take_offer(1, "avoid", &["9"]), Stop::Ask(_)));
    for avoided in [vec![], vec![Seat(1)], vec![Seat(2)], vec![Seat(9)]] {
        let mut party = party.branch();
        party.forge(1, &Message::Avoid(avoided)).unwrap();
        party.assert_cheated(1, Violation::MALFORMED);
    }
    party.close().unwrap();
    party.forge(1, &Message::Avoid(vec![Seat(0)])).unwrap();
    party.assert_cheated(1, Violation::OUT_OF_TURN);
}

#[test]
fn a_refusal_names_the_few_rules_to_drop_and_last_years_go_first() {
    let advice = |party: &mut TestGame| party.refusal().split_once("without:\n").unwrap().1.replace("Friend ", "");
    let past =
        [(0, 1), (0, 2), (3, 4)].map(|(giver, giftee)| [giver, giftee].map(|friend| Mention::from(&person(friend))));
    let mut party = TestGame::try_new("santa norepeat", 5, 3, Some(json!(past).to_string())).unwrap();
    party.visit_all(0..5);
    party.command("apart", &[0, 3], None).unwrap();
    party.command("never", &[0, 4], None).unwrap();
    assert_eq!(advice(&mut party), "• 0 doesn't draw 1, having done so last time");

    party.command("allow", &[0, 1], None).unwrap();
    party.command("never", &[0, 1], None).unwrap();
    [0, 1, 2].into_iter().for_each(|other| party.command("never", &[4, other], None).unwrap());
    party.command("never", &[4, 3], None).unwrap();
    assert_eq!(advice(&mut party), "• 0 doesn't draw 2, having done so last time\n• 4 doesn't draw 0");
    party.command("allow", &[0, 2], None).unwrap();
    party.command("allow", &[4, 0], None).unwrap();
    party.close().unwrap();
}

#[test]
fn last_years_giftee_is_suggested_and_this_seasons_is_not() {
    let mut earlier = drawn("santa", 5, &[], 12);
    earlier.visit(1);
    let giftee = earlier.giftee(1).unwrap();
    let mut party = TestGame::new("santa", 5, 13);
    for (friend, before) in party.friends.iter_mut().zip(earlier.friends) {
        friend.agent = before.agent;
    }
    party.visit_all(0..5);
    let prompt = |party: &mut TestGame| {
        let offer = party.view(1).offers.into_iter().find(|offer| offer.id == "avoid").unwrap();
        party.say(&offer.prompt)
    };
    party.pass_time(60 * 24 * HOUR);
    assert!(!prompt(&mut party).contains("Friend"));
    party.pass_time(300 * 24 * HOUR);
    assert!(prompt(&mut party).starts_with(&format!("I have given to Friend {giftee} before.")));
}
