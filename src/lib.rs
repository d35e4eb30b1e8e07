//! The `tamada` program: its subcommands, and the terminal agent.

mod agent;
mod arguments;
mod asking;
mod bot;
mod console;
mod conversation;
mod demo;
mod domain;
mod games;
mod home;
#[cfg(test)]
mod home_tests;
mod operator;
mod page;
mod paint;
mod play;
mod port;
mod record_log;
mod safety_code;
mod sandbox;
mod seed;
mod showing;
mod summary;
mod sync;
mod tools;
#[cfg(test)]
mod upgrade_tests;
mod view_model;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::{CommandFactory, Parser};
use console::{Console, Failure};

/// Runs the program with this process's arguments.
pub fn main() -> ExitCode {
    let Arguments { command, json } = Arguments::parse();
    let console = Console::new(json);
    let runtime = tokio::runtime::Runtime::new().expect("the system can start threads");
    let outcome = runtime.block_on(run(command, &console));
    // A prompt that nobody answered must not keep the process alive.
    runtime.shutdown_background();
    match outcome {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(failure) => console.fail(&failure),
    }
}

/// `false` is a plain no, which the command has already explained.
async fn run(command: Command, console: &Console) -> Result<bool, Failure> {
    match command {
        Command::Demo(arguments) => demo::run(arguments, console).await,
        Command::Bot(arguments) => bot::run(arguments).await,
        Command::Join { invite, given } => agent::join(&invite, &given, console).await,
        Command::Sync { yes } => sync::sync(yes, console).await,
        Command::Step { file, out, given } => agent::step(&file, out.as_deref(), &given, console).await,
        Command::Transcript { game, out } => agent::export(game.as_deref(), out.as_deref(), console),
        Command::Code { game, compare } => safety_code::run(game.as_deref(), compare.as_deref(), console),
        Command::Verify { file, against } => tools::verify(&file, against.as_deref(), console),
        Command::Amount { text, more, currency, period, rate } => tools::amount(
            &[vec![text], more].concat().join(" "),
            currency.as_deref(),
            period.as_deref(),
            &rate,
            console,
        ),
        Command::Replay { file } => tools::replay(&file, console),
        Command::Backup { out } => seed::backup(out.as_deref(), console),
        Command::Restore { source } => seed::restore(&source, console),
        Command::Passphrase => seed::change_passphrase(console),
        Command::Play(command) => play::run(command, console).await,
        Command::Sandbox(command) => sandbox::run(command, console).await,
        Command::Operator(command) => operator::run(command, Arguments::command(), console).await,
    }
}
