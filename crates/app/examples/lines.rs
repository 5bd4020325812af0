//! A front-end that prints each board on one line, and reads one move from each.

use std::io::{self, Write};
use std::process::ExitCode;

use twenty48_app::{Command, Input, Renderer, View};

struct Lines;

impl Renderer for Lines {
    fn render(&mut self, view: &View<'_>) -> io::Result<()> {
        // Not `println!`, which panics when the reader has gone.
        writeln!(
            io::stdout(),
            "{} score {}",
            view.position.board(),
            view.position.score()
        )
    }
}

impl Input for Lines {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        if view.replay {
            let next = view.position.moves() + 1;
            return Ok((next <= view.game.history().len()).then_some(Command::Seek(next)));
        }
        for line in io::stdin().lines() {
            match line?.parse() {
                Ok(direction) => return Ok(Some(Command::Move(direction))),
                Err(error) => writeln!(io::stdout(), "{error}")?,
            }
        }
        Ok(None)
    }
}

fn main() -> ExitCode {
    let command = clap::Command::new("lines").version(env!("CARGO_PKG_VERSION"));
    twenty48_app::main(command.about("2048, one line a board"), |options, _| {
        Ok(options.session(false)?.run(&mut Lines)?)
    })
}
