//! Random games, as a rollout bot plays them.

use std::hint::black_box;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::{Bitboard, Direction, Position, Rollout, slide_line};

use super::{Target, median, milliseconds, report};

pub(super) fn run() {
    let start = Position::new(4, 1).unwrap();
    let bits = Bitboard::new(start.board()).unwrap();
    let position = speed(
        |seed| start.reseeded(seed),
        |game, way| game.play(way).is_some(),
    );
    let rollout = speed(
        |seed| Rollout::new(bits, seed),
        |game, way| game.play(way).is_some(),
    );
    let rows = row_slides();
    let plain = speed(
        |seed| (bits.bits(), Xoshiro256PlusPlus::seed_from_u64(seed)),
        |(board, random), way| play_plainly(&rows, board, way, random),
    );
    report("Position::play", position, "M/s", Target::None);
    report("Rollout::play", rollout, "M/s", Target::None);
    report(
        "a plain bitboard, with no score",
        plain,
        "M/s",
        Target::None,
    );
    report(
        "  Rollout against it",
        plain / rollout,
        "times",
        Target::AtMost(2.0),
    );
}

/// Returns the speed in million moves a second. Each turn tries the moves in order, from a random
/// one.
fn speed<G>(begin: impl Fn(u64) -> G, play: impl Fn(&mut G, Direction) -> bool) -> f64 {
    median(9, |_| {
        let (mut moves, mut random) = (0, Xoshiro256PlusPlus::seed_from_u64(0));
        let time = milliseconds(|| {
            for seed in 0..10_000 {
                let (mut game, mut first) = (begin(seed), 0);
                while (first..first + 4).any(|way| play(&mut game, Direction::ALL[way % 4])) {
                    (moves, first) = (moves + 1, random.next_u32() as usize % 4);
                }
                black_box(game);
            }
        });
        f64::from(moves) / time / 1e3
    })
}

/// Returns each row after a slide to the left, and to the right.
fn row_slides() -> Vec<[u16; 2]> {
    let slide = |row: u16, shifts: [u16; 4]| {
        let mut line = shifts.map(|shift| (row >> shift & 15) as u8);
        slide_line(&mut line, |_, _| {});
        line.into_iter()
            .zip(shifts)
            .fold(0, |row, (rank, shift)| row | u16::from(rank) << shift)
    };
    (0..=u16::MAX)
        .map(|row| [slide(row, [0, 4, 8, 12]), slide(row, [12, 8, 4, 0])])
        .collect()
}

/// Plays one move with the code that a bot author would write with no library.
fn play_plainly(rows: &[[u16; 2]], board: &mut u64, way: Direction, random: &mut impl Rng) -> bool {
    let is_vertical = matches!(way, Direction::Up | Direction::Down);
    let turn = |bits| {
        if is_vertical {
            Bitboard::from_bits(bits).transpose().bits()
        } else {
            bits
        }
    };
    let (lines, end) = (
        turn(*board),
        matches!(way, Direction::Right | Direction::Down),
    );
    let slid = |shift: u32| rows[usize::from((lines >> shift) as u16)][usize::from(end)];
    let after = turn(
        [0, 16, 32, 48]
            .map(|shift| u64::from(slid(shift)) << shift)
            .iter()
            .sum(),
    );
    if after == *board {
        return false;
    }
    let mut empty = !(after | after >> 1 | after >> 2 | after >> 3) & 0x1111_1111_1111_1111;
    (0..random.next_u32() % empty.count_ones()).for_each(|_| empty &= empty - 1);
    let rank = if random.next_u32().is_multiple_of(10) {
        2
    } else {
        1
    };
    *board = after | rank << empty.trailing_zeros();
    true
}
