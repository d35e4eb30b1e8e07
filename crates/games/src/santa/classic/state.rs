//! The public state of a classic draw: attempts, until one stands.

use std::collections::BTreeMap;
use std::sync::Arc;

use tamada_crypto::AgeRecipient;
use tamada_engine::transcript::{Departure, Hash, Notice, Position, Seat};
use tamada_engine::{
    Context, Info, Options, Outcome, Phrase, Progress, Protocol, Roster, Setting, Setup, Status, Verb, Violation, Who,
    phrase,
};

use super::attempt::{Attempt, Place, Posted, Stage};
use super::messages::{FALSE_CALL, HandOver, Message, Opening, WRONG_COIN, WRONG_KEY};
use super::replay::Replay;
use super::sight::{Flaw, Keys, Sight};
use crate::santa::occasion::Occasion;
use crate::santa::signatures::Signatures;

pub(super) const FEWEST: usize = 3;
pub(super) const MOST: usize = 50;
pub(super) const REVEAL: &str = "reveal";

/// How long a reveal waits for the silent.
const REVEAL_TIME: u64 = 3 * 24 * 3600;

/// The protocol of a classic draw.
#[derive(Clone)]
pub(super) struct Draw {
    game: Hash,
    opened: u64,
    pub occasion: Occasion,
    /// Those who are still in, each with the last key that they posted.
    pub members: BTreeMap<Seat, Arc<AgeRecipient>>,
    pub phase: Phase,
    /// The latest. Empty in the lobby.
    pub attempt: Attempt,
    pub replay: Replay,
    /// The entry that made the present step due.
    pub step_opened: Position,
    /// A member has shown that the attempt cannot stand, so its end is not the relay's word.
    pub is_called: bool,
    pub signatures: Signatures,
    /// The latest departure before a draw stood.
    pub departure: Option<Position>,
}

/// How far a classic draw has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    Lobby,
    Drawing,
    /// The attempt has ended with no result, and the next begins once everyone has opened it.
    Opening,
    Standing,
    Revealing {
        deadline: u64,
    },
    Revealed,
    /// This member's going left too few.
    Failed(Seat),
}

impl Protocol for Draw {
    const INFO: Info = Info {
        protocol: "santa-classic/2",
        game: "santa",
        classic: true,
        fewest: FEWEST,
        most: MOST,
        late_joins: false,
        largest_message: 24 * 1024,
        mail_size: None,
        verbs: &[
            Verb { name: REVEAL, who: Who::Organiser, people: 0..=0 },
            // Taken only to be refused with a pointer, whoever they name.
            Verb { name: "apart", who: Who::Member, people: 0..=usize::MAX },
            Verb { name: "never", who: Who::Member, people: 0..=usize::MAX },
        ],
    };
    const WARDS: bool = true;
    const OPTIONS: &'static [Setting] = crate::santa::options::CLASSIC;
    type Settings = Occasion;
    type Message = Message;

    fn configure(options: &mut Options) -> Result<Occasion, Phrase> {
        if options.flag("family") || options.flag("norepeat") {
            return Err(phrase!("santa-classic-no-exclusions"));
        }
        Occasion::read(options)
    }

    fn start(occasion: Occasion, setup: &Setup) -> Option<Self> {
        occasion.is_sound(setup.version()).then(|| Self {
            game: setup.game,
            opened: setup.at,
            occasion,
            members: BTreeMap::new(),
            phase: Phase::Lobby,
            attempt: Attempt::new(setup.game, 0, &BTreeMap::new()),
            replay: Replay::default(),
            step_opened: 1,
            is_called: false,
            signatures: Signatures::new(setup),
            departure: None,
        })
    }

    fn since(&self, seat: Seat, message: &Message) -> Position {
        match message {
            Message::Join(_) => 1,
            // It crossed its author's removal.
            _ if !self.members.contains_key(&seat) => Position::MAX,
            _ => self.step_opened,
        }
    }

    fn apply(&mut self, cx: &mut Context, seat: Seat, message: Message) -> Result<(), Violation> {
        if let (Phase::Lobby, Message::Join(recipient)) = (self.phase, &message) {
            let is_new = self.members.insert(seat, Arc::new(recipient.clone())).is_none();
            return Violation::OUT_OF_TURN.unless(is_new && cx.roster[seat].gone.is_none());
        }
        let place = self.awaited_place(seat).ok_or(Violation::OUT_OF_TURN)?;
        match (self.phase, message) {
            (Phase::Opening | Phase::Revealing { .. }, Message::Seen) => self.signatures.take(seat),
            (Phase::Drawing, Message::Call(opening)) => self.take_call(cx, place, opening),
            (Phase::Drawing, message) => self.take_step(cx, place, message),
            (Phase::Opening, Message::Open(Opening { seed, next })) => {
                self.members.insert(seat, Arc::new(next));
                self.take_seed(cx, place, &seed).map(|_| self.move_on(cx))
            }
            (Phase::Revealing { .. }, Message::Reveal(seed)) => {
                self.take_seed(cx, place, &seed).map(|_| self.move_on(cx))
            }
            _ => Err(Violation::OUT_OF_TURN),
        }
    }

    fn notice(&mut self, cx: &mut Context, notice: &Notice) -> Result<(), Phrase> {
        match (notice, self.phase) {
            (Notice::Close(_), _) => self.begin_attempt(cx),
            (Notice::Command(command), _) if command.verb != REVEAL => {
                return Err(phrase!("santa-classic-no-exclusions"));
            }
            (Notice::Command(_), Phase::Standing) => {
                self.enter(cx, Phase::Revealing { deadline: cx.at + REVEAL_TIME });
                self.move_on(cx);
            }
            (Notice::Command(_) | Notice::Timeout, Phase::Revealing { .. }) => self.enter(cx, Phase::Revealed),
            _ => return cx.not_now(),
        }
        Ok(())
    }

    fn depart(&mut self, cx: &mut Context, seat: Seat, _why: Departure) {
        if self.members.remove(&seat).is_none() {
            return;
        }
        if matches!(self.phase, Phase::Drawing | Phase::Opening) {
            self.departure = Some(cx.position);
        }
        match self.phase {
            Phase::Drawing | Phase::Opening if self.members.len() < FEWEST => self.enter(cx, Phase::Failed(seat)),
            Phase::Drawing => {
                cx.announce(phrase!("santa-classic-news-gone", who = seat));
                self.enter(cx, Phase::Opening);
            }
            Phase::Standing => cx.announce(phrase!("santa-classic-news-gap", who = seat)),
            _ => self.move_on(cx),
        }
    }

    fn progress(&self) -> Progress {
        match self.phase {
            Phase::Lobby => Progress::Lobby,
            Phase::Drawing | Phase::Opening => Progress::Running,
            Phase::Standing | Phase::Revealing { .. } => Progress::Settled,
            Phase::Revealed => Progress::Over,
            Phase::Failed(_) => Progress::Failed,
        }
    }

    fn status(&self, _roster: &Roster) -> Status {
        self.card()
    }

    fn outcome(&self, roster: &Roster) -> Outcome {
        self.findings(roster)
    }

    fn keep_until(&self) -> Option<u64> {
        Some(self.occasion.keep_until(self.opened))
    }

    fn deadline(&self) -> Option<u64> {
        match self.phase {
            Phase::Revealing { deadline } => Some(deadline),
            _ => None,
        }
    }

    fn caution(&self, _roster: &Roster, notice: &Notice, now: u64) -> Option<Phrase> {
        match (notice, self.phase) {
            (Notice::Close(_), Phase::Lobby) if self.members.len() == FEWEST => {
                Some(phrase!("santa-classic-caution-three"))
            }
            (Notice::End(_), Phase::Standing | Phase::Revealing { .. }) => {
                Some(phrase!("santa-classic-caution-cancel"))
            }
            (Notice::Command(command), Phase::Standing) if command.verb == REVEAL => {
                self.occasion.caution_before_reveal(now)
            }
            (Notice::Command(command), Phase::Revealing { .. }) if command.verb == REVEAL => {
                Some(phrase!("santa-classic-caution-gaps", who = self.awaited()))
            }
            _ => None,
        }
    }
}

impl Draw {
    /// The member's place, if something is due from them.
    pub fn awaited_place(&self, seat: Seat) -> Option<Place> {
        let place = self.attempt.place(seat).filter(|_| self.members.contains_key(&seat))?;
        let is_awaited = match self.phase {
            Phase::Drawing => self.attempt.awaits(place),
            Phase::Opening | Phase::Revealing { .. } => !self.replay.opened.contains_key(&place),
            _ => false,
        };
        is_awaited.then_some(place)
    }

    pub fn awaited(&self) -> Vec<Seat> {
        let seats = self.members.keys().copied();
        seats.filter(|&seat| self.awaited_place(seat).is_some()).collect()
    }

    fn enter(&mut self, cx: &Context, phase: Phase) {
        (self.phase, self.step_opened, self.is_called) = (phase, cx.position, false);
        self.signatures.want(cx.position);
    }

    fn begin_attempt(&mut self, cx: &Context) {
        self.attempt = Attempt::new(self.game, self.attempt.number + 1, &self.members);
        self.replay = Replay::default();
        self.enter(cx, Phase::Drawing);
    }

    /// Ends a round of openings that has nobody left to wait for.
    fn move_on(&mut self, cx: &Context) {
        match self.phase {
            Phase::Opening if self.awaited().is_empty() => self.begin_attempt(cx),
            Phase::Revealing { .. } if self.awaited().is_empty() => self.enter(cx, Phase::Revealed),
            _ => {}
        }
    }

    fn take_step(&mut self, cx: &Context, place: Place, message: Message) -> Result<(), Violation> {
        let (attempt, entry) = (&mut self.attempt, cx.position);
        let posted = |hand_over: HandOver| Posted { entry, value: Arc::new(hand_over) };
        let stage = attempt.stage();
        match (stage, message) {
            (Stage::Picking(_), Message::Pick { hand_over, coin }) => {
                attempt.hand_overs.push(posted(hand_over));
                attempt.coin_commitments.push(coin);
            }
            (Stage::Swapping(_), Message::Swap(hand_over)) => attempt.hand_overs.push(posted(hand_over)),
            (Stage::Tossing, Message::Coin(value)) => {
                WRONG_COIN.unless(attempt.coin_commitment(place, &value) == attempt.coin_commitments[place])?;
                attempt.coins.insert(place, Posted { entry, value });
            }
            (Stage::Checking, Message::Accept) => {
                attempt.acceptances.insert(place, entry);
            }
            _ => return Err(Violation::OUT_OF_TURN),
        }
        match attempt.stage() {
            Stage::Accepted => self.enter(cx, Phase::Standing),
            next if next != stage => self.enter(cx, Phase::Drawing),
            _ => {}
        }
        Ok(())
    }

    fn take_call(&mut self, cx: &mut Context, place: Place, opening: Opening) -> Result<(), Violation> {
        let who = self.attempt.ring[place];
        self.enter(cx, Phase::Opening);
        self.members.insert(who, Arc::new(opening.next));
        let sight = self.take_seed(cx, place, &opening.seed)?;
        cx.announce(match sight.trouble(&self.attempt, place).ok_or(FALSE_CALL)? {
            Flaw::BadHandOver => phrase!("santa-classic-news-bad-hand-over", who = who),
            Flaw::NoStandIn => phrase!("santa-classic-news-no-stand-in", who = who),
            Flaw::DrewThemselves => phrase!("santa-classic-news-drew-themselves", who = who),
        });
        self.is_called = true;
        Ok(())
    }

    /// Replays one member's part, and drops whoever that shows to have cheated before a new attempt can seat them.
    fn take_seed(&mut self, cx: &mut Context, place: Place, seed: &Hash) -> Result<Sight, Violation> {
        let keys = Keys::new(&seed.0, &cx.binding(self.attempt.ring[place]).author);
        WRONG_KEY.unless(keys.identity.recipient() == *self.attempt.recipients[place])?;
        let sight = Sight::of(&self.attempt, place, &keys);
        let mut faults = self.replay.open(&self.attempt, place, &keys, &sight);
        faults.sort_by_key(|fault| (fault.seat, fault.entry));
        faults.dedup_by_key(|fault| fault.seat);
        faults.retain(|fault| cx.roster[fault.seat].gone != Some(Departure::Cheated));
        for fault in faults {
            cx.accuse(fault.seat, fault.entry, fault.rule);
            self.members.remove(&fault.seat);
            if self.phase == Phase::Opening && self.members.len() < FEWEST {
                self.enter(cx, Phase::Failed(fault.seat));
            }
        }
        Ok(sight)
    }
}
