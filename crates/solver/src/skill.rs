//! How well someone plays, from their moves alone.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use twenty48_core::{Board, Direction};

use crate::Level;
use crate::engine::{self, Work};
use crate::search::Memory;

/// Of more moves than this, an even sample is taken.
const SAMPLE: usize = 2000;
/// The accuracy from which a game fits each level. The advice benchmark shows where players fall.
const LEVELS: [(f64, Level); 2] = [(0.93, Level::Solver), (0.78, Level::Good)];
/// A few moves prove little, so the level counts this many more at a casual player's accuracy.
const DOUBT: (f64, f64) = (30.0, 0.5);

/// How well some moves were played. It does not depend on the [`Effort`](crate::Effort).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skill {
    /// From 0 to 1. A move as good as the solver's counts 1, one that is clearly worse 0, a
    /// blunder less than that, and a forced one not at all.
    pub accuracy: f64,
    /// The level that fits.
    pub level: Level,
}

impl Skill {
    /// From each board and the move played on it, of one game or of several.
    pub fn of(moves: &[(Board, Direction)]) -> Self {
        let sample = moves
            .par_iter()
            .step_by(moves.len().div_ceil(SAMPLE).max(1));
        let slip = |memory: &mut Memory, (board, played): &(Board, Direction)| {
            let mut work = Work {
                memory,
                cancel: &AtomicBool::new(false),
            };
            engine::pick(board, Level::Solver).slip(board, *played, &mut work)
        };
        let slips: Vec<f64> = sample
            .with_min_len(250)
            .map_init(Memory::default, slip)
            .flatten()
            .collect();
        let (count, good) = (
            slips.len() as f64,
            slips.iter().map(|slip| 1.0 - slip).sum::<f64>(),
        );
        let proven = (good + DOUBT.0 * DOUBT.1) / (count + DOUBT.0);
        let level = LEVELS
            .iter()
            .find(|(least, _)| proven >= *least)
            .map_or(Level::Casual, |it| it.1);
        Self {
            accuracy: if slips.is_empty() {
                1.0
            } else {
                (good / count).max(0.0)
            },
            level: moves.first().map_or(level, |(board, _)| level.on(board)),
        }
    }
}
