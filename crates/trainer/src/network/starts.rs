//! Where episodes begin. Few games get far, so the late stages would otherwise go unlearned.

use std::sync::Mutex;

use rand::{Rng, RngExt};
use twenty48_core::{Bitboard, Position};

use crate::bits::tile_sum;

/// Each stage is this much of the sum of the tiles.
const STAGE: u32 = 512;
/// The last ends early enough that an episode cannot need the tile 65536.
const STAGES: usize = 122;
const BOARDS_A_STAGE: usize = 2000;

/// For each stage, boards with which play has entered it.
pub(super) struct Starts([Mutex<Vec<Bitboard>>; STAGES]);

pub(super) fn opening(seed: u64) -> Bitboard {
    let position = Position::new(4, seed).expect("4 is a size");
    Bitboard::new(position.board()).expect("it is 4x4")
}

impl Starts {
    pub(super) fn new() -> Self {
        Self(std::array::from_fn(|_| Mutex::default()))
    }

    /// Keeps `spawned` if its new tile, which `after` lacks, began a stage.
    pub(super) fn offer(&self, after: Bitboard, spawned: Bitboard, random: &mut impl Rng) {
        let stage = tile_sum(spawned) / STAGE;
        if let Some(boards) = self.0.get(stage as usize)
            && tile_sum(after) / STAGE < stage
        {
            let mut boards = boards.lock().expect("no thread panics");
            match boards.len() {
                BOARDS_A_STAGE => boards[random.random_range(0..BOARDS_A_STAGE)] = spawned,
                _ => boards.push(spawned),
            }
        }
    }

    pub(super) fn draw(&self, random: &mut impl Rng) -> Bitboard {
        loop {
            let stage = random.random_range(0..STAGES);
            // Each bit of a stage's number is a large tile, and those make it harder.
            // Most games end before 32768, so the stages after it matter less.
            let weight =
                2.2_f64.powi(stage.count_ones() as i32 - 6) * if stage < 64 { 1.0 } else { 0.4 };
            if !random.random_bool(weight) {
                continue;
            }
            let boards = self.0[stage].lock().expect("no thread panics");
            match boards.len() {
                0 if stage == 0 => return opening(random.next_u64()),
                0 => {}
                count => return boards[random.random_range(0..count)],
            }
        }
    }
}
