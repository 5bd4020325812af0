//! The game itself.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use ratatui_core::style::Style;
use twenty48_app::{Command, Event, Saving, View};
use twenty48_core::Board;
use twenty48_core::Direction::{self, Up};
use twenty48_solver::{Level, Solver};

use super::pace::{self, Pace};
use super::page::{
    Context, DRILL, EVERYWHERE, HINT, MENU, MOVES, Page, Response, UNDO, hint, review_of,
};
use crate::coach::{Opinion, Recent};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::job::Job;
use crate::widgets::{Banner, Canvas, FRAME, Footer, Scene};

pub(super) const GAME: Bindings = &[
    &[
        MOVES,
        UNDO,
        Binding(&[(Key::Ctrl('r'), Redo), (Key::Ctrl('y'), Redo)], "redo"),
        HINT,
        Binding(&[(Key::Char('p'), Play)], "autoplay on and off"),
    ],
    pace::BINDINGS,
    &[
        Binding(&[(Key::Char('v'), Review)], "review this game"),
        DRILL,
        Binding(&[(Key::Char('g'), Games)], "your games, and your habit"),
        Binding(&[(Key::Char('r'), Restart)], "new game"),
        MENU,
    ],
    EVERYWHERE,
];

pub(super) struct GamePage {
    scene: Scene,
    autoplay: Pace,
    hint: Option<Opinion>,
    /// For hints. It is worked out once a game.
    level: Arc<OnceLock<Level>>,
    /// For autoplay. Kept from move to move, as it takes a moment to set up.
    solver: Arc<Mutex<Solver>>,
    thinking: Option<(Board, Job<Direction>)>,
    answer: Option<(Board, Direction)>,
}

impl GamePage {
    pub(super) fn new(view: &View<'_>, autoplay: Option<Instant>) -> Self {
        let solver = Solver::new(view.effort).with_level(view.level.unwrap_or_default());
        Self {
            scene: Scene::default(),
            autoplay: Pace::new(autoplay),
            hint: None,
            level: Arc::default(),
            solver: Arc::new(Mutex::new(solver)),
            thinking: None,
            answer: None,
        }
    }

    fn ask_for_hint(&self, Context { view, waker, .. }: &Context<'_>) -> Opinion {
        let (asked, known, recent, game) = (
            view.level,
            self.level.clone(),
            Recent::of(view),
            view.game.clone(),
        );
        let level = move || asked.unwrap_or_else(|| *known.get_or_init(|| recent.level(&game)));
        Opinion::ask(waker, *view.position.board(), view.effort, level)
    }

    /// The solver's move, if it is for the board shown.
    fn answer(&self, view: &View<'_>) -> Option<Direction> {
        self.answer
            .filter(|(board, _)| board == view.position.board())
            .map(|answer| answer.1)
    }

    /// Has the solver work on the board shown while that is wanted, and on nothing else.
    fn think(&mut self, context: &Context<'_>) {
        if let Some((board, job)) = &self.thinking {
            self.answer = job
                .results()
                .next()
                .map(|direction| (*board, direction))
                .or(self.answer);
        }
        let board = *context.view.position.board();
        let is_wanted = self.autoplay.due.is_some() && self.answer(context.view).is_none();
        self.thinking
            .take_if(|(asked, _)| !is_wanted || *asked != board);
        if is_wanted && self.thinking.is_none() {
            let (solver, seed, moves) = (
                self.solver.clone(),
                context.view.game.seed(),
                context.view.position.moves(),
            );
            let job = Job::start(context.waker, move |cancel, answers| {
                let best = solver
                    .lock()
                    .ok()
                    .and_then(|mut solver| solver.play(&board, seed, moves, cancel));
                best.into_iter()
                    .for_each(|direction| _ = answers.send(direction));
            });
            self.thinking = Some((board, job));
        }
    }

    fn restart(&self, Context { view, look, .. }: &Context<'_>) -> Response {
        let new_game = Response::Command(Command::New(None));
        let (style, question) = match view.saving {
            _ if !view.game.is_begun() || view.game.board().is_over() => return new_game,
            Saving::To(_) => (look.palette.accent, "New game? This one stays saved."),
            _ => (look.palette.alarm, "New game? This one will be lost."),
        };
        Response::Ask(
            Banner::new(style, &[question, "New game?"]),
            new_game.into(),
        )
    }

    fn footer(&mut self, context: &Context<'_>) -> Footer {
        let Context { view, look, .. } = context;
        let plain = |text: &str| Some(Banner::new(Style::new(), &[text]));
        let (restart, leave) = ((Restart, "new"), (Quit, "quit"));
        let (verdict, news) = (
            self.scene.verdict(view, look),
            self.scene.new_best(view, look),
        );
        let playing = [
            (Move(Up), "move"),
            (Undo, "undo"),
            (Hint, "hint"),
            restart,
            (Review, "review"),
            (Games, "games"),
            (Play, "auto"),
            (Help, "help"),
            leave,
        ];
        let (banner, words, keys_in_banner): (_, &[_], _) = if let Some(opinion) = &mut self.hint {
            (Some(hint(opinion.analysis(), look)), &playing, false)
        } else if view.position.board().is_over() {
            (
                verdict,
                &[
                    restart,
                    (Review, "review"),
                    (Undo, "undo"),
                    (Drill, "drill"),
                    leave,
                ],
                true,
            )
        } else if self.autoplay.due.is_some() {
            let banner = verdict
                .or(news)
                .or(plain(&format!("Autoplay, speed {}", self.autoplay.name())));
            (
                banner,
                &[(Faster, "speed"), (Help, "help"), (Play, "stop"), leave],
                false,
            )
        } else if verdict.is_some() {
            (verdict, &[(Move(Up), "play on"), restart], true)
        } else {
            (news, &playing, false)
        };
        let footer = context.footer(self.bindings(), banner, words);
        Footer {
            keys_in_banner: footer.keys_in_banner || keys_in_banner,
            ..footer
        }
    }
}

impl Page for GamePage {
    fn bindings(&self) -> Bindings {
        GAME
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        let was_running = self.autoplay.due.is_some();
        self.scene.animation = None;
        if let Some(response) = self.autoplay.act(action, context.now) {
            return response;
        }
        self.hint = match action {
            Hint => self
                .hint
                .take()
                .or_else(|| Some(self.ask_for_hint(context))),
            _ => self.hint.take().filter(|_| action == Theme),
        };
        self.thinking.take_if(|_| self.autoplay.due.is_none());
        Response::Command(match action {
            // The board may have changed under the player's finger, so the key only stops play.
            Move(_) | Play if was_running => return Response::Redraw,
            Move(direction) => Command::Move(direction),
            Undo => Command::Undo,
            Redo => Command::Redo,
            Hint => Command::Assist,
            Play => {
                self.autoplay.due = Some(context.now);
                Command::Assist
            }
            Restart => return self.restart(context),
            Review => return review_of(context.view.game),
            Games => return Response::Games,
            Menu => return Response::Menu,
            Drill => return Response::Drill(Some(context.view.game.clone().into())),
            _ => return Response::Redraw,
        })
    }

    fn observe(&mut self, context: &Context<'_>) {
        self.scene
            .observe(context.view, context.now, self.autoplay.animation(context));
        if context.view.position.board().is_over() {
            (self.hint, self.autoplay.due) = (None, None);
        }
        if matches!(context.view.event, Event::Started | Event::Resumed) {
            self.level = Arc::default();
        }
        self.think(context);
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        let is_ready = !context.view.game.is_assisted() || self.answer(context.view).is_some();
        let frame = self.scene.animation.as_ref().map(|_| context.now + FRAME);
        frame
            .into_iter()
            .chain(self.autoplay.due.filter(|_| is_ready))
            .min()
    }

    fn tick(&mut self, context: &Context<'_>) -> Response {
        self.think(context);
        match (
            self.autoplay.due.filter(|&due| due <= context.now),
            self.answer(context.view),
        ) {
            (Some(_), _) if !context.view.game.is_assisted() => Response::Command(Command::Assist),
            (Some(_), Some(direction)) => {
                self.autoplay.schedule(context.now);
                Response::Command(Command::AutoMove(direction))
            }
            _ => Response::Redraw,
        }
    }

    fn is_racing(&self) -> bool {
        self.autoplay.is_racing()
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let footer = self.footer(context);
        self.scene
            .draw(canvas, context.view, context.look, context.now, &footer);
    }

    fn about(&self, view: &View<'_>) -> [String; 3] {
        let rules = format!(
            "Each move slides all tiles to one side. Two equal tiles merge into their sum, which you \
             score. Then a new 2 or 4 appears. Make {} to win, and play on until nothing can move.",
            view.position.board().goal()
        );
        let help = "Undo, a hint or autoplay marks a game assisted; the score before that stays your own. A risk is the chance of losing within 100 moves.";
        ["How to play 2048".into(), rules, help.into()]
    }
}
