//! How much search the solver spends on a move.

use crate::search::Budget;

/// How hard the solver thinks. It makes no difference on 3x3, or to a simulated player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effort {
    /// The least search, for simulating many games.
    Quick,
    /// About ten times as much search, for hints.
    #[default]
    Normal,
    /// Over ten times as much again. It has not been shown to score more than `Normal`.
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
