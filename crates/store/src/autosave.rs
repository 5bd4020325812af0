//! Keeps one game on disk while it is played, whatever happens to its file.
//!
//! Each save writes the new actions. Most saves also *check* that the file is still in place. If it
//! is not, the game is written again, to the same path or to a new one, and the player gets a
//! notice.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use twenty48_core::Game;

use super::destination::Destination;
use super::file::GameFile;
use super::{Library, reading};
use crate::{Error, printable};

/// The time between checks for a game on a pipe, where a check at every move would slow a bot down.
/// A game at a terminal is checked at every save.
const PIPE_CHECK_INTERVAL: Duration = Duration::from_millis(250);

const UNWRITABLE: &str = "cannot be written";

/// Whether the game is being saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saving {
    /// The game is not meant to be saved.
    Off,
    /// The whole game is in this file.
    To(PathBuf),
    /// The game should be saved but is not, for this [`printable`] reason.
    Failing(String),
}

/// Writes the game in play to its file. Trouble never stops the game, but adds to its `notices`.
pub struct Autosave {
    destination: Destination,
    place: Place,
    /// When the next check is due. It is `None` at a terminal, where every save checks.
    next_check: Option<Instant>,
    /// Whether the game is being saved, and where.
    pub saving: Saving,
}

/// Where the game is kept.
enum Place {
    /// The game is not saved.
    Nowhere,
    /// The game is in this open file.
    Open(Box<GameFile>),
    /// The game belongs at this path, which could not be opened yet.
    Wanted(PathBuf),
    /// The game was read from a file that must not be written. No other file is needed until the
    /// game differs from `as_read`. In a notice, `reason` follows the file's name.
    ReadOnly {
        path: PathBuf,
        as_read: Box<Game>,
        reason: &'static str,
    },
}

impl Place {
    /// Returns why `game` needs another file, or `None` if this one will do. The reason is worded
    /// to follow the file's name in a notice.
    fn trouble(&self, game: &Game) -> Option<&'static str> {
        match self {
            Self::Open(file) if file.is_in_place() => None,
            Self::ReadOnly { as_read, .. } if **as_read == *game => None,
            Self::Open(file) if file.path.exists() => Some("was replaced"),
            Self::Open(_) => Some("was deleted"),
            Self::ReadOnly { reason, .. } => Some(reason),
            _ => Some(UNWRITABLE),
        }
    }
}

impl Autosave {
    /// Returns an autosave with no game yet. Without a `library`, only named files are saved.
    pub fn new(library: Option<Library>, at_terminal: bool) -> Self {
        Self {
            destination: Destination::new(library),
            place: Place::Nowhere,
            next_check: (!at_terminal).then(Instant::now),
            saving: Saving::Off,
        }
    }

    /// Returns the library in which the game counts.
    pub fn library(&self) -> Option<&Library> {
        self.destination.library.as_ref()
    }

    /// Returns an autosave for another game in the same library.
    pub fn for_another_game(&self) -> Self {
        let at_terminal = self.next_check.is_none();
        Self::new(self.library().cloned(), at_terminal)
    }

    /// Returns the path of the game's file, even if that could not be written yet.
    pub fn path(&self) -> Option<&Path> {
        match &self.place {
            Place::Nowhere => None,
            Place::Open(file) => Some(&file.path),
            Place::Wanted(path) | Place::ReadOnly { path, .. } => Some(path),
        }
    }

    /// Returns whether `file` is the game's file, however the two paths are spelt.
    pub fn holds(&self, file: &Path) -> bool {
        let Some(own) = self.path() else {
            return false;
        };
        // Resolving paths is slow, and only a named file can be known under another name.
        if self.destination.named.is_none() && own.file_name() != file.file_name() {
            return false;
        }
        match (own.canonicalize(), file.canonicalize()) {
            (Ok(own), Ok(file)) => own == file,
            _ => false,
        }
    }

    /// Reads the game in `path`, and saves it there from now on.
    pub fn open(&mut self, path: &Path, notices: &mut Vec<String>) -> Result<Game, Error> {
        if path.exists() && !path.is_file() {
            return Err(Error::about(path, "not a file"));
        }
        let game = reading::read(path, notices)?;
        self.place = match GameFile::claim(path, &game) {
            Ok(file) => Place::Open(file.into()),
            Err(error) if error.kind() == ErrorKind::ResourceBusy => {
                return Err(Error::about(path, error));
            }
            Err(error) => Place::ReadOnly {
                path: path.to_owned(),
                as_read: game.clone().into(),
                reason: match error.kind() {
                    // The game was just read from this file, so the error can only mean extra text.
                    ErrorKind::AlreadyExists => {
                        "has text after its record, which saving would erase"
                    }
                    _ => UNWRITABLE,
                },
            },
        };
        if self.library().is_some_and(|library| library.owns(path)) {
            Library::set_abandoned(path, false);
        } else {
            self.destination.named = Some(path.to_owned());
        }
        self.saving = Saving::To(path.to_owned());
        self.register(&game);
        Ok(game)
    }

    /// Starts saving `game` in the file that the player named, which is missing or empty.
    pub fn begin_in(
        &mut self,
        path: &Path,
        game: &Game,
        notices: &mut Vec<String>,
    ) -> Result<(), Error> {
        self.destination.named = Some(path.to_owned());
        self.place = match GameFile::claim(path, game) {
            Ok(file) => Place::Open(file.into()),
            // The name is probably mistyped or in use, and the player should learn that before they
            // play.
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ResourceBusy) => {
                return Err(Error::about(path, error));
            }
            Err(_) => Place::Wanted(path.to_owned()),
        };
        self.check_and_write(game, notices);
        self.register(game);
        Ok(())
    }

    /// Starts saving a new `game`, in the named file or else in the library.
    pub fn begin(&mut self, game: &Game, notices: &mut Vec<String>) {
        if let Some(path) = self.destination.for_new(game) {
            self.place = Place::Wanted(path);
            self.check_and_write(game, notices);
        }
    }

    /// Writes the actions that the file lacks. A failure shows in `saving`.
    #[inline]
    pub fn save(&mut self, game: &Game, notices: &mut Vec<String>) {
        if matches!(self.place, Place::Nowhere) {
            return;
        }
        let is_check_due = self.next_check.is_none_or(|due| Instant::now() >= due);
        if !is_check_due
            && let Saving::To(_) = self.saving
            && let Place::Open(file) = &mut self.place
            && file.catch_up(game).is_ok()
        {
            return;
        }
        self.check_and_write(game, notices);
    }

    /// Makes sure that the game has a file that is still in place, and then writes to it.
    fn check_and_write(&mut self, game: &Game, notices: &mut Vec<String>) {
        if let Some(due) = &mut self.next_check {
            *due = Instant::now() + PIPE_CHECK_INTERVAL;
        }
        let Some(old_path) = self.path().map(Path::to_owned) else {
            return;
        };
        let result = match self.place.trouble(game) {
            None => self.write(game),
            Some(trouble) => {
                let recovered = self.recover(&old_path, trouble, game, notices);
                let written = recovered.and_then(|()| self.write(game));
                self.register(game);
                written
            }
        };
        let path = self.path().unwrap_or(&old_path);
        self.saving = match result {
            Ok(()) => Saving::To(path.to_owned()),
            Err(error) => failing(&error, path),
        };
    }

    fn write(&mut self, game: &Game) -> io::Result<()> {
        match &mut self.place {
            Place::Open(file) => file.catch_up(game),
            _ => Ok(()),
        }
    }

    /// Opens a file for the game in place of `path`, and tells the player where the game now is.
    fn recover(
        &mut self,
        path: &Path,
        trouble: &str,
        game: &Game,
        notices: &mut Vec<String>,
    ) -> io::Result<()> {
        let is_new = matches!(self.place, Place::Wanted(_));
        // This closes the old file, whose lock would keep us from opening it again.
        self.place = Place::Wanted(path.to_owned());
        let file = self.destination.find_file(path, is_new, game)?;

        // A new game's first file needs no notice, unless it is not the file that the player named.
        let named = self.destination.named.as_ref();
        let is_as_asked = named.is_none_or(|named| *named == file.path);
        if !(is_new && is_as_asked) {
            let old = path.display();
            let new = file.path.display();
            let notice = format!("{old} {trouble}; this game is now in {new}");
            notices.push(printable(&notice));
        }
        self.place = Place::Open(file.into());
        Ok(())
    }

    /// Records the game's current state in the library, so that it counts in lists and scores.
    fn register(&self, game: &Game) {
        if let Some(path) = self.path() {
            self.destination.register(path, game);
        }
    }

    /// Saves the game and forces it to the disk, so that it would outlast a power cut.
    pub fn sync(&mut self, game: &Game, notices: &mut Vec<String>) {
        self.check_and_write(game, notices);
        if let Place::Open(file) = &self.place {
            if let Err(error) = file.sync() {
                self.saving = failing(&error, &file.path);
            }
            self.register(game);
        }
    }

    /// Closes the game's file. If nothing was done in the game, the file is removed, unless the
    /// player named it.
    pub fn close(&mut self, game: &Game) {
        if let Place::Open(file) = std::mem::replace(&mut self.place, Place::Nowhere) {
            if !game.is_begun() && !self.destination.is_named(&file.path) && file.is_in_place() {
                let _ = fs::remove_file(&file.path);
            }
            file.remove_if_empty();
        }
    }

    /// Saves and closes `game` because a new one begins. A named file is moved aside for the new
    /// game. A game that is `given_up` is marked, so that it does not resume by itself.
    pub fn leave(&mut self, game: &Game, given_up: bool, notices: &mut Vec<String>) {
        self.sync(game, notices);
        // The file stays locked until it is moved or marked, so that no other window resumes it.
        if let Place::Open(file) = &self.place {
            let is_under_way = game.is_begun() && !game.board().is_over();
            if self.destination.is_named(&file.path) {
                self.destination.move_aside(&file.path, game);
            } else if given_up && is_under_way && self.destination.named.is_none() {
                Library::set_abandoned(&file.path, true);
            }
        }
        self.close(game);
    }
}

fn failing(error: &io::Error, path: &Path) -> Saving {
    Saving::Failing(printable(&format!("{error}: {}", path.display())))
}
