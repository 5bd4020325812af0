//! Pasted boards, through the real binary: what is warned of, and what is too long.

use twenty48_testkit::{Run, Sandbox};

const PLAIN: &str = env!("CARGO_BIN_EXE_twenty48-plain");

fn run(args: &[&str], input: &str) -> Run {
    let args = [&["--format", "json"], args].concat();
    Run::of(Sandbox::default().command(PLAIN, &args), input)
}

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
            run(&["--board", text], ""),
            run(&[], &format!("board {text}")),
            run(&[], &format!("board\n{text} seed 7")),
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
        // A file, because a paste on a pipe ends wherever the writer pauses.
        let sandbox = Sandbox::default();
        let script = format!("board\n{}show\n", line.repeat(200_000));
        std::fs::write(sandbox.path("script"), script).unwrap();
        let mut command = sandbox.command(PLAIN, &["--format", "json"]);
        command.stdin(std::fs::File::open(sandbox.path("script")).unwrap());
        let out = String::from_utf8(command.output().unwrap().stdout).unwrap();
        let replies: Vec<&str> = out.lines().collect();
        assert!(replies[1].contains("at most 64 KiB"), "{}", replies[1]);
        assert_eq!(replies.len(), 3);
    }
}
