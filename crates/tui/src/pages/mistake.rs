//! Shows one move of a reviewed game: the boards, the risks and the reason.
//!
//! The page walks through a [`Tour`] of mistakes, and can also step to any other move.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::View;
use twenty48_app::coach::{Answer, Ask, CoachPosition, Lesson, words};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_solver::Assessment;

use super::context::{Context, TitleBar, WIDE_PAGE};
use super::keys::{BACK, DRILL, EVERYWHERE, PRACTISE, ZOOM};
use super::page::{About, Page, Response};
use super::tour::{Stop, Tour};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::slow::Slow;
use crate::widgets::{Banner, Canvas, Comparison};

/// A long step is a twentieth of the game, and at least this many moves.
const LEAST_LONG_STEP: usize = 10;

pub(super) const MISTAKE_KEYS: Bindings = &[
    &[
        Binding::new(
            &[
                (Key::Arrow(Up), PreviousMistake),
                (Key::Arrow(Down), NextMistake),
                (Key::Enter, NextMistake),
            ],
            "the previous or next mistake",
        ),
        Binding::new(
            &[(Key::Arrow(Left), Previous), (Key::Arrow(Right), Next)],
            "the move before or after",
        ),
        Binding::new(
            &[(Key::PageUp, FarBack), (Key::PageDown, FarOn)],
            "many moves back or on",
        ),
        Binding::new(
            &[(Key::Home, First), (Key::End, Last)],
            "the first or last move",
        ),
        ZOOM,
        PRACTISE,
        DRILL,
        Binding::new(&[(Key::Char('c'), Course)], "the lesson on this mistake"),
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct MistakePage {
    tour: Tour,
    /// The index of the last stop that the player went to.
    stop: usize,
    /// The move in view. It is in the game of `stop`, but the player may have stepped to another
    /// move of that game.
    position: CoachPosition,
    assessment: Slow<Option<Assessment>>,
    /// How often the player has asked for the next view of the boards.
    zoom: usize,
}

impl MistakePage {
    /// Opens the tour at its `first` stop. Returns `None` if the tour has no such stop.
    pub(super) fn new(tour: Tour, context: &Context<'_>) -> Option<Self> {
        let stop = tour.stops.get(tour.first)?;
        let position = stop.game.position(stop.number)?;
        Some(Self {
            stop: tour.first,
            assessment: assess(position.clone(), context),
            position,
            tour,
            zoom: 0,
        })
    }

    fn current_stop(&self) -> &Stop {
        &self.tour.stops[self.stop]
    }

    fn moves_in_game(&self) -> usize {
        self.current_stop().game.game.history().len()
    }

    fn played(&self) -> Direction {
        self.current_stop().game.game.history()[self.position.number - 1]
    }

    /// Shows move `number` of the current stop's game.
    fn show(&mut self, number: usize, context: &Context<'_>) -> Response {
        if let Some(position) = self.current_stop().game.position(number) {
            self.assessment = assess(position.clone(), context);
            self.position = position;
            self.zoom = 0;
        }
        Response::Redraw
    }

    fn go_to_stop(&mut self, stop: Option<usize>, context: &Context<'_>) -> Response {
        let Some(stop) = stop.filter(|&stop| stop < self.tour.stops.len()) else {
            return Response::Note("No more mistakes that way".into());
        };
        self.stop = stop;
        self.show(self.current_stop().number, context)
    }

    fn step(&mut self, action: Action, context: &Context<'_>) -> Response {
        let shown = self.position.number;
        let last = self.moves_in_game();
        let long_step = (last / 20).max(LEAST_LONG_STEP);
        let target = match action {
            Previous => shown - 1,
            Next => shown + 1,
            FarBack => shown.saturating_sub(long_step),
            FarOn => shown + long_step,
            First => 1,
            _ => last,
        };
        if target.clamp(1, last) == shown {
            let end = if matches!(action, Previous | FarBack | First) {
                "first"
            } else {
                "last"
            };
            return Response::Note(format!("This is the {end} move"));
        }
        self.show(target.clamp(1, last), context)
    }

    fn drill(&self) -> Response {
        let ask = if self.tour.is_of_habit {
            Ask::DrillHabit
        } else {
            Ask::Drill
        };
        Response::ask(&self.tour.tutor, ask)
    }

    /// Returns the verdict on the move in view, once its board has been assessed.
    fn answer(&self) -> Option<Answer> {
        let assessment = self.assessment.get()?.as_ref()?;
        Answer::new(self.position.number, self.played(), assessment)
    }

    /// Returns the lesson about the move in view, if that was a mistake with a lesson.
    fn lesson(&self) -> Option<Lesson> {
        Lesson::about(&self.answer()?.mistake?)
    }

    fn lesson_offer(&self, context: &Context<'_>) -> Option<Banner> {
        let key = context.key_for(MISTAKE_KEYS, Course);
        let long = format!("Press {key} for the lesson \"{}\".", self.lesson()?.title());
        let short = format!("Press {key} for a lesson.");
        Some(Banner::new(Style::new(), &[&long, &short]))
    }

    /// Returns the status line, such as `Move 12 of 300`. It also names the game if that has a
    /// name, because an example of a habit may be from any recent game.
    fn status(&self) -> String {
        let place = format!("{} of {}", self.position.number, self.moves_in_game());
        match self.current_stop().game.name.as_str() {
            "" => format!("Move {place}"),
            name => format!("{}, move {place}", twenty48_app::printable(name)),
        }
    }

    fn title(&self) -> String {
        let stop = self.current_stop();
        let is_listed =
            stop.number == self.position.number && !stop.game.review.mistakes.is_empty();
        let place = format!("{} of {}", self.stop + 1, self.tour.stops.len());
        match (is_listed, self.tour.is_of_habit) {
            (true, true) => format!("Example {place}"),
            (true, false) => format!("Mistake {place}"),
            (false, _) => "Review".into(),
        }
    }

    fn comparison(&self) -> Comparison {
        let played = self.played();
        let Some(answer) = self.answer() else {
            return Comparison::unjudged(
                self.position.board,
                played,
                format!("You slid {played}."),
            );
        };
        let was_autoplayed = self
            .current_stop()
            .game
            .game
            .is_autoplayed(self.position.number - 1);
        if was_autoplayed {
            return Comparison::unjudged(
                self.position.board,
                played,
                format!("Autoplay slid {played}."),
            );
        }
        Comparison::of_answer(&answer, words::review_verdict(&answer))
    }
}

fn assess(position: CoachPosition, context: &Context<'_>) -> Slow<Option<Assessment>> {
    Slow::start(context.waker, move |cancel, _| position.assess(cancel))
}

impl Page for MistakePage {
    fn bindings(&self) -> Bindings {
        MISTAKE_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        match action {
            PreviousMistake => self.go_to_stop(self.stop.checked_sub(1), context),
            NextMistake => self.go_to_stop(Some(self.stop + 1), context),
            Previous | Next | FarBack | FarOn | First | Last => self.step(action, context),
            Zoom => {
                self.zoom += 1;
                Response::Redraw
            }
            Practise => self.tour.practise(self.stop, self.position.number),
            Drill => self.drill(),
            Course => context.open(Ask::Learn(self.lesson())),
            Back => Response::Back,
            _ => Response::Redraw,
        }
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.assessment.due(context.now)
    }

    fn tick(&mut self, _: &Context<'_>) -> Response {
        self.assessment.poll();
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let keys = [
            (Practise, "practise"),
            (PreviousMistake, "previous/next"),
            (Previous, "step"),
            (Zoom, "enlarge"),
        ];
        let footer = context.page_footer(MISTAKE_KEYS, self.lesson_offer(context), &keys);
        let bar = TitleBar {
            title: &self.title(),
            status: &self.status(),
        };
        let draw_body = |canvas: &mut Canvas, area: Rect| {
            self.comparison()
                .draw(canvas, area, context.look, self.zoom)
        };
        context.frame(canvas, WIDE_PAGE, bar, &footer, draw_body);
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "How to read a mistake",
            introduction: "The first board is the one before your move. The others show what \
                your move and the better one make of it, before the new tile. A star marks the \
                tiles that the starred sentence is about."
                .into(),
            notes: words::risk_meaning(self.position.level),
        }
    }
}
