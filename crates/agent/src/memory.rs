//! What an agent carries from one game to the next. The relay chooses people's ids and names, so none alone is a key here.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Deserializer, Serialize};
use tamada_engine::transcript::{Hash, Key, Person, Seat, UserId, digest, folded_name};
use tamada_engine::{Game, Member, Note, Roster};

/// The notes that hold on any of the owner's devices. The others speak of the history that one device has followed.
const SHARED_TOPICS: [&str; 2] = ["salary-groups", JOINS];
/// The note of how many seats the owner has asked for in a game. It outlives the device's copy of that game.
const JOINS: &str = "joins";
/// A long name is cut short on screen, so its end must not tell two people apart.
const PINNED_LETTERS: usize = 24;

/// The keys that the owner has met, and the games' notes.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// Every key that the owner has accepted for a user id: an old game keeps its old key.
    pins: BTreeMap<UserId, BTreeSet<Key>>,
    /// The same for each username and each folded name.
    #[serde(default)]
    name_pins: BTreeMap<String, BTreeSet<Key>>,
    /// The first game in which the owner confirmed each key under each name.
    #[serde(default)]
    confirmed: BTreeMap<Hash, Hash>,
    /// By profile, negated.
    #[serde(deserialize_with = "by_profile")]
    notes: BTreeMap<i64, Vec<Note>>,
}

/// Older files go by user id. A ward's id is their profile negated, and every other id is the owner's.
fn by_profile<'de, D: Deserializer<'de>>(source: D) -> Result<BTreeMap<i64, Vec<Note>>, D::Error> {
    let mut merged: BTreeMap<i64, Vec<Note>> = BTreeMap::new();
    for (id, notes) in BTreeMap::<i64, Vec<Note>>::deserialize(source)? {
        merged.entry(id.min(0)).or_default().extend(notes);
    }
    Ok(merged)
}

fn username(person: &Person) -> Option<String> {
    person.username.as_ref().map(|username| format!("username {}", username.to_lowercase()))
}

fn name(person: &Person) -> Option<String> {
    Some(folded_name(&person.name)).filter(|name| !name.is_empty()).map(|name| format!("name {name:.PINNED_LETTERS$}"))
}

/// A known key under another name is not known: it may be an acquaintance who poses as a friend.
fn identity(member: &Member) -> Hash {
    digest("tamada/1 confirmed member", &(member.key, name(&member.person)))
}

/// Whoever has had a part in the game: someone who was in at the close counts after they have gone.
fn involved(roster: &Roster) -> BTreeSet<Seat> {
    roster.seats().into_iter().chain(roster.at_close().iter().copied()).collect()
}

impl Memory {
    /// Members whose id, username or name we have met before, but never with this key.
    pub(crate) fn changed_keys(&self, roster: &Roster, own: (Key, &Person)) -> Vec<Seat> {
        let has_changed = |&seat: &Seat| {
            let member = &roster[seat];
            let lacks_key = |keys: Option<&BTreeSet<Key>>| keys.is_some_and(|keys| !keys.contains(&member.key));
            member.key != own.0
                && (lacks_key(self.pins.get(&member.person.id))
                    || lacks_key(self.keys_under(username(&member.person)))
                    || lacks_key(self.keys_under(name(&member.person))) && !self.is_namesake(member, roster, own))
        };
        involved(roster).into_iter().filter(has_changed).collect()
    }

    fn keys_under(&self, name: Option<String>) -> Option<&BTreeSet<Key>> {
        self.name_pins.get(&name?)
    }

    /// Whether they play beside the known bearer of their name, and so are shown as another person.
    fn is_namesake(&self, member: &Member, roster: &Roster, own: (Key, &Person)) -> bool {
        // Once the owner has a seat, the roster's name for them counts, and not the one that the relay last gave.
        let joiner = Some(own).filter(|_| roster.present().all(|(_, other)| other.key != own.0));
        let playing = roster.present().map(|(_, other)| (other.key, &other.person)).chain(joiner);
        let mut bearers = playing.filter(|(_, person)| name(person) == name(&member.person));
        self.keys_under(name(&member.person)).is_some_and(|keys| bearers.any(|(key, _)| keys.contains(&key)))
    }

    /// A namesake gets no claim to the name here, and nor do two strangers who share one: nobody has looked at a lobby,
    /// and the relay can seat anyone in it.
    pub(crate) fn pin(&mut self, roster: &Roster, own: (Key, &Person)) {
        let members: Vec<_> = involved(roster).into_iter().map(|seat| &roster[seat]).collect();
        let mut bearers: BTreeMap<String, BTreeSet<UserId>> = BTreeMap::new();
        for Member { person, .. } in &members {
            for label in [username(person), name(person)].into_iter().flatten() {
                bearers.entry(label).or_default().insert(person.id);
            }
        }
        let claim = |member: &Member, label: fn(&Person) -> Option<String>| {
            label(&member.person).filter(|label| self.name_pins.contains_key(label) || bearers[label].len() == 1)
        };
        let claims = |&member: &&Member| {
            [claim(member, username), claim(member, name).filter(|_| !self.is_namesake(member, roster, own))]
        };
        for (member, claims) in members.iter().zip(Vec::from_iter(members.iter().map(claims))) {
            self.pins.entry(member.person.id).or_default().insert(member.key);
            claims.into_iter().for_each(|label| self.pin_name(label, member.key));
        }
    }

    fn pin_name(&mut self, name: Option<String>, key: Key) {
        if let Some(name) = name {
            self.name_pins.entry(name).or_default().insert(key);
        }
    }

    /// The owner has confirmed this game's group.
    pub(crate) fn confirm(&mut self, game: &Game) {
        for member in game.roster().at_close().iter().map(|&seat| &game.roster()[seat]) {
            self.confirmed.entry(identity(member)).or_insert(game.id());
            self.pin_name(name(&member.person), member.key);
            self.pin_name(username(&member.person), member.key);
        }
    }

    /// The members whom the owner confirmed in another game first.
    pub(crate) fn known(&self, game: &Game) -> Vec<Seat> {
        let is_known =
            |seat: &Seat| self.confirmed.get(&identity(&game.roster()[*seat])).is_some_and(|id| *id != game.id());
        game.roster().at_close().iter().copied().filter(is_known).collect()
    }

    /// Whether a join has been signed that came after so many earlier seats, and so had the secrets of the next.
    pub(crate) fn has_joined(&self, profile: u32, game: Hash, earlier_seats: usize) -> bool {
        let mut joins = self.notes(profile).iter().filter(|note| note.game == game && note.topic == JOINS);
        joins.any(|note| note.value.as_u64() > Some(earlier_seats as u64))
    }

    pub(crate) fn note_join(&mut self, profile: u32, game: Hash, earlier_seats: usize) {
        if !self.has_joined(profile, game, earlier_seats) {
            self.remember(profile, Note { game, topic: JOINS.to_owned(), value: (earlier_seats + 1).into() });
        }
    }

    /// Adds what another of the owner's devices knows of people. Says whether any of it was new.
    pub(crate) fn merge(&mut self, other: &Self) -> bool {
        let before = self.clone();
        for (id, keys) in &other.pins {
            self.pins.entry(*id).or_default().extend(keys);
        }
        for (name, keys) in &other.name_pins {
            self.name_pins.entry(name.clone()).or_default().extend(keys);
        }
        for (member, game) in &other.confirmed {
            self.confirmed.entry(*member).or_insert(*game);
        }
        for (profile, notes) in &other.notes {
            for note in notes.iter().filter(|note| SHARED_TOPICS.contains(&note.topic.as_str())) {
                let own = self.notes.entry(*profile).or_default();
                if !own.contains(note) {
                    own.push(note.clone());
                }
            }
        }
        *self != before
    }

    /// For a game that is read again from its start, in what may be another history.
    pub(crate) fn forget_vouches(&mut self, profile: u32, game: Hash) {
        if let Some(notes) = self.notes.get_mut(&-i64::from(profile)) {
            notes.retain(|note| note.game != game || !note.vouches_for_an_entry());
        }
    }

    pub fn notes(&self, profile: u32) -> &[Note] {
        self.notes.get(&-i64::from(profile)).map_or(&[], Vec::as_slice)
    }

    /// Says whether the note was new.
    pub(crate) fn remember(&mut self, profile: u32, note: Note) -> bool {
        let notes = self.notes.entry(-i64::from(profile)).or_default();
        let is_new = notes.iter().find(|old| (old.game, &old.topic) == (note.game, &note.topic)) != Some(&note);
        notes.retain(|old| (old.game, &old.topic) != (note.game, &note.topic));
        notes.push(note);
        is_new
    }
}
