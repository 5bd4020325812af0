//! What `twenty48-trainer` needs in order to learn weights that the engines read in the same way.

pub use super::packing::{UNITS_PER_LOG_ODDS, pack, unpack};
pub use super::rollout::{HORIZON, spawn};
pub use crate::bits::tile_sum;
pub use crate::odds::{CHANCE_OF_FOUR, CHANCE_OF_TWO};
pub use crate::search::SearchBoard;

/// The solver's 4x4 value network.
pub mod network {
    pub use crate::engine::network::features::{WEIGHTS, for_each};
}

/// The 3x3 board and its two networks.
pub mod small {
    pub use crate::engine::small::SmallBoard;
    pub use crate::engine::small::features::{POLICY_BITS, RISK_BITS, for_each};
}
