//! Checks the rules against tables of examples, and as properties of random boards.

mod common;

use proptest::prelude::*;
use twenty48_core::Direction::{self, *};
use twenty48_core::{Board, BoardError, Game, Position};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

fn top_row(row: &str) -> Board {
    board(&format!("{row}/0 0 0 0/0 0 0 0/0 0 0 0"))
}

fn table(text: &str) -> Vec<Vec<&str>> {
    text.lines()
        .filter(|l| !l.starts_with('#'))
        .map(|l| l.split('\t').collect())
        .collect()
}

fn sum(board: &Board) -> u64 {
    board.cells().map(|(row, col)| board.tile(row, col)).sum()
}

fn clockwise(direction: Direction) -> Direction {
    Direction::ALL[(direction as usize + 1) % 4]
}

#[test]
fn moves_match_the_web_game() {
    let rows = table(include_str!("data/moves.tsv"));
    assert_eq!(rows.len(), 400);
    for row in rows {
        let slide = board(row[0]).slide(row[1].parse().unwrap());
        assert_eq!(
            [slide.board.to_string(), slide.gained.to_string()],
            row[2..],
            "{row:?}"
        );
    }
}

#[test]
fn lines_that_other_games_got_wrong_in_every_rotation() {
    for (before, mut direction, after, gained) in [
        ("0 4 4 4", Right, "0 0 4 8", 8),
        ("2 2 4 0", Right, "0 0 4 4", 4),
        ("2 2 4 0", Left, "4 4 0 0", 4),
        ("64 64 128 128", Left, "128 256 0 0", 384),
        ("32768 32768 0 0", Left, "65536 0 0 0", 65536),
    ] {
        let (mut before, mut after) = (top_row(before), top_row(after));
        for _ in 0..4 {
            let slide = before.slide(direction);
            assert_eq!((slide.board, slide.gained), (after, gained));
            (before, after, direction) = (before.rotate(), after.rotate(), clockwise(direction));
        }
    }
}

#[test]
fn tiles_grow_past_the_largest_that_can_be_set() {
    let slide = top_row("1073741824 1073741824 0 0").slide(Left);
    assert_eq!((slide.board.top_tile(), slide.gained), (1 << 31, 1 << 31));
    assert!(matches!(
        Game::from_board(slide.board, 0),
        Err(BoardError::Tile(_))
    ));
}

#[test]
fn a_seed_gives_the_same_game_for_ever() {
    for row in table(include_str!("data/games.tsv")) {
        let mut position = Position::new(row[0].parse().unwrap(), row[1].parse().unwrap()).unwrap();
        assert_eq!(position.board().to_string(), row[2]);
        for direction in Direction::ALL.into_iter().cycle() {
            position.play(direction);
            if position.board().is_over() || position.moves() == 20_000 {
                break;
            }
        }
        let (moves, score) = (position.moves().to_string(), position.score().to_string());
        assert_eq!([moves, score, position.board().to_string()], row[3..]);
    }
}

#[test]
fn a_blocked_move_changes_nothing() {
    let mut game = Game::from_board(top_row("2 4 0 0"), 7).unwrap();
    let untouched = game.clone();
    assert_eq!((game.play(Left), game.autoplay(Left)), (None, None));
    assert_eq!(game, untouched);
}

#[test]
fn new_tiles_are_uniform_and_one_in_ten_is_a_four() {
    let (mut cells, mut fours) = ([0; 16], 0);
    for seed in 0..30_000 {
        let mut position = Position::from_board(top_row("0 0 0 2"), seed).unwrap();
        let spawn = position.play(Left).unwrap().spawn;
        cells[spawn.row * 4 + spawn.col] += 1;
        fours += i32::from(spawn.value == 4);
    }
    assert_eq!(cells[0], 0);
    assert!(
        cells[1..].iter().all(|count| (1850..2150).contains(count)),
        "{cells:?}"
    );
    assert!((2850..3150).contains(&fours), "{fours}");
}

#[test]
fn one_move_can_both_win_and_end_the_game() {
    let mut game = Game::from_board(board("128 128 8/16 32 64/8 16 32"), 1).unwrap();
    assert!(!game.board().is_won() && !game.board().is_over());
    game.play(Left);
    assert!(game.board().is_won() && game.board().is_over());
    assert!(!top_row("1024 256 0 0").is_won() && top_row("2048 0 0 0").is_won());
}

fn boards() -> impl Strategy<Value = Board> {
    // Some boards are full, with so many kinds of tile that the game may be over.
    let ranks = [0..4u8, 1..25].map(|range| prop::collection::vec(range, 64));
    (3..=8usize, prop::strategy::Union::new(ranks)).prop_map(|(size, ranks)| {
        let empty = Board::empty(size).unwrap();
        empty
            .cells()
            .zip(ranks)
            .fold(empty, |board, ((r, c), rank)| board.with_rank(r, c, rank))
    })
}

fn directions() -> impl Strategy<Value = Direction> {
    prop::sample::select(&Direction::ALL[..])
}

proptest! {
    #![proptest_config(common::seeded())]

    #[test]
    fn a_slide_keeps_the_sum(board in boards(), direction in directions()) {
        prop_assert_eq!(sum(&board.slide(direction).board), sum(&board));
    }

    #[test]
    fn four_rotations_are_the_identity(board in boards()) {
        prop_assert_eq!(board.rotate().rotate().rotate().rotate(), board);
    }

    #[test]
    fn directions_agree_under_symmetry(board in boards(), direction in directions()) {
        let turned = board.rotate().slide(clockwise(direction));
        prop_assert_eq!(turned.board, board.slide(direction).board.rotate());
        let mirror = |b: Board| b.cells().fold(b, |m, (r, c)| m.with_rank(c, r, b.rank(r, c)));
        prop_assert_eq!(mirror(board).slide(Up).board, mirror(board.slide(Left).board));
    }

    #[test]
    fn legal_moves_change_the_board_and_over_means_none(board in boards()) {
        let mut changing = Direction::ALL.to_vec();
        changing.retain(|&direction| board.slide(direction).board != board);
        prop_assert_eq!(board.is_over(), changing.is_empty());
        prop_assert_eq!(board.legal_moves().collect::<Vec<_>>(), changing);
    }

    #[test]
    fn paths_carry_every_tile_to_its_place(board in boards(), direction in directions()) {
        let mut arrived = [[0; 8]; 8];
        for path in board.paths(direction) {
            arrived[path.to.0][path.to.1] += board.tile(path.from.0, path.from.1);
        }
        let after = board.slide(direction).board;
        prop_assert!(after.cells().all(|(r, c)| after.tile(r, c) == arrived[r][c]));
    }

    #[test]
    fn undo_then_redo_is_the_identity_and_cannot_reroll(mut game in common::games()) {
        let before = game.position().clone();
        if let Some(direction) = game.undo() {
            prop_assert!(game.is_assisted());
            let mut replayed = game.clone();
            replayed.play(direction);
            game.redo();
            prop_assert_eq!(game.position(), &before);
            prop_assert_eq!(replayed.position(), &before);
        }
    }

    #[test]
    fn history_acts_like_a_stack_of_positions(seed: u64, actions in common::actions()) {
        let mut game = Game::new(6, seed).unwrap();
        let mut stack = vec![game.position().clone()];
        for action in actions {
            common::act(&mut game, action);
            if game.position().moves() == stack.len() {
                stack.push(game.position().clone());
            }
            stack.truncate(game.position().moves() + 1);
            prop_assert_eq!(stack.last(), Some(game.position()));
        }
        for (moves, position) in stack.iter().enumerate() {
            prop_assert_eq!(&game.position_after(moves), position);
        }
    }

    #[test]
    fn the_own_best_is_the_highest_score_before_autoplay(seed: u64, actions in common::actions_with_autoplay()) {
        let mut game = Game::new(4, seed).unwrap();
        let mut highest = 0;
        let mut has_autoplayed = false;
        for action in actions {
            common::act(&mut game, action);
            has_autoplayed |= game.is_autoplayed(game.history().len().saturating_sub(1));
            if !has_autoplayed {
                highest = game.position().score().max(highest);
            }
            prop_assert_eq!(game.own_best(), highest);
        }
    }
}
