//! Measures whether the habit pays. Ten games of each test player are reviewed, and the player then
//! obeys the rule that was named for 1,000 whole games.

use std::collections::HashSet;

use rayon::prelude::*;
use twenty48_solver::{Cause, Effort, Habit, Review, Reviewer, Skill};

use super::people::{PEOPLE, Person};
use super::{Target, gain_in_score, mean, report};

/// The habit comes from this many games, as it does in `review recent`.
const REVIEWED_GAMES: u64 = 10;
/// The habit is also found from this many further sets of games, to show how steady it is.
const OTHER_SETS: u64 = 4;
const PLAYED_GAMES: u64 = 1000;

pub(super) fn run() {
    let mut gains = Vec::new();
    let mut causes = HashSet::new();
    for person in &PEOPLE {
        let habit = habit_of(person, 0);
        let others = (1..=OTHER_SETS).map(|set| name(habit_of(person, set * REVIEWED_GAMES)));
        println!(
            "  {}: {}; from other games: {}",
            person.name,
            name(habit),
            Vec::from_iter(others).join(", ")
        );
        if person.name == "lifter" {
            let is_told = habit.is_some_and(|habit| habit.cause == Cause::Corner);
            report(
                "  is told its planted fault, the corner",
                f64::from(is_told),
                "",
                Target::AtLeast(1.0),
            );
        }
        if let Some(habit) = habit {
            causes.insert(habit.cause.name());
            gains.push(report_gain(person, habit));
        }
    }
    let share = 100.0 * gains.len() as f64 / PEOPLE.len() as f64;
    let worst = gains.iter().copied().fold(f64::INFINITY, f64::min);
    report(
        "mean gain of those with a habit",
        mean(gains.into_iter()),
        "%",
        Target::AtLeast(15.0),
    );
    report("the worst gain", worst, "%", Target::AtLeast(-5.0));
    report("players with a habit", share, "%", Target::AtLeast(66.7));
    report(
        "different habits",
        causes.len() as f64,
        "",
        Target::AtLeast(3.0),
    );
}

fn name(habit: Option<Habit>) -> &'static str {
    habit.map_or("none", |habit| habit.cause.name())
}

fn habit_of(person: &Person, first_seed: u64) -> Option<Habit> {
    let seeds = first_seed..first_seed + REVIEWED_GAMES;
    let games: Vec<_> = seeds.map(|seed| person.game(seed).0).collect();
    let reviewer = Reviewer::new(Skill::of(&games.concat()).level).with_effort(Effort::Quick);
    let reviews: Vec<Review> = games
        .iter()
        .map(|moves| reviewer.review_moves(moves))
        .collect();
    Habit::across(&reviews)
}

/// Returns the change in the mean score, in percent.
fn report_gain(person: &Person, habit: Habit) -> f64 {
    let scores = |rule: Option<Cause>| -> Vec<f64> {
        let seeds = (100_000..100_000 + PLAYED_GAMES).into_par_iter();
        seeds
            .map(|seed| person.score_obeying(rule, seed) as f64)
            .collect()
    };
    gain_in_score(&scores(None), &scores(Some(habit.cause)))
}
