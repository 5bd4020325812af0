//! What each move of a game risked. It rates only moves that were played, so it is no help with
//! the next one.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::View;
use twenty48_core::Direction::{Down, Left, Right, Up};
use twenty48_core::Game;
use twenty48_solver::{Level, Mistake, Review, Verdict, moves_of};

use super::page::{BACK, Context, DRILL, EVERYWHERE, FOR_BOARDS, Page, Response, ZOOM};
use crate::coach::{Moves, Opinion, Studied, Study};
use crate::input::Action::{
    self, Back, Choose, Drill, EarlierMistake, FarBack, FarOn, First, Help,
};
use crate::input::Action::{Last, LaterMistake, Next, Previous, Zoom};
use crate::input::{Binding, Bindings, Key};
use crate::style::Appearance;
use crate::widgets::{Banner, Canvas, Comparison, bold, danger_plot, take_rows};

/// The rows that the boards and their text need before the plot gets any, and before the habit does.
const NEEDED: [u16; 2] = [15, 12];

pub(super) const REVIEW: Bindings = &[
    &[
        Binding(
            &[(Key::Arrow(Left), Previous), (Key::Arrow(Right), Next)],
            "step a move",
        ),
        Binding(
            &[
                (Key::Arrow(Up), EarlierMistake),
                (Key::Arrow(Down), LaterMistake),
            ],
            "the previous or next mistake",
        ),
        Binding(
            &[(Key::PageUp, FarBack), (Key::PageDown, FarOn)],
            "a long step",
        ),
        Binding(
            &[(Key::Home, First), (Key::End, Last)],
            "the first or last move",
        ),
        ZOOM,
        Binding(&[(Key::Enter, Choose)], "practise from this position"),
        DRILL,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct ReviewPage {
    game: Game,
    moves: Moves,
    study: Study,
    /// The real figures for the move shown, where the review has only rough ones.
    closer_look: Option<Opinion>,
    /// The move that the player went to. Until then, the page follows the worst mistake.
    chosen: Option<usize>,
    zoom: usize,
}

impl ReviewPage {
    /// `game` has a move.
    pub(super) fn new(game: Game, Context { view, waker, .. }: &Context<'_>) -> Self {
        let moves = moves_of(&game);
        let copy = moves.clone();
        let study = Study::start(waker, view.effort, view.level, move || vec![copy]);
        Self {
            game,
            moves,
            study,
            closer_look: None,
            chosen: None,
            zoom: 0,
        }
    }

    fn studied(&self) -> Option<&Studied> {
        self.study.games.first()
    }

    fn lessons(&self) -> &[Mistake] {
        self.studied().map_or(&[], |game| &game.review.lessons)
    }

    fn shown(&self) -> usize {
        let worst = self.lessons().first().map(|mistake| mistake.number - 1);
        self.chosen.or(worst).unwrap_or(self.moves.len() - 1)
    }

    fn verdict(&self) -> Option<&Verdict> {
        self.studied()?.verdicts[self.shown()].as_ref()
    }

    fn look_closer(&mut self, Context { view, waker, .. }: &Context<'_>) {
        let (index, game) = (self.shown(), self.study.games.first_mut());
        let verdict = game.and_then(|game| game.verdicts[index].as_mut());
        let Some(verdict) = verdict.filter(|verdict| verdict.analysis.is_rough()) else {
            return;
        };
        let (board, level) = (self.moves[index].0, verdict.analysis.level());
        self.closer_look.take_if(|opinion| opinion.board != board);
        let opinion = self
            .closer_look
            .get_or_insert_with(|| Opinion::ask(waker, board, view.effort, move || level));
        if let Some(analysis) = opinion.analysis() {
            verdict.analysis = analysis.clone();
        }
    }

    fn status(&self) -> String {
        match self.studied() {
            Some(Studied {
                accuracy, review, ..
            }) if self.study.is_done => {
                format!(
                    "Judged as {} would play on. Accuracy {:.0}%.",
                    review.level.player(),
                    100.0 * accuracy
                )
            }
            game => {
                let judged = game.map_or(0, |game| game.verdicts.iter().flatten().count());
                format!("Reviewing... {}%", 100 * judged / self.moves.len())
            }
        }
    }

    fn headline(&self) -> String {
        let (number, played, lessons) =
            (self.shown() + 1, self.moves[self.shown()].1, self.lessons());
        let rank = match lessons.iter().position(|mistake| mistake.number == number) {
            Some(0) => ": the worst mistake".into(),
            Some(rank) => format!(": mistake {} of {}", rank + 1, lessons.len()),
            None => String::new(),
        };
        let judgement = match self.verdict() {
            None => ". Thinking...".into(),
            Some(Verdict {
                mistake: Some(mistake),
                ..
            }) => {
                format!(", but {} was better.", mistake.better)
            }
            Some(verdict) if verdict.analysis.risks().count() == 1 => ", the only move.".into(),
            Some(_) => ": no clear mistake.".into(),
        };
        format!(
            "Move {number} of {}{rank}. You slid {played}{judgement}",
            self.moves.len()
        )
    }

    fn comparison(&self) -> Comparison {
        let ((board, played), verdict) = (self.moves[self.shown()], self.verdict());
        let (analysis, mistake) = (
            verdict.map(|it| &it.analysis),
            verdict.and_then(|it| it.mistake.as_ref()),
        );
        Comparison {
            board,
            played,
            best: mistake
                .map(|it| it.better)
                .or_else(|| analysis?.best())
                .unwrap_or(played),
            risks: analysis.into_iter().flat_map(|it| it.risks()).collect(),
            is_rough: analysis.is_some_and(|it| it.is_rough()),
            reason: mistake.map(|it| it.reason.clone()),
            is_wrong: mistake.is_some(),
            labels: [
                "Your move",
                if mistake.is_some() { "Better" } else { "Hint" },
            ],
        }
    }

    /// What there is to say of the whole game.
    fn summary(&self) -> String {
        let Some(Studied { review, .. }) = self.studied().filter(|_| self.study.is_done) else {
            return String::new();
        };
        match review.habit {
            Some(habit) => format!("{habit} {}", habit.cause.advice()),
            None if review.lessons.is_empty() => "No mistakes in this game.".into(),
            None => "No habit: no cause recurs in this game.".into(),
        }
    }

    fn draw_body(&self, canvas: &mut Canvas, mut area: Rect, look: &Appearance) {
        let summary_rows = if area.height >= NEEDED[1] + 2 {
            150_u16.div_ceil(area.width.max(50))
        } else {
            0
        };
        let spare = area.height.saturating_sub(NEEDED[0] + summary_rows - 1);
        let plot_rows = if spare >= 5 {
            (5 + (spare - 5) / 6).min(10)
        } else {
            0
        };
        let rows = area.height - summary_rows - plot_rows;
        let mut top = take_rows(&mut area, rows);
        canvas.paragraph(&mut top, &self.headline(), bold());
        self.comparison().draw(canvas, &mut top, look, self.zoom);
        // What the boards left over goes to the plot, and to a gap above the summary.
        let (gap, more) = (top.height.min(1), top.height.saturating_sub(1).min(4));
        area = Rect {
            y: top.y + gap,
            height: area.height + more,
            ..area
        };
        canvas.paragraph(
            &mut take_rows(&mut area, summary_rows),
            &self.summary(),
            Style::new(),
        );
        if let Some(game) = self.studied().filter(|_| area.height >= 5) {
            danger_plot(
                canvas,
                area,
                look,
                (&game.verdicts, &game.review),
                self.shown(),
            );
        }
    }

    /// From the move shown, then from each later mistake, then from the earlier ones.
    fn practise(&self) -> Response {
        let (shown, count) = (self.shown(), self.moves.len());
        let mut starts: Vec<usize> = self
            .lessons()
            .iter()
            .map(|it| it.number - 1)
            .chain([shown])
            .collect();
        starts.sort_by_key(|index| (index + count - shown) % count);
        starts.dedup();
        let level = self
            .studied()
            .and_then(|game| game.verdicts.iter().flatten().next());
        let level = level.map_or(Level::Casual, |verdict| verdict.analysis.level());
        Response::Practise(
            starts
                .into_iter()
                .map(|index| self.moves[index].0)
                .collect(),
            level,
        )
    }
}

impl Page for ReviewPage {
    fn bindings(&self) -> Bindings {
        REVIEW
    }

    fn act(&mut self, action: Action, _: &Context<'_>) -> Response {
        let (shown, last) = (self.shown(), self.moves.len() - 1);
        let mistakes = self.lessons().iter().map(|mistake| mistake.number - 1);
        let step = if matches!(action, Previous | Next) {
            1
        } else {
            (last / 20).max(10)
        };
        let (target, lack) = match action {
            Previous | FarBack => (
                (shown > 0).then(|| shown.saturating_sub(step)),
                "This is the first move",
            ),
            Next | FarOn => (
                (shown < last).then(|| last.min(shown + step)),
                "This is the last move",
            ),
            EarlierMistake => (
                mistakes.filter(|&index| index < shown).max(),
                "No earlier mistake",
            ),
            LaterMistake => (
                mistakes.filter(|&index| index > shown).min(),
                "No later mistake",
            ),
            First => (Some(0), ""),
            Last => (Some(last), ""),
            Zoom => {
                self.zoom += 1;
                return Response::Redraw;
            }
            Choose => {
                self.chosen = Some(shown);
                return self.practise();
            }
            Drill => return Response::Drill(Some(self.game.clone().into())),
            Back => return Response::Back,
            _ => return Response::Redraw,
        };
        (self.chosen, self.zoom) = (target.or(self.chosen), 0);
        target.map_or(Response::Note(lack.into()), |_| Response::Redraw)
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.study.due(context.now)
    }

    fn tick(&mut self, _: &Context<'_>) -> Response {
        self.study.take_in();
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        self.look_closer(context);
        let words = [
            (EarlierMistake, "mistakes"),
            (Choose, "practise"),
            (Drill, "drill"),
            (Help, "help"),
            (Back, "back"),
        ];
        let mut footer = context.footer(REVIEW, None, &words);
        let ends_soundly =
            self.study.is_done && self.studied().is_some_and(|it| it.review.ends_soundly);
        if ends_soundly && self.game.board().is_over() && context.question.is_none() {
            footer.note.get_or_insert(Review::BAD_LUCK.into());
        }
        // The other keys take the footer's first row while that is free.
        let more = context.keymap.reminders(
            REVIEW,
            &[(Zoom, "zoom"), (Previous, "step"), (FarBack, "long step")],
        );
        if footer.note.is_none() && footer.banner.is_none() {
            footer.banner = Some(Banner::new(Style::new(), &[&more.join("  "), &more[0]]));
        }
        let draw = |canvas: &mut Canvas, area| self.draw_body(canvas, area, context.look);
        context.frame(
            canvas,
            FOR_BOARDS,
            ["Review", &self.status()],
            &footer,
            draw,
        );
    }

    fn about(&self, _: &View<'_>) -> [String; 3] {
        [
            "How to review",
            "A risk is the chance of losing within 100 moves when a player of the level named plays on. \
             A mistake is a move that clearly raised it, and a star marks the tiles that show why.",
            "A figure with ~ is rough, and is about to be replaced. Neither the review nor practice changes the game.",
        ]
        .map(String::from)
    }
}
