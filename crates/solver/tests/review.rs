//! Reviews of whole games: their mistakes, their story and their praise.

mod common;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use common::{assess, board, careless, game_of, is_fatal, judged, moves_of, play, play_at};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::Position;
use twenty48_solver::{Cause, Effort, Level, Reviewer, Skill, Solver, Symmetry, avoided_direction};

#[test]
fn the_solvers_own_game_has_no_mistakes() {
    let game = play(&mut Position::new(4, 3).unwrap(), Effort::Normal, 1000);
    let own = Reviewer::new(Level::Solver).review_moves(&game);
    assert_eq!(
        (own.matched, own.mistakes, own.danger.len()),
        (1000, Vec::new(), 60)
    );

    // Another effort often prefers another move, but only a near-equal one.
    let other = judged(Level::Solver, &game);
    assert!(other.matched < 990);
    assert_eq!(other.mistakes, []);
}

#[test]
fn the_level_and_the_accuracy_come_from_the_moves() {
    let levels = [Level::Casual, Level::Good, Level::Solver];
    let opening = |level| play_at(level, &mut Position::new(4, 2).unwrap(), 2, 1000);
    let skills = levels.map(|level| Skill::of(&opening(level)));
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
fn mistakes_close_together_are_one_episode_and_the_last_move_is_another() {
    let pull = (board("1024 256 128 32/2 8 4 16/0 0 0 2/0 0 0 0"), Down);
    let trap = (board("2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128"), Left);
    let episodes = judged(Level::Casual, &[pull, pull, pull, trap]).episodes;
    let mut causes: Vec<&str> = episodes.iter().map(|it| it.reason.cause().name()).collect();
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
        // When the solver plays on, right loses less often than down.
        ("2 8 4 64/8 64 2 4/16 2 256 2/512 64 2 0", Right),
        ("2 4 8 16/4 8 16 32/8 16 32 64/0 0 0 0", Down),
        ("2 4 8 16/0 0 0 0/0 0 0 0/0 0 0 0", Up),
        ("2 4 8/4 8 16/8 16 32", Up),
    ];
    let moves = moves.map(|(text, direction)| (board(text), direction));
    let review = Reviewer::new(Level::Solver).review_moves(&moves);
    assert_eq!(review.mistakes, []);
}

#[test]
fn the_solver_loses_to_bad_luck_where_a_casual_player_errs() {
    let start = board("2 8 4 64/8 64 2 4/16 2 256 2/512 64 2 0");
    let lost = (0..).find_map(|seed| {
        let mut position = Position::from_board(start, seed).unwrap();
        Some(play(&mut position, Effort::Quick, 30)).filter(|_| position.board().is_over())
    });
    assert!(judged(Level::Solver, &lost.unwrap()).ends_soundly);
    assert!(!judged(Level::Casual, &game_of(Level::Casual, 3)).ends_soundly);
}

#[test]
fn a_review_that_is_called_off_keeps_the_last_moves_that_it_judged() {
    let game = play(&mut Position::new(4, 5).unwrap(), Effort::Quick, 1500);
    let cancel = AtomicBool::new(false);
    let part = Reviewer::new(Level::Solver)
        .with_effort(Effort::Quick)
        .with_cancel(&cancel)
        .on_progress(&|_| cancel.store(true, Relaxed))
        .review_moves(&game);
    assert!((1..1500).contains(&part.judged) && part.matched == part.judged);
    assert!(
        part.risks()
            .skip(1500 - part.judged)
            .all(|risk| risk.is_some())
    );
}

#[test]
fn a_game_that_is_lost_already_has_no_mistake_and_no_bad_luck() {
    for (text, played) in [
        ("2 64 2 4/32 16 4 64/8 2 128 16/8 32 4 2", Up),
        ("2 4 16 64/0 16 32 256/8 32 128 512/4 8 32 1024", Down),
    ] {
        let review = judged(Level::Casual, &[(board(text), played)]);
        assert_eq!(
            (review.all_mistakes(), review.lost_from, review.ends_soundly),
            (&[][..], Some(1), false)
        );
        // Nothing need be said of a game that is lost only at its very end.
        assert!(review.is_near_end(1));
    }
}

#[test]
fn an_early_pull_from_the_corner_is_a_mistake_only_if_the_risks_show_it() {
    let pull = (board("1024 256 128 32/2 8 4 16/0 0 0 2/0 0 0 0"), Down);
    for level in [Level::Casual, Level::Good] {
        let review = judged(level, &[pull]);
        assert!(review.mistakes[0].breaks_rule(Cause::Corner), "{level}");
    }
    // After either move, the solver's risk is under 1%.
    let pull = (board("4096 2048 512 128/2 8 4 16/0 0 0 2/0 0 0 0"), Down);
    assert_eq!(judged(Level::Solver, &[pull]).mistakes, []);
}

#[test]
fn a_small_mistake_is_no_turning_point_and_does_not_lead() {
    let small = (board("4 8 64 256/2 4 16 128/0 2 0 64/0 0 0 16"), Right);
    let large = (board("1024 256 128 32/2 8 4 16/0 0 0 2/0 0 0 0"), Down);
    // Every move on this board loses, so it holds no mistake, and the game never recovers.
    let hopeless = (board("2 64 2 4/32 16 4 64/8 2 128 16/8 32 4 2"), Up);
    let review_of = |mistakes: &[_]| {
        let padded = mistakes
            .iter()
            .flat_map(|&it| [vec![it], vec![hopeless; 12]]);
        judged(Level::Casual, &padded.flatten().collect::<Vec<_>>())
    };

    let small_but_dangerous = (board("16 8 4 2/0 32 128 4/2 0 2 16/0 0 4 4"), Down);
    let review = review_of(&[small_but_dangerous]);
    assert!(
        review.risks().all(|risk| risk.unwrap() >= 0.1),
        "{review:?}"
    );
    assert!(review.mistakes[0].added_risk() < 0.1);
    assert_eq!(review.turning_point, None);

    let review = review_of(&[small, small_but_dangerous, large]);
    assert_eq!(review.mistakes.len(), 3);
    assert_eq!(
        (review.turning_point, review.mistakes[0].number),
        (Some(27), 27)
    );
}

#[test]
fn a_move_that_is_followed_by_over_100_others_is_no_turning_point() {
    let pull = (board("1024 256 128 32/2 8 4 16/0 0 0 2/0 0 0 0"), Down);
    let hopeless = (board("2 64 2 4/32 16 4 64/8 2 128 16/8 32 4 2"), Up);
    for (later_moves, turning_point) in [(100, Some(1)), (101, None)] {
        let moves = [vec![pull], vec![hopeless; later_moves]].concat();
        assert_eq!(judged(Level::Casual, &moves).turning_point, turning_point);
    }
}

#[test]
fn moves_543_and_556_of_the_manuals_example_are_listed() {
    let moves = [
        ("8 8 128 512/8 16 64 256/2 2 32 128/0 0 16 32", Right),
        ("8 32 128 512/4 16 64 256/2 8 32 128/0 2 16 32", Down),
    ];
    let review = judged(
        Level::Casual,
        &moves.map(|(text, played)| (board(text), played)),
    );
    assert_eq!(review.all_mistakes().len(), 2);
}

#[test]
fn a_review_leads_with_the_turning_point_and_never_with_the_last_moves() {
    let mut turning_points = 0;
    for seed in 0..8 {
        let review = judged(Level::Casual, &game_of(Level::Casual, seed));
        assert!(!review.is_near_end(review.mistakes[0].number), "{seed}");
        if let Some(number) = review.turning_point {
            assert_eq!(review.mistakes[0].number, number);
            assert!(review.mistakes[0].added_risk() >= 0.1, "{seed}");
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
fn a_review_names_the_level_that_its_board_really_has() {
    for (size, level) in [(3, Level::Solver), (4, Level::Casual)] {
        let game = careless(size, 1, Direction::ALL);
        let review = Reviewer::new(Level::Casual)
            .with_last_moves(30)
            .review_game(&game);
        assert_eq!(review.level, level);
        assert_eq!(judged(Level::Casual, &moves_of(&game)[..5]).level, level);
    }
}

#[test]
fn the_only_safe_move_on_a_dangerous_board_is_praised() {
    let dangerous = board("0 2 4 32/4 16 32 64/2 8 64 256/4 4 128 512");
    let calm = (board("8 4 0 0/2 0 0 0/0 0 2 0/0 0 0 0"), Left);
    let review = judged(Level::Casual, &[calm, (dangerous, Right), calm]);
    let find = review.best_find().unwrap();
    assert_eq!((find.number, find.played), (2, Right));
    assert_eq!(review.likely_finds(), [2]);

    let analysis = assess(Level::Casual, &dangerous).analysis();
    let risks: Vec<(Direction, f64)> = analysis.risks().collect();
    assert_eq!(risks[0], (Right, find.risk()));
    assert_eq!(risks[1].1 - risks[0].1, find.lead());
    assert!(find.lead() >= 0.15);

    for &(other, _) in &risks[1..] {
        assert_eq!(
            judged(Level::Casual, &[(dangerous, other)]).best_find(),
            None
        );
    }
}

#[test]
fn a_right_move_earns_no_praise_if_it_was_easy_or_is_not_safe() {
    for (text, played) in [
        // Every move is safe.
        ("8 4 0 0/2 0 0 0/0 0 2 0/0 0 0 0", Left),
        // There are only two moves.
        ("1024 256 128 32/2 8 4 16/0 0 0 2/0 0 0 0", Left),
        // The best move leads by far, and still loses two times in three.
        ("2 2 4 0/4 16 16 8/32 128 256 64/2048 1024 512 256", Up),
    ] {
        let review = judged(Level::Casual, &[(board(text), played)]);
        assert_eq!(
            (review.best_find(), review.all_mistakes()),
            (None, &[][..]),
            "{text}"
        );
    }
}

#[test]
fn advice_that_looks_wrong_names_its_price() {
    for (level, text, remark) in [
        (
            Level::Casual,
            "2 2 4 0/4 16 16 8/32 128 256 64/2048 1024 512 256",
            "Sliding up takes the 256 out of the bottom row, but it is still the safest move.",
        ),
        (
            Level::Good,
            "0 2 4 8/8 16 32 8/32 256 64 32/512 2 128 64",
            "Sliding up takes the 512 out of its corner, but it is still the safest move.",
        ),
    ] {
        let assessment = assess(level, &board(text));
        assert_eq!(assessment.remarks(), [remark]);
        let mistake = assessment.mistake(1, Left).unwrap();
        assert!(mistake.why.ends_with(remark) && mistake.spoken_why().ends_with(remark));
    }
}

#[test]
fn advice_to_use_the_avoided_direction_says_what_becomes_of_the_large_tiles() {
    let remarks = |text: &str, avoided: Direction| {
        let assessment = assess(Level::Casual, &board(text));
        assessment.avoiding(Some(avoided)).remarks()
    };
    let trap = "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128";
    assert_eq!(remarks(trap, Up), [""; 0]);
    assert_eq!(
        remarks(trap, Down),
        ["You seldom slide down, but here your largest tiles stay put."]
    );
    assert_eq!(
        remarks("16 8 4 2/0 32 128 4/2 0 2 16/0 0 4 4", Left),
        ["You seldom slide left. Here it shifts the 128, but it is still the safest move."]
    );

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
