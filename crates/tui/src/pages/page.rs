//! What a page is: a plain value that is handed an action or the time, and says what to do.
//!
//! The open pages lie on a `Stack`, which talks to the one on top. The `Screen` runs the event loop
//! around that stack.

use std::sync::Arc;
use std::time::Instant;

use ratatui_core::layout::{Constraint, Margin, Rect, Size};
use twenty48_app::coach::{Coach, CoachPosition, Example, ReviewedGame, Study};
use twenty48_app::{Command, View};
use twenty48_core::Game;
use twenty48_solver::Assessment;

use crate::input::{Action, Bindings, Keymap};
use crate::job::Waker;
use crate::slow::Slow;
use crate::style::Appearance;
use crate::widgets::{Banner, Canvas, Footer};

/// The most room that a page of text takes. Longer lines would be hard to read.
pub(super) const TEXT_PAGE: Size = Size::new(120, 44);
/// The most room that a page of boards or of plots takes.
pub(super) const WIDE_PAGE: Size = Size::new(250, 70);

pub(super) trait Page: Send {
    /// The page's one table of keys, which also feeds its footer and its help.
    fn bindings(&self) -> Bindings;

    /// Answers a key. Keys that the stack handles, such as help, come here first too, because they
    /// may have to stop something.
    fn act(&mut self, action: Action, context: &Context<'_>) -> Response;

    /// Draws the page. This never starts any work.
    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>);

    /// The text of the page's help.
    fn about(&self, view: &View<'_>) -> About;

    /// Takes in what the last command did to the game.
    fn observe(&mut self, _: &Context<'_>) {}

    /// When the page wants its next `tick`. Here, `Context::now` is the time of the last frame.
    fn due(&self, _: &Context<'_>) -> Option<Instant> {
        None
    }

    /// Starts background work and takes in its results. It is called at the time that `due` gave, and when a
    /// job ends.
    fn tick(&mut self, _: &Context<'_>) -> Response {
        Response::Redraw
    }

    /// Whether the page changes faster than anyone can watch, so that frames may be left out.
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
    /// The paragraph below it.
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
    Ask {
        question: Banner,
        if_yes: Box<Response>,
    },
    Open(Destination),
    /// Close every page but the game, and hand this command to it.
    Switch(Command),
    Back,
}

/// A page to open.
pub(crate) enum Destination {
    Review(Box<Game>),
    Mistakes(Tour),
    /// A practice from the first of these positions. The player can go on to the others.
    Practice(Vec<CoachPosition>),
    Drill(DrillSource),
    Games,
    Menu,
}

/// Some moves to look at, one after another.
pub(crate) struct Tour {
    pub(super) stops: Vec<Stop>,
    /// The index of the stop to begin at.
    pub(super) first: usize,
    /// If the stops are the examples of a habit, the games that show it.
    pub(super) habit: Option<Study>,
}

/// One move of a [`Tour`].
#[derive(Clone)]
pub(super) struct Stop {
    pub(super) game: Arc<ReviewedGame>,
    /// Which move, counted from 1.
    pub(super) number: usize,
}

impl Stop {
    /// The position before the move.
    pub(super) fn position(&self) -> Option<CoachPosition> {
        self.game.position(self.number)
    }
}

impl Tour {
    /// The positions of the stops from the one at index `first` on, for a practice.
    pub(super) fn positions_from(&self, first: usize) -> Vec<CoachPosition> {
        // Nobody practises more than this many in a row, and a long game may have thousands.
        const MOST_POSITIONS: usize = 50;
        self.stops
            .iter()
            .skip(first)
            .take(MOST_POSITIONS)
            .filter_map(Stop::position)
            .collect()
    }

    /// Every example of the habit of `study`.
    pub(super) fn of_habit(study: &Study) -> Response {
        let stop = |example: &Example<'_>| Stop {
            game: study.games[example.game].clone(),
            number: example.mistake.number,
        };
        let stops: Vec<Stop> = study.examples().iter().map(stop).collect();
        if stops.is_empty() {
            return Response::Note("There is no habit to show examples of".into());
        }
        Response::Open(Destination::Mistakes(Self {
            stops,
            first: 0,
            habit: Some(study.clone()),
        }))
    }
}

/// Where the positions of a drill come from.
#[derive(Clone)]
pub(crate) enum DrillSource {
    /// The mistakes in the recent games, and in this one if there is one.
    Recent(Option<Box<Game>>),
    /// The mistakes in the games that were named on the command line.
    Named(Vec<Game>),
    /// Every example of the habit of these games.
    Habit(Study),
}

/// All that a page can see beside its own state.
pub(super) struct Context<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) look: &'a Appearance,
    pub(super) keymap: &'a Keymap,
    pub(super) coach: &'a Coach,
    pub(super) waker: &'a Waker,
    pub(super) now: Instant,
    /// Whether keys come faster than frames are drawn.
    pub(super) hurried: bool,
    /// A remark that lasts until the next key.
    pub(super) note: Option<&'a str>,
    /// A question from the stack, which takes the place of the page's own footer.
    pub(super) question: Option<&'a Footer>,
}

/// The bar at the top of a page.
pub(super) struct TitleBar<'a> {
    pub(super) title: &'a str,
    pub(super) status: &'a str,
}

impl Context<'_> {
    /// Starts to assess `position` in the background.
    pub(super) fn assess(&self, position: CoachPosition) -> Slow<Option<Assessment>> {
        Slow::start(self.waker, move |cancel, _| position.assess(cancel))
    }

    /// A footer that reminds the player of these actions, each with a word for it.
    pub(super) fn footer(
        &self,
        table: Bindings,
        banner: Option<Banner>,
        words: &[(Action, &str)],
    ) -> Footer {
        if let Some(question) = self.question {
            return question.clone();
        }
        Footer {
            note: self.note.map(String::from),
            banner,
            keys: self.keymap.reminders(table, words),
            keys_in_banner: false,
        }
    }

    /// The name of the key for `action`, which `--keys` may have changed.
    pub(super) fn key_for(&self, table: Bindings, action: Action) -> String {
        self.keymap.reminders(table, &[(action, "")]).concat()
    }

    /// Draws the title bar and the footer of a page that takes at most `largest`. `draw_body` gets
    /// the room between them.
    pub(super) fn frame(
        &self,
        canvas: &mut Canvas,
        largest: Size,
        TitleBar { title, status }: TitleBar<'_>,
        footer: &Footer,
        draw_body: impl FnOnce(&mut Canvas, Rect),
    ) {
        const FOOTER_ROWS: u16 = 2;
        let area = canvas.area().centered(
            Constraint::Max(largest.width),
            Constraint::Max(largest.height),
        );
        let bar = Rect { height: 1, ..area };
        let mut text = format!(" {title}   {status}");
        if text.len() > bar.width.into() {
            text = format!(" {title}");
        }
        canvas.fill_rows(bar, self.look.palette.accent);
        canvas.line(bar, &text, self.look.palette.accent);

        let body = Rect {
            y: bar.bottom(),
            height: area.height - bar.height - FOOTER_ROWS,
            ..area
        };
        draw_body(canvas, body.inner(Margin::new(1, 0)));
        footer.draw(
            canvas,
            Rect {
                y: body.bottom(),
                height: FOOTER_ROWS,
                ..area
            },
            0,
        );
    }
}

/// Opens the review of `game`, if it has a move.
pub(super) fn review_of(game: &Game) -> Response {
    if game.history().is_empty() {
        return Response::Note("Nothing to review yet".into());
    }
    Response::Open(Destination::Review(game.clone().into()))
}

/// The earlier of two deadlines, either of which may be missing.
pub(super) fn earlier(one: Option<Instant>, other: Option<Instant>) -> Option<Instant> {
    one.into_iter().chain(other).min()
}
