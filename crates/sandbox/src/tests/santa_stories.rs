//! What a draw costs people who open Tamada only when the bot asks them, in private or in the group.

use std::iter::successors;

use tamada_agent::{Next, Stop};
use tamada_bot::clock::HOUR;
use tamada_engine::wire::Outgoing;

use super::santa_rules::named;
use super::*;

/// A group, and how often each friend has opened Tamada since the last count.
struct Story {
    group: Group,
    card: Message,
    opens: Vec<usize>,
    /// How many of the bot's messages in the group everyone has read.
    read: usize,
}

/// What the bot has of one member.
#[derive(Debug, PartialEq)]
struct Traces {
    /// How often the store holds their id or their key.
    mentions: usize,
    /// The private messages to them.
    told: Vec<String>,
}

impl Traces {
    fn since(mut self, earlier: &Self) -> Self {
        Self { mentions: self.mentions - earlier.mentions, told: self.told.split_off(earlier.told.len()) }
    }
}

impl Story {
    /// The first `members` friends join, and the organiser closes.
    async fn begin(friends: usize, members: usize, households: &[std::ops::Range<usize>]) -> Self {
        let mut group = Group::new(friends).await;
        group.shares_checks = true;
        // The lanes of a real draw matter only to a family with a large household.
        group.world.service().relay.rehearses.store(households.iter().all(|home| home.len() <= 2), Ordering::Relaxed);
        let card = group.start("/santa").await;
        group.join(&card, 0..members).await;
        for home in households {
            group.send_command(home.start, &format!("/apart{}", named(home.clone()))).await;
        }
        group.send_and_confirm(&card, "/go").await;
        let opens = (0..friends).map(|friend| usize::from(friend < members)).collect();
        Self { group, card, opens, read: 0 }
    }

    /// The ring's order, as everyone would see it in a copy of the game that they all confirmed.
    async fn order(&mut self) -> Vec<usize> {
        let (mut game, Group { world, friends, .. }) = (self.group.game().await, &mut self.group);
        let copy = |friend: &Friend, game: &Game| {
            let mut copy = friend.games[&(game.id(), 0)].clone();
            (copy.game, copy.joining) = (game.clone(), false);
            copy
        };
        for friend in &mut *friends {
            let mut copy = copy(friend, &game);
            let Some(Outgoing::Entry(entry)) = friend.prepare(world, &mut copy) else { panic!("a confirmation") };
            friend.answers.clear();
            world.service().relay.signer.record(&mut game, *entry, world.clock.now()).unwrap();
        }
        let giftee = |&giver: &usize| {
            let view = friends[giver].session.agent.view(&copy(&friends[giver], &game), world.clock.now());
            friends.iter().position(|other| view.data["giftee"]["user"] == other.user)
        };
        successors(Some(0), giftee).take(friends.len()).collect()
    }

    /// The name that the friend saw when they last looked.
    fn name(&self, friend: usize) -> Option<usize> {
        let user = self.group.view(friend).data["giftee"]["user"].clone();
        self.group.friends.iter().position(|other| user == other.user)
    }

    /// Everyone but `absent` does what the bot asks, over so many hours.
    async fn pass(&mut self, hours: usize, absent: &[usize]) {
        for _ in 0..hours {
            while self.answer_the_group(absent).await | self.answer_in_private(absent).await {}
            self.group.world.pass_time(HOUR).await;
        }
    }

    async fn answer_in_private(&mut self, absent: &[usize]) -> bool {
        let is_told = |friend: &usize| !self.group.friends[*friend].unread(&self.group.world).is_empty();
        let told: Vec<usize> =
            (0..self.opens.len()).filter(|friend| !absent.contains(friend)).filter(is_told).collect();
        for &friend in &told {
            self.open(friend).await;
        }
        !told.is_empty()
    }

    /// An agent may send several messages in one open, and the bot may ask for the next in between. Nobody comes back
    /// for that.
    async fn open(&mut self, friend: usize) {
        self.group.open(friend).await;
        self.group.friends[friend].mark_read(&self.group.world);
        self.opens[friend] += 1;
    }

    /// The group hears requests that are for those who have no name, or whose giftee has left.
    async fn answer_the_group(&mut self, absent: &[usize]) -> bool {
        let messages = self.group.world.bot_messages(self.group.world.group);
        let news = texts(&messages[std::mem::replace(&mut self.read, messages.len())..]);
        if !["no name yet", "waiting for a new name"].iter().any(|words| news.contains(words)) {
            return false;
        }
        let game = self.group.game().await;
        let is_in = |friend: usize| game.roster().seat_of_user(self.group.user(friend)).is_some();
        let members = (0..self.opens.len()).filter(|friend| is_in(*friend) && !absent.contains(friend));
        for friend in Vec::from_iter(members.filter(|&friend| !self.name(friend).is_some_and(is_in))) {
            // Having read it in the group, they need not wait for the others to see it.
            let (game, now) = (self.group.game().await, self.group.world.clock.now());
            let Friend { session, games, answers, .. } = &mut self.group.friends[friend];
            let mut copy = games[&(game.id(), 0)].clone();
            copy.game = game;
            if let Next::Stop(Stop::Ask(question)) = session.agent.next(&mut copy, answers, now, &mut session.rng)
                && let Some(no) = question.decline.filter(|no| no.value.starts_with("cut-now"))
            {
                answers.give(&no.value, Vec::new());
            }
            self.open(friend).await;
        }
        true
    }

    fn traces(&self) -> Vec<Traces> {
        let (world, mut rows) = (&self.group.world, Vec::new());
        world.service().relay.store.back_up(&mut rows).unwrap();
        let count = |bytes: &[u8]| rows.windows(bytes.len()).filter(|window| *window == bytes).count();
        let of = |friend: &Friend| {
            let key = friend.session.agent.seed().signing_key(0).verifying_key().to_bytes();
            let forms = [key.to_vec(), friend.user.to_be_bytes().into(), friend.user.to_string().into()];
            let told = world.bot_messages(friend.user).into_iter().map(|message| message.text).collect();
            Traces { mentions: forms.iter().map(|form| count(form)).sum(), told }
        };
        self.group.friends.iter().map(of).collect()
    }

    fn take_opens(&mut self) -> Vec<usize> {
        std::mem::replace(&mut self.opens, vec![0; self.group.friends.len()])
    }
}

/// The givers of the second ring who had another giftee in the first.
fn changed(before: &BTreeMap<usize, usize>, after: &BTreeMap<usize, usize>) -> Vec<usize> {
    let is_changed = |giver: &usize| before.get(giver).is_some_and(|giftee| *giftee != after[giver]);
    after.keys().copied().filter(is_changed).collect()
}

const SLOW: usize = 10;
const LATE: usize = 11;

/// Eleven people in households of four, two and two. `None` for the one draw in a thousand that strikes every lane.
async fn a_draw_with_a_slow_member() -> Option<Story> {
    let mut story = Story::begin(12, 11, &[0..4, 4..6, 6..8]).await;
    story.pass(4, &[SLOW]).await;
    (story.group.game().await.beacons() == 1 && !story.group.chat().contains("No mix so far")).then_some(())?;
    let waiting: Vec<_> = (0..SLOW).filter(|&friend| story.name(friend).is_none()).collect();
    assert_eq!(waiting.len(), 1);
    story.pass(1, &[]).await;
    assert_eq!(story.name(waiting[0]), Some(SLOW));
    let opens = story.take_opens();
    assert!((0..LATE).all(|friend| opens[friend] <= 4 + usize::from(friend == waiting[0])), "{opens:?}");
    Some(story)
}

async fn then_a_latecomer(story: &mut Story) {
    let before = story.group.ring(0..LATE);
    let traces_before = story.traces();
    let (group, card) = (&mut story.group, story.card.clone());
    group.world.tap(group.user(LATE), group.world.group, &group.now(&card), "Join late").await;
    assert_has(&group.chat(), "asks to join the draw");
    let admit = group.now(&card).buttons.concat().into_iter().find(|button| button.label.starts_with("Let ")).unwrap();
    assert!(group.world.tap(group.user(LATE), group.world.group, &group.now(&card), &admit.label).await.alert);
    group.world.tap(group.user(0), group.world.group, &group.now(&card), &admit.label).await;
    let card = group.now(&card);
    group.friends[LATE].ask_to_join(&group.world, &card).await.unwrap();
    story.pass(48, &[]).await;
    assert_eq!(changed(&before, &story.group.ring(0..12)).len(), 1);
    assert_eq!(story.take_opens(), [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2]);

    // The game's own tests search the record with the giftee's secrets. This is all else that the bot has.
    let news = story.traces().into_iter().zip(traces_before).map(|(after, before)| after.since(&before));
    let news: Vec<_> = news.take(LATE).skip(1).collect();
    assert!(news[0].mentions > 0 && !news[0].told.is_empty());
    assert!(news.iter().all(|traces| *traces == news[0]), "the latecomer's giftee must not stand out: {news:?}");
}

/// Where several sit between the nearest couple, they drop out one by one, and only the last is counted.
async fn then_a_dropout_between_a_couple(story: &mut Story) {
    let mut before = story.group.ring(0..12);
    let steps = |giver: usize| successors(Some(giver), |friend| Some(before[friend])).position(|to| to == giver ^ 1);
    let (mover, mut gone) = ((4..8).min_by_key(|&giver| steps(giver)).unwrap(), Vec::new());
    loop {
        let leaver = before[&mover];
        gone.push(leaver);
        story.group.send_and_confirm(&story.card, &format!("/kick @friend{leaver}")).await;
        story.pass(48, &gone).await;
        let after = story.group.ring((0..12).filter(|friend| !gone.contains(friend)));
        let (changed, opens) = (changed(&before, &after), story.take_opens());
        if before[&leaver] == mover ^ 1 {
            assert_eq!(changed.len(), 3);
            assert!((4..8).all(|giver| after.get(&giver) != Some(&(giver ^ 1))));
            return assert!(after.keys().all(|friend| changed.contains(friend) || opens[*friend] <= 2), "{opens:?}");
        }
        assert_eq!(changed, [mover]);
        before = after;
    }
}

#[tokio::test]
async fn a_family_of_eleven_waits_for_nobody_slow_takes_a_latecomer_and_outlives_a_dropout() {
    let mut story = match a_draw_with_a_slow_member().await {
        Some(story) => story,
        None => a_draw_with_a_slow_member().await.expect("two draws running needed a second pass"),
    };
    then_a_latecomer(&mut story).await;
    then_a_dropout_between_a_couple(&mut story).await;
}

/// Four of thirty never confirm: those at these places of the ring.
async fn an_office_goes_on_without(places: [usize; 4]) {
    let mut story = Story::begin(30, 30, &[]).await;
    let order = story.order().await;
    let silent = places.map(|place| order[place]);
    let staying = || (0..30).filter(|friend| !silent.contains(friend));
    story.pass(4, &silent).await;
    let bystanders: Vec<_> = staying().filter_map(|friend| Some((friend, story.name(friend)?))).collect();
    assert!(bystanders.len() >= 22, "all but the Santas of the silent have been told to look");
    story.group.send_and_confirm(&story.card, "/kick silent").await;
    story.pass(48, &silent).await;
    let ring = story.group.ring(staying());
    assert_eq!(
        (&story.group.verdict()["result"]["count"], &story.group.verdict()["result"]["draw"]),
        (&json!(26), &json!(1))
    );
    for (friend, giftee) in bystanders {
        assert_eq!((ring[&friend], story.opens[friend]), (giftee, 4), "{:?}", story.opens);
    }
    assert!(staying().all(|friend| story.group.view(friend).data["changed"] == false));
}

#[tokio::test]
async fn an_office_of_thirty_goes_on_without_four_who_never_confirm() {
    an_office_goes_on_without([2, 9, 11, 20]).await;
}

#[tokio::test]
async fn it_costs_a_bystander_no_more_when_three_of_the_four_sit_in_a_row() {
    an_office_goes_on_without([2, 3, 4, 20]).await;
}
