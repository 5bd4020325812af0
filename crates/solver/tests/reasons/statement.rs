//! Reads a reason or a purpose as a player would: from its words alone.

use twenty48_core::{Cell, Direction};

/// A tile that a text names.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    pub(crate) value: u64,
    /// Its cell before the move, or the two cells that it is made from. Written text gives none.
    pub(crate) places: Vec<Cell>,
}

/// A text, split into its fixed words and the things that it names.
#[derive(Debug, Default)]
pub(crate) struct Statement {
    /// The text with `TILE` for each tile, `EDGE` for each edge, and `N` for each other number
    /// except that of a new tile. A pair reads `TILE and TILE`.
    pub(crate) template: String,
    pub(crate) tiles: Vec<Named>,
    pub(crate) numbers: Vec<u64>,
    /// The edge, as the direction that slides toward it.
    pub(crate) edge: Option<Direction>,
}

impl Statement {
    pub(crate) fn read(text: &str) -> Self {
        let spaced = text
            .replace('.', " .")
            .replace(',', " ,")
            .replace('%', " %");
        let words: Vec<&str> = spaced.split(' ').collect();
        let mut statement = Self::default();
        let mut template = Vec::new();
        let mut rest = &words[..];
        while !rest.is_empty() {
            let (word, length) = statement.read_phrase(rest);
            template.push(word);
            rest = &rest[length..];
        }
        let template = template.join(" ");
        statement.template = template
            .replace(" .", ".")
            .replace(" ,", ",")
            .replace(" %", "%");
        statement
    }

    /// Reads what `words` begin with. Returns its text in the template, and how many words it has.
    fn read_phrase<'a>(&mut self, words: &[&'a str]) -> (&'a str, usize) {
        /// The words in "row 1 , column 2".
        const PLACE: usize = 5;
        match *words {
            ["new", "2", ..] => ("new 2", 2),
            ["new", "4", ..] => ("new 4", 2),
            ["top", "row", ..] => self.edge(Direction::Up),
            ["bottom", "row", ..] => self.edge(Direction::Down),
            ["left", "column", ..] => self.edge(Direction::Left),
            ["right", "column", ..] => self.edge(Direction::Right),
            [
                "the",
                value,
                "made",
                "from",
                "the",
                half,
                "now",
                "at",
                ref rest @ ..,
            ] => {
                assert_eq!(number(value), plural(half).map(|half| 2 * half));
                self.tile(number(value), vec![place(rest), place(&rest[PLACE + 1..])]);
                ("TILE", 9 + 2 * PLACE)
            }
            ["the", value, "now", "at", ref rest @ ..] if plural(value).is_some() => {
                self.tile(plural(value), vec![place(rest)]);
                self.tile(plural(value), vec![place(&rest[PLACE + 1..])]);
                ("TILE and TILE", 5 + 2 * PLACE)
            }
            ["the", value, "now", "at", ref rest @ ..] => {
                self.tile(number(value), vec![place(rest)]);
                ("TILE", 4 + PLACE)
            }
            ["the", "two", value, ..] if plural(value).is_some() => self.written_pair(value, 3),
            ["two", value, ..] if plural(value).is_some() => self.written_pair(value, 2),
            ["the", "merged", value, ..] => {
                self.tile(number(value), Vec::new());
                ("TILE", 3)
            }
            ["the" | "a" | "an", value, ..] if number(value).is_some() => {
                self.tile(number(value), Vec::new());
                ("TILE", 2)
            }
            _ => match number(words[0]) {
                Some(value) => {
                    self.numbers.push(value);
                    ("N", 1)
                }
                None => (words[0], 1),
            },
        }
    }

    fn edge(&mut self, edge: Direction) -> (&'static str, usize) {
        self.edge = Some(edge);
        ("EDGE", 2)
    }

    fn written_pair(&mut self, value: &str, length: usize) -> (&'static str, usize) {
        self.tile(plural(value), Vec::new());
        self.tile(plural(value), Vec::new());
        ("TILE and TILE", length)
    }

    fn tile(&mut self, value: Option<u64>, places: Vec<Cell>) {
        let value = value.unwrap();
        self.tiles.push(Named { value, places });
    }

    pub(crate) fn values(&self) -> Vec<u64> {
        self.tiles.iter().map(|tile| tile.value).collect()
    }
}

fn number(word: &str) -> Option<u64> {
    word.parse().ok()
}

/// Returns the 64 of "64s".
fn plural(word: &str) -> Option<u64> {
    number(word.strip_suffix('s')?)
}

fn place(words: &[&str]) -> Cell {
    let ["row", row, ",", "column", col, ..] = *words else {
        panic!("no place in {words:?}");
    };
    let from_zero = |word: &str| word.parse::<usize>().unwrap() - 1;
    (from_zero(row), from_zero(col))
}
