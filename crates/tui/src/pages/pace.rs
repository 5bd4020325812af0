//! How fast autoplay and a replay run.

use std::time::{Duration, Instant};

use super::page::{Context, Response};
use crate::input::{Action, Binding, Key};
use crate::widgets::ANIMATION;

/// Moves a second. The last stands for no limit.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 1_000_000];

pub(super) const BINDINGS: &[Binding] = &[Binding::new(
    &[
        (Key::Char('+'), Action::Faster),
        (Key::Char('='), Action::Faster),
        (Key::Char('-'), Action::Slower),
    ],
    "faster, slower",
)];

pub(super) struct Pace {
    speed: usize,
    /// When the next move is due, while it runs.
    pub(super) due: Option<Instant>,
}

impl Pace {
    pub(super) fn new(due: Option<Instant>) -> Self {
        Self { speed: 3, due }
    }

    /// Changes the speed, if `action` asks for that. Nearly any other key stops the run.
    pub(super) fn act(&mut self, action: Action, now: Instant) -> Option<Response> {
        self.speed = match action {
            Action::Faster => (self.speed + 1).min(SPEEDS.len() - 1),
            Action::Slower => self.speed.saturating_sub(1),
            Action::Theme => return None,
            _ => {
                self.due = None;
                return None;
            }
        };
        self.due = self.due.map(|due| due.min(now + self.interval()));
        Some(if self.due.is_some() {
            Response::Redraw
        } else {
            Response::Note(format!("Speed: {}", self.name()))
        })
    }

    /// Runs on, with the next move one interval from `now`.
    pub(super) fn schedule(&mut self, now: Instant) {
        self.due = Some(now + self.interval());
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed]
    }

    /// How long a move may take to slide.
    pub(super) fn animation(&self, context: &Context<'_>) -> Option<Duration> {
        let length = self
            .due
            .map_or(ANIMATION, |_| self.interval().min(ANIMATION));
        (context.look.animate && !context.hurried).then_some(length)
    }

    pub(super) fn name(&self) -> String {
        if self.speed == SPEEDS.len() - 1 {
            "max".into()
        } else {
            format!("{}/s", SPEEDS[self.speed])
        }
    }

    pub(super) fn is_racing(&self) -> bool {
        self.due.is_some() && self.speed == SPEEDS.len() - 1
    }
}
