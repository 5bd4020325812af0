//! Shows a round of positions, each answered with one move. That is a drill, or a lesson's quiz.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::View;
use twenty48_app::coach::{Answer, Ask, Exercise, Lesson, Question, Round, Tutor, phrases, words};
use twenty48_core::Direction::Up;

use super::consultation::Consultation;
use super::keys::{BACK, COURSE, EVERYWHERE, MOVES, PRACTISE, ZOOM};
use super::page::{About, Context, NextPage, Page, Response, TitleBar, WIDE_PAGE, lesson_after};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Banner, Canvas, Comparison, Footer, Scene, bold, take_rows};

/// Text above a board leaves it at least this many rows.
const LEAST_BOARD_ROWS: u16 = 5;

pub(super) const DRILL_KEYS: Bindings = &[
    &[
        MOVES,
        Binding::new(&[(Key::Enter, Next)], "go on; skips an unanswered position"),
        PRACTISE,
        ZOOM,
        Binding::new(&[(Key::Char('r'), Restart)], "another round, at the end"),
        COURSE,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct DrillPage {
    consultation: Consultation,
    /// The request that starts a round of this page's kind.
    opening: Ask,
    /// Whether a quiz's idea is in view, and not yet its questions.
    is_teaching: bool,
    /// How often the player has asked for the next view of the boards.
    zoom: usize,
}

impl DrillPage {
    pub(super) fn new(tutor: Tutor, opening: Ask, context: &Context<'_>) -> Self {
        Self {
            consultation: Consultation::start(tutor, opening, context),
            opening,
            is_teaching: matches!(opening, Ask::Learn(_)),
            zoom: 0,
        }
    }

    fn lesson(&self) -> Option<Lesson> {
        match self.opening {
            Ask::Learn(lesson) => lesson,
            _ => None,
        }
    }

    /// Returns the round, once its positions have been chosen.
    fn round(&self) -> Option<&Round> {
        match self.consultation.tutor().exercise() {
            Some(Exercise::Round(round)) if !self.consultation.is_busy() => Some(round),
            _ => None,
        }
    }

    /// Answers a key while a position is in view.
    fn act_on_question(&mut self, action: Action, context: &Context<'_>) -> Response {
        let is_answered = self.round().is_some_and(|it| it.drill.answer().is_some());
        match action {
            Move(direction) if !is_answered => {
                self.zoom = 0;
                self.consultation.ask_now(Ask::Move(direction), context)
            }
            Next => self.consultation.ask_now(Ask::Next, context),
            // A practice has hints, and so would give the answer away.
            Practise if !is_answered => Response::Note("Answer this position first".into()),
            Practise => Response::Open(NextPage::Coach(
                self.consultation.tutor().clone().into(),
                Ask::PractiseAgain,
            )),
            _ => Response::Redraw,
        }
    }

    /// Answers a key once the round is over.
    fn act_at_end(&mut self, action: Action, context: &Context<'_>) -> Response {
        let is_passed = self.round().is_some_and(Round::is_passed);
        match (action, self.lesson()) {
            (Next, Some(lesson)) if is_passed => return lesson_after(lesson),
            // Enter starts no drill, so that one press too many cannot skip the result.
            (Restart, _) | (Next, Some(_)) => {
                *self = Self::new(self.consultation.tutor().clone(), self.opening, context);
            }
            _ => {}
        }
        Response::Redraw
    }

    fn footer(&self, context: &Context<'_>) -> Footer {
        let footer = |banner: Option<Banner>, own: &[(Action, &str)]| {
            context.page_footer(DRILL_KEYS, banner, own)
        };
        let round = match self.round() {
            _ if self.is_teaching => return footer(None, &[(Next, "start the quiz")]),
            None => return footer(None, &[]),
            Some(round) => round,
        };
        if round.drill.answer().is_some() {
            return footer(None, &[(Next, "next"), (Practise, "practise from here")]);
        }
        if round.drill.question().is_some() {
            let wordings = [
                "Which move is best? Answer with an arrow key.",
                "Which move is best?",
            ];
            let question = Banner::new(bold(), &wordings);
            return footer(Some(question), &[(Move(Up), "answer"), (Next, "skip")]);
        }
        match round.lesson {
            Some(_) if round.is_passed() => {
                footer(None, &[(Next, "next lesson"), (Restart, "again")])
            }
            Some(_) => footer(None, &[(Next, "try again")]),
            None if round.waiting > 0 => footer(None, &[(Restart, "another round")]),
            None => footer(None, &[(Course, "lessons")]),
        }
    }

    fn status(&self) -> Option<String> {
        let drill = &self.round().filter(|_| !self.is_teaching)?.drill;
        Some(words::drill_progress(drill.question()?, drill.tally()))
    }

    fn draw_body(&self, canvas: &mut Canvas, area: Rect, context: &Context<'_>) {
        if let Some(lesson) = self.lesson().filter(|_| self.is_teaching) {
            return draw_idea(canvas, area, lesson, self.zoom, context);
        }
        let Some(round) = self.round() else {
            let waiting = match self.lesson() {
                Some(_) => "Choosing positions...".into(),
                None => format!(
                    "Looking through your games... {}",
                    self.consultation.percent_done()
                ),
            };
            return canvas.message(area, &self.consultation.refusal().unwrap_or(waiting));
        };
        match (round.drill.question(), round.drill.answer()) {
            (None, _) => canvas.message(area, &phrases::round_result(round)),
            (Some(question), None) => draw_question(canvas, area, round, question, context),
            (Some(question), Some(answer)) => {
                comparison(round, question, answer).draw(canvas, area, context.look, self.zoom)
            }
        }
    }
}

/// Draws the idea of a quiz, above its example.
fn draw_idea(
    canvas: &mut Canvas,
    mut area: Rect,
    lesson: Lesson,
    zoom: usize,
    context: &Context<'_>,
) {
    let gap = u16::from(area.height >= 20);
    take_rows(&mut area, gap);
    canvas.narrow_paragraph(&mut area, lesson.text(), bold());
    take_rows(&mut area, gap);
    if let Some((board, moves)) = lesson.example() {
        Comparison::example(board, moves).draw(canvas, area, context.look, zoom);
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
    take_rows(&mut text, u16::from(area.height >= 20));
    let introduction = match round.lesson {
        Some(_) => phrases::quiz_goal(round),
        None => words::drill_introduction(&round.drill).into(),
    };
    canvas.narrow_paragraph(&mut text, &introduction, Style::new());
    let used = text.y - area.y;
    take_rows(&mut area, used);
    let board = &question.position.board;
    Scene::default().draw_board(canvas, area, board, context.look, context.now);
}

/// Holds a wrong answer against the better move, and a correct answer against a wrong move.
fn comparison(round: &Round, question: &Question, answer: &Answer) -> Comparison {
    let mut verdict = words::verdict(answer);
    if let Some(remark) = phrases::after_answer(round) {
        verdict = format!("{verdict} {remark}");
    }
    let Some(wrong) = question.wrong_move().filter(|_| answer.is_correct()) else {
        return Comparison::of_answer(answer, verdict);
    };
    let label = if question.played == Some(wrong) {
        "Your old move"
    } else {
        "Bad move"
    };
    Comparison::against(answer, wrong, label, verdict)
}

impl Page for DrillPage {
    fn bindings(&self) -> Bindings {
        DRILL_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        let is_over = self.round().map(|round| round.drill.question().is_none());
        match (action, is_over) {
            (Back, _) => return Response::Back,
            (Course, _) => return Response::Open(NextPage::Course),
            (Zoom, _) => self.zoom += 1,
            _ if self.is_teaching => self.is_teaching = action != Next,
            (_, Some(false)) => return self.act_on_question(action, context),
            (_, Some(true)) => return self.act_at_end(action, context),
            (_, None) => {}
        }
        Response::Redraw
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.consultation.due(context.now)
    }

    fn tick(&mut self, _: &Context<'_>) -> Response {
        self.consultation.poll();
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let bar = TitleBar {
            title: &(self.lesson()).map_or("Drill".into(), phrases::lesson_heading),
            status: &self.status().unwrap_or_default(),
        };
        let draw_body = |canvas: &mut Canvas, area: Rect| self.draw_body(canvas, area, context);
        context.frame(canvas, WIDE_PAGE, bar, &self.footer(context), draw_body);
    }

    fn about(&self, _: &View<'_>) -> About {
        let level = self.round().and_then(|it| it.drill.question());
        let risk = level.map(|question| words::risk_meaning(question.position.level));
        let notes = format!(
            "A move is correct unless its risk is clearly higher than that of the safest move. {} \
             A star marks the tiles that the starred sentence is about.",
            risk.unwrap_or_default()
        );
        if let Some(lesson) = self.lesson() {
            return About {
                title: lesson.title(),
                introduction: lesson.text().into(),
                notes,
            };
        }
        About {
            title: "How to drill",
            introduction: "A drill asks about boards from your games. Answer each with one move. \
                A position that you solve at the first try is not asked again. One that you miss \
                returns on a later day."
                .into(),
            notes,
        }
    }
}
