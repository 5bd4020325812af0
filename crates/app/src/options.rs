//! The command line that all front-ends share.

use std::{ffi::OsString, path::PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, Subcommand};
use twenty48_core::{Board, Position};
use twenty48_solver::Effort;

use crate::storage::Store;

pub(crate) const DEFAULT_SIZE: usize = 4;

/// The options of every front-end, parsed.
#[derive(Args)]
#[command(disable_version_flag = true)]
pub struct Options {
    /// Side of the board, 3 to 8 [default: 4]
    #[arg(long, global = true, value_name = "N", value_parser = size)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) size: Option<usize>,

    /// Start a new game from this seed
    #[arg(long, global = true, value_name = "N", value_parser = seed)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,

    /// Play today's game, the same for everyone
    #[arg(long, conflicts_with_all = ["seed", "board"])]
    pub(crate) daily: bool,

    /// Start from a position: "2 0 0/0 4 0/0 0 0"
    #[arg(long, value_name = "ROWS", value_parser = board)]
    pub(crate) board: Option<Board>,

    /// Start a new game rather than resume
    #[arg(long)]
    pub(crate) new: bool,

    /// Keep the game in FILE, and resume it from there
    #[arg(long, value_name = "FILE", conflicts_with = "no_save")]
    pub(crate) save: Option<PathBuf>,

    /// Read and write nothing
    #[arg(long, global = true)]
    pub(crate) no_save: bool,

    /// Where games and scores live
    #[arg(long, global = true, value_name = "DIR", env = "TWENTY48_DATA_DIR", hide_env = true)]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    data_dir: Option<OsString>,

    /// How hard the solver thinks
    #[arg(long, global = true, value_name = "LEVEL", default_value = "normal", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["quick", "normal", "deep"]).map(effort))]
    pub(crate) effort: Effort,

    /// Print version
    #[arg(short = 'V', visible_short_alias = 'v', long, action = ArgAction::Version)]
    version: (),

    #[command(subcommand)]
    pub(crate) task: Option<Task>,
}

#[derive(Subcommand)]
pub(crate) enum Task {
    /// Show the best games and the win rate
    Scores(Report),
    /// List every stored game
    Games(Report),
    /// Watch a game again
    Replay {
        /// A saved game [default: the latest]
        file: Option<PathBuf>,
    },
    /// Find where a game went wrong
    Review {
        /// A saved game [default: the latest]
        file: Option<PathBuf>,
        #[command(flatten)]
        report: Report,
    },
    /// Let the solver play many games, from --seed on
    Simulate {
        /// How many games, up to 10000000
        #[arg(long, value_name = "N", default_value_t = 10)]
        #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
        games: u32,
        /// How many at once, up to 1024 [default: one a core]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
        jobs: Option<u16>,
        #[command(flatten)]
        report: Report,
    },
    /// Print a shell completion script
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub(crate) struct Report {
    /// How to print
    // A string, as clap shares this value with plain mode's option of the same name.
    #[arg(long, default_value = "text", value_parser = ["text", "json"], ignore_case = true)]
    format: String,
}

impl Report {
    pub(crate) fn is_json(&self) -> bool {
        self.format.eq_ignore_ascii_case("json")
    }
}

impl Options {
    /// The data folder, unless there is none or `--no-save` forbids it. It may not exist yet.
    pub fn data_dir(&self) -> Option<PathBuf> {
        use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};
        let chosen = self.data_dir.as_ref().filter(|dir| !dir.is_empty()).map(PathBuf::from);
        let usual = || Some(choose_native_strategy().ok()?.data_dir().join("twenty48"));
        chosen.or_else(usual).filter(|_| !self.no_save)
    }

    pub(crate) fn store(&self) -> Option<Store> {
        self.data_dir().map(Store::new)
    }
}

fn size(text: &str) -> Result<usize, &'static str> {
    let size = text.trim().parse().ok().filter(|size| Board::SIZES.contains(size));
    size.ok_or("the size is a number from 3 to 8")
}

fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

fn board(text: &str) -> Result<Board, twenty48_core::BoardError> {
    Ok(*Position::from_board(text.parse()?, 0)?.board())
}

fn effort(name: String) -> Effort {
    match name.to_ascii_lowercase().as_str() {
        "quick" => Effort::Quick,
        "deep" => Effort::Deep,
        _ => Effort::Normal,
    }
}
