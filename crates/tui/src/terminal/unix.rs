//! Handles Unix signals and job control (Ctrl-Z, `fg` and `&`).
//!
//! Before the process stops or ends, the terminal must be put back as the shell expects it.

use std::fs::File;
use std::time::Duration;
use std::{io, mem, ptr, thread};

use rustix::{process, termios};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

use super::keys::{Keys, Message};
use super::modes::Modes;

/// The signals that end the program.
const FATAL_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
/// How long the main thread gets to handle a fatal signal. It may be busy, or stuck in a write to
/// a terminal that has stalled.
const MAIN_THREAD_GRACE: Duration = Duration::from_secs(2);
/// How long another thread then gets to restore the terminal, before the process ends regardless.
const RESTORE_GRACE: Duration = Duration::from_millis(500);

fn caught_signals() -> impl Iterator<Item = i32> {
    FATAL_SIGNALS
        .into_iter()
        .chain([SIGTSTP, SIGCONT, SIGWINCH])
}

/// Starts a thread that turns signals into messages, so that they are handled between two frames.
pub(crate) fn forward_signals(keys: Keys, modes: Modes) -> io::Result<()> {
    // The wait comes before any signal is caught, so that `kill` ends a game started with `&`.
    wait_for_foreground();
    let mut signals = Signals::new(caught_signals())?;
    thread::spawn(move || {
        for signal in signals.forever() {
            if signal == SIGWINCH {
                keys.post(Message::Resized);
            } else {
                keys.post(Message::Signal(signal));
            }
            if FATAL_SIGNALS.contains(&signal) {
                end_if_main_thread_does_not(signal, modes);
            }
        }
    });
    Ok(())
}

/// Makes sure that a fatal signal ends the process, even if the main thread never handles it.
fn end_if_main_thread_does_not(signal: i32, modes: Modes) {
    thread::sleep(MAIN_THREAD_GRACE);
    // Restoring a stalled terminal blocks too, so it gets a thread of its own.
    thread::spawn(move || {
        let _no_more_frames = io::stdout().lock();
        modes.leave();
        emulate_default_handler(signal)
    });
    thread::sleep(RESTORE_GRACE);
    let _ = emulate_default_handler(signal);
}

/// Acts on a signal, on the main thread. If this returns, the screen needs a full repaint.
pub(crate) fn handle_signal(signal: i32, modes: Modes) -> io::Result<()> {
    match signal {
        SIGCONT => modes.enter(),
        SIGTSTP => stop_until_fg(modes, || raise(SIGTSTP)),
        // Every move is on disk already, so a fatal signal only needs the terminal restored.
        _ => {
            modes.leave();
            emulate_default_handler(signal)
        }
    }
}

/// Suspends the game for Ctrl-Z, which in raw mode arrives as a key and not as a signal.
///
/// It stops the whole process group, as the terminal would have done, so that a script that
/// started the game stops too.
pub(crate) fn suspend(modes: Modes) -> io::Result<()> {
    stop_until_fg(modes, || {
        Ok(process::kill_current_process_group(process::Signal::TSTP)?)
    })
}

/// Gives the terminal back, calls `stop`, and takes the terminal over again after `fg`.
fn stop_until_fg(modes: Modes, stop: fn() -> io::Result<()>) -> io::Result<()> {
    // A game in the session leader's process group, as under `xterm -e`, has no shell above it.
    // It must not stop, because nobody could type `fg`.
    if process::getsid(None) == Ok(process::getpgrp()) {
        return Ok(());
    }
    modes.leave();
    without_handlers(|| stop().map(|()| wait_for_foreground()))?;
    modes.enter()
}

/// Makes the terminal the standard input, after a replay has been read from a pipe there.
///
/// A failure is ignored here. It means that there is no terminal, which the caller checks next.
pub(crate) fn take_keys_from_terminal() {
    let terminal = File::options().read(true).write(true).open("/dev/tty");
    if let Ok(terminal) = terminal {
        let _ = rustix::stdio::dup2_stdin(terminal);
    }
}

/// Returns once the game is the terminal's foreground job.
fn wait_for_foreground() {
    // The kernel stops a background job that calls `tcdrain`, which otherwise does no harm. On
    // macOS the call fails with EINTR when `bg` wakes the job, which must then stop again.
    let _ = rustix::io::retry_on_intr(|| termios::tcdrain(io::stdin()));
}

/// Runs `work` with the default action for every signal, and then puts the handlers back.
///
/// This lets `kill %1` end a suspended game. The shell sends SIGTERM and wakes the job, but the
/// terminal can stop the job again before a handler has run. The default action has no such race.
/// Signal-hook's safe `register_conditional_default` has the race, and lost it in 152 of 4,000
/// tries.
#[expect(
    unsafe_code,
    reason = "signal-hook cannot take its handlers out and put them back"
)]
fn without_handlers<T>(work: impl FnOnce() -> T) -> T {
    let mut handlers = Vec::new();
    for signal in caught_signals() {
        // SAFETY: all zeroes is a valid `sigaction`, and the default action runs no code.
        unsafe {
            let mut handler: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut handler);
            libc::signal(signal, libc::SIG_DFL);
            handlers.push((signal, handler));
        }
    }
    let result = work();
    for (signal, handler) in handlers {
        // SAFETY: this is the handler that was in place, unchanged.
        unsafe { libc::sigaction(signal, &handler, ptr::null_mut()) };
    }
    result
}
