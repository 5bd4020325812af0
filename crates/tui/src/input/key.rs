//! The game's own names for keys and mouse events, so that pages depend on no terminal library.

use std::fmt;
use std::time::Instant;

use ratatui_core::layout::Position;
use twenty48_core::Direction::{self, Down, Left, Right, Up};

/// A key press or a mouse event. A front-end converts its library's events into these.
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
    /// The left mouse button went down at `(column, row)`.
    MouseDown(u16, u16),
    /// The mouse moved to `(column, row)` with the left button held.
    MouseDrag(u16, u16),
    /// The left mouse button came up at `(column, row)`.
    MouseUp(u16, u16),
    /// Enter.
    Enter,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
}

/// Writes the key's name as the help and the footer show it.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => write!(f, "space"),
            Self::Char('\t') => write!(f, "Tab"),
            Self::Char(key) => write!(f, "{key}"),
            Self::Ctrl(key) => write!(f, "Ctrl-{}", key.to_ascii_uppercase()),
            Self::Arrow(direction) => write!(f, "{direction}"),
            named => write!(f, "{named:?}"),
        }
    }
}

/// A key, with the time at which its first byte arrived.
#[derive(Clone, Copy)]
pub(crate) struct Press {
    pub(crate) key: Key,
    pub(crate) began: Instant,
}

/// How far the pointer must be dragged to make a move, in columns. A shorter drag is usually a
/// click with an unsteady hand.
const SHORTEST_SWIPE: u32 = 3;
/// A character cell is about twice as tall as it is wide.
const COLUMNS_PER_ROW: u32 = 2;

/// Turns each drag of the mouse into one arrow key.
#[derive(Default)]
pub(crate) struct Swipe {
    /// The drag under way. It is `None` once the drag has made its one move.
    drag: Option<Drag>,
}

/// Where and when the button went down.
#[derive(Clone, Copy)]
struct Drag {
    start: Position,
    began: Instant,
}

impl Swipe {
    /// Returns an arrow for the mouse event that makes a drag long enough, and `None` for other
    /// mouse events. Any other key is returned as it is.
    pub(crate) fn translate(&mut self, press: Press) -> Option<Press> {
        let (drag, end) = match press.key {
            Key::MouseDown(x, y) => {
                self.drag = Some(Drag {
                    start: Position { x, y },
                    began: press.began,
                });
                return None;
            }
            Key::MouseDrag(x, y) => (self.drag?, Position { x, y }),
            Key::MouseUp(x, y) => (self.drag.take()?, Position { x, y }),
            _ => return Some(press),
        };
        let direction = swipe_direction(drag.start, end)?;
        self.drag = None;
        Some(Press {
            key: Key::Arrow(direction),
            began: drag.began,
        })
    }
}

/// Returns the main direction of a drag, or `None` if the drag is too short.
fn swipe_direction(from: Position, to: Position) -> Option<Direction> {
    let horizontal = u32::from(from.x.abs_diff(to.x));
    let vertical = u32::from(from.y.abs_diff(to.y)) * COLUMNS_PER_ROW;
    if horizontal.max(vertical) < SHORTEST_SWIPE {
        None
    } else if horizontal > vertical {
        Some(if to.x > from.x { Right } else { Left })
    } else {
        Some(if to.y > from.y { Down } else { Up })
    }
}
