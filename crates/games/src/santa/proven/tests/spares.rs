//! The round of spares, which finds leavers who sat right behind other leavers.

use std::sync::LazyLock;

use tamada_crypto::Point;
use tamada_engine::transcript::Body;
use tamada_engine::{Me, Violation};

use super::*;
use crate::santa::proven::DAY;
use crate::santa::proven::messages::{BAD_SPARE, Message, Spare};
use crate::santa::proven::ring::Ring;

/// Nine members in their order. The second, third and sixth never confirmed, and the first cuts are made.
static IN_THE_ROUND: LazyLock<(TestGame, Vec<usize>)> = LazyLock::new(|| {
    let mut party = closed("santa", 9, &[], 6);
    let order = party.foresee();
    let silent = [1, 2, 5].map(|place| order[place]);
    party.settle_without(&silent);
    silent.iter().for_each(|&friend| party.remove(friend, Departure::Kicked));
    party.settle();
    party.pass_time(DAY / 2);
    party.pass_time(HOUR);
    assert!(present(&party).draw.spares.round().is_some());
    (party, order)
});

const STAYING: [usize; 6] = [0, 3, 4, 6, 7, 8];

fn in_the_round() -> (TestGame, Vec<usize>) {
    (IN_THE_ROUND.0.branch(), IN_THE_ROUND.1.clone())
}

fn present(party: &TestGame) -> Ring {
    party.santa().ring().unwrap().clone()
}

/// Everyone does what they are asked for some days. The members at these places must then be the ring.
fn assert_mended(party: &mut TestGame, order: &[usize], places: &[usize]) {
    for _ in 0..8 {
        party.visit_all(party.members());
        party.pass_time(DAY / 2);
    }
    for (giver, giftee) in pairs(places) {
        assert_eq!(party.giftee(order[giver]), Some(order[giftee]));
        assert_eq!(party.data(order[giver])["giftee"]["wish"], party.data(order[giftee])["own"]["wish"]);
    }
    assert_eq!(party.verdict_of(1)["result"]["whole"], true);
}

fn change_spare(party: &mut TestGame, friend: usize, change: impl FnOnce(&Santa, &Me, &mut Spare)) {
    party.tamper(friend, |santa: &Santa, me, message| match message {
        Message::Spare(spare) => change(santa, me, spare),
        _ => panic!("no spare is due"),
    });
}

#[test]
fn one_open_each_mends_the_ring_and_nothing_more_is_asked() {
    let (mut party, order) = in_the_round();
    party.visit_all(STAYING.map(|place| order[place]));
    assert!(party.game.status().awaited().is_empty());
    assert!(party.game.report().outcome.unchecked.iter().any(|line| line.key == "santa-unchecked-spares"));
    let entries = party.game.len();
    party.take_offer(order[0], "to-giftee", &["Which size?"]);
    assert_eq!(party.data(order[3])["mail"]["santa"][0]["text"], "Which size?");
    assert_mended(&mut party, &order, &STAYING);
    assert_eq!(party.game.len(), entries);
}

#[test]
fn a_spare_opens_for_the_santa_alone_whichever_cell_is_tried() {
    let (mut party, order) = in_the_round();
    party.visit_all(STAYING.map(|place| order[place]));
    let round = present(&party).earlier.unwrap().draw.spares.round().cloned().unwrap();
    let mut opened = Vec::new();
    for (place, &friend) in order.iter().enumerate() {
        let (seat, secret) = (party.seat(friend), party.secret(friend));
        let opens =
            |author| round.cells.iter().any(|cell| round.open(party.seat(author), cell, seat, &secret).is_some());
        opened.extend((0..order.len()).filter(|&author| opens(order[author])).map(|author| (place, author)));
    }
    assert_eq!(opened, [(0, 3), (4, 6)]);
}

#[test]
fn a_second_device_makes_the_same_cells() {
    let (mut party, order) = in_the_round();
    let mut made = Vec::new();
    for _ in 0..2 {
        let mut other = party.branch();
        other.rng = rand::SeedableRng::from_rng(&mut party.rng);
        change_spare(&mut other, order[3], |_, _, spare| made.push(spare.clone()));
    }
    assert!(made[0].parcel != made[1].parcel && made[0].cells == made[1].cells);
}

#[test]
fn a_false_or_short_spare_names_its_author_and_the_rest_go_on() {
    type Change = fn(&Santa, &Me, &mut Spare);
    let changes: [(Violation, Change); 3] = [
        (BAD_SPARE, |_, _, spare| spare.masked_slot = Point::BASE),
        (Violation::MALFORMED, |_, _, spare| spare.cells.truncate(1)),
        (Violation::MALFORMED, |_, _, spare| spare.wraps.truncate(1)),
    ];
    for (rule, change) in changes {
        let (mut party, order) = in_the_round();
        change_spare(&mut party, order[7], change);
        party.assert_cheated(order[7], rule);
        assert_mended(&mut party, &order, &[0, 3, 4, 6, 8]);
    }
}

#[test]
fn tags_in_place_of_a_spare_are_out_of_turn_and_so_is_a_second_spare() {
    let (mut party, order) = in_the_round();
    assert!(!party.takes(&Repair::Retag));
    let (mut twice, mut first) = (party.branch(), None);
    change_spare(&mut twice, order[7], |_, _, spare| first = Some(Box::new(spare.clone())));
    twice.forge(order[7], &Message::Spare(first.unwrap())).unwrap();
    twice.assert_cheated(order[7], Violation::OUT_OF_TURN);
    party.tamper(order[7], |santa: &Santa, me, message| {
        let tags = santa.draw().unwrap().tag(me.binding, &santa.secret(me), &mut rng()).unwrap();
        *message = Message::Confirm { tags, parcel: None };
    });
    party.assert_cheated(order[7], Violation::OUT_OF_TURN);
}

#[test]
fn false_cells_cost_another_round_and_put_nobody_out() {
    // The last to post knows every sum, so they can empty a member's cell, fill a leaver's, or spoil a parcel's key.
    let emptied_and_filled: [(&[usize], &[usize]); 4] = [(&[3], &[]), (&[], &[2]), (&[6], &[2]), (&[], &[3, 6])];
    for (emptied, filled) in emptied_and_filled {
        let (mut party, order) = in_the_round();
        party.visit_all(STAYING[..5].iter().map(|&place| order[place]));
        let ring = present(&party);
        let mut slot = |&place: &usize| ring.lane().slot_of(&party.secret(order[place])).unwrap();
        let [emptied, filled] = [emptied, filled].map(|places| Vec::from_iter(places.iter().map(&mut slot)));
        change_spare(&mut party, order[8], |_, _, spare| {
            let sums = &ring.draw.spares.round().unwrap().cells;
            emptied.iter().for_each(|&slot| spare.cells[slot] = -sums[slot]);
            filled.iter().for_each(|&slot| spare.cells[slot] += Scalar::ONE);
        });
        assert_eq!(present(&party).is_whole(), filled.len() == 2);
        assert_mended(&mut party, &order, &STAYING);
    }
}

#[test]
fn a_reader_whose_spare_is_spoiled_shows_the_relay_no_slot_or_tag_and_not_right_after_their_own_entry() {
    let (mut party, order) = in_the_round();
    let slot = present(&party).lane().slot_of(&party.secret(order[6])).unwrap();
    change_spare(&mut party, order[8], |_, _, spare| spare.cells[slot] += Scalar::ONE);
    party.visit_all([0, 3, 6, 7, 4].map(|place| order[place]));
    assert!(present(&party).takes_retag() && party.giftee(order[4]).is_none());
    party.pass_time(HOUR);
    party.visit(order[4]);
    assert_eq!(
        party.game.records().last().unwrap().entry.body,
        Body::Notice(Notice::Anonymous(Blob(encode(&Repair::Retag))))
    );
    assert!(!party.takes(&Repair::Retag));
    party.visit(order[7]);
    assert!(party.view(order[7]).offers.iter().all(|offer| offer.id != "to-giftee"), "a letter would name them");
    assert_mended(&mut party, &order, &STAYING);
}

#[test]
fn a_later_leaver_is_cut_out_by_the_tags_of_the_draw_and_nobody_else_is() {
    let (mut party, order) = in_the_round();
    party.visit_all(STAYING.map(|place| order[place]));
    party.remove(order[7], Departure::Kicked);
    let ring = present(&party);
    assert!(ring.draw.tags.values().all(|tags| tags.is_empty()), "there is nothing to match the next tags with");
    let cuts = [0, 3, 4, 8, 6].map(|place| {
        let secret = party.secret(order[place]);
        let cut = ring.prove_cut(ring.lane().slot_of(&secret).unwrap(), &secret, &mut rng());
        cut.is_some_and(|cut| party.takes(&Repair::Cut(Box::new(cut))))
    });
    assert_eq!(cuts, [false, false, false, false, true]);
    assert_mended(&mut party, &order, &[0, 3, 4, 6, 8]);
}

#[test]
fn there_is_no_round_if_someone_has_yet_to_tag_or_a_leaver_has_blinded_the_ring() {
    for (slow, departs, has_round) in [(None, false, true), (Some(5), false, false), (None, true, false)] {
        let mut party = closed("santa", 7, &[], 6);
        let order = party.foresee();
        let slow = Vec::from_iter(slow.map(|place: usize| order[place]));
        party.settle_without(&slow);
        [1, 2].into_iter().for_each(|place| party.remove(order[place], Departure::Left));
        if departs {
            party.visit(order[1]);
        }
        party.settle_without(&slow);
        party.visit(order[0]);
        party.pass_time(DAY / 2);
        let ring = present(&party);
        assert_eq!((ring.lane().slots.len(), ring.draw.spares.round().is_some()), (6, has_round));
        assert_mended(&mut party, &order, &[0, 3, 4, 5, 6]);
    }
}

#[test]
fn anyone_can_leave_during_the_round_or_after_it() {
    for (done, leaver) in [(2, 0), (2, 7), (6, 0), (6, 3), (6, 6)] {
        let (mut party, order) = in_the_round();
        party.visit_all(STAYING[..done].iter().map(|&place| order[place]));
        party.remove(order[leaver], Departure::Kicked);
        assert_mended(&mut party, &order, &Vec::from_iter(STAYING.into_iter().filter(|&place| place != leaver)));
    }
}

#[test]
fn wishes_that_change_during_the_round_reach_the_santa() {
    for place in [3, 7] {
        let (mut party, order) = in_the_round();
        party.visit(order[place]);
        party.take_offer(order[place], "wish", &["A kite"]);
        party.settle();
        assert_mended(&mut party, &order, &STAYING);
    }
}
