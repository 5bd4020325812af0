//! The data folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use twenty48_core::{Board, Game};

use super::dates::{self, Sighting};
use super::listing::{self, Listing};
use super::stored::{StoredGame, Summary};
use super::{file, index, names};
use crate::Error;

/// The games in a data folder. It hands out data, and prints nothing.
#[derive(Clone, Debug)]
pub struct Library {
    root: PathBuf,
}

impl Library {
    /// The folder need not exist yet.
    pub fn new(data_dir: impl Into<PathBuf>) -> Self {
        Self {
            root: data_dir.into(),
        }
    }

    /// Every game, numbered from the latest. A folder that cannot be read is an error.
    pub fn games(&self) -> Result<Listing, Error> {
        self.list(Board::SIZES)
    }

    /// The whole of a stored game.
    pub fn load(&self, game: &StoredGame) -> Result<Game, Error> {
        file::read(&game.file, &mut Vec::new())
    }

    /// The numbers count these sizes only.
    pub(crate) fn list(&self, sizes: impl IntoIterator<Item = usize>) -> Result<Listing, Error> {
        let mut listing = Listing::default();
        sizes
            .into_iter()
            .try_for_each(|size| listing.read(&self.folder(size), size))?;
        // Names begin with a time, so they settle ties.
        listing.games.sort_by(|a, b| {
            b.played
                .cmp(&a.played)
                .then_with(|| b.file.as_os_str().cmp(a.file.as_os_str()))
        });
        listing
            .games
            .iter_mut()
            .zip(1..)
            .for_each(|(game, number)| game.number = number);
        Ok(listing)
    }

    fn folder(&self, size: usize) -> PathBuf {
        self.root.join("games").join(format!("{size}x{size}"))
    }

    /// Where a game that begins now belongs, unless that name is taken.
    pub(super) fn path_for(&self, game: &Game) -> PathBuf {
        self.folder(game.board().size())
            .join(names::of_new_game(game.seed()))
    }

    /// Whether `path` is one of this folder's own games.
    pub(super) fn owns(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        let is_in = |size| {
            self.folder(size)
                .canonicalize()
                .is_ok_and(|f| path.parent() == Some(&f))
        };
        path.to_string_lossy().ends_with(names::GAME) && Board::SIZES.into_iter().any(is_in)
    }

    /// Whether the game in `path` counts here, as one of the folder's own or through a link.
    pub(crate) fn counts(&self, path: &Path) -> bool {
        let is_linked = |size| {
            self.link_to(path, size)
                .is_some_and(|(link, _)| link.exists())
        };
        self.owns(path) || Board::SIZES.into_iter().any(is_linked)
    }

    /// The link that would stand for `path`, and what it holds.
    fn link_to(&self, path: &Path, size: usize) -> Option<(PathBuf, String)> {
        let target = path
            .canonicalize()
            .ok()?
            .into_os_string()
            .into_string()
            .ok()?;
        Some((self.folder(size).join(names::of_link(&target)), target))
    }

    /// Makes the game in `path` count here as it now stands, and notes when it was played.
    pub(super) fn enlist(&self, path: &Path, game: &Game) -> io::Result<()> {
        let (size, mut entry) = (game.board().size(), path.to_owned());
        if !self.owns(path) {
            let (link, target) = self
                .link_to(path, size)
                .ok_or(io::ErrorKind::InvalidFilename)?;
            fs::create_dir_all(self.folder(size))?;
            if !link.exists() {
                fs::write(&link, target)?;
            }
            entry = link;
        }
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        let (about, folder) = (path.metadata()?, self.folder(size));
        if game.is_begun() {
            listing::append(
                &folder.join(dates::FILE_NAME),
                &Sighting::of(&about).line(&name, game.seed()),
            );
            // With no stamp, so that it serves only while the file cannot be read.
            listing::append(
                &folder.join(index::FILE_NAME),
                &index::game_line(&name, index::Stamp::NONE, &Summary::of(game)),
            );
        }
        Ok(())
    }

    /// Marks one of this folder's own games as given up, or takes the mark off.
    pub(super) fn set_abandoned(path: &Path, abandoned: bool) {
        let mark = names::with_suffix(path, names::ABANDONED);
        // At worst the game is offered once more, or has to be asked for by name.
        let _ = if abandoned {
            fs::File::create_new(mark).map(drop)
        } else {
            fs::remove_file(mark)
        };
    }
}

impl Listing {
    /// The assisted or the unassisted games of one size, best first. Of equal ones, the earlier leads.
    pub fn scores(&self, size: usize, assisted: bool) -> Vec<&StoredGame> {
        let counts = |game: &&StoredGame| game.size == size && game.result(assisted).is_some();
        let mut games: Vec<&StoredGame> = self.games.iter().rev().filter(counts).collect();
        games.sort_by_key(|game| {
            std::cmp::Reverse(game.result(assisted).map(|result| result.score))
        });
        games
    }
}
