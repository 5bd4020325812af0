//! What reaches the screen.

use std::collections::BTreeSet;

use super::Subject;
use crate::{Pty, game, play};

pub fn any_resize_keeps_the_game(subject: &Subject) {
    let (mut pty, mut expected) = (subject.start(&["--seed", "7"]), game(4, 7, ""));
    pty.resize(10, 3).expect("24x8").resize(24, 8).expect_game(&expected);
    let sizes = [(0, 0), (1, 1), (0, 30), (30, 0), (23, 8), (24, 7), (300, 90), (2, 200), (40, 14)];
    for ((columns, rows), key) in sizes.into_iter().zip(["w", "d", "s", "a"].into_iter().cycle()) {
        play(&mut expected, key);
        pty.send(key).resize(columns, rows).settle(30);
    }
    pty.resize(80, 24).expect_game(&expected);
}

pub fn idle_means_no_output_and_ctrl_l_repaints(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("a").expect_game(&game(4, 7, "a")).settle(500).output.clear();
    let before = pty.text();
    assert!(pty.send("x\x1b[I").settle(500).output.is_empty());
    pty.send("\x0c").until("a repaint", |pty| pty.output.len() > 1000 && pty.text() == before);
}

pub fn plain_terminals_get_plain_boards(subject: &Subject) {
    // The variable, the option, and whether to expect ASCII, colour, and more than 16 colours.
    for (variable, option, expected) in [
        (("LANG", "C"), "--new", (false, true, true)),
        (("LC_ALL", "C"), "--new", (true, true, true)),
        (("LANG", "C"), "--ascii", (true, true, true)),
        (("TERM", "vt100"), "--new", (true, false, false)),
        (("TERM", "linux"), "--new", (false, true, false)),
        (("NO_COLOR", "1"), "--new", (false, false, false)),
        (("NO_COLOR", "1"), "--color=always", (false, true, true)),
        (("LANG", "C"), "--color=never", (false, false, false)),
    ] {
        let mut command = subject.command(&["--seed", "7", option]);
        command.env(variable.0, variable.1);
        let mut pty = Pty::start(command);
        pty.expect("Moves").send("aw ").expect("Hint").expect_game(&game(4, 7, "aw"));
        let cells = (0..24).flat_map(|row| (0..80).map(move |col| (row, col)));
        let mut cells = cells.map(|(row, col)| pty.screen().cell(row, col).unwrap());
        let colored = cells.any(|cell| cell.bgcolor() != vt100::Color::Default);
        let output =
            String::from_utf8_lossy(&pty.send("?").expect("How to play").output).into_owned();
        let found = (output.is_ascii(), colored, output.contains("48;5;"));
        assert_eq!(found, expected, "{variable:?} {option}");
    }
}

pub fn tiles_slide_through_the_cells_between(subject: &Subject) {
    let places = |option: &str| {
        let mut pty =
            subject.start(&["--board", "64 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "--seed=7", option]);
        let mut places = BTreeSet::new();
        // Many moves, so that some frames are caught even on a busy machine.
        for key in ["d", "u"].repeat(5) {
            pty.send(key);
            while pty.read(std::time::Duration::from_millis(150)) {
                places.extend(
                    pty.text().lines().find_map(|l| Some(l.split_once("64")?.0.chars().count())),
                );
            }
        }
        (places.len(), pty.send("d").expect("Moves 1").settle(300).text().contains('•'))
    };
    let (animated, marked) = places("--new");
    assert!(animated > 2 && !marked);
    assert_eq!(places("--no-animation"), (2, true));
}

pub fn the_theme_is_chosen_and_remembered(subject: &Subject) {
    let board_color = |pty: &Pty| pty.screen().cell(12, 21).unwrap().bgcolor();
    let color_with = |args: &[&str], variable: &str| {
        let mut command = subject.command(args);
        command.env("TWENTY48_THEME", variable);
        board_color(Pty::start(command).expect("Moves").settle(50))
    };
    let [warm, light, bluered] = [236, 247, 233].map(vt100::Color::Idx);
    assert_eq!(color_with(&[], ""), warm);
    assert_eq!(board_color(subject.start(&[]).send("t").expect("Theme: light").settle(50)), light);
    assert_eq!(color_with(&[], ""), light);
    assert_eq!(color_with(&["--no-save"], ""), warm);
    assert_eq!(color_with(&[], "bluered"), bluered);
    assert_eq!(color_with(&["bluered"], "warm"), bluered);
    assert_eq!(color_with(&["--theme", "Warm"], "bluered"), warm);
}
