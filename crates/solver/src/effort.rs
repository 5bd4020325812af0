//! How much search the solver spends on a move.

use crate::search::Budget;

/// How hard the solver thinks. The effort makes no difference on 3x3, or to a simulated player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// The solver searches least, which suits simulating many games.
    Quick,
    /// The solver searches about ten times as much, which suits hints.
    #[default]
    Normal,
    /// The solver searches over ten times as much again. This effort has not been shown to score
    /// more than `Normal`.
    Deep,
}

impl Effort {
    pub(crate) fn budget(self) -> Budget {
        match self {
            Self::Quick => Budget::QUICK,
            Self::Normal => Budget::NORMAL,
            Self::Deep => Budget::DEEP,
        }
    }
}
