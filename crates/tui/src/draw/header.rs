//! The title, the scores and the facts about the game.

use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};
use twenty48_app::{Saving, View};

use super::canvas::{Canvas, bold, width};
use super::digits;
use crate::layout::{Dots, Layout};
use crate::ui::Ui;

const TITLE: &str = "2048";
const BOX_WIDTH: u16 = 10;

pub(super) fn draw(canvas: &mut Canvas, layout: &Layout, ui: &Ui, view: &View<'_>) {
    let score = view.position.score().to_string();
    let gained = ui.turn.filter(|turn| turn.gained > 0).map(|turn| format!("+{}", turn.gained));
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
        let left = score_box(canvas, area, ui, &best_label.trim_end().to_uppercase(), &best);
        let left = score_box(canvas, left, ui, &heading, &score);
        title(canvas, left, ui);
        return canvas.items(Rect { height: 1, ..layout.footer }, &facts(view));
    }
    let mut items = vec![("Score ", score)];
    // Its room is kept, or the whole line would jump about from move to move.
    items.push(("", format!("{:4}", gained.unwrap_or_default())));
    // Where they cannot both fit, the best score outranks the points gained.
    items.insert(if area.width < 32 { 1 } else { items.len() }, (best_label, best));
    if area.height == 1 {
        items.extend(facts(view));
    } else {
        canvas.items(Rect { y: area.y + 1, ..area }, &facts(view));
    }
    canvas.items(area, &items);
}

/// The most important first, as the rest may not fit.
fn facts(view: &View<'_>) -> Vec<(&'static str, String)> {
    let moves = match view.replay {
        true => format!("{}/{}", view.position.moves(), view.game.history().len()),
        false => view.position.moves().to_string(),
    };
    let facts = [
        matches!(view.saving, Saving::Failing(_)).then(|| ("", "NOT SAVING".into())),
        Some(("Moves ", moves)),
        view.game.is_assisted().then(|| ("", "assisted".into())),
        Some(("Seed ", view.game.seed().to_string())),
        view.position.board().is_won().then(|| ("", "won".into())),
    ];
    facts.into_iter().flatten().collect()
}

/// Draws at the right of `area`, and returns what is left of it.
fn score_box(canvas: &mut Canvas, area: Rect, ui: &Ui, heading: &str, value: &str) -> Rect {
    let columns = BOX_WIDTH.max(width(heading)).max(width(value));
    let x = area.right().saturating_sub(columns);
    let style = if ui.look.is_solid() { ui.look.palette.board } else { Style::new() };
    let top = area.y + u16::from(!ui.look.is_solid());
    if ui.look.is_solid() {
        let (x, y, width) = (x.into(), 2 * i32::from(top), columns.into());
        canvas.fill(Dots { x, y, width, height: digits::HEIGHT }, style);
    }
    canvas.centered(Rect::new(x, top, columns, 1), heading, style.remove_modifier(Modifier::BOLD));
    canvas.centered(Rect::new(x, top + 1, columns, 1), value, style.patch(bold()));
    Rect { width: area.width.saturating_sub(columns + 1), ..area }
}

fn title(canvas: &mut Canvas, area: Rect, ui: &Ui) {
    let (x, row) = (i32::from(area.x), i32::from(area.y));
    if ui.look.is_solid() && i32::from(area.width) >= digits::width(TITLE.len()) {
        let style = Style { fg: ui.look.palette.accent.bg, ..Style::new() };
        digits::draw(canvas, (x, 2 * row), TITLE, 1, style);
    } else if area.width >= width(TITLE) + 2 {
        canvas.text(
            x,
            row + 1 + i32::from(!ui.look.is_solid()),
            &format!(" {TITLE} "),
            ui.look.palette.accent,
        );
    }
}
