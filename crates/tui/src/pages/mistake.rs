//! One move of a reviewed game: the boards, the risks and the reason.
//!
//! The page walks through a [`Tour`] of mistakes, and can also step to any other move.

use std::time::Instant;

use ratatui_core::layout::Rect;
use twenty48_app::View;
use twenty48_app::coach::{Answer, CoachPosition, words};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_solver::Assessment;

use super::keys::{BACK, EVERYWHERE, ZOOM};
use super::page::{
    About, Context, Destination, DrillSource, Page, Response, Stop, TitleBar, Tour, WIDE_PAGE,
};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::slow::Slow;
use crate::widgets::{Canvas, Comparison};

/// A long step is a twentieth of the game, and at least this many moves.
const LEAST_LONG_STEP: usize = 10;

pub(super) const MISTAKE_KEYS: Bindings = &[
    &[
        Binding::new(
            &[
                (Key::Arrow(Up), PreviousMistake),
                (Key::Arrow(Down), NextMistake),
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
        Binding::new(&[(Key::Enter, Practise)], "practise: play again from here"),
        Binding::new(
            &[(Key::Char('m'), Drill)],
            "drill: a quiz on these mistakes",
        ),
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct MistakePage {
    tour: Tour,
    /// The index of the last stop that the player went to.
    stop: usize,
    /// The move in view. It is in that stop's game, but the player may have stepped away from the stop.
    position: CoachPosition,
    assessment: Slow<Option<Assessment>>,
    /// How often the player has asked for the next view of the boards.
    zoom: usize,
}

impl MistakePage {
    /// `None` if the tour has no stop to begin at.
    pub(super) fn new(tour: Tour, context: &Context<'_>) -> Option<Self> {
        let position = tour.stops.get(tour.first)?.position()?;
        Some(Self {
            stop: tour.first,
            assessment: context.assess(position.clone()),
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
            self.assessment = context.assess(position.clone());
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

    /// Practises the move in view, and then the mistakes that follow it in the tour.
    fn practise(&self) -> Response {
        let mut positions = self.tour.positions_from(self.stop);
        if positions.first() != Some(&self.position) {
            positions.insert(0, self.position.clone());
        }
        Response::Open(Destination::Practice(positions))
    }

    fn drill(&self) -> Response {
        let source = match &self.tour.habit {
            Some(study) => DrillSource::Habit(study.clone()),
            None => DrillSource::Named(vec![(*self.current_stop().game.game).clone()]),
        };
        Response::Open(Destination::Drill(source))
    }

    fn title(&self) -> String {
        let stop = self.current_stop();
        let is_listed =
            stop.number == self.position.number && !stop.game.review.mistakes.is_empty();
        let place = format!("{} of {}", self.stop + 1, self.tour.stops.len());
        match (is_listed, self.tour.habit.is_some()) {
            (true, true) => format!("Your habit: example {place}"),
            (true, false) => format!("Mistake {place}"),
            (false, _) => "Review".into(),
        }
    }

    fn comparison(&self) -> Comparison {
        let played = self.played();
        let assessment = self.assessment.get().and_then(Option::as_ref);
        let Some(answer) = assessment.and_then(|it| Answer::new(self.position.number, played, it))
        else {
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
            Practise => self.practise(),
            Drill => self.drill(),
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
        let words = [
            (Practise, "practise"),
            (PreviousMistake, "previous/next"),
            (Previous, "step"),
            (Drill, "drill"),
            (Help, "help"),
            (Back, "back"),
        ];
        let footer = context.footer(MISTAKE_KEYS, None, &words);
        let bar = TitleBar {
            title: &self.title(),
            status: &format!("Move {} of {}", self.position.number, self.moves_in_game()),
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
            introduction: "The first board is the one before your move. The others show what your move and the \
                better one make of it, before the new tile. A star marks the tiles that the starred sentence is about."
                .into(),
            notes: words::risk_meaning(self.position.level),
        }
    }
}
