//! Draws the risk across a game, with a mark under each mistake.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_solver::Review;

use super::canvas::{Canvas, take_rows};
use super::plot::columns;
use crate::style::Appearance;

/// The graph has one of these numbers of rows, so that each row covers a round range of risks.
const GRAPH_ROWS: [u16; 4] = [10, 5, 4, 2];
/// The caption and the axis take this many rows besides those of the graph.
const OTHER_ROWS: u16 = 2;
/// Room for the widest label, `75-100%`, and a space.
const LABEL_WIDTH: u16 = 8;

pub(crate) struct RiskPlot<'a> {
    pub(crate) review: &'a Review,
    /// The number of the move to point at.
    pub(crate) chosen: Option<usize>,
}

impl RiskPlot<'_> {
    /// Returns how many of the `available` rows the plot takes, or `None` if it has no room or
    /// nothing to show.
    pub(crate) fn rows_within(&self, available: u16) -> Option<u16> {
        if self.review.judged == 0 {
            return None;
        }
        GRAPH_ROWS
            .map(|rows| rows + OTHER_ROWS)
            .into_iter()
            .find(|&rows| rows <= available)
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, mut area: Rect, look: &Appearance) {
        let Review { level, horizon, .. } = self.review;
        let long = format!(
            "Risk, move by move: the chance that {} loses within {horizon} moves",
            level.player()
        );
        let caption = if long.len() <= area.width.into() {
            &long
        } else {
            "Risk of losing, move by move"
        };
        canvas.line(take_rows(&mut area, 1), caption, Style::new());

        let rows = area.height - 1;
        let graph = take_rows(&mut area, rows);
        let step = 100 / rows;
        for (row, from) in graph.rows().rev().zip((0..100).step_by(step.into())) {
            canvas.line(
                row,
                &format!("{:>7}", format!("{from}-{}%", from + step)),
                Style::new(),
            );
        }
        let right_of_labels = |area: Rect| Rect {
            x: area.x + LABEL_WIDTH,
            width: area.width - LABEL_WIDTH,
            ..area
        };
        let graph = right_of_labels(graph);
        columns(
            canvas,
            graph,
            &self.highest_risks(graph.width.into()),
            look,
            look.palette.graph,
        );
        canvas.line(area, "mistake", Style::new());
        self.draw_axis(canvas, right_of_labels(area), look);
    }

    /// Returns the highest risk in each of `count` equal stretches of the game.
    fn highest_risks(&self, count: usize) -> Vec<f64> {
        let moves = self.review.risks().len();
        let mut highest = vec![0.0_f64; count];
        for (index, risk) in self.review.risks().enumerate() {
            // In a short game, one move covers several columns.
            let first = index * count / moves;
            let end = ((index + 1) * count / moves).max(first + 1);
            for value in &mut highest[first..end] {
                *value = value.max(risk.unwrap_or(0.0));
            }
        }
        highest
    }

    fn draw_axis(&self, canvas: &mut Canvas, axis: Rect, look: &Appearance) {
        let count = usize::from(axis.width);
        canvas.line(axis, &look.either("─", "-").repeat(count), Style::new());
        let mut mark = |number: usize, symbol: &str, style: Style| {
            let column = (2 * number - 1) * count / (2 * self.review.risks().len());
            canvas.text(
                i32::from(axis.x) + column as i32,
                axis.y.into(),
                symbol,
                style,
            );
        };
        for mistake in self.review.all_mistakes() {
            mark(mistake.number, look.either("×", "x"), Style::new());
        }
        if let Some(number) = self.chosen {
            mark(number, look.either("▲", "^"), look.palette.alarm);
        }
    }
}
