//! A board beside what two moves make of it, with each move's risk and the reason.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::percent;
use twenty48_core::{Board, Cell, Direction};
use twenty48_solver::Reason;

use super::board::{Painter, has_large_digits};
use super::canvas::{Canvas, bold, take_rows, width};
use super::layout::{BoardLayout, Manner};
use crate::style::Appearance;

/// What the reason usually takes, in columns. Its rows are kept even where there is none, so that
/// the boards keep their size from move to move.
const REASON_LENGTH: u16 = 150;

pub(crate) struct Comparison {
    pub(crate) board: Board,
    pub(crate) played: Direction,
    pub(crate) best: Direction,
    /// The least first. Empty while they are unknown.
    pub(crate) risks: Vec<(Direction, f64)>,
    pub(crate) is_rough: bool,
    pub(crate) reason: Option<Reason>,
    /// Whether `played` is to be shown as a mistake.
    pub(crate) is_wrong: bool,
    /// What `played` and `best` are called.
    pub(crate) labels: [&'static str; 2],
}

struct Panel {
    board: Board,
    label: String,
    style: Style,
    marks: Vec<Cell>,
}

impl Comparison {
    /// Draws into the top of `area`, and leaves what is below in `area`. At `zoom` 0 it shows as many
    /// boards as fit; each step then shows one alone.
    pub(crate) fn draw(
        &self,
        canvas: &mut Canvas,
        area: &mut Rect,
        look: &Appearance,
        zoom: usize,
    ) {
        let (reason_rows, risk_rows) = (
            REASON_LENGTH.div_ceil(area.width.max(50)),
            1 + u16::from(area.width < 76),
        );
        let rows = area
            .height
            .saturating_sub(reason_rows + risk_rows)
            .max(self.board.size() as u16 + 1);
        let room = Rect {
            height: rows.min(area.height),
            ..*area
        };
        let panels = self.panels(look);
        // For three, so that a move with no better one does not change the size either.
        let count = side_by_side(room, self.board.size(), look);
        let together = if count == 1 {
            &panels[..1]
        } else {
            &panels[panels.len().saturating_sub(count)..]
        };
        let alone = panels
            .chunks(1)
            .skip(usize::from(count == 1))
            .map(|panel| (panel, 1));
        let views: Vec<(&[Panel], usize)> =
            std::iter::once((together, count)).chain(alone).collect();
        let (shown, count) = views[zoom % views.len()];
        take_rows(area, draw_panels(canvas, room, look, shown, count));
        self.draw_risks(canvas, take_rows(area, risk_rows), look);
        let reason = self
            .reason
            .as_ref()
            .map(Reason::to_string)
            .unwrap_or_default();
        canvas.paragraph(&mut take_rows(area, reason_rows), &reason, bold());
    }

    fn style(&self, direction: Direction, look: &Appearance) -> Style {
        match direction {
            _ if self.risks.is_empty() => Style::new(),
            _ if direction == self.best => look.palette.good,
            _ if direction == self.played && self.is_wrong => look.palette.alarm,
            _ if direction == self.played => bold(),
            _ => Style::new(),
        }
    }

    fn panels(&self, look: &Appearance) -> Vec<Panel> {
        let marks = |after| {
            self.reason
                .as_ref()
                .map(|it| it.tiles(after))
                .unwrap_or_default()
        };
        let before = Panel {
            board: self.board,
            label: "Before".into(),
            style: Style::new(),
            marks: marks(None),
        };
        let after = |(way, whose): (Direction, &str)| Panel {
            board: self.board.slide(way).board,
            label: format!("{whose}: {way} {}", look.arrow(way)),
            style: self.style(way, look),
            marks: marks(Some(way)),
        };
        let best = (self.best != self.played).then_some((self.best, self.labels[1]));
        std::iter::once(before)
            .chain(
                [(self.played, self.labels[0])]
                    .into_iter()
                    .chain(best)
                    .map(after),
            )
            .collect()
    }

    fn draw_risks(&self, canvas: &mut Canvas, area: Rect, look: &Appearance) {
        let about = if self.is_rough { "~" } else { "" };
        let item = |&(way, risk): &(Direction, f64)| {
            (
                format!(" {way} {about}{} ", percent(risk)),
                self.style(way, look),
            )
        };
        let label = (!self.risks.is_empty()).then(|| ("Risk of losing:".to_owned(), Style::new()));
        let items: Vec<(String, Style)> = label
            .into_iter()
            .chain(self.risks.iter().map(item))
            .collect();
        let per_row = if area.height > 1 {
            3
        } else {
            items.len().max(1)
        };
        for (row, items) in area.rows().zip(items.chunks(per_row)) {
            let mut x = row.x
                + row
                    .width
                    .saturating_sub(items.iter().map(|(text, _)| width(text) + 1).sum())
                    / 2;
            for (text, style) in items {
                canvas.text(x.into(), row.y.into(), text, *style);
                x += width(text) + 1;
            }
        }
    }
}

/// As large as fits, under a label.
pub(crate) fn lone_board(
    canvas: &mut Canvas,
    room: Rect,
    look: &Appearance,
    board: Board,
    label: &str,
) {
    draw_panels(
        canvas,
        room,
        look,
        &[Panel {
            board,
            label: label.into(),
            style: bold(),
            marks: Vec::new(),
        }],
        1,
    );
}

/// The room for one of `count` boards, below its label.
fn column(room: Rect, count: usize) -> Rect {
    let width = (room.width + 1) / count as u16;
    Rect::new(
        room.x,
        room.y + 1,
        width.saturating_sub(1),
        room.height.saturating_sub(1),
    )
}

/// Two boards that are easy to read are worth more than three that are not.
fn side_by_side(room: Rect, size: usize, look: &Appearance) -> usize {
    let rank = |count: usize| {
        let layout = BoardLayout::within(column(room, count), size, look.is_solid())?;
        Some((
            has_large_digits(&layout, look),
            layout.tiles.manner != Manner::Compact,
            count,
        ))
    };
    [2, 3]
        .into_iter()
        .filter_map(rank)
        .max()
        .map_or(1, |(.., count)| count)
}

/// Each is sized as one of `count`. Returns the number of rows that they take.
fn draw_panels(
    canvas: &mut Canvas,
    room: Rect,
    look: &Appearance,
    panels: &[Panel],
    count: usize,
) -> u16 {
    let one = column(room, count);
    let Some(mut layout) = BoardLayout::within(one, panels[0].board.size(), look.is_solid()) else {
        return 0;
    };
    let columns = layout.area.width as u16;
    let pitch = (columns + 4).min(one.width + 1);
    let left = room.x + (room.width + pitch - columns - pitch * count as u16) / 2;
    for (panel, x) in panels.iter().zip((left..).step_by(pitch.into())) {
        canvas.centered(
            Rect::new(x, room.y, columns, 1),
            &format!(" {} ", panel.label),
            panel.style,
        );
        layout.area.x = x.into();
        Painter {
            canvas,
            layout: &layout,
            look,
        }
        .draw_marked(&panel.board, &panel.marks);
    }
    layout.bottom() - room.y
}
