//! The shared scenarios, on a pty.

#[cfg(unix)]
twenty48_testkit::scenarios!(env!("CARGO_BIN_EXE_twenty48-crossterm"));
