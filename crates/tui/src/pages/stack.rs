//! The pages that are open, and what all of them share: notes, questions, themes and quitting.

use std::time::Instant;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Rect, Size};
use ratatui_core::style::Style;
use twenty48_app::coach::Coach;
use twenty48_app::{Event, Saving, View, printable};
use twenty48_core::Game;

use super::drill::{DRILL_KEYS, DrillPage};
use super::game::{GAME_KEYS, GamePage};
use super::games::{GAMES_KEYS, GamesPage};
use super::help::HelpPage;
use super::menu::MenuPage;
use super::mistake::{MISTAKE_KEYS, MistakePage};
use super::page::{Context, Destination, DrillSource, Page, Response};
use super::practice::{PRACTICE_KEYS, PracticePage};
use super::replay::{REPLAY_KEYS, ReplayPage};
use super::review::{REVIEW_KEYS, ReviewPage};
use crate::input::{Action, Binding, Bindings, Key, Keymap};
use crate::job::Waker;
use crate::style::Appearance;
use crate::widgets::{Banner, Canvas, Footer, GameLayout, Scene, wrap};

const ANSWERS: Bindings = &[&[Binding::new(
    &[(Key::Char('y'), Action::Yes), (Key::Char('n'), Action::No)],
    "",
)]];
/// These come before a page's own table, which only describes them.
const FIXED: Bindings = &[&[Binding::new(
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
    let line = |binding: &Binding| format!("  {}  {}\n", keymap.label(binding), binding.meaning);
    let pages = [
        ("Keys", GAME_KEYS),
        ("Keys in a replay", REPLAY_KEYS),
        ("Keys in the review", REVIEW_KEYS),
        ("Keys on the page of a mistake", MISTAKE_KEYS),
        ("Keys in a practice", PRACTICE_KEYS),
        ("Keys in a drill", DRILL_KEYS),
        ("Keys on the games page", GAMES_KEYS),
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

/// What the command line and the terminal decide about the pages.
pub(crate) struct Setup {
    pub(crate) look: Appearance,
    pub(crate) keymap: Keymap,
    pub(crate) coach: Coach,
    /// The seed that the player asked for, if they did.
    pub(crate) chosen_seed: Option<u64>,
    /// Whether the game starts with autoplay on.
    pub(crate) autoplay: bool,
    /// The games for a drill to start in. An empty list stands for the recent games.
    pub(crate) drill: Option<Vec<Game>>,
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
    coach: Coach,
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
            coach: &self.coach,
            waker: &self.waker,
            now,
            hurried: false,
            note,
            question,
        }
    }
}

impl Stack {
    pub(crate) fn new(view: &View<'_>, setup: Setup, waker: Waker) -> Self {
        let Setup {
            look,
            keymap,
            coach,
            chosen_seed,
            autoplay,
            drill,
        } = setup;
        let now = Instant::now();
        let first: Box<dyn Page> = if view.replay {
            Box::new(ReplayPage::new(now))
        } else {
            Box::new(GamePage::new(
                view,
                Scene::new(chosen_seed),
                autoplay.then_some(now),
            ))
        };
        let mut stack = Self {
            pages: vec![first],
            shared: Shared {
                look,
                keymap,
                coach,
                waker,
                note: None,
                question: None,
            },
            notices_told: 0,
            was_saving: true,
            at_risk: false,
        };
        match drill {
            Some(games) if games.is_empty() => {
                stack.open(Destination::Drill(DrillSource::Recent(None)), view, now)
            }
            Some(games) => stack.open(Destination::Drill(DrillSource::Named(games)), view, now),
            None => {}
        }
        stack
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
            Event::Resumed if self.pages.len() == 1 => *note = Some("Resumed your game".into()),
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
        if !self.at_risk {
            return response;
        }
        Response::Ask {
            question: Banner::new(self.shared.look.palette.alarm, question),
            if_yes: response.into(),
        }
    }

    /// Does the stack's part of a response, and returns what is left for the screen.
    fn follow(&mut self, response: Response, view: &View<'_>, now: Instant) -> Response {
        match response {
            Response::Note(note) => self.shared.note = Some(note),
            Response::Ask { question, if_yes } => {
                let keys = self.shared.keymap.reminders(ANSWERS, &[(Action::Yes, "")]);
                self.shared.question = Some((
                    Footer {
                        note: None,
                        banner: Some(question),
                        keys,
                        keys_in_banner: true,
                    },
                    *if_yes,
                ));
            }
            Response::Open(destination) => self.open(destination, view, now),
            Response::Switch(command) => {
                self.pages.truncate(1);
                return Response::Command(command);
            }
            Response::Back => self.pages.truncate((self.pages.len() - 1).max(1)),
            for_the_screen => return for_the_screen,
        }
        Response::Redraw
    }

    /// Opens a page, or else tells the player why it cannot be opened.
    fn open(&mut self, destination: Destination, view: &View<'_>, now: Instant) {
        match page_for(destination, &self.shared.context(view, now)) {
            Ok(page) => self.pages.push(page),
            Err(reason) => self.shared.note = Some(reason),
        }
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
        match GameLayout::fit(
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

/// The error is a remark for the player.
fn page_for(destination: Destination, context: &Context<'_>) -> Result<Box<dyn Page>, String> {
    Ok(match destination {
        Destination::Review(game) => Box::new(ReviewPage::new(*game, context)),
        Destination::Mistakes(tour) => {
            Box::new(MistakePage::new(tour, context).ok_or("There is no move to show")?)
        }
        Destination::Practice(positions) => {
            let page = PracticePage::new(positions, context);
            Box::new(page.ok_or("That board's tiles are too large for a practice")?)
        }
        Destination::Drill(source) => Box::new(DrillPage::new(source, context)),
        Destination::Games => {
            let library = context
                .view
                .library
                .ok_or("No games to list: they are not being saved")?;
            let listing = library
                .games()
                .map_err(|error| printable(&error.to_string()))?;
            Box::new(GamesPage::new(listing.games, context))
        }
        Destination::Menu => Box::new(MenuPage::default()),
    })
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
