//! After the gifts: everyone opens their slot, and the ring is held against the rules.

use std::collections::BTreeMap;

use tamada_engine::transcript::Seat;
use tamada_engine::{Context, Roster, Violation, phrase};

use super::DAY;
use super::messages::{FALSE_SLOT, Opening, UNSTRUCK};
use super::ring::{Reveal, Ring};

const TIME_TO_REVEAL: u64 = 2 * DAY;

impl Ring {
    pub fn begin_reveal(&mut self, cx: &mut Context) {
        let deadline = cx.at + TIME_TO_REVEAL;
        self.reveal = Some(Reveal { began: cx.position, deadline, owners: BTreeMap::new(), is_over: false });
        cx.announce(phrase!("santa-news-reveal"));
    }

    /// Those who have a slot and have not opened it, in a reveal.
    pub fn unrevealed(&self, roster: &Roster) -> Vec<Seat> {
        let Some(Reveal { owners, .. }) = &self.reveal else { return Vec::new() };
        let is_silent = |seat: &Seat| self.draw.keys.contains_key(seat) && !owners.values().any(|owner| owner == seat);
        roster.seats().into_iter().filter(is_silent).collect()
    }

    pub fn take_reveal(&mut self, cx: &mut Context, seat: Seat, opening: &Opening) -> Result<(), Violation> {
        let slot = self.opened(cx.roster, seat, opening, cx.checks);
        let is_due = self.unrevealed(cx.roster).contains(&seat);
        let reveal = self.reveal.as_mut().ok_or(Violation::OUT_OF_TURN)?;
        Violation::OUT_OF_TURN.unless(is_due)?;
        reveal.owners.insert(slot.ok_or(FALSE_SLOT)?, seat);
        Ok(())
    }

    /// If it shows no pair, the game goes on. In version 1 that is only if nobody opened their slot.
    pub fn end_reveal(&mut self, cx: &mut Context) {
        let shows_nothing = !self.version.is_first && self.pairs().is_empty();
        self.reveal.take_if(|reveal| shows_nothing || reveal.owners.is_empty());
        let Some(reveal) = &mut self.reveal else {
            self.changed_at = cx.at;
            return cx.announce(phrase!("santa-news-no-reveal"));
        };
        reveal.is_over = true;
        for (slot, giver, giftee) in self.revealed() {
            // Nobody could strike a pair that only a cut has made.
            let was_drawn = self.after(slot) == self.lane().after(slot);
            if let Some(&entry) = self.draw.strikes.get(&giver)
                && was_drawn
                && self.draw.bars(giver, giftee)
            {
                cx.accuse(giver, entry, UNSTRUCK);
            }
        }
    }

    pub fn is_revealed(&self) -> bool {
        self.reveal.as_ref().is_some_and(|reveal| reveal.is_over)
    }

    /// Each giver's slot, the giver and the giftee, where both have opened, in the ring's order.
    pub fn revealed(&self) -> Vec<(usize, Seat, Seat)> {
        if self.is_revealed() { self.pairs() } else { Vec::new() }
    }

    fn pairs(&self) -> Vec<(usize, Seat, Seat)> {
        let Some(Reveal { owners, .. }) = &self.reveal else {
            return Vec::new();
        };
        let pair = |(&slot, &giver)| Some((slot, giver, *owners.get(&self.after(slot))?));
        // Without the giftee's tag, a giver may never have been told of them.
        let awaits_spares = |slot| self.draw.spares.round().is_some_and(|round| round.readers.contains(&slot));
        let was_told =
            |&(slot, _, giftee): &(usize, Seat, Seat)| self.draw.tags.contains_key(&giftee) && !awaits_spares(slot);
        owners.iter().filter_map(pair).filter(|pair| self.version.is_first || was_told(pair)).collect()
    }
}
