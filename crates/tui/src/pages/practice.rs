//! Shows a practice: the player goes on from one position toward a goal, and every move is judged.

use std::collections::VecDeque;
use std::time::Instant;

use ratatui_core::layout::{Constraint, Rect};
use twenty48_app::coach::{Ask, Ending, Exercise, Practice, Reply, Tutor, words};
use twenty48_app::{Format, View};
use twenty48_core::Direction::{self, Up};

use super::consultation::Consultation;
use super::hint::hint_banner;
use super::keys::{AGAIN, BACK, EVERYWHERE, HINT, MOVES, UNDO, ZOOM};
use super::page::{About, Context, Page, Response, TitleBar, WIDE_PAGE, earlier};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Banner, Canvas, Comparison, FRAME, Footer, Scene, bar, bold, take_rows};

/// The goal and the progress each get a row only if that leaves the board this many rows.
const LEAST_BOARD_ROWS: u16 = 4;

pub(super) const PRACTICE_KEYS: Bindings = &[
    &[
        MOVES,
        UNDO,
        HINT,
        AGAIN,
        Binding::new(&[(Key::Enter, Next)], "go on, after a mistake or the end"),
        ZOOM,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct PracticePage {
    /// The coach is asked for a hint on every new board. That assesses the board while the player
    /// thinks, so that their move can be judged at once.
    consultation: Consultation,
    /// Whether the practice began from a question, whose page lies below this one.
    is_from_question: bool,
    scene: Scene,
    /// The moves that were typed while the board was being assessed.
    waiting: VecDeque<Direction>,
    /// Whether a wrong move is being explained. No move is played until the player goes on.
    is_explaining: bool,
    wants_hint: bool,
    /// How often the player has asked for the next view of an explanation's boards.
    zoom: usize,
}

impl PracticePage {
    /// Starts the practice that `opening` asks for. The error says why there can be none.
    pub(super) fn new(tutor: Tutor, opening: Ask, context: &Context<'_>) -> Result<Self, String> {
        let mut consultation = Consultation::new(tutor);
        consultation.ask_now(opening, context);
        if let Some(reason) = consultation.refusal() {
            return Err(reason);
        }
        consultation.ask(Ask::Hint, context);
        Ok(Self {
            consultation,
            is_from_question: opening == Ask::PractiseAgain,
            scene: Scene::default(),
            waiting: VecDeque::new(),
            is_explaining: false,
            wants_hint: false,
            zoom: 0,
        })
    }

    fn practice(&self) -> &Practice {
        match self.consultation.tutor().exercise() {
            Some(Exercise::Practice { practice, .. }) => practice,
            _ => unreachable!("no request of this page closes its practice"),
        }
    }

    /// Carries out a request that changes the board, and starts to assess the new one.
    fn change_board(&mut self, ask: Ask, context: &Context<'_>) -> Response {
        let response = self.consultation.ask_now(ask, context);
        if self.consultation.refusal().is_none() {
            let is_played = matches!(self.consultation.reply(), Some(Reply::Played));
            let answer = self.practice().last_answer().filter(|_| is_played);
            self.is_explaining = answer.is_some_and(|answer| !answer.is_correct());
            self.zoom = 0;
            context.animate(&mut self.scene, self.consultation.tutor());
        }
        if self.is_explaining || !matches!(ask, Ask::Move(_)) {
            self.waiting.clear();
            self.scene.animation = None;
        }
        if self.practice().ending().is_none() {
            self.consultation.ask(Ask::Hint, context);
        }
        response
    }

    /// Plays the first of the waiting moves that is not blocked, once its board has been assessed.
    fn play_waiting(&mut self, context: &Context<'_>) {
        if self.consultation.is_busy() || self.practice().ending().is_some() {
            return;
        }
        let board = self.practice().position().board;
        while let Some(direction) = self.waiting.pop_front() {
            if board.legal_moves().any(|legal| legal == direction) {
                self.change_board(Ask::Move(direction), context);
                return;
            }
        }
    }

    /// Handles Enter. During an attempt, Enter only closes an explanation. After the attempt, it
    /// goes back to the question or on to the next mistake.
    fn go_on(&mut self, context: &Context<'_>) -> Response {
        if self.practice().ending().is_none() {
            self.is_explaining = false;
            return Response::Redraw;
        }
        if self.is_from_question {
            return Response::Back;
        }
        self.change_board(Ask::Next, context)
    }

    fn footer(&self, context: &Context<'_>) -> Footer {
        let footer = |banner: Option<Banner>, own: &[(Action, &str)]| {
            context.page_footer(PRACTICE_KEYS, banner, own)
        };
        let practice = self.practice();
        let again = (Restart, "start again");
        if let Some(sentence) = words::practice_ending(practice) {
            let is_passed = practice.ending() == Some(Ending::Passed);
            let banner = context.result_banner(is_passed, &sentence);
            if self.is_from_question {
                return footer(Some(banner), &[again]);
            }
            return footer(Some(banner), &[again, (Next, "next mistake")]);
        }
        if self.is_explaining {
            return footer(None, &[(Next, "go on"), (Undo, "take it back"), again]);
        }
        let banner = match practice.last_answer() {
            _ if self.wants_hint => hint_banner(&self.consultation, context.look),
            Some(answer) if answer.is_correct() => {
                let verdict = words::verdict(answer);
                let long = format!("{verdict} {}", words::explanation(answer, Format::Text));
                Banner::new(context.look.palette.good, &[&long, &verdict])
            }
            _ => Banner::new(bold(), &["Which move is best?"]),
        };
        let keys = [(Move(Up), "move"), (Hint, "hint"), (Undo, "undo"), again];
        footer(Some(banner), &keys)
    }

    fn draw_body(&mut self, canvas: &mut Canvas, mut area: Rect, context: &Context<'_>) {
        let look = context.look;
        if let Some(answer) = self.practice().last_answer().filter(|_| self.is_explaining) {
            let comparison = Comparison::of_answer(answer, words::verdict(answer));
            return comparison.draw(canvas, area, look, self.zoom);
        }
        if area.height >= LEAST_BOARD_ROWS + 2 {
            let gap = u16::from(area.height > 22);
            take_rows(&mut area, gap);
            let mut goal_row = take_rows(&mut area, 1);
            canvas.paragraph(&mut goal_row, &words::practice_goal(), bold());
            let row = take_rows(&mut area, 1)
                .centered_horizontally(Constraint::Max(Practice::MOVES as u16));
            let progress = self.practice().moves() as f64 / Practice::MOVES as f64;
            bar(canvas, row, progress, look, look.palette.graph);
            take_rows(&mut area, gap);
        }
        let board = self.practice().position().board;
        (self.scene).draw_board(canvas, area, &board, look, context.now);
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
            }
            Undo => return self.change_board(Ask::Undo, context),
            Restart => return self.change_board(Ask::PractiseAgain, context),
            Next => return self.go_on(context),
            Zoom => self.zoom += 1,
            Back => return Response::Back,
            _ => {}
        }
        Response::Redraw
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        let frame = self.scene.animation.as_ref().map(|_| context.now + FRAME);
        earlier(frame, self.consultation.due(context.now))
    }

    fn tick(&mut self, context: &Context<'_>) -> Response {
        self.consultation.poll();
        self.play_waiting(context);
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let footer = self.footer(context);
        let title = if self.is_from_question {
            "Practice".into()
        } else {
            format!("Practice from move {}", self.practice().start().number)
        };
        let bar = TitleBar {
            title: &title,
            status: &words::practice_progress(self.practice()),
        };
        context.frame(canvas, WIDE_PAGE, bar, &footer, |canvas, area| {
            self.draw_body(canvas, area, context)
        });
    }

    fn about(&self, _: &View<'_>) -> About {
        About {
            title: "How to practise",
            introduction: format!(
                "You play on from one board, with fresh new tiles. {} A wrong move is explained \
                 at once, and still counts if you take it back.",
                words::practice_goal()
            ),
            notes: "A practice does not change your game, and counts in no scores.".into(),
        }
    }
}
