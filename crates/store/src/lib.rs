//! Keeps games on disk.
//!
//! Each game is one record in one file. Scores and lists are worked out from those files, so a
//! player can copy a game in or delete it, and nothing else needs to be told. [`Library`] reads the
//! stored games, and [`Autosave`] writes the one in play.
//!
//! ```no_run
//! let library = twenty48_store::Library::new("data");
//! for game in library.games()?.games {
//!     println!("{}: {} points", game.started, game.outcome.score);
//! }
//! # Ok::<(), twenty48_store::Error>(())
//! ```

mod autosave;
mod copies;
mod dates;
mod destination;
mod error;
mod file;
mod index;
mod library;
pub mod line_file;
mod listing;
mod names;
mod reading;
mod stored;
mod system;

pub use autosave::{Autosave, Saving};
pub use error::{Error, printable};
pub use library::Library;
pub use listing::Listing;
pub use reading::{read, read_folder, read_to_watch};
pub use stored::{Date, Fingerprint, GameId, Outcome, StoredGame};
