//! A round of positions, each answered with one move. That is a drill, or a lesson's quiz.
//!
//! This file runs a round. `selection` decides which positions are in it.

use std::collections::VecDeque;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use twenty48_core::{Board, Direction};
use twenty48_solver::{Assessment, Symmetry};

use super::selection::Pool;
use crate::memory::{DrillPosition, Entry, Mark};
use crate::{Answer, CoachPosition, Lesson};

/// A quiz is passed with this many right answers.
pub(super) const PASS_MARK: usize = 4;
/// A missed position comes back after this many others.
const GAP: usize = 2;

/// One position of a round, as it is shown.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    /// The number of the position, counted from 1.
    pub(super) number: usize,
    /// Whether the position was missed earlier in this round, and this is its second and last try.
    pub(super) is_repeat: bool,
    /// Whether the position was missed on an earlier day.
    pub(super) is_returning: bool,
    pub(crate) position: CoachPosition,
    pub(crate) assessment: Assessment,
    /// The move that the player made in their game. It was usually a mistake, but not always. A
    /// position from a lesson has none.
    pub(super) played: Option<Direction>,
    /// The move that goes against a lesson's idea.
    pub(super) lesson_mistake: Option<Direction>,
    original: Original,
}

/// A question's board and move before they were rotated or mirrored. Answers are stored under this
/// board, so that the position is recognised however it was shown.
#[derive(Clone, Copy, Debug)]
struct Original {
    board: Board,
    played: Option<Direction>,
}

impl Question {
    pub(super) fn new(
        position: CoachPosition,
        assessment: Assessment,
        played: Option<Direction>,
    ) -> Self {
        Self {
            number: 0,
            is_repeat: false,
            is_returning: false,
            original: Original {
                board: position.board,
                played,
            },
            position,
            assessment,
            played,
            lesson_mistake: None,
        }
    }

    /// Returns the wrong move to contrast with a correct answer. That is the player's old move if
    /// it was a mistake, a lesson's own wrong move, or else the least bad of the wrong ones.
    pub(super) fn wrong_move(&self) -> Option<Direction> {
        let analysis = self.assessment.analysis();
        let by_risk = analysis.risks().map(|(direction, _)| direction);
        let mut candidates = (self.played.into_iter().chain(self.lesson_mistake)).chain(by_risk);
        candidates.find(|&direction| !self.assessment.accepts(direction))
    }

    /// Returns whether the player chose well on this board in their game.
    pub(super) fn was_right(&self) -> bool {
        self.played.is_some_and(|it| self.assessment.accepts(it))
    }

    /// Returns the question on a board that is turned or mirrored, so that its answer cannot be
    /// remembered.
    fn turned(&self, random: &mut Xoshiro256PlusPlus) -> Self {
        // The first symmetry would leave the board as it is.
        let symmetry = Symmetry::all()[random.random_range(1..8)];
        Self {
            position: CoachPosition {
                board: symmetry.board(&self.position.board),
                avoided: None,
                ..self.position.clone()
            },
            assessment: self.assessment.transformed(symmetry),
            played: self.played.map(|it| symmetry.direction(it)),
            lesson_mistake: self.lesson_mistake.map(|it| symmetry.direction(it)),
            ..*self
        }
    }

    fn entry(&self, mark: Mark) -> Entry {
        let Original { board, played } = self.original;
        let Some(played) = played else {
            return Entry::Quiz(board, mark);
        };
        let level = self.position.level;
        Entry::Drill(
            DrillPosition {
                level,
                board,
                played,
            },
            mark,
        )
    }
}

/// How a round has gone so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Tally {
    /// How many different positions the round has.
    pub positions: usize,
    /// How many were answered correctly at the first try.
    pub correct: usize,
    /// How many were answered wrongly at the first try, or needed a hint.
    pub missed: usize,
    /// How many were skipped without a try.
    pub skipped: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum RoundKind {
    /// A drill, with all the positions that this round and later ones draw on.
    Drill(Arc<Pool>),
    Quiz(Lesson),
}

/// A round of questions. Each of its actions returns what is to be remembered of it.
#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub(super) kind: RoundKind,
    /// The questions that are left, with the one in view at the front.
    queue: VecDeque<Question>,
    /// The answer to the question in view, once it has been given.
    pub(super) answer: Option<Answer>,
    /// Whether the player had a hint before they answered the question in view.
    pub(super) is_helped: bool,
    pub(super) tally: Tally,
    random: Xoshiro256PlusPlus,
}

impl Round {
    /// Makes a round of `questions`, in their order. `seed` decides how the boards are turned.
    pub(super) fn new(kind: RoundKind, questions: Vec<Question>, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let numbered = (1..).zip(&questions).map(|(number, question)| Question {
            number,
            ..question.turned(&mut random)
        });
        Self {
            kind,
            queue: numbered.collect(),
            answer: None,
            is_helped: false,
            tally: Tally {
                positions: questions.len(),
                ..Tally::default()
            },
            random,
        }
    }

    pub(crate) fn lesson(&self) -> Option<Lesson> {
        match self.kind {
            RoundKind::Quiz(lesson) => Some(lesson),
            RoundKind::Drill(_) => None,
        }
    }

    /// Returns the question in view, or `None` once the round is over.
    pub(crate) fn question(&self) -> Option<&Question> {
        self.queue.front()
    }

    pub(super) fn is_passed(&self) -> bool {
        self.tally.correct >= PASS_MARK
    }

    /// Notes that the player has been shown the answer. That is a miss at once, because they may
    /// quit without answering, and meet the position in their next round.
    pub(crate) fn give_help(&mut self) -> Vec<Entry> {
        let entries = self.count_first_try(Mark::Wrong);
        self.is_helped |= self.answer.is_none();
        entries
    }

    /// Answers the question in view. Returns `None`, and changes nothing, if the move is blocked.
    pub(crate) fn play(&mut self, direction: Direction) -> Option<Vec<Entry>> {
        let question = self.question()?;
        let answer = Answer::new(question.position.number, direction, &question.assessment)?;
        let mark = if answer.is_correct() {
            Mark::Right
        } else {
            Mark::Wrong
        };
        let entries = self.count_first_try(mark);
        self.answer = Some(answer);
        Some(entries)
    }

    /// Goes on to the next question. If the question in view has no answer, it counts as skipped.
    pub(crate) fn advance(&mut self) -> Vec<Entry> {
        let entries = self.count_first_try(Mark::Skipped);
        self.answer = None;
        self.is_helped = false;
        self.queue.pop_front();
        entries
    }

    /// Counts `mark` for the question in view, unless the player has seen its answer. So a repeat
    /// is never stored, and cannot solve a position even if it is answered after midnight.
    fn count_first_try(&mut self, mark: Mark) -> Vec<Entry> {
        let is_first_try =
            |it: &&Question| !it.is_repeat && !self.is_helped && self.answer.is_none();
        let Some(question) = self.question().filter(is_first_try).cloned() else {
            return Vec::new();
        };
        match mark {
            Mark::Right => self.tally.correct += 1,
            Mark::Wrong => self.tally.missed += 1,
            Mark::Skipped => self.tally.skipped += 1,
        }
        let mut entries = vec![question.entry(mark)];
        match (mark, self.lesson()) {
            (Mark::Right, Some(lesson)) if self.is_passed() => entries.push(Entry::Passed(lesson)),
            (Mark::Wrong, None) => {
                let repeat = Question {
                    is_repeat: true,
                    ..question.turned(&mut self.random)
                };
                self.queue.insert(self.queue.len().min(1 + GAP), repeat);
            }
            _ => {}
        }
        entries
    }
}
