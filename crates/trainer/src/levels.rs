//! The judges of casual and of good play. Each is a network that knows how dangerous a board is
//! for a player of one style, so that advice can be held to what helps them all.

use anyhow::Result;
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_core::{Bitboard, Direction};

use crate::engine::simulated::features;
use crate::engine::simulated::policy::{Policy, SimulatedPlayer};
use crate::learner::{Features, Learner, pace};
use crate::options::Run;
use crate::{files, network::spawn};

/// Each move that passes before a loss takes a 200th off its danger.
const DISCOUNT: f32 = 1.0 - 1.0 / 200.0;
/// The share of a board's target that comes from later than the next board.
const LAMBDA: f32 = 0.7;
/// Without random moves, a network never sees the boards that it is asked to compare.
const RANDOM_MOVES: f64 = 0.03;
/// The share of games that another player begins, for up to so many moves.
const TAKEN_OVER: (f64, usize) = (0.4, 1200);

#[derive(Clone, Copy, PartialEq)]
enum Corner {
    /// It plays toward wherever its large tiles are.
    Any,
    Fixed,
}

/// In the order of the file: the judges of casual play, then those of good play. The first of
/// each is the level's stand-in.
const NETWORKS: [(&str, Policy, Corner); 8] = [
    ("casual", Policy::CASUAL, Corner::Any),
    (
        "two keys",
        Policy {
            order: 0,
            closeness: 0,
            pairs: 0,
            pull: 0,
            reluctance: [3000, 700],
            ..Policy::CASUAL
        },
        Corner::Fixed,
    ),
    (
        "one corner",
        Policy {
            room: 40,
            pairs: 5,
            order: 2,
            closeness: 5,
            pull: 8,
            reluctance: [9000, 0],
            noise: 20,
            ..Policy::CASUAL
        },
        Corner::Fixed,
    ),
    (
        "tidy",
        Policy {
            room: 150,
            pairs: 30,
            closeness: 20,
            pull: 0,
            reluctance: [0, 0],
            noise: 30,
            ..Policy::CASUAL
        },
        Corner::Any,
    ),
    ("good", Policy::GOOD, Corner::Any),
    (
        "good, one corner",
        Policy {
            pull: 6,
            order: 5,
            reluctance: [3000, 0],
            ..Policy::GOOD
        },
        Corner::Fixed,
    ),
    (
        "good, tidy",
        Policy {
            room: 150,
            pairs: 10,
            closeness: 15,
            pull: 0,
            reluctance: [0, 0],
            foresight: 8,
            ..Policy::GOOD
        },
        Corner::Any,
    ),
    ("beginner", Policy::BEGINNER, Corner::Any),
];

struct Judge;

impl Features for Judge {
    type Board = Bitboard;

    fn weights(&self) -> usize {
        features::WEIGHTS
    }

    fn for_each(&self, board: Bitboard, look_up: impl FnMut(usize)) {
        features::for_each(board, look_up);
    }
}

struct Person(SimulatedPlayer, Corner);

impl Person {
    fn play(&self, board: Bitboard, random: &mut impl Rng) -> Option<Bitboard> {
        let Self(player, corner) = self;
        let board = if *corner == Corner::Any {
            player.upright(board)
        } else {
            board
        };
        player.play(board, random.next_u64())
    }

    /// The boards of a game of its own, without the last, on which no move is left.
    fn game(&self, random: &mut impl Rng) -> impl Iterator<Item = Bitboard> {
        let opening = spawn(spawn(Bitboard::from_bits(0), random), random);
        let next = |&board: &Bitboard| Some(spawn(self.play(board, random)?, random));
        std::iter::successors(Some(opening), next).filter(|board| !board.is_over())
    }
}

pub(crate) fn train(run: &Run) -> Result<()> {
    let people = NETWORKS.map(|(_, policy, corner)| Person(SimulatedPlayer::new(policy), corner));
    let judge = |(index, person): (usize, &Person)| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(index as u64);
        let (learner, mut done) = (Learner::new(Judge), 0);
        while done < run.moves {
            // The beginner, who is last, loses too soon to begin a game for another.
            let other = &people[random.random_range(0..people.len() - 1)];
            let moves = random.random_range(0..TAKEN_OVER.1)
                * usize::from(random.random_bool(TAKEN_OVER.0));
            let start = other
                .game(&mut random)
                .take(moves + 1)
                .last()
                .expect("a game has a move");
            let pace = pace(done as f32 / run.moves as f32) / 4.0;
            done += learn_game(&learner, person, person.0.upright(start), pace, &mut random);
        }
        let moves: usize = (0..run.games)
            .map(|_| person.game(&mut random).count())
            .sum();
        println!(
            "{}: its games last {} moves",
            NETWORKS[index].0,
            moves as u64 / run.games.max(1)
        );
        learner.rounded(4)
    };
    let weights: Vec<Vec<i16>> = people
        .par_iter()
        .with_max_len(1)
        .enumerate()
        .map(judge)
        .collect();
    files::write_weights(&run.out, &weights.concat())
}

/// Plays to the end and learns from it, last move first. Returns the number of moves.
fn learn_game(
    learner: &Learner<Judge>,
    person: &Person,
    mut board: Bitboard,
    pace: f32,
    random: &mut impl Rng,
) -> u64 {
    // The board after each move played, and after the person's own where that was another.
    let mut moves = Vec::new();
    while let Some(own) = person.play(board, random) {
        let other = random
            .random_bool(RANDOM_MOVES)
            .then(|| random.random_range(0..4));
        let other = other
            .map(|way| board.slide(Direction::ALL[way]).0)
            .filter(|&it| it != board);
        moves.push((other.unwrap_or(own), other.and(Some(own))));
        board = spawn(other.unwrap_or(own), random);
    }
    let mut target = 1.0;
    for &(after, own) in moves.iter().rev() {
        let danger = learner.learn(after, target, pace);
        // What followed a random move says nothing about the board before it.
        let next = own.map_or(LAMBDA * target + (1.0 - LAMBDA) * danger, |own| {
            learner.answer(own)
        });
        target = DISCOUNT * next;
    }
    moves.len() as u64
}
