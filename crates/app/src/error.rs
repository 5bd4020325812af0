//! Defines the error that ends a program, and the exit status of each kind.

use std::{fmt::Display, io, path::Path};

/// Why a program ends early. [`main`](crate::main) prints it and picks the exit status.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The program was called wrongly. The exit status is 2.
    #[error("{0}")]
    Usage(String),
    /// Something else failed, and the message explains it. The exit status is 1.
    #[error("{0}")]
    Failed(String),
    /// Input or output failed. The exit status is 1, except that a closed pipe ends the program
    /// silently with status 0.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    /// Returns a failure whose message names the file at `path`, and then the cause.
    pub(crate) fn about(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("{}: {cause}", path.display()))
    }
}
