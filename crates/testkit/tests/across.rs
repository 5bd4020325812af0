//! Checks the three front-ends against each other, and against the docs.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use twenty48_testkit::{Pty, Run, Sandbox, build, check_transcript, game};

static BINARIES: LazyLock<PathBuf> = LazyLock::new(|| build("dev"));
const SCREENS: [&str; 2] = ["twenty48-crossterm", "twenty48-termion"];

fn doc_blocks(language: &str) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = root.join("docs").read_dir().unwrap();
    let pages = docs
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")])
        .filter_map(|path| std::fs::read_to_string(path).ok());
    let text: String = pages.collect();
    let blocks = text.split("```").skip(1).step_by(2);
    blocks
        .filter_map(|block| Some(block.strip_prefix(language)?.trim_start().to_owned()))
        .collect()
}

#[test]
fn the_same_seed_and_keys_give_the_same_game() {
    let (sandbox, keys) = (Sandbox::default(), "wdsa".repeat(80));
    let expected = game(4, 1, &keys);
    let start = |name: &str| {
        Pty::start(sandbox.command(BINARIES.join(name), &["--seed=1", "--save", name]))
    };
    for name in SCREENS {
        start(name)
            .expect("Moves")
            .send(&keys)
            .expect("GAME OVER")
            .expect_game(&expected);
        assert_eq!(sandbox.load(name), expected);
    }
    start("twenty48-plain")
        .expect("\n>")
        .send(keys + "\nquit\n")
        .wait();
    assert_eq!(sandbox.load("twenty48-plain"), expected);
}

#[test]
fn each_resumes_what_another_began() {
    let sandbox = Sandbox::default();
    let start = |name: &str, args: &[&str]| Pty::start(sandbox.command(BINARIES.join(name), args));
    start(SCREENS[0], &["--seed=7"])
        .expect("Moves")
        .send("aw")
        .expect_game(&game(4, 7, "aw"));
    start("twenty48-plain", &[])
        .expect("Resumed")
        .send("down\n")
        .expect("3 moves");
    start(SCREENS[1], &[]).expect_game(&game(4, 7, "aws"));
}

#[test]
fn both_screens_look_the_same_and_as_in_the_snapshots() {
    let wide = "--board=131072 16384 2 0/4 8 16 32/0 0 0 0/0 64 0 2048";
    let winning = "--board=1024 1024 8 0/0 0 0 0/0 0 0 0/4 4 0 0";
    let losing = "--board=64 64 8/16 32 64/8 16 32";
    for (name, (columns, rows), options, keys, awaited) in [
        ("playing", (80, 24), &["--size=4"][..], "aw", "Moves 2"),
        ("size_8", (80, 24), &["--size=8"], "aw", "Moves 2"),
        (
            "wide_tiles",
            (80, 24),
            &[wide, "--color=never"],
            "",
            "Moves",
        ),
        ("ascii", (80, 24), &["--ascii"], "aw", "Moves 2"),
        ("large", (120, 40), &[wide, "--color=never"], "", "Moves"),
        ("compact", (24, 8), &[wide], "", "Moves"),
        ("too_small", (20, 5), &["--size=8"], "", "40x12"),
        ("won", (80, 24), &[winning], "a", "YOU WIN"),
        ("lost", (80, 24), &[losing], "a", "Press v for the review"),
        ("help", (80, 24), &[], "?", "How to play"),
    ] {
        let [crossterm, termion] = SCREENS.map(|program| {
            let (sandbox, args) = (
                Sandbox::default(),
                [options, &["--seed=7", "--no-animation"]].concat(),
            );
            let mut pty = Pty::sized(
                sandbox.command(BINARIES.join(program), &args),
                columns,
                rows,
            );
            pty.until("a frame", |pty| !pty.text().trim().is_empty())
                .send(keys)
                .expect(awaited)
                .settle(100);
            let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
            let cell = |(row, column)| pty.screen().cell(row, column).unwrap();
            // A blank cell's text colour is left over from earlier text and cannot be seen, so it
            // is not compared.
            let look = |c: &vt100::Cell| {
                (
                    c.bgcolor(),
                    (!c.contents().trim().is_empty()).then(|| c.fgcolor()),
                )
            };
            (pty.text(), cells.map(cell).map(look).collect::<Vec<_>>())
        });
        assert!(
            crossterm == termion,
            "{name}:\n{}\n{}",
            crossterm.0,
            termion.0
        );
        insta::assert_snapshot!(name, crossterm.0);
    }
}

#[test]
fn progress_shows_on_a_terminal_with_no_escape_codes() {
    let sandbox = Sandbox::default();
    let args = [
        "simulate",
        "--games=9000000",
        "--size=3",
        "--effort=quick",
        "--jobs=1",
    ];
    let mut pty = Pty::start(sandbox.command(BINARIES.join("twenty48-plain"), &args));
    assert!(!pty.expect(" of 9000000 games").output.contains(&0x1b));
}

#[test]
fn plain_mode_at_a_terminal_prompts_once_a_line_and_replays_by_ear() {
    let sandbox = Sandbox::default();
    let start = |args: &[&str]| Pty::start(sandbox.command(BINARIES.join("twenty48-plain"), args));
    let mut pty = start(&["--seed=7", "--format=words"]);
    pty.expect("\n>")
        .send("left\r\n")
        .expect("Moved left")
        .settle(100);
    pty.send("up\nnew\nexit\n").wait();
    assert_eq!(pty.text().matches('>').count(), 4, "{}", pty.text());
    // The game that `new` left is still there.
    let mut pty = start(&["replay", "1", "--format=words"]);
    pty.expect("\n>")
        .send("\n")
        .expect("Move 1 of 2. Moved left.")
        .settle(100);
    assert!(!pty.text().contains("Move 2"));
    assert!(
        pty.send("\n")
            .expect("Move 2 of 2. Moved up.")
            .wait()
            .success()
    );
}

#[test]
fn the_transcripts_in_the_docs_are_true() {
    let transcripts = doc_blocks("console");
    assert!(!transcripts.is_empty());
    transcripts
        .iter()
        .for_each(|text| check_transcript(&BINARIES.join("twenty48-plain"), text));
}

#[test]
fn the_bot_in_the_docs_plays_a_game() {
    let sandbox = Sandbox::default();
    if sandbox.command("python3", &["--version"]).output().is_err() {
        return eprintln!("skipped: there is no python3");
    }
    let mut python = sandbox.command("python3", &["-c", &doc_blocks("python")[0]]);
    python.env(
        "PATH",
        format!("{}:{}", BINARIES.display(), std::env::var("PATH").unwrap()),
    );
    let run = Run::of(python, "");
    assert!(
        run.status == Some(0) && run.out.lines().count() == 3,
        "{run:?}"
    );
}
