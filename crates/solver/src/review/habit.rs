//! What a player keeps doing wrong.

use std::fmt;

use super::{Cause, Lapse, Review, Verdict};

/// The cause that cost most, of those that recur. It counts every lapse that the judges agree on,
/// also those too small to be listed. It displays as two short sentences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Habit {
    /// What goes wrong.
    pub cause: Cause,
    /// In how many episodes.
    pub times: usize,
}

impl Habit {
    /// The habit over several games.
    pub fn across<'a>(reviews: impl IntoIterator<Item = &'a Review>) -> Option<Self> {
        Self::among(
            &reviews
                .into_iter()
                .flat_map(|it| it.lapses.clone())
                .collect::<Vec<_>>(),
        )
    }

    pub(super) fn among(lapses: &[Lapse]) -> Option<Self> {
        let total = |cause: Cause| {
            let costs = lapses
                .iter()
                .filter(|lapse| lapse.cause == cause)
                .map(|lapse| lapse.cost);
            (
                Self {
                    cause,
                    times: costs.clone().count(),
                },
                costs.sum::<f64>(),
            )
        };
        let recurring = Cause::EXPLAINED
            .map(total)
            .into_iter()
            .filter(|(habit, _)| habit.times > 1);
        recurring
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .map(|(habit, _)| habit)
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Your habit: {}. It cost you {} times.",
            self.cause.as_habit(),
            self.times
        )
    }
}

/// The lapses of a game. What goes wrong after the corner was given up, and until it is back, is
/// put down to that. Otherwise the symptoms would always outweigh their cause.
pub(super) fn lapses<'a>(verdicts: impl Iterator<Item = &'a Verdict>) -> Vec<Lapse> {
    let mut gave_it_up = false;
    let blame = |verdict: &Verdict| {
        gave_it_up &= !verdict.had_corner;
        let lapse = verdict.lapse?;
        gave_it_up |= lapse.cause == Cause::Corner;
        Some(if gave_it_up {
            Lapse {
                cause: Cause::Corner,
                ..lapse
            }
        } else {
            lapse
        })
    };
    verdicts.filter_map(blame).collect()
}
