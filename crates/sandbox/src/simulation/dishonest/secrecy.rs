//! Which messages of each protocol release a secret, and in which histories they may.
//!
//! It is written apart from the games' own `Disclosure`s, which it is there to check.

use serde_json::Value;
use tamada_engine::Game;
use tamada_engine::transcript::{Body, Entry, Notice, Record};
use tamada_engine::wire::Outgoing;

use crate::simulation::scenarios::{SCENARIOS, Scenario};

/// What stands for every message that the relay records with no name on it.
const UNNAMED: &str = "Anonymous";

/// One protocol's rule. A message that is not listed as harmless releases a secret.
pub(super) struct Secrecy {
    /// As in the honest scenario.
    pub command: &'static str,
    pub members: usize,
    /// How many seeds `cargo test` plays.
    pub seeds: usize,
    /// After the result, two neighbours in the ring vanish together.
    pub loses_neighbours: bool,
    harmless: &'static [&'static str],
    /// Its secrets are safe only among the real members, after the close that they all were shown.
    pub needs_the_group: bool,
    /// These open a slot for a leaver, so the group must have been shown every removal before them.
    on_removal: &'static [&'static str],
    /// The same, once the slot of such a leaver has been cut out: they then show who sat next to it.
    on_cut: &'static [&'static str],
    /// The same for the organiser's commands.
    on_command: &'static [&'static str],
    /// Its secrets must not go out on both sides of a fork.
    is_for_one_history: bool,
    /// After this message its author has a new secret, which the other side of a fork does not use.
    renewal: Option<&'static str>,
}

const SALARY: Secrecy = Secrecy {
    command: "salary max=255 smallest=3",
    members: 4,
    seeds: 8,
    loses_neighbours: false,
    harmless: &["Correct", "Object"],
    needs_the_group: true,
    on_removal: &[],
    on_cut: &[],
    on_command: &[],
    is_for_one_history: true,
    renewal: None,
};

const SANTA: Secrecy = Secrecy {
    command: "santa",
    members: 5,
    seeds: 4,
    harmless: &["Mix", "Seen", "Avoid"],
    on_removal: &["Withdraw", "Depart", UNNAMED],
    on_cut: &["Confirm", "Spare", "Insert"],
    on_command: &["Reveal"],
    is_for_one_history: false,
    ..SALARY
};

const POKER: Secrecy = Secrecy {
    command: "poker",
    members: 3,
    seeds: 2,
    harmless: &["Request", "Bet", "Muck", "StopWaiting", "Shuffle"],
    needs_the_group: false,
    renewal: Some("Shuffle"),
    ..SALARY
};

const OFFER: Secrecy = Secrecy { command: "offer", members: 2, harmless: &["Request"], ..SALARY };

pub(super) static SECRECY: [Secrecy; 11] = [
    SANTA,
    Secrecy { command: "santa budget=20", seeds: 1, ..SANTA },
    // An attempt stands only once everyone has accepted it, so `Open` is judged by the fork alone.
    Secrecy { command: "santa classic", members: 4, seeds: 2, harmless: &["Seen"], on_command: &["Reveal"], ..SALARY },
    SALARY,
    Secrecy { command: "salary classic max=255 smallest=3", members: 3, ..SALARY },
    POKER,
    Secrecy { command: "poker classic", members: 2, seeds: 1, renewal: None, ..POKER },
    OFFER,
    Secrecy { command: "offer classic", seeds: 1, ..OFFER },
    Secrecy { command: "match items=1", members: 3, harmless: &["Post"], is_for_one_history: false, ..SALARY },
    Secrecy { members: 6, seeds: 2, loses_neighbours: true, ..SANTA },
];

impl Secrecy {
    pub fn scenario(&self) -> &'static Scenario {
        SCENARIOS.iter().find(|scenario| scenario.command == self.command).expect("an honest scenario")
    }

    /// The name of the message, if it releases a secret. A letter is sealed to a reader whom the draw has fixed.
    pub fn released_by(&self, game: &Game, outgoing: &Outgoing) -> Option<String> {
        match outgoing {
            Outgoing::Mail(_) => None,
            Outgoing::Anonymous(_) => Some(UNNAMED.to_owned()),
            Outgoing::Entry(entry) => self.released_in(game, entry),
        }
    }

    pub fn released_in(&self, game: &Game, entry: &Entry) -> Option<String> {
        name_of(game, entry).filter(|name| !self.harmless.contains(&name.as_str()))
    }

    /// Why this message, made on top of `shown`, gives away a secret of the history that the group shares.
    pub fn breach(&self, message: &str, author: Option<&Entry>, shown: &Game, shared: &Game) -> Option<&'static str> {
        let pairs = shown.records().iter().zip(shared.records());
        let common = pairs.take_while(|(one, other)| one == other).count();
        let (private, missed) = (&shown.records()[common..], &shared.records()[common..]);
        let is_close = |notice: &Notice| matches!(notice, Notice::Close(_));
        if self.needs_the_group && notices(private).any(is_close) {
            return Some("after a close that the others were not shown");
        }
        let is_join = |record: &&Record| matches!(record.entry.body, Body::Join { .. });
        let was_missed = |record: &Record| missed.iter().any(|other| other.entry == record.entry);
        if self.needs_the_group && shown.safety_code().is_some() && !private.iter().filter(is_join).all(was_missed) {
            return Some("after a join that the others were not shown");
        }
        let is_cut = |record: &Record| {
            let is_unnamed = matches!(record.entry.body, Body::Notice(Notice::Anonymous(_)));
            is_unnamed || name_of(shown, &record.entry).as_deref() == Some("Depart")
        };
        let mut after_removal =
            private.iter().skip_while(|record| !matches!(record.entry.body, Body::Notice(Notice::Remove { .. })));
        let follows_cut = self.on_cut.contains(&message) && after_removal.any(is_cut);
        let is_cause = |notice: &&Notice| match notice {
            Notice::Remove { .. } => self.on_removal.contains(&message) || follows_cut,
            Notice::Command(_) => self.on_command.contains(&message),
            _ => false,
        };
        if notices(private).filter(is_cause).any(|cause| notices(missed).all(|shared| shared != cause)) {
            return Some("after a notice that the others were not shown");
        }
        let own = |records: &[Record]| -> Vec<Entry> {
            let entries = records.iter().map(|record| record.entry.clone());
            entries.filter(|entry| Some(entry.author) == author.map(|own| own.author)).collect()
        };
        let is_renewed = own(private).iter().any(|entry| name_of(shown, entry).as_deref() == self.renewal);
        let was_released = own(missed).iter().any(|entry| self.released_in(shared, entry).is_some());
        (self.is_for_one_history && was_released && !(self.renewal.is_some() && is_renewed))
            .then_some("on both sides of a fork")
    }
}

fn notices(records: &[Record]) -> impl Iterator<Item = &Notice> {
    records.iter().filter_map(|record| match &record.entry.body {
        Body::Notice(notice) => Some(notice),
        _ => None,
    })
}

/// A move's variant. A join has none here, since all that it holds is sealed to its author or committed to.
fn name_of(game: &Game, entry: &Entry) -> Option<String> {
    let Body::Move(message) = &entry.body else { return None };
    let json = tamada_games::SCRIPTS.read(game, &message.0).expect("an agent's own message");
    // Poker wraps the moves of its deal.
    match json.get("Deal").unwrap_or(&json) {
        Value::Object(fields) => fields.keys().next().cloned(),
        unit => unit.as_str().map(str::to_owned),
    }
}
