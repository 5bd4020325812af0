//! What a page is: a plain value that is handed an action or the time, and says what to do.
//!
//! The open pages lie on a `Stack`, which talks to the one on top. The `Screen` runs the event loop
//! around that stack.

use std::sync::Arc;
use std::time::Instant;

use ratatui_core::layout::{Constraint, Margin, Rect, Size};
use twenty48_app::coach::{Ask, Example, Exercise, Lesson, ReviewedGame, Tutor};
use twenty48_app::{Command, View};

use crate::input::{Action, Bindings, Keymap};
use crate::job::Waker;
use crate::style::Appearance;
use crate::widgets::{ANIMATION, Banner, Canvas, Footer, Scene};

/// The most room that a page of text takes. Longer lines would be hard to read.
pub(super) const TEXT_PAGE: Size = Size::new(120, 44);
/// The most room that a page of boards or of plots takes.
pub(super) const WIDE_PAGE: Size = Size::new(250, 70);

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
    Ask {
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
    pub(super) fn nothing_to_review() -> Self {
        Self::Note("Nothing to review yet".into())
    }
}

/// A page to open.
pub(crate) enum NextPage {
    /// The page that sends this request to this tutor, and shows the reply.
    Coach(Box<Tutor>, Ask),
    Lesson(Lesson),
    Mistakes(Box<Tour>),
    Course,
    Games,
    Menu,
}

/// Some moves to look at, one after another.
pub(crate) struct Tour {
    /// The tutor whose review the stops come from.
    pub(super) tutor: Tutor,
    pub(super) stops: Vec<Stop>,
    /// The index of the stop to begin at.
    pub(super) first: usize,
    /// Whether the stops are the examples of a habit.
    pub(super) is_of_habit: bool,
}

/// One move of a [`Tour`].
pub(super) struct Stop {
    pub(super) game: Arc<ReviewedGame>,
    /// The number of the move, counted from 1.
    pub(super) number: usize,
}

impl Tour {
    /// Opens a tour of every example of the habit in the last review of `tutor`.
    pub(super) fn of_habit(tutor: &Tutor) -> Response {
        let Some(report) = tutor.report().filter(|it| !it.study.examples().is_empty()) else {
            return Response::Note("There is no habit to show examples of".into());
        };
        let stop = |example: &Example<'_>| Stop {
            game: report.study.games[example.game].clone(),
            number: example.mistake.number,
        };
        Response::Open(NextPage::Mistakes(Box::new(Self {
            tutor: tutor.clone(),
            stops: report.study.examples().iter().map(stop).collect(),
            first: 0,
            is_of_habit: true,
        })))
    }

    /// Opens a practice from before move `number`, in the game of the stop at index `stop`.
    pub(super) fn practise(&self, stop: usize, number: usize) -> Response {
        let tutor = self.tutor.about(&self.stops[stop].game);
        Response::Open(NextPage::Coach(tutor.into(), Ask::Practise(Some(number))))
    }
}

/// All that a page can see beside its own state.
pub(super) struct Context<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) look: &'a Appearance,
    pub(super) keymap: &'a Keymap,
    pub(super) waker: &'a Waker,
    pub(super) now: Instant,
    /// Whether keys come faster than frames are drawn.
    pub(super) hurried: bool,
    /// Whether the player has just answered yes to a question about this action.
    pub(super) is_confirmed: bool,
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
    /// Opens the page for a request to the session's coach.
    pub(super) fn open(&self, ask: Ask) -> Response {
        if ask == Ask::Review && self.view.game.history().is_empty() {
            return Response::nothing_to_review();
        }
        Response::Open(NextPage::Coach(self.view.coach.clone().into(), ask))
    }

    /// Tells `scene` what the last move did in the exercise of `tutor`.
    pub(super) fn animate(&self, scene: &mut Scene, tutor: &Tutor) {
        let exercise = tutor.exercise();
        let game = exercise.and_then(Exercise::game);
        if let Some((game, event)) = game.zip(exercise.and_then(Exercise::event)) {
            let animation = self.look.animate.then_some(ANIMATION);
            scene.observe(&View::of_exercise(game, event), self.now, animation);
        }
    }

    /// Returns the banner that says in `sentence` how an exercise ended.
    pub(super) fn result_banner(&self, is_passed: bool, sentence: &str) -> Banner {
        if is_passed {
            return Banner::new(self.look.palette.good, &[sentence, "Passed"]);
        }
        Banner::new(self.look.palette.alarm, &[sentence, "Not passed"])
    }

    /// Returns the footer of a page that lies above the game: its `own` keys, help and back.
    pub(super) fn page_footer(
        &self,
        table: Bindings,
        banner: Option<Banner>,
        own: &[(Action, &str)],
    ) -> Footer {
        let shared = [(Action::Help, "help"), (Action::Back, "back")];
        self.footer(table, banner, &[own, &shared].concat())
    }

    /// Returns a footer that reminds the player of these actions, each with a word for it.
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

    /// Returns the name of the key for `action`, which `--keys` may have changed.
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
        // The status changes as the player goes on, so it tells more than the title.
        for shorter in [status, title] {
            if text.len() > bar.width.into() && !shorter.is_empty() {
                text = format!(" {shorter}");
            }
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

/// Goes on from a lesson that has been passed, to the next one or else to the list.
pub(super) fn lesson_after(lesson: Lesson) -> Response {
    Response::Replace(lesson.next().map_or(NextPage::Course, NextPage::Lesson))
}

/// Returns the earlier of two deadlines, either of which may be missing.
pub(super) fn earlier(one: Option<Instant>, other: Option<Instant>) -> Option<Instant> {
    one.into_iter().chain(other).min()
}
