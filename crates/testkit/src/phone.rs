//! A member's device with a real `Session`, which can share a cloud with their other devices.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::pin::pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use rand::{RngExt, SeedableRng};
use tamada_agent::{Agent, AgentError, CloudError, Host, Membership, Memory, Session, Stop, SubmissionState};
use tamada_crypto::Rng;
use tamada_engine::transcript::{decode, encode};
use tamada_engine::wire::{Call, Outgoing, Reply, Request, Response, Stamp, TransportError};
use tamada_engine::{Answer, Form, Phrase, Question};

use crate::{Games, TestGame, person};

/// What one account keeps in Telegram's CloudStorage.
#[derive(Default)]
pub struct TestCloud {
    pub values: RefCell<BTreeMap<String, Vec<u8>>>,
    pub fails_reads: Cell<bool>,
    pub fails_writes: Cell<bool>,
    /// How many calls a device has waited for.
    pub waits: Cell<usize>,
}

/// One of a friend's devices. Its owner says yes to everything but warnings.
pub struct TestPhone {
    pub agent: Agent,
    pub membership: Membership,
    pub cloud: Option<Rc<TestCloud>>,
    /// The relay keeps what this device sends, and records none of it.
    pub is_ignored: bool,
    /// Every message that the relay has had from it.
    pub sent: Vec<Outgoing>,
    friend: usize,
}

struct PhoneHost<'a, G> {
    party: RefCell<&'a mut TestGame<G>>,
    cloud: Option<Rc<TestCloud>>,
    is_ignored: bool,
    sent: RefCell<&'a mut Vec<Outgoing>>,
}

impl<G: Games> PhoneHost<'_, G> {
    /// Lets another device run first.
    async fn reach_cloud(&self, fails: fn(&TestCloud) -> bool) -> Result<&TestCloud, CloudError> {
        let mut has_paused = false;
        std::future::poll_fn(
            |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
        )
        .await;
        let cloud = self.cloud.as_deref().expect("only a device with a cloud calls it");
        cloud.waits.update(|waits| waits + 1);
        if fails(cloud) { Err(CloudError) } else { Ok(cloud) }
    }
}

impl<G: Games> Host for PhoneHost<'_, G> {
    async fn post(&self, _: &str, body: Vec<u8>) -> Result<Vec<u8>, TransportError> {
        let party = &mut **self.party.borrow_mut();
        let reply = match decode::<Request>(&body).expect("a request").call {
            Call::Read { entries, mail, .. } => Reply::Update(party.update(entries as usize, mail as usize)),
            Call::Deliver(outgoing) | Call::DeliverAndRead { outgoing, .. } => {
                self.sent.borrow_mut().push(outgoing.clone());
                if self.is_ignored {
                    return Err(TransportError::Unreachable);
                }
                party.take(outgoing).map_or(Reply::Stale, |()| Reply::Done)
            }
            _ => Reply::Done,
        };
        Ok(encode(&Response { stamp: Stamp::default(), reply }))
    }

    async fn keep(&self, _: &Memory, _: &Membership) -> Result<(), Phrase> {
        Ok(())
    }

    fn now(&self) -> u64 {
        self.party.borrow().now
    }

    fn has_cloud(&self) -> bool {
        self.cloud.is_some()
    }

    async fn read_cloud(&self, prefix: &str) -> Result<Vec<(String, Vec<u8>)>, CloudError> {
        let values = self.reach_cloud(|cloud| cloud.fails_reads.get()).await?.values.borrow().clone();
        Ok(values.into_iter().filter(|(name, _)| name.starts_with(prefix)).collect())
    }

    async fn write_cloud(&self, name: &str, value: Vec<u8>) -> Result<(), CloudError> {
        self.reach_cloud(|cloud| cloud.fails_writes.get()).await?;
        self.update_cloud(name, Some(value));
        Ok(())
    }

    fn update_cloud(&self, name: &str, value: Option<Vec<u8>>) {
        let Some(cloud) = self.cloud.as_ref().filter(|cloud| !cloud.fails_writes.get()) else { return };
        match value {
            Some(value) => cloud.values.borrow_mut().insert(name.to_owned(), value),
            None => cloud.values.borrow_mut().remove(name),
        };
    }
}

impl<G: Games> TestGame<G> {
    /// A device that has the friend's seed and nothing else. It joins if they are not in.
    pub fn phone(&self, friend: usize, cloud: Option<&Rc<TestCloud>>) -> TestPhone {
        let agent = Agent::new(G::ENGINE, self.friends[friend].agent.seed().clone(), Memory::default());
        let url = Some("https://relay.test/".to_owned());
        let mut membership = Membership::begin(G::ENGINE, person(friend), url, self.update(0, 0)).unwrap();
        agent.take_seat(&mut membership, true).unwrap();
        TestPhone { agent, membership, cloud: cloud.cloned(), is_ignored: false, sent: Vec::new(), friend }
    }
}

impl TestPhone {
    /// Does all that is due in `party`'s history. Returns the warning at which it stopped, if any.
    pub fn open<G: Games>(&mut self, party: &mut TestGame<G>) -> Option<Question> {
        let mut visit = pin!(self.visit(party));
        loop {
            if let Poll::Ready(warning) = visit.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return warning;
            }
        }
    }

    /// Like `open`, with a pause before each call to the cloud.
    pub async fn visit<G: Games>(&mut self, party: &mut TestGame<G>) -> Option<Question> {
        let Self { agent, membership, cloud, is_ignored, sent, friend } = self;
        let rng = Rng::from_seed(party.rng.random());
        let (party, sent) = (RefCell::new(party), RefCell::new(sent));
        let host = PhoneHost { party, cloud: cloud.clone(), is_ignored: *is_ignored, sent };
        let mut session = Session::new(Agent::new(G::ENGINE, agent.seed().clone(), agent.memory.clone()), host, rng);
        session.refresh(membership, false).await.expect("the history follows what this device has seen");
        let warning = loop {
            let question = match session.work(membership).await {
                Ok(Stop::Ask(question)) if question.form == Form::Warning => break Some(*question),
                Ok(Stop::Ask(question)) => *question,
                Ok(Stop::Idle) | Err(AgentError::Transport(_)) => break None,
                Ok(Stop::Refused(reason)) => panic!("{reason:?}"),
                Err(error) => panic!("{error:?}"),
            };
            let Session { agent, host, rng, .. } = &mut session;
            let sample = agent.sample(G::SCRIPTS, membership, *friend, &question, host.now(), rng);
            let texts = sample.iter().map(|text| host.party.borrow().say(text)).collect();
            agent.submit(membership, &[Answer::to(&question, texts)], &[question], rng);
        };
        *agent = session.agent;
        warning
    }

    /// The owner accepts a warning, and the device goes on.
    pub fn agree<G: Games>(&mut self, party: &mut TestGame<G>, warning: &Question) -> Option<Question> {
        self.agent.submit(&mut self.membership, &[Answer::to(warning, Vec::new())], &[], &mut party.rng);
        self.open(party)
    }

    /// The page is closed, and what it had not stored is gone.
    pub fn close(&mut self) {
        let saved = serde_json::from_value(serde_json::json!(self.membership.saved)).unwrap();
        let skipped = self.membership.saved.needless();
        let records = self.membership.game.chain().after(skipped).to_vec();
        self.membership = Membership::restore(self.agent.engine, saved, skipped, records).unwrap();
    }

    /// Whether the owner is being told that an answer of theirs was not sent.
    pub fn has_dropped_an_answer(&self) -> bool {
        self.agent.submissions(&self.membership).iter().any(|one| matches!(one.state, SubmissionState::Dropped(_)))
    }
}
