//! Shows the summary of one game: its result, the habit, the risk across it, and its mistakes.
//!
//! The review judges only moves that were played, so it is no help with the next one.

use std::sync::Arc;
use std::time::Instant;

use ratatui_core::layout::{Constraint, Layout, Rect};
use ratatui_core::style::Style;
use twenty48_app::coach::{Ask, NextStep, Report, ReviewedGame, Tutor, Work, story, words};
use twenty48_app::{View, counted};
use twenty48_core::Direction::{Down, Up};
use twenty48_solver::{Mistake, risk_in_words};

use super::consultation::Consultation;
use super::context::{Context, TEXT_PAGE, TitleBar};
use super::keys::{BACK, COURSE, DRILL, EVERYWHERE, EXAMPLES, GUARD, PRACTISE};
use super::page::{About, NextPage, Page, Response};
use super::tour::{Stop, Tour};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Banner, Canvas, List, RiskPlot, Scene, bold, take_rows};

/// The list keeps this many rows, with its heading, before the plot gets any.
const LEAST_LIST_ROWS: u16 = 4;
/// The list needs this many columns. The chosen mistake's board gets any others.
const LIST_WIDTH: u16 = 72;
/// That board is shown only if it gets at least this many columns, and then it gets this many rows.
const LEAST_BOARD_WIDTH: u16 = 30;
const BOARD_ROWS: u16 = 18;

pub(super) const REVIEW_KEYS: Bindings = &[
    &[
        Binding::new(
            &[(Key::Arrow(Up), Previous), (Key::Arrow(Down), Next)],
            "choose a mistake",
        ),
        Binding::new(
            &[(Key::PageUp, FarBack), (Key::PageDown, FarOn)],
            "a page up or down",
        ),
        Binding::new(
            &[(Key::Home, First), (Key::End, Last)],
            "the first or the last",
        ),
        Binding::new(&[(Key::Enter, Choose)], "show it, with the better move"),
        PRACTISE,
        EXAMPLES,
        DRILL,
        COURSE,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct ReviewPage {
    consultation: Consultation,
    list: List,
}

impl ReviewPage {
    /// `opening` asks for the review of one game that has a move.
    pub(super) fn new(tutor: Tutor, opening: Ask, context: &Context<'_>) -> Self {
        Self {
            consultation: Consultation::start(tutor, opening, context),
            list: List::default(),
        }
    }

    /// Returns the whole report, which comes only once the recent games are reviewed too.
    fn report(&self) -> Option<&Report> {
        self.consultation.report()
    }

    /// Returns the review as far as it has got. A long game's last moves are judged first.
    fn reviewed(&self) -> Option<&Arc<ReviewedGame>> {
        match self.report() {
            Some(report) => report.game.as_ref(),
            None => self.consultation.progress().review.as_ref(),
        }
    }

    fn is_game_judged(&self) -> bool {
        self.report().is_some() || self.consultation.progress().work == Work::OtherGames
    }

    fn status(&self) -> String {
        if !self.consultation.is_busy() {
            return String::new();
        }
        let work = if self.is_game_judged() {
            "Reviewing your other games"
        } else {
            "Reviewing"
        };
        format!("{work}... {}", self.consultation.percent_done())
    }

    /// Returns the mistakes in the order of the list. A game with none offers its last move to step
    /// back from.
    fn tour(&self, reviewed: &Arc<ReviewedGame>) -> Tour {
        let mut numbers: Vec<usize> = reviewed.mistakes().iter().map(|it| it.number).collect();
        if numbers.is_empty() {
            numbers.push(reviewed.game.history().len());
        }
        let stop = |number: usize| Stop {
            game: reviewed.clone(),
            number,
        };
        Tour {
            tutor: self.consultation.tutor().about(reviewed),
            first: self.list.chosen().min(numbers.len() - 1),
            stops: numbers.into_iter().map(stop).collect(),
            is_of_habit: false,
        }
    }

    fn guard_offer(&self, context: &Context<'_>) -> Option<Banner> {
        self.report()
            .filter(|it| it.suggests_guard && !context.view.replay)?;
        let key = context.key_for(&[&[GUARD]], Guard);
        let offer = format!("To be warned before you make a mistake, press {key} during a game.");
        Some(Banner::new(Style::new(), &[&offer]))
    }

    fn draw_body(&mut self, canvas: &mut Canvas, mut area: Rect, context: &Context<'_>) {
        let Some(reviewed) = self.reviewed().cloned() else {
            return canvas.message(area, &self.consultation.refusal().unwrap_or_default());
        };
        // A small window does without blank rows.
        let gap = u16::from(area.height >= 24);
        take_rows(&mut area, gap);
        let mut text = Rect {
            height: area.height.saturating_sub(LEAST_LIST_ROWS).max(1),
            ..area
        };
        canvas.text_block(&mut text, &result(&reviewed), bold());
        if self.is_game_judged() {
            canvas.text_block(
                &mut text,
                &story::sentences(&reviewed).join(" "),
                Style::new(),
            );
        }
        if let Some(report) = self.report().filter(|_| reviewed.review.judged > 0) {
            take_rows(&mut text, gap);
            draw_advice(canvas, &mut text, report, &reviewed, context);
        }
        let used = text.y - area.y;
        take_rows(&mut area, used);
        self.draw_mistakes(canvas, area, &reviewed, context);
    }

    /// Draws the plot of the risk, and below it the list of mistakes.
    fn draw_mistakes(
        &mut self,
        canvas: &mut Canvas,
        mut area: Rect,
        reviewed: &ReviewedGame,
        context: &Context<'_>,
    ) {
        let mistakes = reviewed.mistakes();
        let chosen = mistakes.get(self.list.chosen());
        let gap = u16::from(area.height >= 10);
        let has_room_for_board = area.width >= LIST_WIDTH + LEAST_BOARD_WIDTH;
        let list_rows = if has_room_for_board && chosen.is_some() {
            BOARD_ROWS.min(area.height * 2 / 3)
        } else {
            (mistakes.len() + 1).min(LEAST_LIST_ROWS.max(area.height / 3).into()) as u16
        };
        let plot = RiskPlot {
            review: &reviewed.review,
            chosen: chosen.map(|it| it.number),
        };
        if let Some(rows) = plot.rows_within(area.height.saturating_sub(list_rows + 2 * gap)) {
            take_rows(&mut area, gap);
            plot.draw(canvas, take_rows(&mut area, rows), context.look);
        }
        take_rows(&mut area, gap);
        let Some(chosen) = chosen else {
            return;
        };
        if has_room_for_board {
            let parts = [Constraint::Length(LIST_WIDTH), Constraint::Fill(1)];
            let [list, board] = Layout::horizontal(parts).areas(area);
            draw_board_before(canvas, board, chosen, context);
            area = list;
        }
        let found = if reviewed.review.rates_every_move() {
            ""
        } else {
            " found"
        };
        let heading = match mistakes.len() {
            1 => format!("1 mistake{found}"),
            count => format!("{count} mistakes{found}, the most important first"),
        };
        let row = |index: usize| list_row(reviewed, mistakes[index], area.width);
        self.list.draw(canvas, area, &heading, mistakes.len(), row);
    }
}

fn result(reviewed: &ReviewedGame) -> String {
    let game = &reviewed.game;
    let moves = counted(game.history().len() as u64, "move");
    let score = game.position().score();
    let top_tile = game.board().top_tile();
    let result = format!("Score {score} in {moves}, top tile {top_tile}.");
    if reviewed.review.judged == 0 {
        return result;
    }
    let accuracy = words::whole_percent(reviewed.accuracy);
    format!("{result} Accuracy of your moves: {accuracy}.")
}

/// Draws the habit with its rule, and then the next step.
fn draw_advice(
    canvas: &mut Canvas,
    area: &mut Rect,
    report: &Report,
    reviewed: &ReviewedGame,
    context: &Context<'_>,
) {
    let press = |action: Action| format!("Press {}", context.key_for(REVIEW_KEYS, action));
    if let Some(habit) = report.habit {
        let heading = format!("{} {} for examples.", story::habit(report), press(Examples));
        canvas.text_block(area, &heading, bold());
        let how_often = story::habit_in_game(reviewed, habit);
        let rule = format!("{} {how_often}", story::rule(habit));
        canvas.text_block(area, &rule, Style::new());
    } else if !reviewed.review.mistakes.is_empty() {
        canvas.text_block(area, &story::habit(report), Style::new());
    }
    if let Some(step) = report.next_step {
        let action = if step == NextStep::Drill {
            Drill
        } else {
            Course
        };
        let step = format!("{} {}.", story::next_step(step), press(action));
        canvas.text_block(area, &step, bold());
    }
}

fn draw_board_before(
    canvas: &mut Canvas,
    mut area: Rect,
    mistake: &Mistake,
    context: &Context<'_>,
) {
    let caption = format!("The board before move {}", mistake.number);
    area.height = area.height.min(BOARD_ROWS);
    canvas.paragraph(&mut area, &caption, bold());
    Scene::default().draw_board(canvas, area, &mistake.board, context.look, context.now);
}

/// Returns the longest wording of a mistake that fits. None gives the better move away, so that the
/// player can try the position first.
fn list_row(reviewed: &ReviewedGame, mistake: &Mistake, columns: u16) -> String {
    let number = mistake.number;
    let played = risk_in_words(mistake.played_risk);
    let better = risk_in_words(mistake.better_risk);
    let is_turning_point = reviewed.turning_point() == Some(number);
    let mark = if is_turning_point {
        "  (turning point)"
    } else {
        ""
    };
    let long = format!("Move {number:<5} risk {played}, where a better move had {better}{mark}");
    if columns >= LIST_WIDTH {
        return long;
    }
    format!("Move {number:<5} risk {played} in place of {better}")
}

impl Page for ReviewPage {
    fn bindings(&self) -> Bindings {
        REVIEW_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        if action == Back {
            return Response::Back;
        }
        let Some(reviewed) = self.reviewed() else {
            return Response::Redraw;
        };
        let tour = self.tour(reviewed);
        match (action, self.report()) {
            (Choose, _) => Response::Open(NextPage::Mistakes(tour.into())),
            (Practise, _) => tour.practise(tour.first, tour.stops[tour.first].number),
            (Drill, _) => Response::ask(&tour.tutor, Ask::Drill),
            (Examples, Some(_)) => Tour::of_habit(&self.consultation),
            (Course, report) => context.open(Ask::Learn(report.and_then(Report::next_lesson))),
            _ => {
                self.list.act(action, tour.stops.len());
                Response::Redraw
            }
        }
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.consultation.due(context.now)
    }

    fn tick(&mut self, _: &Context<'_>) -> Response {
        self.consultation.tick()
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let keys: &[(Action, &str)] = match self.reviewed() {
            None => &[],
            Some(reviewed) if reviewed.review.mistakes.is_empty() => {
                &[(Choose, "step through the moves")]
            }
            Some(_) => &[
                (Choose, "show answer"),
                (Practise, "practise"),
                (Previous, "choose"),
                (Drill, "drill"),
            ],
        };
        let footer = context.page_footer(REVIEW_KEYS, self.guard_offer(context), keys);
        let bar = TitleBar {
            title: "Review",
            status: &self.status(),
        };
        context.frame(canvas, TEXT_PAGE, bar, &footer, |canvas, area| {
            self.draw_body(canvas, area, context)
        });
    }

    fn about(&self, _: &View<'_>) -> About {
        let risk = self.reviewed().map(|reviewed| {
            let meaning = words::risk_meaning(reviewed.review.level);
            let caveat = story::caveat(&reviewed.review).map(|it| format!("{it} "));
            format!(
                "{} {meaning} {}",
                story::level_choice(reviewed),
                caveat.unwrap_or_default()
            )
        });
        About {
            title: "How to review",
            introduction: format!(
                "{}A mistake is a move whose risk was clearly higher than that of another.",
                risk.unwrap_or_default()
            ),
            notes: format!(
                "{} Your habit is the kind of mistake that costs you most. Under the plot, a cross \
                 marks each mistake, and an arrow the chosen one.",
                story::ACCURACY
            ),
        }
    }
}
