//! Draws the ribbon that lies across the board at a win, and when the game is over.
//!
//! It runs along the gap between two rows of tiles and hides none of their numbers, so the player
//! can play on under it.

use ratatui_core::style::Style;

use super::canvas::Canvas;
use super::font;
use super::layout::{BoardLayout, Dots, TileStyle};

/// The height of a ribbon with large letters, in dots of the font: a margin above and below them.
const LARGE_HEIGHT: i32 = font::HEIGHT + 2;
/// The dots of a tile's height that each step in the letters' scale needs, so that the tile's
/// number keeps its room.
const TILE_HEIGHT_PER_SCALE: i32 = 9;
/// The height of a ribbon with ordinary text on a board of high ruled tiles, in dots.
const RULED_HEIGHT: i32 = 6;
/// How far the ribbon reaches past each side of the board, in dots.
const OVERHANG: i32 = 3;

pub(super) struct Ribbon {
    text: &'static str,
    style: Style,
    area: Dots,
    /// The scale of the large letters, or `None` for ordinary text.
    scale: Option<i32>,
}

impl Ribbon {
    /// Lays a ribbon across a board with `size` tiles a side. A compact board has no gap for one.
    pub(super) fn across(
        layout: &BoardLayout,
        size: usize,
        text: &'static str,
        style: Style,
    ) -> Option<Self> {
        let tiles = layout.tiles;
        let gap_top = layout.tile((size / 2, 0)).y - tiles.gap_y;
        let centered_top = |height: i32| gap_top + (tiles.gap_y - height) / 2;
        let widest_scale = (layout.area.width + OVERHANG) / font::width(text);
        let (y, height, scale) = match tiles.style {
            TileStyle::Compact => return None,
            TileStyle::Solid if tiles.height >= LARGE_HEIGHT && widest_scale > 0 => {
                let scale = (tiles.height / TILE_HEIGHT_PER_SCALE).clamp(1, widest_scale);
                let height = scale * LARGE_HEIGHT;
                (centered_top(height), height, Some(scale))
            }
            TileStyle::Ruled if tiles.height >= RULED_HEIGHT => {
                (centered_top(RULED_HEIGHT), RULED_HEIGHT, None)
            }
            // The ribbon takes the one row that the gap lies in.
            _ => (gap_top / 2 * 2, 2, None),
        };
        let area = Dots {
            y,
            height,
            ..layout.area.grown(OVERHANG, 0)
        };
        Some(Self {
            text,
            style,
            area,
            scale,
        })
    }

    /// Returns the part of `tile` that the ribbon leaves in view.
    pub(super) fn uncovered(&self, tile: Dots) -> Dots {
        let mut top = tile.y;
        let mut bottom = tile.y + tile.height;
        if top < self.area.y {
            bottom = bottom.min(self.area.y);
        } else {
            top = top.max(self.area.y + self.area.height);
        }
        Dots {
            y: top,
            height: bottom - top,
            ..tile
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let Dots {
            x,
            y,
            width,
            height,
        } = self.area;
        canvas.fill(self.area, self.style);
        let Some(scale) = self.scale else {
            let left = x + (width - self.text.len() as i32) / 2;
            return canvas.text(left, (y + height / 2) / 2, self.text, self.style);
        };
        let left = x + (width - scale * font::width(self.text)) / 2;
        font::draw(canvas, left, y + scale, self.text, scale, self.style);
    }
}
