//! Finds the games that `review` and `drill` name on the command line, and runs `review`.

use std::path::{Path, PathBuf};

use twenty48_core::Game;

use crate::coach::{Ask, NamedGame, Watch};
use crate::options::{DEFAULT_SIZE, Task};
use crate::progress::ProgressLine;
use crate::report::{self, Layout};
use crate::text::warn;
use crate::{Error, Options, Session, storage};

impl Options {
    /// Returns what to ask the coach first, if the subcommand is `drill` or `learn`. The games that
    /// `drill` names are handed to the coach of `session`. A game that cannot be read is named on
    /// stderr.
    pub fn opening(&self, session: &mut Session) -> Result<Option<Ask>, Error> {
        let names = match &self.task {
            Some(Task::Learn { lesson }) => return Ok(Some(Ask::Learn(*lesson))),
            Some(Task::Drill(names)) => &names.games,
            _ => return Ok(None),
        };
        let (wants_habit, names) = without_word("habit", names);
        let wants_recent = names.iter().all(|name| is_word("recent", name));
        if !wants_recent {
            session.tutor.set_named_games(self.read_games(&names)?);
        }
        Ok(Some(if wants_habit {
            Ask::DrillHabit
        } else {
            Ask::Drill
        }))
    }

    /// Returns `None` unless the subcommand is `drill`. Then it returns the games to drill, or an
    /// empty list for the recent ones. A game that cannot be read is named on stderr.
    #[deprecated(note = "use `opening`, which also serves `learn`")]
    pub fn drill_games(&self) -> Result<Option<Vec<Game>>, Error> {
        let Some(Task::Drill(names)) = &self.task else {
            return Ok(None);
        };
        let named = self.read_games(&names.games)?;
        Ok(Some(named.into_iter().map(|named| named.game).collect()))
    }

    /// Returns the report of the subcommand `review` on the games with these names.
    pub(crate) fn review(&self, names: &[PathBuf], mut layout: Layout) -> Result<String, Error> {
        let (wants_all, names) = without_word("all", names);
        layout.lists_all |= wants_all;
        let line = ProgressLine::new(0, "moves", layout.format);
        let watch = Watch {
            on_progress: &|progress| line.reach(progress.done, progress.total),
            ..Watch::none()
        };
        let mut tutor = self.tutor();
        let is_several = |name: &PathBuf| is_word("recent", name) || self.is_folder(name);
        if names.len() > 1 || names.iter().any(is_several) {
            let are_recent = matches!(&names[..], [name] if is_word("recent", name));
            let report = tutor.review_several(&self.read_games(&names)?, are_recent, watch);
            return Ok(report::review(&report, layout));
        }
        let game = self.read_game(names.first().map(PathBuf::as_path))?;
        tutor.ask_watched(Ask::Review, &game, watch);
        let report = tutor.report().expect("any game can be reviewed");
        Ok(report::review(report, layout))
    }

    fn read_game(&self, name: Option<&Path>) -> Result<Game, Error> {
        let mut notices = Vec::new();
        let game = storage::read_to_watch(&self.find(name)?, &mut notices)?;
        notices.iter().for_each(|notice| warn(notice));
        Ok(game)
    }

    /// Returns the named games that can be read, and warns of the others. Returns an error only if
    /// no game can be read.
    fn read_games(&self, names: &[PathBuf]) -> Result<Vec<NamedGame>, Error> {
        let mut games: Vec<NamedGame> = Vec::new();
        let mut errors = Vec::new();
        for name in names {
            match self.games_named(name) {
                Ok(named) => {
                    // A game that is named twice would count twice toward the habit.
                    for one in named {
                        if !games.iter().any(|other| other.game == one.game) {
                            games.push(one);
                        }
                    }
                }
                Err(error) => errors.push(error),
            }
        }
        let fatal = if games.is_empty() { errors.pop() } else { None };
        errors.iter().for_each(|error| warn(&error.to_string()));
        fatal.map_or(Ok(games), Err)
    }

    /// Returns whether `name` stands for a folder. If `name` could also mean stored games, as a
    /// number, `best` or `recent` can, then that meaning wins.
    fn is_folder(&self, name: &Path) -> bool {
        let is_stored_game = || self.find(Some(name)).is_ok_and(|file| file != name);
        name.is_dir() && !is_word("recent", name) && !is_stored_game()
    }

    fn games_named(&self, name: &Path) -> Result<Vec<NamedGame>, Error> {
        if self.is_folder(name) {
            return games_in_folder(name);
        }
        if !is_word("recent", name) {
            let game = self.read_game(Some(name))?;
            let typed = name.display().to_string();
            let is_number = !name.exists() && typed.parse::<usize>().is_ok();
            let name = if is_number {
                format!("Game {typed}")
            } else {
                typed
            };
            return Ok(vec![NamedGame { name, game }]);
        }
        let size = self.size.unwrap_or(DEFAULT_SIZE);
        let recent = self
            .coach()
            .with_listing(&self.listing()?.games)
            .recent_games(size);
        if recent.is_empty() {
            return Err(Error::Failed(format!(
                "no recent game of {size}x{size} is stored yet: play one, or name a FILE"
            )));
        }
        Ok(recent)
    }
}

/// Returns the games in the files of `folder`. A game that cannot be read is named on stderr.
fn games_in_folder(folder: &Path) -> Result<Vec<NamedGame>, Error> {
    let mut games = Vec::new();
    let mut notices = Vec::new();
    for file in storage::files_in(folder)? {
        match storage::read_if_game(&file, &mut notices) {
            Ok(Some(game)) => games.push(NamedGame {
                name: file.display().to_string(),
                game,
            }),
            Ok(None) => {}
            Err(error) => notices.push(error.to_string()),
        }
    }
    notices.iter().for_each(|notice| warn(notice));
    if games.is_empty() {
        return Err(Error::about(
            folder,
            "no file directly in this folder holds a game that can be read",
        ));
    }
    Ok(games)
}

/// Returns whether `name` is the keyword `word`. If a file of that name exists, `name` means the
/// file instead, as it does for `best`.
fn is_word(word: &str, name: &Path) -> bool {
    name.as_os_str().eq_ignore_ascii_case(word) && !name.is_file()
}

/// Returns whether `word` is among `names`, and the other names.
fn without_word(word: &str, names: &[PathBuf]) -> (bool, Vec<PathBuf>) {
    let is_other = |name: &&PathBuf| !is_word(word, name) || name.is_dir();
    let others: Vec<PathBuf> = names.iter().filter(is_other).cloned().collect();
    (others.len() < names.len(), others)
}
