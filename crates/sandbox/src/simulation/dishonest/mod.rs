//! Every game against a relay that lies, with real agents whose owners compare safety codes and decline warnings.
//!
//! The group shares one history, in which the relay may seat a fake. At any step it may also show one device a fork.

mod fork;
mod run;
mod secrecy;

use run::Run;
use secrecy::{SECRECY, Secrecy};
use tamada_engine::{Engine, Kind, Scripts};

use super::{Tally, chosen_seeds};

struct AllGames;

impl tamada_testkit::Games for AllGames {
    const ENGINE: Engine = Engine { catalogue: tamada_games::CATALOGUE, platform: tamada_system::PLATFORM };
    const SCRIPTS: Scripts = tamada_games::SCRIPTS;

    fn by_name(game: &str, classic: bool) -> Option<&'static Kind> {
        tamada_games::by_name(game, classic)
    }
}

/// One history, with a copy of every agent that can be shown it.
type History = tamada_testkit::TestGame<AllGames>;

/// A long run repeats these lots, so that the dear games get few seeds.
fn chosen_runs() -> Vec<(&'static Secrecy, u64)> {
    let lots = SECRECY.iter().flat_map(|secrecy| vec![secrecy; secrecy.seeds]);
    let seeds = chosen_seeds().unwrap_or(0..lots.clone().count() as u64);
    lots.cycle().zip(0..seeds.end).skip(seeds.start as usize).collect()
}

#[test]
fn no_secret_leaves_in_a_history_of_its_own_and_no_false_result_is_verified() {
    let (mut tally, mut failures) = (Tally::new(), Vec::new());
    for (secrecy, seed) in chosen_runs() {
        if let Err(failure) = Run::play(secrecy, seed, &mut tally) {
            failures.push(format!("/{}, seed {seed}: {failure}", secrecy.command));
        }
    }
    tally.iter().for_each(|(what, count)| println!("{count:>8} {what}"));
    assert_eq!(failures, Vec::<String>::new());
    // Agents that never sent anything would pass too.
    for secrecy in &SECRECY {
        let has_released = tally.contains_key(&format!("/{}: secrets released", secrecy.command));
        assert!(has_released || chosen_seeds().is_some(), "{}", secrecy.command);
    }
    for step in ["latecomers", "fake latecomers", "moves", "spares", "forged retags", "forged terms"] {
        let was_met = tally.keys().any(|what| what.starts_with("/santa") && what.ends_with(&format!(": {step}")));
        assert!(was_met || chosen_seeds().is_some(), "{step}");
    }
}

#[test]
fn every_protocol_has_a_rule_for_its_secrets() {
    for kind in tamada_games::all() {
        let is_covered = SECRECY.iter().any(|secrecy| std::ptr::eq(secrecy.scenario().options().0, kind));
        assert!(is_covered, "{}", kind.info.protocol);
    }
}
