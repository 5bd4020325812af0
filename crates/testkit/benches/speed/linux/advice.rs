//! Measures whether advice pays. From each listed mistake, the test player that made it plays to
//! the end of the game, as often after its own move as after the better one.

use rayon::prelude::*;
use twenty48_solver::{Cause, Effort, Mistake, Review, Reviewer, Skill};

use super::people::{PEOPLE, Person};
use super::{Target, mean, report, standard_error};

const GAMES: u64 = 60;
/// This many games are played from each mistake, after each of the two moves.
const ROLLOUTS: u64 = 200;
/// The review's thresholds were chosen on games from seed 1000 on, so these are others.
const FIRST_SEED: u64 = 0;

struct ReviewedGame {
    score: f64,
    accuracy: f64,
    review: Review,
    /// There is one gain for each listed mistake before the last ten moves. Anyone can see the
    /// later ones.
    gains: Vec<Gain>,
}

/// The points that the better move gains on average, with their standard error.
struct Gain {
    points: f64,
    error: f64,
}

/// What the advice was worth to one test player. Each figure is a percentage.
struct Worth {
    /// The mean gain from following one piece of advice, as a share of the player's usual score.
    gain: f64,
    /// The standard error of `gain`.
    error: f64,
    /// The share of the advice that loses points by more than two standard errors.
    harm: f64,
}

pub(super) fn run() {
    let worths: Vec<Worth> = PEOPLE.iter().map(measure).collect();
    let variance: f64 = worths.iter().map(|worth| worth.error.powi(2)).sum();
    let error = variance.sqrt() / worths.len() as f64;
    report(
        &format!("mean gain of all players (error {error:.1})"),
        mean(worths.iter().map(|worth| worth.gain)),
        "%",
        Target::AtLeast(10.0),
    );
    let harms = || worths.iter().map(|worth| worth.harm);
    report("mean harm", mean(harms()), "%", Target::AtMost(6.0));
    report(
        "the most harm to one player",
        harms().fold(0.0, f64::max),
        "%",
        Target::AtMost(15.0),
    );
}

/// Measures the advice that one test player gets, and prints that player's rows.
fn measure(person: &Person) -> Worth {
    let seeds = (FIRST_SEED..FIRST_SEED + GAMES).into_par_iter();
    let games: Vec<ReviewedGame> = seeds.map(|seed| play_and_review(person, seed)).collect();
    let usual_score = mean(games.iter().map(|game| game.score));
    let accuracy = 100.0 * mean(games.iter().map(|game| game.accuracy));
    println!(
        "  {}: scores {usual_score:.0}; accuracy {accuracy:.1}%",
        person.name
    );

    let gains: Vec<&Gain> = games.iter().flat_map(|game| &game.gains).collect();
    let percents: Vec<f64> = gains
        .iter()
        .map(|gain| 100.0 * gain.points / usual_score)
        .collect();
    let is_harmful = |gain: &&Gain| f64::from(gain.points < -2.0 * gain.error);
    let worth = Worth {
        gain: mean(percents.iter().copied()),
        error: standard_error(&percents),
        harm: 100.0 * mean(gains.iter().map(is_harmful)),
    };
    let what = format!("  gain from following one (error {:.1})", worth.error);
    report(&what, worth.gain, "%", Target::None);
    report(
        "  share that clearly does harm",
        worth.harm,
        "%",
        Target::None,
    );
    report(
        "  listed in a game",
        gains.len() as f64 / GAMES as f64,
        "",
        Target::AtLeast(1.5),
    );

    let mistakes = games.iter().flat_map(|game| &game.review.mistakes);
    let explained = mean(mistakes.map(|it| f64::from(it.reason.cause() != Cause::Other)));
    report(
        "  with a cause",
        100.0 * explained,
        "%",
        Target::AtLeast(80.0),
    );
    worth
}

fn play_and_review(person: &Person, seed: u64) -> ReviewedGame {
    let (moves, score) = person.game(seed);
    let skill = Skill::of(&moves);
    let review = Reviewer::new(skill.level)
        .with_effort(Effort::Quick)
        .review_moves(&moves);
    let earlier = review
        .mistakes
        .iter()
        .filter(|mistake| !review.is_near_end(mistake.number));
    ReviewedGame {
        score: score as f64,
        accuracy: skill.accuracy,
        gains: earlier.map(|mistake| gain(person, mistake)).collect(),
        review,
    }
}

fn gain(person: &Person, mistake: &Mistake) -> Gain {
    let difference = |seed: u64| {
        let after_better = person.plays_on(&mistake.board, mistake.better, seed);
        let after_played = person.plays_on(&mistake.board, mistake.played, seed);
        after_better as f64 - after_played as f64
    };
    let differences: Vec<f64> = (0..ROLLOUTS).map(difference).collect();
    Gain {
        points: mean(differences.iter().copied()),
        error: standard_error(&differences),
    }
}
