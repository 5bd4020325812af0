//! The reports of `review`, on one game or on several.

mod json;
mod plot;
mod prose;

use crate::Format;
use crate::coach::{ReviewedGame, Study};
use prose::Writer;

/// How a report is to be written.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) format: Format,
    /// Whether every mistake is listed, and not only the first few.
    pub(crate) lists_all: bool,
    /// Whether the reader is in a game, and so types commands rather than running the program again.
    pub(crate) is_in_game: bool,
}

/// Several reviewed games, with the name by which the player knows each.
pub(crate) struct NamedStudy {
    pub(crate) study: Study,
    pub(crate) names: Vec<String>,
    /// Whether these are the recent games, with the latest first, so that they show a trend.
    pub(crate) is_recent: bool,
}

/// The report on one game. Its text is coloured, and the stream that prints it takes the colour
/// out where that is not wanted.
pub(crate) fn one_game(reviewed: &ReviewedGame, layout: Layout) -> String {
    if layout.format == Format::Json {
        return super::json(&json::one_game(reviewed, layout.lists_all));
    }
    Writer::new(layout).one_game(reviewed)
}

/// The report on several games, coloured as that on [`one_game`] is.
pub(crate) fn several_games(named: &NamedStudy, layout: Layout) -> String {
    if layout.format == Format::Json {
        return super::json(&json::several_games(named, layout.lists_all));
    }
    Writer::new(layout).several_games(named)
}

impl ReviewedGame {
    /// The report that the subcommand `review` prints, for a player who asks for it during a game.
    /// It has no colour. With `lists_all`, it lists every mistake and not only the first few.
    pub fn report(&self, format: Format, lists_all: bool) -> String {
        let layout = Layout {
            format,
            lists_all,
            is_in_game: true,
        };
        anstream::adapter::strip_str(&one_game(self, layout)).to_string()
    }
}
