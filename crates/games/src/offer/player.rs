//! The sender's and the receiver's agents.

use serde_json::{Value, json};
use tamada_crypto::Rng;
use tamada_engine::transcript::{Blob, decode, digest, encode};
use tamada_engine::{Choice, Disclosure, Form, Me, Pause, Phrase, Player, Question, QuestionRole, Step, View, phrase};
use zeroize::Zeroizing;

use super::items::{self, Secret};
use super::messages::{Listing, Message};
use super::state::{Audit, Offer, Posted};
use super::status::listed;
use super::transfer::Transfer;
use super::view::{self, KEEP_SECRET, PUBLISH};

const ITEM: &str = "item";
const WISHES: &str = "wishes";

impl<T: Transfer> Offer<T> {
    fn list(&self, me: &Me, rng: &mut Rng) -> Result<Step<Message<T>>, Pause> {
        let (fewest, most) = self.counts().into_inner();
        let prompt = match T::CLASSIC {
            true => phrase!("offer-ask-two"),
            false => phrase!("offer-ask-secrets", fewest = fewest, most = most),
        };
        let brief = match fewest == most {
            true => phrase!("offer-ask-fields-exactly", count = most),
            false => phrase!("offer-ask-fields", fewest = fewest),
        };
        let role = QuestionRole::Labelled { prompt: brief, fewest };
        let typed_labels = me.answers.read(ITEM).and_then(|answer| answer.labels.as_deref());
        let (labels, secrets) = me.ask(Question::new(ITEM, prompt, Form::List { most }).with_role(role), |texts| {
            let (labels, secrets) = items::read_secrets(texts, typed_labels, self.counts())?;
            let secrets: Vec<Secret> = secrets.into_iter().map(|secret| secret.to_owned().into()).collect();
            Ok((labels, secrets))
        })?;
        me.confirm(phrase!("offer-confirm-labels", labels = listed(&labels)), Some(ITEM))?;
        let secrets: Vec<&str> = secrets.iter().map(|secret| secret.as_str()).collect();
        // The relay may hold a list that it never recorded, and a key that opens a box of this one opens that box too.
        let key = me.secrets.bytes("list note", 0);
        let topic = format!("list-{:.16}", digest("tamada/1 offer keys", &*key));
        let sealed = json!(digest("tamada/1 offer list", &(&*key, &secrets)));
        match me.recall(&topic) {
            None => return Ok(Step::Remember(me.note(&topic, sealed))),
            Some(earlier) if *earlier != sealed => me.warn(phrase!("offer-warn-second-list"))?,
            Some(_) => {}
        }
        Ok(Step::Send(Message::List(Listing { labels, terms: T::new(me, &secrets, rng) })))
    }

    /// A pick that comes with the join is kept for when there is a list to pick from.
    fn enter(&self, me: &Me, rng: &mut Rng) -> Result<Message<T>, Pause> {
        let wishes = match (me.given(ITEM), self.labels()) {
            (None | Some([]), _) => encode(&Vec::<&str>::new()),
            (Some(_), []) => {
                let form = Form::List { most: self.take };
                let question = Question::new(ITEM, phrase!("offer-ask-pick", take = self.take), form);
                me.ask(question, |texts| Ok(encode(&items::read_wishes(texts, self.take)?)))?
            }
            // A sender who could try list after list would see which ones the join is made again for.
            (Some(_), _) if self.withdrawn.is_some() => {
                me.ask(self.choice(), |texts| Ok(encode(&items::read_wishes(texts, self.take)?)))?
            }
            (Some(_), labels) => {
                let picks = me.ask(self.choice(), |texts| items::read_picks(texts, labels, self.take))?;
                encode(&picks.iter().map(|&pick| labels[pick].trim()).collect::<Vec<_>>())
            }
        };
        let sealed = me.secrets.seal_to_self(WISHES, &Zeroizing::new(wishes), self.wish_room(), rng);
        Ok(Message::Enter(Blob(sealed)))
    }

    fn choice(&self) -> Question {
        let choice = |label: &String| Choice { value: label.clone(), label: Phrase::just(label.as_str()) };
        let choices = self.labels().iter().map(choice).collect();
        let form = Form::Choose { choices, fewest: 1, most: self.take };
        // A pick that waited on the device is not made from a list that the sender has swapped in since.
        let list = self.listing.as_ref().map_or(0, |listing| listing.entry);
        Question::new(ITEM, phrase!("offer-ask-pick", take = self.take), form).about(list.to_string())
    }

    fn picks(&self, me: &Me, joined: &Posted<Blob>) -> Result<Vec<usize>, Pause> {
        let read = |texts: &[String]| items::read_picks(texts, self.labels(), self.take);
        let wishes = me.secrets.open_from_self(WISHES, &joined.body.0);
        // A sender who could try list after list would see which ones the wishes fit.
        let wishes = wishes.filter(|_| self.withdrawn < Some(joined.entry));
        let wishes: Option<Vec<String>> = wishes.and_then(|bytes| decode(&bytes));
        let wishes = Zeroizing::new(wishes.unwrap_or_default());
        if me.given(ITEM).is_some() || wishes.is_empty() {
            return me.ask(self.choice(), read);
        }
        read(&wishes).map_err(|problem| {
            let problem = Some(problem);
            Pause::Ask(Box::new(Question { problem, ..self.choice() }))
        })
    }

    /// Each request that is answered takes more of the secrets.
    fn replying(&self) -> Disclosure {
        let prompt = phrase!("offer-confirm-group", who = Vec::from_iter(self.receiver()), take = self.take);
        Disclosure::none().to_group(prompt, Vec::new()).once_since(0)
    }

    fn as_sender(&self, me: &Me, terms: &T, rng: &mut Rng) -> Result<Step<Message<T>>, Pause> {
        let message = match (self.closed, &self.request, &self.reply, &self.audit) {
            (Some(_), Some(request), None, _) => {
                me.permit(&self.replying())?;
                terms.reply(me, &request.body, rng).map(Message::Reply)
            }
            (.., Audit::Asked(_)) => {
                // The protocol has no message for a no, so this device remembers it.
                if me.given(KEEP_SECRET).is_some() {
                    return Ok(Step::Remember(me.note(KEEP_SECRET, Value::Bool(true))));
                }
                if me.recall(KEEP_SECRET).is_some() && me.given(PUBLISH).is_none() {
                    return Err(Pause::Wait);
                }
                let warning =
                    Question::consent(phrase!("offer-warn-audit", count = self.labels().len()), Form::Warning);
                let decline = Some(Choice { value: KEEP_SECRET.to_owned(), label: phrase!("offer-keep-secret") });
                me.agree(Question { decline, ..warning })?;
                terms.key(me).map(Message::Open)
            }
            _ => return Err(Pause::Wait),
        };
        message.map(Step::Send).ok_or(Pause::Refuse(phrase!("offer-memo-lost")))
    }
}

impl<T: Transfer> Player for Offer<T> {
    /// After the request a receiver only ever waits, so nothing that their agent does can show
    /// whether a box opened.
    fn act(&self, me: &Me, rng: &mut Rng) -> Result<Step<Message<T>>, Pause> {
        let message = match (me.seat, &self.listing, &self.receiver) {
            (None, ..) if me.person.id == self.organiser.id => return self.list(me, rng),
            (None, ..) => self.enter(me, rng)?,
            (Some(seat), Some(listing), _) if seat == listing.seat => {
                return self.as_sender(me, &listing.body.terms, rng);
            }
            (Some(seat), Some(listing), Some(receiver)) if seat == receiver.seat && self.request.is_none() => {
                let picks = self.picks(me, receiver)?;
                // A request that went out unasked for each list in turn would show which of them hold the pick.
                if self.withdrawn.is_some() {
                    let prompt = phrase!("offer-confirm-new-list", labels = listed(self.labels()));
                    let consent = Question::consent(prompt, Form::Confirm { retracts: Some(ITEM.to_owned()) });
                    me.agree(Question { id: format!("{}-{}", consent.id, listing.entry), ..consent })?;
                }
                Message::Request(listing.body.terms.request(me, &picks, self.take, rng))
            }
            _ => return Err(Pause::Wait),
        };
        Ok(Step::Send(message))
    }

    fn disclosure(&self, _: &Me, message: &Message<T>) -> Disclosure {
        match message {
            Message::Reply(_) => self.replying(),
            // The owner is always warned before an audit.
            Message::List(_) | Message::Enter(_) | Message::Request(_) | Message::Open(_) => Disclosure::none(),
        }
    }

    fn view(&self, me: &Me) -> View {
        view::of(self, me)
    }
}
