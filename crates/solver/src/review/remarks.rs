//! Sentences for advice that would otherwise look wrong, and so lose the player's trust.

use twenty48_core::{Board, Cell, Direction};

use crate::shape::{self, LARGE, corner, is_on_edge, main_edge, nth_largest, tile};

/// A player avoids a direction if it makes up less than this share of their moves.
const AVOIDED_SHARE: f64 = 0.05;
/// Fewer moves than this do not show what a player avoids.
const LEAST_MOVES: usize = 40;
/// The avoided direction is harmless if this many of the largest tiles stay where they are.
const LARGEST_TILES: usize = 3;

/// Returns the direction that a player hardly ever uses, if there is one. Most people have one,
/// because it would pull their large tiles away from their edge.
pub fn avoided_direction(moves: impl IntoIterator<Item = Direction>) -> Option<Direction> {
    let mut counts = [0_usize; 4];
    for direction in moves {
        counts[direction as usize] += 1;
    }
    let total: usize = counts.iter().sum();
    let rarest = Direction::ALL
        .into_iter()
        .min_by_key(|&direction| counts[direction as usize])?;
    let share = counts[rarest as usize] as f64 / total as f64;
    (total >= LEAST_MOVES && share < AVOIDED_SHARE).then_some(rarest)
}

/// Returns what to say with `advice`. Most advice needs nothing.
pub(super) fn on_advice(
    board: &Board,
    advice: Direction,
    avoided: Option<Direction>,
) -> Option<String> {
    if board.legal_moves().count() < 2 {
        return None;
    }
    if let Some(price) = price(board, advice) {
        return Some(format!(
            "Sliding {advice} {price}, but it is still the safest move."
        ));
    }
    if avoided != Some(advice) {
        return None;
    }
    let shifted = shape::largest_shifted(board, advice);
    if shifted < nth_largest(board, LARGEST_TILES) {
        return Some(format!(
            "You seldom slide {advice}, but here your largest tiles stay put."
        ));
    }
    Some(format!(
        "You seldom slide {advice}. Here it shifts the {shifted}, but it is still the safest move."
    ))
}

/// Returns `reason`, followed by each of `remarks`.
pub(super) fn after(mut reason: String, remarks: &[String]) -> String {
    for remark in remarks {
        reason.push(' ');
        reason.push_str(remark);
    }
    reason
}

/// Returns what a move does that players are taught to avoid, as a clause, if it does anything.
fn price(board: &Board, direction: Direction) -> Option<String> {
    let edge = main_edge(board)?;
    let after = board.slide(direction).board;
    // A larger tile that is made elsewhere also leaves no corner, but takes nothing out of one.
    let is_shifted = |cell: Cell| tile(&after, cell) != board.top_tile();
    if corner(board).is_some_and(is_shifted) && corner(&after).is_none() {
        return Some(format!("takes the {} out of its corner", board.top_tile()));
    }
    let paths = board.paths(direction).into_iter();
    let leaving =
        paths.filter(|it| is_on_edge(board, it.from, edge) && !is_on_edge(board, it.to, edge));
    let value = leaving.map(|path| tile(board, path.from)).max()?;
    (value >= LARGE).then(|| format!("takes the {value} out of the {}", shape::edge_name(edge)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_corner_tile_that_stays_is_not_said_to_leave() {
        let board = "64 8 4 2/4 64 64 2/2 0 0 0/0 0 0 0".parse().unwrap();
        assert_eq!(price(&board, Direction::Left), None);
        assert_eq!(
            price(&board, Direction::Down).unwrap(),
            "takes the 64 out of its corner"
        );
    }
}
