//! Where a game stands for one member, as text and as JSON.

use serde_json::{Map, Value, json};
use tamada_agent::{Agent, Membership, Submission};
use tamada_bot::clock::Clock;
use tamada_engine::{Phrase, Question, phrase};
use tamada_i18n::Localiser;

use super::console::Console;
use super::view_model;

/// What an agent left undone.
pub(super) enum Left {
    Nothing,
    Question(Box<Question>),
    NotReady(Phrase),
    /// The bot could not be reached.
    Offline(Phrase),
}

impl Left {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::NotReady(_) | Self::Offline(_))
    }
}

pub(super) fn heading(membership: &Membership, localiser: &Localiser) -> String {
    format!("── {} [{:.8}]", view_model::title(membership, localiser), membership.saved.game)
}

/// Prints the text, and returns the JSON.
pub(super) fn show(agent: &Agent, membership: &Membership, left: &Left, console: &Console) -> Value {
    let (text, json) = describe(agent, membership, left, console);
    console.print(&text);
    json
}

pub(super) fn describe(agent: &Agent, membership: &Membership, left: &Left, console: &Console) -> (String, Value) {
    let (game, view) = (&membership.game, agent.view(membership, Clock::System.now()));
    let localiser = console.localiser().among(game.roster());
    let problem = match left {
        Left::Nothing => None,
        Left::Question(_) => Some(phrase!("sync-needs-answer")),
        Left::NotReady(reason) | Left::Offline(reason) => Some(reason.clone()),
    };
    let offers = (!view.offers.is_empty()).then(|| match membership.saved.url {
        Some(_) => phrase!("sync-offers"),
        None => phrase!("sync-offers-chat"),
    });
    let submissions = agent.submissions(membership);
    let unsent = (!submissions.is_empty()).then(|| phrase!("agent-saved"));
    let unsent: Vec<_> = unsent.into_iter().chain(submissions.iter().flat_map(Submission::shown)).collect();
    let next = problem.iter().chain(&unsent).chain(&offers);
    let key = agent.key(&membership.saved.person);
    let situation = membership.situation(&key);
    let earlier = situation.notice().filter(|_| !view.lines.is_empty()).map(|_| phrase!("agent-as-it-stood"));
    let (alerts, own) = view.lines.alerts_and_rest();
    let parts = [
        localiser.lines(&alerts),
        localiser.lines(&membership.standing(&key)),
        localiser.lines(earlier.iter().chain(&own)),
        localiser.lines(&membership.code_line(&key)),
        localiser.lines(next),
    ];
    let parts: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    let text = format!("{}\n{}\n", heading(membership, &localiser), parts.join("\n\n"));

    let Value::Object(mut fields) = game.report().to_json(|phrase| localiser.say(phrase)) else {
        return (text, Value::Null);
    };
    let question = match left {
        Left::Question(question) => Some(localiser.say(&question.prompt)),
        _ => None,
    };
    let problem = problem.or(situation.notice().filter(|_| membership.is_cut_off()));
    fields.extend(Map::from_iter([
        ("safety_code".to_owned(), json!(membership.safety_code(&key))),
        ("situation".to_owned(), json!(situation)),
        ("user".to_owned(), json!(membership.saved.person.id)),
        ("group".to_owned(), json!(game.opening().group)),
        ("question".to_owned(), json!(question)),
        ("problem".to_owned(), json!(problem.map(|problem| localiser.say(&problem)))),
    ]));
    fields.extend(view.data);
    (text, fields.into())
}
