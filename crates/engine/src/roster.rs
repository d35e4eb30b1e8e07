//! Who has joined, with which key, and whether they are still in.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::transcript::{Departure, Hash, Key, Mention, Person, Position, Record, Seat, UserId, digest};

/// Seats are never reused, so this bounds how often people can come and go.
pub(super) const MOST_SEATS: usize = 400;

/// Someone who has joined a game, whether or not they are still in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub person: Person,
    pub key: Key,
    pub gone: Option<Departure>,
    pub last_entry: Position,
    /// How many entries the history had that they last signed.
    pub seen: Position,
}

/// Every seat of a game, with its person and key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    members: Vec<Member>,
    closing: Option<Closing>,
}

/// The moment that members compare.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Closing {
    /// Of the whole history up to the close or a renewal, and then of each later join.
    hash: Hash,
    seats: Vec<Seat>,
    /// The close, or the latest renewal or join. The hash says nothing of a later entry.
    entry: Position,
}

impl Roster {
    /// Everyone who ever joined.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = (Seat, &Member)> {
        self.members.iter().enumerate().map(|(index, member)| (Seat(index as u16), member))
    }

    /// Those who are still in.
    pub fn present(&self) -> impl Iterator<Item = (Seat, &Member)> {
        self.all().filter(|(_, member)| member.gone.is_none())
    }

    pub fn seats(&self) -> Vec<Seat> {
        self.present().map(|(seat, _)| seat).collect()
    }

    pub fn count(&self) -> usize {
        self.present().count()
    }

    /// For a seat number that came from outside.
    pub fn get(&self, seat: Seat) -> Option<&Member> {
        self.members.get(seat.index())
    }

    /// The latest seat of this key, in or gone.
    pub fn seat_of_key(&self, key: &Key) -> Option<Seat> {
        self.all().rfind(|(_, member)| member.key == *key).map(|(seat, _)| seat)
    }

    pub fn seat_of_user(&self, user: UserId) -> Option<Seat> {
        self.present().find(|(_, member)| member.person.id == user).map(|(seat, _)| seat)
    }

    pub fn find(&self, mention: &Mention) -> Option<Seat> {
        self.present().find(|(_, member)| mention.names(&member.person)).map(|(seat, _)| seat)
    }

    /// Everyone who was in at the close, or was admitted after it, whether or not they still are.
    pub fn at_close(&self) -> &[Seat] {
        self.closing.as_ref().map_or(&[], |closing| &closing.seats)
    }

    /// The latest seat of each person who is in the closed game, and had a seat under another key.
    pub fn with_new_keys(&self) -> Vec<Seat> {
        let seats = self.at_close();
        let is_theirs = |one: Seat, other: Seat| self[one].person.id == self[other].person.id;
        let is_latest = |seat: Seat| seats.iter().all(|&other| other <= seat || !is_theirs(seat, other));
        seats.iter().copied().filter(|&seat| is_latest(seat) && self.has_two_keys(seat)).collect()
    }

    /// Those in the closed game whose username Telegram could not have given, or is a later member's too. Picks and
    /// rules go by usernames, so such a one could take them on unseen.
    pub(super) fn with_odd_usernames(&self) -> Vec<Seat> {
        let people = || self.at_close().iter().map(|&seat| (seat, &self[seat].person));
        let handle = |person: &Person| person.handle().map(str::to_ascii_lowercase);
        let bearers: BTreeMap<_, _> = people().map(|(_, person)| (handle(person), person.id)).collect();
        let is_odd = |person: &Person| match handle(person) {
            None => person.username.is_some(),
            own => bearers[&own] != person.id,
        };
        people().filter(|(_, person)| is_odd(person)).map(|(seat, _)| seat).collect()
    }

    /// Whether this seat's person has had a seat under another key.
    pub(super) fn has_two_keys(&self, seat: Seat) -> bool {
        self.all().any(|(_, other)| other.person.id == self[seat].person.id && other.key != self[seat].key)
    }

    /// Whether more than half of those in at the close have signed a history that holds `entry`, counting `also`.
    pub fn is_signed_by_most(&self, entry: Position, also: Option<Seat>) -> bool {
        let has_signed = |seat: &&Seat| Some(**seat) == also || self[**seat].seen >= entry;
        2 * self.at_close().iter().filter(has_signed).count() > self.at_close().len()
    }

    /// For members to compare among themselves: the history at the close. A lobby has none.
    pub(super) fn safety_code(&self) -> Option<String> {
        Some(spell(digest("tamada/1 safety code", &self.closing.as_ref()?.hash)))
    }

    /// Whether the safety code was made by an entry after the first `len`.
    pub(super) fn has_code_after(&self, len: Position) -> bool {
        self.closing.as_ref().is_some_and(|closing| closing.entry > len)
    }

    /// Of those who are in right now. It stays in `tamada verify --json`, and is too little to compare.
    pub fn fingerprint(&self) -> String {
        let members: Vec<(&Person, Key)> = self.present().map(|(_, member)| (&member.person, member.key)).collect();
        spell(digest("tamada/1 roster", &members))
    }

    /// Whether a roster that came from outside could follow from `len` entries.
    pub(super) fn is_possible_at(&self, len: Position) -> bool {
        self.members.len() <= MOST_SEATS
            && self.members.iter().all(|member| member.seen < member.last_entry && member.last_entry <= len)
            && self.at_close().iter().all(|&seat| self.get(seat).is_some())
            && !self.has_code_after(len)
    }

    pub(super) fn close(&mut self, history: Hash, entry: Position) {
        self.closing = Some(Closing { hash: history, seats: self.seats(), entry });
    }

    /// The list at the close stays, so that those who have gone since are still shown.
    pub(super) fn renew_code(&mut self, history: Hash, entry: Position) {
        if let Some(closing) = &mut self.closing {
            (closing.hash, closing.entry) = (history, entry);
        }
    }

    pub(super) fn reopen(&mut self) {
        self.closing = None;
    }

    pub(super) fn next_seat(&self) -> Seat {
        Seat(self.members.len() as u16)
    }

    pub(super) fn add(&mut self, person: Person, join: &Record, entry: Position) {
        let seat = self.next_seat();
        if let Some(closing) = &mut self.closing {
            closing.hash = digest("tamada/1 admission", &(closing.hash, join));
            closing.seats.push(seat);
            closing.entry = entry;
        }
        self.members.push(Member { person, key: join.entry.author, gone: None, last_entry: 0, seen: 0 });
    }
}

/// 160 bits, because an operator who shows two people two different histories needs only a collision, which takes
/// the square root of the work.
fn spell(hash: Hash) -> String {
    const CROCKFORD: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    let letters = |bytes: &[u8]| bytes.iter().map(|byte| char::from(CROCKFORD[usize::from(byte % 32)])).collect();
    hash.0.chunks(4).map(letters).collect::<Vec<String>>().join("-")
}

impl Index<Seat> for Roster {
    type Output = Member;

    fn index(&self, seat: Seat) -> &Member {
        &self.members[seat.index()]
    }
}

impl IndexMut<Seat> for Roster {
    fn index_mut(&mut self, seat: Seat) -> &mut Member {
        &mut self.members[seat.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::{Hash, Roster};

    #[test]
    fn a_roster_from_outside_cannot_claim_a_code_that_covers_its_checkpoint() {
        let mut roster = Roster::default();
        roster.close(Hash::ZERO, 5);
        assert!(roster.is_possible_at(5) && !roster.is_possible_at(4));
    }
}
