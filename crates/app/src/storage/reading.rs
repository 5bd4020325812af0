//! Reads a game from a file or from the standard input. It takes no lock, and writes nothing.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use twenty48_core::record::{Ending, MAX_BYTES, RecordError, Recorder};
use twenty48_core::{Game, ReplayError};

use crate::{Error, printable};

/// Reads a game that can be played on. The path `-` is the standard input.
/// If the record was cut short, a notice says so.
pub(crate) fn read(path: &Path, notices: &mut Vec<String>) -> Result<Game, Error> {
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
pub(crate) fn read_to_watch(path: &Path, notices: &mut Vec<String>) -> Result<Game, Error> {
    let bytes = if path.as_os_str() == "-" {
        read_bounded(io::stdin())
    } else {
        File::open(path).and_then(|file| contents(&file))
    };
    let bytes = bytes.map_err(|error| Error::about(path, error))?;
    match Recorder::resume(&bytes) {
        Ok((game, recorder)) => {
            if recorder.ending() == Ending::CutShort {
                let notice = format!("{} was cut short; this is the rest", path.display());
                notices.push(printable(&notice));
            }
            Ok(game)
        }
        Err(RecordError::Foreign) => match Game::from_verse(&bytes) {
            Ok(game) => Ok(game),
            Err(ReplayError::Foreign) => Err(Error::about(path, RecordError::Foreign)),
            Err(error) => Err(Error::about(path, error)),
        },
        Err(error) => Err(Error::about(path, error)),
    }
}

/// Returns whether another program keeps us from reading the file. Windows and SMB shares allow that.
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
