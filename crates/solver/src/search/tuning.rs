//! The constants that steer the search. The search was tuned on the `stages` benchmark.
//!
//! A node's *mass* is the probability of reaching it, discounted for its depth and scaled to an
//! integer. Budgets count nodes and never time, so that the same board always gives the same
//! answer.

/// A branch ends at a decision node with less mass than this.
pub(super) const PROBABILITY_THRESHOLD: u64 = 256;
/// The mass that each move at the root gets in the first iteration.
pub(super) const FIRST_MASS: u64 = 1024;
/// Each iteration has this many times the mass of the one before.
pub(super) const MASS_GROWTH: u64 = 4;
/// The search ends after this many iterations, even if it has budget left.
pub(super) const MOST_ITERATIONS: u32 = 12;
/// A chance node passes on this many eighths of its mass. If it passed on all of it, a branch on
/// which there is always one empty cell would never end.
pub(super) const MASS_KEPT_EIGHTHS: u64 = 5;
/// With at least this many empty cells, the last new tile of a branch is assumed to be a 2. That
/// halves the number of leaves, and one 4 cannot end the game on such a board.
pub(super) const EMPTY_CELLS_TO_IGNORE_FOURS: u64 = 3;
/// In the first iteration, the pruning margin at the root is this many times that inside the tree.
pub(super) const FIRST_ROOT_MARGIN: u64 = 4;
/// Each further iteration keeps this many eighths of the pruning margin at the root.
pub(super) const ROOT_MARGIN_KEPT_EIGHTHS: u64 = 5;

/// How much search a board gets, in decision nodes.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// A usual board gets about this many nodes. The evaluation gives a dangerous one more.
    pub(crate) base: u64,
    /// The search is abandoned after this many nodes, or fewer if its evaluation is slower than the
    /// 4x4 network. The `solver` benchmark measures the longest wait that results.
    pub(crate) limit: u64,
}

impl Budget {
    /// The budget of `Effort::Quick`.
    pub(crate) const QUICK: Self = Self {
        base: 24,
        limit: 10_000,
    };
    /// The budget of `Effort::Normal`.
    pub(crate) const NORMAL: Self = Self {
        base: 520,
        limit: 50_000,
    };
    /// The budget of `Effort::Deep`.
    pub(crate) const DEEP: Self = Self {
        base: 7500,
        limit: 2_000_000,
    };
    /// The budget of `Pass::Rough`, which rates every move of a game.
    pub(crate) const ROUGH_RATING: Self = Self {
        base: 40,
        limit: 1500,
    };
    /// The budget of `Pass::Careful`, which rates only a few boards.
    pub(crate) const CAREFUL_RATING: Self = Self {
        base: 100,
        limit: 10_000,
    };
    /// No search at all, so the moves are ranked by the evaluation of their afterstates.
    pub(crate) const NO_LOOKAHEAD: Self = Self { base: 0, limit: 0 };
    /// The smallest search. It chooses the moves of rollouts, and compares a player's move
    /// with the best one for their accuracy.
    pub(crate) const ONE_ITERATION: Self = Self {
        base: 0,
        limit: u64::MAX,
    };
}
