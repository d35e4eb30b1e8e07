//! Deciding an owner's next step in a game, and what they must agree to first.

use tamada_crypto::{Binding, Rng, Seed};
use tamada_engine::transcript::{Blob, Body, Entry, Key, Person};
use tamada_engine::wire::Outgoing;
use tamada_engine::{Answers, Disclosure, Engine, Me, Pause, Phrase, Question, Step, View, phrase};

use crate::saved::Pending;
use crate::{AgentError, Membership, Memory};

/// One owner's seed and memory, which decide what to do in any of their games.
pub struct Agent {
    pub engine: Engine,
    pub(crate) seed: Seed,
    pub memory: Memory,
}

/// What an agent would do next in one game.
pub enum Next {
    /// Save the memory and the membership, and only then send this.
    Send(Outgoing),
    Stop(Stop),
}

/// Why an agent has done all that it can for now.
pub enum Stop {
    Idle,
    Ask(Box<Question>),
    Refused(Phrase),
}

impl Agent {
    pub fn new(engine: Engine, seed: Seed, memory: Memory) -> Self {
        Self { engine, seed, memory }
    }

    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// The owner has one key for all games, and each person whom they look after has another.
    pub fn key(&self, person: &Person) -> Key {
        Key::of(&self.seed.signing_key(person.profile()))
    }

    /// Decides whether opening this game means joining it. Someone who is in it with another key never joins twice.
    pub fn take_seat(&self, membership: &mut Membership, invited: bool) -> Result<(), AgentError> {
        let (roster, person) = (membership.game.roster(), &membership.saved.person);
        let holder = roster.seat_of_user(person.id).map(|seat| roster[seat].key);
        if holder.is_some_and(|key| key != self.key(person)) {
            return Err(AgentError::OtherKey);
        }
        membership.joining = (invited || membership.saved.has_join) && holder.is_none();
        Ok(())
    }

    /// What is due next. An unsent message is offered again, byte for byte, before anything new is made.
    pub fn next(&mut self, membership: &mut Membership, answers: &Answers, now: u64, rng: &mut Rng) -> Next {
        if let Some(outgoing) = membership.unexpired(now) {
            return Next::Send(outgoing.clone());
        }
        let profile = membership.saved.person.profile();
        loop {
            let (outgoing, note) = match self.decide(membership, answers, now, rng) {
                Err(Pause::Wait) => return Next::Stop(Stop::Idle),
                Err(Pause::Ask(question)) => return Next::Stop(Stop::Ask(question)),
                Err(Pause::Refuse(reason)) => return Next::Stop(Stop::Refused(reason)),
                Ok(Step::Remember(note)) => {
                    if self.memory.remember(profile, note) {
                        continue;
                    }
                    return Next::Stop(Stop::Idle);
                }
                Ok(Step::Send((message, disclosure))) => {
                    self.remember_consents(membership, &disclosure, now);
                    if membership.joining {
                        self.memory.note_join(profile, membership.game.id(), self.earlier_seats(membership));
                    }
                    let outgoing = self.send(membership, message);
                    if disclosure.needs_one_device() {
                        membership.take_over();
                    }
                    return Next::Send(outgoing);
                }
                Ok(Step::Mail(letter, note)) => (Outgoing::Mail(Blob(letter)), note),
                Ok(Step::Anonymous(bytes, disclosure)) => {
                    self.remember_consents(membership, &disclosure, now);
                    (Outgoing::Anonymous(Blob(bytes)), None)
                }
            };
            membership.saved.pending = Some(Pending { outgoing: outgoing.clone(), expires: None, note });
            return Next::Send(outgoing);
        }
    }

    fn remember_consents(&mut self, membership: &Membership, disclosure: &Disclosure, now: u64) {
        let consents = |me: &Me| (me.consents_to(disclosure), membership.game.protocol().defers_key_warnings(me));
        let (notes, has_deferred_keys) = self.as_me(membership, &Answers::default(), now, consents);
        for note in notes {
            self.memory.remember(membership.saved.person.profile(), note);
        }
        let person = &membership.saved.person;
        if !has_deferred_keys {
            self.memory.pin(membership.game.roster(), (self.key(person), person));
        }
        if disclosure.needs_the_group() {
            self.memory.confirm(&membership.game);
        }
    }

    /// The game's next step, once the owner has agreed to all that it needs.
    pub(crate) fn decide(
        &self,
        membership: &Membership,
        answers: &Answers,
        now: u64,
        rng: &mut Rng,
    ) -> Result<Step<(Vec<u8>, Disclosure)>, Pause> {
        let game = &membership.game;
        self.as_me(membership, answers, now, |me| {
            match me.seat {
                None if !membership.joining => return Err(Pause::Wait),
                None => game.admits(me.person).map_err(Pause::Refuse)?,
                Some(_) => {}
            }
            let step = game.protocol().act(me, rng);
            if game.progress().is_final() && !matches!(step, Ok(Step::Remember(_))) {
                return Err(Pause::Wait);
            }
            let changed = self.memory.changed_keys(me.roster, (self.key(me.person), me.person));
            let must_warn = !changed.is_empty() && !game.protocol().defers_key_warnings(me);
            if must_warn && matches!(step, Ok(Step::Send(_) | Step::Anonymous(..)) | Err(Pause::Ask(_))) {
                me.warn(phrase!("warn-key-changed", who = changed))?;
            }
            if matches!(step, Ok(Step::Send(_))) && self.would_reuse_secrets(membership) {
                me.warn(phrase!("warn-joined-before"))?;
            }
            if let Ok(Step::Send((_, disclosure)) | Step::Anonymous(_, disclosure)) = &step {
                me.permit(disclosure)?;
                if disclosure.needs_one_device() {
                    // A yes is not late because the marks held its entry up, or because its warning has passed.
                    answers.read_if_only_consents();
                    membership.mark_warning().map_or(Ok(()), |warning| me.warn(warning))?;
                }
            }
            step
        })
    }

    /// The relay may offer a game again as a new one, in a history that lacks the owner's first join.
    fn would_reuse_secrets(&self, membership: &Membership) -> bool {
        let Membership { saved, joining, .. } = membership;
        *joining
            && !saved.joined_here
            && self.memory.has_joined(saved.person.profile(), saved.game, self.earlier_seats(membership))
    }

    /// How many seats the key had before the one that it has, or is asking for.
    fn earlier_seats(&self, membership: &Membership) -> usize {
        let key = self.key(&membership.saved.person);
        let seats = membership.game.roster().all().filter(|(_, member)| member.key == key).count();
        seats.saturating_sub(usize::from(!membership.joining))
    }

    /// Signs a message on top of the history seen so far, and makes it the pending one.
    pub fn send(&self, membership: &mut Membership, message: Vec<u8>) -> Outgoing {
        let Membership { game, saved, joining, .. } = membership;
        let expires = game.protocol().expires(&message);
        let body = if *joining {
            Body::Join { person: saved.person.clone(), message: Blob(message) }
        } else {
            Body::Move(Blob(message))
        };
        let entry = Entry::sign(&self.seed.signing_key(saved.person.profile()), &game.id(), game.chain().tip(), body);
        membership.log_signed(&entry);
        membership.saved.joined_here |= membership.joining;
        let outgoing = Outgoing::Entry(Box::new(entry));
        membership.saved.pending = Some(Pending { outgoing: outgoing.clone(), expires, note: None });
        outgoing
    }

    /// The relay has the pending message.
    pub fn delivered(&mut self, membership: &mut Membership) {
        if let Some(note) = membership.saved.pending.take().and_then(|pending| pending.note) {
            self.memory.remember(membership.saved.person.profile(), note);
        }
    }

    pub fn view(&self, membership: &Membership, now: u64) -> View {
        let game = &membership.game;
        let mut view = self.as_me(membership, &Answers::default(), now, |me| game.protocol().view(me));
        if game.progress().is_final() || membership.is_cut_off() {
            view.offers.clear();
        }
        view
    }

    pub fn as_me<T>(&self, membership: &Membership, answers: &Answers, now: u64, with: impl FnOnce(&Me) -> T) -> T {
        let Membership { game, saved, joining, .. } = membership;
        let key = self.key(&saved.person);
        let seat = game.roster().seat_of_key(&key).filter(|_| !joining);
        let protocol = game.info().protocol;
        // Someone who leaves and joins again must not bring the same secrets.
        let scope = format!("{protocol} #{}", self.earlier_seats(membership));
        with(&Me {
            seat,
            person: &saved.person,
            secrets: &self.seed.secrets(saved.person.profile(), &game.id().0, &scope),
            lasting_secrets: &self.seed.secrets(saved.person.profile(), &[0; 32], "notes"),
            binding: Binding { protocol, game: game.id().0, author: key.bytes() },
            roster: game.roster(),
            platform: self.engine.platform,
            now,
            // A warning about the marks says more, and takes this one's place.
            moved_elsewhere: if membership.mark_warning().is_some() { 0 } else { membership.moved_elsewhere(&key) },
            known: &self.memory.known(game),
            mail: &saved.mail,
            notes: self.memory.notes(saved.person.profile()),
            answers,
        })
    }
}
