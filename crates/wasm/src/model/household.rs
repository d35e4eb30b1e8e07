//! The people whom one member plays for in a game: themselves, and those whom they look after.

use serde::Serialize;
use tamada_agent::Membership;
use tamada_engine::transcript::Person;
use tamada_engine::wire::Invite;
use tamada_engine::{Phrase, phrase};
use ts_rs::TS;

/// One person whom the owner plays for.
#[derive(Serialize, TS)]
pub struct PlayedFor {
    name: Phrase,
    /// Says whose screen this is. Null for the others.
    heading: Option<Phrase>,
    /// The game waits for this person.
    is_awaited: bool,
    /// Opens the game for them.
    link: String,
}

impl PlayedFor {
    /// In the order of joining, with someone who is still joining last. A game played through files has no links.
    pub fn all(membership: &Membership) -> Vec<Self> {
        let (game, shown) = (&membership.game, &membership.saved.person);
        let Some(url) = &membership.saved.url else { return Vec::new() };
        let tasks = game.status().tasks;
        let seated = game.roster().present().filter(|(_, member)| member.person.account() == shown.account());
        let is_awaited = |seat| tasks.iter().any(|task| task.seat == seat && task.blocks);
        let mut people: Vec<_> = seated.map(|(seat, member)| (&member.person, is_awaited(seat))).collect();
        if people.iter().all(|(person, _)| person.id != shown.id) {
            people.push((shown, false));
        }
        let describe = |(person, is_awaited): (&Person, bool)| {
            let (name, heading) = match person.guardian {
                None => (phrase!("web-myself"), phrase!("web-playing-for-myself")),
                Some(_) => {
                    // The relay chooses the name, which must be too short to imitate a safety code.
                    let name = format!("{:.32}", person.name.replace('\n', " "));
                    (Phrase::just(name.as_str()), phrase!("web-playing-for", name = name.as_str()))
                }
            };
            let link = Invite {
                url: url.clone(),
                relay: game.relay(),
                game: game.id(),
                profile: person.profile(),
                secret: None,
            };
            Self { name, heading: (person.id == shown.id).then_some(heading), is_awaited, link: link.to_string() }
        };
        people.into_iter().map(describe).collect()
    }
}
