//! A front-end that prints each board on one line, and reads one move from each line of input.

use std::io::{self, Write};
use std::process::ExitCode;

use twenty48_app::{Command, Input, Renderer, View};

struct Lines;

impl Renderer for Lines {
    fn render(&mut self, view: &View<'_>) -> io::Result<()> {
        // `println!` would panic if the reader of the output has gone.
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
            if next > view.game.history().len() {
                return Ok(None);
            }
            return Ok(Some(Command::Seek(next)));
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
        // Only a game at a terminal uses the data folder, and this example leaves it alone.
        let at_terminal = false;
        let mut session = options.session(at_terminal)?;
        Ok(session.run(&mut Lines)?)
    })
}
