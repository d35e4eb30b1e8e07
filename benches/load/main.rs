//! Many games at once on the real bot, with the stand-in as its Telegram. It reads `/proc`, so it is for Linux.
//! A number sets how many games are live. They are played in version 1, so that every release is measured on the same
//! work, unless `current` is given too.

mod line;
mod process;
mod tables;

use std::fmt::Display;
use std::process::ExitCode;
use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use process::BotProcess;
use tables::{SEATS, Table};
use tamada_bot::clock::{Clock, lock};
use tamada_bot::store::Store;
use tamada_i18n::Language;
use tamada_sandbox::World;
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio::task::JoinSet;

/// Each game takes this many entries in each of the two runs, so even a salary poll stays live to the end.
const ROUNDS: usize = 3;
const APPENDS_A_SECOND: u32 = 50;
/// Enough that one slow answer does not hold back the entries that are due after it.
const SENDERS: usize = 16;
const FINISHED_PER_LIVE_GAME: usize = 9;
const PATIENCE: Duration = Duration::from_secs(120);

const GAMES: usize = 1000;

fn main() -> ExitCode {
    let (mut games, mut are_current) = (GAMES, false);
    for argument in std::env::args().skip(1) {
        match argument.as_str() {
            // The benchmark starts this program again as the bot, so as to measure that process alone.
            "bot" => return tamada::main(),
            "--bench" => {}
            "current" => are_current = true,
            number => games = number.parse().expect("the number of games"),
        }
    }
    run(games, are_current);
    ExitCode::SUCCESS
}

/// Prints the figures. Panics unless every entry is taken and reaches every member of its game.
fn run(games: usize, are_current: bool) {
    let runtime = Runtime::new().unwrap();
    let _inside = runtime.enter();
    let mut world = World::new(Clock::manual(Clock::System.now()), Language::English).unwrap();
    world.telegram.set_rate_limits(false);
    let (mut live, finished) = runtime.block_on(async {
        world.start().await.unwrap();
        world.service().relay.opens_first_versions.store(!are_current, Ordering::Relaxed);
        let stock = (tables::live(&world, games).await, tables::finished(&world).await);
        world.stop().await;
        stock
    });

    println!("{games} live games");
    measure(&runtime, &world, &mut live);

    let copies = games * FINISHED_PER_LIVE_GAME / finished.len();
    Store::open(world.folder.path()).unwrap().copy_rows_of(&finished, copies).unwrap();
    println!("\n{games} live games and {} finished ones", copies * finished.len());
    measure(&runtime, &world, &mut live);
}

fn measure(runtime: &Runtime, world: &World, tables: &mut [Table]) {
    let games = tables.len();
    // sled replays whatever was written since it was last opened, so the two differ.
    drop(runtime.block_on(BotProcess::start(world, games, "first start")));
    let bot = runtime.block_on(BotProcess::start(world, games, "next start"));
    report("store", format!("{} MB", runtime.block_on(bot.metric("store_bytes")) >> 20));

    let (mut waiters, mut seen) = (JoinSet::new(), Vec::new());
    for table in &*tables {
        for line in table.lines(world) {
            let (tell, tip) = watch::channel(table.game().chain().tip());
            waiters.spawn(line.follow(tell));
            seen.push(tip);
        }
    }
    runtime.block_on(until("the agents to connect", async || bot.descriptors() > games * SEATS));

    let (begun, cpu) = (Instant::now(), bot.cpu_seconds());
    let mut times = append(runtime, world, tables);
    let (took, cpu) = (begun.elapsed().as_secs_f64(), bot.cpu_seconds() - cpu);
    let tips = || tables.iter().flat_map(|table| [table.game().chain().tip(); SEATS]);
    runtime.block_on(until("every agent to hear", async || seen.iter().map(|tip| *tip.borrow()).eq(tips())));
    assert!(waiters.try_join_next().is_none(), "every agent is still waiting");
    assert_eq!(runtime.block_on(bot.metric("games_live")), games as u64);
    assert_eq!(runtime.block_on(bot.metric("games_in_memory")), games as u64, "no finished game is loaded");

    times.sort();
    let milliseconds = |percent: usize| times[(times.len() * percent).div_ceil(100) - 1].as_secs_f64() * 1e3;
    report("waiting agents", waiters.len());
    report("appends", format!("{} in {took:.1} s, with {cpu:.1} s of the bot's CPU", times.len()));
    report("append latency", format!("p50 {:.1} ms, p99 {:.1} ms", milliseconds(50), milliseconds(99)));
    report("peak memory", format!("{} MB", bot.peak_megabytes()));
    report("load average", std::fs::read_to_string("/proc/loadavg").unwrap().split(' ').next().unwrap());
    runtime.block_on(waiters.shutdown());
}

/// Takes the games in turn, on a fixed timetable. The senders have threads of their own, so that one's proof
/// does not count in another's time.
fn append(runtime: &Runtime, world: &World, tables: &mut [Table]) -> Vec<Duration> {
    let tables: Vec<_> = tables.iter_mut().map(Mutex::new).collect();
    let (begun, turns) = (Instant::now(), Mutex::new(0..tables.len() * ROUNDS));
    let send = |turn: usize| {
        let due = begun + Duration::from_secs(turn as u64) / APPENDS_A_SECOND;
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        let mut table = lock(&tables[turn % tables.len()]);
        runtime.block_on(table.append(world)).expect("someone has an entry to send")
    };
    std::thread::scope(|threads| {
        let sender = || std::iter::from_fn(|| lock(&turns).next()).map(send).collect::<Vec<_>>();
        let senders: Vec<_> = (0..SENDERS).map(|_| threads.spawn(sender)).collect();
        senders.into_iter().flat_map(|sender| sender.join().unwrap()).collect()
    })
}

async fn until(what: &str, is_so: impl AsyncFn() -> bool) {
    let begun = Instant::now();
    while !is_so().await {
        assert!(begun.elapsed() < PATIENCE, "gave up waiting for {what}");
        tokio::time::sleep(Duration::from_millis(5)).await;
    }
}

fn report(name: &str, figure: impl Display) {
    println!("  {name:<16}{figure}");
}
