//! `cargo xtask train`.

use clap::Parser;

fn main() -> anyhow::Result<()> {
    twenty48_trainer::Options::parse().run()
}
