//! Reads crossterm's events and passes them to the game as [`Key`]s.
//!
//! What an event means depends on the system. A Windows console reports each key with its
//! modifiers, and [`windows`] picks the ones that count. A Unix terminal sends bytes, which
//! crossterm sometimes misreads, and [`unix`] corrects that. Both modules are compiled on every
//! system, so that their tests run everywhere.

mod unix;
mod wait;
mod windows;

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent,
    MouseEventKind,
};
use twenty48_app::{Command, Input, View};
use twenty48_core::Direction;
use twenty48_tui::{Key, Keys};

use crate::{Crossterm, renderer::paint};

/// How long crossterm may look for one more event before the waiting goes back to [`wait`].
///
/// Crossterm checks its deadline before it looks at the events that it has already read, so a
/// very short timeout could leave a key unplayed. The end of the terminal is noticed at most this
/// late.
const POLL_TIMEOUT: Duration = Duration::from_millis(250);

impl Input for Crossterm {
    fn read(&mut self, view: &View<'_>) -> io::Result<Option<Command>> {
        self.screen.read(view, paint)
    }
}

/// Sends the player's keys to `keys` until the terminal goes away.
pub(crate) fn listen(keys: &Keys) -> io::Result<()> {
    let mut tail_filter = unix::TailFilter::default();
    while wait::for_input()? {
        while event::poll(POLL_TIMEOUT)? {
            let pressed = match event::read()? {
                // Windows reports each key twice: when it goes down, and when it comes up.
                Event::Key(event) if event.kind == KeyEventKind::Release => continue,
                Event::Key(event) if cfg!(windows) => windows::key(event),
                Event::Key(event) => {
                    let now = Instant::now();
                    for key in tail_filter.keys(event, now) {
                        keys.send_begun_at(key, tail_filter.sequence_began.unwrap_or(now));
                    }
                    continue;
                }
                Event::Mouse(event) => mouse_key(event),
                // On Unix the game learns of a resize from a signal.
                Event::Resize(..) if cfg!(windows) => {
                    keys.resized();
                    continue;
                }
                _ => continue,
            };
            if let Some(key) = pressed {
                keys.send(key);
            }
        }
    }
    Ok(())
}

/// Returns the game's name for the key in `event`, without regard to Alt.
fn key_without_alt(event: KeyEvent) -> Option<Key> {
    let has_ctrl = event.modifiers.contains(KeyModifiers::CONTROL);
    let key = match event.code {
        KeyCode::Char(typed) if typed.is_control() => return None,
        // In raw mode, crossterm reports a line feed as Ctrl-J.
        KeyCode::Char('j') if has_ctrl => Key::Enter,
        KeyCode::Char(typed) if has_ctrl => Key::Ctrl(typed.to_ascii_lowercase()),
        KeyCode::Char(typed) => Key::Char(typed),
        KeyCode::Tab => Key::Char('\t'),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Up => Key::Arrow(Direction::Up),
        KeyCode::Right => Key::Arrow(Direction::Right),
        KeyCode::Down => Key::Arrow(Direction::Down),
        KeyCode::Left => Key::Arrow(Direction::Left),
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    };
    Some(key)
}

/// Returns the key for a press, drag or release of the left button. The game uses no other.
fn mouse_key(event: MouseEvent) -> Option<Key> {
    let MouseEvent { column, row, .. } = event;
    match event.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Key::MouseDown(column, row)),
        MouseEventKind::Drag(MouseButton::Left) => Some(Key::MouseDrag(column, row)),
        MouseEventKind::Up(MouseButton::Left) => Some(Key::MouseUp(column, row)),
        _ => None,
    }
}
