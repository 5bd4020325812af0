//! Runs a program on a pseudo-terminal. A terminal emulator reads its output, so that a test can
//! check the screen that a player would see.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Signal, kill_process};
use twenty48_core::Game;

/// How long to wait before a program counts as stuck. It is generous, so that a slow or busy
/// machine does not fail a test.
const PATIENCE: Duration = Duration::from_secs(60);

/// The most bytes that a read gives on macOS. With the same limit everywhere, a test that acts on
/// half a frame fails on Linux too.
const LONGEST_READ: usize = 1024;

/// A program on a pseudo-terminal. Dropping it kills the program outright.
pub struct Pty {
    /// The test's end of the terminal. It is `None` after a hang-up.
    master: Option<pty_process::blocking::Pty>,
    child: Child,
    emulator: vt100::Parser,
    /// The terminal's modes before the program started, which it must restore.
    first_modes: String,
    /// All that the program has written.
    pub output: Vec<u8>,
}

impl Pty {
    /// Starts `command` in a window of 80x24.
    pub fn start(command: Command) -> Self {
        Self::sized(command, 80, 24)
    }

    /// Starts `command` in a window of this size.
    pub fn sized(command: Command, columns: u16, rows: u16) -> Self {
        let (master, slave) = pty_process::blocking::open().unwrap();
        master
            .resize(pty_process::Size::new(rows, columns))
            .unwrap();
        let first_modes = modes(&master);
        let child = pty_process::blocking::Command::from(command)
            .spawn(slave)
            .unwrap();
        let emulator = vt100::Parser::new(emulator_side(rows), emulator_side(columns), 0);
        Self {
            master: Some(master),
            child,
            emulator,
            first_modes,
            output: Vec::new(),
        }
    }

    /// Returns the process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// Types `keys`.
    pub fn send(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        self.master
            .as_ref()
            .unwrap()
            .write_all(keys.as_ref())
            .unwrap();
        self
    }

    /// Sends the program a signal.
    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
        self
    }

    /// Changes the size of the window.
    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator
            .screen_mut()
            .set_size(emulator_side(rows), emulator_side(columns));
        self.master
            .as_ref()
            .unwrap()
            .resize(pty_process::Size::new(rows, columns))
            .unwrap();
        self
    }

    /// Closes the terminal, as when its window is closed or a connection drops.
    pub fn hang_up(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    /// Reads one piece of output, and returns whether any came within `wait`.
    pub fn read(&mut self, wait: Duration) -> bool {
        let Some(mut master) = self.master.as_ref() else {
            std::thread::sleep(wait);
            return false;
        };
        let ready = poll(
            &mut [PollFd::new(master, PollFlags::IN)],
            wait.try_into().ok().as_ref(),
        );
        let mut buffer = [0; LONGEST_READ];
        let length = if ready == Ok(1) {
            master.read(&mut buffer).unwrap_or(0)
        } else {
            0
        };
        self.output.extend(&buffer[..length]);
        self.emulator.process(&buffer[..length]);
        length > 0
    }

    /// Reads output until there has been none for this many milliseconds.
    pub fn settle(&mut self, quiet_milliseconds: u64) -> &mut Self {
        while self.read(Duration::from_millis(quiet_milliseconds)) {}
        self
    }

    /// Returns the emulator's screen.
    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// Returns the screen as lines of text.
    pub fn text(&self) -> String {
        let rows = self.screen().rows(0, self.screen().size().1.get());
        rows.map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// Reads output until `done` returns true. If it never does, this panics with `what` and the
    /// screen.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut done: impl FnMut(&mut Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "never saw {what}:\n{}",
                self.text()
            );
            self.read(Duration::from_millis(5));
        }
        self
    }

    /// Waits for `text` to be on the screen.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| pty.text().contains(text))
    }

    /// Waits for a full-screen front-end to show the tiles, score and move count of `game`.
    #[track_caller]
    pub fn expect_game(&mut self, game: &Game) -> &mut Self {
        self.until(&format!("{:?}", game.position()), |pty| pty.shows(game))
    }

    fn shows(&self, game: &Game) -> bool {
        let text = self.text();
        let Some(from_score) = text_from_score(&text) else {
            return false;
        };
        // The board's rows are the lines below the score that have no letters.
        let shown_tiles = from_score
            .lines()
            .skip(1)
            .filter(|line| !line.contains(char::is_alphabetic))
            .flat_map(numbers_in);
        let board = game.board();
        let tiles = board
            .cells()
            .map(|(row, col)| board.tile(row, col))
            .filter(|&tile| tile > 0);
        // The title may stand on the same line as the score, before it.
        let scores = numbers_in(from_score.trim_start().trim_start_matches("2048 "));
        let moves = text_after(&text, "Moves")
            .map(numbers_in)
            .unwrap_or_default();
        shown_tiles.eq(tiles)
            && scores.first() == Some(&game.position().score())
            && moves.first() == Some(&(game.position().moves() as u64))
    }

    /// Waits for the program to end.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        self.until("the end", |pty| pty.child.try_wait().unwrap().is_some())
            .settle(20);
        self.child.wait().unwrap()
    }

    /// Returns whether the screen, cursor, mouse and paste mode are as a shell expects.
    pub fn is_screen_restored(&self) -> bool {
        let screen = self.screen();
        !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && screen.bgcolor() == vt100::Color::Default
    }

    /// Returns whether the screen is restored, and the terminal's modes are as they were at the
    /// start.
    pub fn is_restored(&self) -> bool {
        self.is_screen_restored() && modes(self.master.as_ref().unwrap()) == self.first_modes
    }
}

/// Returns the screen's text from the score onwards, in either form of the header.
fn text_from_score(screen: &str) -> Option<&str> {
    if let Some(rest) = text_after(screen, "Score") {
        return Some(rest);
    }
    // The score boxes have their figures on the line below their headings.
    let after_headings = text_after(screen, "BEST").or(text_after(screen, "FINAL"))?;
    text_after(after_headings, "\n")
}

fn text_after<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text.split_once(label).map(|(_, rest)| rest)
}

fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit())
        .flat_map(str::parse)
        .collect()
}

/// Returns the emulator's width or height for a window side of `cells`. The emulator needs at least
/// two cells.
fn emulator_side(cells: u16) -> NonZeroU16 {
    NonZeroU16::new(cells.max(2)).unwrap()
}

fn modes(terminal: &pty_process::blocking::Pty) -> String {
    format!("{:?}", rustix::termios::tcgetattr(terminal).unwrap())
}

impl Drop for Pty {
    fn drop(&mut self) {
        let _ = self.child.kill();
        self.master = None;
        let _ = self.child.wait();
    }
}
