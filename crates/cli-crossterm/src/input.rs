use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton::Left, MouseEvent, MouseEventKind};
use twenty48_app::{Command, Input, View};
use twenty48_core::Direction;
use twenty48_tui::{Framer, Key, Keys};

use crate::{Crossterm, pending, renderer::paint};

const ESC: u8 = 0x1b;
/// Not zero, with which crossterm does not even look at the events that it holds. Not long, as
/// bytes that come meanwhile are read uncounted.
const MOMENT: Duration = Duration::from_micros(200);

impl Input for Crossterm {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        self.screen.read(view, paint)
    }
}

pub(crate) fn listen(keys: &Keys) -> io::Result<()> {
    let mut framer = Framer::default();
    while pending::wait()? {
        while let Some((event, bytes)) = next_event()? {
            match event {
                // On Windows each key comes twice: down, then up.
                Event::Key(event) if event.kind != KeyEventKind::Release => {
                    // Crossterm reads two escape bytes as one Esc, and tmux sends a double tap so.
                    if event.code == KeyCode::Esc && (2..=4).contains(&bytes) {
                        keys.send(Key::Esc);
                    }
                    translate(event, &mut framer, cfg!(windows)).for_each(|key| keys.send(key));
                }
                Event::Mouse(event) => mouse(event).into_iter().for_each(|key| keys.send(key)),
                Event::Resize(..) if cfg!(windows) => keys.resized(),
                _ => {}
            }
        }
    }
    Ok(())
}

/// An event that is ready, and how many bytes crossterm read to get it.
fn next_event() -> io::Result<Option<(Event, u64)>> {
    let before = pending::bytes();
    // Twice, as this thread may be held up for all of one moment.
    let event = (event::poll(MOMENT)? || event::poll(MOMENT)?)
        .then(event::read)
        .transpose()?;
    Ok(event.map(|event| (event, before.saturating_sub(pending::bytes()))))
}

/// A split or unknown sequence comes as keys. So all keys pass through `framer`, which holds back
/// the tail of a sequence, or makes it whole again.
fn translate(
    event: KeyEvent,
    framer: &mut Framer,
    windows: bool,
) -> impl Iterator<Item = Key> + use<> {
    let now = Instant::now();
    let [control, alt] =
        [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|it| event.modifiers.contains(it));
    let is_plain = matches!(
        event.code,
        KeyCode::Char(_) | KeyCode::Enter | KeyCode::Backspace | KeyCode::Tab
    );
    // On Unix, Esc with the next key in one read comes as Alt with that key.
    let after_esc = alt && is_plain && !(windows && control);
    if after_esc || event.code == KeyCode::Esc {
        framer.push(ESC, now);
    }
    let key = match event.code {
        KeyCode::Esc => Some(Key::Esc),
        KeyCode::Char(typed) if typed.is_control() => None,
        // AltGr, which some layouts need for `?` or `+`, comes as Ctrl and Alt on Windows.
        KeyCode::Char(typed) if !control || (windows && alt) => {
            let frames = typed
                .to_string()
                .into_bytes()
                .into_iter()
                .filter_map(|byte| framer.push(byte, now));
            frames.last().and_then(|frame| frame.key())
        }
        // A control byte ends a sequence, and a bell a report, but neither is a key in pasted text.
        code => framer
            .push(if code == KeyCode::Char('g') { 7 } else { 0 }, now)
            .and(named(code)),
    };
    // Windows knows a real Alt, which the game has no use for.
    let key = key.filter(|_| !(windows && after_esc));
    key.and(after_esc.then_some(Key::Esc))
        .into_iter()
        .chain(key)
}

/// A character here was typed with Ctrl.
fn named(code: KeyCode) -> Option<Key> {
    Some(match code {
        // A line feed, in raw mode.
        KeyCode::Enter | KeyCode::Char('j') => Key::Enter,
        KeyCode::Char(typed) => Key::Ctrl(typed.to_ascii_lowercase()),
        KeyCode::Up => Key::Arrow(Direction::Up),
        KeyCode::Right => Key::Arrow(Direction::Right),
        KeyCode::Down => Key::Arrow(Direction::Down),
        KeyCode::Left => Key::Arrow(Direction::Left),
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}

fn mouse(
    MouseEvent {
        kind, column, row, ..
    }: MouseEvent,
) -> Option<Key> {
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
    fn on_windows_letters_of_any_layout_come_through_with_and_without_ctrl() {
        let keys = |letter, modifiers| -> Vec<Key> {
            translate(
                KeyEvent::new(KeyCode::Char(letter), modifiers),
                &mut Framer::default(),
                true,
            )
            .collect()
        };
        assert_eq!(keys('ц', KeyModifiers::NONE), [Key::Char('ц')]);
        assert_eq!(keys('с', KeyModifiers::CONTROL), [Key::Ctrl('с')]);
        assert_eq!(
            keys('?', KeyModifiers::CONTROL | KeyModifiers::ALT),
            [Key::Char('?')]
        );
        assert_eq!(keys('w', KeyModifiers::ALT), []);
    }
}
