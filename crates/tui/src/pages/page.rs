//! What a page is: a plain value that is handed an action or the time, and says what to do.
//!
//! The open pages lie on a `Stack`, which talks to the one on top. The `Screen` runs the event loop
//! around that stack.

use std::time::Instant;

use twenty48_app::coach::{Ask, Tutor};
use twenty48_app::{Command, View};

use super::context::Context;
use super::tour::Tour;
use crate::input::{Action, Bindings};
use crate::widgets::{Banner, Canvas};

pub(super) trait Page: Send {
    /// Returns the page's one table of keys, which also feeds its footer and its help.
    fn bindings(&self) -> Bindings;

    /// Answers a key. Keys that the stack handles, such as help, come here first too, because they
    /// may have to stop something.
    fn act(&mut self, action: Action, context: &Context<'_>) -> Response;

    /// Draws the page. This never starts any work.
    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>);

    /// Returns the text of the page's help.
    fn about(&self, view: &View<'_>) -> About;

    /// Returns when the prompt came up that `action` would answer, if only a player who has seen it
    /// may do so. A key that was typed ahead of it, or is held down, is then dropped.
    fn prompt_since(&self, _: Action) -> Option<Instant> {
        None
    }

    /// Brings the page up to date after the page above it has closed.
    fn come_back(&mut self, _: &Context<'_>) {}

    /// Updates the page with what the last command did to the game.
    fn observe(&mut self, _: &Context<'_>) {}

    /// Returns when the page wants its next `tick`. In this call, `Context::now` is the time of the
    /// last frame.
    fn due(&self, _: &Context<'_>) -> Option<Instant> {
        None
    }

    /// Starts background work and collects its results. It is called at the time that `due` gave,
    /// and when a job ends.
    fn tick(&mut self, _: &Context<'_>) -> Response {
        Response::Redraw
    }

    /// Returns whether the page changes faster than anyone can watch, so frames may be skipped.
    fn is_racing(&self) -> bool {
        false
    }
}

/// The text of a page's help.
#[derive(Clone)]
pub(super) struct About {
    pub(super) title: &'static str,
    /// The paragraph above the list of keys.
    pub(super) introduction: String,
    /// The paragraph below the list of keys.
    pub(super) notes: String,
}

/// What a page wants done. The screen carries out the first five, and the stack the rest.
pub(crate) enum Response {
    Redraw,
    /// Hand this command to the game.
    Command(Command),
    Quit,
    Repaint,
    Suspend,
    /// Show this remark until the next key.
    Note(String),
    /// Ask a question, and do `if_yes` if the player agrees.
    Question {
        question: Banner,
        if_yes: Box<Response>,
    },
    /// Give this action to the page again, now that the player has agreed to it.
    Confirmed(Action),
    Open(NextPage),
    /// Close this page, and open another.
    Replace(NextPage),
    /// Close every page but the game, and hand this command to it.
    Switch(Command),
    Back,
}

impl Response {
    /// Opens the page that sends `ask` to a clone of `tutor`.
    pub(super) fn ask(tutor: &Tutor, ask: Ask) -> Self {
        Self::Open(NextPage::Coach(tutor.clone().into(), ask))
    }

    pub(super) fn nothing_to_review() -> Self {
        Self::Note("Nothing to review yet".into())
    }
}

/// A page to open.
pub(crate) enum NextPage {
    /// The page that sends this request to this tutor, and shows the reply.
    Coach(Box<Tutor>, Ask),
    Mistakes(Box<Tour>),
    Course,
    Games,
    Menu,
}

/// Returns the earlier of two deadlines, either of which may be missing.
pub(super) fn earlier(one: Option<Instant>, other: Option<Instant>) -> Option<Instant> {
    one.into_iter().chain(other).min()
}
