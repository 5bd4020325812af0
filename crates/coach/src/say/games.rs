//! Writes the list of games, and the tables of scores.

use serde::Serialize;
use twenty48_core::Board;
use twenty48_store::StoredGame;

use super::words::{self, whole_percent};
use crate::{Format, GameList, Layout, counted};

/// How many games a table of scores lists.
const BEST_GAMES: usize = 10;

const NO_GAMES: &str = "No games yet.\n";

impl GameList {
    /// The headings of the table's columns. The last column, which holds a game's marks, has none.
    pub const HEADINGS: [&str; 8] = [
        "game", "date", "size", "score", "tile", "moves", "accuracy", "",
    ];

    /// Returns the cells of the game at `index`, in the order of the [headings](Self::HEADINGS).
    pub fn cells(&self, index: usize) -> [String; 8] {
        let game = &self.listing.games[index];
        Row::of(game, game.assisted, self).cells()
    }
}

/// The assisted or the unassisted scores of one board size.
#[derive(Serialize)]
pub(super) struct ScoreTable {
    size: usize,
    assisted: bool,
    games: usize,
    wins: usize,
    win_rate: f64,
    best: Vec<Row>,
}

/// One game in a list. docs/protocol.md describes the fields, which are also those of the JSON.
#[derive(Serialize)]
pub(super) struct Row {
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
    fn of(game: &StoredGame, assisted: bool, list: &GameList) -> Self {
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
            accuracy: list.accuracies[game.number - 1].map(super::rounded),
            marks,
        }
    }

    fn cells(&self) -> [String; 8] {
        [
            self.number.to_string(),
            self.started.clone(),
            format!("{0}x{0}", self.size),
            self.score.to_string(),
            self.top_tile.to_string(),
            self.moves.to_string(),
            self.accuracy.map(whole_percent).unwrap_or_default(),
            self.marks.join(", "),
        ]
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
    fn of(list: &GameList, size: usize, assisted: bool) -> Option<Self> {
        let games = list.listing.scores(size, assisted);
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
            best: best.map(|game| Row::of(game, assisted, list)).collect(),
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

pub(super) fn score_tables(list: &GameList, only_size: Option<usize>) -> Vec<ScoreTable> {
    let sizes = Board::SIZES.filter(|&size| only_size.is_none_or(|only| only == size));
    let tables =
        sizes.flat_map(|size| [false, true].map(|assisted| ScoreTable::of(list, size, assisted)));
    tables.flatten().collect()
}

pub(super) fn rows(list: &GameList, only_size: Option<usize>) -> Vec<Row> {
    (list.listing.games.iter())
        .filter(|game| only_size.is_none_or(|only| only == game.size))
        .map(|game| Row::of(game, game.assisted, list))
        .collect()
}

pub(super) fn scores(list: &GameList, layout: Layout) -> String {
    let tables = score_tables(list, layout.only_size);
    if tables.is_empty() {
        return NO_GAMES.into();
    }
    let mut text = String::new();
    for it in &tables {
        text += &format!(
            "{}\n{}",
            it.heading(layout.format),
            table(&it.best, layout.format)
        );
    }
    text + footer(layout)
}

pub(super) fn games(list: &GameList, layout: Layout) -> String {
    let rows = rows(list, layout.only_size);
    let mut text = String::new();
    if rows.is_empty() {
        text += NO_GAMES;
    } else {
        if layout.format == Format::Words {
            text += &format!("{}, latest first.\n", counted(rows.len() as u64, "game"));
        }
        text += &table(&rows, layout.format);
        text += footer(layout);
    }
    let how = if layout.is_in_game {
        "Type drill."
    } else {
        "Run this program with 'drill'."
    };
    let due = words::due_now(list.due).map(|due| format!("{due} {how}"));
    text.extend(due.or(words::next_due(list.due)).map(|line| line + "\n"));
    text
}

fn footer(layout: Layout) -> &'static str {
    if layout.is_in_game {
        return "Type review and a game's number to review it.\n";
    }
    "Open a game by its number: 'review N', 'replay N' or 'resume N'.\n"
}

/// Returns a sentence for each row, or else a table and a blank line.
fn table(rows: &[Row], format: Format) -> String {
    if format == Format::Words {
        return rows.iter().map(|row| row.sentence() + "\n").collect();
    }
    let mut lines = vec![GameList::HEADINGS.map(String::from)];
    lines.extend(rows.iter().map(Row::cells));
    let widths: [usize; 8] = std::array::from_fn(|column| {
        lines
            .iter()
            .map(|line| line[column].len())
            .fold(0, usize::max)
    });
    let mut text = String::new();
    for line in &lines {
        let pad = |column: usize| match GameList::HEADINGS[column] {
            "date" | "size" | "" => format!("{:<1$}  ", line[column], widths[column]),
            _ => format!("{:>1$}  ", line[column], widths[column]),
        };
        text += String::from_iter((0..line.len()).map(pad)).trim_end();
        text.push('\n');
    }
    text + "\n"
}
