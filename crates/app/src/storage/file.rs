//! One game's file, held against other writers and kept up to date.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use twenty48_core::Game;
use twenty48_core::record::{MAX_BYTES, RecordError, Recorder};

use crate::{Error, printable};

pub(super) struct GameFile {
    pub(super) path: PathBuf,
    file: File,
    recorder: Recorder,
}

/// Reads a game without holding its file.
pub(crate) fn read(path: &Path, notices: &mut Vec<String>) -> Result<Game, Error> {
    let file = File::open(path).map_err(|error| Error::about(path, error))?;
    Ok(parse(&file, path, notices)?.0)
}

fn parse(file: &File, path: &Path, notices: &mut Vec<String>) -> Result<(Game, Recorder), Error> {
    if file.metadata().is_ok_and(|about| about.len() > MAX_BYTES as u64) {
        return Err(Error::about(path, RecordError::TooLarge));
    }
    let mut bytes = Vec::new();
    let reading = file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    reading.map_err(|error| Error::about(path, error))?;
    let parsed = Recorder::resume(&bytes).map_err(|error| Error::about(path, error))?;
    if !bytes.trim_ascii_end().ends_with(b"]") {
        notices.push(printable(&format!("{} was cut short; this is the rest", path.display())));
    }
    Ok(parsed)
}

impl GameFile {
    /// Makes a new, empty file. Never replaces one.
    pub(super) fn create(path: PathBuf) -> io::Result<Self> {
        let file = hold(&path, OpenOptions::new().write(true).create_new(true))?;
        Ok(Self { path, file, recorder: Recorder::default() })
    }

    /// The game in `path`, and its file unless that may be read but not written.
    pub(super) fn open(
        path: &Path,
        notices: &mut Vec<String>,
    ) -> Result<(Game, io::Result<Self>), Error> {
        if !path.is_file() {
            return Err(Error::about(path, "not a file"));
        }
        match hold(path, OpenOptions::new().read(true).write(true)) {
            Ok(file) => {
                let (game, recorder) = parse(&file, path, notices)?;
                Ok((game, Ok(Self { path: path.to_owned(), file, recorder })))
            }
            Err(error) if error.kind() == ErrorKind::ResourceBusy => Err(Error::about(path, error)),
            Err(error) => Ok((read(path, notices)?, Err(error))),
        }
    }

    /// Writes what the file lacks. After a failure, the next call tries all of it again.
    pub(super) fn catch_up(&mut self, game: &Game) -> io::Result<()> {
        if self.recorder.has_all_of(game) {
            return Ok(());
        }
        let mut recorder = self.recorder.clone();
        let patch = recorder.catch_up(game);
        if patch.offset + patch.text.len() > MAX_BYTES {
            return Err(io::Error::other(RecordError::TooLarge));
        }
        // Cut first: wherever this is interrupted, the file is then a whole or a cut record.
        self.file.set_len(patch.offset as u64)?;
        self.file.seek(SeekFrom::Start(patch.offset as u64))?;
        self.file.write_all(patch.text.as_bytes())?;
        self.recorder = recorder;
        Ok(())
    }
}

impl Drop for GameFile {
    /// A full disk lets a file be made but not filled, and an empty one would look damaged.
    fn drop(&mut self) {
        if self.file.metadata().is_ok_and(|about| about.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn in_use() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "in use by another game")
}

/// Opens a file that others may still read, but not hold, until it is closed.
#[cfg(not(windows))]
fn hold(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => Err(in_use()),
        // A file system without locks is no reason not to save.
        _ => Ok(file),
    }
}

/// A lock would shut readers out here, so writing alone is left unshared.
#[cfg(windows)]
fn hold(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_AND_DELETE: u32 = 0b101;
    const SHARING_VIOLATION: i32 = 32;
    let opened = options.share_mode(SHARE_READ_AND_DELETE).open(path);
    opened.map_err(|e| if e.raw_os_error() == Some(SHARING_VIOLATION) { in_use() } else { e })
}
