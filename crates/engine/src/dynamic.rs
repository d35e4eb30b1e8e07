//! Any protocol behind one interface, with its messages as bytes.

use std::any::Any;

use tamada_crypto::Rng;

use super::{
    Context, Disclosure, Info, Me, Options, Outcome, Owed, Pause, Player, Progress, Roster, Setting, Setup, Status,
    Step, View, Violation,
};
use crate::transcript::{Departure, Notice, Person, Position, Seat, decode, encode};
use crate::{Phrase, Snapshot, phrase};

/// Only the bot reads the options that people type, and the code for that is a large download.
const READS_OPTIONS: bool = !cfg!(target_arch = "wasm32");

/// In the web agent, whatever follows this call is left out.
#[inline(always)]
fn require_options() {
    if !READS_OPTIONS {
        unreachable!("only the bot reads options");
    }
}

/// A protocol's line in the catalogue.
pub struct Kind {
    pub info: Info,
    /// New games are played in it. An older version stays for its transcripts and the games that began in it.
    pub is_current: bool,
    pub takes_wards: bool,
    pub asks_for_amounts: bool,
    pub is_live: bool,
    pub options: &'static [Setting],
    pub inherited: &'static [&'static str],
    pub typed_number: Option<fn(&str) -> Option<u64>>,
    amending: &'static [&'static str],
    pub(super) rules: &'static [Violation],
    configure: fn(&mut Options) -> Result<String, Phrase>,
    pub(super) start: fn(&Setup) -> Option<Box<dyn DynProtocol>>,
}

impl Kind {
    pub const fn of<P: Player>() -> Self {
        Self {
            info: P::INFO,
            is_current: true,
            takes_wards: P::WARDS,
            asks_for_amounts: P::AMOUNTS,
            is_live: P::LIVE,
            options: if READS_OPTIONS { P::OPTIONS } else { &[] },
            inherited: P::INHERITED,
            typed_number: P::TYPED_NUMBER,
            amending: P::AMENDING,
            rules: P::RULES,
            configure: |options| {
                require_options();
                Ok(serde_json::to_string(&P::configure(options)?).expect("settings are plain data"))
            },
            start: |setup| Some(Box::new(P::start(serde_json::from_str(&setup.opening.settings).ok()?, setup)?)),
        }
    }

    /// An earlier version, which the same code plays. `Setup::version` tells it which.
    pub const fn older(mut self, protocol: &'static str) -> Self {
        (self.info.protocol, self.is_current) = (protocol, false);
        self
    }

    /// Whether this is a verb that changes the option of its name.
    pub fn amends(&self, verb: &str) -> bool {
        self.amending.contains(&verb) && self.info.verbs.iter().any(|own| own.name == verb)
    }

    /// The settings for the first entry.
    pub fn configure(&self, mut options: Options) -> Result<String, Phrase> {
        let settings = (self.configure)(&mut options)?;
        match options.leftover() {
            // A stray number may be someone's salary, which the bot must not repeat.
            Some(word) if word.contains(char::is_numeric) => Err(phrase!("option-stray-number")),
            Some(word) => Err(phrase!("option-unknown", option = word.replace(Options::PERSON, "@…"))),
            None => Ok(settings),
        }
    }
}

/// A decoded message that waits to be applied.
pub type Decoded = Box<dyn Any>;

/// `Protocol` and `Player` as one object. They document the methods.
pub trait DynProtocol: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn DynProtocol>;
    fn amend(&self, option: &str, text: &str, now: u64) -> Result<String, Phrase>;
    fn takes_latecomers(&self) -> bool;
    fn admits(&self, roster: &Roster, person: &Person) -> Result<(), Phrase>;
    /// The message, and what `since` says of it.
    fn read(&self, seat: Seat, message: &[u8]) -> Option<(Decoded, Position)>;
    fn apply(&mut self, cx: &mut Context, seat: Seat, message: Decoded) -> Result<(), Violation>;
    fn notice(&mut self, cx: &mut Context, notice: &Notice) -> Result<(), Phrase>;
    fn depart(&mut self, cx: &mut Context, seat: Seat, why: Departure);
    fn progress(&self) -> Progress;
    fn status(&self, roster: &Roster) -> Status;
    fn outcome(&self, roster: &Roster) -> Outcome;
    fn deadline(&self) -> Option<u64>;
    fn keep_until(&self) -> Option<u64>;
    fn owed(&self) -> Option<Owed>;
    fn snapshot(&self) -> Option<Snapshot>;
    fn resume(&mut self, state: &[u8], roster: &Roster) -> Option<()>;
    fn caution(&self, roster: &Roster, notice: &Notice, now: u64) -> Option<Phrase>;
    fn act(&self, me: &Me, rng: &mut Rng) -> Result<Step<(Vec<u8>, Disclosure)>, Pause>;
    fn defers_key_warnings(&self, me: &Me) -> bool;
    fn view(&self, me: &Me) -> View;
    fn expires(&self, message: &[u8]) -> Option<u64>;
}

impl Clone for Box<dyn DynProtocol> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

impl<P: Player> DynProtocol for P {
    fn duplicate(&self) -> Box<dyn DynProtocol> {
        Box::new(self.clone())
    }

    fn amend(&self, option: &str, text: &str, now: u64) -> Result<String, Phrase> {
        require_options();
        P::amend(self, option, text, now)
    }

    fn takes_latecomers(&self) -> bool {
        P::takes_latecomers(self)
    }

    fn admits(&self, roster: &Roster, person: &Person) -> Result<(), Phrase> {
        if let Some(guardian) = person.guardian {
            if !P::WARDS {
                return Err(phrase!("refuse-no-wards"));
            }
            roster.seat_of_user(guardian).ok_or(phrase!("refuse-guardian-first"))?;
        }
        P::admits(self, roster, person)
    }

    fn read(&self, seat: Seat, message: &[u8]) -> Option<(Decoded, Position)> {
        let message: P::Message = decode(message)?;
        let since = self.since(seat, &message);
        Some((Box::new(message), since))
    }

    fn apply(&mut self, cx: &mut Context, seat: Seat, message: Decoded) -> Result<(), Violation> {
        P::apply(self, cx, seat, *message.downcast().expect("it came from `read`"))
    }

    fn notice(&mut self, cx: &mut Context, notice: &Notice) -> Result<(), Phrase> {
        P::notice(self, cx, notice)
    }

    fn depart(&mut self, cx: &mut Context, seat: Seat, why: Departure) {
        P::depart(self, cx, seat, why);
    }

    fn progress(&self) -> Progress {
        P::progress(self)
    }

    fn status(&self, roster: &Roster) -> Status {
        P::status(self, roster)
    }

    fn outcome(&self, roster: &Roster) -> Outcome {
        P::outcome(self, roster)
    }

    fn deadline(&self) -> Option<u64> {
        P::deadline(self)
    }

    fn keep_until(&self) -> Option<u64> {
        P::keep_until(self)
    }

    fn owed(&self) -> Option<Owed> {
        P::owed(self)
    }

    fn snapshot(&self) -> Option<Snapshot> {
        P::snapshot(self)
    }

    fn resume(&mut self, state: &[u8], roster: &Roster) -> Option<()> {
        P::resume(self, state, roster)
    }

    fn caution(&self, roster: &Roster, notice: &Notice, now: u64) -> Option<Phrase> {
        P::caution(self, roster, notice, now)
    }

    fn act(&self, me: &Me, rng: &mut Rng) -> Result<Step<(Vec<u8>, Disclosure)>, Pause> {
        Ok(match P::act(self, me, rng)? {
            Step::Send(message) => Step::Send((encode(&message), self.disclosure(me, &message))),
            Step::Mail(letter, note) => Step::Mail(letter, note),
            Step::Anonymous(bytes, disclosure) => Step::Anonymous(bytes, disclosure),
            Step::Remember(note) => Step::Remember(note),
        })
    }

    fn defers_key_warnings(&self, me: &Me) -> bool {
        P::defers_key_warnings(self, me)
    }

    fn view(&self, me: &Me) -> View {
        P::view(self, me)
    }

    fn expires(&self, message: &[u8]) -> Option<u64> {
        P::expires(self, &decode(message)?)
    }
}
