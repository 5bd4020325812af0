//! A list in which one row is chosen, and which scrolls to keep that row in view.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::canvas::{Canvas, bold, take_rows};
use crate::input::Action;

#[derive(Default)]
pub(crate) struct List {
    chosen: usize,
    /// The index of the first row in view.
    top: usize,
    /// How many rows were in view when the list was last drawn.
    visible: usize,
}

impl List {
    pub(crate) fn chosen(&self) -> usize {
        self.chosen
    }

    pub(crate) fn choose(&mut self, index: usize) {
        self.chosen = index;
    }

    /// Moves the choice in a list of `length` rows, if `action` asks for that.
    pub(crate) fn act(&mut self, action: Action, length: usize) {
        let wanted = match action {
            Action::Previous => self.chosen.saturating_sub(1),
            Action::Next => self.chosen + 1,
            Action::FarBack => self.chosen.saturating_sub(self.visible.max(1)),
            Action::FarOn => self.chosen + self.visible.max(1),
            Action::First => 0,
            Action::Last => length,
            _ => self.chosen,
        };
        self.chosen = wanted.min(length.saturating_sub(1));
    }

    /// Draws the heading and the rows in view. `row` gives the text for an index, and is called
    /// only for those rows. A `>` in the column to the left of `area` marks the chosen row, so that
    /// it shows even without colour.
    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        mut area: Rect,
        heading: &str,
        length: usize,
        row: impl Fn(usize) -> String,
    ) {
        if area.height > 1 {
            canvas.line(take_rows(&mut area, 1), heading, bold());
        }
        self.visible = usize::from(area.height).max(1);
        self.top = self
            .top
            .clamp((self.chosen + 1).saturating_sub(self.visible), self.chosen);
        for (place, index) in area.rows().zip(self.top..length) {
            if index != self.chosen {
                canvas.line(place, &row(index), Style::new());
                continue;
            }
            let padded = format!("{:width$}", row(index), width = usize::from(place.width));
            canvas.line(place, &padded, Style::new().reversed());
            canvas.text(i32::from(place.x) - 1, place.y.into(), ">", bold());
        }
    }
}
