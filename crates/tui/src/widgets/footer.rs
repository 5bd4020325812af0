//! The rows under a page: a remark, a banner, and a reminder of the keys.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;

use super::canvas::{Canvas, bold, width, wrap};

/// A headline that stands out, and any lines of detail below it.
#[derive(Clone)]
pub(crate) struct Banner {
    pub(crate) style: Style,
    headline: Wordings,
    /// The lines of detail. The most important comes first, as the others may find no room.
    details: Vec<Wordings>,
}

/// Several ways to say one thing, from long to short.
#[derive(Clone)]
struct Wordings(Vec<String>);

impl Wordings {
    fn new(wordings: &[&str]) -> Self {
        Self(wordings.iter().map(|&text| text.into()).collect())
    }

    /// Returns the longest wording that fits in `columns`, or `None` if none does.
    fn within(&self, columns: u16) -> Option<String> {
        self.0.iter().find(|text| width(text) <= columns).cloned()
    }

    /// Returns the longest wording that leaves room in `columns` for one of `detail`, with that
    /// one after it.
    fn followed_by(&self, detail: &Self, columns: u16) -> Option<String> {
        self.0.iter().find_map(|text| {
            let rest = detail.within(columns.saturating_sub(width(text) + 2))?;
            Some(format!("{text}  {rest}"))
        })
    }
}

impl Banner {
    /// Creates a banner. `wordings` go from long to short, and the longest that fits is shown.
    pub(crate) fn new(style: Style, wordings: &[&str]) -> Self {
        Self {
            style,
            headline: Wordings::new(wordings),
            details: Vec::new(),
        }
    }

    /// Adds a line below the headline. It is left out where none of its `wordings` fits.
    pub(crate) fn add_detail(&mut self, wordings: &[&str]) {
        self.details.push(Wordings::new(wordings));
    }
}

#[derive(Clone, Default)]
pub(crate) struct Footer {
    /// A remark, which takes the first rows. Rather than be cut off, it reaches up over the page.
    pub(crate) note: Option<String>,
    pub(crate) banner: Option<Banner>,
    /// Reminders of the keys, such as `u undo`. If they do not all fit, those in the middle are
    /// left out before the first and the last two.
    pub(crate) keys: Vec<String>,
    /// Whether the keys answer the banner. They are then drawn as part of it, and no detail
    /// takes their row.
    pub(crate) keys_in_banner: bool,
}

impl Footer {
    /// Returns how many rows the footer could fill.
    pub(crate) fn wanted_rows(&self) -> u16 {
        let details = self
            .banner
            .as_ref()
            .map_or(0, |banner| banner.details.len() as u16);
        (1 + details + u16::from(self.keys_in_banner)).max(2)
    }

    /// Draws the footer in `area`. A banner with keys in it is at least `least_width` wide.
    pub(crate) fn draw(&self, canvas: &mut Canvas, area: Rect, least_width: u16) {
        let area = self.draw_note(canvas, area);
        let Some(last_row) = area.rows().next_back() else {
            return;
        };
        let keys = fitting_keys(&self.keys, area.width);
        let Some(banner) = &self.banner else {
            return canvas.centered(last_row, &keys, Style::new());
        };
        let mut lines = self.banner_lines(banner, area);
        let has_row_for_keys = lines.len() < area.height.into();
        let mut banner_width = 0;
        if has_row_for_keys && self.keys_in_banner {
            lines.push(keys);
            banner_width = least_width;
        } else if has_row_for_keys {
            canvas.centered(last_row, &keys, Style::new());
        }
        let banner_width = lines
            .iter()
            .map(|line| width(line) + 2)
            .fold(banner_width, u16::max)
            .min(area.width);
        for (row, line) in area.rows().zip(lines) {
            let row = Rect {
                x: area.x + (area.width - banner_width) / 2,
                width: banner_width,
                ..row
            };
            canvas.fill_rows(row, banner.style);
            canvas.centered(row, &line, banner.style);
        }
    }

    /// Draws the note, if there is one, and returns the rows of `area` that it leaves free.
    fn draw_note(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let lines = self
            .note
            .as_ref()
            .map(|note| shortened(note, area.width))
            .unwrap_or_default();
        let rows = lines.len() as u16;
        let top = area.y.saturating_sub(rows.saturating_sub(area.height));
        for (y, line) in (top..area.bottom()).zip(&lines) {
            let row = Rect {
                y,
                height: 1,
                ..area
            };
            canvas.fill_rows(row, Style::new());
            canvas.centered(row, line, bold());
        }
        let used = rows.min(area.height);
        Rect {
            y: area.y + used,
            height: area.height - used,
            ..area
        }
    }

    /// Returns the lines of `banner`: its headline, and as many details as fit in `area`.
    fn banner_lines(&self, banner: &Banner, area: Rect) -> Vec<String> {
        let headline = banner.headline.within(area.width).unwrap_or_default();
        if area.height == 1 {
            let keys = fitting_keys(&self.keys, area.width.saturating_sub(width(&headline) + 3));
            return vec![format!("{headline}   {keys}").trim_end().to_owned()];
        }
        let mut lines = vec![headline];
        for detail in &banner.details {
            if lines.len() < usize::from(area.height - u16::from(self.keys_in_banner)) {
                lines.extend(detail.within(area.width));
            } else if self.keys_in_banner {
                // A detail that has no row of its own goes after the headline, if it fits there.
                if let Some(line) = banner.headline.followed_by(detail, area.width) {
                    lines[0] = line;
                }
                break;
            }
        }
        lines
    }
}

fn fitting_keys(keys: &[String], columns: u16) -> String {
    let mut keys = keys.to_vec();
    while width(&keys.join("  ")) > columns {
        keys.remove(keys.len().saturating_sub(3));
    }
    keys.join("  ")
}

/// Wraps a note. In a note that is too long, each path shrinks to its last part.
fn shortened(note: &str, columns: u16) -> Vec<String> {
    if !note.contains(std::path::MAIN_SEPARATOR) || width(note) <= columns {
        return wrap(note, columns);
    }
    let names: Vec<&str> = note
        .split(' ')
        .filter_map(|word| word.rsplit(['/', '\\']).next())
        .collect();
    wrap(&names.join(" "), columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_headline_is_shortened_to_make_room_for_its_detail() {
        let mut banner = Banner::new(Style::new(), &["GAME OVER - new best!", "GAME OVER"]);
        banner.add_detail(&["Bad luck."]);
        let footer = Footer {
            keys_in_banner: true,
            ..Footer::default()
        };
        let lines = |columns| footer.banner_lines(&banner, Rect::new(0, 0, columns, 2));
        assert_eq!(lines(32), ["GAME OVER - new best!  Bad luck."]);
        assert_eq!(lines(31), ["GAME OVER  Bad luck."]);
    }
}
