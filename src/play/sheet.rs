//! Any game as lines of text, with what the member can do as a menu under them.

use ratatui::prelude::*;
use ratatui::widgets::{Block, Borders, Scrollbar, ScrollbarOrientation, ScrollbarState};
use tamada_engine::{Question, phrase};
use tamada_i18n::Localiser;

use super::dialog::Menu;
use super::paint;
use super::view_model::ViewModel;

/// The question that the game waits for, if any, and then the offers.
pub(super) fn choices(model: &ViewModel) -> Vec<&Question> {
    let asked = model.open_question();
    let is_other = |offer: &&Question| asked.is_none_or(|asked| asked.id != offer.id);
    let offers = model.offers.iter().filter(is_other);
    asked.into_iter().chain(offers).collect()
}

/// Returns how far back the text can be scrolled.
pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    model: &ViewModel,
    (menu, back): (Menu, usize),
    localiser: &Localiser,
) -> usize {
    let items = choices(model).into_iter().map(|choice| localiser.say(&choice.prompt));
    let items = Vec::from_iter(items);
    let menu_height = match items.len() {
        0 => 0,
        count => (count as u16 + 1).min(area.height / 2),
    };
    let parts = [Constraint::Fill(1), Constraint::Length(menu_height)];
    let [text, bottom] = Layout::vertical(parts).areas(area);
    let rule = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
    menu.draw(frame, rule.inner(bottom), items);
    frame.render_widget(rule, bottom);
    let width = text.width.saturating_sub(2);
    let mut lines = paint::wrap(&localiser.lines(&model.public), width);
    if !model.private.is_empty() {
        lines.push(Line::default());
        lines.push(localiser.say(&phrase!("play-private")).fg(paint::ACCENT).into());
        lines.extend(model.private.iter().flat_map(|line| paint::hanging(&localiser.say(line), width, 4)));
    }
    lines.extend(model.code.iter().flat_map(|code| paint::wrap(&localiser.say(code), width)));
    scrolled(frame, text, lines, back)
}

/// The newest lines are at the end, so that is what shows until the person scrolls.
pub(super) fn scrolled(frame: &mut Frame, area: Rect, lines: Vec<Line>, back: usize) -> usize {
    let hidden = paint::tail(frame, area, lines, back);
    if hidden > 0 && !area.is_empty() {
        let mut state = ScrollbarState::new(hidden + 1).position(hidden.saturating_sub(back));
        let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight);
        frame.render_stateful_widget(bar, area, &mut state);
    }
    hidden
}
