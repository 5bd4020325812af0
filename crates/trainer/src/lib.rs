//! Learns all of the solver's data. Run it as `cargo xtask train`; see docs/solver.md.

/// The solver's own files, so that both see the same networks and these need not be public.
#[path = "../../solver/src/engine"]
mod engine {
    pub(crate) mod packing;
    pub(crate) mod network {
        pub(crate) mod features;
    }
    pub(crate) mod small {
        pub(crate) mod board;
        pub(crate) mod features;
    }
    pub(crate) mod simulated {
        pub(crate) mod features;
        pub(crate) mod policy;
    }
}
#[path = "../../solver/src/bits.rs"]
mod bits;

mod exact;
mod files;
mod learner;
mod levels;
mod network;
mod options;
mod small;

pub use exact::{Exact, Value};
pub use options::Options;

const MILLION: u64 = 1_000_000;
