//! The one wait of a full-screen front-end: for a key, a signal, the solver or the next frame.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::Rect;
use twenty48_app::{Command, View};
use twenty48_core::{Board, Direction};

use crate::keymap::{Action, Key, Keymap};
use crate::paint::{self, Paint};
use crate::terminal::Modes;
use crate::thinker::Thinker;
use crate::ui::{Mode, Ui};
use crate::{animation, draw};

/// While moves come faster than anyone can watch, frames are this far apart.
const BUSY_FRAME: Duration = Duration::from_millis(25);
/// More than any layout can use.
const MAX_WINDOW: (u16, u16) = (600, 200);
/// Serial lines and some containers report a size of nothing.
const UNKNOWN_WINDOW: (u16, u16) = (80, 24);

pub(crate) enum Message {
    Key(Key),
    Resized,
    Answer(Board, Direction),
    InputEnded(io::Result<()>),
    #[cfg(unix)]
    Signal(i32),
}

/// Where a [`Terminal`](crate::Terminal) sends its input.
#[derive(Clone)]
pub struct Keys(pub(crate) Sender<Message>);

impl Keys {
    /// Passes on a key.
    pub fn send(&self, key: Key) {
        self.post(Message::Key(key));
    }

    /// Tells of a new window size. On Unix there is no need to.
    pub fn resized(&self) {
        self.post(Message::Resized);
    }

    /// Tells that the terminal has gone, which ends the game.
    pub fn hung_up(&self) {
        self.post(Message::InputEnded(Ok(())));
    }

    pub(crate) fn post(&self, message: Message) {
        // The screen is gone only when the program is ending.
        let _ = self.0.send(message);
    }
}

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
    ui: Ui,
    keymap: Keymap,
    thinker: Thinker,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only signals and job control use it"))]
    modes: Modes,
    messages: Receiver<Message>,
    peeked: Option<Message>,
    /// What the terminal shows; empty if that is unknown.
    shown: Buffer,
    painted_at: Instant,
    /// Whether a frame was skipped, and so one is owed.
    behind: bool,
}

impl Screen {
    pub(crate) fn new(ui: Ui, modes: Modes) -> (Self, Keys) {
        let (sender, messages) = mpsc::channel();
        let screen = Self {
            ui,
            keymap: Keymap::default(),
            thinker: Thinker::new(sender.clone()),
            modes,
            messages,
            peeked: None,
            shown: Buffer::default(),
            painted_at: Instant::now(),
            behind: false,
        };
        (screen, Keys(sender))
    }

    /// Takes in what the last command did. To be called once for each, from `Renderer::render`.
    pub fn observe(&mut self, view: &View<'_>) {
        self.ui.observe(view, Instant::now());
        if self.behind {
            self.ui.animation = None;
        }
    }

    /// What to paint in a window of `(columns, rows)`. Nothing, while keys are queueing.
    pub fn frame(&mut self, view: &View<'_>, window: (u16, u16)) -> Vec<Paint<'_>> {
        let now = Instant::now();
        self.peeked = self.peeked.take().or_else(|| self.messages.try_recv().ok());
        let busy = matches!(self.peeked, Some(Message::Key(_))) || self.is_racing();
        self.behind = busy && now < self.painted_at + BUSY_FRAME && !self.shown.area.is_empty();
        if self.behind {
            return Vec::new();
        }
        self.painted_at = now;
        self.ui.animation.take_if(|animation| animation.phase(now).is_none());

        let (width, height) = if window == (0, 0) { UNKNOWN_WINDOW } else { window };
        let area = Rect::new(0, 0, width.min(MAX_WINDOW.0), height.min(MAX_WINDOW.1));
        let old = std::mem::replace(&mut self.shown, draw::frame(area, &mut self.ui, view, now));
        if old.area == area {
            paint::changes(&old, &self.shown)
        } else {
            [vec![Paint::Reset, Paint::Clear], paint::changes(&Buffer::empty(area), &self.shown)]
                .concat()
        }
    }

    /// Waits until there is something to do. With nothing moving, it sets no deadline.
    pub fn wait(&mut self, view: &View<'_>) -> io::Result<Step> {
        loop {
            self.thinker.think_about(self.ui.question(view), view.effort);
            let scheduled = self.ui.scheduled(view);
            let deadline = self.next_frame().into_iter().chain(scheduled.map(|next| next.0)).min();
            let Some(message) = self.receive(deadline) else {
                let now = Instant::now();
                let Some((_, command)) = scheduled.filter(|next| next.0 <= now) else {
                    return Ok(Step::Redraw);
                };
                self.ui.reschedule(now);
                return Ok(Step::Command(command));
            };
            match message {
                Message::Key(key) => match self.keymap.action(key) {
                    None => continue,
                    Some(Action::Repaint) => {}
                    Some(Action::Suspend) => {
                        #[cfg(unix)]
                        crate::unix::suspend(self.modes)?;
                    }
                    Some(action) => return Ok(self.ui.act(action, view, Instant::now())),
                },
                Message::Answer(board, direction) => {
                    self.ui.take_answer(board, direction);
                    if self.ui.mode == Mode::Hinting {
                        return Ok(Step::Redraw);
                    }
                    continue;
                }
                Message::InputEnded(result) => return result.map(|()| Step::Quit),
                Message::Resized => {}
                #[cfg(unix)]
                Message::Signal(signal) => crate::unix::obey(signal, self.modes)?,
            }
            // Each case that comes here may have spoilt what the terminal shows.
            self.shown = Buffer::default();
            return Ok(Step::Redraw);
        }
    }

    fn is_racing(&self) -> bool {
        matches!(self.ui.mode, Mode::Running(_)) && self.ui.is_flat_out()
    }

    fn next_frame(&self) -> Option<Instant> {
        match (self.behind, self.is_racing()) {
            (true, true) => Some(self.painted_at + BUSY_FRAME),
            (true, false) => Some(self.painted_at),
            (false, _) => self.ui.animation.as_ref().map(|_| self.painted_at + animation::FRAME),
        }
    }

    /// A message that is waiting comes before a deadline that has passed.
    fn receive(&mut self, deadline: Option<Instant>) -> Option<Message> {
        self.peeked.take().or_else(|| match deadline {
            Some(at) => {
                self.messages.recv_timeout(at.saturating_duration_since(Instant::now())).ok()
            }
            None => self.messages.recv().ok(),
        })
    }
}
