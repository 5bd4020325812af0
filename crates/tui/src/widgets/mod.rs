//! What pages are drawn with. A widget draws what it is given, and starts no work.

mod animation;
mod board;
mod canvas;
mod comparison;
mod font;
mod footer;
mod header;
mod layout;
mod list;
mod plot;
mod ribbon;
mod risk_plot;
mod scene;

pub(crate) use animation::{FRAME, LENGTH as ANIMATION};
pub(crate) use canvas::{Canvas, TEXT_WIDTH, bold, take_rows, width, wrap};
pub(crate) use comparison::Comparison;
pub(crate) use footer::{Banner, Footer};
pub(crate) use layout::GameLayout;
pub(crate) use list::List;
pub(crate) use plot::{bar, columns};
pub(crate) use risk_plot::RiskPlot;
pub(crate) use scene::Scene;
