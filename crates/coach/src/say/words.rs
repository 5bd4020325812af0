//! The sentences on single moves, and on what is due. Every front-end uses these, so that a player
//! hears one voice.

use jiff::ToSpan;
use twenty48_core::{Board, Direction};
use twenty48_solver::{Analysis, Assessment, Level, Mistake, Purpose, Reason, risk_in_words};

use crate::{Answer, Due, Format};

/// A move with this much risk all but loses the game.
const HOPELESS_RISK: f64 = 0.95;
/// A correct move that is this much riskier than the advice gets a word about that.
const NOTABLE_RISK: f64 = 0.03;

/// Returns the words that go before some risks, as in `Risk of losing soon for a beginner`, and a
/// shorter form of them.
pub fn risk_labels(level: Level) -> [String; 2] {
    let player = level.player();
    [
        format!("Risk of losing soon for {player}"),
        format!("Risk for {player}"),
    ]
}

/// Returns the sentence on what a risk is at `level`.
pub fn risk_meaning(level: Level) -> String {
    format!(
        "Risk is the chance that {} would lose within 100 moves.",
        level.player()
    )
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

/// Returns the sentences of a reason, in the form for this `format`.
pub(super) fn reason(reason: &Reason, format: Format) -> String {
    match format {
        Format::Words => reason.spoken(),
        _ => reason.to_string(),
    }
}

/// Returns the two risks of a mistake, as in `53% after right, 22% after down`.
pub fn risk_change(mistake: &Mistake) -> String {
    format!(
        "{} after {}, {} after {}",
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

/// Returns words such as `1 missed position is` or `3 missed positions are`.
pub(crate) fn positions_are(count: usize) -> String {
    match count {
        1 => "1 missed position is".into(),
        _ => format!("{count} missed positions are"),
    }
}

/// Returns the sentence on how many missed positions are due today, if any are.
pub fn due_now(due: Due) -> Option<String> {
    (due.now > 0).then(|| format!("{} due.", positions_are(due.now)))
}

/// Returns the sentence on when the next missed position will be due, if one will.
pub fn next_due(due: Due) -> Option<String> {
    let day = due.next_day?;
    let when = if day == due.today.saturating_add(1.day()) {
        "tomorrow".into()
    } else {
        day.strftime("on %A, %F").to_string()
    };
    Some(match due.later {
        1 => format!("1 position that you missed will return {when}."),
        count => format!("{count} positions that you missed will return, the first {when}."),
    })
}
