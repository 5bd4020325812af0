//! Measures how often the solver survives the hardest stages of a game.
//!
//! A *stage* lasts until the tile sum has grown by 512. Each hard stage is played many times, from
//! boards that real play reached. Whole games are too noisy to tell two settings of the search
//! apart.

use std::time::Instant;

use rayon::prelude::*;
use twenty48_core::{Board, Position};
use twenty48_solver::{Effort, Solver};

use super::mean;

/// A *large* tile has at least this value. A stage's number is the sum of its large tiles divided
/// by this, so the number has one bit set for each large tile.
const LARGE: u64 = 512;
/// A stage begins when the tile sum is this far past a multiple of [`LARGE`], so that the merges
/// which lead to it have had time to finish.
const SETTLING_SUM: u64 = 96;
/// The first stage with the tile 32768.
const STAGE_OF_32768: usize = 64;
/// The starting boards come from this many games at quick effort.
const GAMES: u64 = 80;

/// How many tries one effort gets.
struct Plan {
    effort: Effort,
    /// These tries are shared among the six stages that have five large tiles.
    five_large_tiles: usize,
    /// These tries are of the last stage before 32768.
    six_large_tiles: usize,
}

const PLANS: [Plan; 3] = [
    Plan {
        effort: Effort::Quick,
        five_large_tiles: 3000,
        six_large_tiles: 600,
    },
    Plan {
        effort: Effort::Normal,
        five_large_tiles: 1500,
        six_large_tiles: 300,
    },
    Plan {
        effort: Effort::Deep,
        five_large_tiles: 60,
        six_large_tiles: 20,
    },
];

/// How one try of a stage ended.
struct Outcome {
    survived: bool,
    is_clean: bool,
    seconds: f64,
}

pub(super) fn run() {
    let starts: Vec<Board> = (0..GAMES)
        .into_par_iter()
        .flat_map_iter(stage_starts)
        .collect();
    for plan in PLANS {
        measure(&starts, plan.effort, 5, plan.five_large_tiles);
        measure(&starts, plan.effort, 6, plan.six_large_tiles);
    }
}

/// Plays from those `starts` that have this many `large_tiles`, and prints the results.
fn measure(starts: &[Board], effort: Effort, large_tiles: u32, tries: usize) {
    let boards: Vec<&Board> = starts
        .iter()
        .filter(|it| stage(it).count_ones() == large_tiles)
        .collect();
    let play = |solver: &mut Solver, index: usize| {
        let mut game = Position::from_board(*boards[index % boards.len()], index as u64).unwrap();
        let began = Instant::now();
        let survived = play_stage(solver, &mut game);
        Outcome {
            survived,
            is_clean: is_clean(game.board()),
            seconds: began.elapsed().as_secs_f64(),
        }
    };
    let outcomes: Vec<Outcome> = (0..tries)
        .into_par_iter()
        .map_init(|| Solver::new(effort), play)
        .collect();
    let survived = mean(outcomes.iter().map(|it| f64::from(it.survived)));
    let survivors = outcomes.iter().filter(|it| it.survived);
    println!(
        "  {effort:?}, {large_tiles} large tiles: {:.1}% ±{:.1} of {tries} survive, and {:.1}% of those go on cleanly; {:.0} ms a try",
        100.0 * survived,
        100.0 * (survived * (1.0 - survived) / tries as f64).sqrt(),
        100.0 * mean(survivors.map(|it| f64::from(it.is_clean))),
        1000.0 * mean(outcomes.iter().map(|it| it.seconds)),
    );
}

fn stage(board: &Board) -> u64 {
    let tile_sum: u64 = board.cells().map(|(row, col)| board.tile(row, col)).sum();
    tile_sum.saturating_sub(SETTLING_SUM) / LARGE
}

/// Returns the board with which one game began each stage before 32768.
fn stage_starts(seed: u64) -> Vec<Board> {
    let mut solver = Solver::new(Effort::Quick);
    let mut game = Position::new(4, seed).unwrap();
    let mut starts = Vec::new();
    for _ in 1..STAGE_OF_32768 {
        if !play_stage(&mut solver, &mut game) {
            break;
        }
        starts.push(*game.board());
    }
    starts
}

/// Plays to the end of the current stage, and returns whether the game goes on.
fn play_stage(solver: &mut Solver, game: &mut Position) -> bool {
    let first = stage(game.board());
    while stage(game.board()) == first
        && let Some(best) = solver.best_move(game.board())
    {
        game.play(best);
    }
    !game.board().is_over()
}

/// Returns whether the large tiles are merged as far as they go, and fill one edge as far as they
/// can.
fn is_clean(board: &Board) -> bool {
    let large_tiles_in_top_rows = |board: &Board, rows: usize| {
        board
            .cells()
            .filter(|&(row, col)| row < rows && board.tile(row, col) >= LARGE)
            .count()
    };
    let fewest = stage(board).count_ones() as usize;
    let mut rotations = std::iter::successors(Some(*board), |board| Some(board.rotate())).take(4);
    large_tiles_in_top_rows(board, 4) == fewest
        && rotations.any(|rotated| large_tiles_in_top_rows(&rotated, 1) == fewest.min(4))
}
