//! A record gives its own game, an earlier moment of it, or an error. Never another game.

mod common;

use proptest::prelude::*;
use twenty48_core::record::{Ending, MAX_BYTES, RecordError, Recorder};
use twenty48_core::{Direction, Game};

/// A game and each earlier moment of it.
fn moments() -> Vec<Game> {
    let mut moments = vec![Game::new(5, 123_456).unwrap()];
    for step in 0..200 {
        let mut game = moments.last().unwrap().clone();
        common::act(&mut game, step * 3 % 7);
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
            let actions = record[..end].bytes().filter(u8::is_ascii_uppercase).count();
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
        error(b"twenty48 record 2; anything"),
        RecordError::Version(2)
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
                game.play(direction);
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
