//! The starter set: one position for each of the coach's rules, for a player with no games yet.

use std::sync::atomic::AtomicBool;

use twenty48_core::Position;
use twenty48_solver::{Cause, Effort, Level, Solver};

use super::CoachPosition;

/// A moment in a seeded game of the simulated casual player, at which one rule decides the move.
struct Lesson {
    cause: Cause,
    seed: u64,
    /// How many moves of that game lead to the position.
    moves: usize,
}

/// In each of these, exactly one move is acceptable, and it is the one move that the rule allows.
/// `tests/coach.rs` checks that.
const LESSONS: [Lesson; 5] = [
    Lesson {
        cause: Cause::Corner,
        seed: 21,
        moves: 221,
    },
    Lesson {
        cause: Cause::Order,
        seed: 0,
        moves: 418,
    },
    Lesson {
        cause: Cause::Merge,
        seed: 5,
        moves: 286,
    },
    Lesson {
        cause: Cause::Space,
        seed: 14,
        moves: 316,
    },
    Lesson {
        cause: Cause::Fatal,
        seed: 10,
        moves: 283,
    },
];

/// Each rule with the position that teaches it, beginning with the corner.
pub(super) fn positions() -> Vec<(Cause, CoachPosition)> {
    let mut solver = Solver::new(Effort::Quick).with_level(Level::Casual);
    LESSONS
        .iter()
        .map(|lesson| (lesson.cause, lesson.position(&mut solver)))
        .collect()
}

impl Lesson {
    fn position(&self, solver: &mut Solver) -> CoachPosition {
        let never = AtomicBool::new(false);
        let mut position = Position::new(4, self.seed).expect("4 is a size");
        for moves in 0..self.moves {
            if let Some(direction) = solver.play(position.board(), self.seed, moves, &never) {
                position.play(direction);
            }
        }
        CoachPosition {
            board: *position.board(),
            number: self.moves + 1,
            level: Level::Casual,
            effort: Effort::Quick,
            avoided: None,
        }
    }
}
