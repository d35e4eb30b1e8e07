//! Masks that cancel over a group: each member's is their secret times a weighted sum of the others' keys.

use tamada_crypto::{Scalar, hash_to_scalar};
use tamada_engine::transcript::{Hash, Seat};

/// `value` for the higher seat of a pair and its negation for the lower, so that the two cancel.
pub(crate) fn signed(value: Scalar, own: Seat, other: Seat) -> Scalar {
    if other < own { value } else { -value }
}

/// What `own` multiplies `other`'s key by. A mask that was made in another history cancels against nothing.
pub(crate) fn weight(label: &str, history: &Hash, own: Seat, other: Seat) -> Scalar {
    let (low, high) = (own.min(other), own.max(other));
    signed(hash_to_scalar(label, &[&history.0, &low.0.to_le_bytes(), &high.0.to_le_bytes()]), own, other)
}
