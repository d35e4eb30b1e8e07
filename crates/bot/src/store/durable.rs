//! Makes sled's writes survive a power cut. Its own `flush` stops at the page cache on Linux.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::StoreError;
use super::acknowledged::Acknowledged;
use crate::clock::lock;

/// Syncs sled's files, once for all the writers who are waiting, and then notes how far they have got.
pub(super) struct Durable {
    folder: PathBuf,
    log: File,
    /// The number of the latest commit that sled has taken.
    applied: AtomicU64,
    synced: Mutex<Synced>,
}

#[derive(Default)]
struct Synced {
    commits: u64,
    /// sled puts each large page in a file of its own, named by a rising number.
    newest_blob: u64,
    /// The newest that the last sync saw. It may have been half written then, and the next flush finishes it.
    seen_blob: u64,
    /// Opened at the first commit, so that a mere look at the store leaves it alone.
    acknowledged: Option<Acknowledged>,
}

impl Durable {
    /// `folder` is the data folder, which holds sled's.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let sled = folder.join("sled");
        // A killed bot may have left blobs unsynced, and sled has just taken them up.
        sync_all_of(&sled.join("blobs"))?;
        sync_all_of(&sled)?;
        let newest_blob = blob_numbers(&sled.join("blobs"))?.into_iter().max().unwrap_or(0);
        Ok(Self {
            folder: folder.to_owned(),
            log: File::options().write(true).open(sled.join("db"))?,
            applied: AtomicU64::new(0),
            synced: Mutex::new(Synced { newest_blob, seen_blob: newest_blob, ..Synced::default() }),
        })
    }

    pub fn note_applied(&self, commit: u64) {
        self.applied.store(commit, Ordering::SeqCst);
    }

    /// Returns once this commit, and all before it, are on disk. Writers who wait together share one sync.
    pub fn sync(&self, db: &sled::Db, commit: u64) -> Result<(), StoreError> {
        let mut synced = lock(&self.synced);
        let commits = self.applied.load(Ordering::SeqCst);
        if synced.commits >= commit.min(commits) {
            return Ok(());
        }
        let blobs = self.folder.join("sled/blobs");
        db.flush()?;
        let fresh: Vec<u64> = blob_numbers(&blobs)?.into_iter().filter(|&blob| blob > synced.newest_blob).collect();
        for blob in &fresh {
            sync_if_present(&blobs.join(blob.to_string()))?;
        }
        if cfg!(unix) && !fresh.is_empty() {
            sync_if_present(&blobs)?;
        }
        self.log.sync_data()?;
        #[cfg(test)]
        super::tests::power_cut::note_synced(&self.folder.join("sled/db"));
        match &mut synced.acknowledged {
            Some(file) => file.raise_to(commits)?,
            None => synced.acknowledged = Some(Acknowledged::create(&self.folder, commits)?),
        }
        (synced.commits, synced.newest_blob) = (commits, synced.seen_blob);
        synced.seen_blob = fresh.into_iter().fold(synced.seen_blob, u64::max);
        Ok(())
    }
}

/// A kill or a full disk can cut one short as sled opens. sled 0.34.7 would take it for the newest, find it
/// damaged, and never open again. The snapshot before it and the log hold everything.
pub(super) fn discard_unfinished_snapshots(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|ending| ending == "generating") {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

/// For what sled writes as it opens: its settings, its snapshot, and the names of its files.
pub(super) fn sync_all_of(folder: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    for entry in fs::read_dir(folder)? {
        sync_if_present(&entry?.path())?;
    }
    sync_if_present(folder)
}

/// sled deletes files that it no longer needs at any time.
fn sync_if_present(path: &Path) -> io::Result<()> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        file => file?.sync_all()?,
    }
    #[cfg(test)]
    super::tests::power_cut::note_synced(path);
    Ok(())
}

fn blob_numbers(folder: &Path) -> io::Result<Vec<u64>> {
    let names = fs::read_dir(folder)?.flatten().map(|entry| entry.file_name());
    Ok(names.filter_map(|name| name.to_str()?.parse().ok()).collect())
}
