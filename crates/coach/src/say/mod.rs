//! Puts the coach's replies into text, into sentences for the ear, or into JSON.
//!
//! [`words`] and [`story`] hold the sentences that a front-end shares if it draws the replies
//! itself.

mod games;
mod json;
mod plot;
mod prose;
mod review;
mod review_json;
pub mod story;
mod text;
pub mod words;

pub use text::{Format, Grid, LEVELS, Spoken, counted};

use crate::Reply;

/// How a review or a list of games is to be written.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The form of the output.
    pub format: Format,
    /// Whether the reader is in a game, and so types commands instead of running the program again.
    /// Only outside a game does text have colour, which its stream may take out again.
    pub is_in_game: bool,
    /// The only size of board to list, if the player chose one.
    pub only_size: Option<usize>,
}

impl Reply {
    /// Returns the reply as whole lines, for a player who is in a game.
    ///
    /// The sentences tell the player what to type next, in the words that
    /// [`Ask::parse`](crate::Ask::parse) reads. In JSON the reply is one object.
    pub fn say(&self, format: Format) -> String {
        self.lay_out(Layout {
            format,
            is_in_game: true,
            only_size: None,
        })
    }

    /// Returns the fields of the reply in JSON, to which a front-end may add its own.
    pub fn fields(&self) -> serde_json::Map<String, serde_json::Value> {
        json::fields(self, None)
    }

    /// Returns the reply as whole lines, in this `layout`.
    pub fn lay_out(&self, layout: Layout) -> String {
        match (self, layout.format) {
            (Self::Review { report, lists_all }, Format::Json) if !layout.is_in_game => {
                json_line(&review_json::report(report, *lists_all))
            }
            (_, Format::Json) => json_line(&json::fields(self, layout.only_size)),
            _ => prose::reply(self, layout),
        }
    }
}

/// Returns `value` as one line of JSON with no control character in it.
pub fn json_line(value: &impl serde::Serialize) -> String {
    let json = serde_json::to_string(value).expect("a report has only plain values");
    let mut line = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        // serde_json leaves U+007F to U+009F as they are, and a terminal takes U+009B for `ESC [`.
        if character.is_control() {
            line += &format!("\\u{:04x}", u32::from(character));
        } else {
            line.push(character);
        }
    }
    line + "\n"
}

/// Rounds a share to three decimals, because no share is measured more exactly than that.
fn rounded(share: f64) -> f64 {
    (1000.0 * share).round() / 1000.0
}
