//! Scenarios in which time matters to the coach: keys that come too soon, locks, and what is due.

use std::fs;

use super::{AFTER_PROMPT, Subject};
use crate::{Pty, careless};
use twenty48_core::{Direction, Game};

/// A board on which Up throws the 2048 out of its corner.
const CORNER: &str = "0 0 0 2/0 4 4 4/0 64 16 256/2048 256 64 4";

/// Sends what a terminal does when `key` is held for a while: one press, a pause, and then repeats.
fn hold(pty: &mut Pty, key: &str, shown_after_first: &str) {
    pty.send(key).expect(shown_after_first).settle(AFTER_PROMPT);
    // The repeats go in one write, as a busy machine could stretch the gaps between several.
    pty.send(key.repeat(10)).settle(AFTER_PROMPT);
}

fn cornered(moves: &[Direction]) -> Game {
    let mut game = Game::from_board(CORNER.parse().unwrap(), 1).unwrap();
    game.mark_assisted();
    moves.iter().for_each(|&direction| _ = game.play(direction));
    game
}

pub fn only_a_key_that_follows_a_pause_answers_the_guard(subject: &Subject) {
    let args = ["--board", CORNER, "--seed", "1", "--level", "casual"];
    let mut pty = subject.start(&args);
    pty.send("!").expect("guard on");
    pty.send("wwadu")
        .expect("Repeat up to insist")
        .expect("2048")
        .settle(AFTER_PROMPT);
    assert_eq!(subject.sandbox.games(4), [cornered(&[])]);
    pty.send("w").expect_game(&cornered(&[Direction::Up]));
    pty.send("u").expect_game(&cornered(&[]));

    hold(&mut pty, "w", "to insist");
    pty.expect("to insist");
    // The keys after an answer are played again, in their order.
    let keys = [Direction::Left, Direction::Up];
    pty.send("a!w").expect_game(&cornered(&keys));
}

pub fn enter_skips_no_position_that_was_not_seen(subject: &Subject) {
    let mut pty = Pty::start(subject.command(&["learn", "1"]));
    pty.expect("start the quiz")
        .send("\r\r")
        .expect("Position 1 of 5")
        .settle(AFTER_PROMPT);
    pty.send("wasd").expect("Enter next");
    hold(&mut pty, "\r", "Position 2 of 5");
    pty.expect("Position 2 of 5")
        .send("\r")
        .expect("Position 3 of 5");
    let answers = fs::read_to_string(subject.sandbox.path("data/answers.txt")).unwrap();
    assert_eq!(answers.matches("skipped").count(), 1, "{answers}");
}

pub fn what_is_due_shows_even_while_its_files_are_locked(subject: &Subject) {
    subject.sandbox.store("lost", &careless(2));
    let miss = format!(
        "1 2020-01-01 drill casual {} up wrong\n",
        CORNER.replace(' ', ",")
    );
    let _locks =
        [("answers.txt", miss.as_str()), ("games/4x4/dates.txt", "")].map(|(name, text)| {
            let path = subject.sandbox.path("data").join(name);
            fs::write(&path, text).unwrap();
            let file = fs::File::open(path).unwrap();
            file.lock().unwrap();
            file
        });
    let mut pty = subject.start(&[]);
    pty.expect("1 missed position is due. Press m");
    pty.send("g")
        .expect("Best score")
        .expect("1 missed position is due.");
    pty.send("m").expect("returning from an earlier day");
    pty.send("c").expect("0 of 13 passed");
    assert!(pty.send("\x03").wait().success());
}
