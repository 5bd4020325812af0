//! Runs the real binaries for tests and benchmarks, on pipes or on a pseudo-terminal whose output a
//! terminal emulator reads.

mod forms;
mod pipe;
#[cfg(unix)]
mod pty;
mod sandbox;
#[cfg(unix)]
pub mod scenarios;

pub use forms::{older_entries, verse_replay, without_edges, written_forms};
pub use pipe::{Bot, Run, check_transcript};
#[cfg(unix)]
pub use pty::Pty;
pub use sandbox::{Sandbox, build, copy_tree};

use twenty48_core::{Direction, Game};

/// Returns the game that `keys` play from `seed`. The keys `wasd` move, and `u` undoes.
pub fn game(size: usize, seed: u64, keys: &str) -> Game {
    let mut game = Game::new(size, seed).unwrap();
    play(&mut game, keys);
    game
}

/// Plays more moves in `game`, with the same keys as [`game`].
pub fn play(game: &mut Game, keys: &str) {
    for key in keys.chars() {
        match key {
            'w' => _ = game.play(Direction::Up),
            'a' => _ = game.play(Direction::Left),
            's' => _ = game.play(Direction::Down),
            'd' => _ = game.play(Direction::Right),
            'u' => _ = game.undo(),
            _ => panic!("{key} is no key"),
        }
    }
}

/// Returns the keys of a player who presses the four arrows in turn. They lose most 4x4 games.
pub fn careless_keys() -> String {
    "wsad".repeat(80)
}

/// Returns the 4x4 game that [`careless_keys`] lose from `seed`.
pub fn careless(seed: u64) -> Game {
    let lost = game(4, seed, &careless_keys());
    assert!(lost.board().is_over(), "the keys do not lose seed {seed}");
    lost
}
