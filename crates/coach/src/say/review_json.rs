//! Writes a review as JSON. Programs rely on the fields that docs/protocol.md lists.

use serde_json::{Value, json};
use twenty48_core::Board;
use twenty48_solver::{Cause, Find, Mistake};

use super::{rounded, words};
use crate::{Example, Format, Lesson, Report, ReviewedGame};

pub(super) fn report(report: &Report, lists_all: bool) -> Value {
    let mut object = match &report.game {
        Some(reviewed) => one_game(reviewed, report.habit, lists_all),
        None => several_games(report, lists_all),
    };
    object["next_lesson"] = report.next_lesson().map(Lesson::name).into();
    object
}

fn one_game(reviewed: &ReviewedGame, cause: Option<Cause>, lists_all: bool) -> Value {
    let ReviewedGame { game, review, .. } = reviewed;
    let mut mistakes = reviewed.mistakes();
    if !lists_all {
        mistakes.truncate(review.mistakes.len());
    }
    let examples = |cause: Cause| review.examples(cause).into_iter().map(mistake).collect();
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
        "habit": cause.map(|cause| habit(cause, examples(cause))),
        "habit_rate": cause.map(|cause| rounded(reviewed.habit_rate(cause))),
        "best_find": review.best_find().map(find),
        "turning_point": reviewed.turning_point(),
        "lost_from": reviewed.lost_from(),
        "bad_luck": reviewed.is_bad_luck(),
    })
}

fn several_games(report: &Report, lists_all: bool) -> Value {
    let example = |example: Example<'_>| {
        let mut object = mistake(example.mistake);
        object["game"] = example.game.into();
        object
    };
    let mut games = Vec::new();
    for reviewed in &report.games {
        let mut object = one_game(reviewed, report.habit, lists_all);
        object["name"] = reviewed.name.as_str().into();
        games.push(object);
    }
    let examples = report.examples().into_iter().map(example).collect();
    json!({
        "level": report.level().name(),
        "accuracy": rounded(report.accuracy()),
        "habit": report.habit.map(|cause| habit(cause, examples)),
        "games": games,
    })
}

fn habit(cause: Cause, examples: Vec<Value>) -> Value {
    json!({
        "cause": cause.name(),
        "times": examples.len(),
        "advice": cause.advice(),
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
        "why": mistake.why,
        "cause": mistake.reason.cause().name(),
        "lesson": Lesson::about(mistake).map(Lesson::name),
    })
}

fn find(find: &Find) -> Value {
    let board = find.assessment.board();
    json!({
        "move": find.number,
        "board": rows(board),
        "played": find.played.name(),
        "why": words::purpose(board, find.played, Format::Json),
    })
}

fn rows(board: &Board) -> Vec<Vec<u64>> {
    let row = |row: usize| (0..board.size()).map(|col| board.tile(row, col)).collect();
    (0..board.size()).map(row).collect()
}
