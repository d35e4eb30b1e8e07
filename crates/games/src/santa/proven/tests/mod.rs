mod cheats;
mod fairness;
mod latecomers;
mod leavers;
mod mail;
mod moves;
mod operator;
mod plain;
mod rules;
mod spares;
mod terms;

use serde_json::Value;
use tamada_agent::{Next, Stop};
use tamada_crypto::{Rng, Scalar};
use tamada_engine::transcript::{Blob, Departure, Notice, encode};
use tamada_engine::{Form, Progress, Protocol, Question};
use tamada_testkit::person;

use super::HOUR;
use super::messages::Repair;
use super::state::{Santa, Stage};
use crate::testing::TestGame;

/// Most tests let friends take the relay's word for what it has verified, which saves most of the time.
trait SantaTest {
    fn trust(&mut self, friend: usize);
    fn visit(&mut self, friend: usize) -> Stop;
    fn visit_all(&mut self, friends: impl IntoIterator<Item = usize>);
    /// The awaited open their agents, until a whole round of them changes nothing.
    fn settle_without(&mut self, absent: &[usize]);
    fn settle(&mut self);
    fn data(&mut self, friend: usize) -> Value;
    fn giftee(&mut self, friend: usize) -> Option<usize>;
    fn members(&self) -> Vec<usize>;
    /// The members in the order in which they give, as their own agents show it. It must be one ring.
    fn ring(&mut self) -> Vec<usize>;
    fn santa(&self) -> &Santa;
    fn secret(&mut self, friend: usize) -> Scalar;
    /// The order that the first lane gives, before any agent would show it.
    fn foresee(&mut self) -> Vec<usize>;
    /// The friend takes up one of their agent's offers.
    fn take_offer(&mut self, friend: usize, id: &str, answer: &[&str]) -> Stop;
    /// What `verify` says, which the relay, a restart and the first `agents` agents must agree with.
    fn verdict_of(&mut self, agents: usize) -> Value;
    fn refusal(&mut self) -> String;
    fn warning(&self) -> Option<String>;
    /// The card, the member's own lines and the latest news.
    fn screen(&mut self, friend: usize) -> String;
    /// The friend goes on until their agent asks something to which there is another answer than yes.
    fn question_with_a_no(&mut self, friend: usize) -> Question;
    /// Whether the relay takes this unnamed message.
    fn takes(&mut self, repair: &Repair) -> bool;
}

impl SantaTest for TestGame {
    fn trust(&mut self, friend: usize) {
        self.friends[friend].membership.game = self.game.clone();
    }

    fn visit(&mut self, friend: usize) -> Stop {
        self.friends[friend].opens += 1;
        loop {
            self.trust(friend);
            match self.prepare(friend) {
                Next::Send(outgoing) => self.deliver(friend, outgoing).unwrap(),
                Next::Stop(stop) => return stop,
            }
        }
    }

    fn visit_all(&mut self, friends: impl IntoIterator<Item = usize>) {
        for friend in friends {
            self.visit(friend);
        }
    }

    fn settle_without(&mut self, absent: &[usize]) {
        loop {
            let before = (self.game.len(), self.mail.len());
            let awaited = self.game.status().awaited().into_iter().map(|seat| self.friend_at(seat));
            let awaited: Vec<_> = awaited.filter(|friend| !absent.contains(friend)).collect();
            self.visit_all(awaited);
            if before == (self.game.len(), self.mail.len()) {
                return;
            }
        }
    }

    fn settle(&mut self) {
        self.settle_without(&[]);
    }

    fn data(&mut self, friend: usize) -> Value {
        self.trust(friend);
        self.view(friend).data.into()
    }

    fn giftee(&mut self, friend: usize) -> Option<usize> {
        Some((self.data(friend)["giftee"]["user"].as_i64()? - person(0).id) as usize)
    }

    fn members(&self) -> Vec<usize> {
        self.game.roster().seats().into_iter().map(|seat| self.friend_at(seat)).collect()
    }

    fn ring(&mut self) -> Vec<usize> {
        let mut members = self.members();
        let mut ring = vec![members[0]];
        for place in 0..members.len() {
            ring.push(self.giftee(ring[place]).expect("everyone has a giftee"));
        }
        assert_eq!(ring.pop(), Some(ring[0]));
        let mut sorted = ring.clone();
        sorted.sort_unstable();
        members.sort_unstable();
        assert_eq!(sorted, members);
        ring
    }

    fn santa(&self) -> &Santa {
        self.state()
    }

    fn secret(&mut self, friend: usize) -> Scalar {
        self.trust(friend);
        let santa = self.santa().clone();
        self.as_friend(friend, |me| *santa.secret(me))
    }

    fn foresee(&mut self) -> Vec<usize> {
        let Stage::Draw(draw) = self.santa().stage.clone() else {
            panic!("the lists are not closed");
        };
        let mut members = self.members();
        members.sort_by_cached_key(|&friend| draw.lanes[0].slot_of(&self.secret(friend)));
        members
    }

    fn take_offer(&mut self, friend: usize, id: &str, answer: &[&str]) -> Stop {
        self.trust(friend);
        assert!(self.view(friend).offers.iter().any(|offer| offer.id == id), "{id} is not offered");
        self.answer(friend, id, answer);
        let stop = self.open(friend);
        self.friends[friend].answers.clear();
        stop
    }

    fn verdict_of(&mut self, agents: usize) -> Value {
        (agents..self.friends.len()).for_each(|friend| self.trust(friend));
        self.verdict()
    }

    fn refusal(&mut self) -> String {
        let refusal = self.close().unwrap_err();
        self.say(&refusal)
    }

    fn warning(&self) -> Option<String> {
        let close = Notice::Close(self.signer.beacon(&self.game));
        let warning = self.game.protocol().caution(self.game.roster(), &close, self.game.at())?;
        Some(self.say(&warning))
    }

    fn screen(&mut self, friend: usize) -> String {
        self.trust(friend);
        let (view, status) = (self.view(friend), self.game.status());
        let lines = status.lines.iter().chain(&view.lines).chain(self.game.news().last());
        lines.map(|line| self.say(line) + "\n").collect()
    }

    fn question_with_a_no(&mut self, friend: usize) -> Question {
        loop {
            self.trust(friend);
            let member = &mut self.friends[friend];
            match member.agent.next(&mut member.membership, &member.answers, self.now, &mut self.rng) {
                Next::Send(outgoing) => self.deliver(friend, outgoing).unwrap(),
                Next::Stop(Stop::Ask(question)) if question.decline.is_some() => {
                    assert!(matches!(question.form, Form::Confirm { .. }), "`--yes` must not be held up");
                    self.say(&question.prompt);
                    self.say(&question.decline.as_ref().unwrap().label);
                    return *question;
                }
                Next::Stop(Stop::Ask(question)) => self.answer(friend, &question.id, &[]),
                Next::Stop(_) => panic!("friend {friend} is asked no such thing"),
            }
        }
    }

    fn takes(&mut self, repair: &Repair) -> bool {
        self.notice(Notice::Anonymous(Blob(encode(repair)))).is_ok()
    }
}

/// Everyone has joined, and the households are kept apart.
fn lobby(command: &str, friends: usize, households: &[&[usize]], seed: u64) -> TestGame {
    let mut party = TestGame::new(command, friends, seed);
    for household in households {
        party.command("apart", household, None).unwrap();
    }
    party.visit_all(0..friends);
    party
}

fn closed(command: &str, friends: usize, households: &[&[usize]], seed: u64) -> TestGame {
    let mut party = lobby(command, friends, households, seed);
    party.close().unwrap();
    party
}

fn drawn(command: &str, friends: usize, households: &[&[usize]], seed: u64) -> TestGame {
    let mut party = closed(command, friends, households, seed);
    party.settle();
    assert!(party.santa().progress().has_result());
    party
}

fn pairs(ring: &[usize]) -> Vec<(usize, usize)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1)).collect()
}

/// Those of the first ring who give to someone else in the second.
fn changed_givers(before: &[usize], after: &[usize]) -> Vec<usize> {
    let lost = pairs(before).into_iter().filter(|pair| after.contains(&pair.0) && !pairs(after).contains(pair));
    lost.map(|(giver, _)| giver).collect()
}

fn rng() -> Rng {
    rand::SeedableRng::seed_from_u64(0)
}
