//! One member's part in a classic draw.

use serde_json::json;
use tamada_crypto::Rng;
use tamada_engine::transcript::{Blob, Fixed};
use tamada_engine::{Disclosure, Me, Pause, Phrase, Player, Question, ScriptedPlayer, Step, View, phrase};

use super::attempt::{Place, Stage};
use super::messages::{HandOver, Message, Opening};
use super::numbers::{Numbers, starting_size};
use super::sight::{Sight, keys, seed};
use super::state::{Draw, Phase};
use super::view;

/// The note of the attempt that this device has accepted. The relay may hold an acceptance that it does not show.
const ACCEPTED: &str = "accepted-attempt";

impl Player for Draw {
    fn act(&self, me: &Me, rng: &mut Rng) -> Result<Step<Message>, Pause> {
        let Some(seat) = me.seat else {
            let is_given = |id| me.given(id).is_some_and(|texts| texts.iter().any(|text| !text.is_empty()));
            if is_given("wish") || is_given("address") {
                me.confirm(phrase!("santa-classic-no-wishes"), None)?;
            }
            return Ok(Step::Send(Message::Join(keys(me, 1).identity.recipient())));
        };
        let place = self.awaited_place(seat).ok_or(Pause::Wait)?;
        let message = match self.phase {
            Phase::Drawing => self.draw(me, place, rng).unwrap_or_else(|| Message::Call(self.opening(me))),
            Phase::Opening => Message::Open(self.opening(me)),
            _ => Message::Reveal(self.opening(me).seed),
        };
        match message {
            Message::Accept if !self.has_accepted(me) => {
                me.permit(&self.disclosure(me, &message))?;
                return Ok(Step::Remember(me.note(ACCEPTED, json!(self.attempt.number))));
            }
            Message::Open(_) | Message::Reveal(_) if self.may_stand_elsewhere(me) && self.signatures.is_owed(me) => {
                return Ok(Step::Send(Message::Seen));
            }
            Message::Reveal(_) if me.is_backed(self.step_opened) => {
                me.confirm(phrase!("santa-ask-reveal"), None)?;
            }
            _ => {}
        }
        Ok(Step::Send(message))
    }

    fn disclosure(&self, me: &Me, message: &Message) -> Disclosure {
        // The relay chooses the kind of draw.
        let terms = vec![phrase!("santa-classic-leak")];
        let drawing = Disclosure::none().to_group(phrase!("santa-confirm"), terms).once_since(0);
        match message {
            Message::Join(_) | Message::Seen => Disclosure::none(),
            Message::Reveal(_) => drawing.because_of(self.step_opened, phrase!("santa-ask-reveal")),
            Message::Open(_) if self.may_stand_elsewhere(me) => {
                drawing.because_of(self.step_opened, phrase!("santa-classic-ask-called-off"))
            }
            // The relay could remove most members for the rest alone. After a real departure the picks have backed it.
            Message::Accept if let Some(entry) = self.departure => {
                let gone = me.roster.at_close().iter().copied().filter(|seat| !self.members.contains_key(seat));
                drawing.because_of(entry, phrase!("santa-ask-gone", who = Vec::from_iter(gone)))
            }
            Message::Pick { .. }
            | Message::Swap(_)
            | Message::Coin(_)
            | Message::Accept
            | Message::Call(_)
            | Message::Open(_) => drawing,
        }
    }

    fn view(&self, me: &Me) -> View {
        view::of(self, me)
    }
}

impl Draw {
    /// Whether the others may have been shown that this attempt stands.
    fn may_stand_elsewhere(&self, me: &Me) -> bool {
        self.has_accepted(me) && !self.is_called
    }

    fn has_accepted(&self, me: &Me) -> bool {
        let place = me.seat.and_then(|seat| self.attempt.place(seat));
        place.is_some_and(|place| self.attempt.acceptances.contains_key(&place))
            || me.recall(ACCEPTED) == Some(&json!(self.attempt.number))
    }

    pub fn opening(&self, me: &Me) -> Opening {
        let number = self.attempt.number;
        Opening { seed: Fixed(*seed(me, number)), next: keys(me, number + 1).identity.recipient() }
    }

    /// Seals `passed` to the person after `place`.
    pub fn hand_over(&self, place: Place, passed: &Numbers, memo: Blob) -> HandOver {
        let next = &self.attempt.recipients[(place + 1) % self.attempt.people()];
        HandOver { sealed: Blob(next.seal(&passed.to_bytes())), memo }
    }

    /// The next step of the attempt, or `None` when it cannot stand.
    fn draw(&self, me: &Me, place: Place, rng: &mut Rng) -> Option<Message> {
        let (attempt, keys) = (&self.attempt, keys(me, self.attempt.number));
        let sight = Sight::of(attempt, place, &keys);
        if sight.trouble(attempt, place).is_some() {
            return None;
        }
        Some(match attempt.stage() {
            Stage::Picking(_) => {
                let start = (place == 0).then(|| Numbers::random(starting_size(attempt.people()), rng));
                let set = start.as_ref().or(sight.set.as_ref())?;
                let pick = set.choose(rng)?;
                let memo = keys.memo(pick, start.as_ref(), rng);
                Message::Pick {
                    hand_over: self.hand_over(place, &set.without(pick), memo),
                    coin: attempt.coin_commitment(place, &keys.coin()),
                }
            }
            Stage::Swapping(_) => {
                let stand_in = sight.stand_ins()?.choose(rng)?;
                let list = sight.list?.swapping(sight.pick?, stand_in);
                Message::Swap(self.hand_over(place, &list, keys.memo(stand_in, None, rng)))
            }
            Stage::Tossing => Message::Coin(keys.coin()),
            Stage::Checking | Stage::Accepted => Message::Accept,
        })
    }
}

impl ScriptedPlayer for Draw {
    /// The game asks nothing but confirmations.
    fn sample(&self, _me: &Me, _friend: usize, _question: &Question, _rng: &mut Rng) -> Vec<Phrase> {
        Vec::new()
    }

    /// Dislikes their giftee, and calls for a new attempt.
    fn cheat(&self, me: &Me, message: &mut Message, _rng: &mut Rng) -> bool {
        let suits = matches!(message, Message::Accept);
        if suits {
            *message = Message::Call(self.opening(me));
        }
        suits
    }
}
