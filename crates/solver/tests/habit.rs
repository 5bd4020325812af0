//! The rule of each cause, and the habit that is named from them.

mod common;

use std::sync::atomic::AtomicBool;

use proptest::{prelude::*, test_runner::RngSeed};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Position};
use twenty48_solver::{Cause, Effort, Habit, Level, Review, Reviewer, Solver, Symmetry};

const CAUSES: [Cause; 6] = [
    Cause::Corner,
    Cause::Order,
    Cause::Merge,
    Cause::Space,
    Cause::Fatal,
    Cause::Other,
];

fn allowed(cause: Cause, board: &Board) -> Vec<Direction> {
    Direction::ALL
        .into_iter()
        .filter(|&direction| cause.allows(board, direction))
        .collect()
}

#[test]
fn each_rule_does_what_its_sentence_says() {
    for (cause, text, expected) in [
        (
            Cause::Corner,
            "512 64 8 0/4 2 0 0/0 0 0 0/0 0 0 2",
            &[Up, Left][..],
        ),
        // Another corner will do, and a tile that has none may go anywhere.
        (
            Cause::Corner,
            "512 0 0 0/4 2 0 0/0 0 0 0/0 0 0 2",
            &[Up, Right, Left],
        ),
        (
            Cause::Corner,
            "0 512 0 0/4 2 0 0/0 0 0 0/0 0 0 2",
            &[Up, Right, Down, Left],
        ),
        (
            Cause::Order,
            "0 0 0 4/0 0 8 16/2 4 16 32/8 64 256 512",
            &[Left],
        ),
        (
            Cause::Merge,
            "512 256 128 2/16 0 4 2/2 16 0 0/0 0 0 0",
            &[Up],
        ),
        // Right would line up the 16s, but it shifts larger tiles.
        (
            Cause::Merge,
            "512 256 128 0/2 4 16 2/4 16 2 0/0 0 0 0",
            &[Up, Right, Down],
        ),
        (
            Cause::Merge,
            "512 256 128 2/4 4 16 2/0 0 0 0/0 0 0 0",
            &[Up, Right, Down, Left],
        ),
        // Right would merge the 16s, but it shifts the lower 128.
        (
            Cause::Merge,
            "512 256 128 2/4 2 8 4/128 4 2 0/16 16 4 2",
            &[Up, Down, Left],
        ),
        // Left lines up the 64s. It shifts one of them, but no larger tile.
        (
            Cause::Merge,
            "0 0 8 2/2 64 8 4/0 16 64 16/256 128 2 4",
            &[Left],
        ),
        (
            Cause::Space,
            "16 64 128 256/8 16 32 128/4 8 16 8/2 4 4 2",
            &[Left],
        ),
        (
            Cause::Fatal,
            "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128",
            &[Down],
        ),
        (
            Cause::Other,
            "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128",
            &[Down, Left],
        ),
    ] {
        assert_eq!(
            allowed(cause, &text.parse().unwrap()),
            expected,
            "{cause:?}: {text}"
        );
    }
}

#[test]
fn every_rule_allows_a_legal_move_and_the_same_on_a_turned_board() {
    let config = ProptestConfig {
        cases: 500,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Default::default()
    };
    let ranks = [0..4u8, 0..9, 1..8].map(|range| prop::collection::vec(range, 64));
    proptest!(config, |(size in 3..=6usize, ranks in prop::strategy::Union::new(ranks), turn in 1..8usize)| {
        let empty = Board::empty(size).unwrap();
        let board = empty.cells().zip(ranks).fold(empty, |b, ((r, c), rank)| b.with_rank(r, c, rank));
        let symmetry = Symmetry::all()[turn];
        for cause in CAUSES {
            let allowed = allowed(cause, &board);
            prop_assert_eq!(allowed.is_empty(), board.is_over());
            for direction in Direction::ALL {
                let is_legal = board.legal_moves().any(|legal| legal == direction);
                let is_allowed = allowed.contains(&direction);
                prop_assert!(is_legal || !is_allowed);
                prop_assert_eq!(cause.allows(&symmetry.board(&board), symmetry.direction(direction)), is_allowed);
            }
        }
    });
}

/// Reviews games of the simulated casual player, who breaks the rule of `fault` at every `period`th
/// chance that it gets. At other times it is made to keep the rule of `virtue`.
fn reviews_with_fault(fault: Cause, period: usize, virtue: Cause) -> Vec<Review> {
    let mut solver = Solver::new(Effort::Quick).with_level(Level::Casual);
    let never = AtomicBool::new(false);
    let mut chances = 0;
    let mut reviews = Vec::new();
    for seed in 0..6 {
        let mut position = Position::new(4, seed).unwrap();
        let mut moves = Vec::new();
        while let Some(usual) = solver.play(position.board(), seed, position.moves(), &never) {
            let board = *position.board();
            let breaking = board
                .legal_moves()
                .find(|&direction| !fault.allows(&board, direction));
            chances += usize::from(breaking.is_some());
            let virtuous = allowed(virtue, &board);
            let direction = match breaking {
                Some(breaking) if chances % period == 0 => breaking,
                _ if virtuous.contains(&usual) => usual,
                _ => virtuous[0],
            };
            position.play(direction);
            moves.push((board, direction));
        }
        reviews.push(
            Reviewer::new(Level::Casual)
                .with_effort(Effort::Quick)
                .review_moves(&moves),
        );
    }
    reviews
}

#[test]
fn a_planted_fault_is_named_and_each_example_shows_it_on_the_board() {
    let loses_corner: fn(&Board) -> f64 = |after| {
        let corners = [(0, 0), (0, 3), (3, 0), (3, 3)];
        f64::from(
            corners
                .iter()
                .all(|&(row, col)| after.tile(row, col) < after.top_tile()),
        )
    };
    let chance_of_ending: fn(&Board) -> f64 = |after| {
        let ends = |rank: u8| {
            let mut cells = after.empty_cells();
            f64::from(cells.any(|(row, col)| after.with_rank(row, col, rank).is_over()))
        };
        0.9 * ends(1) + 0.1 * ends(2)
    };
    for (fault, period, virtue, harm) in [
        (Cause::Corner, 20, Cause::Other, loses_corner),
        // This player's missed merges would cost it more than the planted fault.
        (Cause::Fatal, 1, Cause::Merge, chance_of_ending),
    ] {
        let reviews = reviews_with_fault(fault, period, virtue);
        let habit = Habit::across(&reviews).unwrap();
        assert_eq!(habit.cause, fault);
        let examples: Vec<_> = reviews
            .iter()
            .flat_map(|review| review.examples(fault))
            .collect();
        assert_eq!(examples.len(), habit.times);
        for example in examples {
            let harm_of = |direction| harm(&example.board.slide(direction).board);
            assert!(
                harm_of(example.played) > harm_of(example.better),
                "{example:?}"
            );
        }
    }
}

#[test]
fn a_player_who_seldom_keeps_a_corner_is_not_told_to() {
    let reviews = reviews_with_fault(Cause::Corner, 2, Cause::Other);
    let examples = reviews.iter().flat_map(|it| it.examples(Cause::Corner));
    assert!(examples.count() >= 2);
    let habit = Habit::across(&reviews).map(|habit| habit.cause);
    assert_ne!(habit, Some(Cause::Corner));
}

#[test]
fn good_play_has_no_habit() {
    let mut solver = Solver::new(Effort::Quick);
    let mut position = Position::new(4, 1).unwrap();
    let mut moves = Vec::new();
    for _ in 0..600 {
        let turn = position
            .play(solver.best_move(position.board()).unwrap())
            .unwrap();
        moves.push((turn.before, turn.direction));
    }
    for level in [Level::Good, Level::Solver] {
        assert_eq!(
            Reviewer::new(level)
                .with_effort(Effort::Quick)
                .review_moves(&moves)
                .habit,
            None
        );
    }
}
