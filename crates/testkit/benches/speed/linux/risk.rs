//! The stated risk of each move against the truth: play it, then let the level's player play on.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Effort, Level, Solver};
use twenty48_trainer::Exact;

use super::people::PEOPLE;
use super::{Target, mean, report};

/// How often each kind of player moves at random. Otherwise it plays as the solver does.
const SLIPS: [f64; 4] = [1.0, 0.3, 0.05, 0.005];
/// The fits in the solver were made on games from seed 1000 on.
const FIRST_SEED: u64 = 0;

pub(super) fn run(_: &Path) {
    let seeds = |games: u64| (FIRST_SEED..FIRST_SEED + games).into_par_iter();
    let of_people: Vec<Board> = seeds(42).flat_map_iter(boards_of_people).collect();
    for level in [Level::Casual, Level::Good] {
        let pairs = of_people
            .par_iter()
            .flat_map_iter(|board| stated_and_tried(board, level, 500));
        compare(&format!("4x4, {level}"), &pairs.collect::<Vec<_>>(), 6.0);
    }
    let boards = seeds(40).flat_map_iter(|seed| crowded_boards(4, seed));
    let pairs = boards.flat_map_iter(|board| stated_and_tried(&board, Level::Solver, 200));
    compare("4x4, solver", &pairs.collect::<Vec<_>>(), 5.0);

    let exact = Exact::whole_game(|_| {});
    let stated_and_exact = |board: Board| {
        let analysis = Solver::new(Effort::Quick).analyse(&board);
        let pair = |(way, stated)| [stated, f64::from(exact.of_move(&board, way).unwrap().risk)];
        analysis.risks().map(pair).collect::<Vec<_>>()
    };
    let pairs = seeds(400)
        .flat_map_iter(|seed| crowded_boards(3, seed))
        .flat_map_iter(stated_and_exact);
    compare(
        "3x3, against the exact risks",
        &pairs.collect::<Vec<_>>(),
        5.0,
    );
}

/// Each pair is a stated risk and the true one.
fn compare(what: &str, pairs: &[[f64; 2]], most_off: f64) {
    println!("  {what}: {} moves", pairs.len());
    for band in [0.0, 0.02, 0.1, 0.3, 0.6, 0.9, 1.01].windows(2) {
        let within = pairs
            .iter()
            .filter(|pair| (band[0]..band[1]).contains(&pair[0]));
        let (within, from): (Vec<_>, _) = (within.collect(), 100.0 * band[0]);
        let [stated, real] = [0, 1].map(|side| 100.0 * mean(within.iter().map(|pair| pair[side])));
        let (off, count) = (
            100.0 * mean(within.iter().map(|[a, b]| (a - b).abs())),
            within.len(),
        );
        println!(
            "    from {from:2.0}%: {count:3} moves, stated {stated:4.1}, true {real:4.1}, off by {off:4.1}"
        );
    }
    let errors = || {
        pairs
            .iter()
            .map(|[stated, real]| 100.0 * (stated - real).abs())
    };
    report(
        "  off on average",
        mean(errors()),
        "points",
        Target::AtMost(most_off),
    );
    report(
        "  at worst",
        errors().fold(0.0, f64::max),
        "points",
        Target::AtMost(25.0),
    );
    let (factor, shift) = refit(pairs);
    println!("    the best fit is {factor:.2} times the stated log-odds, {shift:+.2}");
}

/// Of one simulated player's game: a board from anywhere, and two from its last 150.
fn boards_of_people(seed: u64) -> [Board; 3] {
    let boards = PEOPLE[seed as usize % PEOPLE.len()]
        .game(seed)
        .0
        .into_iter()
        .map(|it| it.0);
    draw(&boards.collect::<Vec<_>>(), 150, seed)
}

/// Of those with up to two empty cells in one game: one from anywhere, and two from its last 40.
fn crowded_boards(size: usize, seed: u64) -> [Board; 3] {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut solver, mut game) = (
        Solver::new(Effort::Quick),
        Position::new(size, seed).unwrap(),
    );
    let mut boards = Vec::new();
    while let Some(best) = solver.best_move(game.board()) {
        boards.extend(Some(*game.board()).filter(|board| board.empty_cells().count() <= 2));
        let slips = random.random_bool(SLIPS[seed as usize % SLIPS.len()]);
        game.play(if slips {
            Direction::ALL[random.random_range(0..4)]
        } else {
            best
        });
    }
    draw(&boards, 40, seed)
}

fn draw(boards: &[Board], ending: usize, seed: u64) -> [Board; 3] {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    [boards.len(), ending, ending]
        .map(|last| boards[boards.len() - 1 - random.random_range(0..last.min(boards.len()))])
}

fn stated_and_tried(board: &Board, level: Level, trials: u64) -> Vec<[f64; 2]> {
    let (mut solver, never) = (
        Solver::new(Effort::Quick).with_level(level),
        AtomicBool::new(false),
    );
    let analysis = solver.analyse(board);
    let mut is_lost = |direction: Direction, seed: u64| {
        let mut game = Position::from_board(*board, seed).unwrap();
        game.play(direction);
        for _ in 1..analysis.horizon() {
            let Some(way) = solver.play(game.board(), seed, game.moves(), &never) else {
                break;
            };
            game.play(way);
        }
        game.board().is_over()
    };
    let pair = |(direction, stated): (Direction, f64)| {
        // Not the seeds of the solver's own trials.
        let losses = (1000..1000 + trials)
            .filter(|&seed| is_lost(direction, seed))
            .count();
        [stated, losses as f64 / trials as f64]
    };
    analysis.risks().map(pair).collect()
}

/// The line through the log-odds that gives the least squared error.
fn refit(pairs: &[[f64; 2]]) -> (f64, f64) {
    let error = |&(factor, shift): &(f64, f64)| {
        let moved = |risk: f64| 1.0 / (1.0 + ((1.0 - risk) / risk).powf(factor) / f64::exp(shift));
        mean(
            pairs
                .iter()
                .map(|&[stated, real]| (moved(stated) - real).powi(2)),
        )
    };
    let lines = (25..100).flat_map(|a| (-40..40).map(move |b| (a as f64 / 50.0, b as f64 / 20.0)));
    lines.min_by(|a, b| error(a).total_cmp(&error(b))).unwrap()
}
