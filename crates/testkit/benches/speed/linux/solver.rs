//! Measures how long a player waits for the solver, and its memory, through the real binary.

use std::path::{Path, PathBuf};
use std::process::Command;

use twenty48_core::{Board, Game, Position};
use twenty48_solver::{Effort, Solver};
use twenty48_testkit::{Bot, Run, Sandbox, game};

use super::{Target, milliseconds, peak_megabytes, report};

/// The plain front-end, with a data folder of its own.
struct Plain {
    binary: PathBuf,
    sandbox: Sandbox,
}

/// What one answer took.
struct Usage {
    milliseconds: f64,
    megabytes: f64,
}

impl Plain {
    fn command(&self, args: &[&str]) -> Command {
        self.sandbox.command(&self.binary, args)
    }

    /// Asks a new process about `board`, so that the time includes unpacking the weights.
    fn ask(&self, question: &str, board: Board, effort: &str) -> Usage {
        let board = board.to_string();
        let mut bot =
            Bot::start(self.command(&["--format=json", "--effort", effort, "--board", &board]));
        bot.exchange("");
        Usage {
            milliseconds: milliseconds(|| bot.exchange(&format!("{question}\n"))),
            megabytes: peak_megabytes(bot.child.id()),
        }
    }

    /// Runs the program to its end, and returns how many milliseconds that took.
    fn time(&self, args: &[&str]) -> f64 {
        milliseconds(|| Run::of(self.command(args), ""))
    }
}

pub(super) fn run(binaries: &Path) {
    let plain = Plain {
        binary: binaries.join("twenty48-plain"),
        sandbox: Sandbox::default(),
    };
    first_answers(&plain);
    reviews_of_the_solver(&plain);
    reviews_of_simulated_players(&plain);
    reviews_of_careless_play(&plain);
}

fn first_answers(plain: &Plain) {
    for size in Board::SIZES {
        for question in ["hint", "analyse"] {
            let slowest = (0..40)
                .map(|seed| {
                    plain
                        .ask(question, crowded(size, seed), "normal")
                        .milliseconds
                })
                .fold(0.0, f64::max);
            let what = format!("slowest first {question}, {size}x{size}");
            report(&what, slowest, "ms", Target::AtMost(100.0));
        }
    }
    let memory = (0..10)
        .map(|seed| plain.ask("hint", crowded(4, seed), "deep").megabytes)
        .fold(0.0, f64::max);
    report("memory at deep effort", memory, "MB", Target::AtMost(100.0));
}

fn reviews_of_the_solver(plain: &Plain) {
    // A strong game is calm for its first thousand moves, so a hard stretch is reviewed too.
    let mut solver = Solver::new(Effort::Quick);
    let mut late = Position::new(4, 1).unwrap();
    while late.moves() < 6450 {
        late.play(solver.best_move(late.board()).unwrap());
    }
    for (name, start) in [
        ("first", "--size=4".into()),
        ("hard", format!("--board={}", late.board())),
    ] {
        Run::of(
            plain.command(&["--save", name, "--seed=2", &start]),
            "auto 1000",
        );
        let moves = plain.sandbox.load(name).position().moves();
        assert_eq!(moves, 1000);
        claim_moves(&plain.sandbox, name);
        report_review(name, plain.time(&["review", name]), moves);
    }
}

fn reviews_of_simulated_players(plain: &Plain) {
    for level in ["beginner", "casual", "good"] {
        let mut moves = 0;
        let mut time = 0.0;
        for seed in ["0", "1", "2", "3", "4"] {
            let name = format!("{level}{seed}");
            Run::of(
                plain.command(&["--save", &name, "--seed", seed, "--level", level]),
                "auto 1000",
            );
            claim_moves(&plain.sandbox, &name);
            time += plain.time(&["review", &name, "--level", level]);
            moves += plain.sandbox.load(&name).position().moves();
        }
        report_review(level, time, moves);
    }
}

/// Many careless moves may be mistakes, and so get the careful pass.
fn reviews_of_careless_play(plain: &Plain) {
    let mut moves = 0;
    let mut time = 0.0;
    for seed in 0..10 {
        let careless = game(4, seed, &"wdsa".repeat(300));
        let file = plain.sandbox.store("careless", &careless);
        time += plain.time(&["review", file.to_str().unwrap()]);
        moves += careless.position().moves();
    }
    report_review("careless", time, moves);
}

/// Rewrites a saved game as if the player had made autoplay's moves, which a review would leave
/// out.
fn claim_moves(sandbox: &Sandbox, file: &str) {
    let autoplayed = sandbox.load(file);
    let mut own = match autoplayed.set_board() {
        Some(&board) => Game::from_board(board, autoplayed.seed()).unwrap(),
        None => Game::new(4, autoplayed.seed()).unwrap(),
    };
    for &direction in autoplayed.history() {
        own.play(direction);
    }
    std::fs::write(sandbox.path(file), own.record()).unwrap();
}

fn report_review(kind: &str, milliseconds: f64, moves: usize) {
    // Milliseconds for one move are seconds for a thousand.
    let seconds = milliseconds / moves as f64;
    report(
        &format!("review of 1,000 {kind} moves"),
        seconds,
        "s",
        Target::AtMost(2.0),
    );
}

/// Returns a board that is nearly full of large tiles that cannot merge, which drives the search to
/// its limit. Its last cells hold a few small tiles, and then one to four empty cells.
fn crowded(size: usize, seed: usize) -> Board {
    let different_large_tiles = [7, 9, 23][seed % 3];
    let mut board = Board::empty(size).unwrap();
    for (index, (row, col)) in board.cells().enumerate() {
        let from_end = size * size - index;
        let rank = if from_end <= 1 + seed % 4 {
            0
        } else if from_end <= 2 + seed % 7 {
            1 + (index + seed) % 3
        } else {
            5 + (3 * row + col + seed) % different_large_tiles
        };
        board = board.with_rank(row, col, rank as u8);
    }
    board
}
