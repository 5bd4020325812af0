//! Writes what the subcommands and the coach print, as text, words or JSON.

mod coach;
mod games;
mod review;
mod simulate;

pub(crate) use games::{games, scores};
pub(crate) use review::{Layout, review};
pub(crate) use simulate::simulation;

/// Adds a formatted line to a `String`.
macro_rules! say {
    ($text:expr, $($format:tt)*) => {{
        $text.push_str(&format!($($format)*));
        $text.push('\n');
    }};
}
use say;

/// Returns `value` as one line of JSON with no control character in it.
fn json(value: &impl serde::Serialize) -> String {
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
