//! Tunes the weights by an evolution strategy: play one game with each of many random
//! variations, then move toward the best third. It prints the weights as it goes:
//!
//! `cargo test --release -p twenty48-solver -- --ignored --nocapture tune`

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_core::Position;

use crate::Solver;
use crate::effort::{Budget, Effort};
use crate::evaluate::{TUNED, Weights};

const GENERATIONS: usize = 20;
const GAMES: usize = 300;
/// A variation multiplies each weight by up to e to this power, or divides it.
const SPREAD: f32 = 0.7;

fn varied(mut weights: Weights, steps: &[f32; 11]) -> Weights {
    let w = &mut weights;
    let all = [
        &mut w.empty,
        &mut w.pair,
        &mut w.pair_per_rank,
        &mut w.step,
        &mut w.bulk,
        &mut w.inner_bulk,
        &mut w.edge_zigzag,
        &mut w.inner_zigzag,
        &mut w.uphill,
        &mut w.rough,
        &mut w.loss,
    ];
    all.into_iter().zip(steps).for_each(|(weight, step)| *weight *= step.exp());
    weights
}

fn score(weights: Weights, seed: u64) -> u64 {
    let mut solver = Solver::with(weights, Budget { base: 12.0, ..Effort::Quick.into() });
    let mut position = Position::new(4, seed).unwrap();
    while let Some(direction) = solver.best_move(position.board()) {
        position.play(direction);
    }
    position.score()
}

#[test]
#[ignore = "a tool, which runs for half an hour"]
fn tune() {
    // The games get 64-bit seeds from this, so never the small ones that are reported.
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2048);
    let mut weights = TUNED;
    for generation in 1..=GENERATIONS {
        let mut trial = || {
            let step = |_| SPREAD * (random.next_u32() as i32 as f32 / i32::MAX as f32);
            (std::array::from_fn(step), random.next_u64())
        };
        let trials: Vec<([f32; 11], u64)> = (0..GAMES).map(|_| trial()).collect();
        let mut results: Vec<_> = trials
            .into_par_iter()
            .map(|(steps, seed)| (score(varied(weights, &steps), seed), steps))
            .collect();
        results.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
        let best = &results[..GAMES / 3];
        let mean_step = |i: usize| best.iter().map(|r| r.1[i]).sum::<f32>() / best.len() as f32;
        weights = varied(weights, &std::array::from_fn(mean_step));
        let mean = results.iter().map(|r| r.0).sum::<u64>() / GAMES as u64;
        println!("generation {generation}: mean score {mean}, now {weights:?}");
    }
}
