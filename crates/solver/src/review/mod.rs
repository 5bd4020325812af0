//! Where a game went wrong.

mod cause;
mod verdict;

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use twenty48_core::{Board, Direction, Game};

use crate::Effort;
use crate::engine::HORIZON;
use verdict::Judge;
pub use verdict::{Mistake, Verdict};

const STRETCHES: usize = 60;
const MISTAKES: usize = 5;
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
    /// The few moves that raised the risk most, worst first.
    pub mistakes: Vec<Mistake>,
    /// Whether the last `horizon` moves were sound. If the game was lost, it was to bad luck.
    pub ends_soundly: bool,
}

impl Review {
    /// What to tell the player of a lost game that [ends soundly](Self::ends_soundly).
    pub const BAD_LUCK: &str = "This game was lost to bad luck: its last moves were sound.";

    /// Sums up a game from the verdict on each of its moves, or `None` where there is none yet.
    pub fn of(verdicts: &[Option<Verdict>]) -> Self {
        let stretches = STRETCHES.min(verdicts.len());
        let danger = (0..stretches).map(|stretch| {
            let [from, to] = [stretch, stretch + 1].map(|edge| edge * verdicts.len() / stretches);
            let risks: Vec<f64> = verdicts[from..to].iter().flatten().map(Verdict::risk).collect();
            risks.iter().fold(0.0, |sum, risk| sum + risk) / risks.len().max(1) as f64
        });
        let mut mistakes: Vec<&Mistake> =
            verdicts.iter().flatten().flat_map(|v| &v.mistake).collect();
        let cost = |mistake: &Mistake| mistake.played_risk - mistake.better_risk;
        mistakes.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        let ending = || verdicts.iter().rev().take(HORIZON as usize).flatten();
        Self {
            matched: verdicts.iter().flatten().filter(|verdict| verdict.matched).count(),
            horizon: HORIZON,
            danger: danger.collect(),
            mistakes: mistakes.into_iter().take(MISTAKES).cloned().collect(),
            ends_soundly: verdicts.last().is_some_and(Option::is_some)
                && ending().all(|verdict| verdict.mistake.is_none())
                && ending().map(Verdict::added_risk).sum::<f64>() < SOUND,
        }
    }
}

/// Each board of a game with the move played on it, as [`review`] takes them.
pub fn moves_of(game: &Game) -> Vec<(Board, Direction)> {
    let mut position = game.position_after(0);
    let turns = game.history().iter().filter_map(|&direction| position.play(direction));
    turns.map(|turn| (turn.before, turn.direction)).collect()
}

/// Judges a game, given as each board and the move played on it, on all cores.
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
    let wanted = (0..moves.len()).rev().take_while(|_| !cancel.load(Ordering::Relaxed));
    let judge = |judge: &mut Judge<'_>, index: usize| {
        judge.verdict(index + 1, moves[index]).inspect(&hand_over)
    };
    let given = wanted.par_bridge().map_init(|| Judge::new(effort, cancel), judge).flatten();
    let mut verdicts = vec![None; moves.len()];
    for verdict in given.collect::<Vec<Verdict>>() {
        let index = verdict.number - 1;
        verdicts[index] = Some(verdict);
    }
    Review::of(&verdicts)
}
