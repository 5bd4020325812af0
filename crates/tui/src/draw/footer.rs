//! Under the board, and so never over a tile: notices, questions and the key reminder.

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::{Saving, View};
use twenty48_core::Direction;

use super::canvas::{Canvas, bold, width, wrap};
use crate::layout::Layout;
use crate::ui::{Mode, Ui};

/// A line that stands out, and under it what to press. Each has wordings from long to short.
struct Banner {
    style: Style,
    headline: Vec<String>,
    keys: &'static [&'static str],
}

/// The colour of the game-over or win notice, while one is due.
pub(super) fn verdict_style(ui: &Ui, view: &View<'_>) -> Option<Style> {
    match view.position.board().is_over() {
        true => Some(ui.look.palette.alarm),
        false => ui.won_at.map(|_| ui.look.palette.accent),
    }
}

pub(super) fn draw(canvas: &mut Canvas, layout: &Layout, ui: &Ui, view: &View<'_>) {
    let rows: Vec<Rect> = layout.footer.rows().skip(layout.roomy.into()).collect();
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let asking = matches!(ui.mode, Mode::AskRestart | Mode::AskQuit);
    let reminder = reminder(ui, view);
    let mut rows_used = 0;
    if let Some(note) = ui.note.as_ref().filter(|_| !asking) {
        let lines = shortened(note, first.width, rows.len());
        rows.iter().zip(&lines).for_each(|(row, line)| canvas.centered(*row, line, bold()));
        rows_used = lines.len();
    }
    // A note of one line leaves room for a banner's headline.
    match (banner(ui, view), &rows[rows_used..]) {
        (_, []) => {}
        (Some(banner), rows) if !banner.keys.is_empty() || rows.len() == 1 => {
            draw_banner(canvas, rows, layout.board.width as u16, &banner);
        }
        (banner, _) => {
            banner.inspect(|banner| draw_banner(canvas, &[first], 0, banner));
            canvas.centered(last, longest_fitting(reminder, last.width), Style::new());
        }
    }
}

fn banner(ui: &Ui, view: &View<'_>) -> Option<Banner> {
    let board = view.position.board();
    let (accent, alarm) = (ui.look.palette.accent, ui.look.palette.alarm);
    let banner = |style, headline: &[&str], keys| {
        Some(Banner { style, headline: headline.iter().map(|&text| text.into()).collect(), keys })
    };
    let speed = ui.speed_name();
    match ui.mode {
        Mode::AskRestart if matches!(view.saving, Saving::To(_)) => {
            banner(accent, &["New game? This one stays saved.", "New game?"], &["y/n"])
        }
        Mode::AskRestart => {
            banner(alarm, &["New game? This one will be lost.", "New game?"], &["y/n"])
        }
        Mode::AskQuit => {
            banner(alarm, &["Quit? This game is not saved.", "Quit unsaved?"], &["y/n"])
        }
        Mode::Hinting => match ui.answer(view) {
            Some(way) => banner(accent, &[&format!("Hint: {way} {}", arrow(ui, way))], &[]),
            None => banner(Style::new(), &["Thinking..."], &[]),
        },
        _ if board.is_over() => {
            let headline = if board.is_won() { "GAME OVER - you won!" } else { "GAME OVER" };
            banner(alarm, &[headline], if view.replay { &[] } else { OVER_KEYS })
        }
        Mode::Playing if view.replay => banner(Style::new(), &["Replay, paused"], &[]),
        _ if view.replay => banner(Style::new(), &[&format!("Replay, speed {speed}")], &[]),
        _ if ui.won_at.is_some() => {
            let long = format!("YOU WIN! You made {}", board.goal());
            banner(accent, &[&long, "YOU WIN!"], WIN_KEYS)
        }
        Mode::Running(_) => banner(Style::new(), &[&format!("Autoplay, speed {speed}")], &[]),
        _ => None,
    }
}

const OVER_KEYS: &[&str] = &["r new game  u undo  q quit", "r new  u undo  q quit"];
const WIN_KEYS: &[&str] = &["Move to play on  r new game", "Move on, or r new"];

fn reminder(ui: &Ui, view: &View<'_>) -> &'static [&'static str] {
    match (view.replay, ui.mode) {
        (true, _) => &[
            "space play/pause  left/right step  up/down jump  +/- speed  q quit",
            "space play/pause  ? help  q quit",
            "? help  q quit",
        ],
        (false, Mode::Running(_)) => &["p stop  +/- speed  ? help  q quit", "p stop  +/- speed"],
        (false, _) => &[
            "arrows move  u undo  space hint  p auto  r new  ? help  q quit",
            "u undo  r new  ? help  q quit",
            "? help  q quit",
        ],
    }
}

fn draw_banner(canvas: &mut Canvas, rows: &[Rect], least_width: u16, banner: &Banner) {
    let columns = rows[0].width;
    let headline = longest_fitting(&banner.headline, columns);
    let keys = longest_fitting(banner.keys, columns);
    let joined = format!("{headline}   {keys}").trim_end().to_owned();
    let lines = match rows {
        [_] if width(&joined) <= columns => vec![joined.as_str()],
        [_] => vec![headline],
        _ => vec![headline, keys],
    };
    let widest = lines.iter().map(|line| width(line) + 2).fold(least_width, u16::max).min(columns);
    for (row, line) in rows.iter().zip(lines) {
        let row = Rect { x: (columns - widest) / 2, width: widest, ..*row };
        canvas.fill_rows(row, banner.style);
        canvas.centered(row, line, banner.style);
    }
}

fn longest_fitting(wordings: &[impl AsRef<str>], columns: u16) -> &str {
    wordings.iter().map(AsRef::as_ref).find(|text| width(text) <= columns).unwrap_or_default()
}

/// Wraps a note to at most `rows` lines. Paths, which can be of any length, shrink to their last part.
fn shortened(note: &str, columns: u16, rows: usize) -> Vec<String> {
    let names: Vec<&str> =
        note.split(' ').filter_map(|word| word.rsplit(['/', '\\']).next()).collect();
    let is_path = note.contains(std::path::MAIN_SEPARATOR) && width(note) > columns;
    let mut lines = wrap(&if is_path { names.join(" ") } else { note.to_owned() }, columns);
    lines.truncate(rows);
    lines
}

fn arrow(ui: &Ui, direction: Direction) -> &'static str {
    match direction {
        Direction::Up => ui.look.either("↑", "^"),
        Direction::Right => ui.look.either("→", ">"),
        Direction::Down => ui.look.either("↓", "v"),
        Direction::Left => ui.look.either("←", "<"),
    }
}
