//! How much search a board gets. Budgets never count time, so that answers repeat.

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
            Self::Quick => Budget { base: 50, limit: 10_000 },
            Self::Normal => Budget { base: 800, limit: 50_000 },
            Self::Deep => Budget { base: 12_000, limit: 2_000_000 },
        }
    }
}

/// For the trials of one move that is studied with the network.
pub(crate) const TRIAL_NODES: u64 = 45_000;

/// How closely the moves of a board are rated.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Care {
    /// For every move of a game.
    Glance,
    /// For a move that may be a mistake, and for `analyse`.
    Study,
}

impl Care {
    pub(crate) fn budget(self) -> Budget {
        match self {
            Self::Glance => Budget { base: 40, limit: 1500 },
            Self::Study => Budget { base: 100, limit: 10_000 },
        }
    }

    /// For the trials of one move, where there is no network and so no other estimate.
    pub(crate) fn handmade_nodes(self) -> u64 {
        match self {
            Self::Glance => 1500,
            Self::Study => 70_000,
        }
    }
}
