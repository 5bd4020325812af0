use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Effort, Level, Solver};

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

/// Whether every new tile after this move ends the game.
pub(crate) fn is_fatal(board: &Board, direction: Direction) -> bool {
    let after = board.slide(direction).board;
    after.empty_cells().all(|(r, c)| {
        [1, 2]
            .iter()
            .all(|&rank| after.with_rank(r, c, rank).is_over())
    })
}
