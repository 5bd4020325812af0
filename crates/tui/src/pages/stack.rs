//! The pages that are open, and what all of them share: notes, questions, themes and quitting.

use std::time::Instant;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Rect, Size};
use ratatui_core::style::Style;
use twenty48_app::{Event, Saving, View, printable};

use super::drill::{DRILL_KEYS, DrillPage};
use super::game::{GAME, GamePage};
use super::games::{GAMES, GamesPage};
use super::help::HelpPage;
use super::menu::MenuPage;
use super::page::{Context, Page, Response};
use super::practice::{PRACTICE, PracticePage};
use super::replay::{REPLAY, ReplayPage};
use super::review::{REVIEW, ReviewPage};
use crate::input::{Action, Binding, Bindings, Key, Keymap};
use crate::job::Waker;
use crate::style::Appearance;
use crate::widgets::{Banner, Canvas, Footer, Layout, wrap};

const ANSWERS: Bindings = &[&[Binding(
    &[(Key::Char('y'), Action::Yes), (Key::Char('n'), Action::No)],
    "",
)]];
/// These come before a page's own table, which only describes them.
const FIXED: Bindings = &[&[Binding(
    &[
        (Key::Ctrl('c'), Action::Interrupt),
        (Key::Ctrl('z'), Action::Suspend),
        (Key::Esc, Action::Back),
    ],
    "",
)]];

/// The keys of every page, for the man page.
pub(crate) fn manual() -> String {
    let keymap = Keymap::default();
    let line = |binding: &Binding| format!("  {}  {}\n", keymap.label(binding), binding.1);
    let pages = [
        ("Keys", GAME),
        ("Keys in a replay", REPLAY),
        ("Keys in the review", REVIEW),
        ("Keys in a practice", PRACTICE),
        ("Keys in a drill", DRILL_KEYS),
        ("Keys on the games page", GAMES),
    ];
    pages
        .map(|(name, table)| {
            format!(
                "{name}:\n{}",
                table
                    .iter()
                    .copied()
                    .flatten()
                    .map(line)
                    .collect::<String>()
            )
        })
        .concat()
}

pub(crate) struct Stack {
    /// Never empty.
    pages: Vec<Box<dyn Page>>,
    shared: Shared,
    notices_told: usize,
    was_saving: bool,
    /// Whether leaving would lose the game.
    at_risk: bool,
}

struct Shared {
    look: Appearance,
    keymap: Keymap,
    waker: Waker,
    /// A remark that lasts until the next key.
    note: Option<String>,
    /// What is asked, and what a yes does.
    question: Option<(Footer, Response)>,
}

impl Shared {
    fn context<'a>(&'a self, view: &'a View<'a>, now: Instant) -> Context<'a> {
        let (note, question) = (
            self.note.as_deref(),
            self.question.as_ref().map(|question| &question.0),
        );
        Context {
            view,
            look: &self.look,
            keymap: &self.keymap,
            waker: &self.waker,
            now,
            hurried: false,
            note,
            question,
        }
    }
}

impl Stack {
    pub(crate) fn new(
        view: &View<'_>,
        look: Appearance,
        keymap: Keymap,
        waker: Waker,
        autoplay: bool,
    ) -> Self {
        let now = Instant::now();
        let first: Box<dyn Page> = match view.replay {
            true => Box::new(ReplayPage::new(now)),
            false => Box::new(GamePage::new(view, autoplay.then_some(now))),
        };
        let shared = Shared {
            look,
            keymap,
            waker,
            note: None,
            question: None,
        };
        Self {
            pages: vec![first],
            shared,
            notices_told: 0,
            was_saving: true,
            at_risk: false,
        }
    }

    fn top(&self) -> &dyn Page {
        &*self.pages[self.pages.len() - 1]
    }

    fn with_top<T>(
        &mut self,
        view: &View<'_>,
        now: Instant,
        work: impl FnOnce(&mut dyn Page, Context<'_>) -> T,
    ) -> T {
        let top = self.pages.len() - 1;
        work(&mut *self.pages[top], self.shared.context(view, now))
    }

    /// Takes in what the last command did.
    pub(crate) fn observe(&mut self, view: &View<'_>, now: Instant, hurried: bool) {
        self.with_top(view, now, |page, context| {
            page.observe(&Context { hurried, ..context })
        });
        let note = &mut self.shared.note;
        match view.event {
            Event::Resumed => *note = Some("Resumed your game".into()),
            Event::NothingToUndo => *note = Some("Nothing to undo".into()),
            Event::NothingToRedo => *note = Some("Nothing to redo".into()),
            _ if !self.was_saving && matches!(view.saving, Saving::To(_)) => {
                *note = Some("Saved again".into())
            }
            _ => {}
        }
        if let [.., news] = &view.notices[self.notices_told..] {
            *note = Some(news.clone());
        }
        if let (Saving::Failing(reason), true) = (view.saving, self.was_saving) {
            *note = Some(format!("Not saving: {reason}"));
        }
        self.notices_told = view.notices.len();
        self.was_saving = !matches!(view.saving, Saving::Failing(_));
        let is_under_way = !view.replay && view.game.is_begun() && !view.game.board().is_over();
        self.at_risk = is_under_way && !matches!(view.saving, Saving::To(_));
    }

    /// `None` if the key is bound to nothing.
    pub(crate) fn press(&mut self, key: Key, view: &View<'_>, now: Instant) -> Option<Response> {
        let answers = self.shared.question.as_ref().map(|_| ANSWERS);
        let mut tables = [Some(FIXED), answers, Some(self.top().bindings())]
            .into_iter()
            .flatten();
        let action = match tables.find_map(|table| self.shared.keymap.action(table, key))? {
            Action::Interrupt => return Some(Response::Quit),
            Action::Repaint => return Some(Response::Repaint),
            Action::Suspend => return Some(Response::Suspend),
            action => action,
        };
        self.shared.note = None;
        let response = match self.shared.question.take() {
            Some((_, if_yes)) if action == Action::Yes => if_yes,
            Some(_) if action != Action::Quit => Response::Redraw,
            _ => self.act(action, view, now),
        };
        Some(self.follow(response, view, now))
    }

    fn act(&mut self, action: Action, view: &View<'_>, now: Instant) -> Response {
        match (
            self.with_top(view, now, |page, context| page.act(action, &context)),
            action,
        ) {
            (response, Action::Quit) => {
                self.follow(response, view, now);
                self.unless_at_risk(
                    &["Quit? This game is not saved.", "Quit unsaved?"],
                    Response::Quit,
                )
            }
            (Response::Redraw, Action::Theme) => Response::Note(self.shared.look.next_theme()),
            (Response::Redraw, Action::Help) => {
                self.pages.push(Box::new(HelpPage::of(self.top(), view)));
                Response::Redraw
            }
            (switch @ Response::Switch(_), _) => self.unless_at_risk(
                &["Leave? The game in play is not saved.", "Leave unsaved?"],
                switch,
            ),
            (response, _) => response,
        }
    }

    fn unless_at_risk(&self, question: &[&str], response: Response) -> Response {
        match self.at_risk {
            true => Response::Ask(
                Banner::new(self.shared.look.palette.alarm, question),
                response.into(),
            ),
            false => response,
        }
    }

    /// Does the stack's part of a response, and returns what is left for the screen.
    fn follow(&mut self, response: Response, view: &View<'_>, now: Instant) -> Response {
        match response {
            Response::Note(note) => self.shared.note = Some(note),
            Response::Ask(banner, if_yes) => {
                let keys = self.shared.keymap.reminders(ANSWERS, &[(Action::Yes, "")]);
                self.shared.question = Some((
                    Footer {
                        note: None,
                        banner: Some(banner),
                        keys,
                        keys_in_banner: true,
                    },
                    *if_yes,
                ));
            }
            Response::Review(game) => {
                self.open(ReviewPage::new(*game, &self.shared.context(view, now)))
            }
            Response::Games => match view.library.map(|library| library.games()) {
                Some(Ok(listing)) => {
                    self.open(GamesPage::new(listing, &self.shared.context(view, now)))
                }
                Some(Err(error)) => self.shared.note = Some(printable(&error.to_string())),
                None => self.shared.note = Some("No games: there is no data folder in use".into()),
            },
            Response::Menu => self.open(MenuPage::default()),
            Response::Practise(boards, level) => {
                match PracticePage::new(boards, level, &self.shared.context(view, now)) {
                    Some(page) => self.open(page),
                    None => {
                        self.shared.note =
                            Some("This board's tiles are too large to start a practice".into())
                    }
                }
            }
            Response::Drill(game) => self.open(DrillPage::new(
                game.map(|it| *it),
                &self.shared.context(view, now),
            )),
            Response::Switch(command) => {
                self.pages.truncate(1);
                return Response::Command(command);
            }
            Response::Back => self.pages.truncate((self.pages.len() - 1).max(1)),
            for_the_screen => return for_the_screen,
        }
        Response::Redraw
    }

    fn open(&mut self, page: impl Page + 'static) {
        self.pages.push(Box::new(page));
    }

    pub(crate) fn due(&self, view: &View<'_>, now: Instant) -> Option<Instant> {
        self.top().due(&self.shared.context(view, now))
    }

    pub(crate) fn tick(&mut self, view: &View<'_>, now: Instant) -> Response {
        self.with_top(view, now, |page, context| page.tick(&context))
    }

    pub(crate) fn is_racing(&self) -> bool {
        self.top().is_racing()
    }

    pub(crate) fn draw(&mut self, area: Rect, view: &View<'_>, now: Instant) -> Buffer {
        let mut canvas = Canvas::new(area, self.shared.look.unicode);
        match Layout::fit(
            area.as_size(),
            view.position.board().size(),
            self.shared.look.is_solid(),
        ) {
            Ok(_) => self.with_top(view, now, |page, context| page.draw(&mut canvas, &context)),
            Err(needed) => too_small(&mut canvas, area, needed),
        }
        canvas.into_buffer()
    }
}

fn too_small(canvas: &mut Canvas, area: Rect, Size { width, height }: Size) {
    let size = format!("{width}x{height}");
    let wordings = [
        format!("Window too small: need {size}"),
        format!("Need {size}"),
        size,
    ];
    let [full, short, bare] = wordings.map(|wording| wrap(&wording, area.width));
    let lines = [full, short]
        .into_iter()
        .find(|lines| lines.len() <= area.height.into())
        .unwrap_or(bare);
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    for (row, line) in area.rows().skip(top.into()).zip(lines) {
        canvas.centered(row, &line, Style::new());
    }
}
