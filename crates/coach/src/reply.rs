//! What the coach answers. A reply holds all that is needed to present it.

use std::sync::Arc;

use twenty48_core::Direction;
use twenty48_solver::{Assessment, Mistake};

use crate::{Card, GameList, Lesson, Report};

/// The result of a request.
#[derive(Clone, Debug)]
pub enum Reply {
    /// The advice on the board in view, or `None` if the game is over.
    Hint(Option<Assessment>),
    /// Like `Hint`, but the player asked for the risk of each move.
    Risks(Option<Assessment>),
    /// The review of one game or of several.
    Review {
        /// What the review found.
        report: Arc<Report>,
        /// Whether every mistake is to be listed.
        lists_all: bool,
    },
    /// The stored games.
    Games(Arc<GameList>),
    /// The stored games, of which the best are to be listed.
    Scores(Arc<GameList>),
    /// Each lesson, with whether the player has passed it.
    Course(Vec<(Lesson, bool)>),
    /// A step of the open exercise.
    Exercise(Arc<Card>),
    /// Nothing in the exercise can move that way.
    Blocked(Direction),
    /// The guard is now on, or off.
    Guard(bool),
    /// The guard has held this move back.
    Warning(Box<Mistake>),
    /// The player is back in their game.
    Returned,
    /// The request could not be met, and nothing has changed.
    Refused(Refusal),
}

/// Why a request could not be met.
#[derive(Clone, Debug, serde::Serialize, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    /// A fixed name for the kind of error, which programs can rely on.
    pub code: &'static str,
    /// The cause, in a few words.
    pub message: String,
}

impl Refusal {
    /// Creates a refusal. Its `code` is one of those that the manual of plain mode lists.
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self {
            code,
            message: message.to_string(),
        }
    }
}

impl From<twenty48_store::Error> for Refusal {
    fn from(error: twenty48_store::Error) -> Self {
        Self::new("no_game", error)
    }
}
