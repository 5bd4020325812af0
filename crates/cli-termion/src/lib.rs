//! 2048 for the terminal, through termion.
//!
//! The pages and their drawing are in `twenty48-tui`. This crate only connects them to termion:
//! it switches the terminal's modes, reads keys and sends frames.

use std::process::ExitCode;

#[cfg(unix)]
mod unix;

/// Runs the game. Both of this crate's programs call this.
pub fn main() -> ExitCode {
    #[cfg(unix)]
    return twenty48_tui::main::<unix::Termion>(twenty48_app::called_name());
    #[cfg(not(unix))]
    {
        eprintln!("error: this runs only on Unix; here, use twenty48-crossterm");
        ExitCode::FAILURE
    }
}
