//! The stated risk of each move against the truth: play it, then let quick effort play on.

use std::path::Path;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Effort, Solver};

use super::{Target, report};

const TRIALS: u64 = 200;
/// How often each kind of player moves at random. Otherwise it plays as the solver does.
const SLIPS: [f64; 4] = [1.0, 0.3, 0.05, 0.005];
/// The fit in the solver was made on games from seed 1000 on.
const FIRST_SEED: u64 = 0;

pub(super) fn run(_: &Path) {
    for (size, games) in [(4, 40), (3, 16)] {
        let seeds = (FIRST_SEED..FIRST_SEED + games).into_par_iter();
        let boards: Vec<Board> = seeds.flat_map_iter(|seed| crowded_boards(size, seed)).collect();
        let pairs: Vec<[f64; 2]> = boards.par_iter().flat_map_iter(stated_and_true).collect();
        println!("  {size}x{size}: {} moves on {} boards", pairs.len(), boards.len());
        for band in [0.0, 0.02, 0.1, 0.3, 0.6, 0.9, 1.01].windows(2) {
            let within = pairs.iter().filter(|pair| (band[0]..band[1]).contains(&pair[0]));
            let (within, from): (Vec<_>, _) = (within.collect(), 100.0 * band[0]);
            let [stated, real] = [0, 1].map(|side| mean(within.iter().map(|pair| pair[side])));
            let (off, count) = (mean(within.iter().map(|[a, b]| (a - b).abs())), within.len());
            println!(
                "    from {from:2.0}%: {count:3} moves, stated {stated:4.1}, true {real:4.1}, off by {off:4.1}"
            );
        }
        let errors = || pairs.iter().map(|[stated, real]| (stated - real).abs());
        report("  off on average", mean(errors()), "points", Target::AtMost(5.0));
        report("  at worst", 100.0 * errors().fold(0.0, f64::max), "points", Target::AtMost(25.0));
        let (factor, shift) = refit(&pairs);
        println!("    the best fit is {factor:.2} times the stated log-odds, {shift:+.2}");
    }
}

/// Of those with up to two empty cells in one game: one from anywhere, and two from its last 40.
fn crowded_boards(size: usize, seed: u64) -> [Board; 3] {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut solver, mut game) = (Solver::new(Effort::Quick), Position::new(size, seed).unwrap());
    let mut boards = Vec::new();
    while let Some(best) = solver.best_move(game.board()) {
        boards.extend(Some(*game.board()).filter(|board| board.empty_cells().count() <= 2));
        let slips = random.random_bool(SLIPS[seed as usize % SLIPS.len()]);
        game.play(if slips { Direction::ALL[random.random_range(0..4)] } else { best });
    }
    [boards.len(), 40, 40]
        .map(|last| boards[boards.len() - 1 - random.random_range(0..last.min(boards.len()))])
}

fn stated_and_true(board: &Board) -> Vec<[f64; 2]> {
    let mut solver = Solver::new(Effort::Quick);
    let analysis = solver.analyse(board);
    let mut is_lost = |direction: Direction, seed: u64| {
        let mut game = Position::from_board(*board, seed).unwrap();
        game.play(direction);
        for _ in 1..analysis.horizon() {
            let Some(best) = solver.best_move(game.board()) else { break };
            game.play(best);
        }
        game.board().is_over()
    };
    let pair = |(direction, stated): (Direction, f64)| {
        let losses = (0..TRIALS).filter(|&seed| is_lost(direction, seed)).count();
        [stated, losses as f64 / TRIALS as f64]
    };
    analysis.risks().map(pair).collect()
}

/// The line through the log-odds that gives the least squared error.
fn refit(pairs: &[[f64; 2]]) -> (f64, f64) {
    let error = |&(factor, shift): &(f64, f64)| {
        let moved = |risk: f64| 1.0 / (1.0 + ((1.0 - risk) / risk).powf(factor) / f64::exp(shift));
        mean(pairs.iter().map(|&[stated, real]| (moved(stated) - real).powi(2)))
    };
    let lines = (25..100).flat_map(|a| (-40..40).map(move |b| (a as f64 / 50.0, b as f64 / 20.0)));
    lines.min_by(|a, b| error(a).total_cmp(&error(b))).unwrap()
}

/// In points: hundredths.
fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    100.0 * sum / count
}
