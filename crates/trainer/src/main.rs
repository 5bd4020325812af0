//! The program that `cargo xtask train` runs.

use clap::Parser;

fn main() -> anyhow::Result<()> {
    twenty48_trainer::Options::parse().run()
}
