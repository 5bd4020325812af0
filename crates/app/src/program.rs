//! From the command line to the exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{ArgMatches, Args, FromArgMatches};

use crate::options::Task;
use crate::{Error, Options, printable, report};

/// The whole of a front-end's `main`.
///
/// `command` holds the program's name and its own options; the shared ones are added here.
/// Subcommands that only print are answered here too. For a game or a replay, `play` is called.
pub fn main(
    command: clap::Command,
    play: impl FnOnce(&Options, &ArgMatches) -> Result<(), Error>,
) -> ExitCode {
    // Adding the options would replace it with their doc comment.
    let about = command.get_about().cloned().unwrap_or_default();
    let command = Options::augment_args(command.version(env!("CARGO_PKG_VERSION"))).about(about);
    let (message, status) = match dispatch(command, play) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Error::Usage(message)) => (message, 2),
        Err(error) => (error.to_string(), 1),
    };
    let lines: Vec<String> = message.lines().map(printable).collect();
    // Not `eprintln!`, which panics when the terminal has gone.
    let _ = writeln!(io::stderr(), "error: {}", lines.join("\n"));
    ExitCode::from(status)
}

fn dispatch(
    mut command: clap::Command,
    play: impl FnOnce(&Options, &ArgMatches) -> Result<(), Error>,
) -> Result<(), Error> {
    let usage = |error: clap::Error| {
        Error::Usage(error.to_string().trim_start_matches("error: ").to_owned())
    };
    let matches = match command.try_get_matches_from_mut(std::env::args_os()) {
        Ok(matches) => matches,
        Err(error) if error.use_stderr() => return Err(usage(error)),
        Err(help_or_version) => return Ok(help_or_version.print()?),
    };
    let options = Options::from_arg_matches(&matches).map_err(usage)?;
    let picks_a_game =
        options.daily || options.new || options.board.is_some() || options.save.is_some();
    if let Some(task) = matches.subcommand_name().filter(|_| picks_a_game) {
        let message = format!("--daily, --new, --board and --save cannot be used with '{task}'");
        return Err(Error::Usage(message));
    }

    let mut out = Vec::new();
    match &options.task {
        None | Some(Task::Replay { .. }) => return play(&options, &matches),
        Some(Task::Scores(report)) => report::scores(&options, report, &mut out)?,
        Some(Task::Games(report)) => report::games(&options, report, &mut out)?,
        Some(Task::Review { file, report }) => {
            report::review(&options, file.as_deref(), report, &mut out)?;
        }
        Some(Task::Simulate { games, jobs, report }) => {
            report::simulate(&options, *games, *jobs, report, &mut out)?;
        }
        Some(Task::Completions { shell }) => {
            let name = command.get_name().to_owned();
            clap_complete::generate(*shell, &mut command, name, &mut out);
        }
        Some(Task::Man) => clap_mangen::Man::new(command).render(&mut out)?,
    }
    Ok(io::stdout().write_all(&out)?)
}
