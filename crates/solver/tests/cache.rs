//! A review that is kept as text, and read back.

mod common;

use common::{board, careless, game_of, judged};
use serde_json::{Value, json};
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

#[test]
fn a_text_that_contradicts_itself_is_refused() {
    let sound: Value = serde_json::from_str(&short_review().to_cache()).unwrap();
    assert!(Review::from_cache(&sound.to_string(), Level::Casual).is_some());
    for (place, damage) in [
        ("/matched", json!(4)),
        ("/risks", json!([])),
        ("/risks/0", json!(1.5)),
        ("/lost_from", json!(4)),
        ("/likely_finds", json!([0])),
        ("/rules", json!([])),
        ("/mistakes/0/number", json!(0)),
        ("/mistakes/0/number", json!(u64::MAX)),
        ("/mistakes/0/board", json!("2 4 8")),
        ("/mistakes/0/board", json!("0 0 0/0 0 0/0 0 0")),
        ("/mistakes/0/played", json!("up")),
        ("/mistakes/0/played", json!("down")),
        ("/mistakes/0/advice", json!("up")),
        ("/mistakes/0/advice", json!("left")),
        ("/mistakes/0/avoided", json!("nowhere")),
        ("/mistakes/0/risks", json!([])),
        ("/mistakes/0/risks/0/0", json!("left")),
        ("/mistakes/0/risks/0/1", json!(-1.0)),
        ("/best_find/number", json!(4)),
        ("/best_find/played", json!("left")),
    ] {
        let mut damaged = sound.clone();
        *damaged.pointer_mut(place).unwrap() = damage.clone();
        let read = Review::from_cache(&damaged.to_string(), Level::Casual);
        assert_eq!(read, None, "{place}: {damage}");
    }
}

/// A changed digit may still give a review, which only a checksum could tell from the true one.
#[test]
fn whichever_character_is_damaged_what_is_read_makes_sense() {
    let text = short_review().to_cache();
    for index in 0..text.len() {
        for damage in ["", "0", "4", "9", "-", "x", "\"", "é"] {
            let damaged = format!("{}{damage}{}", &text[..index], &text[index + 1..]);
            let Some(review) = Review::from_cache(&damaged, Level::Casual) else {
                continue;
            };
            for mistake in review.all_mistakes() {
                let is_legal = |direction| mistake.board.legal_moves().any(|it| it == direction);
                assert!(
                    is_legal(mistake.played) && is_legal(mistake.better),
                    "{damaged}"
                );
                assert!(mistake.added_risk() > 0.0, "{damaged}");
                assert!(
                    (1..=review.risks().len()).contains(&mistake.number),
                    "{damaged}"
                );
            }
        }
    }
}
