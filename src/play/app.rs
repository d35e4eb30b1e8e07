//! The screen's state: turns keys into actions, and models into a picture. It does no I/O.

use std::cell::Cell;
use std::collections::HashMap;

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::prelude::*;
use ratatui::widgets::Paragraph;
use tamada_agent::AgentError;
use tamada_engine::wire::TransportError;
use tamada_engine::{Answer, Form, Phrase, Question, phrase};
use tamada_games::poker::view::{SeatState, Stage, TableView};
use tamada_i18n::{Language, Localiser};

use super::dialog::{Dialog, Menu, Origin, Reply};
use super::editor::Editor;
use super::view_model::{Action, ViewModel};
use super::{paint, sheet};
use crate::games::poker::betting::Intent;
use crate::games::poker::table;

const SMALLEST: Size = Size::new(40, 12);
/// In a lower window the seats need the rows, and the table's offers are listed only behind its I key.
const HEIGHT_FOR_ALL_KEYS: u16 = 18;
const PAGE: usize = 8;
/// A table's offers, by key and by how their ids begin. B would be pressed for a bet.
const TABLE_KEYS: [(&str, &str); 5] =
    [("G", "stop-waiting"), ("S", "sit-out"), ("S", "come-back"), ("+", "rebuy"), ("L", "leave")];
/// Kept free between turns too, so that the table does not jump.
const CONTROL_ROWS: usize = 2;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Table,
    History,
    Sheet,
}

/// All that the screen of `tamada play` holds between two keys.
pub(super) struct App {
    pub model: ViewModel,
    pub has_quit: bool,
    language: Language,
    /// What the person asked to see. Only a table in play has all three.
    wanted: Page,
    intent: Intent,
    menu: Menu,
    dialog: Option<Dialog>,
    /// Texts by question, kept until they have been taken.
    drafts: HashMap<String, Editor>,
    last_answered: Option<String>,
    /// The agent's question that the person has put aside.
    postponed: Option<String>,
    actions: u64,
    /// The clock decided the last turn. Said until the person presses a key.
    has_missed_turn: bool,
    /// Rows scrolled back from the end, and how many there were to scroll at the last drawing.
    back: usize,
    furthest_back: Cell<usize>,
}

impl App {
    pub fn new(model: ViewModel, language: Language) -> Self {
        Self {
            model,
            language,
            has_quit: false,
            wanted: Page::Table,
            intent: Intent::default(),
            menu: Menu::default(),
            dialog: None,
            drafts: HashMap::new(),
            last_answered: None,
            postponed: None,
            actions: 0,
            has_missed_turn: false,
            back: 0,
            furthest_back: Cell::new(0),
        }
    }

    pub fn show(&mut self, model: ViewModel) {
        if model.turn() != self.model.turn() {
            self.has_missed_turn |= self.model.is_my_turn_overdue() && !self.is_waiting();
            self.intent = Intent::default();
        }
        // The cursor stays on its item, so that Enter does what the person was looking at.
        let chosen = sheet::choices(&self.model).get(self.menu.0).map(|one| &one.id);
        let place = sheet::choices(&model).iter().position(|one| Some(&one.id) == chosen);
        self.menu = Menu(place.unwrap_or_default());
        self.model = model;
        if self.is_waiting() {
            return;
        }
        let (agent_state, asked) = (&self.model.agent_state, self.model.open_question());
        if agent_state.refusal.is_none()
            && asked.is_none()
            && let Some(taken) = self.last_answered.take()
        {
            self.drafts.remove(&taken);
        }
        let is_moot = |dialog: &mut Dialog| {
            dialog.origin == Origin::Agent && asked.is_none_or(|one| one.id != dialog.question.id)
        };
        self.dialog.take_if(is_moot);
        self.raise_question();
    }

    fn raise_question(&mut self) {
        let asked = self.model.open_question();
        let asked = asked.filter(|asked| self.postponed.as_ref() != Some(&asked.id));
        if self.dialog.is_none()
            && let Some(asked) = asked.cloned()
        {
            self.ask(asked, Origin::Agent);
        }
    }

    /// The agent has not yet dealt with what the person last did.
    fn is_waiting(&self) -> bool {
        self.model.agent_state.handled < self.actions
    }

    fn live_table(&self) -> Option<&TableView> {
        let table = self.model.table.as_ref();
        table.filter(|table| !matches!(table.stage, Stage::Lobby | Stage::Closed))
    }

    fn page(&self) -> Page {
        match self.wanted {
            Page::Table if self.live_table().is_none() => Page::Sheet,
            page => page,
        }
    }

    pub fn handle(&mut self, event: Event) -> Option<Action> {
        let action = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Paste(text) => {
                let dialog = self.dialog.as_mut().filter(|dialog| dialog.takes_text())?;
                dialog.editor.insert(&text);
                None
            }
            _ => None,
        };
        self.actions += u64::from(action.is_some());
        action
    }

    fn press(&mut self, key: KeyEvent) -> Option<Action> {
        self.has_missed_turn = false;
        let code = match key.code {
            KeyCode::Char('к') if self.intent.is_typing() => key.code,
            KeyCode::Char(letter) => KeyCode::Char(latin(letter)),
            code => code,
        };
        let is_control = key.modifiers == KeyModifiers::CONTROL;
        if is_control && code == KeyCode::Char('c') {
            self.has_quit = true;
            return None;
        }
        if let Some(dialog) = &mut self.dialog {
            let reply = dialog.press(key)?;
            return self.conclude(reply);
        }
        let (page, has_table) = (self.page(), self.model.table.is_some());
        match code {
            _ if is_control => {}
            KeyCode::Char('q') => self.quit(),
            KeyCode::Char('h') if has_table => self.turn_to(Page::History),
            KeyCode::Char('i') if self.live_table().is_some() => self.turn_to(Page::Sheet),
            KeyCode::Esc if self.wanted != Page::Table => self.turn_to(Page::Table),
            KeyCode::PageUp => self.scroll(PAGE as isize),
            KeyCode::PageDown => self.scroll(-(PAGE as isize)),
            _ if page == Page::Table => return self.press_at_table(code),
            _ if page == Page::Sheet && !sheet::choices(&self.model).is_empty() => {
                return self.press_in_menu(code);
            }
            KeyCode::Up => self.scroll(1),
            KeyCode::Down => self.scroll(-1),
            _ => {}
        }
        None
    }

    fn turn_to(&mut self, page: Page) {
        self.wanted = if self.wanted == page { Page::Table } else { page };
        self.back = 0;
    }

    fn scroll(&mut self, rows: isize) {
        let back = self.back.saturating_add_signed(rows);
        self.back = back.min(self.furthest_back.get());
    }

    fn quit(&mut self) {
        let is_dealt_in = |view: &TableView| {
            table::my_seat(view).is_some_and(|mine| !matches!(mine.state, SeatState::SittingOut | SeatState::Broke))
        };
        if self.live_table().is_some_and(is_dealt_in) {
            let question = Question::new("", phrase!("play-quit-seated"), Form::Warning);
            self.ask(question, Origin::Quit);
        } else {
            self.has_quit = true;
        }
    }

    fn press_at_table(&mut self, code: KeyCode) -> Option<Action> {
        if self.is_waiting() {
            return None;
        }
        if let Some(asked) = self.model.open_question().cloned() {
            if code == KeyCode::Enter {
                self.ask(asked, Origin::Agent);
            }
            return None;
        }
        let is_pressed = |key: &str| matches!(code, KeyCode::Char(c) if key.starts_with(c.to_ascii_uppercase()));
        let pressed = TABLE_KEYS.iter().filter(|(key, _)| is_pressed(key));
        let offer = pressed.filter_map(|(_, id)| self.model.offer(id)).next();
        match offer.cloned() {
            Some(offer) => self.take_up(offer),
            None => self.intent.press(code, self.model.table.as_ref()?),
        }
    }

    fn press_in_menu(&mut self, code: KeyCode) -> Option<Action> {
        let choices = sheet::choices(&self.model);
        self.menu.press(code, choices.len());
        let chosen = (*choices.get(self.menu.0)?).clone();
        if code != KeyCode::Enter || self.is_waiting() {
            return None;
        }
        if self.model.open_question() == Some(&chosen) {
            self.ask(chosen, Origin::Agent);
            return None;
        }
        self.take_up(chosen)
    }

    fn take_up(&mut self, offer: Question) -> Option<Action> {
        match offer.form {
            Form::Action if offer.id == "leave" => {
                let sure = Question::new(offer.id, phrase!("play-leave-sure"), Form::Warning);
                self.ask(sure, Origin::Offer);
            }
            Form::Action => return Some(Action::Answer(Answer::to(&offer, Vec::new()))),
            _ => self.ask(offer, Origin::Offer),
        }
        None
    }

    fn ask(&mut self, question: Question, origin: Origin) {
        let draft = self.drafts.get(&question.id).cloned().unwrap_or_default();
        self.dialog = Some(Dialog::new(question, origin, draft));
    }

    fn conclude(&mut self, reply: Reply) -> Option<Action> {
        let dialog = self.dialog.take()?;
        let Question { id, form, .. } = dialog.question.clone();
        if !dialog.editor.text.is_empty() {
            self.last_answered = matches!(reply, Reply::Given(_)).then(|| id.clone());
        }
        self.drafts.insert(id.clone(), dialog.editor);
        match (reply, dialog.origin, form) {
            (Reply::Given(_), Origin::Quit, _) => self.has_quit = true,
            (Reply::Given(values), ..) => {
                (self.postponed, self.back) = (None, 0);
                return Some(Action::Answer(Answer::to(&dialog.question, values)));
            }
            (Reply::No, Origin::Agent, Form::Confirm { retracts: Some(earlier) }) => {
                (self.postponed, self.last_answered) = (Some(id), None);
                return Some(Action::Withdraw(Some(earlier)));
            }
            (_, Origin::Agent, _) => {
                (self.postponed, self.last_answered) = (Some(id), None);
                return Some(Action::Withdraw(None));
            }
            _ => self.raise_question(),
        }
        None
    }

    pub fn draw(&self, frame: &mut Frame, now: u64) {
        let localiser = Localiser::plain(self.language).among(&self.model.roster);
        let screen = frame.area();
        if screen.width < SMALLEST.width || screen.height < SMALLEST.height {
            let (width, height) = (u32::from(SMALLEST.width), u32::from(SMALLEST.height));
            let words = localiser.say(&phrase!("play-too-small", width = width, height = height));
            return frame.render_widget(Paragraph::new(paint::wrap(&words, screen.width)), screen);
        }
        let [top, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(screen);
        let title = self.model.title.each_ref().map(|part| localiser.say(part)).join(" ");
        let title = paint::clip(&title.replace('\u{fe0f}', ""), top.width.into());
        frame.render_widget(title.bold(), top);
        let body = paint::foot(frame, rest, self.footer(&localiser, now, screen.as_size()));
        let furthest_back = match (self.page(), &self.model.table) {
            (Page::Table, Some(view)) => {
                table::draw(frame, body, view, &self.intent, &localiser);
                0
            }
            (Page::History, Some(view)) => {
                let lines = table::history(view, &localiser, body.width - 2);
                sheet::scrolled(frame, body, lines, self.back)
            }
            _ => sheet::draw(frame, body, &self.model, (self.menu, self.back), &localiser),
        };
        self.furthest_back.set(furthest_back);
        if let Some(dialog) = &self.dialog {
            dialog.draw(frame, &localiser);
        }
    }

    fn footer(&self, localiser: &Localiser, now: u64, Size { width, height }: Size) -> Vec<Line<'static>> {
        let agent_state = &self.model.agent_state;
        let trouble = agent_state.trouble.clone().map(|why| match why {
            AgentError::Transport(TransportError::Unreachable) => phrase!("play-offline"),
            other => other.into(),
        });
        let turn = agent_state.question.as_ref().filter(|asked| Some(asked.id.as_str()) == self.model.turn());
        let problem = turn.and_then(|asked| asked.problem.as_ref());
        let missed = self.has_missed_turn.then(|| phrase!("play-missed-turn"));
        let alarms = trouble.iter().chain(&agent_state.refusal).chain(problem).chain(&missed);
        let alarms = alarms.flat_map(|alarm| paint::wrap(&localiser.say(alarm), width));
        let mut lines = paint::styled(alarms.collect(), Style::new().red().bold());
        let live = self.live_table();
        lines.extend(live.map(|view| table::headline(view, localiser, now, width)));
        let say = |words: &Phrase| paint::wrap(&localiser.say(words), width);
        let mut controls = match live.filter(|_| self.page() == Page::Table) {
            _ if self.is_waiting() => say(&phrase!("play-sending")),
            Some(_) if self.model.open_question().is_some() => say(&phrase!("play-question-waits")),
            Some(view) if self.model.turn().is_some() => self.intent.controls(view, localiser, width),
            Some(view) => {
                // The private lines begin with my cards, which the table already shows.
                let standing = self.model.private.iter().skip(usize::from(!view.my_cards.is_empty()));
                let closing = view.closing.then(|| phrase!("poker-closing"));
                standing.chain(&closing).flat_map(say).collect()
            }
            None => Vec::new(),
        };
        if self.page() == Page::Table && controls.len() < CONTROL_ROWS {
            controls.resize(CONTROL_ROWS, Line::default());
        }
        [lines, controls, paint::hints(self.keys(localiser, height), width)].concat()
    }

    fn keys(&self, localiser: &Localiser, height: u16) -> Vec<(&'static str, String)> {
        let (page, mut keys) = (self.page(), Vec::new());
        if page == Page::Table {
            let open = |&(key, id): &(&'static str, &str)| Some((key, self.model.offer(id)?.prompt.clone()));
            keys.extend(TABLE_KEYS.iter().filter(|_| height >= HEIGHT_FOR_ALL_KEYS).filter_map(open));
            keys.push(("I", phrase!("play-key-info")));
        } else {
            if page == Page::Sheet && !sheet::choices(&self.model).is_empty() {
                keys.push(("↑↓", phrase!("play-key-choose")));
                keys.push(("Enter", phrase!("play-key-open")));
            }
            keys.push(("PgUp PgDn", phrase!("play-key-scroll")));
        }
        if self.wanted != Page::Table {
            keys.push(("Esc", phrase!("play-key-back")));
        }
        if page != Page::History && self.model.table.is_some() {
            keys.push(("H", phrase!("play-history")));
        }
        keys.push(("Q", phrase!("play-key-quit")));
        keys.into_iter().map(|(key, what)| (key, localiser.say(&what))).collect()
    }
}

/// A letter key works in either case, and under a Russian layout.
fn latin(letter: char) -> char {
    let letter = letter.to_lowercase().next().unwrap_or(letter);
    let mut layout = "йкфыардсиш".chars().zip("qrasfhlcbi".chars());
    layout.find(|pair| pair.0 == letter).map_or(letter, |pair| pair.1)
}
