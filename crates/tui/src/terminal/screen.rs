//! The one wait of a full-screen front-end: for a key, a signal, a job or the next frame.

use std::io;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use twenty48_app::{Command, Saving, View};

use super::keys::Message;
use super::modes::Modes;
use crate::input::Swipe;
use crate::pages::{Response, Stack};
use crate::style::{Paint, changes};

/// While moves come faster than anyone can watch, frames are this far apart.
const BUSY_FRAME: Duration = Duration::from_millis(25);
/// A burst of resizes is drawn once it pauses for this long, or has gone on for the second.
const RESIZING: [Duration; 2] = [Duration::from_millis(30), Duration::from_millis(500)];
/// How often an idle game makes sure that it is still on disk.
const SAVE_CHECK: Duration = Duration::from_secs(1);
/// More than any layout can use.
const MAX_WINDOW: (u16, u16) = (600, 200);
/// Serial lines and some containers report a size of nothing.
const UNKNOWN_WINDOW: (u16, u16) = (80, 24);

/// What a front-end should do after [`Screen::wait`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Paint a [`frame`](Screen::frame), then wait again.
    Redraw,
    /// Hand this to the game.
    Command(Command),
    /// End the game.
    Quit,
}

/// The state of a full-screen front-end.
pub struct Screen {
    pages: Stack,
    swipe: Swipe,
    #[cfg_attr(
        not(unix),
        expect(dead_code, reason = "only signals and job control use it")
    )]
    modes: Modes,
    messages: Receiver<Message>,
    peeked: Option<Message>,
    /// What the terminal shows; empty if that is unknown.
    shown: Buffer,
    painted_at: Instant,
    saved_at: Instant,
    /// Whether a frame was skipped, and so one is owed.
    behind: bool,
}

impl Screen {
    pub(crate) fn new(pages: Stack, modes: Modes, messages: Receiver<Message>) -> Self {
        let (swipe, shown, now) = (Swipe::default(), Buffer::default(), Instant::now());
        Self {
            pages,
            swipe,
            modes,
            messages,
            peeked: None,
            shown,
            painted_at: now,
            saved_at: now,
            behind: false,
        }
    }

    /// Takes in what the last command did. To be called once for each, from `Renderer::render`.
    pub fn observe(&mut self, view: &View<'_>) {
        self.saved_at = Instant::now();
        self.pages.observe(view, self.saved_at, self.behind);
    }

    /// What to paint in a window of `(columns, rows)`. Nothing, while keys are queueing.
    pub fn frame(&mut self, view: &View<'_>, window: (u16, u16)) -> Vec<Paint<'_>> {
        let now = Instant::now();
        self.peeked = self.peeked.take().or_else(|| self.messages.try_recv().ok());
        let busy = matches!(self.peeked, Some(Message::Key(_))) || self.pages.is_racing();
        self.behind = busy && now < self.painted_at + BUSY_FRAME && !self.shown.area.is_empty();
        if self.behind {
            return Vec::new();
        }
        self.painted_at = now;

        let (width, height) = if window == (0, 0) {
            UNKNOWN_WINDOW
        } else {
            window
        };
        let area = Rect::new(0, 0, width.min(MAX_WINDOW.0), height.min(MAX_WINDOW.1));
        let old = std::mem::replace(&mut self.shown, self.pages.draw(area, view, now));
        if old.area == area {
            changes(&old, &self.shown)
        } else {
            [
                vec![Paint::Reset, Paint::Clear],
                changes(&Buffer::empty(area), &self.shown),
            ]
            .concat()
        }
    }

    /// The whole of `Input::read`: waits for a command, and has `paint` send each frame until then.
    pub fn read(
        &mut self,
        view: &View<'_>,
        mut paint: impl FnMut(&mut Self, &View<'_>) -> io::Result<()>,
    ) -> io::Result<Option<Command>> {
        loop {
            match self.wait(view)? {
                Step::Redraw => paint(self, view)?,
                Step::Command(command) => return Ok(Some(command)),
                Step::Quit => return Ok(None),
            }
        }
    }

    /// Waits until there is something to do.
    pub fn wait(&mut self, view: &View<'_>) -> io::Result<Step> {
        let save_check = (*view.saving != Saving::Off).then_some(self.saved_at + SAVE_CHECK);
        loop {
            let owed = self.painted_at
                + if self.pages.is_racing() {
                    BUSY_FRAME
                } else {
                    Duration::ZERO
                };
            let deadlines = [
                self.behind.then_some(owed),
                self.pages.due(view, self.painted_at),
                save_check,
            ];
            let message = self.receive(deadlines.into_iter().flatten().min());
            let now = Instant::now();
            let response = match message {
                None if save_check.is_some_and(|due| due <= now) => {
                    Response::Command(Command::Save)
                }
                None | Some(Message::JobEnded) => self.pages.tick(view, now),
                Some(Message::Key(key)) => {
                    match self
                        .swipe
                        .translate(key)
                        .and_then(|key| self.pages.press(key, view, now))
                    {
                        Some(response) => response,
                        None => continue,
                    }
                }
                Some(Message::InputEnded(result)) => result.map(|()| Response::Quit)?,
                Some(Message::Resized) => self.sit_out_resizing(now),
                #[cfg(unix)]
                Some(Message::Signal(signal)) => {
                    super::unix::obey(signal, self.modes).map(|()| Response::Repaint)?
                }
            };
            match response {
                Response::Command(command) => return Ok(Step::Command(command)),
                Response::Quit => return Ok(Step::Quit),
                #[cfg(unix)]
                Response::Suspend => super::unix::suspend(self.modes)?,
                Response::Repaint => {}
                _ => return Ok(Step::Redraw),
            }
            // Each case that comes here may have spoilt what the terminal shows.
            self.shown = Buffer::default();
            return Ok(Step::Redraw);
        }
    }

    fn sit_out_resizing(&mut self, since: Instant) -> Response {
        let [pause, longest] = RESIZING;
        loop {
            self.peeked = self.receive(Some(Instant::now() + pause));
            if self
                .peeked
                .take_if(|message| matches!(message, Message::Resized))
                .is_none()
                || since.elapsed() > longest
            {
                return Response::Repaint;
            }
        }
    }

    /// A message that is waiting comes before a deadline that has passed.
    fn receive(&mut self, deadline: Option<Instant>) -> Option<Message> {
        self.peeked.take().or_else(|| match deadline {
            Some(at) => self
                .messages
                .recv_timeout(at.saturating_duration_since(Instant::now()))
                .ok(),
            None => self.messages.recv().ok(),
        })
    }
}
