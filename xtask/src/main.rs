//! `cargo xtask` builds, tests, measures and packages the project. These tasks are written in Rust
//! and not as shell scripts, so that they run on Windows too.

mod cargo;
mod dependencies;
mod dist;
mod documents;

use anyhow::Result;
use clap::{Parser, Subcommand};

use cargo::{Cargo, Target};

/// Builds, tests and packages twenty48
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
struct Options {
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    /// Build each front-end for release
    Build(Target),
    /// Test every crate, then each front-end on its own
    Test(Target),
    /// Check format, clippy, docs, links and the dependency rules, then test
    Ci,
    /// Measure speed, memory, the truth of risks and the worth of advice (on Linux)
    Bench {
        /// Run only this group: advice, guard, habit, hints, misses, practice, reviews, risk,
        /// solver, stages, screen, pipe, library or storage
        group: Option<String>,
    },
    /// Make an archive of each front-end, in target/dist
    Dist(Target),
    /// Find positions for the course, and print them as lines for lessons.txt
    Lessons {
        /// The lessons to find positions for [default: all]
        names: Vec<String>,
    },
    /// Learn the solver's data; --help lists the options
    #[command(disable_help_flag = true)]
    Train {
        #[arg(allow_hyphen_values = true)]
        options: Vec<String>,
    },
}

fn main() -> Result<()> {
    match Options::parse().task {
        Task::Build(target) => target.front_ends().try_for_each(|name| target.build(name)),
        Task::Test(target) => test(&target),
        Task::Ci => ci(),
        Task::Bench { group } => Cargo::new("bench --package twenty48-testkit --")
            .args(group)
            .run(),
        Task::Dist(target) => target
            .front_ends()
            .try_for_each(|name| dist::archive(&target, name)),
        Task::Lessons { names } => {
            Cargo::new("run --quiet --package twenty48-coach --example lesson_positions --")
                .args(names)
                .run()
        }
        Task::Train { options } => Cargo::new("run --release --package twenty48-trainer --")
            .args(options)
            .run(),
    }
}

fn test(target: &Target) -> Result<()> {
    Cargo::new("test --workspace --exclude xtask")
        .target(target)
        .run()?;
    // In a workspace build, cargo gives a dependency the features that any crate asks for. Testing
    // each front-end alone shows that it asks for all that it needs.
    target.front_ends().try_for_each(|name| {
        Cargo::new(&format!("test --package twenty48-cli-{name}"))
            .target(target)
            .run()
    })
}

fn ci() -> Result<()> {
    Cargo::new("fmt --all --check").run()?;
    Cargo::new("check --locked --workspace --all-targets").run()?;
    Cargo::new("clippy --workspace --all-targets -- --deny warnings").run()?;
    let doc = Cargo::new("doc --workspace --no-deps --document-private-items");
    doc.env("RUSTDOCFLAGS", "--deny warnings").run()?;
    dependencies::check()?;
    documents::linked_from_readme()?;
    test(&Target::default())
}
