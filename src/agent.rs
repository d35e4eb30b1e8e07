//! `join`, `step` and `transcript`: the terminal agent at work.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use serde_json::json;
use tamada_agent::{Agent, AgentError, Host, Membership, Next, Session, Situation, Stop};
use tamada_bot::ENGINE;
use tamada_crypto::Seed;
use tamada_engine::wire::{Handout, Invite, Outgoing, TransportError, armour};
use tamada_engine::{Arg, Phrase, phrase};
use tamada_system::system_rng;

use super::asking::{self, Given};
use super::console::{Console, Failure, file_trouble};
use super::conversation::{Conversation, Terminal};
use super::home::Home;
use super::showing::{Left, show};
use super::{seed, tools};

/// Longer than this, Telegram splits a pasted reply.
const LONGEST_PASTE: usize = 4000;

pub(super) fn session(home: Home<'_>, seed: Seed) -> Terminal<'_> {
    Session::new(Agent::new(ENGINE, seed, home.memory()), home, system_rng())
}

pub(super) async fn join(invite: &str, given: &Given, console: &Console) -> Result<bool, Failure> {
    let invite = match invite {
        "-" => Invite::parse(&console.read_line().unwrap_or_default())?,
        _ => Invite::parse(invite)?,
    };
    let home = Home::open(console)?;
    let seed = seed::load_or_create(&home, given.yes, console)?;
    let is_first = home.saved_paths()?.is_empty();
    let known = home.membership(invite.game, invite.profile)?;
    let mut session = session(home, seed);
    let (mut membership, is_current) = match (session.accept(&invite, known.clone()).await, known) {
        (Ok(membership), _) => (membership, true),
        // A correction is saved now, and goes out when the bot is back.
        (Err(AgentError::Transport(TransportError::Unreachable)), Some(known))
            if known.situation(&session.agent.key(&known.saved.person)) == Situation::In =>
        {
            (known, false)
        }
        (Err(error), _) => return Err(error.into()),
    };
    let was_joining = membership.joining;
    let flags = given.answers(console);
    let conversation = Conversation::new(given.manner(), console);
    let left = conversation.hold(&mut session, &mut membership, flags.all(), is_current).await;
    let has_failed = membership.joining
        || left.is_failure()
        || matches!(&left, Left::Question(question) if question.problem.is_some());
    if membership.joining && !session.agent.has_unsent(&membership) {
        return Err(match left {
            Left::NotReady(reason) | Left::Offline(reason) => reason,
            Left::Question(question) => question.problem.unwrap_or(phrase!("join-unfinished")),
            Left::Nothing => phrase!("join-unfinished"),
        }
        .into());
    }
    console.print_json(&json!({"games": [show(&session.agent, &membership, &left, console)]}));
    if is_first && was_joining && !has_failed {
        seed::offer_backup(session.agent.seed(), given.yes, console);
    }
    Ok(!has_failed)
}

pub(super) async fn step(file: &Path, out: Option<&Path>, given: &Given, console: &Console) -> Result<bool, Failure> {
    let handout = Handout::read(&tools::read_text(file)?)?;
    let bot = handout.cover.bot.clone();
    let home = Home::open(console)?;
    let (seed, is_first) = (seed::load_or_create(&home, given.yes, console)?, home.saved_paths()?.is_empty());
    let known = home.membership(handout.game(), handout.cover.person.profile())?;
    let Session { mut agent, host: home, mut rng, .. } = session(home, seed);
    console.busy(&phrase!("busy-checking", count = handout.records.len()));
    let mut membership = agent.take_handout(handout, known)?;
    let earlier = membership.unsent().cloned();
    let (mut answers, mut conversation, mut has_offered) =
        (given.answers(console), Conversation::new(given.manner(), console), given.yes || !console.is_interactive());
    let next = loop {
        console.busy(&phrase!("busy-proving"));
        match agent.next(&mut membership, &answers, home.now(), &mut rng) {
            Next::Stop(Stop::Ask(question)) if let Some(said) = conversation.put(&question, &membership) => {
                said.apply(&mut answers)
            }
            Next::Stop(Stop::Idle) if !std::mem::replace(&mut has_offered, true) => {
                let (view, localiser) =
                    (agent.view(&membership, home.now()), console.localiser().among(membership.game.roster()));
                asking::offer(&view, &mut answers, console, &localiser);
            }
            next => break next,
        }
    };
    if !membership.joining || membership.has_unsent() {
        home.save(&agent.memory, &membership)?;
    }
    let (left, outgoing) = match next {
        Next::Send(outgoing) => (Left::Nothing, Some(outgoing)),
        Next::Stop(Stop::Idle) => (Left::Nothing, None),
        Next::Stop(Stop::Ask(question)) => (Left::Question(question), None),
        Next::Stop(Stop::Refused(reason)) => (Left::NotReady(reason), None),
    };
    // Standard output holds the reply alone, so that it can be piped.
    let (text, game) = super::showing::describe(&agent, &membership, &left, console);
    console.remark(&text);
    let reply = outgoing.as_ref().map(|outgoing| armour::write(membership.game.id(), outgoing));
    let is_private = matches!(outgoing, Some(Outgoing::Mail(_) | Outgoing::Anonymous(_)));
    let json = json!({"games": [game], "reply": reply, "private": is_private});
    let Some(reply) = reply else {
        console.print_json(&json);
        console.tell(&phrase!("step-nothing"));
        return Ok(matches!(left, Left::Nothing));
    };
    emit(&reply, out, console)?;
    if outgoing == earlier {
        console.tell(&phrase!("step-repeat"));
    }
    let command = Arg::Code(format!("/post{bot}"));
    let place = if is_private { phrase!("step-in-private") } else { phrase!("step-in-group") };
    console.tell(&match out {
        Some(out) => phrase!("step-send-file", path = out.display().to_string(), place = place, command = command),
        None if reply.len() > LONGEST_PASTE => {
            phrase!("step-paste-long", place = place, command = command)
        }
        None => phrase!("step-paste", place = place, command = command),
    });
    console.print_json(&json);
    if is_first && membership.joining {
        seed::offer_backup(agent.seed(), true, console);
    }
    Ok(true)
}

/// This device's own copy of a game, which is what convicts a bot that shows people different histories.
pub(super) fn export(game: Option<&str>, out: Option<&Path>, console: &Console) -> Result<bool, Failure> {
    let home = Home::open(console)?;
    let transcript = home.whole(&pick(home.memberships()?, game)?)?.transcript().map_err(Phrase::from)?;
    emit(transcript.trim_end(), out, console)?;
    console.print_json(&json!({"transcript": transcript}));
    Ok(true)
}

/// By the start of its id or by its name, and the newest of those that fit.
pub(super) fn pick(memberships: Vec<Membership>, game: Option<&str>) -> Result<Membership, Phrase> {
    let fits = |membership: &Membership| {
        game.is_none_or(|game| {
            membership.saved.game.to_string().starts_with(game) || membership.game.info().game == game
        })
    };
    memberships.into_iter().rfind(fits).ok_or(phrase!("sync-no-such-game"))
}

/// Writes through `out` and never replaces it, since it may be a link, a pipe or a device.
pub(super) fn emit(text: &str, out: Option<&Path>, console: &Console) -> Result<(), Phrase> {
    let Some(out) = out else {
        console.print(text);
        return Ok(());
    };
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create(true).truncate(true).open(out);
    file.and_then(|mut file| writeln!(file, "{text}")).map_err(file_trouble(out))
}
