//! A transcript and the state that it leads to. The bot, the agents and `tamada verify` all use this.

use tamada_crypto::{Checks, Platform};

use super::dynamic::DynProtocol;
use super::state::{Failure, State};
use super::{Checkpoint, Fault, Info, Kind, Progress, Rejection, Roster, Setup, Status};
use crate::transcript::{
    Body, Chain, Ending, Entry, Hash, Head, Key, Mark, Notice, Opening, Person, Position, Record, one_line,
};
use crate::{Phrase, phrase};

/// Keeps sums of times far from overflow: the year 9000.
const LATEST_TIME: u64 = 221_845_392_000;

/// Reads transcripts into games: the protocols that it knows, and the platform that checks their proofs.
#[derive(Clone, Copy)]
pub struct Engine {
    pub catalogue: &'static [&'static [Kind]],
    pub platform: Platform,
}

/// A transcript so far, and the state that it leads to.
#[derive(Clone)]
pub struct Game {
    platform: Platform,
    pub(super) opening: Record,
    chain: Chain,
    /// After the first record of the chain.
    first: State,
    pub(super) state: State,
    /// How many of the first entries this reader has never checked, and has on the players' word.
    pub unchecked: Position,
    /// The entries that are kept only as evidence.
    evidence: Vec<Position>,
}

/// The first entry that has no place in a transcript.
#[derive(Clone, Debug, PartialEq)]
pub struct Broken {
    pub position: Position,
    pub why: Rejection,
}

impl Broken {
    pub fn phrase(self) -> Phrase {
        phrase!("invalid-entry", entry = self.position, why = self.why.phrase())
    }
}

impl Engine {
    /// Starts a game from its first entry.
    pub fn open(self, record: Record) -> Result<Game, Broken> {
        let broken = |why| Broken { position: 1, why };
        let entry = &record.entry;
        let signed = entry.basis == Mark::EMPTY && entry.is_signed_for(&Hash::ZERO) && record.at < LATEST_TIME;
        let (Body::Open(opening), true) = (&entry.body, signed) else {
            return Err(broken(Rejection::Foreign));
        };
        let unknown = || broken(Rejection::Refused(phrase!("refuse-protocol", protocol = one_line(&opening.protocol))));
        let kind = self
            .catalogue
            .iter()
            .copied()
            .flatten()
            .find(|kind| kind.info.protocol == opening.protocol)
            .ok_or_else(unknown)?;
        let id = Mark::EMPTY.then(&record).hash;
        let state = State {
            id,
            relay: entry.author,
            kind,
            protocol: (kind.start)(&Setup { game: id, at: record.at, opening, protocol: kind.info.protocol })
                .ok_or_else(unknown)?,
            roster: Roster::default(),
            commitment: opening.commitment,
            beacons: 0,
            len: 1,
            history: id,
            at: record.at,
            faults: Vec::new(),
            news: Vec::new(),
            ending: None,
            concluded: None,
            checkpoints: Default::default(),
        };
        let mut chain = Chain::following(Mark::EMPTY);
        chain.push(record.clone());
        let (platform, first) = (self.platform, state.clone());
        Ok(Game { platform, opening: record, chain, first, state, unchecked: 0, evidence: Vec::new() })
    }

    /// Starts a game from a checkpoint and its notice.
    fn open_at(self, checkpoint: &Checkpoint, notice: Record) -> Result<Game, Broken> {
        let mut game = self.open(checkpoint.opening.clone())?;
        let broken = |why| Broken { position: checkpoint.skipped.saturating_add(1), why };
        let is_notice = matches!(notice.entry.body, Body::Notice(Notice::Checkpoint(_)));
        game.state.resume(checkpoint).filter(|()| is_notice).ok_or(broken(Rejection::Foreign))?;
        game.chain = Chain::following(notice.entry.basis);
        game.push(notice).map_err(broken)?;
        game.first = game.state.clone();
        Ok(game)
    }

    /// Checks a whole transcript.
    pub fn check(self, records: Vec<Record>) -> Result<Game, Broken> {
        self.check_from(None, records)
    }

    /// Checks the records that follow a checkpoint or, with none, all of them.
    pub fn check_from(self, start: Option<&Checkpoint>, records: Vec<Record>) -> Result<Game, Broken> {
        let mut records = records.into_iter();
        let mut game = self.open_first(start, &mut records)?;
        game.extend(records.collect())?;
        Ok(game)
    }

    /// Rebuilds a game from one's own storage, where it was put after being checked. Skips signatures and proofs.
    pub fn restore(self, records: Vec<Record>, evidence: Vec<Position>) -> Result<Game, Broken> {
        self.restore_from(None, records, evidence)
    }

    /// The same, for the records that follow a checkpoint.
    pub fn restore_from(
        self,
        start: Option<&Checkpoint>,
        records: Vec<Record>,
        evidence: Vec<Position>,
    ) -> Result<Game, Broken> {
        let mut records = records.into_iter();
        let mut game = self.open_first(start, &mut records)?;
        records.for_each(|record| game.chain.push(record));
        game.evidence = evidence;
        game.state = game.state_at(game.len())?;
        Ok(game)
    }

    fn open_first(
        self,
        start: Option<&Checkpoint>,
        records: &mut impl Iterator<Item = Record>,
    ) -> Result<Game, Broken> {
        let first = records.next().ok_or(Broken { position: 1, why: Rejection::Foreign })?;
        match start {
            Some(checkpoint) => self.open_at(checkpoint, first),
            None => self.open(first),
        }
    }
}

impl Game {
    /// Takes one entry, or changes nothing. An entry that breaks a rule is taken, as evidence.
    pub fn push(&mut self, record: Record) -> Result<(), Rejection> {
        self.authenticate(&record)?;
        let mut next = self.state.clone();
        match next.step(&record, &mut Checks::immediate(self.platform)) {
            Ok(()) => {}
            Err(Failure::Rejected(why)) => return Err(why),
            Err(Failure::Violated(rule)) => {
                if !self.fails_as_signed(&record) {
                    return Err(Rejection::Stale);
                }
                next = self.state.clone();
                next.convict(&record, rule, &mut Checks::immediate(self.platform)).map_err(|_| Rejection::Stale)?;
                self.evidence.push(next.len);
            }
        }
        self.state = next;
        self.chain.push(record);
        Ok(())
    }

    /// Takes many entries with their proofs in one batch, and one by one if anything is amiss.
    /// After an error the game holds those before the broken one.
    pub fn extend(&mut self, records: Vec<Record>) -> Result<(), Broken> {
        let start = self.len();
        let mut next = self.state.clone();
        let mut checks = Checks::deferred(self.platform);
        let all_taken = records.iter().all(|record| {
            let taken = self.authenticate(record).is_ok() && next.step(record, &mut checks).is_ok();
            self.chain.push(record.clone());
            taken
        });
        if all_taken && checks.finish() {
            self.state = next;
            return Ok(());
        }
        self.chain.truncate(start);
        for record in records {
            let position = self.len() + 1;
            self.push(record).map_err(|why| Broken { position, why })?;
        }
        Ok(())
    }

    /// Whether an entry of one's own is still good to send. Its proofs are not checked.
    pub fn would_take(&self, entry: &Entry) -> bool {
        let record = Record { at: self.at(), entry: entry.clone() };
        self.state.clone().step(&record, &mut Checks::skipped()).is_ok()
    }

    /// Forgets the entries after the first `len`, such as ones that could not be stored.
    pub fn rewind(&mut self, len: Position) {
        self.state = self.state_at(len).expect("these entries were taken before");
        self.chain.truncate(len);
        self.evidence.retain(|&position| position <= len);
    }

    fn authenticate(&self, record: &Record) -> Result<(), Rejection> {
        let entry = &record.entry;
        let sound = record.at < LATEST_TIME && self.chain.contains(&entry.basis) && entry.is_signed_for(&self.id());
        if sound { Ok(()) } else { Err(Rejection::Foreign) }
    }

    /// Nobody is accused unless their entry also fails against the very history that they signed.
    fn fails_as_signed(&self, record: &Record) -> bool {
        let seen = record.entry.basis.len;
        let state = if seen == self.len() { Ok(self.state.clone()) } else { self.state_at(seen) };
        state.is_ok_and(|mut state| {
            // The time is the relay's to choose, so it must not be what makes the entry fail.
            let record = Record { at: state.at, entry: record.entry.clone() };
            matches!(state.step(&record, &mut Checks::immediate(self.platform)), Err(Failure::Violated(_)))
        })
    }

    fn state_at(&self, len: Position) -> Result<State, Broken> {
        let mut state = self.first.clone();
        for (position, record) in self.chain.numbered_after(state.len).take_while(|(position, _)| *position <= len) {
            let taken = if self.evidence.contains(&position) {
                match state.clone().step(record, &mut Checks::immediate(self.platform)) {
                    Err(Failure::Violated(rule)) => state.convict(record, rule, &mut Checks::skipped()),
                    _ => Err(Rejection::Foreign.into()),
                }
            } else {
                state.step(record, &mut Checks::skipped())
            };
            taken.map_err(|_| Broken { position, why: Rejection::Foreign })?;
        }
        Ok(state)
    }

    /// Whether the relay signed exactly this history.
    pub fn ends_at(&self, head: &Head) -> bool {
        head.mark == self.chain.tip() && head.is_signed_by(&self.relay(), &self.id())
    }

    pub fn id(&self) -> Hash {
        self.state.id
    }

    pub fn relay(&self) -> Key {
        self.state.relay
    }

    pub fn kind(&self) -> &'static Kind {
        self.state.kind
    }

    pub fn info(&self) -> &'static Info {
        &self.state.kind.info
    }

    pub fn opening(&self) -> &Opening {
        match &self.opening.entry.body {
            Body::Open(opening) => opening,
            _ => unreachable!("`open` takes nothing else"),
        }
    }

    pub fn opened_at(&self) -> u64 {
        self.opening.at
    }

    /// Which of a person's games this is, to follow its title.
    pub fn place(&self, person: &Person) -> Phrase {
        let group = one_line(&self.opening().group);
        match person.guardian {
            None => phrase!("heading-group", group = group),
            Some(_) => phrase!("heading-ward", group = group, name = format!("{:.64}", one_line(&person.name))),
        }
    }

    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// All of them, unless the game was started from a checkpoint.
    pub fn records(&self) -> &[Record] {
        self.chain.after(0)
    }

    #[expect(clippy::len_without_is_empty, reason = "a game always has its first entry")]
    pub fn len(&self) -> Position {
        self.chain.tip().len
    }

    /// The time of the last entry.
    pub fn at(&self) -> u64 {
        self.state.at
    }

    pub fn evidence(&self) -> &[Position] {
        &self.evidence
    }

    pub fn roster(&self) -> &Roster {
        &self.state.roster
    }

    pub fn protocol(&self) -> &dyn DynProtocol {
        self.state.protocol.as_ref()
    }

    pub fn progress(&self) -> Progress {
        self.state.progress()
    }

    pub fn status(&self) -> Status {
        let mut status = self.protocol().status(self.roster());
        if self.progress().is_final() {
            status.tasks.retain(|task| !task.blocks && self.state.ending.is_none());
            status.buttons.clear();
            (status.queue, status.mail_open) = (false, false);
        }
        status
    }

    pub fn deadline(&self) -> Option<u64> {
        self.protocol().deadline().filter(|_| !self.progress().is_final())
    }

    /// Whether someone who is not in the roster may yet come in.
    pub fn takes_joins(&self) -> bool {
        self.state.takes_joins()
    }

    /// Whether that takes the organiser's leave, which they may ask for.
    pub fn takes_latecomers(&self) -> bool {
        self.state.takes_latecomers()
    }

    pub fn admits(&self, person: &Person) -> Result<(), Phrase> {
        self.state.admits(person)
    }

    pub fn faults(&self) -> &[Fault] {
        &self.state.faults
    }

    /// All that the bot has been asked to say in the group, oldest first.
    pub fn news(&self) -> &[Phrase] {
        &self.state.news
    }

    pub fn ending(&self) -> Option<Ending> {
        self.state.ending
    }

    /// The entry after which a verdict was last due.
    pub fn concluded(&self) -> Option<Position> {
        self.state.concluded
    }

    /// How many beacons the relay has opened.
    pub fn beacons(&self) -> u32 {
        self.state.beacons
    }
}
