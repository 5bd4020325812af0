//! Keeps a session's games: in the data folder, in the file that the player named, or nowhere.

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use twenty48_core::Game;

use super::file::GameFile;
use super::shelf::{Shelf, Stored};
use super::shortlist;
use super::store::{Store, set_abandoned};
use crate::{Error, Saving, printable};

pub(crate) struct Keeper {
    store: Option<Store>,
    /// The `--save` file, unless that is one of the store's own.
    named: Option<PathBuf>,
    /// The number of the last game moved out of `named`.
    moved_aside: u64,
    file: Option<GameFile>,
    /// The best scores of other games, by size and then by the assisted mark.
    bests: [[u64; 2]; 9],
    pub(crate) saving: Saving,
    pub(crate) notices: Vec<String>,
}

impl Keeper {
    pub(crate) fn idle() -> Self {
        Self {
            store: None,
            named: None,
            moved_aside: 0,
            file: None,
            bests: Default::default(),
            saving: Saving::Off,
            notices: Vec::new(),
        }
    }

    pub(crate) fn in_store(store: Option<Store>) -> Self {
        let homeless = Saving::Failing("there is no home folder; use --data-dir".into());
        Self { saving: if store.is_some() { Saving::Off } else { homeless }, store, ..Self::idle() }
    }

    pub(crate) fn best(&self, game: &Game) -> u64 {
        let own = if game.set_board().is_some() { 0 } else { game.position().score() };
        own.max(self.bests[game.board().size()][usize::from(game.is_assisted())])
    }

    /// Takes up the latest `wanted` game that no other window is playing.
    /// Unless the search is `thorough`, a large folder's older games are not looked at.
    pub(crate) fn open_latest(
        &mut self,
        size: usize,
        thorough: bool,
        wanted: impl Fn(&Stored) -> bool,
    ) -> Option<Game> {
        let store = self.store.as_ref()?;
        let shelf = if thorough { store.shelf(size) } else { store.front_of_shelf(size) };
        // Only a file that might have been the game to resume is news.
        let latest = shelf.games.iter().map(|game| game.stamp.nanoseconds).max().unwrap_or(0);
        let unreadable = shelf.unreadable.iter().filter(|(stamp, _)| stamp.nanoseconds >= latest);
        self.notices.extend(unreadable.map(|(_, error)| printable(&error.to_string())));

        let mut candidates: Vec<&Stored> =
            shelf.games.iter().filter(|game| game.linked.is_none() && wanted(game)).collect();
        let mut resumed = None;
        while let Some(latest) = (0..candidates.len()).max_by_key(|&i| candidates[i].recency()) {
            let path = candidates.swap_remove(latest).path();
            match self.open(&path) {
                Ok(game) => {
                    revive(&path);
                    resumed = Some(game);
                    break;
                }
                Err(error) => self.notices.push(printable(&error.to_string())),
            }
        }
        self.learn_bests(size, &shelf, resumed.as_ref());
        resumed
    }

    pub(crate) fn open_named(&mut self, path: &Path) -> Result<Game, Error> {
        self.named = Some(path.to_owned());
        self.open(path)
    }

    pub(crate) fn create_named(&mut self, path: &Path, game: &Game) -> Result<(), Error> {
        self.named = Some(path.to_owned());
        match GameFile::create(path.to_owned()) {
            // Most likely a slip in the name, and better found before the game than after.
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::AlreadyExists) =>
            {
                return Err(Error::about(path, error));
            }
            created => self.adopt(path, created, game),
        }
        self.enlist(game);
        Ok(())
    }

    /// Makes the game in the named file count in the scores.
    pub(crate) fn enlist(&mut self, game: &Game) {
        let (Some(store), Some(path)) = (&self.store, &self.named) else { return };
        let size = game.board().size();
        let shelf = store.front_of_shelf(size);
        if store.owns(path, size) {
            revive(path);
            self.named = None;
        } else {
            // The game itself is safe even if this fails.
            let _ = store.link(path, size);
        }
        self.learn_bests(size, &shelf, Some(game));
    }

    /// Starts a file for a new game.
    pub(crate) fn create(&mut self, game: &Game) {
        if let Some(path) = self.named.clone() {
            self.adopt(&path, GameFile::create(path.clone()), game);
            self.enlist(game);
        } else if let Some(store) = &self.store {
            self.adopt(&store.folder(game.board().size()), store.create(game), game);
        }
    }

    /// Leaves `old`, which stays on disk if anything happened in it, for `new`.
    pub(crate) fn switch(&mut self, old: &Game, new: &Game) {
        let size = old.board().size();
        self.bests[size][usize::from(old.is_assisted())] = self.best(old);
        // Held until it is out of the way, so that no other window takes it up.
        if let Some(file) = self.file.take() {
            if !old.is_begun() {
                let _ = fs::remove_file(&file.path);
            } else if self.named.is_some() {
                if let Err(error) = self.move_aside(&file.path, size) {
                    return self.fail(&file.path, error);
                }
            } else if !old.board().is_over() {
                set_abandoned(&file.path, true);
            }
        }
        if let Some(store) = self.store.as_ref().filter(|_| new.board().size() != size) {
            self.learn_bests(new.board().size(), &store.front_of_shelf(new.board().size()), None);
        }
        self.create(new);
    }

    pub(crate) fn save(&mut self, game: &Game) {
        let Some(file) = &mut self.file else { return };
        match file.catch_up(game) {
            Ok(()) if matches!(self.saving, Saving::To(_)) => {}
            Ok(()) => self.saving = Saving::To(file.path.clone()),
            Err(error) => self.saving = failing(&file.path, error),
        }
    }

    fn open(&mut self, path: &Path) -> Result<Game, Error> {
        let (game, file) = GameFile::open(path, &mut self.notices)?;
        self.adopt(path, file, &game);
        Ok(game)
    }

    fn adopt(&mut self, place: &Path, file: io::Result<GameFile>, game: &Game) {
        match file {
            Ok(file) => {
                self.saving = Saving::To(file.path.clone());
                self.file = Some(file);
                self.save(game);
            }
            Err(error) => self.fail(place, error),
        }
    }

    fn fail(&mut self, place: &Path, error: io::Error) {
        self.saving = failing(place, error);
    }

    /// Renames `game.2048` to the first free one of `game.2048.1`, `game.2048.2` and so on.
    fn move_aside(&mut self, path: &Path, size: usize) -> io::Result<()> {
        let aside = loop {
            self.moved_aside += 1;
            let mut aside = path.as_os_str().to_owned();
            aside.push(format!(".{}", self.moved_aside));
            if fs::symlink_metadata(&aside).is_err() {
                break PathBuf::from(aside);
            }
        };
        fs::rename(path, &aside)?;
        if let Some(store) = &self.store {
            let _ = store.link(&aside, size);
        }
        Ok(())
    }

    /// `current` is left out, as undo can still lower its score or move it to the assisted list.
    fn learn_bests(&mut self, size: usize, shelf: &Shelf, current: Option<&Game>) {
        let is_current = |stored: &Stored| {
            let summary = &stored.summary;
            current
                .is_some_and(|g| (g.seed(), g.position().score()) == (summary.seed, summary.score))
        };
        let own = shelf.games.iter().position(is_current);
        for (index, stored) in shelf.games.iter().enumerate() {
            if Some(index) != own && !stored.summary.set_board {
                let best = &mut self.bests[size][usize::from(stored.summary.assisted)];
                *best = stored.summary.score.max(*best);
            }
        }
    }
}

/// Makes one of the store's own games a candidate for the next start again.
fn revive(path: &Path) {
    set_abandoned(path, false);
    shortlist::add(path);
}

fn failing(place: &Path, cause: impl Display) -> Saving {
    Saving::Failing(printable(&format!("{cause}: {}", place.display())))
}
