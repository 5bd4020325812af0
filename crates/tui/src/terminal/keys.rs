//! The channel that carries keys, signals and news of finished jobs to the screen.
//!
//! They come from different threads. With one channel for them all, the screen has only one thing
//! to wait on, and handles them in the order in which they happened.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use crate::input::{Frame, Framer, Key};
use crate::job::Waker;

/// The most bytes in one read that are believed to have been typed. A longer read is part of a
/// burst, which may have been cut anywhere, so an escape byte at its end need not be the Esc key.
const LONGEST_TYPED_READ: usize = 64;

/// Something that the screen must react to.
pub(crate) enum Message {
    Key(Key),
    /// The window has changed its size.
    Resized,
    /// Work on another thread has finished, so a page may have something new to show.
    JobEnded,
    /// No more keys will come, because the terminal has gone away or reading it failed.
    InputEnded(io::Result<()>),
    #[cfg(unix)]
    Signal(i32),
}

/// The handle through which a [`Terminal`](crate::Terminal) sends its input to the game.
#[derive(Clone, Debug)]
pub struct Keys(Sender<Message>);

impl Keys {
    pub(crate) fn channel() -> (Self, Receiver<Message>) {
        let (sender, messages) = mpsc::channel();
        (Self(sender), messages)
    }

    /// Sends one key to the game.
    pub fn send(&self, key: Key) {
        self.post(Message::Key(key));
    }

    /// Reads a Unix terminal's bytes, and sends the keys in them until the input ends.
    ///
    /// This waits only in `read`, which returns on every system once the terminal has gone away.
    pub fn send_all(&self, terminal: impl Read) -> io::Result<()> {
        self.send_decoded(terminal, |bytes| Frame::from_bytes(bytes)?.key())
    }

    /// Does the same as [`send_all`](Self::send_all), but with a library's own parser.
    ///
    /// `decode` is given one whole character or escape sequence at a time, and returns its key.
    /// It is never asked about the Esc key, which this method recognises itself.
    pub fn send_decoded(
        &self,
        mut terminal: impl Read,
        decode: impl Fn(&[u8]) -> Option<Key>,
    ) -> io::Result<()> {
        let mut framer = Framer::default();
        let mut buffer = [0; 8192];
        // This is true while the last byte is an escape byte whose meaning is not yet known.
        let mut esc_pending = false;
        loop {
            let length = match terminal.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(length) => length,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let now = Instant::now();
            for &byte in &buffer[..length] {
                let key = framer.push_raw(byte, now).and_then(&decode);
                // An escape byte that opens no sequence was the Esc key. That is common under
                // tmux, which holds Esc back for a while and then sends it with the next key.
                if esc_pending && !framer.is_in_sequence() {
                    self.send(Key::Esc);
                }
                if let Some(key) = key {
                    self.send(key);
                }
                esc_pending = framer.ends_in_escape();
            }
            // An escape byte that ends a short read is sent as Esc now, so that Esc has no delay.
            if esc_pending && length <= LONGEST_TYPED_READ {
                self.send(Key::Esc);
                esc_pending = false;
            }
        }
    }

    /// Tells the game that the window has changed its size. A Unix front-end need not call this,
    /// because the game gets a signal there.
    pub fn resized(&self) {
        self.post(Message::Resized);
    }

    /// Tells the game that the terminal has gone away, so that the program ends.
    pub fn hung_up(&self) {
        self.post(Message::InputEnded(Ok(())));
    }

    /// Returns the function with which a finished job wakes the screen.
    pub(crate) fn waker(&self) -> Waker {
        let keys = self.clone();
        Arc::new(move || keys.post(Message::JobEnded))
    }

    pub(crate) fn post(&self, message: Message) {
        // Sending fails only once the screen has been dropped, when the program is ending anyway.
        let _ = self.0.send(message);
    }
}
