//! Letters between neighbours in the ring: all one size, naming neither end, signed by a slot.
//!
//! The point that two neighbours share is the giftee's tag, which is public. So it keys nothing here.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use tamada_crypto::{BoxKey, Checks, LinearProof, Point, PointBox, Rng, Scalar};
use tamada_engine::Me;
use tamada_engine::transcript::{Blob, Hash, Position, Seat, decode, digest, encode};
use zeroize::Zeroizing;

use super::messages::Opening;
use super::ring::Ring;
use super::wishes::{Limit, Wishes};

pub(super) const LONGEST_TEXT: Limit = Limit::Bytes(1500);
/// Wishes, with an opening, a signature and the numbers around them.
const BODY: usize = Wishes::SIZE_V1 + 200;
/// One point and one scalar, each in a list. A proof of any other shape would take its one reader another time.
const PROOF: usize = 2 * (1 + 32);
const KEY_BOX: usize = BoxKey::sealed_len(32);
/// A `PointBox` adds its ephemeral key and a length.
const READER_BOX: usize = 32 + 1 + KEY_BOX;
pub(super) const SIZE: usize = 4 + READER_BOX + KEY_BOX + BoxKey::sealed_len(BODY);

/// What a letter says.
#[derive(Serialize, Deserialize)]
pub(super) enum Content {
    /// An empty box, which agents of the first release posted.
    Cover,
    Text(String),
    GiftSent,
    GiftReceived,
    /// Who the writer is and what they wish for, to their Santa. Version 1 only.
    Introduction {
        seat: Seat,
        opening: Box<Opening>,
        wishes: Wishes,
    },
}

/// What one slot of the ring writes to a neighbour, before it is sealed.
#[derive(Serialize, Deserialize)]
pub(super) struct Letter {
    /// The ring's edition as the writer knew it.
    pub edition: Position,
    /// Counts the writer's letters, so that the relay cannot pass old wishes off as new.
    pub number: u32,
    pub from: u16,
    pub to: Option<u16>,
    pub content: Content,
}

impl Drop for Letter {
    fn drop(&mut self) {
        if let Content::Text(text) = &mut self.content {
            zeroize::Zeroize::zeroize(text);
        }
    }
}

impl Letter {
    /// What the writer's proof is bound to.
    fn numbers(&self, ring: &Ring) -> Vec<u64> {
        ring.numbers(digest("tamada/1 santa letter", self))
    }
}

/// A box from the mailbox. The body's key is sealed once to the reader and once to the writer.
struct Envelope<'a> {
    edition: Position,
    for_reader: &'a [u8],
    for_writer: &'a [u8],
    body: &'a [u8],
}

impl<'a> Envelope<'a> {
    fn parse(blob: &'a Blob) -> Option<Self> {
        let (edition, rest) = blob.0.split_first_chunk().filter(|_| blob.0.len() == SIZE)?;
        let (for_reader, rest) = rest.split_at_checked(READER_BOX)?;
        let (for_writer, body) = rest.split_at_checked(KEY_BOX)?;
        Some(Self { edition: Position::from_le_bytes(*edition), for_reader, for_writer, body })
    }

    fn open(&self, key: &[u8]) -> Option<(Letter, LinearProof)> {
        let plain = body_key(key).open(self.body)?;
        let (letter, proof) = plain.split_at_checked(plain.len().checked_sub(PROOF)?)?;
        decode(letter).zip(decode(proof).filter(|_| proof[0] == 1))
    }

    fn as_writer(&self, me: &Me) -> Option<Letter> {
        let key = me.secrets.open_from_self(&writer_purpose(self.body), self.for_writer)?;
        Some(self.open(&key)?.0)
    }

    fn as_reader(&self, game: &Hash, secret: &Scalar) -> Option<(Letter, LinearProof)> {
        let key = decode::<PointBox>(self.for_reader)?.open(&[b"santa letter", &game.0], secret)?;
        self.open(&key)
    }
}

fn body_key(key: &[u8]) -> BoxKey {
    BoxKey::derive("santa letter", &[key])
}

/// The reader knows the body's key too, and must not be able to put words in the writer's mouth.
fn writer_purpose(body: &[u8]) -> String {
    format!("letter {}", digest("tamada/1 santa body", &serde_bytes::Bytes::new(body)))
}

fn envelopes<'a>(me: &Me<'a>) -> impl Iterator<Item = Envelope<'a>> {
    me.mail.iter().filter_map(Envelope::parse)
}

/// How many boxes anyone has posted since the ring last changed. Only version 1 goes by it.
pub(super) fn crowd(me: &Me, ring: &Ring) -> usize {
    envelopes(me).filter(|envelope| envelope.edition == ring.edition).count()
}

/// The latest wishes that the member has mailed since the entry `since`, in any of the game's draws.
pub(super) fn own_wishes(me: &Me, since: Position) -> Option<Wishes> {
    let letters: Vec<_> = envelopes(me).filter_map(|envelope| envelope.as_writer(me)).collect();
    let recent = letters.iter().filter(|letter| letter.edition >= since);
    latest_card(recent).map(|(_, _, wishes)| wishes.clone())
}

fn latest_card<'a>(letters: impl Iterator<Item = &'a Letter>) -> Option<(Seat, &'a Opening, &'a Wishes)> {
    let introductions = letters.filter_map(|letter| match &letter.content {
        Content::Introduction { seat, opening, wishes } => {
            Some(((letter.edition, letter.number), (*seat, &**opening, wishes)))
        }
        _ => None,
    });
    introductions.max_by_key(|(age, _)| *age).map(|(_, introduction)| introduction)
}

/// One member's place in the ring, and the letters that were written while it counted.
pub(super) struct Mailbox<'a> {
    pub ring: &'a Ring,
    pub slot: usize,
    pub secret: &'a Scalar,
    /// What the member wrote, and what their present neighbours wrote to them, in the mailbox's order.
    pub letters: Vec<Letter>,
}

impl<'a> Mailbox<'a> {
    pub fn new(me: &Me, ring: &'a Ring, secret: &'a Scalar) -> Option<Self> {
        Self::until(me, ring, Position::MAX, secret)
    }

    /// The member's mailboxes in the rings before this one, oldest first.
    pub fn earlier(&self, me: &Me) -> Vec<Self> {
        let ended = self.ring.history().zip(self.ring.history().skip(1));
        let mut all: Vec<_> = ended.filter_map(|(next, ring)| Self::until(me, ring, next.stood, self.secret)).collect();
        all.reverse();
        all
    }

    fn until(me: &Me, ring: &'a Ring, end: Position, secret: &'a Scalar) -> Option<Self> {
        let (slot, editions) = (ring.lane().slot_of(secret)?, ring.stood..end);
        let is_neighbours = |(letter, _): &(Letter, _)| {
            letter.to == Some(slot as u16) && [ring.before(slot), ring.after(slot)].contains(&letter.from.into())
        };
        // Anyone can seal boxes to a slot and time who is slow to read them. So every box gets one proof checked.
        let stand_in = LazyCell::new(|| {
            let letter = Letter { edition: 0, number: 0, from: 0, to: None, content: Content::Cover };
            let (context, rng) = (ring.unnamed().context("letter", &[]), &mut me.secrets.rng("stand-in letter", 0));
            (letter, ring.holding(0).prove(context, &[&Scalar::ONE], rng))
        });
        let received = |envelope: &Envelope| {
            let (opened, stand_in) = (envelope.as_reader(&ring.game, secret).filter(is_neighbours), &*stand_in);
            let (letter, proof) = opened.as_ref().unwrap_or(stand_in);
            let (numbers, checks) = (letter.numbers(ring), &mut Checks::immediate(me.platform));
            ring.holding(letter.from.into()).verify(ring.unnamed().context("letter", &numbers), proof, checks).ok()?;
            Some(opened?.0)
        };
        let mut seen = BTreeSet::new();
        let letters = envelopes(me)
            .filter(|envelope| editions.contains(&envelope.edition))
            .filter_map(|envelope| {
                let letter = envelope.as_writer(me).or_else(|| received(&envelope))?;
                (editions.contains(&letter.edition) && seen.insert(envelope.body)).then_some(letter)
            })
            .collect();
        Some(Self { ring, slot, secret, letters })
    }

    pub fn santa(&self) -> usize {
        self.ring.before(self.slot)
    }

    pub fn giftee(&self) -> usize {
        self.ring.after(self.slot)
    }

    pub fn written(&self) -> impl Iterator<Item = &Letter> {
        self.from(self.slot)
    }

    fn from(&self, slot: usize) -> impl Iterator<Item = &Letter> {
        self.letters.iter().filter(move |letter| usize::from(letter.from) == slot)
    }

    /// Both sides of the exchange with one neighbour.
    pub fn with(&self, neighbour: usize) -> impl Iterator<Item = &Letter> {
        let neighbour = neighbour as u16;
        self.letters.iter().filter(move |letter| letter.from == neighbour || letter.to == Some(neighbour))
    }

    /// The giftee's latest introduction, if it proves whose it is.
    pub fn introduction(&self, me: &Me) -> Option<(Seat, &Opening, &Wishes)> {
        latest_card(self.from(self.giftee())).filter(|&(seat, opening, _)| {
            self.ring.opened(me.roster, seat, opening, &mut Checks::immediate(me.platform)) == Some(self.giftee())
        })
    }

    /// With no `to`, nobody but the writer can read it.
    pub fn write(&self, me: &Me, to: Option<usize>, content: Content, rng: &mut Rng) -> Vec<u8> {
        let letter = Letter {
            edition: self.ring.edition,
            number: self.written().count() as u32,
            from: self.slot as u16,
            to: to.map(|slot| slot as u16),
            content,
        };
        self.seal(me, &letter, rng)
    }

    pub fn seal(&self, me: &Me, letter: &Letter, rng: &mut Rng) -> Vec<u8> {
        let (ring, lane) = (self.ring, self.ring.lane());
        let numbers = letter.numbers(ring);
        let proof = ring.holding(self.slot).prove(ring.unnamed().context("letter", &numbers), &[self.secret], rng);
        let key = Zeroizing::new(rng.random::<[u8; 32]>());
        let plain = Zeroizing::new(encode(&(letter, proof)));
        let body = body_key(&*key).seal(&plain, BODY, rng).expect("texts are measured as they are typed");
        let reader = match letter.to {
            Some(slot) => lane.slots[usize::from(slot)],
            None => Point::mul_base(&Scalar::random(rng)),
        };
        let for_reader = PointBox::seal(&[b"santa letter", &ring.game.0], lane.base, reader, &*key, 32, rng);
        let for_reader = encode(&for_reader.expect("a key fits its box"));
        let for_writer = me.secrets.seal_to_self(&writer_purpose(&body), &*key, 32, rng);
        [&letter.edition.to_le_bytes()[..], &for_reader, &for_writer, &body].concat()
    }
}
