//! A theme, worked out for one colour depth.

use ratatui_core::style::{Color, Modifier, Style};

use super::theme::{Shade, Theme, indexed, shade};

/// WCAG's level AA.
const READABLE: f64 = 4.5;
/// A soft dark where that is readable, else white, else black.
const INKS: [Shade; 3] = [shade(0x33281e, 235), indexed(231), indexed(16)];
const ALARM: Shade = shade(0xc22f1e, 124);
const GOOD: Shade = shade(0x1f7a3d, 22);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Depth {
    Mono,
    /// Eight colours, which are `Color::Indexed` below 8.
    Basic,
    /// The eight of the Linux console, which has no more backgrounds, and brown for yellow.
    Console,
    Indexed,
    True,
}

/// Each style is a background with readable text on it.
pub(crate) struct Palette {
    pub(crate) board: Style,
    pub(crate) empty: Style,
    pub(crate) accent: Style,
    pub(crate) alarm: Style,
    pub(crate) good: Style,
    /// For plots and bars on the terminal's own background. It is not for text, as no one colour
    /// is readable on both dark and light.
    pub(crate) graph: Style,
    tiles: Vec<Style>,
}

impl Palette {
    pub(crate) fn new(theme: &Theme, depth: Depth) -> Self {
        let (plain, on) = (Style::new(), |shade| style_on(shade, depth));
        let bold = plain.add_modifier(Modifier::BOLD);
        let ([board, empty, accent, alarm, good], tiles) = match depth {
            Depth::Mono => {
                let loud = bold.add_modifier(Modifier::REVERSED);
                ([plain, plain, loud, loud, bold], vec![bold])
            }
            // The terminal's own background could be any tile's colour, so the board gets one.
            Depth::Basic | Depth::Console => {
                let on_basic = |background| on_basic(background, depth);
                let (&board, tiles) = theme.basic.split_first().expect("a theme has colours");
                (
                    [board, board, 3, 1, 2].map(on_basic),
                    tiles.iter().copied().map(on_basic).collect(),
                )
            }
            Depth::Indexed | Depth::True => (
                [theme.board, theme.empty, theme.accent, ALARM, GOOD].map(on),
                theme.tiles.map(on).into(),
            ),
        };
        let graph = Style {
            fg: accent.bg,
            ..plain
        };
        Self {
            board,
            empty,
            accent,
            alarm,
            good,
            graph,
            tiles,
        }
    }

    pub(crate) fn tile(&self, rank: u8) -> Style {
        if rank == 0 {
            self.empty
        } else {
            self.tiles[usize::from(rank - 1) % self.tiles.len()]
        }
    }
}

fn style_on(background: Shade, depth: Depth) -> Style {
    let shown = |shade: Shade| {
        if depth == Depth::True {
            shade.rgb
        } else {
            indexed(shade.index).rgb
        }
    };
    let color = |shade: Shade| match depth {
        Depth::True => Color::from_u32(shade.rgb),
        _ => Color::Indexed(shade.index),
    };
    let readable = |ink: &Shade| contrast(shown(*ink), shown(background)) >= READABLE;
    let ink = INKS.into_iter().find(readable).unwrap_or(INKS[2]);
    Style::new()
        .bg(color(background))
        .fg(color(ink))
        .add_modifier(Modifier::BOLD)
}

/// White on the dark colours, else black. Bold makes the white brighter, but would turn black grey.
fn on_basic(background: u8, depth: Depth) -> Style {
    let style = Style::new().bg(Color::Indexed(background));
    match (background, depth) {
        (0 | 1 | 4 | 5, _) | (3, Depth::Console) => {
            style.fg(Color::Indexed(7)).add_modifier(Modifier::BOLD)
        }
        _ => style.fg(Color::Indexed(0)),
    }
}

/// The ratio that WCAG defines, from 1 to 21.
fn contrast(a: u32, b: u32) -> f64 {
    let luminance = |rgb: u32| {
        let [_, r, g, b] = rgb
            .to_be_bytes()
            .map(|channel| match f64::from(channel) / 255.0 {
                dark @ ..=0.04045 => dark / 12.92,
                light => ((light + 0.055) / 1.055).powf(2.4),
            });
        0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
    };
    f64::max(luminance(a) / luminance(b), luminance(b) / luminance(a))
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
                    let (tile, place) = (palette.tile(rank), (theme.name, depth, 1 << rank));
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
