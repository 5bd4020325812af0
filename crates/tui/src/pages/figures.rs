//! Draws the top of the games page: how the player does on one size of board, and their habit.

use ratatui_core::layout::{Constraint, Layout, Rect};
use ratatui_core::style::Style;
use twenty48_app::coach::{Report, story, words};
use twenty48_app::{Outcome, StoredGame};

use super::consultation::Consultation;
use crate::style::Appearance;
use crate::widgets::{Canvas, bar, bold, columns, take_rows};

/// The list of games keeps at least this many rows.
const LEAST_LIST_ROWS: u16 = 5;
/// The plots need this many rows, with their captions.
const LEAST_PLOT_ROWS: u16 = 5;
/// The plot of scores shows at most this many games.
const PLOTTED_GAMES: usize = 20;
/// The coach's sentences are given room for this many characters, whatever they turn out to be, so
/// that the list stays put while they are worked out.
const COACH_LENGTH: u16 = 540;

pub(super) struct Figures {
    size: usize,
    /// Whether the figures are of assisted games, because the player has no others.
    are_assisted: bool,
    best: u64,
    /// The results of the games that count, with the latest first.
    results: Vec<Outcome>,
}

impl Figures {
    pub(super) fn new(games: &[StoredGame], size: usize) -> Self {
        let results = |assisted: bool| {
            let of_size = games.iter().filter(|game| game.size == size);
            of_size.filter_map(move |game| game.result(assisted))
        };
        let are_assisted = results(false).next().is_none() && results(true).next().is_some();
        Self {
            size,
            are_assisted,
            best: results(are_assisted)
                .map(|result| result.score)
                .max()
                .unwrap_or(0),
            results: results(are_assisted)
                .filter(|it| !it.is_barely_begun())
                .copied()
                .collect(),
        }
    }

    /// Draws as many of the figures as fit above the list of games, and shrinks `area` to the rows
    /// that are left for the list. `recent` is the review of the recent games.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        area: &mut Rect,
        recent: Option<&Consultation>,
        examples_key: &str,
        look: &Appearance,
    ) {
        let mut room = Rect {
            height: area.height.saturating_sub(LEAST_LIST_ROWS),
            ..*area
        };
        let gap = u16::from(area.height > 24);
        take_rows(&mut room, gap);
        canvas.text_block(&mut room, &self.best_score(), bold());
        let coach_rows = COACH_LENGTH.div_ceil(room.width).max(5);
        let mut text = take_rows(&mut room, coach_rows);
        let report = recent.and_then(Consultation::report);
        if let Some(report) = report {
            draw_report(canvas, text, report, examples_key);
        } else if recent.is_none_or(Consultation::is_busy) {
            let done = recent.map(Consultation::percent_done).unwrap_or_default();
            let work = format!("Looking for your habit... {done}");
            canvas.text_block(&mut text, &work, Style::new());
        } else {
            let advice = "Play a longer game to see your accuracy and your habit.";
            canvas.text_block(&mut text, advice, Style::new());
        }
        if room.height > LEAST_PLOT_ROWS + 1 && self.results.len() > 1 {
            take_rows(&mut room, 1);
            let rows = LEAST_PLOT_ROWS.max(room.height / 3);
            let accuracies = report.map(accuracies).unwrap_or_default();
            self.draw_plots(canvas, take_rows(&mut room, rows), &accuracies, look);
        }
        take_rows(&mut room, 1);
        take_rows(area, room.y - area.y);
    }

    fn best_score(&self) -> String {
        let help = if self.are_assisted {
            "with help"
        } else {
            "without help"
        };
        format!("Best score on {1}x{1} {help}: {0}.", self.best, self.size)
    }

    fn draw_plots(&self, canvas: &mut Canvas, area: Rect, shares: &[f64], look: &Appearance) {
        let [scores, accuracies, tiles] = Layout::horizontal([Constraint::Fill(1); 3])
            .spacing(3)
            .areas(area);

        let recent = &self.results[..self.results.len().min(PLOTTED_GAMES)];
        let highest = recent.iter().map(|result| result.score).fold(1, u64::max);
        let score_share = |result: &Outcome| result.score as f64 / highest as f64;
        let score_plot = History {
            caption: "Scores, old to new",
            top_label: &highest.to_string(),
            shares: &Vec::from_iter(recent.iter().map(score_share)),
        };
        score_plot.draw(canvas, scores, look);

        let accuracy_plot = History {
            caption: "Accuracy, old to new",
            top_label: "100%",
            shares,
        };
        accuracy_plot.draw(canvas, accuracies, look);
        self.draw_tiles_reached(canvas, tiles, look);
    }

    /// Draws a bar for each large tile, with the share of games that reached it. A tile that every
    /// game reached says nothing, so it gets no row.
    fn draw_tiles_reached(&self, canvas: &mut Canvas, mut area: Rect, look: &Appearance) {
        const LABEL_WIDTH: u16 = 12;
        let top_tiles = || self.results.iter().map(|result| result.top_tile);
        let (Some(always), Some(mut tile)) = (top_tiles().min(), top_tiles().max()) else {
            return;
        };
        if tile == always || area.width <= LABEL_WIDTH {
            return;
        }
        canvas.line(
            take_rows(&mut area, 1),
            "Games reaching a tile",
            Style::new(),
        );
        while tile > always && area.height > 0 {
            let share =
                top_tiles().filter(|&top| top >= tile).count() as f64 / self.results.len() as f64;
            let row = take_rows(&mut area, 1);
            canvas.line(
                row,
                &format!("{tile:>6} {:>4}", words::whole_percent(share)),
                Style::new(),
            );
            let rest = Rect {
                x: row.x + LABEL_WIDTH,
                width: row.width - LABEL_WIDTH,
                ..row
            };
            bar(canvas, rest, share, look, look.palette.graph);
            tile /= 2;
        }
    }
}

/// Returns the accuracy of each recent game, with the latest first.
fn accuracies(report: &Report) -> Vec<f64> {
    report.games.iter().map(|it| it.accuracy).collect()
}

/// Draws the habit with its rule, and whether the habit and the accuracy are changing.
fn draw_report(canvas: &mut Canvas, mut area: Rect, report: &Report, examples_key: &str) {
    if let Some(habit) = report.habit {
        let heading = format!(
            "{} Press {examples_key} for examples.",
            story::habit(report)
        );
        canvas.text_block(&mut area, &heading, bold());
        canvas.text_block(&mut area, &story::rule(habit), Style::new());
    } else {
        canvas.text_block(&mut area, &story::habit(report), Style::new());
    }
    let trends = [
        story::habit_trend(report),
        story::accuracy_trend(&accuracies(report)),
    ];
    for trend in trends.into_iter().flatten() {
        canvas.text_block(&mut area, &trend, Style::new());
    }
}

/// A plot with one column for each game, on a scale from 0 to `top_label`.
struct History<'a> {
    caption: &'a str,
    top_label: &'a str,
    /// The height of each column from 0 to 1, with the latest game first.
    shares: &'a [f64],
}

impl History<'_> {
    fn draw(&self, canvas: &mut Canvas, mut area: Rect, look: &Appearance) {
        const LEAST_PITCH: usize = 2;
        canvas.line(take_rows(&mut area, 1), self.caption, Style::new());
        let label_width = self.top_label.len();
        let parts = [Constraint::Length(label_width as u16), Constraint::Fill(1)];
        let [scale, graph] = Layout::horizontal(parts).spacing(1).areas(area);
        canvas.line(scale, self.top_label, Style::new());
        if let Some(bottom) = scale.rows().next_back() {
            canvas.line(bottom, &format!("{:>label_width$}", 0), Style::new());
        }

        let width = usize::from(graph.width) + 1;
        let shown = &self.shares[..self.shares.len().min(width / LEAST_PITCH)];
        let pitch = (width / shown.len().max(10)).max(LEAST_PITCH);
        let mut values = Vec::new();
        for &share in shown.iter().rev() {
            values.extend(std::iter::repeat_n(share, pitch - 1));
            values.push(0.0);
        }
        columns(canvas, graph, &values, look, look.palette.graph);
    }
}
