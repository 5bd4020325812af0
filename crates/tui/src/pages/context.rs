//! What every page is handed, and the title bar and footer that the pages share.

use std::time::Instant;

use ratatui_core::layout::{Constraint, Margin, Rect, Size};
use twenty48_app::View;
use twenty48_app::coach::Ask;

use super::page::Response;
use crate::input::{Action, Bindings, Keymap};
use crate::slow::Waker;
use crate::style::Appearance;
use crate::widgets::{Banner, Canvas, Footer};

/// The most room that a page of text takes. Longer lines would be hard to read.
pub(super) const TEXT_PAGE: Size = Size::new(120, 44);
/// The most room that a page of boards or of plots takes.
pub(super) const WIDE_PAGE: Size = Size::new(250, 70);

/// All that a page can see beside its own state.
pub(super) struct Context<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) look: &'a Appearance,
    pub(super) keymap: &'a Keymap,
    pub(super) waker: &'a Waker,
    pub(super) now: Instant,
    /// Whether keys come faster than frames are drawn.
    pub(super) hurried: bool,
    /// Whether the player has just answered yes to a question about this action.
    pub(super) is_confirmed: bool,
    /// A remark that lasts until the next key.
    pub(super) note: Option<&'a str>,
    /// A question from the stack, which takes the place of the page's own footer.
    pub(super) question: Option<&'a Footer>,
}

/// The bar at the top of a page.
pub(super) struct TitleBar<'a> {
    pub(super) title: &'a str,
    pub(super) status: &'a str,
}

impl Context<'_> {
    /// Opens the page for a request to the session's coach.
    pub(super) fn open(&self, ask: Ask) -> Response {
        if ask == Ask::Review && self.view.game.history().is_empty() {
            return Response::nothing_to_review();
        }
        Response::ask(self.view.coach, ask)
    }

    /// Returns the banner that gives the `sentence` on what is due, with the key of the drill.
    pub(super) fn due_banner(&self, table: Bindings, sentence: &str) -> Banner {
        let key = self.key_for(table, Action::Drill);
        let wordings = [
            format!("{sentence} Press {key} for the drill."),
            format!("Drill due: press {key}"),
        ];
        Banner::new(
            self.look.palette.accent,
            &wordings.each_ref().map(String::as_str),
        )
    }

    /// Returns the footer of a page that lies above the game: its `own` keys, help and back.
    pub(super) fn page_footer(
        &self,
        table: Bindings,
        banner: Option<Banner>,
        own: &[(Action, &str)],
    ) -> Footer {
        let shared = [(Action::Help, "help"), (Action::Back, "back")];
        self.footer(table, banner, &[own, &shared].concat())
    }

    /// Returns a footer that reminds the player of these actions, each with a word for it.
    pub(super) fn footer(
        &self,
        table: Bindings,
        banner: Option<Banner>,
        words: &[(Action, &str)],
    ) -> Footer {
        if let Some(question) = self.question {
            return question.clone();
        }
        Footer {
            note: self.note.map(String::from),
            banner,
            keys: self.keymap.reminders(table, words),
            keys_in_banner: false,
        }
    }

    /// Returns the name of the key for `action`, which `--keys` may have changed.
    pub(super) fn key_for(&self, table: Bindings, action: Action) -> String {
        self.keymap.reminders(table, &[(action, "")]).concat()
    }

    /// Draws the title bar and the footer of a page that takes at most `largest`. `draw_body` gets
    /// the room between them.
    pub(super) fn frame(
        &self,
        canvas: &mut Canvas,
        largest: Size,
        TitleBar { title, status }: TitleBar<'_>,
        footer: &Footer,
        draw_body: impl FnOnce(&mut Canvas, Rect),
    ) {
        const FOOTER_ROWS: u16 = 2;
        let area = canvas.area().centered(
            Constraint::Max(largest.width),
            Constraint::Max(largest.height),
        );
        let bar = Rect { height: 1, ..area };
        let mut text = format!(" {title}   {status}");
        // The status changes as the player goes on, so it tells more than the title.
        for shorter in [status, title] {
            if text.len() > bar.width.into() && !shorter.is_empty() {
                text = format!(" {shorter}");
            }
        }
        canvas.fill_rows(bar, self.look.palette.accent);
        canvas.line(bar, &text, self.look.palette.accent);

        let body = Rect {
            y: bar.bottom(),
            height: area.height - bar.height - FOOTER_ROWS,
            ..area
        };
        draw_body(canvas, body.inner(Margin::new(1, 0)));
        footer.draw(
            canvas,
            Rect {
                y: body.bottom(),
                height: FOOTER_ROWS,
                ..area
            },
            0,
        );
    }
}
