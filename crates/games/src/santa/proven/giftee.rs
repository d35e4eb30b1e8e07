//! Whom a member gives to, as far as their own secret shows it.

use serde_json::{Value, json};
use tamada_crypto::Scalar;
use tamada_engine::transcript::{Seat, digest};
use tamada_engine::{Form, Me, Question, phrase};

use super::draw::Draw;
use super::mail::Mailbox;
use super::ring::Ring;
use super::wishes::Wishes;

/// The note that an agent of the first release kept once its owner had seen their new giftee.
const SEEN: &str = "change-seen";
/// The note, and the answer, by which the owner keeps a giftee whom the rules bar.
pub(super) const KEEP: &str = "keep-giftee";

/// What a member knows of the person whom they give to.
pub(super) enum Giftee {
    /// They have not confirmed yet.
    Unknown,
    /// With their wishes, once those have come.
    Known(Seat, Option<Wishes>),
    /// They have left, and their slot is still in the ring.
    Gone,
    /// A change has led to someone whom the rules bar.
    Barred(Seat),
}

impl Giftee {
    /// By the tags of one lane alone.
    pub fn drawn(me: &Me, draw: &Draw, lane: usize, slot: usize, secret: &Scalar) -> Self {
        match draw.giftee(lane, slot, secret) {
            Some(seat) if me.roster[seat].gone.is_none() => Self::Known(seat, wishes_in(draw, me, seat, secret)),
            None if !draw.unconfirmed(me.roster).is_empty() => Self::Unknown,
            _ => Self::Gone,
        }
    }

    pub fn at(me: &Me, own: Seat, mailbox: &Mailbox) -> Self {
        let Mailbox { ring, slot, secret, .. } = *mailbox;
        if ring.draw.is_in_doubt(me) {
            return Self::Unknown;
        }
        if ring.version.is_first {
            return match mailbox.introduction(me) {
                Some((seat, ..)) if me.roster[seat].gone.is_some() => Self::Gone,
                Some((seat, ..)) if ring.draw.bars(own, seat) => Self::Barred(seat),
                Some((seat, _, wishes)) => Self::Known(seat, Some(wishes.clone())),
                None if skips_a_slot(mailbox) => Self::Unknown,
                None => Self::drawn(me, &ring.draw, ring.winner, slot, secret),
            };
        }
        match ring.giftee(me, secret) {
            Some(seat) if me.roster[seat].gone.is_some() => Self::Gone,
            Some(seat) if ring.draw.bars(own, seat) && me.recall(KEEP) != Some(&token(seat, secret)) => {
                Self::Barred(seat)
            }
            Some(seat) => {
                let spare = |ring: &Ring| Some(ring.read_spare(me, secret).filter(|(author, _)| *author == seat)?.1);
                let wishes = |ring: &Ring| wishes_in(&ring.draw, me, seat, secret).or_else(|| spare(ring));
                Self::Known(seat, ring.history().find_map(wishes))
            }
            None => Self::Unknown,
        }
    }
}

fn wishes_in(draw: &Draw, me: &Me, seat: Seat, secret: &Scalar) -> Option<Wishes> {
    Wishes::from_parcel(me, seat, &draw.parcels.get(&seat)?.1, secret)
}

fn skips_a_slot(mailbox: &Mailbox) -> bool {
    mailbox.giftee() != mailbox.ring.lane().after(mailbox.slot)
}

/// A tap that waited on the device must not keep someone who has become the giftee since.
pub(super) fn keep_offer(barred: Seat, secret: &Scalar) -> Question {
    Question::new(KEEP, phrase!("santa-offer-keep", who = barred), Form::Action)
        .about(token(barred, secret).to_string())
}

/// Stands for a giftee in a note, which is stored unsealed.
pub(super) fn token(giftee: Seat, secret: &Scalar) -> Value {
    json!(digest("tamada/1 santa giftee", &(secret, giftee)))
}

/// Whether the member had another giftee before the present one.
pub(super) fn had_another(me: &Me, own: Seat, mailbox: &Mailbox) -> bool {
    let Mailbox { ring, secret, .. } = *mailbox;
    // Whoever did not confirm a later ring refused it, or never saw it.
    let seen = ring.history().skip(1).filter(|ring| ring.earlier.is_none() || ring.draw.tags.contains_key(&own));
    let present = ring.giftee(me, secret);
    skips_a_slot(mailbox) || seen.filter_map(|ring| ring.giftee(me, secret)).any(|giftee| Some(giftee) != present)
}

/// Stands for the giftee, if they are new. The agent takes no answer to that: the relay would see who gave one.
pub(super) fn change(me: &Me, own: Seat, mailbox: &Mailbox, giftee: &Giftee) -> Option<String> {
    let &Giftee::Known(seat, _) = giftee else { return None };
    let was_seen = me.recall(SEEN) == Some(&json!([mailbox.ring.stood, mailbox.giftee()]));
    (!was_seen && had_another(me, own, mailbox)).then(|| token(seat, mailbox.secret).to_string())
}

impl Ring {
    /// A member keeps their giftee from one ring to the next, unless the change says that they do not.
    pub fn giftee(&self, me: &Me, secret: &Scalar) -> Option<Seat> {
        for ring in self.ancestry() {
            let tagged = ring.draw.giftee(ring.winner, ring.lane().slot_of(secret)?, secret);
            let tagged = tagged.or_else(|| Some(ring.read_spare(me, secret)?.0));
            if tagged.is_some() || ring.redirects(secret) || ring.displaces(secret) {
                return tagged;
            }
        }
        None
    }

    /// Whether the change that made this ring named this member's slot as one that loses its giftee.
    pub fn redirects(&self, secret: &Scalar) -> bool {
        let Some(change) = &self.change else { return false };
        change.parent.lane().slot_of(secret).is_some_and(|slot| change.redirected.contains(&slot))
    }
}
