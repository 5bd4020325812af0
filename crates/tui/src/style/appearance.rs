//! Decides how to draw, from what the terminal can show and what the player asked for.

use std::path::{Path, PathBuf};
use std::{fs, io};

use twenty48_core::Direction;

use super::palette::{Depth, Palette};
use super::theme::THEMES;

/// The values of `--color`.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum When {
    Auto,
    Always,
    Never,
}

/// The colours, characters and animation with which every page is drawn.
pub(crate) struct Appearance {
    /// The index of the current theme in [`THEMES`].
    theme: usize,
    /// The file in which the choice of theme is remembered, if there is a data folder.
    theme_file: Option<PathBuf>,
    depth: Depth,
    pub(crate) palette: Palette,
    /// Whether characters beyond ASCII may be drawn.
    pub(crate) unicode: bool,
    /// Whether tiles slide, rather than jump to their new cells.
    pub(crate) animate: bool,
}

impl Appearance {
    /// Chooses the appearance from the options and the environment. Without a `theme`, it uses
    /// the one that is remembered in `data_dir`, or else the default.
    pub(crate) fn detect(theme: Option<&str>, color: When, data_dir: Option<PathBuf>) -> Self {
        let theme_file = data_dir.map(|dir| dir.join("theme"));
        let name = match (theme, &theme_file) {
            (Some(name), _) => name.to_owned(),
            (None, Some(file)) => read_theme(file).unwrap_or_default(),
            (None, None) => String::new(),
        };
        let theme = THEMES
            .iter()
            .position(|theme| theme.answers_to(name.trim()))
            .unwrap_or(0);

        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let abilities = Abilities::detect(variable, cfg!(windows));
        let depth = match color {
            When::Never => Depth::Mono,
            When::Auto if variable("NO_COLOR").is_some() => Depth::Mono,
            When::Always if abilities.depth == Depth::Mono => Depth::Basic,
            When::Auto | When::Always => abilities.depth,
        };
        Self {
            theme_file,
            ..Self::new(theme, depth, abilities.unicode, true)
        }
    }

    pub(crate) fn new(theme: usize, depth: Depth, unicode: bool, animate: bool) -> Self {
        let palette = Palette::new(&THEMES[theme], depth);
        Self {
            theme,
            theme_file: None,
            depth,
            palette,
            unicode,
            animate,
        }
    }

    /// Returns whether tiles are drawn as blocks of colour, rather than as cells of a ruled grid.
    pub(crate) fn is_solid(&self) -> bool {
        self.unicode && matches!(self.depth, Depth::Indexed | Depth::True)
    }

    /// Returns `unicode` if the terminal can show it, and otherwise `ascii`.
    pub(crate) fn either<'a>(&self, unicode: &'a str, ascii: &'a str) -> &'a str {
        if self.unicode { unicode } else { ascii }
    }

    pub(crate) fn arrow(&self, direction: Direction) -> &'static str {
        match direction {
            Direction::Up => self.either("↑", "^"),
            Direction::Right => self.either("→", ">"),
            Direction::Down => self.either("↓", "v"),
            Direction::Left => self.either("←", "<"),
        }
    }

    /// Switches to the next theme and remembers it. Returns a note for the player.
    pub(crate) fn next_theme(&mut self) -> String {
        if self.depth == Depth::Mono {
            return "Themes need colour".into();
        }
        self.theme = (self.theme + 1) % THEMES.len();
        let theme = &THEMES[self.theme];
        self.palette = Palette::new(theme, self.depth);
        if let Some(file) = &self.theme_file
            && write_theme(file, theme.name).is_err()
        {
            return format!("Theme: {} (not saved)", theme.name);
        }
        format!("Theme: {}", theme.name)
    }
}

fn read_theme(file: &Path) -> Option<String> {
    // Opening a named pipe would wait for ever.
    if !file.is_file() {
        return None;
    }
    fs::read_to_string(file).ok()
}

fn write_theme(file: &Path, name: &str) -> io::Result<()> {
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder)?;
    }
    // The old file is removed rather than opened, in case it is a named pipe.
    let _ = fs::remove_file(file);
    fs::write(file, format!("{name}\n"))
}

/// What a terminal can show.
#[derive(Debug, PartialEq)]
struct Abilities {
    depth: Depth,
    unicode: bool,
}

impl Abilities {
    /// Infers the abilities from environment variables, which `variable` looks up by name.
    fn detect(variable: impl Fn(&str) -> Option<String>, windows: bool) -> Self {
        let term = variable("TERM").unwrap_or_default();
        // The VT100 and its successors have neither colour nor Unicode. VTE is a modern terminal.
        if term.starts_with("vt") && !term.starts_with("vte") {
            return Self {
                depth: Depth::Mono,
                unicode: false,
            };
        }
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(&variable)
            .unwrap_or_default();
        let is_utf8 = locale.to_lowercase().replace('-', "").contains("utf8");
        Self {
            depth: color_depth(&term, variable, windows),
            // A Windows console sets no locale variable, and always shows Unicode.
            unicode: windows || is_utf8,
        }
    }
}

/// Returns how many colours a terminal has, given that it has some. `term` is the value of `TERM`.
fn color_depth(term: &str, variable: impl Fn(&str) -> Option<String>, windows: bool) -> Depth {
    const TRUE_COLOR_TERMS: [&str; 6] =
        ["direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"];

    if term == "linux" {
        return Depth::Console;
    }
    let claims_true_color =
        variable("COLORTERM").is_some_and(|it| it == "truecolor" || it == "24bit");
    let is_known_for_true_color = TRUE_COLOR_TERMS.iter().any(|name| term.contains(name));
    // Windows consoles have had true colour since Windows 10, but no variable says so.
    let is_windows_console = windows && (term.is_empty() || variable("WT_SESSION").is_some());
    if claims_true_color || is_known_for_true_color || is_windows_console {
        // GNU screen, which sets STY, passes COLORTERM on but garbles true colour.
        if variable("STY").is_some() {
            return Depth::Indexed;
        }
        return Depth::True;
    }
    if term.contains("256") || ["xterm", "putty", "tmux"].contains(&term) {
        return Depth::Indexed;
    }
    Depth::Basic
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the abilities in an environment that is written as `NAME=value NAME=value`.
    fn abilities_in(environment: &str, windows: bool) -> Abilities {
        let variable = |name: &str| {
            let mut settings = environment.split(' ');
            let value = settings.find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
            value.map(String::from)
        };
        Abilities::detect(variable, windows)
    }

    #[test]
    fn a_windows_console_has_true_color_and_unicode() {
        for environment in ["", "WT_SESSION=1 TERM=xterm"] {
            let abilities = abilities_in(environment, true);
            assert_eq!(abilities.depth, Depth::True, "{environment}");
            assert!(abilities.unicode, "{environment}");
        }
    }

    #[test]
    fn on_unix_the_abilities_follow_the_environment() {
        for (environment, depth, unicode) in [
            (
                "TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8",
                Depth::True,
                true,
            ),
            ("TERM=tmux-256color LC_CTYPE=C.utf8", Depth::Indexed, true),
            (
                "TERM=xterm-256color LC_ALL=C LANG=en_GB.UTF-8",
                Depth::Indexed,
                false,
            ),
            (
                "TERM=screen STY=1.pts-0 COLORTERM=truecolor",
                Depth::Indexed,
                false,
            ),
            ("TERM=linux LANG=C.UTF-8", Depth::Console, true),
            ("TERM=xterm", Depth::Indexed, false),
            ("TERM=xterm-color", Depth::Basic, false),
            ("TERM=vt100 LANG=C.UTF-8", Depth::Mono, false),
        ] {
            let expected = Abilities { depth, unicode };
            assert_eq!(abilities_in(environment, false), expected, "{environment}");
        }
    }
}
