//! From the command line to the last words in the scrollback.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Args, FromArgMatches};
use twenty48_app::{Error, Options, Saving, Session, View, counted, printable};
use twenty48_core::Game;

use crate::options::ScreenOptions;
use crate::pages::{self, Setup, Stack};
use crate::style::{Appearance, When};
use crate::terminal::{Keys, Message, Modes, Screen, Terminal};

/// The whole of a full-screen front-end's `main`. `name` is its binary's.
pub fn main<T: Terminal>(name: &'static str) -> ExitCode {
    let examples = format!(
        "Examples:\n  \
         {name}                      play, or resume; press ? for the keys\n  \
         {name} --size 5 --daily     today's game on a larger board\n  \
         {name} --new --autoplay     watch the solver\n  \
         {name} review               see where the last game went wrong\n  \
         {name} drill                take a quiz on your recent mistakes"
    );
    let command = clap::Command::new(name)
        .about("2048 for the terminal")
        .after_help(examples);
    let command = ScreenOptions::augment_args(command.version(T::VERSION));
    twenty48_app::main_with_manual(command, pages::manual, |options, matches| {
        let screen_options = ScreenOptions::from_arg_matches(matches);
        play::<T>(
            name,
            options,
            &screen_options.map_err(|error| Error::Usage(error.to_string()))?,
        )
    })
}

/// The games that the command line names.
struct Opened {
    drill: Option<Vec<Game>>,
    session: Session,
}

impl Opened {
    fn by(options: &Options) -> Result<Self, Error> {
        Ok(Self {
            drill: options.drill_games()?,
            session: options.session(true)?,
        })
    }
}

fn play<T: Terminal>(
    name: &str,
    options: &Options,
    screen_options: &ScreenOptions,
) -> Result<(), Error> {
    // A game on the standard input must be read before the keys are taken from the terminal instead.
    let mut opened = None;
    #[cfg(unix)]
    if options.replays_stdin() {
        opened = Some(Opened::by(options)?);
        crate::terminal::unix::take_keys_from_terminal();
    }
    require_terminal(name, screen_options.color)?;
    let Opened { drill, mut session } = opened.take().map_or_else(|| Opened::by(options), Ok)?;
    let modes = Modes {
        enter: T::enter,
        leave: T::leave,
        mouse: !screen_options.no_mouse,
    };
    let mut look = Appearance::detect(
        screen_options.theme(),
        screen_options.color,
        options.data_dir(),
    );
    look.unicode &= !screen_options.ascii;
    look.animate &= !screen_options.no_animation;
    let (keys, messages) = Keys::channel();
    let setup = Setup {
        look,
        keymap: screen_options.keys.clone().unwrap_or_default(),
        coach: options.coach(),
        chosen_seed: options.chosen_seed(),
        autoplay: screen_options.autoplay,
        drill,
    };
    let pages = Stack::new(&session.view(), setup, keys.waker());
    let screen = Screen::new(pages, modes, messages);

    modes.leave_on_panic();
    #[cfg(unix)]
    crate::terminal::unix::forward_signals(keys.clone(), modes)?;
    // Ctrl-Break would otherwise end the process with no clean-up.
    #[cfg(windows)]
    {
        let keys = keys.clone();
        ctrlc::set_handler(move || keys.hung_up()).map_err(io::Error::other)?;
    }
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
    let _ = write_summary(
        &mut io::stdout(),
        name,
        &session.view(),
        options.chosen_seed(),
    );
    Ok(())
}

fn require_terminal(name: &str, color: When) -> Result<(), Error> {
    const INSTEAD: &str = "to play here, use twenty48-plain (also named 2048-plain)";
    if lacks_console() {
        let advice = format!("in Git Bash or mintty, run 'winpty {name}' or use Windows Terminal");
        return Err(Error::Usage(format!(
            "input is a pipe, not a console: {advice}; {INSTEAD}"
        )));
    }
    let lack = if !io::stdin().is_terminal() {
        "input is not a terminal"
    } else if std::env::var_os("TERM").is_some_and(|term| term == "dumb") {
        "TERM is dumb"
    } else if !io::stdout().is_terminal() && color != When::Always {
        "output is not a terminal"
    } else {
        return Ok(());
    };
    Err(Error::Usage(format!("{lack}; {INSTEAD}")))
}

/// Mintty without ConPTY passes for a terminal, but no key would ever come from it.
fn lacks_console() -> bool {
    #[cfg(windows)]
    return winapi_util::console::mode(winapi_util::HandleRef::stdin()).is_err();
    #[cfg(not(windows))]
    false
}

/// Lets tests see a real panic restore the terminal. Release builds leave it out.
fn panic_if_asked(thread: &str) {
    let asked = || std::env::var_os("TWENTY48_TEST_PANIC").is_some_and(|name| name == thread);
    assert!(
        !(cfg!(debug_assertions) && asked()),
        "asked to panic on the {thread} thread"
    );
}

fn write_summary(
    out: &mut impl Write,
    name: &str,
    view: &View<'_>,
    chosen_seed: Option<u64>,
) -> io::Result<()> {
    for notice in view.notices {
        writeln!(out, "warning: {notice}")?;
    }
    let (game, end) = (view.game, view.game.position());
    let over = game.board().is_over();
    writeln!(
        out,
        "{}Score {}, top tile {}, {}{}{}.",
        if over { "Game over. " } else { "" },
        end.score(),
        game.board().top_tile(),
        counted(end.moves() as u64, "move"),
        if chosen_seed != Some(game.seed()) {
            String::new()
        } else {
            format!(", seed {}", game.seed())
        },
        if game.is_assisted() { ", assisted" } else { "" },
    )?;
    match view.saving {
        _ if view.replay => {}
        // The data folder keeps no game in which nothing was done.
        Saving::To(_) if !game.is_begun() => {}
        Saving::To(path) => {
            writeln!(out, "Saved in {}", printable(&path.display().to_string()))?;
            if over {
                writeln!(out, "To see where it went wrong, run: {name} review")?;
            }
        }
        Saving::Failing(reason) => writeln!(out, "Not saved: {reason}")?,
        _ => writeln!(out, "Not saved, as asked.")?,
    }
    view.share.map_or(Ok(()), |line| writeln!(out, "{line}"))
}
