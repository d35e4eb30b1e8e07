//! A player's part in the deal, the draw and the audit.

use std::sync::Arc;

use rand::seq::SliceRandom;
use serde_json::{Value, json};
use tamada_crypto::sra::Residue;
use tamada_crypto::{AgeRecipient, Rng};
use tamada_engine::transcript::{Blob, Seat};
use tamada_engine::{Choice, Disclosure, Form, Me, Note, Pause, Phrase, phrase};

use super::deal::{Deal, Duty};
use super::findings::{Places, WHOLE_DECK, places};
use super::keys::Secret;
use super::{Draw, HELD, Move, Play};
use crate::poker::cards::{Card, DECK_SIZE};
use crate::poker::dealer::{Cards, DealerPlayer, Turn};
use crate::poker::rules::Hand;
use crate::poker::view::Stage;
use crate::poker::wording::spell;

/// The note of a key whose secret has left this device.
const PUBLISHED: &str = "published-key";

impl DealerPlayer for Draw {
    const DEMO_HANDS: u32 = 2;

    fn key(me: &Me, _: &mut Rng) -> AgeRecipient {
        Secret::of(me, 0).identity().recipient()
    }

    fn due_move(&self, turn: &Turn, hand: Option<&Hand>, rng: &mut Rng) -> Result<Move, Pause> {
        let deal = self.deal.as_ref().ok_or(Pause::Wait)?;
        let secret = deal.secret(turn.me, turn.seat).ok_or(Pause::Wait)?;
        let play = if turn.stage == Stage::Audit || deal.is_wronged(turn.seat, &secret) {
            Play::Open { secret: *secret.0, findings: deal.examine(turn.seat, &secret) }
        } else if turn.me.recall(PUBLISHED) == Some(&deal.key_name(turn.seat)) {
            return Err(Pause::Refuse(phrase!("draw-key-published")));
        } else {
            deal.play(turn, &secret, hand, rng)?
        };
        let next = || Secret::of(turn.me, deal.keys[&turn.seat].number + 1).identity().recipient();
        Ok(Move { play, next_key: (self.owes_key(turn.seat) == Some(true)).then(next) })
    }

    fn showing(&self, turn: &Turn, _: &mut Rng) -> Option<[Card; HELD]> {
        self.deal.as_ref()?.held(turn.me, turn.seat).try_into().ok()
    }

    /// A deal's secret follows from the seed alone, so a second device could be led to publish it at any point.
    fn disclosure(&self, _: Option<&Move>) -> Disclosure {
        Disclosure::none().once_since(0)
    }

    /// The relay sees an opening whether or not it records it. If the key was not replaced yet, it may then come up again.
    fn note_before(&self, me: &Me, step: &Move) -> Option<Note> {
        let (Play::Open { .. }, Some(_)) = (&step.play, &step.next_key) else { return None };
        let name = self.deal.as_ref()?.key_name(me.seat?);
        (me.recall(PUBLISHED) != Some(&name)).then(|| me.note(PUBLISHED, name))
    }

    /// Slips two more aces of spades into the deck.
    fn cheat(&self, me: &Me, step: &mut Move, rng: &mut Rng) -> bool {
        let layer = self.deal.as_ref().zip(me.seat).and_then(|(deal, seat)| Some(deal.layer(&deal.secret(me, seat)?)));
        let (Play::Deck(deck), Some(layer)) = (&mut step.play, layer) else {
            return false;
        };
        let aces = [(); 2].map(|()| Residue::encode(DECK_SIZE - 1, rng));
        deck.splice(..aces.len(), layer.lock(&aces));
        true
    }
}

impl Deal {
    fn key_name(&self, seat: Seat) -> Value {
        json!([seat, self.keys[&seat].number])
    }

    /// Whether opening this player's keys now would prove someone else's fault.
    fn is_wronged(&self, seat: Seat, secret: &Secret) -> bool {
        if seat == self.dealer() {
            return false;
        }
        let mut opened = self.clone();
        opened.opened.insert(seat, Arc::new(self.examine(seat, secret)));
        opened.first_fault().is_some_and(|fault| fault.seat != seat)
    }

    fn play(&self, turn: &Turn, secret: &Secret, hand: Option<&Hand>, rng: &mut Rng) -> Result<Play, Pause> {
        let (_, duty) = self.duty(hand).ok_or(Pause::Wait)?;
        let discards = match hand {
            Some(hand) if duty.is_a_draw() => self.choose_discards(turn, hand)?,
            _ => 0,
        };
        let mut pick = |count, to| {
            let stock = self.stock(secret).ok_or(Pause::Wait)?;
            let mut picks: Vec<u8> = (0..DECK_SIZE).filter(|place| stock >> place & 1 == 1).collect();
            picks.shuffle(rng);
            // A doctored stock may hold a place a second time, and a hand with a card twice cannot be shown.
            let own = self.examine(turn.seat, secret).picked();
            picks.sort_by_key(|place| own >> place & 1);
            picks.truncate(count);
            let rest = self.seal(stock & !places(&picks), to);
            Ok((picks, rest))
        };
        Ok(match duty {
            Duty::Deck => {
                let mut cards: Vec<_> = Card::deck().map(|card| Residue::encode(card.index(), rng)).collect();
                cards.shuffle(rng);
                Play::Deck(self.layer(secret).lock(&cards))
            }
            Duty::Take { to } => {
                let count = hand.map_or(HELD, |_| discards.count_ones() as usize);
                let (picks, stock) = pick(count, to)?;
                Play::Take { discards, locked: self.lock(secret, &picks), to, stock }
            }
            Duty::Pass { to } => Play::Pass { to, stock: pick(0, to)?.1 },
            Duty::Discard => Play::Discard(discards),
            Duty::Serve { count } => {
                let (places, stock) = pick(count, turn.seat)?;
                Play::Serve { places, stock }
            }
            Duty::Unlock => {
                let layer = self.layer(secret);
                Play::Unlock(self.still_locked().map(|locked| layer.unlock(locked)).collect())
            }
        })
    }

    /// For its holder.
    pub(super) fn stock(&self, secret: &Secret) -> Option<Places> {
        self.hand_overs.last().map_or(Some(WHOLE_DECK), |step| self.read_stock(step, &secret.identity()))
    }

    pub(super) fn seal(&self, stock: Places, to: Seat) -> Blob {
        Blob(self.keys[&to].recipient.seal(&stock.to_le_bytes()))
    }

    pub(super) fn lock(&self, secret: &Secret, picks: &[u8]) -> Vec<Residue> {
        self.layer(secret).lock(picks.iter().map(|&place| &self.deck[usize::from(place)]))
    }

    /// The clock keeps all five.
    fn choose_discards(&self, turn: &Turn, hand: &Hand) -> Result<u8, Pause> {
        let (held, most) = (self.held(turn.me, turn.seat), self.most_discards(hand));
        let choice = |card: &Card| Choice { value: card.to_string(), label: Phrase::just(spell(&[*card])) };
        let form = Form::Choose { choices: held.iter().map(choice).collect(), fewest: 0, most };
        turn.decide((phrase!("draw-ask-discard", cards = spell(&held), most = most), form), 0, |values| {
            let words = values.iter().flat_map(|value| value.split([' ', ','])).filter(|word| !word.is_empty());
            let mut discards = 0_u8;
            for word in words {
                let index = held.iter().position(|card| word.parse() == Ok(*card));
                discards |= 1 << index.ok_or_else(|| phrase!("draw-not-held", card = word))?;
            }
            if discards.count_ones() as usize > most {
                return Err(phrase!("draw-too-many", most = most));
            }
            Ok(discards)
        })
    }
}
