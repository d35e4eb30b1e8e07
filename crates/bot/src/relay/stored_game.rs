//! One game as it is on disk, and the changes that the relay makes to it.

use std::collections::BTreeMap;

use tamada_engine::transcript::{
    Blob, Body, Command, Ending, Entry, Hash, Head, Mark, Mention, Notice, Position, Record, UserId, encoded_len,
};
use tamada_engine::wire::Outgoing;
use tamada_engine::{Game, Progress, Rejection, RelaySigner};

use super::invites::IssuedInvite;
use super::quotas::Usage;
use super::recovery::{Recovery, Staged};
use super::rows::{DELETIONS, EXPIRES_AFTER, GAMES, INVITES, MAIL, RECORDS, RECOVERIES, deletion_time, summary_rows};
use super::storage::{Addition, Charge};
use super::{Relay, RelayError};
use crate::ENGINE;
use crate::clock::lock;
use crate::store::{Store, StoreError, Writes};

/// A game, with its mail, its invites and all else that the relay keeps about it.
pub struct StoredGame {
    pub game: Game,
    pub mail: Vec<Blob>,
    pub(super) invites: BTreeMap<UserId, IssuedInvite>,
    pub(super) recovery: Option<Recovery>,
    pub(super) staged: Staged,
    pub(super) usage: Usage,
    pub(super) charge: Charge,
    delete_at: Option<u64>,
    /// The head that was last signed. Every member asks for the same one.
    head: Option<Head>,
}

/// What a game held before a change, to store the difference or to undo it.
pub(super) struct Savepoint {
    pub entries: Position,
    mail: usize,
    invites: BTreeMap<UserId, IssuedInvite>,
    recovery: Option<Recovery>,
}

/// Whether someone who is not in the roster may yet come in.
pub(super) fn takes_joins(game: &Game) -> bool {
    match game.progress() {
        Progress::Lobby => true,
        Progress::Running => game.info().late_joins,
        _ => false,
    }
}

pub(super) fn bytes_of(records: &[Record], letters: &[Blob]) -> u64 {
    let sizes = records.iter().map(encoded_len).chain(letters.iter().map(|letter| letter.0.len()));
    sizes.sum::<usize>() as u64
}

impl StoredGame {
    pub(super) fn load(store: &Store, id: Hash) -> Result<Option<Self>, StoreError> {
        let Some(summary) = store.get(&GAMES, &id)? else {
            return Ok(None);
        };
        let game = ENGINE.restore(store.values(&RECORDS, &id)?, summary.evidence).ok();
        let game = game.filter(|game| game.id() == id && summary.tip.is_none_or(|tip| tip == game.chain().tip()));
        let game = store.noting_damage(game.ok_or(StoreError::Damaged("record")))?;
        let mut usage = Usage::default();
        usage.add(game.roster(), game.records());
        Ok(Some(Self {
            mail: store.values(&MAIL, &id)?,
            invites: store.values(&INVITES, &id)?.into_iter().map(|invite| (invite.person.id, invite)).collect(),
            recovery: store.get(&RECOVERIES, &id)?,
            staged: Staged::default(),
            charge: summary.charge,
            delete_at: summary.delete_at,
            head: None,
            usage,
            game,
        }))
    }

    pub(super) fn head_at(&mut self, signer: &RelaySigner, mark: Mark) -> Head {
        self.head.take_if(|head| head.mark != mark);
        *self.head.get_or_insert_with(|| signer.head(&self.game, mark))
    }

    pub(super) fn take(
        &mut self,
        relay: &Relay,
        sender: UserId,
        outgoing: Outgoing,
        now: u64,
    ) -> Result<(), RelayError> {
        match outgoing {
            Outgoing::Entry(entry) => self.take_entry(&relay.signer, sender, *entry, now),
            Outgoing::Mail(letter) => self.take_letter(relay, sender, letter, now),
            Outgoing::Anonymous(bytes) if bytes.0.len() > self.game.info().largest_message => {
                Err(Rejection::Foreign.into())
            }
            Outgoing::Anonymous(bytes) => {
                self.is_in(sender)
                    .and_then(|()| self.usage.has_room(&self.game, None, bytes.0.len()))
                    .and_then(|()| lock(&relay.mail_quotas).of(&self.game).count_message(sender, now))?;
                Ok(relay.signer.notice(&mut self.game, Notice::Anonymous(bytes), now)?)
            }
        }
    }

    fn take_entry(&mut self, signer: &RelaySigner, sender: UserId, entry: Entry, now: u64) -> Result<(), RelayError> {
        let is_repeat = || self.game.records().iter().any(|record| record.entry == entry);
        let joiner = match &entry.body {
            Body::Join { person, .. } if self.may_join(person, &entry.author, sender) => Some(person.id),
            Body::Join { .. } if is_repeat() => return Err(Rejection::Stale.into()),
            Body::Join { .. } => return Err(RelayError::BadInvite),
            Body::Move(_) if self.owner_of(&entry.author).is_some_and(|owner| owner.account() == sender) => None,
            Body::Move(_) | Body::Open(_) | Body::Notice(_) => return Err(Rejection::Foreign.into()),
        };
        self.usage.has_room(&self.game, Some(sender), encoded_len(&entry))?;
        signer.record(&mut self.game, entry, now)?;
        self.invites.retain(|&person, _| Some(person) != joiner);
        Ok(())
    }

    fn take_letter(&mut self, relay: &Relay, sender: UserId, letter: Blob, now: u64) -> Result<(), RelayError> {
        self.is_in(sender)?;
        if self.mail.contains(&letter) {
            return Ok(());
        }
        if Some(letter.0.len()) != self.game.info().mail_size || !self.game.status().mail_open {
            return Err(RelayError::MailClosed);
        }
        lock(&relay.mail_quotas).of(&self.game).count_letter(self, sender, now)?;
        self.mail.push(letter);
        Ok(())
    }

    fn is_in(&self, account: UserId) -> Result<(), RelayError> {
        let mut present = self.game.roster().present();
        present.any(|(_, member)| member.person.account() == account).then_some(()).ok_or(RelayError::Removed)
    }

    /// A close, a removal, an ending and the closing verb are taken however full the transcript or the store is.
    pub(super) fn take_notice(&mut self, relay: &Relay, notice: Notice, now: u64) -> Result<(), RelayError> {
        match &notice {
            Notice::Command(command) if self.game.status().closing_verb != Some(command.verb.as_str()) => {
                relay.is_within_quotas(self)?;
                self.usage.has_room(&self.game, command.by.id, encoded_len(command))?;
            }
            Notice::Terms(terms) => {
                relay.is_within_quotas(self)?;
                self.usage.has_room(&self.game, None, terms.len())?;
            }
            _ => {}
        }
        Ok(relay.signer.notice(&mut self.game, notice, now)?)
    }

    pub(super) fn tend(&mut self, relay: &Relay, now: u64, overdue: u64) -> Result<(), RelayError> {
        let signer = &relay.signer;
        // What is owed bears the time of its cause, so that a restored relay makes the very same entry again.
        let cause = self.game.at();
        signer.tend(&mut self.game, cause, 0)?;
        signer.tend(&mut self.game, now, overdue)?;
        let is_near_quota = relay.storage.has_room(&relay.store, self.charge.group, Addition::AnotherHand).is_err();
        if (is_near_quota || self.usage.is_nearly_spent(&self.game))
            && let Some(verb) = self.game.status().closing_verb
        {
            let by = Mention { id: None, name: String::new() };
            let command = Command { verb: verb.to_owned(), by, people: Vec::new(), number: None };
            // Refused if the game is closing already.
            signer.notice(&mut self.game, Notice::Command(command), now).ok();
        }
        if self.next_deadline().is_some_and(|expiry| expiry <= overdue) {
            signer.notice(&mut self.game, Notice::End(Ending::Expired), now)?;
        }
        Ok(())
    }

    /// The protocol's own deadline or, where it has none, the expiry.
    pub(super) fn next_deadline(&self) -> Option<u64> {
        let expiry = self.game.progress().is_under_way().then(|| self.game.at() + EXPIRES_AFTER);
        self.game.deadline().or(expiry)
    }

    pub(super) fn savepoint(&self) -> Savepoint {
        Savepoint {
            entries: self.game.len(),
            mail: self.mail.len(),
            invites: self.invites.clone(),
            recovery: self.recovery.clone(),
        }
    }

    /// Stores what has changed since `before`, or undoes it. Says whether there is anything new to read.
    pub(super) fn commit(&mut self, store: &Store, before: Savepoint) -> Result<bool, StoreError> {
        let id = self.game.id();
        let records = &self.game.records()[before.entries as usize..];
        let mut writes = Writes::default();
        for (position, record) in (before.entries + 1..).zip(records) {
            writes = writes.put(&RECORDS, &(id, position), record);
        }
        for (number, letter) in (0..).zip(&self.mail).skip(before.mail) {
            writes = writes.put(&MAIL, &(id, number), letter);
        }
        for person in before.invites.keys().filter(|person| !self.invites.contains_key(person)) {
            writes = writes.remove(&INVITES, &(id, *person));
        }
        for (person, invite) in
            self.invites.iter().filter(|(person, invite)| before.invites.get(person) != Some(invite))
        {
            writes = writes.put(&INVITES, &(id, *person), invite);
        }
        let has_checked_in = self.recovery != before.recovery;
        if let Some(recovery) = self.recovery.as_ref().filter(|_| has_checked_in) {
            writes = writes.put(&RECOVERIES, &id, recovery);
        }
        let delete_at = deletion_time(&self.game);
        let added = bytes_of(records, &self.mail[before.mail..]);
        let charge = Charge { bytes: self.charge.bytes + added, ..self.charge };
        if added > 0 {
            writes =
                writes.remove(&DELETIONS, &(self.delete_at.unwrap_or(0), id)).and(summary_rows(&self.game, charge));
        }
        if let Err(error) = store.commit(writes) {
            self.game.rewind(before.entries);
            self.mail.truncate(before.mail);
            self.invites = before.invites;
            self.recovery = before.recovery;
            return Err(error);
        }
        self.usage.add(self.game.roster(), records);
        (self.charge, self.delete_at) = (charge, delete_at);
        Ok(added > 0 || has_checked_in)
    }
}
