//! Which game the options ask for.

use std::path::{Path, PathBuf};

use twenty48_core::Game;

use crate::options::{DEFAULT_SIZE, Task};
use crate::session::fresh_seed;
use crate::storage::{self, Autosave, Date, Library, Listing, StoredGame};
use crate::{Error, Event, Options, Saving, Session, counted, printable};

impl Options {
    /// Opens the game or replay that these options ask for.
    ///
    /// Only a game `at_terminal` uses the data folder, so scripts leave a player's scores alone.
    pub fn session(&self, at_terminal: bool) -> Result<Session, Error> {
        let mut notices = Vec::new();
        let file = match &self.task {
            Some(Task::Replay(name) | Task::Resume(name)) => Some(self.find(name.game.as_deref())?),
            _ => self.save.clone(),
        };
        // A game that counts in the scores already goes on counting, whoever plays it.
        let counts = |library: &Library| {
            at_terminal || file.as_ref().is_some_and(|file| library.counts(file))
        };
        let mut autosave = Autosave::new(self.library().filter(counts), at_terminal);
        if self.data_dir_is_typed && file.is_none() && !at_terminal && !self.no_save {
            notices
                .push("on a pipe, nothing is saved in --data-dir; name a file with --save".into());
        }

        let mut known = None;
        let (game, event) = match (&self.task, &file) {
            (Some(Task::Replay(_)), Some(file)) => {
                (storage::read_to_watch(file, &mut notices)?, Event::Started)
            }
            (_, Some(file)) => self.game_in(file, &mut autosave, &mut notices)?,
            (_, None) => {
                let fresh = self.fresh_game()?;
                let listing = autosave
                    .library()
                    .map(|library| library.list([fresh.board().size()]));
                let mut tell = |error: &Error| notices.push(printable(&error.to_string()));
                known = listing.and_then(|listing| listing.inspect_err(&mut tell).ok());
                self.stored_game(fresh, known.as_ref(), &mut autosave, &mut notices)
            }
        };
        if at_terminal && !self.no_save && file.is_none() && autosave.library().is_none() {
            autosave.saving = Saving::Failing("there is no home folder; use --data-dir".into());
        }
        let session = Session::saved_by(autosave, game, event, notices, known);
        let session = session.with_effort(self.effort).with_level(self.level());
        Ok(if matches!(self.task, Some(Task::Replay(_))) {
            session.replaying()
        } else {
            session
        })
    }

    fn fresh_game(&self) -> Result<Game, Error> {
        let seed = self.seed.unwrap_or_else(|| {
            if self.daily {
                Date::now().daily_seed()
            } else {
                fresh_seed()
            }
        });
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
            (Some(asked), size) if asked != size => Err(Error::Usage(format!(
                "--size is {asked}, but {source} is {size}x{size}"
            ))),
            _ => Ok(()),
        }
    }

    /// For `--save` and `resume`.
    fn game_in(
        &self,
        path: &Path,
        autosave: &mut Autosave,
        notices: &mut Vec<String>,
    ) -> Result<(Game, Event), Error> {
        if self.save.is_some() {
            if path
                .metadata()
                .map_or(true, |about| about.is_file() && about.len() == 0)
            {
                let game = self.fresh_game()?;
                autosave.begin_in(path, &game, notices)?;
                return Ok((game, Event::Started));
            }
            if self.seed.is_some() || self.board.is_some() || self.daily || self.new {
                return Err(Error::Usage(format!(
                    "{} exists and will not be overwritten: resume it without --seed, --board, \
                     --daily and --new, or choose another file",
                    path.display()
                )));
            }
        }
        let game = match path.to_str() {
            Some("-") if self.save.is_none() => {
                return Err(Error::Usage(
                    "resume needs a file to write to, not the standard input".into(),
                ));
            }
            _ if self.no_save => storage::read(path, notices)?,
            // Joined, so that a file that is really called `-` is not the standard input.
            Some("-") => autosave.open(&Path::new(".").join(path), notices)?,
            _ => autosave.open(path, notices)?,
        };
        self.check_size(&game, &format!("the game in {}", path.display()))?;
        Ok((game, Event::Resumed))
    }

    /// The game of the library that is due, or else the `fresh` one.
    fn stored_game(
        &self,
        fresh: Game,
        listing: Option<&Listing>,
        autosave: &mut Autosave,
        notices: &mut Vec<String>,
    ) -> (Game, Event) {
        let is_wanted = |game: &&StoredGame| match self.daily {
            true => !self.new && game.is_daily_of(fresh.seed()),
            false => self.seed.is_none() && self.board.is_none() && game.is_waiting(),
        };
        let nothing = Listing::default();
        let Listing { games, unreadable } = listing.unwrap_or(&nothing);
        // Only a file that might have been the game to resume is news.
        let latest = games.first().map(|game| game.played);
        unreadable
            .iter()
            .filter(|(date, _)| Some(*date) >= latest)
            .for_each(|(_, error)| notices.push(printable(&error.to_string())));

        for stored in games.iter().filter(is_wanted) {
            match autosave.open(&stored.file, notices) {
                Ok(game) if self.new => {
                    autosave.leave(&game, true, notices);
                    break;
                }
                Ok(game) => return (game, Event::Resumed),
                Err(error) => notices.push(printable(&error.to_string())),
            }
        }
        autosave.begin(&fresh, notices);
        (fresh, Event::Started)
    }

    /// The file of the game that `review`, `replay` or `resume` names.
    pub(crate) fn find(&self, name: Option<&Path>) -> Result<PathBuf, Error> {
        let word = name
            .filter(|name| !name.exists() || name.is_dir())
            .and_then(Path::to_str)
            .map(str::trim);
        let number = word.map(|word| word.trim_start_matches('#'));
        let number = number
            .filter(|word| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()));
        let is_best = word.is_some_and(|word| word.eq_ignore_ascii_case("best"));
        if let (Some(file), None, false) = (name, number, is_best) {
            return Ok(file.to_owned());
        }
        let listing = self.listing()?;
        let (found, lack) = if let Some(number) = number {
            let count = counted(listing.games.len() as u64, "game");
            let found = listing
                .games
                .iter()
                .find(|game| number.parse() == Ok(game.number));
            (
                found,
                format!("there is no game {number}: 'games' lists {count}"),
            )
        } else if is_best {
            let size = self.size.unwrap_or(DEFAULT_SIZE);
            (
                listing.scores(size, false).first().copied(),
                format!("no unassisted game of {size}x{size} is stored yet"),
            )
        } else {
            let found = listing
                .games
                .iter()
                .find(|game| game.outcome.moves > 0 && self.wants_size(game.size));
            (
                found,
                "no game is stored yet: play one, or name a FILE".into(),
            )
        };
        found
            .map(|game| game.file.clone())
            .ok_or(Error::Failed(lack))
    }

    /// Every stored game. Files that cannot be read are named on stderr.
    pub(crate) fn listing(&self) -> Result<Listing, Error> {
        let listing = self
            .library()
            .map(|library| library.games())
            .transpose()?
            .unwrap_or_default();
        listing
            .unreadable
            .iter()
            .for_each(|(_, error)| crate::text::warn(&error.to_string()));
        Ok(listing)
    }
}
