//! The solver's answers, and the simulated players' play.

mod common;

use std::sync::atomic::AtomicBool;

use common::{Moves, board, is_fatal, play, play_at};
use proptest::{prelude::*, test_runner::RngSeed};
use twenty48_core::{Board, Direction, Game, Position};
use twenty48_solver::{Effort, Level, Skill, Solver};

/// Perfect play averages 5,468, and the mean of these games has a standard error of about 120.
#[test]
fn it_plays_the_smallest_board_nearly_perfectly() {
    let score = |seed: u64| {
        let mut position = Position::new(3, seed).unwrap();
        play(&mut position, Effort::Quick, usize::MAX);
        position.score()
    };
    let mean = (0..400).map(score).sum::<u64>() / 400;
    assert!(mean > 5100, "{mean}");
}

#[test]
fn risks_on_the_smallest_board_are_near_the_exact_ones() {
    use Direction::{Down, Left, Right, Up};
    for (text, exact) in [
        (
            "8 4 2/32 8 0/1024 64 2",
            &[(Up, 0.266), (Down, 0.298), (Right, 1.0)][..],
        ),
        (
            "8 2 2/8 2 0/1024 64 2",
            &[(Up, 0.340), (Right, 0.278), (Down, 0.281), (Left, 0.263)],
        ),
    ] {
        let analysis = Solver::new(Effort::Quick).analyse(&board(text));
        for &(direction, risk) in exact {
            assert!(
                (analysis.risk(direction).unwrap() - risk).abs() < 0.05,
                "{text}: {analysis:?}"
            );
        }
    }
}

#[test]
fn it_wins_on_larger_boards() {
    for (size, moves) in [(4, 1100), (5, 1100), (8, 1200)] {
        let mut position = Position::new(size, 1).unwrap();
        play(&mut position, Effort::Quick, moves);
        assert!(position.board().is_won(), "{}", position.board());
    }
}

#[test]
fn it_finishes_a_chain_of_tiles_past_four_bits() {
    let board = "65536 32768 16384 8192/512 1024 2048 4096/256 128 64 32/0 0 16 16";
    for turns in 0..4 {
        let board = (0..turns).fold(board.parse().unwrap(), |board: Board, _| board.rotate());
        let mut position = Position::from_board(board, 1).unwrap();
        play(&mut position, Effort::Quick, 40);
        assert_eq!(position.board().top_tile(), 131072, "{}", position.board());
    }
}

#[test]
fn an_answer_does_not_depend_on_earlier_questions() {
    let game = play(&mut Position::new(4, 2).unwrap(), Effort::Normal, 600);
    let mut solver = Solver::new(Effort::Normal);
    for (board, direction) in game.iter().rev() {
        assert!(solver.play(board, 0, 0, &AtomicBool::new(true)).is_some());
        assert_eq!(solver.best_move(board), Some(*direction));
    }
}

#[test]
fn on_any_board_it_moves_legally_and_avoids_certain_defeat() {
    let config = ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    };
    let solver = std::cell::RefCell::new(Solver::new(Effort::Quick));
    let ranks = [0..6u8, 1..12, 3..16, 1..31].map(|range| prop::collection::vec(range, 64));
    let sizes = prop_oneof![3..=4usize, 3..=8usize];
    proptest!(config, |(size in sizes, ranks in prop::strategy::Union::new(ranks))| {
        let empty = Board::empty(size).unwrap();
        let board = empty.cells().zip(ranks).fold(empty, |b, ((r, c), rank)| b.with_rank(r, c, rank));
        match solver.borrow_mut().best_move(&board) {
            None => prop_assert!(board.is_over()),
            Some(best) => {
                prop_assert!(board.legal_moves().any(|legal| legal == best));
                prop_assert!(!is_fatal(&board, best) || board.legal_moves().all(|d| is_fatal(&board, d)));
            }
        }
    });
}

#[test]
fn it_takes_a_win_that_costs_nothing() {
    let board: Board = "1024 1024 64 8/4 16 2 0/0 0 0 2/0 0 0 0".parse().unwrap();
    let best = Solver::new(Effort::Normal).best_move(&board).unwrap();
    assert!(board.slide(best).board.is_won());
}

#[test]
fn each_simulated_player_scores_as_its_level_says() {
    for (level, games, usual) in [
        (Level::Beginner, 200, 2600..3600),
        (Level::Casual, 100, 8000..11_000),
        (Level::Good, 100, 22_000..31_000),
    ] {
        let score = |seed| {
            let mut position = Position::new(4, seed).unwrap();
            play_at(level, &mut position, seed, usize::MAX);
            position.score()
        };
        let mean = (0..games).map(score).sum::<u64>() / games;
        assert!(usual.contains(&mean), "{level}: {mean}");
    }
}

/// Lets a player of this `level` take `game` over, as `auto --level` does.
fn autoplay(level: Level, game: &mut Game, moves: usize) {
    let mut solver = Solver::new(Effort::Quick).with_level(level);
    let never = AtomicBool::new(false);
    solver.take_over(game);
    for _ in 0..moves {
        match solver.play(game.board(), game.seed(), game.history().len(), &never) {
            Some(direction) => game.autoplay(direction),
            None => break,
        };
    }
}

#[test]
fn autoplay_makes_the_same_moves_in_one_go_as_in_several() {
    for level in [Level::Beginner, Level::Casual, Level::Good] {
        for seed in 0..10 {
            let start = board("512 256 64 16/8 32 16 4/2 8 0 0/4 0 0 0");
            let mut at_once = Game::from_board(start, seed).unwrap();
            at_once.play(Direction::Down);
            let mut in_steps = at_once.clone();
            autoplay(level, &mut at_once, 60);
            for _ in 0..20 {
                autoplay(level, &mut in_steps, 3);
            }
            assert_eq!(at_once.history(), in_steps.history(), "{level}, {seed}");
        }
    }
}

#[test]
fn a_risk_is_what_becomes_of_the_levels_own_play() {
    let start = board("512 256 64 16/8 32 16 4/2 8 0 0/4 0 0 0");
    for level in [Level::Beginner, Level::Casual, Level::Good] {
        let analysis = Solver::new(Effort::Quick).with_level(level).analyse(&start);
        assert_eq!(
            (analysis.level(), analysis.risks().next().map(|it| it.0)),
            (level, analysis.best())
        );
        for (direction, stated) in analysis.risks() {
            let is_lost = |&seed: &u64| {
                let mut game = Game::from_board(start, seed).unwrap();
                game.play(direction);
                autoplay(level, &mut game, 99);
                game.board().is_over()
            };
            let real = (1000..1200).filter(is_lost).count() as f64 / 200.0;
            assert!(
                (stated - real).abs() < 0.12,
                "{level}, {direction}: {stated} and {real}"
            );
        }
    }
}

#[test]
fn a_size_with_no_simulated_player_is_left_to_the_solver() {
    for start in [
        board("8 4 2/32 8 0/64 2 0"),
        *Position::new(5, 1).unwrap().board(),
    ] {
        let [casual, solver] = [Level::Casual, Level::Solver]
            .map(|level| Solver::new(Effort::Quick).with_level(level).analyse(&start));
        assert_eq!((casual.level(), &casual), (Level::Solver, &solver));
    }
}

/// The solver also weighs what comes after the horizon, so its hint need not have the least risk.
#[test]
fn the_solvers_hint_risks_at_most_a_little_more_than_another_move() {
    let game = play_at(
        Level::Casual,
        &mut Position::new(4, 1).unwrap(),
        1,
        usize::MAX,
    );
    let mut solver = Solver::new(Effort::Quick);
    for (board, _) in &game[game.len() - 60..] {
        let analysis = solver.analyse(board);
        let hint = solver.best_move(board).unwrap();
        assert_eq!(analysis.best(), Some(hint));
        assert_eq!(analysis.risks().count(), board.legal_moves().count());

        let risk = |direction| analysis.risk(direction).unwrap();
        let least = board.legal_moves().map(risk).fold(1.0, f64::min);
        assert!(risk(hint) - least < 0.15, "{board}: {analysis:?}");
        for direction in board.legal_moves() {
            assert_eq!(
                risk(direction) == 1.0,
                is_fatal(board, direction),
                "{board}: {analysis:?}"
            );
        }
    }
}

#[test]
fn ten_games_of_a_simulated_player_give_its_own_level() {
    for level in [Level::Beginner, Level::Casual] {
        for first_seed in [0, 10, 20] {
            let game = |seed| {
                play_at(
                    level,
                    &mut Position::new(4, seed).unwrap(),
                    seed,
                    usize::MAX,
                )
            };
            let moves: Moves = (first_seed..first_seed + 10).flat_map(game).collect();
            assert_eq!(Skill::of(&moves).level, level, "from seed {first_seed}");
        }
    }
}

#[test]
fn one_game_mostly_tells_a_beginner_and_its_first_moves_do_not() {
    let mut beginners = 0;
    for seed in 0..100 {
        let mut position = Position::new(4, seed).unwrap();
        let game = play_at(Level::Beginner, &mut position, seed, usize::MAX);
        assert_eq!(Skill::of(&game[..25]).level, Level::Casual, "seed {seed}");
        beginners += usize::from(Skill::of(&game).level == Level::Beginner);
    }
    assert!(beginners >= 80, "{beginners}");
}

#[test]
fn a_player_who_builds_16384_is_judged_as_the_solver() {
    let mut moves = play_at(Level::Good, &mut Position::new(4, 2).unwrap(), 2, 1000);
    assert_eq!(Skill::of(&moves).level, Level::Good);
    let expert = (
        board("16384 64 8 2/4 2 0 0/0 0 0 0/0 0 0 0"),
        Direction::Right,
    );
    moves.push(expert);
    assert_eq!(Skill::of(&moves).level, Level::Solver);
    // A game that was set up with that tile proves nothing.
    assert_eq!(Skill::of(&[expert]).level, Level::Casual);
}
