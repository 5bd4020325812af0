//! Games on disk. Each is one record in one file, and everything else is worked out from those.
//!
//! Each file here uses only those below it:
//!
//! | File | Job |
//! |---|---|
//! | `autosave` | keeps the game in play on disk, whatever happens to its file |
//! | `library` | the data folder, as data |
//! | `listing` | reads the folder of one size |
//! | `dates`, `index` | when each game was played; a cache of results |
//! | `stored` | what is known of one stored game |
//! | `file`, `names` | one open record; what files are called |

mod autosave;
mod dates;
mod file;
mod index;
mod library;
mod listing;
mod names;
mod stored;

pub(crate) use autosave::Autosave;
pub(crate) use file::read;
pub use library::Library;
pub use listing::Listing;
pub use stored::{Date, GameId, Outcome, StoredGame};
