use std::{fmt::Display, io, path::Path};

/// Why a program ends early. [`main`](crate::main) prints it and picks the exit status.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A wrong call: status 2.
    #[error("{0}")]
    Usage(String),
    /// Anything else that can be explained: status 1.
    #[error("{0}")]
    Failed(String),
    /// Input or output failed: status 1, or 0 in silence for a closed pipe.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Error {
    pub(crate) fn about(path: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("{}: {cause}", path.display()))
    }
}
