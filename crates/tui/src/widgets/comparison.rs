//! Draws a board beside the results of one or two moves, with a verdict above and the reason below.

use ratatui_core::layout::{Constraint, Rect};
use ratatui_core::style::Style;
use twenty48_app::Format;
use twenty48_app::coach::{Answer, RightAndWrong, words};
use twenty48_core::{Board, Cell, Direction};
use twenty48_solver::{Analysis, Reason, risk_in_words};

use super::board::Painter;
use super::canvas::{Canvas, TEXT_WIDTH, bold, take_rows, width, wrap};
use super::layout::{BoardLayout, TileStyle};
use crate::style::Appearance;

/// The explanation is given room for this many characters even if it is shorter, so that the boards
/// keep their size from move to move.
const EXPLANATION_LENGTH: u16 = 300;
/// Compact boards have no frame, so side by side they need this many columns between them.
const COMPACT_GAP: u16 = 3;
/// The boards are sized for this many side by side, even where fewer are shown.
const MOST_BOARDS: usize = 3;

pub(crate) struct Comparison {
    verdict: String,
    board: Board,
    moves: Vec<ShownMove>,
    /// The reason whose tiles get a star.
    reason: Option<Reason>,
    explanation: String,
    stakes: Stakes,
}

/// A move whose result is drawn beside the board.
struct ShownMove {
    direction: Direction,
    label: &'static str,
    tone: Tone,
}

impl ShownMove {
    fn new(direction: Direction, label: &'static str, tone: Tone) -> Self {
        Self {
            direction,
            label,
            tone,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Neutral,
    Good,
    Bad,
}

/// What the line under the boards says.
enum Stakes {
    Risks(Analysis),
    /// A sentence that replaces the risks when they would all be near 0 and say nothing.
    Sentence(&'static str),
}

/// One of the boards, ready to draw.
struct Panel {
    board: Board,
    label: String,
    tone: Tone,
    starred: Vec<Cell>,
}

impl Comparison {
    /// Shows a move on which there is no verdict.
    pub(crate) fn unjudged(board: Board, direction: Direction, heading: String) -> Self {
        Self {
            verdict: heading,
            board,
            moves: vec![ShownMove::new(direction, "After", Tone::Neutral)],
            reason: None,
            explanation: String::new(),
            stakes: Stakes::Sentence(""),
        }
    }

    /// Shows the player's move, and the better one if it was wrong.
    pub(crate) fn of_answer(answer: &Answer, verdict: String) -> Self {
        let tone = if answer.is_correct() {
            Tone::Good
        } else {
            Tone::Bad
        };
        let mut moves = vec![ShownMove::new(answer.played, "Your move", tone)];
        if let Some(mistake) = &answer.mistake {
            moves.push(ShownMove::new(mistake.better, "Better", Tone::Good));
        }
        let stakes = match (&answer.mistake, words::safety(&answer.assessment)) {
            (None, Some(_)) => Stakes::Sentence("There is no danger here."),
            _ => Stakes::Risks(answer.assessment.analysis()),
        };
        Self {
            verdict,
            board: *answer.assessment.board(),
            moves,
            reason: answer
                .mistake
                .as_ref()
                .map(|mistake| mistake.reason.clone()),
            explanation: words::explanation(answer, Format::Text),
            stakes,
        }
    }

    /// Shows a correct answer, beside a `wrong` move that is shown under `label`.
    pub(crate) fn against(
        answer: &Answer,
        wrong: Direction,
        label: &'static str,
        verdict: String,
    ) -> Self {
        let mut comparison = Self::of_answer(answer, verdict);
        let reason = Reason::of(&comparison.board, wrong, answer.played);
        let shown = ShownMove::new(wrong, label, Tone::Bad);
        comparison.moves.insert(0, shown);
        comparison.explanation = reason.to_string();
        comparison.reason = Some(reason);
        comparison
    }

    /// Shows a lesson's example, which has neither a verdict nor risks.
    pub(crate) fn example(board: Board, RightAndWrong { right, wrong }: RightAndWrong) -> Self {
        let reason = Reason::of(&board, wrong, right);
        Self {
            verdict: String::new(),
            board,
            moves: vec![
                ShownMove::new(wrong, "Bad move", Tone::Bad),
                ShownMove::new(right, "Good move", Tone::Good),
            ],
            explanation: reason.to_string(),
            reason: Some(reason),
            stakes: Stakes::Sentence(""),
        }
    }

    /// Draws as many boards as fit if `zoom` is 0. Each further step shows one board alone.
    pub(crate) fn draw(&self, canvas: &mut Canvas, mut area: Rect, look: &Appearance, zoom: usize) {
        // A small window does without blank rows, and then without text.
        let is_example = self.verdict.is_empty();
        let gap = u16::from(area.height >= if is_example { 12 } else { 20 });
        let text_width = area.width.min(TEXT_WIDTH);
        let (verdict_rows, stakes_rows, explanation_rows) = if is_example {
            let lines = wrap(&format!("* {}", self.explanation), text_width);
            (0, 0, lines.len() as u16)
        } else {
            let stakes_rows = if area.width < 76 { 2 } else { 1 };
            let explanation_rows = EXPLANATION_LENGTH.div_ceil(text_width.max(50));
            let verdict_rows = wrap(&self.verdict, area.width).len().min(2) as u16;
            (verdict_rows + gap, stakes_rows + gap, explanation_rows)
        };
        let text_rows = 2 * gap + verdict_rows + stakes_rows + explanation_rows;
        let least_board_rows = self.board.size() as u16 + 1;
        let board_rows = area
            .height
            .saturating_sub(text_rows)
            .max(least_board_rows)
            .min(area.height);
        let room = Rect {
            height: board_rows,
            ..area
        };

        let panels = self.panels(look);
        let (shown, count) = view_of(&panels, room, look, zoom);
        let Some((layout, _)) = layout_of(room, count, self.board.size(), look) else {
            return canvas.message(area, &self.verdict);
        };
        let panel_rows = layout.bottom() - room.y;
        let spare = area.height.saturating_sub(panel_rows + text_rows);
        take_rows(&mut area, gap + spare / 2);
        let rows_above = verdict_rows.min(area.height.saturating_sub(panel_rows));
        canvas.paragraph(&mut take_rows(&mut area, rows_above), &self.verdict, bold());
        draw_panels(canvas, take_rows(&mut area, panel_rows), look, shown, count);

        let mut text = area.centered_horizontally(Constraint::Length(text_width));
        take_rows(&mut text, gap);
        self.draw_stakes(canvas, take_rows(&mut text, stakes_rows), look);
        // The star in front of the reason makes it the footnote of the starred tiles.
        let has_stars = panels.iter().any(|panel| !panel.starred.is_empty());
        let star = if has_stars { "* " } else { "" };
        canvas.paragraph(
            &mut text,
            &format!("{star}{}", self.explanation),
            Style::new(),
        );
    }

    fn panels(&self, look: &Appearance) -> Vec<Panel> {
        let starred = |after: Option<Direction>| {
            self.reason
                .as_ref()
                .map(|it| it.tiles(after))
                .unwrap_or_default()
        };
        let mut panels = vec![Panel {
            board: self.board,
            label: "Before".into(),
            tone: Tone::Neutral,
            starred: starred(None),
        }];
        for shown in &self.moves {
            let direction = shown.direction;
            panels.push(Panel {
                board: self.board.slide(direction).board,
                label: format!("{}: {direction} {}", shown.label, look.arrow(direction)),
                tone: shown.tone,
                starred: starred(Some(direction)),
            });
        }
        panels
    }

    fn draw_stakes(&self, canvas: &mut Canvas, mut area: Rect, look: &Appearance) {
        let analysis = match &self.stakes {
            Stakes::Sentence(sentence) => {
                return canvas.paragraph(&mut area, sentence, Style::new());
            }
            Stakes::Risks(analysis) => analysis,
        };
        let [long_label, short_label] = words::risk_labels(analysis.level());
        let mut items = vec![(format!("{long_label}: "), Style::new())];
        for (direction, risk) in analysis.risks() {
            let shown = self.moves.iter().find(|shown| shown.direction == direction);
            let tone = shown.map_or(Tone::Neutral, |shown| shown.tone);
            items.push((
                format!(" {direction} {} ", risk_in_words(risk)),
                tone.style(look),
            ));
        }
        let total_width =
            |items: &[(String, Style)]| items.iter().map(|(text, _)| width(text)).sum::<u16>();
        if total_width(&items) > area.width {
            items[0].0 = format!("{short_label}: ");
        }
        let fitting = (1..=items.len()).rfind(|&count| total_width(&items[..count]) <= area.width);
        let (first_row, second_row) = items.split_at(fitting.unwrap_or(1));
        for (row, items) in area.rows().zip([first_row, second_row]) {
            let mut x = row.x + row.width.saturating_sub(total_width(items)) / 2;
            for (text, style) in items {
                canvas.text(x.into(), row.y.into(), text, *style);
                x += width(text);
            }
        }
    }
}

impl Tone {
    fn style(self, look: &Appearance) -> Style {
        match self {
            Self::Neutral => Style::new(),
            Self::Good => look.palette.good,
            Self::Bad => look.palette.alarm,
        }
    }
}

/// Returns the panels to show at `zoom`, and how many boards side by side they are sized for.
///
/// Showing more boards is preferred to showing larger ones, so that a larger window never shows
/// fewer.
fn view_of<'a>(
    panels: &'a [Panel],
    room: Rect,
    look: &Appearance,
    zoom: usize,
) -> (&'a [Panel], usize) {
    let size = panels[0].board.size();
    let fits = |&count: &usize| layout_of(room, count, size, look).is_some();
    let mut views: Vec<(&[Panel], usize)> = Vec::new();
    if let Some(count) = (2..=MOST_BOARDS).rev().find(fits) {
        views.push((&panels[panels.len().saturating_sub(count)..], count));
    }
    views.extend(panels.chunks(1).map(|panel| (panel, 1)));
    views[zoom % views.len()]
}

/// Returns the layout of one of `count` boards below its label, and the most columns from the start
/// of one board to the start of the next.
fn layout_of(
    room: Rect,
    count: usize,
    size: usize,
    look: &Appearance,
) -> Option<(BoardLayout, u16)> {
    let with_gap = |gap: u16| {
        let pitch = (room.width + gap) / count as u16;
        let height = room.height.saturating_sub(1);
        let column = Rect::new(room.x, room.y + 1, pitch.saturating_sub(gap), height);
        Some((BoardLayout::within(column, size, look)?, pitch))
    };
    let framed = with_gap(1).filter(|(layout, _)| layout.tiles.style != TileStyle::Compact);
    framed.or_else(|| with_gap(COMPACT_GAP))
}

/// Draws `panels` in the middle of `room`, each sized so that `count` would fit side by side.
fn draw_panels(canvas: &mut Canvas, room: Rect, look: &Appearance, panels: &[Panel], count: usize) {
    const WIDEST_GAP: u16 = 4;
    let Some((mut layout, most_pitch)) = layout_of(room, count, panels[0].board.size(), look)
    else {
        return;
    };
    let board_width = layout.area.width as u16;
    let pitch = (board_width + WIDEST_GAP).min(most_pitch);
    let total_width = pitch * (panels.len() as u16 - 1) + board_width;
    let mut x = room.x + (room.width - total_width) / 2;
    for panel in panels {
        canvas.centered(
            Rect::new(x, room.y, board_width, 1),
            &format!(" {} ", panel.label),
            panel.tone.style(look),
        );
        layout.area.x = x.into();
        Painter::new(canvas, &layout, look).draw_starred(&panel.board, &panel.starred);
        x += pitch;
    }
}
