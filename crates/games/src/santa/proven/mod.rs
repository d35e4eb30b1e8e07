//! Proven Secret Santa: shuffled pseudonyms read as a ring. `docs/spec/santa.md` follows the same order.
//!
//! Each module uses only those above it.

mod settings;
mod version;

mod rules;

mod latecomers;
mod odds;

mod easing;
mod messages;

mod lists;

mod wishes;

mod draw;

mod ring;

mod cut;
mod insertion;
mod mail;
mod repair_v1;
mod reveal;
mod spare;

mod giftee;
mod past_giftees;

mod state;

mod caution;
mod own_wishes;
mod status;

mod outcome;
mod terms;
mod view;

mod player;
mod player_changes;
mod player_v1;
mod protocol;
mod script;

#[cfg(test)]
mod tests;

pub(super) use state::Santa;

use crate::seconds::{DAY, HOUR};

const FEWEST_PEOPLE: usize = 3;
const MOST_PEOPLE: usize = 200;
/// Once nobody has confirmed for this long, the rest are told to look without waiting for the slow.
const LULL: u64 = 3 * HOUR;
