//! Learns the weights of the 4x4 network. Run it as `cargo xtask train`; see docs/solver.md.

mod episode;
// The solver's own files, so that both see the same network and it need not be public.
#[path = "../../solver/src/engine/network/features.rs"]
mod features;
mod learner;
#[path = "../../solver/src/engine/network/packing.rs"]
mod packing;
mod starts;

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_core::Rollout;

use crate::{episode::Schedule, learner::Learner, starts::Starts};

const MILLION: u64 = 1_000_000;
/// The moves between two checkpoints.
const ROUND: u64 = 100 * MILLION;
const WARM_UP: u64 = 40 * MILLION;

/// Learns the weights of the 4x4 network by self-play, on all cores
#[derive(Parser)]
#[command(bin_name = "cargo xtask train")]
struct Options {
    /// How many million moves to learn from, in all
    #[arg(long, value_name = "N", default_value_t = 1800)]
    millions: u64,
    /// Where the run is kept; if this exists, the run goes on from there
    #[arg(long, value_name = "FILE", default_value = "target/training.checkpoint")]
    checkpoint: PathBuf,
    /// Improve these packed weights: start from them, halfway through the run
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Where the packed weights go
    #[arg(
        long,
        value_name = "FILE",
        default_value = "crates/solver/src/engine/network/weights.bin"
    )]
    out: PathBuf,
    /// How many games to score the weights by, after each round
    #[arg(long, value_name = "N", default_value_t = 300)]
    games: u64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let (starts, total) = (Starts::new(), options.millions * MILLION);
    let (learner, mut done) = match &options.from {
        _ if options.checkpoint.exists() => resume(&options.checkpoint)
            .with_context(|| format!("cannot resume {}", options.checkpoint.display()))?,
        Some(file) => {
            let packed = fs::read(file).with_context(|| format!("cannot read {}", file.display()));
            (Learner::from_rounded(&packing::unpack(&packed?))?, total / 2)
        }
        None => (Learner::new(), 0),
    };
    let schedule = |done: u64| Schedule::at(done as f32 / total as f32);
    println!("starting at {} of {} million moves", done / MILLION, options.millions);
    // Learning from early boards alone would undo what is known about late ones.
    let warm_up = WARM_UP.min(done).min(total.saturating_sub(done));
    train(&learner, &starts, 0..warm_up, |_| Schedule::WARM_UP);
    while done < total {
        let (began, before) = (Instant::now(), done);
        done = train(&learner, &starts, done..total.min(done + ROUND), schedule);
        let speed = (done - before) as f64 / began.elapsed().as_secs_f64() / 1e6;
        replace(&options.checkpoint, &[&done.to_le_bytes()[..], &learner.to_bytes()].concat())?;
        let (millions, score) = (done / MILLION, mean_score(&learner.rounded(), options.games));
        println!("{millions} million moves, {speed:.1} million a second: {score} with no search");
    }
    let packed = packing::pack(&learner.rounded());
    replace(&options.out, &packed)?;
    let score = mean_score(&packing::unpack(&packed), options.games);
    println!("{}: {} bytes, {score} with no search", options.out.display(), packed.len());
    Ok(())
}

fn resume(checkpoint: &Path) -> Result<(Learner, u64)> {
    let bytes = fs::read(checkpoint)?;
    let (done, rest) = bytes.split_first_chunk().context("it is empty")?;
    Ok((Learner::from_bytes(rest)?, u64::from_le_bytes(*done)))
}

/// Plays the `moves` of the run, and returns the number made in all.
fn train(
    learner: &Learner,
    starts: &Starts,
    moves: Range<u64>,
    schedule: impl Fn(u64) -> Schedule + Sync,
) -> u64 {
    let done = AtomicU64::new(moves.start);
    rayon::broadcast(|thread| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(moves.start + thread.index() as u64);
        while done.load(Relaxed) < moves.end {
            let schedule = schedule(done.load(Relaxed));
            done.fetch_add(episode::run(learner, starts, schedule, &mut random), Relaxed);
        }
    });
    done.into_inner()
}

/// Plays with the weights as they are shipped, on seeds far from those that the docs report.
fn mean_score(weights: &[i16], games: u64) -> u64 {
    let cost = |after| {
        let mut sum = 0;
        features::for_each(after, |index| sum += i32::from(weights[index]));
        sum as f32
    };
    let score = |seed: u64| {
        let mut game = Rollout::new(starts::opening(!seed), !seed);
        while let Some((direction, _)) = episode::greedy(game.board(), cost) {
            game.play(direction);
        }
        game.score()
    };
    (0..games).into_par_iter().map(score).sum::<u64>() / games.max(1)
}

/// Through a second file, so that a restart never finds half of one.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    let written = fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
