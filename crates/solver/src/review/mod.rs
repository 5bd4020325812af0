//! Where a game went wrong. This part sees boards and ratings, and never an engine's insides.

mod cause;
mod habit;
mod people;
mod reason;
mod shape;
mod verdict;

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use twenty48_core::{Board, Direction, Game};

use crate::engine::HORIZON;
use crate::{Effort, Level, Solver};
pub use cause::Cause;
pub use habit::Habit;
pub use reason::{Purpose, Reason};
use verdict::Lapse;
pub use verdict::{Mistake, Verdict};

const STRETCHES: usize = 60;
/// How many mistakes are listed from before the last moves, and from those. Any more would be
/// faint, and the last moves must not crowd out the one that led there.
const LISTED: [usize; 2] = [3, 2];
const LAST_MOVES: usize = 10;
/// Mistakes with no more moves than this between them are one episode.
const EPISODE: usize = 8;
/// An ending is sound if its moves, taken together, added less risk than this.
const SOUND: f64 = 0.15;

/// The result of [`review`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// How many moves were the solver's own choice.
    pub matched: usize,
    /// Every risk here is the chance, from 0 to 1, of losing within this many moves.
    pub horizon: u32,
    /// The mean risk in each of up to 60 equal stretches of the game.
    pub danger: Vec<f64>,
    /// The few moves that raised the risk most, worst first: up to five of the `lessons`.
    pub mistakes: Vec<Mistake>,
    /// Whether the last `horizon` moves were sound. If the game was lost, it was to bad luck.
    pub ends_soundly: bool,
    /// Who is assumed to play on.
    pub level: Level,
    /// The worst mistake of each episode, worst first.
    pub lessons: Vec<Mistake>,
    /// The cause that cost most, if one recurs.
    pub habit: Option<Habit>,
    /// One for each episode, also of those too small to be lessons.
    lapses: Vec<Lapse>,
}

/// A move that looks better than the one played.
#[derive(Clone, Copy)]
struct Objection {
    better: Direction,
    cost: f64,
    /// Otherwise it is a lapse, which counts only toward the habit.
    is_mistake: bool,
}

impl Review {
    /// What to tell the player of a lost game that [ends soundly](Self::ends_soundly).
    pub const BAD_LUCK: &str = "This game was lost to bad luck: its last moves were sound.";

    /// Sums up a game from the verdict on each of its moves, or `None` where there is none yet.
    pub fn of(verdicts: &[Option<Verdict>]) -> Self {
        let stretches = STRETCHES.min(verdicts.len());
        let danger = (0..stretches).map(|stretch| {
            let [from, to] = [stretch, stretch + 1].map(|edge| edge * verdicts.len() / stretches);
            let risks: Vec<f64> = verdicts[from..to]
                .iter()
                .flatten()
                .map(Verdict::risk)
                .collect();
            risks.iter().fold(0.0, |sum, risk| sum + risk) / risks.len().max(1) as f64
        });
        let given = || verdicts.iter().flatten();
        let ending = || verdicts.iter().rev().take(HORIZON as usize).flatten();

        // The game's last move is an episode of its own, or it would hide the move that led there.
        let place = |number: usize| {
            if number == verdicts.len() {
                usize::MAX
            } else {
                number
            }
        };
        let mistakes = given().flat_map(|verdict| &verdict.mistake);
        let lessons = worst_of_each_episode(mistakes, |it| (place(it.number), it.added_risk()));
        let lapses = habit::lapses(given());
        let lapses = worst_of_each_episode(lapses.iter(), |it| (place(it.number), it.cost));
        let mut room = LISTED;
        let is_listed = |lesson: &&Mistake| {
            let left = &mut room[usize::from(lesson.number + LAST_MOVES > verdicts.len())];
            std::mem::replace(left, left.saturating_sub(1)) > 0
        };
        Self {
            matched: given().filter(|verdict| verdict.matched).count(),
            horizon: HORIZON,
            danger: danger.collect(),
            mistakes: lessons.iter().filter(is_listed).cloned().collect(),
            ends_soundly: verdicts.last().is_some_and(Option::is_some)
                && ending().all(|verdict| verdict.mistake.is_none())
                && ending().map(Verdict::added_risk).sum::<f64>() < SOUND,
            level: given()
                .next()
                .map_or(Level::Solver, |verdict| verdict.analysis.level()),
            habit: Habit::among(&lapses),
            lessons,
            lapses,
        }
    }
}

/// Worst first. `facts` gives each one's place in the game, and its cost.
fn worst_of_each_episode<'a, T: Clone + 'a>(
    all: impl Iterator<Item = &'a T>,
    facts: impl Fn(&T) -> (usize, f64),
) -> Vec<T> {
    let (mut all, mut kept): (Vec<&T>, Vec<T>) = (all.collect(), Vec::new());
    all.sort_by(|a, b| facts(b).1.total_cmp(&facts(a).1));
    for one in all {
        if kept
            .iter()
            .all(|worse| facts(worse).0.abs_diff(facts(one).0) > EPISODE)
        {
            kept.push(one.clone());
        }
    }
    kept
}

/// Each board of a game with the move played on it, as [`review`] takes them.
pub fn moves_of(game: &Game) -> Vec<(Board, Direction)> {
    let mut position = game.position_after(0);
    let turns = game
        .history()
        .iter()
        .filter_map(|&direction| position.play(direction));
    turns.map(|turn| (turn.before, turn.direction)).collect()
}

/// Judges a game, given as each board and the move played on it, on all cores and at the solver's
/// level. For a person's game, use [`review_at`] with the level of its [`Skill`](crate::Skill).
///
/// `progress` is called once a move. A move that is not legal on its board is skipped.
pub fn review(moves: &[(Board, Direction)], effort: Effort, progress: impl Fn() + Sync) -> Review {
    review_until(moves, effort, &AtomicBool::new(false), |_| progress())
}

/// As [`review`], but each verdict is handed over as it comes, from about the last move to the
/// first. Once `cancel` is set, it returns what it has.
pub fn review_until(
    moves: &[(Board, Direction)],
    effort: Effort,
    cancel: &AtomicBool,
    hand_over: impl Fn(&Verdict) + Sync,
) -> Review {
    review_at(Level::Solver, moves, effort, cancel, hand_over)
}

/// As [`review_until`], when a player of this `level` plays on.
pub fn review_at(
    level: Level,
    moves: &[(Board, Direction)],
    effort: Effort,
    cancel: &AtomicBool,
    hand_over: impl Fn(&Verdict) + Sync,
) -> Review {
    let wanted = (0..moves.len())
        .rev()
        .take_while(|_| !cancel.load(Ordering::Relaxed));
    let judge = |solver: &mut Solver, index: usize| {
        Verdict::on(solver, index + 1, moves[index], cancel).inspect(&hand_over)
    };
    let solver = || Solver::new(effort).with_level(level);
    let mut verdicts = vec![None; moves.len()];
    for verdict in wanted
        .par_bridge()
        .map_init(solver, judge)
        .flatten()
        .collect::<Vec<Verdict>>()
    {
        let index = verdict.number - 1;
        verdicts[index] = Some(verdict);
    }
    let review = Review::of(&verdicts);
    Review {
        level: if moves.is_empty() {
            level
        } else {
            review.level
        },
        ..review
    }
}
