//! Finds positions for the course in seeded games of simulated players, and prints them as lines for
//! `src/coach/lessons.txt`. Run it as `cargo xtask lessons [LESSON...]`.
//!
//! Its margins are wider than those that `tests/course.rs` demands, so that a small change to the
//! risks does not spoil every position. It cannot tell whether a position is convincing, so read
//! each one with the reason that is printed above it.

use std::sync::atomic::AtomicBool;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_app::coach::Lesson;
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Assessment, Cause, Effort, Idea, Level, Reason, Solver, risk_gap};

/// This many positions are printed for a quiz, so that the weaker ones can be left out.
const QUIZ_POSITIONS: usize = 26;
const EXCEPTIONS: usize = 10;
const CHALLENGE_BOARDS: usize = 6;
/// Every wrong move is at least this far from the right one. A mistake needs only 0.1.
const LEAST_GAP: f64 = 0.22;
/// The right move leaves at most this risk, as a hopeless board convinces nobody.
const MOST_RISK: f64 = 0.6;
/// The search gives up after this many games.
const MOST_GAMES: u64 = 20_000;

static NEVER: AtomicBool = AtomicBool::new(false);

fn main() {
    let named = |name: String| Lesson::named(&name).expect("there is no such lesson");
    let mut lessons: Vec<Lesson> = std::env::args().skip(1).map(named).collect();
    if lessons.is_empty() {
        lessons.extend(Lesson::all());
    }
    for lesson in lessons {
        let Some(idea) = lesson.idea() else {
            search(lesson, CHALLENGE_BOARDS, |board| {
                challenge_line(lesson, board)
            });
            continue;
        };
        search(lesson, QUIZ_POSITIONS, |board| {
            quiz_line(lesson, board, false)
        });
        if idea == Idea::FourthDirection {
            search(lesson, EXCEPTIONS, |board| quiz_line(lesson, board, true));
        }
    }
}

/// Prints the first `wanted` lines that `line_for` gives, and at most one from each game.
fn search(lesson: Lesson, wanted: usize, line_for: impl Fn(&Board) -> Option<String> + Sync) {
    const BATCH: u64 = 8;
    let line_in_game = |seed: u64| {
        let boards = game(lesson, (lesson.number() as u64) << 32 | seed);
        boards.iter().rev().find_map(&line_for)
    };
    let batch = |first: u64| -> Vec<String> {
        let seeds = (first..first + BATCH).into_par_iter();
        seeds.filter_map(line_in_game).collect()
    };
    let lines = (0..MOST_GAMES).step_by(BATCH as usize).flat_map(batch);
    lines.take(wanted).for_each(|line| println!("{line}"));
}

/// Returns the boards of one game that suit the lesson's stage.
fn game(lesson: Lesson, seed: u64) -> Vec<Board> {
    // A beginner's boards are too disordered to teach from, so the next level plays.
    let level = match lesson.level() {
        Level::Beginner => Level::Casual,
        _ => Level::Good,
    };
    let mut solver = Solver::new(Effort::Quick).with_level(level);
    let mut position = Position::new(4, seed).expect("4 is a size");
    let mut boards = Vec::new();
    while position.board().top_tile() < lesson.goal_tile()
        && let Some(direction) = solver.play(position.board(), seed, position.moves(), &NEVER)
    {
        position.play(direction);
        boards.push(*position.board());
    }
    boards.retain(|board| 4 * board.top_tile() >= lesson.goal_tile() && !board.is_over());
    if lesson.idea().is_some() {
        return boards;
    }
    // Each game offers a challenge one board, from which between 50 and 200 moves lead to the tile.
    let lacking = 100 + 2 * (seed % 150);
    let tile_sum = |board: &Board| board.cells().map(|(r, c)| board.tile(r, c)).sum::<u64>();
    let is_near = |board: &Board| tile_sum(board) + lacking >= lesson.goal_tile();
    boards.into_iter().find(is_near).into_iter().collect()
}

/// Returns the line for `board`, if exactly one move is right there, and for the lesson's reason.
fn quiz_line(lesson: Lesson, board: &Board, is_exception: bool) -> Option<String> {
    let wrong_move_against = |right: Direction| wrong_move(lesson, board, right, is_exception);
    // Rollouts are slow, so the reasons are looked at first.
    board.legal_moves().find_map(wrong_move_against)?;
    let mut solver = Solver::new(Effort::Quick).with_level(lesson.level());
    let assessment = Assessment::of(&mut solver, board, &NEVER)?;
    let right = assessment.advice();
    let wrong = wrong_move_against(right)?;
    let risks: Vec<f64> = assessment
        .analysis()
        .risks()
        .map(|(_, risk)| risk)
        .collect();
    if risk_gap(risks[1], risks[0]) < LEAST_GAP || risks[0] > MOST_RISK {
        return None;
    }
    let reason = Reason::of(board, wrong, right);
    let exception = if is_exception { " | exception" } else { "" };
    Some(format!(
        "# {reason}\n{} | {board} | {right} | {wrong}{exception}",
        lesson.name()
    ))
}

/// Returns a move that goes against the lesson's idea where `right` follows it. Each other move must
/// do the same, or plainly pull the large tiles out of place.
fn wrong_move(
    lesson: Lesson,
    board: &Board,
    right: Direction,
    is_exception: bool,
) -> Option<Direction> {
    let keeps_corner = Cause::Corner.allows(board, right) && has_corner(&board.slide(right).board);
    if !keeps_corner || (has_corner(board) == (lesson.idea() == Some(Idea::Recovery))) {
        return None;
    }
    let mut found = None;
    for wrong in board.legal_moves().filter(|&it| it != right) {
        let reason = Reason::of(board, wrong, right);
        let is_plain = matches!(reason.idea(), Some(Idea::Corner | Idea::Edge));
        let is_lessons = if is_exception {
            // The fourth direction must tempt, by merging something.
            is_plain && reason.is_fourth_direction(wrong) && board.slide(wrong).gained >= 16
        } else {
            reason.idea() == lesson.idea()
        };
        if is_lessons {
            found = found.or(Some(wrong));
        } else if !is_plain {
            return None;
        }
    }
    found
}

fn has_corner(board: &Board) -> bool {
    let corners = [(0, 0), (0, 3), (3, 0), (3, 3)];
    corners
        .iter()
        .any(|&(row, col)| board.tile(row, col) == board.top_tile())
}

/// Returns the line for `board`, if the stage's players make the tile from it about half the time,
/// and random keys hardly ever.
fn challenge_line(lesson: Lesson, board: &Board) -> Option<String> {
    const TRIES: u64 = 300;
    if !has_corner(board) {
        return None;
    }
    let share_passed = |choose: &mut dyn FnMut(&Position, u64) -> Option<Direction>| {
        let is_passed = |&seed: &u64| {
            let mut position =
                Position::from_board(*board, seed).expect("a game reached the board");
            while position.board().top_tile() < lesson.goal_tile() && !position.board().is_over() {
                choose(&position, seed).map(|direction| position.play(direction));
            }
            position.board().top_tile() >= lesson.goal_tile()
        };
        (1000..1000 + TRIES).filter(is_passed).count() as f64 / TRIES as f64
    };
    let mut solver = Solver::new(Effort::Quick).with_level(lesson.level());
    let by_stage = share_passed(&mut |it, seed| solver.play(it.board(), seed, it.moves(), &NEVER));
    if !(0.42..=0.58).contains(&by_stage) {
        return None;
    }
    let mut keys = Xoshiro256PlusPlus::seed_from_u64(0);
    let by_chance = share_passed(&mut |_, _| Some(Direction::ALL[keys.random_range(0..4)]));
    let shares =
        format!("# The stage's players pass {by_stage:.2}, and random keys {by_chance:.2}.");
    (by_chance <= 0.02).then(|| format!("{shares}\n{} | {board}", lesson.name()))
}
