use crate::search::Budget;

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

impl Effort {
    pub(crate) fn budget(self) -> Budget {
        match self {
            Self::Quick => Budget::QUICK,
            Self::Normal => Budget::NORMAL,
            Self::Deep => Budget::DEEP,
        }
    }
}
