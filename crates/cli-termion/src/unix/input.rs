use std::io::{self, ErrorKind, Read};
use std::time::Instant;

use termion::event::{self, Event, MouseButton, MouseEvent};
use twenty48_app::{Command, Input, View};
use twenty48_tui::{Frame, Framer, Key, Keys, Step};

use super::Termion;

impl Input for Termion {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        loop {
            match self.screen.wait(view)? {
                Step::Redraw => self.paint(view)?,
                Step::Command(command) => return Ok(Some(command)),
                Step::Quit => return Ok(None),
            }
        }
    }
}

pub(super) fn listen(keys: &Keys) -> io::Result<()> {
    let (mut framer, mut buffer) = (Framer::default(), [0; 8192]);
    let mut stdin = io::stdin();
    loop {
        let length = match stdin.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(length) => length,
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        };
        let now = Instant::now();
        let frames = buffer[..length].iter().filter_map(|&byte| framer.push(byte, now));
        frames.filter_map(key).for_each(|key| keys.send(key));
        if length == 1 && framer.ends_in_escape() {
            keys.send(Key::Esc);
        }
    }
}

fn key(frame: Frame) -> Option<Key> {
    let bytes = match frame {
        Frame::Byte(byte) => vec![byte],
        Frame::Sequence(bytes) if is_safe_to_parse(&bytes) => bytes,
        // Termion knows neither application mode nor most modifiers.
        Frame::Arrow(direction) => return Some(Key::Arrow(direction)),
        Frame::Sequence(bytes) if bytes == b"\x1bOH" => return Some(Key::Home),
        Frame::Sequence(bytes) if bytes == b"\x1bOF" => return Some(Key::End),
        _ => return None,
    };
    match event::parse_event(bytes[0], &mut bytes[1..].iter().copied().map(Ok)).ok()? {
        Event::Key(event::Key::Char(c)) => Some(Key::Char(c)),
        Event::Key(event::Key::Ctrl(c)) => Some(Key::Ctrl(c)),
        Event::Key(event::Key::Backspace) => Some(Key::Backspace),
        Event::Key(event::Key::Home) => Some(Key::Home),
        Event::Key(event::Key::End) => Some(Key::End),
        Event::Mouse(MouseEvent::Press(MouseButton::Left, x, y)) => Some(Key::MouseDown(x, y)),
        Event::Mouse(MouseEvent::Hold(x, y)) => Some(Key::MouseDrag(x, y)),
        Event::Mouse(MouseEvent::Release(x, y)) => Some(Key::MouseUp(x, y)),
        _ => None,
    }
}

/// Termion's parser panics on many malformed sequences, so it gets only these shapes.
fn is_safe_to_parse(sequence: &[u8]) -> bool {
    let is_number =
        |digits: &[u8]| (1..=4).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
    match sequence {
        [_, b'[', b'H' | b'F'] | [_, b'[', b'1'..=b'8', b'~'] => true,
        // The old mouse format. Termion would take a drag in it for a press.
        [_, b'[', b'M', b' ' | b'#', _, _] => true,
        [_, b'[', b'<', numbers @ .., b'M' | b'm'] => {
            let numbers: Vec<&[u8]> = numbers.split(|&byte| byte == b';').collect();
            numbers.len() == 3 && numbers.into_iter().all(is_number)
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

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
            pieces.concat().into_iter().filter_map(|byte| framer.push(byte, now)).for_each(|f| _ = key(f));
            let later = framer.push(b'w', now + std::time::Duration::from_secs(2));
            prop_assert_eq!(later.and_then(key), Some(Key::Char('w')));
        });
    }
}
