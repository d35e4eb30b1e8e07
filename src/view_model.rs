//! What passes between the agent and the screen.

use std::cmp::Reverse;

use tamada_agent::{Agent, Membership};
use tamada_engine::{Answer, Form, Phrase, Question, Roster};
use tamada_games::poker::view::TableView;
use tamada_i18n::Localiser;

/// The game as it stands for this member.
pub(crate) struct ViewModel {
    pub roster: Roster,
    pub title: [Phrase; 2],
    pub public: Vec<Phrase>,
    pub private: Vec<Phrase>,
    pub code: Option<Phrase>,
    pub offers: Vec<Question>,
    pub table: Option<TableView>,
    pub agent_state: AgentState,
}

/// How the agent is getting on.
#[derive(Clone, Default)]
pub(crate) struct AgentState {
    pub question: Option<Question>,
    /// Why the agent or the bot would not do something. It stays until the person acts again.
    pub refusal: Option<Phrase>,
    /// Why the agent cannot catch up. It keeps trying.
    pub trouble: Option<tamada_agent::AgentError>,
    /// How many of the person's actions have been dealt with.
    pub handled: u64,
}

/// What the person has the agent do.
pub(crate) enum Action {
    Answer(Answer),
    /// Takes back one answer, or all.
    Withdraw(Option<String>),
}

impl Action {
    /// For a question that has no subject, such as a turn.
    pub fn answer(id: &str, values: impl IntoIterator<Item = String>) -> Self {
        Self::Answer(Answer { question: id.to_owned(), texts: Vec::from_iter(values), labels: None, subject: None })
    }
}

impl ViewModel {
    pub fn of(agent: &Agent, membership: &Membership, now: u64, agent_state: AgentState) -> Self {
        let view = agent.view(membership, now);
        let mut table = TableView::of(&view);
        if let Some(table) = &mut table {
            table.my_cards.sort_by_key(|card| Reverse(card.rank()));
        }
        let ((alerts, private), key) = (view.lines.alerts_and_rest(), agent.key(&membership.saved.person));
        Self {
            roster: membership.game.roster().clone(),
            title: [membership.game.status().title, membership.place()],
            public: [alerts, membership.standing(&key)].concat(),
            code: membership.code_line(&key),
            table,
            private,
            offers: view.offers,
            agent_state,
        }
    }

    pub fn offer(&self, id: &str) -> Option<&Question> {
        self.offers.iter().find(|offer| offer.id.starts_with(id))
    }

    /// The id of the bet or the discard that is mine to decide.
    pub fn turn(&self) -> Option<&str> {
        let table = self.table.as_ref()?;
        let bet = table.bet.as_ref().map(|bet| bet.question.as_str());
        bet.or(table.discard.as_ref().map(|draw| draw.question.as_str()))
    }

    pub fn is_my_turn_overdue(&self) -> bool {
        let clock = self.table.as_ref().and_then(|table| table.clock);
        self.turn().is_some() && clock.is_some_and(|clock| clock.grace)
    }

    /// A table asks for nothing but bets, discards and consent.
    fn was_turn(&self, question: &Question) -> bool {
        self.table.is_some() && !matches!(question.form, Form::Confirm { .. } | Form::Warning)
    }

    /// A question that the table has no controls for.
    pub fn open_question(&self) -> Option<&Question> {
        let question = self.agent_state.question.as_ref();
        question.filter(|question| !self.was_turn(question))
    }
}

pub(crate) fn title(membership: &Membership, localiser: &Localiser) -> String {
    let words = [membership.game.status().title, membership.place()];
    words.map(|part| localiser.say(&part)).join(" ")
}
