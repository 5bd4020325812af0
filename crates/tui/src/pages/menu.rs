//! Shows the menu from which the player starts the daily game, or a new game of any size.

use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};
use twenty48_app::{Command, View};
use twenty48_core::Board;
use twenty48_core::Direction::{Down, Up};

use super::context::{Context, TEXT_PAGE, TitleBar};
use super::keys::{BACK, EVERYWHERE};
use super::page::{About, Page, Response};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::Canvas;

const MENU_KEYS: Bindings = &[
    &[
        Binding::new(
            &[(Key::Arrow(Up), Previous), (Key::Arrow(Down), Next)],
            "choose",
        ),
        Binding::new(&[(Key::Enter, Choose)], "start it"),
    ],
    BACK,
    EVERYWHERE,
];

#[derive(Default)]
pub(super) struct MenuPage {
    /// The index of the highlighted choice.
    chosen: usize,
}

/// One line of the menu.
struct Choice {
    label: String,
    command: Command,
}

fn choices(view: &View<'_>) -> Vec<Choice> {
    let size = view.game.board().size();
    let mut choices = vec![Choice {
        label: format!("Daily game, {size}x{size}"),
        command: Command::Daily(size),
    }];
    for size in Board::SIZES {
        choices.push(Choice {
            label: format!("New game, {size}x{size}"),
            command: Command::NewOfSize(size),
        });
    }
    choices
}

/// The columns that every label is padded to, so that the centred lines start in one column.
const LABEL_WIDTH: usize = 17;

impl MenuPage {
    /// Draws the choices in the middle of `area`, scrolled so that the highlighted one shows.
    fn draw_choices(&self, canvas: &mut Canvas, area: Rect, choices: &[Choice]) {
        let height = usize::from(area.height);
        let blank_rows = height.saturating_sub(choices.len()) / 2;
        let first_shown = (self.chosen + 1).saturating_sub(height);
        let shown = choices.iter().enumerate().skip(first_shown);
        for (row, (index, Choice { label, .. })) in area.rows().skip(blank_rows).zip(shown) {
            if index == self.chosen {
                let highlighted = Style::new().add_modifier(Modifier::REVERSED);
                canvas.centered(row, &format!("> {label:LABEL_WIDTH$}"), highlighted);
            } else {
                canvas.centered(row, &format!("  {label:LABEL_WIDTH$}"), Style::new());
            }
        }
    }
}

impl Page for MenuPage {
    fn bindings(&self) -> Bindings {
        MENU_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        let choices = choices(context.view);
        match action {
            Previous => self.chosen = self.chosen.saturating_sub(1),
            Next => self.chosen = (self.chosen + 1).min(choices.len() - 1),
            Choose => return Response::Switch(choices[self.chosen].command),
            Back => return Response::Back,
            _ => {}
        }
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let keys = [(Choose, "start"), (Previous, "choose")];
        let footer = context.page_footer(MENU_KEYS, None, &keys);
        let choices = choices(context.view);
        context.frame(
            canvas,
            TEXT_PAGE,
            TitleBar {
                title: "Start a game",
                status: "The daily game has the same tiles for everyone today.",
            },
            &footer,
            |canvas, area| self.draw_choices(canvas, area, &choices),
        );
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "Starting a game",
            introduction: "The daily game is the same for everyone today. If you have begun it, \
                it is resumed."
                .into(),
            notes: "The game in play stays among your games.".into(),
        }
    }
}
