//! Defines the options that only the full-screen front-ends have.
//!
//! clap prints the doc comments of options as `--help`, so those are written for players.

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::input::Keymap;
use crate::style::{THEMES, When};

#[derive(Args)]
pub(crate) struct ScreenOptions {
    /// Colours of the board
    #[arg(
        long,
        global = true,
        value_name = "NAME",
        env = "TWENTY48_THEME",
        hide_env = true
    )]
    #[arg(value_parser = theme_names(), ignore_case = true)]
    theme: Option<String>,

    /// Colours of the board; the same as --theme
    #[arg(value_name = "THEME", value_parser = theme_names(), ignore_case = true)]
    #[arg(hide_possible_values = true)]
    bare_theme: Option<String>,

    /// Your own four keys for up, left, down and right, such as zqsd on a French keyboard
    #[arg(
        long,
        global = true,
        value_name = "KEYS",
        env = "TWENTY48_KEYS",
        hide_env = true
    )]
    #[arg(allow_hyphen_values = true)]
    pub(crate) keys: Option<Keymap>,

    /// When to use colour
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        ignore_case = true
    )]
    pub(crate) color: When,

    /// Draw with plain keyboard characters only, if the board looks garbled
    #[arg(long, global = true)]
    pub(crate) ascii: bool,

    /// Show each move at once, without sliding the tiles
    #[arg(long, global = true)]
    pub(crate) no_animation: bool,

    /// Do not move tiles with the mouse, so that it can select text as usual
    #[arg(long, global = true)]
    pub(crate) no_mouse: bool,

    /// Let the computer play while you watch
    #[arg(long, global = true)]
    pub(crate) autoplay: bool,
}

impl ScreenOptions {
    /// Returns the theme that the player named. A name given alone wins over `--theme`.
    pub(crate) fn theme(&self) -> Option<&str> {
        self.bare_theme
            .as_deref()
            .or(self.theme.as_deref())
            .filter(|name| !name.is_empty())
    }
}

fn theme_names() -> PossibleValuesParser {
    let names = THEMES
        .iter()
        .map(|theme| PossibleValue::new(theme.name).aliases(theme.aliases));
    // The hidden empty name lets an environment variable that is set but empty count as unset.
    PossibleValuesParser::new(names.chain([PossibleValue::new("").hide(true)]))
}
