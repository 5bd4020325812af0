//! The engines for people's levels on 4x4.
//!
//! Each level has a [simulated player](policy), and a move's risk is the share of rollouts that this
//! player loses after it. Each level also has a few small value networks. One network gives the
//! long-term risk of an afterstate under one policy, with a discount factor of 199/200. The policies
//! differ in style, so a review can tell advice that suits them all from advice that suits only one.

pub(super) mod features;
pub(super) mod policy;

use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::{Bitboard, Board, Direction};

use super::calibration::Calibration;
use super::network::{NetworkEngine, to_bitboard};
use super::rollout::{Step, Tally, tally};
use super::weights::{logistic, probability, unpack};
use super::{Engine, Pass, Rating, Regret, Work};
use crate::search::{Cost, LOST, SearchBoard};
use crate::{Effort, Level, odds};
use features::WEIGHTS;
use policy::{Policy, SimulatedPlayer};

/// The number of value networks in `weights.bin`. The trainer's `levels.rs` lists their policies.
pub const NETWORKS: usize = 8;

// These are places in that list. The ranges of `casual` and `good` each start with the network of
// that level's own player.
const CASUAL_NETWORKS: Range<usize> = 0..4;
const GOOD_NETWORKS: Range<usize> = 4..7;
const BEGINNER_NETWORK: usize = 7;

static LEARNED: LazyLock<Box<[i16; NETWORKS * WEIGHTS]>> =
    LazyLock::new(|| unpack(include_bytes!("weights.bin")));

/// The engine of one level.
pub(super) struct SimulatedEngine {
    level: Level,
    player: LazyLock<SimulatedPlayer>,
    /// The networks that give a rating its long-term risks.
    networks: Range<usize>,
    /// The network that learned from `player`, from which the quick pass gets its risks.
    own_network: usize,
    /// Turns that network's long-term risk into a risk. It was fitted to the results of rollouts,
    /// and the `risk` benchmark shows how well it fits.
    calibration: Calibration,
    /// The careful pass plays this many rollouts for a move. The standard error of a risk is at most
    /// 2 percentage points with 600, and 3.5 with 200.
    rollouts: u32,
}

/// A beginner is advised to play as casual players do, so its long-term risks are theirs.
pub(super) static BEGINNER: SimulatedEngine = SimulatedEngine {
    level: Level::Beginner,
    player: LazyLock::new(|| SimulatedPlayer::new(Policy::BEGINNER)),
    networks: CASUAL_NETWORKS,
    own_network: BEGINNER_NETWORK,
    calibration: Calibration {
        slope: 2.8,
        offset: -0.9,
    },
    rollouts: 400,
};

pub(super) static CASUAL: SimulatedEngine = SimulatedEngine {
    level: Level::Casual,
    player: LazyLock::new(|| SimulatedPlayer::new(Policy::CASUAL)),
    networks: CASUAL_NETWORKS,
    own_network: CASUAL_NETWORKS.start,
    calibration: Calibration {
        slope: 2.35,
        offset: -0.25,
    },
    rollouts: 600,
};

/// This level has the fewest rollouts, because its player looks ahead and so is slow.
pub(super) static GOOD: SimulatedEngine = SimulatedEngine {
    level: Level::Good,
    player: LazyLock::new(|| SimulatedPlayer::new(Policy::GOOD)),
    networks: GOOD_NETWORKS,
    own_network: GOOD_NETWORKS.start,
    calibration: Calibration {
        slope: 1.8,
        offset: 0.75,
    },
    rollouts: 200,
};

impl Engine for SimulatedEngine {
    fn level(&self) -> Level {
        self.level
    }

    fn choose(&self, board: &Board, _: Effort, work: &mut Work<'_>) -> Option<Direction> {
        Some(self.rate(board, Pass::Careful, work).first()?.direction)
    }

    fn play(
        &self,
        board: &Board,
        _: Effort,
        noise_seed: u64,
        _: &mut Work<'_>,
    ) -> Option<Direction> {
        let board = to_bitboard(board)?;
        let player = &*self.player;
        let random_bits = Xoshiro256PlusPlus::seed_from_u64(noise_seed).next_u64();
        // The player moves on its own view of the board. The real move is the one that gives the
        // same afterstate, up to symmetry.
        let wanted = player.orient(player.play(player.orient(board), random_bits)?);
        Direction::ALL.into_iter().find(|&direction| {
            let afterstate = board.after(direction);
            afterstate != board && player.orient(afterstate) == wanted
        })
    }

    fn rate(&self, board: &Board, pass: Pass, work: &mut Work<'_>) -> Vec<Rating> {
        let Some(bits) = to_bitboard(board) else {
            return Vec::new();
        };
        let rate = |direction: Direction| {
            // Orienting the afterstate gives a board the same risks however it is turned.
            let afterstate = self.player.orient(bits.after(direction));
            let long_term_risks: Vec<f64> = self
                .networks
                .clone()
                .map(|network| long_term_risk(network, afterstate))
                .collect();
            let rating = match pass {
                Pass::Quick => {
                    Rating::from_estimate(direction, self.rough_risk(afterstate, &long_term_risks))
                }
                Pass::Careful => {
                    Rating::from_rollouts(direction, self.roll_out(afterstate, work.cancel))
                }
            };
            Rating {
                long_term_risks,
                ..rating
            }
        };
        Rating::sorted(board, board.legal_moves().map(rate))
    }

    /// A move's regret is how much worse it is than the best, and a player's accuracy comes from it.
    /// It is always measured against the solver, so that accuracy means the same at every level.
    fn regret(&self, board: &Board, played: Direction, work: &mut Work<'_>) -> Option<Regret> {
        NetworkEngine.regret(board, played, work)
    }
}

impl SimulatedEngine {
    /// Returns the quick pass's risk, and reuses the first of the `long_term_risks` if it can.
    fn rough_risk(&self, afterstate: Bitboard, long_term_risks: &[f64]) -> f64 {
        let own = if self.own_network == self.networks.start {
            long_term_risks[0]
        } else {
            long_term_risk(self.own_network, afterstate)
        };
        self.calibration.apply(own)
    }

    fn roll_out(&self, afterstate: Bitboard, cancel: &AtomicBool) -> Tally {
        let player = &*self.player;
        // Rollout `n` draws its tiles from seed `n`. The noise gets a seed that none of them has, so
        // that it is not correlated with the tiles.
        let mut noise = Xoshiro256PlusPlus::seed_from_u64(u64::MAX);
        tally(afterstate, self.rollouts, u64::MAX, |board, _| {
            if cancel.load(Ordering::Relaxed) {
                return Step::Safe;
            }
            player
                .play(player.orient(board), noise.next_u64())
                .map_or(Step::Lost, Step::MovedTo)
        })
    }
}

/// Returns the long-term risk of `afterstate` according to one `network`.
///
/// The network is asked one ply ahead: about the best reply to each new tile. Averaging over those
/// boards evens out its errors on any one of them.
fn long_term_risk(network: usize, afterstate: Bitboard) -> f64 {
    let weights = &LEARNED[network * WEIGHTS..][..WEIGHTS];
    let evaluate = |afterstate: Bitboard| -> Cost {
        let mut sum = 0;
        features::for_each(afterstate, |index| sum += i32::from(weights[index]));
        logistic(sum)
    };
    let best_reply = |board: Bitboard| {
        let least = Direction::ALL
            .map(|direction| board.after(direction))
            .into_iter()
            .filter(|&next| next != board)
            .map(evaluate)
            .fold(LOST, Cost::min);
        probability(least)
    };
    let sum: f64 = afterstate
        .spawns()
        .map(|[with_two, with_four]| odds::expected(best_reply(with_two), best_reply(with_four)))
        .sum();
    sum / f64::from(afterstate.count_empty())
}
