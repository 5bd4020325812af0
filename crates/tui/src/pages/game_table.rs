//! Lays out the stored games as the rows of a table, with as many columns as fit whole.

use std::sync::Arc;

use twenty48_app::coach::GameList;

/// The width of each of [`GameList::HEADINGS`] but the marks. It holds any ordinary game, and a
/// larger figure only shifts the rest of its row.
const WIDTHS: [usize; 7] = [5, 10, 4, 7, 5, 6, 8];
/// The columns that a narrow window leaves out, in that order. The number and the score always
/// stay.
const LEFT_OUT: [&str; 5] = ["moves", "size", "date", "tile", "accuracy"];

pub(super) struct GameTable {
    pub(super) list: Arc<GameList>,
    /// The width of the last column, which holds marks such as `assisted`.
    marks_width: usize,
}

impl GameTable {
    pub(super) fn new(list: Arc<GameList>) -> Self {
        let widths = list
            .listing
            .games
            .iter()
            .map(|game| game.marks().join(", ").len());
        Self {
            marks_width: widths.max().unwrap_or(0),
            list,
        }
    }

    pub(super) fn heading(&self, width: u16) -> String {
        self.line(GameList::HEADINGS.map(String::from), width)
    }

    pub(super) fn row(&self, index: usize, width: u16) -> String {
        self.line(self.list.cells(index), width)
    }

    /// Returns those of `cells` that fit in `width` beside the marks, and then the marks.
    fn line(&self, [cells @ .., marks]: [String; 8], width: u16) -> String {
        let shown = |left_out: usize| {
            (0..WIDTHS.len())
                .filter(move |&it| !LEFT_OUT[..left_out].contains(&GameList::HEADINGS[it]))
        };
        let fits = |&left_out: &usize| {
            let cells: usize = shown(left_out).map(|column| WIDTHS[column] + 1).sum();
            cells + 1 + self.marks_width <= width.into()
        };
        let left_out = (0..LEFT_OUT.len()).find(fits).unwrap_or(LEFT_OUT.len());
        let padded = shown(left_out).map(|it| format!("{:>1$} ", cells[it], WIDTHS[it]));
        format!("{} {marks}", String::from_iter(padded))
    }
}
