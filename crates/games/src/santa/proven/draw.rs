//! The closed lists, each read as a ring: members tag them all, then strike those that break a rule.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use tamada_crypto::{BatchProof, Binding, Point, PointBox, Rng, Scalar, Tag};
use tamada_engine::transcript::{Hash, Position, Seat};
use tamada_engine::{Context, Me, Roster, Violation};

use super::lists::{Lane, Lists};
use super::messages::{BAD_TAG, FALSE_STRIKE, Message, Strike};
use super::odds::Odds;
use super::rules::Exclusions;
use super::spare::Spares;
use super::version::Version;
use super::wishes::Wishes;

/// Lanes in their final order, and what the members have posted about them.
#[derive(Clone)]
pub(super) struct Draw {
    pub version: Version,
    pub began: Position,
    pub round: u64,
    pub lanes: Arc<Vec<Lane>>,
    pub keys: Arc<BTreeMap<Seat, Point>>,
    pub exclusions: Arc<Exclusions>,
    /// Some lanes may be struck, so no slot's neighbour is sure yet.
    pub has_strikes: bool,
    /// Whom the rules leave so few choices that a pair can be worked out, and whom they leave only one.
    pub exposed: Arc<[Seat]>,
    pub dictated: Arc<[Seat]>,
    /// The entry after which the members shuffled again, if they did so after the close.
    pub pass: Option<Position>,
    /// The last departure between the close and this draw.
    pub departure: Option<Position>,
    /// By member, then by lane.
    pub tags: BTreeMap<Seat, Arc<[Point]>>,
    /// The entry and the time of the latest tags.
    pub latest_tag: (Position, u64),
    /// Each with its entry.
    pub parcels: BTreeMap<Seat, (Position, Arc<PointBox>)>,
    pub spares: Spares,
    /// The entry that holds each member's strikes.
    pub strikes: BTreeMap<Seat, Position>,
    pub waived: BTreeSet<Seat>,
    /// The latest `waive`. It comes after the tags and can change which lane wins.
    pub waiver: Option<Position>,
    pub struck: BTreeSet<usize>,
}

impl Draw {
    /// `began` is the entry and its time.
    pub fn new(began: (Position, u64), version: Version, lists: &Lists, nonce: &Hash, odds: Odds) -> Self {
        Self {
            version,
            began: began.0,
            has_strikes: !odds.exclusions.is_empty(),
            latest_tag: began,
            round: lists.round,
            lanes: Arc::new(lists.lanes.iter().map(|lane| lane.ordered_by(nonce)).collect()),
            keys: Arc::new(lists.keys.clone()),
            exposed: odds.exposed().into(),
            dictated: odds.dictated().into(),
            exclusions: Arc::new(odds.exclusions),
            pass: None,
            departure: None,
            tags: BTreeMap::new(),
            parcels: BTreeMap::new(),
            spares: Spares::Unused,
            strikes: BTreeMap::new(),
            waived: BTreeSet::new(),
            waiver: None,
            struck: BTreeSet::new(),
        }
    }

    /// The same members and rules, in one lane that nobody has tagged.
    pub fn untagged(&self, lane: Lane, cx: &Context) -> Self {
        Self {
            began: cx.position,
            lanes: Arc::new(vec![lane]),
            has_strikes: false,
            tags: BTreeMap::new(),
            latest_tag: (cx.position, cx.at),
            parcels: BTreeMap::new(),
            spares: Spares::Unused,
            strikes: BTreeMap::new(),
            struck: BTreeSet::new(),
            ..self.clone()
        }
    }

    /// Spares have not served, so everyone is to confirm again.
    pub fn call_for_tags(&mut self) {
        self.spares = self.spares.parcels().cloned().map_or(Spares::Unused, Spares::Retagged);
        self.tags.clear();
    }

    /// A round of spares holds only for the members and the cuts that it began with.
    pub fn give_up_spares(&mut self) {
        if self.spares.round().is_some() {
            self.call_for_tags();
        }
    }

    pub fn unconfirmed(&self, roster: &Roster) -> Vec<Seat> {
        let mut seats = roster.seats();
        seats.retain(|seat| self.keys.contains_key(seat) && !self.tags.contains_key(seat));
        seats
    }

    /// Those whose strikes are due now: they and all whom they must not draw have confirmed, or in version 1 everyone.
    pub fn strikers(&self, roster: &Roster) -> Vec<Seat> {
        let unconfirmed = self.unconfirmed(roster);
        let is_time = |&seat: &Seat| match self.version.is_first {
            true => unconfirmed.is_empty(),
            false => self.exclusions.barred_to(seat).chain([seat]).all(|needed| !unconfirmed.contains(&needed)),
        };
        self.unstruck(roster).filter(is_time).collect()
    }

    /// Those who owe strikes, now or later.
    fn unstruck(&self, roster: &Roster) -> impl Iterator<Item = Seat> {
        let is_done = |seat| self.strikes.contains_key(&seat) || self.waived.contains(&seat);
        roster.seats().into_iter().filter(move |&seat| self.exclusions.binds(seat) && !is_done(seat))
    }

    /// Whether the strikes are in, and most have confirmed, or in version 1 all.
    pub fn is_decided(&self, roster: &Roster) -> bool {
        let unconfirmed = self.unconfirmed(roster).len();
        let is_confirmed = unconfirmed == 0 || !self.version.is_first && 2 * unconfirmed < roster.count();
        is_confirmed && self.unstruck(roster).next().is_none()
    }

    pub fn first_standing(&self) -> Option<usize> {
        (0..self.lanes.len()).find(|lane| !self.struck.contains(lane))
    }

    /// Whether a waiver is still only the relay's word, so that the others may have another ring.
    pub fn is_in_doubt(&self, me: &Me) -> bool {
        // A parcel shows that its author vouched for the waiver, perhaps on another device.
        let has_vouched = me.seat.is_some_and(|seat| self.parcels.contains_key(&seat));
        !has_vouched && self.waiver.is_some_and(|entry| !me.is_backed(entry))
    }

    pub fn bars(&self, giver: Seat, giftee: Seat) -> bool {
        self.exclusions.bars(giver, giftee) && !self.waived.contains(&giver)
    }

    /// How many slots are leavers'.
    pub fn vacancies(&self, roster: &Roster) -> usize {
        let owners = roster.present().filter(|(seat, _)| self.keys.contains_key(seat)).count();
        self.lanes[0].slots.len() - owners
    }

    /// Whether the slot before one's own is sure to be one's Santa: no lane can be struck, and no leaver holds it.
    pub fn takes_parcels(&self, roster: &Roster) -> bool {
        !self.has_strikes && self.vacancies(roster) == 0
    }

    pub fn tagged_by(&self, lane: usize, tag: Point) -> Option<Seat> {
        self.tags.iter().find(|(_, tags)| tags.get(lane) == Some(&tag)).map(|(seat, _)| *seat)
    }

    /// The owner of the slot after `slot`, once they have confirmed.
    pub fn giftee(&self, lane: usize, slot: usize, secret: &Scalar) -> Option<Seat> {
        let ring = &self.lanes[lane];
        self.tagged_by(lane, ring.slots[ring.after(slot)] * secret)
    }

    pub fn tag(&self, binding: Binding, secret: &Scalar, rng: &mut Rng) -> Option<Vec<Tag>> {
        let tags = (0..).zip(self.lanes.iter()).map(|(index, lane)| {
            Tag::new(binding.context("tag", &[self.round, index]), lane.base, &lane.slots, secret, rng)
        });
        tags.collect()
    }

    pub fn take_tags(&mut self, cx: &mut Context, seat: Seat, tags: &[Tag]) -> Result<(), Violation> {
        Violation::OUT_OF_TURN.unless(self.keys.contains_key(&seat) && !self.tags.contains_key(&seat))?;
        Violation::MALFORMED.unless(tags.len() == self.lanes.len())?;
        let (binding, key) = (cx.binding(seat), self.keys[&seat]);
        for (index, (lane, tag)) in self.lanes.iter().zip(tags).enumerate() {
            // Only members who chose their keys together can have equal tags, and they could then strike falsely.
            BAD_TAG.unless(self.tagged_by(index, tag.point).is_none())?;
            let numbers = [self.round, index as u64];
            tag.verify(binding.context("tag", &numbers), lane.base, &lane.slots, key, cx.checks).or(Err(BAD_TAG))?;
        }
        self.tags.insert(seat, tags.iter().map(|tag| tag.point).collect());
        self.latest_tag = (cx.position, cx.at);
        Ok(())
    }

    pub fn take_parcel(
        &mut self,
        cx: &Context,
        seat: Seat,
        parcel: Option<PointBox>,
        is_due: bool,
    ) -> Result<(), Violation> {
        Violation::OUT_OF_TURN.unless(parcel.is_some() == is_due)?;
        if let Some(parcel) = parcel {
            Violation::MALFORMED.unless(Wishes::sizes(self.version).iter().any(|&size| parcel.is_padded_to(size)))?;
            self.parcels.insert(seat, (cx.position, Arc::new(parcel)));
        }
        Ok(())
    }

    pub fn strike(&self, binding: Binding, seat: Seat, secret: &Scalar, rng: &mut Rng) -> Option<Message> {
        let strikes = self.lanes.iter().enumerate().filter_map(|(index, lane)| {
            let slot = lane.slot_of(secret)?;
            let giftee = self.giftee(index, slot, secret)?;
            self.bars(seat, giftee).then_some(Strike { lane: index as u16, slot: slot as u16, giftee })
        });
        let strikes: Vec<_> = strikes.collect();
        let (key, pairs) = (Point::mul_base(secret), self.statement(&strikes)?);
        let proof = BatchProof::prove(binding.context("strike", &[self.round]), key, &pairs, secret, rng);
        Some(Message::Strikes { strikes, proof })
    }

    pub fn take_strikes(
        &mut self,
        cx: &mut Context,
        seat: Seat,
        strikes: &[Strike],
        proof: &BatchProof,
    ) -> Result<(), Violation> {
        Violation::OUT_OF_TURN.unless(self.strikers(cx.roster).contains(&seat))?;
        Violation::MALFORMED.unless(strikes.is_sorted_by(|a, b| a.lane < b.lane))?;
        FALSE_STRIKE.unless(strikes.iter().all(|strike| self.bars(seat, strike.giftee)))?;
        let pairs = self.statement(strikes).ok_or(FALSE_STRIKE)?;
        proof
            .verify(cx.binding(seat).context("strike", &[self.round]), self.keys[&seat], &pairs, cx.checks)
            .or(Err(FALSE_STRIKE))?;
        self.struck.extend(strikes.iter().map(|strike| usize::from(strike.lane)));
        self.strikes.insert(seat, cx.position);
        Ok(())
    }

    /// For each strike: the slot is the author's, and the author's secret turns the next into the giftee's tag.
    pub fn statement(&self, strikes: &[Strike]) -> Option<Vec<(Point, Point)>> {
        let mut pairs = Vec::new();
        for &Strike { lane, slot, giftee } in strikes {
            let ring = self.lanes.get(usize::from(lane))?;
            let tag = self.tags.get(&giftee)?[usize::from(lane)];
            pairs.extend([ring.ownership(slot)?, (ring.slots[ring.after(slot.into())], tag)]);
        }
        Some(pairs)
    }
}
