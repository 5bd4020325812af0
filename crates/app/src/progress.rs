//! How far a long job has got, on stderr. It writes no escape codes, so any terminal will do.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::Format;

/// Wider than any line that is shown.
const WIDTH: usize = 60;

pub(crate) struct Progress {
    steps: u64,
    noun: &'static str,
    /// A screen reader says every line, so it gets few, and whole ones.
    spoken: bool,
    started: Instant,
    /// The steps done, and when they were last shown.
    state: Mutex<(u64, Option<Instant>)>,
}

impl Progress {
    pub(crate) fn new(steps: u64, noun: &'static str, format: Format) -> Self {
        let (spoken, started) = (format == Format::Words, Instant::now());
        Self {
            steps,
            noun,
            spoken,
            started,
            state: Mutex::default(),
        }
    }

    pub(crate) fn advance(&self) {
        let (done, shown_at) = &mut *self.state.lock().expect("showing progress does not panic");
        *done += 1;
        let pause = Duration::from_millis(if self.spoken { 10_000 } else { 100 });
        if shown_at.unwrap_or(self.started).elapsed() < pause {
            return;
        }
        *shown_at = Some(Instant::now());
        let seconds =
            self.started.elapsed().as_secs_f64() * (self.steps - *done) as f64 / *done as f64;
        let line = format!(
            "{done} of {} {}, {seconds:.0} seconds left.",
            self.steps, self.noun
        );
        show(&if self.spoken {
            line + "\n"
        } else {
            format!("\r{line:WIDTH$}")
        });
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if !self.spoken
            && self
                .state
                .get_mut()
                .is_ok_and(|(_, shown_at)| shown_at.is_some())
        {
            show(&format!("\r{:WIDTH$}\r", ""));
        }
    }
}

fn show(text: &str) {
    if io::stderr().is_terminal() {
        let _ = io::stderr().write_all(text.as_bytes());
    }
}
