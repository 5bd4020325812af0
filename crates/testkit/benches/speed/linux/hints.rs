//! Measures hints at the levels for people: how long one takes, and whether they keep a corner.

use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use twenty48_core::{Board, Position};
use twenty48_solver::{Assessment, Effort, Level, Solver};

use super::people::PEOPLE;
use super::{Target, cpu_milliseconds, mean, milliseconds, report};

/// The hints are followed in this many games. A lost corner can stay lost, so few would not do.
const GAMES: u64 = 30;
/// Each of those games stops after this many moves, which is about enough for 2048.
const MOVES: usize = 1000;
/// It does not matter where a smaller tile than this stands.
const LEAST_CORNER_TILE: u64 = 32;

pub(super) fn run() {
    let moves = PEOPLE.iter().flat_map(|person| person.game(0).0);
    let boards = Vec::from_iter(moves.step_by(10).map(|(board, _)| board));
    for level in [Level::Beginner, Level::Casual, Level::Good] {
        let mut solver = Solver::new(Effort::Quick).with_level(level);
        let mut slowest: f64 = 0.0;
        let total = cpu_milliseconds(|| {
            for board in &boards {
                let assess = || Assessment::of(&mut solver, board, &AtomicBool::new(false));
                slowest = slowest.max(milliseconds(assess));
            }
        });
        let what = format!("CPU for the risks of one board at {level}");
        report(&what, total / boards.len() as f64, "ms", Target::None);
        report("  the longest wait", slowest, "ms", Target::AtMost(100.0));
    }

    let boards: Vec<Board> = (0..GAMES).into_par_iter().flat_map(follow_hints).collect();
    let counted = boards
        .iter()
        .filter(|it| it.top_tile() >= LEAST_CORNER_TILE);
    report(
        "largest tile in a corner, following casual hints",
        100.0 * mean(counted.map(|board| f64::from(has_corner(board)))),
        "%",
        Target::AtLeast(80.0),
    );
}

/// Returns the boards of a game in which every move is the hint.
fn follow_hints(seed: u64) -> Vec<Board> {
    let mut solver = Solver::new(Effort::Quick).with_level(Level::Casual);
    let mut game = Position::new(4, seed).unwrap();
    let mut boards = Vec::new();
    while boards.len() < MOVES
        && let Some(hint) = solver.best_move(game.board())
    {
        game.play(hint);
        boards.push(*game.board());
    }
    boards
}

fn has_corner(board: &Board) -> bool {
    let mut corners = [(0, 0), (0, 3), (3, 0), (3, 3)].into_iter();
    corners.any(|(row, col)| board.tile(row, col) == board.top_tile())
}
