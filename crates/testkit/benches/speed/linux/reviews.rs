//! Measures the CPU time of a first review, with the choice of level that comes before it.

use std::sync::atomic::AtomicBool;

use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Effort, Level, Reviewer, Skill, Solver};

use super::{Target, cpu_milliseconds, report};

/// A game stops after this many moves.
const MOVES: usize = 1000;
/// A strong game is calm for its first thousand moves, so the solver's starts after this many.
const MOVES_BEFORE_HARD_STRETCH: usize = 6450;

type Moves = Vec<(Board, Direction)>;

pub(super) fn run() {
    for level in [Level::Beginner, Level::Casual, Level::Good] {
        let game = |seed: u64| autoplay(level, &mut Position::new(4, seed).unwrap(), seed, MOVES);
        measure(level.name(), level, &Vec::from_iter((0..5).map(game)));
    }
    measure(
        "careless",
        Level::Beginner,
        &Vec::from_iter((0..10).map(careless)),
    );

    let mut game = Position::new(4, 1).unwrap();
    autoplay(Level::Solver, &mut game, 1, MOVES_BEFORE_HARD_STRETCH);
    let hard_stretch = autoplay(Level::Solver, &mut game, 1, MOVES);
    measure("solver", Level::Solver, &[hard_stretch]);
}

fn measure(kind: &str, level: Level, games: &[Moves]) {
    let milliseconds = cpu_milliseconds(|| {
        for moves in games {
            std::hint::black_box((Skill::of(moves), Reviewer::new(level).review_moves(moves)));
        }
    });
    // Milliseconds for one move are seconds for a thousand.
    let seconds = milliseconds / games.iter().map(Vec::len).sum::<usize>() as f64;
    let what = format!("review of 1,000 {kind} moves");
    report(&what, seconds, "s", Target::AtMost(2.0));
}

fn autoplay(level: Level, game: &mut Position, seed: u64, moves: usize) -> Moves {
    let mut solver = Solver::new(Effort::Quick).with_level(level);
    let never = AtomicBool::new(false);
    let turn = |_| game.play(solver.play(game.board(), seed, game.moves(), &never)?);
    let turns = (0..moves).map_while(turn);
    turns.map(|turn| (turn.before, turn.direction)).collect()
}

/// Returns the moves of a player who goes round the four directions.
fn careless(seed: u64) -> Moves {
    let mut game = Position::new(4, seed).unwrap();
    let keys = Direction::ALL.into_iter().cycle().take(MOVES);
    let turns = keys.filter_map(|direction| game.play(direction));
    turns.map(|turn| (turn.before, turn.direction)).collect()
}
