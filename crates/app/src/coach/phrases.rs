//! The sentences about the habit, the drill's progress and the lessons. They are shared as those
//! of `words` are, but serve only twenty48's own front-ends, and may change in any release.

use twenty48_solver::{Analysis, Idea, Level, Reason, risk_in_words};

use super::answers::Mark;
use super::exercise::PASS_MARK;
use super::trend::Trend;
use super::{Challenge, Lesson, Question, Report, ReviewedGame, Round, Study, words};
use crate::text::{Format, counted};

/// Returns a sentence such as `Risk of losing soon: left 9%, down 14%.`
pub fn risks(analysis: &Analysis) -> String {
    format!("{}: {}.", words::RISK_LABEL, words::risk_list(analysis))
}

/// Returns the praise for the player's best move of a game, if one earned it.
pub fn praise(reviewed: &ReviewedGame) -> Option<String> {
    let find = reviewed.review.best_find()?;
    Some(format!(
        "Well played at move {}: {} was the only safe way, with a risk of {} against {} or more.",
        find.number,
        find.played,
        risk_in_words(find.risk()),
        risk_in_words(find.risk() + find.lead()),
    ))
}

/// Returns the sentence that names the habit, or says that there is none.
///
/// One game from elsewhere may be anyone's, so the sentence then speaks only of that game.
pub fn habit(report: &Report) -> String {
    let is_one_game = report.game.is_some() && !report.is_recent;
    match (report.habit(), is_one_game) {
        (Some(habit), false) => format!("Your habit: {}.", habit.cause.as_habit()),
        (Some(habit), true) => format!("What cost most in this game: {}.", habit.cause.as_habit()),
        (None, false) => words::NO_HABIT.into(),
        (None, true) => "No one kind of mistake stands out in this game.".into(),
    }
}

/// Returns the sentence on how often one game broke the rule against the habit.
pub fn habit_in_game(reviewed: &ReviewedGame) -> Option<String> {
    let count = reviewed.review.rule_count(reviewed.review.habit?.cause);
    if count.occasions == 0 {
        return Some("The rule never applied in this game.".into());
    }
    Some(format!(
        "This game broke the rule on {} of the {} where it applied.",
        count.breaks,
        counted(count.occasions.into(), "board"),
    ))
}

/// Returns the sentence on whether the habit is becoming rarer. `study` has the latest game first.
pub fn habit_trend(study: &Study) -> Option<String> {
    let cause = study.habit?.cause;
    let applied = (study.games.iter()).filter(|it| it.review.rule_count(cause).occasions > 0);
    let rates: Vec<f64> = applied.filter_map(|game| game.habit_rate()).collect();
    let trend = Trend::of(&rates)?;
    let change = match (trend.is_clear, trend.newer.mean < trend.older.mean) {
        (false, _) => "The habit shows no clear change yet",
        (true, true) => "The habit is becoming rarer",
        (true, false) => "The habit is growing",
    };
    Some(format!(
        "{change}. How often you broke the rule: {}.",
        words::halves(&trend)
    ))
}

/// Returns the sentences on whom the risks of `study` are for.
pub fn risk_meanings(study: &Study) -> Vec<String> {
    let level = study.level();
    let Some(reviewed) = study.games.iter().find(|it| it.review.level == level) else {
        return Vec::new();
    };
    let mut sentences = vec![words::level_choice(reviewed), words::risk_meaning(level)];
    let others = study.games.iter().filter(|it| it.review.level != level);
    let mut sizes = Vec::from_iter(others.map(|it| format!("{0}x{0}", it.game.board().size())));
    sizes.sort();
    sizes.dedup();
    if !sizes.is_empty() {
        sentences.push(format!(
            "On {}, it is the chance that {}, the computer player, would.",
            sizes.join(" and "),
            Level::Solver.player()
        ));
    }
    sentences
}

/// Returns the sentence that offers a lesson as the player's next step.
pub fn next_step(lesson: Lesson) -> String {
    format!("Next step: the lesson \"{}\".", lesson.title())
}

/// Returns the heading of a lesson, such as `Lesson 1 of 13: Keep a corner`.
pub fn lesson_heading(lesson: Lesson) -> String {
    let lessons = Lesson::all().count();
    format!(
        "Lesson {} of {lessons}: {}",
        lesson.number(),
        lesson.title()
    )
}

/// Returns the heading of a lesson's stage, such as `On the way to 512`.
pub fn stage(lesson: Lesson) -> String {
    format!("On the way to {}", lesson.goal_tile())
}

/// Returns the sentence on what it takes to pass a quiz.
pub fn quiz_goal(round: &Round) -> String {
    let positions = round.drill.tally().positions;
    format!("Get {PASS_MARK} of the {positions} positions right to pass.")
}

/// Returns the sentences of a reason, in the form for this `format`.
pub fn reason(reason: &Reason, format: Format) -> String {
    match format {
        Format::Words => reason.spoken(),
        _ => reason.to_string(),
    }
}

/// Returns the remark that follows the verdict on an answer, if the answer needs one.
pub fn after_answer(round: &Round) -> Option<String> {
    let (question, answer) = (round.drill.question()?, round.drill.answer()?);
    if question.is_repeat {
        return None;
    }
    if answer.is_correct() && round.drill.mark() != Mark::Right {
        return Some("It does not count, as you had a hint.".into());
    }
    match round.lesson {
        None if !answer.is_correct() => Some("This position will come back.".into()),
        Some(lesson) if lesson.idea() == Some(Idea::FourthDirection) => fourth_direction(question),
        _ => None,
    }
}

/// Returns the sentence that names the fourth direction of a board, which no reason mentions.
fn fourth_direction(question: &Question) -> Option<String> {
    let (right, wrong) = (question.assessment.advice(), question.wrong_move()?);
    let reason = Reason::of(&question.position.board, wrong, right);
    let fourth = [right, wrong]
        .into_iter()
        .find(|&direction| reason.is_fourth_direction(direction))?;
    Some(format!("Sliding {fourth} is the fourth direction here."))
}

/// Returns the sentences that end a round: how it went, and what is left.
pub fn round_result(round: &Round) -> String {
    let tally = round.drill.tally();
    if round.lesson.is_some() {
        let score = format!("you got {} of {} right", tally.correct, tally.positions);
        if round.is_passed() {
            return format!("Passed: {score}.");
        }
        return format!("Not passed: {score}, and you need {PASS_MARK}.");
    }
    let mut sentences = Vec::new();
    if tally.positions > 0 {
        sentences.push(words::drill_result(tally));
    }
    sentences.push(match round.waiting {
        0 if !round.has_mistakes() => "You have no mistakes to drill yet.".into(),
        0 => "No positions are waiting. New games will bring more.".into(),
        1 => "1 position is waiting for another round.".into(),
        waiting => format!("{waiting} positions are waiting for another round."),
    });
    if round.resting > 0 {
        let missed = counted(round.resting as u64, "position");
        sentences.push(format!(
            "{missed} that you missed will return on a later day."
        ));
    }
    sentences.join(" ")
}

/// Returns the sentence on how a challenge ended, or `None` while it goes on.
pub fn challenge_ending(challenge: &Challenge) -> Option<String> {
    let moves = counted(challenge.game.history().len() as u64, "move");
    Some(if challenge.is_passed()? {
        format!(
            "Passed: you made {} in {moves}.",
            challenge.lesson.goal_tile()
        )
    } else {
        format!("Not passed: the game ended after {moves}.")
    })
}
