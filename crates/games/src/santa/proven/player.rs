//! What a member's agent does next.

use tamada_crypto::{Rng, Scalar};
use tamada_engine::transcript::{Departure, Position, Seat};
use tamada_engine::{Disclosure, Me, Pause, Phrase, Player, Step, View, phrase};
use zeroize::Zeroizing;

use super::draw::Draw;
use super::giftee::Giftee;
use super::mail::{Content, LONGEST_TEXT, Mailbox};
use super::messages::{Message, NextStep};
use super::ring::Ring;
use super::state::{Santa, Stage};
use super::wishes::{Wishes, read_text};
use super::{DAY, past_giftees, player_v1, view};

impl Player for Santa {
    fn act(&self, me: &Me, rng: &mut Rng) -> NextStep {
        let secret = self.secret(me);
        let Some(seat) = me.seat else {
            let kept = Wishes::ask(me, self.version)?.keep(me, self.version, rng);
            return Ok(Step::Send(match &self.stage {
                Stage::Lobby(lists) => Message::Join { mix: lists.mix(me.binding, &secret, rng), kept },
                _ => Message::Arrive { kept },
            }));
        };
        match (&self.stage, me.roster[seat].gone) {
            (_, Some(Departure::Cheated)) => Err(Pause::Wait),
            (_, Some(_)) => send(self.farewell(me, &secret, rng)),
            // What the owner typed goes first, since any message uses up their answers.
            _ if let Some(wishes) = Wishes::edited(self, me)? => self.rewish(me, seat, wishes, rng),
            (Stage::Lobby(_), None) if me.given(view::AVOID).is_some() => self.avoid(me, seat),
            (Stage::Ring(ring), None) => match Mailbox::new(me, ring, &secret) {
                Some(mailbox) => self.in_ring(me, seat, &mailbox, rng),
                None => self.as_latecomer(me, seat, ring, rng),
            },
            (Stage::Lobby(lists) | Stage::Pass(lists), None) => {
                let is_due = !lists.keys.contains_key(&seat);
                send(is_due.then(|| Message::Mix(lists.mix(me.binding, &secret, rng))))
            }
            (Stage::Draw(draw), None) if !draw.tags.contains_key(&seat) => self.confirm(me, draw, rng, |_| Ok(None)),
            (Stage::Draw(draw), None) if draw.strikers(me.roster).contains(&seat) => {
                send(draw.strike(me.binding, seat, &secret, rng))
            }
            (Stage::Draw(_), None) => Err(Pause::Wait),
        }
    }

    fn disclosure(&self, me: &Me, message: &Message) -> Disclosure {
        let leaving = || phrase!("santa-ask-left");
        let departure = self.departure.unwrap_or_default();
        match message {
            // A shuffle hides its author's slot, and sealed wishes are for the author alone.
            Message::Join { .. }
            | Message::Mix(_)
            | Message::Arrive { .. }
            | Message::Avoid(_)
            | Message::Rewish { parcel: None, .. } => Disclosure::none(),
            // Whoever has another step to take is asked about the group first, and must not be alone in pausing.
            Message::Seen => self.among_the_group(me),
            Message::Parcel(_) | Message::Rewish { .. } if self.ring().is_some() => self.drawing(me),
            Message::Confirm { .. }
            | Message::Spare(_)
            | Message::Strikes { .. }
            | Message::Insert(_)
            | Message::Parcel(_)
            | Message::Rewish { .. } => self.tagging(me),
            // A leaver may never have confirmed, and opens nothing but a slot that is given up.
            Message::Withdraw { .. } | Message::Leave(_) | Message::Depart { .. } => {
                Disclosure::none().because_of(departure, leaving())
            }
            Message::Clash { .. } => self.repairing(me),
            Message::Reveal(_) => {
                let reveal = self.ring().and_then(|ring| ring.reveal.as_ref());
                self.drawing(me)
                    .because_of(reveal.map_or(Position::MAX, |reveal| reveal.began), phrase!("santa-ask-reveal"))
            }
        }
    }

    fn view(&self, me: &Me) -> View {
        view::of(self, me)
    }
}

pub(super) fn send(message: Option<Message>) -> NextStep {
    message.map(Step::Send).ok_or(Pause::Wait)
}

impl Santa {
    pub(super) fn secret(&self, me: &Me) -> Zeroizing<Scalar> {
        me.secrets.scalar("pseudonym", self.round())
    }

    /// The rules come from the relay, so the owner is shown each of them, and what they give away.
    fn among_the_group(&self, me: &Me) -> Disclosure {
        let mut terms: Vec<Phrase> = self.rules.0.iter().filter_map(|rule| rule.as_it_binds(me.roster)).collect();
        let exposed = self.draw().map(|draw| draw.exposed.to_vec()).filter(|exposed| !exposed.is_empty());
        terms.extend(exposed.map(|who| phrase!("santa-term-exposed", who = who)));
        // The relay chooses the version, also for a new game.
        terms.extend(self.version.is_first.then(|| phrase!("santa-term-first-version")));
        Disclosure::none().to_group(phrase!("santa-confirm"), terms)
    }

    /// A waiver that one member alone is shown would give them another ring, and their wishes to another Santa.
    pub(super) fn drawing(&self, me: &Me) -> Disclosure {
        let disclosure = self.among_the_group(me);
        match self.ring().and_then(|ring| Some((ring.draw.waiver?, &ring.draw.waived))) {
            Some((entry, who)) => {
                disclosure.because_of(entry, phrase!("santa-ask-waived", who = Vec::from_iter(who.clone())))
            }
            None => disclosure,
        }
    }

    /// The safety code does not cover what was turned, or who went, after it was made. One device may have mixed in another history.
    pub(super) fn tagging(&self, me: &Me) -> Disclosure {
        let disclosure = self.drawing(me);
        let Some(draw) = self.draw() else { return disclosure };
        // A ring that spares have mended shares its base with the one before, so only one of them may get a tag.
        let began = |ring: &Ring| match (ring.draw.spares.parcels(), &ring.change) {
            (Some(_), Some(change)) => change.parent.stood,
            _ => ring.stood,
        };
        let changed = self.ring().filter(|ring| ring.earlier.is_some()).map(began);
        let round = draw.pass.filter(|_| changed.is_none() || !self.has_confirmed(me)).or(changed);
        let disclosure = round.into_iter().fold(disclosure, Disclosure::once_since);
        match draw.departure {
            Some(entry) => disclosure.because_of(entry, self.ask_about_leavers(me)),
            None => disclosure,
        }
    }

    /// Whether the member has tagged any ring of this draw.
    fn has_confirmed(&self, me: &Me) -> bool {
        let mut rings = self.ring().into_iter().flat_map(|ring| ring.history());
        me.seat.is_some_and(|seat| rings.any(|ring| ring.draw.tags.contains_key(&seat)))
    }

    /// A repair shows the relay its author's slot.
    pub(super) fn repairing(&self, me: &Me) -> Disclosure {
        self.drawing(me).because_of(self.departure.unwrap_or(Position::MAX), self.ask_about_leavers(me))
    }

    /// The removal may be forged for this agent alone. So until it is backed, a leaver's Santa must act like anyone else.
    /// `None` once their repair is due.
    pub(super) fn until_repair(
        &self,
        me: &Me,
        ring: &Ring,
        can_repair: bool,
        like_anyone: impl FnOnce() -> NextStep,
    ) -> Option<NextStep> {
        if can_repair && self.departure.is_some_and(|entry| me.is_backed(entry)) {
            return None;
        }
        let is_overdue = !self.signatures.can_back(me) || me.now >= ring.changed_at + DAY;
        Some(like_anyone()).filter(|step| !(can_repair && is_overdue && matches!(step, Err(Pause::Wait))))
    }

    fn ask_about_leavers(&self, me: &Me) -> Phrase {
        phrase!("santa-ask-gone", who = self.leavers(me))
    }

    /// It leaves out those who have come back since, unless there is nobody else to name.
    pub(super) fn leavers(&self, me: &Me) -> Vec<Seat> {
        let mut who = self.left_after_close.clone();
        who.retain(|&seat| me.roster.seat_of_user(me.roster[seat].person.id).is_none());
        if who.is_empty() { self.left_after_close.clone() } else { who }
    }

    /// A leaver gives up their slot, if it is still there.
    fn farewell(&self, me: &Me, secret: &Scalar, rng: &mut Rng) -> Option<Message> {
        match &self.stage {
            Stage::Lobby(lists) | Stage::Pass(lists) => lists.withdrawal(me.binding, secret, rng),
            Stage::Draw(_) => None,
            Stage::Ring(ring) => {
                let slot = ring.lane().slot_of(secret)?;
                let is_due = ring.takes_repairs() && !ring.cut.contains(&slot);
                is_due.then(|| match self.version.is_first {
                    true => Message::Leave(ring.open(me.binding, slot, secret, rng)),
                    false => ring.farewell(me, slot, secret, rng),
                })
            }
        }
    }

    fn rewish(&self, me: &Me, seat: Seat, wishes: Wishes, rng: &mut Rng) -> NextStep {
        let secret = self.secret(me);
        let lane = match &self.stage {
            Stage::Ring(ring) if self.version.is_first => {
                let mailbox = Mailbox::new(me, ring, &secret).ok_or(Pause::Wait)?;
                return self.mail(me, ring, player_v1::introduction(me, seat, &mailbox, wishes, rng), None);
            }
            _ if !self.takes_edit(seat) => return Err(Pause::Refuse(phrase!("santa-edits-spent"))),
            Stage::Ring(ring) if ring.takes_parcel(seat, me.roster) => Some(ring.lane()),
            Stage::Draw(draw) if draw.takes_parcels(me.roster) && draw.tags.contains_key(&seat) => Some(&draw.lanes[0]),
            _ => None,
        };
        let parcel = lane.map(|lane| wishes.parcel(me, self.version, lane, &secret, rng).ok_or(Pause::Wait));
        Ok(Step::Send(Message::Rewish { parcel: parcel.transpose()?, kept: wishes.keep(me, self.version, rng) }))
    }

    fn avoid(&self, me: &Me, seat: Seat) -> NextStep {
        let offer = view::avoid_offer(self, me, seat).ok_or(Pause::Refuse(phrase!("santa-rule-exists")))?;
        let avoided = me.ask(offer, |answer| {
            let seats: Option<Vec<_>> = answer.iter().map(|value| value.parse().ok().map(Seat)).collect();
            let seats = seats.filter(|seats| !seats.is_empty()).ok_or(phrase!("santa-avoid-whom"))?;
            self.avoiding(me.roster, seat, &seats).map(|_| seats)
        })?;
        Ok(Step::Send(Message::Avoid(avoided)))
    }

    /// Tags the lanes, unless `object` has another step to take once the owner has confirmed the group.
    pub(super) fn confirm(
        &self,
        me: &Me,
        draw: &Draw,
        rng: &mut Rng,
        object: impl FnOnce(&mut Rng) -> Result<Option<Step<Message>>, Pause>,
    ) -> NextStep {
        if draw.departure.is_some_and(|entry| !me.is_backed(entry)) && self.signatures.is_owed(me) {
            return Ok(Step::Send(Message::Seen));
        }
        me.permit(&self.tagging(me))?;
        if !draw.dictated.is_empty() && !self.has_confirmed(me) {
            me.warn(phrase!("santa-warn-dictated", who = draw.dictated.to_vec()))?;
        }
        if let Some(step) = object(rng)? {
            return Ok(step);
        }
        let secret = self.secret(me);
        let wishes = Wishes::own(self, me);
        if let Some(spare) = self.ring().and_then(|ring| ring.spare(me, &secret, &wishes, rng)) {
            return Ok(Step::Send(Message::Spare(Box::new(spare))));
        }
        let tags = draw.tag(me.binding, &secret, rng).ok_or(Pause::Wait)?;
        let seal = || wishes.parcel(me, self.version, &draw.lanes[0], &secret, rng).ok_or(Pause::Wait);
        let parcel = draw.takes_parcels(me.roster).then(seal).transpose()?;
        Ok(Step::Send(Message::Confirm { tags, parcel }))
    }

    fn in_ring(&self, me: &Me, seat: Seat, mailbox: &Mailbox, rng: &mut Rng) -> NextStep {
        let ring = mailbox.ring;
        let giftee = Giftee::at(me, seat, mailbox);
        // Before the member has tagged, the giftee may be a fake, who could time the write.
        if let Giftee::Known(known, _) = giftee
            && ring.draw.tags.contains_key(&seat)
            && let Some(note) = past_giftees::note(me, known)
        {
            return Ok(Step::Remember(note));
        }
        if let Some(letter) = typed_letter(me, mailbox, &giftee, rng)? {
            return self.mail(me, ring, letter, None);
        }
        if ring.draw.is_in_doubt(me) && self.signatures.is_owed(me) {
            return Ok(Step::Send(Message::Seen));
        }
        if ring.owes_parcel(seat, me.roster) && ring.reveal.is_none() {
            let parcel = Wishes::own(self, me).parcel(me, self.version, ring.lane(), mailbox.secret, rng);
            return send(parcel.map(Message::Parcel));
        }
        if let Some(reveal) = &ring.reveal {
            if reveal.is_over || !ring.unrevealed(me.roster).contains(&seat) {
                return Err(Pause::Wait);
            }
            if self.signatures.is_owed(me) {
                return Ok(Step::Send(Message::Seen));
            }
            if me.is_backed(reveal.began) {
                me.confirm(phrase!("santa-ask-reveal"), None)?;
            }
            return Ok(Step::Send(Message::Reveal(ring.open(me.binding, mailbox.slot, mailbox.secret, rng))));
        }
        if self.version.is_first {
            return self.repair_v1(me, seat, mailbox, &giftee, rng);
        }
        self.follow_changes(me, seat, mailbox, &giftee, rng)
    }
}

/// What the owner has asked to send.
fn typed_letter(me: &Me, mailbox: &Mailbox, giftee: &Giftee, rng: &mut Rng) -> Result<Option<Vec<u8>>, Pause> {
    for id in view::LETTERS.into_iter().filter(|id| me.given(id).is_some()) {
        let offer =
            view::letter_offers(me, &mailbox.earlier(me), mailbox, giftee).into_iter().find(|offer| offer.id == id);
        let offer = offer.ok_or(Pause::Refuse(phrase!("santa-letter-not-now")))?;
        let text = me.ask(offer, |answer| read_text(answer, LONGEST_TEXT))?;
        let (to, content) = match id {
            view::SENT => (mailbox.giftee(), Content::GiftSent),
            view::RECEIVED => (mailbox.santa(), Content::GiftReceived),
            _ if text.is_empty() => continue,
            view::TO_GIFTEE => (mailbox.giftee(), Content::Text(text.to_string())),
            _ => (mailbox.santa(), Content::Text(text.to_string())),
        };
        return Ok(Some(mailbox.write(me, Some(to), content, rng)));
    }
    Ok(None)
}
