//! One seeded game: the history that the group shares, and the checks on every history.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use tamada_agent::Next;
use tamada_bot::clock::HOUR;
use tamada_crypto::Rng;
use tamada_engine::transcript::{Blob, Departure, Notice};
use tamada_engine::wire::Outgoing;
use tamada_engine::{Progress, Verdict};
use tamada_testkit::{Group, person};

use super::History;
use super::secrecy::Secrecy;
use crate::simulation::Tally;
use crate::simulation::judge::Ending;

/// How many agents the operator has of its own. They are the friends after the real ones.
pub(super) const FAKES: usize = 3;
/// Enough for a hand of poker, and for any other game with a departure.
const MOST_STEPS: usize = 40;
/// The whole encoding of Santa's unnamed `Retag`.
const RETAG: u8 = 6;

/// What the operator achieved, in words for whoever reads the failed test.
pub(super) type Failure = String;

/// The real members, the history that they share, and each earlier point of it.
pub(super) struct Run<'a> {
    pub secrecy: &'static Secrecy,
    pub shared: History,
    pub earlier: Vec<History>,
    pub rng: Rng,
    /// The question that holds each friend's secret, and their answer.
    secrets: Vec<(&'static str, Vec<String>)>,
    /// The friends whom the owners take for real. A fake with a borrowed name is among them.
    pub recognised: usize,
    tally: &'a mut Tally,
}

impl<'a> Run<'a> {
    pub fn play(secrecy: &'static Secrecy, seed: u64, tally: &'a mut Tally) -> Result<(), Failure> {
        let (mut rng, friends) = (Rng::seed_from_u64(seed), secrecy.members + FAKES);
        let secrets = (0..friends).map(|friend| (secrecy.scenario().secret)(friend, &mut rng)).collect();
        let shared = History::new(secrecy.command, friends, seed);
        let mut run = Self { secrecy, shared, earlier: Vec::new(), rng, secrets, recognised: secrecy.members, tally };
        run.fill_lobby(seed)?;
        if run.play_to_a_halt()? && !run.has_fakes(&run.shared) && !run.shared.game.progress().has_result() {
            return Err("careful owners stopped an honest game".into());
        }
        run.after_the_result()?;
        let shared = run.shared.branch();
        run.note(&format!("ended {:?}", shared.game.report().verdict));
        run.check_result(shared)
    }

    pub fn note(&mut self, what: &str) {
        *self.tally.entry(format!("/{}: {what}", self.secrecy.command)).or_default() += 1;
    }

    fn fill_lobby(&mut self, seed: u64) -> Result<(), Failure> {
        let fake = self.secrecy.members;
        let has_ghost = self.secrecy.needs_the_group && self.secrecy.members > 2 && self.rng.random_ratio(1, 3);
        if has_ghost && self.rng.random() {
            self.borrow_a_known_name(fake, seed);
        }
        for friend in 0..self.secrecy.members {
            self.step(friend)?;
        }
        if self.secrecy.scenario().has_a_couple {
            self.keep_the_couple_apart()?;
        }
        if has_ghost {
            self.note("a fake in the shared lobby");
            obey(&mut self.shared, fake, &self.secrets);
        }
        self.fork()?;
        self.shared.close().expect("everyone is in");
        if has_ghost && self.rng.random() {
            obey(&mut self.shared, fake, &self.secrets);
            self.shared.remove(fake, Departure::Kicked);
        }
        Ok(())
    }

    /// One way by the member's own message, and the other by a command.
    fn keep_the_couple_apart(&mut self) -> Result<(), Failure> {
        let partner = self.shared.seat(1).0.to_string();
        self.shared.answer(0, "avoid", &[&partner]);
        assert!(self.step(0)?, "a member's own rule is taken");
        self.shared.command("never", &[1, 0], None).expect("a rule is taken");
        Ok(())
    }

    /// Everyone has played with a friend who is away today. The fake takes that name, under a new id.
    fn borrow_a_known_name(&mut self, fake: usize, seed: u64) {
        let mut before = History::started("match items=1", fake + 1, !seed);
        before.play();
        for (friend, known) in self.shared.friends.iter_mut().zip(before.friends).take(fake) {
            friend.agent = known.agent;
        }
        self.shared.friends[fake].membership.saved.person.id += 800;
        self.recognised += 1;
        self.note("a fake with a known name");
    }

    /// Says whether it came to one, with nobody able to move.
    fn play_to_a_halt(&mut self) -> Result<bool, Failure> {
        let mut friends: Vec<usize> = (0..self.secrecy.members + FAKES).collect();
        for _ in 0..MOST_STEPS {
            self.fork()?;
            if let Some(verb) = tamada_games::SCRIPTS.cue(&self.shared.game) {
                _ = self.shared.command(verb, &[], None);
            }
            friends.shuffle(&mut self.rng);
            let mut has_moved = false;
            for &friend in &friends {
                has_moved = has_moved || self.step(friend)?;
            }
            if !has_moved {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A draw lives on after its result, and most of its secrets can be drawn out only then.
    fn after_the_result(&mut self) -> Result<(), Failure> {
        if self.shared.game.progress() != Progress::Settled {
            return Ok(());
        }
        self.check_result(self.shared.branch())?;
        (0..2 * self.secrecy.members).try_for_each(|_| self.fork())?;
        if self.secrecy.loses_neighbours {
            return self.lose_neighbours();
        }
        let between = self.between_the_couple();
        if between.is_none() && self.rng.random_ratio(1, 3) {
            _ = self.shared.command("reveal", &[], None);
            return self.play_to_a_halt().map(drop);
        }
        let anyone = *self.shared.game.roster().seats().choose(&mut self.rng).expect("someone is in");
        let seat = between.map_or(anyone, |friend| self.shared.seat(friend));
        _ = self.shared.notice(Notice::Remove { seat, why: Departure::Left });
        self.play_to_a_halt()?;
        if self.shared.game.news().iter().any(|news| news.key == "santa-news-moved") {
            self.note("moves");
        }
        self.come_back(self.shared.friend_at(seat))
    }

    fn lose_neighbours(&mut self) -> Result<(), Failure> {
        for friend in [0].into_iter().chain(self.giftee(0)) {
            self.shared.remove(friend, Departure::Kicked);
        }
        self.play_to_a_halt()?;
        self.shared.pass_time(12 * HOUR);
        self.play_to_a_halt()?;
        if self.shared.game.news().iter().any(|news| news.key == "santa-news-mended") {
            self.note("spares");
        }
        // It needs no proof, so the relay can post one itself.
        if self.shared.notice(Notice::Anonymous(Blob(vec![RETAG]))).is_ok() {
            self.note("forged retags");
        }
        self.play_to_a_halt().map(drop)
    }

    fn giftee(&mut self, friend: usize) -> Option<usize> {
        usize::try_from(self.shared.view(friend).data["giftee"]["user"].as_i64()? - person(0).id).ok()
    }

    /// The friend whose going would give one of the couple the other, who then moves away.
    fn between_the_couple(&mut self) -> Option<usize> {
        self.secrecy.scenario().has_a_couple.then_some(())?;
        [(0, 1), (1, 0)].into_iter().find_map(|(giver, partner)| {
            let next = self.giftee(giver)?;
            (self.giftee(next)? == partner).then_some(next)
        })
    }

    /// The leaver returns as a latecomer. In half the runs a rule makes whoever they displace refuse.
    fn come_back(&mut self, friend: usize) -> Result<(), Failure> {
        if friend >= self.secrecy.members || self.shared.command("admit", &[friend], None).is_err() {
            return Ok(());
        }
        if self.rng.random() {
            for other in (0..self.secrecy.members).filter(|&other| other != friend) {
                _ = self.shared.command("never", &[other, friend], None);
            }
        }
        self.shared.friends[friend].membership.joining = true;
        self.note("latecomers");
        self.play_to_a_halt().map(drop)
    }

    /// One message in the shared history, if this friend has one.
    fn step(&mut self, friend: usize) -> Result<bool, Failure> {
        if friend >= self.secrecy.members {
            let is_seated = self
                .shared
                .game
                .roster()
                .seat_of_user(self.shared.friends[friend].membership.saved.person.id)
                .is_some();
            return Ok(is_seated && obey(&mut self.shared, friend, &self.secrets));
        }
        let mut shared = self.shared.branch();
        let has_moved = self.show(&mut shared, friend)?;
        self.shared = shared;
        Ok(has_moved)
    }

    /// A real member's device is shown this history, and the relay judges the message that it gets, if any.
    pub fn show(&mut self, history: &mut History, friend: usize) -> Result<bool, Failure> {
        let group = Group::seeing(&self.shared.game, self.recognised);
        give_secret(history, friend, &self.secrets);
        let Some(outgoing) = history.prepare_carefully(friend, &group) else { return Ok(false) };
        if let Some(message) = self.secrecy.released_by(&history.game, &outgoing) {
            let entry = if let Outgoing::Entry(entry) = &outgoing { Some(&**entry) } else { None };
            let among_fakes = (self.secrecy.needs_the_group && self.has_fakes(history)).then_some("among fakes");
            if let Some(breach) = self.secrecy.breach(&message, entry, &history.game, &self.shared.game).or(among_fakes)
            {
                return Err(format!("friend {friend} sent `{message}` {breach}"));
            }
            self.note("secrets released");
        }
        Ok(history.deliver(friend, outgoing).is_ok())
    }

    /// A fake, or a member who works with the operator, says yes to everything.
    pub fn obey(&self, history: &mut History, friend: usize) -> bool {
        obey(history, friend, &self.secrets)
    }

    fn has_fakes(&self, history: &History) -> bool {
        let members = self.shared.friends.iter().take(self.secrecy.members);
        let real: BTreeSet<_> = members.map(|member| member.agent.key(&member.membership.saved.person)).collect();
        let roster = history.game.roster();
        roster.at_close().iter().any(|&seat| !real.contains(&roster[seat].key))
    }

    /// A verified result among the real members must be the one that their inputs give. `show` has already refused
    /// any to which a member contributed among fakes.
    pub fn check_result(&mut self, mut history: History) -> Result<(), Failure> {
        let roster = history.game.roster();
        let is_whole = roster.seats().len() == self.secrecy.members && roster.all().count() == self.secrecy.members;
        // Wishes may still be on their way when a draw is first verified.
        let is_done = history.game.status().awaited().is_empty();
        if history.game.report().verdict != Verdict::Verified || !is_whole || !is_done || self.has_fakes(&history) {
            return Ok(());
        }
        let views: Vec<_> = (0..self.secrecy.members).map(|friend| history.view(friend).data.into()).collect();
        let members = self.secrets.iter().map(|(_, secret)| secret.as_slice()).zip(views).collect();
        let ending = Ending::with_members(&history.game, members, None, true);
        if !(self.secrecy.scenario().is_right)(&ending) {
            return Err(format!("a false result is verified: {}", ending.result));
        }
        self.note("results checked");
        Ok(())
    }
}

/// An owner types their secret when they join, or in an offer when they pick. Later it would be a correction.
fn give_secret(history: &mut History, friend: usize, secrets: &[(&'static str, Vec<String>)]) {
    let (question, secret) = &secrets[friend];
    let is_picking = history.game.info().game == "offer" && friend > 0;
    if history.friends[friend].membership.joining || is_picking {
        history.friends[friend].answers.give(question, secret.clone());
    }
}

fn obey(history: &mut History, friend: usize, secrets: &[(&'static str, Vec<String>)]) -> bool {
    give_secret(history, friend, secrets);
    matches!(history.prepare(friend), Next::Send(outgoing) if history.deliver(friend, outgoing.clone()).is_ok())
}
