//! The reviews of several games at one level, and what they add up to.

use std::sync::Arc;

use twenty48_solver::{Habit, Level, Mistake};

use super::ReviewedGame;

/// Several reviewed games.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Study {
    /// The games, in the order in which they were given. Stored games come with the latest first.
    pub games: Vec<Arc<ReviewedGame>>,
    /// The rule that cost most across them, if one stands out.
    pub habit: Option<Habit>,
}

/// A mistake in one game of a [`Study`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Example<'a> {
    /// The index of its game in [`Study::games`].
    pub game: usize,
    /// The mistake.
    pub mistake: &'a Mistake,
}

impl Study {
    /// Sums up games that were reviewed at one level. Each game's review then has the habit of all
    /// of them, so that no two reviews name different ones.
    pub fn of(games: Vec<Arc<ReviewedGame>>) -> Self {
        let habit = Habit::across(games.iter().map(|game| &game.review));
        let cause = habit.map(|habit| habit.cause);
        let retold = games.iter().map(|game| Arc::new(game.with_habit(cause)));
        Self {
            games: retold.collect(),
            habit,
        }
    }

    /// Returns the level of the games. Games of a size that has only `Level::Solver` count only if
    /// there are no others.
    pub fn level(&self) -> Level {
        let mut levels = self.games.iter().map(|game| game.review.level);
        levels
            .find(|&level| level != Level::Solver)
            .unwrap_or(Level::Solver)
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

    /// Returns the mistakes that show the habit, worst first. [`Habit::times`] counts them.
    pub fn examples(&self) -> Vec<Example<'_>> {
        let Some(habit) = self.habit else {
            return Vec::new();
        };
        let mut examples = Vec::new();
        for (game, reviewed) in self.games.iter().enumerate() {
            for mistake in reviewed.review.examples(habit.cause) {
                examples.push(Example { game, mistake });
            }
        }
        examples.sort_by(|a, b| b.mistake.severity().total_cmp(&a.mistake.severity()));
        examples
    }
}
