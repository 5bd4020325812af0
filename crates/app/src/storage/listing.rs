//! Reads the folder that holds the games of one size.

use std::collections::HashSet;
use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::dates::{self, Dates, Sighting};
use super::names::{self, ABANDONED, GAME, LINK};
use super::stored::{Date, StoredGame, Summary};
use super::{copies, file, index};
use crate::Error;

/// Stored games, latest first.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Listing {
    /// Those in which something was done.
    pub games: Vec<StoredGame>,
    /// Files that should be games but cannot be read, each with its date.
    pub unreadable: Vec<(Date, Error)>,
}

impl Listing {
    /// Adds the games in `folder`, in no order.
    pub(super) fn read(&mut self, folder: &Path, size: usize) -> Result<(), Error> {
        let names = file_names(folder).map_err(|error| Error::about(folder, error))?;
        let abandoned: HashSet<&str> = names
            .iter()
            .filter_map(|n| n.strip_suffix(ABANDONED))
            .collect();
        let (index_path, dates_path) =
            (folder.join(index::FILE_NAME), folder.join(dates::FILE_NAME));
        // With any copies of the dates that a sync tool has made.
        let notes = names
            .iter()
            .filter(|name| name.starts_with("dates") && name.ends_with(".txt"));
        let dates_text: String = notes
            .map(|name| text_of(&folder.join(name)) + "\n")
            .collect();
        let index_text = text_of(&index_path);
        let (index, dates) = (index::parse(&index_text), Dates::parse(&dates_text));
        let (mut new_summaries, mut new_dates) = (String::new(), String::new());
        let mut games = Vec::new();

        for name in names
            .iter()
            .filter(|name| name.ends_with(GAME) || name.ends_with(LINK))
        {
            let linked = name.ends_with(LINK);
            let file = if linked {
                PathBuf::from(text_of(&folder.join(name)))
            } else {
                folder.join(name)
            };
            let Some(about) = file.metadata().ok().filter(|about| about.is_file()) else {
                continue;
            };
            let (stamp, seen) = (index::stamp(&about), Sighting::of(&about));
            let summary = match index.get(name.as_str()) {
                Some(&(indexed, summary)) if indexed == stamp => Ok(summary),
                Some(&(_, last_known)) if file::is_held_by_another(&file) => Ok(last_known),
                _ => file::read(&file, &mut Vec::new())
                    .map(|game| Summary::of(&game))
                    .inspect(|summary| new_summaries += &index::line(name, stamp, summary)),
            };
            let Summary {
                seed,
                outcome,
                unassisted,
                assisted,
                set_board,
                ..
            } = match summary {
                // A linked file may since have been given a game of another size.
                Ok(summary) if summary.begun && summary.size == size => summary,
                Ok(_) => continue,
                Err(error) => {
                    self.unreadable.push((Date(seen.time), error));
                    continue;
                }
            };
            let (first_seen, played) = dates.of(name, seed, seen);
            if played.is_none() {
                new_dates += &seen.line(name, seed);
            }
            games.push((
                name.as_str(),
                StoredGame {
                    number: 0,
                    started: Date(
                        names::start_of(name)
                            .filter(|&it| dates::is_plausible(it))
                            .unwrap_or(first_seen),
                    ),
                    played: Date(played.unwrap_or(seen.time)),
                    abandoned: abandoned.contains(name.as_str()),
                    file,
                    size,
                    seed,
                    outcome,
                    unassisted,
                    assisted,
                    set_board,
                    linked,
                },
            ));
        }
        self.games.extend(copies::without_earlier_states(games));

        // Mostly outdated lines: the next listing starts the cache afresh.
        if index_text.len() > 400 * (names.len() + 50) {
            let _ = fs::remove_file(&index_path);
        } else {
            append(&index_path, &new_summaries);
        }
        append(&dates_path, &new_dates);
        Ok(())
    }
}

fn file_names(folder: &Path) -> io::Result<Vec<String>> {
    match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        entries => entries?
            .filter_map(|e| e.map(|e| e.file_name().into_string().ok()).transpose())
            .collect(),
    }
}

/// Nothing, unless it is a plain file: opening a named pipe would wait for ever.
fn text_of(path: &Path) -> String {
    let bytes = path.is_file().then(|| fs::read(path).ok()).flatten();
    String::from_utf8_lossy(&bytes.unwrap_or_default()).into_owned()
}

/// No game depends on these files, so a folder that cannot be written is no error.
pub(super) fn append(path: &Path, lines: &str) {
    if !lines.is_empty() && (path.is_file() || !path.exists()) {
        let file = OpenOptions::new()
            .read(true)
            .append(true)
            .create(true)
            .open(path);
        let _ = file.and_then(|mut file| {
            // A line that was left half written must not swallow the first of these.
            let mut last = [b'\n'];
            let _ = file
                .seek(SeekFrom::End(-1))
                .and_then(|_| file.read(&mut last));
            file.write_all(
                [if last == [b'\n'] { "" } else { "\n" }, lines]
                    .concat()
                    .as_bytes(),
            )
        });
    }
}
