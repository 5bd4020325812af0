//! Splits the standard input into lines of bounded length, and tells whether more has arrived.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

/// The longest line, in bytes. The rest of a longer one is dropped, so it cannot fill the memory.
pub(crate) const MAX_LINE: usize = 1 << 20;

/// How many bytes one read may fetch. A pipe on Linux holds this many.
const BUFFER_SIZE: usize = 1 << 16;

/// One line of input, without its line end.
#[derive(Clone, Copy)]
pub(crate) enum Line<'a> {
    Bytes(&'a [u8]),
    TooLong,
}

pub(crate) struct Lines<R> {
    reader: BufReader<R>,
    /// How many bytes at the end of the reader's buffer are only spaces and line ends.
    blank_tail: usize,
    /// Whether the system is known to hold more input. That stays true until the next read.
    is_more_waiting: bool,
    /// The line that is being read, or was last returned.
    line: Vec<u8>,
    /// Whether `line` is to be returned once more.
    is_put_back: bool,
    /// Whether an LF that comes next belongs to the last line's end, as the second half of a CRLF.
    is_after_cr: bool,
    at_terminal: bool,
}

/// What one step of reading reached.
enum Reached {
    MiddleOfLine,
    EndOfLine,
    EndOfInput,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(reader: R, at_terminal: bool) -> Self {
        Self {
            reader: BufReader::with_capacity(BUFFER_SIZE, reader),
            blank_tail: 0,
            is_more_waiting: false,
            line: Vec::new(),
            is_put_back: false,
            is_after_cr: false,
            at_terminal,
        }
    }

    /// Returns whether more input has arrived already. Blank lines that end the buffer are ignored.
    pub(crate) fn has_more(&mut self) -> bool {
        if self.is_put_back || self.reader.buffer().len() > self.blank_tail {
            return true;
        }
        self.is_more_waiting = self.is_more_waiting || is_stdin_ready();
        self.is_more_waiting
    }

    /// Makes [`next`](Self::next) return the last line again.
    pub(crate) fn put_back(&mut self) {
        self.is_put_back = true;
    }

    /// Returns the next line, which LF, CR or both may end, or `None` at the end of the input.
    /// `before_wait` is called before each read that could block.
    pub(crate) fn next(
        &mut self,
        mut before_wait: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<Line<'_>>> {
        if std::mem::take(&mut self.is_put_back) {
            return Ok(Some(self.current()));
        }
        self.line.clear();
        loop {
            if self.reader.buffer().is_empty() {
                before_wait()?;
                self.refill()?;
            }
            match self.read_from_buffer() {
                Reached::MiddleOfLine => {}
                Reached::EndOfInput if self.line.is_empty() => return Ok(None),
                Reached::EndOfLine | Reached::EndOfInput => return Ok(Some(self.current())),
            }
        }
    }

    fn current(&self) -> Line<'_> {
        if self.line.len() > MAX_LINE {
            Line::TooLong
        } else {
            Line::Bytes(&self.line)
        }
    }

    /// Waits for input. The buffer stays empty only at the end of the input.
    fn refill(&mut self) -> io::Result<()> {
        self.is_more_waiting = false;
        loop {
            match self.reader.fill_buf() {
                Ok(bytes) => {
                    let is_blank = |byte: &&u8| b" \r\n".contains(byte);
                    self.blank_tail = bytes.iter().rev().take_while(is_blank).count();
                    // Only Unix can be asked whether more input is waiting. Elsewhere a full buffer
                    // is taken to mean that, so that a board in a long script is not cut in two.
                    self.is_more_waiting = cfg!(not(unix)) && bytes.len() == BUFFER_SIZE;
                    return Ok(());
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    /// Moves bytes from the buffer to `line`, up to the first line end.
    fn read_from_buffer(&mut self) -> Reached {
        let bytes = self.reader.buffer();
        let Some(&first) = bytes.first() else {
            return Reached::EndOfInput;
        };
        if std::mem::take(&mut self.is_after_cr) && first == b'\n' {
            self.reader.consume(1);
            return Reached::MiddleOfLine;
        }
        let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = end.unwrap_or(bytes.len());
        if self.line.len() <= MAX_LINE {
            self.line.extend_from_slice(&bytes[..length]);
        }
        let Some(&line_end) = bytes.get(length) else {
            self.reader.consume(length);
            return Reached::MiddleOfLine;
        };
        self.reader.consume(length + 1);
        // A Unix terminal turns CR into LF, so a pasted CRLF arrives as two LFs at once.
        self.is_after_cr = line_end == b'\r' || (self.at_terminal && is_stdin_ready());
        Reached::EndOfLine
    }
}

/// Returns whether the system holds input that has not been read yet.
#[cfg(unix)]
fn is_stdin_ready() -> bool {
    rustix::io::ioctl_fionread(io::stdin()).is_ok_and(|bytes| bytes > 0)
}

/// Returns false, because only Unix is asked for waiting input. A Windows console hands over each
/// line with its own CRLF.
#[cfg(not(unix))]
fn is_stdin_ready() -> bool {
    false
}
