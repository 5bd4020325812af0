use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use twenty48_core::Game;
use twenty48_solver::{Effort, Level, Solver};
use twenty48_testkit::{Bot, Pty, Run, Sandbox, careless_keys, game};

use super::screen::first_frame;
use super::{Target, median, milliseconds, report};

pub(super) fn run(binaries: &Path) {
    let (sandbox, keys) = (Sandbox::default(), "wdsa".repeat(200));
    // All on 6x6, where 30,000 moves need no skill: only games of the size played are read at the
    // start.
    for seed in 0..10_000 {
        sandbox.store(&format!("20260101-000000-{seed}"), &game(6, seed, &keys));
    }
    let long = game(6, 7, &"wdsa".repeat(7600));
    assert!(long.position().moves() >= 30_000 && !long.board().is_over());
    let file = sandbox.store("long", &long);
    // Or the system would still be writing all those files out during the measurement.
    Run::of(sandbox.command("sync", &[]), "");
    let scores = || {
        Run::of(
            sandbox.command(binaries.join("twenty48-plain"), &["scores"]),
            "",
        )
    };
    report(
        "10,000 games: building the index",
        milliseconds(scores),
        "ms",
        Target::None,
    );
    report(
        "  scores",
        median(11, |_| milliseconds(scores)),
        "ms",
        Target::AtMost(150.0),
    );
    for name in ["twenty48-crossterm", "twenty48-termion"] {
        let start = || Pty::start(sandbox.command(binaries.join(name), &["--size=6"]));
        start().expect_game(&long);
        let time = median(21, |_| {
            // As after real play, the index has not seen this file yet.
            fs::write(&file, long.record()).unwrap();
            first_frame(start)
        });
        report(
            &format!("  resuming 30,000 moves, {name}"),
            time,
            "ms",
            Target::AtMost(100.0),
        );
    }

    let mut pty = Pty::start(sandbox.command(binaries.join("twenty48-termion"), &["--size=6"]));
    pty.expect("Moves");
    let time = milliseconds(|| _ = pty.send("g").expect("10001 games"));
    report("  the games page", time, "ms", Target::None);
    let time = milliseconds(|| _ = pty.send("\x1b[F").expect(">10001"));
    report("  to its last row", time, "ms", Target::None);
    drop(pty);

    coach_with_kept_reviews(binaries);

    for megabytes in [1, 10] {
        // A long game, and then one move undone and redone until the record is large enough.
        let mut undone = long.clone();
        (0..megabytes * 400_000).for_each(|_| _ = (undone.undo(), undone.redo()));
        let record = undone.record();
        let time = median(3, |_| {
            milliseconds(|| Game::from_record(record.as_bytes()).unwrap())
        });
        let what = format!(
            "opening {:.1} MB of undo and redo",
            record.len() as f64 / 1e6
        );
        report(&what, time, "ms", Target::None);
    }

    for moves in [0, 1_000_000] {
        fs::write(
            sandbox.path("game"),
            game(8, 1, &"wdsa".repeat(moves / 4)).record(),
        )
        .unwrap();
        let mut bot = Bot::start(sandbox.command(
            binaries.join("twenty48-plain"),
            &["--save=game", "--format=json"],
        ));
        bot.exchange("");
        let time = median(2001, |i| {
            milliseconds(|| bot.exchange(["w\n", "d\n", "s\n", "a\n"][i % 4]))
        });
        report(
            &format!("a saved move, after {moves} others"),
            time * 1e3,
            "us",
            Target::None,
        );
    }
}

/// Measures the games page and the drill, for a player whose last ten games have 1,000 moves each.
fn coach_with_kept_reviews(binaries: &Path) {
    let sandbox = Sandbox::default();
    for seed in 0..9_990 {
        let careless = game(4, seed, &careless_keys());
        sandbox.store(&format!("20260101-000000-{seed}"), &careless);
    }
    for game in (10_000..).filter_map(casual_game_of_1000_moves).take(10) {
        sandbox.store(&format!("20260102-000000-{}", game.seed()), &game);
    }
    Run::of(sandbox.command("sync", &[]), "");
    let plain = |args: &[&str]| Run::of(sandbox.command(binaries.join("twenty48-plain"), args), "");
    plain(&["scores"]);
    let time = milliseconds(|| plain(&["review", "recent"]));
    report(
        "10,000 4x4 games: reviewing the last ten",
        time,
        "ms",
        Target::None,
    );

    for (what, key, awaited) in [
        (
            "  then the games page with its habit",
            "g",
            "in your last 5 games",
        ),
        ("  then a drill's first position", "m", "Which move"),
    ] {
        let time = median(11, |_| {
            let command = sandbox.command(binaries.join("twenty48-termion"), &["--new"]);
            let mut pty = Pty::start(command);
            pty.expect("Moves");
            milliseconds(|| _ = pty.send(key).expect(awaited))
        });
        report(what, time, "ms", Target::AtMost(300.0));
    }
}

/// Returns the first 1,000 moves of the level `casual` as a person's own, if its game lasts so
/// long.
fn casual_game_of_1000_moves(seed: u64) -> Option<Game> {
    let mut solver = Solver::new(Effort::Quick).with_level(Level::Casual);
    let mut game = Game::new(4, seed).ok()?;
    for moves in 0..1000 {
        game.play(solver.play(game.board(), seed, moves, &AtomicBool::new(false))?);
    }
    Some(game)
}
