//! Input that has come, seen without reading it.

use std::io;

/// Waits for input; false once the terminal has gone.
///
/// Crossterm's own wait would spin for ever after a hang-up.
#[cfg(unix)]
pub(crate) fn wait() -> io::Result<bool> {
    use std::{io::IsTerminal, os::fd::AsRawFd};

    let terminal = io::stdin();
    let wanted = filedescriptor::pollfd {
        fd: terminal.as_raw_fd(),
        events: filedescriptor::POLLIN,
        revents: 0,
    };
    // A signal ends the wait early, which does no harm.
    let _ = filedescriptor::poll(&mut [wanted], None);
    Ok(terminal.is_terminal())
}

#[cfg(unix)]
pub(crate) fn bytes() -> u64 {
    rustix::io::ioctl_fionread(io::stdin()).unwrap_or(0)
}

#[cfg(not(unix))]
pub(crate) fn wait() -> io::Result<bool> {
    crossterm::event::poll(std::time::Duration::from_secs(60)).map(|_| true)
}

/// A Windows console has events, and no bytes.
#[cfg(not(unix))]
pub(crate) fn bytes() -> u64 {
    0
}
