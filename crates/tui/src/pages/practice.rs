//! Playing on from a board of the review, toward a goal and with each move rated. It has a session
//! of its own in memory, so it can neither touch the game nor leave a file.

use std::time::Instant;

use ratatui_core::style::Style;
use twenty48_app::{Command, Event, Session, View, counted, percent};
use twenty48_core::Direction::{self, Up};
use twenty48_core::{Board, Game};
use twenty48_solver::Level;

use super::page::{Context, EVERYWHERE, HINT, MOVES, Page, Response, UNDO, hint};
use crate::coach::{Opinion, is_as_good};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::widgets::{ANIMATION, Banner, Canvas, FRAME, Scene};

/// The moves to get through.
const GOAL: usize = 30;
/// A risk below this is safety, once so many moves have shown that it is no accident.
const SAFETY: (f64, usize) = (0.05, 10);

pub(super) const PRACTICE: Bindings = &[
    &[
        MOVES,
        UNDO,
        HINT,
        Binding(&[(Key::Char('r'), Restart)], "try again, with other tiles"),
        Binding(&[(Key::Enter, Next)], "on to the next mistake"),
        Binding(&[(Key::Esc, Back)], "back to the review"),
    ],
    EVERYWHERE,
];

pub(super) struct PracticePage {
    /// This one first.
    starts: Vec<Board>,
    level: Level,
    session: Session,
    scene: Scene,
    /// On the board before each move, and last on the board shown.
    opinions: Vec<Opinion>,
    wants_hint: bool,
}

/// What is known of a move that was played.
struct Rating {
    played: Direction,
    risk: f64,
    /// With its risk, if it was clearly better.
    better: Option<(Direction, f64)>,
}

impl PracticePage {
    /// `None` if no game can start from the first of `starts`.
    pub(super) fn new(starts: Vec<Board>, level: Level, context: &Context<'_>) -> Option<Self> {
        let session = Session::new(Game::from_board(*starts.first()?, 0).ok()?);
        let mut scene = Scene::default();
        scene.caption = Some(format!("Practice: {GOAL} moves, or safety"));
        let mut page = Self {
            starts,
            level,
            session,
            scene,
            opinions: Vec::new(),
            wants_hint: false,
        };
        page.begin(context);
        Some(page)
    }

    fn begin(&mut self, context: &Context<'_>) {
        self.opinions.clear();
        self.session.step(Command::Return);
        self.step(Command::Practise(self.starts[0]), context);
    }

    fn step(&mut self, command: Command, context: &Context<'_>) {
        self.session.step(command);
        let (view, level) = (self.session.view(), self.level);
        self.scene.observe(
            &view,
            context.now,
            context.look.animate.then_some(ANIMATION),
        );
        self.opinions.truncate(view.position.moves() + 1);
        if self.opinions.len() == view.position.moves() {
            let board = *view.position.board();
            self.opinions.push(Opinion::ask(
                context.waker,
                board,
                context.view.effort,
                move || level,
            ));
        }
    }

    /// Of each move so far, once it has come.
    fn ratings(&mut self) -> Vec<Option<Rating>> {
        let rate = |(opinion, &played): (&mut Opinion, &Direction)| {
            let analysis = opinion.analysis()?;
            let better = analysis
                .risks()
                .next()
                .filter(|_| !is_as_good(analysis, played));
            Some(Rating {
                played,
                risk: analysis.risk(played)?,
                better,
            })
        };
        self.opinions
            .iter_mut()
            .zip(self.session.view().game.history())
            .map(rate)
            .collect()
    }

    /// Whether the goal was reached, and how the practice ended, once it has.
    fn ending(&mut self) -> Option<(bool, String)> {
        let ratings = self.ratings();
        let moves = counted(ratings.len() as u64, "move");
        let is_safe = ratings
            .last()?
            .as_ref()
            .is_some_and(|last| last.risk < SAFETY.0);
        if self.session.view().game.board().is_over() {
            Some((false, format!("Lost after {moves}.")))
        } else if is_safe && ratings.len() >= SAFETY.1 {
            Some((true, format!("Done: safe after {moves}.")))
        } else {
            (ratings.len() >= GOAL).then(|| (true, format!("Done: you got through {moves}.")))
        }
    }

    fn banner(&mut self, Context { look, .. }: &Context<'_>) -> Banner {
        let (ratings, palette) = (self.ratings(), &look.palette);
        if let Some((is_reached, ending)) = self.ending() {
            let good = ratings
                .iter()
                .flatten()
                .filter(|it| it.better.is_none())
                .count();
            let long = match (&ratings[..], ratings.iter().all(Option::is_some)) {
                ([.., Some(last)], true) if is_reached => {
                    format!(
                        "{ending} {good} matched the best. Risk now {}.",
                        percent(last.risk)
                    )
                }
                (_, true) => format!("{ending} {good} matched the best."),
                _ => ending.clone(),
            };
            return Banner::new(
                if is_reached {
                    palette.good
                } else {
                    palette.alarm
                },
                &[&long, &ending],
            );
        }
        match ratings.last() {
            _ if self.wants_hint => {
                hint(self.opinions.last_mut().and_then(Opinion::analysis), look)
            }
            None => {
                let long = format!(
                    "Goal: get through {GOAL} moves, or back to a risk under {:.0}%",
                    100.0 * SAFETY.0
                );
                Banner::new(
                    palette.accent,
                    &[&long, &format!("Goal: last {GOAL} moves")],
                )
            }
            Some(None) => Banner::new(Style::new(), &["Rating..."]),
            Some(Some(Rating {
                played,
                risk,
                better,
            })) => {
                let own = format!("Sliding {played} risked {}", percent(*risk));
                let (style, more) = match better {
                    Some((way, least)) => {
                        (palette.alarm, format!("; {way} only {}", percent(*least)))
                    }
                    None => (palette.good, ": as good as any".into()),
                };
                Banner::new(style, &[&format!("{own}{more}"), &own, &percent(*risk)])
            }
        }
    }
}

impl Page for PracticePage {
    fn bindings(&self) -> Bindings {
        PRACTICE
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        self.scene.animation = None;
        self.wants_hint = action == Hint || (self.wants_hint && action == Theme);
        match action {
            Move(direction) if self.ending().is_none() => {
                self.step(Command::Move(direction), context)
            }
            Undo => self.step(Command::Undo, context),
            Restart => self.begin(context),
            Next if self.starts.len() == 1 => {
                return Response::Note("This game has no other mistake".into());
            }
            Next => {
                self.starts.rotate_left(1);
                self.begin(context);
            }
            Back => return Response::Back,
            _ => {}
        }
        match self.session.view().event {
            Event::BadBoard(_) => Response::Back,
            _ => Response::Redraw,
        }
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        self.scene.animation.as_ref().map(|_| context.now + FRAME)
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let (again, on) = ((Restart, "again"), (Next, "next mistake"));
        let playing = [
            (Move(Up), "move"),
            (Hint, "hint"),
            again,
            on,
            (Undo, "undo"),
            (Help, "help"),
            (Back, "back"),
        ];
        let (has_ended, ended) = (self.ending().is_some(), [again, on, (Back, "back")]);
        let mut footer = context.footer(
            PRACTICE,
            Some(self.banner(context)),
            if has_ended { &ended } else { &playing },
        );
        footer.keys_in_banner |= has_ended;
        let mut view = self.session.view();
        view.best = context.view.best;
        self.scene
            .draw(canvas, &view, context.look, context.now, &footer);
    }

    fn about(&self, _: &View<'_>) -> [String; 3] {
        let goal = format!(
            "Get through {GOAL} moves, or after {} of them back to a risk under {:.0}%. Each move is rated by the chance that {} then loses within 100 moves.",
            SAFETY.1,
            100.0 * SAFETY.0,
            self.level.on(&self.starts[0]).player()
        );
        [
            "How to practise".into(),
            goal,
            "A practice is not stored, and counts in no scores.".into(),
        ]
    }
}
