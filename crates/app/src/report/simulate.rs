//! `simulate`.

use super::{json, say};
use crate::simulation::Results;
use crate::{Format, counted};

/// More stopped games than this are counted, but not named.
const NAMED_SEEDS: usize = 10;

pub(crate) fn simulation(results: &Results, format: Format) -> String {
    let Results {
        size,
        seed,
        moves,
        moves_per_second,
        mean_score,
        median_score,
        best_score,
        ..
    } = results;
    let games = counted(results.games.into(), "game");
    let games = match results.level {
        "solver" => games,
        level => format!("{games} of the {level} stand-in"),
    };
    let error = results
        .mean_score_error
        .map(|error| format!(" (standard error {error:.0})"))
        .unwrap_or_default();
    let always = results
        .reached
        .values()
        .filter(|&&share| share == 1.0)
        .count();
    let reached = results.reached.iter().skip(always.saturating_sub(1));
    let mut text = String::new();
    match format {
        Format::Json => return json(results),
        Format::Words => {
            say!(
                text,
                "Mean score {mean_score:.0}{error}, in {games} on {size} by {size}, from seed {seed}."
            );
            say!(
                text,
                "Median score {median_score:.0}. Best score {best_score}."
            );
            reached.for_each(|(tile, share)| say!(text, "{:.0}% reached {tile}.", 100.0 * share));
            say!(
                text,
                "{}, at {moves_per_second} a second.",
                counted(*moves, "move")
            );
        }
        Format::Text => {
            say!(text, "{games} on {size}x{size} from seed {seed}");
            say!(text, "mean score    {mean_score:.0}{error}");
            say!(text, "median score  {median_score:.0}");
            say!(text, "best score    {best_score}");
            say!(
                text,
                "moves         {moves}, at {moves_per_second} a second"
            );
            reached.for_each(|(tile, share)| say!(text, "reached {tile:<6}{:5.1}%", 100.0 * share));
        }
    }
    let stopped = results.results.iter().filter(|ending| ending.stopped);
    let seeds: Vec<&str> = stopped.map(|ending| ending.seed.as_str()).collect();
    if let Some(limit) = results.max_moves.filter(|_| !seeds.is_empty()) {
        let (count, limit) = (counted(seeds.len() as u64, "game"), counted(limit, "move"));
        let more = if seeds.len() > NAMED_SEEDS {
            " and more"
        } else {
            ""
        };
        let named = seeds[..seeds.len().min(NAMED_SEEDS)].join(", ");
        say!(
            text,
            "{count} reached the limit of {limit} (--max-moves): seed {named}{more}."
        );
    }
    text
}
