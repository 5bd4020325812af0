//! What a review tells the player: about one game or several, with the habit and the next step.

use std::sync::Arc;

use twenty48_solver::{Cause, Habit, Level, Mistake};

use crate::memory::Memory;
use crate::{Lesson, ReviewedGame};

/// The coach's whole answer to a request for a review.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The game that was asked about, or `None` in a report on several.
    pub game: Option<Arc<ReviewedGame>>,
    /// The games from which the habit was found, in the order in which they were given.
    pub games: Vec<Arc<ReviewedGame>>,
    /// Whether `games` are the player's recent games, with the latest first.
    pub is_recent: bool,
    /// The kind of mistake that cost most across `games`, if one stands out.
    pub habit: Option<Cause>,
    /// What the player should do next, if anything is left to do.
    pub next_step: Option<NextStep>,
    /// Whether to mention the guard, because it is off and could have stopped a mistake.
    pub suggests_guard: bool,
}

/// What a review ends by suggesting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextStep {
    /// A lesson that the player has not passed.
    Lesson(Lesson),
    /// A drill, as some of the mistakes are waiting to be asked.
    Drill,
}

/// A mistake in one game of a [`Report`].
#[derive(Clone, Copy, Debug)]
pub struct Example<'a> {
    /// The index of its game in [`Report::games`].
    pub game: usize,
    /// The mistake.
    pub mistake: &'a Mistake,
}

impl Report {
    /// Finds the habit in `games`.
    pub(crate) fn new(
        game: Option<Arc<ReviewedGame>>,
        games: Vec<Arc<ReviewedGame>>,
        is_recent: bool,
    ) -> Self {
        Self {
            habit: Habit::across(games.iter().map(|it| &it.review)).map(|it| it.cause),
            game,
            games,
            is_recent,
            ..Self::default()
        }
    }

    /// Adds the suggestions for a player with these answers, whose guard is on if `is_guarded`.
    pub(crate) fn suggest(&mut self, memory: &Memory, is_guarded: bool) {
        self.next_step = self.choose_step(memory);
        let first = self.all_games().next().map(|it| &it.review);
        let could_help =
            first.is_some_and(|it| it.level != Level::Solver && !it.mistakes.is_empty());
        self.suggests_guard = could_help && !is_guarded;
    }

    /// Returns the level of the first game that has one for people, or else `Level::Solver`.
    pub fn level(&self) -> Level {
        let mut levels = self.games.iter().map(|game| game.review.level);
        levels
            .find(|&level| level != Level::Solver)
            .unwrap_or(Level::Solver)
    }

    pub(crate) fn has_mixed_levels(&self) -> bool {
        self.games
            .iter()
            .any(|game| game.review.level != self.level())
    }

    /// Returns the accuracy of all the judged moves together, from 0 to 1.
    pub fn accuracy(&self) -> f64 {
        let moves: usize = self.games.iter().map(|game| game.review.judged).sum();
        if moves == 0 {
            return 1.0;
        }
        let weighted = self
            .games
            .iter()
            .map(|game| game.accuracy * game.review.judged as f64);
        weighted.sum::<f64>() / moves as f64
    }

    /// Returns the mistakes that show the habit, worst first.
    pub fn examples(&self) -> Vec<Example<'_>> {
        let Some(cause) = self.habit else {
            return Vec::new();
        };
        let mut examples = Vec::new();
        for (game, reviewed) in self.games.iter().enumerate() {
            for mistake in reviewed.review.examples(cause) {
                examples.push(Example { game, mistake });
            }
        }
        examples.sort_by(|a, b| b.mistake.severity().total_cmp(&a.mistake.severity()));
        examples
    }

    /// Returns the lesson that is the next step, if that is a lesson.
    pub fn next_lesson(&self) -> Option<Lesson> {
        match self.next_step? {
            NextStep::Lesson(lesson) => Some(lesson),
            NextStep::Drill => None,
        }
    }

    /// Returns the game that was asked about, followed by the others.
    pub(crate) fn all_games(&self) -> impl Iterator<Item = &Arc<ReviewedGame>> {
        let asked = self.game.as_ref().map(|game| game.fingerprint);
        let others = self
            .games
            .iter()
            .filter(move |it| Some(it.fingerprint) != asked);
        self.game.iter().chain(others)
    }

    fn choose_step(&self, memory: &Memory) -> Option<NextStep> {
        if self.game.as_ref().is_some_and(|it| it.review.judged == 0) {
            return None;
        }
        if let Some(lesson) = self.choose_lesson(memory) {
            return Some(NextStep::Lesson(lesson));
        }
        let mut mistakes = self.all_games().flat_map(|it| &it.review.mistakes);
        let can_drill = mistakes.any(|it| memory.status(&it.board).is_waiting());
        can_drill.then_some(NextStep::Drill)
    }

    /// Returns a lesson that is not passed yet: the one against the habit, or else the one that
    /// covers the most mistakes, or else the first that leads beyond the largest tile made.
    fn choose_lesson(&self, memory: &Memory) -> Option<Lesson> {
        let unfinished = || Lesson::all().filter(|&lesson| !memory.has_passed(lesson));
        let against_habit = self.habit.and_then(Lesson::against);
        if let Some(lesson) = unfinished().find(|&it| Some(it) == against_habit) {
            return Some(lesson);
        }
        let mistakes = self.all_games().flat_map(|it| it.review.all_mistakes());
        let covered: Vec<Lesson> = mistakes.filter_map(Lesson::about).collect();
        let count = |lesson: &Lesson| covered.iter().filter(|it| *it == lesson).count();
        let own_games = self.all_games().filter(|it| it.review.judged > 0);
        let top_tile = own_games.map(|it| it.game.board().top_tile()).max()?;
        // `min_by_key` returns the first of equal counts, so a tie goes to the earlier lesson.
        let most_needed = unfinished().min_by_key(|lesson| std::cmp::Reverse(count(lesson)));
        (most_needed.filter(|lesson| count(lesson) > 0))
            .or_else(|| unfinished().find(|lesson| lesson.goal_tile() > top_tile))
    }
}
