//! A table as a protocol: the lobby, requests, bets, the clock and the ledger, over any [`Dealer`].

mod clock;
mod exits;
mod flow;
mod ledger;
mod player;
mod report;
mod script;
mod snapshot;
mod status;
#[cfg(test)]
mod tests;
mod view;
#[cfg(test)]
mod waiting_tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use clock::Wait;
use exits::Exit;
use ledger::Tally;
use serde::{Deserialize, Serialize};
use tamada_engine::transcript::{Command, Departure, Notice, Person, Position, Seat};
use tamada_engine::{
    Context, Info, Options, Outcome, Phrase, Progress, Protocol, Roster, Setting, Setup, Snapshot, Status, Verb,
    Violation, Who, phrase,
};

use super::cards::{Card, best_hand};
use super::dealer::{Cards, Dealer};
use super::rules::{Action, Hand, Phase, RuleError};
use super::settings::Settings;
use super::table::{Request, Table};
use super::view::Stage;

pub(super) const END: &str = "end";
const PAUSE: &str = "pause";
const RESUME: &str = "resume";
const LEDGER: &str = "ledger";
pub(super) const VERBS: &[Verb] = &[
    Verb { name: END, who: Who::Organiser, people: 0..=0 },
    Verb { name: PAUSE, who: Who::Organiser, people: 0..=0 },
    Verb { name: RESUME, who: Who::Organiser, people: 0..=0 },
    Verb { name: LEDGER, who: Who::Member, people: 0..=0 },
];
pub(super) const VERBS_V1: &[Verb] = VERBS.split_at(1).0;

pub(super) const BET: Violation = Violation("rule-poker-bet");
pub(super) const SHOW: Violation = Violation("rule-poker-show");

/// What a player sends.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) enum Message<D: Dealer> {
    Join(D::Key),
    Request(Request),
    Bet(Action, Option<D::Parting>),
    Show(D::Showing),
    Muck,
    Deal(D::Move),
    /// A bet that leaves its author all in, with what lets the others show their cards for them.
    AllIn(Action, D::Move),
    /// Ends the wait for agents that are late, as its last timeout would.
    StopWaiting,
}

/// The public state of a game of poker.
#[derive(Clone)]
pub(crate) struct PokerGame<D: Dealer> {
    version: u32,
    settings: Settings,
    /// Entries that pass through the chat by hand get no clock.
    timed: bool,
    lifecycle: Lifecycle,
    pub(super) table: Table,
    pub(super) dealer: D,
    /// The cards turned over in this hand.
    shown: BTreeMap<Seat, Vec<Card>>,
    /// This hand before its last step, for an audit of version 1 to overturn the payout.
    unpaid: Option<Hand>,
    /// Those whom this hand no longer waits for, and why.
    dropped: BTreeMap<Seat, Exit>,
    /// Those who have lost this hand to the clock or a removal.
    exits: BTreeMap<Seat, Exit>,
    /// When the organiser paused the table.
    paused_at: Option<u64>,
    /// When the blinds next rise, if they do so by time.
    level_ends: Option<u64>,
    wait: Option<Wait>,
    /// The booked hands, less those before the checkpoint that this reader started from.
    pub(super) past: Arc<Vec<Arc<BookedHand<D::Cards>>>>,
    tally: Arc<Tally>,
    hands_at_checkpoint: u32,
}

/// Whether the table deals hands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Lifecycle {
    Lobby,
    Open,
    /// It closes after this hand.
    Closing,
    Closed,
}

/// A hand that has been booked.
pub(crate) struct BookedHand<C> {
    pub number: u32,
    pub hand: Hand,
    pub cards: C,
    pub shown: BTreeMap<Seat, Vec<Card>>,
    exits: BTreeMap<Seat, Exit>,
}

impl<D: Dealer> Protocol for PokerGame<D> {
    const INFO: Info = D::INFO;
    const LIVE: bool = true;
    const OPTIONS: &'static [Setting] = if D::INFO.classic { super::options::DRAW } else { super::options::HOLDEM };
    const RULES: &'static [Violation] = D::RULES;
    type Settings = Settings;
    type Message = Message<D>;

    fn configure(options: &mut Options) -> Result<Settings, Phrase> {
        Settings::configure(options, D::INFO.classic)
    }

    fn start(settings: Settings, setup: &Setup) -> Option<Self> {
        let version = setup.version();
        let table = Table::new(settings.table, D::ROUNDS).ok()?.with_rules(settings.evening.house_rules(version));
        settings.is_sound(D::INFO.classic, version).then(|| Self {
            version,
            timed: !setup.opening.chat,
            lifecycle: Lifecycle::Lobby,
            table,
            dealer: D::new(&settings, version),
            settings,
            shown: BTreeMap::new(),
            unpaid: None,
            dropped: BTreeMap::new(),
            exits: BTreeMap::new(),
            paused_at: None,
            level_ends: None,
            wait: None,
            past: Arc::default(),
            tally: Arc::default(),
            hands_at_checkpoint: 0,
        })
    }

    fn admits(&self, roster: &Roster, person: &Person) -> Result<(), Phrase> {
        if !self.table.admits(self.earlier_seat(roster, person)) {
            return Err(match self.settings.evening.tournament {
                true => phrase!("poker-refuse-tournament"),
                false => phrase!("poker-refuse-rebuys"),
            });
        }
        let has_room = self.table.clone().request(Seat(u16::MAX), Request::Join).is_ok();
        if has_room && self.lifecycle != Lifecycle::Closing { Ok(()) } else { Err(phrase!("poker-refuse-closing")) }
    }

    /// A bet hangs on its own turn alone, so shuffles, requests and joins never make it stale. Nor does
    /// anything that the relay can record short of ending the turn: a fold may carry shares, and a
    /// player whose fold was dropped must not be asked to choose again once the relay has seen them.
    fn since(&self, _: Seat, message: &Message<D>) -> Position {
        match message {
            Message::Join(_) | Message::Request(_) => 0,
            Message::AllIn(..) | Message::StopWaiting if self.version == 1 => 0,
            Message::Bet(..) | Message::AllIn(..) | Message::Show(_) | Message::Muck | Message::StopWaiting => {
                self.wait.as_ref().map_or(0, |wait| wait.since)
            }
            Message::Deal(step) => self.dealer.since(step),
        }
    }

    fn apply(&mut self, cx: &mut Context, seat: Seat, message: Message<D>) -> Result<(), Violation> {
        Violation::MALFORMED
            .unless(self.version > 1 || !matches!(message, Message::AllIn(..) | Message::StopWaiting))?;
        let is_new = !self.table.ledger().contains_key(&seat);
        Violation::OUT_OF_TURN.unless(is_new == matches!(message, Message::Join(_)))?;
        match message {
            Message::Join(key) => {
                self.dealer.join(cx, seat, key)?;
                let earlier = self.earlier_seat(cx.roster, &cx.roster[seat].person);
                self.request(cx.roster, seat, Request::Join)?;
                earlier.into_iter().for_each(|earlier| self.table.carry_over(earlier, seat));
            }
            Message::Request(request) => self.request(cx.roster, seat, request)?,
            Message::Bet(action, parting) => self.bet(cx, seat, action, parting)?,
            Message::AllIn(action, step) => {
                self.bet(cx, seat, action, None)?;
                let hand = self.table.hand().ok_or(Violation::OUT_OF_TURN)?;
                self.dealer.all_in(cx, seat, hand, step)?;
            }
            Message::Show(showing) => self.show(cx, seat, showing)?,
            Message::Muck => {
                self.expect(Stage::Showdown, seat)?;
                self.play(|hand| hand.muck(seat)).map_err(|_| Violation::OUT_OF_TURN)?;
            }
            Message::StopWaiting => {
                let late = self.late_for(cx.roster, seat).ok_or(Violation::OUT_OF_TURN)?.to_vec();
                self.stop_waiting_for(cx.position, &late);
            }
            Message::Deal(step) => {
                if self.expect(Stage::Drawing, seat).is_ok() {
                    self.time_decision(seat, cx.at);
                }
                if let Some(fault) = self.dealer.apply(cx, seat, self.table.hand(), step)? {
                    cx.accuse(fault.seat, fault.entry, fault.rule);
                    self.stand_up(fault.seat);
                    self.overturn(cx.position, fault);
                    // No release here: the culprit must go as a cheater, not as a leaver.
                    self.settle(cx);
                    return Ok(());
                }
            }
        }
        self.settle(cx);
        self.release_leavers(cx);
        Ok(())
    }

    fn notice(&mut self, cx: &mut Context, notice: &Notice) -> Result<(), Phrase> {
        match (notice, self.lifecycle) {
            (Notice::Close(_), Lifecycle::Lobby) => self.lifecycle = Lifecycle::Open,
            (Notice::Command(command), Lifecycle::Open | Lifecycle::Closing) => self.command(cx, command)?,
            (Notice::Timeout, _) => self.time_out(cx),
            (Notice::Checkpoint(_), _) => self.take_checkpoint(),
            _ => return cx.not_now(),
        }
        self.settle(cx);
        self.release_leavers(cx);
        Ok(())
    }

    fn depart(&mut self, cx: &mut Context, seat: Seat, why: Departure) {
        self.stand_up(seat);
        // A leaver may play their hand out, as long as a clock bounds the wait for them.
        if why != Departure::Left || !self.timed {
            self.go_on_without(cx.position, &[seat], why.into());
        }
        self.settle(cx);
        self.release_leavers(cx);
    }

    fn progress(&self) -> Progress {
        match self.lifecycle {
            Lifecycle::Lobby => Progress::Lobby,
            Lifecycle::Open | Lifecycle::Closing => Progress::Running,
            Lifecycle::Closed if self.tally.hands == 0 => Progress::Failed,
            Lifecycle::Closed => Progress::Over,
        }
    }

    fn status(&self, _: &Roster) -> Status {
        self.card()
    }

    fn outcome(&self, roster: &Roster) -> Outcome {
        self.ledger(roster)
    }

    fn deadline(&self) -> Option<u64> {
        let wait = self.wait.as_ref().filter(|_| self.timed)?;
        Some(wait.deadline(&self.settings))
    }

    fn snapshot(&self) -> Option<Snapshot> {
        self.due_snapshot()
    }

    fn resume(&mut self, state: &[u8], roster: &Roster) -> Option<()> {
        self.take_snapshot(state, roster)
    }

    fn caution(&self, _: &Roster, notice: &Notice, _now: u64) -> Option<Phrase> {
        let &Notice::Remove { seat, why } = notice else {
            return None;
        };
        let at_once = why != Departure::Left || !self.timed;
        let has_stake = self.table.hand()?.player(seat)?.in_hand() && !self.dealer.can_show_for(seat);
        (at_once && has_stake).then(|| phrase!("poker-caution-remove", who = seat))
    }
}

impl<D: Dealer> PokerGame<D> {
    fn command(&mut self, cx: &mut Context, command: &Command) -> Result<(), Phrase> {
        match (command.verb.as_str(), self.paused_at) {
            (LEDGER, _) if self.tally.hands == 0 => return Err(phrase!("poker-ledger-not-yet")),
            (LEDGER, _) => cx.announce(self.ledger_so_far(cx.roster)),
            _ if self.lifecycle == Lifecycle::Closing => return Err(phrase!("poker-closing")),
            (PAUSE, None) => self.paused_at = Some(cx.at),
            (PAUSE, Some(_)) => return Err(phrase!("poker-paused")),
            (RESUME, Some(since)) => {
                self.level_ends = self.level_ends.map(|time| time.saturating_add(cx.at.saturating_sub(since)));
                self.paused_at = None;
            }
            (RESUME, None) => return Err(phrase!("poker-not-paused")),
            _ => {
                self.lifecycle = Lifecycle::Closing;
                if command.by.id.is_none() && command.by.name.is_empty() {
                    cx.announce(phrase!("poker-nearly-full"));
                }
            }
        }
        Ok(())
    }

    /// The last seat that this person had at the table.
    fn earlier_seat(&self, roster: &Roster, person: &Person) -> Option<Seat> {
        self.table.ledger().keys().rev().copied().find(|&seat| roster[seat].person.id == person.id)
    }

    fn allows(&self, roster: &Roster, seat: Seat, request: Request) -> bool {
        roster[seat].gone.is_none() && self.table.clone().request(seat, request).is_ok()
    }

    fn request(&mut self, roster: &Roster, seat: Seat, request: Request) -> Result<(), Violation> {
        Violation::OUT_OF_TURN.unless(roster[seat].gone.is_none() && self.table.request(seat, request).is_ok())
    }

    fn bet(
        &mut self,
        cx: &mut Context,
        seat: Seat,
        action: Action,
        parting: Option<D::Parting>,
    ) -> Result<(), Violation> {
        self.expect(Stage::Betting, seat)?;
        if self.time_decision(seat, cx.at) && action == Action::Fold {
            self.exits.insert(seat, Exit::Clock);
        }
        self.play(|hand| hand.act(seat, action)).map_err(|_| BET)?;
        match (action, self.table.hand()) {
            (Action::Fold, Some(hand)) => self.dealer.fold(cx, seat, hand, parting),
            _ => Violation::MALFORMED.unless(parting.is_none()),
        }
    }

    fn show(&mut self, cx: &mut Context, seat: Seat, showing: D::Showing) -> Result<(), Violation> {
        self.expect(Stage::Showdown, seat)?;
        let cards = self.dealer.show(cx, seat, showing)?;
        self.lay_down(seat, cards)
    }

    fn lay_down(&mut self, seat: Seat, cards: Vec<Card>) -> Result<(), Violation> {
        let best = best_hand(&[&cards, self.board()].concat()).map_err(|_| SHOW)?;
        self.shown.insert(seat, cards);
        self.play(|hand| hand.show(seat, best.strength())).map_err(|_| Violation::OUT_OF_TURN)
    }

    fn expect(&self, stage: Stage, seat: Seat) -> Result<(), Violation> {
        let is_due = |wait: &Wait| wait.due.stage == stage && wait.due.seats.contains(&seat);
        Violation::OUT_OF_TURN.unless(self.wait.as_ref().is_some_and(is_due))
    }

    /// Takes one step of the hand. If it was the last, remembers the hand as it stood before.
    fn play(&mut self, step: impl FnOnce(&mut Hand) -> Result<(), RuleError>) -> Result<(), RuleError> {
        let hand = self.table.hand_mut().map_err(|_| RuleError::WrongPhase)?;
        let before = hand.clone();
        step(hand)?;
        if hand.phase() == Phase::Over {
            self.unpaid = Some(before);
        }
        Ok(())
    }

    fn board(&self) -> &[Card] {
        match (self.dealer.cards(), self.table.hand()) {
            (Some(cards), Some(hand)) => cards.board(hand.round()),
            _ => &[],
        }
    }

    /// Of the hand being played or, between hands, of the next.
    fn hand_number(&self) -> u32 {
        self.table.hands_played().saturating_add(1)
    }
}
