//! The card and the verdict of a ring sum.

use serde_json::json;
use tamada_engine::transcript::Departure;
use tamada_engine::{Arg, LineRole, Outcome, Phrase, Protocol, Roster, Status, Task, phrase};

use super::messages::Objection;
use super::state::{Halt, Ring, Turn};
use crate::salary::past;

impl Ring {
    pub(super) fn card(&self) -> Status {
        let mut status = Status::new(phrase!("salary-classic-title"));
        let lines = &mut status.lines;
        lines.extend_as(LineRole::Term, self.terms.lines());
        lines.push(phrase!("salary-classic-leak"));
        lines.push(match &self.arbiter {
            Some(arbiter) => phrase!("salary-classic-arbiter", who = arbiter),
            None => phrase!("salary-classic-no-arbiter"),
        });
        if self.order.is_empty() {
            lines.push(phrase!("salary-card-private", smallest = self.terms.smallest));
        } else {
            lines.push(phrase!("salary-classic-ring", who = self.order.clone()));
        }
        if let Some((who, turn)) = self.turn() {
            let (step, what) = match turn {
                Turn::Start | Turn::Pass | Turn::Return => (
                    phrase!("salary-classic-adding", who = who, done = self.turns, count = self.order.len()),
                    phrase!("salary-classic-task-add"),
                ),
                Turn::Announce => {
                    (phrase!("salary-classic-announcing", who = who), phrase!("salary-classic-task-announce"))
                }
                Turn::Rule => (phrase!("salary-classic-ruling", who = who), phrase!("salary-classic-task-rule")),
            };
            lines.push(step);
            let until = |time| phrase!("salary-classic-until", until = Arg::Time(time));
            lines.extend(self.deadline().map(until));
            status.tasks.push(Task::due(who, what));
        }
        status.lines.extend(self.conclusion());
        status
    }

    /// The relay chooses the kind of poll, the arbiter and the order, and each decides who could read an amount.
    pub(super) fn shown_terms(&self) -> Vec<Phrase> {
        let arbiter = self.arbiter_seat().map(|who| phrase!("salary-classic-arbiter", who = who));
        let ring = phrase!("salary-classic-ring", who = self.order.clone());
        self.terms.lines().into_iter().chain([phrase!("salary-classic-leak")]).chain(arbiter).chain([ring]).collect()
    }

    pub(super) fn findings(&self, roster: &Roster) -> Outcome {
        let mut outcome = Outcome { lines: self.conclusion().into_iter().collect(), ..Outcome::default() };
        match self.end {
            Some(Ok(total)) => {
                outcome.result = json!(total.view(None, None));
                outcome.kept = Some(past::summary(&self.terms, total.sum, None, roster, &self.order));
                outcome.checked.push(phrase!("salary-classic-checked-turns"));
                match self.arbiter_seat() {
                    Some(arbiter) => outcome.checked.push(phrase!("salary-classic-checked-ruling", who = arbiter)),
                    None => outcome.unchecked.push(phrase!("salary-classic-unchecked-result", who = self.order[0])),
                }
                outcome.unchecked.push(phrase!("salary-classic-unchecked-amounts"));
            }
            Some(Err(Halt::Gone(seat) | Halt::Late(seat))) if roster[seat].gone != Some(Departure::Cheated) => {
                outcome.stalled.push(seat);
            }
            _ => {}
        }
        outcome
    }

    fn conclusion(&self) -> Option<Phrase> {
        Some(match self.end? {
            Ok(total) if self.arbiter.is_some() => total.line(&self.terms),
            Ok(total) => phrase!("salary-classic-by-word", who = self.order[0], result = total.line(&self.terms)),
            Err(Halt::Gone(who)) => phrase!("salary-classic-failed-gone", who = who),
            Err(Halt::Late(who)) => phrase!("salary-classic-failed-late", who = who),
            Err(Halt::Objected(who, Objection::Unreadable)) => {
                phrase!("salary-classic-failed-unreadable", who = who)
            }
            Err(Halt::Objected(who, Objection::OutOfBounds)) => {
                phrase!("salary-classic-failed-bounds", who = who)
            }
        })
    }
}
