//! Keeps one game on disk while it is played, whatever happens to its file.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use twenty48_core::Game;

use super::Library;
use super::destination::Destination;
use super::file::{self, GameFile};
use crate::{Error, printable};

/// How often a game on a pipe looks whether its file is still there. One at a terminal always does.
const PIPE_CHECKS: Duration = Duration::from_millis(250);

/// Whether the game is being kept.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Saving {
    /// It is not meant to be.
    Off,
    /// All of it is in this file.
    To(PathBuf),
    /// It should be but is not, for this [`printable`] reason.
    Failing(String),
}

pub(crate) struct Autosave {
    destination: Destination,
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

impl Place {
    /// Why `game` needs a file, if it does.
    fn trouble(&self, game: &Game) -> Option<&'static str> {
        match self {
            Self::Held(file) if file.is_in_place() => None,
            Self::ReadOnly(_, opened) if **opened == *game => None,
            Self::Held(file) if file.path.exists() => Some("was replaced"),
            Self::Held(_) => Some("was deleted"),
            _ => Some("cannot be written"),
        }
    }
}

impl Autosave {
    pub(crate) fn new(library: Option<Library>, at_terminal: bool) -> Self {
        let next_check = (!at_terminal).then(Instant::now);
        Self {
            destination: Destination::new(library),
            place: Place::Nowhere,
            next_check,
            saving: Saving::Off,
        }
    }

    pub(crate) fn library(&self) -> Option<&Library> {
        self.destination.library.as_ref()
    }

    /// For another game in the same library.
    pub(crate) fn beside(&self) -> Self {
        Self::new(self.library().cloned(), self.next_check.is_none())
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
        let own = self
            .path()
            .filter(|own| own.file_name() == file.file_name() || self.destination.named.is_some());
        own.is_some_and(|own| {
            own.canonicalize()
                .is_ok_and(|own| file.canonicalize().is_ok_and(|f| f == own))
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
        match self.library().is_some_and(|library| library.owns(path)) {
            true => Library::set_abandoned(path, false),
            false => self.destination.named = Some(path.to_owned()),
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
        self.destination.named = Some(path.to_owned());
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
        if let Some(path) = self.destination.for_new(game) {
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
        let Some(path) = self.path().map(Path::to_owned) else {
            return;
        };
        let trouble = self.place.trouble(game);
        let found = trouble.map_or(Ok(()), |trouble| {
            self.recover(&path, trouble, game, notices)
        });
        let result = found.and_then(|()| self.write(game));
        if trouble.is_some() {
            self.enlist(game);
        }
        let path = self.path().unwrap_or(&path);
        self.saving = result.map_or_else(
            |error| failing(&error, path),
            |()| Saving::To(path.to_owned()),
        );
    }

    /// Finds the game a file, and tells the player unless that is where a new game was due.
    fn recover(
        &mut self,
        path: &Path,
        trouble: &str,
        game: &Game,
        notices: &mut Vec<String>,
    ) -> io::Result<()> {
        let is_new = matches!(self.place, Place::Wanted(_));
        // The old file is closed first, or its lock would keep us from opening it again.
        self.place = Place::Wanted(path.to_owned());
        let file = self.destination.find_file(path, is_new, game)?;
        if !is_new
            || self
                .destination
                .named
                .as_ref()
                .is_some_and(|named| *named != file.path)
        {
            let (old, new) = (path.display(), file.path.display());
            notices.push(printable(&format!(
                "{old} {trouble}; this game is now in {new}"
            )));
        }
        self.place = Place::Held(file.into());
        Ok(())
    }

    fn enlist(&self, game: &Game) {
        self.path()
            .into_iter()
            .for_each(|path| self.destination.enlist(path, game));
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
            if !game.is_begun() && !self.destination.is_named(&file.path) && file.is_in_place() {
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
            if self.destination.is_named(&path) {
                self.destination.move_aside(&path, game);
            } else if given_up
                && self.destination.named.is_none()
                && game.is_begun()
                && !game.board().is_over()
            {
                Library::set_abandoned(&path, true);
            }
        }
        self.close(game);
    }
}

fn failing(error: &io::Error, path: &Path) -> Saving {
    Saving::Failing(printable(&format!("{error}: {}", path.display())))
}
