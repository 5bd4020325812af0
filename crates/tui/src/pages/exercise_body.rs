//! Draws what lies between the title bar and the footer of an exercise.

use ratatui_core::layout::{Constraint, Rect};
use ratatui_core::style::Style;
use twenty48_app::coach::{Card, Feedback, Lesson, Practice, Stage, words};

use super::context::Context;
use crate::style::Appearance;
use crate::widgets::{Canvas, Comparison, Scene, bar, bold, take_rows};

/// Text above a board leaves it at least this many rows.
const LEAST_BOARD_ROWS: u16 = 5;

pub(super) struct Body<'a> {
    pub(super) card: &'a Card,
    /// Whether a practice's wrong move is being explained.
    pub(super) is_explaining: bool,
    pub(super) zoom: usize,
}

impl Body<'_> {
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        scene: &mut Scene,
        context: &Context<'_>,
    ) {
        let card = self.card;
        let outlook = card.ending.as_ref().and_then(|it| it.outlook.as_deref());
        let Some(game) = &card.game else {
            let result = card.ending.as_ref().map(|it| it.result.as_str());
            return canvas.message(
                area,
                &Vec::from_iter(result.into_iter().chain(outlook)).join("\n\n"),
            );
        };
        let is_question = matches!(card.stage, Stage::Question { .. });
        if let Some(feedback) = card
            .feedback
            .as_ref()
            .filter(|_| is_question || self.is_explaining)
        {
            return comparison(feedback).draw(canvas, area, context.look, self.zoom);
        }

        let mut text = Rect {
            height: area.height.saturating_sub(LEAST_BOARD_ROWS),
            ..area
        };
        let gap = u16::from(area.height > if is_question { 19 } else { 22 });
        take_rows(&mut text, gap);
        if let Stage::Practice { .. } = card.stage {
            canvas.paragraph(&mut take_rows(&mut text, 1), &card.task, bold());
            let row = take_rows(&mut text, 1)
                .centered_horizontally(Constraint::Max(Practice::MOVES as u16));
            let progress = game.position().moves() as f64 / Practice::MOVES as f64;
            bar(
                canvas,
                row,
                progress,
                context.look,
                context.look.palette.graph,
            );
            take_rows(&mut text, gap);
        } else if let Some(outlook) = outlook {
            canvas.narrow_paragraph(&mut text, outlook, bold());
        } else {
            canvas.narrow_paragraph(&mut text, &card.task, Style::new());
        }
        let used = text.y - area.y;
        take_rows(&mut area, used);
        scene.draw_board(canvas, area, game.board(), context.look, context.now);
    }
}

/// Holds a wrong answer against the better move, and a correct answer against a wrong move.
fn comparison(
    Feedback {
        answer,
        contrast,
        remark,
    }: &Feedback,
) -> Comparison {
    let mut verdict = words::verdict(answer);
    verdict.extend(remark.iter().map(|remark| format!(" {remark}")));
    let Some(contrast) = contrast else {
        return Comparison::of_answer(answer, verdict);
    };
    let label = if contrast.played_in_game == Some(contrast.wrong) {
        "Your old move"
    } else {
        "Bad move"
    };
    Comparison::against(answer, contrast.wrong, label, verdict)
}

/// Draws the idea of a quiz, above its example.
pub(super) fn draw_idea(
    canvas: &mut Canvas,
    mut area: Rect,
    lesson: Lesson,
    zoom: usize,
    look: &Appearance,
) {
    let gap = u16::from(area.height >= 20);
    take_rows(&mut area, gap);
    canvas.narrow_paragraph(&mut area, lesson.text(), bold());
    take_rows(&mut area, gap);
    if let Some((board, moves)) = lesson.example() {
        Comparison::example(board, moves).draw(canvas, area, look, zoom);
    }
}
