//! The command line that all front-ends share.

use std::{ffi::OsString, path::PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, Subcommand};
use twenty48_core::{Board, Position};
use twenty48_solver::{Effort, Level};

use crate::{Format, Library};

pub(crate) const DEFAULT_SIZE: usize = 4;
const LEVELS: [Level; 4] = [Level::Beginner, Level::Casual, Level::Good, Level::Solver];

/// The options of every front-end, parsed.
#[derive(Args, Debug)]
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
    #[arg(long, value_name = "ROWS", value_parser = board, allow_hyphen_values = true)]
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
    #[arg(
        long,
        global = true,
        value_name = "DIR",
        env = "TWENTY48_DATA_DIR",
        hide_env = true
    )]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    data_dir: Option<OsString>,

    #[arg(skip)]
    pub(crate) data_dir_is_typed: bool,

    /// How hard the solver thinks
    #[arg(
        long,
        global = true,
        value_name = "EFFORT",
        default_value = "normal",
        ignore_case = true
    )]
    #[arg(value_parser = PossibleValuesParser::new(["quick", "normal", "deep"]).map(effort))]
    pub(crate) effort: Effort,

    /// Who plays on, for risks and advice [default: a review finds yours]
    #[arg(
        long,
        global = true,
        env = "TWENTY48_LEVEL",
        hide_env = true,
        ignore_case = true
    )]
    #[arg(value_parser = level_names())]
    level: Option<String>,

    /// Print version
    #[arg(short = 'V', visible_short_alias = 'v', long, action = ArgAction::Version)]
    version: (),

    #[command(subcommand)]
    pub(crate) task: Option<Task>,
}

#[derive(Subcommand, Debug)]
pub(crate) enum Task {
    /// Show the best games and the win rate
    Scores(Report),
    /// List every stored game, with its number
    Games(Report),
    /// Play on in a stored game
    Resume(GameName),
    /// Watch a game again, or one from 2048verse.com
    Replay(GameName),
    /// Find where a game went wrong
    Review {
        #[command(flatten)]
        name: GameName,
        #[command(flatten)]
        report: Report,
    },
    /// Let the solver play many games, from --seed on
    Simulate {
        #[command(flatten)]
        simulation: Simulation,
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

#[derive(Args, Debug)]
pub(crate) struct GameName {
    /// A number from 'games', 'best', a file, or - for stdin (not to resume) [default: the latest]
    pub(crate) game: Option<PathBuf>,
}

#[derive(Args, Debug)]
pub(crate) struct Simulation {
    /// How many games, up to 10000000
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub(crate) games: u32,
    /// How many at once, up to 1024 [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) jobs: Option<u16>,
    /// Stop each game after this many moves [default: 10000 from 6x6 up, else none]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) max_moves: Option<u64>,
}

#[derive(Args, Debug)]
pub(crate) struct Report {
    /// Tables and drawings, sentences, or JSON
    // A string, as clap shares this value with plain mode's option of the same name.
    #[arg(long, default_value = "text", value_parser = ["text", "words", "json"], ignore_case = true)]
    format: String,
}

impl Report {
    pub(crate) fn format(&self) -> Format {
        Format::named(&self.format)
    }
}

impl Task {
    /// Whether a global option can make a difference. A front-end's own are for play and replay.
    pub(crate) fn heeds(&self, option: &str) -> bool {
        let (plays, by_size) = match self {
            Self::Completions { .. } | Self::Man => return false,
            Self::Simulate { .. } => {
                return matches!(option, "size" | "seed" | "effort" | "level" | "format");
            }
            Self::Scores(_) | Self::Games(_) => {
                return matches!(option, "size" | "data_dir" | "no_save" | "format");
            }
            Self::Resume(_) => return option != "seed",
            Self::Replay(name) => (true, name.depends_on_size()),
            Self::Review { name, .. } => (false, name.depends_on_size()),
        };
        match option {
            "seed" => false,
            "size" => by_size,
            "data_dir" | "no_save" | "effort" | "level" | "format" | "color" => true,
            _ => plays,
        }
    }
}

impl GameName {
    fn depends_on_size(&self) -> bool {
        self.game
            .as_ref()
            .is_none_or(|name| name.as_os_str().eq_ignore_ascii_case("best"))
    }
}

impl Options {
    /// The data folder, unless there is none or `--no-save` forbids it. It may not exist yet.
    pub fn data_dir(&self) -> Option<PathBuf> {
        use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};
        let chosen = self
            .data_dir
            .as_ref()
            .filter(|dir| !dir.is_empty())
            .map(PathBuf::from);
        let usual = || Some(choose_native_strategy().ok()?.data_dir().join("twenty48"));
        chosen.or_else(usual).filter(|_| !self.no_save)
    }

    /// Whether [`session`](Self::session) will read a replay from the standard input.
    pub fn replays_stdin(&self) -> bool {
        matches!(&self.task, Some(Task::Replay(GameName { game: Some(name) })) if name.as_os_str() == "-")
    }

    pub(crate) fn level(&self) -> Option<Level> {
        let name = self.level.as_deref()?;
        LEVELS
            .into_iter()
            .find(|level| name.eq_ignore_ascii_case(level.name()))
    }

    pub(crate) fn library(&self) -> Option<Library> {
        self.data_dir().map(Library::new)
    }

    pub(crate) fn wants_size(&self, size: usize) -> bool {
        self.size.is_none_or(|wanted| wanted == size)
    }
}

fn size(text: &str) -> Result<usize, &'static str> {
    let size = text
        .trim()
        .parse()
        .ok()
        .filter(|size| Board::SIZES.contains(size));
    size.ok_or("the size is a number from 3 to 8")
}

fn seed(text: &str) -> Result<u64, String> {
    text.trim()
        .parse()
        .map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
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

fn level_names() -> PossibleValuesParser {
    let names = LEVELS.map(|level| PossibleValue::new(level.name()));
    // An environment variable that is set but empty.
    PossibleValuesParser::new(names.into_iter().chain([PossibleValue::new("").hide(true)]))
}
