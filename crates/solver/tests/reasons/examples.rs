//! Reasons and purposes, word for word.

use std::collections::BTreeSet;

use twenty48_core::Board;
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_solver::{Cause, Purpose, Reason};

use crate::{check_purpose, check_reason};

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// Checks each example in `examples.txt`, and returns their wordings. An example is a line with the
/// board, the move played, the better move and the cause, and then a line for each sentence.
pub(crate) fn check_reason_examples() -> BTreeSet<String> {
    let lines: Vec<&str> = include_str!("examples.txt").lines().collect();
    let mut wordings = BTreeSet::new();
    for example in lines.split(|line| line.is_empty()) {
        let fields: Vec<&str> = example[0].split(", ").collect();
        let [text, played, better, cause] = fields[..] else {
            panic!("not an example: {example:?}");
        };
        let played = played.parse().unwrap();
        let better = better.parse().unwrap();
        let reason = Reason::of(&board(text), played, better);
        assert_eq!(reason.to_string(), example[1..].join(" "), "{text}");
        assert_eq!(reason.cause().name(), cause, "{text}");
        wordings.insert(check_reason(&board(text), played, better));
    }
    wordings
}

/// Checks one example of each kind of purpose, and returns their wordings.
pub(crate) fn check_purpose_examples() -> BTreeSet<String> {
    let check = |text: &str, direction: Direction, words: &str| {
        assert_eq!(Purpose::of(&board(text), direction).to_string(), words);
        check_purpose(&board(text), direction)
    };
    BTreeSet::from([
        check(
            "0 0 0 0/0 2 4 0/0 0 0 0/0 0 0 0",
            Up,
            "moves the 4 to the top row",
        ),
        check(
            "0 0 0 0/0 2 4 0/0 0 0 0/0 0 0 0",
            Left,
            "packs the tiles toward the left column",
        ),
        check(
            "0 0 0 0/0 0 2 4/4 0 0 0/0 0 0 0",
            Up,
            "puts a 4 in a corner",
        ),
        check(
            "0 0 0 0/0 0 2 4/4 0 0 0/0 0 0 0",
            Right,
            "lines up the two 4s",
        ),
        check("0 0 0 0/0 0 2 4/0 0 0 4/0 0 2 0", Up, "merges the two 4s"),
        check(
            "0 0 0 0/0 0 2 4/0 0 0 4/0 0 2 0",
            Right,
            "keeps the two 4s lined up",
        ),
        check(
            "8 2 0 0/4 0 0 0/8 0 0 0/4 0 0 0",
            Down,
            "keeps an 8 in its corner",
        ),
        check(
            "2 0 0 0/32 0 2 0/4 0 4 16/2 4 2 2",
            Up,
            "keeps the 32 in place",
        ),
        check(
            "4 16 8 4/4 2 4 2/16 64 32 4/4 2 4 8",
            Up,
            "is the only move that cannot end the game",
        ),
        check(
            "0 0 0 0/4 16 4 2/2 32 16 4/256 64 32 8",
            Up,
            "is the only move",
        ),
    ])
}

#[track_caller]
fn assert_reason(text: &str, played: Direction, better: Direction, cause: Cause, words: &str) {
    let reason = Reason::of(&board(text), played, better);
    assert_eq!(reason.to_string(), words);
    assert_eq!(reason.cause(), cause);
    check_reason(&board(text), played, better);
}

#[test]
fn a_small_tile_that_was_already_among_large_ones_is_not_blamed_on_the_move() {
    assert_reason(
        "2 0 4 0/2 0 8 2/32 64 128 64/2048 1024 2 64",
        Down,
        Left,
        Cause::Order,
        "Sliding down merges two 64s too soon, as the result does not line up with the 128. \
         Sliding left saves that merge for later.",
    );
}

#[test]
fn a_broken_row_is_the_reason_even_if_the_largest_tile_lands_in_a_corner() {
    assert_reason(
        "0 0 0 2/0 4 4 4/0 64 16 256/2048 256 64 4",
        Up,
        Left,
        Cause::Order,
        "Sliding up breaks up the full bottom row and throws the 2048 out of it. \
         Sliding left keeps that tile there.",
    );
}

#[test]
fn of_two_equal_line_ups_the_one_that_starts_a_chain_is_the_reason() {
    assert_reason(
        "0 2 2 2/16 32 16 16/32 64 128 16/1024 512 256 32",
        Down,
        Left,
        Cause::Merge,
        "Sliding left lines up two 32s, which can start a chain of merges up to 2048. \
         Sliding down misses that chance.",
    );
}

#[test]
fn a_large_line_up_matters_more_than_smaller_tiles_that_part() {
    assert_reason(
        "2 4 2 0/8 8 32 8/32 64 128 64/2048 512 256 128",
        Left,
        Up,
        Cause::Merge,
        "Sliding up lines up the two 128s, which can start a chain of merges up to 1024. \
         Sliding left misses that chance.",
    );
}

#[test]
fn the_place_of_a_large_tile_matters_more_than_one_empty_cell() {
    assert_reason(
        "0 0 0 4/2 2 32 128/0 512 4 32/1024 4 64 256",
        Down,
        Left,
        Cause::Order,
        "Sliding left brings the 512 next to the 1024, as large tiles belong together. \
         Sliding down leaves them apart.",
    );
}

#[test]
fn a_tile_is_not_brought_next_to_one_that_has_such_a_neighbour_already() {
    assert_reason(
        "128 64 4 2/0 0 64 8/4 0 0 8/0 2 4 2",
        Left,
        Up,
        Cause::Merge,
        "Sliding up merges the two 8s. \
         Sliding left puts that off, so they still take up two cells.",
    );
    let board = board("128 64 4 2/0 0 64 8/4 0 0 8/0 2 4 2");
    for better in [Right, Down, Left] {
        let words = Reason::of(&board, Up, better).to_string();
        assert!(!words.contains("next to the 128"), "{words}");
    }
}

#[test]
fn speech_tells_a_merged_tile_by_the_tiles_that_it_is_made_from() {
    let board = board("0 2 2 2/16 32 16 16/32 64 128 16/1024 512 256 32");
    let pair = "the 32 now at row 2, column 2 and \
                the 32 made from the 16s now at row 2, column 3 and row 2, column 4";
    assert_eq!(
        Reason::of(&board, Down, Left).spoken(),
        format!(
            "Sliding left lines up {pair}, which can start a chain of merges up to 2048. \
             Sliding down misses that chance."
        )
    );
    assert_eq!(
        Purpose::of(&board, Left).spoken(),
        "merges the 16s now at row 2, column 3 and row 2, column 4"
    );
}
