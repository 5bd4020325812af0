//! Where a game went wrong. The search finds suspects, and measured risk convicts them.

use rayon::prelude::*;
use twenty48_core::{Board, Direction};

use crate::risk::{HORIZON, Risk};
use crate::{Effort, Solver};

const STRETCHES: usize = 60;
const TRIALS_PER_STRETCH: u32 = 200;
const SUSPECTS: usize = 24;
const TRIALS_PER_SUSPECT: u32 = 800;
const MISTAKES: usize = 5;
/// A mistake raises the chance of losing by this much, and by `SIGMAS` standard errors.
const NOTABLE_RISK: f64 = 0.04;
const SIGMAS: f64 = 3.0;
/// Moves whose values in the search are closer than this are equal to it.
const NOTABLE_COST: f32 = 3000.0;

/// The result of [`review`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Review {
    /// How many moves were the solver's own choice.
    pub matched: usize,
    /// Every risk here is the chance, from 0 to 1, of losing within this many moves.
    pub horizon: u32,
    /// The risk in each of up to 60 equal stretches of the game.
    pub danger: Vec<f64>,
    /// The few moves that raised the risk most, worst first.
    pub mistakes: Vec<Mistake>,
}

/// A move that made losing clearly more likely.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// Which move, counted from 1.
    pub number: usize,
    /// The board before it.
    pub board: Board,
    /// The move played.
    pub played: Direction,
    /// The solver's move.
    pub better: Direction,
    /// The risk after `played`.
    pub played_risk: f64,
    /// The risk after `better`.
    pub better_risk: f64,
}

/// Judges a game, given as each board and the move played on it, on all cores.
///
/// `progress` is called once a move. Panics if a move is not legal on its board.
pub fn review(moves: &[(Board, Direction)], effort: Effort, progress: impl Fn() + Sync) -> Review {
    let verdicts: Vec<(Direction, f32)> = moves
        .par_iter()
        .with_min_len(32)
        .map_init(
            || Solver::new(effort),
            |solver, (board, played)| {
                let ranked = solver.rank(board);
                let (value, _) = ranked.iter().find(|m| m.1 == *played).expect("a legal move");
                progress();
                (ranked[0].1, ranked[0].0 - value)
            },
        )
        .collect();

    let matched = moves.iter().zip(&verdicts).filter(|(played, best)| played.1 == best.0).count();
    let (danger, mistakes) = rayon::join(|| danger(moves), || mistakes(moves, &verdicts));
    Review { matched, horizon: HORIZON, danger, mistakes }
}

fn danger(moves: &[(Board, Direction)]) -> Vec<f64> {
    const SAMPLES: usize = 4;
    let solver = &mut Solver::new(Effort::Quick);
    let stretches = STRETCHES.min(moves.len());
    let mut risk_at = |sample: usize| {
        let (board, played) = &moves[((sample + 1) * moves.len() - 1) / (stretches * SAMPLES)];
        solver.risk(board, *played, TRIALS_PER_STRETCH / SAMPLES as u32).chance()
    };
    let samples: Vec<f64> = (0..stretches * SAMPLES).map(&mut risk_at).collect();
    samples.chunks(SAMPLES).map(|stretch| stretch.iter().sum::<f64>() / SAMPLES as f64).collect()
}

fn mistakes(moves: &[(Board, Direction)], verdicts: &[(Direction, f32)]) -> Vec<Mistake> {
    let mut suspects: Vec<usize> = (0..moves.len()).collect();
    suspects.retain(|&index| verdicts[index].1 >= NOTABLE_COST);
    suspects.sort_by(|&a, &b| verdicts[b].1.total_cmp(&verdicts[a].1));
    suspects.truncate(SUSPECTS);

    let convict = |solver: &mut Solver, index: usize| {
        let ((board, played), better) = (moves[index], verdicts[index].0);
        let [with_played, with_better]: [Risk; 2] =
            [played, better].map(|direction| solver.risk(&board, direction, TRIALS_PER_SUSPECT));
        let (played_risk, better_risk) = (with_played.chance(), with_better.chance());
        let noise = SIGMAS * (with_played.variance() + with_better.variance()).sqrt();
        let mistake =
            Mistake { number: index + 1, board, played, better, played_risk, better_risk };
        (played_risk - better_risk >= NOTABLE_RISK.max(noise)).then_some(mistake)
    };
    let convicted = suspects.into_par_iter().map_init(|| Solver::new(Effort::Quick), convict);
    let mut mistakes: Vec<Mistake> = convicted.flatten().collect();
    let cost = |mistake: &Mistake| mistake.played_risk - mistake.better_risk;
    mistakes.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
    mistakes.truncate(MISTAKES);
    mistakes
}
