//! One key's agent and its open games. The worker makes one call at a time.

use std::collections::BTreeMap;

use tamada_agent::{Agent, AgentError, Host, Membership, Session, SharedMemory, Situation};
use tamada_crypto::Seed;
use tamada_engine::wire::{Handout, Invite};
use tamada_engine::{Answer, CodeComparison, Phrase, phrase};
use tamada_system::system_rng;
use wasm_bindgen::prelude::*;
use zeroize::Zeroizing;

use crate::browser::{Browser, Device};
use crate::language::{localiser, say};
use crate::model::{GameList, Opened, Row, Screen, worded};
use crate::open_game::{self, OpenGame};
use crate::tools::ENGINE;

/// The agent as the worker calls it. Values come back as JSON text, and an error is a sentence for the person.
#[wasm_bindgen]
pub struct WebAgent {
    session: Session<Browser>,
    games: BTreeMap<String, OpenGame>,
    /// Why each stored game that is not among `games` could not be read.
    unreadable: BTreeMap<String, Phrase>,
    shared: SharedMemory,
}

#[wasm_bindgen]
impl WebAgent {
    #[wasm_bindgen(constructor)]
    pub fn new(words: String, memory: Option<String>, device: Device) -> Result<WebAgent, String> {
        let seed = Seed::from_phrase(&Zeroizing::new(words)).map_err(say)?;
        let memory = memory.map(|text| serde_json::from_str(&text)).transpose();
        let memory = memory.map_err(|_| say(phrase!("web-storage-damaged")))?;
        let session =
            Session::new(Agent::new(ENGINE, seed, memory.unwrap_or_default()), Browser::new(device), system_rng());
        Ok(Self { session, games: BTreeMap::new(), unreadable: BTreeMap::new(), shared: SharedMemory::default() })
    }

    /// Follows an invite, and returns an `Opened`. With `anyway`, it may be for someone else than this key plays for.
    pub async fn accept(&mut self, link: String, anyway: bool) -> String {
        let opened = self.follow_invite(&link, anyway).await;
        self.report(opened)
    }

    /// Takes the file that the bot hands out in a game played through the chat, and returns an `Opened`.
    pub async fn receive(&mut self, text: String) -> String {
        let opened = self.take_handout(&text).await;
        self.report(opened)
    }

    /// Opens a game that this device has stored, and returns an `Opened`.
    pub async fn resume(&mut self, id: String) -> String {
        let opened = match self.known(&id).await {
            Ok(Some(membership)) => {
                let handed_by = self.games.remove(&id).and_then(|open| open.handed_by);
                let mut open = OpenGame::new(membership);
                open.handed_by = handed_by;
                Ok(open)
            }
            Ok(None) => Err(no_such_game().into()),
            Err(reason) => {
                self.unreadable.insert(id, reason.clone());
                Err(reason.into())
            }
        };
        self.report(opened)
    }

    /// Does what is due, and says whether to call it again at once. What stopped it is on the next screen.
    pub async fn step(&mut self, id: String) -> bool {
        let Some(open) = self.games.get_mut(&id) else { return false };
        open.step(&mut self.session).await
    }

    /// Waits a while for news, and catches up.
    pub async fn listen(&mut self, id: String) {
        if let Some(open) = self.games.get_mut(&id) {
            open.listen(&mut self.session).await;
        }
    }

    /// The last `listen` was called off because the owner answered.
    #[wasm_bindgen(js_name = noteInterruption)]
    pub fn note_interruption(&mut self, id: String) {
        if let Some(open) = self.games.get_mut(&id) {
            open.note_interruption();
        }
    }

    /// Catches up for the list, and sends nothing.
    pub async fn peek(&mut self, id: String) {
        if let Some(open) = self.games.get_mut(&id) {
            open.peek(&mut self.session).await;
        }
    }

    /// Saves a list of `Answer`s that were given together. Says whether they are safe on the device.
    pub async fn answer(&mut self, id: String, answers: String) -> bool {
        let answers: Option<Vec<Answer>> = serde_json::from_str(&Zeroizing::new(answers)).ok();
        let (Some(open), Some(answers)) = (self.games.get_mut(&id), answers) else {
            return false;
        };
        let saved = open.answer(&mut self.session, &answers).await;
        saved.map_err(|error| open.trouble = Some(error.into())).is_ok()
    }

    /// Forgets a saved answer. Says whether the device has stored that.
    pub async fn discard(&mut self, id: String, saved: u32) -> bool {
        let Some(open) = self.games.get_mut(&id) else { return false };
        let discarded = open.discard(&mut self.session, saved).await;
        discarded.map_err(|error| open.trouble = Some(error.into())).is_ok()
    }

    /// Deletes this device's copy of a game. The key, and what the agent remembers of people, stay.
    pub async fn forget(&mut self, id: String) -> Result<(), String> {
        self.session.host.forget(&id).await.map_err(say)?;
        self.games.remove(&id);
        self.unreadable.remove(&id);
        Ok(())
    }

    /// The `GameList` of these stored games, each of which has been resumed.
    pub fn list(&self, ids: Vec<String>) -> String {
        let listed = || ids.iter().filter_map(|id| self.games.get(id));
        let rows = listed().map(|open| Row::of(&self.session.agent, &open.membership, localiser()));
        let troubles = self.unreadable.values().chain(listed().filter_map(|open| open.trouble.as_ref()));
        worded(&localiser(), &GameList::new(rows.collect(), troubles.cloned()))
    }

    /// The ids of the resumed games that have this safety code.
    #[wasm_bindgen(js_name = gamesWithCode)]
    pub fn games_with_code(&self, code: &str) -> Vec<String> {
        let is_same = |own: String| CodeComparison::of(&own, code) == CodeComparison::Same;
        let own = |membership: &Membership| membership.safety_code(&self.session.agent.key(&membership.saved.person));
        let games = self.games.iter().filter(|(_, open)| own(&open.membership).is_some_and(is_same));
        games.map(|(id, _)| id.clone()).collect()
    }

    /// What the owner's devices store their sealed memory under.
    #[wasm_bindgen(js_name = memoryName)]
    pub fn memory_name(&self) -> String {
        SharedMemory::name(&self.session.agent)
    }

    #[wasm_bindgen(js_name = learnMemory)]
    pub fn learn_memory(&mut self, sealed: &[u8]) {
        self.shared.learn(&mut self.session.agent, sealed);
    }

    /// A sealed copy, if this device knows more than those that it has learnt.
    #[wasm_bindgen(js_name = memoryToShare)]
    pub fn memory_to_share(&mut self) -> Option<Vec<u8>> {
        self.shared.update(&self.session.agent, &mut self.session.rng)
    }

    /// A `Screen`.
    pub fn screen(&self, id: &str) -> Result<String, String> {
        let (open, Session { agent, host, .. }) = (self.game(id)?, &self.session);
        let localiser = localiser().among(open.membership.game.roster());
        Ok(worded(&localiser, &Screen::of(open, agent, host.now(), host.skew.get(), &localiser)))
    }

    /// Nothing, on a device that lacks the game's start or cannot read it.
    pub async fn transcript(&self, id: String) -> Option<String> {
        let open = &self.games.get(&id)?.membership;
        match open.transcript() {
            Ok(transcript) => Some(transcript),
            Err(_) => self.session.host.load_whole(open).await.ok()??.transcript().ok(),
        }
    }
}

impl WebAgent {
    async fn follow_invite(&mut self, link: &str, anyway: bool) -> Result<OpenGame, Opened> {
        let invite = Invite::parse(link)?;
        let id = open_game::id(invite.game, invite.profile);
        let known = self.known(&id).await?;
        let came_by_other = known.as_ref().is_some_and(|known| known.came_by_other_invite(&invite));
        let membership = match (self.session.accept(&invite, known.clone()).await, known) {
            (Ok(membership), _) => membership,
            // What this device has seen outlasts the bot. The next step says what is wrong.
            (Err(error), Some(known)) if self.outlasts(&known, &error) => return Ok(OpenGame::new(known)),
            (Err(error), _) => return Err(error.into()),
        };
        let (person, situation) = (&membership.saved.person, self.situation(&membership));
        // The relay lets a member in by any spent invite, so only this device can tell that it was not theirs.
        if came_by_other && situation == Situation::In && !anyway {
            let text = phrase!("web-invite-not-yours", name = person);
            self.games.insert(id.clone(), OpenGame::new(membership));
            return Err(Opened::OtherPerson { text, own_game: Some(id), can_insist: false });
        }
        if situation == Situation::Joining && !anyway {
            let owners = self.session.host.people().await?;
            if let Some(owner) = owners.first()
                && owners.iter().all(|owner| owner.account() != person.account())
            {
                let text = phrase!("web-invite-other-person", name = person, owner = owner);
                return Err(Opened::OtherPerson { text, own_game: None, can_insist: true });
            }
        }
        let mut open = OpenGame::new(membership);
        open.is_current = true;
        Ok(open)
    }

    async fn take_handout(&mut self, text: &str) -> Result<OpenGame, Opened> {
        let handout = Handout::read(text)?;
        let known = self.known(&open_game::id(handout.game(), handout.cover.person.profile())).await?;
        let handed_by = Some(handout.cover.bot.clone());
        self.session.host.busy(phrase!("busy-checking", count = handout.records.len()));
        let mut open = OpenGame::new(self.session.agent.take_handout(handout, known)?);
        open.handed_by = handed_by;
        Ok(open)
    }

    fn report(&mut self, opened: Result<OpenGame, Opened>) -> String {
        let (Ok(opened) | Err(opened)) = opened.map(|open| {
            let id = open_game::id_of(&open.membership);
            self.unreadable.remove(&id);
            self.games.insert(id.clone(), open);
            Opened::Game { id }
        });
        worded(&localiser(), &opened)
    }

    fn game(&self, id: &str) -> Result<&OpenGame, String> {
        self.games.get(id).ok_or_else(|| say(no_such_game()))
    }

    async fn known(&self, id: &str) -> Result<Option<Membership>, Phrase> {
        match self.games.get(id) {
            Some(open) => Ok(Some(open.membership.clone())),
            None => self.session.host.load(id).await,
        }
    }

    fn situation(&self, membership: &Membership) -> Situation {
        membership.situation(&self.session.agent.key(&membership.saved.person))
    }

    /// Whether a stored game is shown although its invite failed. A refusal of the invite itself is never hidden.
    fn outlasts(&self, known: &Membership, error: &AgentError) -> bool {
        let is_about_invite = matches!(
            Opened::from(error.clone()),
            Opened::InviteUsed { .. } | Opened::OtherPerson { .. } | Opened::OtherKey { .. }
        );
        let has_seat = known.game.roster().seat_of_key(&self.session.agent.key(&known.saved.person)).is_some();
        match error {
            AgentError::Refused(_) => has_seat && !is_about_invite,
            _ => has_seat || self.situation(known) == Situation::Joining,
        }
    }
}

fn no_such_game() -> Phrase {
    phrase!("web-no-such-game")
}
