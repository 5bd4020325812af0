//! Runs a front-end's `main`: parses the command line, answers the subcommands that only print, and
//! turns an error into a message and an exit status.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::OnceLock;

use anstream::{AutoStream, ColorChoice};
use clap::error::ContextKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, FromArgMatches};
use twenty48_core::Board;

use crate::coach::Ask;
use crate::error::warn;
use crate::options::Task;
use crate::{Error, Options, completions, manual, printable};

/// Returns the name that the program was started by, without its folder and `.exe`.
pub fn called_name() -> &'static str {
    static NAME: OnceLock<String> = OnceLock::new();
    NAME.get_or_init(|| {
        let path = PathBuf::from(std::env::args_os().next().unwrap_or("twenty48".into()));
        printable(&path.file_stem().unwrap_or_default().to_string_lossy())
    })
}

/// Does all the work of a front-end's `main`, and returns the exit status.
///
/// `command` holds the program's name, version and own options; the shared ones are added here.
/// Subcommands that only print are answered here too. For a game or a replay, `play` is called.
pub fn main(
    command: clap::Command,
    play: impl FnOnce(&Options, &ArgMatches) -> Result<(), Error>,
) -> ExitCode {
    main_with_manual(command, String::new, play)
}

/// Does the same as [`main`], and adds `sections` to the man page.
///
/// A section is written like clap's `after_help`: a heading that ends in a colon, then lines that
/// are indented and each hold a term, two spaces or more, and its meaning.
pub fn main_with_manual(
    command: clap::Command,
    sections: impl FnOnce() -> String,
    play: impl FnOnce(&Options, &ArgMatches) -> Result<(), Error>,
) -> ExitCode {
    // A write past the limit on file size raises SIGXFSZ, which ends the process. With a handler
    // for the signal, the write just fails, and the player can be told.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    // Adding the shared options replaces the program's description with the doc comment of
    // `Options`, so the description is put back afterwards.
    let about = command.get_about().cloned().unwrap_or_default();
    let command = match command.get_version() {
        Some(_) => command,
        None => command.version(concat!(
            "(built on twenty48 ",
            env!("CARGO_PKG_VERSION"),
            ")"
        )),
    };
    let command = Options::augment_args(command).about(about);
    let error = match dispatch(command, sections, play) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Error::Io(error)) if reader_has_gone(&error) => return ExitCode::SUCCESS,
        Err(error) => error,
    };
    let lines: Vec<String> = error.to_string().lines().map(printable).collect();
    // `eprintln!` would panic if the terminal has gone.
    let _ = writeln!(io::stderr(), "error: {}", lines.join("\n"));
    match error {
        Error::Usage(_) => ExitCode::from(2),
        _ => ExitCode::from(1),
    }
}

/// Returns whether the output was closed at its other end, as by `| head`. The program does not
/// count that as a failure.
fn reader_has_gone(error: &io::Error) -> bool {
    use ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, NotConnected};
    matches!(
        error.kind(),
        BrokenPipe | ConnectionReset | ConnectionAborted | NotConnected
    )
}

/// Parses the command line, and then calls `play` or prints what a subcommand asks for.
fn dispatch(
    command: clap::Command,
    sections: impl FnOnce() -> String,
    play: impl FnOnce(&Options, &ArgMatches) -> Result<(), Error>,
) -> Result<(), Error> {
    let name = command.get_name().to_owned();
    let mut command = command.bin_name(name);
    let mut command_without_theme = without_positionals(&command);
    let matches = match command.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => {
            return Err(usage_error(most_helpful_error(
                error,
                command_without_theme,
            )));
        }
        Err(help_or_version) => return Ok(help_or_version.print()?),
    };
    let mut options = Options::from_arg_matches(&matches).map_err(usage_error)?;
    options.data_dir_is_typed = is_typed(&matches, "data_dir");
    options.board_warning = board_warning(&matches);
    let Some(task) = &options.task else {
        return play(&options, &matches);
    };
    check_options(&command, &matches, task)?;

    let text = match task {
        Task::Replay(_) | Task::Resume(_) | Task::Drill(_) | Task::Learn { .. } => {
            return play(&options, &matches);
        }
        Task::Scores(output) => options.list_games(Ask::Scores, output.format())?,
        Task::Games(output) => options.list_games(Ask::Games, output.format())?,
        Task::Review { names, all, output } => {
            let text = options.review(&names.games, *all, output.format())?;
            let mut out = AutoStream::new(io::stdout(), color(&command, &matches));
            return Ok(out.write_all(text.as_bytes())?);
        }
        Task::Simulate { simulation, output } => simulation
            .run(&options, output.format())?
            .say(output.format()),
        Task::Completions { shell } => completions::script(*shell, &mut command_without_theme),
        Task::Man => manual::page(command, &sections()),
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn usage_error(error: clap::Error) -> Error {
    // `main_with_manual` adds the same prefix to every error.
    Error::Usage(error.to_string().trim_start_matches("error: ").to_owned())
}

/// Chooses what to say about a wrong command line.
///
/// clap takes a mistyped subcommand for an unknown theme. So unless `error` suggests a theme, the
/// line is parsed again without one, to see whether clap then suggests a subcommand.
fn most_helpful_error(error: clap::Error, command_without_theme: clap::Command) -> clap::Error {
    if error.get(ContextKind::SuggestedValue).is_some() {
        return error;
    }
    match command_without_theme.try_get_matches() {
        Err(other) if other.get(ContextKind::SuggestedSubcommand).is_some() => other,
        _ => error,
    }
}

/// Returns a copy of `command` that has no positional arguments.
///
/// A front-end may take a theme as its first word. That argument hides the subcommands from clap's
/// suggestions and from zsh's completion, so those use this copy.
fn without_positionals(command: &clap::Command) -> clap::Command {
    let options = command
        .get_arguments()
        .filter(|option| !option.is_positional());
    let bare = clap::Command::new(called_name())
        .args(options)
        .subcommands(command.get_subcommands());
    bare.version("").disable_version_flag(true)
}

/// Returns a warning if `--board` may not be the board that the player meant. That depends on the
/// text as it was typed, which the parsed options no longer have.
fn board_warning(matches: &ArgMatches) -> Option<&'static str> {
    let text = matches.get_raw("board")?.next_back()?;
    Board::parse_warning(&text.to_string_lossy())
}

/// Returns whether `option` was on the command line, and is not a default or from the environment.
fn is_typed(matches: &ArgMatches, option: &str) -> bool {
    matches.value_source(option) == Some(ValueSource::CommandLine)
}

/// Checks the options that were given with the subcommand `task`. An option that chooses a game is
/// an error, and any other that `task` does not use gets a warning.
fn check_options(command: &clap::Command, matches: &ArgMatches, task: &Task) -> Result<(), Error> {
    let name = matches.subcommand_name().unwrap_or_default();
    let game_options = ["daily", "new", "board", "save"];
    if game_options.iter().any(|option| is_typed(matches, option)) {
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
    let has_option = command
        .get_arguments()
        .any(|option| option.get_id() == "color");
    if !has_option {
        return ColorChoice::Never;
    }
    let values = matches.try_get_raw("color").ok().flatten();
    match values.and_then(|mut values| values.next()) {
        Some(when) if when.eq_ignore_ascii_case("always") => ColorChoice::Always,
        Some(when) if when.eq_ignore_ascii_case("never") => ColorChoice::Never,
        _ => ColorChoice::Auto,
    }
}
