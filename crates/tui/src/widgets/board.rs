//! The board and its tiles, at rest or in motion.

use ratatui_core::style::{Modifier, Style};
use twenty48_core::{Board, Cell, Spawn};

use super::animation::Phase;
use super::canvas::Canvas;
use super::digits;
use super::layout::{BoardLayout, Dots, TileStyle};
use crate::style::Appearance;

pub(crate) struct Painter<'a> {
    pub(crate) canvas: &'a mut Canvas,
    pub(crate) layout: &'a BoardLayout,
    pub(crate) look: &'a Appearance,
}

impl Painter<'_> {
    /// `rim` colours the edge of the board, for a win or the end.
    pub(crate) fn draw(
        mut self,
        board: &Board,
        phase: Option<Phase<'_>>,
        newest: Option<Spawn>,
        rim: Option<Style>,
    ) {
        self.background(board, rim);
        let layout = self.layout;
        match phase {
            Some(Phase::Sliding {
                before,
                paths,
                progress,
            }) => {
                for path in paths {
                    let (from, to) = (layout.tile(path.from), layout.tile(path.to));
                    let x = from.x + scaled(to.x - from.x, progress, 1);
                    let y = from.y + scaled(to.y - from.y, progress, self.vertical_step());
                    self.tile(Dots { x, y, ..from }, before.rank(path.from.0, path.from.1));
                }
            }
            Some(Phase::Settling {
                merged,
                spawn,
                progress,
            }) => {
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

    /// Draws the board at rest, with a star on the tiles in these cells.
    pub(crate) fn draw_starred(mut self, board: &Board, starred: &[Cell]) {
        self.background(board, None);
        self.tiles(board);
        for &(row, col) in starred {
            let dots = self.layout.tile((row, col));
            let rank = board.rank(row, col);
            let style = self.look.palette.tile(rank);
            if has_large_digits(self.layout, self.look) {
                self.canvas.text(dots.x + 1, (dots.y + 1) / 2, "*", style);
            } else {
                self.canvas.fill(dots, style);
                self.write(
                    dots,
                    &format!("*{}", label(rank, dots.width as usize - 1)),
                    style,
                );
            }
        }
    }

    /// Only a solid board has half rows.
    fn vertical_step(&self) -> i32 {
        if self.layout.tiles.style == TileStyle::Solid {
            1
        } else {
            2
        }
    }

    fn background(&mut self, board: &Board, rim: Option<Style>) {
        let (palette, BoardLayout { tiles, area }) = (&self.look.palette, self.layout);
        match tiles.style {
            TileStyle::Ruled => self.rules(board.size() as i32),
            TileStyle::Compact => self.canvas.fill(*area, palette.board),
            TileStyle::Solid => {
                self.canvas.fill(*area, rim.unwrap_or(palette.board));
                self.canvas
                    .fill(area.grown(-tiles.gap_x, -tiles.gap_y), palette.board);
            }
        }
        for dots in board.cells().map(|cell| self.layout.tile(cell)) {
            self.canvas.fill(dots, palette.empty);
            if tiles.style == TileStyle::Compact {
                self.write(dots, self.look.either("·", "."), palette.empty);
            }
        }
    }

    fn rules(&mut self, size: i32) {
        let BoardLayout { tiles, area } = self.layout;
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
            self.canvas.text(
                area.x,
                area.y / 2 + row,
                &line,
                self.look.palette.board.remove_modifier(Modifier::BOLD),
            );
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
        if tiles.style == TileStyle::Solid {
            self.canvas
                .fill(dots.grown(tiles.gap_x, tiles.gap_y), style);
        } else {
            style = style.add_modifier(Modifier::REVERSED);
            let paper = if style.bg.is_some() {
                Style {
                    bg: style.fg,
                    ..Style::new()
                }
            } else {
                style
            };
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
        self.canvas.text(
            x,
            row,
            self.look.either("•", "*"),
            self.look.palette.tile(rank),
        );
    }

    fn number(&mut self, dots: Dots, rank: u8, style: Style) {
        let number = label(rank, dots.width as usize);
        // Sized for four digits at least, or small tiles would outshout large ones.
        let scale = |digits: usize| (dots.width - 2) / digits::width(digits.max(4));
        // A number that is too long for large digits gets its thousands on a line of their own.
        let (scale, lines) = match scale(number.len()) {
            0 if number.len() <= 7 => (
                scale(4).min(1),
                number.split_at(number.len().saturating_sub(3)),
            ),
            fitting => (fitting, ("", number.as_str())),
        };
        if !self.look.unicode || scale == 0 {
            return self.write(dots, &number, style);
        }
        let lines: Vec<&str> = [lines.0, lines.1]
            .into_iter()
            .filter(|line| !line.is_empty())
            .collect();
        let pitch = scale * (digits::HEIGHT + 1);
        let top = dots.y + (dots.height + scale - pitch * lines.len() as i32) / 2;
        for (line, y) in lines.iter().zip((top..).step_by(pitch as usize)) {
            let x = dots.x + (dots.width - scale * digits::width(line.len())) / 2;
            digits::draw(self.canvas, (x, y), line, scale, style);
        }
    }

    fn write(&mut self, dots: Dots, text: &str, style: Style) {
        let x = dots.x + (dots.width - text.chars().count() as i32) / 2;
        let middle = (dots.y + (dots.height - 1) / 2) / 2;
        self.canvas
            .text(x, middle.max((dots.y + 1) / 2), text, style);
    }
}

fn has_large_digits(layout: &BoardLayout, look: &Appearance) -> bool {
    look.unicode && layout.tiles.width - 2 >= digits::width(4)
}

/// `length` times `share`, to the nearest multiple of `step`.
fn scaled(length: i32, share: f32, step: i32) -> i32 {
    (length as f32 * share / step as f32).round() as i32 * step
}

/// A tile's value, or if that is too long, its multiple of 1024: `128k`, `2M`.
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

    use ratatui_core::layout::Rect;
    use twenty48_core::{Direction, Position};

    use super::*;
    use crate::style::Depth;
    use crate::widgets::{ANIMATION, GameLayout, animation::Animation};

    #[test]
    fn a_move_slides_pops_and_settles() {
        let board = "0 8 0 8/0 0 0 0/0 0 0 16/2 0 0 0".parse().unwrap();
        let mut position = Position::from_board(board, 1).unwrap();
        let (turn, start) = (position.play(Direction::Left).unwrap(), Instant::now());
        let animation = Animation::new(turn, start, ANIMATION);
        let (area, look) = (
            Rect::new(0, 0, 30, 13),
            Appearance::new(0, Depth::Mono, false, true),
        );
        let layout = GameLayout::fit(area.as_size(), 4, false).unwrap().board;
        let frame = |milliseconds| {
            let mut canvas = Canvas::new(area, false);
            let phase = animation.phase(start + Duration::from_millis(milliseconds));
            Painter {
                canvas: &mut canvas,
                layout: &layout,
                look: &look,
            }
            .draw(position.board(), phase, None, None);
            canvas.into_buffer()
        };
        insta::assert_debug_snapshot!([0, 25, 60, 100].map(frame));
    }
}
