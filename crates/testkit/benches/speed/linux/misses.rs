//! Counts the mistakes that a review misses. A review stops rating a board once the move played
//! looks fine, so this benchmark rates every board with care, and compares the mistakes.

use std::sync::atomic::AtomicBool;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Assessment, Effort, Level, Reviewer, Skill, Solver, risk_gap};

use super::people::PEOPLE;
use super::{Target, mean, report, standard_error};

/// Each test player plays this many games.
const GAMES: u64 = 4;
/// A mistake is big if its gap is twice what a mistake needs, as with 25% beside 9%.
const BIG_GAP: f64 = 0.2;
/// No test player earns the solver's level, so this many last moves of each game are judged at that
/// level too. Earlier moves are seldom mistakes for the solver, and its rollouts are slow.
const LAST_MOVES_AT_SOLVER: usize = 30;
const GAMES_ON_3X3: u64 = 12;
/// The test players play only 4x4. On 3x3 the solver plays, and presses a random key this often.
const RANDOM_MOVE_SHARE: f64 = 0.1;

/// A move that is a mistake by the full rollouts.
struct RealMistake {
    level: Level,
    is_big: bool,
    /// Whether the review found the mistake.
    is_found: bool,
}

pub(super) fn run() {
    let mut mistakes = Vec::new();
    let mut at_solver = Vec::new();
    for person in &PEOPLE {
        for seed in 0..GAMES {
            let (moves, _) = person.game(seed);
            mistakes.extend(real_mistakes(&moves, Skill::of(&moves).level));
            let ending = &moves[moves.len().saturating_sub(LAST_MOVES_AT_SOLVER)..];
            at_solver.extend(real_mistakes(ending, Level::Solver));
        }
    }
    for level in [Level::Beginner, Level::Casual, Level::Good] {
        let at_level = mistakes.iter().filter(|mistake| mistake.level == level);
        report_found(level.name(), at_level);
    }
    report_found("every game at its own level", mistakes.iter());
    report_found("solver, on the endings", at_solver.iter());

    let on_3x3 =
        (0..GAMES_ON_3X3).flat_map(|seed| real_mistakes(&game_on_3x3(seed), Level::Solver));
    report_found("3x3", Vec::from_iter(on_3x3).iter());
}

fn game_on_3x3(seed: u64) -> Vec<(Board, Direction)> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let mut solver = Solver::new(Effort::Quick);
    let mut game = Position::new(3, seed).unwrap();
    let mut moves = Vec::new();
    while let Some(mut direction) = solver.best_move(game.board()) {
        if random.random_bool(RANDOM_MOVE_SHARE) {
            direction = Direction::ALL[random.random_range(0..4)];
        }
        moves.extend(game.play(direction).map(|turn| (turn.before, direction)));
    }
    moves
}

fn real_mistakes(moves: &[(Board, Direction)], level: Level) -> Vec<RealMistake> {
    let review = Reviewer::new(level)
        .with_effort(Effort::Quick)
        .review_moves(moves);
    let judge = |solver: &mut Solver, (index, (board, played)): (usize, &(Board, Direction))| {
        let assessment = Assessment::of(solver, board, &AtomicBool::new(false))?;
        let mistake = assessment.mistake(index + 1, *played)?;
        Some(RealMistake {
            level,
            is_big: risk_gap(mistake.played_risk, mistake.better_risk) >= BIG_GAP,
            is_found: review
                .all_mistakes()
                .iter()
                .any(|found| found.number == mistake.number),
        })
    };
    moves
        .par_iter()
        .enumerate()
        .map_init(|| Solver::new(Effort::Quick).with_level(level), judge)
        .flatten()
        .collect()
}

fn report_found<'a>(title: &str, mistakes: impl Iterator<Item = &'a RealMistake> + Clone) {
    println!("  {title}");
    for (kind, only_big) in [("mistakes", false), ("big mistakes", true)] {
        let percents: Vec<f64> = mistakes
            .clone()
            .filter(|mistake| mistake.is_big || !only_big)
            .map(|mistake| 100.0 * f64::from(mistake.is_found))
            .collect();
        let what = format!(
            "  found, of {} {kind} (error {:.1})",
            percents.len(),
            standard_error(&percents)
        );
        report(&what, mean(percents.into_iter()), "%", Target::None);
    }
}
