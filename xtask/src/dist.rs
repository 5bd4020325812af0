//! Release archives: both names of a program, with man pages, completions and the docs.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cargo::{Cargo, Target, target_dir};
use crate::documents;

const MAX_BINARY: usize = 10_000_000;

/// A path in the archive, its Unix mode, and its contents.
type Entry = (String, u32, Vec<u8>);

pub(crate) fn archive(target: &Target, front_end: &str) -> Result<()> {
    target.build(front_end)?;
    let built = target_dir()
        .join(target.triple.as_deref().unwrap_or_default())
        .join("release");
    let documents = documents::linked_from_readme()?.into_iter();
    let mut entries: Vec<Entry> = documents
        .map(|(name, bytes)| (name, 0o644, bytes))
        .collect();
    for program in ["twenty48", "2048"].map(|prefix| format!("{prefix}-{front_end}")) {
        let file_name = format!("{program}{}", if target.is_windows() { ".exe" } else { "" });
        let binary = fs::read(built.join(&file_name)).context("the binary is missing")?;
        let size = binary.len();
        ensure!(
            size < MAX_BINARY,
            "{file_name} has {size} bytes, over the limit of {MAX_BINARY}"
        );
        println!("{file_name}: {size} bytes");
        entries.push((file_name, 0o755, binary));
        for (name, subcommand) in [
            (format!("man/{program}.1"), "man"),
            (format!("completions/{program}.bash"), "completions bash"),
            (format!("completions/{program}.fish"), "completions fish"),
            (format!("completions/_{program}"), "completions zsh"),
            (
                format!("completions/_{program}.ps1"),
                "completions powershell",
            ),
        ] {
            // From a build for this machine, as the target's may not run here.
            let package = format!("--package twenty48-cli-{front_end}");
            let run = format!("run --quiet {package} --bin {program} -- {subcommand}");
            entries.push((name, 0o644, Cargo::new(&run).output()?.into()));
        }
    }

    let triple = target.triple.clone().map_or_else(host, Ok)?;
    let stem = format!(
        "twenty48-{front_end}-{}-{triple}",
        env!("CARGO_PKG_VERSION")
    );
    entries
        .iter_mut()
        .for_each(|(name, ..)| *name = format!("{stem}/{name}"));
    let folder = target_dir().join("dist");
    fs::create_dir_all(&folder)?;
    let path = folder.join(format!(
        "{stem}.{}",
        if target.is_windows() { "zip" } else { "tar.gz" }
    ));
    if target.is_windows() {
        write_zip(&path, entries)
    } else {
        write_tar(&path, entries)
    }?;
    println!("{}", path.display());
    Ok(())
}

fn host() -> Result<String> {
    let about = Cargo::new("--version --verbose").output()?;
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("cargo did not name this platform")?.to_owned())
}

fn write_tar(path: &Path, entries: Vec<Entry>) -> Result<()> {
    let gzip = flate2::write::GzEncoder::new(File::create(path)?, flate2::Compression::best());
    let mut tar = tar::Builder::new(gzip);
    let now = std::time::UNIX_EPOCH.elapsed()?.as_secs();
    for (name, mode, bytes) in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(mode);
        header.set_mtime(now);
        tar.append_data(&mut header, name, &bytes[..])?;
    }
    tar.into_inner()?.finish()?;
    Ok(())
}

fn write_zip(path: &Path, entries: Vec<Entry>) -> Result<()> {
    let mut zip = zip::ZipWriter::new(File::create(path)?);
    for (name, mode, bytes) in entries {
        zip.start_file(
            name,
            zip::write::SimpleFileOptions::default().unix_permissions(mode),
        )?;
        zip.write_all(&bytes)?;
    }
    zip.finish()?;
    Ok(())
}
