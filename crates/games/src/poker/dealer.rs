//! What a table asks of a way to deal cards with nobody trusted.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tamada_crypto::Rng;
use tamada_engine::transcript::{Position, Seat};
use tamada_engine::{
    Context, Disclosure, Fault, Form, Info, Me, Note, Outcome, Pause, Phrase, Question, QuestionRole, Violation,
};

use super::cards::Card;
use super::rules::Hand;
use super::settings::Settings;
use super::view::{Stage, Variant};

/// The public half of a way to deal, whose `hand` is always the hand being played, if there is one.
pub(crate) trait Dealer: Clone + Send + Sync + 'static {
    const INFO: Info;
    const VARIANT: Variant;
    const ROUNDS: u8;
    /// A shown hand is proven at once, and no mere claim.
    const PROVES_SHOWN_CARDS: bool;

    /// Every rule that can be broken at such a table, which a snapshot may name.
    const RULES: &'static [Violation];

    /// Comes with a join.
    type Key: Serialize + DeserializeOwned;
    type Move: Serialize + DeserializeOwned;
    /// May come with a fold.
    type Parting: Serialize + DeserializeOwned;
    /// Turns a hand over.
    type Showing: Serialize + DeserializeOwned;
    type Cards: Cards;

    fn new(settings: &Settings, version: u32) -> Self;

    fn join(&mut self, cx: &mut Context, seat: Seat, key: Self::Key) -> Result<(), Violation>;

    /// Says whom the next deck is for. One that was begun for any other order is thrown away.
    fn plan(&mut self, now: Position, order: Option<Order>, hand: Option<&Hand>);

    /// Puts the next deck into play, if it is ready.
    fn begin(&mut self, now: Position) -> bool;

    /// Those of the hand being played.
    fn cards(&self) -> Option<&Self::Cards>;

    /// Takes the cards out of play.
    fn collect(&mut self, hand: &Hand) -> Option<Self::Cards>;

    /// What must be done with the cards before the table can go on. `overdue` once a timeout has passed.
    fn due(&self, hand: Option<&Hand>, overdue: bool) -> Option<Due>;

    /// Whether the hand is void without this player.
    fn needs(&self, hand: &Hand, seat: Seat) -> bool;

    /// The hand goes on without this player.
    fn excuse(&mut self, now: Position, seat: Seat);

    /// These players have been slow with something that is in escrow, so the others may give it for them.
    fn pass_over(&mut self, _now: Position, _seats: &[Seat]) {}

    /// Whether the others can turn this player's cards over, so that they reach the showdown even if they have gone.
    fn can_show_for(&self, _seat: Seat) -> bool {
        false
    }

    /// This player's cards, once they have been turned over through the escrow.
    fn turned_over(&self, _seat: Seat) -> Option<Vec<Card>> {
        None
    }

    /// Takes the move that came with an all-in. `hand` already has the bet in it.
    fn all_in(&mut self, _cx: &mut Context, _seat: Seat, _hand: &Hand, _step: Self::Move) -> Result<(), Violation> {
        Err(Violation::MALFORMED)
    }

    fn since(&self, step: &Self::Move) -> Position;

    /// Gives an earlier entry that this one shows to have broken a rule.
    fn apply(
        &mut self,
        cx: &mut Context,
        seat: Seat,
        hand: Option<&Hand>,
        step: Self::Move,
    ) -> Result<Option<Fault>, Violation>;

    /// `hand` already has the fold in it.
    fn fold(
        &mut self,
        cx: &mut Context,
        seat: Seat,
        hand: &Hand,
        parting: Option<Self::Parting>,
    ) -> Result<(), Violation>;

    fn show(&mut self, cx: &mut Context, seat: Seat, showing: Self::Showing) -> Result<Vec<Card>, Violation>;

    /// All that the dealing holds between hands, if this is a moment at which it can be written out.
    fn snapshot(&self) -> Option<Vec<u8>>;

    /// Takes a snapshot from outside, for a table at which these seats have sat and this order plays next.
    fn resume(&mut self, snapshot: &[u8], seats: &[Seat], next: Option<Order>) -> Option<()>;

    fn title(&self) -> Phrase;

    /// What the card must warn of.
    fn leak(&self) -> Option<Phrase> {
        None
    }

    /// Adds what the dealing has checked, and what it has not.
    fn vouch(&self, outcome: &mut Outcome);
}

/// The private half of a way to deal: what one player's agent sends.
pub(crate) trait DealerPlayer: Dealer {
    /// The demo ends the table once this many hands are over.
    const DEMO_HANDS: u32;

    fn key(me: &Me, rng: &mut Rng) -> Self::Key;

    /// For a player who is awaited, for whatever reason. Waits if it is not for the cards.
    fn due_move(&self, turn: &Turn, hand: Option<&Hand>, rng: &mut Rng) -> Result<Self::Move, Pause>;

    /// Work that nobody waits for yet.
    fn spare_move(&self, _me: &Me, _seat: Seat, _hand: Option<&Hand>, _rng: &mut Rng) -> Option<Self::Move> {
        None
    }

    /// What goes with a bet that leaves this player all in. `hand` already has the bet in it.
    fn all_in_move(&self, _me: &Me, _seat: Seat, _hand: &Hand, _rng: &mut Rng) -> Option<Self::Move> {
        None
    }

    /// `hand` already has the fold in it.
    fn parting(&self, _turn: &Turn, _hand: &Hand, _rng: &mut Rng) -> Option<Self::Parting> {
        None
    }

    fn showing(&self, turn: &Turn, rng: &mut Rng) -> Option<Self::Showing>;

    /// Of a move or, with none, of a parting or a showing.
    fn disclosure(&self, step: Option<&Self::Move>) -> Disclosure;

    /// What the device must remember before this move leaves it.
    fn note_before(&self, _me: &Me, _step: &Self::Move) -> Option<Note> {
        None
    }

    fn cheat(&self, me: &Me, step: &mut Self::Move, rng: &mut Rng) -> bool;
}

/// One hand's cards, while it is played and ever after.
pub(crate) trait Cards: Clone + Send + Sync + 'static {
    /// How many each player holds.
    const HELD: usize;

    fn board(&self, _round: u8) -> &[Card] {
        &[]
    }

    /// Those that this player can read of their own.
    fn held(&self, me: &Me, seat: Seat) -> Vec<Card>;

    /// The history's lines for the dealing before this betting round.
    fn dealt_before(&self, round: u8) -> Vec<Phrase>;

    /// The history's lines for those who have drawn so far.
    fn draws(&self) -> Vec<Phrase> {
        Vec::new()
    }

    /// The most that the player on turn may throw away.
    fn most_discards(&self, _hand: &Hand) -> usize {
        0
    }
}

/// What a deck is bound to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Order {
    pub hand: u32,
    /// Clockwise from the button's left.
    pub seats: Vec<Seat>,
}

/// Something that the table waits for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Due {
    pub stage: Stage,
    /// Tells this wait from others at the same stage of the hand. The clock starts again when it changes.
    pub step: u32,
    pub seats: Vec<Seat>,
    pub patience: Patience,
}

/// How long the table waits, by what it would cost to go on without someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Patience {
    /// A person has to make up their mind.
    Decision,
    /// The hand cannot go on without it, so the others choose whether to wait for more than a moment.
    Needed,
    /// The others can give it instead.
    Escrowed,
    /// The absent are only dealt around. Those awaited take turns, and each turn is short.
    Shuffle,
    /// The same, where a step may take a slow phone some time, or too few would be left to play. The others choose.
    SlowShuffle,
    /// The same, for one step: a sign of life, a pick, or a key that no pot rests on.
    Presence,
    /// A tournament player may rebuy.
    Rebuy,
}

/// A player whom the table waits for.
pub(crate) struct Turn<'a> {
    pub me: &'a Me<'a>,
    pub seat: Seat,
    pub stage: Stage,
    /// The id of this decision's question.
    pub question: String,
    pub out_of_time: bool,
}

impl Turn<'_> {
    /// Asks the owner, or takes `by_clock` if they have let the time run out.
    pub fn decide<T>(
        &self,
        (prompt, form): (Phrase, Form),
        by_clock: T,
        read: impl FnOnce(&[String]) -> Result<T, Phrase>,
    ) -> Result<T, Pause> {
        match self.me.ask(Question::new(&self.question, prompt, form).with_role(QuestionRole::Turn), read) {
            Err(_) if self.out_of_time => Ok(by_clock),
            answer => answer,
        }
    }
}
