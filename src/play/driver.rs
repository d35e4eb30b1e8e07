//! Keeps one game going: does what is due as soon as it is, whatever the person is doing.

use std::sync::mpsc::Sender;
use std::time::Duration;

use tamada_agent::{Agent, AgentError, Host, Membership, Session, Stop};
use tamada_engine::Answers;
use tamada_engine::wire::TransportError;
use tamada_system::system_rng;
use tokio::sync::mpsc::UnboundedReceiver;

use super::view_model::{Action, AgentState, ViewModel};

/// Short beside the grace that a poker table gives, and no burden to a bot that is starting.
const RETRY: Duration = Duration::from_secs(2);

/// The agent's side of `tamada play`: it takes actions and gives view models.
pub(super) struct Driver<H> {
    session: Session<H>,
    membership: Membership,
    answers: Answers,
    agent_state: AgentState,
    /// How many actions have come from the screen.
    heard: u64,
}

impl<H: Host> Driver<H> {
    pub fn new(agent: Agent, host: H, membership: Membership) -> Self {
        Self {
            session: Session::new(agent, host, system_rng()),
            membership,
            answers: Answers::default(),
            agent_state: AgentState::default(),
            heard: 0,
        }
    }

    pub fn model(&self) -> ViewModel {
        let Session { agent, host, .. } = &self.session;
        ViewModel::of(agent, &self.membership, host.now(), self.agent_state.clone())
    }

    pub fn has_unsent(&self) -> bool {
        self.membership.has_unsent()
    }

    pub fn has_unused_answer(&self) -> bool {
        self.agent_state.handled < self.heard
    }

    /// Returns when the screen has closed, and what it last asked for has been tried.
    pub async fn run(&mut self, models: &Sender<ViewModel>, actions: &mut UnboundedReceiver<Action>) {
        let mut is_fresh = false;
        loop {
            if !self.is_over() {
                self.agent_state.trouble = self.work(is_fresh, models).await.err();
            }
            if self.is_over() {
                self.agent_state.question = None;
                self.agent_state.handled = self.heard;
            }
            models.send(self.model()).ok();
            is_fresh = tokio::select! {
                biased;
                action = actions.recv() => match action {
                    Some(action) => {
                        self.hear(action);
                        false
                    }
                    None => return,
                },
                is_fresh = self.wait() => is_fresh,
            };
        }
    }

    fn is_over(&self) -> bool {
        self.membership.game.progress().is_final()
    }

    /// Says whether it has caught up.
    async fn wait(&mut self) -> bool {
        if self.is_over() {
            return std::future::pending().await;
        }
        let is_fresh =
            self.agent_state.trouble.is_none() && self.session.refresh(&mut self.membership, true).await.is_ok();
        if !is_fresh {
            tokio::time::sleep(RETRY).await;
        }
        is_fresh
    }

    pub(super) fn hear(&mut self, action: Action) {
        self.heard += 1;
        self.agent_state.refusal = None;
        match action {
            Action::Answer(answer) => self.answers.put(answer),
            Action::Withdraw(Some(id)) => self.answers.retract(&id),
            Action::Withdraw(None) => self.answers.clear(),
        }
    }

    pub(super) async fn work(&mut self, is_fresh: bool, models: &Sender<ViewModel>) -> Result<(), AgentError> {
        let Self { session, membership, .. } = self;
        if !is_fresh {
            session.refresh(membership, false).await?;
        }
        if membership.has_unsent() {
            session.advance(membership, &mut Answers::default()).await?;
        }
        // The others' moves go on show before this agent starts on a slow one of its own.
        models.send(self.model()).ok();
        let Self { session, membership, answers, agent_state, .. } = self;
        let stop = session.advance(membership, answers).await;
        (agent_state.question, agent_state.handled) = (None, self.heard);
        if let Ok(Stop::Ask(question)) = stop {
            agent_state.question = Some(*question);
            return Ok(());
        }
        // After a failure too: the message has been made and saved, and the same answer would make a second.
        answers.clear();
        match stop {
            Err(reason) if reason == TransportError::Unreachable.into() || membership.has_unsent() => {
                return Err(reason);
            }
            Err(error) => agent_state.refusal = Some(error.into()),
            Ok(Stop::Refused(reason)) => agent_state.refusal = Some(reason),
            Ok(_) => {}
        }
        Ok(())
    }
}
