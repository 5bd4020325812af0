//! Reads the folder that holds the games of one size.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::copies::{self, Entry};
use super::dates::{self, Dates, Sighting};
use super::index::{self, Index, Stamp};
use super::line_file::{self, append_or_ignore};
use super::names::{self, ABANDONED, GAME, LINK};
use super::reading;
use super::stored::{Date, StoredGame, Summary};
use crate::Error;

/// A cache with more bytes than this for each file is mostly outdated lines, and is started afresh.
/// One line takes about 140 bytes.
const CACHE_BYTES_PER_FILE: usize = 400;
/// The cache gets room for this many more files, so that a small folder seldom loses its cache.
const CACHE_SPARE_FILES: usize = 50;

/// Stored games, latest first.
#[derive(Debug, Default)]
pub struct Listing {
    /// The games, without any in which nothing was done.
    pub games: Vec<StoredGame>,
    /// The files that cannot be read, each with its date.
    pub unreadable: Vec<(Date, Error)>,
}

impl Listing {
    /// Returns the assisted or the unassisted games of one size, best first. Of two games with the
    /// same score, the earlier one comes first.
    pub fn scores(&self, size: usize, assisted: bool) -> Vec<&StoredGame> {
        let counts = |game: &&StoredGame| game.size == size && game.result(assisted).is_some();
        let mut games: Vec<&StoredGame> = self.games.iter().rev().filter(counts).collect();
        games.sort_by_key(|game| Reverse(game.result(assisted).map(|result| result.score)));
        games
    }

    /// Adds the games in the folder at `path`, in no particular order and without their numbers.
    /// It also brings that folder's cache and dates up to date.
    pub(super) fn read(
        &mut self,
        path: &Path,
        size: usize,
        go_on: &dyn Fn(usize, usize) -> bool,
    ) -> Result<(), Error> {
        let names = file_names(path).map_err(|error| Error::about(path, error))?;
        let index_path = path.join(index::FILE_NAME);
        let index_text = line_file::read(&index_path).unwrap_or_default();
        let mut dates_text = String::new();
        for name in names
            .iter()
            .filter(|name| line_file::is_file_or_copy(name, "dates"))
        {
            match line_file::read(&path.join(name)) {
                Ok(text) => dates_text += &format!("{text}\n"),
                Err(error) => self.unreadable.push((Date::now(), error)),
            }
        }
        let mut folder = Folder {
            path,
            size,
            abandoned: names
                .iter()
                .filter_map(|name| name.strip_suffix(ABANDONED))
                .collect(),
            index: Index::parse(&index_text),
            dates: Dates::parse(&dates_text),
            new_dates: String::new(),
        };

        let mut entries = Vec::new();
        for (done, name) in names.iter().enumerate() {
            if !go_on(done, names.len()) {
                break;
            }
            match folder.entry(name) {
                Ok(entry) => entries.extend(entry),
                Err(unreadable) => self.unreadable.push(unreadable),
            }
        }
        self.games
            .extend(copies::without_copies(entries, &mut folder.index));

        if index_text.len() > CACHE_BYTES_PER_FILE * (names.len() + CACHE_SPARE_FILES) {
            let _ = fs::remove_file(&index_path);
        } else {
            append_or_ignore(&index_path, &folder.index.new_lines);
        }
        append_or_ignore(&path.join(dates::FILE_NAME), &folder.new_dates);
        Ok(())
    }
}

/// What is known about a folder while it is being listed.
struct Folder<'a> {
    path: &'a Path,
    /// The size of board that the folder is for.
    size: usize,
    /// The names of the games that were given up.
    abandoned: HashSet<&'a str>,
    index: Index<'a>,
    dates: Dates<'a>,
    /// The lines to add to the file of dates.
    new_dates: String,
}

impl Folder<'_> {
    /// Returns the game that the file `name` holds or links to, or `None` if there is none to list.
    fn entry<'n>(&mut self, name: &'n str) -> Result<Option<Entry<'n>>, (Date, Error)> {
        let undated = |error: Error| (Date::now(), error);
        let linked = name.ends_with(LINK);
        let file = if linked {
            target_of(&self.path.join(name)).map_err(undated)?
        } else if name.ends_with(GAME) {
            self.path.join(name)
        } else {
            return Ok(None);
        };
        let metadata = match file.metadata() {
            Ok(metadata) if metadata.is_file() => metadata,
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(undated(Error::about(&file, error)));
            }
            _ => return Ok(None),
        };
        let stamp = Stamp::of(&metadata);
        let sighting = Sighting::of(&metadata);
        let summary = self
            .summary(name, &file, stamp)
            .map_err(|error| (Date(sighting.time), error))?;
        // A linked file may since have been given a game of another size.
        if !summary.begun || summary.size != self.size {
            return Ok(None);
        }

        let dates = self.dates.of(name, summary.seed, sighting);
        if dates.last_played.is_none() {
            self.new_dates += &sighting.line(name, summary.seed);
        }
        let start_in_name = names::start_of(name).filter(|&time| dates::is_plausible(time));
        let game = StoredGame {
            number: 0,
            file,
            started: Date(start_in_name.unwrap_or(dates.first_seen)),
            played: Date(dates.last_played.unwrap_or(sighting.time)),
            size: summary.size,
            seed: summary.seed,
            outcome: summary.outcome,
            unassisted: summary.unassisted,
            own_best: summary.own_best,
            assisted: summary.assisted,
            set_board: summary.set_board,
            abandoned: self.abandoned.contains(name),
            linked,
            fingerprint: summary.fingerprint,
        };
        Ok(Some(Entry { name, stamp, game }))
    }

    /// Returns a game's result from the cache, or else replays the game and caches it.
    fn summary(&mut self, name: &str, file: &Path, stamp: Stamp) -> Result<Summary, Error> {
        // While a file cannot be read, its last known result is better than none.
        if let Some(cached) = self.index.game(name)
            && (cached.stamp == stamp || reading::is_held_by_another(file))
        {
            return Ok(cached.summary);
        }
        let summary = Summary::of(&reading::read(file, &mut Vec::new())?);
        self.index.add_game(name, stamp, &summary);
        Ok(summary)
    }
}

/// Returns the names in `folder` that are valid Unicode. A folder that does not exist has none.
fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut names = Vec::new();
    for entry in entries {
        names.extend(entry?.file_name().into_string());
    }
    Ok(names)
}

/// Returns the path that a `.link` file holds. An editor may have added a line end.
fn target_of(link: &Path) -> Result<PathBuf, Error> {
    Ok(line_file::read(link)?.trim_end_matches(['\r', '\n']).into())
}
