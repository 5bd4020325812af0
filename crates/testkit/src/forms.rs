//! The ways in which people write a board, and the replays of 2048verse.com.

use twenty48_core::{Board, Direction, Game};

/// `board` with some of its four edges emptied, one for each bit, unless no tile would be left.
pub fn without_edges(board: &Board, edges: usize) -> Board {
    let last = board.size() - 1;
    let is_emptied = |&(row, col): &(usize, usize)| {
        [row == 0, row == last, col == 0, col == last]
            .iter()
            .zip(0..)
            .any(|(&is, bit)| is && edges >> bit & 1 == 1)
    };
    let emptied = board
        .cells()
        .filter(is_emptied)
        .fold(*board, |it, (row, col)| it.with_rank(row, col, 0));
    if emptied.top_tile() == 0 {
        *board
    } else {
        emptied
    }
}

/// Texts that all mean `board`.
pub fn written_forms(board: &Board) -> Vec<String> {
    let size = board.size();
    let rows = |mark: &str, [start, between, end]: [&str; 3]| -> Vec<String> {
        let cell = |row, col| {
            Some(board.tile(row, col))
                .filter(|&it| it > 0)
                .map_or(mark.into(), |it| it.to_string())
        };
        let row = |row| {
            (0..size)
                .map(|col| cell(row, col))
                .collect::<Vec<_>>()
                .join(between)
        };
        (0..size)
            .map(|index| format!("{start}{}{end}", row(index)))
            .collect()
    };
    let lines = |mark: &str, walls: [&str; 3]| rows(mark, walls).join("\n");
    let [header, rule, drawn] =
        ["|   ", "|---", "+---"].map(|cell| format!("{}{}", cell.repeat(size), &cell[..1]));
    let mut forms = vec![
        board.to_string(),
        rows("0", ["", " ", ""]).join(" "),
        format!("[{}]", rows("0", ["[", ", ", "]"]).join(", ")),
        format!("[{}]", rows("0.", ["[", " ", "]"]).join("\n ")),
        format!(
            "{{\n  \"board\": [\n{}\n  ],\n  \"legal\": [\n    \"up\"\n  ]\n}}",
            rows("null", ["    [\n      ", ",\n      ", "\n    ]"]).join(",\n")
        ),
        lines("0", ["", "\n", ""]),
        lines(".", ["  ", "  ", ""]),
        lines("empty", ["", " ", ""]),
        lines("-", ["> ", " | ", ""]),
    ];
    for mark in ["", "0"] {
        forms.extend([",", ";", "\t", ", "].map(|between| lines(mark, ["", between, ""])));
        let table = rows(mark, ["| ", " | ", " |"]);
        forms.extend([
            lines(mark, ["\"", "\",\"", "\""]),
            lines(mark, ["|", "|", "|"]),
            format!("{header}\n{rule}\n{}", table.join("\n")),
            format!(
                "{header}\n{}\n{}",
                rule.replace("---", "-"),
                table.join("\n")
            ),
            format!("{}\n{rule}\n{}", table[0], table[1..].join("\n")),
            format!("{drawn}\n{}\n{drawn}", table.join(&format!("\n{drawn}\n"))),
        ]);
    }
    let dressed = |form: &String| {
        [
            format!("My board, at move 12:\n{form}"),
            format!("```text\n{form}\n```"),
            form.replace('\n', "\r\n") + "\r\n",
        ]
    };
    forms.extend(forms.iter().flat_map(dressed).collect::<Vec<_>>());
    forms
}

/// A game that began in the usual way, as 2048verse.com would save it.
pub fn verse_replay(game: &Game) -> String {
    let ranges = [
        '0'..='9',
        'a'..='z',
        'A'..='Z',
        'À'..='ÿ',
        '¤'..='¤',
        '¾'..='¾',
    ];
    let digits: Vec<char> = ranges.into_iter().flatten().collect();
    let mut position = game.position_after(0);
    let opening = *position.board();
    let tiles = opening
        .cells()
        .map(|(row, col)| (Direction::Up, opening.tile(row, col), row, col));
    let turns = game
        .history()
        .iter()
        .map(|&way| position.play(way).unwrap());
    let turns = turns.map(|turn| {
        (
            turn.direction,
            turn.spawn.value,
            turn.spawn.row,
            turn.spawn.col,
        )
    });
    let entry = |((way, tile, row, col), time): ((Direction, u64, usize, usize), usize)| {
        let bits = [0, 3, 1, 2][way as usize]
            | (tile as usize / 4) << 2
            | col << 4
            | row << 7
            | (37 * time % 2048) << 10;
        [14, 7, 0].map(|shift| digits[bits >> shift & 127])
    };
    let entries = tiles
        .filter(|tile| tile.1 > 0)
        .chain(turns)
        .zip(0..)
        .flat_map(entry);
    format!("{0}x{0}-1_{1}", opening.size(), entries.collect::<String>())
}
