//! How version 1 mends its ring: a leaver's slot is cut, everyone mails an introduction, and the leaver's Santa signs off.
//!
//! A relay that holds mail back can tell from the sign-off whose introduction it waited for.

use tamada_crypto::{Rng, Scalar};
use tamada_engine::transcript::Seat;
use tamada_engine::{Context, Violation, phrase};

use super::messages::{FALSE_CLASH, FALSE_SLOT, Opening, Repair};
use super::ring::{RedrawReason, Ring};

impl Ring {
    fn skip(&mut self, cx: &Context, slot: usize) {
        self.mark_cut(cx, slot);
        self.unmended.remove(&slot);
        self.unmended.insert(self.before(slot));
    }

    pub fn take_leave(&mut self, cx: &mut Context, seat: Seat, opening: &Opening) -> Result<(), Violation> {
        Violation::OUT_OF_TURN.unless(self.takes_repairs() && self.gaps > 0)?;
        let slot = self.opened(cx.roster, seat, opening, cx.checks).ok_or(FALSE_SLOT)?;
        self.skip(cx, slot);
        Ok(())
    }

    pub fn vacancy(&self, slot: usize, secret: &Scalar, rng: &mut Rng) -> Repair {
        let shared = self.lane().slots[self.lane().after(slot)] * secret;
        let round = [self.draw.round];
        let proof = self.sharing(slot, shared).prove(self.unnamed().context("vacant", &round), &[secret], rng);
        Repair::Vacant { slot: slot as u16, shared, proof }
    }

    pub fn sign_off(&self, slot: usize, secret: &Scalar, rng: &mut Rng) -> Repair {
        let numbers = [self.draw.round, self.after(slot) as u64];
        let proof = self.holding(slot).prove(self.unnamed().context("mended", &numbers), &[secret], rng);
        Repair::Mended { slot: slot as u16, proof }
    }

    /// `None` refuses it. With no name on it, there is nobody to accuse.
    pub fn take_repair_v1(&mut self, cx: &mut Context, repair: Repair) -> Option<()> {
        let require = |holds: bool| holds.then_some(());
        require(self.takes_repairs())?;
        let vacant = match repair {
            Repair::Vacant { slot, shared, proof } => {
                self.lane().ownership(slot)?;
                require(self.is_leavers_tag(cx.roster, shared))?;
                let round = [self.draw.round];
                let context = self.unnamed().context("vacant", &round);
                self.sharing(slot.into(), shared).verify(context, &proof, cx.checks).ok()?;
                self.lane().after(slot.into())
            }
            Repair::Opened { seat, opening } => {
                cx.roster.get(seat)?.gone?;
                self.opened(cx.roster, seat, &opening, cx.checks)?
            }
            Repair::Mended { slot, proof } => {
                let slot = self.unmended.take(&slot.into())?;
                let numbers = [self.draw.round, self.after(slot) as u64];
                self.holding(slot).verify(self.unnamed().context("mended", &numbers), &proof, cx.checks).ok()?;
                if self.is_whole() {
                    (self.settled, self.trouble) = (true, None);
                    cx.announce(phrase!("santa-news-mended"));
                }
                return Some(());
            }
            Repair::Cut(_) | Repair::Move(_) | Repair::Refusal(_) | Repair::Retag => return None,
        };
        require(self.gaps > 0 && !self.cut.contains(&vacant))?;
        self.skip(cx, vacant);
        Some(())
    }

    pub fn take_clash(
        &mut self,
        cx: &mut Context,
        (giver, own): (Seat, &Opening),
        (giftee, theirs): (Seat, &Opening),
    ) -> Result<(), Violation> {
        Violation::OUT_OF_TURN.unless(self.takes_repairs())?;
        let from = self.opened(cx.roster, giver, own, cx.checks).ok_or(FALSE_CLASH)?;
        let to = self.opened(cx.roster, giftee, theirs, cx.checks).ok_or(FALSE_CLASH)?;
        let is_new_pair = self.unmended.contains(&from) && self.after(from) == to;
        FALSE_CLASH.unless(is_new_pair && self.draw.bars(giver, giftee) && cx.roster[giftee].gone.is_none())?;
        self.give_up(cx, RedrawReason::Clash(giver, giftee));
        Ok(())
    }
}
