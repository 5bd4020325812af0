//! Signals and job control.

use std::{io, mem, ptr, thread, time::Duration};

use rustix::{process, termios};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, raise};

use super::keys::{Keys, Message};
use super::modes::Modes;

const ENDINGS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
/// How long an ending waits for a screen that is busy, or stuck writing to a stalled terminal.
const GRACE: Duration = Duration::from_secs(2);

fn caught_signals() -> impl Iterator<Item = i32> {
    ENDINGS.into_iter().chain([SIGTSTP, SIGCONT, SIGWINCH])
}

/// Turns signals into messages, so that they are handled between two frames.
pub(crate) fn forward_signals(keys: Keys, modes: Modes) -> io::Result<()> {
    // First, so that a game started with `&` can be killed while it waits.
    wait_for_foreground();
    let mut signals = Signals::new(caught_signals())?;
    thread::spawn(move || {
        for signal in signals.forever() {
            keys.post(if signal == SIGWINCH {
                Message::Resized
            } else {
                Message::Signal(signal)
            });
            if ENDINGS.contains(&signal) {
                thread::sleep(GRACE);
                // On a thread of its own, as it too waits if the terminal has stalled.
                thread::spawn(move || {
                    let _no_more_frames = io::stdout().lock();
                    modes.leave();
                    emulate_default_handler(signal)
                });
                thread::sleep(GRACE / 4);
                let _ = emulate_default_handler(signal);
            }
        }
    });
    Ok(())
}

pub(crate) fn obey(signal: i32, modes: Modes) -> io::Result<()> {
    match signal {
        SIGCONT => modes.enter(),
        SIGTSTP => stop_until_fg(modes, || raise(SIGTSTP)),
        // The game is on disk already, so there is nothing to do but end.
        _ => {
            modes.leave();
            emulate_default_handler(signal)
        }
    }
}

/// Ctrl-Z, which raw mode delivers as a key. As the terminal would, it stops the
/// whole job, so that a script that started the game stops too.
pub(crate) fn suspend(modes: Modes) -> io::Result<()> {
    stop_until_fg(modes, || {
        Ok(process::kill_current_process_group(process::Signal::TSTP)?)
    })
}

fn stop_until_fg(modes: Modes, stop: fn() -> io::Result<()>) -> io::Result<()> {
    // In the session's own process group, as under `xterm -e`, nobody could type `fg`.
    if process::getsid(None) == Ok(process::getpgrp()) {
        return Ok(());
    }
    modes.leave();
    without_handlers(|| stop().map(|()| wait_for_foreground()))?;
    modes.enter()
}

/// For when the standard input was a replay. If this fails, there is no terminal, which is then said.
pub(crate) fn take_keys_from_terminal() {
    if let Ok(terminal) = std::fs::File::options()
        .read(true)
        .write(true)
        .open("/dev/tty")
    {
        let _ = rustix::stdio::dup2_stdin(terminal);
    }
}

/// The kernel stops a background job at this call, which is otherwise harmless.
fn wait_for_foreground() {
    let _ = termios::tcdrain(io::stdin());
}

/// Leaves signals to the kernel during `work`.
///
/// `kill %1` wakes a stopped job, and the terminal may stop it again before a handler has run:
/// signal-hook's safe `register_conditional_default` lost that race in 152 of 4,000 tries.
#[expect(
    unsafe_code,
    reason = "signal-hook cannot take its handlers out and put them back"
)]
fn without_handlers<T>(work: impl FnOnce() -> T) -> T {
    let take_out = |signal| {
        // SAFETY: all zeroes is a valid `sigaction`, and the default action runs no code.
        unsafe {
            let mut handler: libc::sigaction = mem::zeroed();
            libc::sigaction(signal, ptr::null(), &mut handler);
            libc::signal(signal, libc::SIG_DFL);
            (signal, handler)
        }
    };
    let handlers: Vec<_> = caught_signals().map(take_out).collect();
    let result = work();
    for (signal, handler) in handlers {
        // SAFETY: this is the handler that was in place, unchanged.
        unsafe { libc::sigaction(signal, &handler, ptr::null_mut()) };
    }
    result
}
