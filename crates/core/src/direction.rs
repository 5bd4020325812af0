//! The four moves, and their names.

use std::{fmt, str::FromStr};

/// The wall that a move pushes the tiles toward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Toward the first row.
    Up,
    /// Toward the last column.
    Right,
    /// Toward the last row.
    Down,
    /// Toward the first column.
    Left,
}

impl Direction {
    /// All four directions, clockwise from the top.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Returns `"up"`, `"right"`, `"down"` or `"left"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Right => "right",
            Self::Down => "down",
            Self::Left => "left",
        }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not the name of a [`Direction`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a direction is up, right, down or left")]
#[non_exhaustive]
pub struct DirectionError;

impl FromStr for Direction {
    type Err = DirectionError;

    /// Reads a [`name`](Self::name), in capitals or small letters.
    fn from_str(text: &str) -> Result<Self, DirectionError> {
        let is_named = |direction: &Self| text.trim().eq_ignore_ascii_case(direction.name());
        Self::ALL.into_iter().find(is_named).ok_or(DirectionError)
    }
}
