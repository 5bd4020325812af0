//! The one channel that everything the screen waits for comes through.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use crate::input::{Frame, Framer, Key};
use crate::job::Waker;

/// A longer read is a burst, which may have been cut anywhere.
const TYPED_AT_ONCE: usize = 64;

pub(crate) enum Message {
    Key(Key),
    Resized,
    JobEnded,
    InputEnded(io::Result<()>),
    #[cfg(unix)]
    Signal(i32),
}

/// Where a [`Terminal`](crate::Terminal) sends its input.
#[derive(Clone, Debug)]
pub struct Keys(Sender<Message>);

impl Keys {
    pub(crate) fn channel() -> (Self, Receiver<Message>) {
        let (sender, messages) = mpsc::channel();
        (Self(sender), messages)
    }

    /// Passes on a key.
    pub fn send(&self, key: Key) {
        self.post(Message::Key(key));
    }

    /// Passes on the keys in a Unix terminal's bytes, until they end.
    ///
    /// It waits in `read` alone, which returns on every system once the terminal has gone.
    pub fn send_all(&self, terminal: impl Read) -> io::Result<()> {
        self.send_decoded(terminal, |bytes| Frame::of(bytes)?.key())
    }

    /// As [`send_all`](Self::send_all), for a library with a parser. `decode` gets one whole
    /// character or escape sequence at a time. Esc is passed on without it.
    pub fn send_decoded(
        &self,
        mut terminal: impl Read,
        decode: impl Fn(&[u8]) -> Option<Key>,
    ) -> io::Result<()> {
        let (mut framer, mut buffer, mut owes_esc) = (Framer::default(), [0; 8192], false);
        loop {
            let length = match terminal.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(length) => length,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            let now = Instant::now();
            for &byte in &buffer[..length] {
                let key = framer.cut(byte, now).and_then(&decode);
                // Tmux holds Esc back for a while, and then sends it with the next key.
                if owes_esc && !framer.is_in_sequence() {
                    self.send(Key::Esc);
                }
                key.into_iter().for_each(|key| self.send(key));
                owes_esc = framer.ends_in_escape();
            }
            if owes_esc && length <= TYPED_AT_ONCE {
                self.send(Key::Esc);
                owes_esc = false;
            }
        }
    }

    /// Tells of a new window size. On Unix there is no need to.
    pub fn resized(&self) {
        self.post(Message::Resized);
    }

    /// Tells that the terminal has gone, which ends the game.
    pub fn hung_up(&self) {
        self.post(Message::InputEnded(Ok(())));
    }

    pub(crate) fn waker(&self) -> Waker {
        let keys = self.clone();
        Arc::new(move || keys.post(Message::JobEnded))
    }

    pub(crate) fn post(&self, message: Message) {
        // The screen is gone only when the program is ending.
        let _ = self.0.send(message);
    }
}
