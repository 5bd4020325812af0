//! 2048 for the terminal, through termion.

use std::process::ExitCode;

#[cfg(unix)]
mod unix;

/// What both of this crate's programs run.
#[doc(hidden)]
pub fn main() -> ExitCode {
    #[cfg(unix)]
    return twenty48_tui::main::<unix::Termion>(twenty48_app::called_name());
    #[cfg(not(unix))]
    {
        eprintln!("error: this runs only on Unix; here, use twenty48-crossterm");
        ExitCode::FAILURE
    }
}
