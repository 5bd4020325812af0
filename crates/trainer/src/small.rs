//! The two 3x3 networks, taught by the exact solution.
//!
//! One gives each move a *merit*, of which only the differences count. Fitting the exact points
//! instead plays far worse, as good moves differ by less than such a fit's error.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;

use crate::engine::small::board::SmallBoard;
use crate::engine::small::features::{self, MERIT_BITS, RISK_BITS};
use crate::exact::{Exact, afters, gained};
use crate::learner::{Features, Learner, pace};
use crate::options::Run;
use crate::{MILLION, files};

/// The share of random moves in the games that are learned from.
const SLIPS: f64 = 0.002;
/// The share of those games that begin on any board at all, and how many moves these last.
const ANYWHERE: (f64, u64) = (0.98, 10);
/// A move that gives more points away than this is learned from, but not played.
const BLUNDER: f32 = 100.0;

/// With indices of this many bits.
struct Hashed(u32);

impl Features for Hashed {
    type Board = SmallBoard;

    fn weights(&self) -> usize {
        1 << self.0
    }

    fn for_each(&self, board: SmallBoard, look_up: impl FnMut(usize)) {
        features::for_each(board, self.0, look_up);
    }
}

struct Choice {
    after: SmallBoard,
    /// What perfect play makes from here, with the move's own points.
    points: f32,
    risk: f32,
    merit: f32,
}

pub(crate) fn train(run: &Run) -> Result<()> {
    let shown_at = Mutex::new(Instant::now());
    let exact = Exact::whole_game(|line| {
        let mut shown_at = shown_at.lock().expect("nothing panics with it");
        if shown_at.elapsed() > Duration::from_secs(5) {
            *shown_at = Instant::now();
            println!("{line}");
        }
    });
    println!("perfect play averages {:.1}", exact.mean_score());

    let [merits, risks] = [MERIT_BITS, RISK_BITS].map(|bits| Learner::new(Hashed(bits)));
    let rounds = run.moves / MILLION;
    for round in 0..rounds {
        let pace = pace(round as f32 / rounds as f32);
        (0..4).into_par_iter().for_each(|part| {
            let (mut random, mut done) = (Xoshiro256PlusPlus::seed_from_u64(4 * round + part), 0);
            while done < MILLION / 4 {
                done += learn_game(&exact, [&merits, &risks], pace, &mut random);
            }
        });
        if (round + 1) % 5 == 0 {
            println!(
                "{} million moves: {:.0}",
                round + 1,
                mean_score(&exact, &merits, run.games)
            );
        }
    }
    files::write_weights(&run.out, &[merits.rounded(32), risks.rounded(32)].concat())
}

fn choices(exact: &Exact, merits: &Learner<Hashed>, board: SmallBoard) -> Vec<Choice> {
    let choice = |after: SmallBoard| {
        let (value, merit) = (exact.value(after)?, merits.log_odds(after));
        Some(Choice {
            after,
            points: gained(board, after) + value.points,
            risk: value.risk,
            merit,
        })
    };
    afters(board).filter_map(choice).collect()
}

/// The network's move, and the perfect one.
fn own_and_best(choices: &[Choice]) -> Option<(&Choice, &Choice)> {
    let own = choices.iter().max_by(|a, b| a.merit.total_cmp(&b.merit))?;
    Some((
        own,
        choices
            .iter()
            .max_by(|a, b| a.points.total_cmp(&b.points))?,
    ))
}

/// Learns from every legal move in a game that the network plays itself, as its own errors lead to
/// boards that perfect play would never teach. Returns the number of moves.
fn learn_game(
    exact: &Exact,
    [merits, risks]: [&Learner<Hashed>; 2],
    pace: f32,
    random: &mut impl Rng,
) -> u64 {
    let layer = &exact.layers[random.random_range(0..exact.layers.len())].boards;
    let (mut board, moves) = match random.random_bool(ANYWHERE.0) && !layer.is_empty() {
        true => (
            spawn(layer[random.random_range(0..layer.len())], random),
            ANYWHERE.1,
        ),
        false => (opening(random), u64::MAX),
    };
    for played in 1..=moves {
        let choices = choices(exact, merits, board);
        let Some((own, best)) = own_and_best(&choices) else {
            return played;
        };
        for choice in &choices {
            risks.learn(choice.after, choice.risk, pace / 2.0);
            // The more points a move gives away, the further its merit must lie below the best.
            let given_away = best.points - choice.points;
            let too_high = choice.merit - best.merit + (1.0 + given_away / 3.0).ln();
            if too_high > 0.0 {
                let error = too_high.min(1.0) * (given_away / 30.0).sqrt().min(2.0);
                merits.push(best.after, error, pace);
                merits.push(choice.after, -error, pace);
            }
        }
        let next = match best.points - own.points {
            _ if random.random_bool(SLIPS) => &choices[random.random_range(0..choices.len())],
            BLUNDER.. => best,
            _ => own,
        };
        board = spawn(next.after, random);
    }
    moves
}

/// The perfect score less what its moves give away, which is far less noisy than its own score.
fn mean_score(exact: &Exact, merits: &Learner<Hashed>, games: u64) -> f64 {
    let given_away = |seed: u64| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let (mut board, mut lost) = (opening(&mut random), 0.0);
        while let Some((own, best)) = own_and_best(&choices(exact, merits, board)) {
            lost += f64::from(best.points - own.points);
            board = spawn(own.after, &mut random);
        }
        lost
    };
    exact.mean_score() - (0..games).into_par_iter().map(given_away).sum::<f64>() / games as f64
}

fn opening(random: &mut impl Rng) -> SmallBoard {
    spawn(spawn(SmallBoard(0), random), random)
}

fn spawn(after: SmallBoard, random: &mut impl Rng) -> SmallBoard {
    let place = random.random_range(0..after.count_empty());
    after.spawns().nth(place as usize).expect("it was counted")
        [usize::from(random.random_bool(0.1))]
}
