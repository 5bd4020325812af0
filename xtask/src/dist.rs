//! Makes the release archive of a front-end. The archive holds the program under both of its names,
//! their man pages and shell completions, and the docs.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cargo::{Cargo, Target, target_dir};
use crate::documents;

/// A binary of this many bytes or more is refused. Most of a binary is the solver's weights.
const BINARY_SIZE_LIMIT: usize = 10_000_000;

// These are the Unix permissions of the files in an archive.
const DOCUMENT_MODE: u32 = 0o644;
const PROGRAM_MODE: u32 = 0o755;

/// One file in an archive.
struct Entry {
    path: String,
    mode: u32,
    bytes: Vec<u8>,
}

/// Builds `front_end` for `target`, and writes its archive to `target/dist`.
pub(crate) fn archive(target: &Target, front_end: &str) -> Result<()> {
    target.build(front_end)?;
    let mut entries = Vec::new();
    for (path, bytes) in documents::linked_from_readme()? {
        entries.push(Entry {
            path,
            mode: DOCUMENT_MODE,
            bytes,
        });
    }
    for prefix in ["twenty48", "2048"] {
        let program = format!("{prefix}-{front_end}");
        entries.push(binary(target, &program)?);
        entries.extend(man_page_and_completions(front_end, &program)?);
    }

    let triple = match &target.triple {
        Some(triple) => triple.clone(),
        None => host_triple()?,
    };
    let name = format!(
        "twenty48-{front_end}-{}-{triple}",
        env!("CARGO_PKG_VERSION")
    );
    // The archive unpacks into one folder of the same name.
    for entry in &mut entries {
        entry.path = format!("{name}/{}", entry.path);
    }
    let folder = target_dir().join("dist");
    fs::create_dir_all(&folder)?;
    let extension = if target.is_windows() { "zip" } else { "tar.gz" };
    let path = folder.join(format!("{name}.{extension}"));
    if target.is_windows() {
        write_zip(&path, entries)?;
    } else {
        write_tar(&path, entries)?;
    }
    println!("{}", path.display());
    Ok(())
}

/// Reads the release build of `program`, and checks its size.
fn binary(target: &Target, program: &str) -> Result<Entry> {
    let folder = target_dir()
        .join(target.triple.as_deref().unwrap_or_default())
        .join("release");
    let extension = if target.is_windows() { ".exe" } else { "" };
    let path = format!("{program}{extension}");
    let bytes = fs::read(folder.join(&path)).context("the binary is missing")?;
    let size = bytes.len();
    ensure!(
        size < BINARY_SIZE_LIMIT,
        "{path} has {size} bytes, over the limit of {BINARY_SIZE_LIMIT}"
    );
    println!("{path}: {size} bytes");
    Ok(Entry {
        path,
        mode: PROGRAM_MODE,
        bytes,
    })
}

/// Returns the man page and completions that `program` prints. The program is built for this
/// machine to print them, because the target's build may not run here.
fn man_page_and_completions(front_end: &str, program: &str) -> Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for (path, subcommand) in [
        (format!("man/{program}.1"), "man"),
        (format!("completions/{program}.bash"), "completions bash"),
        (format!("completions/{program}.fish"), "completions fish"),
        (format!("completions/_{program}"), "completions zsh"),
        (
            format!("completions/_{program}.ps1"),
            "completions powershell",
        ),
    ] {
        let package = format!("--package twenty48-cli-{front_end}");
        let run = format!("run --quiet {package} --bin {program} -- {subcommand}");
        let bytes = Cargo::new(&run).output()?.into();
        entries.push(Entry {
            path,
            mode: DOCUMENT_MODE,
            bytes,
        });
    }
    Ok(entries)
}

fn host_triple() -> Result<String> {
    let about = Cargo::new("--version --verbose").output()?;
    let host = about.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.context("cargo did not name this platform")?.to_owned())
}

fn write_tar(path: &Path, entries: Vec<Entry>) -> Result<()> {
    let gzip = flate2::write::GzEncoder::new(File::create(path)?, flate2::Compression::best());
    let mut tar = tar::Builder::new(gzip);
    let now = std::time::UNIX_EPOCH.elapsed()?.as_secs();
    for entry in entries {
        let mut header = tar::Header::new_gnu();
        header.set_size(entry.bytes.len() as u64);
        header.set_mode(entry.mode);
        header.set_mtime(now);
        tar.append_data(&mut header, entry.path, &entry.bytes[..])?;
    }
    tar.into_inner()?.finish()?;
    Ok(())
}

fn write_zip(path: &Path, entries: Vec<Entry>) -> Result<()> {
    let mut zip = zip::ZipWriter::new(File::create(path)?);
    for entry in entries {
        let options = zip::write::SimpleFileOptions::default().unix_permissions(entry.mode);
        zip.start_file(entry.path, options)?;
        zip.write_all(&entry.bytes)?;
    }
    zip.finish()?;
    Ok(())
}
