//! Shows the list of stored games, under a few figures on those of the size in play.

use std::time::Instant;

use ratatui_core::layout::{Rect, Size};
use ratatui_core::style::Style;
use twenty48_app::coach::{Ask, Reply, Report, story, words};
use twenty48_app::{Command, StoredGame, View, counted};
use twenty48_core::Direction::{Down, Up};

use super::consultation::Consultation;
use super::context::{Context, TitleBar};
use super::figures::Figures;
use super::game_table::GameTable;
use super::keys::{BACK, COURSE, DRILL, EVERYWHERE, EXAMPLES, MENU};
use super::page::{About, NextPage, Page, Response, earlier};
use super::tour::Tour;
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Banner, Canvas, List};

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
    /// The request for the list. Its tutor then knows the games, and numbers them as the page does.
    listing: Consultation,
    /// The table and its figures, once the games have been listed.
    listed: Option<(GameTable, Figures)>,
    list: List,
    /// The review of the recent games. It is `None` while that waits for the list, or for another
    /// page to close.
    recent: Option<Consultation>,
}

impl GamesPage {
    pub(super) fn new(context: &Context<'_>) -> Self {
        Self {
            listing: Consultation::start(context.view.coach.clone(), Ask::Games, context),
            listed: None,
            list: List::default(),
            recent: None,
        }
    }

    fn games(&self) -> &[StoredGame] {
        self.listed
            .as_ref()
            .map_or(&[], |(table, _)| &table.list.listing.games)
    }

    fn chosen(&self) -> Option<&StoredGame> {
        self.games().get(self.list.chosen())
    }

    /// Opens the page for `ask`, and leaves the cores to it. Every review that is done is kept, so
    /// little is lost.
    fn open(&mut self, ask: Ask) -> Response {
        self.recent.take_if(|recent| recent.is_busy());
        Response::ask(self.listing.tutor(), ask)
    }

    /// Takes in a new list, and starts the review of the recent games if there is none yet.
    fn take_list(&mut self, context: &Context<'_>) {
        let Some(Reply::Games(list)) = self.listing.reply() else {
            return;
        };
        let figures = Figures::new(&list.listing.games, context.view.game.board().size());
        self.listed = Some((GameTable::new(list.clone()), figures));
        let start =
            || Consultation::start(self.listing.tutor().clone(), Ask::ReviewRecent, context);
        self.recent.get_or_insert_with(start);
    }

    fn due_banner(&self, context: &Context<'_>) -> Option<Banner> {
        let due = self.listed.as_ref()?.0.list.due;
        let Some(sentence) = words::due_now(due) else {
            return Some(Banner::new(Style::new(), &[&words::next_due(due)?]));
        };
        Some(context.due_banner(GAMES_KEYS, &sentence))
    }

    fn draw_body(&mut self, canvas: &mut Canvas, mut area: Rect, context: &Context<'_>) {
        let games = self.games().len();
        let Some((table, figures)) = &self.listed else {
            let work = format!("Reading your games... {}", self.listing.percent_done());
            return canvas.message(area, &self.listing.refusal().unwrap_or(work));
        };
        if games == 0 {
            return canvas.message(area, "No games yet.");
        }
        let examples_key = context.key_for(GAMES_KEYS, Examples);
        figures.draw(
            canvas,
            &mut area,
            self.recent.as_ref(),
            &examples_key,
            context.look,
        );
        let heading = table.heading(area.width);
        let row = |index: usize| table.row(index, area.width);
        self.list.draw(canvas, area, &heading, games, row);
    }
}

impl Page for GamesPage {
    fn bindings(&self) -> Bindings {
        GAMES_KEYS
    }

    fn act(&mut self, action: Action, _: &Context<'_>) -> Response {
        let recent = self.recent.as_ref().filter(|recent| !recent.is_busy());
        let next_lesson = recent
            .and_then(Consultation::report)
            .and_then(Report::next_lesson);
        match (action, self.chosen()) {
            (Choose, Some(game)) if !game.outcome.over => {
                Response::Switch(Command::Resume(game.id()))
            }
            (Choose | Review, Some(game)) if game.outcome.moves == 0 => {
                Response::nothing_to_review()
            }
            (Choose | Review, Some(game)) => self.open(Ask::ReviewStored(game.number)),
            (Examples, _) => recent.map_or(Response::Redraw, Tour::of_habit),
            (Drill, _) => self.open(Ask::Drill),
            (Course, _) => self.open(Ask::Learn(next_lesson)),
            (Menu, _) => Response::Open(NextPage::Menu),
            (Back, _) => Response::Back,
            _ => {
                self.list.act(action, self.games().len());
                Response::Redraw
            }
        }
    }

    fn come_back(&mut self, context: &Context<'_>) {
        self.listing.ask(Ask::Games, context);
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        let recent = self.recent.as_ref().and_then(|it| it.due(context.now));
        earlier(self.listing.due(context.now), recent)
    }

    fn tick(&mut self, context: &Context<'_>) -> Response {
        // The reviews give the list its accuracies.
        if self.recent.as_mut().is_some_and(Consultation::poll) {
            self.listing.ask(Ask::Games, context);
        }
        if !self.listing.poll() {
            return Response::Redraw;
        }
        self.take_list(context);
        self.listing.news()
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let is_over = self.chosen().is_some_and(|game| game.outcome.over);
        let keys = [
            (Choose, if is_over { "review" } else { "resume" }),
            (Previous, "choose"),
            (Drill, "drill"),
            (Menu, "daily game"),
        ];
        let footer = context.page_footer(GAMES_KEYS, self.due_banner(context), &keys);
        let count = counted(self.games().len() as u64, "game");
        let bar = TitleBar {
            title: "Your games",
            status: if self.listed.is_some() { &count } else { "" },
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
                story::ACCURACY
            ),
        }
    }
}
