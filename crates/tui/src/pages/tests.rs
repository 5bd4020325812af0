//! The pages as text, on a session in memory and with no terminal.

use std::sync::Arc;
use std::time::Instant;

use ratatui_core::layout::Rect;
use twenty48_app::Session;
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::Game;

use super::{Response, Stack};
use crate::Key;
use crate::style::{Appearance, Depth};

/// Left leaves no move, whatever tile comes. Down is safe for now.
const TRAP: &str = "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128";

struct Desk {
    session: Session,
    stack: Stack,
    window: Rect,
}

impl Desk {
    /// In ASCII with no colour, so that the text is all there is.
    fn new(session: Session, keys: &str) -> Self {
        let look = Appearance::new(0, Depth::Mono, false, false);
        let keymap = keys.parse().unwrap();
        let stack = Stack::new(&session.view(), look, keymap, Arc::new(|| {}), false);
        Self { session, stack, window: Rect::new(0, 0, 80, 24) }
    }

    fn press(&mut self, key: Key) -> &mut Self {
        let response = self.stack.press(key, &self.session.view(), Instant::now());
        if let Some(Response::Command(command)) = response {
            self.session.step(command);
            self.stack.observe(&self.session.view(), Instant::now(), false);
        }
        self
    }

    fn text(&mut self) -> String {
        let screen = self.stack.draw(self.window, &self.session.view(), Instant::now());
        let rows = screen.content.chunks(self.window.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n").collect()
    }

    /// Opens the review, and waits for all of it.
    fn review(&mut self) -> &mut Self {
        self.press(Key::Char('v')).shows("Reviewing... 0%");
        while self.stack.due(&self.session.view(), Instant::now()).is_some() {
            self.stack.tick(&self.session.view(), Instant::now());
            std::thread::yield_now();
        }
        self
    }

    #[track_caller]
    fn shows(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no '{wanted}' in\n{text}");
        self
    }
}

fn played(mut game: Game, moves: &[Direction]) -> Game {
    moves.iter().for_each(|&direction| _ = game.play(direction).unwrap());
    game
}

fn trapped() -> Game {
    played(Game::from_board(TRAP.parse().unwrap(), 1).unwrap(), &[Left])
}

#[test]
fn the_review_opens_on_the_worst_mistake_and_says_why() {
    for session in [Session::new(trapped()), Session::replay(trapped())] {
        let mut desk = Desk::new(session, "");
        desk.shows("v review").review().shows("Move 1 of 1: the worst mistake");
        desk.shows("You slid left; down was better.").shows("any new tile ends");
        desk.shows("100% played").shows("% best").shows("Danger");
        assert!(desk.text().is_ascii() && !desk.session.view().game.is_assisted());
    }
}

#[test]
fn practice_leaves_the_game_alone_and_leads_back() {
    let mut desk = Desk::new(Session::new(trapped()), "");
    desk.review().press(Key::Enter).shows("Practice").shows("Esc back");
    assert_eq!(desk.session.view().game.set_board(), Some(&TRAP.parse().unwrap()));
    desk.press(Key::Arrow(Down)).shows("Moves 1").press(Key::Char('u'));
    desk.press(Key::Esc).shows("the worst mistake").press(Key::Esc).shows("GAME OVER");
    assert_eq!(desk.session.view().game, &trapped());
}

#[test]
fn a_clean_game_opens_on_its_last_move_and_never_rates_the_present() {
    let game = played(Game::new(4, 7).unwrap(), &[Left, Up, Right]);
    let mut desk = Desk::new(Session::new(game), "");
    desk.review().shows("No mistakes").shows("Move 3 of 3");
    desk.press(Key::Arrow(Right)).shows("Move 3 of 3").shows("This is the last move");
    desk.press(Key::Arrow(Left)).shows("Move 2 of 3").shows("You slid up");
    desk.press(Key::Arrow(Up)).shows("No earlier mistake").press(Key::Home).shows("Move 1 of 3");
}

#[test]
fn a_page_with_nothing_to_show_says_so() {
    let mut desk = Desk::new(Session::new(Game::new(4, 7).unwrap()), "");
    desk.press(Key::Char('v')).shows("Nothing to review yet");
    desk.press(Key::Char('g')).shows("no data folder");
}

#[test]
fn an_action_that_loses_its_key_gets_the_one_that_help_shows() {
    let mut desk = Desk::new(Session::new(Game::new(4, 7).unwrap()), "uv?q");
    desk.shows("x undo").shows("c help").press(Key::Char('v')).shows("Moves 1");
    desk.press(Key::Char('x')).shows("Moves 0");
    desk.press(Key::Char('c')).shows("arrows uv?q").shows("x, Backspace").shows("e, Ctrl-C");
}

#[test]
fn every_page_draws_in_any_window() {
    let mut desks = [3, 4, 8].map(|size| {
        let mut game = Game::new(size, 7).unwrap();
        Direction::ALL.into_iter().for_each(|direction| _ = game.play(direction));
        Desk::new(Session::new(game), "")
    });
    for desk in &mut desks {
        for key in ['x', 'v', '?'] {
            _ = if key == 'v' { desk.review() } else { desk.press(Key::Char(key)) };
            for (width, height) in (1..130).step_by(7).flat_map(|w| (1..42).map(move |h| (w, h))) {
                desk.window = Rect::new(0, 0, width, height);
                assert!(!desk.text().trim().is_empty(), "{width}x{height}");
            }
        }
    }
}
