use tamada_engine::transcript::Seat;

use super::cause::{ActionError, Cause};
use super::read::FileError;
use super::*;
use crate::poker::rules::{Action, Ante, HOLDEM_ROUNDS, Hand, RuleError, Stakes};

const HAND: &str = "variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [50, 30]
actions = ['d dh p1 KcKd', 'd dh p2 ????', 'p2 cbr 30 # all in', 'p1 cc', 'p2 sm AcAd', 'p1 sm -',
  'd db 2h7s9d', 'd db Jc', 'd db 3s']
finishing_stacks = [20, 60]
";

fn cause(from: &str, to: &str) -> Cause {
    let mut report = replay(&format!("[2]\n{HAND}[10]\n{}", HAND.replace(from, to))).unwrap();
    assert_eq!((report.hands, report.agree), (2, 1), "{to}");
    let disagreement = report.disagreements.remove(0);
    assert_eq!(disagreement.hand, "10");
    disagreement.cause
}

fn different(recorded: [&str; 2], computed: [&str; 2]) -> Cause {
    let list = |stacks: [&str; 2]| stacks.map(String::from).into();
    Cause::DifferentStacks { recorded: list(recorded), computed: list(computed) }
}

#[test]
fn a_hand_with_no_result_agrees_as_far_as_its_actions_are_legal() {
    let open = HAND.replace("finishing_stacks = [20, 60]", "");
    let unknown = open.replace("AcAd", "????").replace("[50, 30]", "[inf, 30]");
    for text in [&open, &unknown, &open.replace(", 'd db 3s'", "")] {
        assert_eq!(replay(text).unwrap().disagreements, [], "{text}");
    }
    assert_eq!(replay(&open.replace("cbr 30", "cbr 3")).unwrap().agree, 0);
}

/// The figures are those of Ivey against Dwan in 2009, which is the first example in Juho Kim's PHH standard.
#[test]
fn the_hand_that_the_standard_opens_with_agrees_with_or_without_its_result() {
    let text = "variant = 'NT'
min_bet = 2000
blinds_or_straddles = [1000, 2000, 0]
antes = [500, 500, 500]
starting_stacks = [1125600, 2000000, 553500]
actions = ['d dh p1 Ac2d', 'd dh p2 ????', 'd dh p3 7h6h', 'p3 cbr 7000', 'p1 cbr 23000', 'p2 f', 'p3 cc',
  'd db Jc3d5c', 'p1 cbr 35000', 'p3 cc', 'd db 4h', 'p1 cbr 90000', 'p3 cbr 232600', 'p1 cbr 1067100', 'p3 cc',
  'p1 sm Ac2d', 'p3 sm 7h6h', 'd db Jh']
year = 2009
";
    let agree = |result: &str| replay(&format!("{text}{result}")).unwrap().agree;
    assert_eq!([agree(""), agree("finishing_stacks = [572100, 1997500, 1109500]")], [1, 1]);
    assert_eq!(agree("finishing_stacks = [1681600, 1997500, 0]"), 0);
}

#[test]
fn a_hand_as_an_online_room_writes_it_has_a_time_raked_winnings_and_hidden_cards_at_the_showdown() {
    let text = "variant = 'NT'
ante_trimming_status = false
antes = [0.25, 0.25]
blinds_or_straddles = [0.50, 1]
min_bet = 1
starting_stacks = [70.40, 113.07]
actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 cbr 3.00', 'p1 cc', 'd db 2c8dQh', 'p1 cc', 'p2 cc', 'd db 5s', 'p1 cc',
  'p2 cc', 'd db Td', 'p1 cbr 4.75', 'p2 cc', 'p1 sm QsJs', 'p2 sm ????']
time = 21:05:00
winnings = [15.20, 0]
";
    assert_eq!(replay(text).unwrap().disagreements, []);
    assert_eq!(replay(&text.replace("4.75", "0.75")).unwrap().agree, 0);
}

#[test]
fn a_cash_hand_may_have_cents_ten_players_a_straddle_a_post_and_a_rake() {
    let deals: String = (1..=10).map(|player| format!("'d dh p{player} ????', ")).collect();
    let text = format!(
        "variant = 'NT'
antes = [0, 0, 0, 0, 0.05, 0, 0, 0, 0, 0]
blinds_or_straddles = [0.05, 0.1, 0.2, 0, -0.1, 0, 0, 0, 0, 0]
min_bet = 0.1
starting_stacks = [10, 10, 10, 10.35, 10, 10, 10, 10, 10, 10]
actions = [{deals}'p4 cbr 0.3', 'p5 f', 'p6 f', 'p7 f', 'p8 f', 'p9 f', 'p10 f', 'p1 f', 'p2 f', 'p3 f', 'p3 sm 7c2d']
winnings = [0, 0, 0, 0.67, 0, 0, 0, 0, 0, 0]
finishing_stacks = [9.95, 9.9, 9.8, 10.82, 9.85, 10, 10, 10, 10, 10]"
    );
    assert_eq!(replay(&text).unwrap().disagreements, []);
    assert_eq!(replay(&text.replace("10.82", "10.81")).unwrap().agree, 0);
}

#[test]
fn a_forfeit_out_of_turn_is_exported_as_commentary() {
    let stakes = Stakes { small_blind: 1, big_blind: 2, ante: Ante::None };
    let mut hand = Hand::new(stakes, HOLDEM_ROUNDS, &[(Seat(1), 50), (Seat(2), 50), (Seat(3), 50)]).unwrap();
    hand.forfeit(Seat(2)).unwrap();
    hand.act(Seat(3), Action::Fold).unwrap();
    let text = write_hand(1, &hand, &Seen::default()).unwrap();
    assert!(text.contains(r##""d dh p3 ????", "# then p2 f # forfeit", "# then p3 f"]"##), "{text}");
    assert_eq!(replay(&text).unwrap().agree, 1);
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let windows = format!("\u{feff}[1]\n{HAND}").replace('\n', "\r\n");
    for text in [HAND, &windows, &HAND.replace("30", "30.0")] {
        let report = replay(text).unwrap();
        assert_eq!((report.hands, report.agree), (1, 1));
    }
    assert_eq!(replay("# nothing"), Err(FileError::NoHands));
    assert!(matches!(replay("[1"), Err(FileError::NotToml(_))));
}

#[test]
fn a_file_is_cut_into_hands_only_at_its_headers() {
    let lookalikes = "_note = '''\n[7]\n'''\n_list = [\n[8],\n]\n# [9]\n";
    let text = format!("[1]\n{lookalikes}{HAND}[1._a]\nb = 1\n[ '2' ]\n{HAND}[_meta]\n[1._later]\n");
    assert_eq!(replay(&text).map(|report| (report.hands, report.agree)), Ok((2, 2)));
    assert_eq!(replay("[1]\n[2]\n\n[1]\n"), Err(FileError::NotToml(4)));
    assert_eq!(replay("[1]\n[2]\na = ?\n"), Err(FileError::NotToml(3)));
    assert_eq!(replay(&format!("[1]\n[2]\na = '{}'", "a".repeat(1 << 18))), Err(FileError::LongHand(2)));
    let report = replay(&String::from_iter((0..1500).map(|number| format!("[{number}]\n")))).unwrap();
    assert_eq!((report.hands, report.agree, report.disagreements.len()), (1500, 0, 1000));
}

#[test]
fn a_hand_that_disagrees_is_named_with_its_cause() {
    assert_eq!(cause("'NT'", "'PO'"), Cause::UnsupportedVariant("PO".into()));
    assert_eq!(cause("[0, 0]", "[0]"), Cause::MalformedField("antes"));
    assert_eq!(cause("[50, 30]", "[50, -30]"), Cause::MalformedField("starting_stacks"));
    assert_eq!(cause("[20, 60]", "[20.5, 59.5]"), different(["20.5", "59.5"], ["20", "60"]));
    assert_eq!(cause("[20, 60]", "[20, 59]"), different(["20", "59"], ["20", "60"]));
    assert_eq!(cause(", 'd db 3s'", ""), Cause::Unfinished);
    assert_eq!(cause("3s", "Ks"), different(["20", "60"], ["80", "0"]));
}

#[test]
fn a_hand_that_is_shown_as_unknown_waits_to_be_turned_over_and_otherwise_loses() {
    let hidden = HAND.replace("sm AcAd", "sm ????");
    let turned_over = hidden.replace("'d db 3s'", "'d db 3s', 'p2 sm AcAd'");
    for text in [turned_over, hidden.replace("[20, 60]", "[80, 0]")] {
        assert_eq!(replay(&text).unwrap().disagreements, []);
    }
    assert_eq!(replay(&hidden.replace("KcKd", "????")).unwrap().disagreements[0].cause, Cause::Unfinished);
}

#[test]
fn an_illegal_action_is_named_with_its_fault() {
    for (from, to, place, expected) in [
        ("cbr 30", "cbr 3", 3, ActionError::Rule(RuleError::BelowMinimum { min: 4 })),
        ("p2 cbr", "p1 cbr", 3, ActionError::Rule(RuleError::OutOfTurn)),
        ("cbr 30", "cbr 99999999999999999999999", 3, ActionError::Unreadable),
        ("sm -", "sm QcQd", 6, ActionError::NotHeld),
        ("Jc", "Ac", 8, ActionError::DuplicateCard),
        ("Jc", "JcJd", 8, ActionError::CardCount),
        ("Jc", "??", 9, ActionError::UnknownCards),
    ] {
        let Cause::IllegalAction { number, fault, .. } = cause(from, to) else {
            panic!("{to} has another cause");
        };
        assert_eq!((number, fault), (place, expected));
    }
}

#[test]
fn an_export_hides_unseen_cards_and_keeps_names_as_text() {
    let stakes = Stakes { small_blind: 1, big_blind: 2, ante: Ante::None };
    let mut hand = Hand::new(stakes, HOLDEM_ROUNDS, &[(Seat(7), 50), (Seat(3), 50)]).unwrap();
    let name = "Зоя \"'\\\n\u{7f}]";
    let seen = Seen {
        names: [(Seat(7), name.into())].into(),
        hole_cards: [(Seat(3), ["7c".parse().unwrap(), "2d".parse().unwrap()])].into(),
        board: Vec::new(),
    };
    assert_eq!(write_hand(4, &hand, &seen), None);
    hand.act(Seat(3), Action::Fold).unwrap();
    let text = write_hand(4, &hand, &seen).unwrap();
    assert!(text.contains(r#"actions = ["d dh p1 ????", "d dh p2 7c2d", "p2 f"]"#), "{text}");
    assert_eq!(toml::from_str::<toml::Table>(&text).unwrap()["4"]["players"][0].as_str(), Some(name));
    assert_eq!(replay(&text).unwrap().agree, 1);
}

#[test]
fn the_big_blind_may_check_or_not_when_the_only_opponent_is_all_in() {
    let short = HAND.replace("[50, 30]", "[50, 2]").replace("cbr 30", "cc").replace("[20, 60]", "[48, 4]");
    for text in [short.replace("'p1 cc',", ""), short] {
        assert_eq!(replay(&text).unwrap().disagreements, []);
    }
}
