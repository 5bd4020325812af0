//! Trains the solver's 4x4 value network, by temporal-difference learning on afterstates from its
//! own greedy play. A run takes long, so it is split into rounds, with a checkpoint after each.

mod segment;
mod starts;
mod tuples;

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_core::Rollout;

use crate::files;
use crate::learner::{Learner, learning_rate};
use crate::run::{MILLION, Run};
use starts::StartPools;
use tuples::Tuples;

/// A checkpoint is written after this many moves.
const MOVES_A_ROUND: u64 = 100 * MILLION;

/// How far a run has got. This is what a checkpoint holds.
struct Progress {
    moves_done: u64,
    learner: Learner<Tuples>,
}

impl Progress {
    /// Starts from the weights in `from`, or else from the checkpoint, or else from nothing.
    fn at_start(run: &Run, checkpoint: &Path, from: Option<&Path>) -> Result<Self> {
        if let Some(file) = from {
            ensure!(
                !checkpoint.exists(),
                "{} holds a run already: go on with that by leaving --from out, or remove it",
                checkpoint.display()
            );
            // Trained weights need only the second half of a run, in which the learning rate
            // decays.
            return Ok(Self {
                moves_done: run.moves / 2,
                learner: Learner::from_quantised(Tuples, &files::read_weights(file)?)?,
            });
        }
        if checkpoint.exists() {
            return Self::load(checkpoint)
                .with_context(|| format!("cannot resume {}", checkpoint.display()));
        }
        Ok(Self {
            moves_done: 0,
            learner: Learner::new(Tuples),
        })
    }

    fn load(checkpoint: &Path) -> Result<Self> {
        let bytes = fs::read(checkpoint)?;
        let (moves_done, learner) = bytes.split_first_chunk().context("it is empty")?;
        Ok(Self {
            moves_done: u64::from_le_bytes(*moves_done),
            learner: Learner::from_bytes(Tuples, learner)?,
        })
    }

    fn save(&self, checkpoint: &Path) -> Result<()> {
        let bytes = [&self.moves_done.to_le_bytes()[..], &self.learner.to_bytes()].concat();
        files::replace(checkpoint, &bytes)
    }
}

pub(crate) fn train(run: &Run, checkpoint: &Path, from: Option<&Path>) -> Result<()> {
    let mut progress = Progress::at_start(run, checkpoint, from)?;
    println!(
        "starting at {} of {} million moves",
        progress.moves_done / MILLION,
        run.moves / MILLION
    );
    // Scoring comes first because it fills the pools. With empty pools, a resumed run would learn
    // from early boards alone, and forget what it knows of late ones.
    let pools = StartPools::new();
    let mut score = mean_score(&progress.learner, &pools, run.games);
    while progress.moves_done < run.moves {
        let began = Instant::now();
        let first = progress.moves_done;
        let round = first..run.moves.min(first + MOVES_A_ROUND);
        progress.moves_done = play_round(&progress.learner, &pools, round, run.moves);
        let speed = (progress.moves_done - first) as f64 / began.elapsed().as_secs_f64() / 1e6;
        progress.save(checkpoint)?;
        score = mean_score(&progress.learner, &pools, run.games);
        println!(
            "{} million moves, {speed:.1} million a second: scores {score}",
            progress.moves_done / MILLION
        );
    }
    files::write_weights(&run.out, &progress.learner.quantised(1))?;
    println!("it scores {score} with no search");
    // If the checkpoint stayed, the next run would resume this finished one.
    if checkpoint.exists() {
        fs::remove_file(checkpoint)?;
    }
    Ok(())
}

/// Plays segments on all cores, for the moves numbered `round` in a run of `total_moves`. Returns
/// the number of moves done since the run began, which may be a little past the end of the round.
fn play_round(
    learner: &Learner<Tuples>,
    pools: &StartPools,
    round: Range<u64>,
    total_moves: u64,
) -> u64 {
    let moves_done = AtomicU64::new(round.start);
    rayon::broadcast(|thread| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(round.start + thread.index() as u64);
        while moves_done.load(Relaxed) < round.end {
            let rate = learning_rate(moves_done.load(Relaxed) as f32 / total_moves as f32);
            let moves = segment::run(learner, pools, rate, &mut random);
            moves_done.fetch_add(moves, Relaxed);
        }
    });
    moves_done.into_inner()
}

/// Returns the mean score of greedy play, and offers the boards of those games to the `pools`.
fn mean_score(learner: &Learner<Tuples>, pools: &StartPools, games: u64) -> u64 {
    let score = |index: u64| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(index);
        // These seeds are far from those of the games that measure the solver's strength.
        let seed = !index;
        let mut game = Rollout::new(starts::opening(seed), seed);
        while let Some(best) = segment::greedy(learner, game.board()) {
            game.play(best.direction);
            pools.offer(best.afterstate, game.board(), &mut random);
        }
        game.score()
    };
    (0..games).into_par_iter().map(score).sum::<u64>() / games.max(1)
}
