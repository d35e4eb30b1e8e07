//! One member's side of a match: enter items, and answer everyone.

use serde_json::{Value, json};
use tamada_crypto::{Rng, Scalar};
use tamada_engine::transcript::{Blob, Seat, digest, encode};
use tamada_engine::{Disclosure, Form, Me, Pause, Player, Question, Step, View, phrase};
use zeroize::Zeroizing;

use super::items::{self, Item, Items};
use super::messages::{Answer, MEMO, Message, Post, secret};
use super::proofs::{Locked, Questionnaire};
use super::state::{MOST_POSTS, Match};
use super::view::{self, CHOSEN, TYPED, others};

/// The note of the words from which this device has made its picks, if they were always the same.
const WORDS: &str = "typed-picks";

/// Stands for what the owner has just entered, in a note, which is stored unsealed.
fn words_token(me: &Me) -> Value {
    let key = me.lasting_secrets.scalar("match words", 0);
    json!(digest("tamada/1 match words", &(&*key, me.binding.game, me.given(CHOSEN).or(me.given(TYPED)))))
}

impl Match {
    /// The items as numbers, padded with ones that nobody can guess.
    pub(super) fn roots(&self, me: &Me, items: &[Item]) -> Zeroizing<Vec<Scalar>> {
        let root = |index: usize| match items.get(index) {
            Some(item) => item.scalar(&self.game),
            None => *me.secrets.scalar("padding", index as u64),
        };
        Zeroizing::new((0..self.settings.items).map(root).collect())
    }

    pub(super) fn post(&self, me: &Me, items: &[Item], rng: &mut Rng) -> Box<Post> {
        let roots = self.roots(me, items);
        let raised = if self.settings.people { &[] } else { &roots[..] };
        let (locked, proof) = Locked::new(me.binding, &secret(me), &roots, raised, rng);
        let typed = Zeroizing::new(encode(&items));
        let memo = me.secrets.seal_to_self(MEMO, &typed, self.settings.memo_room(), rng);
        Box::new(Post { locked, proof, memo: Blob(memo) })
    }

    pub(super) fn answer(&self, me: &Me, seat: Seat, items: &[Item], rng: &mut Rng) -> Answer {
        let to = self.askers(seat);
        let secrets = Questionnaire::secrets(&secret(me), &self.roots(me, items));
        let (replies, proof) = self.questionnaire(seat, &to).answer(me.binding, &secrets, rng);
        Answer { to, replies, proof }
    }

    /// Whether the owner has entered something else than what they posted.
    fn was_corrected(&self, me: &Me, posted: &Items) -> bool {
        me.given(TYPED).or(me.given(CHOSEN)).is_some_and(|texts| match self.settings.people {
            // What words stand for depends on who is in, which the relay decides. So only the words are compared.
            true => me.moved_elsewhere > 0 || me.recall(WORDS) != Some(&words_token(me)),
            false => !items::read_interests(texts, self.settings.items).is_ok_and(|items| items == *posted),
        })
    }

    fn send_post(&self, me: &Me, items: &[Item], rng: &mut Rng) -> Step<Message> {
        let words = words_token(me);
        let note = if me.recall(WORDS).is_none_or(|earlier| *earlier == words) { words } else { json!("several") };
        if self.settings.people && me.recall(WORDS) != Some(&note) {
            return Step::Remember(me.note(WORDS, note));
        }
        Step::Send(Message::Post(self.post(me, items, rng)))
    }

    fn ask_items(&self, me: &Me) -> Result<Items, Pause> {
        let most = self.settings.items;
        let list = |prompt| Question::new(TYPED, prompt, Form::List { most });
        if !self.settings.people {
            let question = list(phrase!("match-ask-interests", most = most));
            let interests = me.ask(question, |texts| items::read_interests(texts, most))?;
            let mut texts = interests.iter().map(Item::text);
            if let Some(text) = texts.find(|text| text.contains([',', ';', '\n'])) {
                me.confirm(phrase!("match-confirm-one", item = text), Some(TYPED))?;
            }
            return Ok(interests);
        }
        let question = match me.given(CHOSEN) {
            Some(_) => self.choose_people(me),
            None => list(phrase!("match-ask-people", most = most, who = others(me))),
        };
        let id = question.id.clone();
        let picks = me.ask(question, |texts| items::read_people(texts, most, me.roster, me.person))?;
        let prompt = phrase!("match-confirm-picks", picks = self.describe(me, &picks));
        let consent = Question::consent(prompt, Form::Confirm { retracts: Some(id) });
        // If only a change to someone who was picked ended the yes, a relay could try one member after another.
        // It could also give the owner one name after another, since nobody may pick themselves.
        let lobby = digest("tamada/1 match lobby", &(me.roster.all().count(), me.roster.count(), me.person));
        let id = format!("{}-{lobby}", consent.id);
        me.agree(Question { id, ..consent })?;
        Ok(picks)
    }

    /// Each asker learns something of the items, so they must all be real people. Everyone is shown whose username is
    /// whose: otherwise only those who picked a name that the relay gave to someone else would stop.
    fn answering(&self, me: &Me) -> Disclosure {
        let handles = me.roster.at_close().iter().map(|&seat| items::with_handle(me.roster, seat));
        let terms = self.settings.people.then(|| phrase!("match-term-handles", who = Vec::from_iter(handles)));
        Disclosure::none().to_group(phrase!("match-confirm-group"), Vec::from_iter(terms))
    }
}

impl Player for Match {
    fn act(&self, me: &Me, rng: &mut Rng) -> Result<Step<Message>, Pause> {
        let Some(seat) = me.seat else {
            return Ok(self.send_post(me, &self.ask_items(me)?, rng));
        };
        let own = self.entrants.get(&seat).filter(|own| own.is_due()).ok_or(Pause::Wait)?;
        let items = own.post.recall(me).ok_or(Pause::Refuse(phrase!("match-memo-lost")))?;
        if self.closed.is_none() {
            me.given(TYPED).or(me.given(CHOSEN)).ok_or(Pause::Wait)?;
            let corrected = self.ask_items(me)?;
            // Whether the same words still give the same picks depends on who has joined since, which the relay decides.
            return if corrected == items && !self.settings.people {
                Err(Pause::Wait)
            } else if own.posts >= MOST_POSTS {
                Err(Pause::Refuse(phrase!("match-no-more-corrections")))
            } else {
                Ok(self.send_post(me, &corrected, rng))
            };
        }
        if self.was_corrected(me, &items) {
            me.warn_too_late(phrase!("match-warn-too-late", items = self.describe(me, &items)))?;
        }
        me.permit(&self.answering(me))?;
        // A name, a username or an id can pass to someone else in the lobby, so the owner sees who turned out to bear it.
        if items.iter().any(|item| !matches!(item, Item::Interest(_))) {
            me.confirm(phrase!("match-confirm-picks", picks = self.describe(me, &items)), None)?;
        }
        Ok(Step::Send(Message::Answer(self.answer(me, seat, &items, rng))))
    }

    fn disclosure(&self, me: &Me, message: &Message) -> Disclosure {
        match message {
            Message::Post(_) => Disclosure::none(),
            Message::Answer(_) => self.answering(me),
        }
    }

    fn view(&self, me: &Me) -> View {
        view::of(self, me)
    }
}
