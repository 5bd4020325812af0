//! The trainer's command line, which picks one of the two trainers.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

use crate::run::{MILLION, Run};
use crate::{network, small};

/// Learns the solver's data, on all cores
#[derive(Parser)]
#[command(bin_name = "cargo xtask train")]
pub struct Options {
    /// What to learn
    #[arg(default_value = "4x4")]
    what: What,
    /// How many million moves each network learns from [default: 1800, 30 for 3x3]
    #[arg(long, value_name = "N")]
    millions: Option<u64>,
    /// Where the packed weights go [default: where the solver builds them in]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How many games to score the result by
    #[arg(long, value_name = "N", default_value_t = 1000)]
    games: u64,
    /// For 4x4: where the run is kept; if this exists, the run goes on from there
    #[arg(
        long,
        value_name = "FILE",
        default_value = "target/training.checkpoint"
    )]
    checkpoint: PathBuf,
    /// For 4x4: begin a run that improves these packed weights
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum What {
    /// The solver's value network, by self-play
    #[value(name = "4x4")]
    Network,
    /// The 3x3 networks, after solving that game exactly
    #[value(name = "3x3")]
    Small,
}

impl Options {
    /// Trains, and replaces the weights.
    pub fn run(self) -> Result<()> {
        ensure!(
            self.from.is_none() || self.what == What::Network,
            "--from is for 4x4 alone"
        );
        let run = |default_millions: u64, engine: &str| Run {
            moves: self.millions.unwrap_or(default_millions) * MILLION,
            games: self.games,
            out: (self.out.clone())
                .unwrap_or(format!("crates/solver/src/engine/{engine}/weights.bin").into()),
        };
        match self.what {
            What::Network => network::train(
                &run(1800, "network"),
                &self.checkpoint,
                self.from.as_deref(),
            ),
            What::Small => small::train(&run(30, "small")),
        }
    }
}
