//! Whom the table waits for, and for how long.

use tamada_engine::transcript::{Position, Seat};

use crate::poker::dealer::{Due, Patience};
use crate::poker::settings::Settings;
use crate::poker::view::{Countdown, Stage};

/// Seconds that an agent which is there needs, with room to spare, for something that it does unasked.
const REFLEX: u64 = 10;
/// Seconds after which the others step in, where that harms nobody.
const MOMENT: u64 = REFLEX / 2;
/// Seconds in which an agent that is there hears of a timeout.
const NOTICE: u64 = 4;

/// One thing that the table waits for, and its clock.
///
/// A wait passes through spells, each ended by one of the relay's timeouts. Each is counted from the
/// timeout before it, so a relay that was down still grants the grace in full.
#[derive(Clone, Debug)]
pub(super) struct Wait {
    pub due: Due,
    /// The hand that it belongs to.
    pub hand: u32,
    /// The entry that began it.
    pub since: Position,
    began_at: u64,
    spell: usize,
    spell_began_at: u64,
    /// What is left in the deciding player's time bank.
    bank: u64,
    /// Since version 2 the others need not sit out a long wait for an agent.
    can_be_cut_short: bool,
    /// Those who have been awaited ever since it began.
    awaited_throughout: Vec<Seat>,
}

impl Wait {
    pub fn new(due: Due, hand: u32, since: Position, at: u64, bank: u64, version: u32) -> Self {
        let is_long = matches!(due.patience, Patience::Needed | Patience::Escrowed | Patience::SlowShuffle);
        let (can_be_cut_short, awaited_throughout) = (is_long && version > 1, due.seats.clone());
        Self {
            due,
            hand,
            since,
            began_at: at,
            spell: 0,
            spell_began_at: at,
            bank,
            can_be_cut_short,
            awaited_throughout,
        }
    }

    /// Those who shuffle in turn each get their own time, and so does anyone before they are late.
    pub fn update(&mut self, due: Due, now: Position, at: u64) {
        if due.patience == Patience::Shuffle && due.seats != self.due.seats {
            self.spell_began_at = at;
        }
        self.awaited_throughout.retain(|seat| due.seats.contains(seat));
        if self.can_be_cut_short && self.awaited_throughout.is_empty() {
            (self.since, self.began_at, self.spell, self.spell_began_at) = (now, at, 0, at);
            self.awaited_throughout.clone_from(&due.seats);
        }
        self.due = due;
    }

    /// Those whom the others may stop waiting for.
    pub fn late(&self, settings: &Settings) -> Option<&[Seat]> {
        (self.can_be_cut_short && self.spell + 1 == self.spells(settings).len()).then_some(&self.awaited_throughout)
    }

    /// Whether `due` is this same wait, be it for fewer people or for more.
    pub fn goes_on_as(&self, due: &Due, hand: u32) -> bool {
        let in_turns = matches!(due.stage, Stage::Betting | Stage::Drawing | Stage::Showdown);
        (self.hand, self.due.stage, self.due.step, self.due.patience) == (hand, due.stage, due.step, due.patience)
            && (!in_turns || self.due.seats == due.seats)
    }

    /// The player who has to make up their mind.
    pub fn decider(&self) -> Option<Seat> {
        let decides = matches!(self.due.stage, Stage::Betting | Stage::Drawing);
        self.due.seats.first().copied().filter(|_| decides)
    }

    pub fn question(&self) -> String {
        format!("turn-{}", self.since)
    }

    pub fn is_overdue(&self) -> bool {
        self.spell > 0
    }

    /// Whether the agent should decide for its owner. One that `has_asked` them in time, and is there when the clock
    /// runs out, does. Any other lets its owner choose, until the grace is nearly gone.
    pub fn is_out_of_time(&self, now: u64, has_asked: bool) -> bool {
        self.spell > 1 || self.spell == 1 && has_asked && now < self.spell_began_at + NOTICE
    }

    /// What a decision at this time takes from the player's time bank.
    pub fn bank_used(&self, at: u64, settings: &Settings) -> u64 {
        at.saturating_sub(self.began_at + settings.clock).min(self.bank)
    }

    /// Takes a timeout, and says whether any time is left.
    pub fn lapse(&mut self, at: u64, settings: &Settings) -> bool {
        let is_left = self.spell + 1 < self.spells(settings).len();
        if is_left {
            (self.spell, self.spell_began_at) = (self.spell + 1, at);
        }
        is_left
    }

    pub fn deadline(&self, settings: &Settings) -> u64 {
        self.spell_began_at + self.spells(settings)[self.spell]
    }

    /// When the player has held the table up for long enough to be told.
    pub fn nudge_at(&self, settings: &Settings) -> u64 {
        let thirds = if self.decider().is_some() { 2 } else { 1 };
        // Someone who stands to lose their stake is told before the others can go on, unless the escrow has just served.
        let is_urgent = self.can_be_cut_short && self.due.patience != Patience::SlowShuffle;
        self.began_at + if is_urgent { MOMENT + 1 } else { settings.clock * thirds / 3 }
    }

    pub fn countdown(&self, settings: &Settings) -> Countdown {
        let (started, grace) = (self.spell_began_at, self.is_overdue());
        // An agent decides for its owner when a spell ends. Any other wait costs nothing before the end of its last.
        let later = self.spells(settings).into_iter().skip(self.spell + 1).filter(|_| self.decider().is_none());
        let deadline = self.deadline(settings) + later.sum::<u64>();
        Countdown { started, deadline, grace, bank: if grace { 0 } else { self.bank } }
    }

    fn spells(&self, &Settings { clock, grace, .. }: &Settings) -> Vec<u64> {
        let last_call = REFLEX.min(grace / 2);
        // A table with a very long clock expects slow agents.
        let moment = MOMENT.max(clock / 24);
        match self.due.patience {
            Patience::Decision => vec![clock + self.bank, grace - last_call, last_call],
            Patience::Needed if self.can_be_cut_short => vec![2 * moment, clock + grace - 2 * moment],
            Patience::Needed => vec![clock, grace],
            Patience::Escrowed => vec![MOMENT, 2 * moment - MOMENT, clock + grace + MOMENT - 2 * moment],
            Patience::Shuffle => vec![moment, moment],
            Patience::SlowShuffle if self.can_be_cut_short => vec![2 * moment, clock],
            Patience::SlowShuffle => vec![REFLEX, clock],
            Patience::Presence => vec![2 * moment],
            Patience::Rebuy => vec![clock],
        }
    }
}
