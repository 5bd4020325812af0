//! What a review tells the player: about one game or several, with the habit and the next step.

use std::sync::Arc;

use twenty48_solver::Habit;

use super::answers::Memory;
use super::{Lesson, ReviewedGame, Study};

/// The coach's whole answer to a request for a review.
#[derive(Clone, Debug)]
pub struct Report {
    /// The game that was asked about, or `None` in a report on several.
    pub game: Option<Arc<ReviewedGame>>,
    /// The games from which the habit was found.
    pub study: Study,
    /// Whether the games of `study` are the player's recent games, with the latest first.
    pub is_recent: bool,
    /// The lesson to take next.
    pub next_lesson: Option<Lesson>,
}

impl Report {
    pub(super) fn new(
        game: Option<Arc<ReviewedGame>>,
        study: Study,
        is_recent: bool,
        memory: &Memory,
    ) -> Self {
        let mut report = Self {
            game,
            study,
            is_recent,
            next_lesson: None,
        };
        report.next_lesson = report.choose_lesson(memory);
        report
    }

    /// Returns the report on `game` alone, for a player who has passed no lesson.
    pub(crate) fn of_one(game: &ReviewedGame) -> Self {
        let game = Arc::new(game.clone());
        let memory = super::answers::Answers::default().memory();
        Self::new(Some(game.clone()), Study::of(vec![game]), false, &memory)
    }

    /// Returns the habit, as all the games of the study show it.
    pub fn habit(&self) -> Option<Habit> {
        self.study.habit
    }

    /// Returns the game that was asked about, followed by the others of the study.
    pub(super) fn games(&self) -> impl Iterator<Item = &Arc<ReviewedGame>> {
        let asked = self.game.as_ref().map(|game| game.fingerprint);
        let others = (self.study.games.iter()).filter(move |it| Some(it.fingerprint) != asked);
        self.game.iter().chain(others)
    }

    /// Returns the lesson against the habit. With no habit, it is the unfinished lesson that covers
    /// the most mistakes, or else the first unfinished one that leads beyond the largest tile made.
    fn choose_lesson(&self, memory: &Memory) -> Option<Lesson> {
        if self.games().next()?.review.judged == 0 && self.game.is_some() {
            return None;
        }
        if let Some(habit) = self.habit() {
            return Lesson::against(habit.cause);
        }
        let mistakes = self.games().flat_map(|it| it.review.all_mistakes());
        let covered: Vec<Lesson> = mistakes.filter_map(Lesson::about).collect();
        let count = |lesson: &Lesson| covered.iter().filter(|it| *it == lesson).count();
        let unfinished = || Lesson::all().filter(|lesson| !memory.has_passed(lesson.name()));
        let own_games = self.games().filter(|it| it.review.judged > 0);
        let top_tile = own_games.map(|it| it.game.board().top_tile()).max()?;
        // `min_by_key` returns the first of equal counts, so a tie goes to the earlier lesson.
        let most_needed = unfinished().min_by_key(|lesson| std::cmp::Reverse(count(lesson)));
        (most_needed.filter(|lesson| count(lesson) > 0))
            .or_else(|| unfinished().find(|lesson| lesson.goal_tile() > top_tile))
    }
}
