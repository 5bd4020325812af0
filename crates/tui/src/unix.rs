//! Signals and job control.

use std::{io, thread, time::Duration};

use rustix::process;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::screen::{Keys, Message};
use crate::terminal::Modes;

const ENDINGS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
/// How long an ending waits for a screen that is stuck writing to a stalled terminal.
const GRACE: Duration = Duration::from_secs(2);

/// Turns signals into messages, so that they are handled between two frames.
pub(crate) fn forward_signals(keys: Keys) -> io::Result<()> {
    let mut signals = Signals::new(ENDINGS.iter().chain(&[SIGTSTP, SIGCONT, SIGWINCH]))?;
    thread::spawn(move || {
        for signal in signals.forever() {
            keys.post(Message::Signal(signal));
            if ENDINGS.contains(&signal) {
                thread::sleep(GRACE);
                let _ = emulate_default_handler(signal);
            }
        }
    });
    Ok(())
}

pub(crate) fn obey(signal: i32, modes: Modes) -> io::Result<()> {
    match signal {
        SIGWINCH => Ok(()),
        SIGCONT => modes.enter(),
        SIGTSTP if !has_shell() => Ok(()),
        // The game is on disk already, so there is nothing to do but end or stop.
        _ => {
            modes.leave();
            emulate_default_handler(signal)
        }
    }
}

/// Ctrl-Z, which raw mode delivers as a key. As the terminal would, it stops the
/// whole job, so that a script that started the game stops too.
pub(crate) fn suspend(modes: Modes) -> io::Result<()> {
    if has_shell() {
        modes.leave();
        process::kill_current_process_group(process::Signal::TSTP)?;
    }
    Ok(())
}

/// In the session's own process group, as under `xterm -e`, nobody could type `fg`.
fn has_shell() -> bool {
    process::getsid(None) != Ok(process::getpgrp())
}
