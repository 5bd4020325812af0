//! Writes the man page. It is one page, with every subcommand in it.
//!
//! Options and subcommands come from clap. The other sections are written in a small layout:
//!
//! ```text
//! Heading:
//!   term  its meaning, after two or more spaces
//! ```

use clap::{Arg, Command};
use roff::{Roff, bold, roman};

/// The paragraphs that introduce the game, and the words that the rest of the page uses.
const DESCRIPTION: [&str; 3] = [
    "2048 is a puzzle of numbered tiles on a square board. A move slides all the tiles up, down, \
     left or right. Two equal tiles that meet merge into their sum, and then a new tile appears. \
     You win by making a 2048, and the game ends when nothing can move.",
    "With no subcommand, this program starts a game. At a terminal it continues your last \
     unfinished game, and saves every move.",
    "It can also coach you. A review lists the mistakes in a game, each with a better move. Your \
     habit is the kind of mistake that you keep making. In a practice you play again from just \
     before a mistake, and a drill is a quiz on your mistakes. The guard holds a mistake back \
     before you make it.",
];

/// The environment variables that are not the default of some option.
const OTHER_VARIABLES: &str =
    "  XDG_DATA_HOME  where the data folder is on Linux, unless --data-dir says otherwise
  NO_COLOR  turns colour off, if it is set and not empty";

const FILES_AND_EXIT_STATUS: &str = "\
Files:
  DATA  the data folder: twenty48 in ~/.local/share on Linux, in ~/Library/Application Support \
    on macOS, and in %APPDATA% on Windows
  DATA/games/4x4/*.2048  one saved game each, as text; each size of board has a folder
  DATA/games/4x4/dates.txt  when each game was played
  DATA/games/4x4/*.cache  results kept to save time; safe to delete
  DATA/answers.txt  your answers in drills and lessons
  DATA/theme  the colours that you last chose
Exit status:
  0  all is well, or the program that was reading the output stopped
  1  a file or the terminal could not be read or written
  2  the command line was wrong";

/// Returns the page in roff. `sections` are the front-end's own, in the layout described above.
pub(crate) fn page(mut command: Command, sections: &str) -> String {
    command.build();
    let mut page = Roff::new();
    add_introduction(&mut page, &command);
    page.control("SH", ["OPTIONS"]);
    for option in command.get_arguments() {
        describe(&mut page, option);
    }
    add_subcommands(&mut page, &command);
    add_sections(&mut page, sections);
    add_sections(&mut page, &environment(&command));
    add_sections(&mut page, FILES_AND_EXIT_STATUS);
    if let Some(examples) = command.get_after_help() {
        add_sections(&mut page, &examples.to_string());
    }
    page.render()
}

fn add_introduction(page: &mut Roff, command: &Command) {
    let name = command.get_name();
    let version = format!("{name} {}", command.get_version().unwrap_or_default());
    page.control("TH", [name.to_uppercase().as_str(), "1", " ", &version]);
    page.control("SH", ["NAME"])
        .text([roman(format!("{name} - {}", about(command)))]);
    page.control("SH", ["SYNOPSIS"])
        .text([bold(name), roman(" [OPTIONS] [SUBCOMMAND]")]);
    page.control("SH", ["DESCRIPTION"]);
    for paragraph in DESCRIPTION {
        page.control("PP", []).text([roman(paragraph)]);
    }
}

fn add_subcommands(page: &mut Roff, command: &Command) {
    page.control("SH", ["SUBCOMMANDS"]);
    for subcommand in command.get_subcommands() {
        page.control("SS", [subcommand.get_name()])
            .text([roman(about(subcommand))]);
        for option in subcommand.get_arguments() {
            // The options that every subcommand has are described once, under OPTIONS.
            if !option.is_global_set() && option.get_id() != "help" {
                describe(page, option);
            }
        }
    }
}

/// Returns the section about environment variables, in the layout described above.
fn environment(command: &Command) -> String {
    let mut section = String::from("Environment:\n");
    for option in command.get_arguments() {
        if let (Some(variable), Some(long)) = (option.get_env(), option.get_long()) {
            section += &format!("  {}  the default for --{long}\n", variable.display());
        }
    }
    section + OTHER_VARIABLES
}

/// Adds text in the layout described above. Any other line becomes a paragraph.
fn add_sections(page: &mut Roff, sections: &str) {
    for line in sections.lines() {
        if let Some((term, meaning)) = line.trim_start().split_once("  ") {
            define(page, term, meaning.trim_start());
        } else if let Some(heading) = line.strip_suffix(':') {
            page.control("SH", [heading.to_uppercase().as_str()]);
        } else {
            page.control("PP", []).text([roman(line.trim())]);
        }
    }
}

fn about(command: &Command) -> String {
    command
        .get_about()
        .map(ToString::to_string)
        .unwrap_or_default()
}

/// Adds an option, with its help, its possible values and its default.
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
            .filter(|value| !value.is_hide_set())
            .map(|value| value.get_name())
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
