//! From the command line to the exit status.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;

use anstream::{AutoStream, ColorChoice};
use clap::error::ContextKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, FromArgMatches};

use crate::options::Task;
use crate::text::warn;
use crate::{Error, Options, completions, manual, printable, report};

/// The name that the program was started by, without its folder and `.exe`.
pub fn called_name() -> &'static str {
    static NAME: OnceLock<String> = OnceLock::new();
    NAME.get_or_init(|| {
        let path = PathBuf::from(std::env::args_os().next().unwrap_or("twenty48".into()));
        printable(&path.file_stem().unwrap_or_default().to_string_lossy())
    })
}

/// The whole of a front-end's `main`.
///
/// `command` holds the program's name, version and own options; the shared ones are added here.
/// Subcommands that only print are answered here too. For a game or a replay, `play` is called.
pub fn main(
    command: clap::Command,
    play: impl FnOnce(&Options, &ArgMatches) -> Result<(), Error>,
) -> ExitCode {
    main_with_manual(command, String::new, play)
}

/// As [`main`], with more sections for the man page.
///
/// They are written as `after_help` is: a line that ends in a colon, then indented lines that
/// each hold a term, two spaces or more, and its meaning.
pub fn main_with_manual(
    command: clap::Command,
    sections: impl FnOnce() -> String,
    play: impl FnOnce(&Options, &ArgMatches) -> Result<(), Error>,
) -> ExitCode {
    // With a handler, a file-size limit fails the write where it would end the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    // Adding the options would replace it with their doc comment.
    let about = command.get_about().cloned().unwrap_or_default();
    let command = match command.get_version() {
        Some(_) => command,
        None => command.version(concat!(
            "(built on twenty48 ",
            env!("CARGO_PKG_VERSION"),
            ")"
        )),
    };
    let (message, status) =
        match dispatch(Options::augment_args(command).about(about), sections, play) {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Error::Io(error)) if reader_has_gone(&error) => return ExitCode::SUCCESS,
            Err(Error::Usage(message)) => (message, 2),
            Err(error) => (error.to_string(), 1),
        };
    let lines: Vec<String> = message.lines().map(printable).collect();
    // Not `eprintln!`, which panics when the terminal has gone.
    let _ = writeln!(io::stderr(), "error: {}", lines.join("\n"));
    ExitCode::from(status)
}

fn reader_has_gone(error: &io::Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, NotConnected};
    matches!(
        error.kind(),
        BrokenPipe | ConnectionReset | ConnectionAborted | NotConnected
    )
}

fn dispatch(
    command: clap::Command,
    sections: impl FnOnce() -> String,
    play: impl FnOnce(&Options, &ArgMatches) -> Result<(), Error>,
) -> Result<(), Error> {
    let usage = |error: clap::Error| {
        Error::Usage(error.to_string().trim_start_matches("error: ").to_owned())
    };
    let name = command.get_name().to_owned();
    let mut command = command.bin_name(name);
    let mut with_no_theme = without_positionals(&command);
    let matches = match command.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => {
            let other = with_no_theme.try_get_matches().err();
            let is_typo =
                |other: &clap::Error| other.get(ContextKind::SuggestedSubcommand).is_some();
            return Err(usage(
                other
                    .filter(is_typo)
                    .filter(|_| !is_near_theme(&error))
                    .unwrap_or(error),
            ));
        }
        Err(help_or_version) => return Ok(help_or_version.print()?),
    };
    let mut options = Options::from_arg_matches(&matches).map_err(usage)?;
    options.data_dir_is_typed = is_typed(&matches, "data_dir");
    let Some(task) = &options.task else {
        warn_of_board(&matches);
        return play(&options, &matches);
    };
    check_options(&command, &matches, task)?;

    let text = match task {
        Task::Replay(_) | Task::Resume(_) | Task::Drill(_) => return play(&options, &matches),
        Task::Scores(how) => report::scores(&options.listing()?, options.size, how.format()),
        Task::Games(how) => report::games(&options.listing()?, options.size, how.format()),
        Task::Review {
            names,
            all,
            report: how,
        } => {
            let layout = report::Layout {
                format: how.format(),
                lists_all: *all,
                is_in_game: false,
            };
            let text = options.review(&names.games, layout)?;
            let mut out = AutoStream::new(io::stdout(), color(&command, &matches));
            return Ok(out.write_all(text.as_bytes())?);
        }
        Task::Simulate {
            simulation,
            report: how,
        } => report::simulation(&simulation.run(&options, how.format())?, how.format()),
        Task::Completions { shell } => completions::script(*shell, &mut with_no_theme),
        Task::Man => manual::page(command, &sections()),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// A front-end may take a theme as its first word. That hides the subcommands from clap's
/// suggestions, and from zsh's completion.
fn without_positionals(command: &clap::Command) -> clap::Command {
    let options = command
        .get_arguments()
        .filter(|option| !option.is_positional());
    let bare = clap::Command::new(called_name())
        .args(options)
        .subcommands(command.get_subcommands());
    bare.version("").disable_version_flag(true)
}

/// Tells the player if `--board` may not be the board that they meant.
fn warn_of_board(matches: &ArgMatches) {
    for text in matches.get_raw("board").into_iter().flatten() {
        if let Some(warning) = twenty48_core::Board::parse_warning(&text.to_string_lossy()) {
            warn(warning);
        }
    }
}

fn is_near_theme(error: &clap::Error) -> bool {
    error.get(ContextKind::SuggestedValue).is_some()
}

fn is_typed(matches: &ArgMatches, option: &str) -> bool {
    matches.value_source(option) == Some(ValueSource::CommandLine)
}

/// Refuses the options that choose a game, and warns of the others that `task` has no use for.
fn check_options(command: &clap::Command, matches: &ArgMatches, task: &Task) -> Result<(), Error> {
    let name = matches.subcommand_name().unwrap_or_default();
    if ["daily", "new", "board", "save"]
        .iter()
        .any(|option| is_typed(matches, option))
    {
        let message = format!("--daily, --new, --board and --save cannot be used with '{name}'");
        return Err(Error::Usage(message));
    }
    for option in command.get_arguments() {
        let id = option.get_id().as_str();
        if is_typed(matches, id) && !task.heeds(id) {
            let shown = option
                .get_long()
                .map_or(option.to_string(), |long| format!("--{long}"));
            warn(&format!("{shown} has no effect on '{name}'"));
        }
    }
    Ok(())
}

/// Returns what the front-end's `--color` says. A front-end without that option gets no colour.
fn color(command: &clap::Command, matches: &ArgMatches) -> ColorChoice {
    if !command
        .get_arguments()
        .any(|option| option.get_id() == "color")
    {
        return ColorChoice::Never;
    }
    match matches
        .try_get_raw("color")
        .ok()
        .flatten()
        .and_then(|mut values| values.next())
    {
        Some(when) if when.eq_ignore_ascii_case("always") => ColorChoice::Always,
        Some(when) if when.eq_ignore_ascii_case("never") => ColorChoice::Never,
        _ => ColorChoice::Auto,
    }
}
