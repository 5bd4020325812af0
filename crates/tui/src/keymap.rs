//! Keys, and what they mean.

use twenty48_core::Direction::{self, Down, Left, Right, Up};

/// A key press or mouse event, in no library's terms. Places are `(column, row)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// A character, typed without Ctrl or Alt.
    Char(char),
    /// Ctrl with this lower-case letter.
    Ctrl(char),
    /// An arrow, with any modifiers.
    Arrow(Direction),
    /// Backspace.
    Backspace,
    /// Escape.
    Esc,
    /// Home.
    Home,
    /// End.
    End,
    /// The left button went down.
    MouseDown(u16, u16),
    /// The mouse moved with it down.
    MouseDrag(u16, u16),
    /// It came up.
    MouseUp(u16, u16),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Move(Direction),
    Undo,
    Redo,
    Hint,
    Autoplay,
    Faster,
    Slower,
    Restart,
    Theme,
    Help,
    Yes,
    No,
    First,
    Last,
    Quit,
    Interrupt,
    Suspend,
    Repaint,
}

#[derive(Default)]
pub(crate) struct Keymap {
    /// Where a drag began, until it has made its one move.
    drag_start: Option<(u16, u16)>,
}

impl Keymap {
    pub(crate) fn action(&mut self, key: Key) -> Option<Action> {
        Some(match key {
            Key::Char(c) => match c.to_ascii_lowercase() {
                'w' | 'k' | '8' => Action::Move(Up),
                'd' | 'l' | '6' => Action::Move(Right),
                's' | 'j' | '2' => Action::Move(Down),
                'a' | 'h' | '4' => Action::Move(Left),
                'u' => Action::Undo,
                ' ' => Action::Hint,
                'p' => Action::Autoplay,
                '+' | '=' => Action::Faster,
                '-' => Action::Slower,
                'r' => Action::Restart,
                't' => Action::Theme,
                '?' => Action::Help,
                'y' => Action::Yes,
                'n' => Action::No,
                'q' => Action::Quit,
                _ => return None,
            },
            Key::Arrow(direction) => Action::Move(direction),
            // Some terminals send Ctrl-H for Backspace.
            Key::Backspace | Key::Ctrl('h') => Action::Undo,
            Key::Ctrl('r' | 'y') => Action::Redo,
            Key::Ctrl('c') => Action::Interrupt,
            Key::Ctrl('z') => Action::Suspend,
            Key::Ctrl('l') => Action::Repaint,
            Key::Ctrl(_) => return None,
            Key::Esc => Action::No,
            Key::Home => Action::First,
            Key::End => Action::Last,
            Key::MouseDown(x, y) => {
                self.drag_start = Some((x, y));
                return None;
            }
            Key::MouseDrag(x, y) => {
                let direction = swipe(self.drag_start?, (x, y))?;
                self.drag_start = None;
                Action::Move(direction)
            }
            Key::MouseUp(x, y) => Action::Move(swipe(self.drag_start.take()?, (x, y))?),
        })
    }
}

fn swipe(from: (u16, u16), to: (u16, u16)) -> Option<Direction> {
    // A row is twice as tall as a column is wide.
    let (across, down) = (u32::from(from.0.abs_diff(to.0)), 2 * u32::from(from.1.abs_diff(to.1)));
    if across.max(down) < 3 {
        None
    } else if across > down {
        Some(if to.0 > from.0 { Right } else { Left })
    } else {
        Some(if to.1 > from.1 { Down } else { Up })
    }
}
