//! Bytes as they are hashed and signed (postcard) and as they are written in JSON.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ed25519_dalek::{Signer, SigningKey, VerifyingKey};
use postcard::ser_flavors::Size;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use sha2::{Digest, Sha256};

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("postcard can write every wire type")
}

pub fn encoded_len(value: &impl Serialize) -> usize {
    postcard::serialize_with_flavor(value, Size::default()).expect("postcard can write every wire type")
}

/// Refuses trailing bytes.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Some(value),
        _ => None,
    }
}

/// With four bytes of checksum, for what people copy by hand.
pub fn checked_encode(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = encode(value);
    bytes.extend_from_slice(&Sha256::digest(&bytes)[..4]);
    bytes
}

pub fn checked_decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, checksum) = bytes.split_last_chunk::<4>()?;
    Sha256::digest(value).starts_with(checksum).then(|| decode(value))?
}

/// SHA-256 of a label and a value. The label is length-prefixed, so no two purposes share an input.
pub fn digest(label: &str, value: &impl Serialize) -> Hash {
    Fixed(Sha256::digest(encode(&(label, value))).into())
}

/// Hex in JSON.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fixed<const N: usize>(pub [u8; N]);

/// A 32-byte digest. A game's id is one.
pub type Hash = Fixed<32>;
/// An Ed25519 signature.
pub type Signature = Fixed<64>;

impl<const N: usize> Fixed<N> {
    pub const ZERO: Self = Self([0; N]);
}

impl<const N: usize> fmt::Display for Fixed<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&hex::encode(self.0))
    }
}

impl<const N: usize> fmt::Debug for Fixed<N> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl<const N: usize> std::str::FromStr for Fixed<N> {
    type Err = hex::FromHexError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut bytes = [0; N];
        hex::decode_to_slice(text, &mut bytes)?;
        Ok(Self(bytes))
    }
}

impl<const N: usize> Serialize for Fixed<N> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() { out.collect_str(self) } else { out.serialize_bytes(&self.0) }
    }
}

impl<'de, const N: usize> Deserialize<'de> for Fixed<N> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            String::deserialize(input)?.parse().map_err(D::Error::custom)
        } else {
            serde_bytes::deserialize(input).map(Self)
        }
    }
}

/// Base64 in JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blob(pub Vec<u8>);

impl Serialize for Blob {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if out.is_human_readable() {
            out.serialize_str(&STANDARD.encode(&self.0))
        } else {
            out.serialize_bytes(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Blob {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        if input.is_human_readable() {
            let text = String::deserialize(input)?;
            STANDARD.decode(text).map(Self).map_err(D::Error::custom)
        } else {
            serde_bytes::deserialize(input).map(Self)
        }
    }
}

/// An Ed25519 public key: a member's or the relay's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(pub Fixed<32>);

impl Key {
    pub fn of(signer: &SigningKey) -> Self {
        Self(Fixed(signer.verifying_key().to_bytes()))
    }

    pub fn bytes(&self) -> [u8; 32] {
        self.0.0
    }

    /// Strict, so that a weak key or a reshaped signature never passes.
    pub fn signed(&self, digest: &Hash, signature: &Signature) -> bool {
        let signature = ed25519_dalek::Signature::from_bytes(&signature.0);
        VerifyingKey::from_bytes(&self.bytes()).is_ok_and(|key| key.verify_strict(&digest.0, &signature).is_ok())
    }
}

impl Signature {
    pub fn of(signer: &SigningKey, digest: &Hash) -> Self {
        Self(signer.sign(&digest.0).to_bytes())
    }
}
