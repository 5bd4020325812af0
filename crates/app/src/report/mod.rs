//! The subcommands that print something and end.

mod review;
mod scores;
mod simulate;

pub(crate) use review::review;
pub(crate) use scores::{games, scores};
pub(crate) use simulate::simulate;

use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on stderr, which draws only on a terminal and clears itself when dropped.
fn progress_bar(steps: u64, noun: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:30}] {pos}/{len} {msg}, {eta} left");
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear);
    bar.set_message(noun);
    bar
}

fn write_json(out: &mut impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

pub(crate) fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {}", crate::printable(message));
}
