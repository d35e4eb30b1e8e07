//! One game's place in memory: who holds it, who waits for news of it, and who is calling.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use tamada_engine::transcript::Hash;
use tokio::sync::{OwnedMutexGuard, Semaphore, watch};

use super::lease::Lease;
use super::limits::RequestLimiter;
use super::rows::{GAMES, erasing};
use super::storage::Charge;
use super::{HeldGame, RelayError, StoredGame};
use crate::store::{Store, StoreError, Writes};

/// Loading is all computation, and the memory that each thread needed for it stays with the process.
static LOADS: Semaphore = Semaphore::const_new(4);

/// One game's lock, its watchers and its callers.
#[derive(Default)]
pub(super) struct GameSlot {
    /// Empty until it is first needed.
    stored: Arc<tokio::sync::Mutex<Option<StoredGame>>>,
    changed: watch::Sender<()>,
    used: AtomicU64,
    pub limiter: Mutex<RequestLimiter>,
    pub lease: Arc<Lease>,
}

impl GameSlot {
    pub async fn hold(&self, store: &Store, game: Hash) -> Result<HeldGame, RelayError> {
        let mut guard = self.stored.clone().lock_owned().await;
        if guard.is_none() {
            let (store, turn) = (store.clone(), LOADS.acquire().await);
            // The lock goes with the work: callers who hang up must not each start a load and throw it away.
            let loaded = tokio::task::spawn_blocking(move || {
                *guard = StoredGame::load(&store, game)?;
                drop(turn);
                Ok::<_, StoreError>(guard)
            });
            guard = loaded.await.map_err(|_| RelayError::Internal)??;
        }
        OwnedMutexGuard::try_map(guard, Option::as_mut).map_err(|_| RelayError::NoGame)
    }

    /// Returns what the game had counted for.
    pub async fn delete(&self, store: &Store, game: Hash, rows: Writes) -> Result<Charge, StoreError> {
        let mut guard = self.stored.lock().await;
        let charge = store.get(&GAMES, &game)?.unwrap_or_default().charge;
        store.save(rows.and(erasing(store, game)?)).await?;
        *guard = None;
        self.announce_change();
        Ok(charge)
    }

    pub fn watch(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }

    #[cfg(test)]
    pub fn watchers(&self) -> usize {
        self.changed.receiver_count()
    }

    pub fn announce_change(&self) {
        self.changed.send_replace(());
    }

    pub fn mark_used(&self, now: u64) {
        self.used.store(now, Ordering::Relaxed);
    }

    pub fn is_idle_since(&self, time: u64) -> bool {
        self.used.load(Ordering::Relaxed) < time && Arc::strong_count(&self.stored) == 1
    }
}
