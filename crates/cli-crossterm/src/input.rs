use std::{io, time::Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton::Left, MouseEvent, MouseEventKind};
use twenty48_app::{Command, Input, View};
use twenty48_core::Direction;
use twenty48_tui::{Frame, Framer, Key, Keys, Step};

use crate::Crossterm;

const ESC: u8 = 0x1b;

impl Input for Crossterm {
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

pub(crate) fn listen(keys: &Keys) -> io::Result<()> {
    #[cfg(unix)]
    watch_for_hang_up(keys.clone());
    let mut framer = Framer::default();
    loop {
        let key = match event::read()? {
            // Windows reports each key twice: down, then up.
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
    // Crossterm hands on a split or unknown sequence as keys, so those go back to being bytes.
    let key = match event.code {
        // Windows reports AltGr, which some layouts need for `?` or `+`, as Ctrl and Alt.
        KeyCode::Char(c) if c.is_ascii() && (!control || (alt && cfg!(windows))) => {
            if alt && !control {
                framer.push(ESC, now);
            }
            return match framer.push(c as u8, now)? {
                Frame::Byte(byte) => Some(Key::Char(byte.into())),
                Frame::Arrow(direction) => Some(Key::Arrow(direction)),
                _ => None,
            };
        }
        KeyCode::Esc => {
            framer.push(ESC, now);
            return Some(Key::Esc);
        }
        KeyCode::Char(c) if control => Key::Ctrl(c.to_ascii_lowercase()),
        KeyCode::Up => Key::Arrow(Direction::Up),
        KeyCode::Right => Key::Arrow(Direction::Right),
        KeyCode::Down => Key::Arrow(Direction::Down),
        KeyCode::Left => Key::Arrow(Direction::Left),
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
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

/// When the terminal goes away and no SIGHUP comes, `event::read` spins for ever.
#[cfg(unix)]
fn watch_for_hang_up(keys: Keys) {
    use rustix::event::{PollFd, PollFlags, poll};
    std::thread::spawn(move || {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            keys.hung_up();
        }
    });
}
