//! One game's file, held against other writers and kept up to date.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use twenty48_core::record::{Ending, MAX_BYTES, RecordError, Recorder};
use twenty48_core::{Game, ReplayError};

use crate::{Error, printable};

/// Reads a record without holding its file. `-` is the standard input.
pub(crate) fn read(path: &Path, notices: &mut Vec<String>) -> Result<Game, Error> {
    match read_to_watch(path, notices)? {
        game if game.is_imported() => Err(Error::about(
            path,
            "a replay of 2048verse.com can be reviewed and replayed, but not played on",
        )),
        game => Ok(game),
    }
}

/// As [`read`], but it takes a replay of 2048verse.com too.
pub(crate) fn read_to_watch(path: &Path, notices: &mut Vec<String>) -> Result<Game, Error> {
    let bytes = match path.as_os_str() == "-" {
        true => read_bounded(io::stdin()),
        false => File::open(path).and_then(|file| contents(&file)),
    };
    let about = |error: &dyn std::fmt::Display| Error::about(path, error);
    let bytes = bytes.map_err(|error| about(&error))?;
    let (game, recorder) = match Recorder::resume(&bytes) {
        Ok(resumed) => resumed,
        Err(error) => {
            let cause = |other| {
                if other == ReplayError::Foreign {
                    about(&error)
                } else {
                    about(&other)
                }
            };
            return Game::from_verse(&bytes).map_err(cause);
        }
    };
    if recorder.ending() == Ending::CutShort {
        notices.push(printable(&format!(
            "{} was cut short; this is the rest",
            path.display()
        )));
    }
    Ok(game)
}

/// Whether another program keeps us from reading the file, as Windows and SMB shares let it.
pub(super) fn is_held_by_another(path: &Path) -> bool {
    File::open(path)
        .and_then(|mut file| file.read(&mut [0]))
        .is_err()
}

fn contents(file: &File) -> io::Result<Vec<u8>> {
    match file.metadata()?.len() > MAX_BYTES as u64 {
        true => Err(io::Error::other(RecordError::TooLarge)),
        false => read_bounded(file),
    }
}

fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map(|_| bytes)
}

pub(super) struct GameFile {
    pub(super) path: PathBuf,
    file: File,
    recorder: Recorder,
    /// Where the part that the next write replaces begins, and what it reads. `None` after a write
    /// that failed halfway.
    tail: Option<(u64, Vec<u8>)>,
}

impl GameFile {
    /// Holds `path` for `game`, if it is missing, empty, or has an earlier state of that game and
    /// nothing else. Anything else there gives `AlreadyExists`, and stays as it is.
    pub(super) fn claim(path: &Path, game: &Game) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let file = hold(path, OpenOptions::new().read(true).write(true).create(true))?;
        let bytes = contents(&file)?;
        let (recorder, offset) = match Recorder::resume(&bytes) {
            _ if bytes.is_empty() => (Recorder::default(), 0),
            Ok((earlier, recorder))
                if recorder.ending() != Ending::OtherText && leads_to(&earlier, game) =>
            {
                let offset = recorder.clone().catch_up(&earlier).offset;
                (recorder, offset)
            }
            _ => return Err(ErrorKind::AlreadyExists.into()),
        };
        let tail = Some((offset as u64, bytes[offset..].to_vec()));
        Ok(Self {
            path: path.to_owned(),
            file,
            recorder,
            tail,
        })
    }

    /// Holds a file that did not exist.
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        let file = hold(
            path,
            OpenOptions::new().read(true).write(true).create_new(true),
        )?;
        Ok(Self {
            path: path.to_owned(),
            file,
            recorder: Recorder::default(),
            tail: Some((0, Vec::new())),
        })
    }

    /// Writes what the file lacks. After a failure, the next call tries all of it again.
    /// If something else has written to the file, this gives `AlreadyExists` and leaves it alone.
    pub(super) fn catch_up(&mut self, game: &Game) -> io::Result<()> {
        if self.recorder.has_all_of(game) {
            return Ok(());
        }
        let mut recorder = self.recorder.clone();
        let upgrade = recorder.upgrade(game);
        let patch = recorder.catch_up(game);
        if patch.offset + patch.text.len() > MAX_BYTES {
            return Err(io::Error::other(RecordError::TooLarge));
        }
        if !self.ends_as_written()? {
            return Err(ErrorKind::AlreadyExists.into());
        }
        if let Some(upgrade) = upgrade {
            // The new version must be on the disk before any action that needs it.
            system::write_at(&self.file, &[upgrade.byte], upgrade.offset as u64)?;
            self.sync()?;
        }
        // What already reads right is not touched. In a new record, that is the header's checksum.
        let old_tail = self.tail.take().map(|(_, bytes)| bytes).unwrap_or_default();
        let pairs = old_tail.iter().zip(patch.text.as_bytes());
        let kept = pairs.take_while(|(old, new)| old == new).count();
        let offset = (patch.offset + kept) as u64;
        // The old checksum is cut off first. A crash at any point then leaves a record that opens.
        self.file.set_len(offset)?;
        system::write_at(&self.file, &patch.text.as_bytes()[kept..], offset)?;
        let next = recorder.clone().catch_up(game);
        (self.recorder, self.tail) = (recorder, Some((next.offset as u64, next.text.into())));
        Ok(())
    }

    /// The last checksum covers the whole game, so this tells whether it is still ours.
    fn ends_as_written(&self) -> io::Result<bool> {
        let Some((offset, tail)) = &self.tail else {
            return Ok(true);
        };
        let mut found = vec![0; tail.len() + 1];
        let length = system::read_at(&self.file, &mut found, *offset)?;
        Ok(found[..length] == **tail)
    }

    /// Whether what was written can still be found at `path`: not deleted, replaced or overwritten.
    pub(super) fn is_in_place(&self) -> bool {
        let identity = |about: Metadata| (about.len(), about.modified().ok(), about.created().ok());
        let (held, named) = (
            self.file.metadata().map(identity),
            self.path.metadata().map(identity),
        );
        // While another program locks it, it cannot be read. It is kept, and saving catches up.
        held.is_ok_and(|held| named.is_ok_and(|named| held == named))
            && self.ends_as_written().unwrap_or(true)
    }

    /// Forces the file to the disk, and its name too where the system can.
    pub(super) fn sync(&self) -> io::Result<()> {
        let folder = self.path.with_file_name(".");
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        self.file.sync_all().or_else(|error| {
            if cannot_sync(&error) {
                Ok(())
            } else {
                Err(error)
            }
        })
    }

    /// On a full disk a file can be made but not written. Left empty, it would be listed as damaged.
    pub(super) fn remove_if_empty(&self) {
        if self.is_in_place() && self.file.metadata().is_ok_and(|about| about.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Some network and user-space file systems have no such call. What was written is still there.
fn cannot_sync(error: &io::Error) -> bool {
    // These have no `ErrorKind`: Windows' "invalid function" and "not supported", and macOS's ENOTSUP.
    let codes: &[i32] = if cfg!(windows) {
        &[1, 50]
    } else if cfg!(target_os = "macos") {
        &[45]
    } else {
        &[]
    };
    matches!(
        error.kind(),
        ErrorKind::Unsupported | ErrorKind::InvalidInput
    ) || error
        .raw_os_error()
        .is_some_and(|code| codes.contains(&code))
}

/// Whether `game` has done all that `earlier` did.
pub(super) fn leads_to(earlier: &Game, game: &Game) -> bool {
    start_and_actions(game).starts_with(&start_and_actions(earlier))
}

/// Returns the record of `game` without its version and its last checksum. Those are the only
/// parts that change as a game goes on, so this text only ever grows.
pub(super) fn start_and_actions(game: &Game) -> String {
    let record = game.record();
    let start = record.find(';').expect("a record has a header");
    let end = record.rfind(" [").expect("a record ends in a checksum");
    record[start..end].to_owned()
}

fn hold(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    system::open_unshared(path, options)?.ok_or(io::Error::new(
        ErrorKind::ResourceBusy,
        "in use by another game",
    ))
}

#[cfg(unix)]
mod system {
    use std::os::unix::fs::FileExt;

    use super::{File, OpenOptions, Path, fs, io};

    /// Others may still read the file. `None` if another game holds it.
    pub(super) fn open_unshared(
        path: &Path,
        options: &mut OpenOptions,
    ) -> io::Result<Option<File>> {
        let file = options.open(path)?;
        // A file system without locks is no reason not to save.
        Ok((!matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock))).then_some(file))
    }

    pub(super) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
        file.read_at(bytes, offset)
    }

    pub(super) fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
        file.write_all_at(bytes, offset)
    }
}

#[cfg(windows)]
mod system {
    use std::io::{Seek, SeekFrom, Write};
    use std::os::windows::fs::{FileExt, OpenOptionsExt};

    use super::{File, OpenOptions, Path, io};

    /// On Windows a lock would keep others from reading the file too. So it is opened in a way that
    /// lets them read and delete it, but not write it. `None` if another game has opened it so.
    pub(super) fn open_unshared(
        path: &Path,
        options: &mut OpenOptions,
    ) -> io::Result<Option<File>> {
        const SHARE_READ_AND_DELETE: u32 = 0b101;
        const SHARING_VIOLATION: i32 = 32;
        match options.share_mode(SHARE_READ_AND_DELETE).open(path) {
            Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Ok(None),
            opened => opened.map(Some),
        }
    }

    pub(super) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
        file.seek_read(bytes, offset)
    }

    pub(super) fn write_at(mut file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
        file.seek(SeekFrom::Start(offset))?;
        file.write_all(bytes)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_sync_is_saved_but_a_failing_disk_is_not() {
        assert!(
            GameFile {
                file: File::open("/dev/null").unwrap(),
                path: "/dev/null".into(),
                recorder: Recorder::default(),
                tail: None
            }
            .sync()
            .is_ok()
        );
        // EOPNOTSUPP, EIO and ENOSPC.
        assert_eq!(
            [95, 5, 28].map(|code| cannot_sync(&io::Error::from_raw_os_error(code))),
            [true, false, false]
        );
    }
}
