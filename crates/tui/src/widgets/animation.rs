//! Works out how far the animation of a move has got at a given time.
//!
//! The game has already made the move, so an animation can be dropped at any point.

use std::time::{Duration, Instant};

use twenty48_core::{Board, Cell, Path, Turn};

/// How long a move's animation takes. It is short, so that it ends before most players' next key.
pub(crate) const LENGTH: Duration = Duration::from_millis(110);
/// The time between frames, which gives an animation ten of them.
pub(crate) const FRAME: Duration = Duration::from_millis(11);
/// The share of the animation's time in which tiles slide. In the rest, merged tiles swell and the
/// new tile appears.
const SLIDING_SHARE: f32 = 0.55;

pub(crate) struct Animation {
    turn: Turn,
    paths: Vec<Path>,
    start: Instant,
    length: Duration,
}

pub(crate) enum Phase<'a> {
    /// The old tiles are this far along their paths, from 0 to 1.
    Sliding {
        before: &'a Board,
        paths: &'a [Path],
        progress: f32,
    },
    /// The merged tiles swell, and the new tile has grown this far, from 0 to 1.
    Settling {
        merged: Vec<Cell>,
        spawn: Cell,
        progress: f32,
    },
}

impl Animation {
    pub(crate) fn new(turn: Turn, start: Instant, length: Duration) -> Self {
        Self {
            turn,
            paths: turn.before.paths(turn.direction),
            start,
            length,
        }
    }

    /// Returns what to draw at `now`, or `None` once the animation has ended.
    pub(crate) fn phase(&self, now: Instant) -> Option<Phase<'_>> {
        // The time runs from 0 to 1. It is one frame ahead, so that the first frame shows movement.
        let time = (now - self.start + FRAME).div_duration_f32(self.length);
        if time < SLIDING_SHARE {
            // The tiles slow down as they arrive.
            let eased = 1.0 - (1.0 - time / SLIDING_SHARE).powf(1.5);
            Some(Phase::Sliding {
                before: &self.turn.before,
                paths: &self.paths,
                progress: eased,
            })
        } else if time < 1.0 {
            Some(Phase::Settling {
                merged: self.turn.merges().iter().map(|merge| merge.to).collect(),
                spawn: (self.turn.spawn.row, self.turn.spawn.col),
                progress: (time - SLIDING_SHARE) / (1.0 - SLIDING_SHARE),
            })
        } else {
            None
        }
    }
}
