//! Keeps the rest of a key's bytes out of the real game, after its first byte, Esc, closed a page.
//!
//! A terminal sends an arrow as Esc and two more bytes, and Alt-`a` as Esc and `a`. The Esc acts at
//! once, so the rest reaches the page below. Losing that key is harmless, but playing it is not.

use std::time::{Duration, Instant};

use crate::input::{Action, Key, Press};

/// A key that begins within this time of an Esc may belong to it. A player takes longer than this
/// to see the game again and choose a move.
const FILTER_TIME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct EscFilter {
    /// Keys that began before this time may not change the game.
    until: Option<Instant>,
}

impl EscFilter {
    /// Notes a key press, and returns whether that key must be kept from changing the game.
    /// `is_game_covered` says whether a page or a question lies above the game.
    pub(super) fn holds_back(&mut self, press: Press, is_game_covered: bool, now: Instant) -> bool {
        let is_held_back = self.until.is_some_and(|until| press.began < until);
        // An arrow can come as Esc, `O` and a letter, and Alt puts one more Esc before it.
        let may_have_more = is_held_back && matches!(press.key, Key::Esc | Key::Char('O'));
        if may_have_more || (is_game_covered && press.key == Key::Esc) {
            self.until = Some(now + FILTER_TIME);
        }
        is_held_back
    }
}

/// Returns whether the game's own page leaves the game as it is for `action`. The harmless actions
/// are the ones listed, so that a new action is held back until someone has thought about it.
pub(super) fn is_harmless(action: Action) -> bool {
    use Action::{Back, Course, Drill, Games, Help, Menu, Quit, Review, Theme};
    matches!(
        action,
        Back | Course | Drill | Games | Help | Menu | Quit | Review | Theme
    )
}
