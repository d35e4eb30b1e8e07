//! Santa after the draw: mail, leavers, latecomers and the reveal.

use tamada_bot::clock::{DAY, HOUR};
use tamada_engine::transcript::{Body, Notice};

use super::secrecy::{Log, files, holds};
use super::*;

async fn drawn(friends: usize, command: &str) -> (Group, Message, BTreeMap<usize, usize>) {
    let mut group = Group::new(friends).await;
    let card = group.lobby(command).await;
    group.send_and_confirm(&card, "/go").await;
    group.play().await;
    let ring = group.ring(0..friends);
    (group, card, ring)
}

/// People answer what the bot asks over four days, and then look once more.
pub(super) async fn wait_out(group: &mut Group, absent: &[usize]) {
    for _ in 0..16 {
        group.play_without(absent).await;
        group.world.pass_time(6 * HOUR).await;
    }
    for friend in (0..group.friends.len()).filter(|friend| !absent.contains(friend)) {
        group.open(friend).await;
    }
}

async fn answer(group: &mut Group, friend: usize, id: &str, text: &str) {
    group.friends[friend].answers.give(id, vec![text.to_owned()]);
    group.open(friend).await;
}

fn lines(group: &Group, friend: usize) -> String {
    Localiser::plain(Language::English)
        .among(group.friends[friend].games[&(group.id(), 0)].game.roster())
        .lines(&group.view(friend).lines)
}

#[tokio::test]
async fn mail_goes_both_ways_and_the_group_hears_only_of_a_batch() {
    let (mut group, _, ring) = drawn(5, "/santa date=24.12").await;
    let (santa, giftee, other) = (0, ring[&0], ring[&ring[&ring[&0]]]);
    let before = group.chat();
    answer(&mut group, santa, "to-giftee", "What size?").await;
    answer(&mut group, giftee, "to-santa", "Medium").await;
    answer(&mut group, giftee, "wish", "Green mittens").await;
    answer(&mut group, santa, "gift-sent", "").await;
    for friend in [santa, giftee, other] {
        group.open(friend).await;
    }
    assert_has(&lines(&group, giftee), "What size?");
    assert_has(&lines(&group, giftee), "📦");
    assert_has(&lines(&group, santa), "Medium");
    assert_eq!(group.view(santa).data["giftee"]["wish"], "Green mittens");
    assert!(!lines(&group, other).contains("Medium") && !lines(&group, other).contains("size"));

    assert_eq!(group.chat(), before);
    group.world.pass_time(HOUR / 6).await;
    assert_eq!(group.chat().matches("📬").count(), 1);
    group.world.pass_time(21 * DAY).await;
    assert_has(&texts(&group.friends[other].unread(&group.world)), "Gift day is 24 December");
}

#[tokio::test]
async fn when_someone_vanishes_only_their_santa_changes_and_no_pair_can_be_linked() {
    let (log, _capturing) = Log::capture();
    let (mut group, card, ring) = drawn(7, "/santa").await;
    let (a, b, c) = (0, ring[&0], ring[&ring[&0]]);
    answer(&mut group, a, "to-giftee", "Hello from the pole").await;
    let settled = group.game().await.len() as usize;
    group.send_and_confirm(&card, &format!("/kick @friend{b}")).await;
    wait_out(&mut group, &[b]).await;
    let mut expected = ring.clone();
    expected.remove(&b);
    expected.insert(a, c);
    assert_eq!(group.ring(expected.keys().copied()), expected);
    for friend in expected.keys() {
        assert_eq!(lines(&group, *friend).contains("Your giftee has changed"), *friend == a);
    }

    // The cut and the mail are unnamed, and everyone who stays posts a card.
    let game = group.game().await;
    let since = game.records()[settled + 1..].iter();
    let (repair, named): (Vec<_>, Vec<_>) =
        since.partition(|record| matches!(record.entry.body, Body::Notice(Notice::Anonymous(_))));
    assert_eq!(repair.len(), 1);
    assert!(game.roster().present().all(|(_, member)| named.iter().any(|record| record.entry.author == member.key)));
    let mail = group.world.service().relay.hold(game.id()).await.unwrap().mail.clone();
    assert!(!mail.is_empty() && mail.iter().all(|letter| Some(letter.0.len()) == game.info().mail_size));
    let unnamed =
        [tamada_engine::transcript::encode(&repair), tamada_engine::transcript::encode(&mail), log.bytes()].concat();
    for (_, member) in game.roster().present() {
        assert!(
            !holds(&unnamed, member.key.bytes())
                && !holds(&unnamed, member.key.0.to_string())
                && !holds(&unnamed, &member.person.name)
        );
    }
    group.world.stop().await;
    assert!(!holds(&files(group.world.folder.path()), "from the pole"));
}

#[tokio::test]
async fn someone_who_lost_their_key_comes_back_as_a_latecomer() {
    let (mut group, card, before) = drawn(5, "/santa").await;
    group.send_and_confirm(&card, "/kick @friend3").await;
    group.friends[3].lose_key();
    assert_has(&group.send_command(1, "/admit @friend3").await, "organiser");
    group.send_command(0, "/admit @friend3").await;
    group.join(&group.now(&card), [3]).await;
    wait_out(&mut group, &[]).await;
    let after = group.ring(0..5);
    assert!((0..5).filter(|&giver| giver != 3 && before[&giver] != after[&giver]).count() <= 2);
    assert_eq!(group.verdict()["result"]["draw"], 1);
}

#[tokio::test]
async fn someone_kicked_before_the_close_is_in_no_pair() {
    let mut group = Group::new(6).await;
    let card = group.lobby("/santa").await;
    group.send_and_confirm(&card, "/kick @friend2").await;
    group.send_and_confirm(&card, "/go").await;
    group.play_without(&[2]).await;
    group.ring([0, 1, 3, 4, 5]);
    assert_eq!(group.verdict()["verdict"], "verified");
}

#[tokio::test]
async fn a_latecomer_gets_in_by_a_new_draw_that_keeps_rules_and_wishes() {
    let mut group = Group::new(6).await;
    let card = group.start("/santa").await;
    group.friends[1].answers.give("wish", vec!["A kite".into()]);
    group.join(&card, 1..5).await;
    group.send_command(1, "/never @friend1 @friend2").await;
    group.send_and_confirm(&card, "/go").await;
    group.play().await;
    group.send_and_confirm(&card, "/redraw").await;
    group.join(&card, [5]).await;
    group.send_and_confirm(&card, "/go").await;
    wait_out(&mut group, &[0]).await;
    let ring = group.ring(1..6);
    assert_ne!(ring[&1], 2);
    let santa = *ring.iter().find(|(_, giftee)| **giftee == 1).unwrap().0;
    assert_eq!(group.view(santa).data["giftee"]["wish"], "A kite");
}

#[tokio::test]
async fn the_reveal_posts_the_ring_as_a_picture_and_as_text() {
    let (mut group, card, ring) = drawn(5, "/santa").await;
    group.send_and_confirm(&card, "/reveal").await;
    group.play().await;
    let names = ["Anna", "Boris", "Clara", "Dmitri", "Elena"];
    for (giver, giftee) in ring {
        assert_has(&group.chat(), &format!("{} → {}", names[giver], names[giftee]));
    }
    let photo = group.world.bot_messages(group.world.group).into_iter().find_map(|message| message.photo).unwrap();
    assert!(tiny_skia::Pixmap::decode_png(&photo.bytes).unwrap().width() > 500);
}

#[tokio::test]
async fn a_member_plays_for_a_child_with_no_account() {
    let mut group = Group::new(3).await;
    let card = group.start("/santa").await;
    assert_has(&group.send_command(1, "/ward Little Masha").await, "Join the game yourself first");
    group.join(&card, 0..3).await;
    group.world.tap(group.user(1), group.world.group, &card, "Add a child").await;
    let question = group.world.bot_messages(group.world.group).pop().unwrap();
    group
        .world
        .say(group.user(1), group.world.group, crate::standin::Draft::new("Little Masha").reply_to(question.id))
        .await;
    group.open(1).await;
    assert_has(&group.now(&card).text, "Little Masha (looked after by Boris)");
    group.send_and_confirm(&card, "/go").await;
    group.play().await;
    assert_eq!(group.verdict()["result"]["count"], 4);
    let guardian = &group.friends[1];
    let giftees: Vec<Value> = guardian
        .games
        .values()
        .map(|game| guardian.session.agent.view(game, 0).data["giftee"]["user"].clone())
        .collect();
    assert!(giftees.len() == 2 && giftees[0] != giftees[1] && giftees.iter().all(Value::is_i64));
    assert_has(&group.send_command(1, "/ward Granny").await, "/admit");
    group.start("/salary").await;
    assert_has(&group.send_command(1, "/ward №2 Granny").await, "everyone plays for themselves");
}
