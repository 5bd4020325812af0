//! A buffer of cells that can also be filled by the half cell. All drawing is clipped.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Rect;
use ratatui_core::style::{Color, Modifier, Style};
use ratatui_core::text::Span;

use super::layout::Dots;

pub(crate) struct Canvas {
    buffer: Buffer,
    unicode: bool,
}

impl Canvas {
    pub(crate) fn new(area: Rect, unicode: bool) -> Self {
        Self {
            buffer: Buffer::empty(area),
            unicode,
        }
    }

    pub(crate) fn into_buffer(self) -> Buffer {
        self.buffer
    }

    pub(crate) fn area(&self) -> Rect {
        self.buffer.area
    }

    fn cell(&mut self, x: i32, row: i32) -> Option<&mut Cell> {
        self.buffer
            .cell_mut((u16::try_from(x).ok()?, u16::try_from(row).ok()?))
    }

    /// Blanks `dots` to the background of `style`. A cell that is half covered becomes a half block.
    pub(crate) fn fill(&mut self, dots: Dots, style: Style) {
        let color = style.bg.unwrap_or_default();
        let covers = |y: i32| (dots.y..dots.y + dots.height).contains(&y);
        for row in dots.y.div_euclid(2)..(dots.y + dots.height + 1).div_euclid(2) {
            for x in dots.x..dots.x + dots.width {
                let Some(cell) = self.cell(x, row) else {
                    continue;
                };
                let (top, bottom) = match cell.symbol() {
                    "▀" => (cell.fg, cell.bg),
                    "▄" => (cell.bg, cell.fg),
                    _ => (cell.bg, cell.bg),
                };
                let top = if covers(2 * row) { color } else { top };
                let bottom = if covers(2 * row + 1) { color } else { bottom };
                // Some fonts' lower half block stops short and leaves a line, so it is used
                // only under the terminal's own background, which no glyph can be drawn in.
                let (symbol, fg, bg) = match top {
                    _ if top == bottom => (" ", Color::Reset, color),
                    Color::Reset => ("▄", bottom, top),
                    _ => ("▀", top, bottom),
                };
                cell.set_symbol(symbol).set_fg(fg).set_bg(bg);
                cell.modifier = style.add_modifier & Modifier::REVERSED;
            }
        }
    }

    pub(crate) fn fill_rows(&mut self, area: Rect, style: Style) {
        let [x, y, width, height] = [area.x, area.y, area.width, area.height].map(i32::from);
        self.fill(
            Dots {
                x,
                y: 2 * y,
                width,
                height: 2 * height,
            },
            style,
        );
    }

    pub(crate) fn text(&mut self, x: i32, row: i32, text: &str, style: Style) {
        if self.cell(x, row).is_none() {
            return;
        }
        let (x, row, style) = (x as u16, row as u16, Style::reset().patch(style));
        if self.unicode || text.is_ascii() {
            self.buffer.set_string(x, row, text, style);
        } else {
            self.buffer
                .set_string(x, row, text.replace(|c: char| !c.is_ascii(), "?"), style);
        }
    }

    /// As much of `text` as fits in `row`.
    pub(crate) fn line(&mut self, row: Rect, text: &str, style: Style) {
        let fitting: String = text.chars().take(row.width.into()).collect();
        self.text(row.x.into(), row.y.into(), &fitting, style);
    }

    pub(crate) fn centered(&mut self, row: Rect, text: &str, style: Style) {
        let x = row.x + row.width.saturating_sub(width(text)) / 2;
        self.text(x.into(), row.y.into(), text, style);
    }

    /// As [`paragraph`](Self::paragraph), but aligned to the left.
    pub(crate) fn text_block(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width).iter().take(area.height.into()) {
            self.line(take_rows(area, 1), line, style);
        }
    }

    /// Writes `text` in the middle of an otherwise empty `area`.
    pub(crate) fn message(&mut self, mut area: Rect, text: &str) {
        let above = area
            .height
            .saturating_sub(wrap(text, area.width).len() as u16)
            / 2;
        take_rows(&mut area, above);
        self.paragraph(&mut area, text, bold());
    }

    /// Wraps `text` into centred lines at the top of `area`, and leaves what is below in `area`.
    pub(crate) fn paragraph(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width).iter().take(area.height.into()) {
            self.centered(take_rows(area, 1), line, style);
        }
    }

    /// Centres as many `(label, value)` items as fit, in order, with the values in bold.
    pub(crate) fn items(&mut self, row: Rect, items: &[(&str, String)]) {
        const GAP: u16 = 2;
        let item_width = |(label, value): &(&str, String)| width(label) + width(value) + GAP;
        let mut used = 0;
        let mut fits = |item: &&(&str, String)| {
            let fits = used + item_width(item) <= row.width + GAP;
            used += if fits { item_width(item) } else { 0 };
            fits
        };
        let shown: Vec<_> = items.iter().filter(&mut fits).collect();
        let mut x = row.x + (row.width + GAP - used) / 2;
        for item @ (label, value) in shown {
            self.text(x.into(), row.y.into(), label, Style::new());
            self.text((x + width(label)).into(), row.y.into(), value, bold());
            x += item_width(item);
        }
    }
}

/// Takes up to so many rows off the top of `area`.
pub(crate) fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect {
        height: rows.min(area.height),
        ..*area
    };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

pub(crate) fn bold() -> Style {
    Style::new().add_modifier(Modifier::BOLD)
}

pub(crate) fn width(text: &str) -> u16 {
    Span::raw(text).width().try_into().unwrap_or(u16::MAX)
}

/// Breaks `text` at spaces, into lines no wider than `columns` where its words allow.
pub(crate) fn wrap(text: &str, columns: u16) -> Vec<String> {
    let options = textwrap::Options::new(columns.into())
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options)
        .into_iter()
        .map(String::from)
        .collect()
}
