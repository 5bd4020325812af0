//! Lines of bounded length, from a reader that may block.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

pub(crate) const MAX_LINE: usize = 1 << 20;

pub(crate) enum Line<'a> {
    Bytes(&'a [u8]),
    TooLong,
}

pub(crate) struct Lines<R> {
    reader: BufReader<R>,
    line: Vec<u8>,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(reader: R) -> Self {
        Self { reader: BufReader::with_capacity(1 << 16, reader), line: Vec::new() }
    }

    /// The next line, ended by LF or CR, so CRLF adds a blank one.
    /// `before_wait` is called before each read that could block.
    pub(crate) fn next(
        &mut self,
        mut before_wait: impl FnMut() -> io::Result<()>,
    ) -> io::Result<Option<Line<'_>>> {
        self.line.clear();
        loop {
            if self.reader.buffer().is_empty() {
                before_wait()?;
            }
            let bytes = match self.reader.fill_buf() {
                Ok([]) if self.line.is_empty() => return Ok(None),
                Ok([]) => break,
                Ok(bytes) => bytes,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(bytes.len());
            if self.line.len() <= MAX_LINE {
                self.line.extend_from_slice(&bytes[..length]);
            }
            self.reader.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        Ok(Some(if self.line.len() > MAX_LINE { Line::TooLong } else { Line::Bytes(&self.line) }))
    }
}
