//! Shows on stderr how far a long job has got. It writes no escape codes, so any terminal will do.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use twenty48_core::Game;

use crate::Format;
use crate::coach::{Ask, Progress, Reply, Tutor, Watch, Work};

/// Each line is padded to this many columns, so that it covers the line that it overwrites.
const WIDTH: usize = 60;
/// The time between two updates of the line. A job that ends sooner shows nothing.
const INTERVAL: Duration = Duration::from_millis(100);
/// The time between two updates for a screen reader, which reads every update aloud.
const SPOKEN_INTERVAL: Duration = Duration::from_secs(10);

/// Gives `tutor` a request, and shows how far its reviews have got if there is a `format` for that.
pub(crate) fn ask<'a>(
    tutor: &'a mut Tutor,
    ask: Ask,
    game: &Game,
    format: Option<Format>,
) -> &'a Reply {
    let line = format.map(|format| ProgressLine::new(0, "moves", format));
    let on_progress = |progress: Progress| {
        if let Some(line) = line.as_ref().filter(|_| progress.work != Work::Listing) {
            line.reach(progress.done, progress.total);
        }
    };
    let watch = Watch {
        on_progress: &on_progress,
        ..Watch::none()
    };
    tutor.ask(ask, game, watch)
}

/// A line such as `3 of 10 games, 12 seconds left.` Several threads may advance it.
pub(crate) struct ProgressLine {
    /// What the steps are, such as `games`.
    noun: &'static str,
    /// Whether each update is a new line for a screen reader. Otherwise it overwrites the last one.
    spoken: bool,
    started: Instant,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    done: u64,
    steps: u64,
    last_shown: Option<Instant>,
}

impl ProgressLine {
    pub(crate) fn new(steps: u64, noun: &'static str, format: Format) -> Self {
        Self {
            noun,
            spoken: format == Format::Words,
            started: Instant::now(),
            state: Mutex::new(State {
                steps,
                ..State::default()
            }),
        }
    }

    /// Counts one more step as done.
    pub(crate) fn advance(&self) {
        self.update(|state| state.done += 1);
    }

    /// Counts `done` steps as done, out of a total of `steps`.
    fn reach(&self, done: usize, steps: usize) {
        self.update(|state| {
            state.done = done as u64;
            state.steps = steps as u64;
        });
    }

    /// Changes the number of steps done, and shows the line if that is due.
    fn update(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state.lock().expect("showing progress does not panic");
        change(&mut state);
        let interval = if self.spoken {
            SPOKEN_INTERVAL
        } else {
            INTERVAL
        };
        if state.done == 0 || state.last_shown.unwrap_or(self.started).elapsed() < interval {
            return;
        }
        state.last_shown = Some(Instant::now());

        let State { done, steps, .. } = *state;
        let noun = self.noun;
        let seconds_per_step = self.started.elapsed().as_secs_f64() / done.max(1) as f64;
        let seconds_left = seconds_per_step * steps.saturating_sub(done) as f64;
        let line = format!("{done} of {steps} {noun}, {seconds_left:.0} seconds left.");
        if self.spoken {
            show(&format!("{line}\n"));
        } else {
            show(&format!("\r{line:WIDTH$}"));
        }
    }
}

impl Drop for ProgressLine {
    /// Wipes the line, so that the job's result starts on a clean one.
    fn drop(&mut self) {
        let was_shown = self.state.get_mut().is_ok_and(|it| it.last_shown.is_some());
        if was_shown && !self.spoken {
            show(&format!("\r{:WIDTH$}\r", ""));
        }
    }
}

fn show(text: &str) {
    if io::stderr().is_terminal() {
        let _ = io::stderr().write_all(text.as_bytes());
    }
}
