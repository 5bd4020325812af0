//! A review as text, so that a game need be reviewed only once.
//!
//! Only the figures that took time to find are written. The reasons and the story of the game are
//! worked out again from them, so a better sentence needs no new [`JUDGE_VERSION`].

use serde::{Deserialize, Serialize};
use twenty48_core::Direction;

use super::habit::RuleTotals;
use super::summary::Findings;
use super::{Assessment, Find, Review};
use crate::engine::Rating;
use crate::{Analysis, Level};

/// The version of everything that decides a review's risks and a game's accuracy. Raising it
/// discards every kept review, so raise it whenever `tests/signature.rs` has to change.
pub const JUDGE_VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
struct KeptReview {
    matched: usize,
    risks: Vec<Option<f32>>,
    mistakes: Vec<KeptMove>,
    likely_finds: Vec<usize>,
    best_find: Option<KeptMove>,
    rules: RuleTotals,
    ends_soundly: bool,
    lost_from: Option<usize>,
}

/// One move with its assessment. The board and the directions are in their usual notation.
#[derive(Serialize, Deserialize)]
struct KeptMove {
    number: usize,
    board: String,
    played: String,
    advice: String,
    avoided: Option<String>,
    risks: Vec<(String, f64)>,
}

impl Review {
    /// Returns the review as one line of text.
    pub fn to_cache(&self) -> String {
        let findings = &self.findings;
        let mistakes = findings.mistakes.iter();
        let best_find = findings.best_find.as_ref();
        let kept = KeptReview {
            matched: findings.matched,
            risks: findings.risks.clone(),
            mistakes: Vec::from_iter(
                mistakes.map(|it| KeptMove::new(it.number, it.played, &it.assessment)),
            ),
            likely_finds: findings.likely_finds.clone(),
            best_find: best_find.map(|it| KeptMove::new(it.number, it.played, &it.assessment)),
            rules: findings.rules.clone(),
            ends_soundly: findings.ends_soundly,
            lost_from: findings.lost_from,
        };
        serde_json::to_string(&kept).expect("a review has only plain values")
    }

    /// Reads what [`to_cache`](Self::to_cache) wrote of a review at this `level`.
    ///
    /// Returns `None` if `text` has another form. The figures are trusted, so whoever stores the
    /// text must guard it with a checksum.
    pub fn from_cache(text: &str, level: Level) -> Option<Self> {
        let kept: KeptReview = serde_json::from_str(text).ok()?;
        let mistake =
            |it: &KeptMove| (it.assessment(level)?).mistake(it.number, it.played.parse().ok()?);
        let find =
            |it: &KeptMove| Find::new(it.number, it.played.parse().ok()?, it.assessment(level)?);
        let best_find = match &kept.best_find {
            Some(kept_find) => Some(find(kept_find)?),
            None => None,
        };
        let findings = Findings {
            level,
            matched: kept.matched,
            risks: kept.risks,
            mistakes: kept.mistakes.iter().map(mistake).collect::<Option<_>>()?,
            likely_finds: kept.likely_finds,
            best_find,
            rules: kept.rules,
            ends_soundly: kept.ends_soundly,
            lost_from: kept.lost_from,
        };
        Some(findings.into_review())
    }
}

impl KeptMove {
    fn new(number: usize, played: Direction, assessment: &Assessment) -> Self {
        let risks = assessment.analysis.risks();
        Self {
            number,
            board: assessment.board.to_string(),
            played: played.to_string(),
            advice: assessment.advice().to_string(),
            avoided: assessment.avoided.map(|it| it.to_string()),
            risks: Vec::from_iter(risks.map(|(direction, risk)| (direction.to_string(), risk))),
        }
    }

    fn assessment(&self, level: Level) -> Option<Assessment> {
        let rating = |(name, risk): &(String, f64)| Some(Rating::new(name.parse().ok()?, *risk));
        let ratings: Vec<Rating> = self.risks.iter().map(rating).collect::<Option<_>>()?;
        let advice = self.advice.parse().ok()?;
        Some(Assessment {
            board: self.board.parse().ok()?,
            analysis: Analysis::new(&ratings, Some(advice), level),
            avoided: self.avoided.as_deref().map(str::parse).transpose().ok()?,
        })
    }
}
