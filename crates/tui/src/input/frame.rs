//! Says which key a whole character or escape sequence from a Unix terminal stands for.
//!
//! A front-end whose library has no parser uses this one. A front-end whose library has a parser
//! can fall back on it, for the sequences that the library does not know.
//!
//! A sequence is `ESC`, an introducer (`[` or `O`), any parameters separated by `;`, and a final
//! byte. For example, Shift-Up is `ESC [ 1 ; 2 A`, and Page Up is `ESC [ 5 ~`.

use twenty48_core::Direction::{self, Down, Left, Right, Up};

use super::Key;
use super::framer::ESC;

/// One whole character or escape sequence, as a [`Framer`](crate::Framer) gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Frame {
    /// An ASCII character, which may be a control character.
    Byte(u8),
    /// An arrow key, in any mode and with any modifiers.
    Arrow(Direction),
    /// Any other escape sequence, including its escape byte.
    Sequence(Vec<u8>),
    /// A character that is not ASCII.
    Char(char),
}

impl Frame {
    /// Classifies the bytes of one whole frame.
    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        if let Some(Key::Arrow(direction)) = sequence_key(bytes) {
            return Some(Self::Arrow(direction));
        }
        match *bytes {
            [byte] => Some(Self::Byte(byte)),
            [ESC, ..] => Some(Self::Sequence(bytes.to_vec())),
            _ => str::from_utf8(bytes).ok()?.chars().next().map(Self::Char),
        }
    }

    /// Returns the key that this frame stands for, or `None` if the game has no name for it.
    pub fn key(&self) -> Option<Key> {
        match self {
            Self::Byte(byte) => Some(character_key(char::from(*byte))),
            Self::Char(letter) => Some(Key::Char(*letter)),
            Self::Arrow(direction) => Some(Key::Arrow(*direction)),
            Self::Sequence(bytes) => sequence_key(bytes),
        }
    }
}

fn character_key(typed: char) -> Key {
    match typed {
        '\r' | '\n' => Key::Enter,
        '\x7f' => Key::Backspace,
        // Ctrl-A to Ctrl-Z arrive as the codes 1 to 26.
        '\x01'..='\x1a' => Key::Ctrl(char::from(b'a' - 1 + typed as u8)),
        _ => Key::Char(typed),
    }
}

fn sequence_key(bytes: &[u8]) -> Option<Key> {
    match *bytes {
        [ESC, b'[', b'M', button, column, row] => old_mouse_key(button, column, row),
        [ESC, b'[', b'<', ref middle @ .., last] => sgr_mouse_key(&parameters(middle)?, last),
        [ESC, introducer, ref middle @ .., last] => {
            keyboard_key(introducer, &parameters(middle)?, last)
        }
        _ => None,
    }
}

/// Reads the numbers between a sequence's introducer and its final byte. A missing number is 1.
/// Returns `None` if they are malformed, or if they say that a key was released.
fn parameters(bytes: &[u8]) -> Option<Vec<u32>> {
    // In kitty's keyboard protocol, the second parameter may go on with `:` and an event type.
    const RELEASE: &str = "3";

    let mut numbers = Vec::new();
    for field in str::from_utf8(bytes).ok()?.split_terminator(';') {
        if field.is_empty() {
            numbers.push(1);
            continue;
        }
        let mut parts = field.split(':');
        numbers.push(parts.next()?.parse().ok()?);
        if numbers.len() == 2 && parts.next() == Some(RELEASE) {
            return None;
        }
    }
    Some(numbers)
}

fn keyboard_key(introducer: u8, parameters: &[u32], last: u8) -> Option<Key> {
    const NO_MODIFIERS: u32 = 1;

    let key = match (introducer, parameters, last) {
        (_, _, b'A') => Key::Arrow(Up),
        (_, _, b'B') => Key::Arrow(Down),
        (_, _, b'C') => Key::Arrow(Right),
        (_, _, b'D') => Key::Arrow(Left),

        // The rxvt terminal sends these for the arrows with Shift or Ctrl.
        (_, [], b'a') => Key::Arrow(Up),
        (_, [], b'b') => Key::Arrow(Down),
        (_, [], b'c') => Key::Arrow(Right),
        (_, [], b'd') => Key::Arrow(Left),

        // The keypad sends these in application mode, for 8, 2, 6, 4, Enter, plus and minus.
        (b'O', [], b'x') => Key::Arrow(Up),
        (b'O', [], b'r') => Key::Arrow(Down),
        (b'O', [], b'v') => Key::Arrow(Right),
        (b'O', [], b't') => Key::Arrow(Left),
        (b'O', [], b'M') => Key::Enter,
        (b'O', [], b'k') => Key::Char('+'),
        (b'O', [], b'm') => Key::Char('-'),

        // Terminals disagree about Home and End, so each has several forms.
        (_, [] | [1, _], b'H') | (_, [1 | 7, ..], b'~') => Key::Home,
        (_, [] | [1, _], b'F') | (_, [4 | 8, ..], b'~') => Key::End,
        (_, [5, ..], b'~') => Key::PageUp,
        (_, [6, ..], b'~') => Key::PageDown,

        // The first two are kitty's keyboard protocol, and the third is xterm's `modifyOtherKeys`.
        (_, &[code], b'u') => extended_key(code, NO_MODIFIERS)?,
        (_, &[code, modifiers, ..], b'u') => extended_key(code, modifiers)?,
        (_, &[27, modifiers, code], b'~') => extended_key(code, modifiers)?,
        _ => return None,
    };
    Some(key)
}

/// Returns the key with the Unicode value `code`. `modifiers` is a set of bits, plus one.
///
/// The game never asks for keys in this form, but another program may have left it turned on.
fn extended_key(code: u32, modifiers: u32) -> Option<Key> {
    const CTRL_BIT: u32 = 4;

    let typed = char::from_u32(code)?;
    if typed == '\x1b' {
        return Some(Key::Esc);
    }
    // The game uses no other key with a control code, and 3 must not be taken for Ctrl-C.
    if typed < ' ' && typed != '\r' {
        return None;
    }
    if modifiers.checked_sub(1)? & CTRL_BIT != 0 {
        return Some(Key::Ctrl(typed));
    }
    Some(character_key(typed))
}

/// The button code of a mouse event when the left button is pressed.
const LEFT_BUTTON: u32 = 0;
/// The button code of a mouse event when the pointer moves with the left button held.
const LEFT_DRAG: u32 = 32;

/// Reads a mouse event in xterm's SGR format, which ends in `m` for a release and otherwise `M`.
fn sgr_mouse_key(parameters: &[u32], last: u8) -> Option<Key> {
    let &[button, column, row] = parameters else {
        return None;
    };
    let column = u16::try_from(column).ok()?;
    let row = u16::try_from(row).ok()?;
    match (button, last) {
        (LEFT_BUTTON, b'M') => Some(Key::MouseDown(column, row)),
        (LEFT_DRAG, b'M') => Some(Key::MouseDrag(column, row)),
        (LEFT_BUTTON, b'm') => Some(Key::MouseUp(column, row)),
        _ => None,
    }
}

/// Reads a mouse event in the oldest format, in which each byte is a number plus 32.
///
/// The column and row keep that offset, because a swipe needs only their differences.
fn old_mouse_key(button: u8, column: u8, row: u8) -> Option<Key> {
    const OFFSET: u32 = 32;
    // This format does not say which button was released.
    const ANY_RELEASE: u32 = 3;

    match u32::from(button).checked_sub(OFFSET)? {
        LEFT_BUTTON => Some(Key::MouseDown(column.into(), row.into())),
        LEFT_DRAG => Some(Key::MouseDrag(column.into(), row.into())),
        ANY_RELEASE => Some(Key::MouseUp(column.into(), row.into())),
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
            let mut framer = Framer::default();
            let now = Instant::now();
            for byte in pieces.concat() {
                // Any key may come of these bytes. What matters is that nothing panics.
                let _key = framer.push(byte, now).and_then(|frame| frame.key());
            }
            let later = framer.push(b'w', now + Duration::from_secs(2));
            prop_assert_eq!(later.and_then(|frame| frame.key()), Some(Key::Char('w')));
        });
    }
}
