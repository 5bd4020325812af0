//! Draws the seeds of new games.

/// Returns a random seed. It has only 32 bits, so that it is short enough to show and to pass on.
pub(crate) fn fresh_seed() -> u64 {
    use rand::{TryRng, rngs::SysRng};
    SysRng
        .try_next_u32()
        .expect("the system has a source of randomness")
        .into()
}
