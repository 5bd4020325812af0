//! The solver's answers and its reviews.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use proptest::{prelude::*, test_runner::RngSeed};
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Effort, Solver, review, review_until};

fn play(position: &mut Position, effort: Effort, moves: usize) -> Vec<(Board, Direction)> {
    let mut solver = Solver::new(effort);
    let turn = |_| position.play(solver.best_move(position.board())?);
    (0..moves).map_while(turn).map(|turn| (turn.before, turn.direction)).collect()
}

/// Whether every new tile after this move ends the game.
fn is_fatal(board: &Board, direction: Direction) -> bool {
    let after = board.slide(direction).board;
    after
        .empty_cells()
        .all(|(r, c)| [1, 2].iter().all(|&rank| after.with_rank(r, c, rank).is_over()))
}

/// Luck decides too much on 3x3 for one game to tell.
#[test]
fn it_wins_most_games_on_the_smallest_board() {
    let is_won = |&seed: &u64| {
        let mut position = Position::new(3, seed).unwrap();
        play(&mut position, Effort::Quick, 160);
        position.board().is_won()
    };
    assert!((0..30).filter(is_won).count() >= 20);
}

#[test]
fn it_wins_on_larger_boards() {
    for (size, moves) in [(4, 1100), (5, 1100), (8, 1200)] {
        let mut position = Position::new(size, 1).unwrap();
        play(&mut position, Effort::Quick, moves);
        assert!(position.board().is_won(), "{}", position.board());
    }
}

#[test]
fn it_finishes_a_chain_of_tiles_past_four_bits() {
    let board = "65536 32768 16384 8192/512 1024 2048 4096/256 128 64 32/0 0 16 16";
    for turns in 0..4 {
        let board = (0..turns).fold(board.parse().unwrap(), |board: Board, _| board.rotate());
        let mut position = Position::from_board(board, 1).unwrap();
        play(&mut position, Effort::Quick, 40);
        assert_eq!(position.board().top_tile(), 131072, "{}", position.board());
    }
}

#[test]
fn an_answer_does_not_depend_on_earlier_questions() {
    let game = play(&mut Position::new(4, 2).unwrap(), Effort::Normal, 600);
    let mut solver = Solver::new(Effort::Normal);
    for (board, direction) in game.iter().rev() {
        assert!(solver.best_move_until(board, &AtomicBool::new(true)).is_some());
        assert_eq!(solver.best_move(board), Some(*direction));
    }
}

#[test]
fn on_any_board_it_moves_legally_and_avoids_certain_defeat() {
    let config = ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    };
    let solver = std::cell::RefCell::new(Solver::new(Effort::Quick));
    let ranks = [0..6u8, 1..12, 3..16, 1..31].map(|range| prop::collection::vec(range, 64));
    let sizes = prop_oneof![3..=4usize, 3..=8usize];
    proptest!(config, |(size in sizes, ranks in prop::strategy::Union::new(ranks))| {
        let empty = Board::empty(size).unwrap();
        let board = empty.cells().zip(ranks).fold(empty, |b, ((r, c), rank)| b.with_rank(r, c, rank));
        match solver.borrow_mut().best_move(&board) {
            None => prop_assert!(board.is_over()),
            Some(best) => {
                prop_assert!(board.legal_moves().any(|legal| legal == best));
                prop_assert!(!is_fatal(&board, best) || board.legal_moves().all(|d| is_fatal(&board, d)));
            }
        }
    });
}

#[test]
fn the_solvers_own_game_has_no_mistakes() {
    let game = play(&mut Position::new(4, 3).unwrap(), Effort::Normal, 1000);
    let own = review(&game, Effort::Normal, || {});
    assert_eq!((own.matched, own.mistakes, own.danger.len()), (1000, Vec::new(), 60));

    // Another effort often prefers another move, but only a near-equal one.
    let other = review(&game, Effort::Quick, || {});
    assert!(other.matched < 990);
    assert_eq!(other.mistakes, []);
}

#[test]
fn a_planted_blunder_comes_first() {
    let mut position = Position::new(4, 4).unwrap();
    let mut game = play(&mut position, Effort::Quick, 850);
    // At the first chance, drag the largest tile out of its corner, and a full line with it.
    let blunder = loop {
        let board = *position.board();
        let top = board.cells().max_by_key(|&(r, c)| board.rank(r, c)).unwrap();
        let drags = |&direction: &Direction| {
            let mut dragged = board.paths(direction);
            dragged
                .retain(|path| path.from != path.to && board.tile(path.from.0, path.from.1) >= 128);
            dragged.len() >= 3 && dragged.iter().any(|path| path.from == top)
        };
        match board.legal_moves().find(drags).filter(|&d| board.slide(d).gained < 128) {
            Some(direction) => break (board, direction),
            None => game.push(play(&mut position, Effort::Quick, 1)[0]),
        }
    };
    game.push(blunder);
    let number = game.len();
    position.play(blunder.1);
    game.extend(play(&mut position, Effort::Quick, 100));

    let first = review(&game, Effort::Normal, || {}).mistakes.remove(0);
    assert_eq!((first.number, first.board, first.played), (number, blunder.0, blunder.1));
}

#[test]
fn pulling_the_largest_tile_out_is_found_on_a_roomy_board() {
    for (top_row, top) in [("4096 2048 512 128", 4096), ("1024 256 128 32", 1024)] {
        let board = format!("{top_row}/2 8 4 16/0 0 0 2/0 0 0 0").parse().unwrap();
        let mistakes = review(&[(board, Direction::Down)], Effort::Normal, || {}).mistakes;
        assert_eq!(mistakes[0].why, format!("It pulls the {top} out of its corner."));
    }
}

#[test]
fn it_takes_a_win_that_costs_nothing() {
    let board: Board = "1024 1024 64 8/4 16 2 0/0 0 0 2/0 0 0 0".parse().unwrap();
    let best = Solver::new(Effort::Normal).best_move(&board).unwrap();
    assert!(board.slide(best).board.is_won());
}

#[test]
fn a_sound_a_forced_and_an_illegal_move_are_no_mistakes() {
    let moves = [
        // Played on by quick effort, this loses less often than down.
        ("2 8 4 64/8 64 2 4/16 2 256 2/512 64 2 0", Direction::Right),
        ("2 4 8 16/4 8 16 32/8 16 32 64/0 0 0 0", Direction::Down),
        ("2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0", Direction::Up),
        ("2 4 8/4 8 16/8 16 32", Direction::Up),
    ];
    let moves = moves.map(|(board, direction)| (board.parse().unwrap(), direction));
    assert_eq!(review(&moves, Effort::Normal, || {}).mistakes, []);
}

#[test]
fn a_game_that_the_solver_lost_ends_soundly() {
    let start = "2 8 4 64/8 64 2 4/16 2 256 2/512 64 2 0".parse().unwrap();
    let lost = (0..).find_map(|seed| {
        let mut position = Position::from_board(start, seed).unwrap();
        Some(play(&mut position, Effort::Quick, 30)).filter(|_| position.board().is_over())
    });
    assert!(review(&lost.unwrap(), Effort::Quick, || {}).ends_soundly);
}

#[test]
fn a_review_hands_over_verdicts_until_it_is_called_off() {
    let game = play(&mut Position::new(4, 5).unwrap(), Effort::Quick, 900);
    let (cancel, handed) = (AtomicBool::new(false), AtomicUsize::new(0));
    let part = review_until(&game, Effort::Quick, &cancel, |verdict| {
        assert_eq!(verdict.played, game[verdict.number - 1].1);
        cancel.fetch_or(handed.fetch_add(1, Relaxed) == 10, Relaxed);
    });
    assert!((11..900).contains(&part.matched) && part.matched == handed.into_inner());
}
