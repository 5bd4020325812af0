//! A whole piece of a Unix terminal's input, and which key it is.
//!
//! This serves a front-end with no parser of its own, and what a library's parser lacks.

use twenty48_core::Direction::{self, Down, Left, Right, Up};

use super::Key;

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

impl Frame {
    pub(crate) fn of(bytes: &[u8]) -> Option<Self> {
        Some(match (bytes, sequence(bytes)) {
            (_, Some(Key::Arrow(direction))) => Self::Arrow(direction),
            (&[byte], _) => Self::Byte(byte),
            ([0x1b, ..], _) => Self::Sequence(bytes.to_vec()),
            _ => Self::Char(str::from_utf8(bytes).ok()?.chars().next()?),
        })
    }

    /// The key that this is, if it is one that the game knows.
    pub fn key(&self) -> Option<Key> {
        match self {
            Self::Byte(byte) => Some(character(char::from(*byte))),
            Self::Char(letter) => Some(Key::Char(*letter)),
            Self::Arrow(direction) => Some(Key::Arrow(*direction)),
            Self::Sequence(bytes) => sequence(bytes),
        }
    }
}

fn character(typed: char) -> Key {
    match typed {
        '\r' | '\n' => Key::Enter,
        '\x7f' => Key::Backspace,
        '\x01'..='\x1a' => Key::Ctrl(char::from(b'a' - 1 + typed as u8)),
        _ => Key::Char(typed),
    }
}

fn sequence(bytes: &[u8]) -> Option<Key> {
    const RELEASE: &str = "3";
    let (kind, middle, last) = match *bytes {
        // The old mouse format adds 32 to each number, and tells no release from another.
        [0x1b, b'[', b'M', b'#', x, y] => return Some(Key::MouseUp(x.into(), y.into())),
        [0x1b, b'[', b'M', button, x, y] => {
            return mouse(u32::from(button).checked_sub(32)?, x.into(), y.into());
        }
        [0x1b, b'[', b'<', ref middle @ .., last] => (b'<', middle, last),
        [0x1b, kind, ref middle @ .., last] => (kind, middle, last),
        _ => return None,
    };
    // With kitty's extended keys, a second number may be followed by `:` and the kind of event.
    let fields: Vec<&str> = str::from_utf8(middle).ok()?.split_terminator(';').collect();
    if fields
        .get(1)
        .is_some_and(|field| field.split(':').nth(1) == Some(RELEASE))
    {
        return None;
    }
    let number = |field: &&str| {
        if field.is_empty() {
            Some(1)
        } else {
            field.split(':').next()?.parse().ok()
        }
    };
    let numbers: Vec<u32> = fields.iter().map(number).collect::<Option<_>>()?;
    Some(match (kind, &numbers[..], last) {
        (b'<', &[0, x, y], b'm') => Key::MouseUp(x.try_into().ok()?, y.try_into().ok()?),
        (b'<', &[button, x, y], b'M') => mouse(button, x.try_into().ok()?, y.try_into().ok()?)?,
        (b'<', ..) => return None,
        // Small letters are rxvt's arrows with Shift or Ctrl, and the keypad in application mode.
        (.., b'A') | (_, [], b'a') | (b'O', [], b'x') => Key::Arrow(Up),
        (.., b'B') | (_, [], b'b') | (b'O', [], b'r') => Key::Arrow(Down),
        (.., b'C') | (_, [], b'c') | (b'O', [], b'v') => Key::Arrow(Right),
        (.., b'D') | (_, [], b'd') | (b'O', [], b't') => Key::Arrow(Left),
        (b'O', [], b'M') => Key::Enter,
        (b'O', [], b'k') => Key::Char('+'),
        (b'O', [], b'm') => Key::Char('-'),
        (_, [] | [1, _], b'H') | (_, [1 | 7, ..], b'~') => Key::Home,
        (_, [] | [1, _], b'F') | (_, [4 | 8, ..], b'~') => Key::End,
        (_, [5, ..], b'~') => Key::PageUp,
        (_, [6, ..], b'~') => Key::PageDown,
        (_, &[code], b'u') => extended(code, 1)?,
        (_, &[code, modifiers, ..], b'u') | (_, &[27, modifiers, code], b'~') => {
            extended(code, modifiers)?
        }
        _ => return None,
    })
}

/// A key by its code, as kitty and xterm send it once another program has asked them to.
fn extended(code: u32, modifiers: u32) -> Option<Key> {
    const CTRL: u32 = 4;
    Some(match char::from_u32(code)? {
        '\x1b' => Key::Esc,
        // No key has such a code, and 3 would be Ctrl-C.
        typed @ ..' ' if typed != '\r' => return None,
        typed if modifiers.checked_sub(1)? & CTRL != 0 => Key::Ctrl(typed),
        typed => character(typed),
    })
}

fn mouse(button: u32, x: u16, y: u16) -> Option<Key> {
    match button {
        0 => Some(Key::MouseDown(x, y)),
        32 => Some(Key::MouseDrag(x, y)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use proptest::{prelude::*, test_runner::RngSeed};

    use crate::{Framer, Key};

    #[test]
    fn no_input_panics_the_parser_or_swallows_a_later_key() {
        let pieces = [
            "\x1b", "\x1b[", "\x1b[<", "\x1b[M", "\x1bO", ";", "0", "256", "99999", "~", "M", "A",
        ];
        let piece =
            prop::sample::select(pieces.to_vec()).prop_map(|piece| piece.as_bytes().to_vec());
        let piece = prop_oneof![4 => piece, 1 => any::<u8>().prop_map(|byte| vec![byte])];
        let config = ProptestConfig {
            cases: 20_000,
            rng_seed: RngSeed::Fixed(5),
            ..Default::default()
        };
        proptest!(config, |(pieces in prop::collection::vec(piece, 0..16))| {
            let (mut framer, now) = (Framer::default(), Instant::now());
            pieces.concat().into_iter().filter_map(|byte| framer.push(byte, now)).for_each(|f| _ = f.key());
            let later = framer.push(b'w', now + Duration::from_secs(2));
            prop_assert_eq!(later.and_then(|frame| frame.key()), Some(Key::Char('w')));
        });
    }
}
