//! Lines of bounded length, from a reader that may block.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

pub(crate) const MAX_LINE: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) enum Line<'a> {
    Bytes(&'a [u8]),
    TooLong,
}

pub(crate) struct Lines<R> {
    reader: BufReader<R>,
    line: Vec<u8>,
    /// Whether `line` is to be given once more.
    put_back: bool,
    /// Whether `line` ended in a CR, which an LF may still belong to.
    after_cr: bool,
    at_terminal: bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(reader: R, at_terminal: bool) -> Self {
        let reader = BufReader::with_capacity(1 << 16, reader);
        Self {
            reader,
            line: Vec::new(),
            put_back: false,
            after_cr: false,
            at_terminal,
        }
    }

    /// Whether more input has arrived already.
    pub(crate) fn has_more(&self) -> bool {
        self.put_back
            || self
                .reader
                .buffer()
                .iter()
                .any(|byte| !b" \r\n".contains(byte))
            || is_stdin_ready()
    }

    /// Makes the last line the next one too.
    pub(crate) fn put_back(&mut self) {
        self.put_back = true;
    }

    /// The next line, ended by LF, CR or both.
    /// `before_wait` is called before each read that could block.
    pub(crate) fn next(
        &mut self,
        mut before_wait: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<Line<'_>>> {
        if !std::mem::take(&mut self.put_back) {
            self.line.clear();
            loop {
                if self.reader.buffer().is_empty() {
                    before_wait()?;
                }
                match self.read_some() {
                    Ok(Some(false)) => {}
                    Ok(None) if self.line.is_empty() => return Ok(None),
                    Ok(_) => break,
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    Err(error) => return Err(error),
                }
            }
        }
        Ok(Some(if self.line.len() > MAX_LINE {
            Line::TooLong
        } else {
            Line::Bytes(&self.line)
        }))
    }

    /// Adds to the line, and tells whether that ended it. `None` at the end of the input.
    fn read_some(&mut self) -> io::Result<Option<bool>> {
        let bytes = self.reader.fill_buf()?;
        let Some(&first) = bytes.first() else {
            return Ok(None);
        };
        if std::mem::take(&mut self.after_cr) && first == b'\n' {
            self.reader.consume(1);
            return Ok(Some(false));
        }
        let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = end.unwrap_or(bytes.len());
        if self.line.len() <= MAX_LINE {
            self.line.extend_from_slice(&bytes[..length]);
        }
        let ending = bytes.get(length).copied();
        self.reader.consume(length + usize::from(end.is_some()));
        // A Unix terminal turns the CR into an LF, so there CRLF is two line ends that come at once.
        self.after_cr =
            ending == Some(b'\r') || (self.at_terminal && end.is_some() && is_stdin_ready());
        Ok(Some(end.is_some()))
    }
}

#[cfg(unix)]
fn is_stdin_ready() -> bool {
    rustix::io::ioctl_fionread(io::stdin()).is_ok_and(|bytes| bytes > 0)
}

/// A Windows console hands over a line with its own CRLF.
#[cfg(not(unix))]
fn is_stdin_ready() -> bool {
    false
}
