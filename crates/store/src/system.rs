//! The operations on an open file that differ between Unix and Windows.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Opens `path` so that no other game can write to it, though anyone may still read it.
/// If another game has it open, the error is `ResourceBusy`.
#[cfg(unix)]
pub(super) fn open_exclusively(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => Err(in_use()),
        // On a file system that has no locks, the game is saved without one.
        _ => Ok(file),
    }
}

/// Opens `path` so that no other game can write to it. On Windows a lock would keep others from
/// reading the file too, so this uses a share mode.
#[cfg(windows)]
pub(super) fn open_exclusively(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ_AND_DELETE: u32 = 0b101;
    const SHARING_VIOLATION: i32 = 32;
    match options.share_mode(SHARE_READ_AND_DELETE).open(path) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Err(in_use()),
        opened => opened,
    }
}

fn in_use() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "in use by another game")
}

#[cfg(unix)]
pub(super) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, bytes, offset)
}

#[cfg(windows)]
pub(super) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::windows::fs::FileExt::seek_read(file, bytes, offset)
}

#[cfg(unix)]
pub(super) fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, offset)
}

#[cfg(windows)]
pub(super) fn write_at(mut file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    use std::io::{Seek, SeekFrom, Write};
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(bytes)
}

/// Forces `file` to the disk. Some network and user-space file systems have no such call. This
/// function then succeeds, because what was written is still there.
pub(super) fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        Err(error) if is_unsupported(&error) => Ok(()),
        result => result,
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    // These codes have no `ErrorKind`: "invalid function" and "not supported" on Windows, and
    // ENOTSUP on macOS.
    let codes: &[i32] = if cfg!(windows) {
        &[1, 50]
    } else if cfg!(target_os = "macos") {
        &[45]
    } else {
        &[]
    };
    let has_code = error.raw_os_error().is_some_and(|it| codes.contains(&it));
    has_code
        || matches!(
            error.kind(),
            ErrorKind::Unsupported | ErrorKind::InvalidInput
        )
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_cannot_sync_is_saved_but_a_failing_disk_is_not() {
        const EOPNOTSUPP: i32 = 95;
        const EIO: i32 = 5;
        const ENOSPC: i32 = 28;
        assert!(sync(&File::open("/dev/null").unwrap()).is_ok());
        assert!(is_unsupported(&io::Error::from_raw_os_error(EOPNOTSUPP)));
        assert!(!is_unsupported(&io::Error::from_raw_os_error(EIO)));
        assert!(!is_unsupported(&io::Error::from_raw_os_error(ENOSPC)));
    }
}
