//! Measures whether a practice tests anything: how often random keys pass it, and how often the
//! hints do.

use std::sync::atomic::AtomicBool;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use twenty48_app::coach::{CoachPosition, Practice, Tutor, Watch};
use twenty48_core::{Board, Direction, Game};
use twenty48_solver::Assessment;

use super::people::PEOPLE;
use super::{Target, mean, report};

/// Practices start from each listed mistake in this many games of each test player.
const GAMES: u64 = 4;

pub(super) fn run() {
    let mut all_random = Vec::new();
    let mut all_hinted = Vec::new();
    for person in &PEOPLE {
        let starts: Vec<CoachPosition> = (0..GAMES)
            .flat_map(|seed| starts_in(seed, person.game(seed).0))
            .collect();
        let random: Vec<f64> = starts
            .par_iter()
            .enumerate()
            .map(|(seed, start)| passes_at_random(start, seed as u64))
            .collect();
        let hinted: Vec<f64> = starts
            .par_iter()
            .enumerate()
            .map(|(seed, start)| passes(start, seed as u64, Assessment::advice))
            .collect();
        println!(
            "  {}: {} practices; random keys pass {:.0}%, the hints {:.0}%",
            person.name,
            starts.len(),
            mean(random.iter().copied()),
            mean(hinted.iter().copied())
        );
        all_random.extend(random);
        all_hinted.extend(hinted);
    }
    report(
        "passed by random keys",
        mean(all_random.into_iter()),
        "%",
        Target::AtMost(10.0),
    );
    report(
        "passed by following the hints",
        mean(all_hinted.into_iter()),
        "%",
        Target::AtLeast(50.0),
    );
}

/// Returns the positions of the mistakes that the review of this game lists.
fn starts_in(seed: u64, moves: Vec<(Board, Direction)>) -> Vec<CoachPosition> {
    let mut game = Game::new(4, seed).unwrap();
    for (_, direction) in moves {
        game.play(direction);
    }
    let reviewed = Tutor::default().review_alone(&game, Watch::none());
    reviewed
        .review
        .mistakes
        .iter()
        .filter_map(|mistake| reviewed.position(mistake.number))
        .collect()
}

fn passes_at_random(start: &CoachPosition, seed: u64) -> f64 {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    passes(start, seed, |assessment| {
        let legal: Vec<Direction> = assessment.board().legal_moves().collect();
        legal[random.random_range(0..legal.len())]
    })
}

/// Returns 100 if a player who picks each move with `choose` passes the practice, and else 0.
fn passes(
    start: &CoachPosition,
    seed: u64,
    mut choose: impl FnMut(&Assessment) -> Direction,
) -> f64 {
    let mut practice = Practice::new(start.clone(), seed).unwrap();
    while practice.is_passed().is_none() {
        let assessment = practice.position().assess(&AtomicBool::new(false)).unwrap();
        practice.play(choose(&assessment), &assessment);
    }
    100.0 * f64::from(practice.is_passed() == Some(true))
}
