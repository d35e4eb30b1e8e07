//! A game's transcript and mailbox are finite. Half of each is set aside in equal parts, one for each member,
//! and the other half goes to whoever needs it. So equal use can fill the whole, and nobody can starve the rest.

use std::collections::{HashMap, HashSet};

use tamada_engine::transcript::{Body, Hash, Notice, Record, UserId, encoded_len};
use tamada_engine::{Game, Roster};

use super::stored_game::takes_joins;
use super::{RelayError, StoredGame};
use crate::clock::DAY;

/// As JSON this is a third more, which is still within what a bot may upload.
pub(super) const LONGEST_TRANSCRIPT: usize = 24 << 20;
pub(super) const MOST_ENTRIES: usize = 50_000;
const CLOSING_BYTES: usize = 512 << 10;
const CLOSING_ENTRIES: usize = 500;
pub(super) const LARGEST_MAILBOX: usize = 8 << 20;
pub(super) const MAIL_A_DAY: u32 = 100;

/// How much of one limit is used, in all and by each account.
#[derive(Default)]
pub(super) struct Tally {
    total: usize,
    by_account: HashMap<UserId, usize>,
}

/// Whether the whole limit is used up, or only the sender's share.
#[derive(Debug, PartialEq)]
pub(super) enum QuotaError {
    All,
    Share,
}

impl Tally {
    pub fn add(&mut self, account: Option<UserId>, amount: usize) {
        self.total += amount;
        if let Some(account) = account {
            *self.by_account.entry(account).or_default() += amount;
        }
    }

    pub fn has_room(
        &self,
        limit: usize,
        game: &Game,
        account: Option<UserId>,
        amount: usize,
    ) -> Result<(), QuotaError> {
        let roster = game.roster();
        let members: HashSet<_> = roster.present().map(|(_, member)| member.person.account()).collect();
        let to_come = if takes_joins(game) { game.info().most.saturating_sub(roster.count()) } else { 0 };
        let part = limit / 2 / (members.len() + to_come).max(1);
        let unused = |account| part.saturating_sub(self.by_account.get(&account).copied().unwrap_or(0));
        let set_aside = to_come * part + members.into_iter().map(unused).sum::<usize>();
        let own = account.map_or(0, unused);
        if self.total + amount > limit {
            Err(QuotaError::All)
        } else if amount > own && self.total + set_aside + amount - own > limit {
            Err(QuotaError::Share)
        } else {
            Ok(())
        }
    }
}

/// Who has put how much into a transcript.
#[derive(Default)]
pub(super) struct Usage {
    pub bytes: Tally,
    pub entries: Tally,
}

impl Usage {
    pub fn add(&mut self, roster: &Roster, records: &[Record]) {
        for record in records {
            let account = match &record.entry.body {
                Body::Notice(Notice::Command(command)) => command.by.id,
                Body::Notice(_) | Body::Open(_) => None,
                Body::Join { .. } | Body::Move(_) => {
                    roster.seat_of_key(&record.entry.author).map(|seat| roster[seat].person.account())
                }
            };
            self.bytes.add(account, encoded_len(record));
            self.entries.add(account, 1);
        }
    }

    /// Whether what is not set aside might not last for two more hands of poker.
    pub fn is_nearly_spent(&self, game: &Game) -> bool {
        self.bytes.has_room(LONGEST_TRANSCRIPT, game, None, CLOSING_BYTES).is_err()
            || self.entries.has_room(MOST_ENTRIES, game, None, CLOSING_ENTRIES).is_err()
    }

    pub fn has_room(&self, game: &Game, account: Option<UserId>, bytes: usize) -> Result<(), RelayError> {
        let room = self.bytes.has_room(LONGEST_TRANSCRIPT, game, account, bytes);
        room.and_then(|()| self.entries.has_room(MOST_ENTRIES, game, account, 1)).map_err(|spent| match spent {
            QuotaError::All => RelayError::TranscriptFull,
            QuotaError::Share => RelayError::QuotaSpent,
        })
    }
}

/// Who has sent how much mail. In memory only, since the store must not show who writes, but apart from the
/// games, which leave memory whenever they are idle.
#[derive(Default)]
pub(super) struct MailQuotas(HashMap<Hash, MailQuota>);

/// Who has sent how much mail in one game.
#[derive(Default)]
pub(super) struct MailQuota {
    letters: Tally,
    day: u64,
    today: HashMap<UserId, u32>,
}

impl MailQuotas {
    pub fn of(&mut self, game: &Game) -> &mut MailQuota {
        self.0.entry(game.id()).or_default()
    }

    pub fn forget(&mut self, game: Hash) {
        self.0.remove(&game);
    }
}

impl MailQuota {
    /// Counts a message that names no sender.
    pub fn count_message(&mut self, sender: UserId, now: u64) -> Result<(), RelayError> {
        if std::mem::replace(&mut self.day, now / DAY) != now / DAY {
            self.today.clear();
        }
        let sent = self.today.entry(sender).or_default();
        if *sent >= MAIL_A_DAY {
            return Err(RelayError::DailyMailLimit);
        }
        *sent += 1;
        Ok(())
    }

    /// Counts a letter that is about to go in the mailbox.
    pub fn count_letter(&mut self, stored: &StoredGame, sender: UserId, now: u64) -> Result<(), RelayError> {
        self.letters.total = stored.mail.len();
        self.letters
            .has_room(most_letters(&stored.game), &stored.game, Some(sender), 1)
            .map_err(|_| RelayError::MailboxFull)?;
        self.count_message(sender, now)?;
        self.letters.add(Some(sender), 1);
        Ok(())
    }
}

pub(super) fn most_letters(game: &Game) -> usize {
    game.info().mail_size.map_or(0, |size| LARGEST_MAILBOX / size)
}
