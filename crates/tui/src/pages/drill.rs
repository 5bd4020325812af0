//! A drill: a round of positions, each answered with one move.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::View;
use twenty48_app::coach::{Answer, Drill as Round, Question, fresh_seed, words};
use twenty48_core::Direction::{self, Up};

use super::keys::{BACK, EVERYWHERE, MOVES, ZOOM};
use super::page::{About, Context, Destination, DrillSource, Page, Response, TitleBar, WIDE_PAGE};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::slow::Slow;
use crate::widgets::{Banner, Canvas, Comparison, Footer, Scene, bold, take_rows};

/// Text above the board leaves it at least this many rows.
const LEAST_BOARD_ROWS: u16 = 5;

pub(super) const DRILL_KEYS: Bindings = &[
    &[
        MOVES,
        Binding::new(&[(Key::Enter, Next)], "the next position; skips this one"),
        Binding::new(
            &[(Key::Char('p'), Practise)],
            "practise: play from this position",
        ),
        ZOOM,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct DrillPage {
    /// The drill, once the games have been reviewed. Its progress is the share of that work.
    round: Slow<Round, f64>,
    progress: f64,
    /// How often the player has asked for the next view of the boards.
    zoom: usize,
}

impl DrillPage {
    pub(super) fn new(source: DrillSource, context: &Context<'_>) -> Self {
        let coach = context.coach.clone();
        let size = context.view.game.board().size();
        let seed = fresh_seed();
        let round = Slow::start(context.waker, move |cancel, report| match source {
            DrillSource::Recent(first) => Round::of_mistakes(
                &coach.study_recent(size, first.as_deref(), cancel, report),
                seed,
                cancel,
            ),
            DrillSource::Named(games) => {
                let moves: usize = games.iter().map(|game| game.history().len()).sum();
                let report = |done: usize| report(done as f64 / moves.max(1) as f64);
                Round::of_mistakes(&coach.study(&games, cancel, &report), seed, cancel)
            }
            DrillSource::Habit(study) => Round::of_habit(&study, seed, cancel),
        });
        Self {
            round,
            progress: 0.0,
            zoom: 0,
        }
    }

    fn footer(&self, context: &Context<'_>) -> Footer {
        let round = self.round.get();
        let is_asking = round.is_some_and(|round| round.question().is_some());
        let is_answered = round.is_some_and(|round| round.answer().is_some());
        let (banner, own): (Option<Banner>, &[(Action, &str)]) = if is_answered {
            (None, &[(Next, "next"), (Practise, "practise from here")])
        } else if is_asking {
            let question = Banner::new(
                bold(),
                &[
                    "Which move is best? Answer with an arrow key.",
                    "Which move is best?",
                ],
            );
            (Some(question), &[(Move(Up), "answer"), (Next, "skip")])
        } else {
            (None, &[])
        };
        context.footer(
            DRILL_KEYS,
            banner,
            &[own, &[(Help, "help"), (Back, "back")]].concat(),
        )
    }

    fn draw_body(&self, canvas: &mut Canvas, area: Rect, context: &Context<'_>) {
        let Some(round) = self.round.get() else {
            let message = format!(
                "Looking through your games... {}",
                words::whole_percent(self.progress)
            );
            return canvas.message(area, &message);
        };
        match (round.question(), round.answer()) {
            (None, _) => canvas.message(area, &words::drill_result(round.tally())),
            (Some(question), None) => draw_question(canvas, area, round, question, context),
            (Some(question), Some(answer)) => {
                comparison(question, answer).draw(canvas, area, context.look, self.zoom)
            }
        }
    }
}

fn draw_question(
    canvas: &mut Canvas,
    mut area: Rect,
    round: &Round,
    question: &Question,
    context: &Context<'_>,
) {
    let mut text = Rect {
        height: area.height.saturating_sub(LEAST_BOARD_ROWS),
        ..area
    };
    take_rows(&mut text, u16::from(area.height > 22));
    let is_first = question.number == 1 && !question.is_repeat;
    if is_first || question.rule.is_none() {
        canvas.paragraph(&mut text, words::drill_introduction(round), Style::new());
    }
    if let Some(rule) = question.rule {
        canvas.paragraph(&mut text, &words::rule(rule), bold());
    }
    // Every question leaves the board the same room, so that it does not jump about.
    let used = (text.y - area.y).max(if area.height >= 20 { 4 } else { 0 });
    take_rows(&mut area, used);
    Scene::default().draw_board(
        canvas,
        area,
        &question.position.board,
        context.look,
        context.now,
    );
}

/// A wrong answer is held against the better move, and a correct one against a wrong move.
fn comparison(question: &Question, answer: &Answer) -> Comparison {
    let verdict = words::verdict(answer);
    let label = if question.played.is_some() {
        "Your old move"
    } else {
        "Wrong move"
    };
    match question.wrong_move() {
        Some(wrong) if answer.is_correct() => Comparison::against(answer, wrong, label, verdict),
        _ if answer.is_correct() || question.is_repeat => Comparison::of_answer(answer, verdict),
        _ => Comparison::of_answer(answer, format!("{verdict} This position will come back.")),
    }
}

fn answer(round: &mut Round, direction: Direction) -> Response {
    let is_asking = round.question().is_some() && round.answer().is_none();
    if is_asking && round.play(direction).is_none() {
        return Response::Note(format!("Nothing can move {direction}"));
    }
    Response::Redraw
}

impl Page for DrillPage {
    fn bindings(&self) -> Bindings {
        DRILL_KEYS
    }

    fn act(&mut self, action: Action, _: &Context<'_>) -> Response {
        match (action, self.round.get_mut()) {
            (Back, _) => return Response::Back,
            (Move(direction), Some(round)) => return answer(round, direction),
            (Next, Some(round)) => {
                round.advance();
                self.zoom = 0;
            }
            (Practise, Some(round)) => {
                if let Some(question) = round.question() {
                    return Response::Open(Destination::Practice(vec![question.position.clone()]));
                }
            }
            (Zoom, Some(round)) if round.answer().is_some() => self.zoom += 1,
            _ => {}
        }
        Response::Redraw
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.round.due(context.now)
    }

    fn tick(&mut self, _: &Context<'_>) -> Response {
        self.round.poll();
        self.progress = self.round.take_progress().unwrap_or(self.progress);
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let round = self.round.get();
        let status =
            round.and_then(|round| Some(words::drill_progress(round.question()?, round.tally())));
        let bar = TitleBar {
            title: "Drill",
            status: &status.unwrap_or_default(),
        };
        let draw_body = |canvas: &mut Canvas, area: Rect| self.draw_body(canvas, area, context);
        context.frame(canvas, WIDE_PAGE, bar, &self.footer(context), draw_body);
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "How to drill",
            introduction: "A drill is a quiz on positions in which you went wrong. Answer each with one move. \
                A move is correct unless it is clearly worse than the best, and a missed position comes back once."
                .into(),
            notes: "Until you have made some mistakes, the drill teaches the coach's five rules. \
                A drill does not change your game."
                .into(),
        }
    }
}
