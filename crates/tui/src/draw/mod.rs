//! From the state to a frame of cells.

mod board;
mod canvas;
mod digits;
mod footer;
mod header;
mod help;

use std::time::Instant;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Rect, Size};
use ratatui_core::style::Style;
use twenty48_app::View;

use crate::layout::Layout;
use crate::ui::{Mode, Ui};
use canvas::{Canvas, wrap};

/// `ui` changes only in that the help page cannot scroll past its end.
pub(crate) fn frame(area: Rect, ui: &mut Ui, view: &View<'_>, now: Instant) -> Buffer {
    let mut canvas = Canvas::new(area, ui.look.unicode);
    let board = view.position.board();
    match (Layout::fit(area.as_size(), board.size(), ui.look.is_solid()), &mut ui.mode) {
        (Err(needed), _) => too_small(&mut canvas, area, needed),
        (Ok(_), Mode::Help(scroll)) => help::draw(&mut canvas, area, &ui.look, view, scroll),
        (Ok(layout), _) => {
            let painter = board::Painter { canvas: &mut canvas, layout: &layout, look: &ui.look };
            let phase = ui.animation.as_ref().and_then(|animation| animation.phase(now));
            let verdict = footer::verdict_style(ui, view);
            painter.draw(board, phase, ui.turn.map(|turn| turn.spawn), verdict);
            header::draw(&mut canvas, &layout, ui, view);
            footer::draw(&mut canvas, &layout, ui, view);
        }
    }
    canvas.into_buffer()
}

fn too_small(canvas: &mut Canvas, area: Rect, Size { width, height }: Size) {
    let size = format!("{width}x{height}");
    let wordings = [format!("Window too small: need {size}"), format!("Need {size}"), size];
    let [full, short, bare] = wordings.map(|wording| wrap(&wording, area.width));
    let lines =
        [full, short].into_iter().find(|lines| lines.len() <= area.height.into()).unwrap_or(bare);
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    for (row, line) in area.rows().skip(top.into()).zip(lines) {
        canvas.centered(row, &line, Style::new());
    }
}
