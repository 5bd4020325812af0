//! A front-end that prints each board on one line, and reads one command from each line of input.
//! It has the whole coach: try `hint`, `review`, `drill` or `learn`.

use std::io::{self, Write};
use std::process::ExitCode;

use twenty48_app::coach::Ask;
use twenty48_app::{Command, Format, Input, Renderer, View};

struct Lines;

impl Renderer for Lines {
    fn render(&mut self, view: &View<'_>) -> io::Result<()> {
        let mut text = view.coach.say(Format::Text);
        if text.is_empty() {
            text = format!(
                "{} score {}\n",
                view.position.board(),
                view.position.score()
            );
        }
        // `print!` would panic if the reader of the output has gone.
        io::stdout().write_all(text.as_bytes())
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
            let line = line?;
            match (Ask::parse(&line), line.parse()) {
                (Ok(Some(ask)), _) => return Ok(Some(Command::Coach(ask))),
                (Ok(None), Ok(direction)) => return Ok(Some(Command::Move(direction))),
                (Ok(None), Err(error)) => writeln!(io::stdout(), "{error}")?,
                (Err(error), _) => writeln!(io::stdout(), "{error}")?,
            }
        }
        Ok(None)
    }
}

fn main() -> ExitCode {
    let command = clap::Command::new("lines").version(env!("CARGO_PKG_VERSION"));
    twenty48_app::main(command.about("2048, one line a board"), |options, _| {
        // Only a game at a terminal is saved in the data folder, and this example saves none there.
        let at_terminal = false;
        let mut session = options.session(at_terminal)?;
        if let Some(ask) = options.opening(&mut session)? {
            session.step(Command::Coach(ask));
        }
        Ok(session.run(&mut Lines)?)
    })
}
