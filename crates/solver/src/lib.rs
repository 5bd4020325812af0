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
mod shape;
mod skill;
mod solver;
mod symmetry;

pub use analysis::Analysis;
pub use effort::Effort;
#[cfg(feature = "training")]
pub use engine::training;
pub use level::Level;
pub use review::{
    Assessment, Cause, Find, Habit, Idea, JUDGE_VERSION, Mistake, Purpose, Reason, Review,
    Reviewer, RuleCount, avoided_direction, own_moves_of, risk_gap, risk_in_words,
};
pub use skill::Skill;
pub use solver::Solver;
pub use symmetry::Symmetry;
