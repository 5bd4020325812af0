//! People's levels on 4x4. A risk is found by letting the level's stand-in play on. Beside it, a
//! few *judges* each know how dangerous a board is for one style of play at that level.

mod features;
mod policy;

use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::{Bitboard, Board, Direction};

use super::network::{NetworkEngine, fit};
use super::rating::{Calibration, share};
use super::rollout::{Step, Tally, tally};
use super::weights::{logistic, unpack};
use super::{Engine, Pass, Rating, Regret, Work};
use crate::search::{Cost, LOST, SearchBoard};
use crate::{Effort, Level};
use features::WEIGHTS;
use policy::{Policy, SimulatedPlayer};

/// The trainer lists their styles.
const NETWORKS: usize = 8;

static LEARNED: LazyLock<Box<[i16; NETWORKS * WEIGHTS]>> =
    LazyLock::new(|| unpack(include_bytes!("weights.bin")));

pub(super) struct SimulatedEngine {
    level: Level,
    player: LazyLock<SimulatedPlayer>,
    /// Those that give the long-term risks.
    judges: Range<usize>,
    /// The one that learned from the stand-in itself.
    own_judge: usize,
    /// For each move that is studied.
    rollouts: u32,
    /// From its own judge's danger to a rough risk.
    rough: Calibration,
}

pub(super) static BEGINNER: SimulatedEngine = SimulatedEngine {
    level: Level::Beginner,
    player: LazyLock::new(|| SimulatedPlayer::new(Policy::BEGINNER)),
    judges: 0..4,
    own_judge: 7,
    rollouts: 400,
    rough: Calibration {
        slope: 2.7,
        offset: -1.05,
    },
};

pub(super) static CASUAL: SimulatedEngine = SimulatedEngine {
    level: Level::Casual,
    player: LazyLock::new(|| SimulatedPlayer::new(Policy::CASUAL)),
    judges: 0..4,
    own_judge: 0,
    rollouts: 600,
    rough: Calibration {
        slope: 2.35,
        offset: -0.25,
    },
};

pub(super) static GOOD: SimulatedEngine = SimulatedEngine {
    level: Level::Good,
    player: LazyLock::new(|| SimulatedPlayer::new(Policy::GOOD)),
    judges: 4..7,
    own_judge: 4,
    rollouts: 200,
    rough: Calibration {
        slope: 1.8,
        offset: 0.75,
    },
};

impl Engine for SimulatedEngine {
    fn level(&self) -> Level {
        self.level
    }

    fn choose(&self, board: &Board, _: Effort, work: &mut Work<'_>) -> Option<Direction> {
        Some(self.rate(board, Pass::Careful, work).first()?.direction)
    }

    fn play(&self, board: &Board, _: Effort, luck: u64, _: &mut Work<'_>) -> Option<Direction> {
        let board = fit(board)?;
        let luck = Xoshiro256PlusPlus::seed_from_u64(luck).next_u64();
        let wanted = self
            .player
            .upright(self.player.play(self.player.upright(board), luck)?);
        let gives_it = |&way: &Direction| self.player.upright(board.after(way)) == wanted;
        Direction::ALL
            .into_iter()
            .filter(|&way| board.after(way) != board)
            .find(gives_it)
    }

    fn rate(&self, board: &Board, pass: Pass, work: &mut Work<'_>) -> Vec<Rating> {
        let Some(bits) = fit(board) else {
            return Vec::new();
        };
        let rate = |direction: Direction| {
            // Upright, so that a board risks the same however it is turned.
            let after = self.player.upright(bits.after(direction));
            let long_term_risks: Vec<f64> = self
                .judges
                .clone()
                .map(|judge| foreseen(judge, after))
                .collect();
            let rating = match pass {
                Pass::Quick => {
                    let own = if self.own_judge == self.judges.start {
                        long_term_risks[0]
                    } else {
                        foreseen(self.own_judge, after)
                    };
                    Rating::estimated(direction, self.rough.of(own))
                }
                Pass::Careful => Rating::tried(direction, self.roll_out(after, work.cancel)),
            };
            Rating {
                long_term_risks,
                ..rating
            }
        };
        Rating::in_order(board, board.legal_moves().map(rate))
    }

    fn regret(&self, board: &Board, played: Direction, work: &mut Work<'_>) -> Option<Regret> {
        NetworkEngine.regret(board, played, work)
    }
}

impl SimulatedEngine {
    fn roll_out(&self, after: Bitboard, cancel: &AtomicBool) -> Tally {
        let (player, mut slips) = (&*self.player, Xoshiro256PlusPlus::seed_from_u64(u64::MAX));
        tally(after, self.rollouts, u64::MAX, |board, _| {
            if cancel.load(Ordering::Relaxed) {
                return Step::Safe;
            }
            player
                .play(player.upright(board), slips.next_u64())
                .map_or(Step::Lost, Step::MovedTo)
        })
    }
}

/// A judge's danger, one new tile and the best reply ahead. That evens its own errors out.
fn foreseen(judge: usize, after: Bitboard) -> f64 {
    let weights = &LEARNED[judge * WEIGHTS..][..WEIGHTS];
    let danger = |after: Bitboard| -> Cost {
        let mut sum = 0;
        features::for_each(after, |index| sum += i32::from(weights[index]));
        logistic(sum)
    };
    let reply = |board: Bitboard| {
        let afters = Direction::ALL.map(|way| board.after(way));
        share(
            afters
                .into_iter()
                .filter(|&it| it != board)
                .map(danger)
                .fold(LOST, Cost::min),
        )
    };
    let each = after
        .spawns()
        .map(|[two, four]| 0.9 * reply(two) + 0.1 * reply(four));
    each.sum::<f64>() / f64::from(after.count_empty())
}
