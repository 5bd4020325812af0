//! Provides the [`Canvas`] that everything is drawn on, and helpers that measure and wrap text.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::layout::Rect;
use ratatui_core::style::{Color, Modifier, Style};
use ratatui_core::text::Span;

use super::layout::Dots;

/// Lines of text that are longer than this are hard to read.
pub(crate) const TEXT_WIDTH: u16 = 100;

/// A buffer of terminal cells that can also be filled by the half cell. Whatever is drawn outside
/// it is cut off.
pub(crate) struct Canvas {
    buffer: Buffer,
    /// Whether characters beyond ASCII may be shown. If not, text has `?` in their place.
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

    /// Fills `dots` with the background of `style`. A cell that is half covered becomes a half
    /// block, and its other half keeps its colour.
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
                // The upper half block is preferred, as some fonts' lower one stops short and
                // leaves a line. But a glyph cannot be drawn in the terminal's own background
                // colour, so a top half of that colour needs the lower block.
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

    /// Fills whole cells with the background of `style`.
    pub(crate) fn fill_rows(&mut self, area: Rect, style: Style) {
        let dots = Dots {
            x: area.x.into(),
            y: 2 * i32::from(area.y),
            width: area.width.into(),
            height: 2 * i32::from(area.height),
        };
        self.fill(dots, style);
    }

    /// Writes `text` from column `x` of `row`. Nothing is written if that cell is outside the
    /// canvas.
    pub(crate) fn text(&mut self, x: i32, row: i32, text: &str, style: Style) {
        if self.cell(x, row).is_none() {
            return;
        }
        let (x, row) = (x as u16, row as u16);
        let style = Style::reset().patch(style);
        if self.unicode || text.is_ascii() {
            self.buffer.set_string(x, row, text, style);
        } else {
            self.buffer
                .set_string(x, row, text.replace(|c: char| !c.is_ascii(), "?"), style);
        }
    }

    /// Writes as much of `text` as fits in `row`.
    pub(crate) fn line(&mut self, row: Rect, text: &str, style: Style) {
        let fitting: String = text.chars().take(row.width.into()).collect();
        self.text(row.x.into(), row.y.into(), &fitting, style);
    }

    pub(crate) fn centered(&mut self, row: Rect, text: &str, style: Style) {
        let x = row.x + row.width.saturating_sub(width(text)) / 2;
        self.text(x.into(), row.y.into(), text, style);
    }

    /// Does the same as [`paragraph`](Self::paragraph), but aligns the lines to the left.
    pub(crate) fn text_block(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width).iter().take(area.height.into()) {
            self.line(take_rows(area, 1), line, style);
        }
    }

    /// Writes `text` in the middle of an otherwise empty `area`.
    pub(crate) fn message(&mut self, mut area: Rect, text: &str) {
        let above = area
            .height
            .saturating_sub(wrap(text, area.width.min(TEXT_WIDTH)).len() as u16)
            / 2;
        take_rows(&mut area, above);
        self.narrow_paragraph(&mut area, text, bold());
    }

    /// Wraps `text` into centred lines at the top of `area`, and shrinks `area` to the rows below.
    pub(crate) fn paragraph(&mut self, area: &mut Rect, text: &str, style: Style) {
        for line in wrap(text, area.width).iter().take(area.height.into()) {
            self.centered(take_rows(area, 1), line, style);
        }
    }

    /// Does the same as [`paragraph`](Self::paragraph), in lines of at most [`TEXT_WIDTH`].
    pub(crate) fn narrow_paragraph(&mut self, area: &mut Rect, text: &str, style: Style) {
        let lines = wrap(text, area.width.min(TEXT_WIDTH));
        for line in lines.iter().take(area.height.into()) {
            self.centered(take_rows(area, 1), line, style);
        }
    }

    /// Centres `items` in `row`, in their order. An item that finds no room is left out.
    pub(super) fn items(&mut self, row: Rect, items: &[Item]) {
        /// The columns between two items.
        const GAP: u16 = 2;
        // Each item is counted with a gap after it, so the row gets one more for the last item.
        let room = row.width + GAP;
        let mut used = 0;
        let mut shown = Vec::new();
        for item in items {
            if used + item.width() + GAP <= room {
                used += item.width() + GAP;
                shown.push(item);
            }
        }
        let y = row.y.into();
        let mut x = row.x + (room - used) / 2;
        for item in shown {
            self.text(x.into(), y, item.label, Style::new());
            self.text((x + width(item.label)).into(), y, &item.value, bold());
            x += item.width() + GAP;
        }
    }
}

/// One fact on a status line, such as `Moves 12`.
pub(super) struct Item {
    /// The text before the value, with its own space at the end. It may be empty.
    label: &'static str,
    /// The part that is drawn in bold.
    value: String,
}

impl Item {
    pub(super) fn new(label: &'static str, value: impl ToString) -> Self {
        Self {
            label,
            value: value.to_string(),
        }
    }

    pub(super) fn unlabelled(value: impl ToString) -> Self {
        Self::new("", value)
    }

    fn width(&self) -> u16 {
        width(self.label) + width(&self.value)
    }
}

/// Removes up to `rows` rows from the top of `area`, and returns them.
pub(crate) fn take_rows(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect {
        height: rows.min(area.height),
        ..*area
    };
    area.y = taken.bottom();
    area.height -= taken.height;
    taken
}

pub(crate) fn bold() -> Style {
    Style::new().add_modifier(Modifier::BOLD)
}

/// Returns how many columns `text` takes on the screen.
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
