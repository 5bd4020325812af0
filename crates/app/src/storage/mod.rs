//! Games on disk. Each is one record in one file, and everything else is worked out from those.
//!
//! Each file here uses only those below it:
//!
//! | File | Job |
//! |---|---|
//! | `autosave` | writes the game in play, watches its file, and recovers from its loss |
//! | `destination` | chooses the file that a game goes in |
//! | `library` | the data folder, as data |
//! | `listing` | reads the folder of one size |
//! | `copies` | finds files that hold the same game |
//! | `dates`, `index` | when each game was played; a cache of results |
//! | `stored` | what is known of one stored game |
//! | `file`, `names` | one open record; what files are called |

mod autosave;
mod copies;
mod dates;
mod destination;
mod file;
mod index;
mod library;
mod listing;
mod names;
mod stored;

pub(crate) use autosave::Autosave;
pub use autosave::Saving;
pub(crate) use file::{read, read_to_watch};
pub use library::Library;
pub use listing::Listing;
pub use stored::{Date, GameId, Outcome, StoredGame};
