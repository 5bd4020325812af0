//! Writes the reports of `review`, on one game or on several.

pub(super) mod json;
mod plot;
mod prose;

use crate::Format;
use crate::coach::{Report, ReviewedGame};
use prose::Writer;

/// How a report is to be written.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) format: Format,
    /// Whether every mistake is listed, and not only the first few.
    pub(crate) lists_all: bool,
    /// Whether the reader is in a game, and so types commands instead of running the program again.
    pub(crate) is_in_game: bool,
}

/// Returns the text of a review. It is coloured, and the stream that prints it takes the colour out
/// where that is not wanted.
pub(crate) fn review(report: &Report, layout: Layout) -> String {
    if layout.format == Format::Json {
        return super::json(&json::report(report, layout.lists_all));
    }
    match &report.game {
        Some(reviewed) => Writer::new(layout).one_game(reviewed, report),
        None => Writer::new(layout).several_games(report),
    }
}

/// Returns the text of a review, with no colour, for a player who asks for it during a game.
pub(super) fn in_game(report: &Report, format: Format, lists_all: bool) -> String {
    let layout = Layout {
        format,
        lists_all,
        is_in_game: true,
    };
    anstream::adapter::strip_str(&review(report, layout)).to_string()
}

impl ReviewedGame {
    /// Returns the report that the subcommand `review` prints, for a player who asks for it during
    /// a game. It has no colour. With `lists_all`, it lists every mistake and not only the first
    /// few.
    pub fn report(&self, format: Format, lists_all: bool) -> String {
        in_game(&Report::of_one(self), format, lists_all)
    }
}
