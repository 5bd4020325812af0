//! Starting the daily game, or one of another size.

use ratatui_core::layout::Rect;
use ratatui_core::style::{Modifier, Style};
use twenty48_app::{Command, View};
use twenty48_core::Board;
use twenty48_core::Direction::{Down, Up};

use super::keys::{BACK, EVERYWHERE};
use super::page::{About, Context, Page, Response, TEXT_PAGE, TitleBar};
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
    chosen: usize,
}

fn choices(view: &View<'_>) -> Vec<(String, Command)> {
    let size = view.game.board().size();
    let daily = (format!("Daily game, {size}x{size}"), Command::Daily(size));
    let sizes =
        Board::SIZES.map(|size| (format!("New game, {size}x{size}"), Command::NewOfSize(size)));
    std::iter::once(daily).chain(sizes).collect()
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
            Choose => return Response::Switch(choices[self.chosen].1),
            Back => return Response::Back,
            _ => {}
        }
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let words = [
            (Previous, "choose"),
            (Help, "help"),
            (Choose, "start"),
            (Back, "back"),
        ];
        let (footer, choices) = (
            context.footer(MENU_KEYS, None, &words),
            choices(context.view),
        );
        context.frame(
            canvas,
            TEXT_PAGE,
            TitleBar {
                title: "Start a game",
                status: "The daily game has the same tiles for everyone today.",
            },
            &footer,
            |canvas, area: Rect| {
                let rows = area
                    .rows()
                    .skip(usize::from(area.height).saturating_sub(choices.len()) / 2);
                let first = (self.chosen + 1).saturating_sub(area.height.into());
                for (row, (index, (name, _))) in rows.zip(choices.iter().enumerate().skip(first)) {
                    match index == self.chosen {
                        true => canvas.centered(
                            row,
                            &format!("> {name:17}"),
                            Style::new().add_modifier(Modifier::REVERSED),
                        ),
                        false => canvas.centered(row, &format!("  {name:17}"), Style::new()),
                    }
                }
            },
        );
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "Starting a game",
            introduction: "The daily game is the same for everyone today. If you have begun it, it is resumed.".into(),
            notes: "The game in play stays among your games.".into(),
        }
    }
}
