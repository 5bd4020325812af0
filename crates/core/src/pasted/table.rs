//! Splits the lines of a pasted board into cells, and drops the borders and the header of a table.
//!
//! A *rule* is a horizontal line of a table, such as `+---+---+` or Markdown's `|---|---|`.

use crate::BoardError;
use crate::notation::size_for;

/// The text of each cell in one row. A blank cell is an empty string.
pub(super) type Row = Vec<String>;

/// The characters that may stand between cells, in the order in which they are tried, before
/// spaces. Each comes with what replaces it in a text whose cells it does not separate. In
/// `2 4; 0 8`, for example, the `;` ends a row.
const SEPARATORS: [(char, &str); 4] = [('|', "\n"), ('\t', " "), (';', "\n"), (',', " ")];

/// Splits each line by the first separator that leaves one cell in each part.
pub(super) fn split(text: &str) -> Result<Vec<Row>, BoardError> {
    if has_rule_that_may_be_cells(text) {
        return Err(BoardError::Ambiguous(
            "a line of dashes may be a border or empty cells: write 0 for empty cells",
        ));
    }
    let mut text = with_long_markdown_rule(text);
    for (mark, otherwise) in SEPARATORS {
        if let Some(mut rows) = split_at(&text, mark) {
            match mark {
                '|' => {
                    drop_outer_bars(&mut rows);
                    drop_header(&mut rows, &text);
                }
                ',' | ';' => drop_trailing_separators(&mut rows),
                _ => {}
            }
            return Ok(rows);
        }
        text = text.replace(mark, otherwise);
    }
    let split_at_spaces = |line: &str| line.split_whitespace().map(String::from).collect();
    Ok(lines_of_cells(&text).map(split_at_spaces).collect())
}

pub(super) fn is_square(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.len() == rows.len())
}

/// Splits each line at `mark`. Returns `None` if `mark` is not what separates the cells: no line
/// has it, or some part still holds several cells.
fn split_at(text: &str, mark: char) -> Option<Vec<Row>> {
    let split_line = |line: &str| line.split(mark).map(|it| it.trim().to_owned()).collect();
    let rows: Vec<Row> = lines_of_cells(text).map(split_line).collect();
    let is_used = rows.iter().any(|row| row.len() > 1);
    let holds_several =
        |part: &String| part.contains(|c: char| c.is_whitespace() || ";,".contains(c));
    (is_used && !rows.iter().flatten().any(holds_several)).then_some(rows)
}

/// Returns the lines that are neither blank nor rules. A line of tabs is a row of blank cells.
fn lines_of_cells(text: &str) -> impl Iterator<Item = &str> {
    text.lines()
        .filter(|line| !line.trim_matches(' ').is_empty() && !is_rule(line))
}

fn is_rule(line: &str) -> bool {
    /// What sets a rule apart from a row of empty cells, such as `- - -` or `__ __ __`.
    const STROKES: [&str; 5] = ["--", "==", ":-", "+-", "________"];
    let is_box_drawing = |c: char| ('─'..='▟').contains(&c);
    let has_stroke = line.contains(is_box_drawing) || STROKES.iter().any(|it| line.contains(it));
    has_stroke
        && line
            .chars()
            .all(|c| "+-=:|_ ".contains(c) || is_box_drawing(c))
}

/// Returns whether the text makes a board too if its lines of dashes are read as empty cells.
///
/// Some people write `--` for an empty cell, and a row of those looks like a rule. Dropping such a
/// row leaves no square and so gives an error, except in the two layouts that are checked here.
fn has_rule_that_may_be_cells(text: &str) -> bool {
    let lines: Vec<&str> = text
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .collect();
    let is_dashes = |line: &&str| is_rule(line) && line.chars().all(|c| "-|_ ".contains(c));
    let cells_in = |line: &str| {
        let parts = line.split(|c: char| c.is_whitespace() || "|,;".contains(c));
        parts.filter(|part| !part.is_empty()).count()
    };

    // With one cell on each line, the cells that are left may make a smaller square.
    let is_column = lines.iter().all(|line| cells_in(line) == 1);
    if is_column && lines.iter().any(is_dashes) {
        return size_for(lines.len()).is_some();
    }

    // In a Markdown table, a blank header may take the place of the dropped row.
    let [header, rule, body @ ..] = &lines[..] else {
        return false;
    };
    let is_empty_row = |line: &&str| is_dashes(line) && cells_in(line) == body.len();
    let has_blank_header = header.chars().all(|c| "| ".contains(c));
    has_blank_header && is_rule(&rule.replace('-', "--")) && body.iter().any(is_empty_row)
}

/// Lengthens Markdown's shortest rule, `|-|-|`, so that it counts as a rule. If other lines have
/// dashes too, they mark empty cells, and the text stays as it is.
fn with_long_markdown_rule(text: &str) -> String {
    let with_dashes: Vec<&str> = text.lines().filter(|line| line.contains('-')).collect();
    match with_dashes[..] {
        [line] if line.contains("-|-") && is_rule(&line.replace('-', "--")) => {
            text.replace('-', "--")
        }
        _ => text.to_owned(),
    }
}

/// Drops the blanks that the outer bars of `|2|4|` leave at both ends of each row.
fn drop_outer_bars(rows: &mut [Row]) {
    let has_outer_bars = |row: &Row| match &row[..] {
        [first, _, .., last] => first.is_empty() && last.is_empty(),
        _ => false,
    };
    if rows.iter().all(has_outer_bars) {
        for row in rows {
            row.pop();
            row.remove(0);
        }
    }
}

/// Drops the row above a Markdown table's rule, if it is one row too many. Otherwise that row is
/// the top of the board, because Markdown has no table without a header.
fn drop_header(rows: &mut Vec<Row>, text: &str) {
    let second_line = text.lines().filter(|line| line.contains('|')).nth(1);
    if second_line.is_some_and(is_rule) && rows.len() == rows[0].len() + 1 {
        rows.remove(0);
    }
}

/// Drops the blank after a trailing comma, which code puts at the end of a list or of every row but
/// the last. A blank anywhere else shows that blanks are empty cells, and then all of them stay.
fn drop_trailing_separators(rows: &mut [Row]) {
    if is_square(rows) {
        return;
    }
    let blanks_in = |row: &Row| row.iter().filter(|cell| cell.is_empty()).count();
    let ends_in_only_blank =
        |row: &Row| blanks_in(row) == 1 && row.last().is_some_and(String::is_empty);
    let leading_rows = (rows.len() - 1).max(1);
    let (leading, last) = rows.split_at_mut(leading_rows);
    if leading.iter().all(ends_in_only_blank) && last.iter().all(|row| blanks_in(row) == 0) {
        for row in leading {
            row.pop();
        }
    }
}
