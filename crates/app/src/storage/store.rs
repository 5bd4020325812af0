//! The data folder: `games/4x4/NAME.2048`, and beside those:
//!
//! - `NAME.2048.abandoned`, empty: that game was left for a new one, so it does not resume by itself;
//! - `NAME.link`, holding a path: a game kept elsewhere, which counts in the scores.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use twenty48_core::Game;

use super::file::GameFile;
use super::shelf::Shelf;
use super::shortlist;

pub(super) const GAME: &str = ".2048";
pub(super) const LINK: &str = ".link";
pub(super) const ABANDONED: &str = ".abandoned";

pub(crate) struct Store {
    root: PathBuf,
}

impl Store {
    pub(crate) fn new(root: PathBuf) -> Self {
        Self { root }
    }

    pub(super) fn folder(&self, size: usize) -> PathBuf {
        self.root.join("games").join(format!("{size}x{size}"))
    }

    pub(super) fn create(&self, game: &Game) -> io::Result<GameFile> {
        let folder = self.folder(game.board().size());
        fs::create_dir_all(&folder)?;
        let stem = format!("{}-{}", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S"), game.seed());
        let mut name = stem.clone();
        for copy in 2.. {
            match GameFile::create(folder.join(name + GAME)) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return created.inspect(|file| shortlist::add(&file.path)),
            }
            name = format!("{stem}_{copy}");
        }
        unreachable!("some name is free")
    }

    /// Whether `path` is one of this folder's own games.
    pub(super) fn owns(&self, path: &Path, size: usize) -> bool {
        let folder = self.folder(size).canonicalize().ok();
        let path = path.canonicalize().unwrap_or_default();
        path.parent() == folder.as_deref() && path.to_string_lossy().ends_with(GAME)
    }

    pub(super) fn link(&self, path: &Path, size: usize) -> io::Result<()> {
        let path = path.canonicalize()?;
        let path = path.to_str().ok_or(ErrorKind::InvalidFilename)?;
        let folder = self.folder(size);
        fs::create_dir_all(&folder)?;
        let link = folder.join(format!("{:08x}{LINK}", crc32fast::hash(path.as_bytes())));
        fs::write(&link, path).inspect(|()| shortlist::add(&link))
    }

    /// Every game of one size.
    pub(crate) fn shelf(&self, size: usize) -> Shelf {
        Shelf::read_all(&self.folder(size), size)
    }

    /// At least the games of one size that could be resumed or hold a best score.
    pub(super) fn front_of_shelf(&self, size: usize) -> Shelf {
        shortlist::read(&self.folder(size), size).unwrap_or_else(|| self.shelf(size))
    }
}

pub(super) fn set_abandoned(game: &Path, abandoned: bool) {
    let mut mark = game.as_os_str().to_owned();
    mark.push(ABANDONED);
    // At worst the game is offered once more, or has to be asked for by name.
    let _ = if abandoned { fs::write(mark, "") } else { fs::remove_file(mark) };
}
