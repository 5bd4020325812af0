//! The solver's work for the pages. It is done on other threads, and taken in as it comes.

use std::time::{Duration, Instant};

use twenty48_app::{Library, Outcome, View};
use twenty48_core::{Board, Direction, Game};
use twenty48_solver::{Analysis, Effort, Habit, Level, Review, Skill, Solver, Verdict};
use twenty48_solver::{moves_of, review_at};

use crate::job::{Job, Waker};

/// How often a page takes in new verdicts.
const FILL_IN: Duration = Duration::from_millis(80);
/// The habit and the drill come from this many games, and from this many of the last moves of each.
const RECENT: (usize, usize) = (10, 2000);
/// A move with no more risk than this above the least is as good as the best.
const AS_GOOD: f64 = 0.025;

pub(crate) type Moves = Vec<(Board, Direction)>;

pub(crate) fn is_barely_begun(outcome: &Outcome) -> bool {
    outcome.moves < 50 && !outcome.over
}

pub(crate) fn is_as_good(analysis: &Analysis, direction: Direction) -> bool {
    let least = analysis.risks().next().map_or(0.0, |(_, risk)| risk);
    analysis.best() == Some(direction)
        || analysis
            .risk(direction)
            .is_some_and(|risk| risk <= least + AS_GOOD && risk < 1.0)
}

/// The player's games of one size, for another thread to load.
#[derive(Clone)]
pub(crate) struct Recent {
    library: Option<Library>,
    size: usize,
}

impl Recent {
    pub(crate) fn of(view: &View<'_>) -> Self {
        Self {
            library: view.library.cloned(),
            size: view.game.board().size(),
        }
    }

    /// The latest first.
    fn games(&self) -> impl Iterator<Item = Game> {
        let listing = self
            .library
            .as_ref()
            .and_then(|library| library.games().ok());
        let stored = listing.unwrap_or_default().games.into_iter();
        let counted = stored
            .filter(|it| it.size == self.size && !it.set_board && !is_barely_begun(&it.outcome));
        counted.filter_map(|game| self.library.as_ref()?.load(&game).ok())
    }

    /// Those to learn from, after `first`, which may be one of them.
    pub(crate) fn to_study(&self, first: Option<Game>) -> Vec<Moves> {
        let others = self.games().filter(|game| Some(game) != first.as_ref());
        let last_moves = |game: Game| {
            let mut moves = moves_of(&game);
            moves.split_off(moves.len().saturating_sub(RECENT.1))
        };
        first
            .iter()
            .cloned()
            .chain(others)
            .take(RECENT.0)
            .map(last_moves)
            .collect()
    }

    /// Of each recent game that the player took far enough alone.
    pub(crate) fn accuracies(&self) -> Vec<f64> {
        let games = self
            .games()
            .take(2 * RECENT.0)
            .filter(|game| !is_barely_begun(&game.unassisted().into()));
        games
            .map(|game| Skill::of(&own_moves(&game)).accuracy)
            .collect()
    }

    /// The level of `current` and the last few games together.
    pub(crate) fn level(&self, current: &Game) -> Level {
        let others = self
            .games()
            .filter(|game| game.seed() != current.seed())
            .take(RECENT.0 / 2);
        let moves: Moves = others
            .flat_map(|game| own_moves(&game))
            .chain(own_moves(current))
            .collect();
        if moves.is_empty() {
            Level::Casual
        } else {
            Skill::of(&moves).level
        }
    }
}

/// Up to the first help, after which the solver may have played.
fn own_moves(game: &Game) -> Moves {
    let mut moves = moves_of(game);
    moves.truncate(game.unassisted().moves());
    moves
}

/// What each move of one board risks.
pub(crate) struct Opinion {
    pub(crate) board: Board,
    job: Job<Analysis>,
    analysis: Option<Analysis>,
}

impl Opinion {
    pub(crate) fn ask(
        waker: &Waker,
        board: Board,
        effort: Effort,
        level: impl FnOnce() -> Level + Send + 'static,
    ) -> Self {
        let job = Job::start(waker, move |cancel, answer| {
            _ = answer.send(
                Solver::new(effort)
                    .with_level(level())
                    .analyse_until(&board, cancel),
            );
        });
        Self {
            board,
            job,
            analysis: None,
        }
    }

    /// Once it has come.
    pub(crate) fn analysis(&mut self) -> Option<&Analysis> {
        self.analysis = self.analysis.take().or_else(|| self.job.results().next());
        self.analysis.as_ref()
    }
}

/// Reviews of some games, which fill in one game after another.
pub(crate) struct Study {
    job: Job<Found>,
    pub(crate) games: Vec<Studied>,
    pub(crate) is_done: bool,
}

pub(crate) struct Studied {
    pub(crate) accuracy: f64,
    pub(crate) verdicts: Vec<Option<Verdict>>,
    /// What the verdicts so far add up to.
    pub(crate) review: Review,
}

enum Found {
    Game { moves: usize, accuracy: f64 },
    Verdict(Box<Verdict>),
    End,
}

impl Study {
    /// With no `level`, each game is judged at its own.
    pub(crate) fn start(
        waker: &Waker,
        effort: Effort,
        level: Option<Level>,
        games: impl FnOnce() -> Vec<Moves> + Send + 'static,
    ) -> Self {
        let job = Job::start(waker, move |cancel, found| {
            for moves in games() {
                let Skill {
                    accuracy,
                    level: own,
                    ..
                } = Skill::of(&moves);
                if found
                    .send(Found::Game {
                        moves: moves.len(),
                        accuracy,
                    })
                    .is_err()
                {
                    return;
                }
                let hand_over =
                    |verdict: &Verdict| _ = found.send(Found::Verdict(verdict.clone().into()));
                review_at(level.unwrap_or(own), &moves, effort, cancel, hand_over);
            }
            _ = found.send(Found::End);
        });
        Self {
            job,
            games: Vec::new(),
            is_done: false,
        }
    }

    pub(crate) fn due(&self, now: Instant) -> Option<Instant> {
        (!self.is_done).then_some(now + FILL_IN)
    }

    pub(crate) fn take_in(&mut self) {
        let under_way = self.games.len().saturating_sub(1);
        for found in self.job.results() {
            match (found, self.games.last_mut()) {
                (Found::Game { moves, accuracy }, _) => {
                    self.games.push(Studied {
                        accuracy,
                        verdicts: vec![None; moves],
                        review: Review::of(&[]),
                    });
                }
                (Found::Verdict(verdict), Some(game)) => {
                    let index = verdict.number - 1;
                    game.verdicts[index] = Some(*verdict);
                }
                _ => self.is_done = true,
            }
        }
        self.games
            .iter_mut()
            .skip(under_way)
            .for_each(|game| game.review = Review::of(&game.verdicts));
    }

    pub(crate) fn habit(&self) -> Option<Habit> {
        Habit::across(self.games.iter().map(|game| &game.review))
    }
}
