//! The coach's sentences. Every front-end uses these, so that a player hears one voice.

use twenty48_core::{Board, Direction};
use twenty48_solver::{
    Analysis, Assessment, Cause, Habit, Level, Mistake, Purpose, Reason, Review, risk_in_words,
};

use super::trend::Trend;
use super::{Answer, Drill, Ending, LevelSource, Practice, Question, ReviewedGame, Tally};
use crate::text::{Format, counted};

/// A move with this much risk all but loses the game.
const HOPELESS_RISK: f64 = 0.95;
/// A correct move that is this much riskier than the advice gets a word about that.
const NOTABLE_RISK: f64 = 0.03;

/// These words go before any risk that is shown.
#[doc(hidden)]
pub const RISK_LABEL: &str = "Risk of losing soon";
/// This sentence says what accuracy means.
pub const ACCURACY: &str = "Accuracy is how close your moves came to the computer's best.";
/// This sentence is for games in which no rule stands out.
pub const NO_HABIT: &str = "No clear habit: no one kind of mistake stands out.";
/// This sentence was for a mistake that did not show in its risks.
#[deprecated(note = "no mistake is long-term")]
pub const LONG_TERM: &str = "No danger yet, but your move makes the rest of the game harder.";

/// This sentence takes the place of the risks on a board where all of them are small.
pub const NO_DANGER: &str = "There is no danger here.";

/// Returns a sentence that gives an accuracy from 0 to 1, and says what it means.
pub fn accuracy(accuracy: f64) -> String {
    format!(
        "Accuracy {}: how close your moves came to the computer's best.",
        whole_percent(accuracy)
    )
}

/// Returns the habit, and says that `key` shows its examples.
pub fn habit_with_key(habit: Habit, key: &str) -> String {
    format!(
        "Your habit: {}. Press {key} to see {} examples.",
        habit.cause.as_habit(),
        habit.times
    )
}

/// Returns the rule against one kind of mistake.
pub fn rule(cause: Cause) -> String {
    format!("Try this rule: {}", cause.advice())
}

/// Returns the sentence on what a risk is at `level`.
pub fn risk_meaning(level: Level) -> String {
    format!(
        "Risk is the chance that {} would lose within 100 moves.",
        level.player()
    )
}

/// Returns the sentence on why a game was judged at its level.
pub fn level_choice(reviewed: &ReviewedGame) -> String {
    if Level::Casual.on(reviewed.game.board()) == Level::Solver {
        return "On this board, the coach has no risks for people, only for the solver, its \
                computer player."
            .into();
    }
    let level = reviewed.review.level;
    match reviewed.level_source {
        LevelSource::Asked => format!("You asked for the level {level}."),
        LevelSource::Challenge => format!("This challenge is meant for {}.", level.player()),
        LevelSource::RecentGames => {
            format!("In your recent games, you play like {}.", level.player())
        }
        LevelSource::TheseMoves => {
            format!("Going by these moves, you play like {}.", level.player())
        }
    }
}

/// Returns the one thing to tell a player about a game, in a short sentence.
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
    match (mistakes.first(), early_loss(reviewed)) {
        (Some(first), _) => format!("You have most to learn from move {}.", first.number),
        (None, Some(number)) => lost_from(number),
        (None, None) => "You made no clear mistake.".into(),
    }
}

/// Returns the sentence on when a lost game became hopeless, unless that was in its last moves or
/// the [`headline`] says so already.
pub fn point_of_no_return(reviewed: &ReviewedGame) -> Option<String> {
    let sentence = lost_from(early_loss(reviewed)?);
    (sentence != headline(reviewed)).then_some(sentence)
}

/// Every lost game is hopeless in its last moves, so only an earlier move is news.
fn early_loss(reviewed: &ReviewedGame) -> Option<usize> {
    (reviewed.lost_from()).filter(|&number| !reviewed.review.is_near_end(number))
}

fn lost_from(number: usize) -> String {
    format!("By move {number} the game was as good as lost.")
}

/// Returns a sentence on the moves that the review leaves out, if autoplay made some but not all.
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
pub(super) fn halves(Trend { newer, older, .. }: &Trend) -> String {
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

/// Returns a share from 0 to 1 as a whole percentage, such as `61%`.
pub fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// Returns a sentence such as `You slid left, but down was better.`
pub fn better_move(mistake: &Mistake) -> String {
    format!(
        "You slid {}, but {} was better.",
        mistake.played, mistake.better
    )
}

/// Returns the reason for a mistake. In `Format::Words`, which is for screen readers, it gives the
/// row and column of each tile.
pub fn why(mistake: &Mistake, format: Format) -> String {
    match format {
        Format::Words => mistake.spoken_why(),
        _ => mistake.why.clone(),
    }
}

/// Returns the sentence on what a mistake did to the risk.
pub fn risk_change(mistake: &Mistake) -> String {
    format!(
        "{RISK_LABEL}: {} after {}, {} after {}.",
        risk_in_words(mistake.played_risk),
        mistake.played,
        risk_in_words(mistake.better_risk),
        mistake.better
    )
}

/// Returns each move with its risk, as in `left 9%, down 14%, right 15%`.
pub fn risk_list(analysis: &Analysis) -> String {
    let item = |(direction, risk): (Direction, f64)| format!("{direction} {}", risk_in_words(risk));
    analysis.risks().map(item).collect::<Vec<_>>().join(", ")
}

/// Returns a sentence such as `Sliding left merges the two 64s.`
pub fn purpose(board: &Board, direction: Direction, format: Format) -> String {
    let purpose = Purpose::of(board, direction);
    match format {
        Format::Words => format!("Sliding {direction} {}.", purpose.spoken()),
        _ => format!("Sliding {direction} {purpose}."),
    }
}

/// Returns the sentence "Any move is safe" if every risk is small and no move is a mistake, and
/// otherwise `None`.
pub fn safety(assessment: &Assessment) -> Option<&'static str> {
    if !assessment.analysis().is_calm() {
        return None;
    }
    let mut legal = assessment.board().legal_moves();
    let are_all_accepted = legal.all(|direction| assessment.accepts(direction));
    are_all_accepted.then_some("Any move is safe.")
}

/// Returns a verdict such as `Correct.` or `Wrong: down was better.`
pub fn verdict(answer: &Answer) -> String {
    match &answer.mistake {
        Some(mistake) => format!("Wrong: {} was better.", mistake.better),
        None if is_hopeless(answer) => "No move helps much here.".into(),
        None if is_notably_riskier(answer) => {
            format!(
                "Good enough, though {} was safer.",
                answer.assessment.advice()
            )
        }
        None => "Correct.".into(),
    }
}

/// Returns the verdict on a move of a finished game, such as `You slid left, which was fine.`
pub fn review_verdict(answer: &Answer) -> String {
    if let Some(mistake) = &answer.mistake {
        return better_move(mistake);
    }
    let played = answer.played;
    if answer.assessment.board().legal_moves().count() == 1 {
        format!("You slid {played}, the only move.")
    } else if is_hopeless(answer) {
        format!("You slid {played}. No move would have helped much here.")
    } else if is_notably_riskier(answer) {
        format!(
            "You slid {played}: good enough, though {} was safer.",
            answer.assessment.advice()
        )
    } else {
        format!("You slid {played}, which was fine.")
    }
}

/// Returns whether an acceptable move all but loses the game, as it may where every risk is high.
fn is_hopeless(answer: &Answer) -> bool {
    let risk = answer.assessment.analysis().risk(answer.played);
    risk.is_some_and(|risk| risk >= HOPELESS_RISK)
}

fn is_notably_riskier(answer: &Answer) -> bool {
    let analysis = answer.assessment.analysis();
    let risk = |direction: Direction| analysis.risk(direction).unwrap_or_default();
    risk(answer.played) - risk(answer.assessment.advice()) >= NOTABLE_RISK
}

/// Returns why an answer is wrong, or what a correct one does.
pub fn explanation(answer: &Answer, format: Format) -> String {
    match &answer.mistake {
        Some(mistake) => why(mistake, format),
        None => purpose(answer.assessment.board(), answer.played, format),
    }
}

/// Returns what the [wrong move](Question::wrong_move) does, after a correct answer.
pub fn contrast(question: &Question, answer: &Answer, format: Format) -> Option<String> {
    let played = question.wrong_move().filter(|_| answer.is_correct())?;
    let reason = Reason::of(&question.position.board, played, answer.played);
    let reason = super::phrases::reason(&reason, format);
    if question.was_right() {
        return Some(format!("You got this one right in your game too. {reason}"));
    }
    if question.played.is_none() {
        return Some(format!("A bad move here is {played}. {reason}"));
    }
    Some(format!(
        "Your move in the game, turned like this board, was {played}. {reason}"
    ))
}

/// Returns the sentence on what a practice asks of the player.
pub fn practice_goal() -> String {
    format!(
        "Goal: make {} moves with at most one mistake.",
        Practice::MOVES
    )
}

/// Returns a sentence such as `3 of 40 moves made, 1 mistake.`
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

/// Returns the sentence on how a practice ended, or `None` while it goes on.
pub fn practice_ending(practice: &Practice) -> Option<String> {
    let moves = counted(practice.moves() as u64, "move");
    Some(match practice.ending()? {
        Ending::Passed if practice.mistakes() == 0 => format!("Passed: {moves} without a mistake."),
        Ending::Passed => format!("Passed: {moves} with only one mistake."),
        Ending::TooManyMistakes => "Not passed: that was your second mistake.".into(),
        Ending::GameOver => format!("Not passed: the game ended after {moves}."),
    })
}

/// Returns the sentence on what the positions of a drill are.
pub fn drill_introduction(drill: &Drill) -> &'static str {
    if drill.is_starter_set() {
        return "You have no mistakes to drill yet, so here are five rules of good play.";
    }
    "These boards are from your games, turned or mirrored. On most, your move was a mistake."
}

/// Returns a sentence such as `Position 2 of 7.`
pub fn drill_progress(question: &Question, tally: Tally) -> String {
    let again = if question.is_repeat {
        ", once more"
    } else if question.is_returning {
        ", returning from an earlier day"
    } else {
        ""
    };
    format!(
        "Position {} of {}{again}.",
        question.number, tally.positions
    )
}

/// Returns the sentences on the result of a drill.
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
