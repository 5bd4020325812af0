//! What pages are drawn with.

mod animation;
mod board;
mod canvas;
mod digits;
mod footer;
mod header;
mod layout;
mod plot;
mod scene;

pub(crate) use animation::{FRAME, LENGTH as ANIMATION};
pub(crate) use board::Painter;
pub(crate) use canvas::{Canvas, bold, wrap};
pub(crate) use footer::{Banner, Footer};
pub(crate) use layout::{BoardLayout, Layout};
pub(crate) use plot::{bar, plot};
pub(crate) use scene::Scene;
