//! What searches keep from one board to the next, as it takes a moment to set up.

use super::Cost;
use super::transpositions::TranspositionTable;
use super::tuning::Budget;
use crate::bits::scramble;

const RECENT_BITS: u32 = 15;

#[derive(Default)]
pub(crate) struct Memory {
    /// A small one and a large one. The budget picks, as their size has a say in the answer.
    transpositions: [Option<TranspositionTable>; 2],
    recent: Option<EvaluationCache>,
}

impl Memory {
    pub(crate) fn for_search(
        &mut self,
        budget: Budget,
    ) -> (&mut TranspositionTable, &mut EvaluationCache) {
        let is_deep = budget.base >= Budget::DEEP.base;
        let new = || TranspositionTable::new(if is_deep { 18 } else { 15 });
        let recent = || EvaluationCache(vec![(0, 0); 1 << RECENT_BITS].into());
        (
            self.transpositions[usize::from(is_deep)].get_or_insert_with(new),
            self.recent.get_or_insert_with(recent),
        )
    }
}

/// The 4x4 network's last answers. Many new tiles slide into the same board.
pub(crate) struct EvaluationCache(Box<[(u64, Cost)]>);

impl EvaluationCache {
    #[inline(always)]
    pub(crate) fn get_or(&mut self, key: u64, cost: impl FnOnce() -> Cost) -> Cost {
        let slot = &mut self.0[(scramble(key) >> (64 - RECENT_BITS)) as usize];
        if slot.0 != key {
            *slot = (key, cost());
        }
        slot.1
    }
}
