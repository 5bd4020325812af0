//! What pages are drawn with.

mod animation;
mod board;
mod canvas;
mod comparison;
mod danger;
mod digits;
mod footer;
mod header;
mod layout;
mod plot;
mod scene;

pub(crate) use animation::{FRAME, LENGTH as ANIMATION};
pub(crate) use canvas::{Canvas, bold, take_rows, wrap};
pub(crate) use comparison::{Comparison, lone_board};
pub(crate) use danger::danger_plot;
pub(crate) use footer::{Banner, Footer};
pub(crate) use layout::Layout;
pub(crate) use plot::{bar, plot};
pub(crate) use scene::Scene;
