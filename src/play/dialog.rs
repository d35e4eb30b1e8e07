//! Puts one question of any form, from any game.

use std::cell::Cell;
use std::collections::BTreeSet;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Clear, List, ListState, Padding, Paragraph};
use tamada_engine::{Form, Question, QuestionRole, phrase};
use tamada_i18n::Localiser;

use super::editor::Editor;
use super::paint::{self, ACCENT};

const WIDEST: u16 = 72;
const PAGE: u16 = 5;
const YES: usize = 0;
const NO: usize = 1;

/// A question on the screen, with the answer so far.
pub(super) struct Dialog {
    pub question: Question,
    pub editor: Editor,
    pub origin: Origin,
    menu: Menu,
    marked: BTreeSet<usize>,
    /// How many lines of a long prompt are scrolled past. Drawing brings it within what there is to see.
    scrolled: Cell<u16>,
}

/// Why a dialog was opened.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// The agent asked.
    Agent,
    /// The person took up an offer.
    Offer,
    Quit,
}

/// What the person answered in a dialog.
pub(super) enum Reply {
    Given(Vec<String>),
    No,
    Later,
}

/// A place in a list. A digit only moves there, so one stray key never picks anything.
#[derive(Clone, Copy, Default)]
pub(super) struct Menu(pub usize);

impl Menu {
    pub fn press(&mut self, key: KeyCode, count: usize) {
        let count = count.max(1);
        self.0 = match key {
            KeyCode::Up | KeyCode::BackTab => (self.0 + count - 1) % count,
            KeyCode::Down | KeyCode::Tab => (self.0 + 1) % count,
            KeyCode::Char(digit @ '1'..='9') if digit as usize - ('1' as usize) < count => {
                digit as usize - '1' as usize
            }
            _ => self.0,
        }
    }

    pub fn draw(self, frame: &mut Frame, area: Rect, items: Vec<String>) {
        let item = |(number, item): (usize, String)| {
            let room = usize::from(area.width).saturating_sub(2);
            paint::clip(&format!("{number}. {}", item.replace('\n', " ")), room)
        };
        let list = List::new((1..).zip(items).map(item))
            .highlight_symbol("› ")
            .highlight_style(Style::new().fg(ACCENT).bold());
        let mut state = ListState::default().with_selected(Some(self.0));
        frame.render_stateful_widget(list, area, &mut state);
    }
}

impl Dialog {
    pub fn new(question: Question, origin: Origin, editor: Editor) -> Self {
        // The group's code may be out of sight below the names, and a yes says that it was compared.
        let needs_care = question.form == Form::Warning || matches!(question.role, QuestionRole::Roster { .. });
        let menu = Menu(if needs_care { NO } else { YES });
        Self { menu, marked: BTreeSet::new(), scrolled: Cell::new(0), question, origin, editor }
    }

    pub fn takes_text(&self) -> bool {
        matches!(self.question.form, Form::Text { .. } | Form::Amount { .. } | Form::List { .. })
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Reply> {
        let is_enter = key.code == KeyCode::Enter && key.modifiers == KeyModifiers::NONE;
        let text = self.editor.text.trim();
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
        match &self.question.form {
            _ if key.code == KeyCode::Esc => return Some(Reply::Later),
            _ if key.code == KeyCode::PageDown => self.scrolled.set(self.scrolled.get().saturating_add(PAGE)),
            _ if key.code == KeyCode::PageUp => self.scrolled.set(self.scrolled.get().saturating_sub(PAGE)),
            Form::Text { optional: true } if is_enter && text.is_empty() => {
                return Some(Reply::Given(Vec::new()));
            }
            _ if self.takes_text() && is_enter && text.is_empty() => {}
            Form::Text { .. } | Form::Amount { .. } if is_enter => {
                return Some(Reply::Given(vec![text.to_owned()]));
            }
            Form::List { most } if is_enter && (self.editor.text.ends_with('\n') || lines().count() >= *most) => {
                return Some(Reply::Given(lines().map(str::to_owned).collect()));
            }
            Form::Text { .. } | Form::Amount { .. } | Form::List { .. } => self.editor.press(key),
            Form::Choose { choices, fewest, most } => {
                let here = self.menu.0;
                if is_enter {
                    let unmarked = (self.marked.is_empty() && *fewest > 0).then_some(&here);
                    let picks = self.marked.iter().chain(unmarked);
                    let values = picks.filter_map(|&pick| Some(choices.get(pick)?.value.clone()));
                    return Some(Reply::Given(values.collect()));
                }
                if key.code == KeyCode::Char(' ') && !self.marked.remove(&here) {
                    if *most == 1 {
                        self.marked.clear();
                    }
                    if self.marked.len() < *most {
                        self.marked.insert(here);
                    }
                }
                self.menu.press(key.code, choices.len());
            }
            _ if is_enter && self.menu.0 == YES => return Some(Reply::Given(Vec::new())),
            _ if is_enter => return Some(Reply::No),
            _ => self.menu.press(key.code, 2),
        }
        None
    }

    pub fn draw(&self, frame: &mut Frame, localiser: &Localiser) {
        let screen = frame.area();
        let colour = match self.question.form {
            Form::Warning => Color::Yellow,
            _ => ACCENT,
        };
        let block =
            Block::bordered().border_type(BorderType::Rounded).border_style(colour).padding(Padding::horizontal(1));
        let outer = screen.width.min(WIDEST);
        let width = outer.saturating_sub(4);
        let mut words = paint::wrap(&localiser.say(&self.question.prompt), width);
        if let Some(problem) = &self.question.problem {
            let problem = paint::wrap(&localiser.say(problem), width);
            words.extend(paint::styled(problem, Style::new().red()));
        }
        words.push(Line::default());
        let (items, mut hints) = (self.items(localiser), self.keys(localiser));
        let rows = items.len().max(self.editor.rows(width).len());
        if words.len() + rows.min(2) + paint::hints(hints.clone(), width).len() + 3 > screen.height.into() {
            hints.insert(0, ("PgDn", localiser.say(&phrase!("play-key-scroll"))));
        }
        let mut keys = paint::hints(hints, width);
        keys.insert(0, Line::default());
        let wanted = words.len() + rows + keys.len() + 2;
        let area =
            screen.centered(Constraint::Length(outer), Constraint::Length(wanted.min(screen.height.into()) as u16));
        let inside = block.inner(area);
        // A wide letter that began beside the box would cover its edge.
        let band = Rect::new(screen.x, area.y, screen.width, area.height);
        frame.render_widget(Clear, band);
        frame.render_widget(block, area);
        let inside = paint::foot(frame, inside, keys);
        let parts = [Constraint::Length(paint::height(&words)), Constraint::Min(2.min(rows as u16))];
        let [top, body] = Layout::vertical(parts).areas(inside);
        self.scrolled.set(self.scrolled.get().min(paint::height(&words).saturating_sub(top.height)));
        frame.render_widget(Paragraph::new(words).scroll((self.scrolled.get(), 0)), top);
        if self.takes_text() {
            self.editor.draw(frame, body);
        } else {
            self.menu.draw(frame, body, items);
        }
    }

    fn items(&self, localiser: &Localiser) -> Vec<String> {
        match &self.question.form {
            _ if self.takes_text() => Vec::new(),
            Form::Choose { choices, .. } => (0..)
                .zip(choices)
                .map(|(index, choice)| {
                    let mark = if self.marked.contains(&index) { 'x' } else { ' ' };
                    format!("[{mark}] {}", localiser.say(&choice.label))
                })
                .collect(),
            _ => Vec::from([phrase!("play-yes"), phrase!("play-no")].map(|word| localiser.say(&word))),
        }
    }

    fn keys(&self, localiser: &Localiser) -> Vec<(&'static str, String)> {
        let (send, choose) = (phrase!("play-key-send"), phrase!("play-key-choose"));
        let keys = match self.question.form {
            Form::Text { .. } => vec![("Enter", send), ("Ctrl+J", phrase!("play-key-new-line"))],
            Form::Amount { .. } => vec![("Enter", send)],
            Form::List { most } => vec![("Enter", phrase!("play-key-list", most = most))],
            Form::Choose { most, .. } => {
                vec![("↑↓", choose), ("Space", phrase!("play-key-mark", most = most)), ("Enter", send)]
            }
            _ => vec![("↑↓", choose), ("Enter", phrase!("play-key-confirm"))],
        };
        let keys = keys.into_iter().chain([("Esc", phrase!("play-key-back"))]);
        keys.map(|(key, what)| (key, localiser.say(&what))).collect()
    }
}
