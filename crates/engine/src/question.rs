//! What an agent asks its owner, in a form that a terminal and a page can both draw, and what the owner answers.

use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeroize::{Zeroize, ZeroizeOnDrop};

use crate::Phrase;
use crate::transcript::Seat;

/// Something that a game asks of a member, or offers to let them do.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Question {
    /// The flags of `tamada join` answer `amount`, `wish`, `address` and `item`. An answer waits on the device until
    /// it is sent, so a question that comes again with another meaning needs another id or another subject.
    pub id: String,
    /// Which giftee or which list the question is about. An answer that was given about another is refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub subject: Option<String>,
    pub prompt: Phrase,
    pub form: Form,
    pub role: QuestionRole,
    /// Why the last answer was not taken.
    pub problem: Option<Phrase>,
    /// A no that the game remembers. It is given as an empty answer whose id is this choice's value.
    pub decline: Option<Choice>,
}

/// The shape of the answer that a question takes.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Form {
    Text {
        optional: bool,
    },
    /// An amount of money, which a page echoes as it is typed.
    Amount {
        /// What it is wanted in, as JSON for the reader of amounts.
        terms: String,
    },
    /// Up to `most` texts.
    List {
        most: usize,
    },
    /// The answer is the chosen `value`s.
    Choose {
        choices: Vec<Choice>,
        fewest: usize,
        most: usize,
    },
    /// Routine: `--yes` accepts it. A no takes back the answer named in `retracts`, so that it is asked again.
    Confirm {
        retracts: Option<String>,
    },
    /// Only a person can accept it.
    Warning,
    /// Something offered that needs no more than a tap.
    Action,
}

/// What a question is for, so that a screen can give it controls of its own. Its form alone is always enough.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum QuestionRole {
    Plain,
    /// It confirms the group. A screen that shows all three of `members`, `terms` and `code` asks `prompt` instead.
    Roster {
        prompt: Phrase,
        members: Vec<ListedMember>,
        terms: Vec<Phrase>,
        code: String,
    },
    /// Each text of the list has a label. A screen with a field for each asks `prompt` instead.
    Labelled {
        prompt: Phrase,
        fewest: usize,
    },
    /// A wish or an address, for one's Santa.
    Wishes,
    /// Mail to the person whom one gives to.
    ToGiftee,
    /// Mail to one's Santa.
    ToSanta,
    /// A bet or a discard, which the view describes.
    Turn,
    /// It says that a correction missed its moment, and asks to go on without it.
    TooLate,
}

/// One of those who were in at the close, as a confirmation lists them.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ListedMember {
    pub seat: Seat,
    pub name: Phrase,
    pub is_me: bool,
    /// The owner has confirmed this key in an earlier game.
    pub is_known: bool,
    pub has_gone: bool,
}

/// One thing that can be chosen.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Choice {
    pub value: String,
    pub label: Phrase,
}

impl Question {
    pub fn new(id: impl Into<String>, prompt: Phrase, form: Form) -> Self {
        Self { id: id.into(), subject: None, prompt, form, role: QuestionRole::Plain, problem: None, decline: None }
    }

    /// A yes to it counts only for these very words.
    pub fn consent(prompt: Phrase, form: Form) -> Self {
        Self::new(format!("consent-{:.32}", crate::transcript::digest("tamada/1 consent", &prompt)), prompt, form)
    }

    pub fn with_role(self, role: QuestionRole) -> Self {
        Self { role, ..self }
    }

    pub fn about(self, subject: String) -> Self {
        Self { subject: Some(subject), ..self }
    }
}

/// What the owner said to one question.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, TS, Zeroize, ZeroizeOnDrop)]
pub struct Answer {
    /// The question's id.
    pub question: String,
    /// A yes, a tap and a skipped optional question have none.
    pub texts: Vec<String>,
    /// One for each text, from a screen that has fields for them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub labels: Option<Vec<String>>,
    /// The question's subject at the time, if the owner was shown the question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub subject: Option<String>,
}

impl Answer {
    /// It counts only while the question has the subject that it has now.
    pub fn to(question: &Question, texts: Vec<String>) -> Self {
        Self { question: question.id.clone(), texts, labels: None, subject: question.subject.clone() }
    }

    /// Whether it only says yes.
    pub fn is_consent(&self) -> bool {
        self.question.starts_with("consent-")
    }
}

/// The answers that lead to one message. They are secrets, and are stored only sealed.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Answers {
    given: Vec<Answer>,
    #[serde(skip)]
    was_read: AtomicBool,
}

impl Answers {
    pub fn give(&mut self, id: &str, texts: Vec<String>) {
        self.put(Answer { question: id.to_owned(), texts, labels: None, subject: None });
    }

    /// Replaces any earlier answer to the same question.
    pub fn put(&mut self, answer: Answer) {
        self.retract(&answer.question);
        self.given.push(answer);
    }

    pub fn get(&self, id: &str) -> Option<&[String]> {
        self.read(id).map(|answer| answer.texts.as_slice())
    }

    pub fn read(&self, id: &str) -> Option<&Answer> {
        let answer = self.given.iter().find(|answer| answer.question == id)?;
        self.was_read.store(true, Ordering::Relaxed);
        Some(answer)
    }

    pub fn are_only_consents(&self) -> bool {
        !self.given.is_empty() && self.given.iter().all(Answer::is_consent)
    }

    /// Counts answers that only say yes as looked up.
    pub fn read_if_only_consents(&self) {
        if self.are_only_consents() {
            self.was_read.store(true, Ordering::Relaxed);
        }
    }

    /// Whether any answer was looked up since the last call. A game looks only for what it still takes.
    pub fn take_was_read(&mut self) -> bool {
        std::mem::take(self.was_read.get_mut())
    }

    pub fn all(&self) -> &[Answer] {
        &self.given
    }

    pub fn retract(&mut self, id: &str) {
        self.given.retain(|answer| answer.question != id);
    }

    pub fn clear(&mut self) {
        self.given.clear();
    }
}

impl Clone for Answers {
    fn clone(&self) -> Self {
        Self { given: self.given.clone(), was_read: AtomicBool::default() }
    }
}
