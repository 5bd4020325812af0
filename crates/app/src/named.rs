//! The games that `review` and `drill` name on the command line, and the work of `review`.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use twenty48_core::Game;

use crate::coach::{Coach, ReviewedGame};
use crate::options::{DEFAULT_SIZE, Task};
use crate::progress::Progress;
use crate::report::{self, Layout, NamedStudy};
use crate::text::warn;
use crate::{Error, Options, storage};

/// A game, with the name by which the player knows it.
struct NamedGame {
    name: String,
    game: Game,
}

impl Options {
    /// The coach for the player's stored games, at the level and effort that these options ask for.
    pub fn coach(&self) -> Coach {
        Coach::new(self.library(), self.level(), self.effort)
    }

    /// `None` unless the subcommand is `drill`. Then it gives the games to drill, or an empty list
    /// for the recent ones. A game that cannot be read is named on stderr.
    pub fn drill_games(&self) -> Result<Option<Vec<Game>>, Error> {
        let Some(Task::Drill(names)) = &self.task else {
            return Ok(None);
        };
        if names.games.is_empty() {
            return Ok(Some(Vec::new()));
        }
        let named = self.read_games(&names.games)?;
        Ok(Some(named.into_iter().map(|named| named.game).collect()))
    }

    /// The report of the subcommand `review` on the games with these names.
    pub(crate) fn review(&self, names: &[PathBuf], layout: Layout) -> Result<String, Error> {
        let never = AtomicBool::new(false);
        if names.len() < 2
            && !names
                .iter()
                .any(|name| is_recent(name) || self.is_folder(name))
        {
            let game = self.read_game(names.first().map(PathBuf::as_path))?;
            let progress = Progress::new(game.history().len() as u64, "moves", layout.format);
            let on_progress = |so_far: ReviewedGame| progress.reach(so_far.review.judged as u64);
            return Ok(report::one_game(
                &self.coach().review(&game, &never, &on_progress),
                layout,
            ));
        }
        let is_recent = matches!(names, [name] if is_recent(name));
        let named = self.read_games(names)?.into_iter();
        let (names, games): (Vec<String>, Vec<Game>) = named.map(|it| (it.name, it.game)).unzip();
        let moves: usize = games.iter().map(|game| game.history().len()).sum();
        let progress = Progress::new(moves as u64, "moves", layout.format);
        let study = self
            .coach()
            .study(&games, &never, &|done| progress.reach(done as u64));
        Ok(report::several_games(
            &NamedStudy {
                study,
                names,
                is_recent,
            },
            layout,
        ))
    }

    fn read_game(&self, name: Option<&Path>) -> Result<Game, Error> {
        let mut notices = Vec::new();
        let game = storage::read_to_watch(&self.find(name)?, &mut notices)?;
        notices.iter().for_each(|notice| warn(notice));
        Ok(game)
    }

    /// The games that can be read. It is an error only if none can.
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

    /// Returns whether `name` stands for a folder. A stored game of that number, or `best` or
    /// `recent`, comes first.
    fn is_folder(&self, name: &Path) -> bool {
        let is_stored_game = || self.find(Some(name)).is_ok_and(|file| file != name);
        name.is_dir() && !is_recent(name) && !is_stored_game()
    }

    fn games_named(&self, name: &Path) -> Result<Vec<NamedGame>, Error> {
        if self.is_folder(name) {
            return games_in_folder(name);
        }
        if !is_recent(name) {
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
        let recent =
            self.coach()
                .recent_games(&self.listing()?.games, size, &AtomicBool::new(false));
        if recent.is_empty() {
            return Err(Error::Failed(format!(
                "no recent game of {size}x{size} is stored yet: play one, or name a FILE"
            )));
        }
        let named = recent.into_iter().map(|recent| NamedGame {
            name: format!("Game {}", recent.stored.number),
            game: recent.game,
        });
        Ok(named.collect())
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

/// Whether `name` asks for the recent games. A file of that name comes first, as it does for `best`.
fn is_recent(name: &Path) -> bool {
    name.as_os_str().eq_ignore_ascii_case("recent") && !name.is_file()
}
