//! Chooses the game's colours, and turns drawn frames into output for the terminal.
//!
//! A `Theme` lists colours. A `Palette` is a theme worked out for the colours that this terminal
//! has, and [`Appearance`] holds the one in use. [`changes`] compares two frames and gives the
//! [`Paint`]s that a front-end sends.

mod appearance;
mod paint;
mod palette;
mod theme;

pub(crate) use appearance::{Appearance, When};
pub(crate) use paint::changes;
pub use paint::{Color, Paint};
#[cfg(test)]
pub(crate) use palette::Depth;
pub(crate) use theme::THEMES;
