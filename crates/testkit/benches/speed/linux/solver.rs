use std::path::Path;

use twenty48_core::{Board, Position};
use twenty48_solver::{Effort, Solver};
use twenty48_testkit::{Bot, Run, Sandbox, game};

use super::{Target, milliseconds, peak_megabytes, report};

pub(super) fn run(binaries: &Path) {
    let sandbox = Sandbox::default();
    let plain = |args: &[&str]| sandbox.command(binaries.join("twenty48-plain"), args);
    // Each in a new process, so that building the tables is included.
    let ask = |command: &str, board: Board, effort: &str| {
        let mut bot = Bot::start(plain(&[
            "--format=json",
            "--effort",
            effort,
            "--board",
            &board.to_string(),
        ]));
        bot.exchange("");
        (
            milliseconds(|| bot.exchange(&format!("{command}\n"))),
            peak_megabytes(bot.child.id()),
        )
    };
    for size in Board::SIZES {
        for command in ["hint", "analyse"] {
            let times = (0..40).map(|seed| ask(command, crowded(size, seed), "normal").0);
            let what = format!("slowest first {command}, {size}x{size}");
            report(
                &what,
                times.fold(0.0, f64::max),
                "ms",
                Target::AtMost(100.0),
            );
        }
    }
    let memory = (0..10)
        .map(|seed| ask("hint", crowded(4, seed), "deep").1)
        .fold(0.0, f64::max);
    report("memory at deep effort", memory, "MB", Target::AtMost(100.0));

    // A strong game is calm for its first thousand moves, so review a hard stretch too.
    let (mut solver, mut late) = (Solver::new(Effort::Quick), Position::new(4, 1).unwrap());
    while late.moves() < 6450 {
        late.play(solver.best_move(late.board()).unwrap());
    }
    for (name, start) in [
        ("first", "--size=4".into()),
        ("hard", format!("--board={}", late.board())),
    ] {
        Run::of(plain(&["--save", name, "--seed=2", &start]), "auto 1000");
        assert_eq!(sandbox.load(name).position().moves(), 1000);
        let time = milliseconds(|| Run::of(plain(&["review", name]), ""));
        report(
            &format!("review of 1,000 {name} moves"),
            time / 1e3,
            "s",
            Target::AtMost(2.0),
        );
    }

    for level in ["beginner", "casual", "good"] {
        let (mut moves, mut time) = (0, 0.0);
        for seed in 0..5 {
            let name = format!("{level}{seed}");
            Run::of(
                plain(&[
                    "--save",
                    &name,
                    "--seed",
                    &seed.to_string(),
                    "--level",
                    level,
                ]),
                "auto 1000",
            );
            time += milliseconds(|| Run::of(plain(&["review", &name, "--level", level]), ""));
            moves += sandbox.load(&name).position().moves();
        }
        report(
            &format!("review of 1,000 {level} moves"),
            time / moves as f64,
            "s",
            Target::AtMost(2.0),
        );
    }

    // Careless moves cost most, as each may be a mistake. Such games are short, so take several.
    let (mut moves, mut time) = (0, 0.0);
    for seed in 0..10 {
        let careless = game(4, seed, &"wdsa".repeat(300));
        let file = sandbox.store("careless", &careless);
        time += milliseconds(|| Run::of(plain(&["review", file.to_str().unwrap()]), ""));
        moves += careless.position().moves();
    }
    report(
        "review of 1,000 careless moves",
        time / moves as f64,
        "s",
        Target::AtMost(2.0),
    );
}

/// Nearly full of large tiles that cannot merge, which draws the search to its limit.
fn crowded(size: usize, seed: usize) -> Board {
    let empty = Board::empty(size).unwrap();
    let kinds = [7, 9, 23][seed % 3];
    empty
        .cells()
        .enumerate()
        .fold(empty, |board, (index, (row, col))| {
            let rank = match size * size - index {
                from_end if from_end <= 1 + seed % 4 => 0,
                from_end if from_end <= 2 + seed % 7 => 1 + (index + seed) % 3,
                _ => 5 + (3 * row + col + seed) % kinds,
            };
            board.with_rank(row, col, rank as u8)
        })
}
