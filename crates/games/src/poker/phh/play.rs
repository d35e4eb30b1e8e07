//! Feeds a hand's written actions to the rules, and keeps track of the cards for them.

use std::collections::{BTreeMap, BTreeSet};

use tamada_engine::transcript::Seat;

use super::amounts::Scale;
use super::cause::{ActionError, Cause};
use super::{BOARD_SIZE, CALLED_OFF, FORFEIT, THEN, VOID};
use crate::poker::cards::{Card, best_hand};
use crate::poker::rules::{Action, Event, Hand, Phase, Player, RuleError, Status};

/// `None` is a card that the writer did not see.
type Cards = Vec<Option<Card>>;

struct Dealer {
    hand: Hand,
    holes: BTreeMap<Seat, Cards>,
    board: Cards,
    dealt: BTreeSet<Card>,
    /// All-in players show (true) or muck before the board is out; the rules hear of it after.
    early: Vec<(Seat, bool)>,
    /// Those who have "shown" unknown cards. Some rooms write that until the hand is turned over, and for a muck.
    hidden: BTreeSet<Seat>,
    scale: Scale,
    must_decide: bool,
}

/// The hand after these actions. Unless it `must_decide` the pots, a showdown may have unknown cards.
pub(super) fn play(hand: Hand, actions: &[&str], scale: Scale, must_decide: bool) -> Result<Hand, Cause> {
    let (holes, board, dealt, early, hidden) = Default::default();
    let mut dealer = Dealer { hand, holes, board, dealt, early, hidden, scale, must_decide };
    for (&action, number) in actions.iter().zip(1..) {
        let line = action.strip_prefix(THEN).unwrap_or(action);
        dealer.step(line).map_err(|fault| Cause::IllegalAction { number, action: action.into(), fault })?;
    }
    // A history may leave out the showing of cards that it has dealt face up.
    while let Phase::Showdown(seat) = dealer.hand.phase() {
        if dealer.knows_cards_of(seat) || !must_decide {
            dealer.decide(seat, true).map_err(|_| Cause::Unfinished)?;
        } else {
            let is_known = |player: &Player| player.in_hand() && dealer.knows_cards_of(player.seat);
            let is_beaten = dealer.hidden.contains(&seat) && dealer.hand.players().iter().any(is_known);
            is_beaten.then(|| dealer.hand.muck(seat).ok()).flatten().ok_or(Cause::Unfinished)?;
        }
    }
    Ok(dealer.hand)
}

impl Dealer {
    fn step(&mut self, line: &str) -> Result<(), ActionError> {
        let (action, comment) = line.split_once('#').unwrap_or((line, ""));
        let action: Vec<_> = action.split_whitespace().collect();
        let comment: Vec<_> = comment.split_whitespace().collect();
        match (action.as_slice(), comment.as_slice()) {
            ([], [word @ (VOID | CALLED_OFF), leavers @ ..]) => {
                // Anything but a list of players is somebody's remark.
                if let Ok(leavers @ [_, ..]) =
                    leavers.iter().map(|name| seat(name)).collect::<Result<Vec<_>, _>>().as_deref()
                {
                    if *word == VOID { self.hand.void(leavers)? } else { self.hand.call_off(leavers, false)? }
                }
            }
            ([], _) => {}
            (["d", "dh", name, cards], _) => self.deal_hole(seat(name)?, read_cards(cards)?)?,
            _ if self.holes.len() < self.hand.players().len() => {
                return Err(RuleError::WrongPhase.into());
            }
            (["d", "db", cards], _) => self.deal_board(read_cards(cards)?)?,
            ([name, "f"], [FORFEIT]) => self.hand.forfeit(seat(name)?)?,
            ([name, "f"], _) => self.hand.act(seat(name)?, Action::Fold)?,
            ([name, "cc"], _) => self.check_or_call(seat(name)?)?,
            ([name, "cbr", total], _) => {
                let total =
                    total.parse().ok().and_then(|total| self.scale.chips(total)).ok_or(ActionError::Unreadable)?;
                self.hand.act(seat(name)?, Action::RaiseTo(total))?;
            }
            ([name, "sm"], _) => self.decide(seat(name)?, false)?,
            ([name, "sm", cards], _) => {
                if *cards != "-" {
                    self.turn_over(seat(name)?, read_cards(cards)?)?;
                }
                self.decide(seat(name)?, true)?;
            }
            _ => return Err(ActionError::Unreadable),
        }
        Ok(())
    }

    fn check_or_call(&mut self, seat: Seat) -> Result<(), ActionError> {
        // Some programs give a big blind or a straddle the option even when every opponent is all in.
        let idle_option = self.hand.phase() == Phase::Dealing
            && self.hand.round() == 0
            && self.hand.betting_is_over()
            && !self.hand.events().iter().any(|event| matches!(event, Event::Acted { seat: who, .. } if *who == seat))
            && self.hand.player(seat).is_some_and(|player| player.in_hand() && !player.all_in());
        if idle_option {
            return Ok(());
        }
        let owes = self.hand.legal().is_some_and(|legal| legal.to_call > 0);
        Ok(self.hand.act(seat, if owes { Action::Call } else { Action::Check })?)
    }

    fn take_from_deck(&mut self, cards: &Cards, count: usize) -> Result<(), ActionError> {
        if cards.len() != count {
            return Err(ActionError::CardCount);
        }
        let fresh = cards.iter().flatten().all(|&card| self.dealt.insert(card));
        if fresh { Ok(()) } else { Err(ActionError::DuplicateCard) }
    }

    fn deal_hole(&mut self, seat: Seat, cards: Cards) -> Result<(), ActionError> {
        self.hand.player(seat).ok_or(RuleError::NotInHand)?;
        self.take_from_deck(&cards, 2)?;
        self.holes.insert(seat, cards).map_or(Ok(()), |_| Err(ActionError::CardCount))
    }

    fn deal_board(&mut self, cards: Cards) -> Result<(), ActionError> {
        self.hand.next_round()?;
        self.take_from_deck(&cards, BOARD_SIZE[usize::from(self.hand.round())] - self.board.len())?;
        self.board.extend(cards);
        if matches!(self.hand.phase(), Phase::Showdown(_)) {
            for (seat, shows) in std::mem::take(&mut self.early) {
                self.decide(seat, shows)?;
            }
        }
        Ok(())
    }

    /// Checks shown cards against those dealt, and learns any that were unknown.
    fn turn_over(&mut self, seat: Seat, shown: Cards) -> Result<(), ActionError> {
        let held = self.holes.get(&seat).ok_or(RuleError::NotInHand)?;
        // Some rooms hide again a hand that was turned over.
        if shown.len() == held.len() && shown.iter().all(Option::is_none) {
            return Ok(());
        }
        if held.iter().any(|card| card.is_some() && !shown.contains(card)) {
            return Err(ActionError::NotHeld);
        }
        for card in held.iter().flatten() {
            self.dealt.remove(card);
        }
        self.take_from_deck(&shown, 2)?;
        self.holes.insert(seat, shown);
        Ok(())
    }

    fn knows_cards_of(&self, seat: Seat) -> bool {
        self.holes.get(&seat).is_some_and(|cards| cards.iter().all(Option::is_some))
    }

    fn decide(&mut self, seat: Seat, shows: bool) -> Result<(), ActionError> {
        let player = self.hand.player(seat).ok_or(RuleError::NotInHand)?;
        match self.hand.phase() {
            // Anyone is free to show afterwards, or to show again.
            Phase::Over => {}
            _ if shows && matches!(player.status, Status::Shown(_)) => {}
            _ if !player.in_hand() => return Err(RuleError::NotInHand.into()),
            Phase::Dealing if self.hand.betting_is_over() => self.early.push((seat, shows)),
            Phase::Showdown(_) if shows && self.must_decide && !self.knows_cards_of(seat) => {
                _ = self.hidden.insert(seat)
            }
            Phase::Showdown(_) if shows => {
                let cards = self.holes.get(&seat).into_iter().flatten().chain(&self.board);
                let strength = match cards.copied().collect::<Option<Vec<_>>>() {
                    Some(cards) => best_hand(&cards).map_err(|_| ActionError::CardCount)?.strength(),
                    None if self.must_decide => return Err(ActionError::UnknownCards),
                    None => 0,
                };
                self.hand.show(seat, strength)?;
            }
            Phase::Showdown(_) => self.hand.muck(seat)?,
            Phase::Betting(_) | Phase::Dealing => return Err(RuleError::WrongPhase.into()),
        }
        Ok(())
    }
}

fn seat(name: &str) -> Result<Seat, ActionError> {
    name.strip_prefix('p').and_then(|number| number.parse().ok()).map(Seat).ok_or(ActionError::Unreadable)
}

fn read_cards(text: &str) -> Result<Cards, ActionError> {
    let letters: Vec<char> = text.replace("10", "T").chars().collect();
    letters
        .chunks(2)
        .map(|pair| match pair {
            ['?', '?'] => Ok(None),
            _ => String::from_iter(pair).parse().map(Some).map_err(|_| ActionError::Unreadable),
        })
        .collect()
}
