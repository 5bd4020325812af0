//! The costs of boards that a search has been through already.

use crate::bits::scramble;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    cost: u32,
    search: u16,
    depth: u16,
}

/// Each search starts afresh, so that no answer depends on an earlier question.
pub(crate) struct TranspositionTable {
    entries: Vec<Entry>,
    search: u16,
    shift: u32,
}

impl TranspositionTable {
    pub(crate) fn new(bits: u32) -> Self {
        Self {
            entries: vec![Entry::default(); 1 << bits],
            search: 0,
            shift: 64 - bits,
        }
    }

    pub(crate) fn forget(&mut self) {
        if self.search == u16::MAX {
            self.entries.fill(Entry::default());
            self.search = 0;
        }
        self.search += 1;
    }

    /// The cost of a board, if it was searched with about this `reach` or more.
    #[inline]
    pub(crate) fn get(&self, key: u64, reach: u64) -> Option<u32> {
        let entry = self.entries[self.slot(key)];
        (entry.key == key && entry.search == self.search && entry.depth >= depth(reach))
            .then_some(entry.cost)
    }

    #[inline]
    pub(crate) fn set(&mut self, key: u64, reach: u64, cost: u32) {
        let slot = self.slot(key);
        self.entries[slot] = Entry {
            key,
            cost,
            search: self.search,
            depth: depth(reach),
        };
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        (scramble(key) >> self.shift) as usize
    }
}

#[inline]
fn depth(reach: u64) -> u16 {
    (reach | 1).ilog2() as u16
}
