//! The public side of a game, which a transcript alone gives.

use serde::Serialize;
use tamada_engine::transcript::{Seat, UserId, one_line};
use tamada_engine::{Game, LineRole, Phrase, Report, Verdict};
use ts_rs::TS;

/// A sentence, and what it is for.
#[derive(Serialize, TS)]
pub struct Line {
    pub role: LineRole,
    pub text: Phrase,
}

impl Line {
    pub(super) fn new((role, text): (LineRole, &Phrase)) -> Self {
        Self { role, text: text.clone() }
    }

    fn plain(text: &Phrase) -> Self {
        Self::new((LineRole::Plain, text))
    }
}

/// Someone who is in a game.
#[derive(Serialize, TS)]
pub struct Member {
    seat: Seat,
    user: UserId,
    name: Phrase,
    awaited: bool,
}

/// Who is in a game, its verdict, and what that rests on.
#[derive(Serialize, TS)]
pub struct PublicRecord {
    /// The command that starts the game.
    game: &'static str,
    classic: bool,
    title: Phrase,
    group: Phrase,
    members: Vec<Member>,
    /// A lobby has none.
    safety_code: Option<String>,
    pub(super) verdict: Verdict,
    headline: Phrase,
    pub(super) findings: Vec<Line>,
    checked: Vec<Line>,
    unchecked: Vec<Line>,
}

impl PublicRecord {
    pub fn of(game: &Game, safety_code: Option<String>) -> Self {
        let (roster, report, status) = (game.roster(), game.report(), game.status());
        let awaited = status.awaited();
        let members = roster.present().map(|(seat, member)| Member {
            seat,
            user: member.person.id,
            name: Phrase::just(seat),
            awaited: awaited.contains(&seat),
        });
        let chain = report.checked_entries();
        let identities = Report::unchecked_identities(safety_code.clone());
        Self {
            game: game.info().game,
            classic: game.info().classic,
            title: status.title,
            group: Phrase::just(one_line(&game.opening().group)),
            members: members.collect(),
            safety_code,
            verdict: report.verdict,
            headline: report.headline(),
            findings: report.findings().with_roles().map(Line::new).collect(),
            checked: [&chain].into_iter().chain(&report.outcome.checked).map(Line::plain).collect(),
            unchecked: report.outcome.unchecked.iter().chain([&identities]).map(Line::plain).collect(),
        }
    }
}

/// What checking a transcript file found.
#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Checked {
    Record(Box<PublicRecord>),
    /// The verdict on a broken transcript, and its cause.
    Invalid(Vec<Phrase>),
}
