//! The stored games, under a few figures on those of the size in play.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};
use twenty48_app::{Command, Listing, Outcome, StoredGame, View, counted, printable};
use twenty48_core::Direction::{Down, Up};

use super::figures::Figures;
use super::page::{BACK, Context, DRILL, EVERYWHERE, FOR_TEXT, MENU, Page, Response, review_of};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Canvas, bold};

pub(super) const GAMES: Bindings = &[
    &[
        Binding(
            &[(Key::Arrow(Up), Previous), (Key::Arrow(Down), Next)],
            "choose a game",
        ),
        Binding(
            &[(Key::PageUp, FarBack), (Key::PageDown, FarOn)],
            "a page up or down",
        ),
        Binding(
            &[(Key::Home, First), (Key::End, Last)],
            "the latest or the oldest",
        ),
        Binding(
            &[(Key::Enter, Choose)],
            "resume it, or review it if it is over",
        ),
        Binding(&[(Key::Char('v'), Review)], "review it"),
        DRILL,
        MENU,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct GamesPage {
    games: Vec<StoredGame>,
    figures: Figures,
    chosen: usize,
    /// The first game in view, and how many are.
    top: usize,
    rows: usize,
}

impl GamesPage {
    pub(super) fn new(Listing { games, .. }: Listing, context: &Context<'_>) -> Self {
        Self {
            figures: Figures::new(&games, context),
            games,
            chosen: 0,
            top: 0,
            rows: 1,
        }
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let line = |[number, date, size, score, tile, moves, marks]: [&str; 7]| {
            format!("{number:>5}  {date:10}  {size:4} {score:>7} {tile:>9} {moves:>6}  {marks}")
        };
        let mut rows = area.rows();
        let heading = line(["game", "date", "size", "score", "top tile", "moves", ""]);
        rows.next()
            .into_iter()
            .for_each(|row| canvas.line(row, &heading, bold()));
        self.rows = usize::from(area.height).saturating_sub(1).max(1);
        self.top = self
            .top
            .clamp((self.chosen + 1).saturating_sub(self.rows), self.chosen);
        for (row, (index, game)) in rows.zip(self.games.iter().enumerate().skip(self.top)) {
            let Outcome {
                score,
                top_tile,
                moves,
                ..
            } = game.outcome;
            let [number, score, tile, moves] =
                [game.number as u64, score, top_tile, moves].map(|n| n.to_string());
            let (date, size) = (game.started.to_string(), format!("{0}x{0}", game.size));
            let text = line([
                &number,
                &date,
                &size,
                &score,
                &tile,
                &moves,
                &game.marks().join(", "),
            ]);
            if index == self.chosen {
                let text = format!("{text:0$}", usize::from(row.width));
                canvas.line(row, &text, Style::new().add_modifier(Modifier::REVERSED));
                canvas.text(i32::from(row.x) - 1, row.y.into(), ">", bold());
            } else {
                canvas.line(row, &text, Style::new());
            }
        }
    }
}

impl Page for GamesPage {
    fn bindings(&self) -> Bindings {
        GAMES
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        if matches!(action, Choose | Review | Drill) {
            self.figures.call_off();
        }
        let chosen = match (action, self.games.get(self.chosen), context.view.library) {
            (Previous, ..) => self.chosen.saturating_sub(1),
            (Next, ..) => self.chosen + 1,
            (FarBack, ..) => self.chosen.saturating_sub(self.rows),
            (FarOn, ..) => self.chosen + self.rows,
            (First, ..) => 0,
            (Last, ..) => usize::MAX,
            (Choose, Some(game), _) if !game.outcome.over => {
                return Response::Switch(Command::Resume(game.id()));
            }
            (Choose | Review, Some(game), Some(library)) => {
                return library.load(game).map_or_else(
                    |e| Response::Note(printable(&e.to_string())),
                    |game| review_of(&game),
                );
            }
            (Drill, ..) => return Response::Drill(None),
            (Menu, ..) => return Response::Menu,
            (Back, ..) => return Response::Back,
            _ => self.chosen,
        };
        self.chosen = chosen.min(self.games.len().saturating_sub(1));
        Response::Redraw
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.figures.due(context.now)
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let is_over = self
            .games
            .get(self.chosen)
            .is_some_and(|game| game.outcome.over);
        let words = [
            (Previous, "choose"),
            (Choose, if is_over { "review" } else { "resume" }),
            (Drill, "drill"),
            (Menu, "daily, size"),
            (Help, "help"),
            (Back, "back"),
        ];
        let (count, footer) = (
            counted(self.games.len() as u64, "game"),
            context.footer(GAMES, None, &words),
        );
        context.frame(
            canvas,
            FOR_TEXT,
            ["Your games", &count],
            &footer,
            |canvas, mut area: Rect| {
                if self.games.is_empty() {
                    return canvas.centered(
                        Rect {
                            y: area.y + area.height / 2,
                            ..area
                        },
                        "No games yet.",
                        Style::new(),
                    );
                }
                self.figures.draw(canvas, &mut area, context);
                self.draw_list(canvas, area);
            },
        );
    }

    fn about(&self, _: &View<'_>) -> [String; 3] {
        let figures = "The figures are of the size in play. They count each game up to its first undo or help, and leave out one that was barely begun. Your habit is what cost most in the last ten.";
        [
            "Your games",
            "Every stored game, the last played first.",
            figures,
        ]
        .map(String::from)
    }
}
