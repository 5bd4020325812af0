//! Writes boards as people paste them, and games as 2048verse.com saves them, to test the readers.

use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Cell, Game};

/// Returns `board` with some edges emptied, because empty edges are what a reader may lose.
///
/// The four lowest bits of `edges` choose the top, bottom, left and right edges. If no tile would
/// be left, the board stays as it is.
pub fn without_edges(board: &Board, edges: usize) -> Board {
    let last = board.size() - 1;
    let mut emptied = *board;
    for (row, col) in board.cells() {
        let is_on_edge = [row == 0, row == last, col == 0, col == last];
        if (0..4).any(|edge| is_on_edge[edge] && edges >> edge & 1 == 1) {
            emptied = emptied.with_rank(row, col, 0);
        }
    }
    if emptied.top_tile() == 0 {
        *board
    } else {
        emptied
    }
}

/// Returns many texts that all mean `board`.
pub fn written_forms(board: &Board) -> Vec<String> {
    let mut forms = forms_from_code_and_screens(board);
    for empty in ["", "0"] {
        forms.extend(spreadsheets(board, empty));
        forms.extend(tables(board, empty));
    }
    for form in forms.clone() {
        forms.push(format!("My board, at move 12:\n{form}"));
        forms.push(format!("```text\n{form}\n```"));
        forms.push(form.replace('\n', "\r\n") + "\r\n");
    }
    forms
}

/// Writes each row by a `pattern` such as `[a, b]`, in which `a` and `b` stand for the first and
/// the last cell. An empty cell is written as `empty`.
fn rows(board: &Board, empty: &str, pattern: &str) -> Vec<String> {
    let (start, rest) = pattern.split_once('a').unwrap();
    let (between, end) = rest.split_once('b').unwrap();
    let cell = |row, col| match board.tile(row, col) {
        0 => empty.to_owned(),
        tile => tile.to_string(),
    };
    let write_row = |row| {
        let cells: Vec<String> = (0..board.size()).map(|col| cell(row, col)).collect();
        format!("{start}{}{end}", cells.join(between))
    };
    (0..board.size()).map(write_row).collect()
}

fn forms_from_code_and_screens(board: &Board) -> Vec<String> {
    let indented = rows(board, "null", "    [\n      a,\n      b\n    ]").join(",\n");
    vec![
        board.to_string(),
        rows(board, "0", "a b").join(" "),
        format!("[{}]", rows(board, "0", "[a, b]").join(", ")),
        format!("[{}]", rows(board, "0.", "[a b]").join("\n ")),
        format!("{{\n  \"board\": [\n{indented}\n  ],\n  \"legal\": [\n    \"up\"\n  ]\n}}"),
        rows(board, "0", "a\nb").join("\n"),
        rows(board, ".", "  a  b").join("\n"),
        rows(board, "empty", "a b").join("\n"),
        rows(board, "-", "> a | b").join("\n"),
    ]
}

fn spreadsheets(board: &Board, empty: &str) -> [String; 6] {
    let patterns = ["a,b", "a;b", "a\tb", "a, b", r#""a","b""#, "|a|b|"];
    patterns.map(|pattern| rows(board, empty, pattern).join("\n"))
}

/// Returns three Markdown tables and a drawn grid.
fn tables(board: &Board, empty: &str) -> [String; 4] {
    let rows = rows(board, empty, "| a | b |");
    let blank_header = "|   ".repeat(board.size()) + "|";
    let rule = "|---".repeat(board.size()) + "|";
    let short_rule = "|-".repeat(board.size()) + "|";
    let border = "+---".repeat(board.size()) + "+";
    [
        format!("{blank_header}\n{rule}\n{}", rows.join("\n")),
        format!("{blank_header}\n{short_rule}\n{}", rows.join("\n")),
        format!("{}\n{rule}\n{}", rows[0], rows[1..].join("\n")),
        format!(
            "{border}\n{}\n{border}",
            rows.join(&format!("\n{border}\n"))
        ),
    ]
}

/// Returns a replay's entries, each as a move, the tile that appeared after it, and that tile's
/// cell. The opening tiles come first. The game must not begin from a set board.
fn entries(game: &Game) -> Vec<(Direction, u64, Cell)> {
    let mut position = game.position_after(0);
    let opening = *position.board();
    let mut entries = Vec::new();
    for (row, col) in opening.cells() {
        let tile = opening.tile(row, col);
        if tile > 0 {
            entries.push((Up, tile, (row, col)));
        }
    }
    for &direction in game.history() {
        let spawn = position.play(direction).unwrap().spawn;
        entries.push((direction, spawn.value, (spawn.row, spawn.col)));
    }
    entries
}

/// Returns `game` as a replay of 2048verse.com.
pub fn verse_replay(game: &Game) -> String {
    let letters = ('a'..='z').chain('A'..='Z').chain('À'..='ÿ');
    let digits: Vec<char> = ('0'..='9').chain(letters).chain(['¤', '¾']).collect();
    let mut replay = format!("{0}x{0}-1_", game.board().size());
    for (index, (direction, tile, (row, col))) in entries(game).into_iter().enumerate() {
        let order = [Up, Down, Left, Right];
        let code = order.iter().position(|&it| it == direction).unwrap();
        // A reader ignores an entry's time. The time varies here so that every digit gets tested.
        let time = 37 * index % 2048;
        let bits = code | usize::from(tile == 4) << 2 | col << 4 | row << 7 | time << 10;
        replay.extend([14, 7, 0].map(|shift| digits[bits >> shift & 127]));
    }
    replay
}

/// Returns the entries of `game` in the site's older format.
pub fn older_entries(game: &Game) -> String {
    let characters: Vec<char> = (' '..='~')
        .chain("ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜø£Ø×ƒá".chars())
        .collect();
    let character = |(direction, tile, (row, col)): (Direction, u64, Cell)| {
        let order = [Up, Right, Down, Left];
        let code = order.iter().position(|&it| it == direction).unwrap();
        characters[32 * code + 16 * usize::from(tile == 4) + 4 * col + row]
    };
    entries(game).into_iter().map(character).collect()
}
