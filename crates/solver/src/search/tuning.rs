//! Every figure that steers the search. Budgets never count time, so that answers repeat.

/// A line's *reach* is shared out among the tiles that may come, until too little is left.
pub(super) struct Tuning {
    /// A line ends below this reach.
    pub(super) least_reach: u64,
    /// The reach of the first pass.
    pub(super) first_reach: u64,
    /// How many times further each next pass goes.
    pub(super) further: u64,
    pub(super) passes: u32,
    /// The eighths of its reach that a line keeps at each move. With all eight, a line with one
    /// empty cell would never end.
    pub(super) kept_eighths: u64,
    /// With this many empty cells, the last new tile of a line is taken to be a 2.
    pub(super) roomy: u64,
    /// The first pass searches the moves within this many times the evaluation's own margin.
    pub(super) first_margin: u64,
    /// The eighths of that margin that each next pass keeps, as the costs become surer.
    pub(super) margin_eighths: u64,
}

pub(super) const TUNING: Tuning = Tuning {
    least_reach: 256,
    first_reach: 1024,
    further: 4,
    passes: 12,
    kept_eighths: 5,
    roomy: 3,
    first_margin: 4,
    margin_eighths: 5,
};

/// How much search a board gets, in nodes.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// About what a usual board gets. The evaluation gives a dangerous one more.
    pub(crate) base: u64,
    /// A pass is given up when the search has taken the time of this many of the network's nodes.
    pub(crate) limit: u64,
}

impl Budget {
    pub(crate) const QUICK: Self = Self {
        base: 24,
        limit: 10_000,
    };
    pub(crate) const NORMAL: Self = Self {
        base: 520,
        limit: 50_000,
    };
    pub(crate) const DEEP: Self = Self {
        base: 7500,
        limit: 2_000_000,
    };
    /// For rating every move of a game, and for rating one closely.
    pub(crate) const QUICK_RATING: Self = Self {
        base: 40,
        limit: 1500,
    };
    pub(crate) const CAREFUL_RATING: Self = Self {
        base: 100,
        limit: 10_000,
    };
    /// For the moves of a trial.
    pub(crate) const NO_LOOKAHEAD: Self = Self { base: 0, limit: 0 };
    pub(crate) const ONE_ITERATION: Self = Self {
        base: 0,
        limit: u64::MAX,
    };
}
