//! Playing on from a move, many times, to see how often the game is lost.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::search::SearchBoard;

/// A trial is this many moves long.
pub(crate) const HORIZON: u32 = 100;

#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub(super) rollouts: u32,
    pub(super) losses: u32,
}

/// What became of a trial on one board.
pub(super) enum Step<B> {
    Lost,
    Safe,
    MovedTo(B),
}

/// Plays trials until there are `most_trials`, or `step` has spent `nodes`.
///
/// Every move gets the same seeds, so that luck tells them apart as little as it can.
pub(super) fn tally<B: SearchBoard>(
    start: B,
    most_trials: u32,
    nodes: u64,
    mut step: impl FnMut(B, &mut u64) -> Step<B>,
) -> Tally {
    let (mut rollouts, mut losses, mut spent) = (0, 0, 0);
    while rollouts < most_trials && spent < nodes {
        let (mut after, mut random) = (start, Xoshiro256PlusPlus::seed_from_u64(rollouts.into()));
        for _ in 0..HORIZON {
            let place = random.next_u32() % after.count_empty();
            let spawned = after
                .spawns()
                .nth(place as usize)
                .expect("the cell was counted");
            match step(
                spawned[usize::from(random.next_u32().is_multiple_of(10))],
                &mut spent,
            ) {
                Step::MovedTo(next) => after = next,
                Step::Safe => break,
                Step::Lost => {
                    losses += 1;
                    break;
                }
            }
        }
        rollouts += 1;
    }
    Tally { rollouts, losses }
}
