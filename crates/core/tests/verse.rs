//! Checks the reading of 2048verse.com's replays, which are encoded from the format's description.

#[expect(
    dead_code,
    reason = "its games may begin from a set board, which a replay cannot"
)]
mod common;

use proptest::prelude::*;
use twenty48_core::{Direction, Game, ReplayError};
use twenty48_testkit::{older_entries, verse_replay};

#[test]
fn a_broken_replay_is_refused_with_its_place_and_cause() {
    for (replay, cause) in [
        ("3x4-1_00000g", "oblong"),
        ("2x2-1_00000g", "outside 3 to 8"),
        ("4x4:00000g", "header is unknown"),
        ("replay_3x4$.+", "oblong"),
        ("replay:9x9$.+", "outside 3 to 8"),
        (
            "replay_3x3$.+",
            "entry 2 of the replay puts its new tile on no",
        ),
        (
            "replay_$.+\n\n\tAÇ$BéK%C",
            "entry 4 of the replay has a character",
        ),
        ("replay_$", "entry 2 of the replay is missing"),
        (
            "replay_$$",
            "entry 2 of the replay puts its new tile on no empty cell",
        ),
        ("replay_$.ж", "entry 3 of the replay has a character"),
        ("replay_$.\t+", "entry 3 of the replay has a character"),
        ("replay_$.+\n\nreplay_$.+", "more than one replay"),
        ("4x4-1_00000g\n4x4-1_00000g03O", "more than one replay"),
        ("4x4-1_00000g\"03O", "entry 3 of the replay has a character"),
        ("4x4-1_000", "entry 2 of the replay is missing"),
        (
            "4x4-1_000000",
            "entry 2 of the replay puts its new tile on no empty cell",
        ),
        ("4x4-1_00000g03O0", "entry 4 of the replay is cut short"),
        (
            "4x4-1_00000g03M",
            "entry 3 of the replay has a move that changes nothing",
        ),
        (
            "4x4-1_00000g03W",
            "entry 3 of the replay has a new tile that is neither",
        ),
        ("4x4-1_00000g0?O", "entry 3 of the replay has a character"),
    ] {
        let error = Game::from_verse(replay.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{replay}: {error}");
    }
    let huge = format!("4x4-1_{}", "0".repeat(8_000_000));
    assert_eq!(
        Game::from_verse(huge.as_bytes()),
        Err(ReplayError::TooLarge)
    );
    assert_eq!(
        Game::from_verse(b"twenty48 record 1"),
        Err(ReplayError::Foreign)
    );
}

#[test]
fn an_older_replay_places_its_tiles_by_columns() {
    for (replay, reached) in [
        ("replay_$.+", "0 2 0 2/0 0 0 0/0 0 0 0/0 0 2 0"),
        ("replay_$.*", "0 2 0 2/0 0 0 0/0 0 2 0/0 0 0 0"),
        // A last space is a move if it can be one, and is dropped otherwise.
        ("replay_$. ", "2 2 0 2/0 0 0 0/0 0 0 0/0 0 0 0"),
        ("replay_$.  \r\n", "2 2 0 2/0 0 0 0/0 0 0 0/0 0 0 0"),
    ] {
        let game = Game::from_verse(replay.as_bytes()).unwrap();
        let opening = game.position_after(0).board().to_string();
        assert_eq!(opening, "0 2 0 0/0 0 0 0/0 0 0 2/0 0 0 0");
        assert_eq!(game.history(), [Direction::Up]);
        assert_eq!(game.board().to_string(), reached, "{replay}");
    }
}

#[test]
fn a_mention_of_a_replay_is_no_replay() {
    let game = twenty48_testkit::careless(6);
    for mention in [
        "replay_2026.txt",
        "replay_12",
        "replay_4x4.png",
        "4x4-game_1.vrs",
        "See replay_1.txt, and replay_2.txt.",
        "| replay_1.txt | 3096 | LOST |",
        "replay it",
        "replay: see below",
        "**My replay:**",
        "\"Look at my replay.\"",
        "Файл replay_партия",
    ] {
        assert!(Game::from_verse(mention.as_bytes()).is_err(), "{mention}");
        let notes = format!("Notes\n{mention}\n");
        assert_eq!(
            Game::from_verse(notes.as_bytes()),
            Err(ReplayError::Foreign),
            "{mention}"
        );
        for replay in [
            verse_replay(&game),
            format!("replay_{}", older_entries(&game)),
        ] {
            let read = Game::from_verse(format!("{mention}\n{replay}").as_bytes());
            assert_eq!(read.expect(mention).history(), game.history());
        }
    }
}

#[test]
fn an_empty_line_anywhere_in_an_older_replay_loses_no_move() {
    let game = twenty48_testkit::careless(6);
    let entries = older_entries(&game);
    for (offset, _) in entries.char_indices() {
        let (start, end) = entries.split_at(offset);
        let text = format!("replay_{start}\n\n{end}\n\nThanks\n\n-----\n");
        let read = Game::from_verse(text.as_bytes()).expect(&text);
        assert_eq!(read.history(), game.history(), "{text}");
    }
}

proptest! {
    #![proptest_config(common::seeded())]

    #[test]
    fn an_older_replay_may_have_any_prefix_of_the_site(seed: u64, keys in "[wasd]{0,200}") {
        for (prefix, size) in [("replay", 4), ("replay:", 4), ("replay_4x4", 4), ("replay:4x4", 4), ("replay_3x3", 3)] {
            let game = twenty48_testkit::game(size, seed, &keys);
            let entries = older_entries(&game);
            // The site's own pattern takes such a first entry for part of the prefix.
            prop_assume!(prefix != "replay" || !entries.starts_with(':'));
            let read = Game::from_verse(format!("{prefix}{entries}").as_bytes())?;
            prop_assert_eq!((read.history(), read.board()), (game.history(), game.board()));
        }
    }

    #[test]
    fn an_older_replay_gives_its_game_however_it_was_saved(seed: u64, keys in "[wasd]{0,200}") {
        let game = twenty48_testkit::game(4, seed, &keys);
        let replay = format!("replay_{}", older_entries(&game));
        let characters: Vec<char> = replay.chars().collect();
        let lines: Vec<String> = characters.chunks(40).map(String::from_iter).collect();
        let windows_1252 = replay.chars().map(|c| if c == 'ƒ' { 0x83 } else { c as u8 }).collect();
        let texts = [
            format!("\u{feff}{replay}\r\n"),
            format!("My game:\n```text\n{replay}\n```\nWhat went wrong?"),
            format!("```{replay}```"),
            format!("\"{replay}\""),
            format!("I said “{replay}”."),
            format!("My 4x4-game: {replay}\n\nThanks"),
            lines.join("\r\n"),
            lines.join("\r\r\n"),
            replay,
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([windows_1252]) {
            let read = Game::from_verse(&bytes)?;
            prop_assert_eq!((read.history(), read.board()), (game.history(), game.board()));
        }
    }

    #[test]
    fn a_replay_gives_its_game_however_it_was_saved(size in 3..=8_usize, seed: u64, keys in "[wasd]{0,200}") {
        let game = twenty48_testkit::game(size, seed, &keys);
        let replay = verse_replay(&game);
        let latin_1 = replay.chars().map(|c| c as u8).collect();
        let texts = [
            format!("\u{feff}{replay}\r\n"),
            replay.replace("-1_", "-2_"),
            replay.replace("-1_", "-_"),
            replay.replace("-1_", "-v1.2_"),
            format!("```text\n{replay}\n```\nWhat went wrong?"),
            format!("\"{replay}\""),
            format!("I said “{replay}”."),
            format!("My 4x4-game, replay: {replay}"),
            format!("replay_1.txt\n\n{replay}"),
            format!("replay:\n> {replay}\n>\n"),
            replay,
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain([latin_1]) {
            let read = Game::from_verse(&bytes)?;
            prop_assert_eq!((read.history(), read.position().score()), (game.history(), game.position().score()));
            for moves in [0, 70, usize::MAX] {
                prop_assert_eq!(*read.position_after(moves).board(), *game.position_after(moves).board());
            }
        }
    }
}
