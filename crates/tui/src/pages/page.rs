//! What a page is: a plain value that is handed an action or the time, and says what to do.

use std::time::Instant;

use ratatui_core::layout::Rect;
use twenty48_app::{Command, GameId, View};
use twenty48_core::{Board, Game};

use crate::input::{Action, Binding, Key, Keymap, Table};
use crate::job::Waker;
use crate::style::Appearance;
use crate::widgets::{Banner, Canvas, Footer};

/// The keys of every page.
pub(super) const EVERYWHERE: &[Binding] = &[
    Binding(&[(Key::Char('t'), Action::Theme)], "next theme"),
    Binding(&[(Key::Char('?'), Action::Help)], "this help"),
    Binding(&[(Key::Ctrl('l'), Action::Repaint)], "repaint the screen"),
    Binding(&[(Key::Char('q'), Action::Quit), (Key::Ctrl('c'), Action::Quit)], "quit"),
];
pub(super) const BACK: &[Binding] = &[Binding(&[(Key::Esc, Action::Back)], "back")];

pub(super) trait Page: Send {
    fn bindings(&self) -> Table;

    /// Answers one of its own bindings. The others come here first too, as they may stop something.
    fn act(&mut self, action: Action, context: &Context<'_>) -> Response;

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>);

    /// The title of its help, and the paragraphs before and after the keys.
    fn about(&self, view: &View<'_>) -> [String; 3];

    /// Takes in what the last command did.
    fn observe(&mut self, _: &Context<'_>) {}

    /// When it wants a `tick`, if no job ends before. Here, `now` is the time of the last frame.
    fn due(&self, _: &Context<'_>) -> Option<Instant> {
        None
    }

    fn tick(&mut self, _: &Context<'_>) -> Response {
        Response::Redraw
    }

    /// Whether it changes faster than anyone can watch, so that frames may be left out.
    fn is_racing(&self) -> bool {
        false
    }
}

pub(crate) enum Response {
    Redraw,
    /// Hand this to the game.
    Command(Command),
    Quit,
    Repaint,
    Suspend,
    // The stack answers the rest.
    Note(String),
    /// Do the second if the player says yes to the first.
    Ask(Banner, Box<Response>),
    Review(Box<Game>),
    Games,
    Practise(Board),
    Resume(GameId),
    Back,
}

pub(super) struct Context<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) look: &'a Appearance,
    pub(super) keymap: &'a Keymap,
    pub(super) waker: &'a Waker,
    pub(super) now: Instant,
    /// Whether keys come faster than frames are drawn.
    pub(super) hurried: bool,
    pub(super) note: Option<&'a str>,
    /// What takes the place of the page's own footer.
    pub(super) question: Option<&'a Footer>,
}

impl Context<'_> {
    /// A footer that reminds of these actions, each with its word.
    pub(super) fn footer(
        &self,
        table: Table,
        banner: Option<Banner>,
        words: &[(Action, &str)],
    ) -> Footer {
        self.question.cloned().unwrap_or_else(|| Footer {
            note: self.note.map(String::from),
            banner,
            keys: self.keymap.reminders(table, words),
            keys_in_banner: false,
        })
    }

    /// Draws the title bar and the footer of a page with no game on it, and returns the room between.
    pub(super) fn frame(
        &self,
        canvas: &mut Canvas,
        [title, status]: [&str; 2],
        footer: &Footer,
    ) -> Rect {
        let window = canvas.area();
        let (width, height) = (window.width.min(110), window.height.min(38));
        let area =
            Rect::new((window.width - width) / 2, (window.height - height) / 2, width, height);
        let bar = Rect { height: 1, ..area };
        canvas.fill_rows(bar, self.look.palette.accent);
        canvas.line(bar, &format!(" {title}   {status}"), self.look.palette.accent);
        footer.draw(canvas, Rect { y: area.bottom() - 2, height: 2, ..area }, 0);
        Rect::new(area.x + 1, area.y + 1, width - 2, height - 3)
    }
}

/// Opens the review of `game`, if it has a move.
pub(super) fn review_of(game: &Game) -> Response {
    match game.history() {
        [] => Response::Note("Nothing to review yet".into()),
        _ => Response::Review(game.clone().into()),
    }
}
