//! Trains the value networks of the levels for people, by TD(λ) policy evaluation.
//!
//! Each network watches one simulated player, and learns the long-term risk of an afterstate for
//! that player. The solver lists the styles of play, and there is one network for each.

use anyhow::Result;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_core::{Bitboard, Direction};
use twenty48_solver::training::simulated::{self, STYLES, SimulatedPlayer};

use crate::files;
use crate::learner::{Features, Learner, learning_rate};
use crate::run::Run;
use crate::spawn::spawn;

/// The discount factor: a loss counts this much less for each move that comes before it.
const DISCOUNT: f32 = 1.0 - 1.0 / 200.0;
/// The λ of TD(λ): the share of an afterstate's target that comes from beyond the next afterstate.
const LAMBDA: f32 = 0.7;
/// These networks learn at this share of the usual learning rate.
const LEARNING_RATE_SCALE: f32 = 0.25;
/// The share of moves that are random. Without such exploration, a network would never see the
/// results of the moves that its player avoids, which a review asks it about.
const EXPLORATION: f64 = 0.03;
/// The share of games that another player opens, so that a network also sees other styles' boards.
const TAKEOVER_SHARE: f64 = 0.4;
/// The other player opens such a game with fewer than this many moves.
const LONGEST_OPENING: usize = 1200;
/// The shipped weights are multiples of this many units.
const QUANTUM: i16 = 4;

struct Tuples;

impl Features for Tuples {
    type Board = Bitboard;

    fn weights(&self) -> usize {
        simulated::WEIGHTS
    }

    fn for_each(&self, board: Bitboard, look_up: impl FnMut(usize)) {
        simulated::for_each(board, look_up);
    }
}

/// Plays a game, and returns each of its boards that has a legal move.
fn game(player: &SimulatedPlayer, random: &mut impl Rng) -> impl Iterator<Item = Bitboard> {
    let opening = spawn(spawn(Bitboard::from_bits(0), random), random);
    let next = |&board: &Bitboard| Some(spawn(player.play(board, random.next_u64())?, random));
    std::iter::successors(Some(opening), next).filter(|board| !board.is_over())
}

pub(crate) fn train(run: &Run) -> Result<()> {
    let players = STYLES.map(|style| SimulatedPlayer::new(style.policy, style.corner));
    let weights: Vec<Vec<i16>> = (0..STYLES.len())
        .into_par_iter()
        .with_max_len(1)
        .map(|index| train_network(run, &players, index))
        .collect();
    files::write_weights(&run.out, &weights.concat())
}

/// Trains the network of `players[index]` on one thread, so a run can be repeated exactly.
fn train_network(run: &Run, players: &[SimulatedPlayer], index: usize) -> Vec<i16> {
    let player = &players[index];
    // The beginner, who is last, loses too soon to open a game for another player.
    let openers = &players[..STYLES.len() - 1];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(index as u64);
    let learner = Learner::new(Tuples);
    let mut moves_done = 0;
    while moves_done < run.moves {
        let start = player.orient(starting_board(openers, &mut random));
        let rate = learning_rate(moves_done as f32 / run.moves as f32) * LEARNING_RATE_SCALE;
        moves_done += learn_game(&learner, player, start, rate, &mut random);
    }

    let moves: usize = (0..run.games)
        .map(|_| game(player, &mut random).count())
        .sum();
    println!(
        "{}: its games last {} moves",
        STYLES[index].name,
        moves as u64 / run.games.max(1)
    );
    learner.quantised(QUANTUM)
}

/// Returns the first board of a new game, or sometimes a board that one of the `openers` reached.
fn starting_board(openers: &[SimulatedPlayer], random: &mut impl Rng) -> Bitboard {
    let opener = &openers[random.random_range(0..openers.len())];
    let opening_moves = random.random_range(0..LONGEST_OPENING);
    let is_takeover = random.random_bool(TAKEOVER_SHARE);
    let boards = if is_takeover { opening_moves + 1 } else { 1 };
    game(opener, random)
        .take(boards)
        .last()
        .expect("a new game has a legal move")
}

/// One move of a game that a network learns from.
struct Transition {
    afterstate: Bitboard,
    /// If the move was a random one, this is the afterstate that the player had chosen.
    overridden: Option<Bitboard>,
}

/// Plays from `board` to the end, and learns from the game backwards. Returns the number of moves.
fn learn_game(
    learner: &Learner<Tuples>,
    player: &SimulatedPlayer,
    mut board: Bitboard,
    learning_rate: f32,
    random: &mut impl Rng,
) -> u64 {
    let mut transitions = Vec::new();
    while let Some(chosen) = player.play(board, random.next_u64()) {
        let transition = match explore(board, random) {
            Some(afterstate) => Transition {
                afterstate,
                overridden: Some(chosen),
            },
            None => Transition {
                afterstate: chosen,
                overridden: None,
            },
        };
        board = spawn(transition.afterstate, random);
        transitions.push(transition);
    }

    // The last afterstate led straight to the loss.
    let mut target = 1.0;
    for transition in transitions.iter().rev() {
        let prediction = learner.update_toward(transition.afterstate, target, learning_rate);
        let lambda_return = match transition.overridden {
            // What followed a random move says nothing about the player, so the trace is cut there.
            Some(chosen) => learner.predict(chosen),
            None => LAMBDA * target + (1.0 - LAMBDA) * prediction,
        };
        target = DISCOUNT * lambda_return;
    }
    transitions.len() as u64
}

/// Returns the afterstate of a random legal move now and then, and otherwise `None`.
fn explore(board: Bitboard, random: &mut impl Rng) -> Option<Bitboard> {
    if !random.random_bool(EXPLORATION) {
        return None;
    }
    let (afterstate, _points) = board.slide(Direction::ALL[random.random_range(0..4)]);
    (afterstate != board).then_some(afterstate)
}
