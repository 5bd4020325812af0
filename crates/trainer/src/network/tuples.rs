//! The shape of the solver's 4x4 network, in the form that a learner takes.

use twenty48_core::Bitboard;
use twenty48_solver::training::network;

use crate::learner::Features;

pub(super) struct Tuples;

impl Features for Tuples {
    type Board = Bitboard;

    fn weights(&self) -> usize {
        network::WEIGHTS
    }

    fn for_each(&self, board: Bitboard, look_up: impl FnMut(usize)) {
        network::for_each(board, look_up);
    }
}
