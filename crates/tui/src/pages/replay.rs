//! A stored game, move by move.

use std::time::{Duration, Instant};

use ratatui_core::style::Style;
use twenty48_app::{Command, View};
use twenty48_core::Direction::{Down, Left, Right, Up};

use super::keys::EVERYWHERE;
use super::pace::{self, Pace};
use super::page::{About, Context, Page, Response, review_of};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Banner, Canvas, FRAME, Scene};

/// Time to take in the first board.
const DELAY: Duration = Duration::from_millis(500);

pub(super) const REPLAY_KEYS: Bindings = &[
    &[
        Binding::new(
            &[(Key::Char(' '), Play), (Key::Char('p'), Play)],
            "play and pause",
        ),
        Binding::new(
            &[
                (Key::Arrow(Left), Previous),
                (Key::Char('u'), Previous),
                (Key::Backspace, Previous),
            ],
            "one move back",
        ),
        Binding::new(
            &[
                (Key::Arrow(Right), Next),
                (Key::Ctrl('r'), Next),
                (Key::Ctrl('y'), Next),
            ],
            "one move forward",
        ),
        Binding::new(
            &[
                (Key::Arrow(Up), First),
                (Key::Home, First),
                (Key::Char('r'), First),
            ],
            "to the start",
        ),
        Binding::new(&[(Key::Arrow(Down), Last), (Key::End, Last)], "to the end"),
        Binding::new(&[(Key::Char('v'), Review)], "review this game"),
    ],
    pace::BINDINGS,
    EVERYWHERE,
];

pub(super) struct ReplayPage {
    scene: Scene,
    pace: Pace,
}

impl ReplayPage {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            scene: Scene::default(),
            pace: Pace::new(Some(now + DELAY)),
        }
    }
}

impl Page for ReplayPage {
    fn bindings(&self) -> Bindings {
        REPLAY_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        let (was_running, view) = (self.pace.due.is_some(), context.view);
        self.scene.animation = None;
        if let Some(response) = self.pace.act(action, context.now) {
            return response;
        }
        let (shown, end) = (view.position.moves(), view.game.history().len());
        Response::Command(Command::Seek(match action {
            Next => shown + 1,
            Previous => shown.saturating_sub(1),
            First => 0,
            Last => end,
            Play if !was_running => {
                self.pace.schedule(context.now);
                if shown == end { 0 } else { shown + 1 }
            }
            Review => return review_of(view.game),
            _ => return Response::Redraw,
        }))
    }

    fn observe(&mut self, context: &Context<'_>) {
        self.scene
            .observe(context.view, context.now, self.pace.animation(context));
        self.pace
            .due
            .take_if(|_| context.view.position == context.view.game.position());
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.scene
            .animation
            .as_ref()
            .map(|_| context.now + FRAME)
            .into_iter()
            .chain(self.pace.due)
            .min()
    }

    fn tick(&mut self, context: &Context<'_>) -> Response {
        if self.pace.due.is_none_or(|due| context.now < due) {
            return Response::Redraw;
        }
        self.pace.schedule(context.now);
        Response::Command(Command::Seek(context.view.position.moves() + 1))
    }

    fn is_racing(&self) -> bool {
        self.pace.is_racing()
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let Context { view, look, .. } = context;
        let state = self.pace.due.map_or("Replay, paused".into(), |_| {
            format!("Replay, speed {}", self.pace.name())
        });
        let ending = self
            .scene
            .outcome(view, look)
            .filter(|_| view.position.board().is_over());
        let banner = ending.unwrap_or(Banner::new(Style::new(), &[&state]));
        let words = [
            (Play, "play/pause"),
            (Review, "review"),
            (Previous, "back"),
            (Next, "on"),
            (Faster, "speed"),
            (Help, "help"),
            (Quit, "quit"),
        ];
        self.scene.draw(
            canvas,
            view,
            look,
            context.now,
            &context.footer(REPLAY_KEYS, Some(banner), &words),
        );
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "How to play a replay",
            introduction: "A replay shows a stored game, without the moves that were undone."
                .into(),
            notes: "Watching changes nothing.".into(),
        }
    }
}
