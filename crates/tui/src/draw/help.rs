//! The help page.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::View;

use super::canvas::{Canvas, bold, wrap};
use crate::look::Look;

const WIDTH: u16 = 62;
const KEY_WIDTH: u16 = 19;

const GAME_KEYS: &[(&str, &str)] = &[
    ("arrows wasd hjkl", "move; so do 8426 and a mouse drag"),
    ("u, Backspace", "undo"),
    ("Ctrl-R, Ctrl-Y", "redo"),
    ("Space", "hint"),
    ("p", "autoplay on and off; + and - set its speed"),
    ("r", "new game"),
];
const REPLAY_KEYS: &[(&str, &str)] = &[
    ("Space, p", "play and pause"),
    ("+, -", "faster, slower"),
    ("left, right", "one move back, forward"),
    ("up, Home", "to the start"),
    ("down, End", "to the end"),
];
const COMMON_KEYS: &[(&str, &str)] =
    &[("t", "next theme"), ("Ctrl-L", "repaint the screen"), ("q, Ctrl-C", "quit")];

/// Keeps `scroll` within the page.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    look: &Look,
    view: &View<'_>,
    scroll: &mut usize,
) {
    let columns = area.width.min(WIDTH);
    let lines = page(view, columns);
    let visible = lines.len().min(usize::from(area.height) - 2);
    *scroll = (*scroll).min(lines.len() - visible);

    let (x, top) = ((area.width - columns) / 2, (area.height - visible as u16 - 2) / 2);
    let row = |index: usize| Rect::new(x, top + index as u16, columns, 1);
    let closing =
        if visible < lines.len() { "up/down more  ? back" } else { "? or Esc: back to the game" };
    for (row, text) in [(row(0), "How to play 2048"), (row(visible + 1), closing)] {
        canvas.fill_rows(row, look.palette.accent);
        canvas.centered(row, text, look.palette.accent);
    }
    for (index, (key, text)) in lines[*scroll..][..visible].iter().enumerate() {
        let y = i32::from(row(index + 1).y);
        canvas.text(x.into(), y, key, bold());
        canvas.text((x + if key.is_empty() { 0 } else { KEY_WIDTH }).into(), y, text, Style::new());
    }
}

/// Lines of a key and its meaning, either of which may be empty.
fn page(view: &View<'_>, columns: u16) -> Vec<(&'static str, String)> {
    let paragraph = |text: &str| wrap(text, columns).into_iter().map(|line| ("", line));
    let blank = || ("", String::new());
    let rules = format!(
        "Each move slides all tiles to one side. Two equal tiles merge into their sum, which you \
         score. Then a new 2 or 4 appears. Make {} to win, and play on until nothing can move.",
        view.position.board().goal()
    );
    let mut lines = vec![blank()];
    lines.extend(paragraph(&rules).chain([blank()]));
    for &(key, meaning) in
        if view.replay { REPLAY_KEYS } else { GAME_KEYS }.iter().chain(COMMON_KEYS)
    {
        if columns == WIDTH {
            lines.push((key, meaning.to_owned()));
        } else {
            lines.push((key, String::new()));
            lines.extend(
                wrap(meaning, columns - 2).into_iter().map(|line| ("", format!("  {line}"))),
            );
        }
    }
    let assisted = "Undo, a hint or autoplay marks a game assisted. Assisted games have best scores of their own.";
    lines.extend([blank()].into_iter().chain(paragraph(assisted)).chain([blank()]));
    lines
}
