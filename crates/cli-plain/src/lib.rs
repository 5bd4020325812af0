//! Plain mode: 2048 in lines of text, for people, screen readers and bots. It reads commands from
//! the standard input, and writes replies to the standard output.
//!
//! `lines` reads a line, `parse` works out what it asks for, and `input` turns that into a command
//! for the session. `renderer` then picks the reply, and `format` writes it.

mod format;
mod input;
mod lines;
mod parse;
mod paste;
mod renderer;

use std::io::{self, BufWriter, IsTerminal, StdinLock, StdoutLock, Write};
use std::process::ExitCode;

use clap::builder::PossibleValue;
use clap::{Arg, ArgMatches};
use twenty48_app::{Command, Error, Format, Options, called_name};

use crate::{format::Replies, lines::Lines, parse::Word};

/// The size of the output buffer, in bytes. It is as much as a Linux pipe holds, so that a bot
/// that sends many moves at once gets its replies in few writes.
const OUTPUT_BUFFER_SIZE: usize = 64 * 1024;

/// The front-end. It implements `Renderer` in renderer.rs, and `Input` in input.rs.
struct Plain {
    replies: Replies,
    out: BufWriter<StdoutLock<'static>>,
    lines: Lines<StdinLock<'static>>,
    /// The commands of the last line that have not been carried out yet.
    words: std::vec::IntoIter<Word>,
    /// Whether a person is typing, and so gets a prompt.
    prompt: bool,
    /// How many of the session's notices have been printed.
    notices_told: usize,
    /// Whether the player has been told of the current failure to save.
    told_not_saving: bool,
}

/// Does all the work of `main` for both of this crate's programs.
pub fn main() -> ExitCode {
    let name = called_name();
    let formats = [
        PossibleValue::new("text"),
        PossibleValue::new("words"),
        PossibleValue::new("json"),
        // The hidden empty name lets an environment variable that is set but empty count as unset.
        PossibleValue::new("").hide(true),
    ];
    let format = Arg::new("format")
        .long("format")
        .help(
            "A drawn board (text), sentences for a screen reader (words), \
             or data for programs (json)",
        )
        .value_name("FORMAT")
        .value_parser(formats)
        .env("TWENTY48_FORMAT")
        .hide_env(true)
        .default_value("text")
        .ignore_case(true)
        .global(true);
    let examples = format!(
        "Examples:\n  \
         {name}                              play, typing moves such as: left up\n  \
         {name} --format words               play with a screen reader\n  \
         {name} review recent                see the mistakes you keep making\n  \
         {name} learn                        take a short course in strategy\n  \
         echo left down | {name} --seed 7    play moves from a script\n  \
         {name} --format json                let a program of yours play"
    );
    let command = clap::Command::new(name)
        .version(env!("CARGO_PKG_VERSION"))
        .about("The tile game 2048 in plain lines of text, for people, screen readers and programs")
        .after_help(examples)
        .arg(format);

    twenty48_app::main_with_manual(command, format::manual, play)
}

/// Opens the game that the options ask for, and plays it until the input ends or the player quits.
fn play(options: &Options, matches: &ArgMatches) -> Result<(), Error> {
    let at_terminal = io::stdin().is_terminal();
    let format_name = matches.get_one::<String>("format");
    let format = Format::named(format_name.expect("it has a default"));
    // The games are opened before stdin is locked, because one of them may be read from there.
    let mut session = options.session(at_terminal)?;
    session.show_progress(format);
    if let Some(ask) = options.opening(&mut session)? {
        session.step(Command::Coach(ask));
    }
    let mut plain = Plain {
        replies: Replies::new(format),
        out: BufWriter::with_capacity(OUTPUT_BUFFER_SIZE, io::stdout().lock()),
        lines: Lines::new(io::stdin().lock(), at_terminal),
        words: Vec::new().into_iter(),
        prompt: at_terminal && format != Format::Json,
        notices_told: 0,
        told_not_saving: false,
    };
    let played = session.run(&mut plain).and_then(|()| plain.out.flush());
    // The session's last save may have added a warning.
    let warned = plain.warn(&session.view());
    Ok(played.and(warned)?)
}
