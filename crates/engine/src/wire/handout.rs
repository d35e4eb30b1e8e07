//! The file that the bot hands a member of a game played through the chat: one line for them, then the transcript.

use serde::{Deserialize, Serialize};

use crate::transcript::{Blob, Hash, Head, Mark, Person, Record, file, fits_a_username};
use crate::{NoGame, Phrase, phrase};

/// In the first line: far more than a mailbox has letters. An empty letter takes many times its size once it is read.
const MOST_COMMAS: usize = 100_000;

/// The file that a member gets in a `chat` game.
pub struct Handout {
    pub cover: Cover,
    pub records: Vec<Record>,
    pub head: Head,
}

/// A handout's first line, which is for one member.
#[derive(Serialize, Deserialize)]
pub struct Cover {
    /// Whom it is for.
    pub person: Person,
    /// They have asked to join.
    pub invited: bool,
    /// With its `@`.
    pub bot: String,
    pub mail: Vec<Blob>,
}

impl Handout {
    pub fn write(&self) -> String {
        let cover = serde_json::to_string(&self.cover).expect("JSON can hold a cover");
        format!("{cover}\n{}", file::write(&self.records, &self.head))
    }

    pub fn read(text: &str) -> Result<Self, Phrase> {
        let (cover, transcript) = Self::split(text).ok_or(phrase!("handout-not-one"))?;
        let (records, head) = file::read(transcript).map_err(|error| NoGame::from(error).reason)?;
        Ok(Self { cover, records, head })
    }

    pub fn split(text: &str) -> Option<(Cover, &str)> {
        let (first, rest) = text.trim_start_matches('\u{feff}').trim_start().split_once('\n')?;
        first.bytes().filter(|&byte| byte == b',').nth(MOST_COMMAS).is_none().then_some(())?;
        let cover: Cover = serde_json::from_str(first).ok()?;
        // The agent puts this name into its own instructions, and into the message that its owner posts.
        is_username(&cover.bot).then_some((cover, rest))
    }

    pub fn game(&self) -> Hash {
        self.records.first().map_or(Hash::ZERO, |first| Mark::EMPTY.then(first).hash)
    }
}

fn is_username(text: &str) -> bool {
    text.strip_prefix('@').is_some_and(fits_a_username)
}
