//! The settings that both trainers take.

use std::path::PathBuf;

pub(crate) const MILLION: u64 = 1_000_000;

/// The settings of one training run.
pub(crate) struct Run {
    /// Each network learns from this many moves.
    pub(crate) moves: u64,
    /// The result is scored over this many games.
    pub(crate) games: u64,
    /// The packed weights are written to this file.
    pub(crate) out: PathBuf,
}
