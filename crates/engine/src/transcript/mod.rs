//! The signed, hash-chained record of a game. The format is specified in `docs/spec/transcript.md`.

mod chain;
mod encoding;
mod entry;
pub mod file;
mod person;

pub use chain::{Chain, Head, Mark, Position, Record};
pub use encoding::{
    Blob, Fixed, Hash, Key, Signature, checked_decode, checked_encode, decode, digest, encode, encoded_len,
};
pub use entry::{Beacon, Body, Command, Departure, Ending, Entry, Notice, Opening, one_line};
pub(crate) use person::fits_a_username;
pub use person::{Mention, Person, Seat, UserId, folded_name};
