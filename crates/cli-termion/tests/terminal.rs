//! Runs the scenarios that the full-screen front-ends share, on a pseudo-terminal.

#[cfg(unix)]
twenty48_testkit::scenarios!(env!("CARGO_BIN_EXE_twenty48-termion"));
#[cfg(unix)]
twenty48_testkit::scenarios!(env!("CARGO_BIN_EXE_twenty48-termion"), rare:
    the_keypad_and_rxvts_arrows_move
    odd_endings_swallow_no_key
    two_escs_in_one_piece_close_two_pages
);
