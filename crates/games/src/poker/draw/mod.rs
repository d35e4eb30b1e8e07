//! Classic five-card draw: the button deals under a commutative cipher, and an audit follows each hand.

mod audit;
mod deal;
mod findings;
mod keys;
mod player;
mod snapshot;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use deal::{Deal, Duty};
use findings::Findings;
use keys::Key;
use serde::{Deserialize, Serialize};
use tamada_crypto::AgeRecipient;
use tamada_crypto::sra::Residue;
use tamada_engine::transcript::{Blob, Position, Seat};
use tamada_engine::{Context, Fault, Info, Outcome, Phrase, Violation, phrase};

use super::cards::Card;
use super::dealer::{Dealer, Due, Order, Patience};
use super::game::{BET, SHOW, VERBS};
use super::rules::{DRAW_ROUNDS, Hand, MIN_PLAYERS, Phase};
use super::settings::{Audit, Settings};
use super::view::{Stage, Variant};

const HELD: usize = 5;
/// Six hands leave 22 cards, which is the usual draw of three each.
const MOST_PLAYERS: usize = 6;

const DECK: Violation = Violation("rule-draw-deck");
const PICK: Violation = Violation("rule-draw-pick");
const HAND_OVER: Violation = Violation("rule-draw-hand-over");
const UNLOCK: Violation = Violation("rule-draw-unlock");
const OPENING: Violation = Violation("rule-draw-opening");
const FALSE_ALARM: Violation = Violation("rule-draw-false-alarm");

/// One player's step in a deal of draw.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Move {
    play: Play,
    /// The author's key for their next deal. It comes with their first move in this one.
    next_key: Option<AgeRecipient>,
}

/// `stock` is the set of places in the deck that nobody has taken, sealed with age.
#[derive(Clone, Serialize, Deserialize)]
enum Play {
    /// The 52 cards under the dealer's layer, in random order.
    Deck(Vec<Residue>),
    /// A player's picks with their own layer added. `discards` has a bit for each of their first five cards.
    Take { discards: u8, locked: Vec<Residue>, to: Seat, stock: Blob },
    /// The stock, to the first player who draws.
    Pass { to: Seat, stock: Blob },
    /// The dealer's own discards.
    Discard(u8),
    /// The places picked for the dealer. The author keeps the stock.
    Serve { places: Vec<u8>, stock: Blob },
    /// All picks that are still out, with the dealer's layer taken off.
    Unlock(Vec<Residue>),
    /// In the audit, or earlier to prove a fault.
    Open { secret: [u8; 32], findings: Findings },
}

/// The dealing of five-card draw, from hand to hand.
#[derive(Clone)]
pub(crate) struct Draw {
    version: u32,
    audit: Audit,
    /// Each player's newest key.
    keys: BTreeMap<Seat, Key>,
    deal: Option<Deal>,
    audited: u32,
    unaudited: u32,
    /// Everyone who has left a hand without opening the keys that its audit asked for.
    absentees: BTreeSet<Seat>,
}

impl Dealer for Draw {
    const INFO: Info = Info {
        protocol: "poker-classic/2",
        game: "poker",
        classic: true,
        fewest: MIN_PLAYERS,
        most: MOST_PLAYERS,
        late_joins: true,
        largest_message: 16_384,
        mail_size: None,
        verbs: VERBS,
    };
    const VARIANT: Variant = Variant::Draw;
    const ROUNDS: u8 = DRAW_ROUNDS;
    const PROVES_SHOWN_CARDS: bool = false;
    const RULES: &'static [Violation] =
        &[Violation::MALFORMED, Violation::OUT_OF_TURN, BET, SHOW, DECK, PICK, HAND_OVER, UNLOCK, OPENING, FALSE_ALARM];

    type Key = AgeRecipient;
    type Move = Move;
    type Parting = ();
    /// A claim, which the audit checks.
    type Showing = [Card; HELD];
    type Cards = Deal;

    fn new(settings: &Settings, version: u32) -> Self {
        let audit = settings.audit.unwrap_or(Audit::All);
        Self { version, audit, keys: BTreeMap::new(), deal: None, audited: 0, unaudited: 0, absentees: BTreeSet::new() }
    }

    fn join(&mut self, _: &mut Context, seat: Seat, key: AgeRecipient) -> Result<(), Violation> {
        let number = self.keys.get(&seat).map_or(0, |key| key.number + 1);
        self.keys.insert(seat, Key { number, recipient: Arc::new(key) });
        Ok(())
    }

    fn plan(&mut self, now: Position, order: Option<Order>, hand: Option<&Hand>) {
        if hand.is_none() && self.deal.as_ref().map(|deal| &deal.order) != order.as_ref() {
            self.deal = order.map(|order| Deal::new(order, &self.keys, now, self.version));
        }
    }

    /// The blinds go in before anyone can read a card and think better of playing.
    fn begin(&mut self, _: Position) -> bool {
        self.deal.as_ref().is_some_and(Deal::is_picked)
    }

    fn cards(&self) -> Option<&Deal> {
        self.deal.as_ref().filter(|deal| deal.is_picked())
    }

    fn collect(&mut self, hand: &Hand) -> Option<Deal> {
        let deal = self.deal.take()?;
        let unopened = deal.unopened(hand, self.audit);
        if unopened.is_empty() && hand.voided_by().is_none() {
            self.audited += 1;
        } else {
            self.unaudited += 1;
        }
        self.absentees.extend(unopened.iter().filter(|seat| deal.excused.contains(seat)));
        Some(deal)
    }

    fn due(&self, hand: Option<&Hand>, _: bool) -> Option<Due> {
        let deal = self.deal.as_ref()?;
        if let Some(hand) = hand.filter(|hand| hand.phase() == Phase::Over) {
            let mut seats = deal.unopened(hand, self.audit);
            seats.retain(|seat| !deal.excused.contains(seat));
            let holds_a_pot = self.version == 1 || seats.iter().any(|&seat| self.needs(hand, seat));
            let patience = if holds_a_pot { Patience::Needed } else { Patience::Presence };
            // A claim that is proven false makes a new winner, who gets the whole time.
            let step = if self.version > 1 { deal.claims.len() as u32 } else { 0 };
            return (!seats.is_empty()).then_some(Due { stage: Stage::Audit, step, seats, patience });
        }
        let (seat, duty) = deal.duty(hand)?;
        // A deck takes 52 long powers, for which a phone may need more than a moment.
        let hurries = self.version > 1 && deal.order.seats.len() > MIN_PLAYERS && duty != Duty::Deck;
        let (stage, patience) = match hand {
            None if hurries => (Stage::Shuffling, Patience::Presence),
            None => (Stage::Shuffling, Patience::SlowShuffle),
            Some(_) if duty.is_a_draw() => (Stage::Drawing, Patience::Decision),
            Some(_) => (Stage::Dealing, Patience::Needed),
        };
        Some(Due { stage, step: deal.changed, seats: vec![seat], patience })
    }

    fn needs(&self, hand: &Hand, seat: Seat) -> bool {
        // A pot that was won by folds rests on no claim.
        let is_uncontested = self.version > 1 && !hand.contested();
        !is_uncontested && self.deal.as_ref().is_some_and(|deal| deal.needs(hand, seat))
    }

    fn excuse(&mut self, _: Position, seat: Seat) {
        self.deal.iter_mut().for_each(|deal| deal.excused.push(seat));
    }

    fn since(&self, _: &Move) -> Position {
        self.deal.as_ref().map_or(0, |deal| deal.changed)
    }

    fn apply(
        &mut self,
        cx: &mut Context,
        seat: Seat,
        hand: Option<&Hand>,
        Move { play, next_key }: Move,
    ) -> Result<Option<Fault>, Violation> {
        let is_auditing =
            self.due(hand, false).is_some_and(|due| due.stage == Stage::Audit && due.seats.contains(&seat));
        let owes_key = self.owes_key(seat).ok_or(Violation::OUT_OF_TURN)?;
        Violation::MALFORMED.unless(owes_key == next_key.is_some())?;
        if let Some(key) = next_key {
            self.join(cx, seat, key)?;
        }
        let deal = self.deal.as_mut().ok_or(Violation::OUT_OF_TURN)?;
        let Play::Open { secret, findings } = play else {
            return deal.apply(cx, seat, hand, play).map(|()| None);
        };
        let fault = deal.open(cx, seat, secret, findings)?;
        FALSE_ALARM.unless(is_auditing || fault.is_some())?;
        // The audit goes on without a false claim, and must not find it again.
        if let Some(Fault { seat, rule: SHOW, .. }) = fault {
            deal.claims.remove(&seat);
        }
        Ok(fault)
    }

    fn fold(&mut self, _: &mut Context, _: Seat, _: &Hand, parting: Option<()>) -> Result<(), Violation> {
        Violation::MALFORMED.unless(parting.is_none())
    }

    fn show(&mut self, cx: &mut Context, seat: Seat, cards: [Card; HELD]) -> Result<Vec<Card>, Violation> {
        let deal = self.deal.as_mut().ok_or(Violation::OUT_OF_TURN)?;
        deal.claims.insert(seat, (cx.position, cards));
        Ok(cards.to_vec())
    }

    fn snapshot(&self) -> Option<Vec<u8>> {
        snapshot::write(self)
    }

    fn resume(&mut self, snapshot: &[u8], seats: &[Seat], next: Option<Order>) -> Option<()> {
        snapshot::read(self, snapshot, seats, next)
    }

    fn title(&self) -> Phrase {
        phrase!("draw-title")
    }

    fn leak(&self) -> Option<Phrase> {
        Some(match self.audit {
            Audit::All => phrase!("draw-leak-all"),
            Audit::Winner => phrase!("draw-leak-winner"),
        })
    }

    fn vouch(&self, outcome: &mut Outcome) {
        outcome.checked.extend((self.audited > 0).then(|| match self.audit {
            Audit::All => phrase!("draw-checked-all", hands = self.audited),
            Audit::Winner => phrase!("draw-checked-winner", hands = self.audited),
        }));
        outcome.unchecked.extend((self.audit == Audit::Winner).then(|| phrase!("draw-unchecked-losers")));
        outcome.unchecked.extend((self.unaudited > 0).then(|| phrase!("draw-unchecked-hands", hands = self.unaudited)));
        if !self.absentees.is_empty() {
            let who = Vec::from_iter(self.absentees.iter().copied());
            outcome.unchecked.push(phrase!("draw-unchecked-absent", who = who));
        }
        outcome.unchecked.push(phrase!("draw-unchecked-dealer"));
    }
}

impl Draw {
    /// Whether this player's newest key is still the one of this deal. `None` if they are not in it.
    fn owes_key(&self, seat: Seat) -> Option<bool> {
        Some(self.deal.as_ref()?.keys.get(&seat)?.number == self.keys.get(&seat)?.number)
    }
}
