//! Where things go in a window.
//!
//! The board is measured in *dots*, one column wide and half a row high, which are about square.

use ratatui_core::layout::{Rect, Size};
use twenty48_core::Cell;

/// Rows for the title and score boxes.
const ROOMY_HEADER: u16 = 3;
/// Those, and rows for the status, a message and the keys.
const ROOMY_ROWS: u16 = ROOMY_HEADER + 3;
const ROOMY_WIDTH: i32 = 25;
/// In a narrower window, the score and the status take a row each.
const ONE_LINE_WIDTH: u16 = 72;

/// A rectangle of dots. It may reach outside the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dots {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Dots {
    pub(crate) fn grown(self, x: i32, y: i32) -> Self {
        Self {
            x: self.x - x,
            y: self.y - y,
            width: self.width + 2 * x,
            height: self.height + 2 * y,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TileStyle {
    /// Tiles are areas of colour on a coloured board.
    Solid,
    /// Tiles sit between ruled lines.
    Ruled,
    /// One row of text for each row of tiles.
    Compact,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TileGeometry {
    pub(crate) style: TileStyle,
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) gap_x: i32,
    pub(crate) gap_y: i32,
}

pub(crate) struct BoardLayout {
    pub(crate) tiles: TileGeometry,
    pub(crate) area: Dots,
}

pub(crate) struct GameLayout {
    pub(crate) board: BoardLayout,
    /// Three rows as wide as the board when `roomy`, else one or two as wide as the window.
    pub(crate) header: Rect,
    /// One to three rows as wide as the window.
    pub(crate) footer: Rect,
    pub(crate) roomy: bool,
}

impl TileGeometry {
    /// Every style and size of tile, largest first. All but the compact hold six digits.
    fn choices(solid: bool) -> impl Iterator<Item = Self> {
        let tiles = |style, width, height, gap_x, gap_y| Self {
            style,
            width,
            height,
            gap_x,
            gap_y,
        };
        // An even pitch puts each tile's number at the same height.
        let solids = (3..=20).rev().map(move |half_pitch| {
            let gap = if half_pitch >= 10 { 2 } else { 1 };
            let height = 2 * half_pitch - gap;
            tiles(
                TileStyle::Solid,
                (height + 1 + height / 12).max(7),
                height,
                gap,
                gap,
            )
        });
        let solids = solids.chain([7, 6].map(|width| tiles(TileStyle::Solid, width, 3, 1, 1)));
        let ruled = (0..8)
            .rev()
            .map(move |i| tiles(TileStyle::Ruled, (4 * i + 5).max(6), 4 * i + 2, 1, 2));
        let compact = [6, 5, 4].map(|width| tiles(TileStyle::Compact, width, 2, 1, 0));
        solids
            .filter(move |_| solid)
            .chain(ruled.filter(move |_| !solid))
            .chain(compact)
    }

    fn frame_x(self) -> i32 {
        if self.style == TileStyle::Compact {
            0
        } else {
            self.gap_x
        }
    }

    /// The board with its top left in row and column 0, half a row down if that centres the numbers.
    fn board(self, size: i32) -> Dots {
        Dots {
            x: 0,
            y: (self.gap_y + (self.height - 1) / 2) % 2,
            width: size * (self.width + self.gap_x) - self.gap_x + 2 * self.frame_x(),
            height: size * (self.height + self.gap_y) + self.gap_y,
        }
    }
}

impl GameLayout {
    /// The largest layout that fits, or else the smallest window that has one.
    pub(crate) fn fit(window: Size, size: usize, solid: bool) -> Result<Self, Size> {
        let needed = Size::new((5 * size as u16).max(24), size as u16 + 4);
        let largest =
            |roomy| TileGeometry::choices(solid).find_map(|t| Self::place(window, size, t, roomy));
        let fits = window.width >= needed.width && window.height >= needed.height;
        largest(true)
            .or_else(|| largest(false))
            .filter(|_| fits)
            .ok_or(needed)
    }

    fn place(window: Size, size: usize, tiles: Tiles, roomy: bool) -> Option<Self> {
        let mut board = tiles.board(size as i32);
        if roomy && (tiles.height < 5 || board.width < ROOMY_WIDTH) {
            return None;
        }
        let (columns, rows) = (
            board.width as u16,
            ((board.y + board.height + 1) / 2) as u16,
        );
        let left = window.width.checked_sub(columns)? / 2;
        let spare = window.height.checked_sub(rows)?;
        let (header_rows, footer_rows) = match (roomy, window.width >= ONE_LINE_WIDTH) {
            (true, _) => (ROOMY_HEADER, ROOMY_ROWS - ROOMY_HEADER),
            (false, true) => (1, if spare > 2 { 2 } else { 1 }),
            (false, false) => (2, 2),
        };
        let top = spare.checked_sub(header_rows + footer_rows)?.div_ceil(2);
        board.x += i32::from(left);
        board.y += 2 * i32::from(top + header_rows);
        let (header_x, header_width) = if roomy {
            (left, columns)
        } else {
            (0, window.width)
        };
        let header = Rect::new(header_x, top, header_width, header_rows);
        let footer = Rect::new(0, top + header_rows + rows, window.width, footer_rows);
        Some(Self {
            board: BoardLayout { tiles, area: board },
            header,
            footer,
            roomy,
        })
    }
}

impl BoardLayout {
    /// The largest board that fits, at the top left of `room`. Beside others, its tiles may be
    /// too narrow for six digits.
    pub(crate) fn within(room: Rect, size: usize, solid: bool) -> Option<Self> {
        let (style, height, gap_y) = if solid {
            (TileStyle::Solid, 3, 1)
        } else {
            (TileStyle::Ruled, 2, 2)
        };
        let narrow = TileGeometry {
            style,
            width: 5,
            height,
            gap_x: 1,
            gap_y,
        };
        let (compact, others): (Vec<_>, Vec<_>) =
            TileGeometry::choices(solid).partition(|it| it.style == TileStyle::Compact);
        let placed = |tiles: Tiles| {
            let area = tiles.board(size as i32);
            Self {
                tiles,
                area: Dots {
                    x: room.x.into(),
                    y: area.y + 2 * i32::from(room.y),
                    ..area
                },
            }
        };
        let mut layouts = others
            .into_iter()
            .chain([narrow])
            .chain(compact)
            .map(placed);
        layouts.find(|it| it.area.width <= room.width.into() && it.bottom() <= room.bottom())
    }

    /// The first row below it.
    pub(crate) fn bottom(&self) -> u16 {
        ((self.area.y + self.area.height + 1) / 2) as u16
    }

    pub(crate) fn tile(&self, (row, col): Cell) -> Dots {
        let TileGeometry {
            width,
            height,
            gap_x,
            gap_y,
            ..
        } = self.tiles;
        let x = self.area.x + self.tiles.frame_x() + col as i32 * (width + gap_x);
        let y = self.area.y + gap_y + row as i32 * (height + gap_y);
        Dots {
            x,
            y,
            width,
            height,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_size_fits_80x24_with_six_digits_and_gaps() {
        for (size, solid) in (3..=8).flat_map(|size| [(size, true), (size, false)]) {
            let tiles = GameLayout::fit(Size::new(80, 24), size, solid)
                .unwrap()
                .board
                .tiles;
            // An even pitch, or the numbers would sit differently in every other row.
            assert_eq!((tiles.height + tiles.gap_y) % 2, 0, "{size}");
            assert!(
                tiles.width >= 6 && tiles.gap_x > 0 && tiles.gap_y > 0,
                "{size}: {tiles:?}"
            );
        }
    }

    #[test]
    fn a_window_of_the_size_named_or_more_holds_everything() {
        for (size, solid) in (3..=8).flat_map(|size| [(size, true), (size, false)]) {
            let needed = GameLayout::fit(Size::ZERO, size, solid).err().unwrap();
            for width in needed.width..130 {
                for height in needed.height..50 {
                    let layout = GameLayout::fit(Size::new(width, height), size, solid).unwrap();
                    let GameLayout {
                        board: BoardLayout { area: board, .. },
                        header,
                        footer,
                        ..
                    } = layout;
                    assert!(board.x + board.width <= width.into() && footer.bottom() <= height);
                    assert!(2 * i32::from(header.bottom()) <= board.y);
                    assert!(board.y + board.height <= 2 * i32::from(footer.y));
                }
            }
        }
    }
}
