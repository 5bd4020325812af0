//! The rule that a player loses most by breaking.
//!
//! Each move that breaks a rule is compared with the moves that the rule allows, by the square
//! roots of their risks. These differences are added up with their signs, because a rule is
//! sometimes rightly broken. That sum is the rule's *loss*.

use std::fmt;

use serde::{Deserialize, Serialize};
use twenty48_core::{Board, Direction};

use super::rules::{self, RULES};
use super::{Cause, Review};
use crate::engine::Rating;

/// A habit's loss must be this many standard errors above zero, or it may be chance.
const STANDARD_ERRORS: f64 = 2.0;
/// A habit needs this many mistakes to show for it.
const LEAST_EXAMPLES: usize = 2;
/// The corner rule is not named for a player who breaks it on more than this share of the boards
/// where it applies. Such a player does not build on a corner, as the simulated players do, and
/// scores less when made to keep one.
const MOST_CORNER_BREAKS: f64 = 0.25;

/// The rule that a player loses most by breaking. A habit displays as two short sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habit {
    /// The cause whose rule is broken.
    pub cause: Cause,
    /// How many mistakes show it. [`Review::examples`] lists them.
    pub times: usize,
}

impl Habit {
    /// Returns the habit over several games, or `None` if no rule stands out.
    pub fn across<'a>(reviews: impl IntoIterator<Item = &'a Review>) -> Option<Self> {
        let reviews: Vec<&Review> = reviews.into_iter().collect();
        let mut totals = RuleTotals::default();
        for review in &reviews {
            totals.add(&review.findings.rules);
        }
        let mut habit = None;
        let mut largest_loss = 0.0;
        for (cause, total) in totals.by_cause() {
            if total.loss <= largest_loss || !total.is_trustworthy(cause) {
                continue;
            }
            let times = reviews.iter().map(|it| it.examples(cause).len()).sum();
            if times >= LEAST_EXAMPLES {
                habit = Some(Self { cause, times });
                largest_loss = total.loss;
            }
        }
        habit
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let habit = self.cause.as_habit();
        write!(
            f,
            "Your habit: {habit}. {} of your mistakes show it.",
            self.times
        )
    }
}

/// How often a game broke one rule.
#[derive(Clone, Copy, Debug, Default)]
pub struct RuleCount {
    /// On this many boards, the rule forbade some legal move.
    pub occasions: u32,
    /// This many moves broke the rule.
    pub breaks: u32,
}

impl Review {
    /// Returns how often the game broke the rule of `cause`.
    pub fn rule_count(&self, cause: Cause) -> RuleCount {
        let mut totals = self.findings.rules.by_cause();
        let total = totals.find_map(|(own, total)| (own == cause).then_some(total));
        let RuleTotal {
            occasions, breaks, ..
        } = total.unwrap_or_default();
        RuleCount { occasions, breaks }
    }
}

/// How often a set of moves broke one rule, and what they lost by that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct RuleTotal {
    /// On this many boards, the rule forbade some legal move.
    occasions: u32,
    /// This many moves broke the rule.
    breaks: u32,
    /// The badness that those moves added, counted with its sign.
    loss: f64,
    /// The sum of the squares of the same figures, for the standard error.
    squared_loss: f64,
}

impl RuleTotal {
    fn is_trustworthy(&self, cause: Cause) -> bool {
        let broken_share = f64::from(self.breaks) / f64::from(self.occasions);
        if cause == Cause::Corner && broken_share > MOST_CORNER_BREAKS {
            return false;
        }
        self.loss >= STANDARD_ERRORS * self.squared_loss.sqrt()
    }
}

/// A total for each of `RULES`, in that order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct RuleTotals([RuleTotal; RULES.len()]);

impl RuleTotals {
    /// Returns the totals of one move. `ratings` has every legal move of `board`.
    pub(super) fn of_move(board: &Board, played: Direction, ratings: &[Rating]) -> Self {
        let badness = |direction: Direction| {
            let rating = ratings.iter().find(|it| it.direction == direction);
            rating.map_or(0.0, Rating::badness)
        };
        Self(RULES.map(|rule| {
            let allowed = rules::allowed_moves(rule.cause, board);
            let mut total = RuleTotal {
                occasions: u32::from(allowed.len() < ratings.len()),
                ..RuleTotal::default()
            };
            if !allowed.contains(&played) {
                // Nobody knows which allowed move the player would pick. Taking the best of them
                // would credit the rule with the solver's skill, so their mean stands for it.
                let sum: f64 = allowed.iter().copied().map(badness).sum();
                total.breaks = 1;
                total.loss = badness(played) - sum / allowed.len() as f64;
                total.squared_loss = total.loss.powi(2);
            }
            total
        }))
    }

    fn by_cause(&self) -> impl Iterator<Item = (Cause, RuleTotal)> {
        RULES.iter().map(|rule| rule.cause).zip(self.0)
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (own, other) in self.0.iter_mut().zip(&other.0) {
            own.occasions += other.occasions;
            own.breaks += other.breaks;
            own.loss += other.loss;
            own.squared_loss += other.squared_loss;
        }
    }
}
