//! Chooses the file that a game goes in.
//!
//! That is the file that the player named with `--save`, or else a file in the library. If a named
//! file cannot be used, the game goes beside it, in `FILE.1`, `FILE.2` and so on.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use twenty48_core::Game;

use super::file::GameFile;
use super::{Library, names};

pub(super) struct Destination {
    /// The library in which games count. They are stored there too, unless a file is named.
    pub(super) library: Option<Library>,
    /// The file that the player named, unless that is one of the library's own.
    pub(super) named: Option<PathBuf>,
    /// The N of the last name `FILE.N` that was tried.
    last_number: u64,
}

impl Destination {
    pub(super) fn new(library: Option<Library>) -> Self {
        Self {
            library,
            named: None,
            last_number: 0,
        }
    }

    pub(super) fn is_named(&self, path: &Path) -> bool {
        self.named.as_deref() == Some(path)
    }

    /// Returns where a game that begins now belongs, or `None` if games are not saved.
    pub(super) fn for_new(&self, game: &Game) -> Option<PathBuf> {
        match &self.named {
            Some(named) => Some(named.clone()),
            None => Some(self.library.as_ref()?.path_for(game)),
        }
    }

    /// Opens a file for `game`. It tries `path`, then a new file beside it, then a new file in the
    /// library. `is_new` says that the game has had no file yet.
    pub(super) fn find_file(
        &mut self,
        path: &Path,
        is_new: bool,
        game: &Game,
    ) -> io::Result<GameFile> {
        let Some(named) = self.named.clone() else {
            // A new game never claims a file that exists, because another window may have begun
            // the same seed in the same second.
            if !is_new && let Ok(file) = GameFile::claim(path, game) {
                return Ok(file);
            }
            return create_in_library(path);
        };
        let error = match GameFile::claim(path, game) {
            Ok(file) => return Ok(file),
            Err(error) => error,
        };
        if let Ok(file) = create_first_free(std::iter::repeat_with(|| self.next_name(&named))) {
            return Ok(file);
        }
        match &self.library {
            // The player is told why their own file failed, not why the others did.
            Some(library) => create_in_library(&library.path_for(game)).map_err(|_| error),
            None => Err(error),
        }
    }

    /// Frees the `named` file for the next game, by renaming it to `FILE.N`. If that fails, the
    /// next game goes beside it instead.
    pub(super) fn move_aside(&mut self, named: &Path, game: &Game) {
        if !game.is_begun() {
            let _ = fs::remove_file(named);
            return;
        }
        let mut aside = self.next_name(named);
        while fs::symlink_metadata(&aside).is_ok() {
            aside = self.next_name(named);
        }
        if fs::rename(named, &aside).is_ok() {
            self.register(&aside, game);
        }
    }

    /// Makes the game in `path` count in the library. The game itself is safe even if this fails.
    pub(super) fn register(&self, path: &Path, game: &Game) {
        if let Some(library) = &self.library {
            let _ = library.register(path, game);
        }
    }

    fn next_name(&mut self, named: &Path) -> PathBuf {
        self.last_number += 1;
        names::with_suffix(named, &format!(".{}", self.last_number))
    }
}

/// Creates `path` and its folder. If that name is taken, the file gets a number after its name.
fn create_in_library(path: &Path) -> io::Result<GameFile> {
    fs::create_dir_all(path.with_file_name(""))?;
    create_first_free(std::iter::once(path.to_owned()).chain(names::alternatives(path)))
}

/// Creates the first of `paths` that does not exist. Any other failure ends the search.
fn create_first_free(paths: impl Iterator<Item = PathBuf>) -> io::Result<GameFile> {
    for path in paths {
        match GameFile::create(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            result => return result,
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}
