//! Runs a full-screen front-end: opens the game, takes over the terminal, plays, restores the
//! terminal and prints a summary.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, FromArgMatches};
use twenty48_app::coach::Ask;
use twenty48_app::{Error, Options, Saving, Session, View, counted, printable};
use twenty48_core::Game;

use crate::options::ScreenOptions;
use crate::pages::{self, Setup, Stack};
use crate::style::{Appearance, When};
use crate::terminal::{Keys, Message, Modes, Screen, Terminal};
use crate::widgets::{width, wrap};

/// The width of the lines that are printed on quitting, in columns.
const SUMMARY_WIDTH: u16 = 80;

/// Does all the work of a full-screen front-end's `main`. `name` is the name of its binary.
pub fn main<T: Terminal>(name: &'static str) -> ExitCode {
    let examples = format!(
        "Examples:\n  \
         {name}                      play or continue; press ? for the keys\n  \
         {name} --size 5 --daily     today's game on a larger board\n  \
         {name} --new --autoplay     watch the computer play\n  \
         {name} review               see where the last game went wrong\n  \
         {name} drill                answer boards on which you went wrong\n  \
         {name} learn                take lessons in strategy"
    );
    let command = clap::Command::new(name)
        .about("2048 for the terminal: slide the tiles, and merge equal ones to make 2048")
        .after_help(examples);
    let command = ScreenOptions::augment_args(command.version(T::VERSION));
    twenty48_app::main_with_manual(command, pages::manual, |options, matches| {
        let screen_options = ScreenOptions::from_arg_matches(matches)
            .map_err(|error| Error::Usage(error.to_string()))?;
        play::<T>(name, options, &screen_options)
    })
}

fn play<T: Terminal>(
    name: &str,
    options: &Options,
    screen_options: &ScreenOptions,
) -> Result<(), Error> {
    let (mut session, opening) = open_at_terminal(name, options, screen_options.color)?;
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
        chosen_seed: options.chosen_seed(),
        autoplay: screen_options.autoplay,
        opening,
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
    // Writing fails after the terminal has hung up, and then there is nobody to tell.
    let _ = write_summary(&mut io::stdout(), name, &session.view(), options);
    Ok(())
}

/// Opens the session, and makes sure that there is a terminal to play on. Also returns what to ask
/// the coach first, if the subcommand is `drill` or `learn`.
fn open_at_terminal(
    name: &str,
    options: &Options,
    color: When,
) -> Result<(Session, Option<Ask>), Error> {
    let open = || {
        let mut session = options.session(true)?;
        let opening = options.opening(&mut session)?;
        Ok((session, opening))
    };
    // A game on the standard input must be read before the terminal takes that input's place.
    #[cfg(unix)]
    if options.replays_stdin() {
        let opened = open()?;
        crate::terminal::unix::take_keys_from_terminal();
        require_terminal(name, color)?;
        return Ok(opened);
    }
    // Opening a game can write files, so a run that is refused must not get that far.
    require_terminal(name, color)?;
    open()
}

/// Refuses to go on without a terminal that can show the game, and points to plain mode.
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

/// Returns whether the input is not a Windows console. Mintty without ConPTY passes for a terminal,
/// but no key would ever come from it.
fn lacks_console() -> bool {
    #[cfg(windows)]
    return winapi_util::console::mode(winapi_util::HandleRef::stdin()).is_err();
    #[cfg(not(windows))]
    false
}

/// Panics if `TWENTY48_TEST_PANIC` names this thread, so that tests can see the terminal restored
/// after a real panic. It does nothing in a release build.
fn panic_if_asked(thread: &str) {
    if !cfg!(debug_assertions) {
        return;
    }
    if std::env::var_os("TWENTY48_TEST_PANIC").is_some_and(|name| name == thread) {
        panic!("asked to panic on the {thread} thread");
    }
}

/// Writes the lines that stay in the terminal after the game: warnings, the result, and where the
/// game was saved.
fn write_summary(
    out: &mut impl Write,
    name: &str,
    view: &View<'_>,
    options: &Options,
) -> io::Result<()> {
    for notice in view.notices {
        writeln!(out, "warning: {notice}")?;
    }
    let game = view.game;
    for line in wrap(&result(game, options.chosen_seed()), SUMMARY_WIDTH) {
        writeln!(out, "{line}")?;
    }
    match view.saving {
        _ if view.replay => {}
        // The data folder keeps no game in which nothing was done.
        Saving::To(_) if !game.is_begun() => {}
        Saving::To(path) => {
            // A stored game is found without its file's name, so the data folder says enough.
            let data_dir = options
                .data_dir()
                .filter(|it| path.starts_with(it.join("games")));
            writeln!(out, "{}", saved_in(data_dir.as_deref().unwrap_or(path)))?;
            if game.board().is_over() && view.has_own_moves() {
                writeln!(out, "To see where it went wrong, run: {name} review")?;
            }
        }
        Saving::Failing(reason) => writeln!(out, "Not saved: {reason}")?,
        _ => writeln!(out, "Not saved, as asked.")?,
    }
    if let Some(line) = view.share {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// Returns the sentence that says how far `game` has got.
fn result(game: &Game, chosen_seed: Option<u64>) -> String {
    let ending = if game.board().is_over() {
        "Game over. "
    } else {
        ""
    };
    let score = game.position().score();
    let top_tile = game.board().top_tile();
    let moves = counted(game.position().moves() as u64, "move");
    let mut result = format!("{ending}Score {score}, top tile {top_tile}, {moves}");
    if chosen_seed == Some(game.seed()) {
        result += &format!(", seed {}", game.seed());
    }
    if game.is_assisted() {
        result += ", assisted";
    }
    result + "."
}

/// Returns the line that says where the game is. A path that is too long loses its first folders.
fn saved_in(path: &Path) -> String {
    let path = printable(&path.display().to_string());
    let mut line = format!("Saved in {path}");
    for (separator, _) in path.match_indices(std::path::is_separator) {
        if width(&line) > SUMMARY_WIDTH {
            line = format!("Saved in ...{}", &path[separator..]);
        }
    }
    line
}
