//! The keys of the page below, as they are really bound.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::View;
use twenty48_core::Direction::{Down, Up};

use super::page::{About, Context, Page, Response};
use crate::input::{Action, Bindings, Keymap};
use crate::widgets::{Canvas, bold, wrap};

const WIDTH: u16 = 66;
const KEY_WIDTH: u16 = 24;

pub(super) struct HelpPage {
    /// The page's own, so that any of its keys leaves the help, and its up and down scroll.
    table: Bindings,
    about: About,
    scroll: usize,
}

impl HelpPage {
    pub(super) fn of(page: &dyn Page, view: &View<'_>) -> Self {
        Self {
            table: page.bindings(),
            about: page.about(view),
            scroll: 0,
        }
    }

    /// Lines of a key and its meaning, either of which may be empty.
    fn lines(&self, keymap: &Keymap, columns: u16) -> Vec<(String, String)> {
        let plain = |line: String| (String::new(), line);
        let paragraph = |text: &str| {
            wrap(text, columns)
                .into_iter()
                .chain([String::new()])
                .map(plain)
        };
        let mut lines: Vec<_> = paragraph("")
            .take(1)
            .chain(paragraph(&self.about.introduction))
            .collect();
        for binding in self.table.iter().copied().flatten() {
            if columns == WIDTH {
                lines.push((keymap.label(binding), binding.meaning.to_owned()));
            } else {
                lines.push((keymap.label(binding), String::new()));
                lines.extend(
                    wrap(binding.meaning, columns - 2)
                        .into_iter()
                        .map(|line| plain(format!("  {line}"))),
                );
            }
        }
        lines.extend(paragraph("").take(1).chain(paragraph(&self.about.notes)));
        lines.pop();
        lines
    }
}

impl Page for HelpPage {
    fn bindings(&self) -> Bindings {
        self.table
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        let is = |direction| {
            context
                .keymap
                .action(self.table, crate::Key::Arrow(direction))
                == Some(action)
        };
        match action {
            _ if is(Up) => self.scroll = self.scroll.saturating_sub(1),
            _ if is(Down) => self.scroll += 1,
            Action::Theme => {}
            _ => return Response::Back,
        }
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let (area, accent) = (canvas.area(), context.look.palette.accent);
        let columns = area.width.min(WIDTH);
        let lines = self.lines(context.keymap, columns);
        let visible = lines.len().min(usize::from(area.height) - 2);
        self.scroll = self.scroll.min(lines.len() - visible);

        let (x, top) = (
            (area.width - columns) / 2,
            (area.height - visible as u16 - 2) / 2,
        );
        let row = |index: usize| Rect::new(x, top + index as u16, columns, 1);
        let closing = if visible < lines.len() {
            "up/down more  Esc back"
        } else {
            "Esc back"
        };
        for (row, text) in [(row(0), self.about.title), (row(visible + 1), closing)] {
            canvas.fill_rows(row, accent);
            canvas.centered(row, text, accent);
        }
        for (index, (key, text)) in lines[self.scroll..][..visible].iter().enumerate() {
            let y = i32::from(row(index + 1).y);
            canvas.text(x.into(), y, key, bold());
            canvas.text(
                (x + if key.is_empty() { 0 } else { KEY_WIDTH }).into(),
                y,
                text,
                Style::new(),
            );
        }
    }

    fn about(&self, _: &View<'_>) -> About {
        self.about.clone()
    }
}
