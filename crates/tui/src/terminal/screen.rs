//! The event loop of a full-screen front-end, which decides what to draw and when.
//!
//! [`Screen::read`] sleeps until a message comes or a deadline passes, and lets the open page
//! respond, until there is a command for the game. [`Screen::frame`] draws the page into a buffer,
//! and returns only what differs from the frame before.

use std::io;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Rect, Size};
use twenty48_app::{Command, Saving, View};

use super::keys::Message;
use super::modes::Modes;
use crate::input::{Intent, Press, REPEAT_INTERVAL, Swipe};
use crate::pages::{Response, Stack};
use crate::style::{Paint, changes};

/// The time between frames while moves come faster than anyone can watch. Drawing every one of
/// those moves would only slow them down.
const BUSY_FRAME_INTERVAL: Duration = Duration::from_millis(25);
/// Dragging a window's edge sends a burst of resizes. The screen is redrawn once the burst pauses
/// for this long.
const RESIZE_PAUSE: Duration = Duration::from_millis(30);
/// During a burst of resizes that does not pause, the screen is still redrawn this often.
const LONGEST_RESIZE_WAIT: Duration = Duration::from_millis(500);
/// How often an idle game checks that its file is still on disk.
const SAVE_CHECK_INTERVAL: Duration = Duration::from_secs(1);
/// The largest area that is drawn in. No layout needs more, and the limit keeps the buffers small.
const MAX_WINDOW: Size = Size::new(600, 200);
/// The size assumed for a terminal that reports 0x0, as serial lines and some containers do.
const DEFAULT_WINDOW: Size = Size::new(80, 24);

/// The state of a full-screen front-end: its open pages, its input and what the terminal shows.
pub struct Screen {
    pages: Stack,
    swipe: Swipe,
    last_press: Option<Press>,
    #[cfg_attr(
        not(unix),
        expect(dead_code, reason = "only signals and job control use it")
    )]
    modes: Modes,
    messages: Receiver<Message>,
    /// A message that has been taken from the channel, but not yet handled.
    peeked: Option<Message>,
    /// What the terminal shows. It is empty if that is unknown, which forces a full repaint.
    shown: Buffer,
    /// When the last frame was painted.
    painted_at: Instant,
    /// When the last command was carried out, which also saved the game.
    saved_at: Instant,
    /// Whether the last frame was skipped, so that the terminal is out of date.
    frame_skipped: bool,
}

impl Screen {
    pub(crate) fn new(pages: Stack, modes: Modes, messages: Receiver<Message>) -> Self {
        let now = Instant::now();
        Self {
            pages,
            swipe: Swipe::default(),
            last_press: None,
            modes,
            messages,
            peeked: None,
            shown: Buffer::default(),
            painted_at: now,
            saved_at: now,
            frame_skipped: false,
        }
    }

    /// Tells the pages what the last command did. Call it once in each `Renderer::render`.
    pub fn observe(&mut self, view: &View<'_>) {
        self.saved_at = Instant::now();
        self.pages.observe(view, self.saved_at, self.frame_skipped);
    }

    /// Returns what to paint to bring a window of `(columns, rows)` up to date.
    ///
    /// While keys or autoplay come faster than anyone can watch, most frames are skipped, and the
    /// result is then empty. [`read`](Self::read) asks for the missing frame later.
    pub fn frame(&mut self, view: &View<'_>, window: (u16, u16)) -> Vec<Paint<'_>> {
        let now = Instant::now();
        self.frame_skipped = self.should_skip_frame(now);
        if self.frame_skipped {
            return Vec::new();
        }
        self.painted_at = now;

        let area = drawing_area(window.into());
        let drawn = self.pages.draw(area, view, now);
        let previous = std::mem::replace(&mut self.shown, drawn);
        if previous.area == area {
            return changes(&previous, &self.shown);
        }
        let mut paints = vec![Paint::Reset, Paint::Clear];
        paints.extend(changes(&Buffer::empty(area), &self.shown));
        paints
    }

    /// Returns whether more moves are coming at once, and a frame was painted only a moment ago.
    fn should_skip_frame(&mut self, now: Instant) -> bool {
        if self.peeked.is_none() {
            self.peeked = self.messages.try_recv().ok();
        }
        let is_busy = matches!(self.peeked, Some(Message::Key(_))) || self.pages.is_racing();
        let needs_full_repaint = self.shown.area.is_empty();
        is_busy && !needs_full_repaint && now < self.painted_at + BUSY_FRAME_INTERVAL
    }

    /// Waits for the next command, and calls `paint` for each frame that is due until then.
    /// Returns `None` when the program should end.
    ///
    /// A front-end can implement `Input::read` as one call to this.
    pub fn read(
        &mut self,
        view: &View<'_>,
        mut paint: impl FnMut(&mut Self, &View<'_>) -> io::Result<()>,
    ) -> io::Result<Option<Command>> {
        loop {
            match self.next_response(view)? {
                Response::Command(command) => return Ok(Some(command)),
                Response::Quit => return Ok(None),
                Response::Repaint => self.shown = Buffer::default(),
                #[cfg(unix)]
                Response::Suspend => {
                    super::unix::suspend(self.modes)?;
                    self.shown = Buffer::default();
                }
                _ => {}
            }
            paint(self, view)?;
        }
    }

    /// Handles messages and deadlines until one of them calls for a response.
    fn next_response(&mut self, view: &View<'_>) -> io::Result<Response> {
        loop {
            let message = self.receive(self.next_deadline(view));
            let now = Instant::now();
            let response = match message {
                // No message means that a deadline has passed.
                None if self.save_check_due(view).is_some_and(|due| due <= now) => {
                    Response::Command(Command::Save)
                }
                None | Some(Message::JobEnded) => self.pages.tick(view, now),
                Some(Message::Key(press)) => match self.press(press, view, now) {
                    Some(response) => response,
                    None => continue,
                },
                Some(Message::InputEnded(Ok(()))) => Response::Quit,
                Some(Message::InputEnded(Err(error))) => return Err(error),
                Some(Message::Resized) => {
                    self.skip_further_resizes(now);
                    Response::Repaint
                }
                #[cfg(unix)]
                Some(Message::Signal(signal)) => {
                    super::unix::handle_signal(signal, self.modes)?;
                    Response::Repaint
                }
            };
            return Ok(response);
        }
    }

    /// Gives a key to the open page. Returns `None` if the key means nothing there.
    fn press(&mut self, press: Press, view: &View<'_>, now: Instant) -> Option<Response> {
        let press = self.swipe.translate(press)?;
        let previous = self.last_press.replace(press);
        let prompted_at = self.pages.prompt_since(press.key);
        match prompted_at.map(|time| Intent::of(press, previous, time)) {
            Some(Intent::TypedAhead) => None,
            Some(Intent::PerhapsHeld) if self.is_repeated(press) => None,
            _ => self.pages.press(press, view, now),
        }
    }

    /// Waits a moment, and returns whether the same key comes again. Any key stays next in line.
    fn is_repeated(&mut self, press: Press) -> bool {
        let deadline = press.began + REPEAT_INTERVAL;
        // A page that waits for a job also polls it, so the news of a job's end can be dropped.
        self.peeked = std::iter::from_fn(|| self.receive(Some(deadline)))
            .find(|message| !matches!(message, Message::JobEnded));
        matches!(self.peeked, Some(Message::Key(next)) if next.key == press.key && next.began < deadline)
    }

    /// Returns when the screen must wake up even if no message comes.
    fn next_deadline(&self, view: &View<'_>) -> Option<Instant> {
        let deadlines = [
            self.skipped_frame_due(),
            self.pages.due(view, self.painted_at),
            self.save_check_due(view),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// Returns when to make up for a skipped frame. After a burst of keys, that is at once.
    fn skipped_frame_due(&self) -> Option<Instant> {
        if !self.frame_skipped {
            None
        } else if self.pages.is_racing() {
            Some(self.painted_at + BUSY_FRAME_INTERVAL)
        } else {
            Some(self.painted_at)
        }
    }

    /// Returns when to check the game's file next, or `None` if the game is not being saved.
    fn save_check_due(&self, view: &View<'_>) -> Option<Instant> {
        if *view.saving == Saving::Off {
            return None;
        }
        Some(self.saved_at + SAVE_CHECK_INTERVAL)
    }

    /// Drops the rest of a burst of resizes that began at `start`, so that the screen is redrawn
    /// only once.
    fn skip_further_resizes(&mut self, start: Instant) {
        loop {
            let message = self.receive(Some(Instant::now() + RESIZE_PAUSE));
            if !matches!(message, Some(Message::Resized)) {
                self.peeked = message;
                return;
            }
            if start.elapsed() > LONGEST_RESIZE_WAIT {
                return;
            }
        }
    }

    /// Returns the next message, or `None` if `deadline` comes first. A message that is already
    /// waiting is returned even if the deadline has passed.
    fn receive(&mut self, deadline: Option<Instant>) -> Option<Message> {
        if let Some(message) = self.peeked.take() {
            return Some(message);
        }
        let Some(deadline) = deadline else {
            return self.messages.recv().ok();
        };
        let timeout = deadline.saturating_duration_since(Instant::now());
        self.messages.recv_timeout(timeout).ok()
    }
}

/// Returns the area to draw in, for a terminal that reports the size `window`.
fn drawing_area(window: Size) -> Rect {
    let size = if window == Size::ZERO {
        DEFAULT_WINDOW
    } else {
        window
    };
    let width = size.width.min(MAX_WINDOW.width);
    let height = size.height.min(MAX_WINDOW.height);
    Rect::new(0, 0, width, height)
}
