use tamada_engine::transcript::Departure;
use tamada_engine::wire::TransportError;
use tamada_engine::{Form, Question, phrase};

use super::*;

impl TestScreen {
    /// Moves to the menu's item with these words, and presses Enter.
    fn pick(&mut self, words: &str) {
        let screen = self.screen();
        let row = screen.lines().find(|row| row.contains(&format!(". {words}")));
        let digit = row.and_then(|row| row.chars().find(char::is_ascii_digit));
        self.press(&format!("{}⏎", digit.expect(&screen)));
    }
}

fn santa() -> TestScreen {
    let mut party = TestGame::started("santa", 3, 1);
    party.play();
    TestScreen::new(party, 0)
}

fn in_lobby(command: &str, friends: usize) -> TestScreen {
    let mut party = TestGame::new(command, friends, 1);
    (0..friends).for_each(|friend| drop(party.open(friend)));
    TestScreen::new(party, 0)
}

#[test]
fn a_letter_is_typed_edited_and_read_by_the_giftee() {
    let mut terminal = santa();
    terminal.pick("Write to my giftee");
    terminal.press("Hi q🎁x←⌫→⌫!⎋");
    assert!(!terminal.app.has_quit);
    terminal.pick("Write to my giftee");
    terminal.handle(Event::Paste("\r\nКакой размер?".into()));
    terminal.draws_at_any_size();
    terminal.press("⏎");
    terminal.shows("You, to your giftee: Hi q!");
    terminal.pick("Write to my giftee");
    terminal.press("⏎");
    terminal.shows("Enter Send");
    terminal.press("Bye⏎");
    terminal.shows("You, to your giftee: Bye ");
    let giftee = terminal.party.view(0).data["giftee"]["user"].as_u64().unwrap() - 100;
    let terminal = TestScreen::new(terminal.party, giftee as usize);
    terminal.shows("Your Santa: Hi q!");
    terminal.shows("\n    Какой размер?");
}

#[test]
fn a_letter_that_was_begun_for_one_giftee_is_kept_from_the_next() {
    let mut party = TestGame::started("santa", 5, 1);
    party.play();
    let mut terminal = TestScreen::new(party, 0);
    terminal.pick("Write to my giftee");
    terminal.press("Which size?");
    let giftee = terminal.party.view(0).data["giftee"]["user"].as_u64().unwrap() - 100;
    terminal.party.remove(giftee as usize, Departure::Left);
    terminal.party.play();
    terminal.update();
    terminal.press("⏎");
    assert_eq!(terminal.agent_state.refusal, Some(phrase!("agent-answer-outdated")));
    assert!(terminal.party.mail.is_empty());
    terminal.party.friends[0].answers.clear();
    terminal.pick("Write to my giftee");
    terminal.shows("Which size?");
}

#[test]
fn a_refused_text_comes_back_for_mending() {
    let mut terminal = santa();
    terminal.pick("Write to my Santa");
    terminal.handle(Event::Paste("a".repeat(1502)));
    terminal.press("⏎");
    terminal.shows("Cut 2 characters");
    terminal.press("⌫⌫⌫z⏎");
    terminal.shows("az ");
    assert_eq!(terminal.party.view(0).data["mail"]["santa"][0]["text"].as_str().map(str::len), Some(1500));
}

#[test]
fn an_amount_is_corrected_only_once_it_is_confirmed() {
    let mut terminal = in_lobby("salary EUR", 1);
    terminal.press("⏎55k⏎");
    terminal.shows("55,000");
    terminal.press("↓⏎");
    assert_eq!(terminal.party.view(0).data["amount"], "48000");
    terminal.press("⏎⌫⌫6k⏎⏎");
    assert_eq!(terminal.party.view(0).data["amount"], "56000");
}

#[test]
fn lists_and_choices_reach_the_game() {
    let mut terminal = in_lobby("match", 1);
    terminal.press("⏎tea⏎jam⏎⏎");
    let items = terminal.party.view(0).data["items"].to_string();
    assert!(items.contains("\"tea\"") && items.contains("\"jam\""), "{items}");

    let mut terminal = in_lobby("match people", 4);
    terminal.press("2⏎ ↓↓ ");
    terminal.shows("[x] Friend 3");
    terminal.draws_at_any_size();
    terminal.press("⏎");
    terminal.shows("1. Yes");
    terminal.press("⏎");
    let items = terminal.party.view(0).data["items"].to_string();
    assert_eq!(items, r#"["@friend1","@friend3"]"#);
}

#[test]
fn a_warning_is_not_accepted_by_keys_meant_for_something_else() {
    let mut terminal = in_lobby("poker", 2);
    let warning = Question::new("w", phrase!("play-leave-sure"), Form::Warning);
    let mut agent_state = AgentState { question: Some(warning), ..AgentState::default() };
    let mut press = |agent_state: &AgentState, keys: &[KeyCode]| {
        terminal.app.show(model(&mut terminal.party, 0, agent_state.clone()));
        let actions = keys.iter().filter_map(|&key| terminal.app.handle(Event::Key(key.into())));
        Vec::from_iter(actions)
    };
    let stray = press(&agent_state, &[KeyCode::Char('c'), KeyCode::Char('y'), KeyCode::Enter]);
    assert!(matches!(stray[..], [Action::Withdraw(None)]));
    agent_state.handled = 1;
    let meant = press(&agent_state, &[KeyCode::Enter, KeyCode::Up, KeyCode::Enter]);
    assert!(matches!(&meant[..], [Action::Answer(answer)] if answer.question == "w"));
}

#[test]
fn an_absent_bot_is_reported_until_it_is_back() {
    let mut terminal = in_lobby("poker", 2);
    terminal.agent_state.trouble = Some(TransportError::Unreachable.into());
    terminal.update();
    terminal.shows("The bot cannot be reached. Trying again");
    terminal.agent_state.trouble = None;
    terminal.update();
    terminal.lacks("cannot be reached");
}

#[test]
fn wrapping_loses_no_letter_and_overflows_no_row() {
    let text = "one two 山田太郎山田太郎 e\u{301}e\u{301}\n\nsupercalifragilistic  end ";
    for most in 2..30 {
        let rows = Vec::from_iter(paint::breaks(text, most).into_iter().map(|row| &text[row]));
        assert_eq!(rows.concat(), text.replace('\n', ""));
        assert!(rows.iter().all(|row| paint::width(row.trim_end()) <= most), "{rows:?}");
    }
}

#[test]
fn a_confirmation_that_is_too_long_for_the_screen_scrolls_to_its_code() {
    let mut party = TestGame::new("santa", 8, 3);
    for (giver, giftee) in (0..8).flat_map(|giver| [(giver, (giver + 1) % 8), (giver, (giver + 2) % 8)]) {
        party.command("never", &[giver, giftee], None).unwrap();
    }
    (0..8).for_each(|friend| drop(party.open(friend)));
    party.close().unwrap();
    while party.game.status().awaited().len() < 8 || party.game.beacons() < 2 {
        let friend = party.friend_at(party.game.status().awaited()[0]);
        let Next::Send(mix) = party.prepare(friend) else { panic!("a shuffle is due") };
        party.deliver(friend, mix).unwrap();
    }
    let mut terminal = TestScreen::new(party, 0);
    terminal.shows("PgDn Scroll");
    terminal.lacks("Safety code");
    (0..9).for_each(|_| terminal.handle(Event::Key(KeyCode::PageDown.into())));
    terminal.shows("Safety code");
    terminal.draws_at_any_size();
}
