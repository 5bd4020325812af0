//! Cuts terminal input into keys and whole escape sequences, however it was split into reads.
//!
//! The tail of a sequence must never leak as keys, as `A`, `D`, `2` and `4` are moves.

use std::time::{Duration, Instant};

use super::Frame;

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const MAX_SEQUENCE: usize = 64;
/// Bytes further apart than this may be separate key presses.
const PAUSE: Duration = Duration::from_millis(50);
/// After this, even a slow link would have brought the rest.
const SILENCE: Duration = Duration::from_secs(1);
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Ground,
    Escape,
    /// After `ESC [` or `ESC O`.
    Sequence,
    /// After an `O` that came well after an escape byte: a letter, or a slow link's arrow.
    LateO,
    /// After `ESC ]` or the like, which opens a report or is an Alt key.
    Opener,
    /// Inside a report, which runs to a bell or to `ESC \`.
    Report,
    /// After the escape byte of that ending.
    ReportEnd,
    Paste,
    /// Inside a character of several bytes.
    Letter,
}

/// Reassembles input byte by byte. It drops pasted text and reports.
///
/// Esc with a key straight after it cannot be told from Alt with that key. Both give the key.
#[derive(Default)]
pub struct Framer {
    state: State,
    bytes: Vec<u8>,
    last_byte_at: Option<Instant>,
}

impl Framer {
    /// Takes a byte that arrived at `now`, and gives the frame that it completes.
    pub fn push(&mut self, byte: u8, now: Instant) -> Option<Frame> {
        Frame::of(self.cut(byte, now)?)
    }

    /// Whether the last byte was an escape byte that may be the Esc key.
    pub fn ends_in_escape(&self) -> bool {
        self.state == State::Escape
    }

    /// Whether the last byte began or went on with more than a key.
    pub(crate) fn is_in_sequence(&self) -> bool {
        matches!(self.state, State::Sequence | State::Opener)
    }

    /// As [`push`](Self::push), but it gives the frame's bytes.
    pub(crate) fn cut(&mut self, byte: u8, now: Instant) -> Option<&[u8]> {
        let wait = self
            .last_byte_at
            .replace(now)
            .map_or(Duration::ZERO, |last| now - last);
        if !self.continues(byte, wait) {
            self.state = State::Ground;
            self.bytes.clear();
        }
        if self.state == State::Paste {
            self.bytes.drain(..=self.bytes.len() - PASTE_END.len());
        }
        if self.bytes.len() < MAX_SEQUENCE {
            self.bytes.push(byte);
        }
        let (state, is_whole) = match (self.state, byte) {
            (State::Ground, ESC) => (State::Escape, false),
            (State::Ground, 0xc2..) => (State::Letter, false),
            (State::Ground, _) => (State::Ground, byte.is_ascii()),
            (State::Letter, _) if self.bytes.len() < self.bytes[0].leading_ones() as usize => {
                (State::Letter, false)
            }
            (State::Letter, _) => (State::Ground, str::from_utf8(&self.bytes).is_ok()),
            (State::Escape, b'O') if wait >= PAUSE => {
                self.state = State::LateO;
                return Some(b"O");
            }
            (State::Escape | State::ReportEnd, b'[' | b'O') => (State::Sequence, false),
            (State::Escape, _) => (State::Opener, false),
            (State::Sequence, _) if self.bytes == PASTE_START => (State::Paste, false),
            (State::Sequence | State::LateO, _) if self.is_complete(byte) => (State::Ground, true),
            (State::Sequence | State::LateO, _) => (State::Sequence, false),
            (State::Report, ESC) => {
                self.bytes = vec![ESC];
                (State::ReportEnd, false)
            }
            (State::Report, BELL) | (State::ReportEnd, _) => (State::Ground, false),
            (State::Opener | State::Report, _) => (State::Report, false),
            (State::Paste, _) if self.bytes == PASTE_END => (State::Ground, false),
            (State::Paste, _) => (State::Paste, false),
        };
        self.state = state;
        is_whole.then_some(&self.bytes)
    }

    /// Whether `byte` belongs to what is under way, rather than being a new key.
    fn continues(&self, byte: u8, wait: Duration) -> bool {
        let (printable, at_once) = ((b' '..=b'~').contains(&byte), wait < PAUSE);
        match self.state {
            State::Ground => false,
            State::Escape => b"[O".contains(&byte) || (b"]P_^X".contains(&byte) && at_once),
            State::Letter => matches!(byte, 0x80..0xc0),
            State::LateO => printable && at_once,
            State::Sequence if at_once => printable || self.is_old_mouse(),
            // The later a byte comes, the less it may look like a key of ours.
            State::Sequence if wait < SILENCE => {
                byte.is_ascii_graphic() && !byte.is_ascii_lowercase()
            }
            State::Sequence => matches!(byte, b'A'..=b'D' | b';' | b'~'),
            // Every report that terminals send begins with one of these.
            State::Opener => {
                matches!(byte, b'0'..=b'9' | b'>' | b'!' | b'=' | b'$' | b'G') && at_once
            }
            State::Report => (byte >= b' ' || byte == BELL || byte == ESC) && wait < SILENCE,
            State::ReportEnd => b"\\[O".contains(&byte),
            State::Paste => wait < SILENCE,
        }
    }

    /// `ESC [ M` is followed by three bytes of any value.
    fn is_old_mouse(&self) -> bool {
        self.bytes.starts_with(b"\x1b[M")
    }

    fn is_complete(&self, last: u8) -> bool {
        match last {
            _ if self.is_old_mouse() => self.bytes.len() == 6,
            // Rxvt ends a key with Shift in `$`.
            b'$' => self.bytes[2..self.bytes.len() - 1]
                .iter()
                .all(u8::is_ascii_digit),
            // The Linux console's F1 to F5 are `ESC [ [ A` and on.
            _ => last >= b'@' && self.bytes != b"\x1b[[",
        }
    }
}

#[cfg(test)]
mod tests {
    use twenty48_core::Direction;

    use super::*;

    /// Frames from `first`, then after `wait` milliseconds `second`.
    fn frames(first: &[u8], wait: u64, second: &[u8]) -> Vec<Frame> {
        let (mut framer, start) = (Framer::default(), Instant::now());
        let early = first.iter().map(|&byte| (byte, start));
        let late = second
            .iter()
            .map(|&byte| (byte, start + Duration::from_millis(wait)));
        early
            .chain(late)
            .filter_map(|(byte, now)| framer.push(byte, now))
            .collect()
    }

    #[test]
    fn an_arrow_split_anywhere_is_one_arrow() {
        for arrow in [
            &b"\x1b[A"[..],
            b"\x1bOA",
            b"\x1b[1;2A",
            b"\x1b\x1b[A",
            b"\x1b[1;1:1A",
        ] {
            for (split, wait) in (0..arrow.len()).flat_map(|at| [(at, 0), (at, 80), (at, 900)]) {
                let (first, second) = arrow.split_at(split);
                let mut found = frames(first, wait, second);
                found.retain(|frame| *frame != Frame::Byte(b'O') || second != b"OA");
                assert_eq!(found, [Frame::Arrow(Direction::Up)]);
            }
        }
        assert_eq!(frames(b"\x1b", 9000, b"[A"), [Frame::Arrow(Direction::Up)]);
        assert_eq!(frames(b"\x1b[", 9000, b"A"), [Frame::Arrow(Direction::Up)]);
    }

    #[test]
    fn capitals_typed_after_esc_are_letters() {
        let (mut framer, start) = (Framer::default(), Instant::now());
        let typed = b"\x1bOA"
            .iter()
            .zip([0, 150, 300].map(|ms| start + Duration::from_millis(ms)));
        let found: Vec<Frame> = typed
            .filter_map(|(&byte, now)| framer.push(byte, now))
            .collect();
        assert_eq!(found, [b'O', b'A'].map(Frame::Byte));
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
            assert_eq!(frames(broken, 60, b"a"), [Frame::Byte(b'a')]);
            assert_eq!(frames(broken, 60, b"\x03"), [Frame::Byte(3)]);
        }
        for unended in [&b"\x1b[200~text"[..], b"\x1b]11;", b"\x1b["] {
            assert_eq!(frames(unended, 1100, b"4"), [Frame::Byte(b'4')]);
        }
    }
}
