//! Judges a player's moves: which were mistakes, why, and what habit they add up to.
//!
//! This part sees boards and ratings, and never an engine's insides. Read it in this order:
//!
//! | File | Job |
//! |---|---|
//! | `criteria` | which move to advise on a board, and what makes another move wrong |
//! | `assessment` | applies the criteria to one board; `Assessment::accepts` is the one verdict |
//! | `mistake`, `reason`, `remarks` | a wrong move, why it is wrong, and what may surprise in the advice |
//! | `verdict`, `summary`, `reviewer` | one move of a game, the whole game, and the loop over its moves |
//! | `cause`, `rules`, `habit` | the kinds of mistake, the rule against each, and the costliest rule |
//! | `shape`, `symmetry` | facts about a board, and ways to turn it |

mod assessment;
mod cause;
mod criteria;
mod habit;
mod mistake;
mod reason;
mod remarks;
mod reviewer;
mod rules;
mod shape;
mod summary;
mod symmetry;
mod verdict;

pub use assessment::Assessment;
pub use cause::Cause;
pub use habit::Habit;
pub use mistake::Mistake;
pub use reason::{Purpose, Reason};
pub use remarks::avoided_direction;
pub use reviewer::{Reviewer, moves_of, own_moves_of, review, review_at, review_until};
pub use summary::Review;
pub use symmetry::Symmetry;
pub use verdict::Verdict;
