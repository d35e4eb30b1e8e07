//! A count of the commits, and a size and checksum for each table, stored with every commit.
//!
//! sled passes over parts of its log that it cannot read, so a row can vanish or grow older with no error. The rows
//! then no longer add up to these totals.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Change, StoreError, Table};

pub(super) const TOTALS: Table<(), Totals> = Table::binary("totals");

/// What the store should hold after its latest commit.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Totals {
    pub commits: u64,
    pub tables: Sums,
}

/// The sum of some rows, by the name of their table.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sums(BTreeMap<Vec<u8>, Sum>);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Sum {
    bytes: u64,
    /// The rows' hashes added up, so that one row can be taken out again. It finds accidents, not forgeries.
    checksum: u64,
}

impl Sums {
    pub fn of(rows: sled::Iter) -> Result<Self, StoreError> {
        let mut sums = Self::default();
        for row in rows {
            let (key, value) = row?;
            sums.add(&key, &value);
        }
        Ok(sums)
    }

    pub fn add(&mut self, key: &[u8], value: &[u8]) {
        self.count(key, value, u64::wrapping_add);
    }

    pub fn subtract(&mut self, key: &[u8], value: &[u8]) {
        self.count(key, value, u64::wrapping_sub);
    }

    pub fn bytes(&self) -> u64 {
        self.0.values().fold(0, |total, sum| total.saturating_add(sum.bytes))
    }

    pub fn agree_on(&self, other: &Self, table: &str) -> bool {
        self.0.get(table.as_bytes()) == other.0.get(table.as_bytes())
    }

    fn count(&mut self, key: &[u8], value: &[u8], combine: fn(u64, u64) -> u64) {
        let table = key.split(|&byte| byte == b'/').next().unwrap_or_default();
        if table == TOTALS.name().as_bytes() {
            return;
        }
        let hash = Sha256::new().chain_update((key.len() as u64).to_be_bytes()).chain_update(key).chain_update(value);
        let hash = u64::from_be_bytes(*hash.finalize().first_chunk().expect("8 of 32 bytes"));
        let sum = self.0.entry(table.to_vec()).or_default();
        sum.bytes = combine(sum.bytes, (key.len() + value.len()) as u64);
        sum.checksum = combine(sum.checksum, hash);
        if *sum == Sum::default() {
            self.0.remove(table);
        }
    }
}

/// A pass over every row in order, while commits go on. It adds each row up as it was when the pass began.
#[derive(Default)]
pub(super) struct Scan {
    pub found: Sums,
    /// Every change since the pass began.
    pub changes: Vec<Change>,
    reached: Vec<u8>,
    /// Rows that changed before the pass came to them, and were added up then.
    counted_early: HashSet<Vec<u8>>,
}

impl Scan {
    pub fn reach(&mut self, key: &[u8], value: &[u8]) {
        if !self.counted_early.contains(key) {
            self.found.add(key, value);
        }
        key.clone_into(&mut self.reached);
    }

    pub fn before_change(&mut self, key: &[u8], old: Option<&[u8]>) {
        if *key > *self.reached
            && self.counted_early.insert(key.to_vec())
            && let Some(old) = old
        {
            self.found.add(key, old);
        }
    }
}
