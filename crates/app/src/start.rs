//! Decides which game the options ask for, and opens it. docs/saving.md has the rules as a table.

use std::path::{Path, PathBuf};

use twenty48_core::Game;
use twenty48_store::{Autosave, Date, Listing, StoredGame};

use crate::coach::{Ask, Reply, Settings, Watch};
use crate::error::warn;
use crate::options::{DEFAULT_SIZE, Task};
use crate::seed::fresh_seed;
use crate::{Error, Event, Options, Saving, Session, counted};

impl Options {
    /// Opens the game or replay that these options ask for.
    ///
    /// Only a game `at_terminal` uses the data folder, so scripts leave a player's scores alone.
    pub fn session(&self, at_terminal: bool) -> Result<Session, Error> {
        let mut notices = Vec::new();
        notices.extend(self.board_warning.map(String::from));
        let is_replay = matches!(self.task, Some(Task::Replay(_)));
        let file = match &self.task {
            Some(Task::Replay(name) | Task::Resume(name)) => Some(self.find(name.game.as_deref())?),
            _ => self.save.clone(),
        };
        // A game that already counts in the scores goes on counting, even on a pipe.
        let library = self.library().filter(|library| {
            at_terminal || file.as_ref().is_some_and(|file| library.counts(file))
        });
        let mut autosave = Autosave::new(library, at_terminal);

        let mut listing = None;
        let (game, event) = match &file {
            Some(file) if is_replay => (
                twenty48_store::read_to_watch(file, &mut notices)?,
                Event::Started,
            ),
            Some(file) => self.game_in_file(file, &mut autosave, &mut notices)?,
            None => {
                let fresh = self.fresh_game()?;
                listing = games_of_size(fresh.board().size(), &autosave, &mut notices);
                self.stored_or_fresh_game(fresh, listing.as_ref(), &mut autosave, &mut notices)
            }
        };

        // The player may expect the game to be saved, so they are told when it is not.
        if file.is_none() && !self.no_save {
            if at_terminal && autosave.library().is_none() {
                autosave.saving = Saving::Failing("there is no home folder; use --data-dir".into());
            } else if !at_terminal && self.data_dir_is_typed && self.task.is_none() {
                let notice = "on a pipe, no game is saved in --data-dir; name a file with --save";
                notices.push(notice.into());
            }
        }

        let settings = Settings {
            is_game_saved: autosave.path().is_some() && !self.no_save,
            ..self.coach_settings()
        };
        let guarded_game = (self.guard && !is_replay).then(|| game.clone());
        let mut session =
            Session::saved_by(autosave, game, event, notices, listing).with_settings(settings);
        if let Some(game) = guarded_game {
            if let Reply::Refused(refusal) =
                session.tutor.ask(Ask::Guard(true), &game, Watch::none())
            {
                session.notices.push(refusal.to_string());
            }
            session.tutor.clear_reply();
        }
        if is_replay {
            return Ok(session.replaying());
        }
        Ok(session)
    }

    pub(crate) fn coach_settings(&self) -> Settings {
        Settings {
            library: self.library(),
            level: self.level(),
            effort: self.effort,
            is_repeatable: self.seed.is_some(),
            is_game_saved: false,
        }
    }

    /// Returns the new game that the options describe.
    fn fresh_game(&self) -> Result<Game, Error> {
        let seed = match self.seed {
            Some(seed) => seed,
            None if self.daily => Date::now().daily_seed(),
            None => fresh_seed(),
        };
        let game = match self.board {
            Some(board) => Game::from_board(board, seed),
            None => Game::new(self.size.unwrap_or(DEFAULT_SIZE), seed),
        };
        let game = game.map_err(|error| Error::Usage(error.to_string()))?;
        self.check_size(&game, "--board")?;
        Ok(game)
    }

    /// Refuses a `game` that contradicts `--size`. `source` says where the game came from.
    fn check_size(&self, game: &Game, source: &str) -> Result<(), Error> {
        match (self.size, game.board().size()) {
            (Some(asked), size) if asked != size => Err(Error::Usage(format!(
                "--size is {asked}, but {source} is {size}x{size}"
            ))),
            _ => Ok(()),
        }
    }

    /// Opens the file that `--save` or `resume` names. With `--save`, a file that is missing or
    /// empty gets a new game.
    fn game_in_file(
        &self,
        path: &Path,
        autosave: &mut Autosave,
        notices: &mut Vec<String>,
    ) -> Result<(Game, Event), Error> {
        let is_save = self.save.is_some();
        if is_save && is_missing_or_empty(path) {
            let game = self.fresh_game()?;
            autosave.begin_in(path, &game, notices)?;
            return Ok((game, Event::Started));
        }
        if is_save && (self.seed.is_some() || self.board.is_some() || self.daily || self.new) {
            return Err(Error::Usage(format!(
                "{} exists and will not be overwritten: resume it without --seed, --board, \
                 --daily and --new, or choose another file",
                path.display()
            )));
        }
        let is_dash = path.as_os_str() == "-";
        if is_dash && !is_save {
            return Err(Error::Usage(
                "resume needs a file to write to, not the standard input".into(),
            ));
        }
        let game = if self.no_save {
            twenty48_store::read(path, notices)?
        } else if is_dash {
            // `--save -` means a file named `-`. As `./-`, it is not taken for the standard input.
            autosave.open(&Path::new(".").join(path), notices)?
        } else {
            autosave.open(path, notices)?
        };
        self.check_size(&game, &format!("the game in {}", path.display()))?;
        Ok((game, Event::Resumed))
    }

    /// Resumes the latest game in `listing` that fits the options, or else begins the `fresh` one.
    fn stored_or_fresh_game(
        &self,
        fresh: Game,
        listing: Option<&Listing>,
        autosave: &mut Autosave,
        notices: &mut Vec<String>,
    ) -> (Game, Event) {
        let games = listing.iter().flat_map(|listing| &listing.games);
        for stored in games.filter(|stored| self.would_resume(stored, &fresh)) {
            match autosave.open(&stored.file, notices) {
                // `--new` gives up the game that would have resumed.
                Ok(game) if self.new => {
                    autosave.leave(&game, true, notices);
                    break;
                }
                Ok(game) => return (game, Event::Resumed),
                Err(error) => notices.push(error.to_string()),
            }
        }
        autosave.begin(&fresh, notices);
        (fresh, Event::Started)
    }

    fn would_resume(&self, stored: &StoredGame, fresh: &Game) -> bool {
        if self.daily {
            return !self.new && stored.is_daily_of(fresh.seed());
        }
        self.seed.is_none() && self.board.is_none() && stored.is_waiting()
    }

    /// Returns the file of the game that a subcommand names. With no name, it is the latest game.
    pub(crate) fn find(&self, name: Option<&Path>) -> Result<PathBuf, Error> {
        let Some(name) = name else {
            return self.find_latest();
        };
        // A file that exists wins, even if it is called `2` or `best`.
        if name.exists() && !name.is_dir() {
            return Ok(name.to_owned());
        }
        let word = name.to_str().unwrap_or_default().trim();
        let digits = word.trim_start_matches('#');
        if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            self.find_by_number(digits)
        } else if word.eq_ignore_ascii_case("best") {
            self.find_best()
        } else {
            Ok(name.to_owned())
        }
    }

    fn find_latest(&self) -> Result<PathBuf, Error> {
        let mut games = self.listing()?.games.into_iter();
        match games.find(|game| game.outcome.moves > 0 && self.wants_size(game.size)) {
            Some(game) => Ok(game.file),
            None => Err(Error::Failed(
                "no game is stored yet: play one, or name a FILE".into(),
            )),
        }
    }

    fn find_by_number(&self, digits: &str) -> Result<PathBuf, Error> {
        let games = self.listing()?.games;
        match games.iter().find(|game| digits.parse() == Ok(game.number)) {
            Some(game) => Ok(game.file.clone()),
            None => Err(Error::Failed(format!(
                "there is no game {digits}: 'games' lists {}",
                counted(games.len() as u64, "game")
            ))),
        }
    }

    fn find_best(&self) -> Result<PathBuf, Error> {
        let size = self.size.unwrap_or(DEFAULT_SIZE);
        match self.listing()?.scores(size, false).first() {
            Some(game) => Ok(game.file.clone()),
            None => Err(Error::Failed(format!(
                "no unassisted game of {size}x{size} is stored yet"
            ))),
        }
    }

    /// Lists every stored game. Files that cannot be read are named on stderr.
    fn listing(&self) -> Result<Listing, Error> {
        let Some(library) = self.library() else {
            return Ok(Listing::default());
        };
        let listing = library.games()?;
        for (_, error) in &listing.unreadable {
            warn(&error.to_string());
        }
        Ok(listing)
    }
}

/// Lists the stored games of one size. An error becomes a notice, because it must not keep a game
/// from starting.
fn games_of_size(size: usize, autosave: &Autosave, notices: &mut Vec<String>) -> Option<Listing> {
    let listing = match autosave.library()?.list([size]) {
        Ok(listing) => listing,
        Err(error) => {
            notices.push(error.to_string());
            return None;
        }
    };
    // The player is told of an unreadable file only if it might have been the game to resume.
    let latest = listing.games.first().map(|game| game.played);
    for (date, error) in &listing.unreadable {
        if latest.is_none_or(|latest| *date >= latest) {
            notices.push(error.to_string());
        }
    }
    Some(listing)
}

fn is_missing_or_empty(path: &Path) -> bool {
    match path.metadata() {
        Ok(metadata) => metadata.is_file() && metadata.len() == 0,
        Err(_) => true,
    }
}
