//! The player's answers in drills and lessons, as lines in a file that docs/formats.md describes.
//!
//! Nothing else is stored. `schedule` works out from those lines what the coach remembers.

mod schedule;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use jiff::civil::Date;
use twenty48_core::Board;
use twenty48_store::{Error, line_file};

use crate::Lesson;
pub use schedule::Due;
pub(crate) use schedule::{DrillPosition, Mark, Memory};
use schedule::{VERSION, key};

/// Something to remember.
pub(crate) enum Entry {
    Drill(DrillPosition, Mark),
    Quiz(Board, Mark),
    Passed(Lesson),
}

/// The file of answers. Clones share the lines that could not be written to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answers {
    /// The file's folder, or `None` in a run that neither reads nor stores answers.
    folder: Option<PathBuf>,
    /// The lines of this run that are not in the file.
    unsaved: Arc<Mutex<String>>,
}

impl Answers {
    pub(crate) fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            unsaved: Arc::default(),
        }
    }

    /// Returns a summary of all answers, and tells `warn` of each file that cannot be read. The
    /// files are read at every call, because another window may have added to them.
    pub(crate) fn memory(&self, warn: &dyn Fn(String)) -> Memory {
        let warn = |error: Error| warn(format!("cannot read your answers: {error}"));
        let mut text = self.unsaved().clone();
        let files = self.folder.as_deref().map_or(Ok(Vec::new()), files_in);
        for file in files.map_err(warn).unwrap_or_default() {
            text += &read(&file).map_err(warn).unwrap_or_default();
            text.push('\n');
        }
        Memory::of(&text, today())
    }

    /// Stores `entry`. If that fails, it is remembered, and stored with the next one.
    pub(crate) fn note(&self, entry: Entry) -> Result<(), String> {
        let fields = match entry {
            Entry::Drill(it, mark) => {
                let board = key(&it.board);
                format!("drill {} {board} {} {}", it.level, it.played, mark.name())
            }
            Entry::Quiz(board, mark) => format!("quiz {} {}", key(&board), mark.name()),
            Entry::Passed(lesson) => format!("lesson {} passed", lesson.name()),
        };
        *self.unsaved() += &format!("{VERSION} {} {fields}\n", today());
        self.save()
    }

    /// Writes the lines that the file lacks. The error is a warning for the player.
    pub(crate) fn save(&self) -> Result<(), String> {
        let mut unsaved = self.unsaved();
        let Some(folder) = self.folder.as_ref().filter(|_| !unsaved.is_empty()) else {
            return Ok(());
        };
        // A write that fails halfway is repeated whole, which is safe as a doubled line counts
        // once.
        line_file::append_durably(&folder.join("answers.txt"), &unsaved)
            .map_err(|error| format!("not saving your answers: {error}"))?;
        unsaved.clear();
        Ok(())
    }

    fn unsaved(&self) -> MutexGuard<'_, String> {
        self.unsaved.lock().expect("adding a line does not panic")
    }
}

/// Returns the file of answers and its copies.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(|error| Error::about(folder, error))?,
    };
    let is_wanted = |entry: &fs::DirEntry| {
        line_file::is_file_or_copy(&entry.file_name().to_string_lossy(), "answers")
    };
    Ok(entries
        .flatten()
        .filter(is_wanted)
        .map(|it| it.path())
        .collect())
}

/// Reads a file of answers. A damaged line costs only itself, but a file of nothing else is an
/// error.
fn read(file: &Path) -> Result<String, Error> {
    let text = line_file::read(file)?;
    if !text.trim().is_empty() && schedule::lines_in(&text).next().is_none() {
        return Err(Error::about(file, "none of its lines is an answer"));
    }
    Ok(text)
}

/// Returns the player's own day, unless `TWENTY48_TODAY` names another.
fn today() -> Date {
    let chosen = std::env::var("TWENTY48_TODAY").ok();
    let chosen = chosen.and_then(|day| day.trim().parse().ok());
    chosen.unwrap_or_else(|| twenty48_store::Date::now().day())
}
