//! `review`: where a game went wrong. Its text is coloured, and the stream that prints it takes
//! the colour out where that is not wanted.

use anstyle::{AnsiColor, Color, Style};
use serde_json::{Value, json};
use twenty48_core::Board;
use twenty48_solver::{Habit, Level, Mistake, Review};

use super::say;
use crate::judged::Judged;
use crate::{Format, Grid, Spoken, counted, percent};

const PLOT_ROWS: u32 = 5;
const BOLD: Style = Style::new().bold();
/// With backgrounds of their own, as no one colour is readable on both dark and light.
const BAD: Style = AnsiColor::BrightWhite
    .on_default()
    .bg_color(Some(Color::Ansi(AnsiColor::Red)));
const GOOD: Style = AnsiColor::Black
    .on_default()
    .bg_color(Some(Color::Ansi(AnsiColor::Green)));

pub(crate) fn review(judged: &Judged<'_>, format: Format) -> String {
    let Judged { game, skill, .. } = judged;
    let (moves, score, top) = (
        game.history().len(),
        game.position().score(),
        game.board().top_tile(),
    );
    let facts = format!(
        "{}, score {score}, top tile {top}.",
        counted(moves as u64, "move")
    );
    let accuracy = format!("Accuracy {:.0}%.", 100.0 * skill.accuracy);
    match format {
        Format::Json => super::json(&to_json(judged)),
        _ if moves == 0 => format!("{facts}\nThere is nothing to review yet.\n"),
        Format::Words => in_words(judged, &format!("{facts} {accuracy}")),
        Format::Text => drawn(judged, &format!("{BOLD}{facts} {accuracy}{BOLD:#}")),
    }
}

fn is_bad_luck(Judged { game, review, .. }: &Judged<'_>) -> bool {
    game.board().is_over() && review.ends_soundly
}

/// Which level the game was judged at, and why.
fn level(
    Judged {
        game,
        asked_level,
        review,
        ..
    }: &Judged<'_>,
) -> String {
    let why = match asked_level {
        _ if Level::Casual.on(game.board()) == Level::Solver => {
            "this board has no stand-in for people"
        }
        Some(_) => "you asked for that level",
        None => "that level fits these moves",
    };
    format!("Judged as {} would play on: {why}.", review.level.player())
}

fn to_json(
    judged @ Judged {
        game,
        skill,
        review,
        ..
    }: &Judged<'_>,
) -> Value {
    let rows = |board: &Board| -> Vec<Vec<u64>> {
        let side = 0..board.size();
        side.clone()
            .map(|row| side.clone().map(|col| board.tile(row, col)).collect())
            .collect()
    };
    let mistake = |mistake: &Mistake| {
        json!({
            "move": mistake.number,
            "board": rows(&mistake.board),
            "played": mistake.played.name(),
            "better": mistake.better.name(),
            "played_risk": mistake.played_risk,
            "better_risk": mistake.better_risk,
            "why": mistake.why,
            "cause": mistake.reason.cause().name(),
        })
    };
    let habit = |Habit { cause, times, .. }: Habit| json!({ "cause": cause.name(), "times": times, "advice": cause.advice() });
    json!({
        "moves": game.history().len(),
        "score": game.position().score(),
        "matched": review.matched,
        "match_rate": review.matched as f64 / game.history().len().max(1) as f64,
        "accuracy": (1000.0 * skill.accuracy).round() / 1000.0,
        "level": review.level.name(),
        "horizon": review.horizon,
        "danger": review.danger,
        "mistakes": review.mistakes.iter().map(mistake).collect::<Vec<_>>(),
        "habit": review.habit.map(habit),
        "bad_luck": is_bad_luck(judged),
    })
}

fn drawn(judged @ Judged { game, review, .. }: &Judged<'_>, facts: &str) -> String {
    let (horizon, player) = (review.horizon, review.level.player());
    let mut text = format!("{facts}\n{}\n", level(judged));
    if let Some(habit) = review.habit {
        say!(text, "\n{BOLD}{habit}{BOLD:#}\n{}", habit.cause.advice());
    }
    say!(
        text,
        "\nDanger: the chance that {player} loses within {horizon} moves."
    );
    text += &plot(&review.danger, game.history().len());
    if is_bad_luck(judged) {
        say!(text, "\n{BOLD}{}{BOLD:#}", Review::BAD_LUCK);
    }
    match review.mistakes[..] {
        [] => say!(
            text,
            "\n{BOLD}No mistakes{BOLD:#}: no move clearly raised that chance."
        ),
        _ => say!(text, "\nThe moves that cost most:"),
    }
    for mistake @ Mistake {
        number,
        board,
        played,
        better,
        why,
        ..
    } in &review.mistakes
    {
        let [played_risk, better_risk] = [mistake.played_risk, mistake.better_risk].map(percent);
        let cause = mistake.reason.cause().name();
        say!(
            text,
            "\n{BOLD}Move {number} ({cause}){BOLD:#}: you slid {BAD}{played}{BAD:#}, but {GOOD}{better}{GOOD:#} was better."
        );
        say!(text, "{}", why.replace(". ", ".\n"));
        say!(
            text,
            "Chance of losing within {horizon} moves: {BAD}{played_risk}{BAD:#} after {played}, {GOOD}{better_risk}{GOOD:#} after {better}."
        );
        text += &Grid(board).to_string();
    }
    text
}

fn in_words(judged @ Judged { review, .. }: &Judged<'_>, facts: &str) -> String {
    let mut text = match &review.mistakes[..] {
        [] => "No mistakes.\n".to_owned(),
        all @ [worst, ..] => format!(
            "{} listed. The worst is move {}.\n",
            counted(all.len() as u64, "mistake"),
            worst.number
        ),
    };
    if let Some(habit) = review.habit {
        say!(text, "{habit} {}", habit.cause.advice());
    }
    if is_bad_luck(judged) {
        say!(text, "{}", Review::BAD_LUCK);
    }
    say!(text, "{facts}\n{}", level(judged));
    say!(
        text,
        "A risk is the chance of losing within {} moves.",
        review.horizon
    );
    for mistake @ Mistake {
        number,
        board,
        played,
        better,
        why,
        ..
    } in &review.mistakes
    {
        let [played_risk, better_risk] = [mistake.played_risk, mistake.better_risk].map(percent);
        let cause = mistake.reason.cause().name();
        say!(
            text,
            "Move {number}: you slid {played}, but {better} was better. Cause: {cause}. {why}"
        );
        say!(
            text,
            "Risk {played_risk} after {played}, {better_risk} after {better}. The board was this."
        );
        text += &Spoken(board).to_string();
    }
    text
}

/// By the square root, so that small risks show.
fn plot(danger: &[f64], moves: usize) -> String {
    let mut text = String::new();
    for row in (0..PLOT_ROWS).rev() {
        let mark = |&risk: &f64| match risk.sqrt() * f64::from(PLOT_ROWS) - f64::from(row) {
            0.75.. => '#',
            0.4.. => ':',
            0.05.. => '.',
            _ => ' ',
        };
        let line: String = danger.iter().map(mark).collect();
        let label = format!(
            "{:.0}%",
            100.0 * (f64::from(row + 1) / f64::from(PLOT_ROWS)).powi(2)
        );
        say!(text, "{label:>4} |{}", line.trim_end());
    }
    say!(text, "     +{}", "-".repeat(danger.len()));
    say!(
        text,
        "      move 1 {moves:>0$}",
        danger.len().saturating_sub(7)
    );
    text
}
