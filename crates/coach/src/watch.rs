//! Lets a caller follow the progress of slow work, and cancel it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::ReviewedGame;

/// How far some slow work has got.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// What is being done.
    pub work: Work,
    /// The number of files or moves that are done.
    pub done: usize,
    /// The number of files or moves in all.
    pub total: usize,
    /// The review so far of the game that was asked about, so that it can be shown early.
    pub review: Option<Arc<ReviewedGame>>,
}

/// The parts of a request that take time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Work {
    /// Reading the files of the stored games.
    #[default]
    Listing,
    /// Judging the moves of the game that was asked about.
    Game,
    /// Judging the moves of several games.
    OtherGames,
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

    pub(crate) fn report(
        &self,
        work: Work,
        done: usize,
        total: usize,
        review: Option<Arc<ReviewedGame>>,
    ) {
        (self.on_progress)(Progress {
            work,
            done,
            total,
            review,
        });
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }
}
