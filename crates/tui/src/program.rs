//! From the command line to the last words in the scrollback.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, FromArgMatches};
use twenty48_app::{Error, Options, Saving, View, counted, printable};

use crate::look::Look;
use crate::options::{ScreenOptions, When};
use crate::screen::{Message, Screen};
use crate::terminal::{Modes, Terminal};
use crate::ui::{Mode, Ui};

/// Time to take in the first board of a replay.
const REPLAY_DELAY: Duration = Duration::from_millis(500);

/// The whole of a full-screen front-end's `main`. `name` is its binary's.
pub fn main<T: Terminal>(name: &'static str) -> ExitCode {
    let examples = format!(
        "Examples:\n  \
         {name}                      play, or resume; press ? for the keys\n  \
         {name} --size 5 --daily     today's game on a larger board\n  \
         {name} --new --autoplay     watch the solver\n  \
         {name} review               see where the last game went wrong"
    );
    let command = clap::Command::new(name).about("2048 for the terminal").after_help(examples);
    twenty48_app::main(ScreenOptions::augment_args(command), |options, matches| {
        let screen_options = ScreenOptions::from_arg_matches(matches);
        play::<T>(name, options, &screen_options.map_err(|error| Error::Usage(error.to_string()))?)
    })
}

fn play<T: Terminal>(
    name: &str,
    options: &Options,
    screen_options: &ScreenOptions,
) -> Result<(), Error> {
    require_terminal(screen_options.color)?;
    let mut session = options.session(true)?;
    let mode = match (session.view().replay, screen_options.autoplay) {
        (true, _) => Mode::Running(Instant::now() + REPLAY_DELAY),
        (false, true) => Mode::Running(Instant::now()),
        (false, false) => Mode::Playing,
    };
    let modes = Modes::of::<T>(!screen_options.no_mouse);
    let look = Look::detect(screen_options, options.data_dir());
    let (screen, keys) = Screen::new(Ui::new(look, mode), modes);

    modes.leave_on_panic();
    #[cfg(unix)]
    crate::unix::forward_signals(keys.clone())?;
    let played = modes.enter().and_then(|()| {
        std::thread::spawn(move || {
            panic_if_asked("input");
            keys.post(Message::InputEnded(T::listen(&keys)));
        });
        panic_if_asked("main");
        session.run(&mut T::new(screen))
    });
    modes.leave();
    played?;
    // After a hang-up there is nobody to tell.
    let _ = write_summary(&mut io::stdout(), name, &session.view());
    Ok(())
}

fn require_terminal(color: When) -> Result<(), Error> {
    let lack = if !io::stdin().is_terminal() {
        "input is not a terminal"
    } else if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        "TERM is dumb"
    } else if !io::stdout().is_terminal() && color != When::Always {
        "output is not a terminal"
    } else {
        return Ok(());
    };
    Err(Error::Usage(format!("{lack}; to play here, use 2048-plain")))
}

/// Lets tests see a real panic restore the terminal. Release builds leave it out.
fn panic_if_asked(thread: &str) {
    let asked = || std::env::var_os("TWENTY48_TEST_PANIC").is_some_and(|name| name == thread);
    assert!(!(cfg!(debug_assertions) && asked()), "asked to panic on the {thread} thread");
}

fn write_summary(out: &mut impl Write, name: &str, view: &View<'_>) -> io::Result<()> {
    for notice in view.notices {
        writeln!(out, "warning: {notice}")?;
    }
    let (game, end) = (view.game, view.game.position());
    let over = game.board().is_over();
    writeln!(
        out,
        "{}Score {}, top tile {}, {}, seed {}{}.",
        if over { "Game over. " } else { "" },
        end.score(),
        game.board().top_tile(),
        counted(end.moves() as u64, "move"),
        game.seed(),
        if game.is_assisted() { ", assisted" } else { "" },
    )?;
    match view.saving {
        _ if view.replay => Ok(()),
        Saving::To(path) => {
            writeln!(out, "Saved in {}", printable(&path.display().to_string()))?;
            if over {
                writeln!(out, "To see where it went wrong, run: {name} review")
            } else {
                Ok(())
            }
        }
        Saving::Failing(reason) => writeln!(out, "Not saved: {reason}"),
        _ => writeln!(out, "Not saved, as asked."),
    }
}
