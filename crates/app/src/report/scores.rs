//! `scores` and `games`.

use std::cmp::Reverse;
use std::io::{self, Write};

use serde::Serialize;

use super::{percent, write_json};
use crate::options::Report;
use crate::storage::Stored;
use crate::{Options, counted, printable};

const BEST_GAMES: usize = 10;

#[derive(Serialize)]
struct Table {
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
}

impl Row {
    fn of(game: &Stored) -> Self {
        let summary = game.summary;
        let played = jiff::Timestamp::from_nanosecond(game.stamp.nanoseconds.into());
        Self {
            size: summary.size,
            score: summary.score,
            top_tile: summary.top_tile,
            moves: summary.moves,
            date: played.unwrap_or_default().strftime("%F").to_string(),
            seed: summary.seed.to_string(),
            status: match (summary.over, game.abandoned) {
                (true, _) => "over",
                (false, true) => "abandoned",
                (false, false) => "unfinished",
            },
            won: summary.won,
            assisted: summary.assisted,
            set_board: summary.set_board,
            file: game.path().display().to_string(),
        }
    }
}

pub(crate) fn scores(options: &Options, report: &Report, out: &mut impl Write) -> io::Result<()> {
    let mut games = options.stored_games();
    games.retain(|game| !game.summary.set_board);
    let class = |game: &Stored| (game.summary.size, game.summary.assisted);
    games.sort_by_key(|game| (class(game), Reverse(game.summary.score), game.stamp));
    let tables = games.chunk_by(|a, b| class(a) == class(b)).map(|games| {
        let (size, assisted) = class(&games[0]);
        let wins = games.iter().filter(|game| game.summary.won).count();
        let best = games.iter().take(BEST_GAMES).map(Row::of).collect();
        let win_rate = wins as f64 / games.len() as f64;
        Table { size, assisted, games: games.len(), wins, win_rate, best }
    });
    let tables: Vec<Table> = tables.collect();

    if report.is_json() {
        return write_json(out, &serde_json::json!({ "scores": tables }));
    }
    for Table { size, assisted, games, wins, win_rate, best } in &tables {
        let class = if *assisted { "assisted" } else { "unassisted" };
        let played = counted(*games as u64, "game");
        writeln!(out, "{size}x{size} {class}: {played}, {wins} won ({})", percent(*win_rate))?;
        write_rows(out, best)?;
        writeln!(out)?;
    }
    write_footer(out, tables.is_empty())
}

pub(crate) fn games(options: &Options, report: &Report, out: &mut impl Write) -> io::Result<()> {
    let mut games = options.stored_games();
    games.sort_by(|a, b| b.recency().cmp(&a.recency()));
    let rows: Vec<Row> = games.iter().map(Row::of).collect();
    if report.is_json() {
        return write_json(out, &serde_json::json!({ "games": rows }));
    }
    if !rows.is_empty() {
        write_rows(out, &rows)?;
        writeln!(out)?;
    }
    write_footer(out, rows.is_empty())
}

fn write_rows(out: &mut impl Write, rows: &[Row]) -> io::Result<()> {
    let heading =
        ["score", "top tile", "moves", "date", "seed", "status", "file"].map(String::from);
    let cells = rows.iter().map(|row| {
        let [score, top_tile, moves] = [row.score, row.top_tile, row.moves].map(|n| n.to_string());
        let (date, seed, status) = (row.date.clone(), row.seed.clone(), row.status.to_owned());
        [score, top_tile, moves, date, seed, status, printable(&row.file)]
    });
    let lines: Vec<[String; 7]> = std::iter::once(heading).chain(cells).collect();
    let [a, b, c, d, e, f] = std::array::from_fn(|column| {
        lines.iter().map(|line| line[column].len()).max().unwrap_or(0)
    });
    lines.iter().try_for_each(|[score, top, moves, date, seed, status, file]| {
        writeln!(
            out,
            "  {score:>a$}  {top:>b$}  {moves:>c$}  {date:d$}  {seed:>e$}  {status:f$}  {file}"
        )
    })
}

fn write_footer(out: &mut impl Write, empty: bool) -> io::Result<()> {
    match empty {
        true => writeln!(out, "No games yet."),
        false => writeln!(out, "Watch one with 'replay FILE', or play on with '--save FILE'."),
    }
}
