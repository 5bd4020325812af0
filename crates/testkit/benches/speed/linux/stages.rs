//! The stages in which the solver loses its games, each played many times from boards that real
//! play reached. Whole games are too noisy to tell two settings apart.

use std::path::Path;
use std::time::Instant;

use rayon::prelude::*;
use twenty48_core::{Board, Position};
use twenty48_solver::{Effort, Solver};

use super::mean;

/// A *large* tile is this or more. A stage's number is the sum of its large tiles over this, so it
/// has a bit for each.
const LARGE: u64 = 512;
/// A stage is taken to begin this much later, when the merges that lead to it have had their time.
const SETTLED: u64 = 96;
const GAMES: u64 = 80;
/// The tries for each effort, of the six stages with five large tiles together and of the last one.
const TRIES: [(Effort, [usize; 2]); 3] = [
    (Effort::Quick, [3000, 600]),
    (Effort::Normal, [1500, 300]),
    (Effort::Deep, [60, 20]),
];

pub(super) fn run(_: &Path) {
    let entries: Vec<Board> = (0..GAMES).into_par_iter().flat_map_iter(entries).collect();
    for (effort, tries) in TRIES {
        for (tiles, tries) in [5, 6].into_iter().zip(tries) {
            let boards: Vec<&Board> = entries
                .iter()
                .filter(|it| stage(it).count_ones() == tiles)
                .collect();
            let play = |solver: &mut Solver, index: usize| {
                let (mut game, start) = (
                    Position::from_board(*boards[index % boards.len()], index as u64).unwrap(),
                    Instant::now(),
                );
                (
                    play_stage(solver, &mut game).then(|| is_clean(game.board())),
                    start.elapsed().as_secs_f64(),
                )
            };
            let ends: Vec<_> = (0..tries)
                .into_par_iter()
                .map_init(|| Solver::new(effort), play)
                .collect();
            let survived = mean(ends.iter().map(|(end, _)| f64::from(end.is_some())));
            println!(
                "  {effort:?}, {tiles} large tiles: {:.1}% ±{:.1} of {tries} survive, and {:.1}% of those go on cleanly; {:.0} ms a try",
                100.0 * survived,
                100.0 * (survived * (1.0 - survived) / tries as f64).sqrt(),
                100.0 * mean(ends.iter().filter_map(|(end, _)| end.map(f64::from))),
                1000.0 * mean(ends.iter().map(|&(_, seconds)| seconds)),
            );
        }
    }
}

fn stage(board: &Board) -> u64 {
    board
        .cells()
        .map(|(row, col)| board.tile(row, col))
        .sum::<u64>()
        .saturating_sub(SETTLED)
        / LARGE
}

/// The boards with which one game at quick effort began each stage before 32768.
fn entries(seed: u64) -> Vec<Board> {
    let (mut solver, mut game) = (Solver::new(Effort::Quick), Position::new(4, seed).unwrap());
    (1..64)
        .map_while(|_| play_stage(&mut solver, &mut game).then(|| *game.board()))
        .collect()
}

/// Whether the game gets to the next stage.
fn play_stage(solver: &mut Solver, game: &mut Position) -> bool {
    let first = stage(game.board());
    while let Some(best) = solver
        .best_move(game.board())
        .filter(|_| stage(game.board()) == first)
    {
        game.play(best);
    }
    !game.board().is_over()
}

/// Whether the large tiles are merged as far as they go, and fill one edge as far as they can.
fn is_clean(board: &Board) -> bool {
    let large = |board: &Board, rows: usize| {
        board
            .cells()
            .filter(|&(row, col)| row < rows && board.tile(row, col) >= LARGE)
            .count()
    };
    let count = stage(board).count_ones() as usize;
    let mut turns = std::iter::successors(Some(*board), |board| Some(board.rotate())).take(4);
    large(board, 4) == count && turns.any(|turned| large(&turned, 1) == count.min(4))
}
