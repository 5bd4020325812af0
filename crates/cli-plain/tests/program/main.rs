//! Plain mode and the subcommands, through the real binary. The coach has its own folder of tests.

mod boards;
mod files;
mod library;
mod protocol;
mod saving;
mod shells;
mod solver;

use std::process::Command;

use proptest::{prelude::ProptestConfig, test_runner::RngSeed};
use serde_json::Value;
use twenty48_testkit::{Run, Sandbox};

const PLAIN: &str = env!("CARGO_BIN_EXE_twenty48-plain");

/// Returns the call with these `args`, which are split at spaces.
fn command(sandbox: &Sandbox, args: &str) -> Command {
    sandbox.command(PLAIN, &Vec::from_iter(args.split_whitespace()))
}

fn run(sandbox: &Sandbox, args: &str, input: &str) -> Run {
    Run::of(command(sandbox, args), input)
}

/// Runs the program in a sandbox of its own.
fn run_alone(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    Run::of(Sandbox::default().command(PLAIN, args), input)
}

/// Returns every reply in JSON, with the one that opens the session first.
fn json(sandbox: &Sandbox, args: &str, input: &str) -> Vec<Value> {
    run(sandbox, &format!("{args} --format=json"), input).json()
}

/// Returns a line for each stored game, latest first, with the values of these `keys` in JSON.
fn listed(sandbox: &Sandbox, keys: &[&str]) -> Vec<String> {
    let line =
        |game: &Value| Vec::from_iter(keys.iter().map(|&key| game[key].to_string())).join(" ");
    let games = &json(sandbox, "games", "")[0]["games"];
    games.as_array().unwrap().iter().map(line).collect()
}

fn seeded(cases: u32, seed: u64) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        ..Default::default()
    }
}
