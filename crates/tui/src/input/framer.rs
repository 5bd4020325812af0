//! Cuts a Unix terminal's bytes into frames: whole characters and whole escape sequences.
//!
//! A terminal sends most keys as one character, and others as an escape sequence, such as
//! `ESC [ A` for the up arrow. A sequence can be split between two reads. Its remaining bytes must
//! not be taken for keys, because `A`, `D`, `2` and `4` are all moves in the game.
//!
//! The Esc key sends `ESC` alone, so the bytes do not always say where a sequence ends and the
//! next key begins. The [`Framer`] then goes by time: the bytes of one sequence nearly always
//! arrive together, and typed keys do not.

use std::time::{Duration, Instant};

use super::Frame;

pub(super) const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// A mouse event in the oldest format is this prefix and three bytes: button, column and row.
const OLD_MOUSE_PREFIX: &[u8] = b"\x1b[M";
/// The bytes that follow `ESC` to open a report, which is a terminal's answer to a query.
const REPORT_OPENERS: &[u8] = b"]P_^X";
/// The bytes that the text of a report can begin with.
const REPORT_STARTS: &[u8] = b"0123456789>!=$G";

/// The most bytes of one sequence that are kept. No key's sequence is nearly so long.
const MAX_SEQUENCE: usize = 64;
/// Bytes that are closer together than this were sent at once, as nobody types so fast.
const TYPING_GAP: Duration = Duration::from_millis(50);
/// After this long, even a slow link would have delivered the rest of a sequence.
const TAIL_TIMEOUT: Duration = Duration::from_secs(1);

/// What the framer has just seen.
#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    /// The end of a frame, so that the next byte starts a new one.
    #[default]
    Idle,
    /// The first bytes of a UTF-8 character.
    InCharacter,
    /// `ESC`, which is either the Esc key or the start of a sequence.
    AfterEsc,
    /// `ESC` and, a while later, `O`. That is either a typed letter or the middle of a split arrow.
    AfterLateO,
    /// `ESC [` or `ESC O`, and any bytes since that did not end the sequence.
    InSequence,
    /// `ESC` and one of the [`REPORT_OPENERS`], which may also have been typed with Alt.
    AfterOpener,
    /// The text of a report, which ends with a bell or with `ESC \`.
    InReport,
    /// `ESC` inside a report.
    AtReportEnd,
    /// Pasted text, which the terminal has put between [`PASTE_START`] and [`PASTE_END`].
    InPaste,
}

/// Assembles a terminal's bytes into [`Frame`]s, and drops pasted text and the terminal's reports.
///
/// An escape byte never makes a frame of its own. To learn of the Esc key, ask
/// [`ends_in_escape`](Self::ends_in_escape) after the last byte of a read. Esc with a key straight
/// after it cannot be told from Alt with that key, and both give the frame of that key, unless
/// the key is one that opens a sequence, such as `[`.
#[derive(Default)]
pub struct Framer {
    state: State,
    /// The bytes of the frame that is being assembled.
    bytes: Vec<u8>,
    /// When the first of those bytes arrived.
    pub(super) frame_began: Option<Instant>,
    last_byte_at: Option<Instant>,
}

impl Framer {
    /// Takes a byte that arrived at `now`. Returns the frame that it completes, if there is one.
    pub fn push(&mut self, byte: u8, now: Instant) -> Option<Frame> {
        Frame::from_bytes(self.push_raw(byte, now)?)
    }

    /// Returns whether the last byte was an escape byte that may be the Esc key.
    pub fn ends_in_escape(&self) -> bool {
        self.state == State::AfterEsc
    }

    /// Returns whether the bytes after an escape byte have begun a sequence, or may begin a report.
    pub(crate) fn is_in_sequence(&self) -> bool {
        matches!(self.state, State::InSequence | State::AfterOpener)
    }

    /// Does the same as [`push`](Self::push), but returns the frame as its bytes.
    pub(crate) fn push_raw(&mut self, byte: u8, now: Instant) -> Option<&[u8]> {
        let gap = self.last_byte_at.map_or(Duration::ZERO, |last| now - last);
        self.last_byte_at = Some(now);
        if !self.continues_frame(byte, gap) {
            self.state = State::Idle;
            self.bytes.clear();
            self.frame_began = Some(now);
        }
        self.store(byte);

        match (self.state, byte) {
            (State::Idle, ESC) => self.hold(State::AfterEsc),
            (State::Idle, ..0x80) => self.finish(),
            // No UTF-8 character starts with one of these bytes.
            (State::Idle, 0x80..0xc2) => self.hold(State::Idle),
            (State::Idle | State::InCharacter, _) => self.extend_character(),

            // The `O` is returned as a letter at once, but may still turn out to be in a sequence.
            (State::AfterEsc, b'O') if gap >= TYPING_GAP => {
                self.state = State::AfterLateO;
                Some(b"O")
            }
            (State::AfterEsc | State::AtReportEnd, b'[' | b'O') => self.hold(State::InSequence),
            (State::AfterEsc, _) => self.hold(State::AfterOpener),

            (State::InSequence, _) if self.bytes == PASTE_START => self.hold(State::InPaste),
            (State::InSequence | State::AfterLateO, _) if self.ends_sequence(byte) => self.finish(),
            (State::InSequence | State::AfterLateO, _) => self.hold(State::InSequence),

            // If the report was cut off, this escape byte starts the sequence of a key.
            (State::InReport, ESC) => {
                self.bytes = vec![ESC];
                self.hold(State::AtReportEnd)
            }
            (State::InReport, BELL) | (State::AtReportEnd, _) => self.hold(State::Idle),
            (State::AfterOpener | State::InReport, _) => self.hold(State::InReport),

            (State::InPaste, _) if self.bytes == PASTE_END => self.hold(State::Idle),
            (State::InPaste, _) => self.hold(State::InPaste),
        }
    }

    /// Returns whether `byte` belongs to what is being assembled, rather than being a new key.
    /// `gap` is the time since the byte before.
    fn continues_frame(&self, byte: u8, gap: Duration) -> bool {
        let at_once = gap < TYPING_GAP;
        let in_time = gap < TAIL_TIMEOUT;
        let is_printable = matches!(byte, b' '..=b'~');
        match self.state {
            State::Idle => false,
            State::InCharacter => matches!(byte, 0x80..0xc0),
            State::AfterEsc => {
                matches!(byte, b'[' | b'O') || (at_once && REPORT_OPENERS.contains(&byte))
            }
            State::AfterLateO => at_once && is_printable,
            // The longer the gap, the fewer bytes are believed to be part of the sequence.
            State::InSequence if at_once => is_printable || self.is_old_mouse_event(),
            State::InSequence if in_time => byte.is_ascii_graphic() && !byte.is_ascii_lowercase(),
            State::InSequence => matches!(byte, b'A'..=b'D' | b';' | b'~'),
            State::AfterOpener => at_once && REPORT_STARTS.contains(&byte),
            State::InReport => in_time && (byte >= b' ' || byte == BELL || byte == ESC),
            State::AtReportEnd => matches!(byte, b'\\' | b'[' | b'O'),
            State::InPaste => in_time,
        }
    }

    /// Adds `byte` to the frame, in a way that keeps the memory used small.
    fn store(&mut self, byte: u8) {
        if self.bytes.len() < MAX_SEQUENCE {
            self.bytes.push(byte);
        }
        // Of a paste, only enough of the latest bytes are kept to recognise its end.
        if self.state == State::InPaste {
            self.bytes.drain(..self.bytes.len() - PASTE_END.len());
        }
    }

    /// Goes to `state`, and returns `None` because no frame is complete.
    fn hold(&mut self, state: State) -> Option<&[u8]> {
        self.state = state;
        None
    }

    /// Returns the bytes so far as a whole frame.
    fn finish(&mut self) -> Option<&[u8]> {
        self.state = State::Idle;
        Some(&self.bytes)
    }

    /// Returns a UTF-8 character once all its bytes have come, or drops it if it is invalid.
    fn extend_character(&mut self) -> Option<&[u8]> {
        // The first byte has as many leading ones as the character has bytes.
        let length = self.bytes[0].leading_ones() as usize;
        if self.bytes.len() < length {
            self.hold(State::InCharacter)
        } else if str::from_utf8(&self.bytes).is_ok() {
            self.finish()
        } else {
            self.hold(State::Idle)
        }
    }

    fn is_old_mouse_event(&self) -> bool {
        self.bytes.starts_with(OLD_MOUSE_PREFIX)
    }

    /// Returns whether `last`, which has just been stored, is the final byte of the sequence.
    fn ends_sequence(&self, last: u8) -> bool {
        if self.is_old_mouse_event() {
            return self.bytes.len() == OLD_MOUSE_PREFIX.len() + 3;
        }
        // The rxvt terminal sends some keys with Shift as `ESC [`, a number and `$`.
        if last == b'$' {
            let number = &self.bytes[2..self.bytes.len() - 1];
            return number.iter().all(u8::is_ascii_digit);
        }
        // Numbers and their separators sort before `@`, and any later byte ends a sequence.
        // The exception is a second `[`, which the Linux console sends for F1 to F5.
        last >= b'@' && self.bytes != b"\x1b[["
    }
}

#[cfg(test)]
mod tests {
    use twenty48_core::Direction;

    use super::*;

    /// Returns the frames in `parts`, which arrive `gap_ms` milliseconds apart.
    fn frames(parts: &[&[u8]], gap_ms: u64) -> Vec<Frame> {
        let mut framer = Framer::default();
        let mut now = Instant::now();
        let mut found = Vec::new();
        for part in parts {
            for &byte in *part {
                found.extend(framer.push(byte, now));
            }
            now += Duration::from_millis(gap_ms);
        }
        found
    }

    #[test]
    fn an_arrow_split_anywhere_is_one_arrow() {
        let up = [Frame::Arrow(Direction::Up)];
        for arrow in [
            &b"\x1b[A"[..],
            b"\x1bOA",
            b"\x1b[1;2A",
            b"\x1b\x1b[A",
            b"\x1b[1;1:1A",
        ] {
            for split in 0..arrow.len() {
                let (first, second) = arrow.split_at(split);
                for gap_ms in [0, 80, 900] {
                    let mut found = frames(&[first, second], gap_ms);
                    // A late `O` is also given as a letter, before the arrow is complete.
                    if second == b"OA" {
                        found.retain(|frame| *frame != Frame::Byte(b'O'));
                    }
                    assert_eq!(found, up);
                }
            }
        }
        assert_eq!(frames(&[b"\x1b", b"[A"], 9000), up);
        assert_eq!(frames(&[b"\x1b[", b"A"], 9000), up);
    }

    #[test]
    fn capitals_typed_after_esc_are_letters() {
        let found = frames(&[b"\x1b", b"O", b"A"], 150);
        assert_eq!(found, [Frame::Byte(b'O'), Frame::Byte(b'A')]);
    }

    #[test]
    fn a_broken_sequence_does_not_swallow_the_next_key() {
        for broken in [
            &b"\x1b"[..],
            b"\x1b[",
            b"\x1bO",
            b"\x1b[1",
            b"\x1b[<",
            b"\x1b[M",
            b"\xe9",
        ] {
            assert_eq!(frames(&[broken, b"a"], 60), [Frame::Byte(b'a')]);
            assert_eq!(frames(&[broken, b"\x03"], 60), [Frame::Byte(3)]);
        }
        for unended in [&b"\x1b[200~text"[..], b"\x1b]11;", b"\x1b["] {
            assert_eq!(frames(&[unended, b"4"], 1100), [Frame::Byte(b'4')]);
        }
    }
}
