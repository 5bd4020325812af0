//! The pages as text, on a session in memory and with no terminal.

mod exercises;
mod game;
mod lessons;
mod review;
mod split_keys;
mod windows;

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Args, FromArgMatches};
use ratatui_core::layout::Rect;
use twenty48_app::coach::{Ask, Lesson, Settings, Tutor, Watch};
use twenty48_app::{Options, Session};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Game};
use twenty48_solver::{Effort, Level, Symmetry};

use super::{Response, Setup, Stack};
use crate::Key;
use crate::input::Press;
use crate::style::{Appearance, Depth};

/// Left leaves no move, whatever tile comes. Down is safe for now.
const TRAP: &str = "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128";
/// Up throws the 2048 out of its corner. That is a mistake, but the game goes on.
const CORNER: &str = "0 0 0 2/0 4 4 4/0 64 16 256/2048 256 64 4";
/// How long to wait before calling a page stuck. It measures no speed.
const PATIENCE: Duration = Duration::from_secs(60);
const USUAL_WINDOW: Rect = Rect::new(0, 0, 80, 24);

/// A scratch data folder.
struct DataFolder(tempfile::TempDir);

impl DataFolder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Puts a 4x4 game into the folder.
    fn store(&self, name: &str, game: &Game) -> PathBuf {
        let file = self.0.path().join(format!("games/4x4/{name}.2048"));
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, game.record()).unwrap();
        file
    }
}

/// The pages of one player, with the game that they show.
struct Desk {
    session: Session,
    stack: Stack,
    window: Rect,
}

/// In ASCII with no colour, so that the text is all there is.
pub(super) fn setup() -> Setup {
    Setup {
        look: Appearance::new(0, Depth::Mono, false, false),
        keymap: Default::default(),
        chosen_seed: None,
        autoplay: false,
        opening: None,
    }
}

/// Opens the session that these arguments ask for, with this data folder.
fn session_in(folder: &DataFolder, args: &[&str]) -> Session {
    let data_dir = format!("--data-dir={}", folder.0.path().display());
    let command = Options::augment_args(clap::Command::new("test").version("1"));
    let matches = command.get_matches_from([&["test", "--effort=quick", &data_dir], args].concat());
    let options = Options::from_arg_matches(&matches).unwrap();
    options.session(true).unwrap()
}

impl Desk {
    fn new(game: Game) -> Self {
        Self::with_setup(Session::new(game).with_effort(Effort::Quick), setup())
    }

    fn with_setup(session: Session, setup: Setup) -> Self {
        Self {
            stack: Stack::new(&session.view(), setup, Arc::new(|| {})),
            session,
            window: USUAL_WINDOW,
        }
    }

    /// A new game, for a player whose data folder holds `games`.
    fn with_stored(folder: &DataFolder, games: &[Game]) -> Self {
        for (index, game) in games.iter().enumerate() {
            folder.store(&index.to_string(), game);
        }
        Self::with_setup(session_in(folder, &["--seed=7"]), setup())
    }

    /// Presses a key as a player would, too long after the last one to belong to its Esc.
    fn press(&mut self, key: Key) -> &mut Self {
        let now = Instant::now();
        let began = now + Duration::from_secs(1);
        self.press_at(Press { key, began }, now)
    }

    fn press_at(&mut self, press: Press, now: Instant) -> &mut Self {
        let view = self.session.view();
        let response = self.stack.press(press, &view, now);
        self.obey(response, now)
    }

    /// Hands the game the command in `response`, if there is one.
    fn obey(&mut self, response: Option<Response>, now: Instant) -> &mut Self {
        if let Some(Response::Command(command)) = response {
            self.session.step(command);
            let view = self.session.view();
            self.stack.observe(&view, now, false);
        }
        self
    }

    fn text(&mut self) -> String {
        let view = self.session.view();
        let screen = self.stack.draw(self.window, &view, Instant::now());
        let rows = screen.content.chunks(self.window.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    /// The text on one line, so that a sentence is found wherever it wraps.
    fn prose(&mut self) -> String {
        Vec::from_iter(self.text().split_whitespace()).join(" ")
    }

    /// The word that follows `label` on the page.
    #[track_caller]
    fn word_after(&mut self, label: &str) -> String {
        let prose = self.shows(label).prose();
        let rest = prose.split_once(label).unwrap().1;
        rest.chars().take_while(|c| c.is_alphanumeric()).collect()
    }

    /// Opens the review, and waits for all of it.
    #[track_caller]
    fn review(&mut self) -> &mut Self {
        self.press(Key::Char('v'))
            .shows("Reviewing... 0%")
            .until("the whole review", |prose| !prose.contains("Reviewing"))
    }

    /// Lets the work on other threads come in until the page's prose satisfies `is_done`.
    #[track_caller]
    fn until(&mut self, what: &str, is_done: impl Fn(&str) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_done(&self.prose()) {
            assert!(
                start.elapsed() < PATIENCE,
                "no '{what}' in\n{}",
                self.text()
            );
            let view = self.session.view();
            let response = self.stack.tick(&view, Instant::now());
            self.obey(Some(response), Instant::now());
            std::thread::sleep(Duration::from_millis(2));
        }
        self
    }

    /// The one 4x4 board on the page. Each number stands on the middle line of its tile.
    fn board(&mut self) -> Board {
        let text = self.text();
        let lines = Vec::from_iter(text.lines().filter(|line| line.contains('|')));
        let rows = lines.chunks(lines.len() / 4).map(|row| row[row.len() / 2]);
        Vec::from_iter(rows).join("\n").parse().unwrap()
    }

    /// Waits until the page shows `wanted`.
    #[track_caller]
    fn shows(&mut self, wanted: &str) -> &mut Self {
        self.until(wanted, |prose| prose.contains(wanted))
    }

    #[track_caller]
    fn lacks(&mut self, unwanted: &str) -> &mut Self {
        assert!(
            !self.prose().contains(unwanted),
            "'{unwanted}' in\n{}",
            self.text()
        );
        self
    }

    /// Draws the page in windows from 1x1 to 170x55. None may panic or stay blank.
    #[track_caller]
    fn draws_in_any_window(&mut self) -> &mut Self {
        // Text wraps most, and runs out of rows first, in the small windows.
        let mut windows = vec![Rect::new(0, 0, 111, 33), Rect::new(0, 0, 170, 55)];
        for width in [1, 17, 20, 24, 31, 40, 59, 80] {
            windows.extend((1..=24).map(|height| Rect::new(0, 0, width, height)));
        }
        windows.extend([Rect::new(0, 0, 24, 55), Rect::new(0, 0, 170, 8)]);
        for window in windows {
            self.window = window;
            assert!(!self.text().trim().is_empty(), "{window}");
        }
        self.window = USUAL_WINDOW;
        self
    }
}

fn new_game() -> Game {
    Game::new(4, 7).unwrap()
}

fn set_game(board: &str) -> Game {
    Game::from_board(board.parse().unwrap(), 1).unwrap()
}

fn played(mut game: Game, moves: &[Direction]) -> Game {
    for &direction in moves {
        game.play(direction).unwrap();
    }
    game
}

/// The game that is lost from `seed` by pressing the four arrows in turn.
fn careless(seed: u64) -> Game {
    let mut game = Game::new(4, seed).unwrap();
    for direction in [Up, Down, Left, Right].repeat(80) {
        game.play(direction);
    }
    game
}

fn trapped() -> Game {
    played(set_game(TRAP), &[Left])
}

/// A careless game that shows a habit by itself.
fn with_habit() -> Game {
    careless(2)
}

/// The moves on a turned [`TRAP`].
struct TrapMoves {
    fatal: Key,
    safe: Key,
}

impl TrapMoves {
    fn on(board: Board) -> Self {
        // The fatal move slides three tiles, the largest of them the 128.
        let moves_128 = |&way: &Direction| {
            board
                .paths(way)
                .iter()
                .any(|it| it.from != it.to && board.tile(it.from.0, it.from.1) == 128)
        };
        let (fatal, safe): (Vec<_>, Vec<_>) = board.legal_moves().partition(moves_128);
        Self {
            fatal: Key::Arrow(fatal[0]),
            safe: Key::Arrow(safe[0]),
        }
    }
}
