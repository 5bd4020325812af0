//! Keys, in no library's terms.

use std::fmt;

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
    /// Enter.
    Enter,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => write!(f, "space"),
            Self::Char(key) => write!(f, "{key}"),
            Self::Ctrl(key) => write!(f, "Ctrl-{}", key.to_ascii_uppercase()),
            Self::Arrow(direction) => write!(f, "{direction}"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// Turns each drag of the mouse into one arrow.
#[derive(Default)]
pub(crate) struct Swipe {
    /// Where a drag began, until it has made its one move.
    start: Option<(u16, u16)>,
}

impl Swipe {
    pub(crate) fn translate(&mut self, key: Key) -> Option<Key> {
        let direction = match key {
            Key::MouseDown(x, y) => {
                self.start = Some((x, y));
                return None;
            }
            Key::MouseDrag(x, y) => direction(self.start?, (x, y))?,
            Key::MouseUp(x, y) => direction(self.start.take()?, (x, y))?,
            _ => return Some(key),
        };
        self.start = None;
        Some(Key::Arrow(direction))
    }
}

fn direction(from: (u16, u16), to: (u16, u16)) -> Option<Direction> {
    // A row is twice as tall as a column is wide.
    let (across, down) = (
        u32::from(from.0.abs_diff(to.0)),
        2 * u32::from(from.1.abs_diff(to.1)),
    );
    if across.max(down) < 3 {
        None
    } else if across > down {
        Some(if to.0 > from.0 { Right } else { Left })
    } else {
        Some(if to.1 > from.1 { Down } else { Up })
    }
}
