//! Joining and reopening a long table of draw from a checkpoint.

use serde_json::json;
use tamada_agent::Membership;
use tamada_engine::wire::Update;
use tamada_testkit::person;

use super::*;
use crate::testing::ENGINE;

/// The friend on turn folds, until this hand is being bet on.
fn fold_until(party: &mut TestTable, hand: u32) {
    while party.until_turn().is_some() && party.table(0).hand < hand {
        party.decide(&["fold"]);
    }
}

/// The friend's device is closed, and opens from the checkpoint that it has saved.
fn reopen(party: &mut TestTable, friend: usize) {
    party.catch_up(friend);
    let stored = &party.friends[friend].membership;
    let (skipped, saved) = (stored.saved.needless(), serde_json::from_value(json!(stored.saved)).unwrap());
    assert!(skipped > 0);
    let records = stored.game.chain().after(skipped).to_vec();
    party.friends[friend].membership = Membership::restore(ENGINE, saved, skipped, records).unwrap();
}

#[test]
fn a_long_table_is_joined_and_reopened_from_a_checkpoint_and_another_device_is_still_noticed() {
    let mut party = TestTable(TestGame::new("poker classic audit=winner", 5, SEED));
    (0..4).for_each(|friend| party.one_message(friend));
    // Two sit out from the start, and one of them says so from another device.
    party.close().unwrap();
    let unused = party.friends[3].membership.clone();
    for friend in [2, 3] {
        party.answer(friend, "sit-out", &[]);
        party.one_message(friend);
    }
    party.friends[3].membership = unused;
    fold_until(&mut party, 21);

    let start = party.game.signed_checkpoint().unwrap();
    let records = party.game.chain().after(start.skipped).to_vec();
    let update = Update { records, head: party.head(), mail: Vec::new(), more: false };
    let key = party.friends[4].agent.key(&person(4));
    let mut late = Membership::begin_at(ENGINE, person(4), &key, start, update).unwrap();
    assert!(late.game.records().len() < 12);
    late.joining = true;
    party.friends[4].membership = late;
    party.one_message(4);

    let before = party.view(0).data["table"]["my_cards"].clone();
    (0..4).for_each(|friend| reopen(&mut party, friend));
    assert_eq!(party.view(0).data["table"]["my_cards"], before);
    let asks_first = |party: &mut TestTable, friend: usize| {
        let member = &party.friends[friend];
        member.agent.as_me(&member.membership, &member.answers, party.now, |me| me.moved_elsewhere > 0)
    };
    assert_eq!([2, 3].map(|friend| asks_first(&mut party, friend)), [false, true]);

    party.until_hand(23);
    party.command("end", &[], None).unwrap();
    party.play();
    party.catch_up(4);
    let (theirs, whole) = (party.friends[4].membership.game.report().outcome, party.game.report().outcome);
    assert_eq!((&theirs.result, &theirs.checked), (&whole.result, &whole.checked));
    assert!(whole.result["ledger"].as_array().unwrap().len() == 5 && party.game.faults().is_empty());
}
