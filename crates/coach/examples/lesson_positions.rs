//! Finds positions for the course in seeded, simulated games, and prints them as lines for
//! `src/coach/lessons.txt`. Run it as `cargo xtask lessons [LESSON...]`.
//!
//! Its margins are wider than those that `tests/course.rs` demands, so that a small change to the
//! risks does not spoil every position. It cannot tell whether a position is convincing, so read
//! each one with the reason that is printed above it.

use std::sync::atomic::AtomicBool;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_coach::Lesson;
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Assessment, Cause, Effort, Idea, Level, Reason, Solver, risk_gap};

/// This many positions are printed for a quiz, so that the weaker ones can be left out.
const QUIZ_POSITIONS: usize = 40;
const EXCEPTIONS: usize = 10;
const CHALLENGE_BOARDS: usize = 6;
/// Every wrong move is at least this far from the right one. A mistake needs only 0.1.
const LEAST_GAP: f64 = 0.18;
/// The right move leaves at most this risk, as a hopeless board convinces nobody.
const MOST_RISK: f64 = 0.6;
/// A challenge starts at most this many moves before its game made the tile.
const MOST_CHALLENGE_MOVES: usize = 120;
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
            search(lesson, CHALLENGE_BOARDS, |seed| {
                challenge_in_game(lesson, seed)
            });
            continue;
        };
        search(lesson, QUIZ_POSITIONS, |seed| {
            quiz_in_game(lesson, seed, false)
        });
        if idea == Idea::FourthDirection {
            search(lesson, EXCEPTIONS, |seed| quiz_in_game(lesson, seed, true));
        }
    }
}

/// Prints the first `wanted` lines that `line_in_game` gives for the seeds of the lesson's games.
fn search(lesson: Lesson, wanted: usize, line_in_game: impl Fn(u64) -> Option<String> + Sync) {
    const BATCH: u64 = 8;
    let batch = |first: u64| -> Vec<String> {
        let games = (first..first + BATCH).into_par_iter();
        games
            .filter_map(|game| line_in_game((lesson.number() as u64) << 32 | game))
            .collect()
    };
    let lines = (0..MOST_GAMES).step_by(BATCH as usize).flat_map(batch);
    lines.take(wanted).for_each(|line| println!("{line}"));
}

/// Returns the boards of one game at `level`, until it is lost or makes `goal_tile`.
fn game(level: Level, goal_tile: u64, seed: u64) -> Vec<Board> {
    let mut solver = Solver::new(Effort::Quick).with_level(level);
    let mut position = Position::new(4, seed).expect("4 is a size");
    let mut boards = Vec::new();
    while position.board().top_tile() < goal_tile
        && let Some(direction) = solver.play(position.board(), seed, position.moves(), &NEVER)
    {
        position.play(direction);
        boards.push(*position.board());
    }
    boards
}

/// Returns the line for one board of a game, if any board of it suits the quiz.
fn quiz_in_game(lesson: Lesson, seed: u64, is_exception: bool) -> Option<String> {
    // A beginner's boards are too disordered to teach from, so the next level plays.
    let level = match lesson.level() {
        Level::Beginner => Level::Casual,
        _ => Level::Good,
    };
    let suits_stage =
        |board: &Board| (lesson.goal_tile() / 8..lesson.goal_tile()).contains(&board.top_tile());
    // Rollouts take time, so they come last.
    let may_show_idea = |board: &Board| {
        let mut moves = board.legal_moves();
        moves.any(|right| wrong_move(lesson, board, right, is_exception).is_some())
    };
    (game(level, lesson.goal_tile(), seed).into_iter())
        .filter(suits_stage)
        .filter(|board| board.legal_moves().count() >= least_legal_moves(lesson))
        .filter(may_show_idea)
        .find_map(|board| quiz_line(lesson, &board, is_exception))
}

/// The plainest boards for some ideas have only two legal moves, and a coin would pass those.
fn least_legal_moves(lesson: Lesson) -> usize {
    match lesson.idea() {
        Some(Idea::Corner | Idea::LastCell | Idea::Edge) => 3,
        _ => 2,
    }
}

/// Returns the line for `board`, if exactly one move is right there, and for the lesson's reason.
fn quiz_line(lesson: Lesson, board: &Board, is_exception: bool) -> Option<String> {
    let mut solver = Solver::new(Effort::Quick).with_level(lesson.level());
    let assessment = Assessment::of(&mut solver, board, &NEVER)?;
    let right = assessment.advice();
    let wrong = wrong_move(lesson, board, right, is_exception)?;
    let risks = Vec::from_iter(assessment.analysis().risks().map(|(_, risk)| risk));
    if risk_gap(risks[1], risks[0]) < LEAST_GAP || risks[0] > MOST_RISK {
        return None;
    }
    let hint_at = |level| {
        Solver::new(Effort::Quick)
            .with_level(level)
            .best_move(board)
    };
    if [Level::Beginner, Level::Casual, Level::Good].map(hint_at) != [Some(right); 3] {
        return None;
    }
    let reason = Reason::of(board, wrong, right);
    let exception = if is_exception { " | exception" } else { "" };
    Some(format!(
        "# {reason}\n{} | {board} | {right} | {wrong}{exception}",
        lesson.name()
    ))
}

/// Returns a move that goes against the lesson's idea where `right` follows it. Each other move
/// must do the same, or plainly pull the large tiles out of place.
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
    let empty_after = |direction: Direction| board.slide(direction).board.empty_cells().count();
    let mut found = None;
    for wrong in board.legal_moves().filter(|&it| it != right) {
        let reason = Reason::of(board, wrong, right);
        let is_plain = matches!(reason.idea(), Some(Idea::Corner | Idea::Edge));
        let is_on_idea = reason.idea() == lesson.idea();
        let is_lessons = match lesson.idea() {
            // The fourth direction must tempt, by merging something.
            _ if is_exception => {
                is_plain && reason.is_fourth_direction(wrong) && board.slide(wrong).gained >= 16
            }
            // A learner must be able to see what the lesson's text speaks of.
            Some(Idea::FourthDirection) => is_on_idea && reason.cause() == Cause::Merge,
            Some(Idea::Room) => is_on_idea && empty_after(right) > empty_after(wrong),
            _ => is_on_idea,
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

/// Returns the line for the earliest board of a game that suits the challenge, as that board leaves
/// the most to play. The solver plays the game, because a simulated player seldom makes 8192.
fn challenge_in_game(lesson: Lesson, seed: u64) -> Option<String> {
    let mut boards = game(Level::Solver, lesson.goal_tile(), seed);
    boards.pop();
    let last_boards = &boards[boards.len().saturating_sub(MOST_CHALLENGE_MOVES)..];
    (last_boards.iter().step_by(2)).find_map(|board| challenge_line(lesson, board))
}

/// Returns the line for `board`, if the stage's players make the tile from it about half the time,
/// and random keys hardly ever.
fn challenge_line(lesson: Lesson, board: &Board) -> Option<String> {
    if !has_corner(board) {
        return None;
    }
    let mut solver = Solver::new(Effort::Quick).with_level(lesson.level());
    let mut stage = |it: &Position, seed: u64| solver.play(it.board(), seed, it.moves(), &NEVER);
    // A few tries rule out most boards.
    if !(0.3..=0.7).contains(&share_passed(lesson, board, 0..30, &mut stage)) {
        return None;
    }
    let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut keys = |_: &Position, _: u64| Some(Direction::ALL[random.random_range(0..4)]);
    let by_chance = share_passed(lesson, board, 1000..2000, &mut keys);
    if by_chance > 0.02 {
        return None;
    }
    let by_stage = share_passed(lesson, board, 1000..1400, &mut stage);
    if !(0.35..=0.65).contains(&by_stage) {
        return None;
    }
    let shares = format!("The stage's players pass {by_stage:.2}, and random keys {by_chance:.2}.");
    Some(format!("# {shares}\n{} | {board}", lesson.name()))
}

/// Returns the share of tries, one for each seed, in which `choose` makes the lesson's tile.
fn share_passed(
    lesson: Lesson,
    board: &Board,
    seeds: std::ops::Range<u64>,
    choose: &mut impl FnMut(&Position, u64) -> Option<Direction>,
) -> f64 {
    let tries = seeds.end - seeds.start;
    let is_passed = |&seed: &u64| {
        let mut position = Position::from_board(*board, seed).expect("a game reached the board");
        while position.board().top_tile() < lesson.goal_tile() && !position.board().is_over() {
            choose(&position, seed).map(|direction| position.play(direction));
        }
        position.board().top_tile() >= lesson.goal_tile()
    };
    seeds.filter(is_passed).count() as f64 / tries as f64
}
