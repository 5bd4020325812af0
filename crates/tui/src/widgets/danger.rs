//! The risk across a game.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_solver::{Review, Verdict};

use super::canvas::{Canvas, bold, take_rows};
use super::plot::plot;
use crate::style::Appearance;

const SCALE_WIDTH: u16 = 5;

/// The highest risk in each column's stretch, by its square root so that small risks show. The axis
/// marks the lessons, and the move that is `shown`.
pub(crate) fn danger_plot(
    canvas: &mut Canvas,
    mut area: Rect,
    look: &Appearance,
    (verdicts, review): (&[Option<Verdict>], &Review),
    shown: usize,
) {
    let (mistake, here, count) = (look.either("×", "x"), look.either("▲", "^"), verdicts.len());
    let caption = format!(
        "Risk of losing within {} moves, move 1 to {count}    {mistake} mistake  {here} this move",
        review.horizon
    );
    canvas.line(take_rows(&mut area, 1), &caption, Style::new());
    let (x, columns, rows) = (
        area.x + SCALE_WIDTH,
        usize::from(area.width - SCALE_WIDTH),
        area.height - 1,
    );
    let graph = take_rows(&mut area, rows);
    for (row, from_bottom) in
        graph
            .rows()
            .zip((1..=rows).rev())
            .step_by(if rows > 4 { 2 } else { 1 })
    {
        let top = (f64::from(from_bottom) / f64::from(rows)).powi(2);
        canvas.line(row, &format!("{:3.0}%", 100.0 * top), Style::new());
    }
    let highest = |column: usize| {
        let from = column * count / columns;
        let stretch = &verdicts[from..((column + 1) * count / columns).max(from + 1)];
        stretch
            .iter()
            .flatten()
            .map(Verdict::risk)
            .fold(0.0, f64::max)
            .sqrt()
    };
    let values: Vec<f64> = (0..columns).map(highest).collect();
    plot(
        canvas,
        Rect {
            x,
            width: columns as u16,
            ..graph
        },
        &values,
        look,
        look.palette.graph,
    );

    canvas.line(
        area,
        &format!("  0% {}", look.either("─", "-").repeat(columns)),
        Style::new(),
    );
    let mut mark = |index: usize, symbol: &str, style: Style| {
        let column = (2 * index + 1) * columns / (2 * count);
        canvas.text(i32::from(x) + column as i32, area.y.into(), symbol, style);
    };
    review
        .lessons
        .iter()
        .for_each(|lesson| mark(lesson.number - 1, mistake, look.palette.alarm));
    let is_lesson = review
        .lessons
        .iter()
        .any(|lesson| lesson.number == shown + 1);
    mark(
        shown,
        here,
        if is_lesson {
            look.palette.alarm
        } else {
            bold()
        },
    );
}
