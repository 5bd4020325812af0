//! The error of a file, in words that are safe to print.

use std::fmt::Display;
use std::path::Path;

/// Why a file or a folder could not be used. Its message is [`printable`].
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    /// Returns an error whose message names the file at `path`, and then the cause.
    pub fn about(path: &Path, cause: impl Display) -> Self {
        Self(printable(&format!("{}: {cause}", path.display())))
    }
}

/// Returns `text` with its control characters spelt out, so that it cannot control a terminal.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}
