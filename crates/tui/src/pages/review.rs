//! The summary of one game: its result, the habit, the risk across it, and the list of mistakes.
//!
//! The review judges only moves that were played, so it is no help with the next one.

use std::sync::Arc;
use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::coach::{ReviewedGame, Study, words};
use twenty48_app::{View, counted, percent};
use twenty48_core::Direction::{Down, Up};
use twenty48_core::Game;
use twenty48_solver::Mistake;

use super::keys::{BACK, DRILL, EVERYWHERE, EXAMPLES};
use super::page::{
    About, Context, Destination, DrillSource, Page, Response, Stop, TEXT_PAGE, TitleBar, Tour,
};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::slow::Slow;
use crate::widgets::{Canvas, List, RiskPlot, bold, take_rows};

/// The list keeps this many rows, with its heading, before the plot gets any.
const LEAST_LIST_ROWS: u16 = 4;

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
        Binding::new(
            &[(Key::Char(' '), Practise)],
            "try it yourself, without the answer",
        ),
        EXAMPLES,
        DRILL,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct ReviewPage {
    game: Game,
    work: Slow<Arc<ReviewedGame>, ReviewedGame>,
    /// The review as far as it has got. A long game's last moves are shown while the rest are judged.
    reviewed: Option<Arc<ReviewedGame>>,
    list: List,
}

impl ReviewPage {
    /// `game` has a move.
    pub(super) fn new(game: Game, context: &Context<'_>) -> Self {
        let coach = context.coach.clone();
        let copy = game.clone();
        let work = Slow::start(context.waker, move |cancel, report| {
            coach.review(&copy, cancel, report)
        });
        Self {
            game,
            work,
            reviewed: None,
            list: List::default(),
        }
    }

    fn status(&self) -> String {
        if self.work.get().is_some() {
            return String::new();
        }
        let judged = self.reviewed.as_ref().map_or(0, |it| it.review.judged);
        format!("Reviewing... {}%", 100 * judged / self.game.history().len())
    }

    /// The mistakes in the order of the list. A game with none offers its last move to step back from.
    fn tour(&self, reviewed: &Arc<ReviewedGame>) -> Tour {
        let mut numbers: Vec<usize> = reviewed.mistakes().iter().map(|it| it.number).collect();
        if numbers.is_empty() {
            numbers.push(self.game.history().len());
        }
        let stop = |number: usize| Stop {
            game: reviewed.clone(),
            number,
        };
        Tour {
            stops: numbers.into_iter().map(stop).collect(),
            first: self.list.chosen(),
            habit: None,
        }
    }

    fn draw_body(&mut self, canvas: &mut Canvas, mut area: Rect, context: &Context<'_>) {
        // A small window does without blank rows.
        let gap = u16::from(area.height >= 20);
        take_rows(&mut area, gap);
        let mut text = Rect {
            height: area.height.saturating_sub(LEAST_LIST_ROWS).max(1),
            ..area
        };
        canvas.text_block(&mut text, &self.result(), bold());
        let Some(reviewed) = self.reviewed.clone() else {
            return;
        };
        if self.work.get().is_some() {
            canvas.text_block(&mut text, &story(&reviewed), Style::new());
            take_rows(&mut text, gap);
            draw_habit(canvas, &mut text, &reviewed, context);
        }
        let used = text.y - area.y;
        take_rows(&mut area, used);

        let mistakes = reviewed.mistakes();
        let list_rows = (mistakes.len() as u16)
            .saturating_add(1)
            .clamp(1, LEAST_LIST_ROWS.max(area.height / 3));
        let plot = RiskPlot {
            review: &reviewed.review,
            chosen: mistakes.get(self.list.chosen()).map(|it| it.number),
        };
        if let Some(rows) = plot.rows_within(area.height.saturating_sub(list_rows + 2 * gap)) {
            take_rows(&mut area, gap);
            plot.draw(canvas, take_rows(&mut area, rows), context.look);
        }
        take_rows(&mut area, gap);
        if !mistakes.is_empty() {
            let heading = format!(
                "{}, the most important first",
                counted(mistakes.len() as u64, "mistake")
            );
            let row = |index: usize| list_row(&reviewed, mistakes[index]);
            self.list.draw(canvas, area, &heading, mistakes.len(), row);
        }
    }

    fn result(&self) -> String {
        let moves = counted(self.game.history().len() as u64, "move");
        let result = format!(
            "Score {} in {moves}, top tile {}.",
            self.game.position().score(),
            self.game.board().top_tile()
        );
        match &self.reviewed {
            Some(reviewed) if reviewed.review.judged > 0 => {
                format!(
                    "{result} Accuracy of your moves: {}.",
                    words::whole_percent(reviewed.accuracy)
                )
            }
            _ => result,
        }
    }
}

/// What happened in the game, in a sentence or two.
fn story(reviewed: &ReviewedGame) -> String {
    let sentences = [
        Some(words::headline(reviewed)),
        words::point_of_no_return(reviewed),
        words::autoplay_note(reviewed),
    ];
    Vec::from_iter(sentences.into_iter().flatten()).join(" ")
}

fn draw_habit(
    canvas: &mut Canvas,
    area: &mut Rect,
    reviewed: &ReviewedGame,
    context: &Context<'_>,
) {
    if let Some(habit) = reviewed.review.habit {
        let key = context.key_for(REVIEW_KEYS, Examples);
        canvas.text_block(area, &words::habit_with_key(habit, &key), bold());
        canvas.text_block(area, &words::rule(habit.cause), Style::new());
    } else if !reviewed.review.mistakes.is_empty() {
        canvas.text_block(area, words::NO_HABIT, Style::new());
    }
}

/// A row does not give the better move away, so that the player can try the position first.
fn list_row(reviewed: &ReviewedGame, mistake: &Mistake) -> String {
    let effect = if mistake.is_long_term() {
        "made the rest of the game harder".to_owned()
    } else {
        format!(
            "risk {}, where a better move had {}",
            percent(mistake.played_risk),
            percent(mistake.better_risk)
        )
    };
    let mark = if reviewed.turning_point() == Some(mistake.number) {
        "  (the turning point)"
    } else {
        ""
    };
    format!("Move {:<5} {effect}{mark}", mistake.number)
}

impl Page for ReviewPage {
    fn bindings(&self) -> Bindings {
        REVIEW_KEYS
    }

    fn act(&mut self, action: Action, _: &Context<'_>) -> Response {
        match (action, &self.reviewed) {
            (Back, _) => Response::Back,
            (Drill, _) => Response::Open(Destination::Drill(DrillSource::Recent(Some(
                self.game.clone().into(),
            )))),
            (_, None) => Response::Redraw,
            (Choose, Some(reviewed)) => Response::Open(Destination::Mistakes(self.tour(reviewed))),
            (Practise, Some(reviewed)) => {
                let tour = self.tour(reviewed);
                Response::Open(Destination::Practice(tour.positions_from(tour.first)))
            }
            (Examples, Some(reviewed)) => Tour::of_habit(&Study::of(vec![reviewed.clone()])),
            (_, Some(reviewed)) => {
                self.list.act(action, reviewed.review.all_mistakes().len());
                Response::Redraw
            }
        }
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.work.due(context.now)
    }

    fn tick(&mut self, _: &Context<'_>) -> Response {
        self.work.poll();
        let so_far = self.work.take_progress().map(Arc::new);
        if let Some(reviewed) = self.work.get().cloned().or(so_far) {
            self.reviewed = Some(reviewed);
        }
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let own: &[(Action, &str)] = match &self.reviewed {
            None => &[],
            Some(reviewed) if reviewed.review.mistakes.is_empty() => {
                &[(Choose, "step through the moves")]
            }
            Some(_) => &[
                (Choose, "show answer"),
                (Practise, "try it"),
                (Previous, "choose"),
                (Drill, "drill"),
            ],
        };
        let footer = context.footer(
            REVIEW_KEYS,
            None,
            &[own, &[(Help, "help"), (Back, "back")]].concat(),
        );
        let bar = TitleBar {
            title: "Review",
            status: &self.status(),
        };
        context.frame(canvas, TEXT_PAGE, bar, &footer, |canvas, area| {
            self.draw_body(canvas, area, context)
        });
    }

    fn about(&self, _: &View<'_>) -> About {
        let risk = self.reviewed.as_ref().map(|reviewed| {
            format!(
                "{} {} ",
                words::level_choice(reviewed),
                words::risk_meaning(reviewed.review.level)
            )
        });
        About {
            title: "How to review",
            introduction: format!(
                "{}A mistake is a move that was clearly worse than another.",
                risk.unwrap_or_default()
            ),
            notes: format!(
                "{} Your habit is the kind of mistake that costs you most.",
                words::ACCURACY
            ),
        }
    }
}
