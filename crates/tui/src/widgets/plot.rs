//! Draws values from 0 to 1 as upright columns, or as a horizontal bar.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::canvas::Canvas;
use crate::style::Appearance;

/// Draws one column for each of `values`, from the left of `area`. A value of 1 fills its height.
pub(crate) fn columns(
    canvas: &mut Canvas,
    area: Rect,
    values: &[f64],
    look: &Appearance,
    style: Style,
) {
    // The steps go from an empty cell to a full one. The Linux console's font has no eighth blocks.
    let steps = if look.is_solid() {
        " ▁▂▃▄▅▆▇█"
    } else {
        look.either(" _▄█", " .:#")
    };
    let steps: Vec<char> = steps.chars().collect();
    for (row, from_bottom) in area.rows().rev().zip(0_u16..) {
        let mark = |value: &f64| {
            let filled = (value * f64::from(area.height) - f64::from(from_bottom)).clamp(0.0, 1.0);
            steps[(filled * (steps.len() - 1) as f64).round() as usize]
        };
        canvas.line(row, &values.iter().map(mark).collect::<String>(), style);
    }
}

/// The share of a cell that a bar must reach into to fill it. It is small so that a low value still
/// shows, and above zero so that a rounding error does not.
const LEAST_SHOWN: f64 = 0.02;

/// Draws a bar that fills `value` of `row`, rounded up to whole cells.
pub(crate) fn bar(canvas: &mut Canvas, row: Rect, value: f64, look: &Appearance, style: Style) {
    let filled = (value * f64::from(row.width) - LEAST_SHOWN).ceil().max(0.0) as usize;
    canvas.line(
        row,
        &look.either("·", ".").repeat(row.width.into()),
        Style::new(),
    );
    canvas.line(row, &look.either("■", "#").repeat(filled), style);
}
