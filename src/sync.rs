//! `sync`: all that is due in every game, and where each then stands.

use std::path::PathBuf;

use serde_json::json;
use tamada_agent::Membership;
use tamada_engine::phrase;

use super::agent::session;
use super::asking::Manner;
use super::console::{Console, Failure};
use super::conversation::{Conversation, Terminal};
use super::home::{Home, age};
use super::seed;
use super::showing::{Left, describe};
use super::summary::Summary;

/// A game as it was found in the folder.
enum Found {
    Summary(Summary),
    Game(PathBuf, Box<Membership>),
}

pub(super) async fn sync(yes: bool, console: &Console) -> Result<bool, Failure> {
    let home = Home::open(console)?;
    let (paths, mut games, mut all_well) = (home.saved_paths()?, Vec::new(), true);
    if !paths.is_empty() {
        let seed = seed::load(&home, console)?;
        let mut session = session(home, seed);
        let manner = if yes { Manner::Yes } else { Manner::Ask };
        for found in find(paths, &session, console) {
            let (path, mut membership) = match found {
                Found::Game(path, membership) => (path, membership),
                Found::Summary(Summary { text, json, .. }) => {
                    console.print(&text);
                    games.push(json);
                    continue;
                }
            };
            let is_due = !membership.game.progress().is_final() || session.agent.has_unsent(&membership);
            let left = match is_due && membership.saved.url.is_some() {
                true => Conversation::new(manner, console).hold(&mut session, &mut membership, &[], false).await,
                false => Left::Nothing,
            };
            // With the bot gone, showing what is known is all that was asked, unless something waits to be sent.
            let is_offline = matches!(left, Left::Offline(_));
            all_well &= !left.is_failure() || is_offline && !session.agent.has_unsent(&membership);
            let (text, json) = describe(&session.agent, &membership, &left, console);
            console.print(&text);
            games.push(json.clone());
            if !is_due {
                Summary::keep(&path, age(&membership), (text, json), session.agent.seed(), console);
            }
        }
    }
    if games.is_empty() {
        console.print(&console.localiser().say(&phrase!("sync-no-games")));
    }
    console.print_json(&json!({"games": games}));
    Ok(all_well)
}

/// Finished games go first, so that what they add to the memory can warn the others.
fn find(paths: Vec<PathBuf>, session: &Terminal, console: &Console) -> Vec<Found> {
    let read = |path: PathBuf| match Summary::read(&path, session.agent.seed(), console) {
        Some(summary) => Some(Found::Summary(summary)),
        None => session.host.reopen_or_tell(&path).map(|membership| Found::Game(path, membership.into())),
    };
    let mut found: Vec<Found> = paths.into_iter().filter_map(read).collect();
    found.sort_by_key(|found| match found {
        Found::Summary(summary) => (false, summary.age),
        Found::Game(_, membership) => (membership.game.progress().is_under_way(), age(membership)),
    });
    found
}
