//! Lets a caller follow the progress of slow work, and cancel it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::ReviewedGame;

/// How far the reviewing has got.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The number of moves that have been judged.
    pub done: usize,
    /// The number of moves to judge in all.
    pub total: usize,
    /// The review so far of the game that was asked about, so that it can be shown early.
    pub review: Option<Arc<ReviewedGame>>,
    /// Whether that review is complete, and the counts are those of the player's other games.
    pub is_on_other_games: bool,
}

/// A flag that cancels slow work, and a callback that follows its progress.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    /// Once this is set, the work returns as soon as it can, and its result is incomplete.
    pub cancel: &'a AtomicBool,
    /// The work calls this from time to time, to report how far it has got.
    pub on_progress: &'a dyn Fn(Progress),
}

impl Watch<'_> {
    /// Returns a watch for a caller that just waits.
    pub fn none() -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            cancel: &NEVER,
            on_progress: &|_| {},
        }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }
}
