//! The games: each a public state machine and a private player. No game imports another.
//!
//! This crate is pure. It takes time and randomness as arguments.

pub mod amount;
#[cfg(test)]
mod device_tests;
pub mod matching;
pub mod offer;
#[cfg(test)]
mod operator_tests;
#[cfg(test)]
mod option_tests;
mod pair_masks;
pub mod poker;
pub mod salary;
pub mod santa;
mod seconds;
#[cfg(test)]
mod submission_tests;
#[cfg(test)]
mod tampering_tests;
#[cfg(test)]
mod testing;
mod view;

use tamada_engine::{Kind, Script, Scripts, Setting};
pub use view::GameView;

/// Every protocol that a transcript may name.
pub const CATALOGUE: &[&[Kind]] = &KINDS;

/// How scripted friends play each of them.
pub const SCRIPTS: Scripts = Scripts(&SCRIPTS_BY_GAME);

// As statics, these are compiled here alone. A constant would put every game into each crate that names it.
static KINDS: [&[Kind]; 6] =
    [santa::KINDS, santa::classic::KINDS, salary::KINDS, poker::KINDS, offer::KINDS, matching::KINDS];
static SCRIPTS_BY_GAME: [&[Script]; 6] =
    [santa::SCRIPTS, santa::classic::SCRIPTS, salary::SCRIPTS, poker::SCRIPTS, offer::SCRIPTS, matching::SCRIPTS];

/// The protocols that new games are played in.
pub fn all() -> impl Iterator<Item = &'static Kind> {
    CATALOGUE.iter().copied().flatten().filter(|kind| kind.is_current)
}

/// The commands that start games.
pub fn names() -> impl Iterator<Item = &'static str> {
    all().filter(|kind| !kind.info.classic).map(|kind| kind.info.game)
}

/// The protocol that a command starts.
pub fn by_name(game: &str, classic: bool) -> Option<&'static Kind> {
    all().find(|kind| kind.info.game == game && kind.info.classic == classic)
}

/// Every option of the command that starts a game, whichever of its protocols takes it.
pub fn settings(game: &str) -> Vec<&'static Setting> {
    let mut settings: Vec<&Setting> = Vec::new();
    for setting in [false, true].into_iter().filter_map(|classic| by_name(game, classic)).flat_map(|kind| kind.options)
    {
        settings.extend(settings.iter().all(|other| other.name != setting.name).then_some(setting));
    }
    settings.extend([&Setting::CLASSIC, &Setting::CHAT]);
    settings
}
