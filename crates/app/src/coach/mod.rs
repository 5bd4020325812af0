//! The coach: reviews, the player's habit, practices and drills, for every front-end.
//!
//! Nothing here draws or starts a thread of its own. A front-end decides whether to wait for slow
//! work or to run it in the background, and how to show the result.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//! use twenty48_app::coach::{Coach, Practice};
//! use twenty48_core::{Direction, Game};
//!
//! let mut game = Game::new(4, 1)?;
//! for direction in Direction::ALL.repeat(100) {
//!     game.play(direction);
//! }
//! let coach = Coach::default();
//! let never = AtomicBool::new(false);
//! let reviewed = coach.review(&game, &never, &|_| {});
//!
//! // Try the first mistake again, this time with the move that the review recommends.
//! let mistake = &reviewed.review.mistakes[0];
//! let position = reviewed.position(mistake.number).unwrap();
//! let mut practice = Practice::new(position.clone(), 7)?;
//! let assessment = position.assess(&never).unwrap();
//! assert!(practice.play(mistake.better, &assessment).unwrap().is_correct());
//! # Ok::<(), twenty48_core::BoardError>(())
//! ```
//!
//! Each file here uses only those below it:
//!
//! | File | Job |
//! |---|---|
//! | `words` | the sentences that all front-ends share |
//! | `drill`, `practice` | a round of questions; playing on from one position |
//! | `starter` | the positions that teach the rules to someone with no games yet |
//! | `history` | the player's recent games, and the level that they show |
//! | `study` | the reviews of several games, and their habit |
//! | `reviewed` | one game with its review |
//! | `position` | one board from a game, and the answer given to it |

mod drill;
mod history;
mod position;
mod practice;
mod reviewed;
mod starter;
mod study;
pub mod words;

pub use crate::session::fresh_seed;
pub use drill::{Drill, Question, Tally};
pub use history::Coach;
pub use position::{Answer, CoachPosition};
pub use practice::{Ending, Practice};
pub use reviewed::{LevelSource, ReviewedGame};
pub use study::{Example, Study};
