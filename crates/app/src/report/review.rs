//! `review`: where a game went wrong.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};
use twenty48_core::{Board, Game};
use twenty48_solver::{Mistake, Review};

use super::{percent, progress_bar, warn, write_json};
use crate::options::Report;
use crate::{Error, Grid, Options, counted, storage};

const PLOT_ROWS: u32 = 5;

pub(crate) fn review(
    options: &Options,
    file: Option<&Path>,
    report: &Report,
    out: &mut impl Write,
) -> Result<(), Error> {
    let mut notices = Vec::new();
    let game = storage::read(&options.file_or_latest(file)?, &mut notices)?;
    notices.iter().for_each(|notice| warn(notice));

    let mut position = game.position_after(0);
    let turns = game.history().iter().filter_map(|&direction| position.play(direction));
    let moves: Vec<_> = turns.map(|turn| (turn.before, turn.direction)).collect();
    let bar = progress_bar(moves.len() as u64, "moves");
    let review = twenty48_solver::review(&moves, options.effort, || bar.inc(1));
    drop(bar);

    match report.is_json() {
        true => Ok(write_json(out, &to_json(&game, &review))?),
        false => Ok(write_text(out, &game, &review)?),
    }
}

fn match_rate(game: &Game, review: &Review) -> f64 {
    review.matched as f64 / game.history().len().max(1) as f64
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
    })
}

fn write_text(out: &mut impl Write, game: &Game, review: &Review) -> io::Result<()> {
    let (moves, score, top) =
        (game.history().len(), game.position().score(), game.board().top_tile());
    writeln!(out, "{}, score {score}, top tile {top}.", counted(moves as u64, "move"))?;
    if moves == 0 {
        return writeln!(out, "There is nothing to review yet.");
    }
    let (matched, horizon) = (review.matched, review.horizon);
    writeln!(
        out,
        "You matched the solver on {matched} of them ({}).",
        percent(match_rate(game, review))
    )?;

    writeln!(out, "\nDanger: the chance that a fair player loses within {horizon} moves.")?;
    write_plot(out, &review.danger, moves)?;

    if review.mistakes.is_empty() {
        return writeln!(out, "\nNo mistakes: no move clearly raised that chance.");
    }
    writeln!(out, "\nThe moves that cost most:")?;
    for Mistake { number, board, played, better, played_risk, better_risk, .. } in &review.mistakes
    {
        writeln!(out, "\nMove {number}: you played {played}; {better} was better.")?;
        let (played_risk, better_risk) = (percent(*played_risk), percent(*better_risk));
        writeln!(
            out,
            "Chance of losing within {horizon} moves: {played_risk} after {played}, {better_risk} after {better}."
        )?;
        write!(out, "{}", Grid(board))?;
    }
    Ok(())
}

fn write_plot(out: &mut impl Write, danger: &[f64], moves: usize) -> io::Result<()> {
    for row in (0..PLOT_ROWS).rev() {
        let mark = |&risk: &f64| match risk * f64::from(PLOT_ROWS) - f64::from(row) {
            0.75.. => '#',
            0.4.. => ':',
            0.05.. => '.',
            _ => ' ',
        };
        let line: String = danger.iter().map(mark).collect();
        let label = percent(f64::from(row + 1) / f64::from(PLOT_ROWS));
        writeln!(out, "{label:>4} |{}", line.trim_end())?;
    }
    writeln!(out, "     +{}", "-".repeat(danger.len()))?;
    writeln!(out, "      move 1 {moves:>0$}", danger.len().saturating_sub(7))
}
