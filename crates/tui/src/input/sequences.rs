//! Which key a whole piece of a Unix terminal's input is.
//!
//! Termion's parser panics on many sequences. Crossterm's swallows the keys after some, and
//! cannot be handed one at a time. So both front-ends use this.

use super::{Frame, Key};

impl Frame {
    /// The key that this is, if it is one that the game knows.
    pub fn key(&self) -> Option<Key> {
        Some(match self {
            Self::Byte(b'\r' | b'\n') => Key::Enter,
            Self::Byte(0x7f) => Key::Backspace,
            Self::Byte(control @ 1..=26) => Key::Ctrl(char::from(b'a' - 1 + control)),
            Self::Byte(byte) => Key::Char(char::from(*byte)),
            Self::Char(letter) => Key::Char(*letter),
            Self::Arrow(direction) => Key::Arrow(*direction),
            Self::Sequence(bytes) => match bytes.get(1..)? {
                b"[H" | b"OH" | b"[1~" | b"[7~" => Key::Home,
                b"[F" | b"OF" | b"[4~" | b"[8~" => Key::End,
                b"[5~" => Key::PageUp,
                b"[6~" => Key::PageDown,
                // The keypad in application mode.
                b"OM" => Key::Enter,
                b"Ok" => Key::Char('+'),
                b"Om" => Key::Char('-'),
                // The old mouse format adds 32 to each number, and tells no release from another.
                &[b'[', b'M', b'#', x, y] => Key::MouseUp(x.into(), y.into()),
                &[b'[', b'M', button, x, y] => {
                    mouse(u16::from(button).checked_sub(32)?, x.into(), y.into())?
                }
                [b'[', b'<', numbers @ .., last @ (b'M' | b'm')] => {
                    let numbers = str::from_utf8(numbers).ok()?.split(';').map(|n| n.parse().ok());
                    match (&numbers.collect::<Option<Vec<u16>>>()?[..], last) {
                        (&[0, x, y], b'm') => Key::MouseUp(x, y),
                        (&[button, x, y], b'M') => mouse(button, x, y)?,
                        _ => return None,
                    }
                }
                _ => return None,
            },
        })
    }
}

fn mouse(button: u16, x: u16, y: u16) -> Option<Key> {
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
        let pieces =
            ["\x1b", "\x1b[", "\x1b[<", "\x1b[M", "\x1bO", ";", "0", "256", "99999", "~", "M", "A"];
        let piece =
            prop::sample::select(pieces.to_vec()).prop_map(|piece| piece.as_bytes().to_vec());
        let piece = prop_oneof![4 => piece, 1 => any::<u8>().prop_map(|byte| vec![byte])];
        let config =
            ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(5), ..Default::default() };
        proptest!(config, |(pieces in prop::collection::vec(piece, 0..16))| {
            let (mut framer, now) = (Framer::default(), Instant::now());
            pieces.concat().into_iter().filter_map(|byte| framer.push(byte, now)).for_each(|f| _ = f.key());
            let later = framer.push(b'w', now + Duration::from_secs(2));
            prop_assert_eq!(later.and_then(|frame| frame.key()), Some(Key::Char('w')));
        });
    }
}
