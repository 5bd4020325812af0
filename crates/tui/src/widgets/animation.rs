//! Works out how far the animation of a move has got at a given time.
//!
//! The game has already made the move, so an animation can be dropped at any point.

use std::time::{Duration, Instant};

use twenty48_core::Turn;

/// How long a move's animation takes. It is short, so that it ends before most players' next key.
pub(crate) const LENGTH: Duration = Duration::from_millis(110);
/// The time between frames, which gives an animation ten of them.
pub(crate) const FRAME: Duration = Duration::from_millis(11);
/// The share of the animation's time in which tiles slide. In the rest, merged tiles swell and the
/// new tile appears.
const SLIDING_SHARE: f32 = 0.55;

pub(crate) struct Animation {
    turn: Turn,
    start: Instant,
    length: Duration,
}

pub(crate) enum Phase {
    /// The old tiles are this far along their paths, from 0 to 1.
    Sliding(Turn, f32),
    /// The merged tiles swell, and the new tile has grown this far, from 0 to 1.
    Settling(Turn, f32),
}

impl Animation {
    pub(crate) fn new(turn: Turn, start: Instant, length: Duration) -> Self {
        Self {
            turn,
            start,
            length,
        }
    }

    /// Returns what to draw at `now`, or `None` once the animation has ended.
    pub(crate) fn phase(&self, now: Instant) -> Option<Phase> {
        // The time runs from 0 to 1. It is one frame ahead, so that the first frame shows movement.
        let time = (now - self.start + FRAME).div_duration_f32(self.length);
        if time < SLIDING_SHARE {
            // The tiles slow down as they arrive.
            let eased = 1.0 - (1.0 - time / SLIDING_SHARE).powf(1.5);
            Some(Phase::Sliding(self.turn, eased))
        } else if time < 1.0 {
            let grown = (time - SLIDING_SHARE) / (1.0 - SLIDING_SHARE);
            Some(Phase::Settling(self.turn, grown))
        } else {
            None
        }
    }
}
