//! Where segments begin. Few games get far, so segments start from boards that earlier play
//! reached. Otherwise the network would hardly ever see the late stages.

use std::sync::Mutex;

use rand::{Rng, RngExt};
use twenty48_core::{Bitboard, Position};
use twenty48_solver::training::tile_sum;

/// A game enters a new *stage* each time that its tile sum passes a multiple of this.
const STAGE_SUM: u32 = 512;
/// The number of stages. The last ends early enough that no segment can make the tile 65536.
const STAGES: usize = 122;
/// The first stage with the tile 32768.
const STAGE_OF_32768: usize = 64;
/// A stage's pool holds at most this many boards. Once it is full, a new board replaces a random
/// one.
const POOL_SIZE: usize = 2000;
/// A stage is drawn this many times as often for each further large tile, which makes it harder.
const WEIGHT_PER_LARGE_TILE: f64 = 2.2;
/// A stage with 32768 is drawn only this often by comparison, because most games end before it.
const WEIGHT_PAST_32768: f64 = 0.4;

/// For each stage, a pool of boards with which play has entered it.
pub(super) struct StartPools([Mutex<Vec<Bitboard>>; STAGES]);

/// Returns the first board of the game with this `seed`.
pub(super) fn opening(seed: u64) -> Bitboard {
    let position = Position::new(4, seed).expect("4 is a size");
    Bitboard::new(position.board()).expect("it is 4x4")
}

impl StartPools {
    pub(super) fn new() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }

    /// Keeps `board` if the new tile that was added to `afterstate` began a stage.
    pub(super) fn offer(&self, afterstate: Bitboard, board: Bitboard, random: &mut impl Rng) {
        let stage = tile_sum(board) / STAGE_SUM;
        if let Some(pool) = self.0.get(stage as usize)
            && tile_sum(afterstate) / STAGE_SUM < stage
        {
            let mut pool = pool.lock().expect("no thread panics");
            if pool.len() < POOL_SIZE {
                pool.push(board);
            } else {
                pool[random.random_range(0..POOL_SIZE)] = board;
            }
        }
    }

    /// Draws a starting board, by rejection sampling over the stages that play has reached.
    pub(super) fn draw(&self, random: &mut impl Rng) -> Bitboard {
        loop {
            let stage = random.random_range(0..STAGES);
            if !random.random_bool(acceptance(stage)) {
                continue;
            }
            if stage == 0 {
                return opening(random.next_u64());
            }
            let pool = self.0[stage].lock().expect("no thread panics");
            if !pool.is_empty() {
                return pool[random.random_range(0..pool.len())];
            }
        }
    }
}

/// Returns the chance that a draw of this stage is accepted. The chance is 1 for the hardest stage.
fn acceptance(stage: usize) -> f64 {
    // Each set bit of a stage's number stands for one tile of 512 or more. No stage has over six.
    let weight = WEIGHT_PER_LARGE_TILE.powi(stage.count_ones() as i32 - 6);
    if stage < STAGE_OF_32768 {
        weight
    } else {
        weight * WEIGHT_PAST_32768
    }
}
