//! The title, the scores and the facts about the game.

use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};
use twenty48_app::{Saving, View};

use super::canvas::{Canvas, bold, width};
use super::digits;
use super::layout::{Dots, GameLayout};
use crate::style::Appearance;

const TITLE: &str = "2048";
/// Room for `SCORE +128` with a margin, so that the box keeps its size from move to move.
const SCORE_WIDTH: u16 = 12;
const BEST_WIDTH: u16 = 8;

pub(crate) fn draw(
    canvas: &mut Canvas,
    layout: &GameLayout,
    look: &Appearance,
    view: &View<'_>,
    gained: u64,
    shows_seed: bool,
) {
    let score = view.position.score().to_string();
    let gained = (gained > 0).then(|| format!("+{gained}"));
    let (best_label, best) = match view.replay {
        true => ("Final ", view.game.position().score().to_string()),
        false => ("Best ", view.best.to_string()),
    };
    let area = layout.header;
    if layout.roomy {
        let heading = match gained {
            Some(gained) if gained.len() > 4 => gained,
            Some(gained) => format!("SCORE {gained}"),
            None => "SCORE".into(),
        };
        let boxed = if look.is_solid() {
            look.palette.board
        } else {
            Style::new()
        };
        let best_style = if view.is_new_best() {
            look.palette.accent
        } else {
            boxed
        };
        let best_label = best_label.trim_end().to_uppercase();
        let left = score_box(
            canvas,
            area,
            look,
            (BEST_WIDTH, best_style),
            [&best_label, &best],
        );
        let left = score_box(canvas, left, look, (SCORE_WIDTH, boxed), [&heading, &score]);
        title(canvas, left, look);
        let row = Rect {
            height: 1,
            ..layout.footer
        };
        let is_finished_daily = view.daily.is_some() && view.position.board().is_over();
        return match view
            .share
            .filter(|line| is_finished_daily && width(line) <= row.width)
        {
            Some(line) => canvas.centered(row, line, bold()),
            None => canvas.items(row, &facts(view, shows_seed)),
        };
    }
    let mut items = vec![("Score ", score)];
    // Its room is kept, or the whole line would jump about from move to move.
    items.push(("", format!("{:4}", gained.unwrap_or_default())));
    // Where they cannot both fit, the best score outranks the points gained.
    items.insert(
        if area.width < 32 { 1 } else { items.len() },
        (best_label, best),
    );
    if area.height == 1 {
        items.extend(facts(view, shows_seed));
    } else {
        canvas.items(
            Rect {
                y: area.y + 1,
                ..area
            },
            &facts(view, shows_seed),
        );
    }
    canvas.items(area, &items);
}

/// The most important first, as the rest may not fit.
fn facts(view: &View<'_>, shows_seed: bool) -> Vec<(&'static str, String)> {
    let moves = match view.replay {
        true => format!("{}/{}", view.position.moves(), view.game.history().len()),
        false => view.position.moves().to_string(),
    };
    let facts = [
        matches!(view.saving, Saving::Failing(_)).then(|| ("", "NOT SAVING".into())),
        Some(("Moves ", moves)),
        view.game.is_assisted().then(|| ("", "assisted".into())),
        view.daily.map(|daily| ("", daily.to_string())),
        view.game
            .is_imported()
            .then(|| ("From ", "2048verse.com".into())),
        (shows_seed && view.daily.is_none()).then(|| ("Seed ", view.game.seed().to_string())),
        view.is_new_best().then(|| ("", "new best".into())),
        view.position.board().is_won().then(|| ("", "won".into())),
    ];
    facts.into_iter().flatten().collect()
}

/// Draws at the right of `area`, and returns what is left of it.
fn score_box(
    canvas: &mut Canvas,
    area: Rect,
    look: &Appearance,
    (least_width, style): (u16, Style),
    [heading, value]: [&str; 2],
) -> Rect {
    let columns = least_width.max(width(heading) + 2).max(width(value) + 2);
    let x = area.right().saturating_sub(columns);
    let top = area.y + u16::from(!look.is_solid());
    if look.is_solid() {
        let (x, y, width) = (x.into(), 2 * i32::from(top), columns.into());
        canvas.fill(
            Dots {
                x,
                y,
                width,
                height: digits::HEIGHT,
            },
            style,
        );
    }
    canvas.centered(
        Rect::new(x, top, columns, 1),
        heading,
        style.remove_modifier(Modifier::BOLD),
    );
    canvas.centered(
        Rect::new(x, top + 1, columns, 1),
        value,
        style.patch(bold()),
    );
    Rect {
        width: area.width.saturating_sub(columns + 1),
        ..area
    }
}

fn title(canvas: &mut Canvas, area: Rect, look: &Appearance) {
    let (x, row) = (i32::from(area.x), i32::from(area.y));
    if look.is_solid() && i32::from(area.width) >= digits::width(TITLE.len()) {
        let style = Style {
            fg: look.palette.accent.bg,
            ..Style::new()
        };
        digits::draw(canvas, (x, 2 * row), TITLE, 1, style);
    } else if area.width >= width(TITLE) + 2 {
        canvas.text(
            x,
            row + 1 + i32::from(!look.is_solid()),
            &format!(" {TITLE} "),
            look.palette.accent,
        );
    }
}
