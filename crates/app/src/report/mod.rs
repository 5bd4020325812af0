//! Turns data into text, words or JSON. Nothing here touches a file.

mod games;
mod review;
mod simulate;

pub(crate) use games::{games, scores};
pub(crate) use review::review;
pub(crate) use simulate::simulation;

/// Adds a formatted line to a `String`.
macro_rules! say {
    ($text:expr, $($format:tt)*) => {{
        $text.push_str(&format!($($format)*));
        $text.push('\n');
    }};
}
use say;

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("a report has only plain values") + "\n"
}
