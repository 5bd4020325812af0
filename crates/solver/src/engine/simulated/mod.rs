//! The engines for people's levels on 4x4.
//!
//! Each level is a mix of a few [styles] of play, and each style has a [simulated player](policy).
//! A move's risk is the share of rollouts that are lost after it, and the styles play equal shares
//! of them. With a single style, the advice would suit only the people who happen to play that way.
//!
//! Each style also has a small value network, which gives the long-term risk of an afterstate with
//! a discount factor of 199/200. The networks are much faster than rollouts, and much rougher.

pub(super) mod features;
pub(super) mod policy;
pub(super) mod styles;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, OnceLock};

use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::{Bitboard, Board, Direction};

use super::calibration::Calibration;
use super::network::{NetworkEngine, to_bitboard};
use super::rollout::{self, Step};
use super::weights::{logistic, probability, unpack};
use super::{Engine, GameInPlay, Pass, Rating, Regret, Work};
use crate::search::{Cost, LOST, SearchBoard};
use crate::{Effort, Level, odds};
use features::WEIGHTS;
use policy::SimulatedPlayer;
use styles::STYLES;

static LEARNED: LazyLock<Box<[i16; STYLES.len() * WEIGHTS]>> =
    LazyLock::new(|| unpack(include_bytes!("weights.bin")));

/// The engine of one level.
pub(super) struct SimulatedEngine {
    level: Level,
    /// The styles that share the level's rollouts, and its games of autoplay.
    styles: &'static [usize],
    /// The styles whose networks give a rating its long-term risks.
    networks: &'static [usize],
    /// This turns the mean of those long-term risks into a rough risk. The calibration was fitted
    /// to the results of rollouts, and the `risk` benchmark shows how well it fits.
    calibration: Calibration,
    /// The careful pass plays this many rollouts for a move, in each style.
    rollouts_per_style: u32,
}

/// Beginners use these networks too, because they should learn to play as casual players do.
const CASUAL_NETWORKS: &[usize] = &[
    styles::CASUAL,
    styles::TWO_KEYS,
    styles::ONE_CORNER,
    styles::TIDY,
];
const GOOD_STYLES: &[usize] = &[styles::GOOD, styles::GOOD_ONE_CORNER, styles::GOOD_TIDY];

pub(super) static BEGINNER: SimulatedEngine = SimulatedEngine {
    level: Level::Beginner,
    styles: &[styles::BEGINNER, styles::TWO_KEYS],
    networks: CASUAL_NETWORKS,
    calibration: Calibration {
        slope: 2.6,
        offset: 1.7,
    },
    rollouts_per_style: 240,
};

pub(super) static CASUAL: SimulatedEngine = SimulatedEngine {
    level: Level::Casual,
    styles: &[styles::CASUAL, styles::ONE_CORNER, styles::TIDY],
    networks: CASUAL_NETWORKS,
    calibration: Calibration {
        slope: 2.4,
        offset: -0.7,
    },
    rollouts_per_style: 160,
};

pub(super) static GOOD: SimulatedEngine = SimulatedEngine {
    level: Level::Good,
    styles: GOOD_STYLES,
    networks: GOOD_STYLES,
    calibration: Calibration {
        slope: 1.8,
        offset: 0.3,
    },
    rollouts_per_style: 160,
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
        game: &GameInPlay,
        _: &mut Work<'_>,
    ) -> Option<Direction> {
        // The tiles come from the seed itself, and neither the style nor the errors may follow
        // them.
        let random = |number: u64| Xoshiro256PlusPlus::seed_from_u64(!game.seed ^ number << 32);
        let style = self.styles[random(0).random_range(0..self.styles.len())];
        let noise = random(1 + game.moves as u64).next_u64();
        let board = to_bitboard(board)?;
        player(style).direction(board, to_bitboard(&game.home).unwrap_or(board), noise)
    }

    fn rate(&self, board: &Board, pass: Pass, work: &mut Work<'_>) -> Vec<Rating> {
        let Some(bits) = to_bitboard(board) else {
            return Vec::new();
        };
        // The view comes from the board before the move, so that a player with a fixed corner
        // keeps the one that it had. A board also gets the same risks however it is turned.
        let view = player(self.styles[0]).view_of(bits);
        let rate = |direction: Direction| {
            let afterstate = view(bits.after(direction));
            let long_term_risks: Vec<f64> = (self.networks.iter())
                .map(|&network| long_term_risk(network, afterstate))
                .collect();
            let risk = match pass {
                Pass::Rough => self.rough_risk(&long_term_risks),
                Pass::Trial | Pass::Careful => self.roll_out(afterstate, pass, work.cancel),
            };
            Rating {
                direction,
                risk,
                long_term_risks,
            }
        };
        Rating::sorted(board, board.legal_moves().map(rate))
    }

    /// A player's accuracy comes from the regrets of their moves. A regret is always measured
    /// against the solver, so that accuracy means the same at every level.
    fn regret(&self, board: &Board, played: Direction, work: &mut Work<'_>) -> Option<Regret> {
        NetworkEngine.regret(board, played, work)
    }
}

impl SimulatedEngine {
    fn rough_risk(&self, long_term_risks: &[f64]) -> f64 {
        let mean = long_term_risks.iter().sum::<f64>() / long_term_risks.len() as f64;
        self.calibration.apply(mean)
    }

    /// Returns the share of rollouts from `afterstate` that the level's styles lose.
    fn roll_out(&self, afterstate: Bitboard, pass: Pass, cancel: &AtomicBool) -> f64 {
        let risk_in_style = |(place, &style): (u32, &usize)| {
            let player = player(style);
            // Each style gets tiles of its own, so that their luck evens out.
            let first_seed = place * self.rollouts_per_style;
            let seeds = first_seed..first_seed + pass.share_of(self.rollouts_per_style);
            // The noise gets a seed that no rollout has, so that it does not follow the tiles.
            let mut noise = Xoshiro256PlusPlus::seed_from_u64(!u64::from(place));
            let policy = |board: Bitboard, _: &mut u64| {
                if cancel.load(Ordering::Relaxed) {
                    return Step::Safe;
                }
                let next = player.play(board, noise.next_u64());
                next.map_or(Step::Lost, Step::MovedTo)
            };
            rollout::run(afterstate, seeds, u64::MAX, policy).risk()
        };
        let total: f64 = (0..).zip(self.styles).map(risk_in_style).sum();
        total / self.styles.len() as f64
    }
}

/// Returns the player of one style. Its table is built on first use, as that takes a moment.
fn player(style: usize) -> &'static SimulatedPlayer {
    static PLAYERS: [OnceLock<SimulatedPlayer>; STYLES.len()] =
        [const { OnceLock::new() }; STYLES.len()];
    PLAYERS[style].get_or_init(|| SimulatedPlayer::new(STYLES[style].policy, STYLES[style].corner))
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
