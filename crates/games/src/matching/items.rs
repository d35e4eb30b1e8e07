//! What members enter, and the numbers that stand for it.

use caseless::Caseless;
use serde::{Deserialize, Serialize};
use tamada_crypto::Scalar;
use tamada_crypto::unicode::UnicodeNormalization;
use tamada_engine::transcript::{Hash, Person, Seat, UserId, digest, one_line};
use tamada_engine::{Phrase, Roster, phrase};
use zeroize::{Zeroize, Zeroizing};

/// In characters. A Telegram name has up to 129.
const LONGEST: usize = 130;
/// Room for one item in a member's note to themselves.
pub(super) const ROOM: usize = 4 * LONGEST + 4;

/// An interest or one way to name a person, as it was typed.
#[derive(Clone, Serialize, Deserialize, Zeroize)]
pub(super) enum Item {
    Interest(String),
    Id(UserId),
    Username(String),
    Name(String),
}

/// One member's secret items, wiped when dropped.
pub(super) type Items = Zeroizing<Vec<Item>>;

impl Item {
    fn folded(&self) -> (u8, String) {
        match self {
            Self::Interest(text) => (0, fold(text)),
            Self::Id(id) => (1, id.to_string()),
            Self::Username(text) => (2, fold(text)),
            Self::Name(text) => (3, fold(text)),
        }
    }

    pub fn scalar(&self, game: &Hash) -> Scalar {
        Scalar::from_bytes_mod_order(digest("tamada/1 match item", &(game, self.folded())).0)
    }

    pub fn text(&self) -> String {
        match self {
            Self::Interest(text) | Self::Name(text) => text.clone(),
            Self::Id(id) => format!("#{id}"),
            Self::Username(username) => format!("@{:.32}", one_line(username)),
        }
    }

    /// The members whom this could mean.
    pub fn bearers(&self, roster: &Roster) -> Vec<Seat> {
        let bears = |person: &Person| match self {
            Self::Interest(_) => false,
            Self::Id(id) => person.id == *id,
            Self::Username(text) => person.username.as_deref().map(fold) == Some(fold(text)),
            Self::Name(text) => fold(&person.name) == fold(text),
        };
        let bearers = roster.present().filter(|(_, member)| bears(&member.person));
        bearers.map(|(seat, _)| seat).collect()
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.folded() == other.folded()
    }
}

/// What a member can be picked by: their username or else their id, and then their name.
/// Nothing that two members share counts, or one guess would cover both.
pub(super) fn aliases(roster: &Roster, seat: Seat) -> Vec<Item> {
    let person = &roster[seat].person;
    let is_own = |alias: &Item| alias.bearers(roster) == [seat];
    let username = person.username.clone().map(Item::Username).filter(is_own);
    let name = Some(Item::Name(person.name.clone())).filter(is_own);
    let handle = username.unwrap_or(Item::Id(person.id));
    [handle].into_iter().chain(name).collect()
}

/// Sets aside what people do not see as a difference: case, width, spacing, invisible marks and ё.
fn fold(text: &str) -> String {
    let invisible = |c: &char| {
        matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
            || matches!(c, '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
    };
    let plain = |c| match c {
        'ё' => 'е',
        '’' | '‘' => '\'',
        other => other,
    };
    let visible = text.chars().filter(|c| !invisible(c));
    let folded: String = visible.nfkd().default_case_fold().nfkc().map(plain).collect();
    folded.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(super) fn read_interests(texts: &[String], most: usize) -> Result<Items, Phrase> {
    read(texts, most, |text| Ok(Item::Interest(text.to_owned())))
}

/// Someone who has joined is pinned down at once. Anyone else is kept as typed, to be found at the close.
pub(super) fn read_people(texts: &[String], most: usize, roster: &Roster, me: &Person) -> Result<Items, Phrase> {
    read(texts, most, |text| {
        let typed = read_alias(text)?;
        let mut found = typed.bearers(roster);
        if found.is_empty() {
            found = loosely_named(&typed, roster, me);
        }
        let own = [Some(Item::Id(me.id)), me.username.clone().map(Item::Username), Some(Item::Name(me.name.clone()))];
        found.retain(|&seat| roster[seat].person.id != me.id);
        match found[..] {
            [] if own.contains(&Some(typed.clone())) => Err(phrase!("match-pick-self")),
            [] => Ok(typed),
            // The relay could make a username so long that the post's size would show who was picked.
            [seat] if roster[seat].person.handle().is_none() => Ok(Item::Id(roster[seat].person.id)),
            [seat] => Ok(aliases(roster, seat).swap_remove(0)),
            _ => Err(phrase!(
                "match-pick-unclear",
                item = text,
                who = Vec::from_iter(found.iter().map(|&seat| with_handle(roster, seat)))
            )),
        }
    })
}

/// A member, with what to type to pick them and nobody else.
pub(super) fn with_handle(roster: &Roster, seat: Seat) -> Phrase {
    let person = &roster[seat].person;
    let handle = person.handle().map_or(Item::Id(person.id), |name| Item::Username(name.to_owned()));
    phrase!("match-pick-member", who = seat, handle = handle.text())
}

fn read_alias(text: &str) -> Result<Item, Phrase> {
    if let Some(username) = text.strip_prefix('@') {
        let allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
        if username.is_empty() || !username.chars().all(allowed) {
            return Err(phrase!("match-pick-username", item = text));
        }
        return Ok(Item::Username(username.to_owned()));
    }
    let id = text.strip_prefix('#').unwrap_or(text).parse();
    Ok(id.map_or_else(|_| Item::Name(text.to_owned()), Item::Id))
}

/// Those whose first name this is, or whose username without its `@`.
fn loosely_named(typed: &Item, roster: &Roster, me: &Person) -> Vec<Seat> {
    let Item::Name(text) = typed else {
        return Vec::new();
    };
    let text = fold(text);
    let fits = |person: &Person| {
        fold(&person.name).split(' ').next() == Some(&text)
            || person.username.as_deref().map(fold).as_ref() == Some(&text)
    };
    let others = roster.present().filter(|(_, member)| member.person.id != me.id);
    let named = others.filter(|(_, member)| fits(&member.person));
    named.map(|(seat, _)| seat).collect()
}

fn read(texts: &[String], most: usize, read_one: impl Fn(&str) -> Result<Item, Phrase>) -> Result<Items, Phrase> {
    if texts.is_empty() {
        return Err(phrase!("match-items-none"));
    }
    if texts.len() > most {
        return Err(phrase!("match-items-many", most = most, count = texts.len()));
    }
    let mut items = Items::default();
    for (number, text) in (1_usize..).zip(texts) {
        let text = text.trim();
        if text.chars().count() > LONGEST {
            return Err(phrase!("match-item-long", number = number, most = LONGEST));
        }
        if fold(text).is_empty() {
            return Err(phrase!("match-item-empty", number = number));
        }
        let item = read_one(text)?;
        if items.contains(&item) {
            return Err(phrase!("match-item-twice", item = text));
        }
        items.push(item);
    }
    Ok(items)
}
