//! What the owner has typed or tapped, from that moment until the relay has it.
//!
//! A submission is sealed under the owner's seed and stored with the membership. Each is put to the game by itself,
//! so that a refused one holds up no other. One that the game no longer looks for came too late, and stays until the
//! owner has seen that, unless it only says yes.

use std::collections::BTreeMap;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use tamada_crypto::{Rng, Secrets};
use tamada_engine::transcript::{Blob, Hash, Position, digest};
use tamada_engine::wire::Outgoing;
use tamada_engine::{Answer, Answers, Form, Pause, Phrase, Question, QuestionRole};
use zeroize::Zeroizing;

use crate::{Agent, Membership, Next, Stop};

const PURPOSE: &str = "submissions";
/// The box grows in steps of this many bytes, so that its size says little.
const PADDING: usize = 1024;

/// One thing that the owner wants sent, with their answers to any questions that it led to.
#[derive(Serialize, Deserialize)]
pub struct Submission {
    pub id: u32,
    pub answers: Answers,
    pub state: SubmissionState,
    /// What to show of each answer, by its question's id.
    shown: BTreeMap<String, Vec<Phrase>>,
    joins: bool,
    attempt: Option<Attempt>,
    /// Messages made before that one from the same answers. The relay may still record any of them.
    #[serde(default)]
    earlier: Vec<Attempt>,
    /// The owner has changed an answer since the last attempt.
    #[serde(default)]
    is_changed: bool,
}

/// What a submission waits for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum SubmissionState {
    /// It goes out when the relay answers.
    Unsent,
    /// It goes on when the owner gives an answer with one of these ids.
    Asking(Vec<String>),
    /// The answer to this question must be changed.
    Refused { question: String, problem: Phrase },
    /// It will never be sent. With no reason given, it came too late.
    Dropped(Option<Phrase>),
}

/// The message last made from a submission.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Attempt {
    digest: Hash,
    /// How many entries had been seen.
    seen: Position,
}

impl Submission {
    /// What the owner entered, as they would know it again.
    pub fn shown(&self) -> Vec<Phrase> {
        let shown = |answer: &Answer| self.shown.get(&answer.question).cloned();
        self.answers.all().iter().filter_map(shown).flatten().collect()
    }

    /// Whether it waits for the owner, and not for the relay.
    pub fn is_unfinished(&self) -> bool {
        matches!(self.state, SubmissionState::Asking(_) | SubmissionState::Refused { .. })
    }

    fn is_dropped(&self) -> bool {
        matches!(self.state, SubmissionState::Dropped(_))
    }

    fn has_answer_to(&self, id: &str) -> bool {
        self.answers.all().iter().any(|answer| answer.question == id)
    }

    fn is_continued_by(&self, answer: &Answer) -> bool {
        let is_asked = matches!(&self.state, SubmissionState::Asking(ids) if ids.contains(&answer.question));
        is_asked || self.is_unfinished() && self.has_answer_to(&answer.question)
    }

    fn was_made_into(&self, outgoing: &Outgoing) -> bool {
        self.attempt.is_some_and(|attempt| attempt.digest == digest_of(outgoing))
    }

    fn has_arrived(&self, membership: &Membership) -> bool {
        let attempts = || self.earlier.iter().chain(&self.attempt);
        let Some(first) = attempts().next() else { return false };
        let entries = membership.game.chain().after(first.seen).iter();
        let entries = entries.map(|record| Outgoing::Entry(Box::new(record.entry.clone())));
        let mail = membership.saved.mail.iter().rev().map(|letter| Outgoing::Mail(letter.clone()));
        entries.chain(mail).map(|outgoing| digest_of(&outgoing)).any(|sent| attempts().any(|made| made.digest == sent))
    }

    fn note_attempt(&mut self, attempt: Attempt) {
        self.earlier.extend(self.attempt.replace(attempt));
        if std::mem::take(&mut self.is_changed) {
            self.earlier.clear();
        }
        self.state = SubmissionState::Unsent;
    }

    fn await_answer(&mut self, question: &Question) {
        if question.role == QuestionRole::TooLate {
            self.shown.clear();
        }
        let decline = question.decline.iter().map(|choice| choice.value.clone());
        self.state = match question.problem.clone() {
            Some(problem) => SubmissionState::Refused { question: question.id.clone(), problem },
            None => SubmissionState::Asking(decline.chain([question.id.clone()]).collect()),
        };
    }
}

fn digest_of(outgoing: &Outgoing) -> Hash {
    digest("tamada/1 outgoing", outgoing)
}

/// An answer as its owner saw it: a choice by its label, and a tap by the words on the button.
fn shown(answer: &Answer, question: Option<&Question>) -> Vec<Phrase> {
    let texts = answer.texts.iter();
    match (question.map(|question| (&question.role, &question.form)), &answer.labels) {
        (Some((QuestionRole::Turn, _)), _) => Vec::new(),
        (Some((_, Form::Action)), _) => question.iter().map(|question| question.prompt.clone()).collect(),
        (Some((_, Form::Choose { choices, .. })), _) => {
            let chosen = choices.iter().filter(|choice| answer.texts.contains(&choice.value));
            chosen.map(|choice| choice.label.clone()).collect()
        }
        (_, Some(labels)) => {
            labels.iter().zip(texts).map(|(label, text)| Phrase::just(format!("{label}: {text}"))).collect()
        }
        // A dash stands for a text that was cleared.
        _ => texts.filter(|text| *text != "-").map(|text| Phrase::just(text.as_str())).collect(),
    }
}

/// The questions that submissions have led to.
#[derive(Default)]
struct Asked {
    further: Option<Box<Question>>,
    refused: Vec<Question>,
}

impl Asked {
    fn note(&mut self, submission: &mut Submission, question: Box<Question>) {
        submission.await_answer(&question);
        match question.problem {
            Some(_) => self.refused.push(*question),
            None => _ = self.further.get_or_insert(question),
        }
    }

    /// What to put to the owner, given what the game asks by itself.
    fn besides(self, due: Option<Box<Question>>) -> Option<Box<Question>> {
        let mut refused = self.refused.into_iter();
        let again = refused.find(|refused| due.as_ref().is_none_or(|due| due.id == refused.id));
        self.further.or(again.map(Box::new)).or(due)
    }
}

impl Agent {
    /// Oldest first.
    pub fn submissions(&self, membership: &Membership) -> Vec<Submission> {
        let sealed = membership.saved.submissions.as_ref();
        let json = sealed.and_then(|sealed| self.storage_secrets(membership).open_from_self(PURPOSE, &sealed.0));
        json.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
    }

    /// Whether a message or a saved answer has yet to go out.
    pub fn has_unsent(&self, membership: &Membership) -> bool {
        membership.has_unsent() || !self.submissions(membership).is_empty()
    }

    /// Takes answers that were given together. `on_show` are the questions that the owner could see.
    pub fn submit(&self, membership: &mut Membership, answers: &[Answer], on_show: &[Question], rng: &mut Rng) {
        let mut all = self.submissions(membership);
        let continued = all.iter().position(|earlier| answers.iter().any(|answer| earlier.is_continued_by(answer)));
        let index = continued.unwrap_or_else(|| {
            all.push(blank(membership, rng));
            all.len() - 1
        });
        let submission = &mut all[index];
        submission.state = SubmissionState::Unsent;
        for answer in answers {
            // The game may have moved on behind the screen, and only the screen knows what the owner was looking at.
            let is_about = |question: &Question| answer.subject.is_none() || answer.subject == question.subject;
            let question = on_show.iter().find(|question| question.id == answer.question && is_about(question));
            submission.shown.insert(answer.question.clone(), shown(answer, question));
            let mut answer = answer.clone();
            answer.subject = answer.subject.take().or_else(|| question?.subject.clone());
            submission.is_changed |= !answer.is_consent();
            submission.answers.put(answer);
        }
        self.store(membership, &all, rng);
    }

    /// Forgets the submissions that `which` picks, and returns them. A message that is already made still goes out.
    pub fn discard(
        &self,
        membership: &mut Membership,
        rng: &mut Rng,
        which: impl FnMut(&Submission) -> bool,
    ) -> Vec<Submission> {
        let (discarded, kept): (Vec<_>, Vec<_>) = self.submissions(membership).into_iter().partition(which);
        self.store(membership, &kept, rng);
        discarded
    }

    /// Like `next`, with the submissions for answers. The membership must have just caught up.
    pub fn next_submitted(&mut self, membership: &mut Membership, now: u64, rng: &mut Rng) -> Next {
        let mut all = self.unarrived(membership);
        let next = self.put_to_game(membership, &mut all, now, rng);
        self.store(membership, &all, rng);
        next
    }

    /// What the owner can answer while the relay is out of reach. Nothing is made, since the game may have moved on.
    pub fn question_offline(&self, membership: &mut Membership, now: u64, rng: &mut Rng) -> Option<Box<Question>> {
        let (mut all, mut asked) = (self.submissions(membership), Asked::default());
        let mut ask = |answers: &Answers| match self.decide(membership, answers, now, rng) {
            Err(Pause::Ask(question)) => Some(question),
            _ => None,
        };
        for submission in all.iter_mut().filter(|submission| !submission.is_dropped() && submission.attempt.is_none()) {
            let question = ask(&submission.answers);
            if let Some(question) = question.filter(|_| submission.answers.take_was_read()) {
                asked.note(submission, question);
            }
        }
        let is_answered = |due: &Question| {
            let mut unsent = all.iter().filter(|submission| submission.state == SubmissionState::Unsent);
            unsent.any(|submission| submission.joins || submission.has_answer_to(&due.id))
        };
        let due = (!membership.has_unsent()).then(|| ask(&Answers::default())).flatten();
        let due = due.filter(|due| !is_answered(due));
        self.store(membership, &all, rng);
        asked.besides(due)
    }

    /// The message has been handed over, so what it was made from is done with.
    pub fn close_submission(&self, membership: &mut Membership, outgoing: &Outgoing, rng: &mut Rng) {
        self.discard(membership, rng, |submission| submission.was_made_into(outgoing));
    }

    /// The relay will not take this message, and it is not kept to be sent again.
    pub(crate) fn drop_submission(&self, membership: &mut Membership, refused: &Outgoing, why: Phrase, rng: &mut Rng) {
        let mut all = self.submissions(membership);
        if let Some(submission) = all.iter_mut().find(|submission| submission.was_made_into(refused)) {
            submission.state = SubmissionState::Dropped(Some(why));
        }
        self.store(membership, &all, rng);
    }

    /// The submissions whose messages the relay does not show.
    fn unarrived(&mut self, membership: &mut Membership) -> Vec<Submission> {
        let mut all = self.submissions(membership);
        if let Some(letter @ Outgoing::Mail(_)) = membership.unsent()
            && let Some(source) = all.iter().find(|submission| submission.was_made_into(letter))
        {
            if source.has_arrived(membership) {
                self.delivered(membership);
            } else if source.attempt.is_some_and(|attempt| attempt.seen < membership.game.len()) {
                // Unlike an entry, a letter cannot be told stale, and its reader may have left since.
                membership.saved.pending = None;
            }
        }
        all.retain(|submission| !submission.has_arrived(membership));
        all
    }

    fn put_to_game(&mut self, membership: &mut Membership, all: &mut Vec<Submission>, now: u64, rng: &mut Rng) -> Next {
        if membership.game.progress().is_final() || membership.saved.cutoff.is_some() {
            for submission in all.iter_mut().filter(|submission| !submission.is_dropped()) {
                submission.state = SubmissionState::Dropped(None);
            }
        }
        if membership.saved.cutoff.is_some() {
            return Next::Stop(Stop::Idle);
        }
        if let Some(outgoing) = membership.unexpired(now) {
            return Next::Send(outgoing.clone());
        }
        let (mut asked, seen) = (Asked::default(), membership.game.len());
        let attempt = |outgoing: &Outgoing| Attempt { digest: digest_of(outgoing), seen };
        let mut index = 0;
        while let Some(submission) = all.get_mut(index) {
            index += 1;
            if submission.is_dropped() {
                continue;
            }
            let next = self.next(membership, &submission.answers, now, rng);
            let is_taken = submission.answers.take_was_read() || submission.joins && membership.joining;
            match (next, is_taken) {
                (Next::Send(outgoing), true) => {
                    submission.note_attempt(attempt(&outgoing));
                    return Next::Send(outgoing);
                }
                (Next::Stop(Stop::Ask(question)), true) => asked.note(submission, question),
                (Next::Stop(Stop::Refused(reason)), true) => submission.state = SubmissionState::Dropped(Some(reason)),
                // The game already stands as the owner wants it.
                (Next::Stop(Stop::Idle), true) => {
                    index -= 1;
                    all.remove(index);
                }
                (next, false) => {
                    // Nothing is lost with a yes: the game has gone on, or asks anew. Which of the two can depend on
                    // a secret, and the relay would see a notice being put away.
                    if submission.answers.are_only_consents() {
                        index -= 1;
                        all.remove(index);
                    } else {
                        submission.state = SubmissionState::Dropped(None);
                    }
                    if let Next::Send(_) = next {
                        return next;
                    }
                }
            }
        }
        // With no answers, some games would join at once and leave out what the owner is still mending.
        let is_held = asked.further.is_some() || membership.joining && !asked.refused.is_empty();
        let next = if is_held { Next::Stop(Stop::Idle) } else { self.next(membership, &Answers::default(), now, rng) };
        match next {
            Next::Stop(Stop::Idle) => Next::Stop(asked.besides(None).map_or(Stop::Idle, Stop::Ask)),
            Next::Stop(Stop::Ask(due)) => Next::Stop(asked.besides(Some(due)).map_or(Stop::Idle, Stop::Ask)),
            // A join that asked nothing must outlive a closed page too.
            Next::Send(outgoing) if membership.joining => {
                all.push(Submission { attempt: Some(attempt(&outgoing)), ..blank(membership, rng) });
                Next::Send(outgoing)
            }
            next => next,
        }
    }

    /// Leaves the box as it is if nothing has changed, so that nothing needs to be written.
    fn store(&self, membership: &mut Membership, all: &[Submission], rng: &mut Rng) {
        let secrets = self.storage_secrets(membership);
        let json = Zeroizing::new(serde_json::to_vec(all).expect("submissions are plain data"));
        let saved = &mut membership.saved;
        saved.has_join = all.iter().any(|submission| submission.joins);
        let stored = saved.submissions.as_ref().and_then(|sealed| secrets.open_from_self(PURPOSE, &sealed.0));
        if stored.as_ref() != Some(&json) {
            saved.submissions = (!all.is_empty()).then(|| Blob(secrets.seal_to_self(PURPOSE, &json, PADDING, rng)));
        }
    }

    /// Unlike a game's own secrets, these stay the same when the owner leaves and joins again.
    fn storage_secrets(&self, membership: &Membership) -> Secrets {
        self.seed.secrets(membership.saved.person.profile(), &membership.saved.game.0, "device storage")
    }
}

fn blank(membership: &Membership, rng: &mut Rng) -> Submission {
    Submission {
        id: rng.random(),
        answers: Answers::default(),
        state: SubmissionState::Unsent,
        shown: BTreeMap::new(),
        joins: membership.joining,
        attempt: None,
        earlier: Vec::new(),
        is_changed: false,
    }
}
