use serde_json::json;
use tamada_agent::{Membership, Next};
use tamada_engine::Form;
use tamada_engine::transcript::encode;

use super::{lobby, matches, problem, started};
use crate::testing::TestGame;

fn rename(party: &mut TestGame, friend: usize, name: &str, username: Option<&str>) {
    let Membership { saved, .. } = &mut party.friends[friend].membership;
    saved.person.name = name.to_owned();
    saved.person.username = username.map(str::to_owned);
}

#[test]
fn only_mutual_picks_show_however_they_were_named() {
    let picks: [&[&str]; 5] = [
        &["@FRIEND4", "friend  2"],
        &["@friend0", "@nobody"],
        &["#100", "Friend 3"],
        &["friend1"],
        &["Friend 0", "@friend1"],
    ];
    let mut party = started("match people items=2", &picks);
    party.play();
    assert!(party.friends.iter().all(|friend| friend.opens == 3));
    let all: Vec<_> = (0..5).map(|friend| matches(&mut party, friend)).collect();
    let expected = json!([[[2, []], [4, []]], [], [[0, []]], [], [[0, []]]]);
    assert_eq!(json!(all), expected);
    assert_eq!(party.verdict()["verdict"], "verified");
}

#[test]
fn a_username_that_the_relay_has_padded_does_not_show_in_the_size_of_a_pick() {
    let sizes = ["@friend1", "Friend 1", "#101", "Friend 2"].map(|pick| {
        let mut party = TestGame::new("match people items=1", 3, 1);
        rename(&mut party, 1, "Friend 1", Some(&format!("friend1{}", "\u{200b}".repeat(2000))));
        (1..3).for_each(|friend| drop(party.open(friend)));
        party.answer(0, "item", &[pick]);
        let Next::Send(join) = party.prepare(0) else { panic!("a join") };
        encode(&join).len()
    });
    assert_eq!(sizes, [sizes[3]; 4]);
}

#[test]
fn a_name_that_two_bear_counts_for_neither_until_it_is_chosen() {
    for corrects in [false, true] {
        let mut party = TestGame::new("match people items=1", 4, 1);
        rename(&mut party, 1, "Anna", None);
        rename(&mut party, 2, "ANNA", None);
        for (friend, pick) in ["Anna", "@friend0", "@friend0"].into_iter().enumerate() {
            party.answer(friend, "item", &[pick]);
            party.open(friend);
        }
        assert_eq!(problem(&mut party, 3, &["anna"]), "match-pick-unclear");
        party.answer(3, "item", &["@friend0"]);
        party.open(3);
        let view = party.view(0);
        assert!(party.say(&view.lines[0]).contains("does not count"));
        if corrects {
            let Form::Choose { choices, .. } = &view.offers[1].form else { panic!() };
            party.answer(0, &view.offers[1].id, &[&choices[1].value]);
            party.open(0);
        }
        party.close().unwrap();
        party.play();
        assert_eq!(matches(&mut party, 0), if corrects { json!([[2, []]]) } else { json!([]) });
    }
}

#[test]
fn bad_picks_are_explained() {
    let mut party = TestGame::new("match people", 2, 1);
    party.open(0);
    for (picks, key) in [
        (&["@friend1"][..], "match-pick-self"),
        (&["friend 1"], "match-pick-self"),
        (&["@friend0", "Friend 0"], "match-item-twice"),
        (&["@a, @b"], "match-pick-username"),
        (&["@"], "match-pick-username"),
    ] {
        assert_eq!(problem(&mut party, 1, picks), key);
    }
}

#[test]
fn picking_nearly_everyone_is_not_possible() {
    let mut party = lobby("match people items=1", &[&["x"], &["x"], &["x"]]);
    assert_eq!(party.close().unwrap_err().key, "match-too-few");
}
