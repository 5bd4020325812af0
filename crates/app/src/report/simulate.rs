//! `simulate`: the solver plays many seeded games.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

use rayon::prelude::*;
use serde::Serialize;
use twenty48_core::Position;
use twenty48_solver::Solver;

use super::{progress_bar, write_json};
use crate::options::{DEFAULT_SIZE, Report};
use crate::{Options, counted};

/// Only `moves_per_second` differs from one run to the next.
#[derive(Serialize)]
struct Results {
    games: u32,
    size: usize,
    seed: String,
    moves: u64,
    mean_score: f64,
    /// The standard error of `mean_score`; unknown after one game.
    mean_score_error: Option<f64>,
    median_score: f64,
    best_score: u64,
    reached: BTreeMap<u64, f64>,
    moves_per_second: f64,
}

struct Ending {
    score: u64,
    moves: u64,
    top_tile: u64,
}

pub(crate) fn simulate(
    options: &Options,
    games: u32,
    jobs: Option<u16>,
    report: &Report,
    out: &mut impl Write,
) -> io::Result<()> {
    let (size, seed) = (options.size.unwrap_or(DEFAULT_SIZE), options.seed.unwrap_or(0));
    let effort = options.effort;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0).into());
    let pool = pool.build().map_err(io::Error::other)?;
    let bar = progress_bar(games.into(), "games");
    let play = |solver: &mut Solver, index: u32| {
        let start = Position::new(size, seed.wrapping_add(index.into()));
        let mut position = start.expect("the size was checked");
        while let Some(direction) = solver.best_move(position.board()) {
            position.play(direction);
        }
        bar.inc(1);
        let (moves, top_tile) = (position.moves() as u64, position.board().top_tile());
        Ending { score: position.score(), moves, top_tile }
    };
    let started = Instant::now();
    // Bridged, so that each thread takes the next game when it is free: their lengths vary widely.
    let mut endings: Vec<Ending> =
        pool.install(|| (0..games).par_bridge().map_init(|| Solver::new(effort), play).collect());
    let seconds = started.elapsed().as_secs_f64();
    drop(bar);

    endings.sort_by_key(|ending| ending.score);
    let count = f64::from(games);
    let scores: Vec<f64> = endings.iter().map(|ending| ending.score as f64).collect();
    let mean_score = scores.iter().sum::<f64>() / count;
    let squares: f64 = scores.iter().map(|score| (score - mean_score).powi(2)).sum();
    let moves = endings.iter().map(|ending| ending.moves).sum();
    let share = |tile| endings.iter().filter(|e| e.top_tile >= tile).count() as f64 / count;
    let reached = (1..63).map(|rank| (1 << rank, share(1 << rank)));
    let results = Results {
        games,
        size,
        seed: seed.to_string(),
        moves,
        mean_score,
        mean_score_error: (games > 1).then(|| (squares / (count - 1.0) / count).sqrt()),
        median_score: (scores[(scores.len() - 1) / 2] + scores[scores.len() / 2]) / 2.0,
        best_score: endings[endings.len() - 1].score,
        reached: reached.take_while(|&(_, share)| share > 0.0).collect(),
        moves_per_second: (moves as f64 / seconds).round(),
    };
    if report.is_json() { write_json(out, &results) } else { write_text(out, &results) }
}

fn write_text(out: &mut impl Write, results: &Results) -> io::Result<()> {
    let Results { size, seed, moves, moves_per_second, .. } = results;
    let error = results.mean_score_error.map(|error| format!(" (standard error {error:.0})"));
    writeln!(out, "{} on {size}x{size} from seed {seed}", counted(results.games.into(), "game"))?;
    writeln!(out, "mean score    {:.0}{}", results.mean_score, error.unwrap_or_default())?;
    writeln!(out, "median score  {:.0}", results.median_score)?;
    writeln!(out, "best score    {}", results.best_score)?;
    writeln!(out, "moves         {moves}, at {moves_per_second} a second")?;
    let always = results.reached.values().filter(|&&share| share == 1.0).count();
    for (tile, share) in results.reached.iter().skip(always.saturating_sub(1)) {
        writeln!(out, "reached {tile:<6}{:5.1}%", 100.0 * share)?;
    }
    Ok(())
}
