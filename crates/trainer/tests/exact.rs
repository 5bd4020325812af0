//! The exact solver, against a plain recursion over the rules on a game small enough for that.

use std::collections::HashMap;

use twenty48_core::{Board, Direction};
use twenty48_trainer::Exact;

/// Returns the expected score of a move and of perfect play after it.
///
/// The odds of a new tile are written out here, so that the test does not share them with the code.
fn points(board: &Board, direction: Direction, known: &mut HashMap<Board, f64>) -> f64 {
    let slide = board.slide(direction);
    let (cells, mut sum) = (slide.board.empty_cells().collect::<Vec<_>>(), 0.0);
    for &(row, col) in &cells {
        for (rank, chance) in [(1, 0.9), (2, 0.1)] {
            let next = slide.board.with_rank(row, col, rank);
            if !known.contains_key(&next) {
                let best = next
                    .legal_moves()
                    .map(|way| points(&next, way, known))
                    .fold(0.0, f64::max);
                known.insert(next, best);
            }
            sum += chance * known[&next];
        }
    }
    slide.gained as f64 + sum / cells.len() as f64
}

#[test]
fn it_agrees_with_a_plain_recursion() {
    // With these large tiles, no game lasts 100 moves.
    let board: Board = "1024 512 256/4 8 128/2 0 2".parse().unwrap();
    let (exact, mut known) = (Exact::from_board(&board).unwrap(), HashMap::new());
    for direction in board.legal_moves() {
        let (value, wanted) = (
            exact.of_move(&board, direction).unwrap(),
            points(&board, direction, &mut known),
        );
        assert!(
            (f64::from(value.points) - wanted).abs() < 0.01,
            "{direction}: {value:?}, {wanted}"
        );
        assert!(value.risk > 0.9999, "{direction}: {value:?}");
    }
    assert!(known.len() > 1000, "{}", known.len());
}
