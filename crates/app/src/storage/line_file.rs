//! Text files to which lines are only ever added, so that damage to one line costs only that line.
//!
//! A file is locked for the moment of each read or write. Appending alone is not atomic under Wine
//! or on a network drive, where two programs would overwrite each other's lines. A failure to lock
//! is ignored, because some file systems have no locks.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// Returns the text of a file without any byte-order mark, or no text if it cannot be read.
pub(crate) fn text_of(path: &Path) -> String {
    // Opening a named pipe would wait for ever.
    if !path.is_file() {
        return String::new();
    }
    let bytes = read(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.trim_start_matches('\u{feff}').to_owned()
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    // The reader waits for a writer, whose lock would make the read fail on Windows.
    let _ = file.lock_shared();
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Appends `lines` to a file that no game depends on, so a failure is ignored.
pub(super) fn append_or_ignore(path: &Path, lines: &str) {
    if !lines.is_empty() {
        let _ = append(path, lines);
    }
}

/// Appends `lines`, and returns once they are on the disk. The file's folder is made if need be.
pub(crate) fn append_durably(path: &Path, lines: &str) -> io::Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    super::system::sync(&append(path, lines)?)
}

fn append(path: &Path, lines: &str) -> io::Result<File> {
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let mut options = OpenOptions::new();
    let mut file = options.read(true).append(true).create(true).open(path)?;
    let _ = file.lock();
    // A line that a crash left half written must not swallow the first new one.
    let is_mid_line = last_byte(&mut file).is_ok_and(|byte| byte != b'\n');
    let line_end = if is_mid_line { "\n" } else { "" };
    // One write keeps these lines together even where there is no lock.
    file.write_all([line_end, lines].concat().as_bytes())?;
    // The lock ends here, so that other programs do not wait for the disk.
    let _ = file.unlock();
    Ok(file)
}

fn last_byte(file: &mut File) -> io::Result<u8> {
    let mut byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut byte)?;
    Ok(byte[0])
}

/// Returns `line` with its CRC-32 in front, and a line end behind.
pub(super) fn with_checksum(line: &str) -> String {
    format!("{:08x}{line}\n", crc32fast::hash(line.as_bytes()))
}

/// Returns `line` without its checksum, or `None` if the checksum is missing or wrong.
pub(super) fn verified(line: &str) -> Option<&str> {
    let (checksum, line) = line.split_at_checked(8)?;
    let checksum = u32::from_str_radix(checksum, 16).ok()?;
    (checksum == crc32fast::hash(line.as_bytes())).then_some(line)
}
