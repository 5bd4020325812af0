//! Whether advice pays: from each listed mistake, the simulated player that made it plays on to the
//! end, as often after its own move as after the better one.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;
use twenty48_solver::{Cause, Effort, Level, Mistake, Review, Skill, review_at};

use super::people::{PEOPLE, Person};
use super::{Target, mean, report};

const GAMES: u64 = 60;
const PLAY_ONS: u64 = 200;
/// Everyone can see the mistakes of these last moves.
const ENDING: usize = 10;
/// The thresholds in the solver were chosen on games from seed 1000 on.
const FIRST_SEED: u64 = 0;

struct Judged {
    score: f64,
    skill: Skill,
    review: Review,
    /// For each mistake before the ending: the points that the better move gains, and their error.
    gains: Vec<[f64; 2]>,
}

pub(super) fn run(_: &Path) {
    for person in &PEOPLE {
        let seeds = (FIRST_SEED..FIRST_SEED + GAMES).into_par_iter();
        let games: Vec<Judged> = seeds.map(|seed| judge(person, seed)).collect();
        let share = |test: &dyn Fn(&Judged) -> bool| {
            100.0 * mean(games.iter().map(|it| f64::from(test(it))))
        };
        let usual = mean(games.iter().map(|game| game.score));
        let accuracy = mean(games.iter().map(|game| game.skill.accuracy));
        let spread = mean(
            games
                .iter()
                .map(|game| (game.skill.accuracy - accuracy).powi(2)),
        )
        .sqrt();
        println!(
            "  {}: scores {usual:.0}; accuracy {:.1}%, give or take {:.1} a game; judged casual in {:.0}%, good in {:.0}%",
            person.name,
            100.0 * accuracy,
            100.0 * spread,
            share(&|game| game.review.level == Level::Casual),
            share(&|game| game.review.level == Level::Good),
        );
        let gains = || games.iter().flat_map(|game| &game.gains);
        let (gain, count) = (
            mean(gains().map(|[gain, _]| gain / usual)),
            gains().count() as f64,
        );
        let error = (mean(gains().map(|[it, _]| (it / usual - gain).powi(2))) / count).sqrt();
        let harm = mean(gains().map(|[gain, error]| f64::from(*gain < -2.0 * error)));
        let mistakes = games.iter().flat_map(|game| &game.review.mistakes);
        let explained = mean(mistakes.map(|it| f64::from(it.reason.cause() != Cause::Other)));
        let what = format!("  gain from following one (error {:.1})", 100.0 * error);
        report(&what, 100.0 * gain, "%", Target::AtLeast(7.0));
        report(
            "  share that clearly does harm",
            100.0 * harm,
            "%",
            Target::AtMost(10.0),
        );
        report(
            "  listed in a game",
            count / GAMES as f64,
            "",
            Target::AtLeast(1.5),
        );
        report(
            "  with a cause",
            100.0 * explained,
            "%",
            Target::AtLeast(80.0),
        );
        let told = share(&|game| {
            game.review
                .habit
                .is_some_and(|it| it.cause == Cause::Corner)
        });
        let wanted = if person.name == "lifter" {
            Target::AtLeast(50.0)
        } else {
            Target::None
        };
        report("  games whose habit is the corner", told, "%", wanted);
    }
}

fn judge(person: &Person, seed: u64) -> Judged {
    let (moves, score) = person.game(seed);
    let skill = Skill::of(&moves);
    let review = review_at(
        skill.level,
        &moves,
        Effort::Quick,
        &AtomicBool::new(false),
        |_| {},
    );
    let gain = |Mistake {
                    board,
                    played,
                    better,
                    ..
                }: &Mistake| {
        let more = |seed| {
            person.plays_on(board, *better, seed) as f64
                - person.plays_on(board, *played, seed) as f64
        };
        let gains: Vec<f64> = (0..PLAY_ONS).map(more).collect();
        let gain = mean(gains.iter().copied());
        [
            gain,
            (mean(gains.iter().map(|it| (it - gain).powi(2))) / PLAY_ONS as f64).sqrt(),
        ]
    };
    let early = review
        .mistakes
        .iter()
        .filter(|mistake| mistake.number + ENDING <= moves.len());
    Judged {
        score: score as f64,
        skill,
        gains: early.map(gain).collect(),
        review,
    }
}
