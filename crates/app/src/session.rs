//! Runs the game loop that every front-end shares, and carries out each [`Command`].

use std::io;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use twenty48_core::{Board, BoardError, Game, Position};
use twenty48_solver::{Effort, Level, Solver};
use twenty48_store::{Autosave, Date, GameId, Listing};

use crate::bests::{Daily, PersonalBests, score_toward_best};
use crate::coach::{Ask, Reply, Settings, Step, Tutor};
use crate::progress;
use crate::seed::fresh_seed;
use crate::{Command, Error, Event, Format, Input, Renderer, View};

/// The time between saves during a long [`Command::Auto`]. A crash loses no more play than this,
/// and the solver is not held up by a write after every move.
const AUTOPLAY_SAVE_INTERVAL: Duration = Duration::from_millis(250);

/// One run of the program, in which the player plays one game after another or watches a replay.
///
/// ```
/// use twenty48_app::{Command, Event, Session};
/// use twenty48_core::{Direction, Game};
///
/// let mut session = Session::new(Game::new(4, 7)?);
/// assert!(matches!(session.step(Command::Move(Direction::Left)), Event::Moved(_)));
/// assert_eq!(session.step(Command::Undo), &Event::Undone(Direction::Left));
/// assert!(session.view().game.is_assisted());
/// # Ok::<(), twenty48_core::BoardError>(())
/// ```
pub struct Session {
    current: OpenGame,
    /// What the last command did.
    event: Event,
    /// Whether the last command made the winning tile.
    just_won: bool,
    bests: PersonalBests,
    /// Every warning for the player so far. The list only grows.
    pub(crate) notices: Vec<String>,
    solver: Solver,
    pub(crate) tutor: Tutor,
    /// The form in which the coach's progress is shown on stderr, if it is.
    progress_format: Option<Format>,
}

/// A game that is open for play or for a replay, with its file.
struct OpenGame {
    game: Game,
    /// The position that a replay shows. It is `None` in a game that is being played.
    replay: Option<Position>,
    autosave: Autosave,
    daily: Option<Daily>,
}

/// What becomes of the game in play when a new one begins. It stays stored in both cases.
#[derive(Clone, Copy, PartialEq)]
enum OldGame {
    /// The old game may resume by itself when the program next starts.
    Paused,
    /// The old game resumes only if the player asks for it.
    GivenUp,
}

impl Session {
    /// Creates a session in memory, which reads and writes no file.
    pub fn new(game: Game) -> Self {
        let never_saves = Autosave::new(None, false);
        Self::saved_by(never_saves, game, Event::Started, Vec::new(), None)
    }

    /// Creates a session in memory that replays `game` from its start.
    pub fn replay(game: Game) -> Self {
        Self::new(game).replaying()
    }

    /// Sets how hard the solver thinks.
    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Self {
        let settings = self.tutor.settings().clone();
        self.with_settings(Settings { effort, ..settings })
    }

    /// Sets the level of the player that hints and risks are meant for. [`Command::Auto`] plays
    /// with that skill too. `None` means that the player has not chosen a level.
    #[must_use]
    pub fn with_level(self, level: Option<Level>) -> Self {
        let settings = self.tutor.settings().clone();
        self.with_settings(Settings { level, ..settings })
    }

    pub(crate) fn with_settings(mut self, settings: Settings) -> Self {
        self.solver = Solver::new(settings.effort).with_level(settings.level.unwrap_or_default());
        self.tutor = Tutor::new(settings);
        self
    }

    /// Makes the coach show on stderr how far its slow work has got.
    pub fn show_progress(&mut self, format: Format) {
        self.progress_format = Some(format);
    }

    /// Creates a session whose game `autosave` keeps on disk. A caller that has already listed the
    /// stored games of this size passes them as `listing`, so that they are not read twice.
    pub(crate) fn saved_by(
        autosave: Autosave,
        game: Game,
        event: Event,
        notices: Vec<String>,
        listing: Option<Listing>,
    ) -> Self {
        let mut bests = PersonalBests::default();
        let daily = bests.compare_with_library(&game, &autosave, listing);
        let current = OpenGame {
            game,
            replay: None,
            autosave,
            daily,
        };
        Self {
            current,
            event,
            just_won: false,
            bests,
            notices,
            solver: Solver::new(Effort::default()),
            tutor: Tutor::default(),
            progress_format: None,
        }
    }

    /// Turns the session into a replay of its game, from the start.
    pub(crate) fn replaying(mut self) -> Self {
        self.current.replay = Some(self.current.game.position_after(0));
        self.current.daily = None;
        self.tutor.follow_replay(0);
        self
    }

    /// Renders the view, reads a command and applies it with [`step`](Self::step), until the
    /// player quits. The game is saved at the end, even if the front-end failed.
    pub fn run(&mut self, frontend: &mut (impl Renderer + Input)) -> io::Result<()> {
        let result = self.play_until_quit(frontend);
        // The player may have quit inside an exercise, and the last view must be of their game.
        self.step(Command::Coach(Ask::Back));
        self.sync_current_game();
        if let Err(warning) = self.tutor.save_answers() {
            add_once(&mut self.notices, &[warning]);
        }
        result
    }

    fn play_until_quit(&mut self, frontend: &mut (impl Renderer + Input)) -> io::Result<()> {
        loop {
            let view = self.view();
            frontend.render(&view)?;
            let Some(command) = frontend.read(&view)? else {
                return Ok(());
            };
            self.step(command);
        }
    }

    /// Applies a command, saves the game if it is being saved, and returns what happened.
    pub fn step(&mut self, command: Command) -> &Event {
        if matches!(command, Command::Coach(_)) || self.tutor.card().is_some() {
            self.event = self.consult_coach(command);
            self.just_won = false;
            (self.current.autosave).save(&self.current.game, &mut self.notices);
            return &self.event;
        }
        let had_won = self.position().board().is_won();
        self.tutor.clear_reply();
        self.event = self.apply(command);
        let OpenGame {
            game,
            autosave,
            daily,
            ..
        } = &mut self.current;
        let has_moved = matches!(
            self.event,
            Event::Moved(_) | Event::Redone(_) | Event::Autoplayed(1..)
        );
        // The cheap tests come first, as a bot on a pipe passes here a million times a second.
        if has_moved && (autosave.path().is_some() || daily.is_some()) && game.board().is_over() {
            autosave.sync(game, &mut self.notices);
            self.bests.finish(game, *daily);
        } else {
            autosave.save(game, &mut self.notices);
        }
        let is_another_game = matches!(self.event, Event::Started | Event::Resumed);
        if let Some(shown) = &self.current.replay {
            self.tutor.follow_replay(shown.moves());
        } else if has_moved || is_another_game || matches!(self.event, Event::Undone(_)) {
            self.tutor.follow_game(&self.current.game, is_another_game);
            add_once(&mut self.notices, self.tutor.warnings());
        }
        let may_have_won = has_moved || self.event == Event::Jumped;
        self.just_won = may_have_won && !had_won && self.position().board().is_won();
        &self.event
    }

    /// Returns all that a front-end may show. It can also be called after the loop has ended.
    pub fn view(&self) -> View<'_> {
        let current = &self.current;
        let best_of_others = self.bests.best(&current.game);
        let card = self.tutor.card();
        let exercise_game = card.and_then(|card| card.game.as_ref());
        View {
            game: exercise_game.unwrap_or(&current.game),
            position: exercise_game.map_or(self.position(), Game::position),
            event: &self.event,
            just_won: self.just_won,
            replay: current.replay.is_some() && card.is_none(),
            best: best_of_others.max(score_toward_best(&current.game)),
            best_of_others,
            has_other_games: self.bests.has_other_games,
            daily: current.daily,
            share: self.bests.share.as_deref(),
            saving: &current.autosave.saving,
            notices: &self.notices,
            coach: &self.tutor,
        }
    }

    /// Carries out a command that is for the coach, or that comes while an exercise is open.
    fn consult_coach(&mut self, command: Command) -> Event {
        let ask = match command {
            Command::Coach(ask) => ask,
            Command::Move(direction) => Ask::Move(direction),
            Command::Undo => Ask::Undo,
            Command::Hint => Ask::Hint,
            Command::Analyse => Ask::Analyse,
            Command::Save => {
                self.tutor.clear_reply();
                return Event::Unchanged;
            }
            _ => {
                self.tutor.refuse_game_command();
                return Event::Coached;
            }
        };
        let is_in_game = self.tutor.card().is_none() && self.current.replay.is_none();
        if is_in_game && matches!(ask, Ask::Hint | Ask::Analyse) {
            assist(&mut self.current.game);
        }
        let event = match progress::ask(
            &mut self.tutor,
            ask,
            &self.current.game,
            self.progress_format,
        ) {
            Reply::Exercise(card) => match card.step {
                Step::Moved(turn) => Event::Moved(turn),
                _ => Event::Coached,
            },
            &Reply::Blocked(direction) => Event::Blocked(direction),
            Reply::Returned => Event::Returned,
            _ => Event::Coached,
        };
        add_once(&mut self.notices, self.tutor.warnings());
        event
    }

    /// Returns the position to show, which in a replay is not the game's last one.
    fn position(&self) -> &Position {
        self.current
            .replay
            .as_ref()
            .unwrap_or(self.current.game.position())
    }

    fn apply(&mut self, command: Command) -> Event {
        let game = &mut self.current.game;
        match (command, &mut self.current.replay) {
            (Command::Coach(_), _) => self.consult_coach(command),
            (Command::Seek(moves), Some(shown)) => seek(game, shown, moves),
            // A replay ignores every other command.
            (_, Some(_)) => Event::Unchanged,
            // `Save` has nothing to do here, because `step` saves after every command.
            (Command::Seek(_) | Command::Save, None) => Event::Unchanged,
            (Command::Move(direction), _) if self.tutor.holds_back(direction) => {
                assist(game);
                Event::Held(direction)
            }
            (Command::Move(direction), _) => game
                .play(direction)
                .map_or(Event::Blocked(direction), Event::Moved),
            (Command::AutoMove(direction), _) => game
                .autoplay(direction)
                .map_or(Event::Blocked(direction), Event::Moved),
            (Command::Undo, _) => game.undo().map_or(Event::NothingToUndo, Event::Undone),
            (Command::Redo, _) => game.redo().map_or(Event::NothingToRedo, Event::Redone),
            (Command::New(seed), _) => {
                let new = Game::new(game.board().size(), seed.unwrap_or_else(fresh_seed));
                self.begin(new, OldGame::GivenUp)
            }
            (Command::NewOfSize(size), _) => {
                self.begin(Game::new(size, fresh_seed()), OldGame::Paused)
            }
            (Command::Daily(size), _) => self.open_daily(size),
            (Command::SetBoard(board, seed), _) => {
                let new = Game::from_board(board, seed.unwrap_or(game.seed()));
                self.begin(new, OldGame::Paused)
            }
            (Command::Resume(id), _) => match self.resume(id) {
                Ok(()) => Event::Resumed,
                Err(error) => {
                    self.notices.push(error.to_string());
                    Event::Unchanged
                }
            },
            (Command::Peek(direction), _) => {
                Event::Peeked(direction, assist(game).slide(direction))
            }
            (Command::Hint, _) => Event::Hinted(self.solver.best_move(assist(game))),
            (Command::Analyse, _) => Event::Analysed(self.solver.analyse(assist(game))),
            (Command::Auto(moves), _) => Event::Autoplayed(self.autoplay(moves)),
            (Command::Assist, _) => {
                assist(game);
                Event::Unchanged
            }
        }
    }

    /// Lets the solver play up to `max_moves` moves, and returns how many it played.
    fn autoplay(&mut self, max_moves: u64) -> u64 {
        let OpenGame { game, autosave, .. } = &mut self.current;
        let never_cancelled = AtomicBool::new(false);
        let mut saved_at = Instant::now();
        self.solver.take_over(game);
        for played in 0..max_moves {
            if saved_at.elapsed() > AUTOPLAY_SAVE_INTERVAL {
                autosave.save(game, &mut self.notices);
                saved_at = Instant::now();
            }
            let seed = game.seed();
            let moves = game.position().moves();
            let choice = self
                .solver
                .play(assist(game), seed, moves, &never_cancelled);
            let Some(direction) = choice else {
                return played;
            };
            if game.autoplay(direction).is_none() {
                return played;
            }
        }
        max_moves
    }

    /// Resumes today's game of this size if it is stored, and otherwise begins it.
    fn open_daily(&mut self, size: usize) -> Event {
        let seed = Date::now().daily_seed();
        let listing = match self.current.autosave.library() {
            Some(library) => library.list([size]).unwrap_or_default(),
            None => Listing::default(),
        };
        match listing.games.iter().find(|game| game.is_daily_of(seed)) {
            Some(begun) => self.apply(Command::Resume(begun.id())),
            None => self.begin(Game::new(size, seed), OldGame::Paused),
        }
    }

    /// Replaces the game in play with a new one. If the new one could not be made, nothing changes.
    fn begin(&mut self, game: Result<Game, BoardError>, old_game: OldGame) -> Event {
        let game = match game {
            Ok(game) => game,
            Err(error) => return Event::BadBoard(error),
        };
        let current = &mut self.current;
        let is_given_up = old_game == OldGame::GivenUp;
        self.bests.record_score(&current.game);
        current
            .autosave
            .leave(&current.game, is_given_up, &mut self.notices);
        current.autosave.begin(&game, &mut self.notices);
        current.daily = self
            .bests
            .compare_with_library(&game, &current.autosave, None);
        current.game = game;
        Event::Started
    }

    /// Replaces the game in play with a stored one, unless they are the same game.
    fn resume(&mut self, id: GameId) -> Result<(), Error> {
        // The stored game gets an autosave of its own, so a failure leaves the game in play alone.
        let mut autosave = self.current.autosave.for_another_game();
        let mut listing = match autosave.library() {
            Some(library) => library.games()?,
            None => Listing::default(),
        };
        let Some(stored) = listing.games.iter().find(|game| game.id() == id) else {
            return Err(Error::Failed("that game is no longer stored".into()));
        };
        if self.current.autosave.holds(&stored.file) {
            return Ok(());
        }
        let game = autosave.open(&stored.file, &mut self.notices)?;
        self.bests.record_score(&self.current.game);
        listing
            .games
            .retain(|stored| stored.size == game.board().size());
        let daily = self
            .bests
            .compare_with_library(&game, &autosave, Some(listing));
        self.sync_current_game();
        self.current = OpenGame {
            game,
            replay: None,
            autosave,
            daily,
        };
        Ok(())
    }

    fn sync_current_game(&mut self) {
        let OpenGame { game, autosave, .. } = &mut self.current;
        autosave.sync(game, &mut self.notices);
    }
}

impl Drop for OpenGame {
    fn drop(&mut self) {
        self.autosave.close(&self.game);
    }
}

impl std::fmt::Debug for Session {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut session = f.debug_struct("Session");
        session
            .field("position", self.position())
            .field("event", &self.event)
            .finish_non_exhaustive()
    }
}

/// Adds those of the coach's `warnings` that the player has not had yet. The coach repeats a
/// warning for as long as its cause lasts.
fn add_once(notices: &mut Vec<String>, warnings: &[String]) {
    for warning in warnings {
        if !notices.contains(warning) {
            notices.push(warning.clone());
        }
    }
}

/// Marks `game` as assisted, and returns the board to give help with. A game that is over is not
/// marked, because help can no longer change its result.
fn assist(game: &mut Game) -> &Board {
    if !game.board().is_over() {
        game.mark_assisted();
    }
    game.board()
}

/// Takes a replay to the position after `moves` moves. A single step forward is reported as a
/// move, so that a front-end can animate it.
fn seek(game: &Game, shown: &mut Position, moves: usize) -> Event {
    if moves == shown.moves() + 1 {
        let next = game.history().get(shown.moves());
        if let Some(turn) = next.and_then(|&direction| shown.play(direction)) {
            return Event::Moved(turn);
        }
    }
    *shown = game.position_after(moves);
    Event::Jumped
}
