//! Keeps the open pages as a stack, whose top page gets the keys and is drawn.
//!
//! It also handles what all pages share: notes, questions, themes, help and quitting.

use std::time::Instant;

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Rect, Size};
use ratatui_core::style::Style;
use twenty48_app::coach::{Ask, Reply, Tutor};
use twenty48_app::{Event, Saving, View};

use super::context::Context;
use super::course::{COURSE_KEYS, CoursePage};
use super::esc_filter::{self, EscFilter};
use super::exercise::{EXERCISE_KEYS, ExercisePage};
use super::game::{GAME_KEYS, GamePage};
use super::games::{GAMES_KEYS, GamesPage};
use super::help::HelpPage;
use super::menu::MenuPage;
use super::mistake::{MISTAKE_KEYS, MistakePage};
use super::page::{NextPage, Page, Response};
use super::replay::{REPLAY_KEYS, ReplayPage};
use super::review::{REVIEW_KEYS, ReviewPage};
use crate::input::{Action, Binding, Bindings, Key, Keymap, Press};
use crate::slow::Waker;
use crate::style::Appearance;
use crate::widgets::{Banner, Canvas, Footer, GameLayout, Scene, wrap};

/// The keys that answer a question.
const ANSWER_KEYS: Bindings = &[&[Binding::new(
    &[(Key::Char('y'), Action::Yes), (Key::Char('n'), Action::No)],
    "",
)]];
/// The keys that do the same on every page. They are looked up before the page's own table, which
/// lists them only for its help.
const FIXED_KEYS: Bindings = &[&[Binding::new(
    &[
        (Key::Ctrl('c'), Action::Interrupt),
        (Key::Ctrl('z'), Action::Suspend),
        (Key::Esc, Action::Back),
    ],
    "",
)]];

/// Each heading of the man page, with the keys that it lists.
const PAGE_KEYS: &[(&str, Bindings)] = &[
    ("Keys", GAME_KEYS),
    ("Keys in a replay", REPLAY_KEYS),
    ("Keys in the review", REVIEW_KEYS),
    ("Keys on the page of a mistake", MISTAKE_KEYS),
    ("Keys in a practice, a drill or a lesson", EXERCISE_KEYS),
    ("Keys in the list of lessons", COURSE_KEYS),
    ("Keys on the games page", GAMES_KEYS),
];

/// Returns the sections of the man page that list the keys of each page.
pub(crate) fn manual() -> String {
    let keymap = Keymap::default();
    let mut sections = String::new();
    for (heading, table) in PAGE_KEYS {
        sections += &format!("{heading}:\n");
        for binding in table.iter().copied().flatten() {
            sections += &format!("  {}  {}\n", keymap.label(binding), binding.meaning);
        }
    }
    sections
}

/// What the command line and the terminal decide about the pages.
pub(crate) struct Setup {
    pub(crate) look: Appearance,
    pub(crate) keymap: Keymap,
    /// The seed that the player asked for, if they did.
    pub(crate) chosen_seed: Option<u64>,
    /// Whether the game starts with autoplay on.
    pub(crate) autoplay: bool,
    /// The request whose page opens above the game at the start, as for the subcommand `drill`.
    pub(crate) opening: Option<Ask>,
}

pub(crate) struct Stack {
    /// The open pages. The first is the game or the replay, which is never closed.
    pages: Vec<Box<dyn Page>>,
    shared: Shared,
    esc_filter: EscFilter,
    /// How many of the session's notices have been shown.
    notices_told: usize,
    /// Whether saving was working, or was off, after the last command. With this, the player is
    /// told only once that saving has failed or recovered.
    was_saving: bool,
    /// Whether leaving would lose the game.
    at_risk: bool,
}

/// What every page can see, through its [`Context`].
struct Shared {
    look: Appearance,
    keymap: Keymap,
    waker: Waker,
    /// A remark that lasts until the next key.
    note: Option<String>,
    question: Option<Confirmation>,
}

/// A question that waits for a yes or a no.
struct Confirmation {
    /// The footer that asks it, in place of the page's own.
    footer: Footer,
    if_yes: Response,
}

impl Shared {
    fn context<'a>(&'a self, view: &'a View<'a>, now: Instant) -> Context<'a> {
        Context {
            view,
            look: &self.look,
            keymap: &self.keymap,
            waker: &self.waker,
            now,
            hurried: false,
            is_confirmed: false,
            note: self.note.as_deref(),
            question: self.question.as_ref().map(|question| &question.footer),
        }
    }
}

impl Stack {
    pub(crate) fn new(view: &View<'_>, setup: Setup, waker: Waker) -> Self {
        let Setup {
            look,
            keymap,
            chosen_seed,
            autoplay,
            opening,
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
                waker,
                note: None,
                question: None,
            },
            esc_filter: EscFilter::default(),
            notices_told: 0,
            was_saving: true,
            at_risk: false,
        };
        if let Some(ask) = opening {
            stack.open(NextPage::Coach(view.coach.clone().into(), ask), view, now);
        }
        stack
    }

    fn top(&self) -> &dyn Page {
        &*self.pages[self.pages.len() - 1]
    }

    /// Calls `work` with the top page and its context.
    fn with_top<T>(
        &mut self,
        view: &View<'_>,
        now: Instant,
        work: impl FnOnce(&mut dyn Page, Context<'_>) -> T,
    ) -> T {
        let top = self.pages.len() - 1;
        work(&mut *self.pages[top], self.shared.context(view, now))
    }

    /// Tells the top page what the last command did, and shows any news about it.
    pub(crate) fn observe(&mut self, view: &View<'_>, now: Instant, hurried: bool) {
        self.with_top(view, now, |page, context| {
            page.observe(&Context { hurried, ..context })
        });
        if let Some(news) = self.news(view) {
            self.shared.note = Some(news);
        }
        self.notices_told = view.notices.len();
        self.was_saving = !matches!(view.saving, Saving::Failing(_));
        let is_under_way = !view.replay && view.game.is_begun() && !view.game.board().is_over();
        self.at_risk = is_under_way && !matches!(view.saving, Saving::To(_));
    }

    /// Returns the most important news of the last command, as there is room for only one note.
    fn news(&self, view: &View<'_>) -> Option<String> {
        match view.saving {
            Saving::Failing(reason) if self.was_saving => {
                return Some(format!("Not saving: {reason}"));
            }
            _ => {}
        }
        if let Some(notice) = view.notices[self.notices_told..].last() {
            return Some(notice.clone());
        }
        match view.coach.reply() {
            Some(Reply::Refused(refusal)) => return Some(format!("Sorry, {refusal}")),
            Some(Reply::Guard(true)) => {
                return Some("Guard on: it will stop a mistake before you make it".into());
            }
            Some(Reply::Guard(false)) => return Some("Guard off".into()),
            _ => {}
        }
        let news = match view.event {
            Event::Resumed if self.pages.len() == 1 && !view.game.board().is_over() => {
                "Resumed your game"
            }
            Event::NothingToUndo => "Nothing to undo",
            Event::NothingToRedo => "Nothing to redo",
            _ if !self.was_saving && matches!(view.saving, Saving::To(_)) => "Saved again",
            _ => return None,
        };
        Some(news.into())
    }

    /// Handles a key, and returns what the screen must do. Returns `None` if the key is ignored.
    pub(crate) fn press(
        &mut self,
        press: Press,
        view: &View<'_>,
        now: Instant,
    ) -> Option<Response> {
        let is_game_on_top = self.pages.len() == 1;
        let is_game_covered = !is_game_on_top || self.shared.question.is_some();
        let is_held_back = self.esc_filter.holds_back(press, is_game_covered, now);
        let action = match self.action_of(press.key)? {
            Action::Interrupt => return Some(Response::Quit),
            Action::Repaint => return Some(Response::Repaint),
            Action::Suspend => return Some(Response::Suspend),
            action => action,
        };
        // The game's page must not even see a held-back key. The page could turn autoplay on, and
        // dropping its response would not undo that.
        if is_held_back && is_game_on_top && !esc_filter::is_harmless(action) {
            return None;
        }
        self.shared.note = None;
        let response = match self.shared.question.take() {
            Some(question) if action == Action::Yes => question.if_yes,
            // Any other key is a no, and only the key to quit still does its usual job.
            Some(_) if action != Action::Quit => Response::Redraw,
            _ => self.act(action, view, now),
        };
        if is_held_back && matches!(response, Response::Command(_) | Response::Switch(_)) {
            return Some(Response::Redraw);
        }
        Some(self.follow(response, view, now))
    }

    /// Returns when the prompt came up that `key` would answer. See [`Page::prompt_since`].
    pub(crate) fn prompt_since(&self, key: Key) -> Option<Instant> {
        let action = self
            .action_of(key)
            .filter(|_| self.shared.question.is_none())?;
        self.top().prompt_since(action)
    }

    fn action_of(&self, key: Key) -> Option<Action> {
        let mut tables = vec![FIXED_KEYS];
        if self.shared.question.is_some() {
            tables.push(ANSWER_KEYS);
        }
        tables.push(self.top().bindings());
        tables
            .into_iter()
            .find_map(|table| self.shared.keymap.action(table, key))
    }

    /// Gives `action` to the top page, and then handles the actions that all pages share.
    fn act(&mut self, action: Action, view: &View<'_>, now: Instant) -> Response {
        let response = self.with_top(view, now, |page, context| page.act(action, &context));
        match (response, action) {
            (response, Action::Quit) => {
                self.follow(response, view, now);
                self.confirm_if_at_risk(
                    &["Quit? This game is not saved.", "Quit unsaved?"],
                    Response::Quit,
                )
            }
            (Response::Redraw, Action::Theme) => Response::Note(self.shared.look.next_theme()),
            (Response::Redraw, Action::Help) => {
                self.pages.push(Box::new(HelpPage::of(self.top(), view)));
                Response::Redraw
            }
            (switch @ Response::Switch(_), _) => self.confirm_if_at_risk(
                &["Leave? The game in play is not saved.", "Leave unsaved?"],
                switch,
            ),
            (response, _) => response,
        }
    }

    /// Returns `response`, but asks first if it would lose the game. `question` has its wordings
    /// from long to short.
    fn confirm_if_at_risk(&self, question: &[&str], response: Response) -> Response {
        if !self.at_risk {
            return response;
        }
        Response::Question {
            question: Banner::new(self.shared.look.palette.alarm, question),
            if_yes: response.into(),
        }
    }

    /// Does the stack's part of a response, and returns what is left for the screen.
    fn follow(&mut self, response: Response, view: &View<'_>, now: Instant) -> Response {
        match response {
            Response::Note(note) => self.shared.note = Some(note),
            Response::Question { question, if_yes } => {
                let keys = self
                    .shared
                    .keymap
                    .reminders(ANSWER_KEYS, &[(Action::Yes, "")]);
                let footer = Footer {
                    note: None,
                    banner: Some(question),
                    keys,
                    keys_in_banner: true,
                };
                self.shared.question = Some(Confirmation {
                    footer,
                    if_yes: *if_yes,
                });
            }
            Response::Confirmed(action) => {
                let response = self.with_top(view, now, |page, mut context| {
                    context.is_confirmed = true;
                    page.act(action, &context)
                });
                return self.follow(response, view, now);
            }
            Response::Open(next_page) => self.open(next_page, view, now),
            Response::Replace(next_page) => {
                self.close(view, now);
                self.open(next_page, view, now);
            }
            Response::Switch(command) => {
                self.pages.truncate(1);
                return Response::Command(command);
            }
            Response::Back => self.close(view, now),
            for_the_screen => return for_the_screen,
        }
        Response::Redraw
    }

    /// Closes the top page, unless it is the game.
    fn close(&mut self, view: &View<'_>, now: Instant) {
        if self.pages.len() > 1 {
            self.pages.pop();
            self.with_top(view, now, |page, context| page.come_back(&context));
        }
    }

    /// Opens a page, or else tells the player why it cannot be opened.
    fn open(&mut self, next_page: NextPage, view: &View<'_>, now: Instant) {
        match page_for(next_page, &self.shared.context(view, now)) {
            Ok(page) => self.pages.push(page),
            Err(reason) => self.shared.note = Some(reason),
        }
    }

    /// Returns when the top page next wants [`tick`](Self::tick) to be called.
    pub(crate) fn due(&self, view: &View<'_>, now: Instant) -> Option<Instant> {
        self.top().due(&self.shared.context(view, now))
    }

    pub(crate) fn tick(&mut self, view: &View<'_>, now: Instant) -> Response {
        let response = self.with_top(view, now, |page, context| page.tick(&context));
        self.follow(response, view, now)
    }

    pub(crate) fn is_racing(&self) -> bool {
        self.top().is_racing()
    }

    pub(crate) fn draw(&mut self, area: Rect, view: &View<'_>, now: Instant) -> Buffer {
        let mut canvas = Canvas::new(area, self.shared.look.unicode);
        let board_size = view.position.board().size();
        match GameLayout::fit(area.as_size(), board_size, &self.shared.look) {
            Ok(_) => self.with_top(view, now, |page, context| page.draw(&mut canvas, &context)),
            Err(needed) => draw_too_small(&mut canvas, area, needed),
        }
        canvas.into_buffer()
    }
}

/// Builds the page for `next_page`. The error is a note that tells the player why it cannot open.
fn page_for(next_page: NextPage, context: &Context<'_>) -> Result<Box<dyn Page>, String> {
    Ok(match next_page {
        NextPage::Coach(tutor, ask) => coach_page(*tutor, ask, context),
        NextPage::Mistakes(tour) => {
            Box::new(MistakePage::new(*tour, context).ok_or("There is no move to show")?)
        }
        NextPage::Course => Box::new(CoursePage::new(context)),
        NextPage::Games if context.view.coach.settings().library.is_none() => {
            return Err("No games to list: they are not being saved".into());
        }
        NextPage::Games => Box::new(GamesPage::new(context)),
        NextPage::Menu => Box::new(MenuPage::default()),
    })
}

/// Builds the page that shows the reply to `ask`.
fn coach_page(tutor: Tutor, ask: Ask, context: &Context<'_>) -> Box<dyn Page> {
    match ask {
        Ask::Review | Ask::ReviewStored(_) => Box::new(ReviewPage::new(tutor, ask, context)),
        Ask::Learn(None) => Box::new(CoursePage::new(context)),
        _ => Box::new(ExercisePage::new(tutor, ask, context)),
    }
}

/// Says what size the window needs, in the longest wording that fits.
fn draw_too_small(canvas: &mut Canvas, area: Rect, Size { width, height }: Size) {
    let size = format!("{width}x{height}");
    let mut lines = Vec::new();
    for wording in [
        format!("Window too small: need {size}"),
        format!("Need {size}"),
        size,
    ] {
        lines = wrap(&wording, area.width);
        if lines.len() <= area.height.into() {
            break;
        }
    }
    let top = area.height.saturating_sub(lines.len() as u16) / 2;
    for (row, line) in area.rows().skip(top.into()).zip(lines) {
        canvas.centered(row, &line, Style::new());
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use twenty48_app::Session;
    use twenty48_core::Game;

    use super::super::page::About;
    use super::super::tests::setup;
    use super::*;

    #[test]
    fn the_keymap_knows_exactly_the_characters_that_the_pages_bind() {
        let tables = PAGE_KEYS.iter().map(|&(_, table)| table);
        Keymap::assert_knows_characters_of(tables.chain([ANSWER_KEYS]));
    }

    /// A page that gives one response at its first tick.
    struct Ticking(Option<Response>);

    impl Page for Ticking {
        fn bindings(&self) -> Bindings {
            &[]
        }

        fn act(&mut self, _: Action, _: &Context<'_>) -> Response {
            Response::Redraw
        }

        fn draw(&mut self, _: &mut Canvas, _: &Context<'_>) {}

        fn about(&self, _: &View<'_>) -> About {
            unreachable!("the test opens no help")
        }

        fn tick(&mut self, _: &Context<'_>) -> Response {
            self.0.take().unwrap()
        }
    }

    #[test]
    fn a_tick_can_open_and_close_a_page() {
        let session = Session::new(Game::new(4, 7).unwrap());
        let view = session.view();
        for (response, pages) in [(Response::Open(NextPage::Menu), 3), (Response::Back, 1)] {
            let mut stack = Stack::new(&view, setup(), Arc::new(|| {}));
            stack.pages.push(Box::new(Ticking(Some(response))));
            stack.tick(&view, Instant::now());
            assert_eq!(stack.pages.len(), pages);
        }
    }
}
