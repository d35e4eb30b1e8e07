//! Whole games over HTTP, as `join`, `sync` and `verify` show them, and what they leave behind.

use std::collections::BTreeSet;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD_NO_PAD, URL_SAFE_NO_PAD};
use serde_json::json;

use crate::rig::{Member, Stage, assert_private, bytes_under, side_by_side, tree, until};

side_by_side![
    santa_gives_each_a_giftee_and_nobody_else_the_wishes,
    a_salary_poll_gives_the_average_and_keeps_no_salary,
    a_match_shows_only_what_is_shared,
    an_offer_gives_the_picked_secret_alone,
    yes_accepts_no_risk_of_subtraction,
    poker_is_played_from_standard_input_and_its_hands_replay,
];

/// Bytes as they are, in hex, and in base64 at each of its three alignments.
fn spellings(secret: &[u8]) -> Vec<Vec<u8>> {
    let mut spellings = vec![secret.to_vec(), hex::encode(secret).into_bytes()];
    for skipped in 0..3 {
        let rest = &secret[skipped..];
        let whole = &rest[..rest.len() / 3 * 3];
        let texts = [STANDARD_NO_PAD.encode(whole), URL_SAFE_NO_PAD.encode(whole)];
        spellings.extend(texts.into_iter().filter(|text| text.len() >= 8).map(String::into_bytes));
    }
    spellings
}

fn holds(place: &[u8], secret: &[u8]) -> bool {
    // One char for each byte, so that the library's fast search serves.
    let text = |bytes: &[u8]| bytes.iter().map(|&byte| char::from(byte)).collect::<String>();
    let place = text(place);
    spellings(secret).iter().any(|spelling| place.contains(&text(spelling)))
}

/// Stops the bot. Neither it nor Telegram may have a secret, and it may not keep its token or an invite.
fn assert_nothing_leaked(stage: &Stage, secrets: &[Vec<u8>], invites: &[String]) {
    assert_eq!(stage.terminate(), Some(0));
    let (store, log) = (bytes_under(&stage.path("data")), stage.log().into_bytes());
    let sent = stage.sent_to_telegram().into_bytes();
    // The search does find what is there.
    assert!(holds(&store, b"Bob & Co") && holds(&log, b"a game was started"));
    assert!(holds(&sent, invites[0].as_bytes()));

    let token = stage.telegram.token().split_once(':').unwrap().1;
    let mut credentials = vec![token.as_bytes().to_vec()];
    for invite in invites {
        let code = invite.split_once("#i=").unwrap().1;
        // Two hashes, a profile and a tag come before the 16 secret bytes.
        credentials.push(URL_SAFE_NO_PAD.decode(code).unwrap()[66..82].to_vec());
        credentials.push(code.into());
    }
    let kept = [secrets, &credentials].concat();
    for (name, place, hidden) in [("store", &store, &*kept), ("log", &log, &kept), ("chat", &sent, secrets)] {
        for secret in hidden {
            assert!(!holds(place, secret), "the {name} has {}", secret.escape_ascii());
        }
    }
}

fn santa_gives_each_a_giftee_and_nobody_else_the_wishes() {
    let stage = Stage::new();
    let group = stage.group(4);
    let wishes = [
        ("a red <kite> & string", "12 Quince Lane"),
        ("шерстяные носки", "Заречная улица, 7"),
        ("- anything but socks", "Flat 9, Heron Wharf"),
    ];
    let card = group.open("/SANTA Budget=20 €");
    let flags = wishes.map(|(wish, address)| ["--wish", wish, "--address", address]);
    let invites = group.join_all(&card, &[&flags[0], &flags[1], &flags[2], &[]]);
    let waiting = &group.members[0].agent.sync()[0];
    assert_eq!((&waiting["game"], waiting.get("giftee")), (&json!("santa"), Some(&json!(null))));
    group.go(&card);
    let games = group.finish();

    let giftee_of = |giver: usize| {
        let user = &games[giver]["giftee"]["user"];
        group.members.iter().position(|member| *user == member.user).unwrap()
    };
    let ring = std::iter::successors(Some(giftee_of(0)), |&giver| Some(giftee_of(giver)));
    assert_eq!(ring.take(4).collect::<BTreeSet<_>>().len(), 4, "one ring through everyone");
    for (giver, game) in games.iter().enumerate() {
        let (giftee, told) = (&group.members[giftee_of(giver)], wishes.get(giftee_of(giver)));
        let (wish, address) = told.copied().unzip();
        let expected = json!({"user": giftee.user, "name": giftee.name, "wish": wish, "address": address});
        assert_eq!(game["giftee"], expected);
        assert!(game["id"].is_string() && game["id"] == games[0]["id"]);
        assert_private(&group.members[giver].agent.home);
    }
    let verdict = stage.verify(&group.transcript(&card)).exits(0).json();
    assert_eq!((&verdict["verdict"], &verdict["game"]), (&json!("verified"), &json!("santa")));

    let secrets = wishes.iter().flat_map(|&(wish, address)| [wish.into(), address.into()]);
    assert_nothing_leaked(&stage, &secrets.collect::<Vec<_>>(), &invites);
    assert_eq!(group.members[0].agent.sync()[0]["giftee"], games[0]["giftee"], "with the bot gone");
}

fn a_salary_poll_gives_the_average_and_keeps_no_salary() {
    let stage = Stage::new();
    let group = stage.group(4);
    let [ann, bob, zoe, dima] = &group.members[..] else { unreachable!() };
    let salaries: [u64; 4] = [9_182_736_450, 8_273_645_191, 7_364_519_282, 6_451_928_373];
    let card = group.open("/salary net usd Monthly");
    let invites: Vec<String> = group.members.iter().map(|member| group.invite(member, &card)).collect();

    ann.agent.join(&invites[0], &["--amount", "a lot"]).exits(1);
    ann.agent.join(&invites[0], &["--amount", "$9,182,736,450"]).exits(0).says("9,182,736,450");
    bob.agent.typing(&["join", &invites[1]], "8 273 645 191\r\nyes\r\n").exits(0);
    zoe.agent.typing(&["join", &invites[2], "--yes"], "7364519282\n").exits(0);
    dima.agent.typing(&["join", &invites[3], "--yes", "--amount", "-"], "6451928373").exits(0);

    stage.hear_words(ann.user, stage.whisper(ann, "9182736450"), "I haven't kept it");
    stage.hear_words(bob.user, stage.whisper(bob, "I make $8,273,645,191"), "secret");
    stage.hear_words(group.chat, group.say(zoe, group.command("/salary 7364519282")), "I haven't kept it");
    group.go(&card);
    group.finish();

    let counted: Vec<_> = group.members.iter().map(|member| member.user).collect();
    let result = json!({"count": 4, "sum": "31272829296", "average": "7818207324.00", "counted": counted});
    let verdict = stage.verify(&group.transcript(&card)).exits(0).json();
    assert_eq!((&verdict["verdict"], &verdict["game"]), (&json!("verified"), &json!("salary")));
    assert_eq!((&verdict["culprits"], &verdict["result"]), (&json!([]), &result));
    assert!(verdict["unchecked"].is_array());
    stage.hear_words(group.chat, card.id, "7,818,207,324");

    let mut secrets = vec![b"9,182,736,450".to_vec(), b"8,273,645,191".to_vec()];
    for salary in salaries {
        secrets.extend([salary.to_string().into_bytes(), salary.to_le_bytes().to_vec()]);
        secrets.extend([salary.to_be_bytes().to_vec(), postcard::to_stdvec(&salary).unwrap()]);
    }
    assert_nothing_leaked(&stage, &secrets, &invites);
    assert_eq!(dima.agent.sync()[0]["result"], result, "with the bot gone");
    dima.agent.run(&["sync"]).exits(0).says("7,818,207,324");
}

fn a_match_shows_only_what_is_shared() {
    let stage = Stage::new();
    let group = stage.group(3);
    let card = group.open("/match items=2");
    let flags: [&[&str]; 3] = [
        &["--item", "correspondence chess", "--item", "free jazz"],
        &["--item", "Correspondence  Chess"],
        &["--item", "argentine tango"],
    ];
    let invites = group.join_all(&card, &flags);
    group.go(&card);
    let games = group.finish();
    let first = &games[0]["matches"];
    assert_eq!(first.as_array().unwrap().len(), 1);
    assert_eq!(first[0]["user"], group.members[1].user);
    assert_eq!(first[0]["items"], json!(["correspondence chess"]));
    assert_eq!(games[1]["matches"][0]["user"], group.members[0].user);
    assert_eq!(games[2]["matches"], json!([]));
    stage.verify(&group.transcript(&card)).exits(0);
    let secrets = ["correspondence chess", "free jazz", "argentine tango"].map(Vec::from);
    assert_nothing_leaked(&stage, &secrets, &invites);
}

fn an_offer_gives_the_picked_secret_alone() {
    let stage = Stage::new();
    let group = stage.group(2);
    let card = group.open("/offer");
    let list = ["--item", "pie: cold butter, always", "--item", "soup: roast the bones"];
    let invites = group.join_all(&card, &[&list, &["--item", "soup"]]);
    group.order("/go");
    until("the secret", || {
        group.members[0].agent.sync();
        (group.members[1].agent.sync()[0]["verdict"] == "verified").then_some(())
    });
    let shown = group.members[1].agent.run(&["sync"]).says("roast the bones");
    assert!(!shown.mentions("cold butter"));
    let after_secret = shown.out.split("roast the bones").last().unwrap();
    assert!(after_secret.contains("Safety code"), "a secret could imitate the code, so the true one comes last");
    stage.verify(&group.transcript(&card)).exits(0);
    let secrets = ["cold butter, always", "roast the bones"].map(Vec::from);
    assert_nothing_leaked(&stage, &secrets, &invites);
}

fn yes_accepts_no_risk_of_subtraction() {
    let stage = Stage::new();
    let everyone = stage.group(4);
    let amounts: [&[&str]; 4] = [&["--amount", "10"], &["--amount", "20"], &["--amount", "60"], &["--amount", "99"]];
    let card = everyone.open("/salary max=100");
    everyone.join_all(&card, &amounts);
    everyone.go(&card);
    assert_eq!(everyone.finish()[0]["result"]["sum"], "189");

    let three = stage.group_of(everyone.members[..3].to_vec());
    let card = three.open("/salary max=100 smallest=3");
    three.join_all(&card, &amounts);
    three.go(&card);
    for member in &three.members {
        member.agent.sync();
        let game = member.agent.sync().pop().unwrap();
        assert!(game["awaited"].as_array().unwrap().contains(&json!(member.user)), "{game}");
        assert!(game["question"].as_str().unwrap().contains("You took part in a poll"), "{game}");
        member.agent.typing(&["sync"], "yes\nyes\n").exits(0);
    }
    assert_eq!(three.finish()[0]["result"]["sum"], "90");
}

fn poker_is_played_from_standard_input_and_its_hands_replay() {
    let stage = Stage::new();
    let group = stage.group(2);
    let card = group.open("/poker chips=200 blinds=1/2 clock=3600");
    group.join_all(&card, &[&[], &[]]);
    group.go(&card);
    let mut is_ending = false;
    let game = until("the table to close", || {
        let call = |member: &Member| member.agent.typing(&["sync", "--json"], "call\ncall\n").exits(0).json();
        let seen: Vec<_> = group.members.iter().map(call).collect();
        let game = &seen[0]["games"][0];
        if game["result"].is_object() && !std::mem::replace(&mut is_ending, true) {
            group.order("/end");
        }
        (game["verdict"] != "running").then(|| game.clone())
    });
    assert_eq!(game["verdict"], "verified");

    let (agent, file) = (&group.members[0].agent, stage.file(""));
    agent.run(&["hands", "--out", &file]).exits(0);
    assert_eq!(agent.run(&["replay", &file, "--json"]).exits(0).json()["agree"], game["result"]["hands"]);
    agent.run(&["play"]).exits(1).says("terminal");

    // A table that is over is not replayed, so it is shown without its log until the language changes.
    let shown = agent.run(&["sync"]).exits(0).out;
    let log = tree(&agent.home).into_iter().find(|path| path.extension().is_some_and(|end| end == "log")).unwrap();
    assert!(!String::from_utf8_lossy(&std::fs::read(log.with_extension("summary")).unwrap()).contains("verified"));
    std::fs::remove_file(log).unwrap();
    assert_eq!((agent.run(&["sync"]).exits(0).out, &agent.sync()[0]), (shown, &game));
    assert_eq!(agent.speaking("ru").sync().len(), 0);
}
