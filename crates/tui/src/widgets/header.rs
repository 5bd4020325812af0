//! Draws the title, the scores and the facts about the game.
//!
//! A roomy layout has a title and score boxes above the board, and the facts below it. A cramped
//! one has the scores and the facts in one or two lines above the board.

use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};
use twenty48_app::{Saving, View};

use super::canvas::{Canvas, Item, bold, width};
use super::font;
use super::layout::{Dots, GameLayout};
use crate::style::Appearance;

const TITLE: &str = "2048";
/// The least width of the score's box, in columns. It holds `SCORE +128` with a margin, so that the
/// box keeps its size from move to move.
const SCORE_WIDTH: u16 = 12;
/// The least width of the best score's box, in columns. It holds six digits with a margin.
const BEST_WIDTH: u16 = 8;
/// The columns kept for the points that a move gained, as in `+128`.
const GAIN_WIDTH: usize = 4;
/// The fewest columns in which one line is sure to hold the score, the points gained and the best
/// score of an ordinary game.
const ALL_SCORES_WIDTH: u16 = 32;

/// Draws the header. `gained` is the points that the last move scored.
pub(crate) fn draw(
    canvas: &mut Canvas,
    layout: &GameLayout,
    look: &Appearance,
    view: &View<'_>,
    gained: u64,
    shows_seed: bool,
) {
    let facts = facts(view, shows_seed);
    if layout.roomy {
        draw_title_and_boxes(canvas, layout.header, look, view, gained);
        let below_board = Rect {
            height: 1,
            ..layout.footer
        };
        draw_facts_or_share_line(canvas, below_board, view, &facts);
        return;
    }
    let mut rows = layout.header.rows();
    let Some(first_row) = rows.next() else {
        return;
    };
    let mut items = score_items(view, gained, first_row.width);
    match rows.next() {
        Some(second_row) => canvas.items(second_row, &facts),
        None => items.extend(facts),
    }
    canvas.items(first_row, &items);
}

/// Draws the two score boxes at the right of `area`, and the title in what is left.
fn draw_title_and_boxes(
    canvas: &mut Canvas,
    mut area: Rect,
    look: &Appearance,
    view: &View<'_>,
    gained: u64,
) {
    let box_style = if look.is_solid() {
        look.palette.board
    } else {
        Style::new()
    };
    let best_box = ScoreBox {
        heading: if view.replay { "FINAL" } else { "BEST" },
        score: best_or_final_score(view),
        least_width: BEST_WIDTH,
        style: if view.is_new_best() {
            look.palette.accent
        } else {
            box_style
        },
    };
    let score_box = ScoreBox {
        heading: &score_heading(gained),
        score: view.position.score(),
        least_width: SCORE_WIDTH,
        style: box_style,
    };
    best_box.draw(canvas, &mut area, look);
    score_box.draw(canvas, &mut area, look);
    draw_title(canvas, area, look);
}

/// Returns the heading of the score's box. A gain that is too long to follow the word replaces it.
fn score_heading(gained: u64) -> String {
    if gained == 0 {
        return "SCORE".into();
    }
    let gain = format!("+{gained}");
    if gain.len() > GAIN_WIDTH {
        return gain;
    }
    format!("SCORE {gain}")
}

/// Returns the score to compare with: the best one, or in a replay the one that the game ends on.
fn best_or_final_score(view: &View<'_>) -> u64 {
    if view.replay {
        view.game.position().score()
    } else {
        view.best
    }
}

/// Draws the facts. After a daily game, its line to share takes their place if it fits.
fn draw_facts_or_share_line(canvas: &mut Canvas, row: Rect, view: &View<'_>, facts: &[Item]) {
    let is_finished_daily = view.daily.is_some() && view.position.board().is_over();
    match view.share {
        Some(line) if is_finished_daily && width(line) <= row.width => {
            canvas.centered(row, line, bold())
        }
        _ => canvas.items(row, facts),
    }
}

/// Returns the scores for a cramped layout, whose line has this many columns.
fn score_items(view: &View<'_>, gained: u64, columns: u16) -> Vec<Item> {
    let score = Item::new("Score ", view.position.score());
    let best_label = if view.replay { "Final " } else { "Best " };
    let best = Item::new(best_label, best_or_final_score(view));
    let gain = if gained > 0 {
        format!("+{gained}")
    } else {
        String::new()
    };
    // The gain keeps its room when it is blank, or the line would jump about from move to move.
    let gain = Item::unlabelled(format!("{gain:GAIN_WIDTH$}"));
    // Later items are the first to be left out, and the best score matters more than the gain.
    if columns < ALL_SCORES_WIDTH {
        vec![score, best, gain]
    } else {
        vec![score, gain, best]
    }
}

/// Returns the facts about the game. The most important come first, as the rest may not fit.
fn facts(view: &View<'_>, shows_seed: bool) -> Vec<Item> {
    let mut facts = Vec::new();
    if matches!(view.saving, Saving::Failing(_)) {
        facts.push(Item::unlabelled("NOT SAVING"));
    }
    let moves = view.position.moves();
    if view.replay {
        let total = view.game.history().len();
        facts.push(Item::new("Moves ", format!("{moves}/{total}")));
    } else {
        facts.push(Item::new("Moves ", moves));
    }
    if view.coach.is_guarding() {
        facts.push(Item::unlabelled("guard on"));
    }
    if view.game.is_assisted() {
        facts.push(Item::unlabelled("assisted"));
    }
    if let Some(daily) = view.daily {
        facts.push(Item::unlabelled(daily));
    }
    if view.game.is_imported() {
        facts.push(Item::new("From ", "2048verse.com"));
    }
    if shows_seed && view.daily.is_none() {
        facts.push(Item::new("Seed ", view.game.seed()));
    }
    if view.is_new_best() {
        facts.push(Item::unlabelled("new best"));
    }
    if view.position.board().is_won() {
        facts.push(Item::unlabelled("won"));
    }
    facts
}

/// A score with a heading above it.
struct ScoreBox<'a> {
    heading: &'a str,
    score: u64,
    least_width: u16,
    style: Style,
}

impl ScoreBox<'_> {
    /// Draws the box at the right of `area`, and takes its columns and a gap off `area`.
    fn draw(&self, canvas: &mut Canvas, area: &mut Rect, look: &Appearance) {
        let score = self.score.to_string();
        let text_width = width(self.heading).max(width(&score));
        let columns = self.least_width.max(text_width + 2);
        let x = area.right().saturating_sub(columns);
        // With no colour around it, the text moves down a row to be next to the board.
        let top = if look.is_solid() { area.y } else { area.y + 1 };
        if look.is_solid() {
            // The box is as high as the title's large digits.
            let dots = Dots {
                x: x.into(),
                y: 2 * i32::from(top),
                width: columns.into(),
                height: font::HEIGHT,
            };
            canvas.fill(dots, self.style);
        }
        let heading_style = self.style.remove_modifier(Modifier::BOLD);
        let score_style = self.style.patch(bold());
        canvas.centered(Rect::new(x, top, columns, 1), self.heading, heading_style);
        canvas.centered(Rect::new(x, top + 1, columns, 1), &score, score_style);
        area.width = area.width.saturating_sub(columns + 1);
    }
}

/// Draws the title in large digits if it can, else as ordinary text, and else not at all.
fn draw_title(canvas: &mut Canvas, area: Rect, look: &Appearance) {
    let x = i32::from(area.x);
    let top = i32::from(area.y);
    if look.is_solid() && i32::from(area.width) >= font::width(TITLE) {
        let style = Style {
            fg: look.palette.accent.bg,
            ..Style::new()
        };
        font::draw(canvas, x, 2 * top, TITLE, 1, style);
    } else if area.width >= width(TITLE) + 2 {
        // The title is level with the figures in the score boxes.
        let row = if look.is_solid() { top + 1 } else { top + 2 };
        canvas.text(x, row, &format!(" {TITLE} "), look.palette.accent);
    }
}
