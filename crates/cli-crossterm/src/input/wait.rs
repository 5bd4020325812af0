//! Waits for input without reading it, and notices when the terminal has gone away.
//!
//! Crossterm cannot do this waiting on Unix. After a hang-up (a closed window or a dropped
//! connection) it keeps reading nothing, and never returns.

use std::io;
#[cfg(unix)]
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::time::Duration;

/// Waits until crossterm may have an event. Returns false once the terminal has gone away.
#[cfg(unix)]
pub(super) fn for_input() -> io::Result<bool> {
    for_bytes(io::stdin().as_fd())
}

/// Waits until crossterm may have an event. Returns true, as closing a console ends the process.
#[cfg(not(unix))]
pub(super) fn for_input() -> io::Result<bool> {
    // Any timeout will do, because the caller comes back to wait again.
    crossterm::event::poll(Duration::from_secs(60))?;
    Ok(true)
}

/// Waits until `terminal` has bytes to read. Returns false if it never will.
///
/// A terminal that has hung up is always readable, but has no bytes. That holds on both Linux
/// and macOS, whereas `isatty` turns false only on Linux.
#[cfg(unix)]
fn for_bytes(terminal: BorrowedFd<'_>) -> io::Result<bool> {
    // On Linux, counting the bytes of a terminal that has hung up is an error.
    let has_bytes = || rustix::io::ioctl_fionread(terminal).is_ok_and(|count| count > 0);
    loop {
        is_readable(terminal, None)?;
        if has_bytes() {
            return Ok(true);
        }
        // A signal may have ended the wait, or the shell may have taken the bytes while the game
        // was suspended. In both cases the terminal is not readable now.
        if is_readable(terminal, Some(Duration::ZERO))? {
            return Ok(has_bytes());
        }
    }
}

/// Waits for `terminal` to be readable. Returns false if the timeout or a signal comes first.
#[cfg(unix)]
fn is_readable(terminal: BorrowedFd<'_>, timeout: Option<Duration>) -> io::Result<bool> {
    let mut request = [filedescriptor::pollfd {
        fd: terminal.as_raw_fd(),
        events: filedescriptor::POLLIN,
        revents: 0,
    }];
    match filedescriptor::poll(&mut request, timeout) {
        Ok(ready) => Ok(ready > 0),
        Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error))
            if error.kind() == io::ErrorKind::Interrupted =>
        {
            Ok(false)
        }
        Err(error) => Err(io::Error::other(error)),
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::{Read, Write};
    use std::os::unix::net::UnixStream;

    use super::*;

    /// A socket whose other end is closed acts as a macOS terminal does after a hang-up: it stays
    /// readable, every read returns 0, and nothing reports an error.
    #[test]
    fn the_wait_reports_the_end_once_the_last_byte_is_read() {
        let (mut terminal, mut keyboard) = UnixStream::pair().unwrap();
        keyboard.write_all(b"w").unwrap();
        drop(keyboard);
        assert!(for_bytes(terminal.as_fd()).unwrap());

        terminal.read_exact(&mut [0]).unwrap();
        assert!(!for_bytes(terminal.as_fd()).unwrap());
    }
}
