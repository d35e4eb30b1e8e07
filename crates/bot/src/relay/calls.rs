//! Answers an agent's signed requests.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tamada_engine::transcript::{
    Blob, Body, Departure, Hash, Key, Notice, Person, Position, Record, UserId, encode, encoded_len,
};
use tamada_engine::wire::{Call, Envelope, LONG_POLL_SECONDS, Outgoing, Reply, Request, Response, Stamp, Update};
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::timeout;

use super::limits::{ConnectionPermit, STAMP_LIFE};
use super::round::Round;
use super::slot::GameSlot;
use super::{Relay, RelayError, StoredGame};
use crate::clock::lock;

const LONG_POLL: Duration = Duration::from_secs(LONG_POLL_SECONDS);
/// A reply stops after the entry that takes it past this.
const PAGE_BYTES: usize = 2 << 20;

impl Relay {
    /// `admitted` is called once the sender is known to be a member within their limits.
    pub(crate) async fn answer(self: &Arc<Self>, request: Request, admitted: impl FnOnce(ConnectionPermit)) -> Vec<u8> {
        let (Ok(reply) | Err(reply)) = self.reply(request, admitted).await;
        self.response(reply)
    }

    /// Whether a large request is worth reading to its end. If not, the response.
    pub(crate) async fn admit_upload(
        &self,
        envelope: &Envelope,
        admitted: impl FnOnce(ConnectionPermit),
    ) -> Result<OwnedSemaphorePermit, Vec<u8>> {
        let upload = async {
            self.objection(envelope).map_or(Ok(()), Err)?;
            let sender = caller(&*self.hold(envelope.game).await?, &envelope.key)?;
            let account = account_of(sender.as_ref(), envelope.game);
            let uploads = lock(&self.accounts).of(account).uploads.clone();
            let upload = timeout(LONG_POLL, uploads.acquire_owned()).await.ok().and_then(Result::ok);
            upload.inspect(|_| self.protect_connection(account, admitted)).ok_or(Reply::Again)
        };
        upload.await.map_err(|reply| self.response(reply))
    }

    fn protect_connection(&self, account: UserId, admitted: impl FnOnce(ConnectionPermit)) {
        if let Some(permit) = lock(&self.accounts).of(account).connection_permit() {
            admitted(permit);
        }
    }

    fn response(&self, reply: Reply) -> Vec<u8> {
        self.counters.calls.inc();
        if matches!(reply, Reply::Refused(_)) {
            self.counters.refusals.inc();
        }
        let stamp = Stamp { run: self.run, time: self.clock.now() };
        encode(&Response { stamp, reply })
    }

    /// The answer to a request that is not fresh, or not signed.
    fn objection(&self, envelope: &Envelope) -> Option<Reply> {
        let (Stamp { run, time }, now) = (envelope.stamp, self.clock.now());
        if run != self.run || !(now.saturating_sub(STAMP_LIFE)..=now).contains(&time) {
            return Some(Reply::Again);
        }
        (!envelope.is_signed()).then(|| RelayError::BadRequest.into())
    }

    async fn reply(
        self: &Arc<Self>,
        request: Request,
        admitted: impl FnOnce(ConnectionPermit),
    ) -> Result<Reply, Reply> {
        self.objection(&request.envelope).map_or(Ok(()), Err)?;
        if !request.matches_its_envelope() {
            return Err(RelayError::BadRequest.into());
        }
        let Request { envelope, call } = request;
        let (game, key) = (envelope.game, envelope.key);
        let slot = self.slot(game)?;
        let mut stored = self.hold(game).await?;
        if let Call::Identify(Some(secret)) = call
            && !stored.is_frozen()
        {
            if stored.has_invite(&secret) {
                drop(stored);
                let redeem = move |_: &_, stored: &mut StoredGame, _| stored.redeem(&secret, key);
                self.add_to(game, redeem).await?;
                stored = self.hold(game).await?;
            } else if stored.owner_of(&key).is_none() {
                return Err(RelayError::BadInvite.into());
            }
        }
        let person = caller(&stored, &key)?;
        let (is_awaited, kept) = (stored.awaits(&key), stored.game.len());
        let is_newcomer = stored.game.roster().seat_of_key(&key).is_none() && stored.game.takes_joins();
        let is_first_read = matches!(call, Call::Read { entries: 0, .. });
        let start = (is_newcomer && is_first_read).then(|| stored.game.signed_checkpoint()).flatten();
        drop(stored);
        let account = account_of(person.as_ref(), game);
        let permit = lock(&slot.limiter).admit(account, &envelope, self.clock.now())?;
        self.protect_connection(account, admitted);
        let read_after = match call {
            Call::DeliverAndRead { entries, mail, .. } if !is_awaited => Some((entries, mail as usize)),
            _ => None,
        };
        let round = match call {
            Call::DeliverAndRead { wait: true, .. } => Some(Round::of(&self.hold(game).await?.game, &key)),
            _ => None,
        };
        match (call, person) {
            (Call::HandBack(tail), _) => {
                let _turn = permit.lock().await;
                self.change(game, |_, stored, now| stored.take_tail(tail, now)).await?;
                Ok(Reply::Done)
            }
            (Call::CheckIn { .. }, None) => Err(RelayError::UnknownAfterRestore.into()),
            (_, None) => Ok(Reply::Restored(kept)),
            (Call::CheckIn { mail, seen }, Some(_)) => {
                let _turn = permit.lock().await;
                self.change(game, move |_, stored, now| stored.check_in(key, mail, seen, now)).await?;
                Ok(Reply::Done)
            }
            (Call::Identify(_), Some(person)) => Ok(Reply::Identity(person)),
            // A device that has nothing yet has nothing to hand back.
            (Call::Read { entries: 1.., .. }, _) if is_awaited => Ok(Reply::Restored(kept)),
            (Call::Read { mail, wait, .. }, _) if let Some(start) = start => {
                let update = self.read(&slot, &envelope, account, start.skipped, mail as usize, wait).await?;
                Ok(Reply::Recent(Box::new(start), update))
            }
            (Call::Read { entries, mail, wait }, _) => {
                Ok(Reply::Update(self.read(&slot, &envelope, account, entries, mail as usize, wait).await?))
            }
            (Call::Lease, _) => {
                Ok(timeout(LONG_POLL, slot.lease.clone().acquire(account)).await.map_or(Reply::Again, |()| Reply::Done))
            }
            (Call::Deliver(outgoing) | Call::DeliverAndRead { outgoing, .. }, _) => {
                let (is_entry, begun) = (matches!(outgoing, Outgoing::Entry(_)), Instant::now());
                let turn = permit.lock().await;
                let delivered = self.deliver(game, account, outgoing).await;
                drop(turn);
                slot.lease.release(account, is_entry && delivered.is_ok());
                delivered?;
                self.counters.appends.observe(begun.elapsed().as_secs_f64());
                let Some((entries, mail)) = read_after else { return Ok(Reply::Done) };
                if let Some(round) = round {
                    self.await_round(&slot, game, &round).await;
                }
                Ok(self.read(&slot, &envelope, account, entries, mail, false).await.map_or(Reply::Done, Reply::Update))
            }
        }
    }

    async fn read(
        &self,
        slot: &GameSlot,
        envelope: &Envelope,
        account: UserId,
        entries: Position,
        mail: usize,
        wait: bool,
    ) -> Result<Update, RelayError> {
        let mut changes = slot.watch();
        let mut stored = self.hold(envelope.game).await?;
        let (records, letters) = visible(&stored, &envelope.key);
        if wait && records.len() == entries as usize && letters.len() <= mail {
            drop(stored);
            timeout(LONG_POLL, changes.changed()).await.ok();
            stored = self.hold(envelope.game).await?;
        }
        // Only now, since many calls may have waited for the same large entry.
        let now = self.clock.now();
        lock(&self.accounts).of(account).may_read(now)?;
        caller(&stored, &envelope.key)?;
        let (game, (all_records, all_letters)) = (&stored.game, visible(&stored, &envelope.key));
        let mut bytes = 0;
        let mut fits = |size: usize| {
            let has_room = bytes < PAGE_BYTES;
            bytes += if has_room { size } else { 0 };
            has_room
        };
        let unseen = all_records.iter().skip(entries as usize);
        let records: Vec<_> = unseen.take_while(|record| fits(encoded_len(record))).cloned().collect();
        let unread = all_letters.iter().skip(mail);
        let letters: Vec<_> = unread.take_while(|letter| fits(letter.0.len())).cloned().collect();
        let len = (entries as usize).saturating_add(records.len()).min(all_records.len());
        let mark = game.chain().mark(len as Position).unwrap_or(game.chain().tip());
        lock(&self.accounts).of(account).note_read(bytes, now);
        let more = len < all_records.len() || mail.saturating_add(letters.len()) < all_letters.len();
        Ok(Update { more, head: stored.head_at(&self.signer, mark), mail: letters, records })
    }
}

/// The keys that a frozen game does not know may have joined after the backup. They share an account of that game's.
fn account_of(person: Option<&Person>, game: Hash) -> UserId {
    let of_the_game = || UserId::from_be_bytes(*game.0.first_chunk().expect("8 of 32 bytes")) | UserId::MIN;
    person.map_or_else(of_the_game, Person::account)
}

/// `None` for a key that a frozen game has no seat for. Someone who was thrown out hears nothing until the end.
fn caller(stored: &StoredGame, key: &Key) -> Result<Option<Person>, RelayError> {
    let roster = stored.game.roster();
    let seat = roster.seat_of_key(key);
    if seat.is_none() && stored.is_frozen() {
        return Ok(None);
    }
    let person = stored.owner_of(key).ok_or(RelayError::NotMember)?;
    let is_invited_back = stored.invite_holder(key).is_some() && stored.game.takes_joins();
    let was_thrown_out = seat.and_then(|seat| roster[seat].gone).is_some_and(|why| why != Departure::Left);
    if was_thrown_out && !is_invited_back && !stored.game.progress().is_final() {
        return Err(RelayError::Removed);
    }
    Ok(Some(person.clone()))
}

/// Someone who took an invite and never joined sees the game up to its last close, which tells them that they are late.
fn visible<'a>(stored: &'a StoredGame, key: &Key) -> (&'a [Record], &'a [Blob]) {
    let (game, records) = (&stored.game, stored.game.records());
    if game.roster().seat_of_key(key).is_some() {
        return (records, &stored.mail);
    }
    let is_close = |record: &Record| matches!(record.entry.body, Body::Notice(Notice::Close(_)));
    let is_admitted = || stored.owner_of(key).is_some_and(|person| game.admits(person).is_ok());
    let may_join = if game.takes_latecomers() { is_admitted() } else { game.takes_joins() };
    let close = records.iter().rposition(is_close).filter(|_| !may_join && !game.progress().is_final());
    (close.map_or(records, |close| &records[..=close]), &[])
}
