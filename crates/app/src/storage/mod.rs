//! Stores games on disk.
//!
//! Each game is one record in one file. Scores and lists are worked out from those files, so a
//! player can copy a game in or delete it, and nothing else needs to be told.
//!
//! Each module here uses only those below it:
//!
//! | Module | Job |
//! |---|---|
//! | `autosave` | writes the game in play, watches its file, and recovers from its loss |
//! | `destination` | chooses the file that a game goes in |
//! | `library` | lists and loads the games of a data folder |
//! | `listing` | reads the folder of one board size |
//! | `copies` | finds files that hold the same game |
//! | `dates`, `index` | remember when each game was played, and cache its result |
//! | `review_cache` | keeps reviews and accuracies, so that a game is reviewed once |
//! | `stored` | describes one stored game |
//! | `file`, `line_file` | keep one open record up to date, and add lines to a text file |
//! | `reading`, `names`, `system` | read a game, name the files, and hide platform differences |

mod autosave;
mod copies;
mod dates;
mod destination;
mod file;
mod index;
mod library;
mod line_file;
mod listing;
mod names;
mod reading;
mod review_cache;
mod stored;
mod system;

pub(crate) use autosave::Autosave;
pub use autosave::Saving;
pub use library::Library;
pub(crate) use library::best_first;
pub(crate) use line_file::{append_durably, text_of};
pub use listing::Listing;
pub(crate) use reading::{files_in, read, read_if_game, read_to_watch};
pub(crate) use review_cache::{Accuracies, ReviewCache};
pub(crate) use stored::Fingerprint;
pub use stored::{Date, GameId, Outcome, StoredGame};
