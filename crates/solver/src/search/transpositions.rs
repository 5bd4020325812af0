//! The transposition table, which saves a search from valuing the same afterstate twice.

use super::Cost;
use crate::bits::scramble;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    cost: Cost,
    /// The entry counts only while this is the table's own generation.
    generation: u16,
    /// How deeply the afterstate was searched, as [`depth`] gives it.
    depth: u16,
}

/// A hash table with one entry in each slot. A new entry always replaces the old one.
pub(crate) struct TranspositionTable {
    entries: Vec<Entry>,
    generation: u16,
    /// A hash is shifted right by this many bits to give a slot.
    shift: u32,
}

impl TranspositionTable {
    /// Allocates a table with 2 to the power of `bits` entries.
    pub(super) fn new(bits: u32) -> Self {
        Self {
            entries: vec![Entry::default(); 1 << bits],
            generation: 0,
            shift: 64 - bits,
        }
    }

    /// Forgets every entry, so that no answer depends on an earlier question. Starting a new
    /// generation does that without writing to the whole table.
    pub(super) fn clear(&mut self) {
        if self.generation == u16::MAX {
            self.entries.fill(Entry::default());
            self.generation = 0;
        }
        self.generation += 1;
    }

    /// Returns the cost of an afterstate, if it was searched with about this much `mass` or more.
    #[inline]
    pub(super) fn get(&self, key: u64, mass: u64) -> Option<Cost> {
        let entry = self.entries[self.slot(key)];
        (entry.key == key && entry.generation == self.generation && entry.depth >= depth(mass))
            .then_some(entry.cost)
    }

    #[inline]
    pub(super) fn set(&mut self, key: u64, mass: u64, cost: Cost) {
        let slot = self.slot(key);
        self.entries[slot] = Entry {
            key,
            cost,
            generation: self.generation,
            depth: depth(mass),
        };
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        (scramble(key) >> self.shift) as usize
    }
}

/// Returns the base-2 logarithm of a probability mass, so that similar masses count as one depth.
#[inline]
fn depth(mass: u64) -> u16 {
    (mass | 1).ilog2() as u16
}
