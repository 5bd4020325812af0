//! The sentences of a review, on whole games. Every front-end uses these, so that a player hears
//! one voice.

use twenty48_solver::{Cause, Level, Review, risk_in_words};

use super::words::{risk_meaning, whole_percent};
use crate::history::trend::Trend;
use crate::{LevelSource, NextStep, Report, ReviewedGame, counted};

/// The sentence on what accuracy means.
pub const ACCURACY: &str = "Accuracy is how close your moves came to the computer's best.";

/// Returns the one thing to tell a player about a game, in a short sentence.
pub fn headline(reviewed: &ReviewedGame) -> String {
    let review = &reviewed.review;
    if review.judged == 0 {
        return "Autoplay made every move, so there is nothing of yours to review.".into();
    }
    if let Some(number) = reviewed.turning_point() {
        return format!("The game turned against you at move {number}.");
    }
    if reviewed.is_bad_luck() {
        return Review::BAD_LUCK.into();
    }
    match review.mistakes.first() {
        Some(first) => format!("You have most to learn from move {}.", first.number),
        None if review.rates_every_move() => "You made no clear mistake.".into(),
        None => "The review found no clear mistake.".into(),
    }
}

/// Returns the sentences on what happened in a game, beginning with the [`headline`].
pub fn sentences(reviewed: &ReviewedGame) -> Vec<String> {
    let sentences = [
        Some(headline(reviewed)),
        autoplay_note(reviewed),
        praise(reviewed),
    ];
    sentences.into_iter().flatten().collect()
}

/// Returns the praise for the player's best move of a game, if one earned it.
fn praise(reviewed: &ReviewedGame) -> Option<String> {
    let find = reviewed.review.best_find()?;
    Some(format!(
        "Well played at move {}: {} was the only safe way, with a risk of {} against {} or more.",
        find.number,
        find.played,
        risk_in_words(find.risk()),
        risk_in_words(find.risk() + find.lead()),
    ))
}

/// Returns a sentence on the moves that the review leaves out, if autoplay made some but not all.
fn autoplay_note(reviewed: &ReviewedGame) -> Option<String> {
    let game = &reviewed.game;
    let moves = game.history().len();
    let autoplayed = (0..moves)
        .filter(|&index| game.is_autoplayed(index))
        .count();
    if autoplayed == 0 || autoplayed == moves {
        return None;
    }
    let autoplayed = counted(autoplayed as u64, "move");
    Some(format!(
        "The review leaves out the {autoplayed} that autoplay made."
    ))
}

/// Returns a sentence that compares the newer half of some games with the older half.
/// `accuracies` has the latest first. It claims a change only if that is more than chance.
pub fn accuracy_trend(accuracies: &[f64]) -> Option<String> {
    let Some(trend) = Trend::of(accuracies) else {
        let only = whole_percent(*accuracies.first()?);
        return Some(format!("Accuracy {only} in your last game."));
    };
    let change = match (trend.is_clear, trend.newer.mean > trend.older.mean) {
        (false, _) => "shows no clear change",
        (true, true) => "is rising",
        (true, false) => "is falling",
    };
    Some(format!("Accuracy {change}: {}.", halves(&trend)))
}

/// Returns words such as `70% in your last 5 games, 64% in the 5 games before`.
fn halves(Trend { newer, older, .. }: &Trend) -> String {
    format!(
        "{} in your last {}, {} in the {} before",
        whole_percent(newer.mean),
        games_or_game(newer.games),
        whole_percent(older.mean),
        games_or_game(older.games),
    )
}

fn games_or_game(count: usize) -> String {
    match count {
        1 => "game".into(),
        _ => format!("{count} games"),
    }
}

/// Returns a sentence that gives an accuracy from 0 to 1, and says what it means.
pub fn accuracy(accuracy: f64) -> String {
    format!(
        "Accuracy {}: how close your moves came to the computer's best.",
        whole_percent(accuracy)
    )
}

/// Returns the sentence that names the habit, or says that there is none.
///
/// One game from elsewhere may be anyone's, so the sentence then speaks only of that game.
pub fn habit(report: &Report) -> String {
    let is_one_game = report.game.is_some() && !report.is_recent;
    match (report.habit, is_one_game) {
        (Some(habit), false) => format!("Your habit: {}.", habit.as_habit()),
        (Some(habit), true) => format!("What cost most in this game: {}.", habit.as_habit()),
        (None, false) => "No clear habit: no one kind of mistake stands out.".into(),
        (None, true) => "No one kind of mistake stands out in this game.".into(),
    }
}

/// Returns the rule against one kind of mistake.
pub fn rule(cause: Cause) -> String {
    format!("Try this rule: {}", cause.advice())
}

/// Returns the sentence on how often one game broke the rule against `habit`.
pub fn habit_in_game(reviewed: &ReviewedGame, habit: Cause) -> String {
    let count = reviewed.review.rule_count(habit);
    if count.occasions == 0 {
        return "The rule never applied in this game.".into();
    }
    format!(
        "This game broke the rule on {} of the {} where it applied.",
        count.breaks,
        counted(count.occasions.into(), "board"),
    )
}

/// Returns the sentence on whether the habit is becoming rarer, if the games are the recent ones.
pub fn habit_trend(report: &Report) -> Option<String> {
    let habit = report.habit.filter(|_| report.is_recent)?;
    let applied = (report.games.iter()).filter(|it| it.review.rule_count(habit).occasions > 0);
    let trend = Trend::of(&Vec::from_iter(applied.map(|game| game.habit_rate(habit))))?;
    let change = match (trend.is_clear, trend.newer.mean < trend.older.mean) {
        (false, _) => "The habit shows no clear change yet",
        (true, true) => "The habit is becoming rarer",
        (true, false) => "The habit is growing",
    };
    Some(format!(
        "{change}. How often you broke the rule: {}.",
        halves(&trend)
    ))
}

/// Returns the sentence on why a game was judged at its level.
pub fn level_choice(reviewed: &ReviewedGame) -> String {
    if Level::Casual.on(reviewed.game.board()) == Level::Solver {
        return "On this board, the coach knows the risks only for the solver, its computer \
                player."
            .into();
    }
    let level = reviewed.review.level;
    match reviewed.level_source {
        LevelSource::Asked => format!("You asked for the level {level}."),
        LevelSource::Challenge => format!("This challenge is meant for {}.", level.player()),
        LevelSource::EarlierGames => {
            format!(
                "In your games before this one, you played like {}.",
                level.player()
            )
        }
        LevelSource::TheseMoves => {
            format!("Going by these moves, you play like {}.", level.player())
        }
    }
}

/// Returns the sentence that admits that a review may have missed a mistake, if it may have.
pub fn caveat(review: &Review) -> Option<&'static str> {
    (!review.rates_every_move()).then_some(
        "At the level solver, the review looks closely only at suspect moves, so it can miss a mistake.",
    )
}

/// Returns the sentences on whom the risks of several games are for.
pub(super) fn risk_meanings(report: &Report) -> Vec<String> {
    let level = report.level();
    let Some(first) = report.games.iter().find(|it| it.review.level == level) else {
        return Vec::new();
    };
    if report.has_mixed_levels() {
        return vec![
            "Each game is judged at the level that stands beside it. Risk is the chance that such a \
             player would lose within 100 moves. The solver is the computer player."
                .into(),
        ];
    }
    match first.level_source {
        LevelSource::EarlierGames => vec![
            format!("You play like {}.", level.player()),
            risk_meaning(level),
        ],
        _ => vec![level_choice(first), risk_meaning(level)],
    }
}

/// Returns the sentence that suggests the player's next step.
pub fn next_step(step: NextStep) -> String {
    match step {
        NextStep::Lesson(lesson) => format!("Next step: the lesson \"{}\".", lesson.title()),
        NextStep::Drill => "Next step: a drill, which is a quiz on your mistakes.".into(),
    }
}
