//! What each crate must never depend on, on any platform.

use anyhow::{Result, ensure};

use crate::cargo::Cargo;

const TERMINALS: &[&str] = &["crossterm", "termion"];
/// Command lines, files, clocks and the system's randomness.
const OUTSIDE_WORLD: &[&str] = &["clap", "etcetera", "jiff", "getrandom", "ratatui-core"];

const RULES: [(&str, &[&[&str]]); 7] = [
    ("core", &[TERMINALS, OUTSIDE_WORLD]),
    ("solver", &[TERMINALS, OUTSIDE_WORLD]),
    ("app", &[TERMINALS, &["ratatui-core"]]),
    ("tui", &[TERMINALS]),
    ("cli-crossterm", &[&["termion"]]),
    ("cli-termion", &[&["crossterm"]]),
    ("cli-plain", &[TERMINALS, &["ratatui-core"]]),
];

pub(crate) fn check() -> Result<()> {
    for (name, forbidden) in RULES {
        let tree =
            format!("tree --package twenty48-{name} --target all --edges no-dev --prefix none");
        let tree = Cargo::new(&tree).output()?;
        for used in tree
            .lines()
            .skip(1)
            .filter_map(|line| line.split(' ').next())
        {
            let banned = forbidden.concat().contains(&used) || used.starts_with("twenty48-cli-");
            ensure!(!banned, "twenty48-{name} must not depend on {used}");
        }
    }
    Ok(())
}
