//! Scenarios for what reaches the screen.

use std::collections::BTreeSet;

use super::Subject;
use crate::{Pty, game, play};

pub fn any_resize_keeps_the_game(subject: &Subject) {
    let (mut pty, mut expected) = (subject.start(&["--seed", "7"]), game(4, 7, ""));
    pty.resize(10, 3)
        .expect("24x8")
        .resize(24, 8)
        .expect_game(&expected);
    let sizes = [
        (0, 0),
        (1, 1),
        (0, 30),
        (30, 0),
        (23, 8),
        (24, 7),
        (300, 90),
        (2, 200),
        (40, 14),
    ];
    for ((columns, rows), key) in sizes
        .into_iter()
        .zip(["w", "d", "s", "a"].into_iter().cycle())
    {
        play(&mut expected, key);
        pty.send(key).resize(columns, rows).settle(30);
    }
    pty.resize(80, 24).expect_game(&expected);
}

pub fn a_flood_of_resizes_is_not_drawn_one_by_one(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7", "--no-animation"]);
    pty.settle(100).output.clear();
    (0..1000).for_each(|step| _ = pty.resize(80 + step % 50, 40));
    pty.resize(80, 24)
        .send("a")
        .expect_game(&game(4, 7, "a"))
        .settle(100);
    assert!(
        String::from_utf8_lossy(&pty.output)
            .matches("\x1b[2J")
            .count()
            < 20
    );
}

pub fn idle_means_no_output_and_ctrl_l_repaints(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("a")
        .expect_game(&game(4, 7, "a"))
        .settle(500)
        .output
        .clear();
    let before = pty.text();
    assert!(pty.send("x\x1b[I").settle(500).output.is_empty());
    pty.send("\x0c").until("a repaint", |pty| {
        pty.output.len() > 1000 && pty.text() == before
    });
}

pub fn plain_terminals_get_plain_boards(subject: &Subject) {
    // Each case has a variable, an option, and whether to expect ASCII, colour, and more than 16
    // colours.
    for (variable, option, expected) in [
        (("LANG", "C"), "--new", (false, true, true)),
        (("LC_ALL", "C"), "--new", (true, true, true)),
        (("LANG", "C"), "--ascii", (true, true, true)),
        (("TERM", "vt100"), "--new", (true, false, false)),
        (("TERM", "linux"), "--new", (false, true, false)),
        (("TERM", "xterm"), "--new", (false, true, true)),
        (("NO_COLOR", "1"), "--new", (false, false, false)),
        (("NO_COLOR", "1"), "--color=always", (false, true, true)),
        (("LANG", "C"), "--color=never", (false, false, false)),
    ] {
        let mut command = subject.command(&["--seed", "7", option]);
        command.env(variable.0, variable.1);
        let mut pty = Pty::start(command);
        pty.expect("Moves")
            .send("aw ")
            .expect("Hint")
            .expect_game(&game(4, 7, "aw"));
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
        let mut pty = subject.start(&[
            "--board",
            "64 0 0 0/0 0 0 0/0 0 0 0/0 0 0 0",
            "--seed=7",
            option,
        ]);
        let mut places = BTreeSet::new();
        // The test plays many moves, so that it catches some frames even on a busy machine.
        for key in ["d", "u"].repeat(5) {
            pty.send(key);
            while pty.read(std::time::Duration::from_millis(150)) {
                places.extend(
                    pty.text()
                        .lines()
                        .find_map(|l| Some(l.split_once("64")?.0.chars().count())),
                );
            }
        }
        (
            places.len(),
            pty.send("d")
                .expect("Moves 1")
                .settle(300)
                .text()
                .contains('•'),
        )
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
    assert_eq!(
        board_color(
            subject
                .start(&[])
                .send("t")
                .expect("Theme: light")
                .settle(50)
        ),
        light
    );
    assert_eq!(color_with(&[], ""), light);
    assert_eq!(color_with(&["--no-save"], ""), warm);
    assert_eq!(color_with(&[], "bluered"), bluered);
    assert_eq!(color_with(&["bluered"], "warm"), bluered);
    assert_eq!(color_with(&["--theme", "Warm"], "bluered"), warm);
}

pub fn every_theme_is_readable_on_a_bare_console(subject: &Subject) {
    // Each palette, the Linux console's and xterm's, has its first eight colours and bright white.
    const VGA: [u32; 9] = [
        0, 0xaa0000, 0x00aa00, 0xaa5500, 0x0000aa, 0xaa00aa, 0x00aaaa, 0xaaaaaa, 0xffffff,
    ];
    const XTERM: [u32; 9] = [
        0, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0xffffff,
    ];
    let board = "--board=2 4 8 16 32/64 128 256 512 1024/2048 4096 8192 16384 32768/\
                 65536 131072 0 0 0/0 0 0 0 0";
    for (term, colors) in [("linux", VGA), ("xterm-color", XTERM)] {
        let mut command = subject.command(&[board]);
        command.env("TERM", term);
        let mut pty = Pty::start(command);
        pty.expect("Moves");
        for theme in "light colorblind original blackwhite whiteblack bluered warm".split(' ') {
            let text = pty
                .send("t")
                .expect(&format!("Theme: {theme}"))
                .settle(30)
                .text();
            let find = |tile: u64| {
                let mut lines = (0..)
                    .zip(text.lines())
                    .filter(|(_, line)| line.contains('│'));
                let place = |(row, line): (u16, &str)| {
                    let line = line.replace('│', " ");
                    Some((row, line.find(&format!(" {tile} "))? as u16 + 1))
                };
                lines.find_map(place).expect("every tile is shown")
            };
            let shown = |(row, column)| {
                let cell = pty.screen().cell(row, column).unwrap();
                match (cell.fgcolor(), cell.bgcolor()) {
                    (vt100::Color::Idx(ink @ 0..8), vt100::Color::Idx(paper @ 0..8)) => {
                        assert!(ink == 7 || !cell.bold(), "bold would change the colour");
                        [if cell.bold() { 8 } else { ink }, paper].map(|i| colors[usize::from(i)])
                    }
                    other => panic!("{theme} on {term} needs {other:?}"),
                }
            };
            let empty = pty
                .screen()
                .cell(find(65536).0, find(32).1)
                .unwrap()
                .bgcolor();
            for tile in (1..=17).map(|rank| 1 << rank) {
                let ((row, column), [ink, paper]) = (find(tile), shown(find(tile)));
                assert!(contrast(ink, paper) >= 4.5, "{tile} of {theme} on {term}");
                let own = pty.screen().cell(row, column).unwrap().bgcolor();
                assert_ne!(own, empty, "{tile} of {theme} on {term} looks empty");
            }
        }
    }
}

/// Returns the contrast ratio that WCAG defines. The game's own code for the ratio is not used, so
/// that a mistake there cannot hide itself.
fn contrast(a: u32, b: u32) -> f64 {
    let [a, b] = [a, b].map(|rgb| {
        let linear = |channel: u8| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4);
        let weighted = rgb
            .to_be_bytes()
            .into_iter()
            .zip([0.0, 0.2126, 0.7152, 0.0722]);
        weighted
            .map(|(channel, weight)| weight * linear(channel))
            .sum::<f64>()
            + 0.05
    });
    f64::max(a / b, b / a)
}
