//! An agent's conversation with a relay. The terminal, the page and the scripted friends differ only in their `Host`.

use rand::RngExt;
use tamada_crypto::Rng;
use tamada_engine::transcript::{Hash, Person, Position, decode, encode, encoded_len};
use tamada_engine::wire::{
    Call, Invite, Outgoing, PATH, Reply, Request, Response, Stamp, Tail, TransportError, Update,
};
use tamada_engine::{Answers, phrase};

use super::error::attributed;
use super::saved::Cutoff;
use super::{Agent, AgentError, Host, Membership, Next, Stop};

/// More than a full lobby can cause, so that only a relay that never takes anything reaches it.
const MOST_TRIES: usize = 500;

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Now,
    AfterNews,
    /// Now, and with nothing handed back.
    Only,
}

/// An agent on a device, and its calls to the relays of its games.
pub struct Session<H> {
    pub agent: Agent,
    pub host: H,
    pub rng: Rng,
    stamp: Stamp,
}

impl<H: Host> Session<H> {
    pub fn new(agent: Agent, host: H, rng: Rng) -> Self {
        Self { agent, host, rng, stamp: Stamp::default() }
    }

    /// Spends an invite, or follows a link back to a game. `known` is this device's copy, if it has one.
    pub async fn accept(&mut self, invite: &Invite, known: Option<Membership>) -> Result<Membership, AgentError> {
        let (url, game, profile) = (&invite.url, invite.game, invite.profile);
        let identify = Call::Identify(invite.secret);
        let mut identity = self.call(url, game, profile, identify.clone()).await?;
        // The backup is older than this key's join.
        if let Reply::Restored(kept) = identity {
            let known = known.as_ref().ok_or(AgentError::UnknownSinceRestore)?;
            self.hand_back(url, known, kept).await?;
            identity = self.call(url, game, profile, identify).await?;
        }
        let person = match identity {
            Reply::Identity(person) if person.profile() == invite.profile => person,
            _ => return Err(TransportError::OddReply.into()),
        };
        let mut membership = match known {
            Some(known) => known,
            None => {
                self.agent.memory.forget_vouches(person.profile(), invite.game);
                self.first_read(invite, person.clone()).await?
            }
        };
        if (membership.game.id(), membership.game.relay()) != (invite.game, invite.relay) {
            return Err(AgentError::WrongRelay);
        }
        (membership.saved.url, membership.saved.person) = (Some(invite.url.clone()), person);
        // Not stored until it is known to be this key's game.
        self.catch_up(&mut membership, Reading::Now).await?;
        let key = self.agent.key(&membership.saved.person);
        let is_invited = invite.secret.is_some_and(|secret| membership.open_invite(&secret, &key));
        self.agent.take_seat(&mut membership, is_invited)?;
        if !membership.joining {
            self.save(&mut membership).await?;
        }
        Ok(membership)
    }

    /// Reads a game that is new to this device: from a checkpoint if the relay offers a good one, or else from the start.
    async fn first_read(&mut self, invite: &Invite, person: Person) -> Result<Membership, AgentError> {
        let (engine, key) = (self.agent.engine, self.agent.key(&person));
        let after = |entries| Call::Read { entries, mail: 0, wait: false };
        let (start, update) = match self.call(&invite.url, invite.game, invite.profile, after(0)).await? {
            Reply::Recent(start, update) => (*start, self.update(Reply::Update(update))?),
            reply => return Membership::begin(engine, person, None, self.update(reply)?),
        };
        let opening = start.opening.clone();
        if let Some(membership) = Membership::begin_at(engine, person.clone(), &key, start, update) {
            return Ok(membership);
        }
        let reply = self.call(&invite.url, invite.game, invite.profile, after(1)).await?;
        let mut update = self.update(reply)?;
        update.records.insert(0, opening);
        Membership::begin(engine, person, None, update)
    }

    /// Catches up. With `wait`, first waits a while for something to happen. Safe to drop while it waits.
    pub async fn refresh(&mut self, membership: &mut Membership, wait: bool) -> Result<(), AgentError> {
        self.read(membership, if wait { Reading::AfterNews } else { Reading::Now }).await
    }

    /// Catches up before `work`, unless the game is over. A relay that has cut this key off is no failure: the
    /// membership now says so.
    pub async fn refresh_if_open(&mut self, membership: &mut Membership) -> Result<(), AgentError> {
        if membership.game.progress().is_final() {
            return Ok(());
        }
        match self.refresh(membership, false).await {
            Err(AgentError::Refused(_) | AgentError::Transport(_)) if membership.is_cut_off() => Ok(()),
            refreshed => refreshed,
        }
    }

    /// Catches up, and gives the relay nothing: not even what it has lost in a restore.
    pub async fn peek(&mut self, membership: &mut Membership) -> Result<(), AgentError> {
        self.read(membership, Reading::Only).await
    }

    async fn read(&mut self, membership: &mut Membership, how: Reading) -> Result<(), AgentError> {
        let before = membership.saved.cutoff;
        let news = self.catch_up(membership, how).await;
        if let Some(cutoff) = news.as_ref().err().and_then(Cutoff::of) {
            membership.saved.cutoff = Some(cutoff);
        }
        if (news == Ok(true) || membership.saved.cutoff != before) && membership.is_worth_keeping() {
            self.save(membership).await?;
        }
        news.map(drop)
    }

    /// Says whether anything was new.
    async fn catch_up(&mut self, membership: &mut Membership, how: Reading) -> Result<bool, AgentError> {
        let url = address(membership)?;
        let mut is_news = false;
        for _ in 0..MOST_TRIES {
            let (mail, wait) = (membership.saved.mail.len() as u32, how == Reading::AfterNews && !is_news);
            let reply = self.call_in(membership, Call::Read { entries: membership.game.len(), mail, wait }).await?;
            membership.saved.cutoff = None;
            match reply {
                Reply::Restored(_) if how == Reading::Only => break,
                Reply::Restored(kept) => {
                    self.hand_back(&url, membership, kept).await?;
                    continue;
                }
                _ => {}
            }
            let update = self.update(reply)?;
            let more = update.more;
            is_news |= !update.records.is_empty() || !update.mail.is_empty();
            membership.absorb(update)?;
            if !more {
                break;
            }
        }
        Ok(is_news)
    }

    /// Gives a restored relay the entries after its first `kept`, and the mail.
    async fn hand_back(&mut self, url: &str, membership: &Membership, kept: Position) -> Result<(), AgentError> {
        let (mut game, saved) = (&membership.game, &membership.saved);
        let mut whole = None;
        if kept < game.chain().skipped() {
            let stored = self.host.load_whole(membership).await.map_err(AgentError::Storage)?;
            // Someone who joined after the backup, from a checkpoint, must wait for the others' entries.
            let stored = stored.filter(|stored| stored.game.chain().skipped() <= kept);
            let whole = whole.insert(stored.ok_or(AgentError::UnknownSinceRestore)?.game);
            whole.extend(game.chain().after(whole.len()).to_vec()).map_err(AgentError::BadHistory)?;
            game = whole;
        }
        let (id, profile, head) = (saved.game, saved.person.profile(), saved.head);
        let mut end = game.len();
        while end > kept.max(1) {
            let lost = &game.chain().after(kept.max(1))[..(end - kept.max(1)) as usize];
            let count = fitting(H::PIECE_BYTES, lost.iter().rev().map(encoded_len));
            end -= count as Position;
            let tail = Tail {
                from: game.chain().mark(end).expect("a position in this history"),
                records: lost[lost.len() - count..].to_vec(),
                head,
            };
            self.call(url, id, profile, Call::HandBack(tail)).await?;
        }
        let mut rest = saved.mail.as_slice();
        loop {
            let mail;
            (mail, rest) = rest.split_at(fitting(H::PIECE_BYTES, rest.iter().map(|letter| letter.0.len())));
            let call = Call::CheckIn { mail: mail.to_vec(), seen: rest.is_empty().then_some(head) };
            self.call(url, id, profile, call).await?;
            if rest.is_empty() {
                return Ok(());
            }
        }
    }

    /// Does all that is due in a refreshed game, and sends what the owner has submitted.
    pub async fn work(&mut self, membership: &mut Membership) -> Result<Stop, AgentError> {
        self.run(membership, None).await
    }

    /// Like `work`, but returns `None` after each message, so that a screen can show what it led to.
    pub async fn work_once(&mut self, membership: &mut Membership) -> Result<Option<Stop>, AgentError> {
        self.step(membership, None).await
    }

    /// Like `work`, with answers that are held in memory alone. They are used up by the message that they lead to.
    pub async fn advance(&mut self, membership: &mut Membership, answers: &mut Answers) -> Result<Stop, AgentError> {
        self.run(membership, Some(answers)).await
    }

    async fn run(&mut self, membership: &mut Membership, mut held: Option<&mut Answers>) -> Result<Stop, AgentError> {
        for _ in 0..MOST_TRIES {
            if let Some(stop) = self.step(membership, held.as_deref_mut()).await? {
                return Ok(stop);
            }
        }
        Err(AgentError::NeverTaken)
    }

    /// Gets one message taken, or says why none is due.
    async fn step(
        &mut self,
        membership: &mut Membership,
        held: Option<&mut Answers>,
    ) -> Result<Option<Stop>, AgentError> {
        let (mut leased, mut stored) = (false, membership.saved.submissions.clone());
        self.consult_marks(membership).await;
        for _ in 0..MOST_TRIES {
            self.host.busy(phrase!("busy-proving"));
            let (remembered, resending, now) = (self.agent.memory.clone(), membership.has_unsent(), self.host.now());
            let next = match &held {
                Some(answers) => self.agent.next(membership, answers, now, &mut self.rng),
                None => self.agent.next_submitted(membership, now, &mut self.rng),
            };
            let outgoing = match next {
                Next::Send(outgoing) => outgoing,
                Next::Stop(stop) => {
                    self.share_head(membership);
                    let has_changed = stored != membership.saved.submissions && membership.is_worth_keeping();
                    if has_changed || remembered != self.agent.memory {
                        self.save(membership).await?;
                    }
                    return Ok(Some(stop));
                }
            };
            if !leased && matches!(outgoing, Outgoing::Entry(_)) && membership.game.status().queue {
                self.host.busy(phrase!("busy-queueing"));
                self.call_in(membership, Call::Lease).await?;
                self.refresh(membership, false).await?;
                leased = true;
                if !membership.has_unsent() {
                    continue;
                }
            }
            (leased, stored) = (false, membership.saved.submissions.clone());
            if self.deliver(membership, outgoing).await? {
                // A message left from an earlier run was not made from these answers.
                if let Some(answers) = held.filter(|_| !resending) {
                    answers.clear();
                }
                return Ok(None);
            }
        }
        Err(AgentError::NeverTaken)
    }

    /// Saves, sends and catches up. Says whether the relay took it.
    pub async fn deliver(&mut self, membership: &mut Membership, outgoing: Outgoing) -> Result<bool, AgentError> {
        self.host.busy(phrase!("busy-sending"));
        if !self.release(membership).await? {
            return Ok(false);
        }
        let entry = match &outgoing {
            Outgoing::Entry(entry) => Some(entry.clone()),
            Outgoing::Mail(_) | Outgoing::Anonymous(_) => None,
        };
        let url = address(membership)?;
        let saved = &membership.saved;
        let reply =
            self.exchange(&url, saved.game, saved.person.profile(), delivery::<H>(membership, &outgoing)).await?;
        if entry.is_none() {
            // Nothing but the relay's word tells what became of these.
            match &reply {
                Reply::Done => {
                    self.agent.delivered(membership);
                    self.agent.close_submission(membership, &outgoing, &mut self.rng);
                }
                Reply::Refused(why) => {
                    self.agent.drop_submission(membership, &outgoing, attributed(why.clone()), &mut self.rng)
                }
                _ => {}
            }
            membership.saved.pending = None;
            self.save(membership).await?;
        }
        let seen = membership.game.len();
        let reply = match reply {
            Reply::Update(update) if entry.is_some() && !update.more => {
                membership.absorb(update)?;
                self.save(membership).await?;
                Reply::Done
            }
            reply => self.refresh(membership, false).await.map(|()| reply)?,
        };
        let is_overtaken = matches!(outgoing, Outgoing::Anonymous(_)) && membership.game.len() > seen;
        let recorded = |entry: &tamada_engine::transcript::Entry| {
            membership.game.chain().after(entry.basis.len).iter().any(|record| record.entry == *entry)
        };
        match (reply, entry) {
            (_, Some(entry)) if recorded(&entry) => Ok(true),
            (_, Some(_)) if !membership.has_unsent() => Ok(false),
            (Reply::Refused(_), None) if is_overtaken => Ok(false),
            (Reply::Refused(reason), _) => Err(AgentError::Refused(reason.into())),
            (Reply::Done, None) => Ok(true),
            _ => Err(AgentError::NeverTaken),
        }
    }

    /// Returns once the membership and the agent's memory would survive a crash.
    pub async fn save(&self, membership: &mut Membership) -> Result<(), AgentError> {
        self.host.keep(&self.agent.memory, membership).await.map_err(AgentError::Storage)?;
        membership.is_stored = true;
        Ok(())
    }

    fn update(&self, reply: Reply) -> Result<Update, AgentError> {
        match reply {
            Reply::Update(update) => {
                self.host.busy(phrase!("busy-checking", count = update.records.len()));
                Ok(update)
            }
            _ => Err(TransportError::OddReply.into()),
        }
    }

    async fn call_in(&mut self, membership: &Membership, call: Call) -> Result<Reply, AgentError> {
        let saved = &membership.saved;
        self.call(&address(membership)?, saved.game, saved.person.profile(), call).await
    }

    async fn call(&mut self, url: &str, game: Hash, profile: u32, call: Call) -> Result<Reply, AgentError> {
        match self.exchange(url, game, profile, call).await? {
            Reply::Refused(reason) => Err(AgentError::Refused(reason.into())),
            reply => Ok(reply),
        }
    }

    async fn exchange(&mut self, url: &str, game: Hash, profile: u32, call: Call) -> Result<Reply, AgentError> {
        let signer = self.agent.seed().signing_key(profile);
        for _ in 0..MOST_TRIES {
            let request = Request::sign(&signer, game, self.stamp, self.rng.random(), call.clone());
            let bytes = self.host.post(&format!("{url}{PATH}"), encode(&request)).await?;
            let Response { stamp, reply } = decode(&bytes).ok_or(TransportError::OddReply)?;
            self.stamp = stamp;
            if !matches!(reply, Reply::Again) {
                return Ok(reply);
            }
        }
        Err(AgentError::NeverTaken)
    }
}

/// Only a live game feels a round trip, and a relay that hosts nothing but first versions may not know the newer call.
fn delivery<H: Host>(membership: &Membership, outgoing: &Outgoing) -> Call {
    let (game, outgoing) = (&membership.game, outgoing.clone());
    if game.kind().is_live && game.info().version() > 1 && matches!(outgoing, Outgoing::Entry(_)) {
        let mail = membership.saved.mail.len() as u32;
        Call::DeliverAndRead { outgoing, entries: game.len(), mail, wait: H::STAYS_OPEN }
    } else {
        Call::Deliver(outgoing)
    }
}

/// How many of the first items go in one piece: at least one, if there is any.
fn fitting(piece: usize, sizes: impl Iterator<Item = usize>) -> usize {
    let mut total = 0;
    sizes
        .enumerate()
        .take_while(|(index, size)| {
            total += size;
            *index == 0 || total <= piece
        })
        .count()
}

fn address(membership: &Membership) -> Result<String, AgentError> {
    membership.saved.url.clone().ok_or(AgentError::ChatOnly)
}
