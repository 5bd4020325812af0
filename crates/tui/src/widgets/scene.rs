//! The board in play with its header and footer, which a game and a replay share.

use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;
use twenty48_app::{Event, View};
use twenty48_core::Turn;

use super::animation::Animation;
use super::board::Painter;
use super::{Banner, Canvas, Footer, Layout, header};
use crate::style::Appearance;

/// A player in full flow would otherwise sweep good news away unseen.
const GOOD_NEWS: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(crate) struct Scene {
    pub(crate) animation: Option<Animation>,
    /// Shown in place of the seed.
    pub(crate) caption: Option<String>,
    /// The move that made the board shown.
    turn: Option<Turn>,
    won_at: Option<Instant>,
    /// When the score passed the best, and whether it is still news.
    best_passed: Option<(Instant, bool)>,
}

impl Scene {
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
                    caption: self.caption.take(),
                    ..Self::default()
                };
            }
            _ => {}
        }
        if view.just_won {
            self.won_at = Some(now);
        }
    }

    /// The end of the game or a win, while that is due.
    pub(crate) fn verdict(&self, view: &View<'_>, look: &Appearance) -> Option<Banner> {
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

    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        view: &View<'_>,
        look: &Appearance,
        now: Instant,
        footer: &Footer,
    ) {
        let board = view.position.board();
        let Ok(layout) = Layout::fit(canvas.area().as_size(), board.size(), look.is_solid()) else {
            return;
        };
        self.animation
            .take_if(|animation| animation.phase(now).is_none());
        let phase = self
            .animation
            .as_ref()
            .and_then(|animation| animation.phase(now));
        let rim = self.verdict(view, look).map(|banner| banner.style);
        Painter {
            canvas,
            layout: &layout.board,
            look,
        }
        .draw(board, phase, self.turn.map(|turn| turn.spawn), rim);
        let gained = self.turn.map_or(0, |turn| turn.gained);
        header::draw(canvas, &layout, look, view, gained, self.caption.as_deref());
        // In a roomy layout, the footer's first row has the facts.
        let facts = u16::from(layout.roomy);
        let rows = Rect {
            y: layout.footer.y + facts,
            height: layout.footer.height - facts,
            ..layout.footer
        };
        footer.draw(canvas, rows, layout.board.area.width as u16);
    }
}
