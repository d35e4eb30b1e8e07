//! A pot goes to the best hand that stands, whoever skips the audit.

use super::*;
use crate::poker::cards::best_hand;

/// Three friends at the showdown, and their numbers from the best hand to the worst.
fn at_showdown() -> (TestTable, Vec<usize>) {
    let mut party = with_deck();
    party.until_stage(Stage::Showdown);
    let mut ranked = vec![0, 1, 2];
    ranked
        .sort_by_cached_key(|&friend| std::cmp::Reverse(best_hand(&party.table(friend).my_cards).unwrap().strength()));
    (party, ranked)
}

#[test]
fn a_false_royal_flush_that_skips_the_audit_leaves_the_pot_to_the_best_hand() {
    let (mut party, ranked) = at_showdown();
    let liar = party.awaited_friends()[0];
    let best = ranked.into_iter().find(|&friend| friend != liar).unwrap();
    claim_a_royal_flush(&mut party, liar);
    let mut caught = party.branch();
    party.finish_hand_without(&[liar]);
    let expected: Vec<i64> = (0..3).map(|friend| if friend == best { 20 } else { -10 }).collect();
    assert_eq!(party.nets(), expected);
    assert_eq!(party.verdict()["result"]["decided"][0]["user"], 100 + liar);

    caught.finish_hand_without(&[]);
    caught.assert_cheated(liar, crate::poker::game::SHOW);
    assert_eq!(caught.nets(), expected);
}

#[test]
fn a_winner_by_folds_who_closes_the_page_keeps_the_pot() {
    let mut party = with_deck();
    party.bets(&["raise 50", "fold", "fold"]);
    party.finish_hand_without(&[0]);
    assert_eq!(party.nets(), [15, -5, -10]);
    assert!(party.game.report().outcome.unchecked.iter().any(|line| line.key == "draw-unchecked-absent"));
}

#[test]
fn the_true_winner_gets_the_whole_time_after_a_false_claim_is_opened_at_the_last_moment() {
    let mut party = started("audit=winner", 3);
    let liar = party.until_stage(Stage::Showdown);
    claim_a_royal_flush(&mut party, liar);
    party.until_stage(Stage::Audit);
    party.next_timeout();
    party.pass_time(94);
    party.one_message(liar);
    assert_eq!(party.table(0).clock.unwrap().deadline, party.now + 105);
}
