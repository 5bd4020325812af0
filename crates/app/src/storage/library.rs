//! The library: all the games in a data folder.
//!
//! The games of each size have a folder, such as `games/4x4`. A game is either one of the library's
//! own, with its record in that folder, or lies elsewhere and counts through a link in that folder.

use std::cmp::Reverse;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use twenty48_core::{Board, Game};

use super::dates::{self, Sighting};
use super::index::{self, Stamp};
use super::line_file::append_or_ignore;
use super::listing::Listing;
use super::stored::{StoredGame, Summary};
use super::{names, reading};
use crate::Error;

/// The games in a data folder. It hands out data, and prints nothing.
#[derive(Clone, Debug)]
pub struct Library {
    root: PathBuf,
}

/// A file in the library that stands for a game outside it.
struct Link {
    path: PathBuf,
    /// The full path of the game, which is all that the link holds.
    target: String,
}

impl Library {
    /// Returns the library in `data_dir`. That folder need not exist yet.
    pub fn new(data_dir: impl Into<PathBuf>) -> Self {
        Self {
            root: data_dir.into(),
        }
    }

    /// Lists every game, numbered from the latest. A folder that cannot be read is an error.
    pub fn games(&self) -> Result<Listing, Error> {
        self.list(Board::SIZES)
    }

    /// Reads a stored game, with all its moves.
    pub fn load(&self, game: &StoredGame) -> Result<Game, Error> {
        reading::read(&game.file, &mut Vec::new())
    }

    /// Lists the games of these sizes. Their numbers leave out the games of other sizes.
    pub(crate) fn list(&self, sizes: impl IntoIterator<Item = usize>) -> Result<Listing, Error> {
        let mut listing = Listing::default();
        for size in sizes {
            listing.read(&self.folder(size), size)?;
        }
        listing.games.sort_by(|a, b| {
            // Names begin with a time, so they settle ties.
            let by_name = || b.file.as_os_str().cmp(a.file.as_os_str());
            b.played.cmp(&a.played).then_with(by_name)
        });
        for (game, number) in listing.games.iter_mut().zip(1..) {
            game.number = number;
        }
        Ok(listing)
    }

    /// Returns whether any game of this size is stored. It reads no game, so it is always quick.
    pub(crate) fn has_games_of(&self, size: usize) -> bool {
        let entries = fs::read_dir(self.folder(size)).into_iter().flatten();
        let mut names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        names.any(|name| name.ends_with(names::GAME) || name.ends_with(names::LINK))
    }

    /// Returns the data folder.
    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    fn folder(&self, size: usize) -> PathBuf {
        self.root.join("games").join(format!("{size}x{size}"))
    }

    /// Returns the path for a game that begins now. That name may be taken.
    pub(super) fn path_for(&self, game: &Game) -> PathBuf {
        self.folder(game.board().size())
            .join(names::of_new_game(game.seed()))
    }

    /// Returns whether `path` is one of the library's own games.
    pub(super) fn owns(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        let is_in_folder = |size| {
            let folder = self.folder(size).canonicalize();
            folder.is_ok_and(|folder| path.parent() == Some(&folder))
        };
        path.to_string_lossy().ends_with(names::GAME) && Board::SIZES.into_iter().any(is_in_folder)
    }

    /// Returns whether the game in `path` is in this library, as one of its own or through a link.
    pub(crate) fn counts(&self, path: &Path) -> bool {
        let is_linked = |size| self.link_to(path, size).is_some_and(|it| it.path.exists());
        self.owns(path) || Board::SIZES.into_iter().any(is_linked)
    }

    /// Returns the link that would stand for the file at `path`, whether that link exists or not.
    fn link_to(&self, path: &Path, size: usize) -> Option<Link> {
        let target = path.canonicalize().ok()?.to_str()?.to_owned();
        let path = self.folder(size).join(names::of_link(&target));
        Some(Link { path, target })
    }

    /// Records the current state of the game in `path`, and when it was played. A game that lies
    /// outside the library gets a link, so that it counts in lists and scores.
    pub(super) fn register(&self, path: &Path, game: &Game) -> io::Result<()> {
        let size = game.board().size();
        let entry = if self.owns(path) {
            path.to_owned()
        } else {
            self.create_link(path, size)?
        };
        if !game.is_begun() {
            return Ok(());
        }
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        let folder = self.folder(size);
        let date_line = Sighting::of(&path.metadata()?).line(&name, game.seed());
        append_or_ignore(&folder.join(dates::FILE_NAME), &date_line);
        // This line's stamp matches no file, so the line is used only while another program has the
        // game's file locked.
        let index_line = index::game_line(&name, Stamp::NONE, &Summary::of(game));
        append_or_ignore(&folder.join(index::FILE_NAME), &index_line);
        Ok(())
    }

    /// Makes sure that there is a link to the game in `path`, and returns the link's path.
    fn create_link(&self, path: &Path, size: usize) -> io::Result<PathBuf> {
        let link = self
            .link_to(path, size)
            .ok_or(io::ErrorKind::InvalidFilename)?;
        fs::create_dir_all(self.folder(size))?;
        if !link.path.exists() {
            fs::write(&link.path, link.target)?;
        }
        Ok(link.path)
    }

    /// Marks one of the library's own games as given up, or takes the mark off.
    pub(super) fn set_abandoned(path: &Path, abandoned: bool) {
        let mark = names::with_suffix(path, names::ABANDONED);
        // If this fails, the game is at worst offered once more, or has to be asked for by name.
        if abandoned {
            let _ = fs::File::create_new(mark);
        } else {
            let _ = fs::remove_file(mark);
        }
    }
}

impl Listing {
    /// Returns the assisted or the unassisted games of one size, best first. Of two games with the
    /// same score, the earlier one comes first.
    pub fn scores(&self, size: usize, assisted: bool) -> Vec<&StoredGame> {
        best_first(&self.games, size, assisted)
    }
}

/// Ranks `stored`, whose latest game comes first, as [`Listing::scores`] describes.
pub(crate) fn best_first(stored: &[StoredGame], size: usize, assisted: bool) -> Vec<&StoredGame> {
    let counts = |game: &&StoredGame| game.size == size && game.result(assisted).is_some();
    let mut games: Vec<&StoredGame> = stored.iter().rev().filter(counts).collect();
    games.sort_by_key(|game| Reverse(game.result(assisted).map(|result| result.score)));
    games
}
