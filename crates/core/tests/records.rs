//! Checks that a record gives its own game, an earlier moment of that game, or an error. It must
//! never give another game.

mod common;

use proptest::prelude::*;
use twenty48_core::record::{Ending, MAX_BYTES, RecordError, Recorder};
use twenty48_core::{Direction, Game};

/// Returns a game and each earlier moment of it.
fn moments() -> Vec<Game> {
    let mut moments = vec![Game::new(5, 123_456).unwrap()];
    for step in 0..200 {
        let mut game = moments.last().unwrap().clone();
        common::act(&mut game, step * 3 % 7);
        moments.push(game);
    }
    for action in [7, 8, 9, 10, 4, 5, 0, 1] {
        let mut game = moments.last().unwrap().clone();
        common::act(&mut game, action);
        moments.push(game);
    }
    moments.dedup();
    moments
}

fn rewrapped(record: &str, width: usize) -> Vec<u8> {
    let joined = record.replace('\n', " ").to_lowercase();
    let lines: Vec<&[u8]> = joined.as_bytes().chunks(width).collect();
    ["\u{feff}".as_bytes(), &lines.join("\r\n\u{a0} ".as_bytes())].concat()
}

#[test]
fn a_cut_keeps_every_action_before_it() {
    let moments = moments();
    let record = moments.last().unwrap().record();
    let header = record.find(']').unwrap() + 1;
    for end in 0..=record.len() {
        let result = Game::from_record(&record.as_bytes()[..end]);
        if end < header {
            assert_eq!(result, Err(RecordError::Header));
        } else {
            let actions = record[..end]
                .lines()
                .skip(1)
                .map(|line| line.find(' ').unwrap_or(line.len()))
                .sum::<usize>();
            assert_eq!(result.as_ref(), Ok(&moments[actions]), "cut at {end}");
        }
    }
}

#[test]
fn each_fault_is_named() {
    let record = moments().pop().unwrap().record();
    let error = |bytes: &[u8]| Game::from_record(bytes).unwrap_err();
    assert_eq!(error(b"shopping list"), RecordError::Foreign);
    assert_eq!(
        error(b"twenty48 record 3; anything"),
        RecordError::Version(3)
    );
    assert_eq!(
        error(record.replace("123456", "123457").as_bytes()),
        RecordError::Header
    );
    assert_eq!(error(&vec![b' '; MAX_BYTES + 1]), RecordError::TooLarge);

    let mut lines: Vec<&str> = record.lines().collect();
    lines[2] = &lines[2][1..];
    assert_eq!(error(lines.join("\n").as_bytes()), RecordError::Damaged(2));
    assert!(Game::from_record(lines[..2].join("\n").as_bytes()).is_ok());
}

proptest! {
    #![proptest_config(common::seeded())]

    #[test]
    fn a_record_survives_an_editor(game in common::games(), width in 1..100usize) {
        prop_assert_eq!(&Game::from_record(game.record().as_bytes())?, &game);
        prop_assert_eq!(&Game::from_record(&rewrapped(&game.record(), width))?, &game);
    }

    #[test]
    fn a_cut_or_rewrapped_record_can_be_carried_on(
        game in common::games(), width in 1..100usize, cut in 0..80usize,
    ) {
        let mut stored = rewrapped(&game.record(), width);
        stored.truncate(stored.len().saturating_sub(cut));
        if let Ok((mut game, mut recorder)) = Recorder::resume(&stored) {
            for direction in Direction::ALL {
                match direction {
                    Direction::Down => game.autoplay(direction),
                    _ => game.play(direction),
                };
                let patch = recorder.catch_up(&game);
                stored.splice(patch.offset.., patch.text.bytes());
                prop_assert_eq!(&Game::from_record(&stored)?, &game);
            }
        }
    }
}

#[test]
fn a_mutated_record_is_never_another_game() {
    let moments = moments();
    let record = moments.last().unwrap().record().into_bytes();
    let byte = prop_oneof![
        any::<u8>(),
        prop::sample::select(&b"URDLZYH[]; 0123456789"[..])
    ];
    let edit = (
        0..record.len() - 20,
        0..4usize,
        prop::collection::vec(byte, 0..4),
    );
    let config = ProptestConfig {
        cases: 5000,
        ..common::seeded()
    };
    proptest!(config, |(edits in prop::collection::vec(edit, 1..4))| {
        let mut mutated = record.clone();
        for (at, removed, inserted) in edits {
            mutated.splice(at..at + removed, inserted);
        }
        if let Ok(game) = Game::from_record(&mutated) {
            prop_assert!(moments.contains(&game));
        }
    });
}

#[test]
fn a_record_comes_back_whole_from_a_chat_a_mail_or_a_power_cut() {
    let game = moments().pop().unwrap();
    let record = game.record();
    let quoted: String = record
        .lines()
        .map(|line| format!("> > {line}\r\n"))
        .collect();
    for (text, ending) in [
        (format!("{record}{}", "\0".repeat(4096)), Ending::Whole),
        (format!("```text\n{record}```\n"), Ending::Whole),
        (
            format!("my twenty48 record: `{}` lol", record.trim()),
            Ending::OtherText,
        ),
        (quoted.clone(), Ending::Whole),
        (
            format!("On Monday you wrote:\n{quoted}\nDull, really [sic].\n"),
            Ending::OtherText,
        ),
        (
            format!("{}\0\0\0", &record[..record.len() - 12]),
            Ending::CutShort,
        ),
    ] {
        let (read, recorder) = Recorder::resume(text.as_bytes()).unwrap();
        assert_eq!((&read, recorder.ending()), (&game, ending), "{text}");
    }
    let holed = [&record[..80], "\0\0\0\0", &record[84..]].concat();
    assert_eq!(
        Game::from_record(holed.as_bytes()),
        Err(RecordError::Damaged(1))
    );
}

#[test]
fn only_a_game_with_a_move_by_autoplay_needs_format_2() {
    let mut game = Game::new(4, 7).unwrap();
    game.play(Direction::Left);
    assert!(game.record().starts_with("twenty48 record 1;"));

    game.autoplay(Direction::Up);
    let record = game.record();
    assert!(record.starts_with("twenty48 record 2; size 4; seed 7; [e939e19a]\nL8 ["));
    assert_eq!(
        Game::from_record(record.replace("record 2", "record 1").as_bytes()),
        Err(RecordError::Damaged(1))
    );
}

#[test]
fn a_number_after_a_format_1_record_is_still_other_text() {
    let game = twenty48_testkit::game(4, 7, "awsd");
    let (read, recorder) = Recorder::resume((game.record() + "248").as_bytes()).unwrap();
    assert_eq!((read, recorder.ending()), (game, Ending::OtherText));
}

proptest! {
    #![proptest_config(common::seeded())]

    #[test]
    fn each_move_keeps_its_author(actions in common::actions_with_autoplay()) {
        let mut game = Game::new(4, 7).unwrap();
        // `expected` says whether autoplay made each move, including those that could be redone.
        let mut expected = Vec::new();
        for action in actions {
            let moves = game.history().len();
            common::act(&mut game, action);
            if game.history().len() > moves && action != 5 {
                expected.truncate(moves);
                expected.push(action >= 7);
            }
        }
        expected.truncate(game.history().len());
        expected.push(false);
        let read = Game::from_record(game.record().as_bytes())?;
        for game in [game, read] {
            let marks: Vec<bool> = (0..expected.len()).map(|it| game.is_autoplayed(it)).collect();
            prop_assert_eq!(&marks, &expected);
        }
    }

    #[test]
    fn patches_alone_keep_a_record_exact(actions in common::actions_with_autoplay()) {
        let mut game = Game::new(4, 7).unwrap();
        let mut recorder = Recorder::default();
        let mut stored = String::new();
        for action in actions {
            common::act(&mut game, action);
            let patch = recorder.catch_up(&game);
            stored.replace_range(patch.offset.., &patch.text);
        }
        prop_assert!(stored.is_empty() || stored == game.record());
    }

    #[test]
    fn a_kill_at_any_point_of_an_upgrade_loses_nothing(keys in "[wasd]{0,70}", width in 1..100usize) {
        let before = twenty48_testkit::game(6, 7, &keys);
        let mut stored = rewrapped(&before.record(), width);
        let (mut after, mut recorder) = Recorder::resume(&stored)?;
        let direction = after.board().legal_moves().next().unwrap();
        after.autoplay(direction);

        let upgrade = recorder.upgrade(&after).unwrap();
        stored[upgrade.offset] = upgrade.byte;
        prop_assert_eq!(&Game::from_record(&stored)?, &before);

        let patch = recorder.catch_up(&after);
        prop_assert!(patch.text.len() < 30);
        stored.truncate(patch.offset);
        for byte in patch.text.bytes() {
            // A record with no actions has only its header's checksum, which a patch writes again.
            if before.is_begun() {
                let read = Game::from_record(&stored)?;
                prop_assert!(read == before || read == after);
            }
            stored.push(byte);
        }
        prop_assert_eq!(&Game::from_record(&stored)?, &after);
    }
}
