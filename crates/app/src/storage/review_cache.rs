//! Keeps reviews on disk, so that a game is reviewed only once.
//!
//! Each review is one file in the folder `reviews`. The file's name identifies the game, the level
//! and the settings, so one review is never taken for another. The accuracy of each game is kept
//! apart, in one line of `accuracy.cache`, because the list of games needs it long after the review
//! has been removed to make room. Every failure here is ignored, as it costs only time.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use twenty48_solver::{JUDGE_VERSION, Level, Review};

use super::line_file::{append_or_ignore, text_of, verified, with_checksum};
use super::stored::Fingerprint;

/// The reviews together take at most this many bytes. A review of 1,000 moves takes about 12,000.
const MOST_REVIEW_BYTES: u64 = 8_000_000;
/// A larger review than this is not kept, as it would push out many others.
const LARGEST_REVIEW: usize = 1_000_000;
/// A review counts as at least this large, because a file takes a whole block of the disk.
const BLOCK: u64 = 4096;
/// Past this size, which holds some 40,000 games, the file of accuracies loses its older half.
const MOST_ACCURACY_BYTES: usize = 2_000_000;

/// The caches in one data folder.
pub(crate) struct ReviewCache<'a> {
    pub(crate) data_dir: &'a Path,
}

/// The accuracy of each game that has been reviewed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Accuracies(HashMap<u64, f64>);

impl Accuracies {
    pub(crate) fn of(&self, game: Fingerprint) -> Option<f64> {
        self.0.get(&game.0).copied()
    }
}

impl ReviewCache<'_> {
    /// Returns the cached review of `game` at `level`, if there is one. `settings` must name
    /// everything else that the review depends on.
    pub(crate) fn review(&self, game: Fingerprint, level: Level, settings: &str) -> Option<Review> {
        let name = file_name(game, level, settings);
        let text = text_of(&self.folder().join(&name));
        let review = verified(text.trim_end())?.strip_prefix(&name)?;
        Review::from_cache(review, level)
    }

    /// Keeps `review`, and makes room for it by removing the oldest others.
    pub(crate) fn keep_review(&self, game: Fingerprint, settings: &str, review: &Review) {
        // The text repeats the name, so that a file which is copied over another is not believed.
        let name = file_name(game, review.level, settings);
        let text = with_checksum(&format!("{name}{}", review.to_cache()));
        let path = self.folder().join(name);
        if text.len() > LARGEST_REVIEW || fs::create_dir_all(self.folder()).is_err() {
            return;
        }
        // Removing the file first means that the write cannot wait on a named pipe.
        let _ = fs::remove_file(&path);
        let _ = fs::write(path, text);
        self.remove_oldest();
    }

    fn remove_oldest(&self) {
        let entries = fs::read_dir(self.folder()).into_iter().flatten().flatten();
        let mut files: Vec<(PathBuf, fs::Metadata)> = entries
            .filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)))
            .filter(|(path, _)| path.extension().is_some_and(|ending| ending == "cache"))
            .collect();
        files.sort_by_key(|(_, metadata)| std::cmp::Reverse(metadata.modified().ok()));
        let mut total = 0;
        for (path, metadata) in files {
            total += metadata.len().max(BLOCK);
            if total > MOST_REVIEW_BYTES {
                let _ = fs::remove_file(path);
            }
        }
    }

    pub(crate) fn accuracies(&self) -> Accuracies {
        let parse = |line: &str| {
            let fields: Vec<&str> = verified(line)?.split_whitespace().collect();
            let [version, game, accuracy] = fields[..] else {
                return None;
            };
            let game = u64::from_str_radix(game, 16).ok()?;
            (version.parse() == Ok(JUDGE_VERSION)).then_some((game, accuracy.parse().ok()?))
        };
        let text = text_of(&self.accuracy_file());
        Accuracies(text.lines().filter_map(parse).collect())
    }

    pub(crate) fn keep_accuracy(&self, game: Fingerprint, accuracy: f64) {
        let path = self.accuracy_file();
        let text = text_of(&path);
        if text.len() > MOST_ACCURACY_BYTES {
            let _ = fs::write(&path, &text.as_bytes()[text.len() / 2..]);
        }
        let line = format!(" {JUDGE_VERSION} {:016x} {accuracy}", game.0);
        append_or_ignore(&path, &with_checksum(&line));
    }

    fn folder(&self) -> PathBuf {
        self.data_dir.join("reviews")
    }

    fn accuracy_file(&self) -> PathBuf {
        self.data_dir.join("accuracy.cache")
    }
}

fn file_name(game: Fingerprint, level: Level, settings: &str) -> String {
    format!("{:016x}-{level}-{settings}-{JUDGE_VERSION}.cache", game.0)
}

#[cfg(test)]
mod tests {
    use twenty48_solver::Reviewer;

    use super::*;

    #[test]
    fn the_oldest_reviews_make_room_and_other_files_stay() {
        let folder = tempfile::tempdir().unwrap();
        let cache = ReviewCache {
            data_dir: folder.path(),
        };
        fs::create_dir(cache.folder()).unwrap();
        for (age, name) in (1..).zip(["newer.cache", "older.cache", "notes.txt"]) {
            let file = fs::File::create(cache.folder().join(name)).unwrap();
            file.set_len(MOST_REVIEW_BYTES / 2).unwrap();
            let age = std::time::Duration::from_secs(100 * age);
            file.set_modified(std::time::SystemTime::now() - age)
                .unwrap();
        }
        let review = Reviewer::new(Level::Casual).review_moves(&[]);
        cache.keep_review(Fingerprint(1), "", &review);

        let exists = |name: &str| cache.folder().join(name).exists();
        assert!(exists("newer.cache") && !exists("older.cache") && exists("notes.txt"));
        assert_eq!(
            cache.review(Fingerprint(1), Level::Casual, ""),
            Some(review)
        );
        assert_eq!(cache.review(Fingerprint(1), Level::Good, ""), None);
        assert_eq!(cache.review(Fingerprint(2), Level::Casual, ""), None);
    }
}
