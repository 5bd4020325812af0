//! The error that ends a program, and the warnings that do not.

use std::io::{self, Write};

use crate::coach::Refusal;
use crate::printable;

/// Why a program ends early. [`main`](crate::main) prints it and picks the exit status.
#[derive(Debug, thiserror::Error)]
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

impl From<twenty48_store::Error> for Error {
    fn from(error: twenty48_store::Error) -> Self {
        Self::Failed(error.to_string())
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Failed(refusal.message)
    }
}

/// Writes a warning on stderr. Unlike `eprintln!`, it does not panic if the terminal has gone.
pub(crate) fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "warning: {}", printable(message));
}
