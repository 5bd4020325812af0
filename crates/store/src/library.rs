//! The library: all the games in a data folder.
//!
//! The games of each size have a folder, such as `games/4x4`. A game is either one of the library's
//! own, with its record in that folder, or lies elsewhere and counts through a link in that folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use twenty48_core::{Board, Game};

use super::dates::{self, Sighting};
use super::index::{self, Stamp};
use super::line_file::append_or_ignore;
use super::listing::Listing;
use super::names;
use super::stored::Summary;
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
        self.games_while(&|_, _| true)
    }

    /// Lists the games for as long as `go_on` returns true. It is told how many of a folder's files
    /// have been read, and how many there are. Files that have no cache take seconds by the
    /// thousand.
    pub fn games_while(&self, go_on: &dyn Fn(usize, usize) -> bool) -> Result<Listing, Error> {
        self.list_while(Board::SIZES, go_on)
    }

    /// Lists the games of these sizes. Their numbers leave out the games of other sizes.
    pub fn list(&self, sizes: impl IntoIterator<Item = usize>) -> Result<Listing, Error> {
        self.list_while(sizes, &|_, _| true)
    }

    fn list_while(
        &self,
        sizes: impl IntoIterator<Item = usize>,
        go_on: &dyn Fn(usize, usize) -> bool,
    ) -> Result<Listing, Error> {
        let mut listing = Listing::default();
        for size in sizes {
            listing.read(&self.folder(size), size, go_on)?;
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
    pub fn has_games_of(&self, size: usize) -> bool {
        let entries = fs::read_dir(self.folder(size)).into_iter().flatten();
        let mut names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        names.any(|name| name.ends_with(names::GAME) || name.ends_with(names::LINK))
    }

    /// Returns the data folder.
    pub fn root(&self) -> &Path {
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
    pub fn counts(&self, path: &Path) -> bool {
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
