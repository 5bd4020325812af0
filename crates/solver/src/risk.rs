//! The chance of losing soon, measured by playing on many times with a fast, shallow search.
//!
//! That search plays more like a person than the full one, which escapes from nearly anything.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{grid::Grid, search::Search};

/// "Soon", in moves.
pub(crate) const HORIZON: u32 = 100;
/// More than a trial costs on the bitboard. Slower grids stop early, after as much time.
const NODES_PER_TRIAL: u64 = 2000;
/// With more empty cells than this, a move is chosen without lookahead.
const OPEN: u32 = 6;

#[derive(Clone, Copy, Default)]
pub(crate) struct Risk {
    pub(crate) losses: u32,
    pub(crate) trials: u32,
}

impl Risk {
    pub(crate) fn chance(self) -> f64 {
        f64::from(self.losses) / f64::from(self.trials.max(1))
    }

    /// The sampling variance of `chance`. One made-up loss and survival keep it above 0.
    pub(crate) fn variance(self) -> f64 {
        let chance = f64::from(self.losses + 1) / f64::from(self.trials + 2);
        chance * (1.0 - chance) / f64::from(self.trials + 2)
    }
}

/// Plays on from `start`, a board that awaits its new tile.
pub(crate) fn measure<G: Grid>(search: &mut Search<'_, G>, start: G::Board, trials: u32) -> Risk {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(G::key(start));
    let mut risk = Risk::default();
    while risk.trials < trials && search.spent() < u64::from(trials) * NODES_PER_TRIAL {
        risk.trials += 1;
        risk.losses += u32::from(!survives(search, start, &mut random));
    }
    risk
}

fn survives<G: Grid>(
    search: &mut Search<'_, G>,
    mut board: G::Board,
    random: &mut impl Rng,
) -> bool {
    for moves_left in (1..=HORIZON).rev() {
        let cells = G::empty_cells(board);
        if cells > moves_left {
            break;
        }
        let place = (random.next_u32() % cells) as usize;
        let four = usize::from(random.next_u32().is_multiple_of(10));
        let spawned = G::spawns(board).nth(place).expect("the cell was counted")[four];
        match search.glance(spawned, i32::from(cells <= OPEN)) {
            Some(after) => board = after,
            None => return false,
        }
    }
    true
}
