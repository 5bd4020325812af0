//! Checks which pasted boards the real binary warns of, and which are too long for it.

use twenty48_testkit::Sandbox;

use crate::{command, run_alone};

#[test]
fn a_bare_code_is_read_by_rows_with_a_warning_and_a_link_by_columns() {
    for (text, board, warnings) in [
        ("12a246033", "[[2,4,1024],[4,16,64],[0,8,8]]", 1),
        (
            "https://2048verse.com/p/12a246033",
            "[[2,4,0],[4,16,8],[1024,64,8]]",
            0,
        ),
    ] {
        for run in [
            run_alone(&["--format=json", "--board", text], ""),
            run_alone(&["--format=json"], format!("board {text}")),
            run_alone(&["--format=json"], format!("board\n{text} seed 7")),
        ] {
            assert_eq!(run.json().last().unwrap()["board"].to_string(), board);
            let warning = "read by rows; a 2048verse position needs its whole link";
            assert_eq!(run.err.matches(warning).count(), warnings, "{run:?}");
        }
    }
}

#[test]
fn a_paste_that_is_far_too_long_gets_one_reply() {
    for line in ["2\n", "some words\n"] {
        // The input is a file, because a paste on a pipe ends wherever the writer pauses.
        let sandbox = Sandbox::default();
        let script = format!("board\n{}show\n", line.repeat(200_000));
        sandbox.write("script", script);
        let mut command = command(&sandbox, "--format json");
        command.stdin(std::fs::File::open(sandbox.path("script")).unwrap());
        let out = String::from_utf8(command.output().unwrap().stdout).unwrap();
        let replies: Vec<&str> = out.lines().collect();
        assert!(replies[1].contains("at most 64 KiB"), "{}", replies[1]);
        assert_eq!(replies.len(), 3);
    }
}

#[cfg(unix)]
mod at_a_terminal {
    use twenty48_testkit::Pty;

    use super::*;

    fn start(sandbox: &Sandbox) -> Pty {
        let mut pty = Pty::sized(command(sandbox, "--format words --seed 7"), 100, 60);
        pty.expect("\n>");
        pty
    }

    #[test]
    fn board_alone_asks_for_the_rows_and_takes_them_or_another_command() {
        for (answer, reply) in [
            ("score\n", "Score 0.\n"),
            ("512 0 0\n0 0 0\n0 0 2\n", "1: 512"),
        ] {
            let sandbox = Sandbox::default();
            let mut pty = start(&sandbox);
            pty.send("board\n")
                .expect("Type the rows")
                .expect("type show");
            pty.send(answer).expect(reply).send("quit\n").wait();
            assert!(!pty.text().contains("error"), "{}", pty.text());
        }
    }

    /// A Windows console hands over every paste line by line.
    #[test]
    fn a_framed_grid_that_comes_line_by_line_gets_one_reply() {
        for grid in [
            "+---+---+---+\n|512| 0 | 0 |\n| 0 | 0 | 0 |\n| 0 | 0 | 2 |\n+---+---+---+",
            "┌───┬───┬───┐\n│512│ 0 │ 0 │\n├───┼───┼───┤\n\
             │ 0 │ 0 │ 0 │\n│ 0 │ 0 │ 2 │\n└───┴───┴───┘",
            "```\n512 0 0\n0 0 0\n0 0 2\n```",
        ] {
            let sandbox = Sandbox::default();
            let mut pty = start(&sandbox);
            for line in format!("board\n{grid}").lines() {
                pty.send(format!("{line}\n")).settle(30);
            }
            pty.expect("1: 512").send("quit\n").wait();
            assert!(!pty.text().contains("error"), "{}", pty.text());
        }
    }
}
