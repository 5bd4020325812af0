//! The one loop, and what each command does.

use std::io;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use twenty48_core::{Board, BoardError, Game, Position};
use twenty48_solver::{Effort, Level, Solver};

use crate::bests::{Daily, PersonalBests};
use crate::storage::{Autosave, Date, GameId, Listing};
use crate::{Command, Error, Event, Input, Renderer, View, printable};

/// How often a long [`Command::Auto`] is written as it goes.
const AUTO_SAVES: Duration = Duration::from_millis(250);

/// A sitting at the game: one game after another, or a replay.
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
    /// What was left for practice, and waits for [`Command::Return`].
    set_aside: Vec<OpenGame>,
    event: Event,
    just_won: bool,
    bests: PersonalBests,
    pub(crate) notices: Vec<String>,
    effort: Effort,
    level: Option<Level>,
    solver: Solver,
}

/// A game that is open for play or for a replay, with its file.
struct OpenGame {
    game: Game,
    /// In a replay, the position shown.
    replay: Option<Position>,
    autosave: Autosave,
    daily: Option<Daily>,
}

impl Session {
    /// A session in memory: it reads and writes no file.
    pub fn new(game: Game) -> Self {
        Self::saved_by(
            Autosave::new(None, false),
            game,
            Event::Started,
            Vec::new(),
            None,
        )
    }

    /// As [`new`](Self::new), but as a replay of `game` from its start.
    pub fn replay(game: Game) -> Self {
        Self::new(game).replaying()
    }

    /// Sets how hard the solver thinks.
    #[must_use]
    pub fn with_effort(mut self, effort: Effort) -> Self {
        self.solver = Solver::new(effort).with_level(self.level.unwrap_or_default());
        Self { effort, ..self }
    }

    /// Sets who is assumed to play on: for hints, for risks, and in [`Command::Auto`].
    #[must_use]
    pub fn with_level(self, level: Option<Level>) -> Self {
        let effort = self.effort;
        Self { level, ..self }.with_effort(effort)
    }

    pub(crate) fn saved_by(
        autosave: Autosave,
        game: Game,
        event: Event,
        notices: Vec<String>,
        known: Option<Listing>,
    ) -> Self {
        let (mut bests, effort) = (PersonalBests::default(), Effort::default());
        let daily = bests.take_up(&game, &autosave, known);
        let current = OpenGame {
            game,
            replay: None,
            autosave,
            daily,
        };
        let solver = Solver::new(effort);
        Self {
            current,
            set_aside: Vec::new(),
            event,
            just_won: false,
            bests,
            notices,
            effort,
            level: None,
            solver,
        }
    }

    pub(crate) fn replaying(mut self) -> Self {
        (self.current.replay, self.current.daily) =
            (Some(self.current.game.position_after(0)), None);
        self
    }

    /// Render, read a command, [`step`](Self::step); until the player quits.
    pub fn run(&mut self, frontend: &mut (impl Renderer + Input)) -> io::Result<()> {
        let mut play = || loop {
            let view = self.view();
            frontend.render(&view)?;
            let Some(command) = frontend.read(&view)? else {
                return Ok(());
            };
            self.step(command);
        };
        let played = play();
        while self.step(Command::Return) == &Event::Returned {}
        self.current
            .autosave
            .sync(&self.current.game, &mut self.notices);
        played
    }

    /// Applies a command, saves the game if it is being saved, and tells what happened.
    pub fn step(&mut self, command: Command) -> &Event {
        let had_won = self.position().board().is_won();
        self.event = self.apply(command);
        let OpenGame {
            game,
            autosave,
            daily,
            ..
        } = &mut self.current;
        let played = matches!(
            self.event,
            Event::Moved(_) | Event::Redone(_) | Event::Autoplayed(1..)
        );
        // The cheap tests come first, as a bot on a pipe passes here a million times a second.
        if played && (autosave.path().is_some() || daily.is_some()) && game.board().is_over() {
            autosave.sync(game, &mut self.notices);
            self.bests.finish(game, *daily);
        } else {
            autosave.save(game, &mut self.notices);
        }
        self.just_won =
            (played || self.event == Event::Jumped) && !had_won && self.position().board().is_won();
        &self.event
    }

    /// The state of things, also once the loop has ended.
    pub fn view(&self) -> View<'_> {
        let OpenGame {
            game,
            replay,
            autosave,
            daily,
        } = &self.current;
        let best_of_others = self.bests.best(game);
        View {
            game,
            position: self.position(),
            event: &self.event,
            just_won: self.just_won,
            replay: replay.is_some(),
            practice: !self.set_aside.is_empty(),
            best: best_of_others.max(own_score(
                self.set_aside.first().map_or(game, |it| &it.game),
            )),
            best_of_others,
            daily: *daily,
            share: self.bests.share.as_deref(),
            saving: &autosave.saving,
            library: self
                .set_aside
                .first()
                .map_or(autosave, |it| &it.autosave)
                .library(),
            notices: &self.notices,
            effort: self.effort,
            level: self.level,
        }
    }

    fn position(&self) -> &Position {
        self.current
            .replay
            .as_ref()
            .unwrap_or(self.current.game.position())
    }

    fn apply(&mut self, command: Command) -> Event {
        let game = &mut self.current.game;
        match (command, &mut self.current.replay) {
            (Command::Practise(board), _) => self.practise(board),
            (Command::Return, _) => self.set_aside.pop().map_or(Event::Unchanged, |current| {
                self.replace(current);
                Event::Returned
            }),
            (Command::Seek(moves), Some(shown)) => seek(game, shown, moves),
            (Command::Seek(_) | Command::Save, None) | (_, Some(_)) => Event::Unchanged,
            (Command::Move(way), _) => game.play(way).map_or(Event::Blocked(way), Event::Moved),
            (Command::AutoMove(way), _) => {
                game.autoplay(way).map_or(Event::Blocked(way), Event::Moved)
            }
            (Command::Undo, _) => game.undo().map_or(Event::NothingToUndo, Event::Undone),
            (Command::Redo, _) => game.redo().map_or(Event::NothingToRedo, Event::Redone),
            (Command::New(seed), _) => {
                let new = Game::new(game.board().size(), seed.unwrap_or_else(fresh_seed));
                self.begin(new, true)
            }
            (Command::NewOfSize(size), _) => self.begin(Game::new(size, fresh_seed()), false),
            (Command::Daily(size), _) => self.daily(size),
            (Command::SetBoard(board), _) => {
                let new = Game::from_board(board, game.seed());
                self.begin(new, false)
            }
            (Command::SetBoardAndSeed(board, seed), _) => {
                self.begin(Game::from_board(board, seed), false)
            }
            (Command::Resume(id), _) => self.resume(id).unwrap_or_else(|error| {
                self.notices.push(printable(&error.to_string()));
                Event::Unchanged
            }),
            (Command::Peek(way), _) => Event::Peeked(way, helped(game).slide(way)),
            (Command::Hint, _) => Event::Hinted(self.solver.best_move(helped(game))),
            (Command::Analyse, _) => Event::Analysed(self.solver.analyse(helped(game))),
            (Command::Auto(moves), _) => Event::Autoplayed(self.autoplay(moves)),
            (Command::Assist, _) => {
                helped(game);
                Event::Unchanged
            }
        }
    }

    fn autoplay(&mut self, moves: u64) -> u64 {
        let (OpenGame { game, autosave, .. }, mut saved_at) = (&mut self.current, Instant::now());
        let mut play = || {
            if saved_at.elapsed() > AUTO_SAVES {
                autosave.save(game, &mut self.notices);
                saved_at = Instant::now();
            }
            let (seed, moves) = (game.seed(), game.position().moves());
            let way = self
                .solver
                .play(helped(game), seed, moves, &AtomicBool::new(false))?;
            game.autoplay(way)
        };
        (0..moves).map_while(|_| play()).count() as u64
    }

    fn daily(&mut self, size: usize) -> Event {
        let seed = Date::now().daily_seed();
        let listing = self
            .current
            .autosave
            .library()
            .and_then(|library| library.list([size]).ok());
        match listing
            .unwrap_or_default()
            .games
            .iter()
            .find(|game| game.is_daily_of(seed))
        {
            Some(begun) => self.apply(Command::Resume(begun.id())),
            None => self.begin(Game::new(size, seed), false),
        }
    }

    /// If the game in play is `given_up`, it does not resume by itself.
    fn begin(&mut self, game: Result<Game, BoardError>, given_up: bool) -> Event {
        let (current, game) = match game {
            Ok(game) => (&mut self.current, game),
            Err(error) => return Event::BadBoard(error),
        };
        self.bests.count(&current.game);
        current
            .autosave
            .leave(&current.game, given_up, &mut self.notices);
        current.autosave.begin(&game, &mut self.notices);
        (current.daily, current.game) = (self.bests.take_up(&game, &current.autosave, None), game);
        Event::Started
    }

    fn practise(&mut self, board: Board) -> Event {
        let game = match Game::from_board(board, fresh_seed()) {
            Ok(game) => game,
            Err(error) => return Event::BadBoard(error),
        };
        let practice = OpenGame {
            game,
            replay: None,
            autosave: Autosave::new(None, false),
            daily: None,
        };
        self.set_aside
            .push(std::mem::replace(&mut self.current, practice));
        Event::Started
    }

    fn resume(&mut self, id: GameId) -> Result<Event, Error> {
        let mut autosave = self.current.autosave.beside();
        let listing = autosave
            .library()
            .map(|library| library.games())
            .transpose()?;
        let mut listing = listing.unwrap_or_default();
        let stored = listing.games.iter().find(|game| game.id() == id);
        let file = stored
            .ok_or_else(|| Error::Failed("that game is no longer stored".into()))?
            .file
            .clone();
        if !self.current.autosave.holds(&file) {
            let game = autosave.open(&file, &mut self.notices)?;
            self.bests.count(&self.current.game);
            listing
                .games
                .retain(|stored| stored.size == game.board().size());
            let daily = self.bests.take_up(&game, &autosave, Some(listing));
            self.replace(OpenGame {
                game,
                replay: None,
                autosave,
                daily,
            });
        }
        Ok(Event::Resumed)
    }

    fn replace(&mut self, current: OpenGame) {
        self.current
            .autosave
            .sync(&self.current.game, &mut self.notices);
        self.current = current;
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

/// A random seed. It has only 32 bits, so that it is short enough to show and to pass on.
pub fn fresh_seed() -> u64 {
    use rand::{TryRng, rngs::SysRng};
    SysRng
        .try_next_u32()
        .expect("the system has a source of randomness")
        .into()
}

/// With what the player had reached before an undo.
fn own_score(game: &Game) -> u64 {
    if game.set_board().is_some() {
        0
    } else {
        game.position().score().max(game.unassisted().score())
    }
}

/// The board to give help with. Once a game is over no help is possible, so its mark stays.
fn helped(game: &mut Game) -> &Board {
    if !game.board().is_over() {
        game.mark_assisted();
    }
    game.board()
}

fn seek(game: &Game, shown: &mut Position, moves: usize) -> Event {
    let next = game
        .history()
        .get(shown.moves())
        .filter(|_| moves == shown.moves() + 1);
    next.and_then(|&direction| shown.play(direction))
        .map(Event::Moved)
        .unwrap_or_else(|| {
            *shown = game.position_after(moves);
            Event::Jumped
        })
}
