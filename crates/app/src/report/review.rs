//! `review`: where a game went wrong. Its text is coloured, and the stream that prints it takes
//! the colour out where that is not wanted.

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};
use twenty48_core::{Board, Game};
use twenty48_solver::{Mistake, Review};

use super::say;
use crate::{Format, Grid, Spoken, counted, percent};

const PLOT_ROWS: u32 = 5;
const BOLD: Style = Style::new().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();
/// Not bold, which many terminals make too bright to read on white.
const GOOD: Style = AnsiColor::Green.on_default();

pub(crate) fn review(game: &Game, review: &Review, format: Format) -> String {
    let (moves, score, top) =
        (game.history().len(), game.position().score(), game.board().top_tile());
    let facts = format!("{}, score {score}, top tile {top}.", counted(moves as u64, "move"));
    let matched = format!(
        "You matched the solver on {} of them ({:.0}%).",
        review.matched,
        100.0 * match_rate(game, review)
    );
    match format {
        Format::Json => super::json(&to_json(game, review)),
        _ if moves == 0 => format!("{facts}\nThere is nothing to review yet.\n"),
        Format::Words => in_words(game, review, &format!("{facts} {matched}")),
        Format::Text => drawn(game, review, &format!("{BOLD}{facts}{BOLD:#}\n{matched}")),
    }
}

fn match_rate(game: &Game, review: &Review) -> f64 {
    review.matched as f64 / game.history().len().max(1) as f64
}

fn is_bad_luck(game: &Game, review: &Review) -> bool {
    game.board().is_over() && review.ends_soundly
}

fn to_json(game: &Game, review: &Review) -> Value {
    let rows = |board: &Board| -> Vec<Vec<u64>> {
        let side = 0..board.size();
        side.clone().map(|row| side.clone().map(|col| board.tile(row, col)).collect()).collect()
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
        })
    };
    json!({
        "moves": game.history().len(),
        "score": game.position().score(),
        "matched": review.matched,
        "match_rate": match_rate(game, review),
        "horizon": review.horizon,
        "danger": review.danger,
        "mistakes": review.mistakes.iter().map(mistake).collect::<Vec<_>>(),
        "bad_luck": is_bad_luck(game, review),
    })
}

fn drawn(game: &Game, review: &Review, facts: &str) -> String {
    let horizon = review.horizon;
    let mut text = format!(
        "{facts}\n\nDanger: the chance of losing within {horizon} moves, with good play.\n"
    );
    text += &plot(&review.danger, game.history().len());
    if is_bad_luck(game, review) {
        say!(text, "\n{BOLD}{}{BOLD:#}", Review::BAD_LUCK);
    }
    match review.mistakes[..] {
        [] => say!(text, "\n{GOOD}No mistakes{GOOD:#}: no move clearly raised that chance."),
        _ => say!(text, "\nThe moves that cost most:"),
    }
    for Mistake { number, board, played, better, played_risk, better_risk, why, .. } in
        &review.mistakes
    {
        let (played_risk, better_risk) = (percent(*played_risk), percent(*better_risk));
        say!(
            text,
            "\n{BOLD}Move {number}{BOLD:#}: you played {BAD}{played}{BAD:#}; {GOOD}{better}{GOOD:#} was better.\n{why}"
        );
        say!(
            text,
            "Chance of losing within {horizon} moves: {BAD}{played_risk}{BAD:#} after {played}, {GOOD}{better_risk}{GOOD:#} after {better}."
        );
        text += &Grid(board).to_string();
    }
    text
}

fn in_words(game: &Game, review: &Review, facts: &str) -> String {
    let mut text = match &review.mistakes[..] {
        [] => "No mistakes.\n".to_owned(),
        all @ [worst, ..] => format!(
            "{} listed. The worst is move {}.\n",
            counted(all.len() as u64, "mistake"),
            worst.number
        ),
    };
    if is_bad_luck(game, review) {
        say!(text, "{}", Review::BAD_LUCK);
    }
    say!(
        text,
        "{facts}\nA risk is the chance of losing within {} moves, with good play.",
        review.horizon
    );
    for Mistake { number, board, played, better, played_risk, better_risk, why, .. } in
        &review.mistakes
    {
        let (played_risk, better_risk) = (percent(*played_risk), percent(*better_risk));
        say!(text, "Move {number}: you played {played}; {better} was better. {why}");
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
        let label = format!("{:.0}%", 100.0 * (f64::from(row + 1) / f64::from(PLOT_ROWS)).powi(2));
        let color = if row < 3 { AnsiColor::Yellow } else { AnsiColor::Red }.on_default();
        say!(text, "{label:>4} |{color}{}{color:#}", line.trim_end());
    }
    say!(text, "     +{}", "-".repeat(danger.len()));
    say!(text, "      move 1 {moves:>0$}", danger.len().saturating_sub(7));
    text
}
