//! Which game the options ask for.

use std::path::{Path, PathBuf};

use rand::{TryRng, rngs::SysRng};
use twenty48_core::Game;

use crate::options::{DEFAULT_SIZE, Task};
use crate::storage::{self, Keeper, Stored};
use crate::{Error, Event, Options, Session};

impl Options {
    /// Opens the game or replay that these options ask for.
    ///
    /// Only a game `at_terminal` uses the data folder, so scripts leave a player's scores alone.
    pub fn session(&self, at_terminal: bool) -> Result<Session, Error> {
        if let Some(Task::Replay { file }) = &self.task {
            let mut keeper = Keeper::idle();
            let game = storage::read(&self.file_or_latest(file.as_deref())?, &mut keeper.notices)?;
            return Ok(Session::replay(game, keeper));
        }

        let fresh = self.fresh_game()?;
        let mut keeper = match (at_terminal && !self.no_save, self.store()) {
            (false, _) => Keeper::idle(),
            (true, store) => Keeper::in_store(store),
        };
        let resumed = match &self.save {
            Some(path) => self.resume_file(&mut keeper, path, &fresh)?,
            None => self.resume_stored(&mut keeper, &fresh),
        };
        let event = if resumed.is_some() { Event::Resumed } else { Event::Started };
        Ok(Session::new(resumed.unwrap_or(fresh), event, keeper, self.effort))
    }

    fn fresh_game(&self) -> Result<Game, Error> {
        let seed = self.seed.unwrap_or_else(if self.daily { daily_seed } else { fresh_seed });
        let game = match self.board {
            Some(board) => Game::from_board(board, seed),
            None => Game::new(self.size.unwrap_or(DEFAULT_SIZE), seed),
        };
        let game = game.map_err(|error| Error::Usage(error.to_string()))?;
        self.check_size(&game, "--board")?;
        Ok(game)
    }

    fn check_size(&self, game: &Game, source: &str) -> Result<(), Error> {
        match (self.size, game.board().size()) {
            (Some(asked), size) if asked != size => {
                Err(Error::Usage(format!("--size is {asked}, but {source} is {size}x{size}")))
            }
            _ => Ok(()),
        }
    }

    fn resume_file(
        &self,
        keeper: &mut Keeper,
        path: &Path,
        fresh: &Game,
    ) -> Result<Option<Game>, Error> {
        if !path.exists() {
            keeper.create_named(path, fresh)?;
            return Ok(None);
        }
        if self.seed.is_some() || self.board.is_some() || self.daily || self.new {
            return Err(Error::Usage(format!(
                "{} exists and will not be overwritten: resume it without --seed, --board, \
                 --daily and --new, or choose another file",
                path.display()
            )));
        }
        let game = keeper.open_named(path)?;
        self.check_size(&game, &format!("the game in {}", path.display()))?;
        keeper.enlist(&game);
        Ok(Some(game))
    }

    fn resume_stored(&self, keeper: &mut Keeper, fresh: &Game) -> Option<Game> {
        let wanted = |game: &Stored| match self.daily {
            true => !self.new && game.summary.seed == fresh.seed() && !game.summary.set_board,
            false => self.seed.is_none() && self.board.is_none() && game.is_waiting(),
        };
        let resumed = keeper.open_latest(fresh.board().size(), self.daily, wanted);
        match resumed {
            Some(old) if self.new => keeper.switch(&old, fresh),
            Some(_) => return resumed,
            None => keeper.create(fresh),
        }
        None
    }

    pub(crate) fn file_or_latest(&self, file: Option<&Path>) -> Result<PathBuf, Error> {
        if let Some(file) = file {
            return Ok(file.to_owned());
        }
        let games = self.stored_games();
        let latest = games.iter().filter(|game| game.summary.moves > 0).max_by_key(|g| g.recency());
        let none = || Error::Failed("no game is stored yet: play one, or name a FILE".into());
        latest.map(Stored::path).ok_or_else(none)
    }

    /// Every begun game, of `--size` if that is given. Files that cannot be read are named on stderr.
    pub(crate) fn stored_games(&self) -> Vec<Stored> {
        let Some(store) = self.store() else { return Vec::new() };
        let sizes = twenty48_core::Board::SIZES.filter(|&n| self.size.is_none_or(|size| size == n));
        let mut games = Vec::new();
        for shelf in sizes.map(|size| store.shelf(size)) {
            shelf.unreadable.iter().for_each(|(_, error)| crate::report::warn(&error.to_string()));
            games.extend(shelf.games.into_iter().filter(|game| game.summary.begun));
        }
        games
    }
}

/// Of 32 bits, so that it is short enough to show and to pass on.
pub(crate) fn fresh_seed() -> u64 {
    SysRng.try_next_u32().expect("the system has a source of randomness").into()
}

fn daily_seed() -> u64 {
    jiff::Timestamp::now().strftime("%Y%m%d").to_string().parse().expect("a date is digits")
}
