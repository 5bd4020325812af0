//! Shows a challenge: the player goes on from a crowded board until a large tile is made.

use std::time::Instant;

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::View;
use twenty48_app::coach::{Ask, Challenge, Exercise, Lesson, Tutor, phrases};
use twenty48_core::Direction::Up;

use super::consultation::Consultation;
use super::hint::hint_banner;
use super::keys::{AGAIN, BACK, EVERYWHERE, HINT, MOVES};
use super::page::{
    About, Context, NextPage, Page, Response, TitleBar, WIDE_PAGE, earlier, lesson_after,
};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Banner, Canvas, FRAME, Footer, Scene, take_rows};

/// The task is written above the board only in a window with this many rows for both.
const LEAST_ROWS_FOR_TASK: u16 = 12;

pub(super) const CHALLENGE_KEYS: Bindings = &[
    &[
        MOVES,
        HINT,
        AGAIN,
        Binding::new(&[(Key::Char('v'), Review)], "review this try"),
        Binding::new(&[(Key::Enter, Next)], "go on, once the try is over"),
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct ChallengePage {
    lesson: Lesson,
    consultation: Consultation,
    scene: Scene,
    wants_hint: bool,
}

impl ChallengePage {
    pub(super) fn new(tutor: Tutor, lesson: Lesson, context: &Context<'_>) -> Self {
        let mut consultation = Consultation::new(tutor);
        consultation.ask_now(Ask::Learn(Some(lesson)), context);
        Self {
            lesson,
            consultation,
            scene: Scene::default(),
            wants_hint: false,
        }
    }

    fn challenge(&self) -> &Challenge {
        match self.consultation.tutor().exercise() {
            Some(Exercise::Challenge(challenge)) => challenge,
            _ => unreachable!("no request of this page closes its challenge"),
        }
    }

    /// Carries out a request that changes the board.
    fn change_board(&mut self, ask: Ask, context: &Context<'_>) -> Response {
        let response = self.consultation.ask_now(ask, context);
        context.animate(&mut self.scene, self.consultation.tutor());
        response
    }

    fn footer(&self, context: &Context<'_>) -> Footer {
        let footer = |banner: Option<Banner>, own: &[(Action, &str)]| {
            context.page_footer(CHALLENGE_KEYS, banner, own)
        };
        let Some(ending) = phrases::challenge_ending(self.challenge()) else {
            let hint = (self.wants_hint).then(|| hint_banner(&self.consultation, context.look));
            let keys = [(Move(Up), "move"), (Hint, "hint"), (Restart, "start again")];
            return footer(hint, &keys);
        };
        let is_passed = self.challenge().is_passed() == Some(true);
        let next = match self.lesson.next() {
            _ if !is_passed => "see where it went wrong",
            Some(_) => "next lesson",
            None => "all lessons",
        };
        let banner = context.result_banner(is_passed, &ending);
        footer(Some(banner), &[(Next, next), (Restart, "start again")])
    }

    fn draw_body(&mut self, canvas: &mut Canvas, mut area: Rect, context: &Context<'_>) {
        if area.height >= LEAST_ROWS_FOR_TASK {
            let gap = u16::from(area.height > 22);
            take_rows(&mut area, gap);
            canvas.narrow_paragraph(&mut area, self.lesson.text(), Style::new());
        }
        let board = *self.challenge().game.board();
        (self.scene).draw_board(canvas, area, &board, context.look, context.now);
    }
}

impl Page for ChallengePage {
    fn bindings(&self) -> Bindings {
        CHALLENGE_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        self.scene.animation = None;
        self.wants_hint = action == Hint || (self.wants_hint && action == Theme);
        let Challenge { game, .. } = self.challenge();
        match (action, self.challenge().is_passed()) {
            // As in the real game, a blocked move needs no remark.
            (Move(direction), None) if game.board().legal_moves().any(|it| it == direction) => {
                self.change_board(Ask::Move(direction), context)
            }
            (Hint, None) => {
                self.consultation.ask(Ask::Hint, context);
                Response::Redraw
            }
            (Restart, _) => self.change_board(Ask::PractiseAgain, context),
            (Next, Some(true)) => lesson_after(self.lesson),
            (Review, _) if game.history().is_empty() => Response::nothing_to_review(),
            (Review, _) | (Next, Some(false)) => Response::Open(NextPage::Coach(
                self.consultation.tutor().clone().into(),
                Ask::Review,
            )),
            (Back, _) => Response::Back,
            _ => Response::Redraw,
        }
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        let frame = self.scene.animation.as_ref().map(|_| context.now + FRAME);
        earlier(frame, self.consultation.due(context.now))
    }

    fn tick(&mut self, _: &Context<'_>) -> Response {
        self.consultation.poll();
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let footer = self.footer(context);
        let bar = TitleBar {
            title: &phrases::lesson_heading(self.lesson),
            status: &format!("Moves {}", self.challenge().game.history().len()),
        };
        context.frame(canvas, WIDE_PAGE, bar, &footer, |canvas, area| {
            self.draw_body(canvas, area, context)
        });
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "How to play a challenge",
            introduction: self.lesson.text().into(),
            notes:
                "A challenge has no undo. It does not change your game, and counts in no scores."
                    .into(),
        }
    }
}
