//! What each move of a game risked. It rates only moves that were played, so it is no help with
//! the next one.

use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::{View, percent};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Game};
use twenty48_solver::{Review, Skill, Verdict, moves_of, review_at};

use super::page::{BACK, Context, EVERYWHERE, Page, Response};
use crate::input::Action::{self, Back, Choose, FarBack, FarOn, First, Help, Last, Next, Previous};
use crate::input::{Binding, Key, Table};
use crate::job::Job;
use crate::style::Appearance;
use crate::widgets::{BoardLayout, Canvas, Painter, bar, bold, plot, wrap};

/// How often the page takes in new verdicts.
const FILL_IN: Duration = Duration::from_millis(80);
const PANEL_WIDTH: u16 = 37;
const PANEL_HEIGHT: u16 = 11;

pub(super) const REVIEW: Table = &[
    &[
        Binding(&[(Key::Arrow(Left), Previous), (Key::Arrow(Right), Next)], "step a move"),
        Binding(
            &[(Key::Arrow(Up), FarBack), (Key::Arrow(Down), FarOn)],
            "the previous or next mistake",
        ),
        Binding(&[(Key::Home, First), (Key::End, Last)], "the first or last move"),
        Binding(&[(Key::Enter, Choose)], "practise from this position"),
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct ReviewPage {
    moves: Vec<(Board, Direction)>,
    is_lost: bool,
    verdicts: Vec<Option<Verdict>>,
    /// What the verdicts so far add up to.
    review: Review,
    judged: usize,
    job: Job<Verdict>,
    /// The move that the player went to. Until then, the page follows the worst mistake.
    chosen: Option<usize>,
}

impl ReviewPage {
    /// `game` has a move.
    pub(super) fn new(game: &Game, context: &Context<'_>) -> Self {
        let (moves, View { effort, level, .. }) = (moves_of(game), *context.view);
        let (verdicts, copy) = (vec![None; moves.len()], moves.clone());
        let job = Job::start(context.waker, move |cancel, results| {
            let level = level.unwrap_or_else(|| Skill::of(&copy).level);
            review_at(level, &copy, effort, cancel, |verdict| _ = results.send(verdict.clone()));
        });
        let (review, is_lost) = (Review::of(&verdicts), game.board().is_over());
        Self { moves, is_lost, verdicts, review, judged: 0, job, chosen: None }
    }

    fn shown(&self) -> usize {
        let worst = self.review.mistakes.first().map(|mistake| mistake.number - 1);
        self.chosen.or(worst).unwrap_or(self.moves.len() - 1)
    }

    fn is_done(&self) -> bool {
        self.judged == self.moves.len()
    }

    fn status(&self) -> String {
        let share = |count: usize| (100.0 * count as f64 / self.moves.len() as f64).round();
        match (self.is_done(), self.review.mistakes.is_empty()) {
            (false, _) => format!("Reviewing... {}%", share(self.judged)),
            (true, true) => format!("No mistakes for {}.", self.review.level.player()),
            (true, false) => format!("Judged as {} would play on.", self.review.level.player()),
        }
    }

    fn draw_panel(&self, canvas: &mut Canvas, area: Rect, look: &Appearance) {
        let (index, mistakes) = (self.shown(), &self.review.mistakes);
        let (played, verdict) = (self.moves[index].1, self.verdicts[index].as_ref());
        let mut rows = area.rows();
        let mut say = |canvas: &mut Canvas, text: &str, style: Style| {
            let lines = wrap(text, area.width).into_iter().zip(&mut rows);
            lines.map(|(line, row)| (canvas.line(row, &line, style), row).1).last()
        };
        let rank = match mistakes.iter().position(|mistake| mistake.number == index + 1) {
            Some(0) => ": the worst mistake".into(),
            Some(rank) => format!(": mistake {} of {}", rank + 1, mistakes.len()),
            None => String::new(),
        };
        say(canvas, &format!("Move {} of {}{rank}", index + 1, self.moves.len()), bold());
        let Some(verdict) = verdict else {
            say(canvas, &format!("You slid {played}. Thinking..."), Style::new());
            return;
        };
        let best = verdict.analysis.best().unwrap_or(played);
        let judgement = match &verdict.mistake {
            Some(_) => format!("; {best} was better."),
            None if verdict.analysis.risks().count() == 1 => ", the only move.".into(),
            None if verdict.matched => ", as the solver would.".into(),
            None => format!("; the solver prefers {best}."),
        };
        say(canvas, &format!("You slid {played}{judgement}"), Style::new());
        if let Some(mistake) = &verdict.mistake {
            say(canvas, &mistake.why, look.palette.alarm);
        }
        if area.height >= PANEL_HEIGHT {
            say(canvas, "", Style::new());
        }
        say(canvas, &format!("Risk of losing within {} moves", self.review.horizon), Style::new());
        for (direction, risk) in verdict.analysis.risks() {
            let (style, mark) = match (direction == played, direction == best) {
                (true, _) if verdict.mistake.is_some() => (look.palette.alarm, "played"),
                (true, false) => (bold(), "played"),
                (true, true) => (look.palette.good, "played"),
                (false, true) => (look.palette.good, "best"),
                (false, false) => (Style::new(), ""),
            };
            let Some(row) = say(canvas, "", style) else { break };
            let length = row.width.saturating_sub(22).min(30);
            let gap = " ".repeat(length.into());
            canvas.line(
                row,
                &format!(
                    "{} {direction:5} {gap} {:>5} {mark}",
                    look.arrow(direction),
                    percent(risk)
                ),
                style,
            );
            bar(canvas, Rect { x: row.x + 8, width: length, ..row }, risk, look, style);
        }
    }

    /// The highest risk in each column's stretch of the game, over an axis with the marks.
    fn draw_danger(&self, canvas: &mut Canvas, area: Rect, look: &Appearance) {
        let [caption, axis] = [area.y, area.bottom() - 1].map(|y| Rect { y, height: 1, ..area });
        let (mistake, here) = (look.either("×", "x"), look.either("▲", "^"));
        canvas.line(
            caption,
            &format!(
                "Danger, from move 1 to {}    {mistake} mistake  {here} this move",
                self.moves.len()
            ),
            Style::new(),
        );
        let (columns, count) = (usize::from(area.width), self.moves.len());
        let highest = |column: usize| {
            let from = column * count / columns;
            let verdicts = &self.verdicts[from..((column + 1) * count / columns).max(from + 1)];
            verdicts.iter().flatten().map(Verdict::risk).fold(0.0, f64::max)
        };
        // The root, or the few points that a slow mistake costs would not show.
        let values: Vec<f64> = (0..columns).map(highest).map(f64::sqrt).collect();
        plot(
            canvas,
            Rect { y: area.y + 1, height: area.height - 2, ..area },
            &values,
            look,
            look.palette.graph,
        );
        canvas.line(axis, &look.either("─", "-").repeat(columns), Style::new());
        let mut mark = |index: usize, symbol: &str, style: Style| {
            let column = (2 * index + 1) * columns / (2 * count);
            canvas.text(i32::from(axis.x) + column as i32, axis.y.into(), symbol, style);
        };
        self.review
            .mistakes
            .iter()
            .for_each(|found| mark(found.number - 1, mistake, look.palette.alarm));
        let is_listed = self.review.mistakes.iter().any(|found| found.number == self.shown() + 1);
        mark(self.shown(), here, if is_listed { look.palette.alarm } else { bold() });
    }
}

impl Page for ReviewPage {
    fn bindings(&self) -> Table {
        REVIEW
    }

    fn act(&mut self, action: Action, _: &Context<'_>) -> Response {
        let (shown, last) = (self.shown(), self.moves.len() - 1);
        let mistakes = self.review.mistakes.iter().map(|mistake| mistake.number - 1);
        let (target, lack) = match action {
            Previous => (shown.checked_sub(1), "This is the first move"),
            Next => (Some(shown + 1).filter(|&next| next <= last), "This is the last move"),
            FarBack => (mistakes.filter(|&index| index < shown).max(), "No earlier mistake"),
            FarOn => (mistakes.filter(|&index| index > shown).min(), "No later mistake"),
            First => (Some(0), ""),
            Last => (Some(last), ""),
            Choose => {
                self.chosen = Some(shown);
                return Response::Practise(self.moves[shown].0);
            }
            Back => return Response::Back,
            _ => return Response::Redraw,
        };
        self.chosen = target.or(self.chosen);
        target.map_or(Response::Note(lack.into()), |_| Response::Redraw)
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        (!self.is_done()).then_some(context.now + FILL_IN)
    }

    fn tick(&mut self, _: &Context<'_>) -> Response {
        let before = self.judged;
        for verdict in self.job.results() {
            let index = verdict.number - 1;
            (self.verdicts[index], self.judged) = (Some(verdict), self.judged + 1);
        }
        if self.judged > before {
            self.review = Review::of(&self.verdicts);
        }
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let words = [
            (Previous, "step"),
            (FarBack, "mistakes"),
            (Help, "help"),
            (Choose, "practise"),
            (Back, "back"),
        ];
        let mut footer = context.footer(REVIEW, None, &words);
        if self.is_done() && self.is_lost && self.review.ends_soundly && context.question.is_none()
        {
            footer.note.get_or_insert(Review::BAD_LUCK.into());
        }
        let (look, board) = (context.look, &self.moves[self.shown()].0);
        let mut area = context.frame(canvas, ["Review", &self.status()], &footer);

        let side_by_side = area.width >= PANEL_WIDTH + 2 + 5 * board.size() as u16 - 1;
        let needed =
            if side_by_side { PANEL_HEIGHT + 3 } else { PANEL_HEIGHT + board.size() as u16 };
        let danger_rows = area.height.saturating_sub(needed).min(9);
        if danger_rows >= 4 {
            area.height -= danger_rows;
            self.draw_danger(canvas, Rect { y: area.bottom(), height: danger_rows, ..area }, look);
        }
        let room = match side_by_side {
            true => Rect { width: area.width - PANEL_WIDTH - 2, ..area },
            false => Rect {
                height: area.height.saturating_sub(PANEL_HEIGHT - 3).min(board.size() as u16),
                ..area
            },
        };
        if let Some(layout) = BoardLayout::within(room, board.size(), look.is_solid()) {
            Painter { canvas, layout: &layout, look }.draw(board, None, None, None);
            let (right, top) =
                ((layout.area.x + layout.area.width) as u16, (layout.area.y as u16).div_ceil(2));
            area = match side_by_side {
                true => Rect::new(
                    right + 2,
                    top.min(area.y + 1),
                    area.right() - right - 2,
                    area.height - 1,
                ),
                false => Rect { y: room.bottom(), height: area.height - room.height, ..area },
            };
        }
        self.draw_panel(canvas, area, look);
    }

    fn about(&self, _: &View<'_>) -> [String; 3] {
        let risk = format!(
            "A risk is the chance of losing within {} moves when good play follows. A mistake is a move that clearly raised it. The plot enlarges small risks: half its height is 25%.",
            self.review.horizon
        );
        ["How to review".into(), risk, "Neither the review nor practice changes the game.".into()]
    }
}
