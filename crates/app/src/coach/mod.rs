//! The coach: reviews, the player's habit, practices, drills and lessons, for every front-end.
//!
//! A front-end sends an [`Ask`], and prints what the session's [`Tutor`] has to say:
//!
//! ```
//! use twenty48_app::coach::Ask;
//! use twenty48_app::{Command, Format, Session};
//! use twenty48_core::{Direction, Game};
//!
//! let mut session = Session::new(Game::new(4, 1)?);
//! for direction in Direction::ALL.repeat(100) {
//!     session.step(Command::Move(direction));
//! }
//! session.step(Command::Coach(Ask::Drill));
//! assert!(session.view().coach.say(Format::Text).contains("Which move is best?"));
//!
//! // While the drill is open, a move answers its question and leaves the game alone.
//! let answer = session.view().position.board().legal_moves().next().unwrap();
//! session.step(Command::Move(answer));
//! assert!(session.view().coach.say(Format::Text).contains("Type next"));
//! # Ok::<(), twenty48_core::BoardError>(())
//! ```
//!
//! Nothing here draws or starts a thread of its own. Each file uses only those below it:
//!
//! | File | Job |
//! |---|---|
//! | `tutor` | carries out each request, and owns the coach's state |
//! | `words`, `phrases` | the sentences that all front-ends share |
//! | `ask`, `exercise`, `report` | a request, the open exercise, and a review with its next step |
//! | `selection` | chooses the positions of a drill or a quiz |
//! | `drill`, `practice`, `challenge` | a round of questions, judged play, and play toward a tile |
//! | `course`, `answers` | the lessons, and the file of the player's answers |
//! | `history` | the player's recent games, their level, and the kept reviews |
//! | `study`, `trend`, `watch` | several reviews with their habit; change over time; progress |
//! | `reviewed` | one game with its review |
//! | `position` | one board from a game, and the answer given to it |

mod answers;
mod ask;
mod challenge;
mod course;
mod drill;
mod exercise;
mod history;
#[doc(hidden)]
pub mod phrases;
mod position;
mod practice;
mod report;
mod reviewed;
mod selection;
mod study;
mod trend;
mod tutor;
mod watch;
pub mod words;

pub use crate::seed::fresh_seed;
pub use ask::Ask;
pub use course::Lesson;
pub use drill::{Drill, Question, Tally};
pub use history::Coach;
pub(crate) use history::NamedGame;
pub use position::{Answer, CoachPosition};
pub use practice::{Ending, Practice};
pub use reviewed::{LevelSource, ReviewedGame};
pub use study::{Example, Study};
pub use tutor::Tutor;

// The hidden items serve twenty48's own front-ends, and may change in any release.
#[doc(hidden)]
pub use challenge::Challenge;
#[doc(hidden)]
pub use course::{LessonPosition, RightAndWrong};
#[doc(hidden)]
pub use exercise::{Exercise, Round};
#[doc(hidden)]
pub use report::Report;
#[doc(hidden)]
pub use tutor::{Refusal, Reply};
#[doc(hidden)]
pub use watch::{Progress, Watch};
