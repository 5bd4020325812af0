//! A review that is kept as text, and read back.

mod common;

use common::{board, careless, game_of, judged};
use twenty48_core::Direction::{self, Down, Left, Right};
use twenty48_solver::{Effort, Level, Review, Reviewer};

#[test]
fn a_review_is_read_back_unchanged() {
    let mut reviews = vec![judged(Level::Casual, &[]), short_review()];
    for (level, seed) in [(Level::Beginner, 0), (Level::Casual, 1), (Level::Good, 5)] {
        reviews.push(judged(level, &game_of(Level::Casual, seed)));
    }
    // These reviews leave the earlier moves unjudged.
    let reviewer = Reviewer::new(Level::Solver).with_effort(Effort::Quick);
    for size in [3, 4, 5] {
        let game = careless(size, 1, Direction::ALL);
        reviews.push(reviewer.with_last_moves(40).review_game(&game));
    }
    for review in reviews {
        let text = review.to_cache();
        assert!(!text.contains('\n'));
        assert_eq!(Review::from_cache(&text, review.level), Some(review));
    }
}

/// Returns a review with a find, a mistake on which only down and left are legal, and a lost
/// ending.
fn short_review() -> Review {
    let moves = [
        ("0 2 4 32/4 16 32 64/2 8 64 256/4 4 128 512", Right),
        ("2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128", Left),
        ("2 64 2 4/32 16 4 64/8 2 128 16/8 32 4 2", Down),
    ];
    let review = judged(
        Level::Casual,
        &moves.map(|(text, played)| (board(text), played)),
    );
    assert!(review.best_find().is_some() && review.lost_from.is_some());
    assert_eq!(review.mistakes.len(), 1);
    review
}

#[test]
fn a_text_that_is_cut_short_is_refused() {
    let text = short_review().to_cache();
    for length in 0..text.len() {
        assert_eq!(Review::from_cache(&text[..length], Level::Casual), None);
    }
}
