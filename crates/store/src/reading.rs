//! Reads a game from a file or from the standard input. It takes no lock, and writes nothing.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use twenty48_core::record::{Ending, MAX_BYTES, RecordError, Recorder};
use twenty48_core::{Game, ReplayError};

use crate::{Error, copies, printable};

/// The error message for a file that holds no game. It names the formats that can be read.
const UNKNOWN_FORMAT: &str =
    "not a twenty48 record, nor a replay of 2048verse.com that begins like 4x4-1_ or replay_";
/// The endings of the files that are meant to hold a game.
const GAME_ENDINGS: [&str; 2] = ["2048", "vrs"];

/// Reads a game that can be played on. The path `-` is the standard input.
/// If the record was cut short, a notice says so.
pub fn read(path: &Path, notices: &mut Vec<String>) -> Result<Game, Error> {
    let game = read_to_watch(path, notices)?;
    if game.is_imported() {
        return Err(Error::about(
            path,
            "a replay of 2048verse.com can be reviewed and replayed, but not played on",
        ));
    }
    Ok(game)
}

/// Reads a game as [`read`] does, but also accepts a replay of 2048verse.com.
pub fn read_to_watch(path: &Path, notices: &mut Vec<String>) -> Result<Game, Error> {
    let bytes = bytes_of(path)?;
    parse(path, &bytes, notices)?.ok_or_else(|| unknown_format(path, &bytes))
}

/// Reads the games in the files of `folder`, in the order of their names. A copy of a game is left
/// out, and so is an earlier moment of it. A game that cannot be read gets a notice.
pub fn read_folder(
    folder: &Path,
    notices: &mut Vec<String>,
) -> Result<Vec<(PathBuf, Game)>, Error> {
    let mut games = Vec::new();
    for file in files_in(folder)? {
        match read_if_game(&file, notices) {
            Ok(game) => games.extend(game.map(|game| (file, game))),
            Err(error) => notices.push(error.to_string()),
        }
    }
    let copies = copies::among(games.iter().map(|(_, game)| game).enumerate());
    let originals = (0..)
        .zip(games)
        .filter(|(place, _)| !copies.contains(place));
    Ok(originals.map(|(_, game)| game).collect())
}

/// Lists the plain files in `folder` by name, without hidden ones.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| Error::about(folder, error))? {
        let entry = entry.map_err(|error| Error::about(folder, error))?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && entry.path().is_file() {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// Reads a file that was found in a folder, as [`read_to_watch`] does. Returns `None` if neither
/// its name nor its content is that of a game, because a folder may hold other files too.
fn read_if_game(path: &Path, notices: &mut Vec<String>) -> Result<Option<Game>, Error> {
    let ending = path.extension().unwrap_or_default();
    if GAME_ENDINGS
        .iter()
        .any(|it| ending.eq_ignore_ascii_case(it))
    {
        return read_to_watch(path, notices).map(Some);
    }
    let is_too_large = path.metadata().is_ok_and(|it| it.len() > MAX_BYTES as u64);
    let bytes = if is_too_large {
        Vec::new()
    } else {
        bytes_of(path)?
    };
    if bytes.is_empty() {
        return Ok(None);
    }
    parse(path, &bytes, notices)
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = if path.as_os_str() == "-" {
        read_bounded(io::stdin())
    } else if path.is_dir() {
        return Err(Error::about(path, "a folder; name one of its files"));
    } else {
        File::open(path).and_then(|file| contents(&file))
    };
    bytes.map_err(|error| Error::about(path, error))
}

fn unknown_format(path: &Path, bytes: &[u8]) -> Error {
    match refuse_utf16(bytes) {
        Ok(()) => Error::about(path, UNKNOWN_FORMAT),
        Err(error) => Error::about(path, error),
    }
}

/// Refuses the UTF-16 that Windows PowerShell's `>` writes, which looks right in an editor.
pub(super) fn refuse_utf16(bytes: &[u8]) -> io::Result<()> {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(io::Error::other("the text is UTF-16; save it as UTF-8"));
    }
    Ok(())
}

/// Returns the game in `bytes`, or `None` if they are in no known format.
fn parse(path: &Path, bytes: &[u8], notices: &mut Vec<String>) -> Result<Option<Game>, Error> {
    match Recorder::resume(bytes) {
        Ok((game, recorder)) => {
            if recorder.ending() == Ending::CutShort {
                let notice = format!("{} was cut short; this is the rest", path.display());
                notices.push(printable(&notice));
            }
            Ok(Some(game))
        }
        Err(RecordError::Foreign) => match Game::from_verse(bytes) {
            Ok(game) => Ok(Some(game)),
            Err(ReplayError::Foreign) => Ok(None),
            Err(error) => Err(Error::about(path, error)),
        },
        Err(error) => Err(Error::about(path, error)),
    }
}

/// Returns whether another program keeps us from reading the file, as can happen on Windows and on
/// SMB shares.
pub(super) fn is_held_by_another(path: &Path) -> bool {
    File::open(path)
        .and_then(|mut file| file.read(&mut [0]))
        .is_err()
}

/// Reads a whole file. One that is too large for a record is refused before it is read.
pub(super) fn contents(file: &File) -> io::Result<Vec<u8>> {
    if file.metadata()?.len() > MAX_BYTES as u64 {
        return Err(io::Error::other(RecordError::TooLarge));
    }
    read_bounded(file)
}

/// Reads up to one byte more than a record may have, which is enough to refuse an endless stream.
fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
