//! Replays of 2048verse.com, encoded here from the format's description.

#[expect(
    dead_code,
    reason = "its games may begin from a set board, which a replay cannot"
)]
mod common;

use proptest::prelude::*;
use twenty48_core::{Game, ReplayError};
use twenty48_testkit::verse_replay;

#[test]
fn a_broken_replay_is_refused_with_its_place_and_cause() {
    for (replay, cause) in [
        ("3x4-1_00000g", "oblong"),
        ("2x2-1_00000g", "outside 3 to 8"),
        ("4x4:00000g", "header is unknown"),
        ("replay_00000g", "older format"),
        ("replay:00000g", "older format"),
        ("My game:\n```\nreplay_00000g\n```", "older format"),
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

proptest! {
    #![proptest_config(common::seeded())]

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
