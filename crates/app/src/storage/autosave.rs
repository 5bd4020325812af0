//! Keeps one game on disk while it is played, whatever happens to its file.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use twenty48_core::Game;

use super::file::{self, GameFile};
use super::{Library, names};
use crate::{Error, Saving, printable};

/// How often a game on a pipe looks whether its file is still there. One at a terminal always does.
const PIPE_CHECKS: Duration = Duration::from_millis(250);

pub(crate) struct Autosave {
    /// Where games count, and where they go unless a file is named.
    pub(crate) library: Option<Library>,
    /// The `--save` file, unless that is one of the library's own.
    named: Option<PathBuf>,
    /// The number in the last name made from `named`: `FILE.1`, `FILE.2` and so on.
    last_number: u64,
    place: Place,
    /// When the file is to be checked next, if not at every save.
    next_check: Option<Instant>,
    pub(crate) saving: Saving,
}

enum Place {
    Nowhere,
    Held(Box<GameFile>),
    /// The game belongs here, but this could not be written yet.
    Wanted(PathBuf),
    /// This has the game as it was opened, but must not be written.
    ReadOnly(PathBuf, Box<Game>),
}

impl Autosave {
    pub(crate) fn new(library: Option<Library>, at_terminal: bool) -> Self {
        let next_check = (!at_terminal).then(Instant::now);
        Self {
            library,
            named: None,
            last_number: 0,
            place: Place::Nowhere,
            next_check,
            saving: Saving::Off,
        }
    }

    /// For another game in the same library.
    pub(crate) fn beside(&self) -> Self {
        Self::new(self.library.clone(), self.next_check.is_none())
    }

    /// The file of the game.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Nowhere => None,
            Place::Held(file) => Some(&file.path),
            Place::Wanted(path) | Place::ReadOnly(path, _) => Some(path),
        }
    }

    /// Whether `file` is that file, however it is spelt.
    pub(crate) fn holds(&self, file: &Path) -> bool {
        let own =
            self.path().filter(|own| own.file_name() == file.file_name() || self.named.is_some());
        own.is_some_and(|own| {
            own.canonicalize().is_ok_and(|own| file.canonicalize().is_ok_and(|f| f == own))
        })
    }

    /// Takes up the game in `path`.
    pub(crate) fn open(&mut self, path: &Path, notices: &mut Vec<String>) -> Result<Game, Error> {
        if path.exists() && !path.is_file() {
            return Err(Error::about(path, "not a file"));
        }
        let game = file::read(path, notices)?;
        self.place = match GameFile::claim(path, &game) {
            Ok(file) => Place::Held(file.into()),
            Err(error) if error.kind() == ErrorKind::ResourceBusy => {
                return Err(Error::about(path, error));
            }
            Err(_) => Place::ReadOnly(path.to_owned(), game.clone().into()),
        };
        match self.library.as_ref().is_some_and(|library| library.owns(path)) {
            true => Library::set_abandoned(path, false),
            false => self.named = Some(path.to_owned()),
        }
        self.saving = Saving::To(path.to_owned());
        self.enlist(&game);
        Ok(game)
    }

    /// Starts `game` in `path`, which is missing or empty.
    pub(crate) fn begin_in(
        &mut self,
        path: &Path,
        game: &Game,
        notices: &mut Vec<String>,
    ) -> Result<(), Error> {
        self.named = Some(path.to_owned());
        self.place = match GameFile::claim(path, game) {
            Ok(file) => Place::Held(file.into()),
            // Most likely a slip in the name, and better found before the game than after.
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ResourceBusy) => {
                return Err(Error::about(path, error));
            }
            Err(_) => Place::Wanted(path.to_owned()),
        };
        self.check(game, notices);
        self.enlist(game);
        Ok(())
    }

    /// Starts `game` in the named file or in the library.
    pub(crate) fn begin(&mut self, game: &Game, notices: &mut Vec<String>) {
        let in_library = || self.library.as_ref().map(|library| library.path_for(game));
        if let Some(path) = self.named.clone().or_else(in_library) {
            self.place = Place::Wanted(path);
            self.check(game, notices);
        }
    }

    /// Writes what the file lacks.
    #[inline]
    pub(crate) fn save(&mut self, game: &Game, notices: &mut Vec<String>) {
        if matches!(self.place, Place::Nowhere) {
            return;
        }
        let is_due = self.next_check.is_none_or(|due| Instant::now() >= due);
        let is_well = !is_due && matches!(self.saving, Saving::To(_));
        if !(is_well && matches!(&mut self.place, Place::Held(_)) && self.write(game).is_ok()) {
            self.check(game, notices);
        }
    }

    fn write(&mut self, game: &Game) -> io::Result<()> {
        match &mut self.place {
            Place::Held(file) => file.catch_up(game),
            _ => Ok(()),
        }
    }

    /// As `save`, but first makes sure that the game has a file, and that this can be found.
    fn check(&mut self, game: &Game, notices: &mut Vec<String>) {
        self.next_check = self.next_check.map(|_| Instant::now() + PIPE_CHECKS);
        let Some(path) = self.path().map(Path::to_owned) else { return };
        let trouble = match &self.place {
            Place::Held(file) if file.is_in_place() => None,
            Place::ReadOnly(_, opened) if **opened == *game => None,
            Place::Held(_) if path.exists() => Some("was replaced"),
            Place::Held(_) => Some("was deleted"),
            _ => Some("cannot be written"),
        };
        let mut result = Ok(());
        if let Some(trouble) = trouble {
            // Letting go of the old file first, as its lock would be in the way.
            let was_new = matches!(
                std::mem::replace(&mut self.place, Place::Wanted(path.clone())),
                Place::Wanted(_)
            );
            result = self.find_file(&path, was_new, game).map(|file| {
                let is_news =
                    !was_new || self.named.as_ref().is_some_and(|named| *named != file.path);
                let news = format!(
                    "{} {trouble}; this game is now in {}",
                    path.display(),
                    file.path.display()
                );
                notices.extend(is_news.then(|| printable(&news)));
                self.place = Place::Held(file.into());
            });
        }
        let result = result.and_then(|()| self.write(game));
        if trouble.is_some() {
            self.enlist(game);
        }
        let path = self.path().unwrap_or(&path);
        self.saving = match result {
            Ok(()) => Saving::To(path.to_owned()),
            Err(error) => failing(&error, path),
        };
    }

    /// `path` if that can be had, else a new file beside it, else one in the library.
    fn find_file(&mut self, path: &Path, is_new: bool, game: &Game) -> io::Result<GameFile> {
        let in_library = |path: PathBuf| {
            fs::create_dir_all(path.with_file_name(""))?;
            let copies = names::copies(&path);
            first_free(std::iter::once(path).chain(copies))
        };
        if self.named.is_none() {
            // Another window may have begun the same seed in the same second.
            let again = (!is_new).then(|| GameFile::claim(path, game).ok()).flatten();
            return again.map_or_else(|| in_library(path.to_owned()), Ok);
        }
        GameFile::claim(path, game).or_else(|error| {
            let beside = first_free(std::iter::from_fn(|| self.next_name()));
            let elsewhere = || in_library(self.library.as_ref()?.path_for(game)).ok();
            beside.ok().or_else(elsewhere).ok_or(error)
        })
    }

    fn next_name(&mut self) -> Option<PathBuf> {
        self.last_number += 1;
        Some(names::with_suffix(self.named.as_ref()?, &format!(".{}", self.last_number)))
    }

    /// The game itself is safe even if this fails.
    fn enlist(&self, game: &Game) {
        if let (Some(library), Some(path)) = (&self.library, self.path()) {
            let _ = library.enlist(path, game);
        }
    }

    /// Makes sure that the game would outlast a power cut.
    pub(crate) fn sync(&mut self, game: &Game, notices: &mut Vec<String>) {
        self.check(game, notices);
        if let Place::Held(file) = &self.place {
            if let Err(error) = file.sync() {
                self.saving = failing(&error, &file.path);
            }
            self.enlist(game);
        }
    }

    /// Lets go of the game. One in which nothing was done is kept only in a named file.
    pub(crate) fn close(&mut self, game: &Game) {
        if let Place::Held(file) = std::mem::replace(&mut self.place, Place::Nowhere) {
            if !game.is_begun() && self.named.as_ref() != Some(&file.path) && file.is_in_place() {
                let _ = fs::remove_file(&file.path);
            }
            file.remove_if_empty();
        }
    }

    /// Leaves `game` for a new one, which will take a named file over. If the game is `given_up`,
    /// it does not resume by itself.
    pub(crate) fn leave(&mut self, game: &Game, given_up: bool, notices: &mut Vec<String>) {
        self.sync(game, notices);
        // The file is held until it is out of the way, so that no other window takes it up.
        if let Place::Held(file) = &self.place {
            let path = file.path.clone();
            if self.named.as_ref() == Some(&path) {
                self.move_aside(&path, game);
            } else if given_up && self.named.is_none() && game.is_begun() && !game.board().is_over()
            {
                Library::set_abandoned(&path, true);
            }
        }
        self.close(game);
    }

    /// If this fails, the next game finds the file taken and goes beside it.
    fn move_aside(&mut self, path: &Path, game: &Game) {
        if !game.is_begun() {
            let _ = fs::remove_file(path);
        } else if let Some(aside) =
            std::iter::from_fn(|| self.next_name()).find(|name| fs::symlink_metadata(name).is_err())
            && fs::rename(path, &aside).is_ok()
            && let Some(library) = &self.library
        {
            let _ = library.enlist(&aside, game);
        }
    }
}

fn first_free(mut paths: impl Iterator<Item = PathBuf>) -> io::Result<GameFile> {
    let is_taken = |made: &io::Result<GameFile>| {
        made.as_ref().is_err_and(|e| e.kind() == ErrorKind::AlreadyExists)
    };
    let made = paths.find_map(|path| Some(GameFile::create(&path)).filter(|made| !is_taken(made)));
    made.unwrap_or(Err(ErrorKind::AlreadyExists.into()))
}

fn failing(error: &io::Error, path: &Path) -> Saving {
    Saving::Failing(printable(&format!("{error}: {}", path.display())))
}
