//! Runs the scenarios that the full-screen front-ends share, on a pseudo-terminal.

#[cfg(unix)]
twenty48_testkit::scenarios!(env!("CARGO_BIN_EXE_twenty48-crossterm"));
