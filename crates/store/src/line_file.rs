//! Text files to which lines are only ever added, so that damage to one line costs only that line.
//!
//! A file is locked for the moment of each read or write. Appending alone is not atomic under Wine
//! or on a network drive, where two programs would overwrite each other's lines. But the lock is
//! only a courtesy: its holder may be suspended, and some file systems have no locks. So after a
//! short wait, the read or write goes ahead without it.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::{Error, reading, system};

/// How long to wait for a lock. A program that is running holds one for under a millisecond.
const PATIENCE: Duration = Duration::from_millis(100);
/// The same for lines that cannot be made again, where a busy machine must not cause a collision.
const DURABLE_PATIENCE: Duration = Duration::from_millis(500);

/// Returns the text of a file without any byte-order mark. A file that does not exist has no text.
pub fn read(path: &Path) -> Result<String, Error> {
    let bytes = match bytes_of(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        bytes => bytes.map_err(|error| Error::about(path, error))?,
    };
    let text = String::from_utf8_lossy(&bytes);
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn bytes_of(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = open(path, OpenOptions::new().read(true))?;
    // The reader waits for a writer, whose lock would make the read fail on Windows.
    wait_for_lock(PATIENCE, || file.try_lock_shared());
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    reading::refuse_utf16(&bytes)?;
    Ok(bytes)
}

/// Returns whether `name` is the file `STEM.txt`, or a copy of it by a sync tool or a file manager.
/// Such a copy keeps both parts of the name, and adds words before, between or after them.
pub fn is_file_or_copy(name: &str, stem: &str) -> bool {
    let after_stem = name.split_once(stem).map(|(_, rest)| rest);
    !name.starts_with('.') && after_stem.is_some_and(|rest| rest.contains(".txt"))
}

/// Appends `lines` to a file whose lines can be made again, so a failure is ignored.
pub fn append_or_ignore(path: &Path, lines: &str) {
    if !lines.is_empty() {
        let _ = append(path, lines, PATIENCE);
    }
}

/// Appends `lines`, and returns once they are on the disk. The file's folder is made if need be.
pub fn append_durably(path: &Path, lines: &str) -> Result<(), Error> {
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| append(path, lines, DURABLE_PATIENCE))
        .and_then(|file| system::sync(&file))
        .map_err(|error| Error::about(path, error))
}

fn append(path: &Path, lines: &str, patience: Duration) -> io::Result<File> {
    let mut options = OpenOptions::new();
    let mut file = open(path, options.read(true).append(true).create(true))?;
    wait_for_lock(patience, || file.try_lock());
    // Lines that were added to UTF-16 would be lost when the player converts the file.
    let mut start = Vec::new();
    (&file).take(2).read_to_end(&mut start)?;
    reading::refuse_utf16(&start)?;
    // A line that a crash left half written must not swallow the first new one.
    let is_mid_line = last_byte(&mut file).is_ok_and(|byte| byte != b'\n');
    let line_end = if is_mid_line { "\n" } else { "" };
    // One write keeps these lines together even where there is no lock.
    file.write_all([line_end, lines].concat().as_bytes())?;
    // The lock ends here, so that other programs do not wait for the disk.
    let _ = file.unlock();
    Ok(file)
}

fn open(path: &Path, options: &OpenOptions) -> io::Result<File> {
    // Opening a named pipe would wait for ever.
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("not an ordinary file"));
    }
    options.open(path)
}

fn wait_for_lock(patience: Duration, try_lock: impl Fn() -> Result<(), TryLockError>) {
    let deadline = Instant::now() + patience;
    while matches!(try_lock(), Err(TryLockError::WouldBlock)) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn last_byte(file: &mut File) -> io::Result<u8> {
    let mut byte = [0];
    file.seek(SeekFrom::End(-1))?;
    file.read_exact(&mut byte)?;
    Ok(byte[0])
}

/// Returns `line` with its CRC-32 in front, and a line end behind.
pub fn with_checksum(line: &str) -> String {
    format!("{:08x}{line}\n", crc32fast::hash(line.as_bytes()))
}

/// Returns `line` without its checksum, or `None` if the checksum is missing or wrong.
pub fn verified(line: &str) -> Option<&str> {
    let (checksum, line) = line.split_at_checked(8)?;
    let checksum = u32::from_str_radix(checksum, 16).ok()?;
    (checksum == crc32fast::hash(line.as_bytes())).then_some(line)
}
