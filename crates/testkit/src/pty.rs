use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Signal, kill_process};
use twenty48_core::Game;

/// How long to wait before calling a program stuck. It measures no speed.
const PATIENCE: Duration = Duration::from_secs(60);

/// A program on a pseudo-terminal. Dropping it kills the program outright.
pub struct Pty {
    master: Option<pty_process::blocking::Pty>,
    child: Child,
    emulator: vt100::Parser,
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
        let emulator = vt100::Parser::new(side(rows), side(columns), 0);
        Self {
            master: Some(master),
            child,
            emulator,
            first_modes,
            output: Vec::new(),
        }
    }

    /// The process id.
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
            .set_size(side(rows), side(columns));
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

    /// Takes in one piece of output, if any comes within `wait`.
    pub fn read(&mut self, wait: Duration) -> bool {
        let Some(mut master) = self.master.as_ref() else {
            std::thread::sleep(wait);
            return false;
        };
        let ready = poll(
            &mut [PollFd::new(master, PollFlags::IN)],
            wait.try_into().ok().as_ref(),
        );
        let mut buffer = [0; 1 << 14];
        let length = if ready == Ok(1) {
            master.read(&mut buffer).unwrap_or(0)
        } else {
            0
        };
        self.output.extend(&buffer[..length]);
        self.emulator.process(&buffer[..length]);
        length > 0
    }

    /// Takes in output until there has been none for this many milliseconds.
    pub fn settle(&mut self, quiet: u64) -> &mut Self {
        while self.read(Duration::from_millis(quiet)) {}
        self
    }

    /// The emulator's screen.
    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// The screen as lines of text.
    pub fn text(&self) -> String {
        let rows = self.screen().rows(0, self.screen().size().1.get());
        rows.map(|row| format!("{}\n", row.trim_end())).collect()
    }

    /// Takes in output until `done`, and panics with the screen if that never comes.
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
        let (text, board) = (self.text(), game.board());
        let numbers = |text: &str| -> Vec<u64> {
            text.split(|c: char| !c.is_ascii_digit())
                .flat_map(str::parse)
                .collect()
        };
        let after = |label: &str| text.split_once(label).map(|(_, rest)| rest);
        // A score box has its figure on the next line.
        let Some(scores) =
            after("Score").or_else(|| Some(after("BEST").or(after("FINAL"))?.split_once('\n')?.1))
        else {
            return false;
        };
        let wordless = scores
            .lines()
            .skip(1)
            .filter(|line| !line.contains(char::is_alphabetic));
        let tiles = board
            .cells()
            .map(|(row, col)| board.tile(row, col))
            .filter(|&tile| tile > 0);
        let scores = numbers(scores.trim_start().trim_start_matches("2048 "));
        let moves = after("Moves").map(numbers).unwrap_or_default();
        wordless.flat_map(numbers).eq(tiles)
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

    /// Whether the screen, cursor, mouse and paste mode are as a shell expects.
    pub fn is_screen_restored(&self) -> bool {
        let screen = self.screen();
        !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && screen.bgcolor() == vt100::Color::Default
    }

    /// Whether that holds, and the terminal's modes are as they were at the start.
    pub fn is_restored(&self) -> bool {
        self.is_screen_restored() && modes(self.master.as_ref().unwrap()) == self.first_modes
    }
}

/// The emulator cannot be as small as a window can.
fn side(cells: u16) -> NonZeroU16 {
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
