//! What a transcript proves, in words and as JSON.

use serde_json::{Value, json};

use super::{Engine, Fault, Game, Lines, Outcome, Progress};
use crate::transcript::file::{self, Unreadable};
use crate::transcript::{Ending, Seat};
use crate::{Arg, Phrase, phrase};

/// What a transcript proves, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Verified,
    Cheated,
    Stalled,
    Running,
    Invalid,
}

/// A game's verdict, with the outcome behind it.
pub struct Report<'a> {
    pub verdict: Verdict,
    pub outcome: Outcome,
    /// Who held the game up, by the relay's word.
    pub awaited: Vec<Seat>,
    pub faults: &'a [Fault],
    game: &'a Game,
}

/// Why a file gave no game.
pub struct NoGame {
    /// It is a transcript, but a broken one.
    pub invalid: bool,
    pub reason: Phrase,
}

impl NoGame {
    fn invalid(reason: Phrase) -> Self {
        Self { invalid: true, reason }
    }
}

impl From<Unreadable> for NoGame {
    fn from(error: Unreadable) -> Self {
        let unread = |reason| Self { invalid: false, reason };
        match error {
            Unreadable::NotATranscript => unread(phrase!("invalid-not-transcript")),
            Unreadable::NewerVersion(version) => unread(phrase!("invalid-newer", version = version)),
            Unreadable::BrokenLine(line) => Self::invalid(phrase!("invalid-line", line = line)),
            Unreadable::NoHead => Self::invalid(phrase!("invalid-no-head")),
        }
    }
}

impl Engine {
    /// Reads and checks a transcript file.
    pub fn verify(self, text: &str) -> Result<Game, NoGame> {
        let (records, head) = file::read(text)?;
        let game = self.check(records).map_err(|broken| NoGame::invalid(broken.phrase()))?;
        if game.ends_at(&head) { Ok(game) } else { Err(NoGame::invalid(phrase!("invalid-head"))) }
    }
}

impl Game {
    pub fn report(&self) -> Report<'_> {
        let start = (self.unchecked > 0).then(|| phrase!("unchecked-start", count = self.unchecked));
        if self.rests_on_the_relay() {
            let outcome = Outcome { unchecked: Vec::from_iter(start), ..Outcome::default() };
            return Report { verdict: Verdict::Running, outcome, awaited: Vec::new(), faults: &[], game: self };
        }
        let mut outcome = self.protocol().outcome(self.roster());
        outcome.unchecked.extend(start);
        // A result goes by user id, so a key of the relay's could lose chips in a real person's name.
        if let who @ [_, ..] = self.roster().with_new_keys().as_slice()
            && !outcome.scores.is_empty()
        {
            outcome.lines.push(phrase!("verdict-new-key", who = who.to_vec()));
            outcome.unchecked.push(phrase!("unchecked-new-key", who = who.to_vec()));
        }
        let mut doubtful = Vec::from_iter(self.faults().iter().map(|fault| fault.seat));
        doubtful.retain(|&seat| self.roster().has_two_keys(seat));
        if !doubtful.is_empty() {
            outcome.lines.push(phrase!("verdict-culprits-key", who = doubtful.clone()));
            outcome.unchecked.push(phrase!("unchecked-culprits-key", who = doubtful));
        }
        let progress = self.progress();
        let verdict = match progress {
            _ if !self.faults().is_empty() => Verdict::Cheated,
            Progress::Settled | Progress::Over => Verdict::Verified,
            Progress::Failed => Verdict::Stalled,
            Progress::Lobby | Progress::Running => Verdict::Running,
        };
        let awaited = match self.protocol().progress() {
            Progress::Failed => outcome.stalled.clone(),
            _ if progress.has_result() => Vec::new(),
            _ => self.protocol().status(self.roster()).awaited(),
        };
        Report { verdict, outcome, awaited, faults: self.faults(), game: self }
    }
}

impl Report<'_> {
    pub fn headline(&self) -> Phrase {
        match (self.verdict, self.game.ending()) {
            _ if self.game.rests_on_the_relay() => phrase!("verdict-not-checked"),
            (Verdict::Verified, _) if self.game.unchecked > 0 => phrase!("verdict-partly-checked"),
            (Verdict::Verified, _) => phrase!("verdict-verified"),
            (Verdict::Cheated, _) => phrase!("verdict-cheated"),
            (Verdict::Stalled, Some(Ending::Cancelled)) => phrase!("verdict-cancelled"),
            (Verdict::Stalled, Some(Ending::Expired)) => phrase!("verdict-expired"),
            (Verdict::Stalled, None) => phrase!("verdict-stalled"),
            (Verdict::Running, _) => phrase!("verdict-running"),
            (Verdict::Invalid, _) => phrase!("verdict-invalid"),
        }
    }

    /// Who cheated or stalled, and the result.
    pub fn findings(&self) -> Lines {
        let faults = self.faults.iter();
        let mut lines: Lines = faults
            .map(|fault| phrase!("verdict-fault", who = fault.seat, entry = fault.entry, rule = fault.rule.phrase()))
            .collect();
        lines.append(self.outcome.lines.clone());
        if !self.awaited.is_empty() {
            lines.push(phrase!("verdict-awaited", who = self.awaited.clone()));
        }
        lines
    }

    /// What was checked, and what was not.
    pub fn grounds(&self) -> Vec<Phrase> {
        let point = |what: &Phrase| phrase!("verdict-point", what = what.clone());
        let mut lines = vec![phrase!("verdict-checked"), point(&self.checked_entries())];
        lines.extend(self.outcome.checked.iter().map(point));
        lines.push(phrase!("verdict-unchecked"));
        lines.extend(self.outcome.unchecked.iter().map(point));
        lines.push(point(&Self::unchecked_identities(self.game.safety_code())));
        lines.push(phrase!("verdict-unaudited"));
        lines
    }

    pub fn checked_entries(&self) -> Phrase {
        phrase!("checked-chain", count = self.game.len() - self.game.unchecked)
    }

    /// No transcript shows that a key is the person's whose name it bears.
    pub fn unchecked_identities(safety_code: Option<String>) -> Phrase {
        match safety_code {
            Some(code) => phrase!("unchecked-roster", code = Arg::Code(code)),
            None => phrase!("unchecked-lobby"),
        }
    }

    pub fn to_json(&self, say: impl Fn(&Phrase) -> String) -> Value {
        let roster = self.game.roster();
        let user = |seat: &Seat| roster[*seat].person.id;
        let mut culprits: Vec<_> = self.faults.iter().map(|fault| user(&fault.seat)).collect();
        culprits.sort_unstable();
        culprits.dedup();
        let faults = self.faults.iter().map(|fault| {
            json!({"user": user(&fault.seat), "entry": fault.entry, "rule": fault.rule.0.trim_start_matches("rule-")})
        });
        json!({
            "verdict": self.verdict,
            "game": self.game.info().game,
            "protocol": self.game.info().protocol,
            "id": self.game.id(),
            "relay": self.game.relay(),
            "fingerprint": roster.fingerprint(),
            "safety_code": self.game.safety_code(),
            "at_close": roster.at_close().iter().map(user).collect::<Vec<_>>(),
            "culprits": culprits,
            "faults": faults.collect::<Vec<_>>(),
            "awaited": self.awaited.iter().map(user).collect::<Vec<_>>(),
            "unchecked": self.outcome.unchecked.iter().map(say).collect::<Vec<_>>(),
            "result": self.outcome.result,
        })
    }
}
