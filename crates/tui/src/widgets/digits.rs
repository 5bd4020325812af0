//! Large digits, made of half blocks.

use ratatui_core::style::Style;

use super::canvas::Canvas;

pub(crate) const HEIGHT: i32 = 5;
/// Three dots and a gap.
const PITCH: i32 = 4;

const FONT: [&[u8]; HEIGHT as usize] = [
    b"### ##  ### ### # # ### ### ### ### ### ",
    b"# #  #    #   # # # #   #     # # # # # ",
    b"# #  #  ### ### ### ### ###   # ### ### ",
    b"# #  #  #     #   #   # # #   # # #   # ",
    b"### ### ### ###   # ### ###   # ### ### ",
];

pub(crate) fn width(digits: usize) -> i32 {
    digits as i32 * PITCH - 1
}

/// Draws `number` with its top left at the dot `(x, y)`, each dot of the font `scale` dots large.
pub(crate) fn draw(
    canvas: &mut Canvas,
    (x, y): (i32, i32),
    number: &str,
    scale: i32,
    style: Style,
) {
    let inked = |across: i32, down: i32| {
        let (column, line) = (across / scale, FONT.get(down.div_euclid(scale) as usize));
        let digit = i32::from(number.as_bytes()[(column / PITCH) as usize] - b'0');
        line.is_some_and(|line| line[(digit * PITCH + column % PITCH) as usize] == b'#')
    };
    for row in y / 2..(y + HEIGHT * scale + 1) / 2 {
        for across in 0..width(number.len()) * scale {
            let (symbol, style) = match (
                inked(across, 2 * row - y),
                inked(across, 2 * row + 1 - y),
                style.fg,
            ) {
                (false, false, _) => continue,
                (true, false, _) => ("▀", style),
                (false, true, _) => ("▄", style),
                // A background leaves no seams, where a font's full block may.
                (true, true, Some(ink)) => (" ", Style::new().bg(ink)),
                (true, true, None) => ("█", style),
            };
            canvas.text(x + across, row, symbol, style);
        }
    }
}
