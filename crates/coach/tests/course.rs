//! Checks every position of the course against the coach.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_coach::{Lesson, RightAndWrong};
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Assessment, Effort, Idea, Level, Reason, Solver, risk_gap};

/// A mistake needs a gap of 0.1, and the noise in a gap is about 0.03.
const WIDE_GAP: f64 = 0.17;

static NEVER: AtomicBool = AtomicBool::new(false);

fn quizzes() -> impl Iterator<Item = Lesson> {
    Lesson::all().filter(|lesson| lesson.idea().is_some())
}

fn solver_of(lesson: Lesson) -> Solver {
    Solver::new(Effort::Quick).with_level(lesson.level())
}

/// Returns the share of 300 tries in which `choose` makes the lesson's tile. The tries use other
/// seeds than the search that found the boards.
fn share_passed(
    lesson: Lesson,
    board: Board,
    mut choose: impl FnMut(&Position, u64) -> Direction,
) -> f64 {
    let is_passed = |&seed: &u64| {
        let mut position = Position::from_board(board, seed).unwrap();
        while position.board().top_tile() < lesson.goal_tile() && !position.board().is_over() {
            position.play(choose(&position, seed));
        }
        position.board().top_tile() >= lesson.goal_tile()
    };
    (5000..5300).filter(is_passed).count() as f64 / 300.0
}

#[test]
fn each_stage_has_two_to_four_quizzes_and_ends_in_a_challenge() {
    let lessons = Vec::from_iter(Lesson::all());
    let stages = Vec::from_iter(lessons.chunk_by(|a, b| a.goal_tile() == b.goal_tile()));
    let goals = Vec::from_iter(stages.iter().map(|stage| stage[0].goal_tile()));
    assert_eq!(goals, [512, 2048, 8192]);
    for stage in stages {
        let (last, quizzes) = stage.split_last().unwrap();
        assert_eq!(last.kind(), "challenge");
        assert!((2..=4).contains(&quizzes.len()) && quizzes.iter().all(|it| it.kind() == "quiz"));
    }
    for lesson in lessons {
        assert!(lesson.text().matches('.').count() <= 3, "{}", lesson.name());
    }
}

#[test]
fn each_quiz_has_an_example_and_fifteen_other_boards() {
    for lesson in quizzes() {
        let positions = lesson.positions();
        let boards: HashSet<Board> = positions.iter().map(|it| it.board).collect();
        assert!(
            boards.len() == positions.len() && boards.len() > 15,
            "{}",
            lesson.name()
        );
        assert!(!positions[0].is_exception);
        let exceptions = positions.iter().filter(|it| it.is_exception).count();
        assert_eq!(
            exceptions >= 4,
            lesson.idea() == Some(Idea::FourthDirection)
        );
    }
}

#[test]
fn the_coach_gives_each_answer_by_a_wide_margin_and_for_the_lessons_reason() {
    for lesson in quizzes() {
        let mut solver = solver_of(lesson);
        for position in lesson.positions() {
            let board = position.board;
            let RightAndWrong { right, wrong } = position.moves.unwrap();
            let assessment = Assessment::of(&mut solver, &board, &NEVER).unwrap();
            assert_eq!(assessment.advice(), right, "{board}");
            let risk = |direction| assessment.analysis().risk(direction).unwrap();
            for other in board.legal_moves().filter(|&it| it != right) {
                assert!(risk_gap(risk(other), risk(right)) >= WIDE_GAP, "{board}");
            }
            let reason = assessment.mistake(1, wrong).unwrap().reason;
            assert_eq!(reason, Reason::of(&board, wrong, right));
            if position.is_exception {
                assert!(reason.is_fourth_direction(wrong), "{board}");
            } else {
                assert_eq!(reason.idea(), lesson.idea(), "{board}: {reason}");
            }
        }
    }
}

#[test]
fn the_answer_is_the_hint_at_every_level_for_people() {
    for level in [Level::Beginner, Level::Casual, Level::Good] {
        let mut solver = Solver::new(Effort::Quick).with_level(level);
        for position in quizzes().flat_map(Lesson::positions) {
            let board = position.board;
            let right = position.moves.unwrap().right;
            assert_eq!(solver.best_move(&board), Some(right), "{level}: {board}");
        }
    }
}

/// With two legal moves on every board, a coin would pass one try in five.
#[test]
fn most_boards_on_the_corner_the_last_cell_and_the_edge_offer_three_or_four_moves() {
    for name in ["corner", "last-cell", "edge"] {
        let positions = Lesson::named(name).unwrap().positions();
        let with_choice = (positions.iter()).filter(|it| it.board.legal_moves().count() >= 3);
        assert!(4 * with_choice.count() >= 3 * positions.len(), "{name}");
    }
}

#[test]
fn the_stages_players_pass_a_challenge_about_half_the_time_and_random_keys_hardly_ever() {
    for lesson in Lesson::all().filter(|lesson| lesson.idea().is_none()) {
        assert!(lesson.positions().len() >= 3);
        for board in lesson.positions().into_iter().map(|it| it.board) {
            assert_eq!(2 * board.top_tile(), lesson.goal_tile());
            let mut solver = solver_of(lesson);
            let by_stage = share_passed(lesson, board, |it, seed| {
                solver.play(it.board(), seed, it.moves(), &NEVER).unwrap()
            });
            assert!((0.3..=0.7).contains(&by_stage), "{board}: {by_stage}");

            let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
            let random_key = |_: &Position, _| Direction::ALL[random.random_range(0..4)];
            let by_chance = share_passed(lesson, board, random_key);
            assert!(by_chance <= 0.03, "{board}: {by_chance}");
        }
    }
}
