//! Finds the games that a subcommand names, and runs those subcommands that only ask the coach.

use std::path::{Path, PathBuf};

use twenty48_core::Game;

use crate::coach::{Ask, Layout, NamedGame, Reply, Tutor};
use crate::error::warn;
use crate::options::{DEFAULT_SIZE, Task};
use crate::{Error, Format, Options, Session, progress};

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
            session.tutor.name_games(self.read_games(&names)?);
        }
        Ok(Some(if wants_habit {
            Ask::DrillHabit
        } else {
            Ask::Drill
        }))
    }

    /// Returns what the subcommand `games` or `scores` prints.
    pub(crate) fn list_games(&self, ask: Ask, format: Format) -> Result<String, Error> {
        let mut tutor = Tutor::new(self.coach_settings());
        let reply = consult(&mut tutor, ask, &self.empty_game(), format)?;
        Ok(reply.lay_out(self.layout(format)))
    }

    /// Returns what the subcommand `review` prints about the games with these names.
    pub(crate) fn review(
        &self,
        names: &[PathBuf],
        lists_all: bool,
        format: Format,
    ) -> Result<String, Error> {
        let (has_word_all, names) = without_word("all", names);
        let mut tutor = Tutor::new(self.coach_settings());
        let (ask, game) = match &names[..] {
            [] => (Ask::Review, self.read_game(None)?),
            [name] if is_word("recent", name) => (Ask::ReviewRecent, self.empty_game()),
            [name] if !self.is_folder(name) => (Ask::Review, self.read_game(Some(name))?),
            _ => {
                tutor.name_games(self.read_games(&names)?);
                (Ask::ReviewNamed, self.empty_game())
            }
        };
        let mut reply = consult(&mut tutor, ask, &game, format)?;
        if lists_all || has_word_all {
            reply = consult(&mut tutor, Ask::ReviewAll, &game, format)?;
        }
        Ok(reply.lay_out(self.layout(format)))
    }

    fn layout(&self, format: Format) -> Layout {
        Layout {
            format,
            is_in_game: false,
            only_size: self.size,
        }
    }

    /// Returns a game with no moves. It stands for the game in play, whose size chooses the recent
    /// games.
    fn empty_game(&self) -> Game {
        Game::new(self.size.unwrap_or(DEFAULT_SIZE), 0).expect("the size was checked")
    }

    fn read_game(&self, name: Option<&Path>) -> Result<Game, Error> {
        let mut notices = Vec::new();
        let game = twenty48_store::read_to_watch(&self.find(name)?, &mut notices)?;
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
        Ok(Tutor::new(self.coach_settings()).recent_games(&self.empty_game())?)
    }
}

/// Gives `tutor` a request, and prints its warnings. A refusal is an error.
fn consult(tutor: &mut Tutor, ask: Ask, game: &Game, format: Format) -> Result<Reply, Error> {
    let reply = progress::ask(tutor, ask, game, Some(format)).clone();
    tutor.warnings().iter().for_each(|warning| warn(warning));
    match reply {
        Reply::Refused(refusal) => Err(refusal.into()),
        reply => Ok(reply),
    }
}

/// Returns the games in the files of `folder`. A game that cannot be read is named on stderr.
fn games_in_folder(folder: &Path) -> Result<Vec<NamedGame>, Error> {
    let mut notices = Vec::new();
    let games = twenty48_store::read_folder(folder, &mut notices)?;
    notices.iter().for_each(|notice| warn(notice));
    if games.is_empty() {
        let cause = "no file directly in this folder holds a game that can be read";
        return Err(twenty48_store::Error::about(folder, cause).into());
    }
    let named = |(file, game): (PathBuf, Game)| NamedGame {
        name: file.display().to_string(),
        game,
    };
    Ok(games.into_iter().map(named).collect())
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
