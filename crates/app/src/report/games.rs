//! `scores` and `games`.

use serde::Serialize;
use twenty48_core::Board;

use super::{json, say};
use crate::{Format, Listing, Outcome, StoredGame, counted};

const BEST_GAMES: usize = 10;

#[derive(Serialize)]
struct ScoreTable {
    size: usize,
    assisted: bool,
    games: usize,
    wins: usize,
    win_rate: f64,
    best: Vec<Row>,
}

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
    #[serde(skip)]
    marks: Vec<&'static str>,
}

impl Row {
    /// The whole game if it is to count as `assisted`, else the part that was played alone.
    fn of(game: &StoredGame, assisted: bool) -> Self {
        let outcome @ &Outcome {
            score,
            top_tile,
            moves,
            won,
            ..
        } = if assisted {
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
            score,
            top_tile,
            moves,
            date: game.played.to_string(),
            seed: game.seed.to_string(),
            status: game.status(outcome),
            won,
            assisted,
            set_board: game.set_board,
            file: game.file.display().to_string(),
            started: game.started.to_string(),
            number: game.number,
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
        format!(
            "Game {number}: score {score}, top tile {top_tile}, {moves}, {size} by {size}, {started}{marks}."
        )
    }
}

pub(crate) fn scores(listing: &Listing, only_size: Option<usize>, format: Format) -> String {
    let table = |(size, assisted): (usize, bool)| {
        let games = listing.scores(size, assisted);
        let wins = games
            .iter()
            .filter(|game| game.result(assisted).is_some_and(|result| result.won))
            .count();
        let best = games
            .iter()
            .take(BEST_GAMES)
            .map(|game| Row::of(game, assisted))
            .collect();
        ScoreTable {
            size,
            assisted,
            games: games.len(),
            wins,
            win_rate: wins as f64 / games.len() as f64,
            best,
        }
    };
    let sizes = Board::SIZES.filter(|&size| only_size.is_none_or(|only| only == size));
    let tables = sizes
        .flat_map(|size| [(size, false), (size, true)])
        .map(table);
    let tables: Vec<ScoreTable> = tables.filter(|table| table.games > 0).collect();
    if format == Format::Json {
        return json(&serde_json::json!({ "scores": tables }));
    }
    let mut text = String::new();
    for ScoreTable {
        size,
        assisted,
        games,
        wins,
        win_rate,
        best,
    } in &tables
    {
        let class = if *assisted { "assisted" } else { "unassisted" };
        let played = format!(
            "{}, {wins} won ({:.0}%)",
            counted(*games as u64, "game"),
            100.0 * win_rate
        );
        match format {
            Format::Words => {
                say!(
                    text,
                    "Best {class} score on {size} by {size}: {}. {played}.",
                    best[0].score
                )
            }
            _ => say!(text, "{size}x{size} {class}: {played}"),
        }
        text += &lines(best, format);
    }
    with_footer(text)
}

pub(crate) fn games(listing: &Listing, only_size: Option<usize>, format: Format) -> String {
    let games = listing
        .games
        .iter()
        .filter(|game| only_size.is_none_or(|only| only == game.size));
    let rows: Vec<Row> = games.map(|game| Row::of(game, game.assisted)).collect();
    with_footer(match format {
        Format::Json => return json(&serde_json::json!({ "games": rows })),
        _ if rows.is_empty() => String::new(),
        Format::Words => format!(
            "{}, latest first.\n{}",
            counted(rows.len() as u64, "game"),
            lines(&rows, format)
        ),
        Format::Text => lines(&rows, format),
    })
}

fn lines(rows: &[Row], format: Format) -> String {
    if format == Format::Words {
        return rows.iter().map(|row| row.sentence() + "\n").collect();
    }
    let heading = ["game", "date", "size", "score", "tile", "moves", ""].map(String::from);
    let cells = rows.iter().map(|row| {
        let [number, score, top_tile, moves] =
            [row.number as u64, row.score, row.top_tile, row.moves].map(|n| n.to_string());
        [
            number,
            row.started.clone(),
            format!("{0}x{0}", row.size),
            score,
            top_tile,
            moves,
            row.marks.join(", "),
        ]
    });
    let lines: Vec<[String; 7]> = std::iter::once(heading).chain(cells).collect();
    let [a, b, c, d, e, f] = std::array::from_fn(|column| {
        lines
            .iter()
            .map(|line| line[column].len())
            .max()
            .unwrap_or(0)
    });
    let line = |[number, date, size, score, top, moves, marks]: &[String; 7]| {
        let line = format!(
            "{number:>a$}  {date:b$}  {size:c$}  {score:>d$}  {top:>e$}  {moves:>f$}  {marks}"
        );
        format!("{}\n", line.trim_end())
    };
    lines.iter().map(line).collect::<String>() + "\n"
}

fn with_footer(text: String) -> String {
    match text.is_empty() {
        true => "No games yet.\n".into(),
        false => text + "Open a game by its number: 'review N', 'replay N' or 'resume N'.\n",
    }
}
