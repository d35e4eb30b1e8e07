//! Admission, ordering and deadlines. It knows no Telegram, and no game by name.

mod calls;
mod chains;
mod counters;
mod error;
mod invites;
mod lease;
mod limits;
mod quotas;
mod recovery;
mod round;
mod rows;
mod slot;
mod storage;
mod stored_game;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

pub use chains::check_chains;
use counters::Counters;
pub use error::RelayError;
use limits::Accounts;
pub(crate) use limits::ConnectionPermit;
use quotas::MailQuotas;
use rand::RngExt;
pub use recovery::Freeze;
pub(crate) use rows::retiring;
use slot::GameSlot;
pub use storage::Quotas;
use storage::{Addition, Charge, Storage};
pub use stored_game::StoredGame;
use tamada_engine::transcript::{Hash, Notice, Position, UserId, file};
use tamada_engine::wire::Outgoing;
use tamada_engine::{Game, Kind, Options, Rejection, RelaySigner};
use tamada_system::system_rng;
use tokio::sync::OwnedMappedMutexGuard;

use crate::ENGINE;
use crate::clock::{Clock, MINUTE, lock};
use crate::schedule::Schedule;
use crate::store::{Store, StoreError, Writes};

/// After a restart no deadline passes for this long, so that agents can reconnect.
const RESTART_GRACE: u64 = MINUTE;
/// A game that nobody has touched for this long leaves memory.
const IDLE_IN_MEMORY: u64 = 10 * MINUTE;

/// A game, locked for as long as this is kept.
pub type HeldGame = OwnedMappedMutexGuard<Option<StoredGame>, StoredGame>;

/// Orders every game's entries, stores them, and signs what it has seen.
pub struct Relay {
    pub store: Store,
    pub(crate) clock: Clock,
    pub signer: RelaySigner,
    /// Where agents reach it, ending in `/`. Without one, every game goes through the chat.
    pub(crate) url: Option<String>,
    /// Every game that has changed is put on this, for whoever tells people.
    pub changes: Arc<Schedule>,
    /// Tests set this, to make every new game a rehearsal.
    pub rehearses: AtomicBool,
    /// The load benchmark sets this, to play the games that the first release was measured on.
    pub opens_first_versions: AtomicBool,
    pub(crate) counters: Counters,
    deadlines: Arc<Schedule>,
    mail_quotas: Mutex<MailQuotas>,
    storage: Storage,
    accounts: Mutex<Accounts>,
    slots: Mutex<HashMap<Hash, Arc<GameSlot>>>,
    /// No deadline passes before this time.
    grace_until: AtomicU64,
    run: u64,
}

impl Relay {
    pub fn new(store: Store, clock: Clock, url: Option<String>, quotas: Quotas) -> Result<Arc<Self>, StoreError> {
        chains::check_tips(&store)?;
        recovery::freeze_if_restored(&store, clock.now())?;
        let relay = Self {
            signer: RelaySigner::new(ENGINE, store.relay_seed()?.signing_key(0)),
            grace_until: (clock.now() + RESTART_GRACE).into(),
            run: system_rng().random(),
            changes: Arc::default(),
            deadlines: Arc::default(),
            rehearses: AtomicBool::default(),
            opens_first_versions: AtomicBool::default(),
            counters: Counters::default(),
            mail_quotas: Mutex::default(),
            storage: Storage::of(&store, quotas)?,
            accounts: Mutex::default(),
            slots: Mutex::default(),
            store,
            clock,
            url,
        };
        for game in rows::active_games(&relay.store)? {
            relay.touch(game);
        }
        Ok(Arc::new(relay))
    }

    /// Keeps deadlines, for as long as it is polled.
    pub async fn run(self: Arc<Self>) {
        self.deadlines.clone().run(self.clock.clone(), |game| self.clone().tend(game)).await;
    }

    pub fn is_idle(&self) -> bool {
        let now = self.clock.now();
        self.deadlines.is_idle(now) && self.changes.is_idle(now)
    }

    /// Signs a game's first entry. The game exists once `create` has stored it.
    pub(crate) fn draft(&self, kind: &Kind, mut options: Options, group: &str, chat: bool) -> Result<Game, RelayError> {
        let is_first = |other: &&Kind| {
            !other.is_current && (other.info.game, other.info.classic) == (kind.info.game, kind.info.classic)
        };
        let mut catalogue = ENGINE.catalogue.iter().copied().flatten();
        let first = self.opens_first_versions.load(Ordering::Relaxed).then(|| catalogue.find(is_first)).flatten();
        let kind = first.unwrap_or(kind);
        options.is_rehearsal |= self.rehearses.load(Ordering::Relaxed) || first.is_some();
        let game = self.signer.open(kind, options, group, chat || self.url.is_none(), &mut system_rng());
        Ok(game.map_err(Rejection::Refused)?)
    }

    /// Stores a new game together with the caller's own rows about it. It counts against the quota of `group`.
    pub async fn create(&self, game: &Game, group: i64, rows: Writes) -> Result<(), RelayError> {
        self.store.has_room()?;
        self.storage.has_room(&self.store, Some(group), Addition::NewGame)?;
        let charge = Charge { group: Some(group), bytes: stored_game::bytes_of(game.records(), &[]) };
        self.store.save(rows::first_rows(game, charge).and(rows)).await?;
        self.storage.replace(Charge::default(), charge);
        self.touch(game.id());
        Ok(())
    }

    /// The game as it is on disk. Others wait for it while this is held.
    pub async fn hold(&self, game: Hash) -> Result<HeldGame, RelayError> {
        self.slot(game)?.hold(&self.store, game).await
    }

    pub async fn notice(
        self: &Arc<Self>,
        game: Hash,
        notice: impl FnOnce(&Game) -> Result<Notice, RelayError> + Send + 'static,
    ) -> Result<(), RelayError> {
        self.add_to(game, |relay, stored, now| {
            let notice = notice(&stored.game)?;
            stored.take_notice(relay, notice, now)
        })
        .await
    }

    /// Takes what a member sent, by either carrier. `sender` is the Telegram account behind it.
    pub async fn deliver(self: &Arc<Self>, game: Hash, sender: UserId, outgoing: Outgoing) -> Result<(), RelayError> {
        self.add_to(game, move |relay, stored, now| {
            relay.is_within_quotas(stored)?;
            stored.take(relay, sender, outgoing, now)
        })
        .await
    }

    /// The first `len` entries as a file.
    pub fn transcript(&self, game: &Game, len: Position) -> String {
        let mark = game.chain().mark(len).unwrap_or(game.chain().tip());
        file::write(&game.records()[..mark.len as usize], &self.signer.head(game, mark))
    }

    /// Whether the game can still change.
    pub(crate) fn is_active(&self, game: Hash) -> Result<bool, StoreError> {
        rows::is_active(&self.store, game)
    }

    /// Games that have been kept for as long as promised. Whoever has rows about them passes those to `delete`.
    pub(crate) fn games_to_delete(&self) -> Result<Vec<Hash>, StoreError> {
        rows::games_to_delete(&self.store, self.clock.now())
    }

    pub(crate) async fn delete(&self, game: Hash, rows: Writes) -> Result<(), RelayError> {
        let slot = self.slot(game)?;
        self.storage.replace(slot.delete(&self.store, game, rows).await?, Charge::default());
        lock(&self.slots).remove(&game);
        lock(&self.mail_quotas).forget(game);
        Ok(())
    }

    /// Lets go of games that nobody is using.
    pub(crate) fn free_memory(&self) {
        let now = self.clock.now();
        lock(&self.accounts).forget_idle(now);
        lock(&self.slots)
            .retain(|_, slot| Arc::strong_count(slot) > 1 || !slot.is_idle_since(now.saturating_sub(IDLE_IN_MEMORY)));
    }

    /// How many games can still change, how many of those are frozen by a restore, and how many are in memory.
    pub(crate) fn game_counts(&self) -> Result<(usize, usize, usize), StoreError> {
        let recoveries = self.store.values(&rows::RECOVERIES, &())?;
        let frozen = recoveries.iter().filter(|recovery| recovery.is_frozen());
        let live = rows::active_games(&self.store)?.len();
        Ok((live, frozen.count(), lock(&self.slots).len()))
    }

    /// `change`, for new work: a full disk or a frozen game refuses it before anything is checked.
    async fn add_to<T: Send + 'static>(
        self: &Arc<Self>,
        game: Hash,
        change: impl FnOnce(&Self, &mut StoredGame, u64) -> Result<T, RelayError> + Send + 'static,
    ) -> Result<T, RelayError> {
        self.change(game, |relay, stored, now| {
            stored.freeze().map_or(Ok(()), |freeze| Err(RelayError::Frozen(freeze)))?;
            relay.has_room(now)?;
            change(relay, stored, now)
        })
        .await
    }

    /// Changes a game off the async threads, and has the change on disk before anyone can see it.
    async fn change<T: Send + 'static>(
        self: &Arc<Self>,
        game: Hash,
        change: impl FnOnce(&Self, &mut StoredGame, u64) -> Result<T, RelayError> + Send + 'static,
    ) -> Result<T, RelayError> {
        let slot = self.slot(game)?;
        let mut stored = slot.hold(&self.store, game).await?;
        let relay = self.clone();
        let work = tokio::task::spawn_blocking(move || {
            let before = stored.savepoint();
            let (entries, charge, now) = (before.entries, stored.charge, relay.clock.now());
            // What was taken before a panic is in memory and would be served, so it must still be stored.
            let result = catch_unwind(AssertUnwindSafe(|| change(&relay, &mut stored, now)))
                .unwrap_or(Err(RelayError::Internal));
            if stored.commit(&relay.store, before)? {
                relay.storage.replace(charge, stored.charge);
                relay.counters.entries.inc_by((stored.game.len() - entries).into());
                slot.announce_change();
                relay.touch(game);
            }
            result
        });
        work.await.unwrap_or(Err(RelayError::Internal))
    }

    async fn tend(self: Arc<Self>, game: Hash) -> Option<u64> {
        let next = self.change(game, move |relay, stored, now| {
            stored.thaw_if_safe(now);
            if stored.is_frozen() {
                return Ok(None);
            }
            if relay.has_room(now).is_err() {
                return Ok(Some(now + MINUTE));
            }
            let grace_ends = relay.grace_until.load(Ordering::Relaxed).max(stored.grace_ends());
            let overdue = if now < grace_ends { 0 } else { now };
            stored.tend(relay, now, overdue)?;
            Ok(stored.next_deadline().map(|deadline| deadline.max(grace_ends)))
        });
        match next.await {
            Ok(next) => next,
            Err(_) if !self.is_active(game).unwrap_or(true) => None,
            Err(why) => {
                tracing::warn!(game = format!("{game:.8}"), why = why.code(), "a game could not be tended");
                Some(self.clock.now() + MINUTE)
            }
        }
    }

    /// Members cannot act on a full disk, so no deadline may count against them until they have had time to.
    fn has_room(&self, now: u64) -> Result<(), StoreError> {
        self.store.has_room().inspect_err(|_| self.grace_until.store(now + 2 * RESTART_GRACE, Ordering::Relaxed))
    }

    fn is_within_quotas(&self, stored: &StoredGame) -> Result<(), RelayError> {
        self.storage.has_room(&self.store, stored.charge.group, Addition::ToAGame)
    }

    pub(crate) fn quotas(&self) -> Quotas {
        self.storage.quotas
    }

    /// Whether the store is so near its quota that no group may start a game.
    pub(crate) fn is_near_quota(&self) -> bool {
        self.storage.has_room(&self.store, None, Addition::NewGame).is_err()
    }

    fn touch(&self, game: Hash) {
        self.deadlines.plan(game, 0);
        self.changes.plan(game, 0);
    }

    fn slot(&self, game: Hash) -> Result<Arc<GameSlot>, RelayError> {
        let known = lock(&self.slots).get(&game).cloned();
        let slot = match known {
            Some(slot) => slot,
            None if rows::exists(&self.store, game)? => lock(&self.slots).entry(game).or_default().clone(),
            None => return Err(RelayError::NoGame),
        };
        slot.mark_used(self.clock.now());
        Ok(slot)
    }
}
