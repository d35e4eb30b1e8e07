//! People as a transcript names them.

use serde::{Deserialize, Serialize};
use tamada_crypto::unicode::UnicodeNormalization;

/// A Telegram user id. Negative for someone who has no account and is looked after by a member.
pub type UserId = i64;

/// A place in the roster, counted from 0 in the order of joining. Never given out twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ts_rs::TS)]
pub struct Seat(pub u16);

impl Seat {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A Telegram account, or a ward who has none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Person {
    pub id: UserId,
    pub name: String,
    pub username: Option<String>,
    /// The member whose agent plays for this person.
    pub guardian: Option<UserId>,
}

impl Person {
    /// The Telegram user who acts for this person.
    pub fn account(&self) -> UserId {
        self.guardian.unwrap_or(self.id)
    }

    /// The username, if Telegram could have given it. The relay may send any text, which must not reach a screen.
    pub fn handle(&self) -> Option<&str> {
        self.username.as_deref().filter(|name| !name.is_empty() && fits_a_username(name))
    }

    /// Someone with no account, who keeps one id for as long as they keep their guardian and their name.
    pub fn ward(guardian: UserId, name: String) -> Self {
        let [a, b, c, d, ..] = super::digest("tamada/1 ward", &(guardian, name.to_lowercase())).0;
        let id = -i64::from(u32::from_le_bytes([a, b, c, d]).max(1));
        Self { id, name, username: None, guardian: Some(guardian) }
    }

    /// Which of an agent's keys plays for this person. Read off the person, so that the seed alone finds it again.
    pub fn profile(&self) -> u32 {
        self.guardian.map_or(0, |_| (self.id.unsigned_abs() as u32).max(1))
    }
}

/// Whether this keeps to the length and the letters that Telegram allows after an `@`.
pub(crate) fn fits_a_username(name: &str) -> bool {
    const LONGEST: usize = 32;
    name.len() <= LONGEST && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

/// Someone named in a command. A bare @username carries no id, and its owner may join only later.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mention {
    pub id: Option<UserId>,
    /// With no id, the username and its `@`.
    pub name: String,
}

impl Mention {
    pub fn names(&self, person: &Person) -> bool {
        match (self.id, &person.username) {
            (Some(id), _) => id == person.id,
            (None, Some(username)) => self.name.trim_start_matches('@').eq_ignore_ascii_case(username),
            (None, None) => false,
        }
    }
}

impl From<&Person> for Mention {
    fn from(person: &Person) -> Self {
        Self { id: Some(person.id), name: person.name.clone() }
    }
}

/// What is left of a name once case, invisible letters and Cyrillic or Greek twins of Latin letters are set aside.
pub fn folded_name(name: &str) -> String {
    let twins = "авеёкмнорстухіѕјαβεζηικμνορτυχ".chars().zip("abeekmhopctyxisjabezhikmnoptyx".chars());
    let latin = |c: char| twins.clone().find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
    let visible = name.chars().filter(|&c| !is_invisible(c));
    visible.nfkc().flat_map(char::to_lowercase).filter(|c| !c.is_whitespace()).map(latin).collect()
}

/// The controls, the blank Braille cell, and Unicode's default-ignorable code points.
fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c as u32, 0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f)
        || matches!(c as u32, 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x2800 | 0x3164)
        || matches!(c as u32, 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0xfff0..=0xfff8)
        || matches!(c as u32, 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}
