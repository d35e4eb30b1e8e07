//! `code`: sharing a game's safety code, and comparing it with another member's.

use std::io::Read;

use serde_json::json;
use tamada_engine::transcript::Key;
use tamada_engine::{CodeComparison, code_message, phrase};

use super::asking::share_link;
use super::console::{Console, Failure};
use super::home::Home;
use super::{agent, seed, showing};

const LONGEST_PASTE: u64 = 1 << 20;

pub(super) fn run(game: Option<&str>, compare: Option<&str>, console: &Console) -> Result<bool, Failure> {
    let home = Home::open(console)?;
    let membership = agent::pick(home.memberships()?, game)?;
    let key = Key::of(&seed::load(&home, console)?.signing_key(membership.saved.person.profile()));
    let localiser = console.localiser().among(membership.game.roster());
    membership.game.safety_code().ok_or(phrase!("code-not-yet"))?;
    let code = membership.safety_code(&key).ok_or(phrase!("code-not-in"))?;
    console.remark(&showing::heading(&membership, &localiser));
    let Some(pasted) = compare else {
        let link = share_link(&code, &localiser);
        console.print(&localiser.say(&code_message(&code)));
        console.tell(&phrase!("code-share", link = link.as_str()));
        console.print_json(&json!({"code": code, "share": link}));
        return Ok(true);
    };
    let comparison = match pasted {
        "-" => CodeComparison::of(&code, &read_all()),
        _ => CodeComparison::of(&code, pasted),
    };
    console.print(&localiser.say(&comparison.wording()));
    console.print_json(&json!({"code": code, "comparison": comparison}));
    Ok(comparison == CodeComparison::Same)
}

/// Input that breaks off is compared as far as it came.
fn read_all() -> String {
    let mut bytes = Vec::new();
    std::io::stdin().take(LONGEST_PASTE).read_to_end(&mut bytes).ok();
    String::from_utf8_lossy(&bytes).into_owned()
}
