//! Sequences that crossterm's parser cannot see. A front-end that can declares these itself.

use super::{Subject, input::is_noise};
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
