//! `verify`, `amount` and `replay`: their JSON and their exit codes.

use std::sync::LazyLock;

use serde_json::json;

use crate::rig::{Run, Stage, tamada};

static TRANSCRIPT: LazyLock<String> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    tamada(&["demo", "salary", "--players", "3", "--out", folder.path().to_str().unwrap()]).exits(0);
    std::fs::read_to_string(folder.path().join("salary.jsonl")).unwrap()
});

fn on_file(command: &str, contents: impl AsRef<[u8]>) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    tamada(&[command, file.path().to_str().unwrap(), "--json"])
}

#[test]
fn a_transcript_verifies_however_its_lines_end() {
    let clean = on_file("verify", &*TRANSCRIPT).exits(0).json();
    let saved = [
        TRANSCRIPT.replace('\n', "\r\n"),
        TRANSCRIPT.replace('\n', "\n\n"),
        TRANSCRIPT.trim_end().to_owned(),
        format!("\u{feff}{}\r\n \r\n\r\n", *TRANSCRIPT),
    ];
    for text in saved {
        assert_eq!(on_file("verify", text).exits(0).json(), clean);
    }
    let first: serde_json::Value = serde_json::from_str(TRANSCRIPT.lines().next().unwrap()).unwrap();
    assert_eq!(first["version"], 1);
}

#[test]
fn a_line_cut_off_dropped_moved_or_repeated_is_invalid_and_frames_nobody() {
    let lines: Vec<&str> = TRANSCRIPT.lines().collect();
    for (at, line) in lines.iter().enumerate() {
        let (before, after) = (&lines[..at], &lines[at + 1..]);
        let mut moved = lines.clone();
        moved.swap(at, (at + 1) % lines.len());
        let cut = [before, &[&line[..line.len() / 2]], after].concat();
        let (dropped, repeated) = ([before, after].concat(), [before, &[line, line], after].concat());
        let ended = (!after.is_empty()).then(|| lines[..=at].to_vec());
        for changed in [cut, dropped, moved, repeated].into_iter().chain(ended) {
            let verdict = on_file("verify", changed.join("\n")).exits(1).json();
            assert_eq!((&verdict["verdict"], &verdict["culprits"]), (&json!("invalid"), &json!([])));
        }
    }
}

#[test]
fn what_is_no_transcript_exits_2() {
    let newer = TRANSCRIPT.replacen("\"version\":1", "\"version\":2", 1);
    let nested = "[".repeat(100_000);
    for rubbish in [&b""[..], b"hello\n", b"{}\n", b"\xff\xfe\x00", newer.as_bytes(), nested.as_bytes()] {
        assert!(on_file("verify", rubbish).exits(2).json()["error"].is_string());
    }
    tamada(&["verify", "no such file"]).exits(2).says("no such file");
    tamada(&["verify", "."]).exits(2);
}

#[test]
fn a_running_and_a_cancelled_game_exit_1() {
    let stage = Stage::new();
    let group = stage.group(1);
    let card = group.open("/santa");
    group.join_all(&card, &[&[]]);
    let own_copy = group.members[0].agent.run(&["transcript"]).exits(0).out;
    let (file, link) = (stage.file("longer than the transcript ".repeat(9999)), stage.path("link"));
    std::os::unix::fs::symlink(&file, &link).unwrap();
    group.members[0].agent.run(&["transcript", "--out", link.to_str().unwrap()]).exits(0);
    assert!(std::fs::read_to_string(file).unwrap() == own_copy, "--out writes through a link");
    let nowhere = format!("{}/inside", link.display());
    assert!(
        group.members[0].agent.run(&["transcript", "--json", "--out", &nowhere]).exits(1).json()["error"].is_string()
    );
    assert_eq!(stage.verify(&own_copy).exits(1).json()["verdict"], "running");
    group.go_on(group.order("/cancel"), "Cancelled");
    let verdict = stage.verify(&group.transcript(&card)).exits(1).json();
    assert_eq!((&verdict["verdict"], &verdict["culprits"]), (&json!("stalled"), &json!([])));
}

#[test]
fn pay_is_read_for_a_period_with_its_working() {
    assert_eq!(tamada(&["amount", "85k/yr gross", "--period", "yearly"]).exits(0).out, "85000\n");
    let flags = ["--period", "Yearly", "--currency", "EUR", "--rate", "USD:0.9"];
    let run = tamada(&[&["amount", "$6k a month"], &flags[..]].concat()).exits(0).says("72,000 USD × 0.9 = 64,800 EUR");
    assert_eq!(run.out, "64800\n");
    tamada(&["amount", "19/hr", "--period", "monthly"]).exits(1).says("by the hour");
    tamada(&["amount", "85k/yr"]).exits(1).says("That is a rate");
}

#[test]
fn an_amount_is_read_or_refused_with_the_cause() {
    assert_eq!(tamada(&["amount", "120k"]).exits(0).out, "120000\n");
    assert_eq!(tamada(&["amount", "1", "200", "000"]).exits(0).out, "1200000\n");
    let read = tamada(&["amount", "120 000 €", "--currency", "eur", "--json"]);
    assert_eq!(read.exits(0).json(), json!({"amount": "120000"}));
    for (text, currency) in [("-5", "EUR"), ("", "EUR"), ("$100", "EUR"), ("100", "doubloons")] {
        let run = tamada(&["--json", "amount", text, "--currency", currency]).exits(1);
        assert!(run.json()["error"].is_string() && run.json().get("amount").is_none());
    }
}

#[test]
fn replay_compares_the_finishing_stacks() {
    let hand = |number: u32, stacks: &str| {
        format!(
            "[{number}]\nvariant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n\
             starting_stacks = [100, 100, 100]\nfinishing_stacks = [{stacks}]\n\
             actions = ['d dh p1 AcAd', 'd dh p2 KcKd', 'd dh p3 QcQd', 'p3 cbr 6', 'p1 f', 'p2 f']\n"
        )
    };
    let (right, wrong) = (hand(1, "99, 98, 103"), hand(2, "100, 98, 102"));
    let counts = |run: Run| (run.json()["hands"].clone(), run.json()["agree"].clone());
    assert_eq!(counts(on_file("replay", right.replace('\n', "\r\n")).exits(0)), (json!(1), json!(1)));
    assert_eq!(counts(on_file("replay", right + &wrong).exits(1)), (json!(2), json!(1)));
    for rubbish in ["", "not = [toml"] {
        assert!(on_file("replay", rubbish).exits(2).json()["error"].is_string());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_large_file_takes_little_more_memory_than_its_size() {
    const SIZE: usize = 3 << 20;
    const TO_START: usize = 16 << 20;
    let fill = |piece: &str| piece.repeat(SIZE / piece.len());
    let hand = |number| format!("[{number}]\nvariant = 'NT'\n_a = [{}]\n", "1,".repeat(200));
    let cover = r#"{"invited":true,"mail":["#;
    for (command, contents) in [
        ("verify", format!("[{}0]", fill("0,"))),
        ("verify", format!("{{\"version\":1,\"a\":[{}0]}}\n", fill("0,"))),
        ("verify", format!("{{\"version\":1}}\n{}", fill("0\n"))),
        ("verify", format!("{cover}{}\"\"]}}\n", fill("\"\","))),
        ("replay", fill("\n")),
        ("replay", format!("a = [{}]", fill("0,"))),
        ("replay", (0..SIZE / 3 / 430).map(hand).collect()),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, contents).unwrap();
        let run = crate::rig::tamada_within(TO_START + 2 * SIZE, &[command, file.path().to_str().unwrap()]);
        assert!(matches!(run.code, 1 | 2) && !run.mentions("memory"), "{run:?}");
    }

    let folded = "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\nstarting_stacks = [9, 9]\n\
        actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']\nfinishing_stacks = [10, 8]\n";
    let (file, hands) = (tempfile::NamedTempFile::new().unwrap(), SIZE / folded.len());
    std::fs::write(&file, String::from_iter((0..hands).map(|number| format!("[{number}]\n{folded}")))).unwrap();
    let run = crate::rig::tamada_within(TO_START + 2 * SIZE, &["replay", "--json", file.path().to_str().unwrap()]);
    assert_eq!(run.exits(0).json()["agree"], hands);
}
