//! Keeps what the coach has worked out on disk, so that a game is reviewed only once.
//!
//! Each review is one file in the folder `reviews`. The file's name identifies the game, the level
//! and the settings, so one review is never taken for another. Accuracies and levels are kept
//! apart, a line each, because they are needed long after a review has been removed to make room.
//! Every failure here is ignored, as it costs only time.

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use twenty48_solver::{JUDGE_VERSION, Level, Review};
use twenty48_store::Fingerprint;
use twenty48_store::line_file::{self, append_or_ignore, verified, with_checksum};

/// The reviews together take at most this many bytes. A review of 1,000 moves takes about 12,000.
/// The tests fill the cache, so theirs is small.
const MOST_REVIEW_BYTES: u64 = if cfg!(test) { 100_000 } else { 8_000_000 };
/// A larger review than this is not kept, as it would push out many others.
const LARGEST_REVIEW: usize = 1_000_000;
/// A review counts as at least this large, because a file takes a whole block of the disk.
const BLOCK: u64 = 4096;
/// Past this size, which holds some 40,000 games, a table loses its older half.
const MOST_TABLE_BYTES: usize = 2_000_000;

/// The caches in one data folder, for the time of one request. With no folder, nothing is kept.
pub(super) struct Cache {
    reviews: Option<PathBuf>,
    /// The reviews that this request has asked for.
    in_use: RefCell<HashSet<PathBuf>>,
    /// The accuracy of each reviewed game, by its fingerprint.
    pub(super) accuracies: Table,
    /// The level that each run of games shows, by a hash of their fingerprints.
    pub(super) levels: Table,
}

impl Cache {
    pub(super) fn new(data_dir: Option<&Path>) -> Self {
        let path = |name: &str| data_dir.map(|folder| folder.join(name));
        let table = |name: &str| Table {
            path: path(name),
            values: OnceCell::new(),
        };
        Self {
            reviews: path("reviews"),
            in_use: RefCell::default(),
            accuracies: table("accuracy.cache"),
            levels: table("level.cache"),
        }
    }

    pub(super) fn accuracy(&self, game: Fingerprint) -> Option<f64> {
        self.accuracies.get(game.0)?.parse().ok()
    }

    /// Returns the cached review of `game` at `level`, if there is one. `settings` must name
    /// everything else that the review depends on.
    pub(super) fn review(&self, game: Fingerprint, level: Level, settings: &str) -> Option<Review> {
        let name = file_name(game, level, settings);
        let path = self.reviews.as_ref()?.join(&name);
        self.in_use.borrow_mut().insert(path.clone());
        let text = line_file::read(&path).ok()?;
        let review = verified(text.trim_end())?.strip_prefix(&name)?;
        Review::from_cache(review, level)
    }

    /// Keeps `review`, if room can be made for it.
    pub(super) fn keep_review(&self, game: Fingerprint, settings: &str, review: &Review) {
        let Some(folder) = &self.reviews else {
            return;
        };
        // The text repeats the name, so that a file which is copied over another is not believed.
        let name = file_name(game, review.level, settings);
        let text = with_checksum(&format!("{name}{}", review.to_cache()));
        let path = folder.join(name);
        // Removing the file first means that the write cannot wait on a named pipe.
        let _ = fs::remove_file(&path);
        if text.len() <= LARGEST_REVIEW
            && fs::create_dir_all(folder).is_ok()
            && self.make_room(folder, text.len() as u64)
        {
            let _ = fs::write(path, text);
        }
    }

    /// Removes the oldest reviews until there is room for `bytes` more, and returns whether there
    /// is.
    ///
    /// The reviews of this request stay. Otherwise, with more games than the cache holds, each
    /// review would be pushed out just before the next run needed it.
    fn make_room(&self, folder: &Path, bytes: u64) -> bool {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut files: Vec<(PathBuf, fs::Metadata)> = entries
            .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)))
            .filter(|(path, _)| path.extension().is_some_and(|ending| ending == "cache"))
            .collect();
        let size = |metadata: &fs::Metadata| metadata.len().max(BLOCK);
        let mut total = bytes + files.iter().map(|(_, it)| size(it)).sum::<u64>();
        files.retain(|(path, _)| !self.in_use.borrow().contains(path));
        files.sort_by_key(|(_, metadata)| metadata.modified().ok());
        for (path, metadata) in files {
            if total > MOST_REVIEW_BYTES && fs::remove_file(path).is_ok() {
                total -= size(&metadata);
            }
        }
        total <= MOST_REVIEW_BYTES
    }
}

fn file_name(game: Fingerprint, level: Level, settings: &str) -> String {
    format!("{:016x}-{level}-{settings}-{JUDGE_VERSION}.cache", game.0)
}

/// A file with a key and a one-word value on each line. It is read once, when it is first needed.
pub(super) struct Table {
    path: Option<PathBuf>,
    values: OnceCell<HashMap<u64, String>>,
}

impl Table {
    pub(super) fn get(&self, key: u64) -> Option<&str> {
        let parse = |line: &str| {
            let fields: Vec<&str> = verified(line)?.split_whitespace().collect();
            let [version, key, value] = fields[..] else {
                return None;
            };
            let key = u64::from_str_radix(key, 16).ok()?;
            (version.parse() == Ok(JUDGE_VERSION)).then(|| (key, value.to_owned()))
        };
        let path = self.path.as_ref()?;
        let read = || {
            let text = line_file::read(path).unwrap_or_default();
            if text.len() > MOST_TABLE_BYTES {
                let _ = fs::write(path, &text.as_bytes()[text.len() / 2..]);
            }
            text.lines().filter_map(parse).collect()
        };
        self.values.get_or_init(read).get(&key).map(String::as_str)
    }

    pub(super) fn keep(&self, key: u64, value: impl Display) {
        if let Some(path) = &self.path {
            append_or_ignore(
                path,
                &with_checksum(&format!(" {JUDGE_VERSION} {key:016x} {value}")),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use twenty48_solver::Reviewer;

    use super::*;

    fn add_file(folder: &Path, name: &str, bytes: u64, age: u64) {
        fs::create_dir_all(folder.join("reviews")).unwrap();
        let file = fs::File::create(folder.join("reviews").join(name)).unwrap();
        file.set_len(bytes).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(age))
            .unwrap();
    }

    /// Asks for the reviews of `games` in one request, and returns how many had been kept.
    fn reused(folder: &Path, games: std::ops::Range<u64>) -> usize {
        let cache = Cache::new(Some(folder));
        let review = Reviewer::new(Level::Casual).review_moves(&[]);
        let is_reused = |&game: &Fingerprint| {
            let is_kept = cache.review(game, Level::Casual, "").as_ref() == Some(&review);
            if !is_kept {
                cache.keep_review(game, "", &review);
            }
            is_kept
        };
        games.map(Fingerprint).filter(is_reused).count()
    }

    #[test]
    fn the_oldest_reviews_make_room_and_other_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        for (age, name) in [
            (100, "newer.cache"),
            (200, "older.cache"),
            (300, "notes.txt"),
        ] {
            add_file(folder.path(), name, MOST_REVIEW_BYTES / 2, age);
        }
        assert_eq!(
            [0..1, 0..2].map(|games| reused(folder.path(), games)),
            [0, 1]
        );
        let exists = |name: &str| folder.path().join("reviews").join(name).exists();
        assert!(exists("newer.cache") && !exists("older.cache") && exists("notes.txt"));
    }

    #[test]
    fn of_more_games_than_the_cache_holds_as_many_as_fit_are_reused() {
        let folder = tempfile::tempdir().unwrap();
        let fitting = MOST_REVIEW_BYTES / BLOCK;
        let runs = [0; 2].map(|_| reused(folder.path(), 0..fitting + 10));
        assert!(runs[0] == 0 && runs[1] as u64 >= fitting, "{runs:?}");
    }
}
