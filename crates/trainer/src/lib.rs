//! Learns the weights of all the solver's networks. Run it as `cargo xtask train`; docs/solver.md
//! describes the methods.
//!
//! There are two trainers: `network` for the 4x4 value network, and `small` for 3x3, which learns
//! from [`Exact`]. Each takes its features from the solver's `training` module, so both crates read
//! the weights alike.

mod exact;
mod files;
mod learner;
mod network;
mod options;
mod run;
mod small;

pub use exact::{Exact, Value};
pub use options::Options;
