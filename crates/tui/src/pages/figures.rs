//! The top of the games page: how the player does on one size, and what they keep doing wrong.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::{Outcome, StoredGame, counted};
use twenty48_solver::Effort;

use super::page::Context;
use crate::coach::{Recent, Study, is_barely_begun};
use crate::job::Job;
use crate::style::Appearance;
use crate::widgets::{Canvas, bar, bold, plot, take_rows, wrap};

const PLOTS_HEIGHT: u16 = 5;
const TREND_WIDTH: u16 = 40;
/// The rows that the list of games keeps.
const LIST_HEIGHT: u16 = 5;

pub(super) struct Figures {
    /// Such as `4x4 unassisted`.
    class: String,
    best: u64,
    /// The results of that class, latest first, without those that were barely begun.
    results: Vec<Outcome>,
    /// `None` while it is called off.
    study: Option<Study>,
    /// The latest first, once they have come.
    accuracies: (Job<Vec<f64>>, Option<Vec<f64>>),
}

impl Figures {
    pub(super) fn new(games: &[StoredGame], Context { view, waker, .. }: &Context<'_>) -> Self {
        let size = view.game.board().size();
        let results = |assisted| {
            games
                .iter()
                .filter(|it| it.size == size)
                .filter_map(move |it| it.result(assisted))
        };
        let assisted = results(false).next().is_none() && results(true).next().is_some();
        let recent = Recent::of(view);
        Self {
            class: format!(
                "{size}x{size} {}",
                if assisted { "assisted" } else { "unassisted" }
            ),
            best: results(assisted)
                .map(|result| result.score)
                .max()
                .unwrap_or(0),
            results: results(assisted)
                .filter(|it| !is_barely_begun(it))
                .copied()
                .collect(),
            study: None,
            accuracies: (
                Job::start(waker, move |_, found| _ = found.send(recent.accuracies())),
                None,
            ),
        }
    }

    pub(super) fn due(&self, now: Instant) -> Option<Instant> {
        self.study.as_ref()?.due(now)
    }

    /// Leaves the cores to a page that opens above this one.
    pub(super) fn call_off(&mut self) {
        self.study.take_if(|study| !study.is_done);
    }

    /// Draws as much as leaves room for the list, and leaves that room in `area`.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: &mut Rect, context: &Context<'_>) {
        let habit = self.habit(context);
        let count = counted(self.results.len() as u64, "game");
        let mut lines = vec![(
            format!("Best {}, of {count} on {}", self.best, self.class),
            bold(),
        )];
        // A fixed number of rows, so that the list stays put while these fill in.
        for (text, length, style) in [
            (self.accuracy(), 78_u16, Style::new()),
            (habit, 150, bold()),
        ] {
            let mut wrapped = wrap(&text, area.width);
            wrapped.resize(length.div_ceil(area.width).into(), String::new());
            lines.extend(wrapped.into_iter().map(|line| (line, style)));
        }
        let mut spare = area.height.saturating_sub(LIST_HEIGHT);
        for (line, style) in lines.iter().take(spare.into()) {
            canvas.line(take_rows(area, 1), line, *style);
            spare -= 1;
        }
        if spare >= PLOTS_HEIGHT + 2 && !self.results.is_empty() {
            take_rows(area, 1);
            self.draw_plots(canvas, take_rows(area, PLOTS_HEIGHT), context.look);
        }
        take_rows(area, spare.min(1));
    }

    /// The newer half of the recent games against the older.
    fn accuracy(&mut self) -> String {
        let (job, known) = &mut self.accuracies;
        *known = known.take().or_else(|| job.results().next());
        let mean = |games: &[f64]| (100.0 * games.iter().sum::<f64>() / games.len() as f64).round();
        let (newer, older) = match known.as_deref() {
            None => return "Accuracy: working it out...".into(),
            Some([]) => return "Accuracy: it needs a game that you played without help.".into(),
            Some(one @ [_]) => return format!("Accuracy {}% in your last game.", mean(one)),
            Some(all) => all.split_at(all.len().div_ceil(2)),
        };
        let (now, before) = (mean(newer), mean(older));
        let trend = match now - before {
            2.0.. => "rising",
            ..=-2.0 => "falling",
            _ => "steady",
        };
        let games = counted(newer.len() as u64, "game");
        format!(
            "Accuracy is {trend}: {now}% in your last {games}, {before}% in the {} before.",
            older.len()
        )
    }

    fn habit(&mut self, Context { view, waker, .. }: &Context<'_>) -> String {
        let study = self.study.get_or_insert_with(|| {
            let recent = Recent::of(view);
            Study::start(waker, Effort::Quick, view.level, move || {
                recent.to_study(None)
            })
        });
        if !study.is_done {
            study.take_in();
        }
        match (study.habit(), study.is_done) {
            (Some(habit), true) => format!("{habit} {}", habit.cause.advice()),
            (Some(habit), false) => {
                format!(
                    "Looking for your habit... So far: {}.",
                    habit.cause.as_habit()
                )
            }
            (None, false) => "Looking for your habit...".into(),
            (None, true) => "No habit shows in your recent games.".into(),
        }
    }

    fn draw_plots(&self, canvas: &mut Canvas, area: Rect, look: &Appearance) {
        let row =
            |x: u16, y: u16| Rect::new(area.x + x, area.y + y, area.width.saturating_sub(x), 1);
        let recent = &self.results[..self.results.len().min(usize::from(TREND_WIDTH) / 2)];
        let highest = recent.iter().map(|result| result.score).fold(1, u64::max);
        let pitch = usize::from(TREND_WIDTH) / recent.len().max(10);
        let with_gap = |result: &Outcome| {
            [
                vec![result.score as f64 / highest as f64; pitch - 1],
                vec![0.0],
            ]
            .concat()
        };
        let trend: Vec<f64> = recent.iter().rev().flat_map(with_gap).collect();
        canvas.line(
            row(0, 0),
            &format!("Recent scores, up to {highest}"),
            Style::new(),
        );
        plot(
            canvas,
            Rect {
                height: PLOTS_HEIGHT - 1,
                ..row(0, 1)
            },
            &trend,
            look,
            look.palette.graph,
        );

        let (x, top) = (
            TREND_WIDTH + 4,
            self.results
                .iter()
                .map(|result| result.top_tile)
                .max()
                .unwrap_or(0),
        );
        canvas.line(row(x, 0), "Reached", Style::new());
        for (y, tile) in (1..PLOTS_HEIGHT).zip(
            (0..)
                .map(|halvings| top >> halvings)
                .take_while(|&tile| tile >= 4),
        ) {
            let share = self.results.iter().filter(|it| it.top_tile >= tile).count() as f64
                / self.results.len() as f64;
            canvas.line(
                row(x, y),
                &format!("{tile:>7} {:>3.0}%", 100.0 * share),
                Style::new(),
            );
            let room = row(x + 13, y);
            bar(
                canvas,
                Rect {
                    width: room.width.min(20),
                    ..room
                },
                share,
                look,
                look.palette.graph,
            );
        }
    }
}
