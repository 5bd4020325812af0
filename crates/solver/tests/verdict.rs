//! The one rule: the advice is the move with the least risk, and a move is a mistake if the risk
//! that the player sees is clearly higher.
//!
//! The practice, the drill and the hint all ask an `Assessment`, so these tests cover them too.

mod common;

use common::{assess, board, careless, game_of, is_fatal, judged, moves_of};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Position};
use twenty48_solver::{Assessment, Effort, Level, Skill, Solver, Symmetry, risk_in_words};

const LEVELS: [Level; 4] = [Level::Beginner, Level::Casual, Level::Good, Level::Solver];

/// Reads the percentage that the player is shown for `risk`. "Under 1%" counts as 1.
fn shown(risk: f64) -> u32 {
    let words = risk_in_words(risk);
    let number = words.trim_start_matches("under ").trim_end_matches('%');
    number.parse().unwrap()
}

/// States the rule anew, in whole numbers: `√percent ≥ √least + 1`, with both sides squared.
fn is_clearly_higher(percent: u32, least: u32) -> bool {
    percent > least && (percent - least - 1).pow(2) >= 4 * least
}

/// Checks the advice and each verdict against the shown risks, and returns the mistakes.
fn check_assessment(assessment: &Assessment) -> Vec<Direction> {
    let board = assessment.board();
    let analysis = assessment.analysis();
    let context = format!("{board}: {analysis:?}");
    let percent = |direction| shown(analysis.risk(direction).unwrap());
    let least = board.legal_moves().map(percent).min().unwrap();
    assert_eq!(percent(assessment.advice()), least, "{context}");
    assert_eq!(analysis.best(), Some(assessment.advice()), "{context}");

    let (passing, failing): (Vec<_>, Vec<_>) =
        board.legal_moves().partition(|&it| assessment.accepts(it));
    for &passes in &passing {
        assert!(!is_clearly_higher(percent(passes), least), "{context}");
        assert_eq!(assessment.mistake(1, passes), None, "{context}");
    }
    for &fails in &failing {
        assert!(is_clearly_higher(percent(fails), least), "{context}");
        let is_safer = |&other: &Direction| analysis.risk(other) < analysis.risk(fails);
        assert!(passing.iter().all(is_safer), "{context}");
        let mistake = assessment.mistake(1, fails).unwrap();
        assert_eq!(
            (
                mistake.better,
                shown(mistake.better_risk),
                shown(mistake.played_risk)
            ),
            (assessment.advice(), least, percent(fails)),
            "{context}"
        );
    }
    failing
}

/// Reviews each legal move of a board as a game of its own, and returns how many were listed.
///
/// A review may overlook a mistake, but one that it lists must be the assessment's.
fn check_reviews(level: Level, assessment: &Assessment) -> usize {
    let board = *assessment.board();
    let mut listed = 0;
    for played in board.legal_moves() {
        for mistake in judged(level, &[(board, played)]).mistakes {
            let context = format!("{level}, {board}, {played}");
            assert_eq!(Some(mistake), assessment.mistake(1, played), "{context}");
            listed += 1;
        }
    }
    listed
}

/// Returns a board that is nearly full, has no equal neighbours, and offers a choice of moves.
///
/// Hardly any move on a large board is a mistake, so there one of the moves is certain defeat.
fn crowded(size: usize, random: &mut Xoshiro256PlusPlus) -> Board {
    loop {
        let mut board = Board::empty(size).unwrap();
        for (row, col) in Vec::from_iter(board.cells()) {
            let above = board.rank(row.saturating_sub(1), col);
            let before = board.rank(row, col.saturating_sub(1));
            let ranks = Vec::from_iter((1..=7).filter(|&rank| rank != above && rank != before));
            if !random.random_ratio(1, (size * size) as u32) {
                board = board.with_rank(row, col, ranks[random.random_range(0..ranks.len())]);
            }
        }
        let fatal_moves = board
            .legal_moves()
            .filter(|&it| is_fatal(&board, it))
            .count();
        if board.legal_moves().count() >= 2 && (size <= 4 || fatal_moves == 1) {
            return board;
        }
    }
}

#[test]
fn on_every_size_and_at_every_level_the_shown_risks_decide() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(33);
    for size in Board::SIZES {
        let mut listed = 0;
        // Rollouts are slow on the large boards, so those get fewer.
        let rounds = if size <= 4 { 12 } else { 1 };
        for level in LEVELS.repeat(rounds) {
            let assessment = assess(level, &crowded(size, &mut random));
            check_assessment(&assessment);
            listed += check_reviews(level, &assessment);
        }
        assert!(listed > 0, "no mistake on {size}x{size}");
    }
}

#[test]
fn on_a_calm_board_of_any_size_every_legal_move_passes_and_no_other() {
    for size in 4..=8 {
        let opening = *Position::new(size, 1).unwrap().board();
        let calm = opening.slide(Left).board.slide(Up).board;
        let assessment = assess(Level::Good, &calm);
        assert_eq!(check_assessment(&assessment), []);
        assert!(!assessment.accepts(Up) && assessment.mistake(1, Up).is_none());
    }
}

#[test]
fn neither_a_turn_of_the_board_nor_the_players_ways_change_a_verdict() {
    let assessment = assess(
        Level::Casual,
        &board("512 256 64 16/8 32 16 4/2 8 0 0/4 0 0 0"),
    );
    assert_eq!(check_assessment(&assessment), [Down]);
    for symmetry in Symmetry::all() {
        let turned = assessment.transformed(symmetry);
        assert_eq!(check_assessment(&turned), [symmetry.direction(Down)]);
    }
    for avoided in Direction::ALL {
        let avoiding = assessment.clone().avoiding(Some(avoided));
        assert_eq!(check_assessment(&avoiding), [Down]);
    }
}

#[test]
fn over_whole_games_a_review_lists_only_mistakes_and_overlooks_few() {
    for (level, seed) in LEVELS.into_iter().zip([1, 2, 3, 7]) {
        let game = game_of(Level::Beginner, seed);
        let review = judged(level, &game);
        assert!(!review.all_mistakes().is_empty(), "{level}");
        assert_eq!(review.rates_every_move(), level != Level::Solver);
        let mut real_mistakes = 0;
        for (number, (board, played)) in (1..).zip(&game) {
            let assessment = assess(level, board);
            check_assessment(&assessment);
            let real = assessment.mistake(number, *played);
            let listed = review.all_mistakes().iter().find(|it| it.number == number);
            if let Some(listed) = listed {
                let real = real.as_ref().expect("the review made a mistake up");
                assert_eq!(
                    (listed.better, listed.played_risk, listed.better_risk),
                    (real.better, real.played_risk, real.better_risk),
                    "{level}: {board}"
                );
            }
            real_mistakes += usize::from(real.is_some());
            if real.is_some_and(|it| it.severity() >= 0.2) {
                assert!(listed.is_some(), "{level}: {board}");
            }
        }
        if review.rates_every_move() {
            let found = review.all_mistakes().len();
            assert!(
                10 * found >= 9 * real_mistakes,
                "{level}: {found} of {real_mistakes}"
            );
        }
    }
}

#[test]
fn in_the_ending_of_a_careless_game_the_shown_risks_decide() {
    let moves = moves_of(&careless(4, 5, [Left, Down, Right, Up]));
    let level = Skill::of(&moves).level;
    let ending = moves.iter().rev().take(60);
    let mistakes = ending.flat_map(|(board, _)| check_assessment(&assess(level, board)));
    assert!(mistakes.count() > 0);
}

#[test]
fn moves_with_nearly_the_same_risk_all_pass() {
    for (text, close) in [
        ("512 256 4 2/256 64 8 2/2 32 16 2/32 16 0 0", [Up, Down]),
        // This is move 489 of docs/example.2048, where up was played.
        ("0 2 32 512/0 8 64 256/4 2 32 128/4 4 8 32", [Up, Right]),
    ] {
        let assessment = assess(Level::Casual, &board(text));
        check_assessment(&assessment);
        for played in close {
            assert!(assessment.accepts(played), "{text}: {played}");
            assert_eq!(judged(Level::Casual, &[(board(text), played)]).mistakes, []);
        }
    }
}

#[test]
fn the_safest_move_is_advised_even_if_it_gives_up_the_corner() {
    let lift = board("0 2 4 8/8 16 32 8/32 256 64 32/512 2 128 64");
    let assessment = assess(Level::Good, &lift);
    assert_eq!(assessment.advice(), Up);
    assert_eq!(check_assessment(&assessment), [Down, Left]);
}

#[test]
fn of_equally_safe_moves_the_one_that_keeps_the_corner_is_advised() {
    let calm = board("4096 256 64 0/16 8 4 2/4 2 0 0/2 0 0 0");
    for symmetry in Symmetry::all() {
        let turned = symmetry.board(&calm);
        let assessment = assess(Level::Good, &turned);
        assert_eq!(assessment.advice(), symmetry.direction(Up), "{turned}");
        assert_eq!(assessment.remarks(), [""; 0]);
    }
}

#[test]
fn every_way_to_ask_for_a_hint_gives_the_same_move() {
    for level in [Level::Beginner, Level::Casual, Level::Good] {
        let mut solver = Solver::new(Effort::Quick).with_level(level);
        for (board, _) in game_of(Level::Casual, 1).iter().step_by(20) {
            let advice = Some(assess(level, board).advice());
            assert_eq!(solver.best_move(board), advice, "{level}: {board}");
            assert_eq!(solver.analyse(board).best(), advice, "{level}: {board}");
        }
    }
}
