//! The man page: one page, with every subcommand in it.

use clap::{Arg, Command};
use roff::{Roff, bold, roman};

const REFERENCE: &str = "\
Environment:
  XDG_DATA_HOME  where the data folder is on Linux, unless --data-dir says otherwise
  NO_COLOR  turns colour off, if it is set and not empty
Files:
  DATA  the data folder: twenty48 in ~/.local/share on Linux, in ~/Library/Application Support on macOS, and in %APPDATA% on Windows
  DATA/games/4x4/*.2048  one game each, as a text record; each size has a folder
  DATA/games/4x4/dates.txt  when each game was played
  DATA/games/4x4/*.cache  safe to delete
  DATA/theme  the theme last chosen
Exit status:
  0  all is well, or the reader of the output went away
  1  a file or the terminal failed
  2  the command line was wrong";

pub(crate) fn page(mut command: Command, sections: &str) -> String {
    command.build();
    let (name, mut page) = (command.get_name(), Roff::new());
    let version = format!("{name} {}", command.get_version().unwrap_or_default());
    page.control("TH", [name.to_uppercase().as_str(), "1", " ", &version]);
    page.control("SH", ["NAME"])
        .text([roman(format!("{name} - {}", about(&command)))]);
    page.control("SH", ["SYNOPSIS"])
        .text([bold(name), roman(" [OPTIONS] [SUBCOMMAND]")]);
    page.control("SH", ["DESCRIPTION"]).text([roman(
        "Slide the tiles, and merge equal ones to make 2048. With no subcommand, this plays: at a \
         terminal it resumes the last game under way, and saves every move.",
    )]);
    page.control("SH", ["OPTIONS"]);
    command
        .get_arguments()
        .for_each(|option| describe(&mut page, option));

    page.control("SH", ["SUBCOMMANDS"]);
    for task in command.get_subcommands() {
        page.control("SS", [task.get_name()])
            .text([roman(about(task))]);
        let is_own = |option: &&Arg| !option.is_global_set() && option.get_id() != "help";
        task.get_arguments()
            .filter(is_own)
            .for_each(|option| describe(&mut page, option));
    }

    let variables = command.get_arguments().filter_map(|option| {
        Some(format!(
            "\n  {}  the default for --{}",
            option.get_env()?.display(),
            option.get_long()?
        ))
    });
    let reference = REFERENCE.replacen(':', &format!(":{}", variables.collect::<String>()), 1);
    let examples = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    for line in [sections, &reference, &examples]
        .into_iter()
        .flat_map(str::lines)
    {
        match (line.strip_suffix(':'), line.trim_start().split_once("  ")) {
            (_, Some((term, meaning))) => define(&mut page, term, meaning.trim_start()),
            (Some(heading), _) => _ = page.control("SH", [heading.to_uppercase().as_str()]),
            _ => _ = page.control("PP", []).text([roman(line.trim())]),
        }
    }
    page.render()
}

fn about(command: &Command) -> String {
    command
        .get_about()
        .map(ToString::to_string)
        .unwrap_or_default()
}

fn describe(page: &mut Roff, option: &Arg) {
    let short = option
        .get_short()
        .map(|short| format!("-{short}, "))
        .unwrap_or_default();
    let mut meaning = option
        .get_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    if option.get_action().takes_values() {
        let values = option.get_possible_values();
        let values: Vec<&str> = values
            .iter()
            .filter(|v| !v.is_hide_set())
            .map(|v| v.get_name())
            .collect();
        if !values.is_empty() {
            meaning += &format!(" [one of: {}]", values.join(", "));
        }
        for default in option.get_default_values() {
            meaning += &format!(" [default: {}]", default.display());
        }
    }
    define(page, &format!("{short}{option}"), meaning.trim_start());
}

fn define(page: &mut Roff, term: &str, meaning: &str) {
    page.control("TP", [])
        .text([bold(term)])
        .text([roman(meaning)]);
}
