//! The keys and the audits' tally, as a checkpoint holds them.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tamada_crypto::AgeRecipient;
use tamada_engine::transcript::{Position, Seat, decode, encode};

use super::{Deal, Draw, Key};
use crate::poker::dealer::Order;

#[derive(Serialize, Deserialize)]
struct SavedDealing {
    /// The newest of everyone who ever sat down, by rising seat, with its number.
    keys: Vec<(u32, AgeRecipient)>,
    /// The entry that planned the next deal.
    planned: Position,
    audited: u32,
    unaudited: u32,
    absentees: BTreeSet<Seat>,
}

/// It leaves the deck out, so there is none once the dealer has posted that.
pub(super) fn write(draw: &Draw) -> Option<Vec<u8>> {
    let planned = draw.deal.as_ref().filter(|deal| draw.version > 1 && deal.deck.is_empty())?.changed;
    let keys = draw.keys.values().map(|key| (key.number as u32, (*key.recipient).clone())).collect();
    let (audited, unaudited, absentees) = (draw.audited, draw.unaudited, draw.absentees.clone());
    Some(encode(&SavedDealing { keys, planned, audited, unaudited, absentees }))
}

pub(super) fn read(draw: &mut Draw, snapshot: &[u8], seats: &[Seat], order: Option<Order>) -> Option<()> {
    let SavedDealing { keys, planned, audited, unaudited, absentees } = decode(snapshot)?;
    let are_seats = keys.len() == seats.len() && absentees.iter().all(|seat| seats.contains(seat));
    (are_seats && audited.max(unaudited) <= u32::MAX / 2).then_some(())?;
    let keys = keys.into_iter().map(|(number, key)| Key { number: number.into(), recipient: Arc::new(key) });
    draw.keys.extend(seats.iter().copied().zip(keys));
    (draw.audited, draw.unaudited, draw.absentees) = (audited, unaudited, absentees);
    draw.deal = Some(Deal::new(order?, &draw.keys, planned, draw.version));
    Some(())
}
