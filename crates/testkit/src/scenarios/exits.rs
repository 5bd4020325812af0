//! Scenarios for every way in which the program can end. Each must leave the terminal usable.

use std::os::unix::process::ExitStatusExt;

use rustix::process::Signal;

use super::Subject;
use crate::{Pty, Run, game};

pub fn quitting_restores_the_terminal_and_leaves_a_summary(subject: &Subject) {
    for key in ["q", "Q", "\x03"] {
        let mut pty = subject.start(&["--seed", "7"]);
        assert!(!pty.is_restored());
        assert_eq!(pty.send("aw").send(key).wait().code(), Some(0));
        assert!(pty.is_restored());
        pty.expect("Score 4, top tile 4, 2 moves, seed 7.\nSaved in ");
    }
    let long = "a folder with a long name/".repeat(4);
    std::fs::create_dir_all(subject.sandbox.path(&long)).unwrap();
    for option in ["--data-dir", "--save"] {
        let path = format!("{long}mine{option}");
        let mut pty = subject.start(&["--seed", "7", option, &path]);
        pty.send("aq").wait();
        let text = pty.expect("Saved in .../").text();
        let line = text.lines().find(|line| line.starts_with("Saved in"));
        let is_whole = |line: &str| line.trim_end().ends_with(&format!("name/mine{option}"));
        assert!(
            line.is_some_and(is_whole) && !pty.screen().row_wrapped(1),
            "{text}"
        );
    }
}

pub fn signals_restore_the_terminal(subject: &Subject) {
    for signal in [Signal::TERM, Signal::INT, Signal::HUP, Signal::QUIT] {
        let mut pty = subject.start(&["--autoplay", "--effort", "deep"]);
        // Signals must work even while a parser waits for the end of a paste.
        assert_eq!(
            pty.send("\x1b[200~").signal(signal).wait().signal(),
            Some(signal.as_raw())
        );
        assert!(pty.is_restored(), "{signal:?}");
    }
}

pub fn a_panic_on_any_thread_restores_the_terminal(subject: &Subject) {
    // Only debug builds can be asked to panic.
    if !cfg!(debug_assertions) {
        return;
    }
    for thread in ["main", "input"] {
        let mut command = subject.command(&[]);
        command
            .env("TWENTY48_TEST_PANIC", thread)
            .env_remove("RUST_BACKTRACE");
        let mut pty = Pty::start(command);
        assert_eq!(pty.wait().code(), Some(1));
        assert!(pty.expect("asked to panic").is_restored());
    }
}

pub fn an_output_error_restores_the_terminal(subject: &Subject) {
    // The file cannot grow past 512 bytes, which is in the middle of the first frame.
    let script = r#"ulimit -f 1; exec "$0" --color always --no-save >out"#;
    let mut pty = Pty::start(subject.script(script));
    assert_eq!(pty.wait().code(), Some(1));
    assert!(pty.expect("error: ").is_restored());
}

pub fn a_hang_up_ends_the_process_with_the_game_saved(subject: &Subject) {
    // With the second script, the shell takes the SIGHUP, so the game must notice by itself.
    for script in [
        r#"exec "$0" --seed 7"#,
        r#"trap : HUP; "$0" --seed 7; exit"#,
    ] {
        let mut pty = Pty::start(subject.script(script));
        pty.expect("Moves")
            .send("aw")
            .expect_game(&game(4, 7, "aw"))
            .hang_up()
            .wait();
    }
    assert_eq!(
        subject.sandbox.games(4),
        [game(4, 7, "aw"), game(4, 7, "aw")]
    );
}

pub fn it_refuses_what_is_no_terminal(subject: &Subject) {
    let piped = Run::of(subject.command(&[]), "a");
    piped.assert_refused(2, "twenty48-plain");
    assert_eq!((piped.err.lines().count(), piped.out.as_str()), (1, ""));
    for script in [r#"TERM=dumb "$0""#, r#""$0" >out"#] {
        let mut pty = Pty::start(subject.script(script));
        assert_eq!(pty.wait().code(), Some(2));
        assert!(!pty.expect("twenty48-plain").output.contains(&0x1b));
    }
    assert!(!subject.sandbox.path("data").exists());
}
