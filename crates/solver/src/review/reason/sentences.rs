//! The two sentences for each kind of difference, in words for someone who is new to the game.

use std::fmt::Display;

use twenty48_core::Direction;

use super::difference::Difference;
use super::names::Names;
use crate::odds::EndingTile;
use crate::review::judge::risk_in_words;

/// The two moves that are compared. Each gets a sentence that begins like "Sliding left", and the
/// sentence that names the tiles comes first.
struct Moves {
    played: Direction,
    better: Direction,
}

impl Moves {
    fn played_first(&self, on_played: impl Display, on_better: impl Display) -> String {
        let Self { played, better } = self;
        format!("Sliding {played} {on_played}. Sliding {better} {on_better}.")
    }

    fn better_first(&self, on_better: impl Display, on_played: impl Display) -> String {
        let Self { played, better } = self;
        format!("Sliding {better} {on_better}. Sliding {played} {on_played}.")
    }
}

pub(super) fn explain(
    difference: Difference,
    played: Direction,
    better: Direction,
    names: &Names,
) -> String {
    let moves = Moves { played, better };
    match difference {
        Difference::Fatal {
            played,
            better,
            lifeline,
        } => {
            let ending_tile = match played {
                EndingTile::Four => "a new 4",
                EndingTile::Two => "a new 2",
                EndingTile::Any => "any new tile",
            };
            let way_out = match (better, lifeline) {
                (None, Some(pair)) => {
                    format!("leaves {} to merge, so play goes on", names.pair(pair))
                }
                (None, None) => "leaves a move, whichever tile comes".into(),
                (Some(EndingTile::Four), _) => "survives a new 2, and most new tiles are 2s".into(),
                (Some(_), _) => "at least survives a new 4".into(),
            };
            moves.played_first(
                format!("leaves one empty cell, and {ending_tile} there ends the game"),
                way_out,
            )
        }
        Difference::DeadEnd {
            played_chance,
            better_chance,
        } => moves.played_first(
            format!(
                "leaves so little room that the game ends within two more moves {} of the time",
                risk_in_words(played_chance)
            ),
            if better_chance == 0.0 {
                "avoids that".into()
            } else {
                format!("cuts that to {}", risk_in_words(better_chance))
            },
        ),

        Difference::LeavesCorner { tile, stays_put } => moves.played_first(
            format!("pulls {} out of its corner", names.tile(tile)),
            if stays_put {
                "keeps it there"
            } else {
                "takes it to another corner"
            },
        ),
        Difference::MissesCorner { tile } => moves.better_first(
            format!(
                "puts {} in a corner, where it is out of the way",
                names.tile(tile)
            ),
            "does not",
        ),
        Difference::RisksCorner {
            tile,
            better_is_safe,
        } => moves.played_first(
            format!(
                "can force you to pull {} out of its corner on the next move",
                names.tile(tile)
            ),
            less_risk(better_is_safe),
        ),

        Difference::LeavesEdge {
            tile,
            edge,
            was_full,
        } => {
            let tile = names.tile(tile);
            let edge = names.edge(edge);
            if was_full {
                moves.played_first(
                    format!("breaks up the full {edge} and throws {tile} out of it"),
                    "keeps that tile there",
                )
            } else {
                moves.played_first(format!("pulls {tile} out of the {edge}"), "keeps it there")
            }
        }
        Difference::RisksEdge {
            tile,
            edge,
            better_is_safe,
        } => moves.played_first(
            format!(
                "can force you to pull {} out of the {} on the next move",
                names.tile(tile),
                names.edge(edge)
            ),
            less_risk(better_is_safe),
        ),
        Difference::LeavesGap { tile, edge } => moves.better_first(
            format!(
                "leaves the {} full, so {} cannot slide along it",
                names.edge(edge),
                names.tile(tile)
            ),
            "leaves a gap there",
        ),
        Difference::InMiddle {
            tile,
            was_in_middle,
        } => moves.played_first(
            format!(
                "{} {} in the middle, where it is in the way",
                if was_in_middle { "leaves" } else { "puts" },
                names.tile(tile)
            ),
            if was_in_middle {
                "puts it on an edge"
            } else {
                "keeps it on an edge"
            },
        ),
        Difference::Wedges {
            wedge,
            larger,
            smaller,
        } => moves.played_first(
            format!(
                "pushes {} in between {} and {}",
                names.tile(wedge),
                names.tile(larger),
                names.tile(smaller)
            ),
            "leaves those two large tiles side by side",
        ),
        Difference::Apart {
            larger,
            smaller,
            were_together,
        } => {
            let larger = names.tile(larger);
            let smaller = names.tile(smaller);
            if were_together {
                moves.played_first(
                    format!("separates {smaller} from {larger}"),
                    "keeps these large tiles side by side",
                )
            } else {
                moves.better_first(
                    format!("brings {smaller} next to {larger}, as large tiles belong together"),
                    "leaves them apart",
                )
            }
        }
        Difference::Traps { tile, was_trapped } => {
            let tile = names.tile(tile);
            if was_trapped {
                moves.played_first(
                    format!("leaves {tile} trapped among much larger tiles"),
                    "frees it",
                )
            } else {
                moves.played_first(
                    format!("traps {tile} among much larger tiles, where it cannot merge"),
                    "does not",
                )
            }
        }
        Difference::MergesTooSoon { pair, equal } => moves.played_first(
            format!(
                "merges {} too soon, as the result does not line up with {}",
                names.pair(pair),
                names.tile(equal)
            ),
            "saves that merge for later",
        ),

        Difference::MissesMerge {
            pair,
            stays_lined_up,
        } => moves.better_first(
            format!("merges {}", names.pair(pair)),
            if stays_lined_up {
                "puts that off, so they still take up two cells"
            } else {
                "moves them out of line, so they cannot merge next"
            },
        ),
        Difference::MissesLineUp { pair, was_lined_up } => {
            let pair = names.pair(pair);
            if was_lined_up {
                moves.played_first(
                    format!("moves {pair} out of line"),
                    "keeps them lined up, ready to merge",
                )
            } else {
                moves.better_first(format!("lines up {pair}, ready to merge"), "does not")
            }
        }
        Difference::MissesChain {
            pair,
            was_lined_up,
            end,
        } => {
            let pair = names.pair(pair);
            let lines_up = if was_lined_up {
                format!("keeps {pair} lined up")
            } else {
                format!("lines up {pair}")
            };
            moves.better_first(
                format!("{lines_up}, which can start a chain of merges up to {end}"),
                "misses that chance",
            )
        }

        Difference::NothingToMerge { pair } => moves.played_first(
            "leaves a nearly full board with no pair ready to merge",
            format!("leaves {} lined up", names.pair(pair)),
        ),
        Difference::Crowds {
            played_empty,
            better_empty,
        } => moves.played_first(
            format!(
                "leaves only {played_empty} empty {} before the new tile",
                if played_empty == 1 { "cell" } else { "cells" }
            ),
            format!("merges more tiles and leaves {better_empty} empty"),
        ),

        Difference::Unexplained => moves.played_first(
            "has no flaw that is easy to point to",
            "just tends to work out better",
        ),
    }
}

fn less_risk(is_safe: bool) -> &'static str {
    if is_safe {
        "avoids that"
    } else {
        "makes that less likely"
    }
}
