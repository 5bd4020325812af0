//! A *find*: a dangerous board on which the player chose well. The review praises the best one, and
//! a drill mixes finds with mistakes, so that the player's first thought is not always wrong.

use twenty48_core::Direction;

use super::Assessment;
use super::summary::EPISODE_GAP;
use super::verdict::PlayedMove;
use crate::Analysis;

/// A move may be a find if, by the rough risks, every other move adds this much risk.
const LIKELY_LEAD: f64 = 0.05;
/// A review notes at most this many such moves, which is enough for the drills of one game.
const MOST_LIKELY_FINDS: usize = 20;
/// This many of those moves are assessed in search of one to praise.
const ASSESSED_FINDS: usize = 3;
/// A find earns praise only if every other move adds this much risk.
const PRAISED_LEAD: f64 = 0.15;
/// A praised move must also leave less risk than this, or it could not be called safe.
const PRAISED_RISK: f64 = 0.4;
/// A praised move must also be one of at least this many legal moves. Anyone finds the better of
/// two.
const PRAISED_CHOICES: usize = 3;

/// A move that was the only safe one of several.
#[derive(Clone, Debug, PartialEq)]
pub struct Find {
    /// The number of the move, counted from 1.
    pub number: usize,
    /// The move played.
    pub played: Direction,
    /// The coach's opinion of the board before the move.
    pub assessment: Assessment,
}

impl Find {
    /// Returns the find, or `None` if `played` does not earn praise.
    pub(super) fn new(number: usize, played: Direction, assessment: Assessment) -> Option<Self> {
        let analysis = &assessment.analysis;
        let is_earned = lead(analysis, played) >= PRAISED_LEAD && may_earn_praise(analysis);
        is_earned.then_some(Self {
            number,
            played,
            assessment,
        })
    }

    /// Returns the risk after the move.
    pub fn risk(&self) -> f64 {
        self.assessment.analysis.least_risk()
    }

    /// Returns how much riskier the safest of the other moves was.
    pub fn lead(&self) -> f64 {
        lead(&self.assessment.analysis, self.played)
    }
}

/// The moves of a game that look most like finds, with the clearest first. There is at most one
/// from each episode.
#[derive(Default)]
pub(super) struct LikelyFinds(Vec<LikelyFind>);

struct LikelyFind {
    played: PlayedMove,
    lead: f64,
    may_earn_praise: bool,
}

impl LikelyFinds {
    /// Takes in one move, with the risks that the review has for its board.
    pub(super) fn consider(&mut self, played: PlayedMove, analysis: &Analysis) {
        let lead = lead(analysis, played.direction);
        let is_near = |it: &LikelyFind| it.played.number.abs_diff(played.number) <= EPISODE_GAP;
        if lead < LIKELY_LEAD || self.0.iter().any(|it| is_near(it) && it.lead >= lead) {
            return;
        }
        self.0.retain(|it| !is_near(it));
        let find = LikelyFind {
            played,
            lead,
            may_earn_praise: may_earn_praise(analysis),
        };
        self.0
            .insert(self.0.partition_point(|it| it.lead >= lead), find);
        self.0.truncate(MOST_LIKELY_FINDS);
    }

    pub(super) fn numbers(&self) -> Vec<usize> {
        self.0.iter().map(|it| it.played.number).collect()
    }

    /// Returns the few moves that are worth assessing in search of one to praise.
    pub(super) fn praiseworthy(&self) -> impl Iterator<Item = &PlayedMove> {
        let hopeful = self.0.iter().filter(|it| it.may_earn_praise);
        hopeful.take(ASSESSED_FINDS).map(|it| &it.played)
    }
}

fn may_earn_praise(analysis: &Analysis) -> bool {
    analysis.least_risk() < PRAISED_RISK && analysis.risks().count() >= PRAISED_CHOICES
}

/// Returns how much riskier than `played` the safest of the other moves is.
fn lead(analysis: &Analysis, played: Direction) -> f64 {
    let own_risk = analysis.risk(played).unwrap_or(1.0);
    let mut others = analysis.risks().filter(|&(other, _)| other != played);
    others.next().map_or(0.0, |(_, risk)| risk - own_risk)
}
