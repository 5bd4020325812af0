//! How to draw, from what the terminal can do and what the player asked for.

use std::{fs, path::PathBuf};

use twenty48_core::Direction;

use super::palette::{Depth, Palette};
use super::theme::THEMES;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum When {
    Auto,
    Always,
    Never,
}

pub(crate) struct Appearance {
    theme: usize,
    /// Where the choice of theme is remembered.
    theme_file: Option<PathBuf>,
    depth: Depth,
    pub(crate) palette: Palette,
    pub(crate) unicode: bool,
    pub(crate) animate: bool,
}

impl Appearance {
    pub(crate) fn detect(theme: Option<&str>, color: When, data_dir: Option<PathBuf>) -> Self {
        let theme_file = data_dir.map(|dir| dir.join("theme"));
        let remembered =
            || fs::read_to_string(theme_file.as_ref().filter(|file| file.is_file())?).ok();
        let name = theme
            .map(String::from)
            .or_else(remembered)
            .unwrap_or_default();
        let theme = THEMES
            .iter()
            .position(|theme| theme.answers_to(name.trim()))
            .unwrap_or(0);

        let variable = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
        let (depth, unicode) = abilities(variable, cfg!(windows));
        let depth = match (color, depth) {
            (When::Never, _) => Depth::Mono,
            (When::Auto, _) if variable("NO_COLOR").is_some() => Depth::Mono,
            (When::Always, Depth::Mono) => Depth::Basic,
            _ => depth,
        };
        Self {
            theme_file,
            ..Self::new(theme, depth, unicode, true)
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

    /// Whether tiles are areas of colour, as opposed to cells of a ruled grid.
    pub(crate) fn is_solid(&self) -> bool {
        self.unicode && matches!(self.depth, Depth::Indexed | Depth::True)
    }

    /// `unicode` or `ascii`, whichever may be shown.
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

    /// Moves on to the next theme and says so.
    pub(crate) fn next_theme(&mut self) -> String {
        if self.depth == Depth::Mono {
            return "Themes need colour".into();
        }
        self.theme = (self.theme + 1) % THEMES.len();
        let theme = &THEMES[self.theme];
        self.palette = Palette::new(theme, self.depth);
        let remembered = self.theme_file.as_ref().map_or(Ok(()), |file| {
            fs::create_dir_all(file.with_file_name(""))?;
            // Never opened as it is, as a named pipe would wait for ever.
            let _ = fs::remove_file(file);
            fs::write(file, format!("{}\n", theme.name))
        });
        format!(
            "Theme: {}{}",
            theme.name,
            if remembered.is_ok() {
                ""
            } else {
                " (not saved)"
            }
        )
    }
}

/// The colours that a terminal has, and whether it shows Unicode.
fn abilities(variable: impl Fn(&str) -> Option<String>, windows: bool) -> (Depth, bool) {
    let term = variable("TERM").unwrap_or_default();
    let term_has = |names: &[&str]| names.iter().any(|name| term.contains(name));
    if term.starts_with("vt") && !term.starts_with("vte") {
        return (Depth::Mono, false);
    }
    // Windows consoles set none of these variables, and have had both since Windows 10.
    let depth = if term == "linux" {
        Depth::Console
    } else if matches!(
        variable("COLORTERM").as_deref(),
        Some("truecolor" | "24bit")
    ) || term_has(&["direct", "kitty", "alacritty", "foot", "wezterm", "ghostty"])
        || (windows && (term.is_empty() || variable("WT_SESSION").is_some()))
    {
        // GNU screen passes those variables on, but garbles true colour.
        if variable("STY").is_some() {
            Depth::Indexed
        } else {
            Depth::True
        }
    } else if term_has(&["256"]) || ["xterm", "putty", "tmux"].contains(&term.as_str()) {
        Depth::Indexed
    } else {
        Depth::Basic
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(variable)
        .unwrap_or_default();
    (
        depth,
        windows || locale.to_lowercase().replace('-', "").contains("utf8"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abilities_follow_the_environment() {
        for (environment, windows, expected) in [
            ("", true, (Depth::True, true)),
            ("WT_SESSION=1 TERM=xterm", true, (Depth::True, true)),
            (
                "TERM=xterm-256color COLORTERM=truecolor LANG=en_GB.UTF-8",
                false,
                (Depth::True, true),
            ),
            (
                "TERM=tmux-256color LC_CTYPE=C.utf8",
                false,
                (Depth::Indexed, true),
            ),
            (
                "TERM=xterm-256color LC_ALL=C LANG=en_GB.UTF-8",
                false,
                (Depth::Indexed, false),
            ),
            (
                "TERM=screen STY=1.pts-0 COLORTERM=truecolor",
                false,
                (Depth::Indexed, false),
            ),
            ("TERM=linux LANG=C.UTF-8", false, (Depth::Console, true)),
            ("TERM=xterm", false, (Depth::Indexed, false)),
            ("TERM=xterm-color", false, (Depth::Basic, false)),
            ("TERM=vt100 LANG=C.UTF-8", false, (Depth::Mono, false)),
        ] {
            let variable = |name: &str| {
                let mut pairs = environment
                    .split(' ')
                    .filter_map(|pair| pair.split_once('='));
                pairs
                    .find(|pair| pair.0 == name)
                    .map(|pair| pair.1.to_owned())
            };
            assert_eq!(abilities(variable, windows), expected, "{environment}");
        }
    }
}
