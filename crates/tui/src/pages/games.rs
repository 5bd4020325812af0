//! The list of stored games, under a few figures on those of the size in play.

use std::time::Instant;

use ratatui_core::layout::{Rect, Size};
use twenty48_app::coach::words;
use twenty48_app::{Command, StoredGame, View, counted, printable};
use twenty48_core::Direction::{Down, Up};

use super::figures::Figures;
use super::keys::{BACK, DRILL, EVERYWHERE, EXAMPLES, MENU};
use super::page::{
    About, Context, Destination, DrillSource, Page, Response, TitleBar, Tour, review_of,
};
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
        MENU,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct GamesPage {
    games: Vec<StoredGame>,
    figures: Figures,
    list: List,
}

impl GamesPage {
    pub(super) fn new(games: Vec<StoredGame>, context: &Context<'_>) -> Self {
        Self {
            figures: Figures::new(&games, context),
            games,
            list: List::default(),
        }
    }

    fn chosen(&self) -> Option<&StoredGame> {
        self.games.get(self.list.chosen())
    }

    fn review_chosen(&self, view: &View<'_>) -> Response {
        let (Some(stored), Some(library)) = (self.chosen(), view.library) else {
            return Response::Redraw;
        };
        match library.load(stored) {
            Ok(game) => review_of(&game),
            Err(error) => Response::Note(printable(&error.to_string())),
        }
    }

    fn draw_body(&mut self, canvas: &mut Canvas, mut area: Rect, context: &Context<'_>) {
        if self.games.is_empty() {
            return canvas.message(area, "No games yet.");
        }
        self.figures.draw(
            canvas,
            &mut area,
            context.look,
            &context.key_for(GAMES_KEYS, Examples),
        );
        let heading = format!(
            "{:>5} {:10} {:4} {:>7} {:>8} {:>6} {:>8}",
            "game", "date", "size", "score", "top tile", "moves", "accuracy"
        );
        let row = |index: usize| list_row(&self.games[index], &self.figures);
        self.list
            .draw(canvas, area, &heading, self.games.len(), row);
    }
}

fn list_row(game: &StoredGame, figures: &Figures) -> String {
    let accuracy = figures.accuracies().iter().find(|(id, _)| *id == game.id());
    format!(
        "{:>5} {:10} {:4} {:>7} {:>8} {:>6} {:>8}  {}",
        game.number,
        game.started.to_string(),
        format!("{0}x{0}", game.size),
        game.outcome.score,
        game.outcome.top_tile,
        game.outcome.moves,
        accuracy
            .map(|&(_, accuracy)| words::whole_percent(accuracy))
            .unwrap_or_default(),
        game.marks().join(", ")
    )
}

impl Page for GamesPage {
    fn bindings(&self) -> Bindings {
        GAMES_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        if matches!(action, Choose | Review | Drill) {
            self.figures.pause();
        }
        match (action, self.chosen()) {
            (Choose, Some(game)) if !game.outcome.over => {
                Response::Switch(Command::Resume(game.id()))
            }
            (Choose | Review, _) => self.review_chosen(context.view),
            (Examples, _) => self
                .figures
                .study()
                .map_or(Response::Redraw, Tour::of_habit),
            (Drill, _) => Response::Open(Destination::Drill(DrillSource::Recent(None))),
            (Menu, _) => Response::Open(Destination::Menu),
            (Back, _) => Response::Back,
            _ => {
                self.list.act(action, self.games.len());
                Response::Redraw
            }
        }
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.figures.due(context.now)
    }

    fn tick(&mut self, context: &Context<'_>) -> Response {
        self.figures.tick(context);
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let is_over = self.chosen().is_some_and(|game| game.outcome.over);
        let words = [
            (Previous, "choose"),
            (Choose, if is_over { "review" } else { "resume" }),
            (Drill, "drill"),
            (Menu, "other games"),
            (Help, "help"),
            (Back, "back"),
        ];
        let footer = context.footer(GAMES_KEYS, None, &words);
        let bar = TitleBar {
            title: "Your games",
            status: &counted(self.games.len() as u64, "game"),
        };
        context.frame(canvas, LARGEST, bar, &footer, |canvas, area| {
            self.draw_body(canvas, area, context)
        });
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "Your games",
            introduction: "The list has every stored game, with the last played first. The figures above it are \
                for the size of board that you are playing."
                .into(),
            notes: format!(
                "{} Your habit is the kind of mistake that cost you most in your last ten games.",
                words::ACCURACY
            ),
        }
    }
}
