//! The styles of play that the levels for people are made of.
//!
//! The weights give each level its mean score, which `tests/strength.rs` checks.

/// One way of playing. The player builds along the top edge, from the left corner.
///
/// Each number is the weight of one term in the *utility* of a move. The module `utility` defines
/// the terms.
pub(super) struct Style {
    /// Whether the player stays with one corner, even after its large tiles have been forced out of
    /// it, as most people do. Otherwise it changes to the corner that they are nearest.
    pub(super) has_fixed_corner: bool,
    /// Whether the rows below the top one may grow in either direction, and not only to the left.
    pub(super) snakes: bool,

    // Rewards.
    pub(super) empty_cells: i16,
    pub(super) pairs: i16,
    pub(super) chains: i16,
    pub(super) corner: i16,

    // Penalties.
    pub(super) disorder: i16,
    pub(super) roughness: i16,
    pub(super) jam: i16,
    /// The penalty for moving down, which pulls the large tiles off their edge.
    pub(super) down: i16,
    /// The penalty for moving right, which pulls the large tiles out of their corner.
    pub(super) right: i16,

    /// The typical size of the random error in each move's utility.
    pub(super) noise: i16,
}

/// A level has this many styles.
pub(super) const STYLES_A_LEVEL: usize = 3;

pub(super) type Styles = [Style; STYLES_A_LEVEL];

/// The base of every style: a player who cares for nothing.
const INDIFFERENT: Style = Style {
    has_fixed_corner: false,
    snakes: false,
    empty_cells: 0,
    pairs: 0,
    chains: 0,
    corner: 0,
    disorder: 0,
    roughness: 0,
    jam: 0,
    down: 0,
    right: 0,
    noise: 0,
};

/// A beginner pushes its tiles toward a corner, and does not line up pairs.
pub(super) static BEGINNER: Styles = [
    Style {
        disorder: 10,
        noise: 10,
        ..INDIFFERENT
    },
    Style {
        has_fixed_corner: true,
        disorder: 10,
        noise: 10,
        ..INDIFFERENT
    },
    // This one presses two keys for as long as they work.
    Style {
        has_fixed_corner: true,
        empty_cells: 50,
        down: 750,
        right: 175,
        noise: 15,
        ..INDIFFERENT
    },
];

/// A casual player keeps some order and lines up pairs, but sees no further.
pub(super) static CASUAL: Styles = [
    Style {
        empty_cells: 50,
        pairs: 7,
        corner: 1,
        disorder: 5,
        roughness: 7,
        down: 375,
        right: 12,
        noise: 15,
        ..INDIFFERENT
    },
    // This one cares for its corner above all.
    Style {
        has_fixed_corner: true,
        empty_cells: 20,
        pairs: 3,
        corner: 9,
        disorder: 1,
        roughness: 1,
        down: 2250,
        noise: 5,
        ..INDIFFERENT
    },
    // This one keeps a tidy board, and shuns no direction.
    Style {
        empty_cells: 75,
        pairs: 8,
        disorder: 5,
        roughness: 5,
        noise: 8,
        ..INDIFFERENT
    },
];

const GOOD_AND_TIDY: Style = Style {
    snakes: true,
    empty_cells: 20,
    pairs: 6,
    chains: 10,
    disorder: 4,
    jam: 35,
    noise: 2,
    ..INDIFFERENT
};

/// A good player errs less, prepares chains of merges, and sees a jam coming. The three differ as
/// the casual ones do.
pub(super) static GOOD: Styles = [
    Style {
        chains: 14,
        corner: 1,
        roughness: 1,
        down: 40,
        ..GOOD_AND_TIDY
    },
    Style {
        has_fixed_corner: true,
        corner: 2,
        roughness: 1,
        jam: 100,
        down: 750,
        ..GOOD_AND_TIDY
    },
    GOOD_AND_TIDY,
];
