//! The boards and games that several test programs need.

// Each test program uses only some of these.
#![allow(dead_code)]

use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction, Game, Position};
use twenty48_solver::{Assessment, Effort, Level, Review, Reviewer, Solver, own_moves_of};

pub(crate) type Moves = Vec<(Board, Direction)>;

pub(crate) fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub(crate) fn play(position: &mut Position, effort: Effort, moves: usize) -> Moves {
    played_by(Solver::new(effort), position, 0, moves)
}

pub(crate) fn play_at(level: Level, position: &mut Position, seed: u64, moves: usize) -> Moves {
    played_by(
        Solver::new(Effort::Quick).with_level(level),
        position,
        seed,
        moves,
    )
}

fn played_by(mut solver: Solver, position: &mut Position, seed: u64, moves: usize) -> Moves {
    let never = AtomicBool::new(false);
    let turn = |_| position.play(solver.play(position.board(), seed, position.moves(), &never)?);
    (0..moves)
        .map_while(turn)
        .map(|turn| (turn.before, turn.direction))
        .collect()
}

/// Returns up to 1,500 moves that a player of this `level` makes on 4x4.
pub(crate) fn game_of(level: Level, seed: u64) -> Moves {
    play_at(level, &mut Position::new(4, seed).unwrap(), seed, 1500)
}

/// Returns the game of a player who goes round the four `keys` a hundred times.
pub(crate) fn careless(size: usize, seed: u64, keys: [Direction; 4]) -> Game {
    let mut game = Game::new(size, seed).unwrap();
    for direction in keys.repeat(100) {
        game.play(direction);
    }
    game
}

pub(crate) fn moves_of(game: &Game) -> Moves {
    own_moves_of(game).collect()
}

pub(crate) fn assess(level: Level, board: &Board) -> Assessment {
    let mut solver = Solver::new(Effort::Quick).with_level(level);
    Assessment::of(&mut solver, board, &AtomicBool::new(false)).unwrap()
}

pub(crate) fn judged(level: Level, moves: &[(Board, Direction)]) -> Review {
    Reviewer::new(level)
        .with_effort(Effort::Quick)
        .review_moves(moves)
}

/// Returns whether every new tile after this move ends the game.
pub(crate) fn is_fatal(board: &Board, direction: Direction) -> bool {
    let after = board.slide(direction).board;
    after.empty_cells().all(|(r, c)| {
        [1, 2]
            .iter()
            .all(|&rank| after.with_rank(r, c, rank).is_over())
    })
}
