//! The tables that a solver keeps from one search to the next, because allocating them takes longer
//! than most searches do.

use super::Cost;
use super::transpositions::TranspositionTable;
use super::tuning::Budget;
use crate::bits::scramble;

// Each table has 2 to the power of this many entries, of 16 bytes each.
const SMALL_TABLE_BITS: u32 = 15;
const LARGE_TABLE_BITS: u32 = 18;
const CACHE_BITS: u32 = 15;

/// A solver's tables. Each is allocated when a search first needs it.
#[derive(Default)]
pub(crate) struct Memory {
    small_table: Option<TranspositionTable>,
    large_table: Option<TranspositionTable>,
    cache: Option<EvaluationCache>,
}

/// The tables for one search.
pub(crate) struct Tables<'a> {
    pub(crate) transpositions: &'a mut TranspositionTable,
    pub(crate) cache: &'a mut EvaluationCache,
}

impl Memory {
    /// Returns the tables for a search with this `budget`.
    ///
    /// The size of the transposition table can change the answer. So the budget alone picks the
    /// size, even if a larger table is there already.
    pub(crate) fn tables(&mut self, budget: Budget) -> Tables<'_> {
        let (table, bits) = if budget.base >= Budget::DEEP.base {
            (&mut self.large_table, LARGE_TABLE_BITS)
        } else {
            (&mut self.small_table, SMALL_TABLE_BITS)
        };
        Tables {
            transpositions: table.get_or_insert_with(|| TranspositionTable::new(bits)),
            cache: self.cache.get_or_insert_with(EvaluationCache::new),
        }
    }
}

/// The 4x4 network's latest answers. The cache pays because different new tiles often slide into
/// the same afterstate.
pub(crate) struct EvaluationCache(Box<[CachedCost]>);

/// An unused entry has the key 0. That is the empty board, which is never an afterstate.
#[derive(Clone, Copy, Default)]
struct CachedCost {
    key: u64,
    cost: Cost,
}

impl EvaluationCache {
    fn new() -> Self {
        Self(vec![CachedCost::default(); 1 << CACHE_BITS].into())
    }

    /// Returns the cost of the board with this `key`, and calls `evaluate` if it is not cached.
    #[inline(always)]
    pub(crate) fn get_or(&mut self, key: u64, evaluate: impl FnOnce() -> Cost) -> Cost {
        let entry = &mut self.0[(scramble(key) >> (64 - CACHE_BITS)) as usize];
        if entry.key != key {
            *entry = CachedCost {
                key,
                cost: evaluate(),
            };
        }
        entry.cost
    }
}
