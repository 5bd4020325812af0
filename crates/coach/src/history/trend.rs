//! Tests whether a figure has changed over the player's recent games by more than chance.

/// A change is claimed if chance alone would give one as large at most this often.
const SIGNIFICANCE: f64 = 0.05;
/// The test tries every way to halve the games, so it looks at no more than this many.
const MOST_GAMES: usize = 16;

/// The newer half of some games against the older half.
pub(crate) struct Trend {
    pub(crate) newer: Half,
    pub(crate) older: Half,
    /// Whether the two means differ by more than chance. This is never true with under eight games.
    pub(crate) is_clear: bool,
}

pub(crate) struct Half {
    pub(crate) games: usize,
    pub(crate) mean: f64,
}

impl Trend {
    /// Compares the newer half of `figures` with the older half. There is one figure for each game,
    /// with the latest first. Returns `None` for fewer than two games.
    ///
    /// This is a permutation test: if nothing has changed, the real halves are just one of all the
    /// ways to halve the games. It counts games and not moves, because the moves of one game tend
    /// to go well or badly together.
    pub(crate) fn of(figures: &[f64]) -> Option<Self> {
        let figures = &figures[..figures.len().min(MOST_GAMES)];
        if figures.len() < 2 {
            return None;
        }
        let newer_games = figures.len().div_ceil(2);
        // Each bit of a split says whether one game is counted among the newer.
        let half = |split: u32, is_newer: bool| {
            let chosen = (0..figures.len()).filter(|game| (split >> game & 1 == 1) == is_newer);
            let games = chosen.clone().count();
            let mean = chosen.map(|game| figures[game]).sum::<f64>() / games as f64;
            Half { games, mean }
        };
        let change = |split: u32| (half(split, true).mean - half(split, false).mean).abs();
        let real = (1 << newer_games) - 1;
        let splits =
            (0..1_u32 << figures.len()).filter(|it| it.count_ones() as usize == newer_games);
        // The margin of 1e-9 keeps a rounding error from making two equal changes differ.
        let as_large = splits
            .clone()
            .filter(|&it| change(it) >= change(real) - 1e-9);
        Some(Self {
            newer: half(real, true),
            older: half(real, false),
            is_clear: as_large.count() as f64 <= SIGNIFICANCE * splits.count() as f64,
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;

    #[test]
    fn chance_is_seldom_taken_for_a_change_and_a_real_change_is_seen() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut claims_of = |change: f64| {
            let is_claimed = |_: &u32| {
                let figure = |game| random.random::<f64>() + if game < 5 { change } else { 0.0 };
                Trend::of(&Vec::from_iter((0..10).map(figure)))
                    .unwrap()
                    .is_clear
            };
            (0..200).filter(is_claimed).count()
        };
        assert!(claims_of(0.0) <= 16);
        assert_eq!(claims_of(1.0), 200);
        assert!(!Trend::of(&[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]).unwrap().is_clear);
        assert!(!Trend::of(&[0.3; 10]).unwrap().is_clear);
    }
}
