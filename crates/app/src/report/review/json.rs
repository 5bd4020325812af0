//! A review for programs. Fields may be added, but never changed or removed.

use serde_json::{Value, json};
use twenty48_core::Board;
use twenty48_solver::{Habit, Mistake};

use super::NamedStudy;
use crate::coach::{Example, ReviewedGame};

pub(super) fn one_game(reviewed: &ReviewedGame, lists_all: bool) -> Value {
    let ReviewedGame { game, review, .. } = reviewed;
    let mut mistakes = reviewed.mistakes();
    if !lists_all {
        mistakes.truncate(review.mistakes.len());
    }
    let with_examples = |own: Habit| {
        habit(
            own,
            review
                .examples(own.cause)
                .into_iter()
                .map(mistake)
                .collect(),
        )
    };
    json!({
        "moves": game.history().len(),
        "own_moves": review.judged,
        "score": game.position().score(),
        "matched": review.matched,
        "match_rate": review.matched as f64 / review.judged.max(1) as f64,
        "accuracy": rounded(reviewed.accuracy),
        "level": review.level.name(),
        "horizon": review.horizon,
        "danger": review.danger,
        "mistakes": Vec::from_iter(mistakes.into_iter().map(mistake)),
        "mistake_count": review.all_mistakes().len(),
        "habit": review.habit.map(with_examples),
        "turning_point": reviewed.turning_point(),
        "lost_from": reviewed.lost_from(),
        "bad_luck": reviewed.is_bad_luck(),
    })
}

pub(super) fn several_games(
    NamedStudy { study, names, .. }: &NamedStudy,
    lists_all: bool,
) -> Value {
    let example = |example: Example<'_>| {
        let mut object = mistake(example.mistake);
        object["game"] = example.game.into();
        object
    };
    let mut games = Vec::new();
    for (reviewed, name) in study.games.iter().zip(names) {
        let mut object = one_game(reviewed, lists_all);
        object["name"] = name.as_str().into();
        games.push(object);
    }
    let examples = study.examples().into_iter().map(example).collect();
    json!({
        "level": study.level().name(),
        "accuracy": rounded(study.accuracy()),
        "habit": study.habit.map(|across| habit(across, examples)),
        "games": games,
    })
}

fn habit(habit: Habit, examples: Vec<Value>) -> Value {
    json!({
        "cause": habit.cause.name(),
        "times": habit.times,
        "advice": habit.cause.advice(),
        "examples": examples,
    })
}

fn mistake(mistake: &Mistake) -> Value {
    json!({
        "move": mistake.number,
        "board": rows(&mistake.board),
        "played": mistake.played.name(),
        "better": mistake.better.name(),
        "played_risk": mistake.played_risk,
        "better_risk": mistake.better_risk,
        "long_term": mistake.is_long_term(),
        "why": mistake.why,
        "cause": mistake.reason.cause().name(),
    })
}

fn rows(board: &Board) -> Vec<Vec<u64>> {
    let row = |row: usize| (0..board.size()).map(|col| board.tile(row, col)).collect();
    (0..board.size()).map(row).collect()
}

fn rounded(accuracy: f64) -> f64 {
    (1000.0 * accuracy).round() / 1000.0
}
