//! A key that is pressed on a page never changes the real game, however its bytes are split.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{RngSeed, TestRunner};

use super::*;
use crate::input::{Decoder, Frame};

/// The way to each page from the game, as keys and the text that each one brings up. A new page
/// needs only a line here.
const PAGES: &[&[(char, &str)]] = &[
    &[REVIEW],
    &[REVIEW, ('\r', "was better")],
    &[REVIEW, ('f', "Goal: ")],
    &[DRILL],
    &[DRILL, ('?', "Esc back")],
    &[COURSE],
    &[COURSE, ('\r', "Bad move")],
    &[COURSE, ('\r', "Bad move"), ('\r', "Position 1 of")],
    &[COURSE, DOWN, DOWN, DOWN, ('\r', "Make 512 from here.")],
    &[GAMES],
    &[GAMES, DRILL],
    &[MENU],
    &[MENU, ('?', "Esc back")],
    &[('?', "How to play")],
    &[('r', "New game?")],
];
const REVIEW: (char, &str) = ('v', "1 mistake");
const DRILL: (char, &str) = ('m', "Position 1 of");
const COURSE: (char, &str) = ('c', "Keep a corner");
const DOWN: (char, &str) = ('s', "");
const GAMES: (char, &str) = ('g', "Your games");
const MENU: (char, &str) = ('n', "Start a game");

/// What follows the escape byte in the arrows, in Page Down, and in keys that are typed with Alt.
const TAILS: &[&str] = &[
    "[A", "[B", "[C", "[D", "OA", "OB", "OC", "OD", "[1;5D", "[6~", "w", "a", "s", "d", "ы", "4",
    "u", "\x7f", " ", "p", "r", "\r", "\x12",
];

/// A byte, and the milliseconds before it if it begins a new read.
type TimedByte = (u8, Option<u64>);

/// One key after up to three presses of Esc, split at random points.
fn split_keys() -> impl Strategy<Value = Vec<TimedByte>> {
    (1..=4_usize, select(TAILS)).prop_flat_map(|(escapes, tail)| {
        let bytes = "\x1b".repeat(escapes) + tail;
        let timed = |byte| (Just(byte), prop::option::of(1..=200_u64));
        Vec::from_iter(bytes.bytes().map(timed))
    })
}

impl Desk {
    /// Sends `bytes` as a terminal would, and then lets the open page act by itself.
    fn receive(&mut self, bytes: &[TimedByte]) {
        let mut decoder = Decoder::default();
        let mut now = Instant::now();
        for read in bytes.chunk_by(|_, (_, gap)| gap.is_none()) {
            now += Duration::from_millis(read[0].1.unwrap_or(0));
            let read = Vec::from_iter(read.iter().map(|&(byte, _)| byte));
            for press in decoder.presses(&read, now, |frame| Frame::from_bytes(frame)?.key()) {
                self.press_at(press, now);
            }
        }
        let response = self.stack.tick(&self.session.view(), now);
        self.obey(Some(response), now);
    }
}

/// A game with a mistake to review, in which every move is legal.
fn game_under_way() -> Game {
    played(set_game(CORNER), &[Up])
}

#[test]
fn no_split_key_on_any_page_changes_the_game() {
    // One data folder serves every case, so that the game is reviewed only once.
    let folder = DataFolder::new();
    let file = folder.store("game", &game_under_way());
    folder.store("other", &careless(2));
    let args = ["--level=casual", "resume", file.to_str().unwrap()];
    let mut runner = TestRunner::new(ProptestConfig {
        rng_seed: RngSeed::Fixed(2048),
        failure_persistence: None,
        cases: 400,
        ..Default::default()
    });
    let result = runner.run(&(select(PAGES), split_keys()), |(way, bytes)| {
        // Without its answers, the drill has the same positions in every case.
        let _ = fs::remove_file(folder.0.path().join("answers.txt"));
        let mut desk = Desk::with_setup(session_in(&folder, &args), setup());
        for &(key, text) in way {
            desk.press(Key::Char(key)).shows(text);
        }
        desk.receive(&bytes);
        prop_assert!(desk.session.view().game == &game_under_way());
        prop_assert!(Game::from_record(&fs::read(&file).unwrap()).unwrap() == game_under_way());
        Ok(())
    });
    result.unwrap();
}

#[test]
fn the_rest_of_an_arrow_is_held_back_however_late_but_a_later_key_is_played() {
    let late = Some(9000);
    for (bytes, moves) in [
        (&[(0x1b, None), (b'[', late), (b'D', None)][..], 0),
        (&[(0x1b, None), (0x1b, late), (b'[', None), (b'D', None)], 1),
        (&[(0x1b, None), (b'a', Some(100)), (b'a', Some(200))], 1),
    ] {
        let mut desk = Desk::new(new_game());
        desk.press(Key::Char('m')).receive(bytes);
        assert_eq!(desk.session.view().position.moves(), moves, "{bytes:?}");
    }
}
