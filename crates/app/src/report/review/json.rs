//! Writes a review as JSON. Programs rely on the fields, so fields may be added, but never changed
//! or removed.

use serde_json::{Value, json};
use twenty48_core::Board;
use twenty48_solver::{Find, Habit, Mistake};

use crate::Format;
use crate::coach::{Example, Lesson, Report, ReviewedGame, Study, words};
use crate::report::rounded;

pub(in crate::report) fn report(report: &Report, lists_all: bool) -> Value {
    let mut object = match &report.game {
        Some(reviewed) => one_game(reviewed, lists_all),
        None => several_games(&report.study, lists_all),
    };
    object["next_lesson"] = report.next_lesson.map(Lesson::name).into();
    object
}

fn one_game(reviewed: &ReviewedGame, lists_all: bool) -> Value {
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
        "habit_rate": reviewed.habit_rate().map(rounded),
        "best_find": review.best_find().map(find),
        "turning_point": reviewed.turning_point(),
        "lost_from": reviewed.lost_from(),
        "bad_luck": reviewed.is_bad_luck(),
    })
}

fn several_games(study: &Study, lists_all: bool) -> Value {
    let example = |example: Example<'_>| {
        let mut object = mistake(example.mistake);
        object["game"] = example.game.into();
        object
    };
    let mut games = Vec::new();
    for reviewed in &study.games {
        let mut object = one_game(reviewed, lists_all);
        object["name"] = reviewed.name.as_str().into();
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
        "long_term": false,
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
