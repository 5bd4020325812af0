//! Does the work of `simulate`: plays one game for each of many seeds, and sums up the results.

mod report;

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use rayon::prelude::*;
use serde::Serialize;
use twenty48_core::{Board, Position};
use twenty48_solver::{Level, Solver};

use crate::error::warn;
use crate::options::{DEFAULT_SIZE, Simulation};
use crate::progress::ProgressLine;
use crate::{Format, Options};

/// From this size of board up, the solver almost never loses, so its games need a limit.
const ENDLESS_SIZE: usize = 6;
/// The default limit for those games, in moves.
const ENDLESS_MOVES: u64 = 10_000;

/// The results, as the JSON report has them. Only `moves_per_second` differs between two runs.
#[derive(Serialize)]
pub(crate) struct Results {
    games: u32,
    size: usize,
    /// The seed of the first game. It is a string, because JSON readers may round large numbers.
    seed: String,
    moves: u64,
    mean_score: f64,
    /// The standard error of `mean_score`. It is unknown after only one game.
    mean_score_error: Option<f64>,
    median_score: f64,
    best_score: u64,
    /// For each tile, the share of the games that made it, from 0 to 1.
    reached: BTreeMap<u64, f64>,
    moves_per_second: f64,
    max_moves: Option<u64>,
    results: Vec<Ending>,
    level: &'static str,
}

/// How one game ended.
#[derive(Serialize)]
struct Ending {
    seed: String,
    score: u64,
    moves: u64,
    top_tile: u64,
    /// Whether the game was stopped by the limit on moves before it was over.
    stopped: bool,
}

impl Simulation {
    pub(crate) fn run(&self, options: &Options, format: Format) -> io::Result<Results> {
        let size = options.size.unwrap_or(DEFAULT_SIZE);
        let first_seed = options.seed.unwrap_or(0);
        let default_limit = (size >= ENDLESS_SIZE).then_some(ENDLESS_MOVES);
        let max_moves = self.max_moves.or(default_limit);
        // To rayon, 0 threads means one for each core.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.jobs.unwrap_or(0).into())
            .build()
            .map_err(io::Error::other)?;
        let level = available_level(options.level().unwrap_or_default(), size);

        let progress = ProgressLine::new(self.games.into(), "games", format);
        let new_solver = || Solver::new(options.effort).with_level(level);
        let started = Instant::now();
        // Games vary widely in length, so `par_bridge` gives each thread a new one when it is free.
        let games = (0..self.games)
            .par_bridge()
            .map_init(new_solver, |solver, index| {
                let ending = play_game(
                    solver,
                    size,
                    first_seed.wrapping_add(index.into()),
                    max_moves,
                );
                progress.advance();
                (index, ending)
            });
        let by_index: BTreeMap<u32, Ending> = pool.install(|| games.collect());
        let seconds = started.elapsed().as_secs_f64();

        let endings: Vec<Ending> = by_index.into_values().collect();
        let moves = endings.iter().map(|ending| ending.moves).sum();
        let mut scores: Vec<f64> = endings.iter().map(|ending| ending.score as f64).collect();
        scores.sort_by(f64::total_cmp);
        Ok(Results {
            games: self.games,
            size,
            seed: first_seed.to_string(),
            moves,
            mean_score: mean(&scores),
            mean_score_error: standard_error(&scores),
            median_score: median(&scores),
            best_score: scores[scores.len() - 1] as u64,
            reached: shares_by_tile(&endings),
            moves_per_second: (moves as f64 / seconds).round(),
            max_moves,
            results: endings,
            level: level.name(),
        })
    }
}

/// Returns the level to use for this size of board, and warns if it is not the one asked for.
fn available_level(asked: Level, size: usize) -> Level {
    let level = asked.on(&Board::empty(size).expect("the size was checked"));
    if level != asked {
        warn(&format!(
            "{size}x{size} has no simulated {asked} player, so the solver plays"
        ));
    }
    level
}

fn play_game(solver: &mut Solver, size: usize, seed: u64, max_moves: Option<u64>) -> Ending {
    let never_cancelled = AtomicBool::new(false);
    let mut position = Position::new(size, seed).expect("the size was checked");
    for _ in 0..max_moves.unwrap_or(u64::MAX) {
        let choice = solver.play(position.board(), seed, position.moves(), &never_cancelled);
        let Some(direction) = choice else {
            break;
        };
        position.play(direction);
    }
    Ending {
        seed: seed.to_string(),
        score: position.score(),
        moves: position.moves() as u64,
        top_tile: position.board().top_tile(),
        stopped: !position.board().is_over(),
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Returns the standard error of the mean, which needs at least two values.
fn standard_error(values: &[f64]) -> Option<f64> {
    if values.len() < 2 {
        return None;
    }
    let count = values.len() as f64;
    let mean = mean(values);
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    Some((squares / (count - 1.0) / count).sqrt())
}

fn median(sorted: &[f64]) -> f64 {
    let count = sorted.len();
    (sorted[(count - 1) / 2] + sorted[count / 2]) / 2.0
}

/// Returns the share of the games that made each tile, from 2 up to the largest that any made.
fn shares_by_tile(endings: &[Ending]) -> BTreeMap<u64, f64> {
    let mut shares = BTreeMap::new();
    let mut tile = 2;
    loop {
        let games = endings.iter().filter(|it| it.top_tile >= tile).count();
        if games == 0 {
            return shares;
        }
        shares.insert(tile, games as f64 / endings.len() as f64);
        tile *= 2;
    }
}
