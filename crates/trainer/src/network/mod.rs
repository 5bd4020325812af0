//! The solver's 4x4 network, learned by self-play.

mod episode;
mod starts;

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_core::{Bitboard, Rollout};

use crate::engine::network::features;
use crate::learner::{Features, Learner};
use crate::options::Run;
use crate::{MILLION, files};
pub(crate) use episode::spawn;
use starts::Starts;

/// The moves between two checkpoints.
const ROUND: u64 = 100 * MILLION;

struct Tuples;

impl Features for Tuples {
    type Board = Bitboard;

    fn weights(&self) -> usize {
        features::WEIGHTS
    }

    fn for_each(&self, board: Bitboard, look_up: impl FnMut(usize)) {
        features::for_each(board, look_up);
    }
}

pub(crate) fn train(run: &Run, checkpoint: &Path, from: Option<&Path>) -> Result<()> {
    let (learner, mut done) = match from {
        Some(file) => {
            ensure!(
                !checkpoint.exists(),
                "{} holds a run already: go on with that by leaving --from out, or remove it",
                checkpoint.display()
            );
            (
                Learner::from_rounded(Tuples, &files::read_weights(file)?)?,
                run.moves / 2,
            )
        }
        None if checkpoint.exists() => {
            resume(checkpoint).with_context(|| format!("cannot resume {}", checkpoint.display()))?
        }
        None => (Learner::new(Tuples), 0),
    };
    println!(
        "starting at {} of {} million moves",
        done / MILLION,
        run.moves / MILLION
    );
    // Scoring fills the pools. Learning from early boards alone would undo what is known of late ones.
    let starts = Starts::new();
    let mut score = mean_score(&learner, &starts, run.games);
    while done < run.moves {
        let (began, before) = (Instant::now(), done);
        done = play(
            &learner,
            &starts,
            done..run.moves.min(done + ROUND),
            run.moves,
        );
        let speed = (done - before) as f64 / began.elapsed().as_secs_f64() / 1e6;
        files::replace(
            checkpoint,
            &[&done.to_le_bytes()[..], &learner.to_bytes()].concat(),
        )?;
        score = mean_score(&learner, &starts, run.games);
        println!(
            "{} million moves, {speed:.1} million a second: scores {score}",
            done / MILLION
        );
    }
    files::write_weights(&run.out, &learner.rounded(1))?;
    println!("it scores {score} with no search");
    // A finished run must not stand in the way of the next.
    Ok(fs::remove_file(checkpoint).or_else(|error| {
        if checkpoint.exists() {
            Err(error)
        } else {
            Ok(())
        }
    })?)
}

fn resume(checkpoint: &Path) -> Result<(Learner<Tuples>, u64)> {
    let bytes = fs::read(checkpoint)?;
    let (done, rest) = bytes.split_first_chunk().context("it is empty")?;
    Ok((
        Learner::from_bytes(Tuples, rest)?,
        u64::from_le_bytes(*done),
    ))
}

/// Plays these `moves` of a run of `total`, and returns the number made in all.
fn play(learner: &Learner<Tuples>, starts: &Starts, moves: Range<u64>, total: u64) -> u64 {
    let done = AtomicU64::new(moves.start);
    rayon::broadcast(|thread| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(moves.start + thread.index() as u64);
        while done.load(Relaxed) < moves.end {
            let progress = done.load(Relaxed) as f32 / total as f32;
            done.fetch_add(
                episode::run(learner, starts, progress, &mut random),
                Relaxed,
            );
        }
    });
    done.into_inner()
}

/// Plays with no search, on seeds far from those that the docs report.
fn mean_score(learner: &Learner<Tuples>, starts: &Starts, games: u64) -> u64 {
    let score = |seed: u64| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut game = Rollout::new(starts::opening(!seed), !seed);
        while let Some(best) = episode::greedy(learner, game.board()) {
            game.play(best.direction);
            starts.offer(best.after, game.board(), &mut random);
        }
        game.score()
    };
    (0..games).into_par_iter().map(score).sum::<u64>() / games.max(1)
}
