//! The one loop, and what each command does.

use std::io;

use twenty48_core::{Board, BoardError, Game, Position};
use twenty48_solver::{Effort, Solver};

use crate::start::fresh_seed;
use crate::storage::Keeper;
use crate::{Command, Event, Input, Renderer, View};

/// A sitting at the game: one game after another, or one replay.
pub struct Session {
    game: Game,
    /// In a replay, the position shown.
    replay: Option<Position>,
    event: Event,
    just_won: bool,
    keeper: Keeper,
    effort: Effort,
    solver: Solver,
}

impl Session {
    pub(crate) fn new(game: Game, event: Event, keeper: Keeper, effort: Effort) -> Self {
        let solver = Solver::new(effort);
        Self { game, replay: None, event, just_won: false, keeper, effort, solver }
    }

    pub(crate) fn replay(game: Game, keeper: Keeper) -> Self {
        let replay = Some(game.position_after(0));
        Self { replay, ..Self::new(game, Event::Started, keeper, Effort::default()) }
    }

    /// Render, read a command, apply it, store it; until the player quits.
    pub fn run(&mut self, frontend: &mut (impl Renderer + Input)) -> io::Result<()> {
        loop {
            let view = self.view();
            frontend.render(&view)?;
            let Some(command) = frontend.read(&view)? else { return Ok(()) };
            let had_won = view.position.board().is_won();
            self.event = self.apply(command);
            self.just_won = !had_won && self.event != Event::Started && self.board().is_won();
            self.keeper.save(&self.game);
        }
    }

    /// The state of things, also once the loop has ended.
    pub fn view(&self) -> View<'_> {
        View {
            game: &self.game,
            position: self.position(),
            event: &self.event,
            just_won: self.just_won,
            replay: self.replay.is_some(),
            best: self.keeper.best(&self.game),
            saving: &self.keeper.saving,
            notices: &self.keeper.notices,
            effort: self.effort,
        }
    }

    fn position(&self) -> &Position {
        self.replay.as_ref().unwrap_or(self.game.position())
    }

    fn board(&self) -> &Board {
        self.position().board()
    }

    fn apply(&mut self, command: Command) -> Event {
        let game = &mut self.game;
        match (command, &mut self.replay) {
            (Command::Seek(moves), Some(shown)) => seek(game, shown, moves),
            (Command::Seek(_), None) | (_, Some(_)) => Event::Unchanged,
            (Command::Move(way), _) => game.play(way).map_or(Event::Blocked(way), Event::Moved),
            (Command::Undo, _) => game.undo().map_or(Event::NothingToUndo, Event::Undone),
            (Command::Redo, _) => game.redo().map_or(Event::NothingToRedo, Event::Redone),
            (Command::New(seed), _) => {
                let new = Game::new(game.board().size(), seed.unwrap_or_else(fresh_seed));
                self.begin(new)
            }
            (Command::SetBoard(board), _) => {
                let new = Game::from_board(board, game.seed());
                self.begin(new)
            }
            (Command::Peek(way), _) => Event::Peeked(way, helped(game).slide(way)),
            (Command::Hint, _) => Event::Hinted(self.solver.best_move(helped(game))),
            (Command::Auto(moves), _) => {
                let mut play =
                    || self.solver.best_move(helped(game)).and_then(|way| game.play(way));
                Event::Autoplayed((0..moves).map_while(|_| play()).count() as u64)
            }
            (Command::Assist, _) => {
                helped(game);
                Event::Unchanged
            }
        }
    }

    fn begin(&mut self, game: Result<Game, BoardError>) -> Event {
        match game {
            Ok(game) => {
                self.keeper.switch(&self.game, &game);
                self.game = game;
                Event::Started
            }
            Err(error) => Event::BadBoard(error),
        }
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
    let next = game.history().get(shown.moves()).filter(|_| moves == shown.moves() + 1);
    next.and_then(|&direction| shown.play(direction)).map(Event::Moved).unwrap_or_else(|| {
        *shown = game.position_after(moves);
        Event::Jumped
    })
}
