//! The reasons that explain a mistake, and the purposes that explain a hint.

mod examples;
mod statement;
mod truth;

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Cell, Position};
use twenty48_solver::{Effort, Level, Purpose, Reason, Solver};

use statement::Statement;
use truth::{Move, follow, value_in};

/// Returns the boards of a game in which `choose` picks each move. Games on large boards hardly
/// ever end, so those are cut short, and only some of their boards are kept.
fn game(size: usize, seed: u64, mut choose: impl FnMut(&Board) -> Direction) -> Vec<Board> {
    let mut position = Position::new(size, seed).unwrap();
    let mut boards = Vec::new();
    while !position.board().is_over() && position.moves() < 3000 {
        if size <= 4 || position.moves().is_multiple_of(size) {
            boards.push(*position.board());
        }
        position.play(choose(position.board())).unwrap();
    }
    boards
}

/// Boards from careless and careful games of every size.
fn boards() -> Vec<Board> {
    let mut boards = Vec::new();
    for (size, games) in [(3, 20), (4, 8), (5, 2), (6, 1), (7, 1), (8, 1)] {
        for seed in 0..games {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
            boards.extend(game(size, seed, |board| {
                let legal: Vec<Direction> = board.legal_moves().collect();
                legal[random.next_u32() as usize % legal.len()]
            }));
            // This player keeps to one corner, as most people do.
            boards.extend(game(size, seed, |board| {
                let mut preferred = [Down, Left, Right, Up].into_iter();
                preferred
                    .find(|&it| board.slide(it).board != *board)
                    .unwrap()
            }));
        }
    }
    let mut casual = Solver::new(Effort::Quick).with_level(Level::Casual);
    for seed in 0..6 {
        let mut moves = 0;
        boards.extend(game(4, seed, |board| {
            moves += 1;
            casual
                .play(board, seed, moves, &AtomicBool::new(false))
                .unwrap()
        }));
    }
    boards
}

/// Returns each two different legal moves, as the move played and the better one.
fn choices(board: &Board) -> Vec<(Direction, Direction)> {
    let others = |played| board.legal_moves().filter(move |&it| it != played);
    let choices = board
        .legal_moves()
        .flat_map(|played| others(played).map(move |better| (played, better)));
    choices.collect()
}

/// Reads both forms of a text, and checks that they say the same, and that each spoken place holds
/// the tile that it is said to. Returns the spoken one.
fn read_both(board: &Board, written: &str, spoken: &str) -> Statement {
    let context = format!("{board}: {written} / {spoken}");
    let written = Statement::read(written);
    let spoken = Statement::read(spoken);
    assert_eq!(written.template, spoken.template, "{context}");
    assert_eq!(written.values(), spoken.values(), "{context}");
    assert_eq!(written.numbers, spoken.numbers, "{context}");
    assert_eq!(written.edge, spoken.edge, "{context}");
    for tile in &spoken.tiles {
        let parts = tile.places.len() as u64;
        assert!(parts > 0, "{context}");
        for &place in &tile.places {
            assert_eq!(value_in(board, place) * parts, tile.value, "{context}");
        }
    }
    spoken
}

/// Splits "Sliding left does this" into its direction and its clause.
fn split(sentence: &str) -> (Direction, &str) {
    let rest = sentence.strip_prefix("Sliding ").unwrap();
    let (direction, clause) = rest.split_once(' ').unwrap();
    (direction.parse().unwrap(), clause)
}

/// Returns the two sentences of a reason's template.
fn sentences(template: &str) -> [(Direction, &str); 2] {
    let (first, second) = template
        .strip_suffix('.')
        .unwrap()
        .split_once(". ")
        .unwrap();
    [split(first), split(second)]
}

/// Returns a reason's two clauses, which tell one wording from another.
fn wording(template: &str) -> String {
    let [(_, first), (_, second)] = sentences(template);
    format!("{first}. {second}")
}

/// Checks all that a reason says and marks, and returns its wording.
fn check_reason(board: &Board, played: Direction, better: Direction) -> String {
    let reason = Reason::of(board, played, better);
    let written = reason.to_string();
    let context = format!("{board}, {played} against {better}: {}", reason.spoken());
    assert!(written.len() <= 140, "{context}");

    let statement = read_both(board, &written, &reason.spoken());
    let [(first_way, first), (second_way, second)] = sentences(&statement.template);
    // A reason that opens with praise opens with the better move.
    let praise = [
        "lines up",
        "keeps",
        "brings",
        "puts TILE in a corner",
        "leaves the EDGE full",
    ];
    let is_praise =
        first == "merges TILE and TILE" || praise.iter().any(|it| first.starts_with(it));
    let order = if is_praise {
        [better, played]
    } else {
        [played, better]
    };
    assert_eq!([first_way, second_way], order, "{context}");

    let first_move = Move::new(*board, first_way, &statement);
    let second_move = Move::new(*board, second_way, &statement);
    assert!(first_move.bears_out(first), "{context}");
    assert!(
        second_move.bears_out_second(second, first, &first_move),
        "{context}"
    );

    for after in [None, Some(played), Some(better)] {
        let places = statement.tiles.iter().flat_map(|tile| &tile.places);
        let named: BTreeSet<Cell> = places
            .map(|&place| after.map_or(place, |it| follow(board, it, place)))
            .collect();
        assert_eq!(reason.tiles(after), Vec::from_iter(named), "{context}");
    }
    wording(&statement.template)
}

/// Checks all that a purpose says, and returns its wording.
fn check_purpose(board: &Board, direction: Direction) -> String {
    let purpose = Purpose::of(board, direction);
    let written = purpose.to_string();
    let context = format!("{board}, {direction}: {}", purpose.spoken());
    assert!(written.len() <= 45, "{context}");
    let statement = read_both(board, &written, &purpose.spoken());
    let the_move = Move::new(*board, direction, &statement);
    assert!(the_move.bears_out(&statement.template), "{context}");
    statement.template
}

#[test]
fn every_reason_is_true_of_both_moves_and_every_wording_has_an_example() {
    let mut wordings = BTreeSet::new();
    for board in boards() {
        for (played, better) in choices(&board) {
            wordings.insert(check_reason(&board, played, better));
        }
    }
    let examples = examples::check_reason_examples();
    let missing: Vec<&String> = wordings.difference(&examples).collect();
    assert!(missing.is_empty(), "no example of {missing:?}");
    // A few wordings are so rare that the games may lack them.
    assert!(wordings.len() + 3 >= examples.len(), "only {wordings:?}");
}

#[test]
fn every_purpose_is_true_and_every_wording_has_an_example() {
    let mut wordings = BTreeSet::new();
    for board in boards() {
        for direction in board.legal_moves() {
            wordings.insert(check_purpose(&board, direction));
        }
    }
    assert_eq!(wordings, examples::check_purpose_examples());
}

/// A quarter turn or a mirroring, as it acts on cells and on moves.
struct Symmetry {
    cell: fn(Cell, usize) -> Cell,
    direction: fn(Direction) -> Direction,
}

const QUARTER_TURN: Symmetry = Symmetry {
    cell: |(row, col), last| (col, last - row),
    direction: |direction| match direction {
        Up => Right,
        Right => Down,
        Down => Left,
        Left => Up,
    },
};

const MIRROR: Symmetry = Symmetry {
    cell: |(row, col), last| (row, last - col),
    direction: |direction| match direction {
        Left => Right,
        Right => Left,
        other => other,
    },
};

#[test]
fn a_turned_or_mirrored_board_gets_the_corresponding_reason() {
    for board in boards().into_iter().step_by(5) {
        for symmetry in [QUARTER_TURN, MIRROR] {
            let image_of = |cell| (symmetry.cell)(cell, board.size() - 1);
            let image = board.cells().fold(board, |image, (row, col)| {
                let (to_row, to_col) = image_of((row, col));
                image.with_rank(to_row, to_col, board.rank(row, col))
            });
            for (played, better) in choices(&board) {
                let reason = Reason::of(&board, played, better);
                let turn = symmetry.direction;
                let turned = Reason::of(&image, turn(played), turn(better));
                let context = format!("{board}: {reason} / {image}: {turned}");

                let said = Statement::read(&reason.to_string());
                let said_turned = Statement::read(&turned.to_string());
                assert_eq!(
                    wording(&said.template),
                    wording(&said_turned.template),
                    "{context}"
                );
                assert_eq!(said.values(), said_turned.values(), "{context}");
                assert_eq!(said.numbers, said_turned.numbers, "{context}");
                // A board that is its own mirror image has two answers that are equally right.
                if !is_symmetric(&board) {
                    let mut marks: Vec<Cell> =
                        reason.tiles(None).into_iter().map(image_of).collect();
                    marks.sort();
                    assert_eq!(marks, turned.tiles(None), "{context}");
                    assert_eq!(said.edge.map(turn), said_turned.edge, "{context}");
                }
            }
        }
    }
}

/// Returns whether the board is the same with left and right swapped, or with top and bottom.
fn is_symmetric(board: &Board) -> bool {
    let last = board.size() - 1;
    let is_same_as = |image: &dyn Fn(Cell) -> Cell| {
        let mut cells = board.cells();
        cells.all(|cell| value_in(board, cell) == value_in(board, image(cell)))
    };
    is_same_as(&|(row, col)| (row, last - col)) || is_same_as(&|(row, col)| (last - row, col))
}
