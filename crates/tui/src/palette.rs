//! A theme, worked out for one colour depth.

use ratatui_core::style::{Color, Modifier, Style};

use crate::theme::{Shade, Theme, indexed};

/// WCAG's level AA.
const READABLE: f64 = 4.5;
/// A soft dark where that is readable, else white, else black.
const INKS: [Shade; 3] = [Shade(0x33281e, 235), indexed(231), indexed(16)];
const BASIC_INKS: [Shade; 3] = [indexed(15), indexed(0), indexed(0)];
const ALARM: Shade = Shade(0xc22f1e, 124);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Depth {
    Mono,
    /// 16 colours, which are `Color::Indexed` below 16.
    Basic,
    Indexed,
    True,
}

/// Each style is a background with readable text on it.
pub(crate) struct Palette {
    pub(crate) board: Style,
    pub(crate) empty: Style,
    pub(crate) accent: Style,
    pub(crate) alarm: Style,
    tiles: Vec<Style>,
}

impl Palette {
    pub(crate) fn new(theme: &Theme, depth: Depth) -> Self {
        let (plain, on) = (Style::new(), |shade| style_on(shade, depth));
        match depth {
            Depth::Mono => {
                let loud = plain.add_modifier(Modifier::BOLD | Modifier::REVERSED);
                let tiles = vec![plain.add_modifier(Modifier::BOLD)];
                Self { board: plain, empty: plain, accent: loud, alarm: loud, tiles }
            }
            Depth::Basic => {
                let tiles = theme.basic.iter().map(|&index| on(indexed(index))).collect();
                Self {
                    board: plain,
                    empty: plain,
                    accent: on(indexed(11)),
                    alarm: on(indexed(1)),
                    tiles,
                }
            }
            Depth::Indexed | Depth::True => {
                let [board, empty, accent, alarm] =
                    [theme.board, theme.empty, theme.accent, ALARM].map(on);
                Self { board, empty, accent, alarm, tiles: theme.tiles.map(on).into() }
            }
        }
    }

    pub(crate) fn tile(&self, rank: u8) -> Style {
        if rank == 0 { self.empty } else { self.tiles[usize::from(rank - 1) % self.tiles.len()] }
    }
}

fn style_on(background: Shade, depth: Depth) -> Style {
    let shown = |shade: Shade| if depth == Depth::True { shade.0 } else { indexed(shade.1).0 };
    let color = |shade: Shade| match depth {
        Depth::True => Color::from_u32(shade.0),
        _ => Color::Indexed(shade.1),
    };
    let inks = if depth == Depth::Basic { BASIC_INKS } else { INKS };
    let readable = |ink: &Shade| contrast(shown(*ink), shown(background)) >= READABLE;
    let style = Style::new()
        .bg(color(background))
        .fg(color(inks.into_iter().find(readable).unwrap_or(inks[2])));
    // Among 16 colours, bold turns black text grey.
    if depth == Depth::Basic { style } else { style.add_modifier(Modifier::BOLD) }
}

/// The ratio that WCAG defines, from 1 to 21.
fn contrast(a: u32, b: u32) -> f64 {
    let luminance = |rgb: u32| {
        let [_, r, g, b] = rgb.to_be_bytes().map(|channel| match f64::from(channel) / 255.0 {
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
    use crate::theme::THEMES;

    fn rgb(color: Option<Color>) -> u32 {
        match color.unwrap() {
            Color::Rgb(r, g, b) => u32::from_be_bytes([0, r, g, b]),
            Color::Indexed(index) => indexed(index).0,
            other => panic!("{other} has no fixed value"),
        }
    }

    fn distance(a: Style, b: Style) -> u32 {
        let channels = rgb(a.bg).to_be_bytes().into_iter().zip(rgb(b.bg).to_be_bytes());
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
            for depth in [Depth::Basic, Depth::Indexed, Depth::True] {
                let palette = Palette::new(theme, depth);
                for rank in 1..=17 {
                    let (tile, place) = (palette.tile(rank), (theme.name, depth, 1 << rank));
                    assert!(contrast(rgb(tile.fg), rgb(tile.bg)) >= 4.5, "{place:?}");
                    assert!(distance(tile, palette.tile(rank + 1)) >= 40, "{place:?}");
                    assert!(
                        depth == Depth::Basic || distance(tile, palette.empty) >= 40,
                        "{place:?}"
                    );
                }
                for notice in [palette.accent, palette.alarm] {
                    assert!(contrast(rgb(notice.fg), rgb(notice.bg)) >= 4.5, "{}", theme.name);
                }
            }
        }
    }

    #[test]
    fn colorblind_neighbours_differ_in_lightness_alone() {
        let theme = THEMES.iter().find(|theme| theme.name == "colorblind").unwrap();
        for pair in theme.tiles.windows(2) {
            assert!(contrast(pair[0].0, pair[1].0) >= 1.25, "{} and {}", pair[0].1, pair[1].1);
        }
    }
}
