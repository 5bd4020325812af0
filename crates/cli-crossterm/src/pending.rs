//! Waiting for input, without reading it.

use std::io;

/// Waits for input, and tells how many bytes have come; `None` once the terminal has gone.
///
/// Crossterm's own wait would spin for ever after a hang-up.
#[cfg(unix)]
pub(crate) fn bytes() -> io::Result<Option<u64>> {
    use std::{io::IsTerminal, os::fd::AsRawFd, time::Duration};

    // Crossterm may still hold a key, if this thread was held up past its last time limit.
    const LOOK_AGAIN: Duration = Duration::from_secs(5);
    let terminal = io::stdin();
    let wanted = filedescriptor::pollfd {
        fd: terminal.as_raw_fd(),
        events: filedescriptor::POLLIN,
        revents: 0,
    };
    // A signal ends the wait early, which does no harm.
    let _ = filedescriptor::poll(&mut [wanted], Some(LOOK_AGAIN));
    Ok(rustix::io::ioctl_fionread(&terminal).ok().filter(|_| terminal.is_terminal()))
}

/// A Windows console has events, and no bytes.
#[cfg(not(unix))]
pub(crate) fn bytes() -> io::Result<Option<u64>> {
    crossterm::event::poll(std::time::Duration::from_secs(60)).map(|_| Some(0))
}
