//! Where new tiles come from. Every stored game depends on these draws and their order.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

/// The odds of a new tile: one in this many is a 4, and the others are 2s.
pub(crate) const TILES_PER_FOUR: u32 = 10;

/// The stream of new tiles that one seed gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tiles(Xoshiro256PlusPlus);

impl Tiles {
    #[inline]
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Returns which of the empty cells gets the next tile, and that tile's rank.
    #[inline]
    pub(crate) fn draw(&mut self, empty_cells: usize) -> (usize, u8) {
        let place = self.below(empty_cells);
        let is_four = self.below(TILES_PER_FOUR as usize) == 0;
        (place, if is_four { 2 } else { 1 })
    }

    /// Returns a number below `bound`. The range sampling of `rand` would not do, because its
    /// results may change from one version to the next.
    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}
