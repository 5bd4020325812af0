//! Sequences that crossterm's parser cannot see. A front-end that can declares these itself.

use super::Subject;
use super::input::{DOUBLE_ESCS, is_noise, open_help_over};
use crate::game;

pub fn the_keypad_and_rxvts_arrows_move(subject: &Subject) {
    let keys = "\x1bOx\x1bOv\x1bOr\x1bOt\x1b[a\x1b[c\x1b[b\x1b[d\x1bOa\x1bOc\x1bOb\x1bOd";
    let mut pty = subject.start(&["--seed", "7", "--size", "5"]);
    pty.send(keys).expect_game(&game(5, 7, &"wdsa".repeat(3)));
    // Ctrl-C, with xterm's extended keys.
    assert!(pty.send("\x1b[27;5;99~").wait().success());
}

pub fn odd_endings_swallow_no_key(subject: &Subject) {
    is_noise(subject, &[b"\x1b[3$", b"\x1b[?997;1n"]);
}

pub fn two_escs_in_one_piece_close_two_pages(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("g").expect("Your games");
    for keys in DOUBLE_ESCS {
        pty.send("n").expect("Start a game");
        open_help_over(&mut pty, "Start a game");
        pty.send(keys).expect("Your games");
    }
}
