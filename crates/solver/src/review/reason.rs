//! Why a move was worse than another, as data. Its words and its marks on the board come from that.

use std::fmt;

use twenty48_core::{Board, Cell, Direction};

use super::Cause;
use super::fault::{Comparison, Fault};
use super::shape::tile;
use crate::engine::sudden_death_chance;
use crate::search::SearchBoard;

/// What a move does to a board that a better one does not. It displays as two short sentences.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    board: Board,
    played: Direction,
    better: Direction,
    fault: Fault,
    /// The values of the tiles that it is about.
    values: Vec<u64>,
    /// Where those tiles, or their halves, stand on `board`.
    cells: Vec<Cell>,
}

impl Reason {
    /// Compares two moves that are legal on `board`. It takes on trust that `better` is better.
    pub fn of(board: &Board, played: Direction, better: Direction) -> Self {
        let (fault, cells, after) = Comparison::new(*board, played, better).fault();
        let seen_on = after.map_or(*board, |way| board.after(way));
        let values = cells.iter().map(|&cell| tile(&seen_on, cell)).collect();
        let origins = |way: Direction| {
            let paths = board.paths(way).into_iter();
            paths
                .filter(|path| cells.contains(&path.to))
                .map(|path| path.from)
                .collect()
        };
        let cells = after.map_or(cells.clone(), origins);
        Self {
            board: *board,
            played,
            better,
            fault,
            values,
            cells,
        }
    }

    /// Its kind.
    pub fn cause(&self) -> Cause {
        match self.fault {
            Fault::Fatal(_) => Cause::Fatal,
            Fault::LeavesCorner | Fault::StaysOutOfCorner | Fault::Exposes => Cause::Corner,
            Fault::Splits { .. } | Fault::LeavesEdge | Fault::Parts | Fault::Buries => Cause::Order,
            Fault::MissesMerge | Fault::MissesLineUp => Cause::Merge,
            Fault::Crowds(_) => Cause::Space,
            Fault::Unknown => Cause::Other,
        }
    }

    /// Where the tiles that it is about stand: after a move, or with `None` before any.
    pub fn tiles(&self, after: Option<Direction>) -> Vec<Cell> {
        let Some(direction) = after else {
            return self.cells.clone();
        };
        let paths = self.board.paths(direction).into_iter();
        paths
            .filter(|path| self.cells.contains(&path.from))
            .map(|path| path.to)
            .collect()
    }

    /// The same for a screen reader, with the place of each tile on the board before the move.
    pub fn spoken(&self) -> String {
        format!("{self}{}", places(&self.board, &self.cells))
    }

    /// `the 8`, `the two 8s`, `the 16 and the 8`, `the 16, the 8 and the 4`.
    fn named(&self) -> String {
        let mut values = self.values.clone();
        values.sort_by(|a, b| b.cmp(a));
        let name = |equal: &[u64]| match equal.len() {
            1 => format!("the {}", equal[0]),
            2 => format!("the two {}s", equal[0]),
            _ => format!("the {}s", equal[0]),
        };
        let names: Vec<String> = values.chunk_by(|a, b| a == b).map(name).collect();
        match names.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
            _ => names.concat(),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tiles = self.named();
        let (bad, good) = match self.fault {
            Fault::Fatal(1.0) => (
                format!("leaves one cell, beside {tiles}, where any new tile ends the game"),
                "keeps it going".into(),
            ),
            Fault::Fatal(chance) => (
                format!(
                    "leaves one cell, beside {tiles}, where a new {} ends the game",
                    if chance > 0.5 { 2 } else { 4 }
                ),
                if sudden_death_chance(&self.board.after(self.better)) > 0.0 {
                    "makes that less likely"
                } else {
                    "is safe from that"
                }
                .into(),
            ),
            Fault::LeavesCorner => (
                format!("pulls {tiles} out of its corner"),
                "keeps it cornered".into(),
            ),
            Fault::StaysOutOfCorner => (
                format!("leaves {tiles} out of its corner"),
                "puts it in one".into(),
            ),
            Fault::Exposes => (
                format!("lets the next tile force {tiles} out of its corner"),
                "guards against that".into(),
            ),
            Fault::Splits { by: 0 } => (
                format!("opens a gap on the edge between {tiles}"),
                "does not".into(),
            ),
            Fault::Splits { by } => (
                format!("wedges the {by} between {tiles} on the edge"),
                "keeps it out".into(),
            ),
            Fault::LeavesEdge => (
                format!("puts {tiles} in the middle"),
                "keeps the large tiles at the edge".into(),
            ),
            Fault::Parts => (format!("parts {tiles}"), "keeps them together".into()),
            Fault::Buries => (
                format!("buries {tiles} among much larger tiles"),
                "does not shut it in".into(),
            ),
            Fault::MissesMerge => (format!("misses the merge of {tiles}"), "makes it".into()),
            Fault::MissesLineUp => (
                "prepares no merge as large".into(),
                format!("lines up {tiles}"),
            ),
            Fault::Crowds([left, otherwise]) => (
                format!(
                    "leaves {left} empty {}",
                    if left == 1 { "cell" } else { "cells" }
                ),
                format!("merges {tiles} and leaves {otherwise}"),
            ),
            Fault::Unknown => (
                "leaves a board that is harder to play on".into(),
                "loses less often, though no one tile shows why".into(),
            ),
        };
        let sliding = |way: Direction| format!("Sliding {way}");
        match self.fault {
            // This one is told from the better move's side.
            Fault::MissesLineUp => {
                write!(
                    f,
                    "{} {good}. {} {bad}.",
                    sliding(self.better),
                    sliding(self.played)
                )
            }
            _ => write!(
                f,
                "{} {bad}. {} {good}.",
                sliding(self.played),
                sliding(self.better)
            ),
        }
    }
}

fn places(board: &Board, cells: &[Cell]) -> String {
    let place = |&(row, col): &Cell| {
        let value = board.tile(row, col);
        format!(" The {value} is at row {}, column {}.", row + 1, col + 1)
    };
    cells.iter().map(place).collect()
}

/// What one move does well. It displays as a clause to follow "Sliding left ".
#[derive(Clone, Debug, PartialEq)]
pub struct Purpose {
    board: Board,
    direction: Direction,
}

impl Purpose {
    /// Describes a move that is legal on `board`.
    pub fn of(board: &Board, direction: Direction) -> Self {
        Self {
            board: *board,
            direction,
        }
    }

    /// The same clause for a screen reader.
    pub fn spoken(&self) -> String {
        self.to_string()
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let merges = self.board.merges(self.direction);
        match merges.iter().map(|merge| merge.value / 2).max() {
            Some(value) => write!(f, "merges two {value}s"),
            None => write!(f, "moves the tiles to that side"),
        }
    }
}
