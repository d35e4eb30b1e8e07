//! What an opened secret is stated to show.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tamada_engine::transcript::Position;

use crate::poker::cards::{Card, DECK_SIZE};

/// Places in the deck, one bit each.
pub(super) type Places = u64;

pub(super) const WHOLE_DECK: Places = (1 << DECK_SIZE) - 1;

pub(super) fn places(list: &[u8]) -> Places {
    list.iter().fold(0, |places, place| places | 1 << place)
}

/// What one player's secret shows. Hand-overs are named by their entries.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Findings {
    /// Each stock sealed to them that opens and has the right size.
    pub received: BTreeMap<Position, Places>,
    /// Each set of their locked picks that are all cards of the deck.
    pub taken: BTreeMap<Position, Places>,
    /// Every card that they were given, in order. `None` is a number that is no card.
    pub cards: Vec<Option<Card>>,
    /// The dealer's first entry that is not what their layer makes it.
    pub misdeal: Option<Position>,
}

impl Findings {
    /// Every place that this player has picked for themselves.
    pub fn picked(&self) -> Places {
        self.taken.values().fold(0, |all, places| all | places)
    }
}
