//! The masked sum: each member hides their numbers under masks that cancel once everyone's are added.

use std::collections::BTreeMap;
use std::sync::Arc;

use curve25519_dalek::traits::VartimeMultiscalarMul;
use tamada_crypto::{Opening, Point, Relation, RistrettoPoint, Rng, Scalar, blinding_base};
use tamada_engine::transcript::{Hash, Position, Seat};
use tamada_engine::{Context, Me, Violation};
use zeroize::Zeroizing;

use super::messages::{BAD_SHARE, Masked};
use crate::pair_masks::{signed, weight};

/// One try at a masked sum over one group. Only version 1 makes more than one.
#[derive(Clone)]
pub(super) struct Round {
    /// From 0.
    pub number: usize,
    pub opened: Position,
    /// The history up to that entry, which weighs each pair's mask. A share made in any other history then cancels
    /// against nothing. One weight for all pairs could be divided out. Version 1 has no weights.
    pub history: Option<Hash>,
    pub deadline: u64,
    pub previous_deadline: Option<u64>,
    /// Each member's key for each column.
    pub keys: Arc<BTreeMap<Seat, Vec<Point>>>,
    /// Of the masked values so far, by column.
    pub sums: Vec<RistrettoPoint>,
}

/// The secret `x` of a member's mask key. Version 1 has one for each round, and version 2 one for each column.
pub(super) fn mask_secret(me: &Me, index: usize) -> Zeroizing<Scalar> {
    me.secrets.scalar("mask", index as u64)
}

impl Round {
    /// `Y`: the keys before this seat's, less those after, each under its pair's weight. Then `Σ x·Y = 0` over the group.
    pub fn mask_base(&self, seat: Seat, column: usize) -> Point {
        let keys = self.others(seat).map(|(_, keys)| keys[column].point());
        Point::new(RistrettoPoint::vartime_multiscalar_mul(self.weights(seat), keys.collect::<Vec<_>>()))
    }

    /// `openings` are those of the member's commitments, one for each column.
    pub fn mask(&self, me: &Me, seat: Seat, openings: &[Opening], rng: &mut Rng) -> Masked {
        let (mut bases, mut values, mut secrets) = (Vec::new(), Vec::new(), Vec::new());
        for (column, opening) in openings.iter().enumerate() {
            let (secret, base) = (mask_secret(me, self.number + column), self.mask_base(seat, column));
            let value = Zeroizing::new(Scalar::from(*opening.value));
            bases.push(base);
            values.push(Point::new(Point::BASE.point() * *value + base.point() * *secret));
            secrets.extend([secret, value, opening.blinding.clone()]);
        }
        let commitments: Vec<_> = openings.iter().map(Opening::commitment).collect();
        let secrets: Vec<&Scalar> = secrets.iter().map(|secret| &**secret).collect();
        let relation = self.relation(seat, &commitments, &bases, &values);
        let proof = relation.prove(me.binding.context("share", &[self.number as u64]), &secrets, rng);
        Masked { bases, values, proof }
    }

    /// Checks a member's masked values against their commitments, and adds them to the sums.
    pub fn add(
        &mut self,
        cx: &mut Context,
        seat: Seat,
        commitments: &[Point],
        Masked { bases, values, proof }: &Masked,
    ) -> Result<(), Violation> {
        BAD_SHARE.unless(bases.len() == commitments.len() && values.len() == commitments.len())?;
        // The weights are costly, and only the check needs them.
        if !cx.checks.skips() {
            let weights = self.weights(seat);
            for (column, base) in bases.iter().enumerate() {
                let keys = self.others(seat).map(|(_, keys)| &keys[column]);
                cx.checks.sum(*base, &weights, keys).map_err(|_| BAD_SHARE)?;
            }
        }
        self.relation(seat, commitments, bases, values)
            .verify(cx.binding(seat).context("share", &[self.number as u64]), proof, cx.checks)
            .map_err(|_| BAD_SHARE)?;
        self.sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value.point());
        Ok(())
    }

    fn others(&self, seat: Seat) -> impl Iterator<Item = (&Seat, &Vec<Point>)> {
        self.keys.iter().filter(move |(other, _)| **other != seat)
    }

    fn weights(&self, seat: Seat) -> Vec<Scalar> {
        let of_pair = |(&other, _)| match &self.history {
            Some(history) => weight("salary mask", history, seat, other),
            None => signed(Scalar::ONE, seat, other),
        };
        self.others(seat).map(of_pair).collect()
    }

    /// For each column, knowledge of `(x, v, r)` with `X = x·G`, `C = v·G + r·H` and `M = v·G + x·Y`.
    fn relation(&self, seat: Seat, commitments: &[Point], bases: &[Point], values: &[Point]) -> Relation {
        (0..commitments.len()).fold(Relation::default(), |relation, column| {
            let [x, v, r] = [0, 1, 2].map(|secret| 3 * column + secret);
            relation
                .equation(self.keys[&seat][column], &[(x, Point::BASE)])
                .equation(commitments[column], &[(v, Point::BASE), (r, blinding_base())])
                .equation(values[column], &[(v, Point::BASE), (x, bases[column])])
        })
    }
}
