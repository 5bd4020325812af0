//! Reviews of whole games, and the one verdict on a move.

mod common;

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use common::{Moves, board, is_fatal, play, play_at};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Position};
use twenty48_solver::{Assessment, Cause, Effort, Level, Review, Skill, Solver, Symmetry};
use twenty48_solver::{avoided_direction, review, review_at, review_until};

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

fn assess(level: Level, board: &Board) -> Assessment {
    let mut solver = Solver::new(Effort::Quick).with_level(level);
    Assessment::of(&mut solver, board, &AtomicBool::new(false)).unwrap()
}

/// A practice and a drill ask the assessment, so this is their agreement with the review.
#[test]
fn over_whole_games_the_review_lists_exactly_the_moves_that_are_not_accepted() {
    for (level, seed) in [
        (Level::Beginner, 1),
        (Level::Casual, 2),
        (Level::Good, 3),
        (Level::Solver, 7),
    ] {
        let game = game_of(Level::Beginner, seed);
        let review = judged(level, &game);
        assert!(review.all_mistakes().len() > 2, "{level}");
        for (number, (board, played)) in (1..).zip(&game) {
            let assessment = assess(level, board);
            let listed = review.all_mistakes().iter().find(|it| it.number == number);
            assert_eq!(
                assessment.accepts(*played),
                listed.is_none(),
                "{level}: {board}"
            );
            assert!(
                listed.is_none_or(|it| it.better == assessment.advice() && it.better_risk < 0.95)
            );
            check_no_safer_move_is_wrong(&assessment);
        }
    }
}

fn check_no_safer_move_is_wrong(assessment: &Assessment) {
    let analysis = assessment.analysis();
    let advised_risk = analysis.risk(assessment.advice()).unwrap();
    assert!(assessment.accepts(assessment.advice()));
    for (direction, risk) in analysis.risks() {
        let Some(mistake) = assessment.mistake(1, direction) else {
            continue;
        };
        let is_early_tie = risk == advised_risk && mistake.is_long_term() && risk < 0.05;
        assert!(risk > advised_risk || is_early_tie, "{mistake:?}");
    }
}

#[test]
fn a_safer_move_than_the_advice_is_accepted_and_explained() {
    let assessment = assess(
        Level::Casual,
        &board("16 8 4 2/0 32 128 4/2 0 2 16/0 0 4 4"),
    );
    assert_eq!(
        Direction::ALL.map(|it| assessment.accepts(it)),
        [false, true, true, true]
    );
    let why = assessment.mistake(1, Up).unwrap().why;
    assert!(
        why.contains("Sliding left risks less, but moves your 128"),
        "{why}"
    );
}

#[test]
fn the_corner_is_not_given_up_for_a_risk_that_the_solver_does_not_see() {
    // On each board the level's own player does far better by leaving the corner. The benchmark
    // players that reached these boards score thousands of points less that way.
    for (level, tiles, steady) in [
        (
            Level::Casual,
            "2 2 32 512/0 4 64 256/0 4 32 128/0 2 2 32",
            Right,
        ),
        (
            Level::Casual,
            "4 0 2 0/4 16 8 0/32 64 256 64/64 128 1024 2048",
            Down,
        ),
        (
            Level::Good,
            "2048 512 0 0/1024 256 4 2/64 128 8 8/8 64 32 2",
            Left,
        ),
    ] {
        let assessment = assess(level, &board(tiles));
        let analysis = assessment.analysis();
        let (_, least_risk) = analysis.risks().next().unwrap();
        assert!(
            analysis.risk(steady).unwrap() - least_risk > 0.15,
            "{tiles}"
        );
        assert!(assessment.accepts(steady), "{tiles}");
    }
}

#[test]
fn a_game_that_is_lost_already_has_no_mistake_and_no_bad_luck() {
    for (text, played) in [
        ("2 64 2 4/32 16 4 64/8 2 128 16/8 32 4 2", Up),
        ("4 8 64 8/2 128 32 4/4 32 16 2/4 4 64 4", Down),
    ] {
        let review = judged(Level::Casual, &[(board(text), played)]);
        assert_eq!(
            (review.all_mistakes(), review.lost_from, review.ends_soundly),
            (&[][..], Some(1), false)
        );
    }
}

#[test]
fn an_early_move_that_spoils_the_game_is_a_long_term_mistake() {
    for (text, played, level) in [
        ("0 0 0 0/0 0 4 4/0 4 8 2/0 2 32 512", Left, Level::Good),
        (
            "4096 2048 512 128/2 8 4 16/0 0 0 2/0 0 0 0",
            Down,
            Level::Solver,
        ),
    ] {
        let review = judged(level, &[(board(text), played)]);
        let mistake = &review.mistakes[0];
        assert!(
            mistake.is_long_term() && mistake.breaks_rule(Cause::Corner),
            "{mistake:?}"
        );
    }
}

#[test]
fn a_review_leads_with_the_turning_point_and_never_with_the_last_moves() {
    let mut turning_points = 0;
    for seed in 0..8 {
        let review = judged(Level::Casual, &game_of(Level::Casual, seed));
        assert!(!review.is_in_last_moves(&review.mistakes[0]), "{seed}");
        if let Some(number) = review.turning_point {
            assert_eq!(review.mistakes[0].number, number);
            assert!(
                review
                    .risks()
                    .skip(number - 1)
                    .all(|risk| risk.unwrap() >= 0.1)
            );
            turning_points += 1;
        }
    }
    assert!(turning_points >= 4, "{turning_points}");
}

#[test]
fn advice_to_use_the_avoided_direction_is_called_an_exception() {
    let trap = board("2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128");
    let why = |avoided| {
        assess(Level::Casual, &trap)
            .avoiding(avoided)
            .mistake(1, Left)
            .unwrap()
            .why
    };
    assert!(why(Some(Down)).contains("You wisely avoid down, but this is an exception: "));
    assert!(!why(Some(Up)).contains("exception"));

    let three_keys = [Left, Up, Right].repeat(20);
    assert_eq!(avoided_direction(three_keys.iter().copied()), Some(Down));
    assert_eq!(avoided_direction(three_keys[..9].iter().copied()), None);
    assert_eq!(avoided_direction(Direction::ALL.repeat(20)), None);
}

#[test]
fn a_symmetry_turns_a_board_and_its_moves_alike() {
    let start = board("2 4 8 16/4 64 128 256/8 32 16 16/0 16 8 0");
    for symmetry in Symmetry::all() {
        for direction in Direction::ALL {
            let turned_first = symmetry
                .board(&start)
                .slide(symmetry.direction(direction))
                .board;
            assert_eq!(turned_first, symmetry.board(&start.slide(direction).board));
        }
    }
}
