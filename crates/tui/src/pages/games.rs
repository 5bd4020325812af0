//! The stored games, under a few figures on those of the size in play.

use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};
use twenty48_app::{Listing, Outcome, StoredGame, View, counted, printable};
use twenty48_core::Direction::{Down, Up};

use super::page::{BACK, Context, EVERYWHERE, Page, Response, review_of};
use crate::input::Action::{self, *};
use crate::input::{Binding, Key, Table};
use crate::style::Appearance;
use crate::widgets::{Canvas, bar, bold, plot};

const FIGURES_HEIGHT: u16 = 7;
const TREND_WIDTH: u16 = 40;

pub(super) const GAMES: Table = &[
    &[
        Binding(&[(Key::Arrow(Up), Previous), (Key::Arrow(Down), Next)], "choose a game"),
        Binding(&[(Key::PageUp, FarBack), (Key::PageDown, FarOn)], "a page up or down"),
        Binding(&[(Key::Home, First), (Key::End, Last)], "the latest or the oldest"),
        Binding(&[(Key::Enter, Choose)], "resume it, or review it if it is over"),
        Binding(&[(Key::Char('v'), Review)], "review it"),
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct GamesPage {
    games: Vec<StoredGame>,
    /// Such as `4x4 unassisted`.
    class: String,
    /// The results of that class, latest first.
    results: Vec<Outcome>,
    chosen: usize,
    /// The first game in view, and how many are.
    top: usize,
    rows: usize,
}

impl GamesPage {
    pub(super) fn new(Listing { games, .. }: Listing, size: usize) -> Self {
        let results = |assisted| {
            games
                .iter()
                .filter(|game| game.size == size)
                .filter_map(move |game| game.result(assisted))
        };
        let assisted = results(false).next().is_none() && results(true).next().is_some();
        let class = format!("{size}x{size} {}", if assisted { "assisted" } else { "unassisted" });
        Self {
            results: results(assisted).copied().collect(),
            games,
            class,
            chosen: 0,
            top: 0,
            rows: 1,
        }
    }

    fn draw_figures(&self, canvas: &mut Canvas, area: Rect, look: &Appearance) {
        let row =
            |x: u16, y: u16| Rect::new(area.x + x, area.y + y, area.width.saturating_sub(x), 1);
        let best = self.results.iter().map(|result| result.score).max().unwrap_or(0);
        let count = counted(self.results.len() as u64, "game");
        canvas.line(row(0, 0), &format!("Best {best}, of {count} on {}", self.class), bold());

        let recent = &self.results[..self.results.len().min(TREND_WIDTH.into())];
        let highest = recent.iter().map(|result| result.score).fold(1, u64::max);
        let each = usize::from(TREND_WIDTH) / recent.len().max(10);
        let trend = recent
            .iter()
            .rev()
            .flat_map(|result| [result.score as f64 / highest as f64].repeat(each));
        canvas.line(row(0, 1), &format!("Recent scores, up to {highest}"), Style::new());
        plot(
            canvas,
            Rect { height: 4, ..row(0, 2) },
            &trend.collect::<Vec<_>>(),
            look,
            look.palette.graph,
        );

        let (x, top) =
            (TREND_WIDTH + 4, self.results.iter().map(|result| result.top_tile).max().unwrap_or(0));
        canvas.line(row(x, 1), "Reached", Style::new());
        for (y, tile) in
            (2..6).zip((0..).map(|halvings| top >> halvings).take_while(|&tile| tile >= 4))
        {
            let share = self.results.iter().filter(|result| result.top_tile >= tile).count() as f64
                / self.results.len() as f64;
            canvas.line(row(x, y), &format!("{tile:>7} {:>3.0}%", 100.0 * share), Style::new());
            let room = row(x + 13, y);
            bar(
                canvas,
                Rect { width: room.width.min(20), ..room },
                share,
                look,
                look.palette.graph,
            );
        }
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let line = |[number, date, size, score, tile, moves, marks]: [&str; 7]| {
            format!("{number:>5}  {date:10}  {size:4} {score:>7} {tile:>9} {moves:>6}  {marks}")
        };
        let mut rows = area.rows();
        let heading = line(["game", "date", "size", "score", "top tile", "moves", ""]);
        rows.next().into_iter().for_each(|row| canvas.line(row, &heading, bold()));
        self.rows = usize::from(area.height).saturating_sub(1).max(1);
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(self.rows), self.chosen);
        for (row, (index, game)) in rows.zip(self.games.iter().enumerate().skip(self.top)) {
            let Outcome { score, top_tile, moves, .. } = game.outcome;
            let [number, score, tile, moves] =
                [game.number as u64, score, top_tile, moves].map(|n| n.to_string());
            let (date, size) = (game.started.to_string(), format!("{0}x{0}", game.size));
            let text =
                line([&number, &date, &size, &score, &tile, &moves, &game.marks().join(", ")]);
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
    fn bindings(&self) -> Table {
        GAMES
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        let chosen = match (action, self.games.get(self.chosen), context.view.library) {
            (Previous, ..) => self.chosen.saturating_sub(1),
            (Next, ..) => self.chosen + 1,
            (FarBack, ..) => self.chosen.saturating_sub(self.rows),
            (FarOn, ..) => self.chosen + self.rows,
            (First, ..) => 0,
            (Last, ..) => usize::MAX,
            (Choose, Some(game), _) if !game.outcome.over => return Response::Resume(game.id()),
            (Choose | Review, Some(game), Some(library)) => {
                return library.load(game).map_or_else(
                    |e| Response::Note(printable(&e.to_string())),
                    |game| review_of(&game),
                );
            }
            (Back, ..) => return Response::Back,
            _ => self.chosen,
        };
        self.chosen = chosen.min(self.games.len().saturating_sub(1));
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let is_over = self.games.get(self.chosen).is_some_and(|game| game.outcome.over);
        let words = [
            (Previous, "choose"),
            (FarBack, "page"),
            (Help, "help"),
            (Choose, if is_over { "review" } else { "resume" }),
            (Back, "back"),
        ];
        let count = counted(self.games.len() as u64, "game");
        let mut area =
            context.frame(canvas, ["Your games", &count], &context.footer(GAMES, None, &words));
        if self.games.is_empty() {
            return canvas.centered(
                Rect { y: area.y + area.height / 2, ..area },
                "No games yet.",
                Style::new(),
            );
        }
        if area.height >= 2 * FIGURES_HEIGHT && !self.results.is_empty() {
            self.draw_figures(canvas, Rect { y: area.y + 1, ..area }, context.look);
            (area.y, area.height) = (area.y + FIGURES_HEIGHT + 1, area.height - FIGURES_HEIGHT - 1);
        }
        self.draw_list(canvas, area);
    }

    fn about(&self, _: &View<'_>) -> [String; 3] {
        let figures = "The figures are of the size in play. They count each game up to its first undo or help.";
        ["Your games", "Every stored game, the last played first.", figures].map(String::from)
    }
}
