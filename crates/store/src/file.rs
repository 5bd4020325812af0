//! The open file of the game in play. It is locked against other games, and kept up to date.
//!
//! Two rules hold here. A kill between any two writes leaves a record that opens, with every action
//! that was saved before. And nothing is overwritten that this game did not write.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use twenty48_core::Game;
use twenty48_core::record::{Ending, MAX_BYTES, Patch, RecordError, Recorder};

use super::{reading, system};

pub(super) struct GameFile {
    pub(super) path: PathBuf,
    file: File,
    /// How much of the game the file holds.
    recorder: Recorder,
    /// The end of the file as it was last written. It is unknown after a write that failed halfway.
    tail: Option<Tail>,
}

/// The part of a file that the next write replaces. That is usually the closing checksum.
#[derive(Default)]
struct Tail {
    offset: usize,
    bytes: Vec<u8>,
}

impl GameFile {
    /// Opens `path` for `game`. The file may be missing or empty, or hold an earlier state of that
    /// game and nothing else. Any other file gives `AlreadyExists`, and stays as it is.
    pub(super) fn claim(path: &Path, game: &Game) -> io::Result<Self> {
        if path.exists() && !path.is_file() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let mut options = OpenOptions::new();
        let file = system::open_exclusively(path, options.read(true).write(true).create(true))?;
        let bytes = reading::contents(&file)?;
        if bytes.is_empty() {
            return Ok(Self::empty(path, file));
        }
        let (earlier, recorder) = Recorder::resume(&bytes).map_err(|_| ErrorKind::AlreadyExists)?;
        if recorder.ending() == Ending::OtherText || !leads_to(&earlier, game) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let offset = closing_patch(&recorder, &earlier).offset;
        let bytes = bytes[offset..].to_vec();
        Ok(Self {
            path: path.to_owned(),
            file,
            recorder,
            tail: Some(Tail { offset, bytes }),
        })
    }

    /// Creates a file. If `path` exists, the error is `AlreadyExists`.
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        let file = system::open_exclusively(path, options.read(true).write(true).create_new(true))?;
        Ok(Self::empty(path, file))
    }

    fn empty(path: &Path, file: File) -> Self {
        Self {
            path: path.to_owned(),
            file,
            recorder: Recorder::default(),
            tail: Some(Tail::default()),
        }
    }

    /// Writes the actions that the file lacks. After a failure, the next call tries them all again.
    /// If something else has written to the file, this gives `AlreadyExists` and leaves it alone.
    pub(super) fn catch_up(&mut self, game: &Game) -> io::Result<()> {
        if self.recorder.has_all_of(game) {
            return Ok(());
        }
        // `self.recorder` moves on only once the writes have succeeded.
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
            // The new version must reach the disk before any action that needs it.
            system::write_at(&self.file, &[upgrade.byte], upgrade.offset as u64)?;
            system::sync(&self.file)?;
        }
        let old_tail = self.tail.take().unwrap_or_default();
        self.apply(&patch, &old_tail)?;

        let closing = closing_patch(&recorder, game);
        self.recorder = recorder;
        self.tail = Some(Tail {
            offset: closing.offset,
            bytes: closing.text.into_bytes(),
        });
        Ok(())
    }

    fn apply(&self, patch: &Patch, old_tail: &Tail) -> io::Result<()> {
        // Bytes that are already right are kept. At the first action, those bytes are the header's
        // checksum, without which the record would not open.
        let text = patch.text.as_bytes();
        let pairs = old_tail.bytes.iter().zip(text);
        let kept = pairs.take_while(|(old, new)| old == new).count();
        let offset = (patch.offset + kept) as u64;
        // The old checksum is cut off first. A record that is cut short opens, while one that ends
        // in a half-overwritten checksum would not.
        self.file.set_len(offset)?;
        system::write_at(&self.file, &text[kept..], offset)
    }

    /// Returns whether the file still ends as it was written. The closing checksum covers the whole
    /// game, so this tells whether the file still holds this game.
    fn ends_as_written(&self) -> io::Result<bool> {
        let Some(tail) = &self.tail else {
            return Ok(true);
        };
        // The extra byte shows whether anything was appended.
        let mut found = vec![0; tail.bytes.len() + 1];
        let length = system::read_at(&self.file, &mut found, tail.offset as u64)?;
        Ok(found[..length] == tail.bytes)
    }

    /// Returns whether what was written can still be found at `path`. It cannot if the file was
    /// deleted, replaced or overwritten.
    pub(super) fn is_in_place(&self) -> bool {
        let (Ok(open), Ok(at_path)) = (self.file.metadata(), self.path.metadata()) else {
            return false;
        };
        // A file that another program has locked cannot be read. Such a file counts as in place,
        // and a later save writes what it lacks.
        looks_the_same(&open, &at_path) && self.ends_as_written().unwrap_or(true)
    }

    /// Forces the file to the disk, and its name too where the system can.
    pub(super) fn sync(&self) -> io::Result<()> {
        let folder = self.path.with_file_name(".");
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        system::sync(&self.file)
    }

    /// Removes the file if nothing could be written to it, as on a full disk. An empty file would
    /// be listed as damaged.
    pub(super) fn remove_if_empty(&self) {
        if self.is_in_place() && self.file.metadata().is_ok_and(|it| it.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Returns the closing checksum of a record and its offset, given a recorder with all of `game`.
fn closing_patch(recorder: &Recorder, game: &Game) -> Patch {
    recorder.clone().catch_up(game)
}

fn looks_the_same(a: &Metadata, b: &Metadata) -> bool {
    a.len() == b.len()
        && a.modified().ok() == b.modified().ok()
        && a.created().ok() == b.created().ok()
}

/// Returns whether `game` has the same start as `earlier`, and begins with all of its actions.
fn leads_to(earlier: &Game, game: &Game) -> bool {
    start_and_actions(game).starts_with(&start_and_actions(earlier))
}

/// Returns the record of `game` without its version and its closing checksum. Those are the only
/// parts that change as a game goes on, so this text only ever grows.
pub(super) fn start_and_actions(game: &Game) -> String {
    let record = game.record();
    let start = record.find(';').expect("a record has a header");
    let end = record.rfind(" [").expect("a record ends in a checksum");
    record[start..end].to_owned()
}
