//! Reading and writing what a run makes.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::engine::packing;

pub(crate) fn read_weights(path: &Path) -> Result<Vec<i16>> {
    let packed = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    packing::unpack(&packed).with_context(|| format!("{} holds no packed weights", path.display()))
}

pub(crate) fn write_weights(path: &Path, weights: &[i16]) -> Result<()> {
    let packed = packing::pack(weights);
    replace(path, &packed).map(|()| println!("{}: {} bytes", path.display(), packed.len()))
}

/// Through a second file, so that a restart never finds half of one.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    let written = fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(&partial, bytes))
        .and_then(|()| fs::rename(&partial, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
