//! What `sync` showed of a game that is over, so that it need not be replayed to be shown again.

use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tamada_bot::files;
use tamada_crypto::{Secrets, Seed};
use tamada_engine::transcript::{Hash, digest};
use tamada_system::system_rng;
use zeroize::Zeroizing;

use super::console::Console;
use super::home::Age;

const PURPOSE: &str = "game summary";
const PADDING: usize = 1024;

/// It is sealed on disk, since it holds the owner's cards, giftee or matches.
#[derive(Serialize, Deserialize)]
pub(super) struct Summary {
    source: Hash,
    pub age: Age,
    pub text: String,
    pub json: Value,
}

impl Summary {
    /// `path` is the game's saved membership. Any change to that, to the language or to the program outdates its summary.
    pub fn read(path: &Path, seed: &Seed, console: &Console) -> Option<Self> {
        let sealed = fs::read(path.with_extension("summary")).ok()?;
        let summary: Self = serde_json::from_slice(&secrets(seed).open_from_self(PURPOSE, &sealed)?).ok()?;
        (summary.source == source(path, console)?).then_some(summary)
    }

    /// For a game that is over, with nothing to send. It only saves time, so one that cannot be written is done without.
    pub fn keep(path: &Path, age: Age, (text, json): (String, Value), seed: &Seed, console: &Console) {
        if let Some(source) = source(path, console) {
            let summary = Self { source, age, text, json };
            let plain = Zeroizing::new(serde_json::to_vec(&summary).expect("a summary is plain data"));
            let sealed = secrets(seed).seal_to_self(PURPOSE, &plain, PADDING, &mut system_rng());
            files::replace(&path.with_extension("summary"), &sealed).ok();
        }
    }
}

fn source(path: &Path, console: &Console) -> Option<Hash> {
    let program = std::env::current_exe().and_then(fs::metadata).ok()?;
    let build = (program.len(), program.modified().ok()?);
    Some(digest("tamada/1 summary", &(fs::read(path).ok()?, console.language.code(), build)))
}

fn secrets(seed: &Seed) -> Secrets {
    seed.secrets(0, &[0; 32], PURPOSE)
}
