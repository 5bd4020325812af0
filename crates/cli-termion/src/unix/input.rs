use std::io;

use termion::event::{self, Event, MouseButton, MouseEvent, parse_event};
use twenty48_app::{Command, Input, View};
use twenty48_core::Direction::{Down, Left, Right, Up};
use twenty48_tui::{Frame, Key, Keys};

use super::{Termion, renderer::paint};

impl Input for Termion {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        self.screen.read(view, paint)
    }
}

/// Termion's own reader panics on a sequence that comes in two pieces, so `keys` cuts them.
pub(super) fn listen(keys: &Keys) -> io::Result<()> {
    keys.send_decoded(io::stdin(), decode)
}

fn decode(bytes: &[u8]) -> Option<Key> {
    let (&first, rest) = bytes.split_first()?;
    let event = is_safe(bytes).then(|| parse_event(first, &mut rest.iter().copied().map(Ok)).ok());
    match event.flatten() {
        Some(Event::Key(pressed)) => key(pressed),
        Some(Event::Mouse(event)) => mouse(event),
        // Termion lacks application mode, rxvt's arrows and extended keys.
        _ => Frame::Sequence(bytes.to_vec()).key(),
    }
}

/// Termion panics on a number that is missing or too large, and takes a drag in the old mouse
/// format for a click.
fn is_safe(bytes: &[u8]) -> bool {
    let numbers = |text: &[u8]| -> Option<Vec<u16>> {
        str::from_utf8(text)
            .ok()?
            .split(';')
            .map(|number| number.parse().ok())
            .collect()
    };
    match bytes {
        [_, b'[', b'M', ..] => false,
        [_, b'[', b'<', middle @ .., b'M' | b'm'] | [_, b'[', middle @ .., b'M'] => {
            numbers(middle).is_some_and(|numbers| numbers.len() == 3)
        }
        [_, b'[', _] => true,
        [_, b'[', middle @ .., b'@'..=b'~'] => {
            numbers(middle).is_some_and(|all| all.iter().all(|&it| it < 256))
        }
        [_, b'[', ..] => false,
        _ => true,
    }
}

fn key(pressed: event::Key) -> Option<Key> {
    use event::Key as Termion;
    Some(match pressed {
        Termion::Char('\n') => Key::Enter,
        Termion::Char(typed) => Key::Char(typed),
        Termion::Ctrl(typed) => Key::Ctrl(typed),
        Termion::Up | Termion::ShiftUp | Termion::AltUp | Termion::CtrlUp => Key::Arrow(Up),
        Termion::Down | Termion::ShiftDown | Termion::AltDown | Termion::CtrlDown => {
            Key::Arrow(Down)
        }
        Termion::Left | Termion::ShiftLeft | Termion::AltLeft | Termion::CtrlLeft => {
            Key::Arrow(Left)
        }
        Termion::Right | Termion::ShiftRight | Termion::AltRight | Termion::CtrlRight => {
            Key::Arrow(Right)
        }
        Termion::Backspace => Key::Backspace,
        Termion::Home | Termion::CtrlHome => Key::Home,
        Termion::End | Termion::CtrlEnd => Key::End,
        Termion::PageUp => Key::PageUp,
        Termion::PageDown => Key::PageDown,
        _ => return None,
    })
}

fn mouse(event: MouseEvent) -> Option<Key> {
    match event {
        MouseEvent::Press(MouseButton::Left, column, row) => Some(Key::MouseDown(column, row)),
        MouseEvent::Hold(column, row) => Some(Key::MouseDrag(column, row)),
        MouseEvent::Release(column, row) => Some(Key::MouseUp(column, row)),
        MouseEvent::Press(..) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every whole sequence of up to four of these pieces.
    #[test]
    fn no_sequence_panics_termion() {
        let pieces = [
            "", "<", "M", ";", ":", "-", "+", "0", "1", "256", "99999", "?", "[", "1;1;",
        ];
        let mut middles = vec![String::new()];
        for _ in 0..4 {
            middles = middles
                .iter()
                .flat_map(|start| pieces.map(|piece| format!("{start}{piece}")))
                .collect();
        }
        let ends = ["A", "M", "m", "~", "u", "$", "H"];
        let sequences = middles
            .iter()
            .flat_map(|middle| ends.map(|end| format!("\x1b[{middle}{end}")));
        let arrows = sequences.filter(|text| decode(text.as_bytes()) == Some(Key::Arrow(Up)));
        assert!(arrows.count() > 100);
    }
}
