//! Runs the real binaries for tests and benchmarks: on pipes, and on a pty read by a terminal emulator.

mod forms;
mod pipe;
#[cfg(unix)]
mod pty;
mod sandbox;
#[cfg(unix)]
pub mod scenarios;

pub use forms::{verse_replay, without_edges, written_forms};
pub use pipe::{Bot, Run, check_transcript};
#[cfg(unix)]
pub use pty::Pty;
pub use sandbox::{Sandbox, build, copy_tree};

use twenty48_core::{Direction, Game};

/// The game that `keys` play from `seed`: `wasd` move and `u` undoes.
pub fn game(size: usize, seed: u64, keys: &str) -> Game {
    let mut game = Game::new(size, seed).unwrap();
    play(&mut game, keys);
    game
}

/// Plays on, with the keys of [`game`].
pub fn play(game: &mut Game, keys: &str) {
    for key in keys.chars() {
        match "wdsa".find(key) {
            Some(index) => _ = game.play(Direction::ALL[index]),
            None if key == 'u' => _ = game.undo(),
            None => panic!("{key} is no key"),
        }
    }
}
