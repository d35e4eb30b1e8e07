//! Something to tell a person, before it has a language: a Fluent key and its arguments.

use std::borrow::Cow;

use jiff::civil::Date;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use crate::transcript::{Mention, Person, Seat, encoded_len};

/// In bytes. It has room for the seats of a whole group.
const LONGEST_BRIEF_PHRASE: usize = 1000;

/// Something to say, as a Fluent key and its arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[ts(type = "string")]
pub struct Phrase {
    pub key: Cow<'static, str>,
    pub args: Vec<(Cow<'static, str>, Arg)>,
}

/// A value in a phrase, typed so that each language can write it in its own way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arg {
    /// Selects plurals, and is shown with the language's digit groups.
    Number(u64),
    /// A number with two decimals, in hundredths.
    Hundredths(u64),
    /// Someone's own words, or a word for a Fluent selector. Never markup.
    Text(String),
    /// Something to copy exactly.
    Code(String),
    /// Seconds since 1970.
    Time(u64),
    Date(#[serde(deserialize_with = "day")] Date),
    /// Members by name. A long list is cut short where room is tight.
    Seats(Vec<Seat>),
    /// Someone who may not be a member.
    Someone(Mention),
    /// Joined with commas.
    List(Vec<Arg>),
    Phrase(Phrase),
    /// One under another.
    Lines(Vec<Phrase>),
    /// Detail that a chat shows only when it is tapped. It cannot hold more of the same.
    Folded(Vec<Phrase>),
}

impl Arg {
    fn is_one_line(&self) -> bool {
        match self {
            Self::Text(text) | Self::Code(text) => !text.contains('\n'),
            Self::List(items) => items.iter().all(Self::is_one_line),
            Self::Phrase(phrase) => phrase.is_brief(),
            Self::Lines(_) | Self::Folded(_) => false,
            Self::Number(_)
            | Self::Hundredths(_)
            | Self::Time(_)
            | Self::Date(_)
            | Self::Seats(_)
            | Self::Someone(_) => true,
        }
    }
}

/// Reads `2026-12-24`. Jiff's own parser knows many more forms, and is large for the web agent.
pub fn day<'de, D: Deserializer<'de>>(source: D) -> Result<Date, D::Error> {
    let read = |text: &str| {
        let (year, (month, day)) = text.split_once('-').and_then(|(year, rest)| Some((year, rest.split_once('-')?)))?;
        Date::new(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?).ok()
    };
    read(&String::deserialize(source)?).ok_or_else(|| D::Error::custom("not a date"))
}

/// `phrase!("card-awaited", who = seats, count = 3_u64)`. The key must be a literal, so that a test can look it up.
#[macro_export]
macro_rules! phrase {
    ($key:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::Phrase {
            key: $key.into(),
            args: vec![$((stringify!($name).into(), $crate::Arg::from($value))),*],
        }
    };
}

impl Phrase {
    /// Whether it is a message whose arguments add only a little, and no line. One from the relay must not fill a screen.
    pub fn is_brief(&self) -> bool {
        // A key that has no message is shown as it is.
        let is_key = self.key.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        is_key && encoded_len(self) <= LONGEST_BRIEF_PHRASE && self.args.iter().all(|(_, arg)| arg.is_one_line())
    }

    /// A value shown as it is, with no words around it.
    pub fn just(value: impl Into<Arg>) -> Self {
        phrase!("just", value = value.into())
    }

    pub fn folded(lines: impl IntoIterator<Item = Self>) -> Self {
        Self::just(Arg::Folded(lines.into_iter().collect()))
    }
}

macro_rules! arg_from {
    ($($value:ident: $source:ty => $arg:expr),* $(,)?) => {
        $(impl From<$source> for Arg {
            fn from($value: $source) -> Self {
                $arg
            }
        })*
    };
}

arg_from! {
    number: u64 => Arg::Number(number),
    number: u32 => Arg::Number(number.into()),
    number: usize => Arg::Number(number as u64),
    text: String => Arg::Text(text),
    text: &str => Arg::Text(text.to_owned()),
    date: Date => Arg::Date(date),
    seat: Seat => Arg::Seats(vec![seat]),
    seats: Vec<Seat> => Arg::Seats(seats),
    someone: &Mention => Arg::Someone(someone.clone()),
    person: &Person => Arg::Someone(person.into()),
    phrase: Phrase => Arg::Phrase(phrase),
    phrases: Vec<Phrase> => Arg::List(phrases.into_iter().map(Arg::Phrase).collect()),
}
