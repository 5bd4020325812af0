//! Measures the guard: how often it warns each test player, and what heeding every warning gains.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use twenty48_core::{Board, Direction};
use twenty48_solver::{Assessment, Effort, Level, Skill, Solver};

use super::people::{PEOPLE, Person};
use super::{Target, gain_in_score, mean, report};

/// The player's level comes from this many games, as it does in the program.
const LEVEL_GAMES: u64 = 10;
const USUAL_GAMES: u64 = 1000;
/// There are fewer guarded games, because every move of them needs rollouts.
const GUARDED_GAMES: u64 = 10;

#[derive(Default)]
struct GuardedGame {
    score: u64,
    moves: u32,
    warnings: u32,
}

pub(super) fn run() {
    let gains = PEOPLE.iter().map(measure);
    report("mean gain of all players", mean(gains), "%", Target::None);
}

/// Prints one test player's rows, and returns its gain in percent.
fn measure(person: &Person) -> f64 {
    let moves = Vec::from_iter((0..LEVEL_GAMES).flat_map(|seed| person.game(seed).0));
    let level = Skill::of(&moves).level;
    println!("  {}, at {level}", person.name);

    let games: Vec<GuardedGame> = (0..GUARDED_GAMES)
        .into_par_iter()
        .map(|seed| play_guarded(person, level, seed))
        .collect();
    let warnings: u32 = games.iter().map(|game| game.warnings).sum();
    let moves: u32 = games.iter().map(|game| game.moves).sum();
    let rate = 100.0 * f64::from(warnings) / f64::from(moves);
    report("  warnings in 100 moves", rate, "", Target::None);

    let usual: Vec<f64> = (0..USUAL_GAMES)
        .into_par_iter()
        .map(|seed| person.game(seed).1 as f64)
        .collect();
    let guarded = Vec::from_iter(games.iter().map(|game| game.score as f64));
    gain_in_score(&usual, &guarded)
}

/// Plays a game in which the player takes the advice whenever its own move would be a mistake.
fn play_guarded(person: &Person, level: Level, seed: u64) -> GuardedGame {
    let mut solver = Solver::new(Effort::Quick).with_level(level);
    let mut game = GuardedGame::default();
    let guard = |board: &Board, chosen: Direction| {
        let assessment = Assessment::of(&mut solver, board, &AtomicBool::new(false)).unwrap();
        game.moves += 1;
        if assessment.accepts(chosen) {
            return chosen;
        }
        game.warnings += 1;
        assessment.advice()
    };
    game.score = person.game_overruled(seed, guard).1;
    game
}
