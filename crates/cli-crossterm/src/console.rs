//! Keys from a Windows console, which has events where a Unix terminal has bytes.

use std::{io, time::Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton::Left, MouseEvent, MouseEventKind};
use twenty48_core::Direction;
use twenty48_tui::{Framer, Key, Keys};

const ESC: u8 = 0x1b;

pub(crate) fn listen(keys: &Keys) -> io::Result<()> {
    let mut framer = Framer::default();
    loop {
        let key = match event::read()? {
            // Each key comes twice: down, then up.
            Event::Key(event) if event.kind != KeyEventKind::Release => key(event, &mut framer),
            Event::Mouse(event) => mouse(event),
            Event::Resize(..) => {
                keys.resized();
                None
            }
            _ => None,
        };
        key.into_iter().for_each(|key| keys.send(key));
    }
}

fn key(event: KeyEvent, framer: &mut Framer) -> Option<Key> {
    let now = Instant::now();
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    // Over ssh a split or unknown sequence comes as keys, so those go back to being bytes.
    let key = match event.code {
        // AltGr, which some layouts need for `?` or `+`, comes as Ctrl and Alt.
        KeyCode::Char(c) if !control || alt => {
            if alt && !control {
                framer.push(ESC, now);
            }
            return c.to_string().bytes().filter_map(|byte| framer.push(byte, now)).last()?.key();
        }
        KeyCode::Esc => {
            framer.push(ESC, now);
            return Some(Key::Esc);
        }
        KeyCode::Char(c) => Key::Ctrl(c.to_ascii_lowercase()),
        KeyCode::Up => Key::Arrow(Direction::Up),
        KeyCode::Right => Key::Arrow(Direction::Right),
        KeyCode::Down => Key::Arrow(Direction::Down),
        KeyCode::Left => Key::Arrow(Direction::Left),
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Enter => Key::Enter,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    };
    // A control byte ends any sequence under way, but is no key inside pasted text.
    framer.push(0, now).map(|_| key)
}

fn mouse(MouseEvent { kind, column, row, .. }: MouseEvent) -> Option<Key> {
    match kind {
        MouseEventKind::Down(Left) => Some(Key::MouseDown(column, row)),
        MouseEventKind::Drag(Left) => Some(Key::MouseDrag(column, row)),
        MouseEventKind::Up(Left) => Some(Key::MouseUp(column, row)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_of_any_layout_come_through_with_and_without_ctrl() {
        let key = |letter, modifiers| {
            key(KeyEvent::new(KeyCode::Char(letter), modifiers), &mut Framer::default())
        };
        assert_eq!(key('ц', KeyModifiers::NONE), Some(Key::Char('ц')));
        assert_eq!(key('с', KeyModifiers::CONTROL), Some(Key::Ctrl('с')));
        assert_eq!(key('?', KeyModifiers::CONTROL | KeyModifiers::ALT), Some(Key::Char('?')));
        assert_eq!(key('w', KeyModifiers::ALT), None);
    }
}
