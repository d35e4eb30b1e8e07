//! What follows from an entry by itself: cards coming out, hands beginning and ending, clocks running out.

use std::sync::Arc;

use tamada_engine::transcript::{Position, Seat};
use tamada_engine::{Context, Roster};

use super::clock::Wait;
use super::exits::Exit;
use super::{BookedHand, Lifecycle, PokerGame};
use crate::poker::dealer::{Dealer, Due, Order, Patience};
use crate::poker::rules::{Event, Hand, Phase};
use crate::poker::table::Request;
use crate::poker::view::Stage;

// The table refuses a call about someone who has already stood up, and then there is nothing to do.
impl<D: Dealer> PokerGame<D> {
    /// Goes on until somebody has to send something, and sets the clock for them.
    pub(super) fn settle(&mut self, cx: &Context) {
        if self.lifecycle == Lifecycle::Lobby {
            return;
        }
        while self.step_on(cx.position, cx.at) {}
        let hand = self.hand_number();
        let earlier = self.wait.take();
        let Some(due) = self.due(false) else { return };
        let bank = self.bank_for(&due);
        let mut wait = earlier
            .filter(|wait| wait.goes_on_as(&due, hand))
            .unwrap_or_else(|| Wait::new(due.clone(), hand, cx.position, cx.at, bank, self.version));
        wait.update(self.due(wait.is_overdue()).unwrap_or(due), cx.position, cx.at);
        self.wait = Some(wait);
    }

    fn bank_for(&self, due: &Due) -> u64 {
        let decider = due.seats.first().filter(|_| due.patience == Patience::Decision);
        let account = decider.and_then(|seat| self.table.ledger().get(seat));
        account.map_or(0, |account| self.settings.evening.time_bank.saturating_sub(account.bank_spent))
    }

    fn step_on(&mut self, now: Position, at: u64) -> bool {
        let Some(hand) = self.table.hand() else {
            let deserted = !self.table.ledger().values().any(|account| account.seated);
            if self.lifecycle == Lifecycle::Closing || deserted || self.table.has_winner() {
                self.lifecycle = Lifecycle::Closed;
            }
            self.dealer.plan(now, self.next_order(self.hand_number()), None);
            return self.dealer.begin(now) && self.start_hand(at);
        };
        match (hand.phase(), self.dealer.due(Some(hand), false)) {
            (Phase::Dealing, None) => self.play(Hand::next_round).is_ok(),
            (Phase::Over, None) => self.book(),
            (Phase::Showdown(seat), None) if self.dealer.turned_over(seat).is_some() => {
                self.dealer.turned_over(seat).is_some_and(|cards| self.lay_down(seat, cards).is_ok())
            }
            _ => {
                // Through the chat, work that nobody waits for would only be a post more to explain.
                let order = self.next_order(self.hand_number().saturating_add(1));
                self.dealer.plan(now, order.filter(|_| self.timed), Some(hand));
                false
            }
        }
    }

    /// Blinds that rise by time do so here, and each level gets its whole time.
    fn start_hand(&mut self, at: u64) -> bool {
        if let Some(seconds) = self.settings.evening.level_seconds
            && self.level_ends.is_none_or(|time| at >= time)
            && self.level_ends.replace(at + seconds).is_some()
        {
            self.table.raise_blinds();
        }
        self.table.start_hand().is_ok()
    }

    pub(super) fn next_order(&self, hand: u32) -> Option<Order> {
        let deals = self.lifecycle == Lifecycle::Open && self.paused_at.is_none() && self.table.rebuyers().is_empty();
        let seats = self.table.next_order().filter(|_| deals)?;
        Some(Order { hand, seats })
    }

    fn due(&self, overdue: bool) -> Option<Due> {
        let hand = self.table.hand();
        let rebuyers = self.table.rebuyers();
        if !rebuyers.is_empty() && self.lifecycle == Lifecycle::Open && self.paused_at.is_none() {
            return Some(Due { stage: Stage::Rebuying, step: 0, seats: rebuyers, patience: Patience::Rebuy });
        }
        self.dealer.due(hand, overdue).or_else(|| {
            let (stage, seat, patience) = match hand?.phase() {
                Phase::Betting(seat) => (Stage::Betting, seat, Patience::Decision),
                Phase::Showdown(seat) if self.dealer.can_show_for(seat) => (Stage::Showdown, seat, Patience::Escrowed),
                Phase::Showdown(seat) => (Stage::Showdown, seat, Patience::Needed),
                Phase::Dealing | Phase::Over => return None,
            };
            let is_step = |event: &&Event| matches!(event, Event::Acted { .. } | Event::Round(_));
            let step = hand?.events().iter().filter(is_step).count() as u32;
            Some(Due { stage, step, seats: vec![seat], patience })
        })
    }

    /// Moves a hand that is over into the ledger and the history.
    pub(super) fn book(&mut self) -> bool {
        let number = self.hand_number();
        let Ok(hand) = self.table.finish_hand() else {
            return false;
        };
        let (shown, exits) = (std::mem::take(&mut self.shown), std::mem::take(&mut self.exits));
        self.dropped.clear();
        self.unpaid = None;
        if let Some(cards) = self.dealer.collect(&hand) {
            let tally = Arc::make_mut(&mut self.tally);
            tally.hands += 1;
            tally.void += u32::from(hand.voided_by().is_some());
            tally.exits.extend(exits.iter().map(|(&seat, &why)| (number, seat, why)));
            Arc::make_mut(&mut self.past).push(Arc::new(BookedHand { number, hand, cards, shown, exits }));
        }
        true
    }

    pub(super) fn time_out(&mut self, cx: &Context) {
        let Some(wait) = &mut self.wait else { return };
        let Due { seats: silent, patience, .. } = wait.due.clone();
        if wait.lapse(cx.at, &self.settings) {
            if patience == Patience::Escrowed {
                self.dealer.pass_over(cx.position, &silent);
            }
            return;
        }
        if patience == Patience::Rebuy {
            self.wait = None;
            return self.table.close_rebuys();
        }
        self.stop_waiting_for(cx.position, &silent);
    }

    /// Those whom this player may stop waiting for.
    pub(super) fn late_for(&self, roster: &Roster, seat: Seat) -> Option<&[Seat]> {
        self.wait
            .as_ref()
            .filter(|wait| roster[seat].gone.is_none() && !wait.due.seats.contains(&seat))?
            .late(&self.settings)
    }

    pub(super) fn stop_waiting_for(&mut self, now: Position, silent: &[Seat]) {
        self.wait = None;
        for &seat in silent {
            self.table.set_away(seat, true).ok();
        }
        self.go_on_without(now, silent, Exit::Silence);
    }

    /// Says whether a decision came after the clock had run out, which counts towards sitting its maker out.
    pub(super) fn time_decision(&mut self, seat: Seat, at: u64) -> bool {
        let Some(wait) = &self.wait else { return false };
        self.table.spend_bank(seat, wait.bank_used(at, &self.settings)).ok();
        if wait.is_overdue() {
            self.table.timed_out(seat).ok();
        } else {
            self.table.acted_in_time(seat).ok();
        }
        wait.is_overdue()
    }

    pub(super) fn stand_up(&mut self, seat: Seat) {
        self.table.request(seat, Request::Leave).ok();
    }

    /// Frees the roster's place of anyone who has left the table through their agent.
    pub(super) fn release_leavers(&self, cx: &mut Context) {
        for seat in cx.roster.seats() {
            if self.table.ledger().get(&seat).is_some_and(|account| !account.seated) {
                cx.release(seat);
            }
        }
    }
}
