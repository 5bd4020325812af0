//! Measures how long a player waits for the solver, and its memory, through the real binary.

use std::path::{Path, PathBuf};
use std::process::Command;

use twenty48_core::Board;
use twenty48_testkit::{Bot, Sandbox};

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
}

pub(super) fn run(binaries: &Path) {
    let plain = Plain {
        binary: binaries.join("twenty48-plain"),
        sandbox: Sandbox::default(),
    };
    first_answers(&plain);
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
