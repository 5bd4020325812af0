//! Checks that no crate depends on something that its layer must not know, on any platform.

use anyhow::{Result, ensure};

use crate::cargo::Cargo;

/// The terminal libraries, each of which belongs to one front-end.
const TERMINALS: &[&str] = &["crossterm", "termion"];
/// The library that draws the screen.
const DRAWING: &[&str] = &["ratatui-core"];
/// The libraries for command lines, folders, clocks and the system's randomness.
const OUTSIDE_WORLD: &[&str] = &["clap", "etcetera", "jiff", "getrandom"];

/// Each crate's name without `twenty48-`, and what it must not depend on, even indirectly. No crate
/// may depend on a front-end either.
const RULES: [(&str, &[&[&str]]); 9] = [
    ("core", &[TERMINALS, DRAWING, OUTSIDE_WORLD]),
    ("solver", &[TERMINALS, DRAWING, OUTSIDE_WORLD]),
    ("store", &[TERMINALS, DRAWING, &["clap", "twenty48-solver"]]),
    ("coach", &[TERMINALS, DRAWING, &["clap"]]),
    ("app", &[TERMINALS, DRAWING]),
    ("tui", &[TERMINALS]),
    ("cli-crossterm", &[&["termion"]]),
    ("cli-termion", &[&["crossterm"]]),
    ("cli-plain", &[TERMINALS, DRAWING]),
];

pub(crate) fn check() -> Result<()> {
    for (name, forbidden) in RULES {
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
