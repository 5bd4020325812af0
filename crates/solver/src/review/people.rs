//! What is a mistake for a person. Advice that suits one style of play can harm another, so it is
//! given only where all the judges of the level agree.

use twenty48_core::Board;

use super::shape::{corner, shifts_top};
use super::{Cause, Objection, Reason};
use crate::engine::{Pass, Rating};
use crate::search::SearchBoard;

/// A mistake adds this much to the square root of the danger, for every judge. The root lets an
/// early mistake count, when all dangers are small.
const SURE: f64 = 0.018;
/// Advice with no cause is hard to follow, so it must be this much surer.
const SURE_UNEXPLAINED: f64 = 0.06;
/// A mistake also adds this much to the stand-in's risk.
const BORNE_OUT: f64 = 0.03;
/// A lapse adds this much for every judge.
const LAPSE: f64 = 0.005;
/// A blunder adds this much risk, both for the solver and for the stand-in.
const BLUNDER: f64 = 0.15;

pub(super) struct Case<'a> {
    pub(super) board: &'a Board,
    pub(super) played: &'a Rating,
    /// Of every move at the person's level, and at the solver's. Both have the least risk first.
    pub(super) ratings: &'a [Rating],
    pub(super) solvers: &'a [Rating],
    pub(super) pass: Pass,
}

impl Case<'_> {
    pub(super) fn objection(&self) -> Option<Objection> {
        let agreed = self.agreed();
        agreed
            .filter(|it| it.is_mistake)
            .or_else(|| self.blunder())
            .or(agreed)
            .or_else(|| self.gave_up_corner())
    }

    fn agreed(&self) -> Option<Objection> {
        let place = |rating: &Rating| {
            self.solvers
                .iter()
                .position(|it| it.direction == rating.direction)
        };
        let advisable = self
            .ratings
            .iter()
            .filter(|it| place(it) < place(self.played) && self.can_follow(it));
        let costs = advisable.map(|other| (self.costs(other).fold(1.0, f64::min), other));
        let (cost, better) = costs
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|&(cost, _)| cost >= LAPSE)?;
        let cause = Reason::of(self.board, self.played.direction, better.direction).cause();
        let is_sure = cost
            >= if cause == Cause::Other {
                SURE_UNEXPLAINED
            } else {
                SURE
            };
        Some(Objection {
            better: better.direction,
            cost,
            is_mistake: is_sure && self.adds(better, BORNE_OUT),
        })
    }

    /// The judges look only one tile ahead, and so miss some traps that the solver sees.
    fn blunder(&self) -> Option<Objection> {
        let (best, own) = (
            self.solvers.first()?,
            self.solvers
                .iter()
                .find(|it| it.direction == self.played.direction)?,
        );
        let better = self
            .ratings
            .iter()
            .find(|it| it.direction == best.direction)?;
        let is_clear = own.risk - best.risk >= BLUNDER && self.adds(better, BLUNDER);
        is_clear.then_some(Objection {
            better: better.direction,
            cost: SURE_UNEXPLAINED,
            is_mistake: true,
        })
    }

    /// The styles that keep no corner do not mind this, so for a lapse the stand-in's word is enough.
    fn gave_up_corner(&self) -> Option<Objection> {
        corner(self.board).filter(|_| !self.has_corner(self.played))?;
        let better = self.ratings.iter().find(|it| self.has_corner(it))?;
        let cost = self.costs(better).next().filter(|&cost| cost > 0.0)?;
        Some(Objection {
            better: better.direction,
            cost,
            is_mistake: false,
        })
    }

    /// What each judge finds that the move played costs, against `other`.
    fn costs(&self, other: &Rating) -> impl Iterator<Item = f64> {
        self.played
            .long_term_risks
            .iter()
            .zip(&other.long_term_risks)
            .map(|(own, other)| own.sqrt() - other.sqrt())
    }

    /// A glance gives no risks to hold a suspicion against.
    fn adds(&self, better: &Rating, risk: f64) -> bool {
        self.pass == Pass::Quick || self.played.risk - better.risk >= risk
    }

    /// People cannot follow up a move that shifts their largest tile, unless it wins a corner.
    fn can_follow(&self, other: &Rating) -> bool {
        let unsettles = |it: &Rating| {
            shifts_top(self.board, it.direction)
                && (corner(self.board).is_some() || !self.has_corner(it))
        };
        (unsettles(self.played) || !unsettles(other))
            && (self.has_corner(other) || !self.has_corner(self.played))
    }

    fn has_corner(&self, rating: &Rating) -> bool {
        corner(&self.board.after(rating.direction)).is_some()
    }
}
