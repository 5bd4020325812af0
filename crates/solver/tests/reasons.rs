//! The reasons that explain a mistake.

#[allow(dead_code)]
mod common;

use common::{Moves, board, play_at};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::Position;
use twenty48_solver::{Cause, Level, Reason};

fn game_of(level: Level, seed: u64) -> Moves {
    play_at(level, &mut Position::new(4, seed).unwrap(), seed, 1500)
}

#[test]
fn each_reason_names_its_tiles_and_what_the_better_move_does() {
    for (text, played, better, cause, words) in [
        (
            "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128",
            Left,
            Down,
            Cause::Fatal,
            "Sliding left leaves one cell, beside the 128 and the 64, where any new tile ends the game. Sliding down keeps it going.",
        ),
        (
            "1024 256 128 32/2 8 4 16/0 0 0 2/0 0 0 0",
            Down,
            Left,
            Cause::Corner,
            "Sliding down pulls the 1024 out of its corner. Sliding left keeps it cornered.",
        ),
        (
            "256 64 64 8/2 4 2 0/2 0 0 0/0 0 0 0",
            Up,
            Left,
            Cause::Merge,
            "Sliding up misses the merge of the two 64s. Sliding left makes it.",
        ),
        (
            "512 0 128 64/4 2 8 16/0 0 0 4/0 0 2 0",
            Up,
            Left,
            Cause::Order,
            "Sliding up wedges the 2 between the 512 and the 128 on the edge. Sliding left keeps it out.",
        ),
        (
            "256 128 32 8/2 2 8 4/4 16 0 0/0 32 4 0",
            Up,
            Left,
            Cause::Space,
            "Sliding up leaves 4 empty cells. Sliding left merges the two 2s and leaves 5.",
        ),
        (
            "2 4 4 0/8 16 32 8/128 32 128 16/2 512 16 8",
            Left,
            Right,
            Cause::Order,
            "Sliding left buries the 2 among much larger tiles. Sliding right does not shut it in.",
        ),
    ] {
        let reason = Reason::of(&board(text), played, better);
        assert_eq!(
            (reason.cause(), reason.to_string().as_str()),
            (cause, words),
            "{text}"
        );
    }
}

#[test]
fn every_number_in_a_reason_is_a_tile_that_it_marks() {
    let mut explained = 0;
    for (board, played) in game_of(Level::Casual, 4) {
        for better in board.legal_moves().filter(|&way| way != played) {
            let reason = Reason::of(&board, played, better);
            let marked = |after: Option<Direction>| {
                let shown = after.map_or(board, |way| board.slide(way).board);
                reason
                    .tiles(after)
                    .into_iter()
                    .map(move |(row, col)| shown.tile(row, col))
            };
            let marked: Vec<u64> = [None, Some(played), Some(better)]
                .into_iter()
                .flat_map(marked)
                .collect();
            assert_eq!(
                marked.is_empty(),
                reason.cause() == Cause::Other,
                "{board}: {reason}"
            );
            let words = reason
                .to_string()
                .replace("the two ", "the ")
                .replace("wedges the", "wedges");
            for named in words
                .split("the ")
                .skip(1)
                .filter_map(|rest| rest.split(|c: char| !c.is_numeric()).next()?.parse().ok())
            {
                assert!(marked.contains(&named), "{board}: {reason}");
                explained += 1;
            }
        }
    }
    assert!(explained > 300);
}
