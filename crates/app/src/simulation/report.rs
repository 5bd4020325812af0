//! Writes the report of `simulate`.

use super::Results;
use crate::coach::json_line;
use crate::{Format, counted};

/// The most seeds that are named for games that reached the limit on moves.
const MAX_NAMED_SEEDS: usize = 10;

impl Results {
    pub(crate) fn say(&self, format: Format) -> String {
        let mut lines = match format {
            Format::Json => return json_line(self),
            Format::Words => sentences(self),
            Format::Text => table(self),
        };
        lines.extend(stopped_games(self));
        lines.join("\n") + "\n"
    }
}

fn sentences(results: &Results) -> Vec<String> {
    let Results {
        size,
        seed,
        moves_per_second,
        median_score,
        best_score,
        ..
    } = results;
    let games = games_played(results);
    let mean = mean_score(results);
    let moves = counted(results.moves, "move");
    let mut lines = vec![
        format!("Mean score {mean}, in {games} on {size} by {size}, from seed {seed}."),
        format!("Median score {median_score:.0}. Best score {best_score}."),
    ];
    for (tile, share) in notable_tiles(results) {
        lines.push(format!("{:.0}% reached {tile}.", 100.0 * share));
    }
    lines.push(format!("{moves}, at {moves_per_second} a second."));
    lines
}

fn table(results: &Results) -> Vec<String> {
    let Results {
        size,
        seed,
        moves,
        moves_per_second,
        ..
    } = results;
    let games = games_played(results);
    let mut lines = vec![
        format!("{games} on {size}x{size} from seed {seed}"),
        format!("mean score    {}", mean_score(results)),
        format!("median score  {:.0}", results.median_score),
        format!("best score    {}", results.best_score),
        format!("moves         {moves}, at {moves_per_second} a second"),
    ];
    for (tile, share) in notable_tiles(results) {
        lines.push(format!("reached {tile:<6}{:5.1}%", 100.0 * share));
    }
    lines
}

/// Says how many games were played, and by whom unless that was the solver.
fn games_played(results: &Results) -> String {
    let games = counted(results.games.into(), "game");
    match results.level {
        "solver" => games,
        level => format!("{games} of the simulated {level} player"),
    }
}

fn mean_score(results: &Results) -> String {
    let mean = results.mean_score;
    match results.mean_score_error {
        Some(error) => format!("{mean:.0} (standard error {error:.0})"),
        None => format!("{mean:.0}"),
    }
}

/// Returns each tile with the share of games that made it, from the largest tile that all made.
fn notable_tiles(results: &Results) -> impl Iterator<Item = (&u64, &f64)> {
    let made_by_all = results.reached.values().filter(|&&it| it == 1.0).count();
    results.reached.iter().skip(made_by_all.saturating_sub(1))
}

/// Returns a line about the games that reached the limit on moves, if there are any.
fn stopped_games(results: &Results) -> Option<String> {
    let limit = counted(results.max_moves?, "move");
    let stopped = results.results.iter().filter(|ending| ending.stopped);
    let seeds: Vec<&str> = stopped.map(|ending| ending.seed.as_str()).collect();
    if seeds.is_empty() {
        return None;
    }
    let games = counted(seeds.len() as u64, "game");
    let named = if seeds.len() > MAX_NAMED_SEEDS {
        seeds[..MAX_NAMED_SEEDS].join(", ") + " and more"
    } else {
        seeds.join(", ")
    };
    Some(format!(
        "{games} reached the limit of {limit} (--max-moves): seed {named}."
    ))
}
