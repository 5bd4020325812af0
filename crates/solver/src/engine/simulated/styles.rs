//! The styles of play that the levels for people are made of.

use super::policy::{Corner, Policy};

/// One way of playing.
#[derive(Clone, Copy)]
pub struct Style {
    /// The name by which the trainer reports on the style.
    #[cfg_attr(not(feature = "training"), expect(dead_code))]
    pub name: &'static str,
    /// How the player rates a move.
    pub policy: Policy,
    /// Whether the player stays with one corner.
    pub corner: Corner,
}

// These are indices into `STYLES`.
pub(super) const CASUAL: usize = 0;
pub(super) const TWO_KEYS: usize = 1;
pub(super) const ONE_CORNER: usize = 2;
pub(super) const TIDY: usize = 3;
pub(super) const GOOD: usize = 4;
pub(super) const GOOD_ONE_CORNER: usize = 5;
pub(super) const GOOD_TIDY: usize = 6;
pub(super) const BEGINNER: usize = 7;

/// Every style. `weights.bin` holds one value network for each, in this order.
pub const STYLES: [Style; 8] = [
    Style {
        name: "casual",
        policy: Policy::CASUAL,
        corner: Corner::Any,
    },
    Style {
        name: "two keys",
        policy: Policy {
            monotonicity: 0,
            smoothness: 0,
            pair: 0,
            corner: 0,
            down_penalty: 3000,
            right_penalty: 700,
            ..Policy::CASUAL
        },
        corner: Corner::Fixed,
    },
    Style {
        name: "one corner",
        policy: Policy {
            empty_cell: 40,
            pair: 5,
            monotonicity: 2,
            smoothness: 5,
            corner: 8,
            down_penalty: 9000,
            right_penalty: 0,
            noise: 20,
            ..Policy::CASUAL
        },
        corner: Corner::Fixed,
    },
    Style {
        name: "tidy",
        policy: Policy {
            empty_cell: 150,
            pair: 30,
            smoothness: 20,
            corner: 0,
            down_penalty: 0,
            right_penalty: 0,
            noise: 30,
            ..Policy::CASUAL
        },
        corner: Corner::Any,
    },
    Style {
        name: "good",
        policy: Policy::GOOD,
        corner: Corner::Any,
    },
    Style {
        name: "good, one corner",
        policy: Policy {
            empty_cell: 35,
            pair: 95,
            monotonicity: 10,
            smoothness: 25,
            corner: 3,
            down_penalty: 3000,
            ..Policy::GOOD
        },
        corner: Corner::Fixed,
    },
    Style {
        name: "good, tidy",
        policy: Policy {
            empty_cell: 60,
            pair: 90,
            smoothness: 6,
            corner: 0,
            down_penalty: 0,
            ..Policy::GOOD
        },
        corner: Corner::Any,
    },
    Style {
        name: "beginner",
        policy: Policy::BEGINNER,
        corner: Corner::Any,
    },
];
