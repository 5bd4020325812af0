//! Positions in which the player went wrong, asked again. It stores nothing: the positions come
//! from reviews of the recent games, made anew.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use ratatui_core::layout::Rect;
use ratatui_core::style::Style;
use twenty48_app::{View, counted};
use twenty48_core::Direction::{self, Up};
use twenty48_core::{Board, Game};
use twenty48_solver::{Analysis, Effort, Mistake, Reason};

use super::page::{BACK, Context, EVERYWHERE, FOR_BOARDS, MOVES, Page, Response, ZOOM};
use crate::coach::{Recent, Study, is_as_good};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{Canvas, Comparison, bold, lone_board, take_rows};

const POSITIONS: usize = 10;
/// The first position is the worst that has been found after this long.
const PATIENCE: Duration = Duration::from_millis(500);
/// A missed position comes back after this many others.
const GAP: usize = 2;

pub(super) const DRILL_KEYS: Bindings = &[
    &[
        MOVES,
        Binding(&[(Key::Enter, Next)], "the next position"),
        ZOOM,
    ],
    BACK,
    EVERYWHERE,
];

pub(super) struct DrillPage {
    study: Study,
    opened: Instant,
    /// The boards that have been asked, as they were played.
    asked: Vec<Board>,
    /// Each with the number of answers after which it is due.
    missed: VecDeque<(usize, Card)>,
    shown: Option<(Card, Option<Direction>)>,
    answers: usize,
    right_at_once: usize,
    zoom: usize,
}

#[derive(Clone)]
struct Card {
    mistake: Mistake,
    analysis: Analysis,
    /// From 1 to 7: 4 mirrors it, and the rest are quarter turns.
    symmetry: usize,
    is_repeat: bool,
}

impl Card {
    fn board(&self) -> Board {
        let Mistake { board, .. } = self.mistake;
        let mirror = |image: Board, (row, col)| {
            image.with_rank(row, board.size() - 1 - col, board.rank(row, col))
        };
        let board = if self.symmetry >= 4 {
            board.cells().fold(board, mirror)
        } else {
            board
        };
        (0..self.symmetry % 4).fold(board, |board, _| board.rotate())
    }

    /// What a move of the game is on the board shown.
    fn turned(&self, direction: Direction) -> Direction {
        let quarters = if self.symmetry >= 4 {
            4 - direction as usize
        } else {
            direction as usize
        };
        Direction::ALL[(quarters + self.symmetry) % 4]
    }

    fn is_right(&self, answer: Direction) -> bool {
        let Mistake { played, better, .. } = self.mistake;
        let is_good = |way| way == better || (way != played && is_as_good(&self.analysis, way));
        Direction::ALL
            .into_iter()
            .any(|way| self.turned(way) == answer && is_good(way))
    }

    /// A right answer is held against the game's move, and a wrong one against the better move.
    fn comparison(&self, answer: Direction) -> Comparison {
        let (played, best) = match self.is_right(answer) {
            true => (self.turned(self.mistake.played), answer),
            false => (answer, self.turned(self.mistake.better)),
        };
        Comparison {
            board: self.board(),
            played,
            best,
            risks: self
                .analysis
                .risks()
                .map(|(way, risk)| (self.turned(way), risk))
                .collect(),
            is_rough: false,
            reason: Some(Reason::of(&self.board(), played, best)),
            is_wrong: true,
            labels: if best == answer {
                ["In your game", "Your answer"]
            } else {
                ["Your answer", "Better"]
            },
        }
    }
}

impl DrillPage {
    pub(super) fn new(
        first: Option<Game>,
        Context {
            view, waker, now, ..
        }: &Context<'_>,
    ) -> Self {
        let (recent, first) = (
            Recent::of(view),
            first.filter(|game| !game.history().is_empty()),
        );
        Self {
            // Effort makes no difference to which moves of people are mistakes.
            study: Study::start(waker, Effort::Quick, view.level, move || {
                recent.to_study(first)
            }),
            opened: *now,
            asked: Vec::new(),
            missed: VecDeque::new(),
            shown: None,
            answers: 0,
            right_at_once: 0,
            zoom: 0,
        }
    }

    /// The costliest that has not been asked. One of the habit counts double.
    fn fresh(&self) -> Option<Card> {
        let habit = self.study.habit().map(|habit| habit.cause);
        let weight = |it: &Mistake| {
            it.added_risk()
                * if Some(it.reason.cause()) == habit {
                    2.0
                } else {
                    1.0
                }
        };
        let lessons = self
            .study
            .games
            .iter()
            .flat_map(|game| game.review.lessons.iter().map(move |it| (game, it)));
        let unasked = lessons
            .filter(|(_, it)| self.asked.len() < POSITIONS && !self.asked.contains(&it.board));
        let (game, mistake) = unasked.max_by(|a, b| weight(a.1).total_cmp(&weight(b.1)))?;
        let analysis = game.verdicts[mistake.number - 1].as_ref()?.analysis.clone();
        Some(Card {
            mistake: mistake.clone(),
            analysis,
            symmetry: 0,
            is_repeat: false,
        })
    }

    fn serve(&mut self) {
        let is_due = self
            .missed
            .front()
            .is_some_and(|&(due, _)| due <= self.answers);
        let fresh = self
            .fresh()
            .filter(|_| !is_due)
            .inspect(|card| self.asked.push(card.mistake.board));
        let card = fresh.or_else(|| Some(self.missed.pop_front()?.1));
        self.shown = card.map(|card| {
            // Never as it was played, nor as it was last asked.
            let others: Vec<usize> = (1..8).filter(|&it| it != card.symmetry).collect();
            let symmetry = others[RandomState::new().hash_one(()) as usize % others.len()];
            (Card { symmetry, ..card }, None)
        });
        self.zoom = 0;
    }

    fn answer(&mut self, card: Card, direction: Direction) -> Response {
        if !card.board().legal_moves().any(|legal| legal == direction) {
            return Response::Note(format!("Nothing can move {direction}"));
        }
        self.answers += 1;
        match card.is_right(direction) {
            true => self.right_at_once += usize::from(!card.is_repeat),
            false => self.missed.push_back((
                self.answers + GAP,
                Card {
                    is_repeat: true,
                    ..card.clone()
                },
            )),
        }
        self.shown = Some((card, Some(direction)));
        Response::Redraw
    }

    /// What the page says while it has no position.
    fn message(&self) -> String {
        let habit = self
            .study
            .habit()
            .map(|it| format!("\n\n{it} {}", it.cause.advice()));
        match (self.asked.len(), &self.study.games[..]) {
            (..POSITIONS, _) if !self.study.is_done => "Looking through your games...".into(),
            (0, []) => "No games to learn from yet. Play a game to its end, then come back: the drill asks you the positions in which you went wrong.".into(),
            (0, _) => "No mistakes in your recent games. Play on, then come back.".into(),
            (asked, _) => format!(
                "Drill over: {} of {asked} right at the first try, and {} in all.{}",
                self.right_at_once,
                counted(self.answers as u64, "answer"),
                habit.unwrap_or_default()
            ),
        }
    }

    fn draw_body(&self, canvas: &mut Canvas, mut area: Rect, Context { look, .. }: &Context<'_>) {
        let gap = u16::from(area.height > 14);
        take_rows(&mut area, gap);
        match &self.shown {
            None => {
                let rows = area.height / 4;
                take_rows(&mut area, rows);
                self.message()
                    .lines()
                    .for_each(|line| canvas.paragraph(&mut area, line, bold()));
            }
            Some((card, None)) => {
                let question = if card.is_repeat {
                    "Once more: which move?"
                } else {
                    "Which move is best?"
                };
                lone_board(canvas, area, look, card.board(), question);
            }
            Some((card, Some(answer))) => {
                let (verdict, style) = match card.is_right(*answer) {
                    true => (" Correct. ", look.palette.good),
                    false => (" Missed. This one will come back. ", look.palette.alarm),
                };
                canvas.centered(take_rows(&mut area, 1 + gap), verdict, style);
                let comparison = card.comparison(*answer);
                comparison.draw(canvas, &mut area, look, self.zoom);
                take_rows(&mut area, gap);
                let advice = comparison
                    .reason
                    .map_or("", |reason| reason.cause().advice());
                canvas.paragraph(&mut area, advice, Style::new());
            }
        }
    }
}

impl Page for DrillPage {
    fn bindings(&self) -> Bindings {
        DRILL_KEYS
    }

    fn act(&mut self, action: Action, _: &Context<'_>) -> Response {
        match (action, &self.shown) {
            (Move(direction), Some((card, None))) => return self.answer(card.clone(), direction),
            (Next, Some((_, Some(_)))) => self.serve(),
            (Zoom, _) => self.zoom += 1,
            (Back, _) => return Response::Back,
            _ => {}
        }
        Response::Redraw
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.study.due(context.now)
    }

    fn tick(&mut self, context: &Context<'_>) -> Response {
        self.study.take_in();
        if self.shown.is_none() && (self.study.is_done || context.now >= self.opened + PATIENCE) {
            self.serve();
        }
        Response::Redraw
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let own: &[_] = match self.shown {
            Some((_, None)) => &[(Move(Up), "answer")],
            Some(_) => &[(Next, "next"), (Zoom, "zoom")],
            None => &[],
        };
        let footer = context.footer(
            DRILL_KEYS,
            None,
            &[own, &[(Help, "help"), (Back, "back")]].concat(),
        );
        let status = match self.asked.len() {
            0 => String::new(),
            asked => format!(
                "Position {asked} of up to {POSITIONS}. {} right at the first try.",
                self.right_at_once
            ),
        };
        let draw = |canvas: &mut Canvas, area| self.draw_body(canvas, area, context);
        context.frame(canvas, FOR_BOARDS, ["Drill", &status], &footer, draw);
    }

    fn about(&self, _: &View<'_>) -> [String; 3] {
        [
            "How to drill",
            "These are positions in which you went wrong in recent games, turned or mirrored. Answer with a move. Any move as good as the best is correct, and a missed position comes back.",
            "The costliest come first, and those that show your habit. A drill stores nothing.",
        ]
        .map(String::from)
    }
}
