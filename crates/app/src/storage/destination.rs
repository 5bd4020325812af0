//! Which file a game goes in: the one that the player named, one beside that, or one in the library.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use twenty48_core::Game;

use super::file::GameFile;
use super::{Library, names};

pub(super) struct Destination {
    /// Where games count, and where they go unless a file is named.
    pub(super) library: Option<Library>,
    /// The `--save` file, unless that is one of the library's own.
    pub(super) named: Option<PathBuf>,
    /// The number in the last name made from `named`: `FILE.1`, `FILE.2` and so on.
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

    /// Where a game that begins now belongs, if anywhere.
    pub(super) fn for_new(&self, game: &Game) -> Option<PathBuf> {
        self.named
            .clone()
            .or_else(|| Some(self.library.as_ref()?.path_for(game)))
    }

    /// `path` if that can be had, else a new file beside it, else one in the library.
    pub(super) fn find_file(
        &mut self,
        path: &Path,
        is_new: bool,
        game: &Game,
    ) -> io::Result<GameFile> {
        if self.named.is_none() {
            // A new game claims no file that exists: another window may have begun the same seed
            // in the same second.
            let again = (!is_new)
                .then(|| GameFile::claim(path, game).ok())
                .flatten();
            return again.map_or_else(|| create_in_library(path.to_owned()), Ok);
        }
        GameFile::claim(path, game).or_else(|error| {
            let beside = first_free(std::iter::from_fn(|| self.next_name()));
            let elsewhere = || create_in_library(self.library.as_ref()?.path_for(game)).ok();
            beside.ok().or_else(elsewhere).ok_or(error)
        })
    }

    /// Frees the named file for the next game. If this fails, that game goes beside it.
    pub(super) fn move_aside(&mut self, path: &Path, game: &Game) {
        if !game.is_begun() {
            let _ = fs::remove_file(path);
        } else if let Some(aside) =
            std::iter::from_fn(|| self.next_name()).find(|name| fs::symlink_metadata(name).is_err())
            && fs::rename(path, &aside).is_ok()
        {
            self.enlist(&aside, game);
        }
    }

    /// Makes the game count in the library. The game itself is safe even if this fails.
    pub(super) fn enlist(&self, path: &Path, game: &Game) {
        if let Some(library) = &self.library {
            let _ = library.enlist(path, game);
        }
    }

    fn next_name(&mut self) -> Option<PathBuf> {
        self.last_number += 1;
        Some(names::with_suffix(
            self.named.as_ref()?,
            &format!(".{}", self.last_number),
        ))
    }
}

fn create_in_library(path: PathBuf) -> io::Result<GameFile> {
    fs::create_dir_all(path.with_file_name(""))?;
    let copies = names::copies(&path);
    first_free(std::iter::once(path).chain(copies))
}

fn first_free(mut paths: impl Iterator<Item = PathBuf>) -> io::Result<GameFile> {
    let is_taken = |made: &io::Result<GameFile>| {
        made.as_ref()
            .is_err_and(|e| e.kind() == ErrorKind::AlreadyExists)
    };
    let made = paths.find_map(|path| Some(GameFile::create(&path)).filter(|made| !is_taken(made)));
    made.unwrap_or(Err(ErrorKind::AlreadyExists.into()))
}
