//! The coach: reviews, the player's habit, practices, drills, lessons and the guard.
//!
//! A front-end gives the [`Tutor`] an [`Ask`], and presents its [`Reply`]. The tutor decides what
//! is shown, what is allowed and what comes next, so no two front-ends can disagree.
//!
//! ```
//! use twenty48_coach::{Ask, Format, Lesson, Reply, Tutor, Watch};
//!
//! let game = twenty48_core::Game::new(4, 1)?;
//! let mut tutor = Tutor::default();
//! let reply = tutor.ask(Ask::Learn(Some(Lesson::FIRST)), &game, Watch::none());
//!
//! // A front-end can print the reply as it is, or draw what it holds.
//! assert!(reply.say(Format::Text).contains("Type it, or next to skip"));
//! let Reply::Exercise(card) = reply else { unreachable!() };
//! assert_eq!(card.progress, "Position 1 of 5.");
//! assert_eq!(card.offers[0].ask, Ask::Next);
//! # Ok::<(), twenty48_core::BoardError>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `tutor` | owns the coach's state, and carries out each request |
//! | `exercise` | a practice, a drill or a lesson under way, and the [`Card`] that shows a step |
//! | `course` | the lessons, each of which is a quiz or a challenge |
//! | `history` | the player's games: which count, their level, and their reviews |
//! | `memory` | the player's answers, and the day on which each missed position is due |
//! | `say` | the replies as text, as sentences for the ear, and as JSON |

mod ask;
mod assessor;
mod course;
mod exercise;
mod history;
mod memory;
mod position;
mod reply;
mod say;
mod tutor;
mod watch;

pub use ask::Ask;
pub use course::{Lesson, LessonPosition, RightAndWrong};
pub use exercise::{Card, Contrast, Ending, Feedback, Offer, Practice, Stage, Step, Tally};
pub use history::{Example, GameList, LevelSource, NamedGame, NextStep, Report, ReviewedGame};
pub use memory::Due;
pub use position::{Answer, CoachPosition};
pub use reply::{Refusal, Reply};
pub use say::{Format, Grid, LEVELS, Layout, Spoken, counted, json_line, story, words};
pub use tutor::{Settings, Tutor};
pub use watch::{Progress, Watch, Work};
