//! The board in play with its header and footer, which a game and a replay share.

use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::{Event, View};
use twenty48_core::{Board, Turn};

use super::animation::Animation;
use super::board::Painter;
use super::layout::BoardLayout;
use super::{Banner, Canvas, Footer, GameLayout, header, take_rows};
use crate::style::Appearance;

/// A player in full flow would otherwise sweep good news away unseen.
const GOOD_NEWS: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) animation: Option<Animation>,
    /// The seed that the player asked for. Any other would mean nothing to them, and is not shown.
    chosen_seed: Option<u64>,
    /// The move that made the board shown.
    turn: Option<Turn>,
    won_at: Option<Instant>,
    /// When the score passed the best, and whether it is still news.
    best_passed: Option<(Instant, bool)>,
}

impl Scene {
    pub(crate) fn new(chosen_seed: Option<u64>) -> Self {
        Self {
            chosen_seed,
            ..Self::default()
        }
    }

    /// Takes in what the last command did. A move slides for `animation`, if at all.
    pub(crate) fn observe(&mut self, view: &View<'_>, now: Instant, animation: Option<Duration>) {
        match view.event {
            Event::Moved(turn) | Event::Redone(turn) => {
                self.turn = Some(*turn);
                self.animation = animation.map(|length| Animation::new(*turn, now, length));
                self.won_at = self.won_at.filter(|&at| now < at + GOOD_NEWS);
                let (at, is_news) = self.best_passed.unwrap_or((now, true));
                self.best_passed = view
                    .is_new_best()
                    .then_some((at, is_news && now < at + GOOD_NEWS));
            }
            Event::Started | Event::Resumed | Event::Undone(_) | Event::Jumped => {
                *self = Self {
                    best_passed: view.is_new_best().then_some((now, false)),
                    chosen_seed: self.chosen_seed,
                    ..Self::default()
                };
            }
            _ => {}
        }
        if view.just_won {
            self.won_at = Some(now);
        }
    }

    /// The banner for the end of the game, or for a win while that is news.
    pub(crate) fn outcome(&self, view: &View<'_>, look: &Appearance) -> Option<Banner> {
        let (board, palette) = (view.position.board(), &look.palette);
        if !board.is_over() {
            let wordings = [&format!("YOU WIN! You made {}", board.goal()), "YOU WIN!"];
            return self.won_at.map(|_| Banner::new(palette.accent, &wordings));
        }
        Some(match (view.is_new_best(), board.is_won()) {
            (true, _) => Banner::new(
                palette.accent,
                &["GAME OVER - new best score!", "GAME OVER - new best!"],
            ),
            (_, true) => Banner::new(palette.alarm, &["GAME OVER - you won!"]),
            _ => Banner::new(palette.alarm, &["GAME OVER"]),
        })
    }

    /// That the best score was passed, while that is news.
    pub(crate) fn new_best(&self, view: &View<'_>, look: &Appearance) -> Option<Banner> {
        let long = format!("New best score! You passed {}", view.best_of_others);
        let is_news = self.best_passed.is_some_and(|(_, is_news)| is_news) && view.is_new_best();
        is_news.then(|| Banner::new(look.palette.accent, &[&long, "New best score!"]))
    }

    /// Draws the board, the header and `footer` in the whole window.
    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        view: &View<'_>,
        look: &Appearance,
        now: Instant,
        footer: &Footer,
    ) {
        let board = view.position.board();
        let Ok(layout) = GameLayout::fit(canvas.area().as_size(), board.size(), look.is_solid())
        else {
            return;
        };
        let rim = self.outcome(view, look).map(|banner| banner.style);
        self.paint(
            Painter {
                canvas,
                layout: &layout.board,
                look,
            },
            board,
            rim,
            now,
        );
        let gained = self.turn.map_or(0, |turn| turn.gained);
        let shows_seed = self.chosen_seed == Some(view.game.seed());
        header::draw(canvas, &layout, look, view, gained, shows_seed);

        // In a roomy layout, the footer's first row has the facts about the game. A long banner
        // takes that row too, unless the window has a spare one below.
        let mut rows = layout.footer;
        if layout.roomy {
            rows.height = (rows.height + 1)
                .min(canvas.area().bottom() - rows.y)
                .min(footer.wanted_rows() + 1);
            if rows.height > footer.wanted_rows() || footer.keys_in_banner {
                take_rows(&mut rows, 1);
            } else {
                canvas.fill_rows(rows, Style::new());
            }
        }
        footer.draw(canvas, rows, layout.board.area.width as u16);
    }

    /// Draws the board alone, as large as fits, in the middle of `room`.
    pub(crate) fn draw_board(
        &mut self,
        canvas: &mut Canvas,
        room: Rect,
        board: &Board,
        look: &Appearance,
        now: Instant,
    ) {
        let Some(mut layout) = BoardLayout::within(room, board.size(), look.is_solid()) else {
            return;
        };
        layout.area.x += (i32::from(room.width) - layout.area.width) / 2;
        // A row is two dots high, and the board must move by whole rows.
        layout.area.y += 2 * i32::from((room.bottom() - layout.bottom()) / 2);
        self.paint(
            Painter {
                canvas,
                layout: &layout,
                look,
            },
            board,
            None,
            now,
        );
    }

    fn paint(&mut self, painter: Painter<'_>, board: &Board, rim: Option<Style>, now: Instant) {
        self.animation
            .take_if(|animation| animation.phase(now).is_none());
        let phase = self
            .animation
            .as_ref()
            .and_then(|animation| animation.phase(now));
        painter.draw(board, phase, self.turn.map(|turn| turn.spawn), rim);
    }
}
