//! From what a search finds to a *risk*: the chance of losing soon, when good play follows.

use std::sync::atomic::AtomicBool;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use twenty48_core::{Board, Direction};

use crate::handmade::{HandMade, upright};
use crate::moves::Moves;
use crate::search::{Aim, Budget, Cost, LOST, Search};
use crate::table::Table;

/// "Soon", in moves.
pub(crate) const HORIZON: u32 = 100;
/// The log-odds of the risk, as a line over those of the danger. See docs/solver.md for the fit.
const SLOPE: f64 = 1.3;
const OFFSET: f64 = -1.0;
/// With this many empty cells, a game that is played on is taken to be safe.
const ROOMY: u32 = 10;
/// With no more than this many, it looks one tile ahead.
const TIGHT: u32 = 5;
const MAX_TRIALS: u32 = 400;

#[derive(Clone, Copy)]
pub(crate) struct Rating {
    pub(crate) direction: Direction,
    pub(crate) risk: f64,
    /// Of the sampling, where the risk was found by playing on.
    pub(crate) variance: f64,
}

impl Rating {
    /// From the network's danger, as a search found it.
    pub(crate) fn fitted((danger, direction): (Cost, Direction)) -> Self {
        let odds_against = f64::from(LOST - danger) / f64::from(danger);
        Self {
            direction,
            risk: 1.0 / (1.0 + odds_against.powf(SLOPE) * (-OFFSET).exp()),
            variance: 0.0,
        }
    }

    /// By playing on with a shallow search, as often as the time of `nodes` allows.
    pub(crate) fn played_on(
        board: &Board,
        direction: Direction,
        nodes: u64,
        table: &mut Table,
        cancel: &AtomicBool,
    ) -> Self {
        let (after, _) = upright(&board.slide(direction).board);
        let (mut trials, mut losses, mut spent) = (0, 0, 0);
        while trials < MAX_TRIALS && spent < nodes {
            losses += u32::from(is_lost(after, trials.into(), &mut spent, table, cancel));
            trials += 1;
        }
        // One made-up loss and one survival keep the variance above 0.
        let cautious = f64::from(losses + 1) / f64::from(trials + 2);
        let variance = cautious * (1.0 - cautious) / f64::from(trials + 2);
        Self { direction, risk: f64::from(losses) / f64::from(trials), variance }
    }
}

fn is_lost(
    mut after: Board,
    seed: u64,
    spent: &mut u64,
    table: &mut Table,
    cancel: &AtomicBool,
) -> bool {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    for _ in 0..HORIZON {
        let cells = after.count_empty();
        if cells >= ROOMY {
            break;
        }
        let (place, four) = (random.next_u32() % cells, random.next_u32().is_multiple_of(10));
        let board =
            after.spawns().nth(place as usize).expect("the cell was counted")[usize::from(four)];
        let mut evaluation = HandMade::around(&board);
        let mut search = Search::new(&mut evaluation, table, cancel);
        let ranking = search.rank(
            board,
            Budget { base: 0, limit: if cells <= TIGHT { u64::MAX } else { 0 } },
            Aim::Choose,
        );
        *spent += search.spent();
        let Some(&(_, direction)) = ranking.first() else { return true };
        after = board.after(direction);
    }
    false
}
