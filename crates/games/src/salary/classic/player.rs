//! One member's part in a ring sum.

use tamada_crypto::{AgeIdentity, Rng, Scalar};
use tamada_engine::transcript::{Blob, Seat};
use tamada_engine::{Disclosure, Me, Pause, Phrase, Player, Question, ScriptedPlayer, Step, View};
use zeroize::Zeroizing;

use super::messages::{Label, MEMO_LEN, Message, Objection, Opening};
use super::state::{Committed, Member, Ring, Turn};
use crate::salary::past::Past;
use crate::salary::{consent, figure, view};

const MEMO: &str = "amount";

impl Player for Ring {
    fn act(&self, me: &Me, rng: &mut Rng) -> Result<Step<Message>, Pause> {
        let Some(seat) = me.seat else {
            let memo = memo(me, figure::ask(&self.terms, me)?, rng);
            return Ok(Step::Send(Message::Join { recipient: identity(me).recipient(), memo }));
        };
        let member = self.members.get(&seat).ok_or(Pause::Wait)?;
        let note = consent::unremembered(me, self.started, [self.order.as_slice()]);
        let has_added = self.order.iter().take(self.turns).any(|&other| other == seat);
        if let Some(note) = note.clone().filter(|_| has_added) {
            return Ok(Step::Remember(note));
        }
        let amount = own_amount(me, member).ok_or_else(figure::unreadable)?;
        if self.order.is_empty() {
            let amount = figure::correction(&self.terms, me, amount, member.corrections)?;
            return Ok(Step::Send(Message::Correct { memo: memo(me, amount, rng) }));
        }
        let (_, turn) = self.turn().filter(|&(due, _)| due == seat).ok_or(Pause::Wait)?;
        if !has_added {
            figure::mind_late_correction(&self.terms, me, amount)?;
            me.permit(&consent::adding(self.shown_terms()))?;
            consent::mind_subtraction(me, &self.order, &Past::default())?;
        }
        if let Some(note) = note {
            return Ok(Step::Remember(note));
        }
        let message = match turn {
            Turn::Start | Turn::Pass | Turn::Return => self.add(me, seat, turn, amount, rng),
            Turn::Announce => self.announce(me),
            Turn::Rule => self.rule(me),
        };
        Ok(Step::Send(message.unwrap_or(Message::Object(Objection::Unreadable))))
    }

    fn disclosure(&self, _: &Me, message: &Message) -> Disclosure {
        match message {
            Message::Join { .. } | Message::Correct { .. } | Message::Object(_) => Disclosure::none(),
            Message::Start { .. }
            | Message::Pass { .. }
            | Message::Return { .. }
            | Message::Announce { .. }
            | Message::Rule { .. } => consent::adding(self.shown_terms()),
        }
    }

    fn view(&self, me: &Me) -> View {
        let member = me.seat.and_then(|seat| self.members.get(&seat));
        let own = member.and_then(|member| own_amount(me, member));
        view::of(&self.terms, own, self.order.is_empty(), self.total(), None, None)
    }
}

/// Each of these gives `None` for a hand-over that does not open, or does not match its commitment.
impl Ring {
    pub(super) fn received(&self, me: &Me) -> Option<Opening> {
        let from = *self.order.get(self.turns.checked_sub(1)?)?;
        Opening::open(&self.running, &identity(me), Label::total(me.game(), from))
    }

    fn add(&self, me: &Me, seat: Seat, turn: Turn, amount: u64, rng: &mut Rng) -> Option<Message> {
        let before = match turn {
            Turn::Start => mask(me),
            _ => self.received(me)?,
        };
        let total = Opening {
            value: before.value + Scalar::from(amount),
            blinding: if turn == Turn::Return { Scalar::random(rng) } else { Scalar::ZERO },
        };
        let seal = |to| total.seal(&self.members[&to].recipient, Label::total(me.game(), seat));
        let sealed = seal(self.order[(self.turns + 1) % self.order.len()]);
        Some(match turn {
            Turn::Start => Message::Start { mask: before.commitment(), sealed },
            Turn::Pass => Message::Pass { sealed },
            _ => Message::Return { total: total.commitment(), sealed, for_arbiter: self.arbiter_seat().map(seal) },
        })
    }

    fn announce(&self, me: &Me) -> Option<Message> {
        let (total, mask) = (self.masked_total.opened_by(self.received(me)?)?, mask(me));
        let Some(total) = self.total_of(&(total.value - mask.value)) else {
            return Some(Message::Object(Objection::OutOfBounds));
        };
        let seal = |to| mask.seal(&self.members[&to].recipient, Label::mask(me.game()));
        Some(Message::Announce { sum: total.sum, for_arbiter: self.arbiter_seat().map(seal) })
    }

    fn rule(&self, me: &Me) -> Option<Message> {
        let total = self.masked_total.open(me, Label::total(me.game(), *self.order.last()?))?;
        let mask = self.mask.open(me, Label::mask(me.game()))?;
        Some(Message::Rule { sum: total.value - mask.value, blinding: total.blinding - mask.blinding })
    }
}

impl Committed {
    /// For the arbiter.
    pub(super) fn open(&self, me: &Me, label: Label) -> Option<Opening> {
        self.opened_by(Opening::open(self.for_arbiter.as_ref()?, &identity(me), label)?)
    }

    fn opened_by(&self, opening: Opening) -> Option<Opening> {
        (self.point == Some(opening.commitment())).then_some(opening)
    }
}

fn identity(me: &Me) -> AgeIdentity {
    AgeIdentity::derive(me.secrets, "hand-over", 0)
}

fn mask(me: &Me) -> Opening {
    Opening { value: *me.secrets.scalar("mask", 0), blinding: *me.secrets.scalar("mask blinding", 0) }
}

fn memo(me: &Me, amount: u64, rng: &mut Rng) -> Blob {
    let bytes = Zeroizing::new(amount.to_le_bytes());
    Blob(me.secrets.seal_to_self(MEMO, bytes.as_slice(), MEMO_LEN, rng))
}

fn own_amount(me: &Me, member: &Member) -> Option<u64> {
    let bytes = me.secrets.open_from_self(MEMO, &member.memo.0)?;
    Some(u64::from_le_bytes(*bytes.first_chunk()?))
}

impl ScriptedPlayer for Ring {
    const DEMO_OPTIONS: &'static str = "EUR yearly gross smallest=3";

    fn sample(&self, _me: &Me, friend: usize, _question: &Question, _rng: &mut Rng) -> Vec<Phrase> {
        figure::sample(&self.terms, friend)
    }

    /// The starter lies about the sum. With no arbiter, only an impossible sum can be caught.
    fn cheat(&self, _me: &Me, message: &mut Message, _rng: &mut Rng) -> bool {
        let Message::Announce { sum, .. } = message else {
            return false;
        };
        *sum = match self.arbiter {
            Some(_) => *sum + 1,
            None => self.terms.sums(self.order.len()).end() + 1,
        };
        true
    }
}
