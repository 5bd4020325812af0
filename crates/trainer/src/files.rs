//! Reading and writing files of weights, and checkpoints.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use twenty48_solver::training::{pack, unpack};

pub(crate) fn read_weights(path: &Path) -> Result<Vec<i16>> {
    let packed = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    unpack(&packed).with_context(|| format!("{} holds no packed weights", path.display()))
}

pub(crate) fn write_weights(path: &Path, weights: &[i16]) -> Result<()> {
    let packed = pack(weights);
    replace(path, &packed)?;
    println!("{}: {} bytes", path.display(), packed.len());
    Ok(())
}

/// Writes a temporary file and renames it, so that a run that is killed never leaves half a file.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    let written = fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
