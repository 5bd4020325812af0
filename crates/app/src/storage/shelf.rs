//! The results of the games in one size's folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::index::{self, Stamp, Summary};
use super::store::{ABANDONED, GAME, LINK};
use super::{file, shortlist};
use crate::Error;

/// The games of one size.
#[derive(Default)]
pub(crate) struct Shelf {
    pub(crate) games: Vec<Stored>,
    pub(crate) unreadable: Vec<(Stamp, Error)>,
}

pub(crate) struct Stored {
    folder: Rc<Path>,
    pub(super) name: String,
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

    pub(super) fn index_line(&self) -> String {
        index::line(&self.name, self.stamp, self.summary)
    }

    /// Whether the player broke off this game to come back to it.
    pub(crate) fn is_waiting(&self) -> bool {
        !self.summary.over && !self.abandoned
    }
}

impl Shelf {
    pub(super) fn read_all(folder: &Path, size: usize) -> Self {
        let index_path = folder.join(index::FILE_NAME);
        let index = fs::read(&index_path).unwrap_or_default();
        let (shelf, news) = Self::read(folder, size, file_names(folder), &index);

        // It is only a cache, so a failure to write it does not matter.
        if index.len() > 200 * (shelf.games.len() + 50) {
            let _ = fs::write(
                &index_path,
                shelf.games.iter().map(Stored::index_line).collect::<String>(),
            );
        } else if !news.is_empty() {
            let _ = index::append(&index_path, &news);
        }
        shortlist::update(folder, &shelf);
        shelf
    }

    /// Reads the files with these `names`, or `index` where that is up to date.
    /// Also returns the lines that the index lacks.
    pub(super) fn read(
        folder: &Path,
        size: usize,
        names: Vec<String>,
        index: &[u8],
    ) -> (Self, String) {
        let index = String::from_utf8_lossy(index);
        let index = index::parse(&index);
        let abandoned: HashSet<&str> =
            names.iter().filter_map(|n| n.strip_suffix(ABANDONED)).collect();
        let (mut shelf, mut news, folder) =
            (Self::default(), String::new(), Rc::<Path>::from(folder));

        for name in names.iter().filter(|name| name.ends_with(GAME) || name.ends_with(LINK)) {
            let own = folder.join(name);
            let target = || PathBuf::from(fs::read_to_string(&own).unwrap_or_default());
            let linked = name.ends_with(LINK).then(target);
            let path = linked.as_ref().unwrap_or(&own);
            let Some(about) = path.metadata().ok().filter(|about| about.is_file()) else {
                continue;
            };
            let stamp = Stamp::of(&about);
            let summary = match index.get(name.as_str()) {
                Some(&(indexed, summary)) if indexed == stamp => Ok(summary),
                _ => file::read(path, &mut Vec::new())
                    .map(|game| Summary::of(&game))
                    .inspect(|&summary| news += &index::line(name, stamp, summary)),
            };
            match summary {
                Ok(summary) if summary.size == size => {
                    let (folder, name, abandoned) =
                        (folder.clone(), name.clone(), abandoned.contains(name.as_str()));
                    shelf.games.push(Stored { folder, name, linked, stamp, summary, abandoned });
                }
                // A linked file may since have been given a game of another size.
                Ok(_) => {}
                Err(error) => shelf.unreadable.push((stamp, error)),
            }
        }
        (shelf, news)
    }
}

pub(super) fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}
