//! The data folder: `games/4x4/NAME.2048`, and beside those:
//!
//! - `NAME.2048.abandoned`, empty: that game was left for a new one, so it does not resume by itself;
//! - `NAME.link`, holding a path: a game kept elsewhere, which counts in the scores.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use twenty48_core::Game;

use super::file::{self, GameFile};
use super::index::{self, Stamp, Summary};
use crate::Error;

const GAME: &str = ".2048";
const LINK: &str = ".link";
const ABANDONED: &str = ".abandoned";

pub(crate) struct Store {
    root: PathBuf,
}

/// The games of one size.
#[derive(Default)]
pub(crate) struct Shelf {
    pub(crate) games: Vec<Stored>,
    pub(crate) unreadable: Vec<(Stamp, Error)>,
}

pub(crate) struct Stored {
    folder: Rc<Path>,
    name: String,
    pub(super) linked: Option<PathBuf>,
    pub(crate) stamp: Stamp,
    pub(crate) summary: Summary,
    pub(crate) abandoned: bool,
}

impl Stored {
    pub(crate) fn path(&self) -> PathBuf {
        self.linked.clone().unwrap_or_else(|| self.folder.join(&self.name))
    }

    /// Larger for a game played later. Names begin with a date, so they settle ties.
    pub(crate) fn recency(&self) -> (u64, &str) {
        (self.stamp.nanoseconds, &self.name)
    }

    /// Whether the player broke off this game to come back to it.
    pub(crate) fn is_waiting(&self) -> bool {
        !self.summary.over && !self.abandoned
    }
}

impl Store {
    pub(crate) fn new(root: PathBuf) -> Self {
        Self { root }
    }

    pub(super) fn folder(&self, size: usize) -> PathBuf {
        self.root.join("games").join(format!("{size}x{size}"))
    }

    pub(super) fn create(&self, game: &Game) -> io::Result<GameFile> {
        let folder = self.folder(game.board().size());
        fs::create_dir_all(&folder)?;
        let stem = format!("{}-{}", jiff::Timestamp::now().strftime("%Y%m%d-%H%M%S"), game.seed());
        let mut name = stem.clone();
        for copy in 2.. {
            match GameFile::create(folder.join(name + GAME)) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return created,
            }
            name = format!("{stem}_{copy}");
        }
        unreachable!("some name is free")
    }

    /// Whether `path` is one of this folder's own games.
    pub(super) fn owns(&self, path: &Path, size: usize) -> bool {
        let folder = self.folder(size).canonicalize().ok();
        let path = path.canonicalize().unwrap_or_default();
        path.parent() == folder.as_deref() && path.to_string_lossy().ends_with(GAME)
    }

    pub(super) fn link(&self, path: &Path, size: usize) -> io::Result<()> {
        let path = path.canonicalize()?;
        let path = path.to_str().ok_or(ErrorKind::InvalidFilename)?;
        let folder = self.folder(size);
        fs::create_dir_all(&folder)?;
        fs::write(folder.join(format!("{:08x}{LINK}", crc32fast::hash(path.as_bytes()))), path)
    }

    /// Reads the results of all games of one size, from the index where that is up to date.
    pub(crate) fn shelf(&self, size: usize) -> Shelf {
        let folder: Rc<Path> = self.folder(size).into();
        let index_path = folder.join(index::FILE_NAME);
        let index_bytes = fs::read(&index_path).unwrap_or_default();
        let index_text = String::from_utf8_lossy(&index_bytes);
        let index = index::parse(&index_text);

        let (mut shelf, mut abandoned, mut news) =
            (Shelf::default(), HashSet::new(), String::new());
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let Ok(name) = entry.file_name().into_string() else { continue };
            let (linked, about) = if let Some(game) = name.strip_suffix(ABANDONED) {
                abandoned.insert(game.to_owned());
                continue;
            } else if name.ends_with(GAME) {
                (None, entry.metadata())
            } else if name.ends_with(LINK) {
                let path = PathBuf::from(fs::read_to_string(entry.path()).unwrap_or_default());
                (Some(path.clone()), path.metadata())
            } else {
                continue;
            };
            let Some(about) = about.ok().filter(|about| about.is_file()) else { continue };
            let stamp = Stamp::of(&about);
            let summary = match index.get(name.as_str()) {
                Some(&(indexed, summary)) if indexed == stamp => summary,
                _ => match file::read(linked.as_ref().unwrap_or(&entry.path()), &mut Vec::new()) {
                    Ok(game) => {
                        news += &index::line(&name, stamp, Summary::of(&game));
                        Summary::of(&game)
                    }
                    Err(error) => {
                        shelf.unreadable.push((stamp, error));
                        continue;
                    }
                },
            };
            if summary.size == size {
                let folder = folder.clone();
                shelf.games.push(Stored { folder, name, linked, stamp, summary, abandoned: false });
            }
        }
        shelf.games.iter_mut().for_each(|game| game.abandoned = abandoned.contains(&game.name));

        // It is only a cache, so a failure to write it does not matter.
        if index_bytes.len() > 200 * (shelf.games.len() + 50) {
            let lines = shelf.games.iter().map(|g| index::line(&g.name, g.stamp, g.summary));
            let _ = fs::write(&index_path, lines.collect::<String>());
        } else if !news.is_empty() {
            let _ = index::append(&index_path, &news);
        }
        shelf
    }
}

pub(super) fn set_abandoned(game: &Path, abandoned: bool) {
    let mut mark = game.as_os_str().to_owned();
    mark.push(ABANDONED);
    // At worst the game is offered once more, or has to be asked for by name.
    let _ = if abandoned { fs::write(mark, "") } else { fs::remove_file(mark) };
}
