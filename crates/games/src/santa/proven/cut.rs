//! Cutting leavers out of the ring.
//!
//! A cut names no slot but the leaver's. Whoever makes one also multiplies the lane by a secret, so that the next
//! ring's tags cannot be matched with this one's, which would show whose Santa has changed.

use std::collections::BTreeSet;
use std::sync::Arc;

use tamada_crypto::{BatchProof, Checks, Point, Rng, Scalar};
use tamada_engine::transcript::{Seat, digest};
use tamada_engine::{Context, Me, Roster, Violation};
use zeroize::Zeroizing;

use super::lists::Lane;
use super::messages::{BAD_SHUFFLE, Blinding, Cut, FALSE_SLOT, Message, Opening};
use super::ring::{Cause, RightToMove, Ring};
use super::spare::{SpareRound, Spares};

impl Ring {
    /// The leaver's own cut.
    pub fn farewell(&self, me: &Me, slot: usize, secret: &Scalar, rng: &mut Rng) -> Message {
        Message::Depart { opening: self.open(me.binding, slot, secret, rng), blinding: Box::new(self.blind(rng)) }
    }

    pub fn take_farewell(
        &mut self,
        cx: &mut Context,
        seat: Seat,
        opening: &Opening,
        blinding: Blinding,
    ) -> Result<(), Violation> {
        Violation::OUT_OF_TURN.unless(self.takes_repairs())?;
        let slot = self.opened(cx.roster, seat, opening, cx.checks).ok_or(FALSE_SLOT)?;
        let lane = self.check_blinding(blinding, cx.checks).ok_or(BAD_SHUFFLE)?;
        self.has_farewell = true;
        self.cut_out(cx, slot, lane);
        Ok(())
    }

    /// Whether the tags show yet that the next slot is a leaver's.
    pub fn can_cut_next(&self, me: &Me, slot: usize, secret: &Scalar) -> bool {
        let next = self.last_tagged(slot).map(|(ring, slot)| ring.lane().slots[ring.after(slot)]);
        next.is_some_and(|next| self.can_cut(me.roster, slot, next * secret))
    }

    pub fn prove_cut(&self, slot: usize, secret: &Scalar, rng: &mut Rng) -> Option<Cut> {
        let (tagged, place) = self.last_tagged(slot)?;
        let (shared, blinding) = (tagged.lane().slots[tagged.after(place)] * secret, self.blind(rng));
        let numbers = self.cut_numbers(&blinding);
        let proof = tagged.sharing(place, shared).prove(self.unnamed().context("cut", &numbers), &[secret], rng);
        Some(Cut { slot: slot as u16, shared, blinding, proof })
    }

    /// The latest ring that takes tags, and this slot's number there. `None` if its giftee has changed since.
    fn last_tagged(&self, slot: usize) -> Option<(&Self, usize)> {
        let Some(change) = self.change.as_ref().filter(|_| self.draw.spares.replace_tags()) else {
            return Some((self, slot));
        };
        let slot = (0..).filter(|earlier| !change.parent.cut.contains(earlier)).nth(slot)?;
        change.parent.last_tagged(slot).filter(|_| !change.redirected.contains(&slot))
    }

    /// `None` refuses it. With no name on it, there is nobody to accuse.
    pub fn take_cut(&mut self, cx: &mut Context, Cut { slot, shared, blinding, proof }: Cut) -> Option<()> {
        let slot = self.lane().ownership(slot).map(|_| usize::from(slot))?;
        self.can_cut(cx.roster, slot, shared).then_some(())?;
        let ((tagged, place), numbers) = (self.last_tagged(slot)?, self.cut_numbers(&blinding));
        tagged.sharing(place, shared).verify(self.unnamed().context("cut", &numbers), &proof, cx.checks).ok()?;
        let lane = self.check_blinding(blinding, cx.checks)?;
        self.cut_out(cx, self.after(slot), lane);
        Some(())
    }

    fn can_cut(&self, roster: &Roster, slot: usize, shared: Point) -> bool {
        let is_leavers = self.last_tagged(slot).is_some_and(|(ring, _)| ring.is_leavers_tag(roster, shared));
        self.takes_repairs() && !self.cut.contains(&self.after(slot)) && is_leavers
    }

    /// The relay must not be able to put in a blinding whose secret it knows.
    fn cut_numbers(&self, blinding: &Blinding) -> Vec<u64> {
        self.numbers(digest("tamada/1 santa cut", blinding))
    }

    fn blind(&self, rng: &mut Rng) -> Blinding {
        let (lane, secret) = (self.blinded.as_ref().unwrap_or(self.lane()), Zeroizing::new(Scalar::random(rng)));
        let pairs: Vec<_> = lane.points().map(|point| (point, point * &secret)).collect();
        let key = Point::mul_base(&secret);
        let proof = BatchProof::prove(self.unnamed().context("blind", &[self.draw.round]), key, &pairs, &secret, rng);
        Blinding { key, base: pairs[0].1, slots: pairs[1..].iter().map(|pair| pair.1).collect(), proof }
    }

    fn check_blinding(&self, Blinding { key, base, slots, proof }: Blinding, checks: &mut Checks) -> Option<Lane> {
        let (old, new) = (self.blinded.as_ref().unwrap_or(self.lane()), Lane { base, slots });
        (old.slots.len() == new.slots.len()).then_some(())?;
        let pairs: Vec<_> = old.points().zip(new.points()).collect();
        proof.verify(self.unnamed().context("blind", &[self.draw.round]), key, &pairs, checks).ok()?;
        Some(new)
    }

    fn cut_out(&mut self, cx: &Context, slot: usize, blinded: Lane) {
        self.mark_cut(cx, slot);
        self.draw.give_up_spares();
        self.blinded = Some(blinded);
        if self.gaps == 0 {
            self.close_up(cx);
        }
    }

    /// A leaver who sat behind another is found in the next ring: by spares, once in a draw, or else by tags.
    pub fn close_up(&mut self, cx: &Context) {
        let Some(blinded) = self.blinded.clone() else { return };
        // Spares add no blinding and no tag, so each reader must have blinded this ring, and everyone tagged it.
        let (base, suits_spares) = (blinded.base, !self.has_farewell && self.draw.unconfirmed(cx.roster).is_empty());
        let redirected = self.drop_cut_slots(cx, blinded);
        let rights = redirected.iter().map(|&slot| RightToMove { base, slot: self.lane().slots[slot], used: 0 });
        self.rights_to_move.extend(rights.collect::<Vec<_>>());
        if self.gaps > 0 && suits_spares && !std::mem::replace(&mut self.has_had_spares, true) {
            self.draw.spares = Spares::Due(Arc::new(SpareRound::new(self, cx.roster, redirected)));
        }
    }

    /// Goes on to a ring of this lane's other slots. Gives those of them that have a new giftee.
    pub fn drop_cut_slots(&mut self, cx: &Context, Lane { base, slots }: Lane) -> BTreeSet<usize> {
        let kept = || (0..slots.len()).filter(|slot| !self.cut.contains(slot));
        let redirected: BTreeSet<_> = kept().filter(|&slot| self.cut.contains(&self.after(slot))).collect();
        let lane = Lane { base, slots: kept().map(|slot| slots[slot]).collect() };
        let renumbered = kept().zip(0..).filter(|(slot, _)| redirected.contains(slot)).map(|(_, new)| new).collect();
        self.succeed(cx, lane, redirected, Cause::Cut);
        self.draw.departure = self.departure;
        if self.gaps == 0 {
            Arc::make_mut(&mut self.draw.keys).retain(|&seat, _| cx.roster[seat].gone.is_none());
        }
        renumbered
    }
}
