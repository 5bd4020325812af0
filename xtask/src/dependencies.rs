//! Checks that no crate depends on something that its layer must not know, on any platform.

use anyhow::{Result, ensure};

use crate::cargo::Cargo;

/// The terminal libraries, each of which belongs to one front-end.
const TERMINALS: &[&str] = &["crossterm", "termion"];
/// The library that draws the screen.
const DRAWING: &[&str] = &["ratatui-core"];
/// The libraries for command lines, folders, clocks and the system's randomness.
const OUTSIDE_WORLD: &[&str] = &["clap", "etcetera", "jiff", "getrandom"];

/// What one crate must not depend on, even indirectly. No crate may depend on a front-end either.
struct Rule {
    /// The crate's name, without `twenty48-`.
    name: &'static str,
    forbidden: &'static [&'static [&'static str]],
}

const RULES: [Rule; 9] = [
    Rule {
        name: "core",
        forbidden: &[TERMINALS, DRAWING, OUTSIDE_WORLD],
    },
    Rule {
        name: "solver",
        forbidden: &[TERMINALS, DRAWING, OUTSIDE_WORLD],
    },
    Rule {
        name: "store",
        forbidden: &[TERMINALS, DRAWING, &["clap", "twenty48-solver"]],
    },
    Rule {
        name: "coach",
        forbidden: &[TERMINALS, DRAWING, &["clap"]],
    },
    Rule {
        name: "app",
        forbidden: &[TERMINALS, DRAWING],
    },
    Rule {
        name: "tui",
        forbidden: &[TERMINALS],
    },
    Rule {
        name: "cli-crossterm",
        forbidden: &[&["termion"]],
    },
    Rule {
        name: "cli-termion",
        forbidden: &[&["crossterm"]],
    },
    Rule {
        name: "cli-plain",
        forbidden: &[TERMINALS, DRAWING],
    },
];

pub(crate) fn check() -> Result<()> {
    for Rule { name, forbidden } in RULES {
        let forbidden = forbidden.concat();
        let command =
            format!("tree --package twenty48-{name} --target all --edges no-dev --prefix none");
        let tree = Cargo::new(&command).output()?;
        // Each line starts with the name of a crate, and the first line is the crate itself.
        for used in tree
            .lines()
            .skip(1)
            .filter_map(|line| line.split(' ').next())
        {
            let is_banned = forbidden.contains(&used) || used.starts_with("twenty48-cli-");
            ensure!(!is_banned, "twenty48-{name} must not depend on {used}");
        }
    }
    Ok(())
}
