//! One game as the page draws it for its owner.

use serde::Serialize;
use serde_json::Value;
use tamada_agent::{Agent, Situation, Submission, SubmissionState};
use tamada_engine::transcript::Seat;
use tamada_engine::wire::{Outgoing, armour};
use tamada_engine::{Answer, LineRole, Phrase, Progress, Question, Verdict, phrase};
use tamada_games::GameView;
use tamada_i18n::Localiser;
use ts_rs::TS;

use super::household::PlayedFor;
use super::{Line, PublicRecord};
use crate::open_game::{OpenGame, id_of, place};

/// All that the page shows of one game.
#[derive(Serialize, TS)]
pub struct Screen {
    id: String,
    record: PublicRecord,
    place: String,
    /// Everyone whom the owner plays for in this game.
    household: Vec<PlayedFor>,
    progress: Progress,
    situation: Situation,
    /// For someone who can no longer play, this stands in place of the game.
    notice: Option<Phrase>,
    /// Null unless the owner is in the game.
    seat: Option<Seat>,
    /// The relay may still have news.
    live: bool,
    /// The last word with the relay went well.
    current: bool,
    /// The game is played through the chat.
    by_hand: bool,
    /// The public lines of a game that is still on.
    status: Vec<Line>,
    /// The verdict's lines, less those in `status`. Null while there is no verdict to show.
    findings: Option<Vec<Line>>,
    /// The lines that the owner's agent adds.
    mine: Vec<Line>,
    #[ts(as = "Option<GameView>")]
    view: Value,
    offers: Vec<Question>,
    question: Option<Question>,
    /// The owner's answers that the bot does not have, oldest first.
    saved: Vec<SavedAnswer>,
    trouble: Option<Trouble>,
    reply: Option<Reply>,
    /// What happens next, for someone who has nothing to do.
    next: Option<Phrase>,
    /// Seconds by which the relay's clock is ahead of this device's.
    skew: i64,
}

/// Something that the owner typed or tapped, which is still on this device.
#[derive(Serialize, TS)]
struct SavedAnswer {
    id: u32,
    state: SavedState,
    /// To fill a form with again.
    answers: Vec<Answer>,
    /// To show as text.
    shown: Vec<Phrase>,
}

/// What a saved answer waits for.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum SavedState {
    /// The bot.
    Unsent,
    /// The answer to the screen's question.
    Asking,
    /// A better answer to the question with this id.
    Refused { question: String, problem: Phrase },
    /// Nothing: it will never be sent.
    Dropped { why: Phrase },
}

impl From<Submission> for SavedAnswer {
    fn from(submission: Submission) -> Self {
        let (id, answers, shown) = (submission.id, submission.answers.all().to_vec(), submission.shown());
        let state = match submission.state {
            SubmissionState::Unsent => SavedState::Unsent,
            SubmissionState::Asking(_) => SavedState::Asking,
            SubmissionState::Refused { question, problem } => SavedState::Refused { question, problem },
            SubmissionState::Dropped(why) => SavedState::Dropped { why: why.unwrap_or(phrase!("agent-too-late")) },
        };
        Self { id, state, answers, shown }
    }
}

/// Why the agent would not, or could not, go on.
#[derive(Serialize, TS)]
struct Trouble {
    text: Phrase,
    /// The agent tries again by itself.
    is_retrying: bool,
}

/// A message for the owner to post in the chat.
#[derive(Serialize, TS)]
pub struct Reply {
    command: String,
    text: String,
    how: Phrase,
}

impl Reply {
    fn new(open: &OpenGame, outgoing: &Outgoing) -> Self {
        let command = format!("/post{}", open.handed_by.as_deref().unwrap_or_default());
        let how = match outgoing {
            Outgoing::Entry(_) => phrase!("web-reply-in-group", command = command.as_str()),
            Outgoing::Mail(_) | Outgoing::Anonymous(_) => phrase!("web-reply-in-private", command = command.as_str()),
        };
        Self { command, text: armour::write(open.membership.game.id(), outgoing), how }
    }
}

impl Screen {
    pub fn of(open: &OpenGame, agent: &Agent, now: u64, skew: i64, localiser: &Localiser) -> Self {
        let (membership, game) = (&open.membership, &open.membership.game);
        let (key, view) = (agent.key(&membership.saved.person), agent.view(membership, now));
        let record = PublicRecord::of(game, membership.safety_code(&key));
        let (situation, progress) = (membership.situation(&key), game.progress());
        let notice = situation.notice();

        let is_on = notice.is_none() && !progress.is_final();
        let status = game.status().lines;
        let status: Vec<_> = status.with_roles().filter(|_| is_on).collect();
        let is_new = |line: &&Line| status.iter().all(|(_, said)| **said != line.text);
        let findings = record.findings.iter().filter(is_new).map(|line| Line::new((line.role, &line.text)));
        let has_verdict = membership.has_verdict_for(situation) || is_on && record.verdict == Verdict::Cheated;
        let findings = has_verdict.then(|| findings.collect());

        let mut saved: Vec<_> = agent.submissions(membership).into_iter().map(SavedAnswer::from).collect();
        // A reply on show is the sign that an answer has not gone out.
        saved.retain(|saved| open.reply.is_none() || !matches!(saved.state, SavedState::Unsent));
        let is_said = |text: &Phrase| {
            saved.iter().any(|saved| matches!(&saved.state, SavedState::Dropped { why } if why == text))
        };
        let trouble = open.trouble.clone().filter(|text| !membership.is_cut_off() && !is_said(text));
        let trouble = trouble.map(|text| Trouble { text, is_retrying: open.should_listen() && !open.is_current });

        let seat = game.roster().seat_of_key(&key).filter(|_| situation == Situation::In);
        let has_unsent = membership.has_unsent() || saved.iter().any(|saved| matches!(saved.state, SavedState::Unsent));
        let is_idle = open.question.is_none() && trouble.is_none() && !has_unsent;
        Self {
            id: id_of(membership),
            place: place(localiser, membership),
            household: PlayedFor::all(membership),
            status: status.into_iter().filter(|(role, _)| *role != LineRole::ChatOnly).map(Line::new).collect(),
            mine: view.lines.with_roles().map(Line::new).collect(),
            view: GameView::json(game.info(), &view),
            offers: view.offers,
            question: open.question.as_deref().cloned(),
            reply: open.reply.as_ref().map(|outgoing| Reply::new(open, outgoing)),
            next: seat.filter(|_| is_idle).and_then(|seat| next(open, seat)),
            live: open.should_listen(),
            current: open.is_current,
            by_hand: open.is_by_hand(),
            record,
            progress,
            situation,
            notice,
            seat,
            findings,
            saved,
            trouble,
            skew,
        }
    }
}

/// Nothing while the game waits for this very seat, and nothing where a result says it all.
fn next(open: &OpenGame, seat: Seat) -> Option<Phrase> {
    let game = &open.membership.game;
    let awaited = game.status().awaited();
    Some(match game.progress() {
        Progress::Over | Progress::Failed => return None,
        _ if awaited.contains(&seat) => return None,
        _ if open.is_by_hand() => phrase!("web-next-by-hand"),
        Progress::Settled => return None,
        Progress::Lobby => phrase!("web-next-lobby", organiser = &game.opening().organiser),
        Progress::Running if awaited.is_empty() => phrase!("web-next-nothing"),
        Progress::Running => phrase!("web-next-awaited", count = awaited.len()),
    })
}
