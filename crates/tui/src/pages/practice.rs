//! A practice: the player goes on from one position toward a goal, and every move is judged.

use std::collections::VecDeque;
use std::time::Instant;

use ratatui_core::layout::{Constraint, Rect};
use twenty48_app::coach::{CoachPosition, Ending, Practice, fresh_seed, words};
use twenty48_app::{Format, View};
use twenty48_core::Direction::{self, Up};
use twenty48_solver::Assessment;

use super::hint::hint_banner;
use super::keys::{BACK, EVERYWHERE, HINT, MOVES, UNDO};
use super::page::{About, Context, Page, Response, TitleBar, WIDE_PAGE, earlier};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::slow::Slow;
use crate::widgets::{
    ANIMATION, Banner, Canvas, Comparison, FRAME, Footer, Scene, bar, bold, take_rows,
};

/// The goal and the progress each get a row only if that leaves the board this many rows.
const LEAST_BOARD_ROWS: u16 = 4;

pub(super) const PRACTICE_KEYS: Bindings = &[
    &[
        MOVES,
        UNDO,
        HINT,
        Binding::new(
            &[(Key::Char('r'), Restart)],
            "start again, with other new tiles",
        ),
        Binding::new(&[(Key::Enter, Next)], "go on, or to the next mistake"),
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct PracticePage {
    practice: Practice,
    /// The positions that are still to come.
    later: VecDeque<CoachPosition>,
    scene: Scene,
    /// The assessment of the board in play, which the next move has to wait for.
    assessment: Slow<Option<Assessment>>,
    /// Moves that were typed while it was being worked out.
    waiting: VecDeque<Direction>,
    /// Whether a wrong move is being explained. No move is played until the player goes on.
    is_explaining: bool,
    wants_hint: bool,
}

impl PracticePage {
    /// `None` if no game can start from the first of `positions`.
    pub(super) fn new(positions: Vec<CoachPosition>, context: &Context<'_>) -> Option<Self> {
        let mut later = VecDeque::from(positions);
        let practice = Practice::new(later.pop_front()?, fresh_seed()).ok()?;
        Some(Self {
            assessment: context.assess(practice.position()),
            practice,
            later,
            scene: Scene::default(),
            waiting: VecDeque::new(),
            is_explaining: false,
            wants_hint: false,
        })
    }

    /// Starts afresh from `start`. The positions that are still to come stay as they are.
    fn begin(&mut self, start: CoachPosition, context: &Context<'_>) -> Response {
        let positions = std::iter::once(start)
            .chain(self.later.iter().cloned())
            .collect();
        match Self::new(positions, context) {
            Some(page) => *self = page,
            None => {
                return Response::Note("That board's tiles are too large for a practice".into());
            }
        }
        Response::Redraw
    }

    fn current_assessment(&self) -> Option<&Assessment> {
        self.assessment.get()?.as_ref()
    }

    /// Plays the first of the waiting moves that is not blocked, once its board has been assessed.
    fn play_waiting(&mut self, context: &Context<'_>) {
        let Some(assessment) = self.current_assessment().cloned() else {
            return;
        };
        while let Some(direction) = self.waiting.pop_front() {
            let Some(answer) = self.practice.play(direction, &assessment) else {
                continue;
            };
            self.is_explaining = !answer.is_correct();
            if self.is_explaining {
                self.waiting.clear();
            }
            return self.board_changed(context);
        }
    }

    fn board_changed(&mut self, context: &Context<'_>) {
        let animation = (context.look.animate && !self.is_explaining).then_some(ANIMATION);
        self.scene
            .observe(&self.practice.view(), context.now, animation);
        self.assessment = context.assess(self.practice.position());
    }

    fn undo(&mut self, context: &Context<'_>) -> Response {
        if !self.practice.undo() {
            return Response::Note("Nothing to undo".into());
        }
        self.waiting.clear();
        self.is_explaining = false;
        self.board_changed(context);
        Response::Redraw
    }

    fn go_on(&mut self, context: &Context<'_>) -> Response {
        if self.is_explaining && self.practice.ending().is_none() {
            self.is_explaining = false;
            return Response::Redraw;
        }
        match self.later.pop_front() {
            Some(start) => self.begin(start, context),
            None => Response::Note("There is no other mistake to practise".into()),
        }
    }

    fn footer(&self, context: &Context<'_>) -> Footer {
        let palette = &context.look.palette;
        let footer = |banner: Option<Banner>, own: &[(Action, &str)]| {
            context.footer(
                PRACTICE_KEYS,
                banner,
                &[own, &[(Help, "help"), (Back, "back")]].concat(),
            )
        };
        let next: &[(Action, &str)] = if self.later.is_empty() {
            &[]
        } else {
            &[(Next, "next board")]
        };
        if let Some(sentence) = words::practice_ending(&self.practice) {
            let is_passed = self.practice.ending() == Some(Ending::Passed);
            let (style, short) = if is_passed {
                (palette.good, "Passed")
            } else {
                (palette.alarm, "Not passed")
            };
            let banner = Banner::new(style, &[&sentence, short]);
            return footer(Some(banner), &[&[(Restart, "start again")], next].concat());
        }
        if self.is_explaining {
            return footer(
                None,
                &[
                    (Next, "go on"),
                    (Undo, "take it back"),
                    (Restart, "start again"),
                ],
            );
        }
        let playing = [
            &[
                (Move(Up), "move"),
                (Hint, "hint"),
                (Undo, "undo"),
                (Restart, "start again"),
            ],
            next,
        ]
        .concat();
        if self.wants_hint {
            return footer(
                Some(hint_banner(self.current_assessment(), context.look)),
                &playing,
            );
        }
        let banner = match self.practice.last_answer() {
            Some(answer) if answer.is_correct() => {
                let verdict = words::verdict(answer);
                let long = format!("{verdict} {}", words::explanation(answer, Format::Text));
                Banner::new(palette.good, &[&long, &verdict])
            }
            _ => Banner::new(bold(), &["Which move is best?"]),
        };
        footer(Some(banner), &playing)
    }

    fn draw_body(&mut self, canvas: &mut Canvas, mut area: Rect, context: &Context<'_>) {
        if let Some(answer) = self.practice.last_answer().filter(|_| self.is_explaining) {
            return Comparison::of_answer(answer, words::verdict(answer)).draw(
                canvas,
                area,
                context.look,
                0,
            );
        }
        if area.height >= LEAST_BOARD_ROWS + 2 {
            let gap = u16::from(area.height > 22);
            take_rows(&mut area, gap);
            canvas.paragraph(
                &mut take_rows(&mut area, 1),
                &words::practice_goal(),
                bold(),
            );
            let row = take_rows(&mut area, 1)
                .centered_horizontally(Constraint::Max(Practice::MOVES as u16));
            let progress = self.practice.moves() as f64 / Practice::MOVES as f64;
            bar(
                canvas,
                row,
                progress,
                context.look,
                context.look.palette.graph,
            );
            take_rows(&mut area, gap);
        }
        self.scene.draw_board(
            canvas,
            area,
            self.practice.view().position.board(),
            context.look,
            context.now,
        );
    }
}

impl Page for PracticePage {
    fn bindings(&self) -> Bindings {
        PRACTICE_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        self.scene.animation = None;
        self.wants_hint = action == Hint || (self.wants_hint && action == Theme);
        match action {
            Move(direction) if !self.is_explaining => {
                self.waiting.push_back(direction);
                self.play_waiting(context);
                Response::Redraw
            }
            Undo => self.undo(context),
            Restart => self.begin(self.practice.start().clone(), context),
            Next => self.go_on(context),
            Back => Response::Back,
            _ => Response::Redraw,
        }
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        let frame = self.scene.animation.as_ref().map(|_| context.now + FRAME);
        earlier(frame, self.assessment.due(context.now))
    }

    fn tick(&mut self, context: &Context<'_>) -> Response {
        self.assessment.poll();
        self.play_waiting(context);
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let footer = self.footer(context);
        let bar = TitleBar {
            title: &format!("Practice from move {}", self.practice.start().number),
            status: &words::practice_progress(&self.practice),
        };
        context.frame(canvas, WIDE_PAGE, bar, &footer, |canvas, area| {
            self.draw_body(canvas, area, context)
        });
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "How to practise",
            introduction: format!(
                "You play again from a board of your game, with other new tiles. {} A wrong move is \
                 explained at once, and still counts if you take it back.",
                words::practice_goal()
            ),
            notes: "A practice does not change your game, and counts in no scores.".into(),
        }
    }
}
