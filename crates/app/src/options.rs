//! Defines the options and subcommands that all front-ends share.
//!
//! clap prints the doc comments of options and subcommands as `--help`, so those are written for
//! players.

use std::{ffi::OsString, path::PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, Subcommand};
use twenty48_core::{Board, Position};
use twenty48_solver::{Effort, Level};
use twenty48_store::Library;

use crate::Format;
use crate::coach::{LEVELS, Lesson};

/// The number of cells along a side of the board, unless `--size` is given. It is the original
/// game's.
pub(crate) const DEFAULT_SIZE: usize = 4;

/// The options of every front-end, parsed.
#[derive(Args, Debug)]
#[command(disable_version_flag = true)]
pub struct Options {
    /// How many cells wide and high the board is, 3 to 8 [default: 4]
    #[arg(long, global = true, value_name = "N", value_parser = parse_size)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) size: Option<usize>,

    /// A number that decides the new tiles, so that a game can be played again
    #[arg(long, global = true, value_name = "N", value_parser = parse_seed)]
    #[arg(allow_negative_numbers = true)]
    pub(crate) seed: Option<u64>,

    /// Play today's game, which has the same tiles for everyone
    #[arg(long, conflicts_with_all = ["seed", "board"])]
    pub(crate) daily: bool,

    /// Start from these tiles, with / between rows and 0 for empty: "2 0 0/0 4 0/0 0 0"
    #[arg(long, value_name = "ROWS", value_parser = parse_board, allow_hyphen_values = true)]
    pub(crate) board: Option<Board>,

    /// Start a new game, rather than continue your last one
    #[arg(long)]
    pub(crate) new: bool,

    /// Save the game in FILE, or continue the game that is already there
    #[arg(long, value_name = "FILE", conflicts_with = "no_save")]
    pub(crate) save: Option<PathBuf>,

    /// Save nothing, and ignore your saved games and scores
    #[arg(long, global = true)]
    pub(crate) no_save: bool,

    /// The folder in which your games and scores are saved
    #[arg(
        long,
        global = true,
        value_name = "DIR",
        env = "TWENTY48_DATA_DIR",
        hide_env = true
    )]
    #[arg(value_hint = clap::ValueHint::DirPath)]
    data_dir: Option<OsString>,

    /// Whether `--data-dir` was on the command line, and did not come from the environment.
    #[arg(skip)]
    pub(crate) data_dir_is_typed: bool,

    /// A warning for the player, if `--board` may not be the board that they meant.
    #[arg(skip)]
    pub(crate) board_warning: Option<&'static str>,

    /// How long the computer thinks about each move
    #[arg(
        long,
        global = true,
        value_name = "EFFORT",
        default_value = "normal",
        ignore_case = true
    )]
    #[arg(value_parser = PossibleValuesParser::new(["quick", "normal", "deep"]).map(effort_named))]
    pub(crate) effort: Effort,

    /// The skill that advice is meant for; solver is the computer at its best [default: a review
    /// works out yours]
    #[arg(
        long,
        global = true,
        env = "TWENTY48_LEVEL",
        hide_env = true,
        ignore_case = true
    )]
    #[arg(value_parser = level_names())]
    level: Option<String>,

    /// Have the coach hold a mistake back before you make it, and say why
    #[arg(long, global = true)]
    pub(crate) guard: bool,

    /// Print version
    #[arg(short = 'V', visible_short_alias = 'v', long, action = ArgAction::Version)]
    version: (),

    #[command(subcommand)]
    pub(crate) task: Option<Task>,
}

#[derive(Subcommand, Debug)]
pub(crate) enum Task {
    /// Show your best scores, and how often you win
    Scores(Output),
    /// List your saved games, each with a number to choose it by
    Games(Output),
    /// Continue a saved game
    Resume(GameName),
    /// Watch a saved game again, or one from the website 2048verse.com
    Replay(GameName),
    /// Show your mistakes in one game or several, and the kind you keep making
    Review {
        #[command(flatten)]
        names: GameNames,
        /// List all the mistakes that were found, not only the first few
        #[arg(long)]
        all: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Take a quiz on your mistakes, from recent games or those you name; 'drill habit' keeps to
    /// the kind you keep making
    Drill(GameNames),
    /// Take a short course in strategy, from the first game to the 8192 tile
    Learn {
        /// A lesson's name or number [default: list the lessons]
        #[arg(value_parser = parse_lesson)]
        lesson: Option<Lesson>,
    },
    /// Let the computer play many games, and show how it did
    Simulate {
        #[command(flatten)]
        simulation: Simulation,
        #[command(flatten)]
        output: Output,
    },
    /// Print a script that lets your shell complete these commands with Tab
    Completions {
        /// The shell that you use
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in the form that the man command reads
    Man,
}

#[derive(Args, Debug)]
pub(crate) struct GameName {
    /// A game's number from the 'games' list, the word 'best', or a file; replay also takes - for
    /// piped input [default: your latest game]
    pub(crate) game: Option<PathBuf>,
}

#[derive(Args, Debug)]
pub(crate) struct GameNames {
    /// Each is a game's number from the 'games' list, the word 'best', the word 'recent' (your last
    /// ten), a file, a folder of games, or - for piped input
    #[arg(value_name = "GAME")]
    pub(crate) games: Vec<PathBuf>,
}

#[derive(Args, Debug)]
pub(crate) struct Simulation {
    /// How many games to play, up to 10000000
    #[arg(long, value_name = "N", default_value_t = 10)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    pub(crate) games: u32,
    /// How many games to play at once, up to 1024 [default: one for each processor core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) jobs: Option<u16>,
    /// Stop each game after this many moves [default: 10000 on 6x6 and larger, else no limit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub(crate) max_moves: Option<u64>,
}

#[derive(Args, Debug)]
pub(crate) struct Output {
    /// Tables and drawings (text), sentences for a screen reader (words), or data for programs
    /// (json)
    // The value is a string, because clap shares it with plain mode's option of the same name.
    #[arg(long, default_value = "text", value_parser = ["text", "words", "json"], ignore_case = true)]
    format: String,
}

impl Output {
    pub(crate) fn format(&self) -> Format {
        Format::named(&self.format)
    }
}

impl Task {
    /// Returns whether the global option with this clap id can affect this subcommand.
    pub(crate) fn heeds(&self, option: &str) -> bool {
        match self {
            Self::Completions { .. } | Self::Man => false,
            Self::Simulate { .. } => {
                matches!(option, "size" | "seed" | "effort" | "level" | "format")
            }
            Self::Scores(_) | Self::Games(_) => {
                matches!(option, "size" | "data_dir" | "no_save" | "format")
            }
            Self::Replay(_) if option == "guard" => false,
            Self::Replay(name) if option == "size" => depends_on_size(name.game.as_slice()),
            Self::Review { names, .. } if option == "size" => depends_on_size(&names.games),
            Self::Review { .. } => {
                matches!(
                    option,
                    "data_dir" | "no_save" | "effort" | "level" | "format" | "color"
                )
            }
            Self::Resume(_) | Self::Replay(_) => option != "seed",
            // These lead back to a game, so they heed what a game does.
            Self::Drill(_) | Self::Learn { .. } => true,
        }
    }
}

/// Returns whether `--size` helps to choose the games with these names.
fn depends_on_size(names: &[PathBuf]) -> bool {
    let is_chosen_by_size = |name: &PathBuf| {
        ["best", "recent"]
            .iter()
            .any(|word| name.as_os_str().eq_ignore_ascii_case(word))
    };
    names.is_empty() || names.iter().any(is_chosen_by_size)
}

impl Options {
    /// Returns the data folder, which may not exist yet. It is `None` with `--no-save`, and for a
    /// user who has no home folder.
    pub fn data_dir(&self) -> Option<PathBuf> {
        use etcetera::{BaseStrategy, base_strategy::choose_native_strategy};
        if self.no_save {
            return None;
        }
        match &self.data_dir {
            Some(chosen) if !chosen.is_empty() => Some(PathBuf::from(chosen)),
            _ => Some(choose_native_strategy().ok()?.data_dir().join("twenty48")),
        }
    }

    /// Returns whether [`session`](Self::session) or [`opening`](Self::opening) will read a
    /// game from the standard input.
    pub fn replays_stdin(&self) -> bool {
        let names = match &self.task {
            Some(Task::Replay(name)) => name.game.as_slice(),
            Some(Task::Drill(names)) => &names.games,
            _ => return false,
        };
        names.iter().any(|name| name.as_os_str() == "-")
    }

    /// Returns the seed that the player gave with `--seed`, if they did.
    pub fn chosen_seed(&self) -> Option<u64> {
        self.seed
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

    /// Returns whether `--size` allows a game of this size. Without that option, every size is
    /// allowed.
    pub(crate) fn wants_size(&self, size: usize) -> bool {
        self.size.is_none_or(|wanted| wanted == size)
    }
}

fn parse_size(text: &str) -> Result<usize, &'static str> {
    match text.trim().parse() {
        Ok(size) if Board::SIZES.contains(&size) => Ok(size),
        _ => Err("the size is a number from 3 to 8"),
    }
}

fn parse_seed(text: &str) -> Result<u64, String> {
    text.trim()
        .parse()
        .map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}

/// Reads a board, and refuses one that no game can start from.
fn parse_board(text: &str) -> Result<Board, twenty48_core::BoardError> {
    let position = Position::from_board(text.parse()?, 0)?;
    Ok(*position.board())
}

fn parse_lesson(text: &str) -> Result<Lesson, String> {
    let names = || Vec::from_iter(Lesson::all().map(Lesson::name)).join(", ");
    Lesson::named(text).ok_or_else(|| format!("the lessons are {}", names()))
}

fn effort_named(name: String) -> Effort {
    match name.to_ascii_lowercase().as_str() {
        "quick" => Effort::Quick,
        "deep" => Effort::Deep,
        _ => Effort::Normal,
    }
}

fn level_names() -> PossibleValuesParser {
    let names = LEVELS.map(|level| PossibleValue::new(level.name()));
    // The hidden empty name lets an environment variable that is set but empty count as unset.
    PossibleValuesParser::new(names.into_iter().chain([PossibleValue::new("").hide(true)]))
}
