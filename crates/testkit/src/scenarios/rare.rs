//! Scenarios for input that crossterm's parser cannot read.
//!
//! They are not in the shared list. A front-end that can read such input names them in its tests.

use super::Subject;
use super::input::{DOUBLE_ESCS, assert_ignored, open_help_over};
use crate::game;

pub fn the_keypad_and_rxvts_arrows_move(subject: &Subject) {
    // Each set is up, right, down and left.
    let keypad = "\x1bOx\x1bOv\x1bOr\x1bOt";
    let rxvt_with_shift = "\x1b[a\x1b[c\x1b[b\x1b[d";
    let rxvt_with_ctrl = "\x1bOa\x1bOc\x1bOb\x1bOd";
    let keys = [keypad, rxvt_with_shift, rxvt_with_ctrl].concat();
    let mut pty = subject.start(&["--seed", "7", "--size", "5"]);
    pty.send(keys).expect_game(&game(5, 7, &"wdsa".repeat(3)));
    // This is Ctrl-C, as xterm sends it with `modifyOtherKeys` on.
    assert!(pty.send("\x1b[27;5;99~").wait().success());
}

pub fn odd_endings_swallow_no_key(subject: &Subject) {
    // These are rxvt's Shift-Delete, and a terminal's report that it is in dark mode.
    assert_ignored(subject, &[b"\x1b[3$", b"\x1b[?997;1n"]);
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
