//! Self-play: a stretch of a game, and what the network learns from it.

use rand::{Rng, RngExt};
use twenty48_core::{Bitboard, Direction, Rollout};

use super::{Starts, Tuples};
use crate::learner::{Learner, logistic, pace};

/// Somewhat more than one stage.
const MOVES: usize = 330;
/// Each move that passes before a loss takes a 600th off its danger.
const DISCOUNT: f32 = 1.0 - 1.0 / 600.0;
/// The share of what later boards show that goes into a board's target.
const LAMBDA: f32 = 0.7;
/// With no more empty cells than this, a board learns from every tile that could come. That takes
/// three times as long, but a rare, deadly tile then weighs what it should at each visit.
const CROWDED: u32 = 5;
/// The share of episodes that begin with careless moves. The review has to judge boards that
/// good play never reaches.
const CARELESS_SHARE: f64 = 0.25;
/// Good play soon tidies such a board up or loses it, so these episodes are short.
const CARELESS_MOVES: usize = 150;

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) direction: Direction,
    pub(super) after: Bitboard,
    log_odds: f32,
}

/// The move that looks best with no search.
pub(super) fn greedy(learner: &Learner<Tuples>, board: Bitboard) -> Option<Choice> {
    let moves = Direction::ALL.map(|direction| (direction, board.slide(direction).0));
    let legal = moves.into_iter().filter(|&(_, after)| after != board);
    let rate = |(direction, after)| Choice {
        direction,
        after,
        log_odds: learner.log_odds(after),
    };
    legal
        .map(rate)
        .min_by(|a, b| a.log_odds.total_cmp(&b.log_odds))
}

pub(crate) fn spawn(after: Bitboard, random: &mut impl Rng) -> Bitboard {
    let place = random.random_range(0..after.count_empty());
    after.spawns().nth(place as usize).expect("it was counted")
        [usize::from(random.random_bool(0.1))]
}

/// Plays one episode and learns from it, last move first. Returns the number of moves.
///
/// `progress` is the share of the whole training that is done.
pub(super) fn run(
    learner: &Learner<Tuples>,
    starts: &Starts,
    progress: f32,
    random: &mut impl Rng,
) -> u64 {
    let start = starts.draw(random);
    let careless = random.random_bool(CARELESS_SHARE);
    let (start, length) = match careless {
        true => (spoil(start, random), CARELESS_MOVES),
        false => (start, MOVES),
    };
    let danger = |choice: Option<Choice>| choice.map_or(1.0, |best| logistic(best.log_odds));
    // Each board, the mean danger after its new tile, and that after the tile that came.
    let (mut steps, mut next) = (Vec::with_capacity(length), greedy(learner, start));
    while let Some(Choice { after, .. }) = next.filter(|_| steps.len() < length) {
        let (spawned, cells) = (spawn(after, random), after.count_empty());
        if !careless {
            starts.offer(after, spawned, random);
        }
        next = greedy(learner, spawned);
        let with = |board| {
            danger(if board == spawned {
                next
            } else {
                greedy(learner, board)
            })
        };
        let each = after
            .spawns()
            .map(|[two, four]| 0.9 * with(two) + 0.1 * with(four));
        let mean = if cells <= CROWDED {
            each.sum::<f32>() / cells as f32
        } else {
            danger(next)
        };
        steps.push((after, mean, danger(next)));
    }
    let (mut later, pace) = (danger(next), pace(progress));
    for &(after, mean, drawn) in steps.iter().rev() {
        later = (DISCOUNT * (mean + LAMBDA * (later - drawn))).clamp(0.0, 1.0);
        learner.learn(after, later, pace);
    }
    steps.len() as u64
}

/// The board after up to 256 random moves, or a little before they lost the game.
fn spoil(board: Bitboard, random: &mut impl Rng) -> Bitboard {
    let mut game = Rollout::new(board, random.next_u64());
    let (mut boards, wanted) = (vec![board], 1 << random.random_range(0..=8));
    while boards.len() <= wanted && !game.board().is_over() {
        if game
            .play(Direction::ALL[random.random_range(0..4)])
            .is_some()
        {
            boards.push(game.board());
        }
    }
    let back = if game.board().is_over() {
        random.random_range(1..12)
    } else {
        0
    };
    boards[(boards.len() - 1).saturating_sub(back)]
}
