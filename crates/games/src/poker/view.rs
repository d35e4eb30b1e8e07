//! The table as one player sees it: all that a terminal or a page needs to draw either variant.
//!
//! It is the `table` of a `PokerView`. Seats are numbers, cards are text such as `"Ts"`, and times
//! are seconds since 1970 by the relay's clock. Sitting out, coming back, rebuying and leaving are
//! `View::offers`, with the ids `sit-out`, `come-back`, `rebuy`, `leave` and one that begins with `stop-waiting`.

use serde::{Deserialize, Serialize};
use tamada_engine::transcript::{Seat, UserId};
use tamada_engine::{Phrase, View};
use ts_rs::TS;

use super::cards::Card;
use super::rules::Chips;

/// A game of poker as one player sees it.
#[derive(Serialize, Deserialize, TS)]
pub struct PokerView {
    pub table: TableView,
    /// After the last hand that was booked, the biggest winner first. Those who have left are here too.
    pub standings: Vec<Standing>,
}

/// What one person has won or lost, over every seat that they have had.
#[derive(Serialize, Deserialize, TS)]
pub struct Standing {
    pub user: UserId,
    pub name: Phrase,
    pub net: i64,
}

/// The table, the hand being played and the latest hands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct TableView {
    pub variant: Variant,
    pub stage: Stage,
    /// One line on what the table is doing or waiting for.
    pub headline: Phrase,
    /// The hand being played or, between hands, the next. From 1.
    pub hand: u32,
    /// The hand's number, the blinds and any ante, in one line.
    pub stakes: Phrase,
    pub big_blind: Chips,
    /// The table closes after this hand.
    pub closing: bool,
    /// No hand begins until the organiser resumes.
    pub paused: bool,
    /// I am in the hand being played, so closing Tamada could cost me chips.
    pub at_stake: bool,
    pub me: Option<Seat>,
    /// Clockwise, and nine at most. Seat numbers rise, but may have gaps and go past 8.
    pub seats: Vec<SeatView>,
    pub button: Option<Seat>,
    /// Always empty in draw.
    pub board: Vec<Card>,
    /// Empty until they are dealt. They stay here after a fold.
    pub my_cards: Vec<Card>,
    /// Once I can see five cards.
    pub my_best: Option<Ranked>,
    /// Every chip in the middle, this round's bets included.
    pub pot: Chips,
    /// The main pot, then the side pots, without this round's bets.
    pub pots: Vec<PotView>,
    /// Who has to decide on a bet or a discard.
    pub turn: Option<Seat>,
    /// Everyone whom the table waits for, be it only for their agent.
    pub awaited: Vec<Seat>,
    /// `None` when nobody is awaited, and at a table with no clock.
    pub clock: Option<Countdown>,
    /// When it is my turn to bet.
    pub bet: Option<BetPrompt>,
    /// When it is my turn to draw.
    pub discard: Option<DiscardPrompt>,
    /// The next hand starts at once, so this is on show while that one is played.
    pub last: Option<HandResult>,
    /// The latest hands, oldest first, ending with the one being played.
    pub history: Vec<HandLog>,
}

impl TableView {
    /// `None` for any other game.
    pub fn of(view: &View) -> Option<Self> {
        Self::deserialize(view.data.get("table")?).ok()
    }
}

/// Which poker is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Variant {
    Holdem,
    Draw,
}

/// What the table is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Lobby,
    /// Fewer than two players can be dealt in.
    Waiting,
    Shuffling,
    Dealing,
    Betting,
    /// A player is choosing their discards.
    Drawing,
    Showdown,
    /// Keys are being opened after a hand of draw.
    Audit,
    /// A tournament player has lost their chips, and may rebuy.
    Rebuying,
    Closed,
}

/// One player at the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct SeatView {
    pub seat: Seat,
    pub name: Phrase,
    pub stack: Chips,
    /// Put in during this betting round.
    pub bet: Chips,
    pub state: SeatState,
    /// A word or two: the state if it is not `Playing`, or else the last action in this round.
    pub note: Option<Phrase>,
    /// How many cards lie face down in front of them.
    pub hidden: usize,
    /// Cards that they have shown in this hand.
    pub shown: Vec<Card>,
    /// Won or lost at this table before this hand.
    pub net: i64,
}

/// Whether a player is in the hand, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SeatState {
    Playing,
    AllIn,
    /// Or mucked, or put out of the hand.
    Folded,
    /// Will be dealt into the next hand.
    Ready,
    SittingOut,
    /// Their agent is not answering.
    Away,
    /// Has no chips.
    Broke,
}

/// The best five cards of a hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Ranked {
    /// Such as "two pair".
    pub name: Phrase,
    pub cards: [Card; 5],
}

/// One pot, and who can win it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PotView {
    /// "Main pot" or "Side pot".
    pub name: Phrase,
    pub chips: Chips,
    pub claimants: Vec<Seat>,
}

/// The time that the awaited players have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Countdown {
    pub started: u64,
    pub deadline: u64,
    /// The time to act has run out, and this is the grace for an agent that has gone.
    pub grace: bool,
    /// So many of the last seconds come from the player's time bank.
    pub bank: u64,
}

/// What the player on turn may do in a betting round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct BetPrompt {
    /// The id to answer, with an `answer` from below or with `raise N`.
    pub question: String,
    /// At 0 the player checks instead.
    pub to_call: Chips,
    /// Always legal, even when a check is free.
    pub fold: BetChoice,
    /// The check or the call.
    pub stay: BetChoice,
    pub raise: Option<RaisePrompt>,
}

/// Amounts are the player's whole bet for this round: a raise *to* so much.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct RaisePrompt {
    /// "Bet" or "Raise to", to go before an amount.
    pub label: Phrase,
    pub min: Chips,
    pub max: Chips,
    /// Legal, distinct and rising. The last is all in.
    pub presets: Vec<BetChoice>,
}

/// One legal action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct BetChoice {
    /// A preset's label leaves out its amount.
    pub label: Phrase,
    pub answer: String,
    /// What a call costs, or what a preset raises to.
    pub chips: Chips,
}

/// What the player on turn may throw away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct DiscardPrompt {
    /// The id to answer, with one value for each card to throw away, such as `Ts`, or with none.
    pub question: String,
    pub most: usize,
}

/// How a hand ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct HandResult {
    pub hand: u32,
    /// Who won what and with which hand, or why the hand was void.
    pub lines: Vec<Phrase>,
    pub void: bool,
    pub board: Vec<Card>,
    /// So many of the board's last cards came at once, after an all-in.
    pub run_out: usize,
    pub my_cards: Vec<Card>,
    pub my_best: Option<Ranked>,
    /// Everyone who showed or won.
    pub players: Vec<Finisher>,
}

/// A player at the end of a hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Finisher {
    pub seat: Seat,
    pub name: Phrase,
    /// Taken from the pots, so 0 for a loser.
    pub won: Chips,
    /// Empty for a winner who did not have to show.
    pub cards: Vec<Card>,
    pub best: Option<Ranked>,
}

/// What happened in one hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct HandLog {
    pub hand: u32,
    /// The first is a heading.
    pub lines: Vec<Phrase>,
}
