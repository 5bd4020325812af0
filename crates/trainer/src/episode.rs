//! Self-play: a stretch of a game, and what the network learns from it.

use rand::{Rng, RngExt};
use twenty48_core::{Bitboard, Direction, Rollout};

use crate::learner::Learner;
use crate::starts::Starts;

const MOVES: usize = 1200;
/// Each move that passes before a loss takes a 600th off its danger.
const DISCOUNT: f32 = 1.0 - 1.0 / 600.0;
/// The share of episodes that begin with careless moves. The review has to judge boards that
/// good play never reaches.
const CARELESS_SHARE: f64 = 0.4;
/// Good play soon tidies such a board up or loses it, so these episodes are short.
const CARELESS_MOVES: usize = 150;

/// The move to the board that `cost` likes best, and that board.
pub(crate) fn greedy(
    board: Bitboard,
    cost: impl Fn(Bitboard) -> f32,
) -> Option<(Direction, Bitboard)> {
    let moves = Direction::ALL.map(|direction| (direction, board.slide(direction).0));
    let legal = moves.into_iter().filter(|&(_, after)| after != board);
    legal.map(|way| (cost(way.1), way)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, way)| way)
}

/// How an episode is learned from.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    /// The share of the full step that is taken.
    pace: f32,
    /// The share of a board's target that comes from later than the next board.
    lambda: f32,
}

impl Schedule {
    /// Changes no weight: it only fills the pools of starts and measures the errors.
    pub(crate) const WARM_UP: Self = Self { pace: 0.0, lambda: 0.5 };

    /// `progress` is the share of the whole training that is done.
    pub(crate) fn at(progress: f32) -> Self {
        Self {
            // Steps fall to a twentieth over the second half.
            pace: 0.05_f32.powf((2.0 * progress - 1.0).max(0.0)),
            // At first news of a loss must travel far back; later, less noise is worth more.
            lambda: (0.8 - 1.5 * progress).max(0.5),
        }
    }
}

/// Plays one episode and learns from it, last move first. Returns the number of moves.
pub(crate) fn run(
    learner: &Learner,
    starts: &Starts,
    Schedule { pace, lambda }: Schedule,
    random: &mut impl Rng,
) -> u64 {
    let start = starts.draw(random);
    let careless = random.random_bool(CARELESS_SHARE);
    let (start, length) = match careless {
        true => (spoil(start, random), CARELESS_MOVES),
        false => (start, MOVES),
    };
    let mut game = Rollout::new(start, random.next_u64());
    let mut afters = Vec::with_capacity(length);
    while afters.len() < length
        && let Some((direction, after)) = greedy(game.board(), |after| learner.log_odds(after))
    {
        game.play(direction);
        afters.push(after);
        if !careless {
            starts.offer(after, game.board(), random);
        }
    }
    let mut target = match game.board().is_over() {
        true => 1.0,
        false => afters.pop().map_or(0.0, |last| DISCOUNT * learner.danger(last)),
    };
    for &after in afters.iter().rev() {
        let danger = learner.learn(after, target, pace);
        target = DISCOUNT * (lambda * target + (1.0 - lambda) * danger);
    }
    afters.len() as u64
}

/// The board after up to 256 random moves, or a little before they lost the game.
fn spoil(board: Bitboard, random: &mut impl Rng) -> Bitboard {
    let mut game = Rollout::new(board, random.next_u64());
    let (mut boards, wanted) = (vec![board], 1 << random.random_range(0..=8));
    while boards.len() <= wanted && !game.board().is_over() {
        if game.play(Direction::ALL[random.random_range(0..4)]).is_some() {
            boards.push(game.board());
        }
    }
    let back = if game.board().is_over() { random.random_range(1..12) } else { 0 };
    boards[(boards.len() - 1).saturating_sub(back)]
}
