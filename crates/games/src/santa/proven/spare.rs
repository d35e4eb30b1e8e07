//! Finding leavers who sat right behind other leavers, with one open of each member after the first cuts.
//!
//! A *reader* is a slot whose giftee was cut out. Nobody knows yet whether the next slot is a leaver's too, so every
//! member seals a *spare* parcel to the nearest reader before them. Its key is a cell of a masked sum, which each member
//! in between spoils. So a reader opens the parcel of the first member after them who is still in, and no other.
//!
//! The round has no tags. One that was made for a leaver's slot would stand out when the ring next changed.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use curve25519_dalek::traits::{Identity, VartimeMultiscalarMul};
use tamada_crypto::{BatchProof, Checks, Point, PointBox, RistrettoPoint, Rng, Scalar, hash_to_scalar};
use tamada_engine::transcript::{Hash, Seat, decode, digest, encode};
use tamada_engine::{Context, Me, Roster, Violation};
use zeroize::Zeroizing;

use super::lists::Lane;
use super::messages::{BAD_SPARE, Spare};
use super::ring::Ring;
use super::wishes::Wishes;
use crate::pair_masks::{signed, weight};

/// What a spare parcel holds beside the wishes: the proof of its author's slot.
const PROOF_SIZE: usize = 96;

/// What spares have to do with one ring.
#[derive(Clone)]
pub(super) enum Spares {
    Unused,
    Due(Arc<SpareRound>),
    /// They have mended this ring, and nobody has tagged it.
    Mended(Arc<SpareParcels>),
    /// A later change has called for tags in the ring that they mended.
    Retagged(Arc<SpareParcels>),
}

impl Spares {
    /// Members confirm with a spare in place of a tag, or have done so. Their lists of tags are then empty.
    pub fn replace_tags(&self) -> bool {
        matches!(self, Self::Due(_) | Self::Mended(_))
    }

    pub fn round(&self) -> Option<&Arc<SpareRound>> {
        if let Self::Due(round) = self { Some(round) } else { None }
    }

    pub fn parcels(&self) -> Option<&Arc<SpareParcels>> {
        if let Self::Mended(parcels) | Self::Retagged(parcels) = self { Some(parcels) } else { None }
    }
}

/// The sums of one round, and the spares that have come.
#[derive(Clone)]
pub(super) struct SpareRound {
    /// Stands for the lane, the members and the readers, which every mask is bound to.
    id: Hash,
    /// Of those who were in when the round began.
    keys: BTreeMap<Seat, Point>,
    pub readers: BTreeSet<usize>,
    slot_sum: RistrettoPoint,
    pub cells: Vec<Scalar>,
    spares: BTreeMap<Seat, Arc<Spare>>,
}

/// What a round leaves to the ring that it has mended.
pub(super) struct SpareParcels {
    round: Arc<SpareRound>,
    /// For each reader's slot in that ring, the cell of their giftee.
    cells: BTreeMap<usize, Scalar>,
}

impl SpareRound {
    pub fn new(ring: &Ring, roster: &Roster, readers: BTreeSet<usize>) -> Self {
        let (Lane { base, slots }, mut keys) = (ring.lane(), (*ring.draw.keys).clone());
        keys.retain(|&seat, _| roster[seat].gone.is_none());
        Self {
            id: digest("tamada/1 santa spares", &(ring.game, base, slots, &keys, &readers)),
            keys,
            readers,
            slot_sum: RistrettoPoint::identity(),
            cells: vec![Scalar::ZERO; slots.len()],
            spares: BTreeMap::new(),
        }
    }

    fn others(&self, seat: Seat) -> impl Iterator<Item = (Seat, Point)> {
        self.keys.iter().map(|(&other, &key)| (other, key)).filter(move |(other, _)| *other != seat)
    }

    /// `h + Y`, where `Σ x·Y = 0` over the members. So their secrets take these to the sum of their slots.
    fn masked_base(&self, lane: &Lane, seat: Seat) -> Point {
        let weigh = |(other, key): (Seat, Point)| (weight("santa mask", &self.id, seat, other), key.point());
        let (weights, keys): (Vec<_>, Vec<_>) = self.others(seat).map(weigh).unzip();
        Point::new(lane.base.point() + RistrettoPoint::vartime_multiscalar_mul(weights, keys))
    }

    /// Numbers that only this member and the owner of `key` can make. They are derived, since two different sets of
    /// cells under the same masks would show where their author sits.
    fn pads(&self, secret: &Scalar, key: Point) -> impl Fn(&str, usize) -> Scalar {
        let (id, shared) = (self.id, Zeroizing::new(*(key * secret).as_bytes()));
        move |label, index| hash_to_scalar(label, &[&id.0, &*shared, &(index as u64).to_le_bytes()])
    }

    /// The slots after or before `slot`, as far as the first that is a reader.
    fn up_to_reader(&self, slot: usize, step: impl Fn(usize) -> usize) -> Vec<usize> {
        let mut slots = vec![step(slot)];
        while let Some(&last) = slots.last().filter(|last| !self.readers.contains(last)) {
            slots.push(step(last));
        }
        slots
    }

    /// The slots whose cells nobody has filled, once that is proven to be all the leavers'.
    fn vacant_slots(&self, lane: &Lane) -> Option<BTreeSet<usize>> {
        let (vacant, taken): (BTreeSet<_>, BTreeSet<_>) =
            (0..self.cells.len()).partition(|&slot| self.cells[slot] == Scalar::ZERO);
        let sum: RistrettoPoint = taken.iter().map(|&slot| lane.slots[slot].point()).sum();
        let is_proven = taken.len() == self.keys.len() && sum == self.slot_sum;
        // Anyone else before a vacant slot would have no spare to name their giftee.
        let follows_reader =
            |&slot: &usize| self.readers.contains(&lane.before(slot)) || vacant.contains(&lane.before(slot));
        (is_proven && vacant.is_disjoint(&self.readers) && vacant.iter().all(follows_reader)).then_some(vacant)
    }

    /// The author's proof of their slot, and their wishes.
    pub fn open(&self, author: Seat, cell: &Scalar, seat: Seat, secret: &Scalar) -> Option<(BatchProof, Wishes)> {
        let (spare, index) = (self.spares.get(&author)?, self.others(author).position(|(other, _)| other == seat)?);
        let members_key = spare.wraps[index] - self.pads(secret, self.keys[&author])("santa wrap", author.0.into());
        decode(&spare.parcel.open(&self.label(author, cell, &members_key), secret)?)
    }

    fn label<'a>(&'a self, author: Seat, cell: &'a Scalar, members_key: &'a Scalar) -> [&'a [u8]; 5] {
        [b"santa spare", &self.id.0, self.keys[&author].as_bytes(), cell.as_bytes(), members_key.as_bytes()]
    }
}

impl Ring {
    /// `None` if no round is under way.
    pub fn spare(&self, me: &Me, secret: &Scalar, wishes: &Wishes, rng: &mut Rng) -> Option<Spare> {
        let (round, lane, seat) = (self.draw.spares.round()?, self.lane(), me.seat?);
        let (slot, key, numbers) = (lane.slot_of(secret)?, *round.keys.get(&seat)?, [self.draw.round]);
        let own = round.pads(secret, key);
        let (mut cells, mut wraps) = (vec![Scalar::ZERO; lane.slots.len()], Vec::new());
        cells[slot] = own("santa cell", slot);
        if !round.readers.contains(&slot) {
            for later in round.up_to_reader(slot, |slot| lane.after(slot)) {
                cells[later] = own("santa cell", later);
            }
        }
        // A reader may be a leaver too, so the parcel also needs a key that only members are given.
        let members_key = own("santa wrap", seat.0.into());
        for (other, key) in round.others(seat) {
            let pad = round.pads(secret, key);
            cells.iter_mut().zip(0..).for_each(|(cell, index)| *cell += signed(pad("santa cell", index), seat, other));
            wraps.push(members_key + pad("santa wrap", seat.0.into()));
        }

        let holding = (lane.base, lane.slots[slot]);
        let holding = BatchProof::prove(self.unnamed().context("spare", &numbers), key, &[holding], secret, rng);
        let (plain, size) = wishes.padded(self.version);
        let plain = Zeroizing::new([&encode(&holding)[..], &plain].concat());
        let (reader, cell) = (*round.up_to_reader(slot, |slot| lane.before(slot)).last()?, own("santa cell", slot));
        let label = round.label(seat, &cell, &members_key);
        let parcel = PointBox::seal(&label, lane.base, lane.slots[reader], &plain, PROOF_SIZE + size, rng).ok()?;

        let base = round.masked_base(lane, seat);
        let masked_slot = base * secret;
        let proof = BatchProof::prove(me.binding.context("mask", &numbers), key, &[(base, masked_slot)], secret, rng);
        Some(Spare { masked_slot, proof, cells, wraps, parcel })
    }

    /// The last spare mends the ring, unless a cell is false or a leaver sat behind someone who made no cut.
    pub fn take_spare(&mut self, cx: &mut Context, seat: Seat, spare: Spare) -> Result<(), Violation> {
        let is_due = self.draw.unconfirmed(cx.roster).contains(&seat);
        let mut round = self.draw.spares.round().cloned().filter(|_| is_due).ok_or(Violation::OUT_OF_TURN)?;
        let is_padded = Wishes::sizes(self.version).iter().any(|size| spare.parcel.is_padded_to(PROOF_SIZE + size));
        let is_complete = spare.cells.len() == round.cells.len() && spare.wraps.len() + 1 == round.keys.len();
        Violation::MALFORMED.unless(is_padded && is_complete)?;
        // The weights are costly, and only the check needs them.
        if !cx.checks.skips() {
            let (pair, numbers) = ((round.masked_base(self.lane(), seat), spare.masked_slot), [self.draw.round]);
            let context = cx.binding(seat).context("mask", &numbers);
            spare.proof.verify(context, round.keys[&seat], &[pair], cx.checks).or(Err(BAD_SPARE))?;
        }
        let sums = Arc::make_mut(&mut round);
        sums.slot_sum += spare.masked_slot.point();
        sums.cells.iter_mut().zip(&spare.cells).for_each(|(sum, cell)| *sum += cell);
        sums.spares.insert(seat, Arc::new(spare));
        self.draw.spares = Spares::Due(round.clone());
        self.draw.tags.insert(seat, Arc::default());
        self.draw.latest_tag = (cx.position, cx.at);
        self.restart_clock(cx);
        if round.spares.len() == round.keys.len() {
            match round.vacant_slots(self.lane()) {
                Some(vacant) => self.drop_vacant(cx, round, vacant),
                None => self.draw.call_for_tags(),
            }
        }
        Ok(())
    }

    /// Nobody need confirm again, and the parcels stay: only the readers have new giftees, whom the spares name.
    fn drop_vacant(&mut self, cx: &Context, round: Arc<SpareRound>, vacant: BTreeSet<usize>) {
        let kept: Vec<usize> = (0..round.cells.len()).filter(|slot| !vacant.contains(slot)).collect();
        let giftees = kept.iter().cycle().skip(1);
        let pairs = kept.iter().zip(giftees).enumerate().filter(|(_, (slot, _))| round.readers.contains(slot));
        let cells = pairs.map(|(reader, (_, &giftee))| (reader, round.cells[giftee])).collect();
        let tags = self.draw.tags.clone();
        let parcels = self.change.as_ref().map(|change| change.parent.draw.parcels.clone()).unwrap_or_default();
        self.cut = vacant;
        self.drop_cut_slots(cx, self.lane().clone());
        (self.draw.tags, self.draw.parcels) = (tags, parcels);
        self.draw.parcels.retain(|seat, _| round.keys.contains_key(seat));
        self.draw.spares = Spares::Mended(Arc::new(SpareParcels { round, cells }));
    }

    pub fn takes_retag(&self) -> bool {
        matches!(self.draw.spares, Spares::Mended(_)) && self.can_change()
    }

    /// `None` refuses it.
    pub fn take_retag(&mut self, cx: &Context) -> Option<()> {
        self.takes_retag().then_some(())?;
        self.draw.call_for_tags();
        self.edition = cx.position;
        self.restart_clock(cx);
        Some(())
    }

    pub fn is_reader(&self, slot: usize) -> bool {
        self.draw.spares.parcels().is_some_and(|parcels| parcels.cells.contains_key(&slot))
    }

    /// A reader's giftee and their wishes, if a spare parcel opens and proves its author to hold the next slot.
    pub fn read_spare(&self, me: &Me, secret: &Scalar) -> Option<(Seat, Wishes)> {
        let (SpareParcels { round, cells }, lane, seat) = (&**self.draw.spares.parcels()?, self.lane(), me.seat?);
        let (slot, numbers) = (lane.slot_of(secret)?, [self.draw.round]);
        let (cell, holding) = (cells.get(&slot)?, (lane.base, lane.slots[lane.after(slot)]));
        // Every parcel is tried, so that the time does not tell the giftee's seat.
        let opened = round.others(seat).filter_map(|(author, key)| {
            let (proof, wishes) = round.open(author, cell, seat, secret)?;
            let checks = &mut Checks::immediate(me.platform);
            proof.verify(self.unnamed().context("spare", &numbers), key, &[holding], checks).ok()?;
            Some((author, wishes))
        });
        opened.last()
    }
}
