//! The solver plays many seeded games.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use rayon::prelude::*;
use serde::Serialize;
use twenty48_core::{Board, Position};
use twenty48_solver::Solver;

use crate::options::{DEFAULT_SIZE, Simulation};
use crate::progress::Progress;
use crate::text::warn;
use crate::{Format, Options};

/// From 6x6 up, the solver all but never loses.
const ENDLESS_SIZE: usize = 6;
const ENDLESS_MOVES: u64 = 10_000;

/// Only `moves_per_second` differs from one run to the next.
#[derive(Serialize)]
pub(crate) struct Results {
    pub(crate) games: u32,
    pub(crate) size: usize,
    pub(crate) seed: String,
    pub(crate) moves: u64,
    pub(crate) mean_score: f64,
    /// The standard error of `mean_score`; unknown after one game.
    pub(crate) mean_score_error: Option<f64>,
    pub(crate) median_score: f64,
    pub(crate) best_score: u64,
    pub(crate) reached: BTreeMap<u64, f64>,
    pub(crate) moves_per_second: f64,
    pub(crate) max_moves: Option<u64>,
    pub(crate) results: Vec<Ending>,
    pub(crate) level: &'static str,
}

#[derive(Serialize)]
pub(crate) struct Ending {
    pub(crate) seed: String,
    score: u64,
    moves: u64,
    top_tile: u64,
    /// Whether it reached the limit on moves before its end.
    pub(crate) stopped: bool,
}

impl Simulation {
    pub(crate) fn run(&self, options: &Options, format: Format) -> io::Result<Results> {
        let (size, first_seed) = (
            options.size.unwrap_or(DEFAULT_SIZE),
            options.seed.unwrap_or(0),
        );
        let max_moves = self
            .max_moves
            .or((size >= ENDLESS_SIZE).then_some(ENDLESS_MOVES));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.unwrap_or(0).into());
        let pool = pool.build().map_err(io::Error::other)?;
        let asked = options.level().unwrap_or_default();
        let level = asked.on(&Board::empty(size).expect("the size was checked"));
        if level != asked {
            warn(&format!(
                "{size}x{size} has no stand-in for {}, so the solver plays",
                asked.player()
            ));
        }
        let progress = Progress::new(self.games.into(), "games", format);
        let play = |solver: &mut Solver, index: u32| {
            let seed = first_seed.wrapping_add(index.into());
            let mut position = Position::new(size, seed).expect("the size was checked");
            let turns = (0..max_moves.unwrap_or(u64::MAX)).map_while(|_| {
                let never = AtomicBool::new(false);
                position.play(solver.play(position.board(), seed, position.moves(), &never)?)
            });
            let (moves, board) = (turns.count() as u64, position.board());
            progress.advance();
            let (score, top_tile, stopped) = (position.score(), board.top_tile(), !board.is_over());
            (
                index,
                Ending {
                    seed: seed.to_string(),
                    score,
                    moves,
                    top_tile,
                    stopped,
                },
            )
        };
        let started = Instant::now();
        // Bridged, so that each thread takes the next game when it is free: their lengths vary widely.
        let solver = || Solver::new(options.effort).with_level(level);
        let games = (0..self.games).par_bridge().map_init(solver, play);
        let endings: BTreeMap<u32, Ending> = pool.install(|| games.collect());
        let (seconds, results) = (
            started.elapsed().as_secs_f64(),
            Vec::from_iter(endings.into_values()),
        );

        let count = f64::from(self.games);
        let mut scores: Vec<f64> = results.iter().map(|ending| ending.score as f64).collect();
        scores.sort_by(f64::total_cmp);
        let mean_score = scores.iter().sum::<f64>() / count;
        let squares: f64 = scores
            .iter()
            .map(|score| (score - mean_score).powi(2))
            .sum();
        let moves = results.iter().map(|ending| ending.moves).sum();
        let share = |tile| results.iter().filter(|e| e.top_tile >= tile).count() as f64 / count;
        let reached = (1..63).map(|rank| (1 << rank, share(1 << rank)));
        Ok(Results {
            games: self.games,
            size,
            seed: first_seed.to_string(),
            moves,
            mean_score,
            mean_score_error: (self.games > 1).then(|| (squares / (count - 1.0) / count).sqrt()),
            median_score: (scores[(scores.len() - 1) / 2] + scores[scores.len() / 2]) / 2.0,
            best_score: scores[scores.len() - 1] as u64,
            reached: reached.take_while(|&(_, share)| share > 0.0).collect(),
            moves_per_second: (moves as f64 / seconds).round(),
            max_moves,
            results,
            level: level.name(),
        })
    }
}
