//! Under the board: notices, questions and the key reminder.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::canvas::{Canvas, bold, width, wrap};

/// A line that stands out.
#[derive(Clone)]
pub(crate) struct Banner {
    pub(crate) style: Style,
    /// From long to short.
    pub(crate) wordings: Vec<String>,
}

impl Banner {
    pub(crate) fn new(style: Style, wordings: &[&str]) -> Self {
        Self {
            style,
            wordings: wordings.iter().map(|&text| text.into()).collect(),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Footer {
    /// A remark, which takes the first rows. Rather than be cut off, it reaches up over the page.
    pub(crate) note: Option<String>,
    pub(crate) banner: Option<Banner>,
    /// What to press, such as `u undo`. Where room is short, the first and the last stay longest.
    pub(crate) keys: Vec<String>,
    /// Whether the keys answer the banner, and so are drawn as part of it.
    pub(crate) keys_in_banner: bool,
}

impl Footer {
    /// `area` has one or two rows. A banner is `least_width` wide or more.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, least_width: u16) {
        let rows: Vec<Rect> = area.rows().collect();
        let note = self
            .note
            .as_ref()
            .map(|note| shortened(note, area.width))
            .unwrap_or_default();
        let top = area
            .y
            .saturating_sub((note.len() as u16).saturating_sub(area.height));
        for (y, line) in (top..area.bottom()).zip(&note) {
            let row = Rect {
                y,
                height: 1,
                ..area
            };
            canvas.fill_rows(row, Style::new());
            canvas.centered(row, line, bold());
        }
        let keys = fitting_keys(&self.keys, area.width);
        let (banner, rows) = match (&self.banner, &rows[note.len().min(rows.len())..]) {
            (_, []) => return,
            (None, [.., last]) => return canvas.centered(*last, &keys, Style::new()),
            (Some(banner), rows) => (banner, rows),
        };
        let headline = banner
            .wordings
            .iter()
            .find(|text| width(text) <= area.width)
            .cloned()
            .unwrap_or_default();
        let lines = match rows {
            [_] => {
                let keys =
                    fitting_keys(&self.keys, area.width.saturating_sub(width(&headline) + 3));
                vec![format!("{headline}   {keys}").trim_end().to_owned()]
            }
            _ if self.keys_in_banner => vec![headline, keys],
            _ => {
                canvas.centered(rows[1], &keys, Style::new());
                vec![headline]
            }
        };
        let least_width = if self.keys_in_banner { least_width } else { 0 };
        let widest = lines
            .iter()
            .map(|line| width(line) + 2)
            .fold(least_width, u16::max)
            .min(area.width);
        for (row, line) in rows.iter().zip(lines) {
            let row = Rect {
                x: area.x + (area.width - widest) / 2,
                width: widest,
                ..*row
            };
            canvas.fill_rows(row, banner.style);
            canvas.centered(row, &line, banner.style);
        }
    }
}

fn fitting_keys(keys: &[String], columns: u16) -> String {
    let mut keys = keys.to_vec();
    while width(&keys.join("  ")) > columns {
        keys.remove(keys.len().saturating_sub(3));
    }
    keys.join("  ")
}

/// Wraps a note. Paths, which can be of any length, shrink to their last part.
fn shortened(note: &str, columns: u16) -> Vec<String> {
    let names: Vec<&str> = note
        .split(' ')
        .filter_map(|word| word.rsplit(['/', '\\']).next())
        .collect();
    let is_path = note.contains(std::path::MAIN_SEPARATOR) && width(note) > columns;
    wrap(
        &if is_path {
            names.join(" ")
        } else {
            note.to_owned()
        },
        columns,
    )
}
