//! The data of a Santa's view, in both protocols.

use serde::{Deserialize, Serialize};
use tamada_engine::transcript::{Person, UserId};
use ts_rs::TS;

/// A draw as one member sees it.
#[derive(Default, Serialize, Deserialize, TS)]
pub struct SantaView {
    /// Null until it is known.
    pub giftee: Option<GifteeView>,
    /// What to make of `giftee`. Null while there is nobody to buy for.
    pub gift: Option<Gift>,
    /// The member's own wishes, in a draw that carries wishes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub own: Option<WishesView>,
    /// Stands for the new giftee without naming them, so that the page can remember that its notice was put away.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub change: Option<String>,
    /// Once a ring stands: the member had another giftee before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub changed: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub mail: Option<MailView>,
    /// Only in the classic draw.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sets: Option<SetsView>,
}

/// The person whom a member gives to.
#[derive(Serialize, Deserialize, TS)]
pub struct GifteeView {
    pub user: UserId,
    pub name: String,
    pub wish: Option<String>,
    pub address: Option<String>,
}

impl GifteeView {
    pub(super) fn new(person: &Person, WishesView { wish, address }: WishesView) -> Self {
        Self { user: person.id, name: person.name.clone(), wish, address }
    }
}

/// How far a member can rely on what is known of their giftee.
#[derive(Serialize, Deserialize, TS)]
pub struct Gift {
    /// Everyone has confirmed the draw. Until then it may still be made again.
    pub is_drawn: bool,
    /// The giftee's wishes have come, so a missing one was left blank.
    pub has_wishes: bool,
}

/// What someone tells their Santa. A blank text is null.
#[derive(Default, Serialize, Deserialize, TS)]
pub struct WishesView {
    pub wish: Option<String>,
    pub address: Option<String>,
}

/// A member's two conversations, each oldest first.
#[derive(Serialize, Deserialize, TS)]
pub struct MailView {
    pub giftee: Vec<LetterView>,
    pub santa: Vec<LetterView>,
}

/// One message of a conversation.
#[derive(Serialize, Deserialize, TS)]
pub struct LetterView {
    pub from: Writer,
    pub kind: LetterKind,
    pub text: Option<String>,
}

/// Who wrote a letter, from its reader's side.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Writer {
    Me,
    Giftee,
    Santa,
}

/// Whether a letter has words of its own, or says that the gift was sent or received.
#[derive(Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LetterKind {
    Text,
    Sent,
    Received,
}

/// The numbers that a member of a classic draw has handled. Places and ranks count from 1.
#[derive(Serialize, Deserialize, TS)]
pub struct SetsView {
    pub attempt: u32,
    pub place: usize,
    pub set: Option<Vec<u64>>,
    pub pick: Option<u64>,
    pub passed_set: Option<Vec<u64>>,
    pub left_over: Option<Vec<u64>>,
    pub list: Option<Vec<u64>>,
    pub rank: Option<usize>,
    pub stand_in: Option<u64>,
    pub passed_list: Option<Vec<u64>>,
}
