//! Reads the terminal's bytes with termion's parser, and passes them to the game as [`Key`]s.
//!
//! Termion's parser panics on a sequence that is split between two reads, and on some malformed
//! ones. So [`Keys::send_decoded`] cuts the input into whole sequences, and only those that
//! termion is known to survive are given to it.

use std::io;

use termion::event::{self, Event, MouseButton, MouseEvent};
use twenty48_app::{Command, Input, View};
use twenty48_core::Direction::{Down, Left, Right, Up};
use twenty48_tui::{Frame, Key, Keys};

use super::{Termion, renderer::paint};

impl Input for Termion {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        self.screen.read(view, paint)
    }
}

/// Sends the player's keys to `keys` until the terminal goes away.
pub(super) fn listen(keys: &Keys) -> io::Result<()> {
    keys.send_decoded(io::stdin(), decode)
}

/// Returns the key that one whole character or escape sequence stands for.
fn decode(bytes: &[u8]) -> Option<Key> {
    match parse_with_termion(bytes) {
        Some(Event::Key(pressed)) => keyboard_key(pressed),
        Some(Event::Mouse(event)) => mouse_key(event),
        // The shared parser knows what termion does not, such as the keypad in application mode.
        _ => Frame::Sequence(bytes.to_vec()).key(),
    }
}

fn parse_with_termion(bytes: &[u8]) -> Option<Event> {
    if !is_safe_for_termion(bytes) {
        return None;
    }
    let (&first, rest) = bytes.split_first()?;
    event::parse_event(first, &mut rest.iter().copied().map(Ok)).ok()
}

/// Returns whether termion can parse `bytes` without panicking or misreading them.
fn is_safe_for_termion(bytes: &[u8]) -> bool {
    // Only sequences that start with `ESC [` cause trouble.
    let [_, b'[', body @ ..] = bytes else {
        return true;
    };
    match body {
        // In the oldest mouse format, termion takes a drag for a click.
        [b'M', ..] => false,
        // In the other two mouse formats, termion needs all three numbers: button, column and row.
        [b'<', parameters @ .., b'M' | b'm'] | [parameters @ .., b'M'] => {
            parse_numbers(parameters).is_some_and(|numbers| numbers.len() == 3)
        }
        [_final_byte] => true,
        // The numbers of a key must each fit in a byte.
        [parameters @ .., b'@'..=b'~'] => parse_numbers(parameters)
            .is_some_and(|numbers| numbers.iter().all(|&number| number < 256)),
        _ => false,
    }
}

/// Reads numbers that are separated by `;`. Returns `None` if any is missing or malformed.
fn parse_numbers(parameters: &[u8]) -> Option<Vec<u16>> {
    let text = str::from_utf8(parameters).ok()?;
    text.split(';').map(|number| number.parse().ok()).collect()
}

fn keyboard_key(pressed: event::Key) -> Option<Key> {
    use event::Key as Pressed;

    let key = match pressed {
        Pressed::Char('\n') => Key::Enter,
        Pressed::Char(typed) => Key::Char(typed),
        Pressed::Ctrl(typed) => Key::Ctrl(typed),
        Pressed::Up | Pressed::ShiftUp | Pressed::AltUp | Pressed::CtrlUp => Key::Arrow(Up),
        Pressed::Down | Pressed::ShiftDown | Pressed::AltDown | Pressed::CtrlDown => {
            Key::Arrow(Down)
        }
        Pressed::Left | Pressed::ShiftLeft | Pressed::AltLeft | Pressed::CtrlLeft => {
            Key::Arrow(Left)
        }
        Pressed::Right | Pressed::ShiftRight | Pressed::AltRight | Pressed::CtrlRight => {
            Key::Arrow(Right)
        }
        Pressed::Backspace => Key::Backspace,
        Pressed::Home | Pressed::CtrlHome => Key::Home,
        Pressed::End | Pressed::CtrlEnd => Key::End,
        Pressed::PageUp => Key::PageUp,
        Pressed::PageDown => Key::PageDown,
        _ => return None,
    };
    Some(key)
}

fn mouse_key(event: MouseEvent) -> Option<Key> {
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

    /// Decodes every sequence whose parameters are made of up to four of the pieces below.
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
        // Counting runs every sequence, and shows that valid ones are still understood.
        assert!(arrows.count() > 100);
    }
}
