//! The terminal agent's folder: the seed, the memory, and the files of each game.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tamada_agent::{Host, Membership, Memory, SavedMembership};
use tamada_bot::client::Client;
use tamada_bot::clock::Clock;
use tamada_bot::{ENGINE, files};
use tamada_engine::transcript::Hash;
use tamada_engine::wire::TransportError;
use tamada_engine::{Phrase, phrase};

use super::console::{Console, file_trouble};
use super::record_log::{Bookmark, RecordLog};

const FORMAT: u32 = 1;

/// The terminal agent's host: its folder, locked while in use, with the network and the clock.
pub(super) struct Home<'a> {
    pub folder: PathBuf,
    console: &'a Console,
    client: Client,
    logs: RefCell<HashMap<PathBuf, RecordLog>>,
    kept_memory: RefCell<Memory>,
    _lock: File,
}

/// A game's `.json` file.
#[derive(Serialize, Deserialize)]
struct GameFile {
    #[serde(flatten)]
    saved: SavedMembership,
    /// Where in the log the game is reopened from, unless that is its start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    bookmark: Option<Bookmark>,
}

/// How much of a game's log to read.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Recent,
    Whole,
}

impl<'a> Home<'a> {
    pub fn open(console: &'a Console) -> Result<Self, Phrase> {
        let default = || directories::ProjectDirs::from("", "", "tamada").map(|dirs| dirs.data_dir().to_owned());
        let chosen = std::env::var_os("TAMADA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        Self::at(chosen.or_else(default).ok_or(phrase!("home-unknown"))?, console)
    }

    pub fn at(folder: PathBuf, console: &'a Console) -> Result<Self, Phrase> {
        let (trouble, format_file) = (file_trouble(&folder), folder.join("format"));
        let format = files::read_if_present(&format_file).map_err(&trouble)?;
        if format.as_ref().is_some_and(|format| format.trim() != FORMAT.to_string()) {
            return Err(phrase!("home-newer"));
        }
        files::create_private_folder(&folder.join("games")).map_err(&trouble)?;
        let lock = files::lock(&folder.join("lock")).map_err(&trouble)?.ok_or(phrase!("home-in-use"))?;
        if format.is_none() {
            files::make_private(&folder).map_err(&trouble)?;
            files::replace(&format_file, format!("{FORMAT}\n").as_bytes()).map_err(&trouble)?;
        }
        let kept_memory = RefCell::new(read_json(&folder.join("memory.json"))?.unwrap_or_default());
        drop(trouble);
        Ok(Self { folder, console, client: Client::new(), logs: RefCell::default(), kept_memory, _lock: lock })
    }

    pub fn memory(&self) -> Memory {
        self.kept_memory.borrow().clone()
    }

    /// Oldest first.
    pub fn memberships(&self) -> Result<Vec<Membership>, Phrase> {
        let mut memberships = Vec::from_iter(self.saved_paths()?.iter().filter_map(|path| self.reopen_or_tell(path)));
        memberships.sort_by_key(age);
        Ok(memberships)
    }

    /// One damaged game does not hide the others.
    pub fn reopen_or_tell(&self, path: &Path) -> Option<Membership> {
        self.reopen(path).inspect_err(|reason| self.console.tell(reason)).ok()?
    }

    pub fn saved_paths(&self) -> Result<Vec<PathBuf>, Phrase> {
        let folder = self.folder.join("games");
        let paths = fs::read_dir(&folder).map_err(file_trouble(&folder))?.flatten().map(|entry| entry.path());
        Ok(paths.filter(|path| path.extension().is_some_and(|extension| extension == "json")).collect())
    }

    pub fn membership(&self, game: Hash, profile: u32) -> Result<Option<Membership>, Phrase> {
        self.reopen(&self.saved_path(game, profile))
    }

    /// A stored game again, with all the records that this device has of it.
    pub fn whole(&self, membership: &Membership) -> Result<Membership, Phrase> {
        let path = self.saved_path(membership.saved.game, membership.saved.person.profile());
        self.load(&path, Extent::Whole)?.ok_or_else(|| damaged(&path))
    }

    fn saved_path(&self, game: Hash, profile: u32) -> PathBuf {
        self.folder.join("games").join(format!("{game:.32}-{profile}.json"))
    }

    /// A checkpoint only saves time, so one that does not open must not lock the game.
    fn reopen(&self, path: &Path) -> Result<Option<Membership>, Phrase> {
        self.load(path, Extent::Recent).or_else(|_| self.load(path, Extent::Whole))
    }

    fn load(&self, path: &Path, extent: Extent) -> Result<Option<Membership>, Phrase> {
        let Some(GameFile { saved, bookmark }) = read_json(path)? else {
            return Ok(None);
        };
        let start = bookmark.filter(|_| extent == Extent::Recent).unwrap_or(Bookmark::first_line(saved.never_had()));
        let log_path = path.with_extension("log");
        let (log, records) = RecordLog::read(&log_path, start, saved.head.mark.len).map_err(file_trouble(&log_path))?;
        let membership = Membership::restore(ENGINE, saved, start.skipped, records).ok_or_else(|| damaged(path))?;
        self.logs.borrow_mut().insert(log_path, log);
        Ok(Some(membership))
    }

    /// The saved membership is written last, and says how much of the log counts.
    pub fn save(&self, memory: &Memory, membership: &Membership) -> Result<(), Phrase> {
        if *self.kept_memory.borrow() != *memory {
            write_json(&self.folder.join("memory.json"), memory)?;
            self.kept_memory.replace(memory.clone());
        }
        let path = self.saved_path(membership.saved.game, membership.saved.person.profile());
        let (saved, log_path, mut logs) =
            (membership.saved.clone(), path.with_extension("log"), self.logs.borrow_mut());
        let log =
            logs.entry(log_path.clone()).or_insert_with(|| RecordLog::new(Bookmark::first_line(saved.never_had())));
        log.append(&log_path, membership.game.chain()).map_err(file_trouble(&log_path))?;
        let bookmark = log.bookmark(saved.needless()).filter(|bookmark| bookmark.skipped > saved.never_had());
        write_json(&path, &GameFile { saved, bookmark })
    }
}

impl Host for Home<'_> {
    async fn post(&self, url: &str, body: Vec<u8>) -> Result<Vec<u8>, TransportError> {
        self.client.post(url, body).await
    }

    async fn keep(&self, memory: &Memory, membership: &Membership) -> Result<(), Phrase> {
        self.save(memory, membership)
    }

    async fn load_whole(&self, membership: &Membership) -> Result<Option<Membership>, Phrase> {
        self.whole(membership).map(Some)
    }

    fn now(&self) -> u64 {
        Clock::System.now()
    }

    fn busy(&self, with: Phrase) {
        self.console.busy(&with);
    }
}

/// Orders a device's games by when they were started.
pub(super) type Age = (u64, Hash, u32);

pub(super) fn age(membership: &Membership) -> Age {
    (membership.game.opened_at(), membership.saved.game, membership.saved.person.profile())
}

fn damaged(path: &Path) -> Phrase {
    phrase!("home-damaged", path = path.display().to_string())
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Phrase> {
    let text = files::read_if_present(path).map_err(file_trouble(path))?;
    text.map(|text| serde_json::from_str(&text).map_err(|_| damaged(path))).transpose()
}

fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Phrase> {
    let json = serde_json::to_vec(value).expect("an agent's files are plain data");
    files::replace(path, &json).map_err(file_trouble(path))
}
