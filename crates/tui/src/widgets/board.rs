//! Draws the board and its tiles, at rest or in the middle of a move.
//!
//! Positions are in dots, which [`layout`](super::layout) explains. A tile's rank is the exponent
//! of its value, and 0 is an empty cell.

use ratatui_core::style::{Modifier, Style};
use twenty48_core::{Board, Cell, Spawn};

use super::animation::Phase;
use super::canvas::Canvas;
use super::font;
use super::layout::{BoardLayout, Dots, TileStyle};
use super::ribbon::Ribbon;
use crate::style::Appearance;

/// Large digits are sized as if the number had at least this many. Otherwise a 2 would be drawn
/// larger than a 2048.
const MIN_SIZED_DIGITS: usize = 4;
/// The most digits that are drawn large on two lines: four, and then the last three.
const MAX_SPLIT_DIGITS: usize = 7;
/// How far a new tile has grown, from 0 to 1, when it is large enough to show its number.
const NUMBER_APPEARS_AT: f32 = 0.4;

/// Draws one board on a canvas.
pub(crate) struct Painter<'a> {
    canvas: &'a mut Canvas,
    layout: &'a BoardLayout,
    look: &'a Appearance,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        canvas: &'a mut Canvas,
        layout: &'a BoardLayout,
        look: &'a Appearance,
    ) -> Self {
        Self {
            canvas,
            layout,
            look,
        }
    }

    /// Draws `board`, or the `phase` of the move that leads to it.
    ///
    /// `newest` is the tile to mark when animation is off. `ribbon` announces a win or the end of
    /// the game.
    pub(crate) fn draw(
        mut self,
        board: &Board,
        phase: Option<Phase>,
        newest: Option<Spawn>,
        ribbon: Option<&Ribbon>,
    ) {
        self.background(board);
        let layout = self.layout;
        match phase {
            Some(Phase::Sliding(turn, progress)) => {
                for path in turn.before.paths(turn.direction) {
                    let from = layout.tile(path.from);
                    let to = layout.tile(path.to);
                    let x = from.x + scaled(to.x - from.x, progress, 1);
                    let y = from.y + scaled(to.y - from.y, progress, self.vertical_step());
                    let (row, col) = path.from;
                    self.tile(Dots { x, y, ..from }, turn.before.rank(row, col));
                }
            }
            Some(Phase::Settling(turn, progress)) => {
                let Spawn { row, col, .. } = turn.spawn;
                self.tiles_at_rest(&board.with_rank(row, col, 0), None, ribbon);
                self.new_tile(layout.tile((row, col)), board.rank(row, col), progress);
                for (row, col) in turn.merges().iter().map(|merge| merge.to) {
                    self.merged_tile(layout.tile((row, col)), board.rank(row, col));
                }
            }
            None => self.tiles_at_rest(board, newest, ribbon),
        }
        if let Some(ribbon) = ribbon {
            ribbon.draw(self.canvas);
        }
    }

    /// Draws each tile with its number in the part that `ribbon` leaves in view. Under the ribbon
    /// of a game that is over, the tiles lose their colours.
    fn tiles_at_rest(&mut self, board: &Board, newest: Option<Spawn>, ribbon: Option<&Ribbon>) {
        let is_faded = ribbon.is_some() && board.is_over();
        let marked = newest.filter(|_| !self.look.animate);
        for (row, col) in board.cells().filter(|&(row, col)| board.rank(row, col) > 0) {
            let rank = board.rank(row, col);
            let style = self.look.palette.tile(if is_faded { 0 } else { rank });
            let dots = self.layout.tile((row, col));
            let in_view = ribbon.map_or(dots, |ribbon| ribbon.uncovered(dots));
            self.canvas.fill(dots, style);
            self.number(in_view, rank, style);
            if marked.is_some_and(|spawn| (spawn.row, spawn.col) == (row, col)) {
                self.mark_newest(in_view, style);
            }
        }
    }

    /// Draws the board at rest, with a star on the tiles in these cells.
    pub(crate) fn draw_starred(mut self, board: &Board, starred: &[Cell]) {
        self.background(board);
        self.tiles_at_rest(board, None, None);
        for &(row, col) in starred {
            let dots = self.layout.tile((row, col));
            let rank = board.rank(row, col);
            let style = self.look.palette.tile(rank);
            if self.layout.tiles.has_large_digits(self.look) {
                self.canvas.text(dots.x + 1, (dots.y + 1) / 2, "*", style);
            } else {
                self.canvas.fill(dots, style);
                self.centered_text(
                    dots,
                    &format!("*{}", label(rank, dots.width as usize - 1)),
                    style,
                );
            }
        }
    }

    /// Returns the smallest step up or down, in dots. Only a solid board can be drawn by half rows.
    fn vertical_step(&self) -> i32 {
        if self.layout.tiles.style == TileStyle::Solid {
            1
        } else {
            2
        }
    }

    /// Draws the board with every cell empty.
    fn background(&mut self, board: &Board) {
        let palette = &self.look.palette;
        let BoardLayout { tiles, area } = self.layout;
        match tiles.style {
            TileStyle::Ruled => self.ruled_grid(board.size()),
            TileStyle::Solid | TileStyle::Compact => self.canvas.fill(*area, palette.board),
        }
        for dots in board.cells().map(|cell| self.layout.tile(cell)) {
            self.canvas.fill(dots, palette.empty);
            if tiles.style == TileStyle::Compact {
                self.centered_text(dots, self.look.either("·", "."), palette.empty);
            }
        }
    }

    fn ruled_grid(&mut self, size: usize) {
        let BoardLayout { tiles, area } = self.layout;
        let last_row = area.height / 2 - 1;
        let rows_per_tile = (tiles.height + tiles.gap_y) / 2;
        for row in 0..=last_row {
            let characters = match row {
                0 => self.look.either("┌─┬┐", "+-++"),
                _ if row == last_row => self.look.either("└─┴┘", "+-++"),
                _ if row % rows_per_tile == 0 => self.look.either("├─┼┤", "+-++"),
                _ => self.look.either("│ ││", "| ||"),
            };
            let line = ruled_row(characters, size, tiles.width as usize);
            self.canvas.text(
                area.x,
                area.y / 2 + row,
                &line,
                self.look.palette.board.remove_modifier(Modifier::BOLD),
            );
        }
    }

    fn tile(&mut self, dots: Dots, rank: u8) {
        let style = self.look.palette.tile(rank);
        self.canvas.fill(dots, style);
        self.number(dots, rank, style);
    }

    /// Draws a tile that has just merged. On a solid board it swells into the gaps around it. On
    /// any other it flashes in reverse.
    fn merged_tile(&mut self, dots: Dots, rank: u8) {
        let mut style = self.look.palette.tile(rank);
        let tiles = self.layout.tiles;
        if tiles.style == TileStyle::Solid {
            self.canvas
                .fill(dots.grown(tiles.gap_x, tiles.gap_y), style);
        } else {
            style = style.add_modifier(Modifier::REVERSED);
            let background = if style.bg.is_some() {
                Style {
                    bg: style.fg,
                    ..Style::new()
                }
            } else {
                style
            };
            self.canvas.fill(dots, background);
        }
        self.number(dots, rank, style);
    }

    /// Draws a new tile, which grows from its middle as `progress` goes from 0 to 1.
    fn new_tile(&mut self, dots: Dots, rank: u8, progress: f32) {
        // The tile starts with a third missing from each side.
        let missing_share = (1.0 - progress) / 3.0;
        let x = scaled(dots.width - 1, missing_share, 1);
        let y = scaled(dots.height - 2, missing_share, self.vertical_step());
        let style = self.look.palette.tile(rank);
        self.canvas.fill(dots.grown(-x, -y), style);
        if progress > NUMBER_APPEARS_AT {
            self.number(dots, rank, style);
        }
    }

    /// Puts a dot in the corner of the newest tile, for players who have no animation to show it.
    fn mark_newest(&mut self, dots: Dots, style: Style) {
        let x = dots.x + dots.width - 1;
        let row = (dots.y + 1) / 2;
        self.canvas.text(x, row, self.look.either("•", "*"), style);
    }

    /// Writes a tile's number, in large digits if they fit, and otherwise as ordinary text.
    fn number(&mut self, dots: Dots, rank: u8, style: Style) {
        let number = label(rank, dots.width as usize);
        let mut scale = digit_scale(dots.width, number.len());
        let mut lines = vec![number.as_str()];
        // A number that is too long for large digits gets its thousands on a line of their own.
        if scale == 0 && (MIN_SIZED_DIGITS + 1..=MAX_SPLIT_DIGITS).contains(&number.len()) {
            let (thousands, rest) = number.split_at(number.len() - 3);
            lines = vec![thousands, rest];
            scale = digit_scale(dots.width, MIN_SIZED_DIGITS).min(1);
        }
        let line_height = scale * (font::HEIGHT + 1);
        let height = line_height * lines.len() as i32 - scale;
        if !self.look.unicode || scale == 0 || height > dots.height {
            self.centered_text(dots, &number, style);
            return;
        }
        let top = dots.y + (dots.height - height) / 2;
        for (line, y) in lines.iter().zip((top..).step_by(line_height as usize)) {
            let x = dots.x + (dots.width - scale * font::width(line)) / 2;
            font::draw(self.canvas, x, y, line, scale, style);
        }
    }

    fn centered_text(&mut self, dots: Dots, text: &str, style: Style) {
        let x = dots.x + (dots.width - text.chars().count() as i32) / 2;
        let middle = (dots.y + (dots.height - 1) / 2) / 2;
        self.canvas
            .text(x, middle.max((dots.y + 1) / 2), text, style);
    }
}

/// Returns one row of a ruled grid, from the four `characters` that it is made of.
fn ruled_row(characters: &str, tiles: usize, tile_width: usize) -> String {
    let characters: Vec<String> = characters.chars().map(String::from).collect();
    let [left, across_tile, between_tiles, right] = &characters[..] else {
        unreachable!("a row of the grid has four characters");
    };
    let inner = vec![across_tile.repeat(tile_width); tiles].join(between_tiles);
    format!("{left}{inner}{right}")
}

/// Returns the largest scale at which `digit_count` large digits fit a tile, with a dot to spare on
/// each side. Returns 0 if they do not fit.
fn digit_scale(tile_width: i32, digit_count: usize) -> i32 {
    (tile_width - 2) / font::number_width(digit_count.max(MIN_SIZED_DIGITS))
}

/// Returns `length` times `share`, to the nearest multiple of `step`.
fn scaled(length: i32, share: f32, step: i32) -> i32 {
    (length as f32 * share / step as f32).round() as i32 * step
}

/// Returns a tile's value. One that does not fit in `columns` is shortened with a binary prefix, as
/// in `128k` or `2M`.
fn label(rank: u8, columns: usize) -> String {
    let full = (1_u64 << rank).to_string();
    let unit = ["", "k", "M", "G", "T"][usize::from(rank / 10)];
    if full.len() <= columns {
        full
    } else {
        format!("{}{unit}", 1 << (rank % 10))
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use proptest::{prelude::*, test_runner::RngSeed};
    use ratatui_core::layout::Rect;
    use twenty48_core::{Direction, Position};

    use super::*;
    use crate::style::Depth;
    use crate::widgets::{ANIMATION, GameLayout, animation::Animation};

    #[test]
    fn a_move_slides_pops_and_settles() {
        let board = "0 8 0 8/0 0 0 0/0 0 0 16/2 0 0 0".parse().unwrap();
        let mut position = Position::from_board(board, 1).unwrap();
        let turn = position.play(Direction::Left).unwrap();
        let start = Instant::now();
        let animation = Animation::new(turn, start, ANIMATION);
        let area = Rect::new(0, 0, 30, 13);
        let look = Appearance::new(0, Depth::Mono, false, true);
        let layout = GameLayout::fit(area.as_size(), 4, &look).unwrap().board;
        let frame = |milliseconds| {
            let mut canvas = Canvas::new(area, false);
            let phase = animation.phase(start + Duration::from_millis(milliseconds));
            Painter::new(&mut canvas, &layout, &look).draw(position.board(), phase, None, None);
            canvas.into_buffer()
        };
        insta::assert_debug_snapshot!([0, 25, 60, 100].map(frame));
    }

    /// Returns the numbers that `paint` draws as ordinary text in `area`, in reading order.
    fn small_numbers(area: Rect, paint: impl FnOnce(&mut Canvas)) -> Vec<u64> {
        let mut canvas = Canvas::new(area, true);
        paint(&mut canvas);
        let cells = canvas.into_buffer().content;
        let text: String = cells.iter().map(|cell| cell.symbol()).collect();
        let words = text.split(|c: char| !c.is_ascii_digit());
        words.filter_map(|word| word.parse().ok()).collect()
    }

    /// Returns a board that is full of tiles from 2 up to the one of `top_rank`.
    fn full_board(size: usize, top_rank: u8) -> Board {
        let empty = Board::empty(size).unwrap();
        let ranks = (1..=top_rank).rev().cycle();
        (empty.cells().zip(ranks)).fold(empty, |board, ((row, col), rank)| {
            board.with_rank(row, col, rank)
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(2048),
            failure_persistence: None,
            ..Default::default()
        })]

        #[test]
        fn a_tile_of_more_than_five_rows_has_large_digits(
            (width, height, size) in (40..260_u16, 12..80_u16, 3..=8_usize),
            depth in prop_oneof![Just(Depth::True), Just(Depth::Mono)],
            unicode: bool,
        ) {
            let area = Rect::new(0, 0, width, height);
            let look = &Appearance::new(0, depth, unicode, true);
            let in_game = GameLayout::fit(area.as_size(), size, look).unwrap().board;
            for layout in [&in_game, &BoardLayout::within(area, size, look).unwrap()] {
                let small = small_numbers(area, |canvas| {
                    Painter::new(canvas, layout, look).draw(&full_board(size, 23), None, None, None);
                });
                prop_assert_eq!(small.is_empty(), layout.tiles.height > 2 * 5);
            }
        }

        #[test]
        fn a_ribbon_hides_no_number(
            (width, height, size) in (40..140_u16, 12..50_u16, 3..=8_usize),
            depth in prop_oneof![Just(Depth::True), Just(Depth::Mono)],
        ) {
            let area = Rect::new(0, 0, width, height);
            let look = &Appearance::new(0, depth, true, true);
            let layout = &GameLayout::fit(area.as_size(), size, look).unwrap().board;
            let ribbon = Ribbon::across(layout, size, "GAME OVER", look.palette.alarm);
            let [bare, announced] = [None, ribbon.as_ref()].map(|ribbon| {
                small_numbers(area, |canvas| {
                    Painter::new(canvas, layout, look).draw(&full_board(size, 11), None, None, ribbon);
                })
            });
            prop_assert_eq!(bare, announced);
        }
    }
}
