//! The one channel that everything the screen waits for comes through.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use crate::input::{Framer, Key};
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
    pub fn send_all(&self, mut terminal: impl Read) -> io::Result<()> {
        let (mut framer, mut buffer, mut sent_esc) = (Framer::default(), [0; 8192], false);
        loop {
            let length = match terminal.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(length) => length,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            // Alt with a key comes in one piece, so this is a quick key after Esc.
            if sent_esc && !b"[O]P_^X".contains(&buffer[0]) {
                framer = Framer::default();
            }
            let now = Instant::now();
            let frames = buffer[..length].iter().filter_map(|&byte| framer.push(byte, now));
            frames.filter_map(|frame| frame.key()).for_each(|key| self.send(key));
            sent_esc = length <= TYPED_AT_ONCE && framer.ends_in_escape();
            if sent_esc {
                self.send(Key::Esc);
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
