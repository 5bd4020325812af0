//! Judges a player's moves: which were mistakes, why, and what habit they add up to.
//!
//! This part sees boards and ratings, and never an engine's insides. Read it in this order:
//!
//! | File | Job |
//! |---|---|
//! | `judge` | the one rule that makes a move a mistake |
//! | `assessment` | applies that rule to the moves of one board |
//! | `mistake`, `reason`, `remarks` | a wrong move, its reason, and any surprise in the advice |
//! | `find` | a right move on a dangerous board |
//! | `screening` | how closely a review rates each board |
//! | `verdict`, `summary`, `reviewer` | one move, the whole game, and the loop over its moves |
//! | `cause`, `rules`, `habit` | the kinds of mistake, their rules, and the player's habit |
//! | `cache` | a review as text, so that it can be kept |

mod assessment;
mod cache;
mod cause;
mod find;
mod habit;
mod judge;
mod mistake;
mod reason;
mod remarks;
mod reviewer;
mod rules;
mod screening;
mod summary;
mod verdict;

pub use assessment::Assessment;
pub use cache::JUDGE_VERSION;
pub use cause::Cause;
pub use find::Find;
pub use habit::{Habit, RuleCount};
pub use judge::{risk_gap, risk_in_words};
pub use mistake::Mistake;
pub use reason::{Idea, Purpose, Reason};
pub use remarks::avoided_direction;
pub use reviewer::{Reviewer, own_moves_of};
pub use summary::Review;
