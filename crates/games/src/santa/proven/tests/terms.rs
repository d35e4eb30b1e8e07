//! Terms that change, the deadline, children, and a reveal that the organiser cuts short.

use serde_json::json;
use tamada_engine::transcript::Person;

use super::*;
use crate::santa::proven::DAY;

fn amend(party: &mut TestGame, term: &str, text: &str) -> Result<String, String> {
    let terms = party.santa().amend(term, text, party.now);
    terms.and_then(|terms| party.notice(Notice::Terms(terms))).map_err(|why| party.say(&why))?;
    Ok(party.say(party.game.news().last().unwrap()))
}

#[test]
fn terms_change_at_any_time_and_touch_no_pair() {
    let mut party = drawn("santa budget=20 title=Office party", 4, &[], 1);
    let (ring, asked) = (party.ring(), party.friends[0].asked.len());
    assert_eq!(party.say(&party.game.status().title), "🎅 Office party");
    let is_unchecked =
        |party: &TestGame| party.game.report().outcome.unchecked.iter().any(|line| line.key == "santa-unchecked-terms");
    assert!(!is_unchecked(&party));
    assert!(amend(&mut party, "budget", "30 €").unwrap().ends_with("Budget: 30 €"));
    assert!(is_unchecked(&party));
    assert!(amend(&mut party, "date", "Friday at 6pm").unwrap().ends_with("4 December 2026, 18:00"));
    assert!(amend(&mut party, "note", "Room\n12").unwrap().ends_with("Room 12"));
    amend(&mut party, "title", "-").unwrap();
    for (term, text) in [("budget", "30 €"), ("note", ""), ("title", &"x".repeat(41)), ("date", "soon")] {
        assert!(amend(&mut party, term, text).is_err(), "{term}");
    }
    assert!(party.notice(Notice::Terms(r#"{"budget": null, "minutes": 5}"#.into())).is_err());
    party.visit(0);
    assert_eq!((party.ring(), party.friends[0].asked.len()), (ring, asked));
    let result = party.verdict_of(4)["result"].take();
    assert_eq!((&result["budget"], &result["date"]), (&json!("30 €"), &json!("2026-12-04")));
    assert!(amend(&mut TestGame::new("santa/1", 0, 1), "budget", "5").unwrap_err().contains("earlier version"));
}

#[test]
fn the_deadline_names_the_silent_once_and_removes_nobody() {
    let mut party = lobby("santa deadline=1 day", 4, &[], 2);
    party.pass_time(DAY);
    assert!(party.screen(0).contains("The time to join is over"));
    party.close().unwrap();
    amend(&mut party, "deadline", "1 day").unwrap();
    amend(&mut party, "deadline", "2 days").unwrap();
    party.settle_without(&[3]);
    party.pass_time(DAY);
    assert_ne!(party.game.news().last().unwrap().key, "santa-news-time-to-answer");
    party.pass_time(DAY);
    assert!(party.screen(0).contains("still waiting for Friend 3."));
    assert_eq!((party.game.deadline(), party.members().len()), (None, 4));
}

#[test]
fn a_child_is_kept_apart_from_their_adult_who_sees_two_names() {
    let mut party = TestGame::new("santa", 4, 3);
    party.friends[3].membership.saved.person = Person::ward(person(1).id, "Masha".into());
    party.visit_all(0..4);
    let (adult, child, exclusions) =
        (party.seat(1), party.seat(3), party.santa().rules.exclusions(party.game.roster()));
    assert!(exclusions.bars(adult, child) && exclusions.bars(child, adult));
    party.command("allow", &[1], None).unwrap();
    assert!(party.santa().rules.0.is_empty());
    // Four strangers get no warning, but any two names fix a ring of four.
    let warning = party.warning().unwrap();
    assert!(warning.contains("Friend 1, Masha") && !warning.contains("Friend 0"), "{warning}");
    party.remove(1, Departure::Left);
    assert!(party.say(party.game.news().last().unwrap()).contains("Masha"));
}

#[test]
fn a_second_reveal_shows_what_there_is_unless_that_is_nothing() {
    let mut party = drawn("santa", 5, &[], 4);
    let ring = party.ring();
    party.command("reveal", &[], None).unwrap();
    party.visit_all([ring[0], ring[2]]);
    party.command("reveal", &[], None).unwrap();
    assert_eq!((party.game.progress(), &party.verdict_of(1)["result"]["pairs"]), (Progress::Settled, &json!(null)));
    party.command("reveal", &[], None).unwrap();
    party.visit_all([ring[0], ring[1]]);
    party.command("reveal", &[], None).unwrap();
    assert_eq!((party.game.progress(), party.game.report().outcome.arrows.len()), (Progress::Over, 1));
}
