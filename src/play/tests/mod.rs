//! The screen is driven by keys and read from ratatui's test backend, with a real game behind it.

mod driver;
mod menus;
mod table;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{Event, KeyCode};
use tamada_agent::{Next, Stop};
use tamada_engine::{Engine, Kind, Scripts};
use tamada_i18n::Language;
use tamada_testkit::Games;

use super::app::App;
use super::paint;
use super::view_model::{Action, AgentState, ViewModel};

/// One friend of a party at the terminal.
struct TestScreen {
    party: TestGame,
    me: usize,
    app: App,
    agent_state: AgentState,
}

fn model(party: &mut TestGame, me: usize, agent_state: AgentState) -> ViewModel {
    party.catch_up(me);
    let friend = &party.friends[me];
    ViewModel::of(&friend.agent, &friend.membership, party.now, agent_state)
}

/// Does what needs no person, and says why it stopped.
fn automatic_steps(party: &mut TestGame, me: usize) -> Stop {
    loop {
        party.catch_up(me);
        let friend = &mut party.friends[me];
        let (membership, answers) = (&mut friend.membership, &mut friend.answers);
        match friend.agent.next(membership, answers, party.now, &mut party.rng) {
            Next::Stop(stop) => return stop,
            Next::Send(outgoing) => {
                answers.clear();
                party.deliver(me, outgoing).unwrap();
                let friend = &mut party.friends[me];
                friend.agent.delivered(&mut friend.membership);
            }
        }
    }
}

fn picture(app: &App, (width, height): (u16, u16), now: u64) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    terminal.draw(|frame| app.draw(frame, now)).unwrap();
    let (buffer, mut text) = (terminal.backend().buffer(), String::new());
    for y in 0..height {
        let mut x = 0;
        while x < width {
            let symbol = buffer[(x, y)].symbol();
            text.push_str(symbol);
            x += paint::width(symbol).max(1) as u16;
        }
        text.push('\n');
    }
    text
}

impl TestScreen {
    fn new(mut party: TestGame, me: usize) -> Self {
        let first = model(&mut party, me, AgentState::default());
        let mut terminal =
            Self { app: App::new(first, Language::English), agent_state: AgentState::default(), party, me };
        terminal.update();
        terminal
    }

    fn update(&mut self) {
        (self.agent_state.question, self.agent_state.refusal) = match automatic_steps(&mut self.party, self.me) {
            Stop::Ask(question) => (Some(*question), None),
            Stop::Refused(reason) => (None, Some(reason)),
            Stop::Idle => (None, None),
        };
        self.app.show(model(&mut self.party, self.me, self.agent_state.clone()));
    }

    fn handle(&mut self, event: Event) {
        let answers = &mut self.party.friends[self.me].answers;
        match self.app.handle(event) {
            Some(Action::Answer(answer)) => answers.put(answer),
            Some(Action::Withdraw(Some(id))) => answers.retract(&id),
            Some(Action::Withdraw(None)) => answers.clear(),
            None => return,
        }
        self.agent_state.handled += 1;
        self.update();
    }

    /// `⏎` is Enter, `⎋` Escape and `⌫` Backspace. Arrows are arrows.
    fn press(&mut self, keys: &str) {
        for key in keys.chars() {
            let code = match key {
                '⏎' => KeyCode::Enter,
                '⎋' => KeyCode::Esc,
                '⌫' => KeyCode::Backspace,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↑' => KeyCode::Up,
                '↓' => KeyCode::Down,
                letter => KeyCode::Char(letter),
            };
            self.handle(Event::Key(code.into()));
        }
    }

    fn screen(&self) -> String {
        picture(&self.app, (80, 24), self.party.now)
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        let screen = self.screen();
        assert!(screen.contains(words), "no “{words}” in\n{screen}");
    }

    #[track_caller]
    fn lacks(&self, words: &str) {
        let screen = self.screen();
        assert!(!screen.contains(words), "“{words}” in\n{screen}");
    }

    /// Either it draws something, or it asks for a larger window. It never panics.
    fn draws_at_any_size(&self) {
        for width in [0, 1, 12, 39, 40, 41, 60, 76, 200] {
            for height in [0, 1, 3, 11, 12, 13, 18, 60] {
                let screen = picture(&self.app, (width, height), self.party.now);
                let is_small = width < 40 || height < 12;
                if width > 1 && height > 0 {
                    assert_eq!(screen.starts_with("Enlarge"), is_small, "{screen}");
                }
            }
        }
    }
}

struct AllGames;

impl Games for AllGames {
    const ENGINE: Engine = tamada_bot::ENGINE;
    const SCRIPTS: Scripts = tamada_games::SCRIPTS;

    fn by_name(game: &str, classic: bool) -> Option<&'static Kind> {
        tamada_games::by_name(game, classic)
    }
}

type TestGame = tamada_testkit::TestGame<AllGames>;
