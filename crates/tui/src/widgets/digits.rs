//! Draws large digits from half blocks. All measures are in dots, which are half a cell high.

use ratatui_core::style::Style;

use super::canvas::Canvas;

/// The height of a digit, in dots.
pub(crate) const HEIGHT: i32 = 5;
/// The distance from one digit to the next, in dots: three for the digit, and one for a gap.
const PITCH: i32 = 4;

/// The digits from 0 to 9 side by side, with one string for each row of dots.
const FONT: [&[u8]; HEIGHT as usize] = [
    b"### ##  ### ### # # ### ### ### ### ### ",
    b"# #  #    #   # # # #   #     # # # # # ",
    b"# #  #  ### ### ### ### ###   # ### ### ",
    b"# #  #  #     #   #   # # #   # # #   # ",
    b"### ### ### ###   # ### ###   # ### ### ",
];

/// Returns the width in dots of a number with this many `digits`, with no gap after the last.
pub(crate) fn width(digits: usize) -> i32 {
    digits as i32 * PITCH - 1
}

/// Draws `number` with its top left corner at the dot `(x, y)`. Each dot of the font becomes a
/// square of `scale` by `scale` dots.
pub(crate) fn draw(canvas: &mut Canvas, x: i32, y: i32, number: &str, scale: i32, style: Style) {
    for row in y / 2..(y + HEIGHT * scale + 1) / 2 {
        for across in 0..width(number.len()) * scale {
            let upper = is_inked(number, scale, across, 2 * row - y);
            let lower = is_inked(number, scale, across, 2 * row + 1 - y);
            let (symbol, style) = match (upper, lower, style.fg) {
                (false, false, _) => continue,
                (true, false, _) => ("▀", style),
                (false, true, _) => ("▄", style),
                // A full cell is drawn as a background, as some fonts' full block leaves seams.
                (true, true, Some(ink)) => (" ", Style::new().bg(ink)),
                (true, true, None) => ("█", style),
            };
            canvas.text(x + across, row, symbol, style);
        }
    }
}

/// Returns whether a dot is part of `number`. The dot is counted from the number's top left corner,
/// and may be above or below it.
fn is_inked(number: &str, scale: i32, across: i32, down: i32) -> bool {
    if !(0..HEIGHT * scale).contains(&down) {
        return false;
    }
    let font_row = FONT[(down / scale) as usize];
    let column = across / scale;
    let digit = i32::from(number.as_bytes()[(column / PITCH) as usize] - b'0');
    font_row[(digit * PITCH + column % PITCH) as usize] == b'#'
}
