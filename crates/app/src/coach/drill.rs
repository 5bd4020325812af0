//! A drill: a round of positions, each answered with one move. A lesson's quiz is also a drill.
//!
//! This file runs a round. `selection` decides which positions are in it.

use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use twenty48_core::{Board, Direction};
use twenty48_solver::{Assessment, Cause, Symmetry};

use super::answers::Mark;
use super::{Answer, CoachPosition};

/// A missed position comes back after this many others.
const GAP: usize = 2;

/// One position of a drill, as it is shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// Which of the drill's positions this is, counted from 1.
    pub number: usize,
    /// Whether the position was missed earlier in this round, and this is its second and last try.
    pub is_repeat: bool,
    /// The position as it is shown. A practice can start from it.
    pub position: CoachPosition,
    /// The coach's opinion of the board.
    pub assessment: Assessment,
    /// The move that the player made in their game. It was usually a mistake, but not always. A
    /// position from a lesson has none.
    pub played: Option<Direction>,
    /// The rule that the position teaches. Only a position of the starter set has one.
    pub rule: Option<Cause>,
    /// Whether the position was missed in an earlier round.
    pub is_returning: bool,
    /// The move that goes against a lesson's idea.
    pub(super) lesson_mistake: Option<Direction>,
    pub(super) original: Original,
}

/// A question's board and move before they were rotated or mirrored. Answers are stored under this
/// board, so that the position is recognised however it was shown.
#[derive(Clone, Copy, Debug)]
pub(super) struct Original {
    pub(super) board: Board,
    pub(super) played: Option<Direction>,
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
            original: Original {
                board: position.board,
                played,
            },
            position,
            assessment,
            played,
            rule: None,
            is_returning: false,
            lesson_mistake: None,
        }
    }

    /// Returns the wrong move to contrast with a correct answer. That is the player's old move if
    /// it was a mistake, a lesson's own wrong move, or else the least bad of the wrong ones.
    pub fn wrong_move(&self) -> Option<Direction> {
        let analysis = self.assessment.analysis();
        let by_risk = analysis.risks().map(|(direction, _)| direction);
        let mut candidates = (self.played.into_iter().chain(self.lesson_mistake)).chain(by_risk);
        candidates.find(|&direction| !self.assessment.accepts(direction))
    }

    /// Returns whether the player chose well on this board in their game.
    pub(crate) fn was_right(&self) -> bool {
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
}

/// How a drill has gone so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many different positions the drill has.
    pub positions: usize,
    /// How many were answered correctly at the first try.
    pub correct: usize,
    /// How many were answered wrongly at the first try, or only after a hint.
    pub missed: usize,
    /// How many were skipped without a try.
    pub skipped: usize,
}

/// A round of questions. It stores nothing.
#[derive(Clone, Debug)]
pub struct Drill {
    /// The question in view is at the front.
    queue: VecDeque<Question>,
    answer: Option<Answer>,
    /// Whether the player has been shown the answer to the question in view.
    is_helped: bool,
    /// Whether a missed position is asked once more.
    repeats_misses: bool,
    tally: Tally,
    random: Xoshiro256PlusPlus,
    is_starter_set: bool,
}

impl Drill {
    /// Makes a round of `questions`, in their order. `seed` decides how the boards are turned.
    pub(super) fn new(questions: Vec<Question>, seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let numbered = (1..).zip(&questions).map(|(number, question)| Question {
            number,
            ..question.turned(&mut random)
        });
        Self {
            queue: numbered.collect(),
            answer: None,
            is_helped: false,
            repeats_misses: true,
            tally: Tally {
                positions: questions.len(),
                ..Tally::default()
            },
            random,
            is_starter_set: questions.iter().any(|question| question.rule.is_some()),
        }
    }

    /// Returns the same round, in which each position is asked only once.
    pub(super) fn without_repeats(self) -> Self {
        Self {
            repeats_misses: false,
            ..self
        }
    }

    /// Returns whether this is the starter set, and not the player's own mistakes.
    pub fn is_starter_set(&self) -> bool {
        self.is_starter_set
    }

    /// Returns the question in view, or `None` once the drill is over.
    pub fn question(&self) -> Option<&Question> {
        self.queue.front()
    }

    /// Returns the answer to the question in view, once it has been given.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// Returns how the drill has gone so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Notes that the player has had help, so that a right answer to this question does not count.
    pub(super) fn note_help(&mut self) {
        self.is_helped |= self.answer.is_none();
    }

    /// Returns whether the question in view counts as right, wrong or, with no answer, skipped.
    pub(super) fn mark(&self) -> Mark {
        match &self.answer {
            None => Mark::Skipped,
            Some(answer) if answer.is_correct() && !self.is_helped => Mark::Right,
            Some(_) => Mark::Wrong,
        }
    }

    /// Answers the question in view. Returns `None`, and changes nothing, if the move is blocked or
    /// the question has had its answer.
    pub fn play(&mut self, direction: Direction) -> Option<&Answer> {
        if self.answer.is_some() {
            return None;
        }
        let question = self.queue.front()?.clone();
        self.answer = Some(Answer::new(
            question.position.number,
            direction,
            &question.assessment,
        )?);
        if !question.is_repeat {
            self.count_first_try(&question);
        }
        self.answer.as_ref()
    }

    fn count_first_try(&mut self, question: &Question) {
        if self.mark() == Mark::Right {
            self.tally.correct += 1;
            return;
        }
        self.tally.missed += 1;
        if self.repeats_misses {
            let repeat = Question {
                is_repeat: true,
                ..question.turned(&mut self.random)
            };
            self.queue.insert(self.queue.len().min(1 + GAP), repeat);
        }
    }

    /// Goes on to the next question. If the question in view has no answer, it counts as skipped.
    pub fn advance(&mut self) {
        let was_answered = self.answer.take().is_some();
        self.is_helped = false;
        if let Some(question) = self.queue.pop_front() {
            self.tally.skipped += usize::from(!was_answered && !question.is_repeat);
        }
    }
}
