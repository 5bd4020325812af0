//! Hashes of the solver's answers on a few seeded games, after Stockfish's `bench` signature.
//!
//! A refactoring leaves these figures alone. A commit that changes one says so, and must also
//! raise `JUDGE_VERSION` in `src/review/cache.rs`, or players would go on seeing kept reviews that
//! the judge no longer agrees with.

mod common;

use std::sync::atomic::AtomicBool;

use common::careless;
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Effort, Level, Reviewer, Skill, Solver};

// The search works hardest on crowded boards.
const CROWDED_3X3: &str = "256 64 32/4 8 16/0 2 0";
const CROWDED_4X4: &str = "16384 8192 4096 2048/64 128 256 1024/8 4 2 0/2 0 0 0";
const CROWDED_5X5: &str =
    "4096 2048 1024 512 256/8 16 32 64 128/512 256 128 64 4/4 8 16 2 0/2 0 0 0 0";

/// Adds a move to a running FNV hash.
fn hash_with(hash: u32, direction: Direction) -> u32 {
    (hash ^ (direction as u32 + 1)).wrapping_mul(0x0100_0193)
}

/// Hashes the best moves at the start of a game, and from the `crowded` board.
fn signature(effort: Effort, crowded: &str, moves: usize) -> u32 {
    let crowded = Position::from_board(crowded.parse().unwrap(), 1).unwrap();
    let opening = Position::new(crowded.board().size(), 1).unwrap();
    let mut solver = Solver::new(effort);
    let mut hash = 0;
    for mut position in [opening, crowded] {
        for _ in 0..moves {
            let Some(direction) = solver.best_move(position.board()) else {
                break;
            };
            position.play(direction);
            hash = hash_with(hash, direction);
        }
    }
    hash
}

/// Returns up to 600 moves that the player of this `level` makes in the game of seed 1.
fn game(level: Level, size: usize) -> Vec<(Board, Direction)> {
    let mut solver = Solver::new(Effort::Quick).with_level(level);
    let mut position = Position::new(size, 1).unwrap();
    let never = AtomicBool::new(false);
    let mut moves = Vec::new();
    while moves.len() < 600
        && let Some(direction) = solver.play(position.board(), 1, moves.len(), &never)
    {
        moves.push((*position.board(), direction));
        position.play(direction);
    }
    moves
}

/// Returns each legal move with its risk to three places, the least risk first.
fn risks(level: Level, board: &str) -> String {
    let mut solver = Solver::new(Effort::Quick).with_level(level);
    let analysis = solver.analyse(&board.parse().unwrap());
    let risks: Vec<String> = analysis
        .risks()
        .map(|(direction, risk)| format!("{direction} {risk:.3}"))
        .collect();
    risks.join(", ")
}

#[test]
fn the_solver_plays_as_it_did() {
    let efforts = [
        (Effort::Quick, 300),
        (Effort::Normal, 100),
        (Effort::Deep, 15),
    ];
    let found = [CROWDED_3X3, CROWDED_4X4, CROWDED_5X5]
        .map(|board| efforts.map(|(effort, moves)| signature(effort, board, moves)));
    let pinned = [
        [4253576254, 1963224443, 3840058134],
        [2333109824, 815390070, 917969915],
        [1382174803, 974653255, 656359714],
    ];
    assert_eq!(found, pinned);
}

#[test]
fn the_simulated_players_play_as_they_did() {
    let found = [Level::Beginner, Level::Casual, Level::Good].map(|level| {
        let directions = game(level, 4).into_iter().map(|(_, direction)| direction);
        directions.fold(0, hash_with)
    });
    assert_eq!(found, [1303190994, 915480352, 3888739433]);
}

#[test]
fn the_risks_are_what_they_were() {
    let middle_game = "512 256 64 16/8 32 16 4/2 8 0 0/4 0 0 0";
    let disordered = "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128";
    let disordered_5x5 = "2 512 8 64 4/256 16 1024 128 32/8 2048 32 512 8/64 4 256 16 2/2 16 4 0 0";
    let found = [
        risks(Level::Beginner, disordered),
        risks(Level::Casual, middle_game),
        risks(Level::Good, middle_game),
        risks(Level::Solver, disordered),
        risks(Level::Solver, CROWDED_4X4),
        risks(Level::Solver, CROWDED_3X3),
        risks(Level::Solver, disordered_5x5),
    ];
    let pinned = [
        "down 0.779, left 1.000",
        "right 0.131, down 0.344",
        "right 0.013, down 0.081",
        "down 0.002, left 1.000",
        "right 0.018, down 0.622",
        "left 0.255, right 0.255, down 0.445",
        "right 0.421, down 0.792",
    ];
    assert_eq!(found, pinned);
}

#[test]
fn the_accuracy_is_what_it_was() {
    // Every seventh move is replaced by the first legal one, so that some moves are poor.
    let found = [3, 4, 5].map(|size| {
        let mut moves = game(Level::Casual, size);
        for (board, played) in moves.iter_mut().step_by(7) {
            *played = board.legal_moves().next().unwrap();
        }
        format!("{:.6}", Skill::of(&moves).accuracy)
    });
    assert_eq!(found, ["0.909043", "0.582116", "0.904752"]);
}

#[test]
fn the_review_finds_the_mistakes_that_it_did() {
    let game = careless(4, 1, Direction::ALL);
    let listed = |level: Level| -> Vec<usize> {
        let review = Reviewer::new(level).review_game(&game);
        review
            .mistakes
            .iter()
            .map(|mistake| mistake.number)
            .collect()
    };
    let found = [Level::Beginner, Level::Casual, Level::Solver].map(listed);
    assert_eq!(
        found,
        [vec![233, 86, 56], vec![237, 140, 191, 249], vec![255, 253]]
    );
}
