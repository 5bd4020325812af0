//! A hash of the solver's moves in a few seeded games, after Stockfish's `bench`.
//!
//! A refactor leaves these figures alone. A commit that changes one says so.

use twenty48_core::Position;
use twenty48_solver::{Effort, Solver};

/// The start of a game, and a stretch from a crowded board, where the search works hardest.
fn signature(effort: Effort, crowded: &str, moves: usize) -> u32 {
    let crowded = Position::from_board(crowded.parse().unwrap(), 1).unwrap();
    let opening = Position::new(crowded.board().size(), 1).unwrap();
    let (mut solver, mut hash) = (Solver::new(effort), 0_u32);
    for mut position in [opening, crowded] {
        for _ in 0..moves {
            let Some(direction) = solver.best_move(position.board()) else {
                break;
            };
            position.play(direction);
            hash = (hash ^ (direction as u32 + 1)).wrapping_mul(0x0100_0193);
        }
    }
    hash
}

#[test]
fn the_solver_plays_as_it_did() {
    let boards = [
        "256 64 32/4 8 16/0 2 0",
        "16384 8192 4096 2048/64 128 256 1024/8 4 2 0/2 0 0 0",
        "4096 2048 1024 512 256/8 16 32 64 128/512 256 128 64 4/4 8 16 2 0/2 0 0 0 0",
    ];
    let efforts = [
        (Effort::Quick, 300),
        (Effort::Normal, 100),
        (Effort::Deep, 15),
    ];
    let found = boards.map(|board| efforts.map(|(effort, moves)| signature(effort, board, moves)));
    let pinned = [
        [4253576254, 1963224443, 3840058134],
        [2333109824, 815390070, 917969915],
        [1382174803, 974653255, 656359714],
    ];
    assert_eq!(found, pinned);
}
