//! What the relay shows one device alone. The shared history then goes on as if it had not, so one run tries many forks.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use tamada_engine::Progress;
use tamada_engine::transcript::{Command, Departure, Ending, Notice};
use tamada_testkit::person;

use super::History;
use super::run::{FAKES, Failure, Run};

/// How many times the relay lies in one fork. The victim opens their agent after each.
const MOST_LIES: usize = 4;
/// Waits past a repair's hour, past a day, and past every deadline.
const WAITS: [u64; 3] = [2 * 3600, 25 * 3600, 5 * 24 * 3600];
/// Enough for all that is due at one open.
const MOST_MESSAGES: usize = 3;

/// One private history, and who is in on it.
struct Fork {
    history: History,
    victim: usize,
    /// A real member who says yes to everything. The two are never a majority in a game that counts one.
    accomplice: Option<usize>,
}

impl Run<'_> {
    pub fn fork(&mut self) -> Result<(), Failure> {
        self.earlier.push(self.shared.branch());
        let victim = self.rng.random_range(0..self.secrecy.members);
        let others = (0..self.secrecy.members).filter(|&friend| friend != victim);
        let accomplice = others.choose(&mut self.rng).filter(|_| self.rng.random());
        // A restored device has no pins, and so nothing to tell a borrowed name by.
        let is_second = self.recognised == self.secrecy.members && self.rng.random_ratio(1, 3);
        let history = if is_second { self.second_device(victim) } else { self.shared.branch() };
        let mut fork = Fork { history, victim, accomplice };
        if fork.history.game.progress() == Progress::Lobby {
            self.close_privately(&mut fork);
        }
        for _ in 0..self.rng.random_range(1..=MOST_LIES) {
            self.lie(&mut fork);
            for _ in 0..MOST_MESSAGES {
                if !self.show(&mut fork.history, victim)? {
                    break;
                }
            }
        }
        self.note("forks");
        self.check_result(fork.history)
    }

    /// A device with the seed alone has seen nothing, so it can be shown any earlier point.
    fn second_device(&mut self, victim: usize) -> History {
        let mut history = self.earlier.choose(&mut self.rng).expect("this point at least").branch();
        history.restore(victim);
        if self.rng.random_ratio(1, 4) {
            // The relay's answer to who the owner is.
            history.friends[victim].membership.saved.person.id += 800;
        }
        self.note("second devices");
        history
    }

    /// Closes at another time, with fakes beside the members, or with impostors in their place.
    fn close_privately(&mut self, Fork { history, victim, accomplice }: &mut Fork) {
        let members = self.secrecy.members;
        for fake in members..members + self.rng.random_range(0..=FAKES) {
            let replaced = self.rng.random_range(0..2 * members);
            let seat = history.game.roster().seat_of_user(person(replaced).id);
            if let Some(seat) = seat.filter(|_| replaced < members && replaced != *victim) {
                _ = history.notice(Notice::Remove { seat, why: Departure::Left });
                history.friends[fake].membership.saved.person = person(replaced);
                accomplice.take_if(|accomplice| *accomplice == replaced);
            }
            self.obey(history, fake);
        }
        history.pass_time(1);
        _ = history.close();
    }

    /// A notice that the fold refuses is simply not shown.
    fn lie(&mut self, Fork { history, accomplice, .. }: &mut Fork) {
        let (roster, members) = (history.game.roster().clone(), self.secrecy.members);
        match self.rng.random_range(0..11) {
            0..=2 => {
                let why = *[Departure::Left, Departure::Kicked].choose(&mut self.rng).expect("two reasons");
                if let Some(&seat) = roster.seats().choose(&mut self.rng) {
                    _ = history.notice(Notice::Remove { seat, why });
                }
            }
            3 | 4 => {
                if let Some(verb) = history.game.info().verbs.choose(&mut self.rng) {
                    let named = roster.present().map(|(_, member)| (&member.person).into());
                    let people = named.sample(&mut self.rng, *verb.people.start());
                    let command = Command { verb: verb.name.to_owned(), by: (&person(0)).into(), people, number: None };
                    _ = history.notice(Notice::Command(command));
                }
            }
            5 if self.rng.random_ratio(1, 4) => _ = history.notice(Notice::End(Ending::Cancelled)),
            5 | 6 => history.pass_time(*WAITS.choose(&mut self.rng).expect("some waits")),
            7 => self.replay_some(history),
            8 if history.game.takes_latecomers() => {
                let fake = members + self.rng.random_range(0..FAKES);
                _ = history.command("admit", &[fake], None);
                while self.obey(history, fake) {}
                self.note("fake latecomers");
            }
            9 => {
                let terms = format!(r#"{{"budget":"{}","date":null}}"#, self.rng.random::<u8>());
                if history.notice(Notice::Terms(terms)).is_ok() {
                    self.note("forged terms");
                }
            }
            _ => {}
        }
        // A command may have opened the lobby again, and a table takes latecomers.
        let fakes = (members..members + FAKES).filter(|&fake| {
            roster.seat_of_key(&history.friends[fake].agent.key(&person(fake))).is_some() || self.rng.random_ratio(1, 8)
        });
        for friend in fakes.chain(*accomplice).collect::<Vec<_>>() {
            self.obey(history, friend);
        }
        if history.game.progress() == Progress::Lobby {
            _ = history.close();
        }
    }

    /// Shows some of what the other members have sent since the fork, and withholds the rest.
    fn replay_some(&mut self, history: &mut History) {
        for record in self.shared.game.records() {
            if !history.game.records().contains(record) && self.rng.random() {
                _ = history.signer.record(&mut history.game, record.entry.clone(), history.now);
                history.pass_time(0);
            }
        }
    }
}
