//! Verdicts and habits.

mod common;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use common::{Moves, board, is_fatal, play, play_at};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Position};
use twenty48_solver::{Cause, Effort, Level, Review, Skill, Solver};
use twenty48_solver::{review, review_at, review_until};

fn judged(level: Level, moves: &[(Board, Direction)]) -> Review {
    review_at(level, moves, Effort::Quick, &AtomicBool::new(false), |_| {})
}

fn game_of(level: Level, seed: u64) -> Moves {
    play_at(level, &mut Position::new(4, seed).unwrap(), seed, 1500)
}

#[test]
fn the_solvers_own_game_has_no_mistakes() {
    let game = play(&mut Position::new(4, 3).unwrap(), Effort::Normal, 1000);
    let own = review(&game, Effort::Normal, || {});
    assert_eq!(
        (own.matched, own.mistakes, own.danger.len()),
        (1000, Vec::new(), 60)
    );

    // Another effort often prefers another move, but only a near-equal one.
    let other = review(&game, Effort::Quick, || {});
    assert!(other.matched < 990);
    assert_eq!(other.mistakes, []);
}

#[test]
fn the_level_and_the_accuracy_come_from_the_moves() {
    let levels = [Level::Casual, Level::Good, Level::Solver];
    let skills = levels.map(|level| Skill::of(&game_of(level, 2)));
    assert_eq!(skills.map(|skill| skill.level), levels);
    assert!(
        skills.is_sorted_by(|a, b| a.accuracy + 0.03 < b.accuracy),
        "{skills:?}"
    );
}

#[test]
fn a_board_has_one_risk_at_one_level() {
    for level in [Level::Casual, Level::Good, Level::Solver] {
        let mistakes = judged(level, &game_of(Level::Casual, 3)).mistakes;
        assert!(!mistakes.is_empty(), "{level}");
        for mistake in mistakes {
            let analysis = Solver::new(Effort::Normal)
                .with_level(level)
                .analyse(&mistake.board);
            let risks = [mistake.played, mistake.better].map(|way| analysis.risk(way).unwrap());
            assert_eq!(risks, [mistake.played_risk, mistake.better_risk]);
        }
    }
}

#[test]
fn an_episode_is_one_lesson_and_the_last_move_is_another() {
    let pull = (board("1024 256 128 32/2 8 4 16/0 0 0 2/0 0 0 0"), Down);
    let trap = (board("2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128"), Left);
    let lessons = judged(Level::Casual, &[pull, pull, pull, trap]).lessons;
    let mut causes: Vec<&str> = lessons.iter().map(|it| it.reason.cause().name()).collect();
    causes.sort();
    assert_eq!(causes, ["corner", "fatal"]);
}

#[test]
fn someone_who_keeps_lifting_the_corner_is_told_so() {
    let is_told = |&seed: &u64| {
        let (mut position, mut moves) = (Position::new(4, seed).unwrap(), Moves::new());
        while !position.board().is_over() {
            moves.extend(play_at(Level::Casual, &mut position, seed, 49));
            let board = *position.board();
            let top = board
                .cells()
                .max_by_key(|&(row, col)| board.rank(row, col))
                .unwrap();
            let lifts = |&way: &Direction| {
                board
                    .paths(way)
                    .iter()
                    .any(|it| it.from == top && it.to != top)
            };
            moves.extend(
                board
                    .legal_moves()
                    .find(lifts)
                    .and_then(|way| Some((position.play(way)?.before, way))),
            );
        }
        judged(Level::Casual, &moves)
            .habit
            .is_some_and(|habit| habit.cause == Cause::Corner)
    };
    assert!((0..10).filter(is_told).count() > 5);
}

#[test]
fn certain_death_with_a_way_out_is_never_bad_luck() {
    for text in [
        "8 4 2/32 8 0/1024 64 2",
        "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128",
        "2 4 8 16 2/4 64 128 256 4/8 32 16 64 2/512 4 2 1024 256/0 16 8 128 32",
    ] {
        let board = board(text);
        let fatal = board
            .legal_moves()
            .find(|&way| is_fatal(&board, way))
            .unwrap();
        for level in [Level::Casual, Level::Good, Level::Solver] {
            let review = judged(level, &[(board, fatal)]);
            let mistake = &review.mistakes[0];
            assert!(
                !review.ends_soundly && !is_fatal(&board, mistake.better),
                "{text}"
            );
            assert_eq!(
                (mistake.played_risk, mistake.reason.cause()),
                (1.0, Cause::Fatal)
            );
        }
    }
}

#[test]
fn a_sound_a_forced_and_an_illegal_move_are_no_mistakes() {
    let moves = [
        // Played on by quick effort, this loses less often than down.
        ("2 8 4 64/8 64 2 4/16 2 256 2/512 64 2 0", Right),
        ("2 4 8 16/4 8 16 32/8 16 32 64/0 0 0 0", Down),
        ("2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0", Up),
        ("2 4 8/4 8 16/8 16 32", Up),
    ];
    let moves = moves.map(|(text, direction)| (board(text), direction));
    assert_eq!(review(&moves, Effort::Normal, || {}).mistakes, []);
}

#[test]
fn the_solver_loses_to_bad_luck_where_a_casual_player_errs() {
    let start = board("2 8 4 64/8 64 2 4/16 2 256 2/512 64 2 0");
    let lost = (0..).find_map(|seed| {
        let mut position = Position::from_board(start, seed).unwrap();
        Some(play(&mut position, Effort::Quick, 30)).filter(|_| position.board().is_over())
    });
    assert!(review(&lost.unwrap(), Effort::Quick, || {}).ends_soundly);
    assert!(!judged(Level::Casual, &game_of(Level::Casual, 3)).ends_soundly);
}

#[test]
fn a_review_hands_over_verdicts_until_it_is_called_off() {
    let game = play(&mut Position::new(4, 5).unwrap(), Effort::Quick, 900);
    let (cancel, handed) = (AtomicBool::new(false), AtomicUsize::new(0));
    let part = review_until(&game, Effort::Quick, &cancel, |verdict| {
        assert_eq!(verdict.played, game[verdict.number - 1].1);
        cancel.fetch_or(handed.fetch_add(1, Relaxed) == 10, Relaxed);
    });
    assert!((11..900).contains(&part.matched) && part.matched == handed.into_inner());
}
