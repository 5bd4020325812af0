//! Times the moves of autoplay and of a replay, at a speed that the player can change.

use std::time::{Duration, Instant};

use super::context::Context;
use super::page::Response;
use crate::input::{Action, Binding, Key};
use crate::widgets::ANIMATION;

/// The speeds to choose from, in moves a second. The last is so high that it sets no limit.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 1_000_000];
/// The index of the speed to start at. It is the fastest at which each move's animation is whole.
const FIRST_SPEED: usize = 3;
/// The index of the speed that sets no limit.
const TOP_SPEED: usize = SPEEDS.len() - 1;

pub(super) const BINDINGS: &[Binding] = &[Binding::new(
    &[
        (Key::Char('+'), Action::Faster),
        (Key::Char('='), Action::Faster),
        (Key::Char('-'), Action::Slower),
    ],
    "faster, slower",
)];

pub(super) struct Pace {
    /// An index into [`SPEEDS`].
    speed: usize,
    /// When the next move is due. It is `None` while the moves are stopped.
    pub(super) due: Option<Instant>,
}

impl Pace {
    pub(super) fn new(due: Option<Instant>) -> Self {
        Self {
            speed: FIRST_SPEED,
            due,
        }
    }

    /// Changes the speed if `action` asks for that, and returns the response to it.
    ///
    /// Any other action returns `None`, and stops the moves unless it only changes the theme.
    pub(super) fn act(&mut self, action: Action, now: Instant) -> Option<Response> {
        self.speed = match action {
            Action::Faster => (self.speed + 1).min(TOP_SPEED),
            Action::Slower => self.speed.saturating_sub(1),
            Action::Theme => return None,
            _ => {
                self.due = None;
                return None;
            }
        };
        let Some(due) = self.due else {
            return Some(Response::Note(format!("Speed: {}", self.name())));
        };
        // A higher speed takes effect at once, without waiting out the old interval.
        self.due = Some(due.min(now + self.interval()));
        Some(Response::Redraw)
    }

    /// Makes the next move due one interval from `now`, which starts the moves if they are stopped.
    pub(super) fn schedule(&mut self, now: Instant) {
        self.due = Some(now + self.interval());
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed]
    }

    /// Returns how long the animation of a move may take, or `None` if there is to be none.
    pub(super) fn animation(&self, context: &Context<'_>) -> Option<Duration> {
        if !context.look.animate || context.hurried {
            return None;
        }
        if self.due.is_none() {
            return Some(ANIMATION);
        }
        Some(self.interval().min(ANIMATION))
    }

    /// Returns the speed as the player sees it, such as `8/s` or `max`.
    pub(super) fn name(&self) -> String {
        if self.speed == TOP_SPEED {
            "max".into()
        } else {
            format!("{}/s", SPEEDS[self.speed])
        }
    }

    /// Returns whether moves are being made as fast as possible.
    pub(super) fn is_racing(&self) -> bool {
        self.due.is_some() && self.speed == TOP_SPEED
    }
}
