//! How much search a position gets. Budgets are in nodes, never time, so answers repeat.

use twenty48_core::Board;

/// How hard the solver thinks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// For simulating many games.
    Quick,
    /// For hints.
    #[default]
    Normal,
    /// For the highest scores.
    Deep,
}

#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Nodes for a calm position.
    pub(crate) base: f32,
    /// No search goes past this many nodes.
    pub(crate) limit: u64,
    pub(crate) table_bits: u32,
}

impl From<Effort> for Budget {
    fn from(effort: Effort) -> Self {
        match effort {
            Effort::Quick => Self { base: 20.0, limit: 100_000, table_bits: 14 },
            Effort::Normal => Self { base: 250.0, limit: 350_000, table_bits: 17 },
            Effort::Deep => Self { base: 1600.0, limit: 4_500_000, table_bits: 19 },
        }
    }
}

impl Budget {
    /// The nodes after which no deeper search is begun. Games are lost in a few
    /// hard stretches, so nearly all effort goes there: to boards that are
    /// `crowded`, where the search meets lost games, and where the `lead` of the
    /// best move is small.
    pub(crate) fn nodes(&self, crowded: u32, lost_share: f32, lead: f32) -> f32 {
        let calm = (0..crowded).fold(self.base, |nodes, _| nodes * 1.85);
        calm * (1.0 + 45.0 * lost_share.sqrt()) / (1.0 + lead / 15_000.0)
    }
}

/// The cells held by tiles from 128 up, which will not merge away soon. A board larger than
/// 4x4 has spare cells to hold some; 3x3 is tight from the start.
pub(crate) fn crowding(board: &Board) -> u32 {
    let room = board.cells().filter(|&(row, col)| board.tile(row, col) < 128).count();
    let comfortable: u32 = if board.size() == 3 { 12 } else { 16 };
    comfortable.saturating_sub(room as u32)
}
