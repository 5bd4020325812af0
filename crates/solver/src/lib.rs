//! Chooses and judges 2048 moves. The solver is given boards only, so it cannot see the tiles to
//! come.
//!
//! ```
//! use twenty48_core::Game;
//! use twenty48_solver::{Effort, Solver};
//!
//! let mut game = Game::new(4, 7)?;
//! let mut solver = Solver::new(Effort::Quick);
//! while let Some(direction) = solver.best_move(game.board()).filter(|_| !game.board().is_won()) {
//!     game.play(direction);
//! }
//! assert_eq!(game.board().top_tile(), 2048);
//! # Ok::<(), twenty48_core::BoardError>(())
//! ```

// Some private items are `pub` so that the `training` module can re-export them.
#![cfg_attr(not(feature = "training"), allow(unreachable_pub))]

mod analysis;
mod bits;
mod effort;
mod engine;
mod level;
mod odds;
mod review;
mod search;
mod skill;
mod solver;

pub use analysis::Analysis;
pub use effort::Effort;
#[cfg(feature = "training")]
#[doc(hidden)]
pub use engine::training;
pub use level::Level;
pub use review::{
    Assessment, Cause, Habit, Mistake, Purpose, Reason, Review, Reviewer, Symmetry, Verdict,
};
pub use review::{avoided_direction, moves_of, own_moves_of, review, review_at, review_until};
// The hidden items serve twenty48's other crates, and may change in any release.
#[doc(hidden)]
pub use review::{Find, Idea, JUDGE_VERSION, RuleCount, risk_gap, risk_in_words};
pub use skill::Skill;
pub use solver::Solver;
