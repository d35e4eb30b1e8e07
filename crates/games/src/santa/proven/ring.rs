//! The lane that won, and the rings that follow from it.
//!
//! In version 2 every change makes a new ring under a new base, which everyone tags again. Nobody can then tell whose
//! tag would have differed. Version 1 keeps one ring, and skips the slots that are cut.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::sync::Arc;

use tamada_crypto::{BatchProof, Binding, Checks, Point, Relation, Rng, Scalar};
use tamada_engine::transcript::{Hash, Position, Seat};
use tamada_engine::{Context, Phrase, Roster, phrase};

use super::draw::Draw;
use super::lists::Lane;
use super::messages::{Marker, Opening};
use super::version::Version;
use super::{DAY, FEWEST_PEOPLE};

const TIME_TO_REPAIR: u64 = 3 * DAY;
/// After a cut, how long the Santas of other leavers have to make theirs before everyone is asked to tag again.
const TIME_TO_CUT: u64 = DAY / 2;

/// Who gives to whom at present, and the repair that is under way.
#[derive(Clone)]
pub(super) struct Ring {
    pub game: Hash,
    pub version: Version,
    pub draw: Draw,
    pub winner: usize,
    /// The entry at which this ring began to count.
    pub stood: Position,
    pub stood_at: u64,
    /// That entry, or the latest cut.
    pub edition: Position,
    /// When someone last left or was cut out.
    pub changed_at: u64,
    /// The entry at which the owner of a slot last left.
    pub departure: Option<Position>,
    /// Leavers whose slots are not yet known.
    pub gaps: usize,
    pub cut: BTreeSet<usize>,
    /// The lane times a secret of everyone who has made a cut in it.
    pub blinded: Option<Lane>,
    /// A leaver has made one of those cuts, so their Santa has added no secret.
    pub has_farewell: bool,
    /// In version 1, slots that a cut has given a new giftee, until they sign off.
    pub unmended: BTreeSet<usize>,
    /// How this ring was made. The one that was drawn has none.
    pub change: Option<Arc<Change>>,
    /// The ring that counted before this one, even if it was refused.
    pub earlier: Option<Arc<Ring>>,
    pub rights_to_move: Vec<RightToMove>,
    /// A second round of spares would use the same pairs of keys, and enough rounds would unmask the slots.
    pub has_had_spares: bool,
    /// How often each latecomer has inserted themselves.
    pub insertions: BTreeMap<Seat, u8>,
    pub trouble: Option<RedrawReason>,
    /// Everyone has confirmed a whole ring at some point, so the draw has a result.
    pub settled: bool,
    pub reveal: Option<Reveal>,
}

/// How one ring follows from another.
pub(super) struct Change {
    pub parent: Arc<Ring>,
    /// The parent's slots that are seen by all to lose their giftee.
    pub redirected: BTreeSet<usize>,
    pub cause: Cause,
}

/// Why a ring was changed.
pub(super) enum Cause {
    Cut,
    /// With the latecomer's tag.
    Latecomer(Seat, Point),
    Move(Marker),
}

/// A slot that a cut gave a new giftee, under that ring's base. Its owner may move away from them.
#[derive(Clone)]
pub(super) struct RightToMove {
    pub base: Point,
    pub slot: Point,
    pub used: u8,
}

/// The opening of all slots, after the gifts.
#[derive(Clone)]
pub(super) struct Reveal {
    pub began: Position,
    pub deadline: u64,
    /// The owners of the slots opened so far.
    pub owners: BTreeMap<usize, Seat>,
    pub is_over: bool,
}

/// Why the organiser is offered a new draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RedrawReason {
    /// A late repair still counts.
    Overdue,
    /// Version 1 only.
    Clash(Seat, Seat),
    TooFew,
}

impl RedrawReason {
    pub fn phrase(self) -> Phrase {
        match self {
            Self::Overdue => phrase!("santa-trouble-overdue"),
            Self::Clash(giver, giftee) => phrase!("santa-trouble-clash", giver = giver, giftee = giftee),
            Self::TooFew => phrase!("santa-trouble-too-few"),
        }
    }
}

impl Ring {
    pub fn new(cx: &Context, game: Hash, mut draw: Draw, winner: usize, departure: Option<Position>) -> Self {
        if draw.has_strikes && !draw.version.is_first {
            // Nobody was shown a name yet, so nobody is to hear that they had drawn a leaver.
            draw.tags.retain(|&seat, _| cx.roster[seat].gone.is_none());
        }
        let gaps = draw.vacancies(cx.roster);
        Self {
            game,
            version: draw.version,
            settled: gaps == 0 && draw.unconfirmed(cx.roster).is_empty(),
            draw,
            winner,
            stood: cx.position,
            stood_at: cx.at,
            edition: cx.position,
            changed_at: cx.at,
            departure,
            gaps,
            cut: BTreeSet::new(),
            blinded: None,
            has_farewell: false,
            unmended: BTreeSet::new(),
            change: None,
            earlier: None,
            rights_to_move: Vec::new(),
            has_had_spares: false,
            insertions: BTreeMap::new(),
            trouble: None,
            reveal: None,
        }
    }

    /// Goes on to a ring that nobody has tagged yet. A latecomer's slot counts as a gap until they have a key in it.
    pub fn succeed(&mut self, cx: &Context, lane: Lane, redirected: BTreeSet<usize>, cause: Cause) {
        let parent = Arc::new(self.clone());
        (self.draw, self.winner) = (self.draw.untagged(lane, cx), 0);
        self.change = Some(Arc::new(Change { parent: parent.clone(), redirected, cause }));
        self.begin_after(cx, parent);
    }

    /// Goes back to the ring from which `refused` was made, with its tags.
    pub fn revert(&mut self, cx: &Context, refused: &Change) {
        let earlier = Arc::new(self.clone());
        let Self { draw, winner, change, .. } = &*refused.parent;
        (self.draw, self.winner, self.change) = (draw.clone(), *winner, change.clone());
        self.begin_after(cx, earlier);
    }

    fn begin_after(&mut self, cx: &Context, earlier: Arc<Self>) {
        (self.stood, self.stood_at, self.edition) = (cx.position, cx.at, cx.position);
        (self.cut, self.blinded, self.earlier) = (BTreeSet::new(), None, Some(earlier));
        (self.has_farewell, self.gaps) = (false, self.draw.vacancies(cx.roster));
        self.restart_clock(cx);
    }

    /// This ring, the one that it was made from, and so on back to the draw.
    pub fn ancestry(&self) -> impl Iterator<Item = &Self> {
        successors(Some(self), |ring| Some(&*ring.change.as_ref()?.parent))
    }

    /// Every ring that has counted, latest first.
    pub fn history(&self) -> impl Iterator<Item = &Self> {
        successors(Some(self), |ring| ring.earlier.as_deref())
    }

    pub fn lane(&self) -> &Lane {
        &self.draw.lanes[self.winner]
    }

    /// The slot that `slot` gives to.
    pub fn after(&self, slot: usize) -> usize {
        self.neighbour(slot, Lane::after)
    }

    pub fn before(&self, slot: usize) -> usize {
        self.neighbour(slot, Lane::before)
    }

    fn neighbour(&self, slot: usize, step: fn(&Lane, usize) -> usize) -> usize {
        let mut next = step(self.lane(), slot);
        while self.version.is_first && self.cut.contains(&next) {
            next = step(self.lane(), next);
        }
        next
    }

    /// No leaver has a slot, and in version 1 their Santas have signed off.
    pub fn is_whole(&self) -> bool {
        self.gaps == 0 && self.unmended.is_empty()
    }

    /// Latecomers who have no slot yet.
    pub fn unplaced(&self, roster: &Roster) -> Vec<Seat> {
        roster.seats().into_iter().filter(|seat| !self.draw.keys.contains_key(seat)).collect()
    }

    pub fn takes_repairs(&self) -> bool {
        !self.is_whole() && self.can_change()
    }

    pub fn can_change(&self) -> bool {
        self.reveal.is_none() && matches!(self.trouble, None | Some(RedrawReason::Overdue))
    }

    /// Everyone can see who has opened their agent since the ring changed. While few have, a letter would point to them.
    pub fn hides_writers(&self, roster: &Roster) -> bool {
        // A ring can have its parcels from an earlier one.
        let opened = self.draw.parcels.keys().filter(|seat| self.draw.tags.contains_key(seat)).count();
        self.version.is_first && !self.cut.is_empty() || 2 * opened > roster.count() - self.unplaced(roster).len() + 1
    }

    pub fn repair_deadline(&self) -> Option<u64> {
        let time = if self.blinded.is_some() { TIME_TO_CUT } else { TIME_TO_REPAIR };
        (self.takes_repairs() && self.trouble.is_none()).then_some(self.changed_at + time)
    }

    /// Whether wishes that this member sealed now would be sure to reach someone who is in.
    pub fn takes_parcel(&self, seat: Seat, roster: &Roster) -> bool {
        self.draw.vacancies(roster) == 0 && self.draw.tags.contains_key(&seat)
    }

    pub fn owes_parcel(&self, seat: Seat, roster: &Roster) -> bool {
        self.takes_parcel(seat, roster) && !self.draw.parcels.contains_key(&seat)
    }

    /// For what a slot's owner proves without their name.
    pub fn unnamed(&self) -> Binding {
        Binding { protocol: self.version.protocol, game: self.game.0, author: [0; 32] }
    }

    /// The round, and then a digest of whatever else an unnamed proof must be bound to.
    pub fn numbers(&self, hash: Hash) -> Vec<u64> {
        let words = hash.0.as_chunks().0.iter().map(|word| u64::from_le_bytes(*word));
        [self.draw.round].into_iter().chain(words).collect()
    }

    /// Knowledge of the secret behind a slot.
    pub fn holding(&self, slot: usize) -> Relation {
        Relation::default().equation(self.lane().slots[slot], &[(0, self.lane().base)])
    }

    /// That, and that the secret takes the lane's next slot to `shared`, which is the tag of that slot's owner.
    pub fn sharing(&self, slot: usize, shared: Point) -> Relation {
        let next = self.lane().slots[self.lane().after(slot)];
        self.holding(slot).equation(shared, &[(0, next)])
    }

    /// Whether this tag can only be a leaver's.
    pub fn is_leavers_tag(&self, roster: &Roster, tag: Point) -> bool {
        match self.draw.tagged_by(self.winner, tag) {
            Some(seat) => roster[seat].gone.is_some(),
            None => self.draw.unconfirmed(roster).is_empty(),
        }
    }

    pub fn open(&self, binding: Binding, slot: usize, secret: &Scalar, rng: &mut Rng) -> Opening {
        let pair = (self.lane().base, self.lane().slots[slot]);
        let (key, round) = (Point::mul_base(secret), [self.draw.round]);
        let proof = BatchProof::prove(binding.context("open", &round), key, &[pair], secret, rng);
        Opening { slot: slot as u16, proof }
    }

    /// The slot, if it is `seat`'s and has not been cut out.
    pub fn opened(&self, roster: &Roster, seat: Seat, opening: &Opening, checks: &mut Checks) -> Option<usize> {
        let (key, pair) = (*self.draw.keys.get(&seat)?, self.lane().ownership(opening.slot)?);
        let binding = Binding { author: roster[seat].key.bytes(), ..self.unnamed() };
        opening.proof.verify(binding.context("open", &[self.draw.round]), key, &[pair], checks).ok()?;
        Some(opening.slot.into()).filter(|slot| !self.cut.contains(slot))
    }

    pub fn depart(&mut self, cx: &mut Context, seat: Seat) {
        if !self.draw.keys.contains_key(&seat) {
            return;
        }
        self.gaps += 1;
        self.departure = Some(cx.position);
        self.draw.give_up_spares();
        self.restart_clock(cx);
        self.check_numbers(cx);
        match (self.takes_repairs(), self.version.is_first) {
            (true, true) => cx.announce(phrase!("santa-news-left-all", who = seat)),
            (true, false) => cx.announce(phrase!("santa-news-left", who = seat)),
            (false, _) => {}
        }
    }

    pub fn check_numbers(&mut self, cx: &mut Context) {
        if cx.roster.count() - self.unplaced(cx.roster).len() < FEWEST_PEOPLE {
            self.give_up(cx, RedrawReason::TooFew);
        }
    }

    pub fn give_up(&mut self, cx: &mut Context, trouble: RedrawReason) {
        if self.trouble.replace(trouble) != Some(trouble) && self.reveal.is_none() {
            cx.announce(trouble.phrase());
        }
    }

    pub fn restart_clock(&mut self, cx: &Context) {
        self.changed_at = cx.at;
        self.trouble.take_if(|trouble| *trouble == RedrawReason::Overdue);
    }

    /// Closes one gap.
    pub fn mark_cut(&mut self, cx: &Context, slot: usize) {
        self.gaps -= 1;
        self.cut.insert(slot);
        self.edition = cx.position;
        self.restart_clock(cx);
    }
}
