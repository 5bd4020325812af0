//! A *segment* is a part of a game of self-play, from which the network learns by TD(λ).

use rand::{Rng, RngExt};
use twenty48_core::{Bitboard, Direction, Rollout};
use twenty48_solver::training::{CHANCE_OF_FOUR, CHANCE_OF_TWO, spawn};

use super::starts::StartPools;
use super::tuples::Tuples;
use crate::learner::{Learner, logistic};

/// A segment lasts at most this many moves, which is somewhat more than one stage.
const MOVES: usize = 330;
/// The discount factor: a loss counts this much less for each move that comes before it.
const DISCOUNT: f32 = 1.0 - 1.0 / 600.0;
/// The λ of TD(λ): the share of the later afterstates' errors that goes into an afterstate's
/// target.
const LAMBDA: f32 = 0.7;
/// With at most this many empty cells, a target averages over every tile that could come. That
/// takes three times as long, but a rare and deadly tile then has its true weight at each visit.
const EMPTY_CELLS_TO_AVERAGE: u32 = 5;
/// The share of segments that begin with random moves, because a review has to judge boards that
/// good play never reaches.
const SCRAMBLED_SHARE: f64 = 0.25;
/// Such a segment lasts at most this many moves, as good play soon repairs the board or loses it.
const SCRAMBLED_MOVES: usize = 150;

/// A move, with the network's opinion of it.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) direction: Direction,
    pub(super) afterstate: Bitboard,
    log_odds: f32,
}

/// One move of a segment.
struct Transition {
    afterstate: Bitboard,
    /// The long-term risk of the greedy reply to the new tile that came.
    sampled_risk: f32,
    /// The mean of that over all new tiles on a crowded board, and otherwise `sampled_risk`.
    expected_risk: f32,
}

/// Returns the move that the network likes best with no search, or `None` if the game is over.
pub(super) fn greedy(learner: &Learner<Tuples>, board: Bitboard) -> Option<Choice> {
    Direction::ALL
        .map(|direction| (direction, board.slide(direction).0))
        .into_iter()
        .filter(|&(_, afterstate)| afterstate != board)
        .map(|(direction, afterstate)| Choice {
            direction,
            afterstate,
            log_odds: learner.log_odds(afterstate),
        })
        .min_by(|a, b| a.log_odds.total_cmp(&b.log_odds))
}

/// Returns the long-term risk of a greedy move, where having no move is a certain loss.
fn long_term_risk(choice: Option<Choice>) -> f32 {
    choice.map_or(1.0, |choice| logistic(choice.log_odds))
}

/// Plays one segment, and learns from it backwards. Returns the number of moves.
pub(super) fn run(
    learner: &Learner<Tuples>,
    pools: &StartPools,
    learning_rate: f32,
    random: &mut impl Rng,
) -> u64 {
    let mut start = pools.draw(random);
    let mut most_moves = MOVES;
    let is_scrambled = random.random_bool(SCRAMBLED_SHARE);
    if is_scrambled {
        start = scramble(start, random);
        most_moves = SCRAMBLED_MOVES;
    }

    let mut transitions = Vec::with_capacity(most_moves);
    let mut next = greedy(learner, start);
    while transitions.len() < most_moves
        && let Some(Choice { afterstate, .. }) = next
    {
        let board = spawn(afterstate, random);
        if !is_scrambled {
            pools.offer(afterstate, board, random);
        }
        next = greedy(learner, board);
        let sampled_risk = long_term_risk(next);
        let expected_risk = if afterstate.count_empty() <= EMPTY_CELLS_TO_AVERAGE {
            mean_over_new_tiles(afterstate, |other| {
                if other == board {
                    sampled_risk
                } else {
                    long_term_risk(greedy(learner, other))
                }
            })
        } else {
            sampled_risk
        };
        transitions.push(Transition {
            afterstate,
            sampled_risk,
            expected_risk,
        });
    }

    // Each target is the one-step expectation, plus λ times the error that the next afterstate had.
    let mut target = long_term_risk(next);
    for transition in transitions.iter().rev() {
        let later_error = target - transition.sampled_risk;
        target = (DISCOUNT * (transition.expected_risk + LAMBDA * later_error)).clamp(0.0, 1.0);
        learner.update_toward(transition.afterstate, target, learning_rate);
    }
    transitions.len() as u64
}

fn mean_over_new_tiles(afterstate: Bitboard, value: impl Fn(Bitboard) -> f32) -> f32 {
    let per_cell = afterstate.spawns().map(|[with_two, with_four]| {
        CHANCE_OF_TWO as f32 * value(with_two) + CHANCE_OF_FOUR as f32 * value(with_four)
    });
    per_cell.sum::<f32>() / afterstate.count_empty() as f32
}

/// Plays up to 256 random moves from `board`, and returns the board that they reach. If they lose
/// the game, it returns a board from a few moves before the end.
fn scramble(board: Bitboard, random: &mut impl Rng) -> Bitboard {
    let mut game = Rollout::new(board, random.next_u64());
    let moves = 1 << random.random_range(0..=8);
    let mut boards = vec![board];
    while boards.len() <= moves && !game.board().is_over() {
        let direction = Direction::ALL[random.random_range(0..4)];
        if game.play(direction).is_some() {
            boards.push(game.board());
        }
    }
    let moves_back = if game.board().is_over() {
        random.random_range(1..12)
    } else {
        0
    };
    boards[(boards.len() - 1).saturating_sub(moves_back)]
}
