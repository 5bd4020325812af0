//! What a page is: a plain value that is handed an action or the time, and says what to do.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::{Command, View, percent};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Game};
use twenty48_solver::{Analysis, Level};

use crate::input::{Action, Binding, Bindings, Key, Keymap};
use crate::job::Waker;
use crate::style::Appearance;
use crate::widgets::{Banner, Canvas, Footer};

/// The keys of every page.
pub(super) const EVERYWHERE: &[Binding] = &[
    Binding(&[(Key::Char('t'), Action::Theme)], "next theme"),
    Binding(&[(Key::Char('?'), Action::Help)], "this help"),
    Binding(&[(Key::Ctrl('l'), Action::Repaint)], "repaint the screen"),
    Binding(
        &[
            (Key::Char('q'), Action::Quit),
            (Key::Ctrl('c'), Action::Quit),
        ],
        "quit",
    ),
];
pub(super) const BACK: &[Binding] = &[Binding(&[(Key::Esc, Action::Back)], "back")];
pub(super) const MOVES: Binding = Binding(
    &[
        (Key::Arrow(Up), Action::Move(Up)),
        (Key::Arrow(Left), Action::Move(Left)),
        (Key::Arrow(Down), Action::Move(Down)),
        (Key::Arrow(Right), Action::Move(Right)),
    ],
    "move; so does a mouse drag",
);
pub(super) const UNDO: Binding = Binding(
    &[
        (Key::Char('u'), Action::Undo),
        (Key::Backspace, Action::Undo),
    ],
    "undo",
);
pub(super) const HINT: Binding = Binding(
    &[(Key::Char(' '), Action::Hint)],
    "hint, with the risk of each move",
);
pub(super) const ZOOM: Binding = Binding(
    &[(Key::Char(' '), Action::Zoom)],
    "show each board alone, and large",
);
pub(super) const DRILL: Binding = Binding(
    &[(Key::Char('m'), Action::Drill)],
    "a drill of your mistakes",
);
pub(super) const MENU: Binding = Binding(
    &[(Key::Char('n'), Action::Menu)],
    "the daily game, or another size",
);

/// The most columns and rows that a page takes: one of text, and one with boards on it.
pub(super) const FOR_TEXT: (u16, u16) = (110, 38);
pub(super) const FOR_BOARDS: (u16, u16) = (250, 70);

pub(super) trait Page: Send {
    fn bindings(&self) -> Bindings;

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
    Menu,
    /// From each of these boards in turn.
    Practise(Vec<Board>, Level),
    /// Of this game first, if there is one.
    Drill(Option<Box<Game>>),
    /// Close every page but the game, and hand this to it.
    Switch(Command),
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
        table: Bindings,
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

    /// Draws the title bar and the footer of a page with no game in play. `draw` gets the room between.
    pub(super) fn frame(
        &self,
        canvas: &mut Canvas,
        (most_columns, most_rows): (u16, u16),
        [title, status]: [&str; 2],
        footer: &Footer,
        draw: impl FnOnce(&mut Canvas, Rect),
    ) {
        let window = canvas.area();
        let (width, height) = (window.width.min(most_columns), window.height.min(most_rows));
        let area = Rect::new(
            (window.width - width) / 2,
            (window.height - height) / 2,
            width,
            height,
        );
        let bar = Rect { height: 1, ..area };
        canvas.fill_rows(bar, self.look.palette.accent);
        // Whole sentences, as far as they fit.
        let line = status
            .split_inclusive(". ")
            .fold(format!(" {title}   "), |line, sentence| {
                if line.len() + sentence.trim_end().len() <= width.into() {
                    line + sentence
                } else {
                    line
                }
            });
        canvas.line(bar, &line, self.look.palette.accent);
        draw(
            canvas,
            Rect::new(area.x + 1, area.y + 1, width - 2, height - 3),
        );
        footer.draw(
            canvas,
            Rect {
                y: area.bottom() - 2,
                height: 2,
                ..area
            },
            0,
        );
    }
}

/// The hint, with each move's risk as far as there is room.
pub(super) fn hint(analysis: Option<&Analysis>, look: &Appearance) -> Banner {
    let Some((analysis, best)) = analysis.and_then(|it| Some((it, it.best()?))) else {
        return Banner::new(Style::new(), &["Thinking..."]);
    };
    let risks = |name: &dyn Fn(Direction) -> &'static str| {
        analysis
            .risks()
            .map(|(way, risk)| format!("{} {}", name(way), percent(risk)))
            .collect::<Vec<_>>()
            .join("  ")
    };
    let (hint, long) = (
        format!("Hint: {best} {}", look.arrow(best)),
        risks(&Direction::name),
    );
    let wordings = [
        &format!("{hint}   Risk ({}): {long}", analysis.level()),
        &format!("{hint}   {long}"),
        &format!("{hint}   {}", risks(&|way| look.arrow(way))),
        &hint,
    ];
    Banner::new(look.palette.accent, &wordings.map(String::as_str))
}

/// Opens the review of `game`, if it has a move.
pub(super) fn review_of(game: &Game) -> Response {
    match game.history() {
        [] => Response::Note("Nothing to review yet".into()),
        _ => Response::Review(game.clone().into()),
    }
}
