//! The coach's sentences. Every front-end uses these, so that a player hears one voice.

use twenty48_core::{Board, Direction};
use twenty48_solver::{
    Analysis, Assessment, Cause, Habit, Level, Mistake, Purpose, Reason, Review,
};

use super::{Answer, Drill, Ending, LevelSource, Practice, Question, ReviewedGame, Tally};
use crate::text::{Format, counted, percent};

/// Accuracies that differ by less than this count as the same.
const STEADY_ACCURACY: f64 = 0.02;
/// A correct move that is this much riskier than the advice gets a word about that.
const NOTABLE_RISK: f64 = 0.03;

/// What accuracy means.
pub const ACCURACY: &str = "Accuracy is how close your moves came to the computer's best.";
/// What to say where no rule stands out.
pub const NO_HABIT: &str = "No clear habit: your mistakes have no one cause.";
/// What to say of a long-term mistake, in place of its risks.
pub const LONG_TERM: &str = "No danger yet, but your move makes the rest of the game harder.";

/// What to say of an acceptable move on a calm board, in place of the risks.
pub const NO_DANGER: &str = "There is no danger here.";

/// An accuracy from 0 to 1, with what it means.
pub fn accuracy(accuracy: f64) -> String {
    format!(
        "Accuracy {}: how close your moves came to the computer's best.",
        whole_percent(accuracy)
    )
}

/// The habit, and that `key` shows its examples.
pub fn habit_with_key(habit: Habit, key: &str) -> String {
    format!(
        "Your habit: {}. Press {key} to see {} examples.",
        habit.cause.as_habit(),
        habit.times
    )
}

/// The rule against one kind of mistake.
pub fn rule(cause: Cause) -> String {
    format!("Try this rule: {}", cause.advice())
}

/// What a risk is at `level`.
pub fn risk_meaning(level: Level) -> String {
    format!(
        "Risk is the chance that {} would lose within 100 moves.",
        level.player()
    )
}

/// Why a game was judged at its level.
pub fn level_choice(reviewed: &ReviewedGame) -> String {
    if Level::Casual.on(reviewed.game.board()) == Level::Solver {
        return "On this board, the coach has no risks for people, only for the solver, its computer player.".into();
    }
    let level = reviewed.review.level;
    match reviewed.level_source {
        LevelSource::Asked => format!("You asked for the level {level}."),
        LevelSource::RecentGames => {
            format!("In your recent games, you play like {}.", level.player())
        }
        LevelSource::TheseMoves => {
            format!("Going by these moves, you play like {}.", level.player())
        }
    }
}

/// The one thing to tell a player about a game, in a short sentence.
pub fn headline(reviewed: &ReviewedGame) -> String {
    let Review {
        judged, mistakes, ..
    } = &reviewed.review;
    if *judged == 0 {
        return "Autoplay made every move, so there is nothing of yours to review.".into();
    }
    if let Some(number) = reviewed.turning_point() {
        return format!("The game turned against you at move {number}.");
    }
    if reviewed.is_bad_luck() {
        return Review::BAD_LUCK.into();
    }
    match (mistakes.first(), reviewed.lost_from()) {
        (Some(first), _) => format!("You have most to learn from move {}.", first.number),
        (None, Some(number)) => lost_from(number),
        (None, None) => "You made no clear mistake.".into(),
    }
}

/// When a lost game became hopeless, unless the [`headline`] says so already.
pub fn point_of_no_return(reviewed: &ReviewedGame) -> Option<String> {
    let sentence = lost_from(reviewed.lost_from()?);
    (sentence != headline(reviewed)).then_some(sentence)
}

fn lost_from(number: usize) -> String {
    format!("By move {number} the game was as good as lost.")
}

/// That some moves were left out of the review, if autoplay made some but not all.
pub fn autoplay_note(reviewed: &ReviewedGame) -> Option<String> {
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

/// The newer half of some games against the older half. `accuracies` has the latest first.
pub fn accuracy_trend(accuracies: &[f64]) -> Option<String> {
    let mean = |games: &[f64]| games.iter().sum::<f64>() / games.len() as f64;
    let (newer, older) = match accuracies {
        [] => return None,
        [only] => {
            return Some(format!(
                "Accuracy {} in your last game.",
                whole_percent(*only)
            ));
        }
        all => all.split_at(all.len().div_ceil(2)),
    };
    let change = mean(newer) - mean(older);
    let trend = if change >= STEADY_ACCURACY {
        "rising"
    } else if change <= -STEADY_ACCURACY {
        "falling"
    } else {
        "steady"
    };
    Some(format!(
        "Accuracy is {trend}: {} in your last {}, {} in the {} before.",
        whole_percent(mean(newer)),
        games_or_game(newer.len()),
        whole_percent(mean(older)),
        games_or_game(older.len()),
    ))
}

fn games_or_game(count: usize) -> String {
    match count {
        1 => "game".into(),
        _ => format!("{count} games"),
    }
}

/// A share from 0 to 1 as a whole percentage, such as `61%`.
pub fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// `You slid left, but down was better.`
pub fn better_move(mistake: &Mistake) -> String {
    format!(
        "You slid {}, but {} was better.",
        mistake.played, mistake.better
    )
}

/// The reason for a mistake. In `Format::Words`, which is for screen readers, it gives the row
/// and column of each tile.
pub fn why(mistake: &Mistake, format: Format) -> String {
    match format {
        Format::Words => mistake.spoken_why(),
        _ => mistake.why.clone(),
    }
}

/// What a mistake did to the risk.
pub fn risk_change(mistake: &Mistake) -> String {
    if mistake.is_long_term() {
        return LONG_TERM.into();
    }
    format!(
        "Risk of losing soon: {} after {}, {} after {}.",
        percent(mistake.played_risk),
        mistake.played,
        percent(mistake.better_risk),
        mistake.better
    )
}

/// `left 8.8%, down 14%, right 15%`
pub fn risk_list(analysis: &Analysis) -> String {
    let item = |(direction, risk): (Direction, f64)| format!("{direction} {}", percent(risk));
    analysis.risks().map(item).collect::<Vec<_>>().join(", ")
}

/// `Sliding left merges the two 64s.`
pub fn purpose(board: &Board, direction: Direction, format: Format) -> String {
    let purpose = Purpose::of(board, direction);
    match format {
        Format::Words => format!("Sliding {direction} {}.", purpose.spoken()),
        _ => format!("Sliding {direction} {purpose}."),
    }
}

/// That a calm board holds no danger. On any other board the risks say more, and this is `None`.
pub fn safety(assessment: &Assessment) -> Option<&'static str> {
    if !assessment.analysis().is_calm() {
        return None;
    }
    let mut legal = assessment.board().legal_moves();
    if legal.all(|direction| assessment.accepts(direction)) {
        return Some("Any move is safe.");
    }
    Some("Any move is safe for now.")
}

/// `Correct.`, or `Wrong: down was better.`
pub fn verdict(answer: &Answer) -> String {
    match &answer.mistake {
        Some(mistake) => format!("Wrong: {} was better.", mistake.better),
        None if answer.assessment.is_lost() => "No move helps much here.".into(),
        None if is_notably_riskier(answer) => {
            format!(
                "Good enough, though {} was safer.",
                answer.assessment.advice()
            )
        }
        None => "Correct.".into(),
    }
}

/// The verdict on a move of a finished game, such as `You slid left, which was fine.`
pub fn review_verdict(answer: &Answer) -> String {
    if let Some(mistake) = &answer.mistake {
        return better_move(mistake);
    }
    let played = answer.played;
    if answer.assessment.board().legal_moves().count() == 1 {
        format!("You slid {played}, the only move.")
    } else if answer.assessment.is_lost() {
        format!("You slid {played}. The game was as good as lost, whatever you did.")
    } else if is_notably_riskier(answer) {
        format!(
            "You slid {played}: good enough, though {} was safer.",
            answer.assessment.advice()
        )
    } else {
        format!("You slid {played}, which was fine.")
    }
}

fn is_notably_riskier(answer: &Answer) -> bool {
    let analysis = answer.assessment.analysis();
    let risk = |direction: Direction| analysis.risk(direction).unwrap_or_default();
    risk(answer.played) - risk(answer.assessment.advice()) >= NOTABLE_RISK
}

/// Why an answer is wrong, or what a correct one does.
pub fn explanation(answer: &Answer, format: Format) -> String {
    match &answer.mistake {
        Some(mistake) => why(mistake, format),
        None => purpose(answer.assessment.board(), answer.played, format),
    }
}

/// What the [wrong move](Question::wrong_move) does, for someone who has answered correctly.
pub fn contrast(question: &Question, answer: &Answer, format: Format) -> Option<String> {
    let played = question.wrong_move().filter(|_| answer.is_correct())?;
    let reason = Reason::of(&question.position.board, played, answer.played);
    let reason = match format {
        Format::Words => reason.spoken(),
        _ => reason.to_string(),
    };
    if question.played.is_none() {
        return Some(reason);
    }
    Some(format!(
        "On this board, your old move would be to slide {played}. {reason}"
    ))
}

/// What a practice asks of the player.
pub fn practice_goal() -> String {
    format!(
        "Goal: make {} moves with at most one mistake.",
        Practice::MOVES
    )
}

/// `3 of 40 moves made, 1 mistake.`
pub fn practice_progress(practice: &Practice) -> String {
    let mistakes = match practice.mistakes() {
        0 => "no mistakes".into(),
        count => counted(count as u64, "mistake"),
    };
    format!(
        "{} of {} moves made, {mistakes}.",
        practice.moves(),
        Practice::MOVES
    )
}

/// How a practice ended, once it has.
pub fn practice_ending(practice: &Practice) -> Option<String> {
    let moves = counted(practice.moves() as u64, "move");
    Some(match practice.ending()? {
        Ending::Passed if practice.mistakes() == 0 => format!("Passed: {moves} without a mistake."),
        Ending::Passed => format!("Passed: {moves} with only one mistake."),
        Ending::TooManyMistakes => "Not passed: that was your second mistake.".into(),
        Ending::GameOver => format!("Not passed: the game ended after {moves}."),
    })
}

/// What the positions of a drill are.
pub fn drill_introduction(drill: &Drill) -> &'static str {
    if drill.is_starter_set() {
        return "You have no mistakes to drill yet, so here are five rules of good play.";
    }
    "These are boards on which you went wrong, now turned or mirrored."
}

/// `Position 2 of 7.`
pub fn drill_progress(question: &Question, tally: Tally) -> String {
    let again = if question.is_repeat {
        ", once more"
    } else {
        ""
    };
    format!(
        "Position {} of {}{again}.",
        question.number, tally.positions
    )
}

/// The result of a drill.
pub fn drill_result(tally: Tally) -> String {
    let skipped = match tally.skipped {
        0 => String::new(),
        count => format!(", and skipped {count}"),
    };
    format!(
        "Drill over. You got {} of {} right at the first try{skipped}.",
        tally.correct,
        counted(tally.positions as u64, "position")
    )
}
