//! What a message gives away, and what must hold before an agent lets it go.
//!
//! The relay can show each device a history of its own, so its word alone releases no secret. A game describes each
//! message as a `Disclosure`, and the agent holds every message to `Me::permit`. `docs/spec/operator.md` has the rules.

use serde_json::json;

use crate::transcript::{Hash, Position, Seat, digest};
use crate::{Arg, Form, ListedMember, Me, Note, Pause, Phrase, Question, QuestionRole, phrase};

/// The note of the group that the owner has confirmed.
const CONFIRMED: &str = "confirmed-group";

/// How the note begins by which the owner has vouched for an entry.
const VOUCHED: &str = "vouched-entry-";

fn vouched(entry: Position) -> String {
    format!("{VOUCHED}{entry}")
}

impl Note {
    /// Such a note names its entry by number, so it holds only in the history that the device had then.
    pub fn vouches_for_an_entry(&self) -> bool {
        self.topic.starts_with(VOUCHED)
    }
}

/// The conditions on one message.
#[derive(Default)]
pub struct Disclosure {
    group: Option<GroupTerms>,
    round: Option<Position>,
    causes: Vec<(Position, Phrase)>,
}

/// What the owner is asked about the group, and what else the confirmation must show.
struct GroupTerms {
    prompt: Phrase,
    terms: Vec<Phrase>,
}

impl Disclosure {
    /// The message tells nothing, whichever history it was made in.
    pub fn none() -> Self {
        Self::default()
    }

    /// It is safe only among the real members, so the owner confirms them, the safety code and `terms`, once.
    pub fn to_group(self, prompt: Phrase, terms: Vec<Phrase>) -> Self {
        Self { group: Some(GroupTerms { prompt, terms }), ..self }
    }

    /// It is safe in one history only, so this device must have made all of the member's entries since `round`.
    pub fn once_since(self, round: Position) -> Self {
        Self { round: Some(round), ..self }
    }

    /// It opens a secret because of `entry`. Unless a majority of a confirmed group has signed that, the
    /// owner is asked `question`. A message may have several causes.
    pub fn because_of(mut self, entry: Position, question: Phrase) -> Self {
        self.causes.push((entry, question));
        self
    }

    pub fn needs_one_device(&self) -> bool {
        self.round.is_some()
    }

    pub fn needs_the_group(&self) -> bool {
        self.group.is_some()
    }
}

impl Me<'_> {
    /// Asks whatever is still to be asked before such a message may go. A game may call it before costly work.
    pub fn permit(&self, disclosure: &Disclosure) -> Result<(), Pause> {
        // The relay sees when a question is answered, and even a routine yes would tell it who has this message to send.
        self.unbacked(disclosure).try_for_each(|(_, question)| self.warn(question.clone()))?;
        if let Some(group) = &disclosure.group {
            self.confirm_group(group)?;
        }
        if disclosure.round.is_some_and(|round| self.moved_elsewhere > round) {
            self.warn(phrase!("warn-other-device"))?;
        }
        Ok(())
    }

    /// A majority of a group that the owner has not confirmed may be the operator's own fakes.
    fn unbacked<'d>(&self, disclosure: &'d Disclosure) -> impl Iterator<Item = &'d (Position, Phrase)> {
        disclosure.causes.iter().filter(|(entry, _)| disclosure.group.is_none() || !self.is_backed(*entry))
    }

    /// What to remember once a permitted message is made, so that the owner is not asked the same again.
    pub fn consents_to(&self, disclosure: &Disclosure) -> Vec<Note> {
        let confirmed = disclosure.group.as_ref().map(|group| self.note(CONFIRMED, json!(self.subject(group))));
        let unbacked = self.unbacked(disclosure);
        confirmed.into_iter().chain(unbacked.map(|(entry, _)| self.note(&vouched(*entry), json!(true)))).collect()
    }

    /// Whether this entry is more than the relay's word: a majority has signed it, or the owner has vouched for it.
    pub fn is_backed(&self, entry: Position) -> bool {
        // This member counts, since whatever they send signs the entry too.
        self.roster.is_signed_by_most(entry, self.seat) || self.recall(&vouched(entry)).is_some()
    }

    /// Whether others still wait for this member to sign a history that holds this entry.
    pub fn owes_signature(&self, entry: Position) -> bool {
        self.seat.is_some_and(|seat| self.roster[seat].seen < entry) && !self.roster.is_signed_by_most(entry, None)
    }

    fn subject(&self, group: &GroupTerms) -> Hash {
        digest("tamada/1 group", &(self.roster.safety_code(), &group.terms))
    }

    fn confirm_group(&self, group: &GroupTerms) -> Result<(), Pause> {
        let (GroupTerms { prompt, terms }, subject) = (group, self.subject(group));
        if self.recall(CONFIRMED) == Some(&json!(subject)) {
            return Ok(());
        }
        let code = self.roster.safety_code().ok_or(Pause::Wait)?;
        if let who @ [_, ..] = self.roster.with_odd_usernames().as_slice() {
            self.warn(phrase!("warn-odd-username", who = who.to_vec()))?;
        }
        let listed = |&seat: &Seat| ListedMember {
            seat,
            name: Phrase::just(seat),
            is_me: Some(seat) == self.seat,
            is_known: self.known.contains(&seat),
            has_gone: self.roster[seat].gone.is_some(),
        };
        let members: Vec<_> = self.roster.at_close().iter().map(listed).collect();
        let those = |fits: fn(&ListedMember) -> bool| {
            let seats = members.iter().filter(|member| fits(member)).map(|member| member.seat);
            Some(seats.collect::<Vec<_>>()).filter(|seats| !seats.is_empty())
        };
        let marks = [
            those(|member| !member.is_me && member.is_known).map(|who| phrase!("group-known", who = who)),
            those(|member| !member.is_me && !member.is_known).map(|who| phrase!("group-new", who = who)),
            those(|member| member.has_gone).map(|who| phrase!("group-gone", who = who)),
        ];
        let terms = Vec::from_iter(self.own_listing().into_iter().chain(terms.iter().cloned()));
        let mut lines = vec![phrase!("group-size", count = members.len())];
        lines.extend(marks.into_iter().flatten().chain(terms.iter().cloned()));
        lines.extend([phrase!("group-code", code = Arg::Code(code.clone())), prompt.clone()]);
        let question = Question::new(
            format!("consent-{subject:.32}"),
            Phrase::just(Arg::Lines(lines)),
            Form::Confirm { retracts: None },
        );
        self.agree(question.with_role(QuestionRole::Roster { prompt: prompt.clone(), members, terms, code }))
    }

    /// The relay says who the owner is. Only the owner can tell that it has given their name to someone else.
    fn own_listing(&self) -> Option<Phrase> {
        let seat = self.seat?;
        let who = match self.roster[seat].person.handle() {
            Some(username) => phrase!("group-handle", who = seat, username = username),
            None => Phrase::just(seat),
        };
        Some(phrase!("group-you", who = who))
    }
}
