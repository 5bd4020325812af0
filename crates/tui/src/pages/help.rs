//! Shows the help for the page below it: what that page is for, and its keys as they are really
//! bound.

use ratatui_core::layout::{Constraint, Layout, Rect};
use ratatui_core::style::Style;
use twenty48_app::View;
use twenty48_core::Direction::{Down, Left, Right, Up};

use super::context::Context;
use super::keys::{BACK, EVERYWHERE};
use super::page::{About, Page, Response};
use crate::input::{Action, Binding, Bindings, Key, Keymap};
use crate::widgets::{Canvas, bold, wrap};

/// The help takes at most this many columns.
const FULL_WIDTH: u16 = 78;
/// This many columns hold a key and the longest meaning side by side. In a narrower window, each
/// meaning goes below its key.
const SIDE_BY_SIDE_WIDTH: u16 = 66;
/// The columns kept for a line's keys. The longest, `arrows wasd hjkl 8426`, leaves a gap.
const KEY_WIDTH: u16 = 24;
/// The rows that the title bar and the closing bar take together.
const BAR_ROWS: u16 = 2;

const HELP_KEYS: Bindings = &[
    &[Binding::new(
        &[
            (Key::Arrow(Up), Action::Previous),
            (Key::Arrow(Down), Action::Next),
            (Key::PageUp, Action::FarBack),
            (Key::PageDown, Action::FarOn),
            (Key::Arrow(Left), Action::Back),
            (Key::Arrow(Right), Action::Back),
            (Key::Enter, Action::Back),
        ],
        "",
    )],
    BACK,
    EVERYWHERE,
];

/// One line of the help. Either part may be empty.
#[derive(Default)]
struct Line {
    keys: String,
    text: String,
}

impl Line {
    fn of_text(text: String) -> Self {
        Self {
            keys: String::new(),
            text,
        }
    }
}

pub(super) struct HelpPage {
    /// The bindings of the page below.
    table: Bindings,
    about: About,
    /// How many lines are scrolled off the top.
    scroll: usize,
    /// How many lines were in view when the help was last drawn.
    visible: usize,
}

impl HelpPage {
    pub(super) fn of(page: &dyn Page, view: &View<'_>) -> Self {
        Self {
            table: page.bindings(),
            about: page.about(view),
            scroll: 0,
            visible: 0,
        }
    }

    /// Returns the lines of the help, for this many columns.
    fn lines(&self, keymap: &Keymap, columns: u16) -> Vec<Line> {
        let paragraph = |text: &str| wrap(text, columns).into_iter().map(Line::of_text);
        let mut lines = Vec::from_iter(paragraph(&self.about.introduction));
        lines.push(Line::default());
        // Whoever reads the help has found its key.
        let bindings = self.table.iter().copied().flatten();
        for binding in bindings.filter(|binding| !binding.has(Action::Help)) {
            let keys = keymap.label(binding);
            if columns >= SIDE_BY_SIDE_WIDTH {
                lines.push(Line {
                    keys,
                    text: binding.meaning.to_owned(),
                });
                continue;
            }
            lines.push(Line {
                keys,
                text: String::new(),
            });
            for text in wrap(binding.meaning, columns - 2) {
                lines.push(Line::of_text(format!("  {text}")));
            }
        }
        lines.push(Line::default());
        lines.extend(paragraph(&self.about.notes));
        lines
    }
}

impl Page for HelpPage {
    fn bindings(&self) -> Bindings {
        HELP_KEYS
    }

    fn act(&mut self, action: Action, _: &Context<'_>) -> Response {
        match action {
            Action::Previous => self.scroll = self.scroll.saturating_sub(1),
            Action::Next => self.scroll += 1,
            Action::FarBack => self.scroll = self.scroll.saturating_sub(self.visible),
            Action::FarOn => self.scroll += self.visible,
            Action::Theme => {}
            _ => return Response::Back,
        }
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let area = canvas.area();
        let columns = area.width.min(FULL_WIDTH);
        let lines = self.lines(context.keymap, columns);
        let visible = lines.len().min(usize::from(area.height - BAR_ROWS));
        self.visible = visible;
        self.scroll = self.scroll.min(lines.len() - visible);

        let rows = visible as u16 + BAR_ROWS;
        let panel = Rect::new(
            (area.width - columns) / 2,
            (area.height - rows) / 2,
            columns,
            rows,
        );
        let parts = [
            Constraint::Length(1),
            Constraint::Fill(1),
            Constraint::Length(1),
        ];
        let [title_bar, body, closing_bar] = Layout::vertical(parts).areas(panel);

        let closing = if visible < lines.len() {
            "up/down more  Esc back"
        } else {
            "Esc back"
        };
        let accent = context.look.palette.accent;
        for (bar, text) in [(title_bar, self.about.title), (closing_bar, closing)] {
            canvas.fill_rows(bar, accent);
            canvas.centered(bar, text, accent);
        }
        for (row, line) in body.rows().zip(&lines[self.scroll..]) {
            let indent = if line.keys.is_empty() { 0 } else { KEY_WIDTH };
            canvas.text(row.x.into(), row.y.into(), &line.keys, bold());
            canvas.text(
                (row.x + indent).into(),
                row.y.into(),
                &line.text,
                Style::new(),
            );
        }
    }

    fn about(&self, _: &View<'_>) -> About {
        self.about.clone()
    }
}
