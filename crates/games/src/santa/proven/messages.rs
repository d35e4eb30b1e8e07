//! What travels in the transcript, and the rules that it can break.

use serde::{Deserialize, Serialize};
use tamada_crypto::{BatchProof, LinearProof, ListShuffle, MultipleProof, Point, PointBox, Rotation, Scalar, Tag};
use tamada_engine::transcript::{Blob, Position, Seat};
use tamada_engine::{Pause, Step, Violation};

/// A member's next step, or why there is none.
pub(super) type NextStep = Result<Step<Message>, Pause>;

pub(super) const BAD_KEY: Violation = Violation("rule-santa-key");
pub(super) const BAD_SHUFFLE: Violation = Violation("rule-santa-shuffle");
pub(super) const BAD_TAG: Violation = Violation("rule-santa-tag");
pub(super) const BAD_INSERTION: Violation = Violation("rule-santa-insertion");
pub(super) const BAD_SPARE: Violation = Violation("rule-santa-spare");
pub(super) const FALSE_STRIKE: Violation = Violation("rule-santa-strike");
pub(super) const FALSE_SLOT: Violation = Violation("rule-santa-slot");
pub(super) const FALSE_CLASH: Violation = Violation("rule-santa-clash");
pub(super) const UNSTRUCK: Violation = Violation("rule-santa-unstruck");

/// What a member posts in a proven draw.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Message {
    /// `kept` is the author's wishes, sealed to the author.
    Join {
        mix: Mix,
        kept: Blob,
    },
    /// A member's part in fresh lists.
    Mix(Mix),
    /// A leaver's slot in every lane, before the lists are closed.
    Withdraw {
        slots: Vec<u16>,
        proof: BatchProof,
    },
    /// A tag for every lane. A parcel is the author's wishes, sealed to the slot before theirs.
    Confirm {
        tags: Vec<Tag>,
        parcel: Option<PointBox>,
    },
    Strikes {
        strikes: Vec<Strike>,
        proof: BatchProof,
    },
    /// Once the strikes have settled whom to seal it to.
    Parcel(PointBox),
    /// New wishes. In version 1 they go by mail once a ring stands.
    Rewish {
        kept: Blob,
        parcel: Option<PointBox>,
    },
    /// A leaver's slot, to be cut out of the ring. Version 1 only.
    Leave(Opening),
    /// A cut has given the author a giftee whom the rules bar. Version 1 only.
    Clash {
        own: Opening,
        giftee: Seat,
        theirs: Opening,
    },
    Reveal(Opening),
    /// Signs the history, and says no more. This and all that follow are from version 2.
    Seen,
    /// A latecomer's join, with their wishes sealed to themselves.
    Arrive {
        kept: Blob,
    },
    Insert(Box<Insert>),
    /// A leaver cuts their own slot out of the ring.
    Depart {
        opening: Opening,
        blinding: Box<Blinding>,
    },
    /// The author is not to draw these members.
    Avoid(Vec<Seat>),
    /// In place of `Confirm`, in the first ring that cuts have left with a gap.
    Spare(Box<Spare>),
}

impl Message {
    /// Whether version 1 can decode it.
    pub(super) fn is_in_version_1(&self) -> bool {
        use Message::{Arrive, Avoid, Depart, Insert, Seen, Spare};
        !matches!(self, Seen | Arrive { .. } | Insert(_) | Depart { .. } | Avoid(_) | Spare(_))
    }
}

/// A member's pseudonym added to every lane, and each lane shuffled, with the proofs.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Mix {
    pub key: Point,
    /// The author's pseudonym in each lane, before the shuffle.
    pub entries: Vec<Point>,
    pub proof: BatchProof,
    pub shuffles: Vec<ListShuffle>,
}

/// In this lane the author holds this slot, and the next is `giftee`'s, whom the rules bar.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Strike {
    pub lane: u16,
    pub slot: u16,
    pub giftee: Seat,
}

/// A member's proof that a slot of the ring is theirs. Whoever holds it can show it to others.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Opening {
    pub slot: u16,
    pub proof: BatchProof,
}

/// A latecomer's pseudonym, the ring with it put in, and their tag there.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Insert {
    pub key: Point,
    pub entry: Point,
    pub proof: BatchProof,
    pub rotation: Rotation,
    pub tag: Tag,
}

/// A member's part in finding the leavers' slots, and their name and wishes for whoever turns out to be their Santa.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Spare {
    /// The author's slot, under a mask that cancels over the members.
    pub masked_slot: Point,
    pub proof: BatchProof,
    /// One for each slot, masked in the same way.
    pub cells: Vec<Scalar>,
    /// One key, padded for each other member.
    pub wraps: Vec<Scalar>,
    pub parcel: PointBox,
}

/// A lane times the secret behind `key`, in the same order.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Blinding {
    pub key: Point,
    pub base: Point,
    pub slots: Vec<Point>,
    pub proof: BatchProof,
}

/// What a member says with no name on it. The first three belong to version 1, and the rest to version 2.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Repair {
    /// `shared` is the tag that the next slot's owner had to post, and nobody who is still in did.
    Vacant {
        slot: u16,
        shared: Point,
        proof: LinearProof,
    },
    /// The opening that a giftee mailed after an earlier cut, now that they have gone too.
    Opened {
        seat: Seat,
        opening: Opening,
    },
    /// The owner of `slot` has heard from their new giftee.
    Mended {
        slot: u16,
        proof: LinearProof,
    },
    Cut(Box<Cut>),
    Move(Box<Move>),
    Refusal(Box<Refusal>),
    /// Someone has no giftee in the ring that spares have mended. It proves nothing, and so shows no slot.
    Retag,
}

/// The owner of `slot` shows that the next slot's tag, `shared`, is a leaver's.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Cut {
    pub slot: u16,
    pub shared: Point,
    pub blinding: Blinding,
    pub proof: LinearProof,
}

/// The owner of `slot` puts it elsewhere, by a right that a cut gave them.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Move {
    pub right: u16,
    pub slot: u16,
    pub rotation: Rotation,
    pub marker: Marker,
    pub proof: LinearProof,
}

/// The base and the displaced slot, times one secret. It stands in for the mover's tag, which would name them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Marker {
    pub base: Point,
    pub point: Point,
}

/// One of the two at an insertion turns it down.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Refusal {
    /// The entry at which the refused ring began to count.
    pub ring: Position,
    pub proof: MultipleProof,
}
