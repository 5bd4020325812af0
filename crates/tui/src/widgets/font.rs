//! Draws large digits and letters from half blocks. All measures are in dots, which are half a cell
//! high.

use ratatui_core::style::Style;

use super::canvas::Canvas;

/// The height of a character, in dots.
pub(crate) const HEIGHT: i32 = 5;
/// The distance from one digit to the next, in dots: three for the digit, and one for a gap.
const DIGIT_PITCH: i32 = 4;

/// The characters of [`FONT`], in order. The letters are those of `YOU WIN!` and `GAME OVER`.
const CHARACTERS: &str = "0123456789AEGIMNORUVWY! ";
/// The characters side by side, with one string for each row of dots.
const FONT: [&str; HEIGHT as usize] = [
    "###|## |###|###|# #|###|###|###|###|###|###|###|####|#|#   #|#  #|###|## |# #|# #|#   #|# #|#| ",
    "# #| # |  #|  #|# #|#  |#  |  #|# #|# #|# #|#  |#   |#|## ##|## #|# #|# #|# #|# #|#   #|# #|#| ",
    "# #| # |###|###|###|###|###|  #|###|###|###|## |# ##|#|# # #|# ##|# #|## |# #|# #|# # #|###|#| ",
    "# #| # |#  |  #|  #|  #|# #|  #|# #|  #|# #|#  |#  #|#|#   #|#  #|# #|# #|# #|# #|## ##| # | | ",
    "###|###|###|###|  #|###|###|  #|###|###|# #|###|####|#|#   #|#  #|###|# #|###| # |#   #| # |#| ",
];

/// Returns the width in dots of a number with this many `digits`, with no gap after the last.
pub(crate) const fn number_width(digits: usize) -> i32 {
    digits as i32 * DIGIT_PITCH - 1
}

/// Returns the width of `text` in dots.
pub(crate) fn width(text: &str) -> i32 {
    dots_of(text, FONT[0]).len() as i32
}

/// Draws `text` with its top left corner at the dot `(x, y)`. Each dot of the font becomes a square
/// of `scale` by `scale` dots.
pub(crate) fn draw(canvas: &mut Canvas, x: i32, y: i32, text: &str, scale: i32, style: Style) {
    let dots = FONT.map(|font_row| dots_of(text, font_row));
    let is_inked = |across: i32, down: i32| {
        (0..HEIGHT * scale).contains(&down)
            && dots[(down / scale) as usize].as_bytes()[(across / scale) as usize] == b'#'
    };
    for row in y / 2..(y + HEIGHT * scale + 1) / 2 {
        for across in 0..dots[0].len() as i32 * scale {
            let upper = is_inked(across, 2 * row - y);
            let lower = is_inked(across, 2 * row + 1 - y);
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

/// Returns the dots that `text` has in one row of the font, with a gap between its characters.
fn dots_of(text: &str, font_row: &str) -> String {
    let of_character = |character| font_row.split('|').nth(CHARACTERS.find(character)?);
    Vec::from_iter(text.chars().filter_map(of_character)).join(" ")
}
