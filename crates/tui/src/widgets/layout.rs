//! Chooses the size of the tiles for a window, and places the board, the header and the footer.
//!
//! The board is measured in *dots*. A dot is one column wide and half a row high, so it is about
//! square.
//!
//! A *roomy* layout has a title and score boxes above the board. It is used wherever it fits.

use ratatui_core::layout::{Rect, Size};
use twenty48_core::Cell;

use super::font;
use crate::style::Appearance;

/// The rows of a roomy header, which hold the title and the score boxes.
const ROOMY_HEADER_ROWS: u16 = 3;
/// The rows of a roomy footer, which hold the facts about the game, a message and the keys.
const ROOMY_FOOTER_ROWS: u16 = 3;
/// The narrowest board of a roomy layout, in columns. Both score boxes must fit above it.
const ROOMY_BOARD_WIDTH: i32 = 25;
/// The least height of a tile in a roomy layout, in dots. If the tiles would be smaller, the
/// header's rows are better spent on them.
const ROOMY_TILE_HEIGHT: i32 = 5;
/// The greatest height of a tile whose number is ordinary text, in dots.
const SMALL_TILE_HEIGHT: i32 = 10;
/// The least width of a tile with large digits: four of them, and a dot to spare on each side.
const LARGE_TILE_WIDTH: i32 = font::number_width(4) + 2;
/// The least width of a tile that still looks square when it is widened to hold large digits.
const NEARLY_LARGE_WIDTH: i32 = LARGE_TILE_WIDTH - 2;
/// The columns that the scores and the facts need to share a row. In fewer, they take a row each.
const ONE_LINE_WIDTH: u16 = 72;
/// The narrowest window, in columns, whatever the board's size. Shorter lines would not hold the
/// scores and the shortest wordings of messages.
const MIN_WINDOW_WIDTH: u16 = 24;

/// A rectangle of dots. It may reach outside the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dots {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Dots {
    /// Returns the rectangle with `x` dots added at the left and right, and `y` at the top and
    /// bottom. Negative amounts shrink it.
    pub(crate) fn grown(self, x: i32, y: i32) -> Self {
        Self {
            x: self.x - x,
            y: self.y - y,
            width: self.width + 2 * x,
            height: self.height + 2 * y,
        }
    }
}

/// How the tiles are drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TileStyle {
    /// Tiles are areas of colour on a coloured board.
    Solid,
    /// Tiles sit between ruled lines.
    Ruled,
    /// Each row of tiles is one row of text.
    Compact,
}

/// The style and size of the tiles, and the gaps between them. All lengths are in dots.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileGeometry {
    pub(crate) style: TileStyle,
    pub(crate) width: i32,
    pub(crate) height: i32,
    pub(crate) gap_x: i32,
    pub(crate) gap_y: i32,
}

/// Where a board and its tiles are.
pub(crate) struct BoardLayout {
    pub(crate) tiles: TileGeometry,
    pub(crate) area: Dots,
}

/// Where the board, the header and the footer of a game are in the window.
pub(crate) struct GameLayout {
    pub(crate) board: BoardLayout,
    /// The header has three rows as wide as the board if the layout is `roomy`. Otherwise it has
    /// one or two as wide as the window.
    pub(crate) header: Rect,
    /// The footer has one to three rows as wide as the window.
    pub(crate) footer: Rect,
    pub(crate) roomy: bool,
}

impl TileGeometry {
    fn solid(width: i32, height: i32, gap: i32) -> Self {
        Self {
            style: TileStyle::Solid,
            width,
            height,
            gap_x: gap,
            gap_y: gap,
        }
    }

    /// Returns ruled tiles. Their gaps are one column and one row, which hold the lines.
    fn ruled(width: i32, height: i32) -> Self {
        Self {
            style: TileStyle::Ruled,
            width,
            height,
            gap_x: 1,
            gap_y: 2,
        }
    }

    fn compact(width: i32) -> Self {
        Self {
            style: TileStyle::Compact,
            width,
            height: 2,
            gap_x: 1,
            gap_y: 0,
        }
    }

    /// Returns the solid or the ruled tiles that hold six digits, from the largest down. A small
    /// number looks lost on a large tile, so those that cannot have large digits are left out.
    fn full_size_choices(look: &Appearance) -> Vec<Self> {
        let mut choices = Vec::new();
        if look.is_solid() {
            // A tile and its gap take whole rows, so that each number sits at the same height.
            for rows in (3..=20).rev() {
                let gap = if rows >= 10 { 2 } else { 1 };
                let height = 2 * rows - gap;
                // A dot is a little higher than it is wide, so a square tile needs more across.
                let width = match height + 1 + height / 12 {
                    NEARLY_LARGE_WIDTH..LARGE_TILE_WIDTH => LARGE_TILE_WIDTH,
                    square => square.max(7),
                };
                choices.push(Self::solid(width, height, gap));
            }
            choices.extend([Self::solid(7, 3, 1), Self::solid(6, 3, 1)]);
        } else {
            // An odd number of rows gives the number a middle row to stand in.
            for rows in [15, 13, 11, 9, 7, 5, 3, 1] {
                let height = 2 * rows;
                choices.push(Self::ruled((height + 3).max(6), height));
            }
        }
        choices.retain(|tiles| tiles.height <= SMALL_TILE_HEIGHT || tiles.has_large_digits(look));
        choices
    }

    /// Returns whether the numbers on these tiles are drawn in large digits.
    pub(crate) fn has_large_digits(self, look: &Appearance) -> bool {
        look.unicode && self.width >= LARGE_TILE_WIDTH
    }

    /// Returns the tiles of last resort, from the largest down.
    fn compact_choices() -> [Self; 3] {
        [6, 5, 4].map(Self::compact)
    }

    /// Returns the width of the board's edge at its left and right.
    fn frame_x(self) -> i32 {
        if self.style == TileStyle::Compact {
            0
        } else {
            self.gap_x
        }
    }

    /// Returns the area of a board with `size` tiles a side, in the window's top left corner. It
    /// starts half a row down if that puts the numbers in the middle of their tiles.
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
    /// Returns the layout with the largest tiles that fit, roomy if possible. The error is the
    /// size of the smallest window that can show this board.
    pub(crate) fn fit(window: Size, size: usize, look: &Appearance) -> Result<Self, Size> {
        // The smallest tile takes five columns with its gap, and one row. The header and the
        // footer take two rows each.
        let needed = Size::new((5 * size as u16).max(MIN_WINDOW_WIDTH), size as u16 + 4);
        if window.width < needed.width || window.height < needed.height {
            return Err(needed);
        }
        let mut choices = TileGeometry::full_size_choices(look);
        choices.extend(TileGeometry::compact_choices());
        for roomy in [true, false] {
            for &tiles in &choices {
                if let Some(layout) = Self::place(window, size, tiles, roomy) {
                    return Ok(layout);
                }
            }
        }
        Err(needed)
    }

    /// Centres a board of these tiles in the window, with its header and footer, if they all fit.
    fn place(window: Size, size: usize, tiles: TileGeometry, roomy: bool) -> Option<Self> {
        let mut board = tiles.board(size as i32);
        if roomy && (tiles.height < ROOMY_TILE_HEIGHT || board.width < ROOMY_BOARD_WIDTH) {
            return None;
        }
        let columns = board.width as u16;
        let rows = ((board.y + board.height + 1) / 2) as u16;
        let left = window.width.checked_sub(columns)? / 2;
        let spare_rows = window.height.checked_sub(rows)?;
        let (header_rows, footer_rows) = if roomy {
            (ROOMY_HEADER_ROWS, ROOMY_FOOTER_ROWS)
        } else if window.width < ONE_LINE_WIDTH {
            (2, 2)
        } else if spare_rows > 2 {
            (1, 2)
        } else {
            (1, 1)
        };
        let top = spare_rows
            .checked_sub(header_rows + footer_rows)?
            .div_ceil(2);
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
    /// Returns the largest board that fits, at the top left of `room`.
    pub(crate) fn within(room: Rect, size: usize, look: &Appearance) -> Option<Self> {
        let mut choices = TileGeometry::full_size_choices(look);
        // One more choice, too narrow for six digits, lets boards that stand side by side stay
        // solid or ruled instead of becoming compact.
        choices.push(if look.is_solid() {
            TileGeometry::solid(5, 3, 1)
        } else {
            TileGeometry::ruled(5, 2)
        });
        choices.extend(TileGeometry::compact_choices());
        for tiles in choices {
            let mut area = tiles.board(size as i32);
            area.x += i32::from(room.x);
            area.y += 2 * i32::from(room.y);
            let layout = Self { tiles, area };
            if area.width <= room.width.into() && layout.bottom() <= room.bottom() {
                return Some(layout);
            }
        }
        None
    }

    /// Returns the first row below the board.
    pub(crate) fn bottom(&self) -> u16 {
        ((self.area.y + self.area.height + 1) / 2) as u16
    }

    /// Returns the area of the tile in a cell.
    pub(crate) fn tile(&self, (row, col): Cell) -> Dots {
        let tiles = self.tiles;
        Dots {
            x: self.area.x + tiles.frame_x() + col as i32 * (tiles.width + tiles.gap_x),
            y: self.area.y + tiles.gap_y + row as i32 * (tiles.height + tiles.gap_y),
            width: tiles.width,
            height: tiles.height,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::style::Depth;

    /// Returns each size of board with solid tiles, with ruled ones, and in ASCII.
    fn boards() -> impl Iterator<Item = (usize, Appearance)> {
        let looks = [
            (Depth::True, true),
            (Depth::Mono, true),
            (Depth::True, false),
        ];
        (3..=8).flat_map(move |size| {
            looks.map(|(depth, unicode)| (size, Appearance::new(0, depth, unicode, false)))
        })
    }

    #[test]
    fn every_size_fits_80x24_with_six_digits_and_gaps() {
        for (size, look) in boards() {
            let tiles = GameLayout::fit(Size::new(80, 24), size, &look)
                .unwrap()
                .board
                .tiles;
            // A tile and its gap must take whole rows, or every other row's numbers would shift.
            assert_eq!((tiles.height + tiles.gap_y) % 2, 0, "{size}");
            assert!(
                tiles.width >= 6 && tiles.gap_x > 0 && tiles.gap_y > 0,
                "{size}: {tiles:?}"
            );
        }
    }

    #[test]
    fn a_window_of_the_size_named_or_more_holds_everything() {
        for (size, look) in boards() {
            let needed = GameLayout::fit(Size::ZERO, size, &look).err().unwrap();
            for width in needed.width..130 {
                for height in needed.height..50 {
                    let layout = GameLayout::fit(Size::new(width, height), size, &look).unwrap();
                    let (board, header, footer) = (layout.board.area, layout.header, layout.footer);
                    assert!(board.x + board.width <= width.into() && footer.bottom() <= height);
                    assert!(2 * i32::from(header.bottom()) <= board.y);
                    assert!(board.y + board.height <= 2 * i32::from(footer.y));
                }
            }
        }
    }
}
