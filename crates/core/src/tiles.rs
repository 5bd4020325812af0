//! Where new tiles come from. Every stored game depends on these draws and their order.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tiles(Xoshiro256PlusPlus);

impl Tiles {
    #[inline]
    pub(crate) fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// Which of the empty cells gets the next tile, and that tile's rank.
    #[inline]
    pub(crate) fn draw(&mut self, empty_cells: usize) -> (usize, u8) {
        let place = self.below(empty_cells);
        (place, if self.below(10) == 0 { 2 } else { 1 })
    }

    /// Not rand's range sampling, which differs from one version to the next.
    #[inline]
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }
}
