//! Telling this device's entries from those of the owner's other devices.
//!
//! One device follows one history. Two can be shown two, and some messages give a secret away if they are made in both.

use tamada_engine::transcript::{Entry, Key, Position};

use crate::Membership;
use crate::saved::DeviceLog;

/// An entry that went stale is dropped for good, so only the last few can still turn up.
const REMEMBERED_ENTRIES: usize = 4;

impl Membership {
    /// The latest entry of this key that another device made, unless the owner has agreed to go on here since.
    pub(crate) fn moved_elsewhere(&self, key: &Key) -> Position {
        self.device_log(key).moved_elsewhere
    }

    /// Call it before `joined_here` changes.
    pub(crate) fn log_signed(&mut self, entry: &Entry) {
        let mut log = self.device_log(&entry.author);
        log.signed.insert(0, entry.signature);
        log.signed.truncate(REMEMBERED_ENTRIES);
        self.saved.device = Some(log);
    }

    /// The entry just signed was permitted, so the owner has agreed to go on here.
    pub(crate) fn take_over(&mut self) {
        if let Some(log) = &mut self.saved.device {
            log.moved_elsewhere = 0;
        }
        self.bind_unsent();
    }

    /// A shared mark vouches for the member's entries up to here, so they count as this device's own.
    pub(crate) fn adopt_up_to(&mut self, position: Position, key: &Key) {
        let log = self.device_log(key);
        if log.moved_elsewhere <= position {
            self.saved.device = Some(DeviceLog { moved_elsewhere: 0, ..log });
        }
    }

    fn device_log(&self, key: &Key) -> DeviceLog {
        let len = self.game.len();
        let mut log = self.saved.device.clone().unwrap_or_else(|| {
            // An older version kept no log, and all that it knew was whether the join was made here.
            DeviceLog { searched: if self.saved.joined_here { len } else { 0 }, ..DeviceLog::default() }
        });
        // Of the entries that a checkpoint leaves out, the roster has the member's last. One of this device's own was
        // signed on top of just the history that it had searched.
        let (roster, unsearched) = (self.game.roster(), log.searched + 1..=self.game.chain().skipped());
        let member = roster.seat_of_key(key).map(|seat| &roster[seat]);
        let unseen = member.filter(|member| unsearched.contains(&member.last_entry) && member.seen != log.searched);
        log.moved_elsewhere = unseen.map_or(log.moved_elsewhere, |member| member.last_entry);
        let entries = self.game.chain().numbered_after(log.searched);
        let foreign =
            entries.filter(|(_, record)| record.entry.author == *key && !log.signed.contains(&record.entry.signature));
        log.moved_elsewhere = foreign.last().map_or(log.moved_elsewhere, |(position, _)| position);
        DeviceLog { searched: len, ..log }
    }
}
