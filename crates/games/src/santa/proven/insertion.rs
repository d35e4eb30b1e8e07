//! Putting someone into the ring at a secret place: a latecomer, or a Santa who moves away from a barred giftee.
//!
//! The member before that place is *displaced*. They, or whoever was put in, may refuse, and the old ring stands again.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use rand::RngExt;
use tamada_crypto::{BatchProof, Insertion, MultipleProof, Point, Relation, Rng, Rotation, Scalar, Tag};
use tamada_engine::transcript::{Seat, digest};
use tamada_engine::{Context, Me, Violation, phrase};
use zeroize::Zeroizing;

use super::lists::Lane;
use super::messages::{BAD_INSERTION, BAD_KEY, BAD_TAG, Insert, Marker, Move, Refusal};
use super::ring::{Cause, Change, RightToMove, Ring};
use super::rules::Exclusions;

/// Each try shows a modified agent the owner of one more slot, and lets it draw again.
const MOST_TRIES: u8 = 3;

impl From<&Rotation> for Lane {
    fn from(rotation: &Rotation) -> Self {
        Self { base: rotation.base, slots: rotation.ring.clone() }
    }
}

impl Ring {
    pub fn takes_insertions(&self) -> bool {
        self.is_whole() && self.can_change()
    }

    pub fn insert(&self, me: &Me, secret: &Scalar, rng: &mut Rng) -> Option<Insert> {
        let (Lane { base, slots }, round) = (self.lane(), [self.draw.round]);
        let (key, entry) = (Point::mul_base(secret), *base * secret);
        let proof = BatchProof::prove(me.binding.context("enter", &round), key, &[(*base, entry)], secret, rng);
        let (input, place) = (Insertion { base: *base, ring: slots, entry }, self.place(me, 0..slots.len()));
        let rotation = Rotation::new(me.binding.context("insert", &round), input, place, rng);
        let tag = Tag::new(me.binding.context("tag", &[round[0], 0]), rotation.base, &rotation.ring, secret, rng)?;
        Some(Insert { key, entry, proof, rotation, tag })
    }

    /// It is derived, so that a relay which has the message made again gets the same place, and cannot choose one.
    fn place(&self, me: &Me, places: Range<usize>) -> usize {
        me.secrets.rng("place", self.stood.into()).random_range(places)
    }

    /// `exclusions` are those among all who are in now.
    pub fn take_insert(
        &mut self,
        cx: &mut Context,
        seat: Seat,
        Insert { key, entry, proof, rotation, tag }: Insert,
        exclusions: &Exclusions,
    ) -> Result<(), Violation> {
        let (Lane { base, slots }, round, binding) = (self.lane(), [self.draw.round], cx.binding(seat));
        Violation::OUT_OF_TURN.unless(self.takes_insertions() && !self.draw.keys.contains_key(&seat))?;
        BAD_KEY.unless(!self.draw.keys.values().any(|other| *other == key))?;
        proof.verify(binding.context("enter", &round), key, &[(*base, entry)], cx.checks).or(Err(BAD_KEY))?;
        let input = Insertion { base: *base, ring: slots, entry };
        rotation.verify(binding.context("insert", &round), input, cx.checks).or(Err(BAD_INSERTION))?;

        self.succeed(cx, (&rotation).into(), BTreeSet::new(), Cause::Latecomer(seat, tag.point));
        Arc::make_mut(&mut self.draw.keys).insert(seat, key);
        Arc::make_mut(&mut self.draw.exclusions).add_those_of(seat, exclusions);
        self.gaps = 0;
        self.draw.take_tags(cx, seat, &[tag]).or(Err(BAD_TAG))?;
        let tries = self.insertions.entry(seat).or_default();
        *tries = tries.saturating_add(1);
        cx.announce(phrase!("santa-news-latecomer", who = seat));
        Ok(())
    }

    /// The number of a right that this member can use now.
    pub fn right_to_move(&self, secret: &Scalar) -> Option<usize> {
        let is_open = |right: &RightToMove| right.used < MOST_TRIES && right.base * secret == right.slot;
        self.rights_to_move.iter().rposition(is_open).filter(|_| self.takes_moves())
    }

    /// Among three, every place is next to the same giftee.
    fn takes_moves(&self) -> bool {
        self.takes_insertions() && self.lane().slots.len() > 3
    }

    pub fn move_away(&self, me: &Me, right: usize, slot: usize, secret: &Scalar, rng: &mut Rng) -> Option<Move> {
        let (others, round) = (self.others(slot), [self.draw.round]);
        // The first of the others is the barred giftee, who is to be neither neighbour.
        let place = self.place(me, 2..others.len());
        let rotation = Rotation::new(self.unnamed().context("move", &round), self.moving(slot, &others), place, rng);
        let (lane, mask) = (Lane::from(&rotation), self.marker_secret(me));
        let marker = Marker { base: lane.base * &mask, point: lane.slots[lane.before(lane.slot_of(secret)?)] * &mask };
        let numbers = self.move_numbers(&rotation, &marker);
        let proof = self.entitlement(right, slot)?.prove(self.unnamed().context("mover", &numbers), &[secret], rng);
        Some(Move { right: right as u16, slot: slot as u16, rotation, marker, proof })
    }

    /// `None` refuses it.
    pub fn take_move(&mut self, cx: &mut Context, Move { right, slot, rotation, marker, proof }: Move) -> Option<()> {
        self.lane().ownership(slot).filter(|_| self.takes_moves())?;
        let (right, slot, round) = (usize::from(right), usize::from(slot), [self.draw.round]);
        let numbers = self.move_numbers(&rotation, &marker);
        self.entitlement(right, slot)?.verify(self.unnamed().context("mover", &numbers), &proof, cx.checks).ok()?;
        let others = self.others(slot);
        rotation.verify(self.unnamed().context("move", &round), self.moving(slot, &others), cx.checks).ok()?;
        self.rights_to_move[right].used += 1;
        self.succeed(cx, (&rotation).into(), [self.before(slot), slot].into(), Cause::Move(marker));
        cx.announce(phrase!("santa-news-moved"));
        Some(())
    }

    /// A refusal brings the old lane back, in which the relay could otherwise post an earlier move.
    fn move_numbers(&self, rotation: &Rotation, marker: &Marker) -> Vec<u64> {
        self.numbers(digest("tamada/1 santa move", &(self.stood, rotation, marker)))
    }

    /// The other slots, from the mover's giftee on.
    fn others(&self, slot: usize) -> Vec<Point> {
        let slots = &self.lane().slots;
        [&slots[slot + 1..], &slots[..slot]].concat()
    }

    fn moving<'a>(&self, slot: usize, others: &'a [Point]) -> Insertion<'a> {
        Insertion { base: self.lane().base, ring: others, entry: self.lane().slots[slot] }
    }

    /// One secret is behind this slot and the right, which is not used up.
    fn entitlement(&self, right: usize, slot: usize) -> Option<Relation> {
        let right = self.rights_to_move.get(right).filter(|right| right.used < MOST_TRIES)?;
        Some(self.holding(slot).equation(right.slot, &[(0, right.base)]))
    }

    /// For a move out of this ring. It is derived, so that the mover can refuse their own move later.
    fn marker_secret(&self, me: &Me) -> Zeroizing<Scalar> {
        me.secrets.scalar("marker", self.stood.into())
    }

    pub fn was_moved_by(&self, me: &Me) -> bool {
        let Some(Change { parent, cause: Cause::Move(marker), .. }) = self.change.as_deref() else { return false };
        self.lane().base * &parent.marker_secret(me) == marker.base
    }

    /// The rings that can still be refused, latest first: those that insertions have made since the last cut.
    pub fn refusable(&self) -> impl Iterator<Item = (&Self, &Change)> {
        let changes = self.ancestry().map_while(|ring| Some((ring, ring.change.as_deref()?)));
        changes.take_while(|(_, change)| self.can_change() && !matches!(change.cause, Cause::Cut))
    }

    /// Whether the insertion that made this ring put someone after this member.
    pub fn displaces(&self, secret: &Scalar) -> bool {
        match self.change.as_ref().map(|change| &change.cause) {
            Some(Cause::Latecomer(_, tag)) => {
                self.lane().slot_of(secret).is_some_and(|slot| self.lane().slots[self.after(slot)] * secret == *tag)
            }
            Some(Cause::Move(marker)) => marker.base * secret == marker.point,
            Some(Cause::Cut) | None => false,
        }
    }

    /// A point, and a list that only the two who may refuse can take it to.
    fn refusal_statement(&self) -> Option<(Point, Vec<Point>)> {
        let slots = self.lane().slots.clone();
        match self.change.as_ref()?.cause {
            Cause::Latecomer(_, tag) => Some((tag, slots)),
            Cause::Move(Marker { base, point }) => Some((point, [slots, vec![base]].concat())),
            Cause::Cut => None,
        }
    }

    /// Refuses the insertion that made this ring. `None` for someone who is neither of the two.
    pub fn refusal(&self, me: &Me, secret: &Scalar, rng: &mut Rng) -> Option<Refusal> {
        let ((point, list), numbers) = (self.refusal_statement()?, [self.draw.round, self.stood.into()]);
        let mask = self.change.as_ref()?.parent.marker_secret(me);
        let proof = [secret, &mask].into_iter().find_map(|secret| {
            let inverse = Zeroizing::new(secret.invert());
            MultipleProof::new(self.unnamed().context("refuse", &numbers), point, &list, &inverse, rng)
        });
        Some(Refusal { ring: self.stood, proof: proof? })
    }

    /// `None` refuses the refusal.
    pub fn take_refusal(&mut self, cx: &mut Context, Refusal { ring, proof }: Refusal) -> Option<()> {
        let (refused, _) = self.refusable().find(|(other, _)| other.stood == ring)?;
        let ((point, list), numbers) = (refused.refusal_statement()?, [self.draw.round, ring.into()]);
        proof.verify(self.unnamed().context("refuse", &numbers), point, &list, cx.checks).ok()?;
        let change = refused.change.clone()?;
        self.revert(cx, &change);
        self.check_numbers(cx);
        match change.cause {
            Cause::Latecomer(seat, _) if cx.roster[seat].gone.is_some() => {}
            Cause::Latecomer(seat, _) if self.insertions[&seat] >= MOST_TRIES => {
                cx.announce(phrase!("santa-news-no-place", who = seat));
                cx.release(seat);
            }
            Cause::Latecomer(seat, _) => cx.announce(phrase!("santa-news-refused", who = seat)),
            Cause::Move(_) | Cause::Cut => cx.announce(phrase!("santa-news-move-refused")),
        }
        Some(())
    }
}
