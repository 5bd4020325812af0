//! 2048 over a dumb pipe: commands in on stdin, replies out on stdout.

mod format;
mod input;
mod lines;
mod parse;
mod renderer;

use std::io::{self, BufWriter, IsTerminal, StdinLock, StdoutLock, Write};
use std::process::ExitCode;

use clap::Arg;

use crate::{format::Format, lines::Lines, parse::Word};

const EXAMPLES: &str = "\
Examples:
  2048-plain                              play, typing moves such as: left up
  2048-plain --format words               play with a screen reader
  echo left down | 2048-plain --seed 7    play a script
  2048-plain --format json                let a bot play";

/// The front-end: `Renderer` is in renderer.rs and `Input` in input.rs.
struct Plain {
    format: Format,
    out: BufWriter<StdoutLock<'static>>,
    lines: Lines<StdinLock<'static>>,
    /// What is left of the last line.
    words: std::vec::IntoIter<Word>,
    prompt: bool,
    greeted: bool,
    notices_told: usize,
    told_not_saving: bool,
}

fn main() -> ExitCode {
    let format = Arg::new("format")
        .long("format")
        .help("A drawn board, sentences, or JSON lines")
        .value_name("FORMAT")
        .value_parser(["text", "words", "json"])
        .default_value("text")
        .ignore_case(true)
        .global(true);
    let command = clap::Command::new("2048-plain")
        .about("2048 over a dumb pipe: for people, screen readers and bots")
        .after_help(EXAMPLES)
        .arg(format);

    twenty48_app::main(command, |options, matches| {
        let at_terminal = io::stdin().is_terminal();
        let format = Format::named(matches.get_one::<String>("format").expect("it has a default"));
        let mut plain = Plain {
            format,
            out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            lines: Lines::new(io::stdin().lock()),
            words: Vec::new().into_iter(),
            prompt: at_terminal && format != Format::Json,
            greeted: false,
            notices_told: 0,
            told_not_saving: false,
        };
        options.session(at_terminal)?.run(&mut plain)?;
        Ok(plain.out.flush()?)
    })
}
