//! Sums up the verdicts on single moves in the [`Review`] of a whole game.

use super::habit::RuleTotals;
use super::verdict::Verdict;
use super::{Cause, Find, Habit, Mistake};
use crate::Level;
use crate::engine::HORIZON;

/// `Review::danger` divides a game into at most this many stretches.
const STRETCHES: usize = 60;
/// Mistakes in this many last moves are put after the others. Anyone can see them, and they must
/// not crowd out the mistake that led there.
const LAST_MOVES: usize = 10;
/// `Review::mistakes` lists at most this many from before the last moves.
const LISTED_EARLIER: usize = 3;
/// `Review::mistakes` also lists at most this many from the last moves.
const LISTED_LAST: usize = 2;
/// Mistakes whose numbers differ by no more than this are one *episode*, and only the worst counts.
pub(super) const EPISODE_GAP: usize = 8;
/// A game's *ending* is its last 100 moves, which is the horizon.
/// An ending is sound if its moves, taken together, added less risk than this.
const SOUND_ADDED_RISK: f64 = 0.15;
/// A loss is bad luck only if the ending held a move with less risk than this.
const FAIR_CHANCE_RISK: f64 = 0.5;
/// A game has recovered from its earlier mistakes if the risk falls below this.
const RECOVERED_RISK: f32 = 0.1;
/// Where even the safest move has this risk, the game is as good as lost.
const LOST_RISK: f64 = 0.95;
/// A turning point adds at least this much risk.
const LEAST_TURNING_RISK: f64 = 0.1;

/// What went wrong in a game. A [`Reviewer`](crate::Reviewer) makes a review.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// How many moves were the solver's own choice.
    pub matched: usize,
    /// Every risk here is the chance, from 0 to 1, of losing within this many moves.
    pub horizon: u32,
    /// The mean risk in each of up to 60 equal stretches of the game.
    pub danger: Vec<f64>,
    /// The few mistakes to look at first: up to five of the `episodes`, in their order.
    pub mistakes: Vec<Mistake>,
    /// Whether the last `horizon` moves were sound. If they were, a lost game was lost to bad luck.
    pub ends_soundly: bool,
    /// The level of the player for whom the risks are worked out.
    pub level: Level,
    /// The worst mistake of each episode, which is a run of mistakes close together. The turning
    /// point comes first or, if there is none, the worst mistake. The others follow from worst to
    /// least, with those of the last ten moves at the end.
    pub episodes: Vec<Mistake>,
    /// The rule that the player lost most by breaking, if one stands out.
    pub habit: Option<Habit>,
    /// How many moves were judged. Autoplay's moves are not.
    pub judged: usize,
    /// The number of the worst mistake from which the game never recovered. It added at least 10
    /// percentage points of risk, and was followed by 10 to 100 more moves.
    pub turning_point: Option<usize>,
    /// The number of the move from which even the best play loses 95% of the time or more, if the
    /// game ends in such a run.
    pub lost_from: Option<usize>,
    pub(super) findings: Findings,
}

/// What judging the moves found. The rest of a review is worked out from this in no time.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Findings {
    pub(super) level: Level,
    pub(super) matched: usize,
    /// The risk after each move, or `None` where it was not judged.
    pub(super) risks: Vec<Option<f32>>,
    /// Every mistake, in the order of play once the review is made.
    pub(super) mistakes: Vec<Mistake>,
    /// The numbers of the moves that look like finds by their rough risks.
    pub(super) likely_finds: Vec<usize>,
    pub(super) best_find: Option<Find>,
    pub(super) rules: RuleTotals,
    pub(super) ends_soundly: bool,
    pub(super) lost_from: Option<usize>,
}

impl Review {
    /// What to tell the player of a lost game that [ends soundly](Self::ends_soundly).
    pub const BAD_LUCK: &str = "This game was lost to bad luck: its last moves were sound.";

    /// Returns whether every move got rollouts, as it does at the levels for people. At the
    /// solver's level only the moves that look suspect get them, so more mistakes are missed.
    pub fn rates_every_move(&self) -> bool {
        self.level != Level::Solver
    }

    /// Returns the risk after each move, up to the player's last, or `None` where it was not
    /// judged. Where the move looked fine, the risk is rougher than that of a hint.
    pub fn risks(&self) -> impl ExactSizeIterator<Item = Option<f64>> {
        self.findings.risks.iter().map(|risk| risk.map(f64::from))
    }

    /// Returns every mistake in the order of play, also the lesser ones of an episode.
    pub fn all_mistakes(&self) -> &[Mistake] {
        &self.findings.mistakes
    }

    /// Returns the mistakes that [break the rule](Mistake::breaks_rule) of `cause`, one for each
    /// episode, with the worst first.
    pub fn examples(&self, cause: Cause) -> Vec<&Mistake> {
        let breaking = (self.all_mistakes().iter()).filter(|it| it.breaks_rule(cause));
        worst_of_each_episode(breaking.collect(), self.risks().len())
    }

    /// Returns whether move `number` is one of the last ten.
    pub fn is_near_end(&self, number: usize) -> bool {
        is_near_end(number, self.risks().len())
    }

    /// Returns whether two mistakes are so close together that they teach the same thing.
    pub fn are_one_episode(one: &Mistake, other: &Mistake) -> bool {
        one.number.abs_diff(other.number) <= EPISODE_GAP
    }

    /// Returns the numbers of some moves at which the player seems to have chosen well on a
    /// dangerous board. They have not been assessed, so a few may prove to be ordinary.
    pub fn likely_finds(&self) -> &[usize] {
        &self.findings.likely_finds
    }

    /// Returns the move at which the player found the only safe way, if one earns that praise.
    pub fn best_find(&self) -> Option<&Find> {
        self.findings.best_find.as_ref()
    }
}

impl Findings {
    /// Picks out the mistakes to show, the turning point and the habit.
    pub(super) fn into_review(mut self) -> Review {
        let moves = self.risks.len();
        self.mistakes.sort_by_key(|mistake| mistake.number);
        let mut episodes = worst_of_each_episode(self.mistakes.iter().collect(), moves);
        let turning_point = self.turning_point(&episodes);
        let first = turning_point.or(episodes.first().map(|worst| worst.number));
        // The sort is stable, so the worst still leads within each group.
        episodes.sort_by_key(|it| (Some(it.number) != first, is_near_end(it.number, moves)));

        let mut review = Review {
            matched: self.matched,
            horizon: HORIZON,
            danger: self.mean_risks(),
            mistakes: first_to_look_at(&episodes, moves),
            ends_soundly: self.ends_soundly,
            level: self.level,
            episodes: episodes.into_iter().cloned().collect(),
            habit: None,
            judged: self.risks.iter().flatten().count(),
            turning_point,
            lost_from: self.lost_from,
            findings: self,
        };
        review.habit = Habit::across([&review]);
        review
    }

    fn mean_risks(&self) -> Vec<f64> {
        let moves = self.risks.len();
        let stretches = STRETCHES.min(moves);
        let mean_of_stretch = |stretch: usize| {
            let range = stretch * moves / stretches..(stretch + 1) * moves / stretches;
            let risks = self.risks[range].iter().flatten();
            let total = risks.clone().fold(0.0, |sum, &risk| sum + f64::from(risk));
            // Four decimals are finer than any risk is known, and keep the JSON short.
            (1e4 * total / risks.count().max(1) as f64).round() / 1e4
        };
        (0..stretches).map(mean_of_stretch).collect()
    }

    /// Returns the number of the turning point among `episodes`, which has the worst first.
    fn turning_point(&self, episodes: &[&Mistake]) -> Option<usize> {
        let is_recovered = |risk: &Option<f32>| risk.is_some_and(|risk| risk < RECOVERED_RISK);
        let last_safe_move =
            (self.risks.iter().rposition(is_recovered)).map_or(0, |index| index + 1);
        let is_decisive = |mistake: &&&Mistake| {
            mistake.number > last_safe_move
                && mistake.number + HORIZON as usize >= self.risks.len()
                && mistake.added_risk() >= LEAST_TURNING_RISK
                && !is_near_end(mistake.number, self.risks.len())
        };
        episodes
            .iter()
            .find(is_decisive)
            .map(|mistake| mistake.number)
    }
}

/// What is kept of the verdicts while a game is reviewed. This is far smaller than the verdicts
/// themselves, so that a game of a million moves fits in memory.
pub(super) struct ReviewInProgress {
    pub(super) findings: Findings,
    /// The verdicts on the moves within the horizon of the end, with the last move first.
    ending: Vec<Option<Verdict>>,
}

impl ReviewInProgress {
    /// Starts the review of a game of this many moves.
    pub(super) fn new(moves: usize, level: Level) -> Self {
        Self {
            findings: Findings {
                level,
                matched: 0,
                risks: vec![None; moves],
                mistakes: Vec::new(),
                likely_finds: Vec::new(),
                best_find: None,
                rules: RuleTotals::default(),
                ends_soundly: false,
                lost_from: None,
            },
            ending: vec![None; moves.min(HORIZON as usize)],
        }
    }

    /// Takes in the verdict on the move at `index`, counted from 0.
    pub(super) fn add(&mut self, index: usize, verdict: Verdict) {
        let findings = &mut self.findings;
        findings.matched += usize::from(verdict.matched);
        findings.risks[index] = Some(verdict.risk() as f32);
        findings.rules.add(&verdict.rules);
        findings.mistakes.extend(verdict.mistake.clone());
        if let Some(place) = self.ending.get_mut(findings.risks.len() - 1 - index) {
            *place = Some(verdict);
        }
    }

    /// Returns what the verdicts so far add up to.
    pub(super) fn review(&self) -> Review {
        let findings = Findings {
            ends_soundly: self.ends_soundly(),
            lost_from: self.lost_from(),
            ..self.findings.clone()
        };
        findings.into_review()
    }

    fn lost_from(&self) -> Option<usize> {
        let from_the_end = self.ending.iter().map_while(Option::as_ref);
        let lost = from_the_end.take_while(|verdict| verdict.analysis.least_risk() >= LOST_RISK);
        lost.last().map(|verdict| verdict.number)
    }

    fn ends_soundly(&self) -> bool {
        let is_last_move_judged = matches!(self.ending.first(), Some(Some(_)));
        let ending = || self.ending.iter().flatten();
        let added_risk: f64 = ending()
            .map(|it| it.risk() - it.analysis.least_risk())
            .sum();
        is_last_move_judged
            && ending().all(|verdict| verdict.mistake.is_none())
            && ending().any(|verdict| verdict.risk() < FAIR_CHANCE_RISK)
            && added_risk < SOUND_ADDED_RISK
    }
}

fn is_near_end(number: usize, moves: usize) -> bool {
    number + LAST_MOVES > moves
}

/// Returns the worst of each episode, with the worst first, in a game of this many `moves`.
fn worst_of_each_episode(mut mistakes: Vec<&Mistake>, moves: usize) -> Vec<&Mistake> {
    mistakes.sort_by(|a, b| b.severity().total_cmp(&a.severity()));
    let mut kept: Vec<&Mistake> = Vec::new();
    for mistake in mistakes {
        // The game's last move is an episode of its own, or it would often displace the move that
        // led there.
        let is_hidden_by = |worse: &&Mistake| {
            Review::are_one_episode(worse, mistake)
                && worse.number != moves
                && mistake.number != moves
        };
        if !kept.iter().any(is_hidden_by) {
            kept.push(mistake);
        }
    }
    kept
}

/// Returns the first few of `episodes` from before the last moves, and the first few from those.
fn first_to_look_at(episodes: &[&Mistake], moves: usize) -> Vec<Mistake> {
    let mut earlier_places = LISTED_EARLIER;
    let mut last_places = LISTED_LAST;
    let mut listed = Vec::new();
    for &mistake in episodes {
        let places = if is_near_end(mistake.number, moves) {
            &mut last_places
        } else {
            &mut earlier_places
        };
        if *places > 0 {
            *places -= 1;
            listed.push(mistake.clone());
        }
    }
    listed
}
