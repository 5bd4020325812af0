//! A move on its way to the screen. The game is already past it, so it can be dropped at any time.

use std::time::{Duration, Instant};

use twenty48_core::{Board, Cell, Path, Turn};

pub(crate) const LENGTH: Duration = Duration::from_millis(110);
pub(crate) const FRAME: Duration = Duration::from_millis(11);
/// The share of the time in which tiles slide. In the rest, they pop and appear.
const SLIDING: f32 = 0.55;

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
    /// Merged tiles swell, and the new one has grown this far.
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

    /// `None` once it has ended.
    pub(crate) fn phase(&self, now: Instant) -> Option<Phase<'_>> {
        // One frame ahead, so that the very first already answers the key.
        let time = (now - self.start + FRAME).div_duration_f32(self.length);
        if time < SLIDING {
            let eased = 1.0 - (1.0 - time / SLIDING).powf(1.5);
            Some(Phase::Sliding {
                before: &self.turn.before,
                paths: &self.paths,
                progress: eased,
            })
        } else if time < 1.0 {
            Some(Phase::Settling {
                merged: self.turn.merges().iter().map(|merge| merge.to).collect(),
                spawn: (self.turn.spawn.row, self.turn.spawn.col),
                progress: (time - SLIDING) / (1.0 - SLIDING),
            })
        } else {
            None
        }
    }
}
