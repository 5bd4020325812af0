//! Draws the board in play with its header and footer, and remembers the animation and the news
//! that go with it.

use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::{Event, View};
use twenty48_core::{Board, Turn};

use super::animation::Animation;
use super::board::Painter;
use super::layout::BoardLayout;
use super::ribbon::Ribbon;
use super::{Banner, Canvas, Footer, GameLayout, header, take_rows};
use crate::style::Appearance;

/// How long good news stays up although more moves are made. A fast player would otherwise
/// dismiss it unseen.
const GOOD_NEWS_DURATION: Duration = Duration::from_secs(3);

/// What the screen remembers about the game in view, from one command to the next.
#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) animation: Option<Animation>,
    /// The seed that the player asked for. Any other would mean nothing to them, and is not shown.
    chosen_seed: Option<u64>,
    /// The move that made the board shown.
    turn: Option<Turn>,
    /// When the game was won, for as long as that is news.
    won_at: Option<Instant>,
    /// When the score passed the best one, for as long as that is news.
    best_passed_at: Option<Instant>,
    has_passed_best: bool,
}

impl Scene {
    pub(crate) fn new(chosen_seed: Option<u64>) -> Self {
        Self {
            chosen_seed,
            ..Self::default()
        }
    }

    /// Takes in the move that made the board, and animates it if there is a length for that.
    pub(crate) fn show_move(&mut self, turn: Turn, now: Instant, animation: Option<Duration>) {
        self.turn = Some(turn);
        self.animation = animation.map(|length| Animation::new(turn, now, length));
    }

    /// Takes in what the last command did. `animation` is how long a move's animation takes, or
    /// `None` if there is to be none.
    pub(crate) fn observe(&mut self, view: &View<'_>, now: Instant, animation: Option<Duration>) {
        match view.event {
            Event::Moved(turn) | Event::Redone(turn) => {
                self.show_move(*turn, now, animation);
                if self.has_passed_best != view.is_new_best() {
                    self.has_passed_best = view.is_new_best();
                    self.best_passed_at = self.has_passed_best.then_some(now);
                }
                let is_news = |at: &Instant| now < *at + GOOD_NEWS_DURATION;
                self.won_at = self.won_at.filter(is_news);
                self.best_passed_at = self.best_passed_at.filter(is_news);
            }
            Event::Started | Event::Resumed | Event::Undone(_) | Event::Jumped => {
                *self = Self::new(self.chosen_seed);
                // A best score that was passed before this position is no longer news.
                self.has_passed_best = view.is_new_best();
            }
            _ => {}
        }
        if view.just_won {
            self.won_at = Some(now);
        }
    }

    /// Returns the banner for the end of the game, or for a win while that is news.
    pub(crate) fn outcome(&self, view: &View<'_>, look: &Appearance) -> Option<Banner> {
        let board = view.position.board();
        let palette = &look.palette;
        if !board.is_over() {
            let wordings = [&format!("YOU WIN! You made {}", board.goal()), "YOU WIN!"];
            return self.won_at.map(|_| Banner::new(palette.good, &wordings));
        }
        // After an undo or autoplay, the final score may not be the best one that this game set.
        if view.is_new_best() && view.position.score() == view.best {
            let wordings = [
                "GAME OVER - new best score!",
                "GAME OVER - new best!",
                "GAME OVER",
            ];
            return Some(Banner::new(palette.accent, &wordings));
        }
        if board.is_won() {
            return Some(Banner::new(
                palette.alarm,
                &["GAME OVER - you won!", "GAME OVER"],
            ));
        }
        Some(Banner::new(palette.alarm, &["GAME OVER"]))
    }

    /// Returns the banner that says that the best score was passed, while that is news.
    pub(crate) fn new_best(&self, view: &View<'_>, look: &Appearance) -> Option<Banner> {
        if self.best_passed_at.is_none() || !view.is_new_best() {
            return None;
        }
        let long = format!("New best score! You passed {}", view.best_of_others);
        Some(Banner::new(
            look.palette.accent,
            &[&long, "New best score!"],
        ))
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
        let Ok(layout) = GameLayout::fit(canvas.area().as_size(), board.size(), look) else {
            return;
        };
        let words = if board.is_over() {
            "GAME OVER"
        } else {
            "YOU WIN!"
        };
        let ribbon = self
            .outcome(view, look)
            .and_then(|banner| Ribbon::across(&layout.board, board.size(), words, banner.style));
        let painter = Painter::new(canvas, &layout.board, look);
        self.paint(painter, board, ribbon.as_ref(), now);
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
        let Some(mut layout) = BoardLayout::within(room, board.size(), look) else {
            return;
        };
        layout.area.x += (i32::from(room.width) - layout.area.width) / 2;
        // A row is two dots high, and the board must move by whole rows.
        layout.area.y += 2 * i32::from((room.bottom() - layout.bottom()) / 2);
        let painter = Painter::new(canvas, &layout, look);
        self.paint(painter, board, None, now);
    }

    /// Draws the board as it is at `now`, and drops an animation that has ended.
    fn paint(
        &mut self,
        painter: Painter<'_>,
        board: &Board,
        ribbon: Option<&Ribbon>,
        now: Instant,
    ) {
        let phase = self.animation.as_ref().and_then(|it| it.phase(now));
        if phase.is_none() {
            self.animation = None;
        }
        painter.draw(board, phase, self.turn.map(|turn| turn.spawn), ribbon);
    }
}
