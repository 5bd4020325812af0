//! Writes the reports of `scores` and `games`.

use serde::Serialize;
use twenty48_core::Board;

use super::{json, say};
use crate::coach::words::whole_percent;
use crate::storage::{Accuracies, best_first};
use crate::{Format, StoredGame, counted};

/// How many games a table of scores lists.
const BEST_GAMES: usize = 10;

const NO_GAMES: &str = "No games yet.\n";
pub(super) const FOOTER: &str =
    "Open a game by its number: 'review N', 'replay N' or 'resume N'.\n";

/// The assisted or the unassisted scores of one board size.
#[derive(Serialize)]
struct ScoreTable {
    size: usize,
    assisted: bool,
    games: usize,
    wins: usize,
    win_rate: f64,
    best: Vec<Row>,
}

/// One game in a list. docs/protocol.md describes the fields, which are also those of the JSON.
#[derive(Serialize)]
struct Row {
    size: usize,
    score: u64,
    top_tile: u64,
    moves: u64,
    date: String,
    seed: String,
    status: &'static str,
    won: bool,
    assisted: bool,
    set_board: bool,
    file: String,
    started: String,
    number: usize,
    /// The accuracy of the whole game, if it has been reviewed.
    accuracy: Option<f64>,
    #[serde(skip)]
    marks: Vec<&'static str>,
}

impl Row {
    /// Returns the row for `game`. If `assisted` is true, the row describes the whole game, and
    /// otherwise only the part before any help.
    fn of(game: &StoredGame, assisted: bool, accuracies: &Accuracies) -> Self {
        let outcome = if assisted {
            &game.outcome
        } else {
            &game.unassisted
        };
        let mut marks = game.marks();
        if game.assisted && !assisted {
            marks.retain(|&mark| mark == "daily");
            marks.push("before help");
        }
        Self {
            size: game.size,
            score: outcome.score,
            top_tile: outcome.top_tile,
            moves: outcome.moves,
            date: game.played.to_string(),
            seed: game.seed.to_string(),
            status: game.status(outcome),
            won: outcome.won,
            assisted,
            set_board: game.set_board,
            file: game.file.display().to_string(),
            started: game.started.to_string(),
            number: game.number,
            accuracy: accuracies.of(game.fingerprint).map(super::rounded),
            marks,
        }
    }

    fn sentence(&self) -> String {
        let Self {
            score,
            top_tile,
            number,
            size,
            started,
            ..
        } = self;
        let marks: String = self.marks.iter().map(|mark| format!(", {mark}")).collect();
        let moves = counted(self.moves, "move");
        let accuracy = self
            .accuracy
            .map(|it| format!(", accuracy {}", whole_percent(it)));
        let accuracy = accuracy.unwrap_or_default();
        format!(
            "Game {number}: score {score}, top tile {top_tile}, {moves}, {size} by {size}, \
             {started}{accuracy}{marks}."
        )
    }
}

impl ScoreTable {
    /// Returns the table, or `None` if no game is in it.
    fn of(
        stored: &[StoredGame],
        accuracies: &Accuracies,
        size: usize,
        assisted: bool,
    ) -> Option<Self> {
        let games = best_first(stored, size, assisted);
        if games.is_empty() {
            return None;
        }
        let results = games.iter().filter_map(|game| game.result(assisted));
        let wins = results.filter(|result| result.won).count();
        let best = games.iter().take(BEST_GAMES);
        Some(Self {
            size,
            assisted,
            games: games.len(),
            wins,
            win_rate: wins as f64 / games.len() as f64,
            best: best
                .map(|game| Row::of(game, assisted, accuracies))
                .collect(),
        })
    }

    fn heading(&self, format: Format) -> String {
        let size = self.size;
        let kind = if self.assisted {
            "assisted"
        } else {
            "unassisted"
        };
        let games = counted(self.games as u64, "game");
        let played = format!(
            "{games}, {} won ({})",
            self.wins,
            whole_percent(self.win_rate)
        );
        if format == Format::Words {
            let best = self.best[0].score;
            format!("Best {kind} score on {size} by {size}: {best}. {played}.")
        } else {
            format!("{size}x{size} {kind}: {played}")
        }
    }
}

pub(crate) fn scores(
    stored: &[StoredGame],
    accuracies: &Accuracies,
    only_size: Option<usize>,
    format: Format,
) -> String {
    let mut tables = Vec::new();
    for size in Board::SIZES.filter(|&size| only_size.is_none_or(|only| only == size)) {
        for assisted in [false, true] {
            tables.extend(ScoreTable::of(stored, accuracies, size, assisted));
        }
    }
    if format == Format::Json {
        return json(&serde_json::json!({ "scores": tables }));
    }
    if tables.is_empty() {
        return NO_GAMES.into();
    }
    let mut text = String::new();
    for table in &tables {
        say!(text, "{}", table.heading(format));
        text += &list(&table.best, format);
    }
    text + FOOTER
}

pub(crate) fn games(
    stored: &[StoredGame],
    accuracies: &Accuracies,
    only_size: Option<usize>,
    format: Format,
) -> String {
    let rows: Vec<Row> = stored
        .iter()
        .filter(|game| only_size.is_none_or(|only| only == game.size))
        .map(|game| Row::of(game, game.assisted, accuracies))
        .collect();
    if format == Format::Json {
        return json(&serde_json::json!({ "games": rows }));
    }
    if rows.is_empty() {
        return NO_GAMES.into();
    }
    let mut text = String::new();
    if format == Format::Words {
        say!(
            text,
            "{}, latest first.",
            counted(rows.len() as u64, "game")
        );
    }
    text + &list(&rows, format) + FOOTER
}

/// Returns a sentence for each row, or else a table and a blank line.
fn list(rows: &[Row], format: Format) -> String {
    if format == Format::Words {
        return rows.iter().map(|row| row.sentence() + "\n").collect();
    }
    let columns = [
        column("game", Align::Right, rows, |row| row.number.to_string()),
        column("date", Align::Left, rows, |row| row.started.clone()),
        column("size", Align::Left, rows, |row| {
            format!("{0}x{0}", row.size)
        }),
        column("score", Align::Right, rows, |row| row.score.to_string()),
        column("tile", Align::Right, rows, |row| row.top_tile.to_string()),
        column("moves", Align::Right, rows, |row| row.moves.to_string()),
        column("accuracy", Align::Right, rows, |row| {
            row.accuracy.map(whole_percent).unwrap_or_default()
        }),
        column("", Align::Left, rows, |row| row.marks.join(", ")),
    ];
    let mut text = String::new();
    for line in 0..=rows.len() {
        let cells = columns.each_ref().map(|column| column[line].as_str());
        say!(text, "{}", cells.join("  ").trim_end());
    }
    text + "\n"
}

#[derive(Clone, Copy)]
enum Align {
    Left,
    Right,
}

/// Returns the heading and then a cell for each row, all padded to the same width.
fn column(heading: &str, align: Align, rows: &[Row], cell: fn(&Row) -> String) -> Vec<String> {
    let mut cells = vec![heading.to_owned()];
    cells.extend(rows.iter().map(cell));
    let width = cells.iter().map(String::len).max().unwrap_or(0);
    let pad = |cell: &String| match align {
        Align::Left => format!("{cell:<width$}"),
        Align::Right => format!("{cell:>width$}"),
    };
    cells.iter().map(pad).collect()
}
