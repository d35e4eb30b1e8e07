//! The card and the verdict of a proven poll.

use serde_json::json;
use tamada_engine::transcript::{Seat, UserId};
use tamada_engine::{Arg, LineRole, Outcome, Phrase, Roster, Status, Task, phrase};

use super::keepers::{Count, Keepers};
use super::masks::Round;
use super::state::{Impasse, Poll};
use crate::salary::bands::FEWEST_PEOPLE;
use crate::salary::spread::Spread;
use crate::salary::terms::span;
use crate::salary::total::Total;
use crate::salary::{currency_choice, past};

impl Poll {
    pub(super) fn card(&self, roster: &Roster) -> Status {
        let mut status = Status::new(phrase!("game-salary"));
        status.lines.extend_as(LineRole::Term, self.terms.lines());
        match (&self.end, &self.round, self.keepers.as_ref().zip(self.count())) {
            (Some(Ok((total, spread))), ..) => {
                status.lines.extend(self.headlines(*total, spread.as_ref()).into_iter().chain(self.without()));
            }
            (Some(Err(impasse)), ..) => status.lines.push(self.failure(impasse).0),
            (None, None, _) => self.show_lobby(&mut status, roster),
            (None, Some(round), None) => self.show_confirming(&mut status, roster, round),
            (None, Some(_), Some((keepers, count))) => self.show_counting(&mut status, roster, keepers, count),
        }
        status
    }

    /// What a member reads beside the group before they confirm: the question, what will be public, and who could read more.
    pub(super) fn shown_terms(&self) -> Vec<Phrase> {
        let Some(keepers) = &self.keepers else {
            return self.terms.lines();
        };
        let mut lines = self.terms.lines();
        lines.push(self.what_is_public());
        lines.push(match keepers.seats == self.at_close() {
            true => phrase!("salary-keepers-all", needed = keepers.needed()),
            false => phrase!("salary-keepers-drawn", needed = keepers.needed(), who = keepers.seats.clone()),
        });
        lines
    }

    fn what_is_public(&self) -> Phrase {
        match self.bands.is_empty() {
            true => phrase!("salary-public-average"),
            false => phrase!("salary-public-bands", bands = self.bands.listed(&self.terms)),
        }
    }

    fn show_lobby(&self, status: &mut Status, roster: &Roster) {
        if !self.bands.is_empty() {
            status.lines.push_as(LineRole::Term, self.what_is_public());
            let needed = self.bands.people_needed();
            let merging = || phrase!("salary-card-merging", needed = needed, fewest = FEWEST_PEOPLE);
            status.lines.extend((self.members.len() < needed).then(merging));
        }
        status.lines.extend([
            phrase!("salary-card-private", smallest = self.terms.smallest),
            phrase!("salary-card-steps", span = span(self.round_length)),
        ]);
        if self.terms.currency.is_none() && !self.is_v1 {
            status.lines.push_as(LineRole::ChatOnly, phrase!("salary-card-choose-currency"));
            status.buttons = currency_choice::buttons();
        }
        let exposure = self.past.exposure(roster, &roster.seats()).filter(|_| roster.count() >= self.terms.smallest);
        status.lines.extend(exposure.map(|exposure| phrase!("salary-card-exposure", exposure = exposure.line())));
    }

    fn show_confirming(&self, status: &mut Status, roster: &Roster, round: &Round) {
        let (missing, until) = (self.missing(), Arg::Time(round.deadline));
        status.lines.extend_as(LineRole::Term, (!self.bands.is_empty()).then(|| self.what_is_public()));
        status.lines.extend(self.without());
        let (count, done) = (self.group().len(), self.group().len() - missing.len());
        status.lines.push(phrase!("salary-card-confirmed", done = done, count = count, until = until.clone()));
        if self.by_hand {
            status.lines.push(phrase!("salary-card-chat"));
        }
        let (awaited, gone): (Vec<Seat>, Vec<Seat>) = missing.iter().partition(|&&seat| roster[seat].gone.is_none());
        status.lines.extend((!gone.is_empty()).then(|| match (self.is_v1, awaited.is_empty()) {
            (true, _) => phrase!("salary-card-gone", who = gone),
            (false, false) => phrase!("salary-card-out", who = gone),
            (false, true) => phrase!("salary-card-must-wait", who = gone),
        }));
        let what = match round.number {
            0 => phrase!("salary-task-confirm", until = until),
            _ => phrase!("salary-task-go-on", until = until),
        };
        status.tasks = awaited.into_iter().map(|seat| Task::due(seat, what.clone())).collect();
    }

    fn show_counting(&self, status: &mut Status, roster: &Roster, keepers: &Keepers, count: &Count) {
        let (done, needed, until) = (count.decrypted.len(), keepers.needed(), Arg::Time(count.deadline));
        status.lines.extend(self.without());
        status.lines.extend(self.bands_withheld());
        status.lines.push(phrase!("salary-card-counting", done = done, needed = needed, until = until.clone()));
        let awaited = keepers.silent().into_iter().filter(|&seat| roster[seat].gone.is_none());
        let what = phrase!("salary-task-count", until = until);
        status.tasks = awaited.map(|seat| Task::due(seat, what.clone())).collect();
    }

    pub(super) fn findings(&self, roster: &Roster) -> Outcome {
        let mut outcome = Outcome::default();
        if !self.members.is_empty() {
            let (min, max) = (self.terms.min, self.terms.money(self.terms.max));
            outcome.checked.push(phrase!("salary-checked-bounds", min = min, max = max));
        }
        match &self.end {
            None => {}
            Some(Ok((total, spread))) => self.show_result(&mut outcome, roster, *total, spread.as_ref()),
            Some(Err(impasse)) => {
                let (why, missing) = self.failure(impasse);
                outcome.lines.push(why);
                outcome.stalled = missing.to_vec();
            }
        }
        outcome
    }

    fn show_result(&self, outcome: &mut Outcome, roster: &Roster, total: Total, spread: Option<&Spread>) {
        let (terms, counted) = (&self.terms, self.group());
        outcome.result = json!(total.view(spread, self.counted(roster)));
        outcome.kept = Some(past::summary(terms, total.sum, spread.map(Spread::median), roster, counted));
        outcome.lines.extend(self.headlines(total, spread));
        outcome.checked.push(phrase!("salary-checked-shares"));
        if let Some(spread) = spread {
            outcome.bars = spread.bars(terms);
            outcome.lines.extend_as(LineRole::Drawn, spread.chart(terms));
            outcome.checked.push(phrase!("salary-checked-bands"));
        }
        outcome.checked.extend(self.count().map(|_| phrase!("salary-checked-keepers")));
        outcome.checked.push(phrase!("salary-checked-sum"));
        outcome.lines.extend(self.without().into_iter().chain(self.bands_withheld()));
        let gone: Vec<Seat> = counted.iter().copied().filter(|&seat| roster[seat].gone.is_some()).collect();
        outcome.lines.extend((!gone.is_empty()).then(|| phrase!("salary-counted-gone", who = gone)));
        let trend = self.past.trend(terms, total);
        outcome.unchecked.extend((!trend.is_empty()).then(|| phrase!("salary-unchecked-past")));
        outcome.lines.extend(trend);
        outcome.lines.push(phrase!("salary-own-word"));
        outcome.unchecked.extend(self.without().map(|_| phrase!("salary-unchecked-absent")));
    }

    /// The result's list of people, which version 1 does not have.
    pub(super) fn counted(&self, roster: &Roster) -> Option<Vec<UserId>> {
        (!self.is_v1).then(|| self.group().iter().map(|&seat| roster[seat].person.id).collect())
    }

    fn headlines(&self, total: Total, spread: Option<&Spread>) -> Vec<Phrase> {
        let mut lines = spread.map_or(Vec::new(), |spread| spread.summary(&self.terms));
        lines.push(total.line(&self.terms));
        lines
    }

    /// Why there is no result, and whose absence is the cause.
    fn failure<'a>(&self, impasse: &'a Impasse) -> (Phrase, &'a [Seat]) {
        match impasse {
            Impasse::TooFew { missing } => (phrase!("salary-failed-too-few", smallest = self.terms.smallest), missing),
            Impasse::TooFewKeepers { needed, missing } => (phrase!("salary-failed-keepers", needed = *needed), missing),
            Impasse::WouldExpose { who, missing } => (phrase!("salary-failed-exposure", who = who.clone()), missing),
        }
    }

    fn without(&self) -> Option<Phrase> {
        let who = self.left_out();
        (!who.is_empty()).then(|| phrase!("salary-without", who = who))
    }

    fn bands_withheld(&self) -> Option<Phrase> {
        let is_withheld = self.count()?.columns < self.columns();
        is_withheld.then(|| phrase!("salary-bands-withheld", needed = self.bands.counted_needed()))
    }
}
