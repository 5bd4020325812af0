//! The ideas of strategy that a reason can be about. The course has a lesson on each.

use twenty48_core::Direction;

use super::Reason;
use super::difference::Difference;
use crate::{Cause, shape};

/// An idea of strategy. An idea is finer than a [`Cause`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idea {
    /// Keep the largest tile in its corner.
    Corner,
    /// Line up pairs, and merge them in chains.
    Pairs,
    /// Do not let the new tile end the game.
    LastCell,
    /// Keep the large tiles side by side.
    Order,
    /// Keep the large tiles on their edge, and that edge full.
    Edge,
    /// Avoid a board on which only a harmful move is left.
    WayOut,
    /// Do not trap a small tile among large ones.
    Trapped,
    /// Keep room on a crowded board.
    Room,
    /// Move away from the main edge when that is safest.
    FourthDirection,
    /// Bring the largest tile back to a corner.
    Recovery,
}

impl Reason {
    /// Returns the idea that the better move follows, or `None` if nothing on the board shows one.
    pub fn idea(&self) -> Option<Idea> {
        Some(match self.difference {
            Difference::Fatal { .. } => Idea::LastCell,
            Difference::LeavesCorner { .. } => Idea::Corner,
            Difference::MissesCorner { .. } => Idea::Recovery,
            Difference::Unexplained => return None,
            _ if self.is_fourth_direction(self.better) => Idea::FourthDirection,
            Difference::RisksCorner { .. } | Difference::RisksEdge { .. } => Idea::WayOut,
            Difference::LeavesEdge { .. } | Difference::LeavesGap { .. } => Idea::Edge,
            Difference::Traps { .. } => Idea::Trapped,
            Difference::InMiddle { .. } | Difference::Wedges { .. } | Difference::Apart { .. } => {
                Idea::Order
            }
            _ if self.cause() == Cause::Space => Idea::Room,
            _ => Idea::Pairs,
        })
    }

    /// Returns whether `direction` leads away from the edge that holds the large tiles, on a board
    /// whose largest tile is in a corner.
    pub fn is_fourth_direction(&self, direction: Direction) -> bool {
        shape::corner(&self.board).is_some()
            && shape::main_edge(&self.board) == Some(shape::opposite(direction))
    }
}
