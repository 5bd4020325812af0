//! Checks that a warning about `--board` is on the screen while the player can still act on it.

#![cfg(unix)]

use twenty48_testkit::{Pty, Sandbox};

const PROGRAM: &str = env!("CARGO_BIN_EXE_twenty48-crossterm");

#[test]
fn a_bare_position_code_is_warned_of_during_play() {
    let sandbox = Sandbox::default();
    let mut pty = Pty::start(sandbox.command(PROGRAM, &["--board", "12a246033"]));
    pty.expect("Moves 0").expect("needs its whole link");
    assert!(pty.screen().alternate_screen());
}
