//! 2048 over a dumb pipe: commands in on stdin, replies out on stdout.

mod coaching;
mod format;
mod input;
mod lines;
mod parse;
mod paste;
mod renderer;

use std::io::{self, BufWriter, IsTerminal, StdinLock, StdoutLock, Write};
use std::process::ExitCode;

use clap::Arg;
use clap::builder::PossibleValue;
use twenty48_app::{Format, called_name};

use crate::{coaching::Coaching, format::Replies, lines::Lines, parse::Word};

/// The front-end: `Renderer` is in renderer.rs and `Input` in input.rs.
struct Plain {
    replies: Replies,
    out: BufWriter<StdoutLock<'static>>,
    lines: Lines<StdinLock<'static>>,
    /// What is left of the last line.
    words: std::vec::IntoIter<Word>,
    /// Whether a person is typing, and so gets a prompt.
    prompt: bool,
    /// What comes before the first command, until it has been written.
    opening: Option<Opening>,
    coaching: Coaching,
    notices_told: usize,
    told_not_saving: bool,
}

enum Opening {
    Greeting,
    /// The subcommand `drill` starts with a question, and not with the game.
    Drill,
}

/// What both of this crate's programs run.
#[doc(hidden)]
pub fn main() -> ExitCode {
    let name = called_name();
    let formats = ["text", "words", "json"].map(PossibleValue::new);
    let format = Arg::new("format")
        .long("format")
        .help("A drawn board (text), sentences for a screen reader (words), or JSON")
        .value_name("FORMAT")
        // The last is an environment variable that is set but empty.
        .value_parser([&formats[..], &[PossibleValue::new("").hide(true)]].concat())
        .env("TWENTY48_FORMAT")
        .hide_env(true)
        .default_value("text")
        .ignore_case(true)
        .global(true);
    let examples = format!(
        "Examples:\n  \
         {name}                              play, typing moves such as: left up\n  \
         {name} --format words               play with a screen reader\n  \
         {name} review recent                see your mistakes and your habit\n  \
         echo left down | {name} --seed 7    play a script\n  \
         {name} --format json                let a bot play"
    );
    let command = clap::Command::new(name)
        .version(env!("CARGO_PKG_VERSION"))
        .about("2048 in plain lines of text: for people, screen readers and bots")
        .after_help(examples)
        .arg(format);

    twenty48_app::main_with_manual(command, format::manual, |options, matches| {
        let at_terminal = io::stdin().is_terminal();
        let format = Format::named(
            matches
                .get_one::<String>("format")
                .expect("it has a default"),
        );
        // Before stdin is locked, as a replay may come from there.
        let drill_games = options.drill_games()?;
        let opening = if drill_games.is_some() {
            Opening::Drill
        } else {
            Opening::Greeting
        };
        let mut session = options.session(at_terminal)?;
        let mut plain = Plain {
            replies: Replies::new(format),
            out: BufWriter::with_capacity(1 << 16, io::stdout().lock()),
            lines: Lines::new(io::stdin().lock(), at_terminal),
            words: Vec::new().into_iter(),
            prompt: at_terminal && format != Format::Json,
            opening: Some(opening),
            coaching: Coaching::new(options.coach(), drill_games.unwrap_or_default()),
            notices_told: 0,
            told_not_saving: false,
        };
        let played = session.run(&mut plain).and_then(|()| plain.out.flush());
        // The last save may have brought news.
        Ok(played.and(plain.warn(&session.view()))?)
    })
}
