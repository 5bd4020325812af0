//! Colours, and how they reach the terminal.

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
