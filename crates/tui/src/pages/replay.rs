//! Shows a stored game move by move, with keys to play, pause and step through it.

use std::time::{Duration, Instant};

use ratatui_core::style::Style;
use twenty48_app::coach::Ask;
use twenty48_app::{Command, View};
use twenty48_core::Direction::{Down, Left, Right, Up};

use super::context::Context;
use super::keys::EVERYWHERE;
use super::pace::{self, Pace};
use super::page::{About, Page, Response, earlier};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Banner, Canvas, FRAME, Scene};

/// The pause before a replay's first move, which gives the player time to see the first board.
const START_DELAY: Duration = Duration::from_millis(500);

pub(super) const REPLAY_KEYS: Bindings = &[
    &[
        Binding::new(
            &[(Key::Char('p'), Play), (Key::Char(' '), Play)],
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
            pace: Pace::new(Some(now + START_DELAY)),
        }
    }
}

impl Page for ReplayPage {
    fn bindings(&self) -> Bindings {
        REPLAY_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        let view = context.view;
        // `Pace::act` stops the replay for most keys, which is how `Play` pauses it.
        let was_running = self.pace.due.is_some();
        self.scene.animation = None;
        if let Some(response) = self.pace.act(action, context.now) {
            return response;
        }
        let shown = view.position.moves();
        let end = view.game.history().len();
        let target = match action {
            Next => shown + 1,
            Previous => shown.saturating_sub(1),
            First => 0,
            Last => end,
            Play if !was_running => {
                self.pace.schedule(context.now);
                if shown == end { 0 } else { shown + 1 }
            }
            Review => return context.open(Ask::Review),
            _ => return Response::Redraw,
        };
        Response::Command(Command::Seek(target))
    }

    fn observe(&mut self, context: &Context<'_>) {
        self.scene
            .observe(context.view, context.now, self.pace.animation(context));
        let is_at_end = context.view.position == context.view.game.position();
        if is_at_end {
            self.pace.due = None;
        }
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        let next_frame = self.scene.animation.as_ref().map(|_| context.now + FRAME);
        earlier(next_frame, self.pace.due)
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
        let state = if self.pace.due.is_some() {
            format!("Replay, speed {}", self.pace.name())
        } else {
            "Replay, paused".into()
        };
        let banner = match self.scene.outcome(view, look) {
            Some(ending) if view.position.board().is_over() => ending,
            _ => Banner::new(Style::new(), &[&state]),
        };
        let words = [
            (Play, "play/pause"),
            (Review, "review"),
            (Next, "step"),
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
