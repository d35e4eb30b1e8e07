//! One deal and its draw, as everyone sees them: whose step it is, and what has been handed over.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tamada_crypto::sra::{Residue, SraKey};
use tamada_engine::transcript::{Blob, Position, Seat};
use tamada_engine::{Context, Me, Phrase, Violation, phrase};

use super::findings::Findings;
use super::keys::{Key, Secret};
use super::{DECK, HELD, PICK, Play, UNLOCK};
use crate::poker::cards::{Card, DECK_SIZE};
use crate::poker::dealer::{Cards, Order};
use crate::poker::rules::{Hand, Phase};

/// The public record of one hand of draw: its deck, picks, claims and opened keys.
#[derive(Clone)]
pub(crate) struct Deal {
    /// The last seat deals.
    pub(super) order: Order,
    pub(super) keys: BTreeMap<Seat, Key>,
    /// Which of a secret's layers this deal uses.
    layer_index: u64,
    pub(super) is_first_version: bool,
    /// The last entry that moved a card.
    pub(super) changed: Position,
    /// Empty until the dealer posts it.
    pub(super) deck: Arc<[Residue]>,
    pub(super) deck_entry: Position,
    pub(super) hand_overs: Vec<Arc<HandOver>>,
    /// What came back for each locked pick, in the order of the picks, and in which entry.
    pub(super) returned: Arc<Vec<(Position, Residue)>>,
    pub(super) discards: BTreeMap<Seat, u8>,
    pub(super) claims: BTreeMap<Seat, (Position, [Card; HELD])>,
    pub(super) opened: BTreeMap<Seat, Arc<Findings>>,
    /// The audit does not wait for these.
    pub(super) excused: Vec<Seat>,
}

/// The stock changing hands, less what its holder took out.
pub(super) struct HandOver {
    pub entry: Position,
    pub from: Seat,
    pub to: Seat,
    pub stock: Blob,
    /// Taken for themselves.
    pub locked: Vec<Residue>,
    /// Taken for the dealer.
    pub served: Vec<u8>,
}

/// What someone has to send next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Duty {
    Deck,
    Take { to: Seat },
    Pass { to: Seat },
    Discard,
    Serve { count: usize },
    Unlock,
}

impl Duty {
    /// Whether, once the hand has begun, this is the player's choice of discards.
    pub fn is_a_draw(self) -> bool {
        matches!(self, Self::Take { .. } | Self::Discard)
    }
}

impl Deal {
    pub(super) fn new(order: Order, keys: &BTreeMap<Seat, Key>, now: Position, version: u32) -> Self {
        Self {
            // A relay that drops a pick and has the deal planned again must not get a second deck under the same layer.
            layer_index: if version > 1 { now.into() } else { 0 },
            is_first_version: version == 1,
            keys: order.seats.iter().map(|seat| (*seat, keys[seat].clone())).collect(),
            order,
            changed: now,
            deck: Arc::default(),
            deck_entry: 0,
            hand_overs: Vec::new(),
            returned: Arc::default(),
            discards: BTreeMap::new(),
            claims: BTreeMap::new(),
            opened: BTreeMap::new(),
            excused: Vec::new(),
        }
    }

    pub(super) fn dealer(&self) -> Seat {
        self.order.seats[self.order.seats.len() - 1]
    }

    /// Whether all the picks that come before the blinds are in.
    pub(super) fn is_picked(&self) -> bool {
        // A relay that helps the dealer can read the dealer's five places as they arrive, so they come after the blinds.
        self.hand_overs.len() + usize::from(!self.is_first_version) >= self.order.seats.len()
    }

    pub(super) fn duty(&self, hand: Option<&Hand>) -> Option<(Seat, Duty)> {
        let (dealer, holder) = (self.dealer(), self.holder());
        let Some(hand) = hand else {
            return Some(match self.order.seats[self.hand_overs.len().min(self.order.seats.len())..] {
                _ if self.deck.is_empty() => (dealer, Duty::Deck),
                [] => return None,
                [_] => (holder, Duty::Serve { count: HELD }),
                [seat, next, ..] => (seat, Duty::Take { to: if next == dealer { seat } else { next } }),
            });
        };
        match hand.phase() {
            Phase::Over => return None,
            _ if self.served().next().is_none() => return Some((holder, Duty::Serve { count: HELD })),
            _ if self.returned.is_empty() => return Some((dealer, Duty::Unlock)),
            Phase::Betting(_) | Phase::Showdown(_) => return None,
            Phase::Dealing => {}
        }
        let count = self.owed_to_dealer();
        Some(match self.yet_to_draw(hand)[..] {
            [seat] if seat == dealer => (dealer, Duty::Discard),
            [seat, ..] if seat != holder => (holder, Duty::Pass { to: seat }),
            [seat, next, ..] if next != dealer => (seat, Duty::Take { to: next }),
            [seat, ..] => (seat, Duty::Take { to: seat }),
            [] if count > 0 => (holder, Duty::Serve { count }),
            [] if self.still_locked().next().is_some() => (dealer, Duty::Unlock),
            [] => return None,
        })
    }

    /// The draw needs the dealer and the stock's holder, folded or not. A payout needs its winner's keys.
    pub(super) fn needs(&self, hand: &Hand, seat: Seat) -> bool {
        if hand.phase() == Phase::Over {
            return hand.winnings().contains_key(&seat) && !self.opened.contains_key(&seat);
        }
        let others_draw = self.owed_to_dealer() > 0 || self.yet_to_draw(hand).iter().any(|&other| other != seat);
        hand.round() == 0 && (seat == self.dealer() || seat == self.holder() && others_draw)
    }

    pub(super) fn apply(&mut self, cx: &Context, seat: Seat, hand: Option<&Hand>, play: Play) -> Result<(), Violation> {
        let (_, duty) = self.duty(hand).filter(|(due, _)| *due == seat).ok_or(Violation::OUT_OF_TURN)?;
        // A number that is no square would carry a mark through every layer.
        let are_squares = |numbers: &[Residue]| cx.checks.skips() || numbers.iter().all(Residue::is_square);
        let (entry, from) = (cx.position, seat);
        let hand_over = |to, stock, locked, served| Arc::new(HandOver { entry, from, to, stock, locked, served });
        match (duty, play) {
            (Duty::Deck, Play::Deck(deck)) => {
                DECK.unless(are_distinct(&deck, DECK_SIZE.into()) && are_squares(&deck))?;
                (self.deck, self.deck_entry) = (deck.into(), entry);
            }
            (Duty::Take { to: wanted }, Play::Take { discards, locked, to, stock }) if to == wanted => {
                let count = match hand {
                    Some(hand) => self.discard(hand, seat, discards)?,
                    None => PICK.unless(discards == 0).map(|()| HELD)?,
                };
                PICK.unless(are_distinct(&locked, count) && are_squares(&locked))?;
                self.hand_overs.push(hand_over(to, stock, locked, Vec::new()));
            }
            (Duty::Pass { to: wanted }, Play::Pass { to, stock }) if to == wanted => {
                self.hand_overs.push(hand_over(to, stock, Vec::new(), Vec::new()));
            }
            (Duty::Discard, Play::Discard(discards)) => {
                self.discard(hand.ok_or(Violation::OUT_OF_TURN)?, seat, discards)?;
            }
            (Duty::Serve { count }, Play::Serve { places, stock }) => {
                PICK.unless(are_distinct(&places, count) && places.iter().all(|&place| place < DECK_SIZE))?;
                PICK.unless(self.is_first_version || self.served().all(|place| !places.contains(&place)))?;
                self.hand_overs.push(hand_over(seat, stock, Vec::new(), places));
            }
            (Duty::Unlock, Play::Unlock(returned)) => {
                UNLOCK.unless(returned.len() == self.still_locked().count())?;
                Arc::make_mut(&mut self.returned).extend(returned.into_iter().map(|number| (entry, number)));
            }
            _ => return Err(Violation::OUT_OF_TURN),
        }
        self.changed = entry;
        Ok(())
    }

    /// Every pick that a player has locked, and whose it is.
    pub(super) fn locked(&self) -> impl Iterator<Item = (Seat, &Residue)> {
        self.hand_overs.iter().flat_map(|step| step.locked.iter().map(|number| (step.from, number)))
    }

    pub(super) fn still_locked(&self) -> impl Iterator<Item = &Residue> {
        self.locked().skip(self.returned.len()).map(|(_, number)| number)
    }

    /// Every card that this player has been given, under their layer alone, and in which entry.
    pub(super) fn given_to(&self, seat: Seat) -> Vec<(Position, &Residue)> {
        if seat == self.dealer() {
            return self.served().map(|place| (self.deck_entry, &self.deck[usize::from(place)])).collect();
        }
        let own = self.locked().zip(self.returned.iter()).filter(|((owner, _), _)| *owner == seat);
        own.map(|(_, (entry, number))| (*entry, number)).collect()
    }

    /// What a player holds of all the cards that they were given.
    pub(super) fn kept(&self, seat: Seat, given: &[Option<Card>]) -> Vec<Card> {
        let discards = self.discards.get(&seat).copied().unwrap_or(0);
        let is_kept = |(index, _): &(usize, _)| *index >= HELD || discards >> index & 1 == 0;
        given.iter().enumerate().filter(is_kept).filter_map(|(_, card)| *card).collect()
    }

    pub(super) fn secret(&self, me: &Me, seat: Seat) -> Option<Secret> {
        Some(Secret::of(me, self.keys.get(&seat)?.number))
    }

    pub(super) fn layer(&self, secret: &Secret) -> SraKey {
        secret.layer(self.layer_index)
    }

    /// Gives the number of cards to draw.
    fn discard(&mut self, hand: &Hand, seat: Seat, discards: u8) -> Result<usize, Violation> {
        let count = discards.count_ones() as usize;
        PICK.unless(discards >> HELD == 0 && count <= self.most_discards(hand))?;
        self.discards.insert(seat, discards);
        Ok(count)
    }

    fn holder(&self) -> Seat {
        self.hand_overs.last().map_or(self.order.seats[0], |step| step.to)
    }

    fn served(&self) -> impl Iterator<Item = u8> {
        self.hand_overs.iter().flat_map(|step| step.served.iter().copied())
    }

    fn owed_to_dealer(&self) -> usize {
        let drawn = self.discards.get(&self.dealer()).map_or(0, |discards| discards.count_ones());
        (HELD + drawn as usize).saturating_sub(self.served().count())
    }

    /// In order, so the dealer is last.
    fn yet_to_draw(&self, hand: &Hand) -> Vec<Seat> {
        let live = hand.players().iter().filter(|player| player.in_hand()).map(|player| player.seat);
        live.filter(|seat| !self.discards.contains_key(seat)).collect()
    }
}

impl Cards for Deal {
    const HELD: usize = HELD;

    fn held(&self, me: &Me, seat: Seat) -> Vec<Card> {
        self.secret(me, seat)
            .map_or_else(Vec::new, |secret| self.kept(seat, &self.read_cards(seat, &self.layer(&secret))))
    }

    fn dealt_before(&self, _: u8) -> Vec<Phrase> {
        self.draws()
    }

    fn draws(&self) -> Vec<Phrase> {
        let line = |seat: &Seat| {
            let count = self.discards.get(seat)?.count_ones();
            Some(phrase!("draw-log-draws", who = *seat, count = count))
        };
        self.order.seats.iter().filter_map(line).collect()
    }

    /// An equal part of the stock for everyone who draws.
    fn most_discards(&self, hand: &Hand) -> usize {
        let stock = usize::from(DECK_SIZE) - HELD * self.order.seats.len();
        let drawers = self.discards.len() + self.yet_to_draw(hand).len();
        HELD.min(stock / drawers.max(1))
    }
}

fn are_distinct<T: Ord>(items: &[T], count: usize) -> bool {
    items.len() == count && items.iter().collect::<BTreeSet<_>>().len() == count
}
