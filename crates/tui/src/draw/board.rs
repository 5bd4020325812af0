//! The board and its tiles, at rest or in motion.

use ratatui_core::style::{Modifier, Style};
use twenty48_core::{Board, Spawn};

use super::canvas::Canvas;
use super::digits;
use crate::animation::Phase;
use crate::layout::{Dots, Grid, Layout};
use crate::look::Look;

pub(super) struct Painter<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) layout: &'a Layout,
    pub(super) look: &'a Look,
}

impl Painter<'_> {
    /// `rim` colours the edge of the board, for a win or the end.
    pub(super) fn draw(
        mut self,
        board: &Board,
        phase: Option<Phase<'_>>,
        newest: Option<Spawn>,
        rim: Option<Style>,
    ) {
        self.background(board, rim);
        let layout = self.layout;
        match phase {
            Some(Phase::Sliding { before, paths, progress }) => {
                for path in paths {
                    let (from, to) = (layout.tile(path.from), layout.tile(path.to));
                    let x = from.x + scaled(to.x - from.x, progress, 1);
                    let y = from.y + scaled(to.y - from.y, progress, self.vertical_step());
                    self.tile(Dots { x, y, ..from }, before.rank(path.from.0, path.from.1));
                }
            }
            Some(Phase::Settling { merged, spawn, progress }) => {
                self.tiles(&board.with_rank(spawn.0, spawn.1, 0));
                self.appear(layout.tile(spawn), board.rank(spawn.0, spawn.1), progress);
                for (row, col) in merged {
                    self.pop(layout.tile((row, col)), board.rank(row, col));
                }
            }
            None => {
                self.tiles(board);
                if let Some(Spawn { row, col, .. }) = newest.filter(|_| !self.look.animate) {
                    self.mark(layout.tile((row, col)), board.rank(row, col));
                }
            }
        }
    }

    /// Only a solid board has half rows.
    fn vertical_step(&self) -> i32 {
        if self.layout.tiles.grid == Grid::Solid { 1 } else { 2 }
    }

    fn background(&mut self, board: &Board, rim: Option<Style>) {
        let (palette, Layout { tiles, board: area, .. }) = (&self.look.palette, self.layout);
        match tiles.grid {
            Grid::Ruled => self.rules(board.size() as i32),
            Grid::Compact => self.canvas.fill(*area, palette.board),
            Grid::Solid => {
                self.canvas.fill(*area, rim.unwrap_or(palette.board));
                self.canvas.fill(area.grown(-tiles.gap_x, -tiles.gap_y), palette.board);
            }
        }
        for dots in board.cells().map(|cell| self.layout.tile(cell)) {
            self.canvas.fill(dots, palette.empty);
            if tiles.grid == Grid::Compact {
                self.write(dots, self.look.either("·", "."), palette.empty);
            }
        }
    }

    fn rules(&mut self, size: i32) {
        let Layout { tiles, board: area, .. } = self.layout;
        let (last_row, pitch) = (area.height / 2 - 1, (tiles.height + tiles.gap_y) / 2);
        for row in 0..=last_row {
            let pieces = match row {
                0 => self.look.either("┌─┬┐", "+-++"),
                _ if row == last_row => self.look.either("└─┴┘", "+-++"),
                _ if row % pitch == 0 => self.look.either("├─┼┤", "+-++"),
                _ => self.look.either("│ ││", "| ||"),
            };
            let pieces: Vec<String> = pieces.chars().map(String::from).collect();
            let inner =
                vec![pieces[1].repeat(tiles.width as usize); size as usize].join(&pieces[2]);
            let line = format!("{}{inner}{}", pieces[0], pieces[3]);
            self.canvas.text(area.x, area.y / 2 + row, &line, Style::new());
        }
    }

    fn tiles(&mut self, board: &Board) {
        for (row, col) in board.cells().filter(|&(row, col)| board.rank(row, col) > 0) {
            self.tile(self.layout.tile((row, col)), board.rank(row, col));
        }
    }

    fn tile(&mut self, dots: Dots, rank: u8) {
        let style = self.look.palette.tile(rank);
        self.canvas.fill(dots, style);
        self.number(dots, rank, style);
    }

    /// A merged tile swells into the gaps, or where there are none, flashes.
    fn pop(&mut self, dots: Dots, rank: u8) {
        let (mut style, tiles) = (self.look.palette.tile(rank), self.layout.tiles);
        if tiles.grid == Grid::Solid {
            self.canvas.fill(dots.grown(tiles.gap_x, tiles.gap_y), style);
        } else {
            style = style.add_modifier(Modifier::REVERSED);
            let paper =
                if style.bg.is_some() { Style { bg: style.fg, ..Style::new() } } else { style };
            self.canvas.fill(dots, paper);
        }
        self.number(dots, rank, style);
    }

    /// A new tile grows from its middle.
    fn appear(&mut self, dots: Dots, rank: u8, progress: f32) {
        let missing = (1.0 - progress) / 3.0;
        let x = scaled(dots.width - 1, missing, 1);
        let y = scaled(dots.height - 2, missing, self.vertical_step());
        let style = self.look.palette.tile(rank);
        self.canvas.fill(dots.grown(-x, -y), style);
        if progress > 0.4 {
            self.number(dots, rank, style);
        }
    }

    /// Without animation, a dot in its corner tells the newest tile.
    fn mark(&mut self, dots: Dots, rank: u8) {
        let (x, row) = (dots.x + dots.width - 1, (dots.y + 1) / 2);
        self.canvas.text(x, row, self.look.either("•", "*"), self.look.palette.tile(rank));
    }

    fn number(&mut self, dots: Dots, rank: u8, style: Style) {
        let number = label(rank, dots.width as usize);
        // Sized for four digits at least, or small tiles would outshout large ones.
        let scale = (dots.width - 2) / digits::width(number.len().max(4));
        if self.look.unicode && scale > 0 {
            let x = dots.x + (dots.width - scale * digits::width(number.len())) / 2;
            let y = dots.y + (dots.height - scale * digits::HEIGHT) / 2;
            digits::draw(self.canvas, (x, y), &number, scale, style);
        } else {
            self.write(dots, &number, style);
        }
    }

    fn write(&mut self, dots: Dots, text: &str, style: Style) {
        let x = dots.x + (dots.width - text.chars().count() as i32) / 2;
        let middle = (dots.y + (dots.height - 1) / 2) / 2;
        self.canvas.text(x, middle.max((dots.y + 1) / 2), text, style);
    }
}

/// `length` times `share`, to the nearest multiple of `step`.
fn scaled(length: i32, share: f32, step: i32) -> i32 {
    (length as f32 * share / step as f32).round() as i32 * step
}

/// A tile's value, or if that is too long, its multiple of 1024: `128k`, `2M`.
fn label(rank: u8, columns: usize) -> String {
    let full = (1_u64 << rank).to_string();
    let unit = ["", "k", "M", "G", "T"][usize::from(rank / 10)];
    if full.len() <= columns { full } else { format!("{}{unit}", 1 << (rank % 10)) }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use ratatui_core::layout::Rect;
    use twenty48_core::{Direction, Position};

    use super::*;
    use crate::{animation::Animation, palette::Depth};

    #[test]
    fn a_move_slides_pops_and_settles() {
        let board = "0 8 0 8/0 0 0 0/0 0 0 16/2 0 0 0".parse().unwrap();
        let mut position = Position::from_board(board, 1).unwrap();
        let (turn, start) = (position.play(Direction::Left).unwrap(), Instant::now());
        let animation = Animation::new(turn, start, crate::animation::LENGTH);
        let (area, look) = (Rect::new(0, 0, 30, 13), Look::new(0, Depth::Mono, false, true));
        let layout = Layout::fit(area.as_size(), 4, false).unwrap();
        let frame = |milliseconds| {
            let mut canvas = Canvas::new(area, false);
            let phase = animation.phase(start + Duration::from_millis(milliseconds));
            Painter { canvas: &mut canvas, layout: &layout, look: &look }.draw(
                position.board(),
                phase,
                None,
                None,
            );
            canvas.into_buffer()
        };
        insta::assert_debug_snapshot!([0, 25, 60, 100].map(frame));
    }
}
