//! The top of the games page: how the player does on one size of board, and their habit.

use std::time::Instant;

use ratatui_core::layout::{Constraint, Layout, Rect};
use ratatui_core::style::Style;
use twenty48_app::coach::{Coach, Study, words};
use twenty48_app::{GameId, Outcome, StoredGame};

use super::page::{Context, earlier};
use crate::slow::Slow;
use crate::style::Appearance;
use crate::widgets::{Canvas, bar, bold, columns, take_rows};

/// The list of games keeps at least this many rows.
const LEAST_LIST_ROWS: u16 = 5;
/// The plots need this many rows, with their captions.
const LEAST_PLOT_ROWS: u16 = 5;
/// The plot of scores shows at most this many games.
const PLOTTED_GAMES: usize = 20;
/// The habit and its rule are given room for this many characters, whatever they turn out to be, so
/// that the list stays put while they are worked out.
const HABIT_LENGTH: u16 = 230;

pub(super) struct Figures {
    /// This coach knows the listing already, so that no job has to read the folder again.
    coach: Coach,
    size: usize,
    /// Whether the figures are of assisted games, because the player has no others.
    are_assisted: bool,
    best: u64,
    /// The results of the games that count, with the latest first.
    results: Vec<Outcome>,
    /// These two are started by `tick`, so that a page that is closed at once costs nothing.
    accuracies: Option<Slow<Vec<(GameId, f64)>>>,
    study: Option<Slow<Study>>,
}

impl Figures {
    pub(super) fn new(games: &[StoredGame], context: &Context<'_>) -> Self {
        let size = context.view.game.board().size();
        let results = |assisted: bool| {
            let of_size = games.iter().filter(|game| game.size == size);
            of_size.filter_map(move |game| game.result(assisted))
        };
        let are_assisted = results(false).next().is_none() && results(true).next().is_some();
        Self {
            coach: context.coach.with_listing(games),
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
            accuracies: None,
            study: None,
        }
    }

    /// The reviews of the recent games, once they are done.
    pub(super) fn study(&self) -> Option<&Study> {
        self.study.as_ref()?.get()
    }

    /// The accuracy of each recent game, with the latest first. It is empty until they are known.
    pub(super) fn accuracies(&self) -> &[(GameId, f64)] {
        self.accuracies
            .as_ref()
            .and_then(Slow::get)
            .map_or(&[], Vec::as_slice)
    }

    pub(super) fn due(&self, now: Instant) -> Option<Instant> {
        match (&self.accuracies, &self.study) {
            (Some(accuracies), Some(study)) => earlier(accuracies.due(now), study.due(now)),
            (Some(accuracies), None) => accuracies.due(now).or(Some(now)),
            (None, _) => Some(now),
        }
    }

    /// Works out the accuracies, which are quick, and then the habit.
    pub(super) fn tick(&mut self, context: &Context<'_>) {
        let size = self.size;
        let coach = self.coach.clone();
        let Some(accuracies) = &mut self.accuracies else {
            self.accuracies = Some(Slow::start(context.waker, move |cancel, _| {
                coach.recent_accuracies(size, cancel)
            }));
            return;
        };
        accuracies.poll();
        if accuracies.get().is_some() {
            let start = || {
                Slow::start(context.waker, move |cancel, _| {
                    coach.study_recent(size, None, cancel, &|_| {})
                })
            };
            self.study.get_or_insert_with(start).poll();
        }
    }

    /// Leaves the cores to a page that opens above this one. The work goes on when that closes.
    pub(super) fn pause(&mut self) {
        self.study.take_if(|study| study.get().is_none());
    }

    /// Draws as much as leaves room for the list, and leaves that room in `area`.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        area: &mut Rect,
        look: &Appearance,
        examples_key: &str,
    ) {
        let mut room = Rect {
            height: area.height.saturating_sub(LEAST_LIST_ROWS),
            ..*area
        };
        let gap = u16::from(area.height > 20);
        take_rows(&mut room, u16::from(area.height > 24));
        canvas.text_block(&mut room, &self.best_score(), bold());
        canvas.text_block(&mut room, &self.accuracy_trend(), Style::new());
        take_rows(&mut room, gap);
        let habit_rows = HABIT_LENGTH.div_ceil(room.width);
        self.draw_habit(canvas, take_rows(&mut room, habit_rows), examples_key);
        if room.height >= LEAST_PLOT_ROWS + 1 + gap && self.results.len() > 1 {
            take_rows(&mut room, gap);
            let rows = LEAST_PLOT_ROWS.max(room.height / 3);
            self.draw_plots(canvas, take_rows(&mut room, rows), look);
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

    /// The accuracies without their games, with the latest first.
    fn accuracy_series(&self) -> Vec<f64> {
        let accuracies = self.accuracies().iter();
        accuracies.map(|&(_, accuracy)| accuracy).collect()
    }

    fn accuracy_trend(&self) -> String {
        if self.accuracies.as_ref().and_then(Slow::get).is_none() {
            return "Working out your accuracy...".into();
        }
        words::accuracy_trend(&self.accuracy_series())
            .unwrap_or("Play a longer game to see your accuracy.".into())
    }

    fn draw_habit(&self, canvas: &mut Canvas, mut area: Rect, examples_key: &str) {
        let Some(study) = self.study() else {
            return canvas.text_block(&mut area, "Looking for your habit...", Style::new());
        };
        if let Some(habit) = study.habit {
            canvas.text_block(
                &mut area,
                &words::habit_with_key(habit, examples_key),
                bold(),
            );
            canvas.text_block(&mut area, &words::rule(habit.cause), Style::new());
        } else if !study.games.is_empty() {
            canvas.text_block(
                &mut area,
                "No clear habit shows in your recent games.",
                Style::new(),
            );
        }
    }

    fn draw_plots(&self, canvas: &mut Canvas, area: Rect, look: &Appearance) {
        let [scores, accuracies, tiles] = Layout::horizontal([Constraint::Fill(1); 3])
            .spacing(3)
            .areas(area);

        let recent = &self.results[..self.results.len().min(PLOTTED_GAMES)];
        let highest = recent.iter().map(|result| result.score).fold(1, u64::max);
        let shares: Vec<f64> = recent
            .iter()
            .map(|result| result.score as f64 / highest as f64)
            .collect();
        draw_history(canvas, scores, "Own scores, old to new", &shares, look);

        let shares = self.accuracy_series();
        draw_history(canvas, accuracies, "Accuracy, old to new", &shares, look);
        self.draw_tiles_reached(canvas, tiles, look);
    }

    /// A tile that every game reached says nothing, so it gets no row.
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

/// One column for each game, with the oldest on the left. `shares` has the latest first.
fn draw_history(
    canvas: &mut Canvas,
    mut area: Rect,
    caption: &str,
    shares: &[f64],
    look: &Appearance,
) {
    const LEAST_PITCH: usize = 2;
    canvas.line(take_rows(&mut area, 1), caption, Style::new());
    let shown = &shares[..shares.len().min(usize::from(area.width) / LEAST_PITCH)];
    let pitch = (usize::from(area.width) / shown.len().max(10)).max(LEAST_PITCH);
    let mut values = Vec::new();
    for &share in shown.iter().rev() {
        values.extend(std::iter::repeat_n(share, pitch - 1));
        values.push(0.0);
    }
    columns(canvas, area, &values, look, look.palette.graph);
}
