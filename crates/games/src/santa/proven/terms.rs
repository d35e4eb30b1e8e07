//! Changing the terms of a draw, which touches no pair, and the organiser's deadline.

use std::sync::Arc;

use tamada_engine::transcript::Seat;
use tamada_engine::{Context, Phrase, phrase};

use super::state::{Santa, Stage};
use super::status;
use crate::santa::occasion::Occasion;

impl Santa {
    /// The terms with one of them changed, as the relay is to record them.
    pub(super) fn amended(&self, term: &str, text: &str, now: u64) -> Result<String, Phrase> {
        let mut occasion = self.settings.occasion.clone();
        occasion.set(term, text, now)?;
        Ok(serde_json::to_string(&occasion).expect("terms are plain data"))
    }

    pub(super) fn take_terms(&mut self, cx: &mut Context, json: &str) -> Result<(), Phrase> {
        if self.version.is_first {
            return Err(phrase!("santa-terms-fixed"));
        }
        let new = serde_json::from_str(json).ok().filter(|new: &Occasion| new.is_sound(2));
        let (new, old) = (new.ok_or(phrase!("refuse-not-now"))?, &mut Arc::make_mut(&mut self.settings).occasion);
        if new == *old {
            return Err(phrase!("santa-terms-same"));
        }
        cx.announce(old.news(&new));
        *old = new;
        self.has_late_terms |= !matches!(self.stage, Stage::Lobby(_));
        Ok(())
    }

    /// The deadline removes nobody. It tells the organiser what they can do.
    pub(super) fn pass_deadline(&mut self, cx: &mut Context) {
        Arc::make_mut(&mut self.settings).occasion.deadline = None;
        let silent: Vec<Seat> = status::of(self, cx.roster).overdue(cx.at);
        if matches!(self.stage, Stage::Lobby(_)) {
            cx.announce(phrase!("santa-news-time-to-join", organiser = &self.organiser));
        } else if !silent.is_empty() {
            cx.announce(phrase!("santa-news-time-to-answer", who = silent, organiser = &self.organiser));
        }
    }
}
