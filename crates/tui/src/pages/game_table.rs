//! Lays out the stored games as the rows of a table, with as many columns as fit whole.

use twenty48_app::StoredGame;
use twenty48_app::coach::{Tutor, words};

/// One column of the table. Its width holds any ordinary game, and a larger figure only shifts the
/// rest of its row.
struct Column {
    heading: &'static str,
    width: usize,
    /// A narrow window leaves out the column with the lowest rank first.
    rank: usize,
    cell: fn(&StoredGame, Option<f64>) -> String,
}

const COLUMNS: [Column; 7] = [
    Column {
        heading: "game",
        width: 5,
        rank: 6,
        cell: |game, _| game.number.to_string(),
    },
    Column {
        heading: "date",
        width: 10,
        rank: 2,
        cell: |game, _| game.started.to_string(),
    },
    Column {
        heading: "size",
        width: 4,
        rank: 1,
        cell: |game, _| format!("{0}x{0}", game.size),
    },
    Column {
        heading: "score",
        width: 7,
        rank: 5,
        cell: |game, _| game.outcome.score.to_string(),
    },
    Column {
        heading: "tile",
        width: 5,
        rank: 3,
        cell: |game, _| game.outcome.top_tile.to_string(),
    },
    Column {
        heading: "moves",
        width: 6,
        rank: 0,
        cell: |game, _| game.outcome.moves.to_string(),
    },
    Column {
        heading: "accuracy",
        width: 8,
        rank: 4,
        cell: |_, accuracy| accuracy.map(words::whole_percent).unwrap_or_default(),
    },
];

pub(super) struct GameTable {
    games: Vec<StoredGame>,
    /// The accuracy of each game, or `None` for one that has not been reviewed.
    accuracies: Vec<Option<f64>>,
    /// The width of the last column, which holds marks such as `assisted`.
    marks_width: usize,
}

impl GameTable {
    pub(super) fn new(games: Vec<StoredGame>) -> Self {
        let widths = games.iter().map(|game| marks(game).len());
        Self {
            marks_width: widths.max().unwrap_or(0),
            accuracies: vec![None; games.len()],
            games,
        }
    }

    pub(super) fn games(&self) -> &[StoredGame] {
        &self.games
    }

    pub(super) fn read_accuracies(&mut self, tutor: &Tutor) {
        self.accuracies = tutor.accuracies(&self.games);
    }

    pub(super) fn heading(&self, width: u16) -> String {
        self.line(width, |column| column.heading.into())
    }

    pub(super) fn row(&self, index: usize, width: u16) -> String {
        let game = &self.games[index];
        let cells = self.line(width, |column| (column.cell)(game, self.accuracies[index]));
        format!("{cells} {}", marks(game))
    }

    /// Returns a cell for each column that fits in `width` beside the marks.
    fn line(&self, width: u16, cell: impl Fn(&Column) -> String) -> String {
        let from_rank = |least: usize| COLUMNS.iter().filter(move |it| it.rank >= least);
        let fits = |&least: &usize| {
            let cells: usize = from_rank(least).map(|column| column.width + 1).sum();
            cells + 1 + self.marks_width <= width.into()
        };
        // The number and the score are always shown.
        let least = (0..COLUMNS.len() - 2).find(fits);
        from_rank(least.unwrap_or(COLUMNS.len() - 2))
            .map(|column| format!("{:>1$} ", cell(column), column.width))
            .collect()
    }
}

fn marks(game: &StoredGame) -> String {
    game.marks().join(", ")
}
