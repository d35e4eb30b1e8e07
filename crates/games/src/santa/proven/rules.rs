//! Who must not draw whom. Rules are public, since private ones would let a giver pick a giftee.

use std::collections::BTreeSet;

use tamada_engine::transcript::{Mention, Seat, UserId};
use tamada_engine::{Arg, Phrase, Roster, phrase};

/// Across all rules. It bounds the work at the close.
const MOST_NAMES: usize = 1000;
const NAMES_IN_MESSAGE: usize = 60;

/// One limit on who may draw whom.
#[derive(Clone)]
pub(super) struct Rule {
    pub kind: RuleKind,
    pub people: Vec<Mention>,
}

/// What a rule forbids to the people whom it names.
#[derive(Clone, Copy, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum RuleKind {
    /// None of the people draws another.
    Apart,
    /// The first does not draw the second.
    Never,
    /// The same, because the first did last time.
    Past,
}

/// All of a draw's limits on who may draw whom.
#[derive(Clone, Default)]
pub(super) struct Rules(pub Vec<Rule>);

/// The rules as pairs of giver and giftee, among those who are in.
#[derive(Clone)]
pub(super) struct Exclusions(BTreeSet<(Seat, Seat)>);

/// One person, however they were named.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    User(UserId),
    Username(String),
}

fn identify(someone: &Mention, roster: &Roster) -> Identity {
    let joined = || roster.all().rfind(|(_, member)| someone.names(&member.person));
    match someone.id.or_else(|| Some(joined()?.1.person.id)) {
        Some(id) => Identity::User(id),
        None => Identity::Username(someone.name.to_ascii_lowercase()),
    }
}

impl Rule {
    /// Equal for two rules that say the same.
    fn meaning(&self, roster: &Roster) -> (RuleKind, Vec<Identity>) {
        let mut people: Vec<_> = self.people.iter().map(|who| identify(who, roster)).collect();
        if self.kind == RuleKind::Apart {
            people.sort();
        }
        (self.kind, people)
    }

    pub fn seats(&self, roster: &Roster) -> Vec<Seat> {
        self.people.iter().filter_map(|who| roster.find(who)).collect()
    }

    /// The rule as it was given.
    pub fn phrase(&self) -> Phrase {
        self.kind.phrase(self.people.iter().map(Arg::from).collect())
    }

    /// The rule among those who were in at the close, if it binds any. The relay chooses the name beside each id, so
    /// these names are the roster's.
    pub fn as_it_binds(&self, roster: &Roster) -> Option<Phrase> {
        let seat = |who: &Mention| roster.at_close().iter().copied().rfind(|&seat| who.names(&roster[seat].person));
        let seats: Vec<Seat> = self.people.iter().filter_map(seat).collect();
        (seats.len() >= 2).then(|| self.kind.phrase(seats.into_iter().map(Arg::from).collect()))
    }
}

impl RuleKind {
    fn phrase(self, people: Vec<Arg>) -> Phrase {
        match (self, people.as_slice()) {
            (Self::Never, [giver, giftee]) => {
                phrase!("santa-rule-never", giver = giver.clone(), giftee = giftee.clone())
            }
            (Self::Past, [giver, giftee]) => phrase!("santa-rule-past", giver = giver.clone(), giftee = giftee.clone()),
            _ => phrase!("santa-rule-apart", who = Arg::List(people)),
        }
    }
}

pub(super) fn names<'a>(people: impl IntoIterator<Item = &'a Mention>) -> Arg {
    Arg::List(people.into_iter().map(Arg::from).collect())
}

impl Rules {
    pub fn of_past(pairs: &[(Mention, Mention)]) -> Self {
        let rule = |(giver, giftee)| Rule { kind: RuleKind::Past, people: vec![giver, giftee] };
        Self(pairs.iter().cloned().map(rule).collect())
    }

    pub fn add(&mut self, kind: RuleKind, named: &[Mention], roster: &Roster) -> Result<(), Phrase> {
        let mut seen = BTreeSet::new();
        let distinct = named.iter().filter(|who| seen.insert(identify(who, roster)));
        let rule = Rule { kind, people: distinct.cloned().collect() };
        if rule.people.len() < 2 {
            return Err(phrase!("santa-rule-one-person"));
        }
        let meaning = rule.meaning(roster);
        if self.0.iter().any(|other| other.meaning(roster) == meaning) {
            return Err(phrase!("santa-rule-exists"));
        }
        self.0.push(rule);
        self.check_size()
    }

    /// Takes one person out of every rule, or lets several draw each other. All else stays barred.
    pub fn lift(&mut self, named: &[Mention], roster: &Roster) -> Result<(), Phrase> {
        let named: BTreeSet<_> = named.iter().map(|who| identify(who, roster)).collect();
        let mut changed = false;
        for rule in std::mem::take(&mut self.0) {
            let people = rule.people.iter().cloned();
            let (freed, rest): (Vec<_>, Vec<_>) = people.partition(|who| named.contains(&identify(who, roster)));
            if freed.len() < named.len().min(2) {
                self.0.push(rule);
                continue;
            }
            changed = true;
            let households = match freed.as_slice() {
                [_] => vec![rest],
                _ => freed.into_iter().map(|who| [vec![who], rest.clone()].concat()).collect(),
            };
            let households = households.into_iter().filter(|people| people.len() >= 2);
            self.0.extend(households.map(|people| Rule { kind: RuleKind::Apart, people }));
        }
        if !changed {
            return Err(phrase!("santa-rule-missing"));
        }
        self.check_size()
    }

    /// Every rule, in messages of a readable length.
    pub fn pages(&self) -> Result<Vec<Phrase>, Phrase> {
        let mut pages: Vec<(usize, Vec<Phrase>)> = Vec::new();
        for rule in &self.0 {
            let size = rule.people.len();
            let (names, mut lines) = pages.pop_if(|(names, _)| *names + size <= NAMES_IN_MESSAGE).unwrap_or_default();
            lines.push(rule.phrase());
            pages.push((names + size, lines));
        }
        if pages.is_empty() {
            return Err(phrase!("santa-rules-none"));
        }
        Ok(pages.into_iter().map(|(_, lines)| Phrase::just(Arg::Lines(lines))).collect())
    }

    fn check_size(&self) -> Result<(), Phrase> {
        if self.0.iter().map(|rule| rule.people.len()).sum::<usize>() > MOST_NAMES {
            return Err(phrase!("santa-rules-full", most = MOST_NAMES));
        }
        Ok(())
    }

    /// Usernames that nobody has joined with, which may be slips of the thumb.
    pub fn strangers(&self, roster: &Roster) -> Vec<&Mention> {
        let mut seen = BTreeSet::new();
        let people = self.0.iter().flat_map(|rule| &rule.people);
        people
            .filter(|who| match identify(who, roster) {
                Identity::Username(name) => seen.insert(name),
                Identity::User(_) => false,
            })
            .collect()
    }

    pub fn exclusions(&self, roster: &Roster) -> Exclusions {
        let mut pairs = BTreeSet::new();
        for rule in &self.0 {
            let seats = rule.seats(roster);
            let givers = if rule.kind == RuleKind::Apart { seats.len() } else { 1 };
            for &giver in seats.iter().take(givers) {
                pairs.extend(seats.iter().filter(|&&to| to != giver).map(|&to| (giver, to)));
            }
        }
        Exclusions(pairs)
    }
}

impl Exclusions {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bars(&self, giver: Seat, giftee: Seat) -> bool {
        self.0.contains(&(giver, giftee))
    }

    pub fn binds(&self, giver: Seat) -> bool {
        self.barred_to(giver).next().is_some()
    }

    pub fn barred_to(&self, giver: Seat) -> impl Iterator<Item = Seat> {
        self.0.range((giver, Seat(0))..=(giver, Seat(u16::MAX))).map(|&(_, giftee)| giftee)
    }

    /// Whether anyone could tell from the rules alone which of those in the ring a latecomer would sit next to.
    pub fn dictates_a_neighbour(&self, seat: Seat, placed: &[Seat]) -> bool {
        let others = || placed.iter().copied();
        let giftees = others().filter(|&other| !self.bars(seat, other)).count();
        giftees.min(others().filter(|&other| !self.bars(other, seat)).count()) <= 1
    }

    /// Takes the pairs of one member from `all`.
    pub fn add_those_of(&mut self, seat: Seat, all: &Self) {
        self.0.extend(all.0.iter().filter(|pair| pair.0 == seat || pair.1 == seat));
    }
}
