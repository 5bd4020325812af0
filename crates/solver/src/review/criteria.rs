//! Which move the coach advises on a board, and what makes another move wrong.
//!
//! For a person, the safest move is not always the best advice, and advice that suits one style of
//! play can harm another. So each move gets several *opinions*. One is the solver's. The others
//! come from the player's [`Level`](crate::Level): the rollouts of its simulated player, and its
//! value networks, each of which has learned one style of play. A move that does little harm is a
//! mistake only if all of them agree, and one that does much harm needs fewer.
//!
//! A *risk* here is a chance, from 0 to 1, of losing within the *horizon* of 100 moves. A *long-term
//! risk* is a value network's estimate of ever losing, in which a later loss counts less. A move's
//! *long-term cost* is what it adds to the square root of that, compared with the advice. A move is
//! *steady* unless it takes the largest tile out of its corner, or shifts it without cornering it.
//!
//! The thresholds here were set with `cargo xtask bench advice`, which measures what simulated
//! players gain by following the advice.

use twenty48_core::{Board, Direction};

use super::shape::{corner, shifts_top};
use super::{Cause, Reason};
use crate::engine::{Pass, Rating, sudden_death_chance};
use crate::search::SearchBoard;

/// Where even the advice has this risk, the game is lost already, and no move is a mistake.
pub(super) const LOST_RISK: f64 = 0.95;
/// A move with less risk than this is *calm*. Where the advice is calm, 100 moves are too few to
/// tell the moves apart, so the long-term risk decides.
pub(super) const CALM_RISK: f64 = 0.05;
/// Risks that differ by less than this count as equal, as rollouts cannot tell them apart.
pub(super) const RISK_TIE: f64 = 0.02;
/// In breaking such a tie, the solver's opinion has this weight, and the networks' mean has weight 1.
const SOLVER_WEIGHT: f64 = 0.5;

/// A mistake on which all opinions agree adds at least this much risk.
const LEAST_ADDED_RISK: f64 = 0.03;
/// It also has at least this long-term cost, for every value network.
const LEAST_COST: f64 = 0.018;
/// Advice with no visible reason is hard to learn from, so it needs this larger long-term cost.
const LEAST_UNEXPLAINED_COST: f64 = 0.06;
/// A move that adds this much risk is a mistake even if the solver does not mind it, as long as
/// its mean long-term cost is at least `LEAST_COST`.
const GLARING_RISK: f64 = 0.15;
/// A *blunder* adds this much risk, both for the simulated player and for the solver. It is a
/// mistake whatever the value networks say, because they look only one tile ahead.
const BLUNDER_RISK: f64 = 0.15;
/// At a level for people, a long-term mistake has at least this mean long-term cost.
const LEAST_LONG_TERM_COST: f64 = 0.02;
/// Pulling a tile of this size out of its corner needs only a long-term cost above 0. The
/// value networks expect the corner to be won back at once, and people often never get it back.
const LEAST_CORNER_TILE: u64 = 256;

/// At `Level::Solver`, a mistake adds at least this much risk.
const LEAST_ADDED_SOLVER_RISK: f64 = 0.05;
/// At `Level::Solver`, a long-term mistake has at least this long-term cost. Below that,
/// the solver often prefers one move at one `Effort` and the other move at another.
const LEAST_LONG_TERM_SOLVER_COST: f64 = 0.05;
/// At `Level::Solver`, the risk that a mistake adds must also be this many of its standard errors.
const STANDARD_ERRORS: f64 = 3.0;

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Harm {
    /// It clearly raises the risk of losing within the horizon. It also has this long-term cost.
    Soon { cost: f64 },
    /// It does no clear harm within the horizon, but spoils the board. It has this long-term cost.
    LongTerm { cost: f64 },
}

/// The opinions on one board, from which the criteria are worked out.
pub(super) struct Criteria<'a> {
    pub(super) board: &'a Board,
    /// Every legal move at the player's level, with the least risk first. It is never empty.
    pub(super) ratings: &'a [Rating],
    pub(super) pass: Pass,
    pub(super) solver: &'a SolverOpinion,
}

/// What the solver makes of the board.
pub(super) enum SolverOpinion {
    /// The player's level is the solver's own, so its choice is the advice.
    Choices {
        /// Its move at the effort that was asked for.
        asked: Direction,
        /// Its move at `Effort::Quick`. The risks assume that later moves are made at that effort, so
        /// calling this move wrong would contradict them.
        quick: Direction,
    },
    /// The player is a person. These are the solver's own ratings, with the least risk first.
    Ratings(Vec<Rating>),
}

impl Criteria<'_> {
    /// The move to recommend. It depends on the board alone, and not on the move that was played.
    pub(super) fn advice(&self) -> &Rating {
        let safest = &self.ratings[0];
        if let SolverOpinion::Choices { asked, .. } = self.solver {
            return find(self.ratings, *asked).unwrap_or(safest);
        }
        let steady: Vec<&Rating> = self
            .ratings
            .iter()
            .filter(|rating| !unsettles(self.board, rating.direction))
            .filter(|rating| !self.risks_sudden_death(rating, safest))
            .collect();
        match steady.first() {
            Some(first) if !self.is_worth_unsettling(first, safest) => {
                self.best_of_the_safest(&steady)
            }
            _ => self.best_of_the_safest(&Vec::from_iter(self.ratings)),
        }
    }

    /// What is wrong with `played`, if anything clearly is.
    ///
    /// The quick pass only raises suspicions, because its risks are too rough to test. The careful
    /// pass checks them again with rollouts.
    pub(super) fn harm(&self, played: &Rating) -> Option<Harm> {
        let advice = self.advice();
        let is_quick_choice = matches!(
            self.solver,
            SolverOpinion::Choices { quick, .. } if *quick == played.direction
        );
        if played.direction == advice.direction || is_quick_choice {
            return None;
        }
        if self.pass == Pass::Careful && (advice.risk >= LOST_RISK || played.risk < advice.risk) {
            return None;
        }
        let harms_soon = match self.solver {
            SolverOpinion::Choices { .. } => self.is_solver_mistake(played, advice),
            SolverOpinion::Ratings(_) => {
                self.is_blunder(played, advice)
                    || self.is_agreed_mistake(played, advice)
                    || self.is_glaring(played, advice)
            }
        };
        if harms_soon || self.risks_sudden_death(played, advice) {
            let cost = long_term_badness(played) - long_term_badness(advice);
            return Some(Harm::Soon {
                cost: cost.max(0.0),
            });
        }
        self.long_term_harm(played, advice)
    }

    /// Whether `safest` is so much better than the best steady move that it is advised anyway.
    ///
    /// The solver must clearly prefer it too. Otherwise the move suits only the level's own player,
    /// and players of other styles score less after it.
    fn is_worth_unsettling(&self, steady: &Rating, safest: &Rating) -> bool {
        let networks_agree = long_term_costs(steady, safest).all(|cost| cost > 0.0);
        let solver_cost = self.solver_badness(steady) - self.solver_badness(safest);
        let all_agree = networks_agree && solver_cost >= LEAST_COST;
        let is_glaring = all_agree && steady.risk - safest.risk >= GLARING_RISK;
        is_glaring || self.is_blunder(steady, safest)
    }

    /// Whether a new 2 ends the game after `played`, although `other` gives a way out and
    /// has less risk.
    fn risks_sudden_death(&self, played: &Rating, other: &Rating) -> bool {
        let chance = |rating: &Rating| sudden_death_chance(&self.board.after(rating.direction));
        chance(played) > 0.5 && chance(other) < chance(played) && other.risk < played.risk
    }

    fn is_blunder(&self, played: &Rating, better: &Rating) -> bool {
        self.added_solver_risk(played, better) >= BLUNDER_RISK
            && self.is_riskier_by(played, better, BLUNDER_RISK)
    }

    /// Whether the solver, every value network and the rollouts all prefer the advice.
    fn is_agreed_mistake(&self, played: &Rating, advice: &Rating) -> bool {
        let cost = long_term_costs(played, advice).fold(1.0, f64::min);
        cost >= LEAST_COST
            && self.added_solver_risk(played, advice) > 0.0
            && self.is_riskier_by(played, advice, LEAST_ADDED_RISK)
            && (cost >= LEAST_UNEXPLAINED_COST || self.has_reason(played, advice))
    }

    fn is_glaring(&self, played: &Rating, advice: &Rating) -> bool {
        long_term_badness(played) - long_term_badness(advice) >= LEAST_COST
            && self.is_riskier_by(played, advice, GLARING_RISK)
    }

    /// A mistake adds half of the advice's risk, or half of its chance to survive if that is less. So
    /// beside advice that risks 20% a move is a mistake from 30% up, and beside 80% from 90% up.
    /// It always adds at least `LEAST_ADDED_SOLVER_RISK`.
    fn is_solver_mistake(&self, played: &Rating, advice: &Rating) -> bool {
        let added = played.risk - advice.risk;
        let margin = LEAST_ADDED_SOLVER_RISK.max(advice.risk.min(1.0 - advice.risk) / 2.0);
        let error = (played.variance + advice.variance).sqrt();
        added >= margin && (self.pass == Pass::Quick || added >= STANDARD_ERRORS * error)
    }

    /// The harm of a move that spoils the board for later. The advice must be calm, every
    /// value network must prefer it, and the reason must be one that can be seen.
    fn long_term_harm(&self, played: &Rating, advice: &Rating) -> Option<Harm> {
        // A rough risk may be too high. The quick pass therefore uses a higher limit, and leaves it
        // to the careful pass to find whether the advice is really calm.
        let calm = match self.pass {
            Pass::Quick => 2.0 * CALM_RISK,
            Pass::Careful => CALM_RISK,
        };
        let costs: Vec<f64> = long_term_costs(played, advice).collect();
        if advice.risk >= calm || costs.is_empty() || costs.iter().any(|&cost| cost <= 0.0) {
            return None;
        }
        let cost = costs.iter().sum::<f64>() / costs.len() as f64;
        let is_costly = match self.solver {
            SolverOpinion::Choices { .. } => cost >= LEAST_LONG_TERM_SOLVER_COST,
            SolverOpinion::Ratings(_) => {
                cost >= LEAST_LONG_TERM_COST || self.gives_up_corner(played, advice)
            }
        };
        (is_costly && self.has_reason(played, advice)).then_some(Harm::LongTerm { cost })
    }

    fn gives_up_corner(&self, played: &Rating, advice: &Rating) -> bool {
        let has_corner = |rating: &Rating| corner(&self.board.after(rating.direction)).is_some();
        self.board.top_tile() >= LEAST_CORNER_TILE
            && corner(self.board).is_some()
            && has_corner(advice)
            && !has_corner(played)
    }

    /// Of the moves that tie for the least risk, the one that is best in the long term. The solver
    /// has a say beside the value networks. `ratings` has the least risk first.
    fn best_of_the_safest<'r>(&self, ratings: &[&'r Rating]) -> &'r Rating {
        let badness = |rating: &Rating| {
            long_term_badness(rating) + SOLVER_WEIGHT * self.solver_badness(rating)
        };
        let mut best = ratings[0];
        for &rating in ratings {
            let ties = rating.risk < ratings[0].risk + RISK_TIE && rating.risk < LOST_RISK;
            if ties && badness(rating) < badness(best) {
                best = rating;
            }
        }
        best
    }

    /// Whether `played` is at least `margin` riskier than `better`. The quick pass always says yes.
    fn is_riskier_by(&self, played: &Rating, better: &Rating, margin: f64) -> bool {
        self.pass == Pass::Quick || played.risk - better.risk >= margin
    }

    /// How much riskier `played` is than `better` when the solver makes the later moves.
    fn added_solver_risk(&self, played: &Rating, better: &Rating) -> f64 {
        let risk = |rating: &Rating| self.solver_rating(rating).map_or(0.0, |it| it.risk);
        risk(played) - risk(better)
    }

    /// The [`long_term_badness`] of a move when the solver makes the later moves.
    fn solver_badness(&self, rating: &Rating) -> f64 {
        self.solver_rating(rating).map_or(0.0, long_term_badness)
    }

    /// The solver's own rating of the same move.
    fn solver_rating(&self, rating: &Rating) -> Option<&Rating> {
        match self.solver {
            SolverOpinion::Ratings(ratings) => find(ratings, rating.direction),
            SolverOpinion::Choices { .. } => find(self.ratings, rating.direction),
        }
    }

    fn has_reason(&self, played: &Rating, better: &Rating) -> bool {
        Reason::of(self.board, played.direction, better.direction).cause() != Cause::Other
    }
}

/// The rating of one move.
pub(super) fn find(ratings: &[Rating], direction: Direction) -> Option<&Rating> {
    ratings.iter().find(|rating| rating.direction == direction)
}

/// Whether a move shifts the largest tile or loses its corner. Players follow such a move up badly,
/// so it is advised only where it is far safer. Moving the tile into a corner does not count.
pub(super) fn unsettles(board: &Board, direction: Direction) -> bool {
    let had_corner = corner(board).is_some();
    let has_corner = corner(&board.after(direction)).is_some();
    if had_corner != has_corner {
        return had_corner;
    }
    shifts_top(board, direction)
}

/// How bad a move is for the rest of the game: the mean square root of its long-term risks. The
/// root lets an early move count, when all risks are small. An engine with no value network has
/// only the risk within the horizon to offer.
pub(super) fn long_term_badness(rating: &Rating) -> f64 {
    if rating.long_term_risks.is_empty() {
        return rating.risk.sqrt();
    }
    let roots = rating.long_term_risks.iter().map(|risk| risk.sqrt());
    roots.sum::<f64>() / rating.long_term_risks.len() as f64
}

/// The *long-term cost* of `played` for each value network: what it adds to the square root of the
/// long-term risk, compared with `better`.
fn long_term_costs(played: &Rating, better: &Rating) -> impl Iterator<Item = f64> {
    let pairs = played.long_term_risks.iter().zip(&better.long_term_risks);
    pairs.map(|(played, better)| played.sqrt() - better.sqrt())
}
