//! The channel that carries keys, signals and news of finished jobs to the screen.
//!
//! They come from different threads. With one channel for them all, the screen has only one thing
//! to wait on, and handles them in the order in which they happened.

use std::io::{self, ErrorKind, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use crate::input::{Decoder, Frame, Key, Press};
use crate::slow::Waker;

/// Something that the screen must react to.
pub(crate) enum Message {
    Key(Press),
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
        self.send_begun_at(key, Instant::now());
    }

    /// Sends a key whose first byte arrived at `began`. If that byte was sent as Esc and closed a
    /// page, the time tells the game that this key was meant for that page.
    pub fn send_begun_at(&self, key: Key, began: Instant) {
        self.post(Message::Key(Press { key, began }));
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
        let mut decoder = Decoder::default();
        let mut buffer = [0; 8192];
        loop {
            let length = match terminal.read(&mut buffer) {
                Ok(0) => return Ok(()),
                Ok(length) => length,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            for press in decoder.presses(&buffer[..length], Instant::now(), &decode) {
                self.post(Message::Key(press));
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
