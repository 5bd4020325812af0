//! A simulated player: it gives each move a utility, adds a random error, and plays the highest.
//!
//! The same code plays the rollouts and autoplay, so a risk is true of autoplay's games.

use fearless_simd::{Level as InstructionSet, dispatch, prelude::*};
use twenty48_core::{Board, Direction};

use super::lanes::{Boards, Bytes, LANES, Mask, Words, exceeds, rule_out, widen};
use super::luck::{ERROR_FRACTION_BITS, Errors, Luck};
use super::styles::Style;
use super::utility::utility;
use crate::Symmetry;
use crate::search::SearchBoard;

/// Plays one batch of rollouts from `afterstate`, a turn for each of `turns`, and returns how many
/// of the [`LANES`] games are lost. The player's corner must be the top left one.
pub(super) fn count_losses(
    instructions: InstructionSet,
    style: &Style,
    afterstate: &Board,
    turns: &[Luck],
) -> u32 {
    dispatch!(instructions, simd => roll_out(simd, style, afterstate, turns))
}

#[inline(always)]
fn roll_out<S: Simd>(simd: S, style: &Style, afterstate: &Board, turns: &[Luck]) -> u32 {
    let mut boards = Boards::splat(simd, afterstate);
    let mut is_lost = Mask::splat(simd, false);
    for luck in turns {
        boards.spawn(&luck.tiles);
        if !style.has_fixed_corner {
            boards.turn_to_top_left();
        }
        // A lost board is full, so it gets no new tile, and is found lost again in every turn.
        is_lost = play(&mut boards, style, &luck.errors);
        if is_lost.all_true() {
            break;
        }
    }
    is_lost.to_bitmask().count_ones()
}

/// Returns the move that the player makes in one real game, or `None` if that is over. A player
/// with a fixed corner keeps the one that the board `home` has.
pub(super) fn choose(
    style: &Style,
    board: &Board,
    home: &Board,
    errors: [u8; 4],
) -> Option<Direction> {
    // The lanes give back only boards, so the symmetry and the move are found by comparing those.
    let view = if style.has_fixed_corner {
        Symmetry::to_top_left(home)
    } else {
        let turned = dispatch!(InstructionSet::new(), simd => turn(simd, board));
        (Symmetry::all().into_iter()).find(|symmetry| symmetry.board(board) == turned)?
    };
    let seen = view.board(board);
    let errors = errors.map(|error| [error; LANES]);
    let wanted = dispatch!(InstructionSet::new(), simd => {
        let mut boards = Boards::splat(simd, &seen);
        play(&mut boards, style, &errors);
        boards.first()
    });
    (board.legal_moves()).find(|&direction| seen.after(view.direction(direction)) == wanted)
}

#[inline(always)]
fn turn<S: Simd>(simd: S, board: &Board) -> Board {
    let mut boards = Boards::splat(simd, board);
    boards.turn_to_top_left();
    boards.first()
}

/// Makes a move in each game, and returns the games that have none. Those boards stay as they are.
fn play<S: Simd>(boards: &mut Boards<S>, style: &Style, errors: &Errors) -> Mask<S> {
    // This is most of the machine code. `vectorize` lets both callers share one copy of it.
    boards.cells[0].simd.vectorize(
        #[inline(always)]
        || play_inlined(boards, style, errors),
    )
}

#[inline(always)]
fn play_inlined<S: Simd>(boards: &mut Boards<S>, style: &Style, errors: &Errors) -> Mask<S> {
    let simd = boards.cells[0].simd;
    let moves = [
        Move::new(boards, Direction::Up, 0),
        Move::new(boards, Direction::Right, style.right),
        Move::new(boards, Direction::Down, style.down),
        Move::new(boards, Direction::Left, 0),
    ];
    let mut is_lost = Mask::splat(simd, true);
    let mut best_utility = Words::splat(simd, i16::MIN);
    for (candidate, errors) in moves.iter().zip(errors) {
        let error = (widen(Bytes::load_array(simd, *errors)) * style.noise) >> ERROR_FRACTION_BITS;
        let utility = utility(&candidate.afterstates, style) - candidate.penalty + error;
        let utility = rule_out(utility, candidate.is_blocked);
        boards.replace(exceeds(utility, best_utility), &candidate.afterstates);
        best_utility = best_utility.max(utility);
        is_lost &= candidate.is_blocked;
    }
    is_lost
}

/// One direction, tried in every game.
struct Move<S: Simd> {
    afterstates: Boards<S>,
    is_blocked: Mask<S>,
    /// The utility that the style takes off for this direction.
    penalty: i16,
}

impl<S: Simd> Move<S> {
    #[inline(always)]
    fn new(boards: &Boards<S>, direction: Direction, penalty: i16) -> Self {
        let afterstates = boards.slide(direction);
        Self {
            is_blocked: afterstates.equals(boards),
            afterstates,
            penalty,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::super::styles::{BEGINNER, CASUAL, GOOD};
    use super::*;

    /// Returns each instruction set of this processor.
    fn instruction_sets() -> Vec<InstructionSet> {
        let best = InstructionSet::new();
        let sets = [
            Some(InstructionSet::baseline()),
            #[cfg(target_arch = "x86_64")]
            best.as_sse4_2().map(Simd::level),
            #[cfg(target_arch = "x86_64")]
            best.as_avx2().map(Simd::level),
            Some(best),
        ];
        sets.into_iter().flatten().collect()
    }

    #[test]
    fn every_instruction_set_loses_the_same_games() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let turns = Vec::from_iter((0..100).map(|_| Luck::draw(&mut random)));
        for text in [
            "512 256 64 16/8 32 16 4/2 8 0 0/4 0 0 0",
            "0 4 8 16/2 64 128 256/4 32 16 64/8 16 8 128",
            "131072 65536 4 32768/2 16384 8192 0/2048 4 0 0/0 0 0 2",
        ] {
            let board = text.parse().unwrap();
            for style in [&BEGINNER, &CASUAL, &GOOD].into_iter().flatten() {
                let losses =
                    |set| [10, 30, 100].map(|n| count_losses(set, style, &board, &turns[..n]));
                let found = Vec::from_iter(instruction_sets().into_iter().map(losses));
                assert!(found.iter().all(|it| *it == found[0]), "{text}: {found:?}");
            }
        }
    }
}
