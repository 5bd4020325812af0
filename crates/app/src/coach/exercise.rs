//! The exercise that is open: a practice, a round of questions or a challenge.

use std::sync::Arc;

use twenty48_core::Game;

use super::answers::Memory;
use super::selection::Pool;
use super::{Challenge, Drill, Lesson, Practice};
use crate::Event;

/// A quiz is passed with this many right answers.
pub(super) const PASS_MARK: usize = 4;

/// Something that the player is doing with the coach, in place of their game.
#[derive(Clone, Debug)]
pub enum Exercise {
    /// Play from one position, with every move judged.
    Practice {
        /// The practice itself.
        practice: Box<Practice>,
        /// The round that the practice was started from, if any. That round goes on afterwards.
        from: Option<Box<Round>>,
    },
    /// A drill or a quiz.
    Round(Box<Round>),
    /// Play toward a large tile.
    Challenge(Box<Challenge>),
}

/// One round of a drill, or one try at a quiz.
#[derive(Clone, Debug)]
pub struct Round {
    /// The questions.
    pub drill: Drill,
    /// The lesson, if this is a quiz.
    pub lesson: Option<Lesson>,
    /// How many positions another round could ask today.
    pub waiting: usize,
    /// How many missed positions will return on a later day.
    pub resting: usize,
    pub(super) pool: Arc<Pool>,
    /// The question's board as a game, because that is what a front-end can draw.
    shown: Option<Game>,
}

impl Exercise {
    /// Returns `"practice"`, `"drill"` or `"lesson"`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Practice { .. } => "practice",
            Self::Round(round) if round.lesson.is_none() => "drill",
            Self::Round(_) | Self::Challenge(_) => "lesson",
        }
    }

    /// Returns the game whose board is in view. A round that is over has none.
    pub fn game(&self) -> Option<&Game> {
        match self {
            Self::Practice { practice, .. } => Some(&practice.game),
            Self::Round(round) => round.shown.as_ref(),
            Self::Challenge(challenge) => Some(&challenge.game),
        }
    }

    /// Returns what the last move did. An answer to a question moves nothing, and so has no event.
    pub fn event(&self) -> Option<&Event> {
        match self {
            Self::Practice { practice, .. } => Some(&practice.event),
            Self::Round(_) => None,
            Self::Challenge(challenge) => Some(&challenge.event),
        }
    }

    /// Returns whether the exercise takes no more moves.
    pub fn is_over(&self) -> bool {
        match self {
            Self::Practice { practice, .. } => practice.ending().is_some(),
            Self::Round(round) => round.drill.question().is_none(),
            Self::Challenge(challenge) => challenge.is_passed().is_some(),
        }
    }
}

impl Round {
    pub(super) fn new(drill: Drill, lesson: Option<Lesson>, pool: Pool, memory: &Memory) -> Self {
        let mut round = Self {
            drill,
            lesson,
            waiting: 0,
            resting: 0,
            pool: Arc::new(pool),
            shown: None,
        };
        round.catch_up(memory);
        round
    }

    /// Returns whether enough answers were right to pass a quiz.
    pub fn is_passed(&self) -> bool {
        self.drill.tally().correct >= PASS_MARK
    }

    /// Returns whether the player's games hold any mistake to drill, solved since or not.
    pub fn has_mistakes(&self) -> bool {
        !self.pool.is_empty()
    }

    /// Brings the board in view and the counts up to date with the drill.
    pub(super) fn catch_up(&mut self, memory: &Memory) {
        let question = self.drill.question();
        self.shown = question.and_then(|it| Game::from_board(it.position.board, 0).ok());
        self.waiting = self.pool.waiting(memory);
        self.resting = self.pool.resting(memory);
    }
}
