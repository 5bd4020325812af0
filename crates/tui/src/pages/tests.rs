//! The pages as text, on a session in memory and with no terminal.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;
use twenty48_app::Session;
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Game};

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
        Self {
            session,
            stack,
            window: Rect::new(0, 0, 80, 24),
        }
    }

    fn press(&mut self, key: Key) -> &mut Self {
        let response = self.stack.press(key, &self.session.view(), Instant::now());
        if let Some(Response::Command(command)) = response {
            self.session.step(command);
            self.stack
                .observe(&self.session.view(), Instant::now(), false);
        }
        self
    }

    fn text(&mut self) -> String {
        let screen = self
            .stack
            .draw(self.window, &self.session.view(), Instant::now());
        let rows = screen.content.chunks(self.window.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    /// Opens the review, and waits for all of it.
    fn review(&mut self) -> &mut Self {
        self.press(Key::Char('v'))
            .shows("Reviewing... 0%")
            .awaits("Judged as")
    }

    /// Lets the work on other threads come in until the page shows `wanted`.
    #[track_caller]
    fn awaits(&mut self, wanted: &str) -> &mut Self {
        let start = Instant::now();
        while !self.text().contains(wanted) && start.elapsed().as_secs() < 60 {
            self.stack.tick(&self.session.view(), Instant::now());
            std::thread::sleep(Duration::from_millis(2));
        }
        self.shows(wanted)
    }

    /// The first board on the page.
    fn board(&mut self) -> Board {
        let text = self.text();
        text.lines()
            .filter(|line| line.contains('|') && line.contains(char::is_numeric))
            .collect::<Vec<_>>()
            .join("\n")
            .parse()
            .unwrap()
    }

    #[track_caller]
    fn shows(&mut self, wanted: &str) -> &mut Self {
        let text = self.text();
        assert!(text.contains(wanted), "no '{wanted}' in\n{text}");
        self
    }
}

fn played(mut game: Game, moves: &[Direction]) -> Game {
    moves
        .iter()
        .for_each(|&direction| _ = game.play(direction).unwrap());
    game
}

fn trapped() -> Game {
    played(Game::from_board(TRAP.parse().unwrap(), 1).unwrap(), &[Left])
}

#[test]
fn the_review_opens_on_the_worst_mistake_and_says_why() {
    for session in [Session::new(trapped()), Session::replay(trapped())] {
        let mut desk = Desk::new(session, "");
        desk.shows("v review")
            .review()
            .shows("Move 1 of 1: the worst mistake");
        desk.shows("You slid left, but down was better.")
            .shows("any new tile");
        desk.shows("Your move: left")
            .shows("Better: down")
            .shows("*128")
            .shows("left 100%")
            .shows("  0% -");
        assert!(desk.text().is_ascii() && !desk.session.view().game.is_assisted());
    }
}

#[test]
fn a_narrow_review_shows_its_boards_by_a_key() {
    let mut desk = Desk::new(Session::new(trapped()), "");
    desk.review().window.width = 30;
    for label in ["Before", "Your move: left", "Better: down", "Before"] {
        desk.shows(label).press(Key::Char(' '));
    }
}

#[test]
fn practice_rates_each_move_ends_in_a_verdict_and_leaves_the_game_alone() {
    let mut desk = Desk::new(Session::new(trapped()), "");
    desk.review()
        .press(Key::Enter)
        .shows("Goal: get through 30 moves")
        .shows("Esc back");
    desk.press(Key::Arrow(Left))
        .awaits("Lost after 1 move. 0 matched")
        .shows("r again  Enter next mistake");
    desk.press(Key::Char('r'))
        .press(Key::Arrow(Down))
        .shows("Moves 1")
        .awaits("Sliding down risked");
    desk.press(Key::Esc)
        .shows("the worst mistake")
        .press(Key::Esc)
        .shows("GAME OVER");
    assert_eq!(desk.session.view().game, &trapped());
}

#[test]
fn practice_is_done_after_30_moves_at_the_latest() {
    let mut desk = Desk::new(Session::new(played(Game::new(5, 7).unwrap(), &[Left])), "");
    desk.review().press(Key::Enter);
    Direction::ALL
        .repeat(20)
        .into_iter()
        .for_each(|way| _ = desk.press(Key::Arrow(way)));
    desk.awaits("Risk now").shows("Done: ");
}

#[test]
fn a_board_that_cannot_start_a_game_is_not_practised_in_the_real_one() {
    let start =
        Game::from_board("1073741824 1073741824 0/0 0 0/0 0 0".parse().unwrap(), 1).unwrap();
    let game = played(start, &[Left, Down]);
    let mut desk = Desk::new(Session::new(game.clone()), "");
    desk.review()
        .press(Key::End)
        .press(Key::Enter)
        .shows("too large")
        .press(Key::Arrow(Right));
    assert_eq!(desk.session.view().game, &game);
}

#[test]
fn a_drill_turns_the_board_brings_a_miss_back_and_ends_in_the_tally() {
    let mut desk = Desk::new(Session::new(trapped()), "");
    desk.press(Key::Char('m')).awaits("Which move is best?");
    let moves = |board: Board| {
        assert_ne!(board, TRAP.parse().unwrap());
        // The fatal move slides three tiles, the largest of them the 128.
        let moves_128 = |&way: &Direction| {
            board
                .paths(way)
                .iter()
                .any(|it| it.from != it.to && board.tile(it.from.0, it.from.1) == 128)
        };
        let (fatal, safe): (Vec<_>, Vec<_>) = board.legal_moves().partition(moves_128);
        [fatal[0], safe[0]].map(Key::Arrow)
    };
    let [fatal, _] = moves(desk.board());
    desk.press(fatal)
        .shows("Missed")
        .shows("any new tile")
        .shows(" 100%")
        .press(Key::Enter)
        .shows("Once more");
    let [_, safe] = moves(desk.board());
    desk.press(safe)
        .shows("Correct")
        .press(Key::Enter)
        .awaits("Drill over: 0 of 1 right at the first try, and 2 answers");
}

#[test]
fn the_hint_has_each_moves_risk_and_the_best_outlasts_an_undo() {
    let mut desk = Desk::new(
        Session::new(Game::from_board(TRAP.parse().unwrap(), 1).unwrap()),
        "",
    );
    desk.press(Key::Char(' '))
        .awaits("Hint: down")
        .shows("Risk (casual): down ")
        .shows("left 100%");

    let mut desk = Desk::new(
        Session::new(played(Game::new(4, 7).unwrap(), &[Left, Up])),
        "",
    );
    assert_eq!(desk.press(Key::Char('u')).session.view().best, 4);
}

#[test]
fn a_clean_game_opens_on_its_last_move_and_never_rates_the_present() {
    let game = played(Game::new(4, 7).unwrap(), &[Left, Up, Right]);
    let mut desk = Desk::new(Session::new(game), "");
    desk.review().shows("No mistakes").shows("Move 3 of 3");
    desk.press(Key::Arrow(Right))
        .shows("Move 3 of 3")
        .shows("This is the last move");
    desk.press(Key::Arrow(Left))
        .shows("Move 2 of 3")
        .shows("You slid up");
    desk.awaits("Risk of losing:  ");
    while desk.text().contains('~') {
        std::thread::yield_now();
    }
    desk.press(Key::PageDown)
        .shows("Move 3 of 3")
        .press(Key::PageUp)
        .shows("Move 1 of 3");
    desk.press(Key::Arrow(Up))
        .shows("No earlier mistake")
        .press(Key::Home)
        .shows("Move 1 of 3");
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
    desk.shows("x undo")
        .shows("c help")
        .press(Key::Char('v'))
        .shows("Moves 1");
    desk.press(Key::Char('x')).shows("Moves 0");
    desk.press(Key::Char('c'))
        .shows("arrows uv?q")
        .shows("x, Backspace")
        .shows("e, Ctrl-C");
}

#[test]
fn every_page_draws_in_any_window() {
    let mut desks = [3, 4, 8].map(|size| {
        let mut game = Game::new(size, 7).unwrap();
        Direction::ALL
            .into_iter()
            .for_each(|direction| _ = game.play(direction));
        Desk::new(Session::new(game), "")
    });
    let draws = |desk: &mut Desk| {
        for (width, height) in (1..170)
            .step_by(11)
            .flat_map(|w| (1..52).map(move |h| (w, h)))
        {
            desk.window = Rect::new(0, 0, width, height);
            assert!(!desk.text().trim().is_empty(), "{width}x{height}");
        }
        desk.window = Rect::new(0, 0, 80, 24);
    };
    for desk in &mut desks {
        draws(desk);
        draws(desk.press(Key::Char('n')));
        draws(desk.press(Key::Esc).review());
        draws(desk.press(Key::Char('?')));
    }
    let mut desk = Desk::new(Session::new(trapped()), "");
    draws(desk.review().press(Key::Enter));
    draws(
        desk.press(Key::Esc)
            .press(Key::Char('m'))
            .awaits("Which move"),
    );
    draws(
        Direction::ALL
            .into_iter()
            .fold(&mut desk, |desk, way| desk.press(Key::Arrow(way))),
    );
}
