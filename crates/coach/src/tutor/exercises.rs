//! The tutor's exercises: starting them, what is allowed in them, and going on from them.

use std::sync::atomic::Ordering;

use twenty48_core::Direction;
use twenty48_solver::Assessment;

use super::{Task, Tutor};
use crate::exercise::{Challenge, Exercise, Round, selection};
use crate::history::position_in;
use crate::memory::{Entry, Memory};
use crate::{Card, CoachPosition, Lesson, Practice, Refusal, Reply, Step};

fn wrong_mode(message: &str) -> Refusal {
    Refusal::new("wrong_mode", message)
}

impl Tutor {
    /// Returns the open drill or quiz.
    pub(super) fn round(&self) -> Option<&Round> {
        match &self.exercise {
            Some(Exercise::Round(round)) => Some(round),
            _ => None,
        }
    }

    pub(super) fn begin(&mut self, exercise: Exercise, task: &Task<'_>) -> Reply {
        self.exercise = Some(exercise);
        self.show(Step::Begun, task)
    }

    /// Makes the card of the open exercise. With no exercise, the player is back in their game.
    pub(super) fn show(&mut self, step: Step, task: &Task<'_>) -> Reply {
        if let Some(Exercise::Practice { practice, .. }) = &self.exercise
            && practice.is_passed().is_none()
        {
            self.assessor.prepare(practice.position());
        }
        let card = |exercise: &Exercise| Card::of(exercise, step, || self.memory(task)).into();
        self.card = self.exercise.as_ref().map(card);
        self.card.clone().map_or(Reply::Returned, Reply::Exercise)
    }

    /// Returns a seed for the next exercise. The same script on the same answers gets the same
    /// seeds on every run, but no exercise repeats the game's own tiles.
    pub(super) fn next_seed(&self, memory: &Memory, task: &Task<'_>) -> u64 {
        let begun = self.exercises_begun.fetch_add(1, Ordering::Relaxed) + 1;
        task.game.seed() ^ begun.rotate_left(40) ^ memory.answers.rotate_left(20)
    }

    fn remember(&self, entries: Vec<Entry>, task: &Task<'_>) {
        for entry in entries {
            (self.answers.note(entry)).unwrap_or_else(|warning| task.warn(warning));
        }
    }

    fn check_not_over(&self) -> Result<(), Refusal> {
        match self.card().filter(|card| card.ending.is_some()) {
            Some(card) => Err(wrong_mode(&format!("this {} is over", card.mode()))),
            None => Ok(()),
        }
    }

    /// Assesses the board in view. The result is `None` if the player's game is over.
    pub(super) fn advise(&mut self, task: &Task<'_>) -> Result<Option<Assessment>, Refusal> {
        self.check_not_over()?;
        let position = match &mut self.exercise {
            None => {
                let moves = self.replayed_moves.unwrap_or(task.game.history().len());
                self.position_in_play(moves + 1, task)
            }
            Some(Exercise::Practice { practice, .. }) => practice.position(),
            Some(Exercise::Challenge(it)) => {
                CoachPosition::alone(*it.game.board(), it.lesson.level())
            }
            Some(Exercise::Round(round)) => {
                let assessment = round.question().map(|it| it.assessment.clone());
                let entries = round.give_help();
                self.remember(entries, task);
                return Ok(assessment);
            }
        };
        Ok(self.assessor.assess(&position, task.history.watch.cancel))
    }

    /// Returns the position before move `number` of the game in play, which needs no review.
    fn position_in_play(&self, number: usize, task: &Task<'_>) -> CoachPosition {
        position_in(
            task.game,
            number,
            self.standing(task).level,
            self.settings.effort,
        )
    }

    pub(super) fn play(&mut self, direction: Direction, task: &Task<'_>) -> Result<Reply, Refusal> {
        self.check_not_over()?;
        if self.card().is_some_and(|card| !card.takes_moves()) {
            return Err(wrong_mode("you have answered this position: type next"));
        }
        let mut entries = Vec::new();
        let step = match &mut self.exercise {
            None => return Err(wrong_mode("no exercise is open")),
            Some(Exercise::Practice { practice, .. }) => {
                let assessment =
                    (self.assessor).assess(&practice.position(), task.history.watch.cancel);
                assessment
                    .and_then(|it| practice.play(direction, &it))
                    .map(Step::Moved)
            }
            Some(Exercise::Round(round)) => round.play(direction).map(|first_try| {
                entries = first_try;
                Step::Answered
            }),
            Some(Exercise::Challenge(challenge)) => {
                // The move makes any review of this try out of date.
                self.report = None;
                let turn = challenge.game.play(direction);
                if challenge.is_passed() == Some(true) {
                    entries.push(Entry::Passed(challenge.lesson));
                }
                turn.map(Step::Moved)
            }
        };
        self.remember(entries, task);
        Ok(step.map_or(Reply::Blocked(direction), |step| self.show(step, task)))
    }

    pub(super) fn undo(&mut self, task: &Task<'_>) -> Result<Reply, Refusal> {
        self.check_not_over()?;
        let message = match &mut self.exercise {
            Some(Exercise::Practice { practice, .. }) => match practice.game.undo() {
                Some(_) => return Ok(self.show(Step::Shown, task)),
                None => "no move to undo",
            },
            Some(Exercise::Challenge(_)) => "a challenge has no undo",
            _ => "no move to undo",
        };
        Err(Refusal::new("nothing_to_undo", message))
    }

    pub(super) fn next(&mut self, task: &Task<'_>) -> Result<Reply, Refusal> {
        if let Some(Card {
            lesson: Some(lesson),
            ending: Some(ending),
            ..
        }) = self.card()
        {
            let next = match ending.is_passed {
                Some(true) => lesson.next(),
                _ => Some(*lesson),
            };
            return Ok(match next {
                Some(lesson) => self.learn(lesson, task),
                None => Reply::Course(self.memory(task).course()),
            });
        }
        let mut round = match self.exercise.clone() {
            None => return self.practise_mistake_after(None, task),
            Some(Exercise::Practice {
                practice,
                from: None,
            }) => {
                return self.practise_mistake_after(Some(practice.start.number), task);
            }
            Some(Exercise::Challenge(_)) => {
                return Err(wrong_mode("this challenge is not over yet"));
            }
            Some(
                Exercise::Round(round)
                | Exercise::Practice {
                    from: Some(round), ..
                },
            ) => round,
        };
        self.remember(round.advance(), task);
        self.exercise = Some(Exercise::Round(round));
        Ok(self.show(Step::Shown, task))
    }

    /// Practises the mistake that the review lists after move `previous`, or else its first.
    pub(super) fn practise_mistake_after(
        &mut self,
        previous: Option<usize>,
        task: &Task<'_>,
    ) -> Result<Reply, Refusal> {
        let reviewed = self.game_in_question(task);
        let mistakes = reviewed.mistakes();
        let done = mistakes.iter().position(|it| Some(it.number) == previous);
        let Some(mistake) = mistakes.get(done.map_or(0, |index| index + 1)) else {
            let other = if mistakes.is_empty() { "" } else { "other " };
            let message = format!("this game has no {other}mistake to practise");
            return Err(Refusal::new("no_mistake", message));
        };
        self.practise_move(mistake.number, task)
    }

    pub(super) fn practise_move(
        &mut self,
        number: usize,
        task: &Task<'_>,
    ) -> Result<Reply, Refusal> {
        let mut reviewed = self.report.as_ref().and_then(|report| report.game.clone());
        if self.named_games.is_some() || matches!(self.exercise, Some(Exercise::Challenge(_))) {
            reviewed = Some(self.game_in_question(task));
        }
        let game = reviewed.as_ref().map_or(task.game, |it| &it.game);
        let moves = game.history().len();
        if !(1..=moves).contains(&number) {
            let message = match moves {
                0 => "this game has no move to practise yet".into(),
                _ => format!("this game's moves go from 1 to {moves}"),
            };
            return Err(Refusal::new("bad_argument", message));
        }
        let start = reviewed.and_then(|reviewed| reviewed.position(number));
        let start = start.unwrap_or_else(|| self.position_in_play(number, task));
        self.practise(start, None, task)
    }

    /// Starts the practice or the challenge again, or practises the question in view.
    pub(super) fn practise_again(&mut self, task: &Task<'_>) -> Result<Reply, Refusal> {
        // A practice has hints and verdicts, and so would give the answer away.
        if self.card().is_some_and(Card::is_open_question) {
            return Err(wrong_mode("answer this position first"));
        }
        let nothing_in_view = || wrong_mode("no position of an exercise is in view");
        match self.exercise.clone().ok_or_else(nothing_in_view)? {
            Exercise::Practice { practice, from } => self.practise(practice.start, from, task),
            Exercise::Round(round) => {
                let question = round.question().ok_or_else(nothing_in_view)?;
                self.practise(question.position.clone(), Some(round), task)
            }
            Exercise::Challenge(challenge) => {
                let board = *challenge.game.position_after(0).board();
                let seed = self.next_seed(&self.memory(task), task);
                self.report = None;
                let challenge = Challenge::new(challenge.lesson, board, seed);
                Ok(self.begin(Exercise::Challenge(challenge.into()), task))
            }
        }
    }

    fn practise(
        &mut self,
        start: CoachPosition,
        from: Option<Box<Round>>,
        task: &Task<'_>,
    ) -> Result<Reply, Refusal> {
        let seed = self.next_seed(&self.memory(task), task);
        let too_large = |_| Refusal::new("bad_board", "these tiles are too large to practise with");
        let practice = Practice::new(start, seed).map_err(too_large)?.into();
        Ok(self.begin(Exercise::Practice { practice, from }, task))
    }

    pub(super) fn learn(&mut self, lesson: Lesson, task: &Task<'_>) -> Reply {
        let memory = self.memory(task);
        let seed = self.next_seed(&memory, task);
        self.report = None;
        if lesson.idea().is_some() {
            let quiz = selection::quiz(lesson, &memory, seed, task.history.watch.cancel);
            return self.begin(Exercise::Round(quiz.into()), task);
        }
        let challenge = Challenge::new(lesson, selection::challenge_board(lesson, seed), seed);
        self.begin(Exercise::Challenge(challenge.into()), task)
    }
}
