//! The one rule by which moves are judged: a move is a mistake if its risk is clearly higher than
//! that of the safest move.
//!
//! The rule sees only the whole percentages that the player is shown, so a verdict can never
//! contradict the screen. Where the advice is poor, improve the simulated players that the risks
//! come from, and add no condition here.

use crate::engine::{LEAST_SHOWN_RISK, shown_percent};

/// A mistake's [gap](risk_gap) is at least this. If the safest move has 1%, 9% or 49%, a mistake
/// has at least 4%, 16% or 64%. Sampling noise in the gap is about 0.03.
pub(super) const MISTAKE_GAP: f64 = 0.1;

/// Returns whether a move with `risk` is a mistake, on a board whose safest move has `least_risk`.
pub(super) fn is_mistake(risk: f64, least_risk: f64) -> bool {
    risk_gap(risk, least_risk) >= MISTAKE_GAP
}

/// Returns how far `risk` is above `least_risk`, as the difference of their square roots.
///
/// The root makes a small difference count for more at low risks. That lets an early move be a
/// mistake, and gives the gap about the same sampling noise at every risk.
pub fn risk_gap(risk: f64, least_risk: f64) -> f64 {
    (shown_percent(risk).sqrt() - shown_percent(least_risk).sqrt()) / 10.0
}

/// Returns a risk as the player is shown it, such as `12%` or `under 1%`.
pub fn risk_in_words(risk: f64) -> String {
    if risk < LEAST_SHOWN_RISK {
        return "under 1%".into();
    }
    format!("{}%", shown_percent(risk))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manuals_examples_are_the_smallest_mistakes() {
        for (least, mistake) in [(0.0, 0.04), (0.01, 0.04), (0.09, 0.16), (0.49, 0.64)] {
            assert!(is_mistake(mistake, least) && !is_mistake(mistake - 0.01, least));
        }
    }

    #[test]
    fn a_risk_is_shown_as_a_whole_number() {
        let shown = [0.0, 0.005, 0.01, 0.04, 0.912].map(risk_in_words);
        assert_eq!(shown, ["under 1%", "under 1%", "1%", "4%", "91%"]);
    }
}
