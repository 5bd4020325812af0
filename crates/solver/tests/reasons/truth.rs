//! Decides whether a clause is true of a move. This module uses only the rules in `twenty48-core`,
//! and shares no code with what it checks.

use twenty48_core::{Board, Cell, Direction};

use crate::statement::Statement;

/// One move, and the spoken statement that is made about it.
pub(crate) struct Move<'a> {
    before: Board,
    direction: Direction,
    after: Board,
    statement: &'a Statement,
}

impl<'a> Move<'a> {
    pub(crate) fn new(before: Board, direction: Direction, statement: &'a Statement) -> Self {
        Self {
            before,
            direction,
            after: before.slide(direction).board,
            statement,
        }
    }

    /// Returns whether the clause of a reason's second sentence is true. The clause may refer to
    /// the `first` one, which was said of the `other` move.
    pub(crate) fn bears_out_second(&self, clause: &str, first: &str, other: &Move) -> bool {
        match clause {
            "does not" | "frees it" if first.contains("trap") => !self.is_trapped(self.end(0)),
            "does not" if first.contains("corner") => !self.has_corner(),
            "does not" | "misses that chance" => !self.lines_up() && !self.merges(),
            "avoids that" if first.contains("force") => self.forced_chance() == 0.0,
            "makes that less likely" => self.forced_chance() < other.forced_chance(),
            "avoids that" => ending_chance(&self.after, 2) == 0.0,
            "cuts that to N%" => self.ends_this_often(1) && self.number(1) < self.number(0),
            "cuts that to under N%" => {
                let percent = 100.0 * ending_chance(&self.after, 2);
                percent > 0.0 && percent < self.number(1) as f64 && self.number(1) < self.number(0)
            }
            "merges more tiles and leaves N empty" => {
                self.empty_cells() == self.number(1) && self.empty_cells() > other.empty_cells()
            }
            "keeps it there" if first.contains("corner") => self.stays(0),
            "keeps it there" | "keeps that tile there" => self.is_on_edge(self.cell(0)),
            "leaves those two large tiles side by side" => self.are_side_by_side(1, 2),
            "saves that merge for later" | "keeps them lined up, ready to merge" => self.lines_up(),
            "puts that off, so they still take up two cells" => self.lines_up(),
            "moves them out of line, so they cannot merge next" => self.moves_out_of_line(),
            "leaves a gap there" => self.edge_values(&self.after).contains(&0),
            "just tends to work out better" => true,
            _ => self.bears_out(clause),
        }
    }

    /// Returns whether a clause that stands on its own is true. An unknown clause is not.
    pub(crate) fn bears_out(&self, clause: &str) -> bool {
        let checks = [
            Self::on_the_end,
            Self::on_the_corner,
            Self::on_the_layout,
            Self::on_pairs,
        ];
        checks.iter().find_map(|check| check(self, clause)) == Some(true)
    }

    fn on_the_end(&self, clause: &str) -> Option<bool> {
        let ends_with = |value: u64| {
            let mut boards = new_tiles(&self.after).into_iter();
            boards.any(|new| new.value == value && new.board.is_over())
        };
        let is_last_cell = self.empty_cells() == 1;
        let mut others = self.before.legal_moves().filter(|&it| it != self.direction);
        Some(match clause {
            "leaves one empty cell, and any new tile there ends the game" => {
                is_last_cell && ends_with(2) && ends_with(4)
            }
            "leaves one empty cell, and a new 2 there ends the game" => {
                is_last_cell && ends_with(2) && !ends_with(4)
            }
            "leaves one empty cell, and a new 4 there ends the game" => {
                is_last_cell && !ends_with(2) && ends_with(4)
            }
            "leaves TILE and TILE to merge, so play goes on" => {
                self.lines_up() && !ends_with(2) && !ends_with(4)
            }
            "leaves a move, whichever tile comes" => !ends_with(2) && !ends_with(4),
            "survives a new 2, and most new tiles are 2s" => !ends_with(2),
            "at least survives a new 4" => !ends_with(4),
            "leaves so little room that the game ends within two more moves N% of the time" => {
                self.ends_this_often(0)
            }
            "leaves only N empty cell before the new tile"
            | "leaves only N empty cells before the new tile" => {
                self.empty_cells() == self.number(0)
            }
            "is the only move" => others.next().is_none(),
            "is the only move that cannot end the game" => {
                ending_chance(&self.after, 0) == 0.0
                    && others.all(|it| ending_chance(&self.before.slide(it).board, 0) > 0.0)
            }
            "has no flaw that is easy to point to" => true,
            _ => return None,
        })
    }

    fn on_the_corner(&self, clause: &str) -> Option<bool> {
        let was_in_corner = || self.sides_of(self.origin(0)) == 2;
        let is_in_corner = || self.sides_of(self.cell(0)) == 2;
        let is_largest = || self.value(0) == self.after.top_tile();
        Some(match clause {
            "pulls TILE out of its corner" => is_largest() && was_in_corner() && !self.has_corner(),
            "takes it to another corner" => is_in_corner() && !self.stays(0),
            "puts TILE in a corner" | "puts TILE in a corner, where it is out of the way" => {
                is_largest() && is_in_corner() && (self.is_merged(0) || !was_in_corner())
            }
            "keeps TILE in its corner" => is_largest() && is_in_corner() && self.stays(0),
            "can force you to pull TILE out of its corner on the next move" => {
                is_in_corner() && self.forced_chance() > 0.0
            }
            _ => return None,
        })
    }

    fn on_the_layout(&self, clause: &str) -> Option<bool> {
        let leaves_edge = || self.is_on_edge(self.origin(0)) && !self.is_on_edge(self.cell(0));
        let is_in_middle = || self.sides_of(self.cell(0)) == 0;
        let was_on_an_edge = || !self.is_merged(0) && self.sides_of(self.origin(0)) > 0;
        let were_side_by_side =
            || !self.is_merged(0) && !self.is_merged(1) && touch(self.origin(0), self.origin(1));
        Some(match clause {
            "pulls TILE out of the EDGE" => leaves_edge(),
            "breaks up the full EDGE and throws TILE out of it" => {
                leaves_edge() && !self.edge_values(&self.before).contains(&0)
            }
            "can force you to pull TILE out of the EDGE on the next move" => {
                self.is_on_edge(self.cell(0)) && self.forced_chance() > 0.0
            }
            "leaves the EDGE full, so TILE cannot slide along it" => {
                let values = self.edge_values(&self.after);
                self.is_on_edge(self.cell(0))
                    && !values.contains(&0)
                    && values.windows(2).all(|two| two[0] != two[1])
            }
            "puts TILE in the middle, where it is in the way" => is_in_middle() && was_on_an_edge(),
            "leaves TILE in the middle, where it is in the way" => {
                is_in_middle() && !was_on_an_edge()
            }
            "puts it on an edge" => !is_in_middle() && !was_on_an_edge(),
            "keeps it on an edge" => !is_in_middle() && was_on_an_edge(),
            "pushes TILE in between TILE and TILE" => {
                let [wedge, one, other] = [0, 1, 2].map(|tile| self.cell(tile));
                let was_between = [1, 2]
                    .iter()
                    .all(|&it| touch(self.origin(0), self.origin(it)));
                let is_midway = one.0 + other.0 == 2 * wedge.0 && one.1 + other.1 == 2 * wedge.1;
                is_midway && touch(wedge, one) && !was_between
            }
            "separates TILE from TILE" => were_side_by_side() && !self.are_side_by_side(0, 1),
            "keeps these large tiles side by side" => self.are_side_by_side(0, 1),
            "brings TILE next to TILE, as large tiles belong together" => {
                !were_side_by_side() && self.are_side_by_side(0, 1)
            }
            // The words would mislead if the larger tile had another such neighbour.
            "leaves them apart" => !self.has_neighbour(1, self.value(0)),
            "traps TILE among much larger tiles, where it cannot merge" => {
                self.is_trapped(self.cell(0)) && !self.was_trapped()
            }
            "leaves TILE trapped among much larger tiles" => {
                self.is_trapped(self.cell(0)) && self.was_trapped()
            }
            "keeps TILE in place" => self.stays(0),
            "moves TILE to the EDGE" => {
                !self.is_on_edge(self.origin(0)) && self.is_on_edge(self.cell(0))
            }
            "packs the tiles toward the EDGE" => self.statement.edge == Some(self.direction),
            _ => return None,
        })
    }

    fn on_pairs(&self, clause: &str) -> Option<bool> {
        let starts_chain = || chain_reaches(&self.after, self.cell(0), self.number(0));
        Some(match clause {
            "merges TILE and TILE" => self.merges(),
            "merges TILE and TILE too soon, as the result does not line up with TILE" => {
                self.merges()
                    && self.value(2) == 2 * self.value(0)
                    && !are_lined_up(&self.after, self.end(0), self.cell(2))
            }
            "lines up TILE and TILE" | "lines up TILE and TILE, ready to merge" => {
                self.lines_up() && !self.were_lined_up()
            }
            "keeps TILE and TILE lined up" => self.lines_up() && self.were_lined_up(),
            "leaves TILE and TILE lined up" => self.lines_up(),
            "moves TILE and TILE out of line" => self.moves_out_of_line(),
            "lines up TILE and TILE, which can start a chain of merges up to N" => {
                self.lines_up() && !self.were_lined_up() && starts_chain()
            }
            "keeps TILE and TILE lined up, which can start a chain of merges up to N" => {
                self.lines_up() && self.were_lined_up() && starts_chain()
            }
            "leaves a nearly full board with no pair ready to merge" => {
                let mut directions = Direction::ALL.into_iter();
                self.empty_cells() <= 3 && directions.all(|it| self.after.slide(it).gained == 0)
            }
            _ => return None,
        })
    }

    // Tiles and numbers are counted in the order in which the statement names them.

    fn number(&self, index: usize) -> u64 {
        self.statement.numbers[index]
    }

    fn value(&self, tile: usize) -> u64 {
        self.statement.tiles[tile].value
    }

    fn origin(&self, tile: usize) -> Cell {
        self.statement.tiles[tile].places[0]
    }

    fn is_merged(&self, tile: usize) -> bool {
        self.statement.tiles[tile].places.len() == 2
    }

    /// Returns where the tile ends, also if it merges into a larger one.
    fn end(&self, tile: usize) -> Cell {
        follow(&self.before, self.direction, self.origin(tile))
    }

    /// Returns where the tile stands after the move, if the move leaves or makes that very tile.
    fn find(&self, tile: usize) -> Option<Cell> {
        let end = self.end(tile);
        let mut places = self.statement.tiles[tile].places.iter();
        let is_whole = places.all(|&it| follow(&self.before, self.direction, it) == end);
        (is_whole && value_in(&self.after, end) == self.value(tile)).then_some(end)
    }

    fn cell(&self, tile: usize) -> Cell {
        self.find(tile).unwrap_or_else(|| {
            panic!(
                "{:?}: no such tile after {} on {}",
                self.statement, self.direction, self.before
            )
        })
    }

    fn stays(&self, tile: usize) -> bool {
        self.cell(tile) == self.origin(tile)
    }

    fn are_side_by_side(&self, one: usize, other: usize) -> bool {
        touch(self.cell(one), self.cell(other))
    }

    fn has_neighbour(&self, tile: usize, value: u64) -> bool {
        let mut around = self.after.cells().filter(|&it| touch(it, self.cell(tile)));
        around.any(|it| value_in(&self.after, it) == value)
    }

    fn merges(&self) -> bool {
        !self.is_merged(0) && !self.is_merged(1) && self.end(0) == self.end(1)
    }

    fn lines_up(&self) -> bool {
        match (self.find(0), self.find(1)) {
            (Some(one), Some(other)) => are_lined_up(&self.after, one, other),
            _ => false,
        }
    }

    fn were_lined_up(&self) -> bool {
        !self.is_merged(0)
            && !self.is_merged(1)
            && are_lined_up(&self.before, self.origin(0), self.origin(1))
    }

    fn moves_out_of_line(&self) -> bool {
        self.were_lined_up() && !are_lined_up(&self.after, self.cell(0), self.cell(1))
    }

    fn is_trapped(&self, cell: Cell) -> bool {
        is_trapped(&self.after, cell)
    }

    fn was_trapped(&self) -> bool {
        !self.is_merged(0) && is_trapped(&self.before, self.origin(0))
    }

    fn empty_cells(&self) -> u64 {
        self.after.empty_cells().count() as u64
    }

    /// Returns how many edges the cell is on: 2 in a corner, and 0 in the middle.
    fn sides_of(&self, (row, col): Cell) -> usize {
        let is_outer = |line: usize| usize::from(line == 0 || line == self.before.size() - 1);
        is_outer(row) + is_outer(col)
    }

    fn has_corner(&self) -> bool {
        let mut corners = self.after.cells().filter(|&it| self.sides_of(it) == 2);
        corners.any(|it| value_in(&self.after, it) == self.after.top_tile())
    }

    fn is_on_edge(&self, (row, col): Cell) -> bool {
        let last = self.before.size() - 1;
        match self.statement.edge.unwrap() {
            Direction::Up => row == 0,
            Direction::Right => col == last,
            Direction::Down => row == last,
            Direction::Left => col == 0,
        }
    }

    fn edge_values(&self, board: &Board) -> Vec<u64> {
        let cells = board.cells().filter(|&it| self.is_on_edge(it));
        cells.map(|it| value_in(board, it)).collect()
    }

    /// Returns the chance that every next move takes the first tile off the edge that is named, or,
    /// if none is, out of the corners.
    fn forced_chance(&self) -> f64 {
        let is_lost = |cell: Cell| match self.statement.edge {
            Some(_) => !self.is_on_edge(cell),
            None => self.sides_of(cell) < 2,
        };
        let cell = self.cell(0);
        let forced = new_tiles(&self.after).into_iter().filter(|new| {
            let mut moves = new.board.legal_moves();
            !new.board.is_over() && moves.all(|it| is_lost(follow(&new.board, it, cell)))
        });
        forced.map(|new| new.chance).sum()
    }

    fn ends_this_often(&self, index: usize) -> bool {
        (100.0 * ending_chance(&self.after, 2) - self.number(index) as f64).abs() < 1.0
    }
}

struct NewTile {
    value: u64,
    chance: f64,
    board: Board,
}

fn new_tiles(after: &Board) -> Vec<NewTile> {
    let cells = after.empty_cells().count() as f64;
    let mut all = Vec::new();
    for (row, col) in after.empty_cells() {
        for (rank, chance) in [(1, 0.9), (2, 0.1)] {
            all.push(NewTile {
                value: 1 << rank,
                chance: chance / cells,
                board: after.with_rank(row, col, rank),
            });
        }
    }
    all
}

/// Returns the chance that the best play ends the game within `moves` more moves.
fn ending_chance(after: &Board, moves: usize) -> f64 {
    let chance = |board: &Board| {
        let chances = board.legal_moves().map(|direction| match moves {
            0 => 0.0,
            _ => ending_chance(&board.slide(direction).board, moves - 1),
        });
        chances.fold(1.0, f64::min)
    };
    let all = new_tiles(after).into_iter();
    all.map(|new| new.chance * chance(&new.board)).sum()
}

/// Returns whether moves that each merge the tile in `cell` can bring it to `value`, with no new
/// tiles.
fn chain_reaches(board: &Board, cell: Cell, value: u64) -> bool {
    value_in(board, cell) == value
        || Direction::ALL.into_iter().any(|direction| {
            let after = board.slide(direction).board;
            let end = follow(board, direction, cell);
            value_in(&after, end) > value_in(board, cell) && chain_reaches(&after, end, value)
        })
}

pub(crate) fn follow(board: &Board, direction: Direction, cell: Cell) -> Cell {
    let mut paths = board.paths(direction).into_iter();
    paths.find(|path| path.from == cell).unwrap().to
}

pub(crate) fn value_in(board: &Board, (row, col): Cell) -> u64 {
    board.tile(row, col)
}

fn touch(one: Cell, other: Cell) -> bool {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1
}

fn are_lined_up(board: &Board, one: Cell, other: Cell) -> bool {
    let (first, last) = (one.min(other), one.max(other));
    let is_in_line = |cell: Cell| {
        (cell.0 == one.0 && cell.0 == other.0) || (cell.1 == one.1 && cell.1 == other.1)
    };
    let mut between = board
        .cells()
        .filter(|&it| first < it && it < last && is_in_line(it));
    one != other
        && is_in_line(one)
        && value_in(board, one) == value_in(board, other)
        && between.all(|it| value_in(board, it) == 0)
}

fn is_trapped(board: &Board, cell: Cell) -> bool {
    let mut around = board.cells().filter(|&it| touch(it, cell));
    around.all(|it| value_in(board, it) >= 4 * value_in(board, cell))
}
