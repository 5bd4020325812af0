//! Trains the two 3x3 networks, with the exact solution as their teacher.
//!
//! The risk network is fitted to the exact risks. The policy network learns with a ranking loss: it
//! gives each afterstate a *preference*, and only the differences between the moves of one board
//! count. A network that is fitted to the exact scores plays far worse, because good moves differ
//! by less than the error of such a fit.

use std::time::{Duration, Instant};

use anyhow::Result;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_solver::training::small::{self, POLICY_BITS, RISK_BITS, SmallBoard};
use twenty48_solver::training::spawn;

use crate::exact::{Exact, afterstates, points_gained};
use crate::files;
use crate::learner::{Features, Learner, learning_rate};
use crate::run::{MILLION, Run};

/// The share of moves that are random, in the games that are learned from.
const EXPLORATION: f64 = 0.002;
/// Training plays *segments*, which are games or parts of games. This share of them start on a
/// random reachable board. The others are whole games.
const RANDOM_START_SHARE: f64 = 0.98;
/// A segment from a random board lasts at most this many moves.
const RANDOM_START_MOVES: u64 = 10;
/// If the network's move gives away this much expected score, the perfect move is played instead.
const TEACHER_STEPS_IN: f32 = 100.0;
/// Each round of a million moves is split into this many jobs, which can run at once.
const JOBS_A_ROUND: u64 = 4;
/// The shipped weights are multiples of this many units.
const QUANTUM: i16 = 32;

/// The features of a network with 2 to the power of `bits` weights.
struct Tuples {
    bits: u32,
}

impl Features for Tuples {
    type Board = SmallBoard;

    fn weights(&self) -> usize {
        1 << self.bits
    }

    fn for_each(&self, board: SmallBoard, look_up: impl FnMut(usize)) {
        small::for_each(board, self.bits, look_up);
    }
}

/// The teacher and its two pupils.
struct Training {
    exact: Exact,
    policy: Learner<Tuples>,
    risk: Learner<Tuples>,
}

/// A legal move, as the exact solution and the policy network see it.
struct Choice {
    afterstate: SmallBoard,
    /// The expected score of perfect play from here, including the move's own points.
    points: f32,
    /// The exact risk.
    risk: f32,
    preference: f32,
}

pub(crate) fn train(run: &Run) -> Result<()> {
    let training = Training {
        exact: solve_showing_progress(),
        policy: Learner::new(Tuples { bits: POLICY_BITS }),
        risk: Learner::new(Tuples { bits: RISK_BITS }),
    };
    println!("perfect play averages {:.1}", training.exact.mean_score());

    let rounds = run.moves / MILLION;
    for round in 0..rounds {
        let rate = learning_rate(round as f32 / rounds as f32);
        (0..JOBS_A_ROUND).into_par_iter().for_each(|job| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(JOBS_A_ROUND * round + job);
            let mut moves_done = 0;
            while moves_done < MILLION / JOBS_A_ROUND {
                moves_done += training.learn_segment(rate, &mut random);
            }
        });
        if (round + 1) % 5 == 0 {
            println!(
                "{} million moves: {:.0}",
                round + 1,
                training.mean_score(run.games)
            );
        }
    }
    let weights = [
        training.policy.quantised(QUANTUM),
        training.risk.quantised(QUANTUM),
    ];
    files::write_weights(&run.out, &weights.concat())
}

fn solve_showing_progress() -> Exact {
    let mut shown_at = Instant::now();
    Exact::whole_game(|line| {
        if shown_at.elapsed() > Duration::from_secs(5) {
            shown_at = Instant::now();
            println!("{line}");
        }
    })
}

impl Training {
    /// Plays one segment and learns from every legal move in it. Returns the number of moves.
    ///
    /// The policy network chooses the moves, as in DAgger, because its own errors lead to boards
    /// that perfect play would never show it.
    fn learn_segment(&self, learning_rate: f32, random: &mut impl Rng) -> u64 {
        let layers = &self.exact.layers;
        let starts = &layers[random.random_range(0..layers.len())].afterstates;
        let (mut board, most_moves) =
            if random.random_bool(RANDOM_START_SHARE) && !starts.is_empty() {
                let afterstate = starts[random.random_range(0..starts.len())];
                (spawn(afterstate, random), RANDOM_START_MOVES)
            } else {
                (opening(random), u64::MAX)
            };
        for moves in 1..=most_moves {
            let choices = self.choices(board);
            let (Some(own), Some(best)) = (preferred(&choices), perfect(&choices)) else {
                return moves;
            };
            for choice in &choices {
                self.risk
                    .update_toward(choice.afterstate, choice.risk, learning_rate / 2.0);
                self.learn_to_rank(best, choice, learning_rate);
            }
            let next = if random.random_bool(EXPLORATION) {
                &choices[random.random_range(0..choices.len())]
            } else if best.points - own.points >= TEACHER_STEPS_IN {
                best
            } else {
                own
            };
            board = spawn(next.afterstate, random);
        }
        most_moves
    }

    /// Pushes the preferences of `best` and `other` apart, unless they are far enough apart
    /// already. The more score `other` gives away, the wider the margin must be, and the harder the
    /// push is.
    fn learn_to_rank(&self, best: &Choice, other: &Choice, learning_rate: f32) {
        let given_away = best.points - other.points;
        let margin = (1.0 + given_away / 3.0).ln();
        let shortfall = other.preference - best.preference + margin;
        if shortfall > 0.0 {
            let error = shortfall.min(1.0) * (given_away / 30.0).sqrt().min(2.0);
            self.policy
                .update_by_adagrad(best.afterstate, error, learning_rate);
            self.policy
                .update_by_adagrad(other.afterstate, -error, learning_rate);
        }
    }

    fn choices(&self, board: SmallBoard) -> Vec<Choice> {
        let choice = |afterstate: SmallBoard| {
            let value = self.exact.value(afterstate)?;
            Some(Choice {
                afterstate,
                points: points_gained(board, afterstate) + value.points,
                risk: value.risk,
                preference: self.policy.log_odds(afterstate),
            })
        };
        afterstates(board).filter_map(choice).collect()
    }

    /// Estimates the policy network's mean score as the perfect score less what its moves give
    /// away. That is far less noisy than the scores of the games themselves.
    fn mean_score(&self, games: u64) -> f64 {
        let given_away = |seed: u64| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
            let mut board = opening(&mut random);
            let mut given_away = 0.0;
            loop {
                let choices = self.choices(board);
                let (Some(own), Some(best)) = (preferred(&choices), perfect(&choices)) else {
                    return given_away;
                };
                given_away += f64::from(best.points - own.points);
                board = spawn(own.afterstate, &mut random);
            }
        };
        let total: f64 = (0..games).into_par_iter().map(given_away).sum();
        self.exact.mean_score() - total / games as f64
    }
}

/// Returns the policy network's move.
fn preferred(choices: &[Choice]) -> Option<&Choice> {
    choices
        .iter()
        .max_by(|a, b| a.preference.total_cmp(&b.preference))
}

/// Returns the move of perfect play.
fn perfect(choices: &[Choice]) -> Option<&Choice> {
    choices.iter().max_by(|a, b| a.points.total_cmp(&b.points))
}

fn opening(random: &mut impl Rng) -> SmallBoard {
    spawn(spawn(SmallBoard(0), random), random)
}
