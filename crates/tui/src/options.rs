//! The options of the full-screen front-ends.

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Args, ValueEnum};

use crate::theme::THEMES;

#[derive(Args)]
pub(crate) struct ScreenOptions {
    /// Colours of the board
    #[arg(long, global = true, value_name = "NAME", env = "TWENTY48_THEME", hide_env = true)]
    #[arg(value_parser = theme_names(), ignore_case = true)]
    theme: Option<String>,

    /// The same as --theme, as in 2048.c
    #[arg(value_name = "THEME", value_parser = theme_names(), ignore_case = true)]
    #[arg(hide_possible_values = true)]
    bare_theme: Option<String>,

    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    pub(crate) color: When,

    /// Draw with ASCII alone
    #[arg(long, global = true)]
    pub(crate) ascii: bool,

    /// Move tiles at once
    #[arg(long, global = true)]
    pub(crate) no_animation: bool,

    /// Leave the mouse to the terminal
    #[arg(long, global = true)]
    pub(crate) no_mouse: bool,

    /// Let the solver play
    #[arg(long)]
    pub(crate) autoplay: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum When {
    Auto,
    Always,
    Never,
}

impl ScreenOptions {
    pub(crate) fn theme(&self) -> Option<&str> {
        self.bare_theme.as_deref().or(self.theme.as_deref()).filter(|name| !name.is_empty())
    }
}

fn theme_names() -> PossibleValuesParser {
    let names = THEMES.iter().map(|theme| PossibleValue::new(theme.name).aliases(theme.aliases));
    // An environment variable that is set but empty.
    PossibleValuesParser::new(names.chain([PossibleValue::new("").hide(true)]))
}
