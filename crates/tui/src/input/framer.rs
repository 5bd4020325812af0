//! Cuts terminal input into keys and whole escape sequences, however it was split into reads.
//!
//! The tail of a sequence must never leak as keys, as `A`, `D`, `2` and `4` are moves.

use std::time::{Duration, Instant};

use twenty48_core::Direction;

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const MAX_SEQUENCE: usize = 64;
/// Bytes further apart than this may be separate key presses.
const PAUSE: Duration = Duration::from_millis(50);
/// After this, even a slow link would have brought the rest.
const SILENCE: Duration = Duration::from_secs(1);
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";

/// A whole piece of input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Frame {
    /// An ASCII key.
    Byte(u8),
    /// An arrow key, in any mode and with any modifiers.
    Arrow(Direction),
    /// Any other control sequence, from its escape byte on.
    Sequence(Vec<u8>),
    /// A key beyond ASCII.
    Char(char),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Ground,
    Escape,
    /// After `ESC [` or `ESC O`.
    Sequence,
    /// Inside a report that runs to a terminator, such as `ESC ]`.
    Report,
    Paste,
    /// Inside a character of several bytes.
    Letter,
}

/// Reassembles input byte by byte. It drops pasted text, reports and Alt keys.
#[derive(Default)]
pub struct Framer {
    state: State,
    bytes: Vec<u8>,
    last_byte_at: Option<Instant>,
}

impl Framer {
    /// Takes a byte that arrived at `now`, and gives the frame that it completes.
    pub fn push(&mut self, byte: u8, now: Instant) -> Option<Frame> {
        let wait = self.last_byte_at.replace(now).map_or(Duration::ZERO, |last| now - last);
        if !self.continues(byte, wait) {
            self.state = State::Ground;
        }
        match self.state {
            State::Ground if byte == ESC => (self.state, self.bytes) = (State::Escape, vec![ESC]),
            State::Ground if byte >= 0xc2 => (self.state, self.bytes) = (State::Letter, vec![byte]),
            State::Letter => {
                self.bytes.push(byte);
                if self.bytes.len() == self.bytes[0].leading_ones() as usize {
                    self.state = State::Ground;
                    return str::from_utf8(&self.bytes).ok()?.chars().next().map(Frame::Char);
                }
            }
            State::Ground => return byte.is_ascii().then_some(Frame::Byte(byte)),
            State::Escape => {
                self.bytes.push(byte);
                self.state = match byte {
                    b'[' | b'O' => State::Sequence,
                    b']' | b'P' | b'_' | b'^' | b'X' => State::Report,
                    _ => State::Ground,
                };
            }
            State::Sequence => return self.extend_sequence(byte),
            State::Report if byte == BELL => self.state = State::Ground,
            State::Report => {}
            State::Paste => {
                self.bytes.push(byte);
                self.bytes.drain(..self.bytes.len() - PASTE_END.len());
                if self.bytes == PASTE_END {
                    self.state = State::Ground;
                }
            }
        }
        None
    }

    /// Whether the last byte was an escape byte that may be the Esc key.
    pub fn ends_in_escape(&self) -> bool {
        self.state == State::Escape
    }

    /// Whether `byte` belongs to what is under way, rather than being a new key.
    fn continues(&self, byte: u8, wait: Duration) -> bool {
        let printable = (b' '..=b'~').contains(&byte);
        match self.state {
            State::Ground => false,
            State::Escape => {
                matches!(byte, b'[' | b'O') || (byte >= b' ' && byte != 0x7f && wait < PAUSE)
            }
            State::Letter => matches!(byte, 0x80..0xc0),
            State::Sequence if wait < PAUSE => printable || self.is_old_mouse(),
            // The later a byte comes, the less it may look like a key of ours.
            State::Sequence if wait < SILENCE => {
                byte.is_ascii_graphic() && !byte.is_ascii_lowercase()
            }
            State::Sequence => matches!(byte, b'A'..=b'D' | b';' | b'~'),
            State::Report => (byte >= b' ' || byte == BELL) && wait < SILENCE,
            State::Paste => wait < SILENCE,
        }
    }

    /// `ESC [ M` is followed by three bytes of any value.
    fn is_old_mouse(&self) -> bool {
        self.bytes.starts_with(b"\x1b[M")
    }

    fn extend_sequence(&mut self, byte: u8) -> Option<Frame> {
        if self.bytes.len() < MAX_SEQUENCE {
            self.bytes.push(byte);
        }
        let complete = match self.is_old_mouse() {
            true => self.bytes.len() == 6,
            // Rxvt ends a key with Shift in `$`.
            false if byte == b'$' => {
                self.bytes[2..self.bytes.len() - 1].iter().all(u8::is_ascii_digit)
            }
            // The Linux console's F1 to F5 are `ESC [ [ A` and on.
            false => byte >= b'@' && self.bytes != b"\x1b[[",
        };
        if !complete {
            return None;
        }
        if self.bytes == PASTE_START {
            self.state = State::Paste;
            return None;
        }
        self.state = State::Ground;
        let bytes = std::mem::take(&mut self.bytes);
        Some(arrow(&bytes).map_or(Frame::Sequence(bytes), Frame::Arrow))
    }
}

fn arrow(sequence: &[u8]) -> Option<Direction> {
    let [_, kind, modifiers @ .., last] = sequence else { return None };
    // Small letters are rxvt's arrows with Shift or Ctrl, and the keypad in application mode.
    let direction = match (kind, modifiers, last) {
        (.., b'A') | (_, [], b'a') | (b'O', [], b'x') => Direction::Up,
        (.., b'B') | (_, [], b'b') | (b'O', [], b'r') => Direction::Down,
        (.., b'C') | (_, [], b'c') | (b'O', [], b'v') => Direction::Right,
        (.., b'D') | (_, [], b'd') | (b'O', [], b't') => Direction::Left,
        _ => return None,
    };
    modifiers.iter().all(|byte| matches!(byte, b'0'..=b';')).then_some(direction)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames from `first`, then after `wait` milliseconds `second`.
    fn frames(first: &[u8], wait: u64, second: &[u8]) -> Vec<Frame> {
        let (mut framer, start) = (Framer::default(), Instant::now());
        let early = first.iter().map(|&byte| (byte, start));
        let late = second.iter().map(|&byte| (byte, start + Duration::from_millis(wait)));
        early.chain(late).filter_map(|(byte, now)| framer.push(byte, now)).collect()
    }

    #[test]
    fn an_arrow_split_anywhere_is_one_arrow() {
        for arrow in [&b"\x1b[A"[..], b"\x1bOA", b"\x1b[1;2A", b"\x1b\x1b[A", b"\x1b[1;1:1A"] {
            for (split, wait) in (0..arrow.len()).flat_map(|at| [(at, 0), (at, 80), (at, 900)]) {
                let (first, second) = arrow.split_at(split);
                assert_eq!(frames(first, wait, second), [Frame::Arrow(Direction::Up)]);
            }
        }
        assert_eq!(frames(b"\x1b", 9000, b"[A"), [Frame::Arrow(Direction::Up)]);
        assert_eq!(frames(b"\x1b[", 9000, b"A"), [Frame::Arrow(Direction::Up)]);
    }

    #[test]
    fn a_broken_sequence_does_not_swallow_the_next_key() {
        for broken in [&b"\x1b"[..], b"\x1b[", b"\x1bO", b"\x1b[1", b"\x1b[<", b"\x1b[M", b"\xe9"] {
            assert_eq!(frames(broken, 60, b"a"), [Frame::Byte(b'a')]);
            assert_eq!(frames(broken, 60, b"\x03"), [Frame::Byte(3)]);
        }
        for unended in [&b"\x1b[200~text"[..], b"\x1b]11;", b"\x1b["] {
            assert_eq!(frames(unended, 1100, b"4"), [Frame::Byte(b'4')]);
        }
    }
}
