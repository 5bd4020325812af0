//! Turns a theme into the styles to draw with, for the number of colours that the terminal has.

use ratatui_core::style::{Color, Modifier, Style};

use super::theme::{Shade, Theme, indexed, shade};

/// The least contrast ratio between text and its background that counts as readable. It is level
/// AA of the Web Content Accessibility Guidelines (WCAG).
const READABLE_CONTRAST: f64 = 4.5;

// These are the colours for text, in order of preference.
const SOFT_DARK: Shade = shade(0x33281e, 235);
const WHITE: Shade = indexed(231);
const BLACK: Shade = indexed(16);

/// The red behind bad news, in every theme.
const ALARM: Shade = shade(0xc22f1e, 124);
/// The green behind good news, in every theme.
const GOOD: Shade = shade(0x1f7a3d, 22);

/// The indexes of the eight basic colours. Cyan is 6, and only themes use it.
mod basic {
    pub(super) const BLACK: u8 = 0;
    pub(super) const RED: u8 = 1;
    pub(super) const GREEN: u8 = 2;
    pub(super) const YELLOW: u8 = 3;
    pub(super) const BLUE: u8 = 4;
    pub(super) const MAGENTA: u8 = 5;
    pub(super) const WHITE: u8 = 7;
}

/// How many colours the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Depth {
    /// No colour, only bold and reversed text.
    Mono,
    /// Eight colours, which are `Color::Indexed` below 8.
    Basic,
    /// The Linux console, which has only eight backgrounds, and shows yellow as brown.
    Console,
    /// 256 colours.
    Indexed,
    /// Any colour, given by its red, green and blue.
    True,
}

/// The styles to draw with. Each but `graph` is a background with readable text on it.
pub(crate) struct Palette {
    pub(crate) board: Style,
    pub(crate) empty: Style,
    pub(crate) accent: Style,
    pub(crate) alarm: Style,
    pub(crate) good: Style,
    /// The style of plots and bars on the terminal's own background. It is not for text, as no one
    /// colour is readable on both dark and light.
    pub(crate) graph: Style,
    /// The styles of the tiles from 2 up. They repeat for larger tiles.
    tiles: Vec<Style>,
}

impl Palette {
    pub(crate) fn new(theme: &Theme, depth: Depth) -> Self {
        match depth {
            Depth::Mono => Self::without_colors(),
            Depth::Basic | Depth::Console => Self::with_eight_colors(theme, depth),
            Depth::Indexed | Depth::True => Self::with_many_colors(theme, depth),
        }
    }

    fn without_colors() -> Self {
        let plain = Style::new();
        let bold = plain.add_modifier(Modifier::BOLD);
        let reversed = bold.add_modifier(Modifier::REVERSED);
        Self {
            board: plain,
            empty: plain,
            accent: reversed,
            alarm: reversed,
            good: bold,
            graph: plain,
            tiles: vec![bold],
        }
    }

    fn with_eight_colors(theme: &Theme, depth: Depth) -> Self {
        let on = |background| style_on_basic(background, depth);
        // The terminal's own background could be any tile's colour, so the board gets its own.
        let (&board, tiles) = theme.basic.split_first().expect("a theme has colours");
        Self {
            board: on(board),
            empty: on(board),
            accent: on(basic::YELLOW),
            alarm: on(basic::RED),
            good: on(basic::GREEN),
            graph: Style::new().fg(Color::Indexed(basic::YELLOW)),
            tiles: tiles.iter().copied().map(on).collect(),
        }
    }

    fn with_many_colors(theme: &Theme, depth: Depth) -> Self {
        let on = |background| style_on(background, depth);
        Self {
            board: on(theme.board),
            empty: on(theme.empty),
            accent: on(theme.accent),
            alarm: on(ALARM),
            good: on(GOOD),
            graph: Style::new().fg(color(theme.accent, depth)),
            tiles: theme.tiles.map(on).into(),
        }
    }

    /// Returns the style of the tile 2 to the power of `rank`. Rank 0 is an empty cell.
    pub(crate) fn tile(&self, rank: u8) -> Style {
        if rank == 0 {
            return self.empty;
        }
        self.tiles[usize::from(rank - 1) % self.tiles.len()]
    }
}

/// Returns `background` with bold text in the first colour that is readable on it.
fn style_on(background: Shade, depth: Depth) -> Style {
    let is_readable = |text: &Shade| {
        contrast(shown_rgb(*text, depth), shown_rgb(background, depth)) >= READABLE_CONTRAST
    };
    let text = [SOFT_DARK, WHITE]
        .into_iter()
        .find(is_readable)
        .unwrap_or(BLACK);
    Style::new()
        .bg(color(background, depth))
        .fg(color(text, depth))
        .add_modifier(Modifier::BOLD)
}

/// Returns the colour to send to the terminal for `shade`.
fn color(shade: Shade, depth: Depth) -> Color {
    if depth == Depth::True {
        Color::from_u32(shade.rgb)
    } else {
        Color::Indexed(shade.index)
    }
}

/// Returns the colour that the terminal shows for `shade`, as `0xRRGGBB`.
fn shown_rgb(shade: Shade, depth: Depth) -> u32 {
    if depth == Depth::True {
        shade.rgb
    } else {
        indexed(shade.index).rgb
    }
}

/// Returns one of the eight basic colours as a background, with white text if it is dark, and
/// black text if not.
fn style_on_basic(background: u8, depth: Depth) -> Style {
    let is_dark = match background {
        basic::BLACK | basic::RED | basic::BLUE | basic::MAGENTA => true,
        basic::YELLOW => depth == Depth::Console,
        _ => false,
    };
    let style = Style::new().bg(Color::Indexed(background));
    // Bold makes white brighter, but would turn black into grey.
    if is_dark {
        style
            .fg(Color::Indexed(basic::WHITE))
            .add_modifier(Modifier::BOLD)
    } else {
        style.fg(Color::Indexed(basic::BLACK))
    }
}

/// Returns the contrast ratio of two colours as WCAG defines it, from 1 to 21.
fn contrast(a: u32, b: u32) -> f64 {
    let a = relative_luminance(a) + 0.05;
    let b = relative_luminance(b) + 0.05;
    f64::max(a / b, b / a)
}

/// Returns how bright an sRGB colour looks, from 0 to 1. The formula is WCAG's.
fn relative_luminance(rgb: u32) -> f64 {
    let linear = |channel: u8| {
        let value = f64::from(channel) / 255.0;
        if value <= 0.04045 {
            value / 12.92
        } else {
            ((value + 0.055) / 1.055).powf(2.4)
        }
    };
    let [_, red, green, blue] = rgb.to_be_bytes();
    0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::style::THEMES;

    fn rgb(color: Option<Color>) -> u32 {
        match color.unwrap() {
            Color::Rgb(r, g, b) => u32::from_be_bytes([0, r, g, b]),
            Color::Indexed(index) => indexed(index).rgb,
            other => panic!("{other} has no fixed value"),
        }
    }

    fn distance(a: Style, b: Style) -> u32 {
        let channels = rgb(a.bg)
            .to_be_bytes()
            .into_iter()
            .zip(rgb(b.bg).to_be_bytes());
        channels.map(|(a, b)| u32::from(a.abs_diff(b))).sum()
    }

    #[test]
    fn contrast_matches_known_values() {
        assert!((contrast(0x000000, 0xffffff) - 21.0).abs() < 1e-9);
        assert!((contrast(0xffffff, 0x767676) - 4.54).abs() < 0.01);
    }

    #[test]
    fn every_tile_is_readable_and_unlike_its_neighbours() {
        for theme in &THEMES {
            for depth in [Depth::Indexed, Depth::True] {
                let palette = Palette::new(theme, depth);
                for rank in 1..=17 {
                    let tile = palette.tile(rank);
                    let place = (theme.name, depth, 1 << rank);
                    assert!(contrast(rgb(tile.fg), rgb(tile.bg)) >= 4.5, "{place:?}");
                    assert!(distance(tile, palette.tile(rank + 1)) >= 40, "{place:?}");
                    assert!(distance(tile, palette.empty) >= 40, "{place:?}");
                }
                for notice in [palette.accent, palette.alarm, palette.good] {
                    assert!(
                        contrast(rgb(notice.fg), rgb(notice.bg)) >= 4.5,
                        "{}",
                        theme.name
                    );
                }
            }
        }
    }

    #[test]
    fn the_default_themes_4_is_unlike_every_gold_tile() {
        let [four, gold] = [2, 7];
        for depth in [Depth::Indexed, Depth::True] {
            let palette = Palette::new(&THEMES[0], depth);
            for rank in gold..=11 {
                let apart = distance(palette.tile(four), palette.tile(rank));
                assert!(apart >= 80, "{} at {depth:?}", 1 << rank);
            }
        }
        for depth in [Depth::Basic, Depth::Console] {
            let palette = Palette::new(&THEMES[0], depth);
            assert_ne!(palette.tile(four).bg, palette.tile(gold).bg);
        }
    }

    #[test]
    fn colorblind_neighbours_differ_in_lightness_alone() {
        let theme = THEMES
            .iter()
            .find(|theme| theme.name == "colorblind")
            .unwrap();
        for pair in theme.tiles.windows(2) {
            assert!(
                contrast(pair[0].rgb, pair[1].rgb) >= 1.25,
                "{} and {}",
                pair[0].index,
                pair[1].index
            );
        }
    }
}
