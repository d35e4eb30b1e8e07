//! Opening keys and replaying a deal.
//!
//! An opening states what its secret shows. That statement is checked like a proof, and the replay runs
//! on the statements alone, so a history that was verified once is folded again without a single power.

use std::collections::BTreeSet;
use std::sync::Arc;

use tamada_crypto::AgeIdentity;
use tamada_crypto::sra::{Residue, SraKey};
use tamada_engine::transcript::{Position, Seat};
use tamada_engine::{Context, Fault, Violation};
use zeroize::Zeroizing;

use super::deal::{Deal, HandOver};
use super::findings::{Findings, Places, WHOLE_DECK, places};
use super::keys::Secret;
use super::{DECK, HAND_OVER, OPENING, PICK, UNLOCK};
use crate::poker::cards::{Card, DECK_SIZE};
use crate::poker::game::SHOW;
use crate::poker::rules::Hand;
use crate::poker::settings::Audit;

impl Deal {
    /// Those whom the audit asks for their keys, and who have not opened them.
    pub(super) fn unopened(&self, hand: &Hand, audit: Audit) -> Vec<Seat> {
        let winners = hand.winnings();
        let asked = self.order.seats.iter().filter(|seat| audit == Audit::All || winners.contains_key(seat));
        asked.copied().filter(|seat| !self.opened.contains_key(seat)).collect()
    }

    /// Takes an opening, and gives the first fault that the keys opened so far prove.
    pub(super) fn open(
        &mut self,
        cx: &Context,
        seat: Seat,
        secret: [u8; 32],
        findings: Findings,
    ) -> Result<Option<Fault>, Violation> {
        Violation::OUT_OF_TURN.unless(!self.opened.contains_key(&seat))?;
        if !cx.checks.skips() {
            let secret = Secret(Zeroizing::new(secret));
            OPENING.unless(secret.identity().recipient() == *self.keys[&seat].recipient)?;
            OPENING.unless(self.examine(seat, &secret) == findings)?;
        }
        self.opened.insert(seat, Arc::new(findings));
        Ok(self.first_fault())
    }

    pub(super) fn examine(&self, seat: Seat, secret: &Secret) -> Findings {
        let layer = self.layer(secret);
        let cards = self.read_cards(seat, &layer);
        if seat == self.dealer() {
            return Findings { cards, misdeal: self.misdeal(&layer), ..Findings::default() };
        }
        let identity = secret.identity();
        let steps = self.hand_overs.iter();
        let received = |step: &Arc<HandOver>| Some((step.entry, self.read_stock(step, &identity)?));
        let taken = |step: &Arc<HandOver>| Some((step.entry, self.find_picks(step, &layer)?));
        Findings {
            received: steps.clone().filter(|step| step.to == seat).filter_map(received).collect(),
            taken: steps.filter(|step| step.from == seat).filter_map(taken).collect(),
            cards,
            misdeal: None,
        }
    }

    pub(super) fn read_cards(&self, seat: Seat, layer: &SraKey) -> Vec<Option<Card>> {
        self.given_to(seat).into_iter().map(|(_, number)| read_card(number, layer)).collect()
    }

    pub(super) fn read_stock(&self, step: &HandOver, identity: &AgeIdentity) -> Option<Places> {
        let stock = Places::from_le_bytes(identity.open(&step.stock.0)?[..].try_into().ok()?);
        let earlier = self.hand_overs.iter().filter(|other| other.entry <= step.entry);
        let taken: usize = earlier.clone().map(|other| other.locked.len() + other.served.len()).sum();
        let served = earlier.filter(|_| !self.is_first_version).fold(0, |all, other| all | places(&other.served));
        let is_whole =
            stock & (served | !WHOLE_DECK) == 0 && stock.count_ones() as usize + taken == usize::from(DECK_SIZE);
        is_whole.then_some(stock)
    }

    fn find_picks(&self, step: &HandOver, layer: &SraKey) -> Option<Places> {
        step.locked.iter().try_fold(0, |places: Places, locked| {
            let picked = layer.unlock(locked);
            Some(places | 1 << self.deck.iter().position(|card| *card == picked)?)
        })
    }

    fn misdeal(&self, layer: &SraKey) -> Option<Position> {
        let cards: BTreeSet<Card> = self.deck.iter().filter_map(|number| read_card(number, layer)).collect();
        if cards.len() != self.deck.len() {
            return Some(self.deck_entry);
        }
        let mut answers = self.locked().zip(self.returned.iter());
        answers.find_map(|((_, locked), (entry, returned))| (layer.unlock(locked) != *returned).then_some(*entry))
    }

    /// Picks come first: a player whose picks were no cards cannot blame the dealer for what came back.
    pub(super) fn first_fault(&self) -> Option<Fault> {
        let by_seat = || self.opened.iter().find_map(|(&seat, findings)| self.card_fault(seat, findings));
        self.stock_fault().or_else(by_seat)
    }

    /// Follows the stock from hand to hand, as far as the opened keys show it.
    fn stock_fault(&self) -> Option<Fault> {
        let mut stock = Some(WHOLE_DECK);
        for step in &self.hand_overs {
            let blame = |rule| Some(Fault { seat: step.from, entry: step.entry, rule });
            let taken = match self.opened.get(&step.from).map(|findings| findings.taken.get(&step.entry)) {
                Some(None) => return blame(PICK),
                Some(Some(own)) => Some(own | places(&step.served)),
                None => step.locked.is_empty().then(|| places(&step.served)),
            };
            let passed = match self.opened.get(&step.to).map(|findings| findings.received.get(&step.entry)) {
                Some(None) => return blame(HAND_OVER),
                passed => passed.flatten().copied(),
            };
            if let Some((stock, taken)) = stock.zip(taken) {
                if taken & !stock != 0 {
                    return blame(PICK);
                }
                if passed.is_some_and(|passed| passed != stock & !taken) {
                    return blame(HAND_OVER);
                }
            }
            stock = passed;
        }
        None
    }

    fn card_fault(&self, seat: Seat, findings: &Findings) -> Option<Fault> {
        // Different places of an honest deck hold different cards.
        let picked = findings.picked().count_ones() as usize;
        let own_picks = self.locked().filter(|(owner, _)| *owner == seat).count();
        let must_differ = !self.is_first_version && seat != self.dealer() && picked == own_picks;
        let mut seen = BTreeSet::new();
        let mut given = self.given_to(seat).into_iter().zip(&findings.cards);
        let no_card = given.find(|(_, card)| card.is_none_or(|card| !seen.insert(card) && must_differ));
        let no_card = no_card.map(|((entry, _), _)| entry);
        if let Some(entry) = findings.misdeal.or(no_card) {
            let rule = if entry == self.deck_entry { DECK } else { UNLOCK };
            return Some(Fault { seat: self.dealer(), entry, rule });
        }
        let &(entry, claim) = self.claims.get(&seat)?;
        let held = self.kept(seat, &findings.cards);
        (!claim.iter().all(|card| held.contains(card))).then_some(Fault { seat, entry, rule: SHOW })
    }
}

pub(super) fn read_card(number: &Residue, layer: &SraKey) -> Option<Card> {
    layer.unlock(number).decode()?.try_into().ok()
}
