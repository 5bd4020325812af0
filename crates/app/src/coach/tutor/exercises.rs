//! The tutor's exercises: starting them, playing in them, and going on from them.

use std::sync::Arc;

use twenty48_core::Direction;
use twenty48_solver::Assessment;

use super::{Refusal, Reply, Task, Tutor};
use crate::coach::answers::{DrillPosition, Mark};
use crate::coach::reviewed::position_in;
use crate::coach::selection::{self, Pool};
use crate::coach::{
    Ask, Challenge, CoachPosition, Drill, Exercise, Lesson, Practice, ReviewedGame, Round, Study,
};

impl Tutor {
    /// Returns the open drill or quiz.
    pub(super) fn round(&self) -> Option<&Round> {
        match &self.exercise {
            Some(Exercise::Round(round)) => Some(round),
            _ => None,
        }
    }

    fn begin(&mut self, exercise: Exercise) -> Reply {
        self.exercise = Some(exercise);
        Reply::Begun
    }

    /// Assesses the board in view. The result is `None` if the player's game is over.
    pub(super) fn advise(&mut self, task: &Task<'_>) -> Result<Option<Assessment>, Refusal> {
        self.check_not_over()?;
        let position = match &mut self.exercise {
            None if task.game.board().is_over() => return Ok(None),
            None => self.position_in_play(task.game.history().len() + 1, task),
            Some(Exercise::Practice { practice, .. }) => practice.position(),
            Some(Exercise::Challenge(it)) => {
                CoachPosition::alone(*it.game.board(), it.lesson.level())
            }
            Some(Exercise::Round(round)) => {
                round.drill.note_help();
                return Ok(round.drill.question().map(|it| it.assessment.clone()));
            }
        };
        Ok(self.assess(position, task))
    }

    fn assess(&mut self, position: CoachPosition, task: &Task<'_>) -> Option<Assessment> {
        if self.assessed.as_ref().is_none_or(|it| it.0 != position) {
            let assessment = position.assess(task.watch.cancel)?;
            self.assessed = Some((position, assessment));
        }
        self.assessed.as_ref().map(|it| it.1.clone())
    }

    /// Returns the position before move `number` of the game in play, which needs no review.
    fn position_in_play(&self, number: usize, task: &Task<'_>) -> CoachPosition {
        position_in(
            task.game,
            number,
            self.standing(task).level,
            task.coach.effort,
        )
    }

    fn check_not_over(&self) -> Result<(), Refusal> {
        let Some(exercise) = self.exercise.as_ref().filter(|it| it.is_over()) else {
            return Ok(());
        };
        let message = format!("this {} is over", exercise.name());
        Err(Refusal::new("wrong_mode", message))
    }

    pub(super) fn play(&mut self, direction: Direction, task: &Task<'_>) -> Result<Reply, Refusal> {
        self.check_not_over()?;
        let assessment = match &self.exercise {
            Some(Exercise::Practice { practice, .. }) => self.assess(practice.position(), task),
            _ => None,
        };
        let is_played = match &mut self.exercise {
            None => return Err(Refusal::new("wrong_mode", "no exercise is open")),
            Some(Exercise::Practice { practice, .. }) => {
                assessment.is_some_and(|it| practice.play(direction, &it).is_some())
            }
            Some(Exercise::Round(round)) if round.drill.answer().is_some() => {
                return Err(Refusal::new(
                    "wrong_mode",
                    "you have answered this position: type next",
                ));
            }
            Some(Exercise::Round(round)) => round.drill.play(direction).is_some(),
            Some(Exercise::Challenge(challenge)) => {
                // The move makes any review of this try out of date.
                self.report = None;
                challenge.play(direction)
            }
        };
        if !is_played {
            return Ok(Reply::Blocked(direction));
        }
        self.warnings.extend(self.store_result().err());
        Ok(Reply::Played)
    }

    /// Stores the result of the question in view, and any lesson that has just been passed.
    fn store_result(&self) -> Result<(), String> {
        if let Some(Exercise::Challenge(challenge)) = &self.exercise
            && challenge.is_passed() == Some(true)
        {
            return self.answers.note_passed(challenge.lesson.name());
        }
        let Some((round, question)) = self.round().and_then(|it| Some((it, it.drill.question()?)))
        else {
            return Ok(());
        };
        let board = question.original.board;
        let mark = round.drill.mark();
        if let Some(played) = question.original.played {
            let level = question.position.level;
            return self.answers.note_drill(
                DrillPosition {
                    level,
                    board,
                    played,
                },
                mark,
            );
        }
        let stored = self.answers.note_quiz(&board, mark);
        match round.lesson {
            Some(lesson) if mark == Mark::Right && round.is_passed() => {
                stored.and(self.answers.note_passed(lesson.name()))
            }
            _ => stored,
        }
    }

    pub(super) fn undo(&mut self) -> Result<Reply, Refusal> {
        self.check_not_over()?;
        let message = match &mut self.exercise {
            Some(Exercise::Practice { practice, .. }) => {
                if practice.undo() {
                    return Ok(Reply::Shown);
                }
                "no move to undo"
            }
            Some(Exercise::Challenge(_)) => "a challenge has no undo",
            _ => "no move to undo",
        };
        Err(Refusal::new("nothing_to_undo", message))
    }

    pub(super) fn next(&mut self, task: &Task<'_>) -> Result<Reply, Refusal> {
        let (lesson, is_passed) = match &self.exercise {
            None => return self.practise_mistake_after(None, task),
            Some(Exercise::Practice {
                practice,
                from: None,
            }) => {
                return self.practise_mistake_after(Some(practice.start().number), task);
            }
            Some(Exercise::Practice {
                from: Some(round), ..
            }) => {
                self.exercise = Some(Exercise::Round(round.clone()));
                return Ok(self.next_question());
            }
            Some(Exercise::Round(round)) => match round.lesson {
                Some(lesson) if round.drill.question().is_none() => (lesson, round.is_passed()),
                _ => return Ok(self.next_question()),
            },
            Some(Exercise::Challenge(challenge)) => {
                let unfinished = || Refusal::new("wrong_mode", "this challenge is not over yet");
                (
                    challenge.lesson,
                    challenge.is_passed().ok_or_else(unfinished)?,
                )
            }
        };
        let next = if is_passed {
            lesson.next()
        } else {
            Some(lesson)
        };
        Ok(next.map_or(Reply::Course, |lesson| self.learn(lesson, task)))
    }

    fn next_question(&mut self) -> Reply {
        if self
            .round()
            .is_some_and(|it| it.drill.mark() == Mark::Skipped)
        {
            self.warnings.extend(self.store_result().err());
        }
        if let Some(Exercise::Round(round)) = &mut self.exercise {
            round.drill.advance();
            round.catch_up(&self.answers.memory());
        }
        Reply::Shown
    }

    /// Returns the review of the one game that a practice is about, and makes that the last review.
    fn game_in_question(&mut self, task: &Task<'_>) -> Arc<ReviewedGame> {
        self.report.take_if(|report| report.game.is_none());
        let report = self.report.insert(self.report_in_question(task));
        report.game.clone().expect("the report is on one game")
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
        if matches!(self.exercise, Some(Exercise::Challenge(_))) {
            reviewed = Some(self.game_in_question(task));
        }
        let moves = reviewed
            .as_ref()
            .map_or(task.game, |it| &it.game)
            .history()
            .len();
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
        let nothing_in_view =
            || Refusal::new("wrong_mode", "no position of an exercise is in view");
        match self.exercise.clone().ok_or_else(nothing_in_view)? {
            Exercise::Practice { practice, from } => {
                self.practise(practice.start().clone(), from, task)
            }
            Exercise::Round(round) => {
                let question = round.drill.question().ok_or_else(nothing_in_view)?;
                self.practise(question.position.clone(), Some(round), task)
            }
            Exercise::Challenge(challenge) => {
                let board = *challenge.game.position_after(0).board();
                let seed = self.next_seed(task.game, &self.answers.memory());
                self.report = None;
                Ok(self.begin(Exercise::Challenge(
                    Challenge::new(challenge.lesson, board, seed).into(),
                )))
            }
        }
    }

    fn practise(
        &mut self,
        start: CoachPosition,
        from: Option<Box<Round>>,
        task: &Task<'_>,
    ) -> Result<Reply, Refusal> {
        let seed = self.next_seed(task.game, &self.answers.memory());
        let too_large = |_| Refusal::new("bad_board", "these tiles are too large to practise with");
        let practice = Practice::new(start, seed).map_err(too_large)?;
        let practice = practice.into();
        Ok(self.begin(Exercise::Practice { practice, from }))
    }

    /// Starts a round of the kind that `ask` names.
    pub(super) fn drill(&mut self, ask: Ask, task: &Task<'_>) -> Result<Reply, Refusal> {
        let (study, is_players_own) = self.games_to_drill(task);
        let memory = self.answers.memory();
        // A missed position is asked again even if its game is not among the recent ones. But a
        // drill of games that the player chose keeps to those games.
        let mut missed = memory.missed();
        if is_players_own {
            let size = study
                .games
                .first()
                .map_or(task.game, |it| &it.game)
                .board()
                .size();
            missed.retain(|it| it.board.size() == size);
        } else {
            let chosen = Pool::new(&study, &[]);
            missed.retain(|it| chosen.has(&it.board));
        }
        let pool = Pool::new(&study, &missed);
        let seed = self.next_seed(task.game, &memory);
        let drill = match ask {
            Ask::DrillHabit if study.examples().is_empty() => {
                return Err(Refusal::new(
                    "no_mistake",
                    "your games show no clear habit to drill",
                ));
            }
            Ask::DrillHabit => Drill::of_habit(&study, seed, task.watch.cancel),
            Ask::DrillOrStarterSet if pool.is_empty() => Drill::starter_set(),
            _ => pool.round(&memory, seed, task.watch.cancel),
        };
        Ok(self.begin(Exercise::Round(
            Round::new(drill, None, pool, &memory).into(),
        )))
    }

    /// Returns the games that a drill is about, and whether they stand for all the player's games.
    fn games_to_drill(&self, task: &Task<'_>) -> (Study, bool) {
        if let (Some(named), None) = (&self.named_games, &self.report) {
            return (task.coach.study_named(named, task.watch), false);
        }
        let mut report = self.report_in_question(task);
        let is_game_in_play = (report.game.as_ref()).is_some_and(|it| *it.game == *task.game);
        // A game on a pipe is not stored, but it is the player's own, so the drill also draws on
        // their recent games.
        let is_players_own = report.is_recent || (is_game_in_play && !task.game.is_imported());
        if is_players_own && !report.is_recent {
            let recent = self.recent_study(task.game.board().size(), task);
            if !recent.games.is_empty() {
                report.study = recent;
            }
        }
        let study = Study {
            games: report.games().cloned().collect(),
            habit: report.habit(),
        };
        (study, is_players_own)
    }

    pub(super) fn learn(&mut self, lesson: Lesson, task: &Task<'_>) -> Reply {
        let memory = self.answers.memory();
        let seed = self.next_seed(task.game, &memory);
        self.report = None;
        if lesson.idea().is_some() {
            let quiz = selection::quiz(lesson, &memory, seed, task.watch.cancel);
            let round = Round::new(quiz, Some(lesson), Pool::default(), &memory);
            return self.begin(Exercise::Round(round.into()));
        }
        let board = selection::challenge_board(lesson, seed);
        self.begin(Exercise::Challenge(
            Challenge::new(lesson, board, seed).into(),
        ))
    }
}
