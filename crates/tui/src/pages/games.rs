//! Shows the list of stored games, under a few figures on those of the size in play.

use std::time::Instant;

use ratatui_core::layout::{Rect, Size};
use twenty48_app::coach::{Ask, Lesson, Tutor, words};
use twenty48_app::{Command, StoredGame, View, counted};
use twenty48_core::Direction::{Down, Up};

use super::consultation::Consultation;
use super::figures::Figures;
use super::game_table::GameTable;
use super::keys::{BACK, COURSE, DRILL, EVERYWHERE, EXAMPLES, MENU};
use super::page::{About, Context, NextPage, Page, Response, TitleBar, Tour};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Canvas, List};

/// The most room that the page takes.
const LARGEST: Size = Size::new(160, 70);

pub(super) const GAMES_KEYS: Bindings = &[
    &[
        Binding::new(
            &[(Key::Arrow(Up), Previous), (Key::Arrow(Down), Next)],
            "choose a game",
        ),
        Binding::new(
            &[(Key::PageUp, FarBack), (Key::PageDown, FarOn)],
            "a page up or down",
        ),
        Binding::new(
            &[(Key::Home, First), (Key::End, Last)],
            "the latest or the oldest",
        ),
        Binding::new(
            &[(Key::Enter, Choose)],
            "resume it, or review it if it is over",
        ),
        Binding::new(&[(Key::Char('v'), Review)], "review it"),
        EXAMPLES,
        DRILL,
        COURSE,
        MENU,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct GamesPage {
    table: GameTable,
    figures: Figures,
    list: List,
    /// This tutor knows the listing, so that no request has to read the folder again.
    tutor: Tutor,
    /// The review of the recent games. It is `None` while that waits for another page to close.
    recent: Option<Consultation>,
}

impl GamesPage {
    pub(super) fn new(games: Vec<StoredGame>, context: &Context<'_>) -> Self {
        let mut page = Self {
            figures: Figures::new(&games, context.view.game.board().size()),
            tutor: context.view.coach.with_listing(&games),
            table: GameTable::new(games),
            list: List::default(),
            recent: None,
        };
        page.come_back(context);
        page
    }

    fn chosen(&self) -> Option<&StoredGame> {
        self.table.games().get(self.list.chosen())
    }

    /// Returns the tutor that holds the review of the recent games, once that is done.
    fn finished(&self) -> Option<&Tutor> {
        let recent = self.recent.as_ref().filter(|recent| !recent.is_busy());
        recent.map(Consultation::tutor)
    }

    fn next_lesson(&self) -> Option<Lesson> {
        self.finished()?.report()?.next_lesson
    }

    /// Opens the page for `ask`, and leaves the cores to it. Every review that is done is kept, so
    /// little is lost.
    fn open(&mut self, ask: Ask) -> Response {
        self.recent.take_if(|recent| recent.is_busy());
        let tutor = self.finished().unwrap_or(&self.tutor).clone();
        Response::Open(NextPage::Coach(tutor.into(), ask))
    }

    fn draw_body(&mut self, canvas: &mut Canvas, mut area: Rect, context: &Context<'_>) {
        let games = self.table.games().len();
        if games == 0 {
            return canvas.message(area, "No games yet.");
        }
        if let Some(recent) = &self.recent {
            let examples_key = context.key_for(GAMES_KEYS, Examples);
            (self.figures).draw(canvas, &mut area, recent, &examples_key, context.look);
        }
        let heading = self.table.heading(area.width);
        let row = |index: usize| self.table.row(index, area.width);
        self.list.draw(canvas, area, &heading, games, row);
    }
}

impl Page for GamesPage {
    fn bindings(&self) -> Bindings {
        GAMES_KEYS
    }

    fn act(&mut self, action: Action, _: &Context<'_>) -> Response {
        match (action, self.chosen()) {
            (Choose, Some(game)) if !game.outcome.over => {
                Response::Switch(Command::Resume(game.id()))
            }
            (Choose | Review, Some(game)) if game.outcome.moves == 0 => {
                Response::nothing_to_review()
            }
            (Choose | Review, Some(game)) => self.open(Ask::ReviewStored(game.number)),
            (Examples, _) => self.finished().map_or(Response::Redraw, Tour::of_habit),
            (Drill, _) => self.open(Ask::Drill),
            (Course, _) => self.open(Ask::Learn(self.next_lesson())),
            (Menu, _) => Response::Open(NextPage::Menu),
            (Back, _) => Response::Back,
            _ => {
                self.list.act(action, self.table.games().len());
                Response::Redraw
            }
        }
    }

    fn come_back(&mut self, context: &Context<'_>) {
        self.table.read_accuracies(&self.tutor);
        let start = || Consultation::start(self.tutor.clone(), Ask::ReviewRecent, context);
        self.recent.get_or_insert_with(start);
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.recent.as_ref()?.due(context.now)
    }

    fn tick(&mut self, _: &Context<'_>) -> Response {
        if self.recent.as_mut().is_some_and(Consultation::poll) {
            self.table.read_accuracies(&self.tutor);
        }
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let is_over = self.chosen().is_some_and(|game| game.outcome.over);
        let keys = [
            (Choose, if is_over { "review" } else { "resume" }),
            (Previous, "choose"),
            (Drill, "drill"),
            (Menu, "daily game"),
        ];
        let footer = context.page_footer(GAMES_KEYS, None, &keys);
        let bar = TitleBar {
            title: "Your games",
            status: &counted(self.table.games().len() as u64, "game"),
        };
        context.frame(canvas, LARGEST, bar, &footer, |canvas, area| {
            self.draw_body(canvas, area, context)
        });
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "Your games",
            introduction: "The list has every stored game, with the last played first. The \
                figures above it are for the size of board that you are playing."
                .into(),
            notes: format!(
                "{} Your habit is the kind of mistake that cost you most in your last ten games.",
                words::ACCURACY
            ),
        }
    }
}
