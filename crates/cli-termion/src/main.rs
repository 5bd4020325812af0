//! 2048 for the terminal, through termion.

use std::process::ExitCode;

#[cfg(unix)]
mod unix;

#[cfg(unix)]
fn main() -> ExitCode {
    twenty48_tui::main::<unix::Termion>("2048-termion")
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!("error: 2048-termion runs only on Unix; here, use 2048-crossterm");
    ExitCode::FAILURE
}
