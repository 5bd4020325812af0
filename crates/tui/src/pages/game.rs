//! Shows the game itself, with its hint, its autoplay, and the coach's headline when it is over.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use ratatui_core::style::Style;
use twenty48_app::coach::{Ask, Lesson};
use twenty48_app::{Command, Event, Saving, View};
use twenty48_core::Board;
use twenty48_core::Direction::{self, Up};
use twenty48_solver::Solver;

use super::consultation::Consultation;
use super::context::Context;
use super::hint::hint_banner;
use super::keys::{COURSE, DRILL, EVERYWHERE, GUARD, HINT, MENU, MOVES};
use super::pace::{self, Pace};
use super::page::{About, NextPage, Page, Response, earlier};
use super::remarks::{Headline, Remarks};
use crate::input::Action::{self, *};
use crate::input::{Binding, Bindings, Key};
use crate::slow::Slow;
use crate::widgets::{Banner, Canvas, FRAME, Footer, Scene};

pub(super) const GAME_KEYS: Bindings = &[
    &[
        MOVES,
        Binding::new(&[(Key::Char('u'), Undo), (Key::Backspace, Undo)], "undo"),
        Binding::new(&[(Key::Ctrl('r'), Redo), (Key::Ctrl('y'), Redo)], "redo"),
        HINT,
        GUARD,
        Binding::new(
            &[(Key::Char('p'), Play)],
            "autoplay on and off: the computer plays",
        ),
    ],
    pace::BINDINGS,
    &[
        Binding::new(
            &[(Key::Char('v'), Review)],
            "review: your mistakes in this game",
        ),
        DRILL,
        COURSE,
        Binding::new(
            &[(Key::Char('g'), Games)],
            "your games, and your worst habit",
        ),
        Binding::new(&[(Key::Char('r'), Restart)], "new game"),
        MENU,
    ],
    EVERYWHERE,
];

pub(super) struct GamePage {
    scene: Scene,
    autoplay: Pace,
    /// The solver is kept from one move of autoplay to the next, as it remembers its corner.
    solver: Arc<Mutex<Solver>>,
    next_move: Option<NextMove>,
    hint: Option<Consultation>,
    remarks: Remarks,
    /// Whether a daily game came into play with the guard on, so that the player must be asked.
    must_confirm_guard: bool,
}

/// Autoplay's move on one board.
struct NextMove {
    board: Board,
    direction: Slow<Option<Direction>>,
}

impl GamePage {
    /// Creates the page. `autoplay` is the time of autoplay's first move, or `None` if it is off.
    pub(super) fn new(view: &View<'_>, scene: Scene, autoplay: Option<Instant>) -> Self {
        Self {
            scene,
            autoplay: Pace::new(autoplay),
            solver: solver_for(view),
            next_move: None,
            hint: None,
            remarks: Remarks::default(),
            must_confirm_guard: false,
        }
    }

    fn is_newcomer(&self) -> bool {
        self.remarks.headline().is_some_and(|it| it.is_newcomer)
    }

    /// Returns autoplay's move on the board shown, once it is known.
    fn ready_move(&self, view: &View<'_>) -> Option<Direction> {
        let next = self
            .next_move
            .as_ref()
            .filter(|next| next.board == *view.position.board())?;
        *next.direction.get()?
    }

    /// Starts the search for autoplay's next move, or collects its result. If autoplay is off, any
    /// search is stopped.
    fn think(&mut self, context: &Context<'_>) {
        let board = *context.view.position.board();
        if self.autoplay.due.is_none() {
            self.next_move = None;
            return;
        }
        if let Some(next) = self.next_move.as_mut().filter(|next| next.board == board) {
            next.direction.poll();
            return;
        }
        let solver = self.solver.clone();
        let seed = context.view.game.seed();
        let moves = context.view.position.moves();
        let direction = Slow::start(context.waker, move |cancel, _| {
            solver.lock().ok()?.play(&board, seed, moves, cancel)
        });
        self.next_move = Some(NextMove { board, direction });
    }

    fn restart(&self, Context { view, look, .. }: &Context<'_>) -> Response {
        let new_game = Response::Command(Command::New(None));
        if !view.game.is_begun() || view.game.board().is_over() {
            return new_game;
        }
        let (style, question) = match view.saving {
            Saving::To(_) => (look.palette.accent, "New game? This one stays saved."),
            _ => (look.palette.alarm, "New game? This one will be lost."),
        };
        Response::Question {
            question: Banner::new(style, &[question, "New game?"]),
            if_yes: new_game.into(),
        }
    }

    fn footer(&self, columns: u16, context: &Context<'_>) -> Footer {
        let Context { view, look, .. } = context;
        let footer = |banner: Option<Banner>, words: &[(Action, &str)]| {
            context.footer(GAME_KEYS, banner, words)
        };
        let with_keys_in_banner = |footer: Footer| Footer {
            keys_in_banner: true,
            ..footer
        };
        let outcome = self.scene.outcome(view, look);
        let news = self.scene.new_best(view, look);
        let playing = [
            (Move(Up), "move"),
            (Undo, "undo"),
            (Hint, "hint"),
            (Restart, "new game"),
            (Help, "help"),
            (Quit, "quit"),
        ];

        if view.position.board().is_over() {
            let review = view.has_own_moves().then_some((Review, "review"));
            let next = if self.is_newcomer() {
                (Course, "first lesson")
            } else {
                (Games, "games")
            };
            let others = [
                next,
                (Restart, "new game"),
                (Undo, "undo"),
                (Help, "help"),
                (Quit, "quit"),
            ];
            let words = Vec::from_iter(review.into_iter().chain(others));
            let banner = outcome.map(|banner| self.with_headline(banner, context));
            return with_keys_in_banner(footer(banner, &words));
        }
        if let Some(hint) = &self.hint {
            return footer(Some(hint_banner(hint, look)), &playing);
        }
        if let Some(warning) = self.remarks.warning_banner(columns, context.look) {
            return footer(Some(warning), &playing);
        }
        if self.autoplay.due.is_some() {
            let speed = Banner::new(
                Style::new(),
                &[&format!("Autoplay, speed {}", self.autoplay.name())],
            );
            let words = [
                (Faster, "speed"),
                (Help, "help"),
                (Play, "stop"),
                (Quit, "quit"),
            ];
            return footer(outcome.or(news).or(Some(speed)), &words);
        }
        if outcome.is_some() {
            return with_keys_in_banner(footer(
                outcome,
                &[(Move(Up), "keep playing"), (Restart, "new game")],
            ));
        }
        if let Some(due) = self.remarks.due() {
            return footer(Some(context.due_banner(GAME_KEYS, due)), &playing);
        }
        let has_played = view.has_other_games || view.game.is_begun();
        // A set board may hold the winning tile already.
        if !has_played && !view.position.board().is_won() {
            return footer(Some(first_instruction(view)), &playing);
        }
        footer(news, &playing)
    }

    /// Adds the coach's sentence to the banner of a game that is over, as far as there is room.
    fn with_headline(&self, mut banner: Banner, context: &Context<'_>) -> Banner {
        let Some(Headline {
            sentence,
            names_mistake,
            ..
        }) = self.remarks.headline()
        else {
            return banner;
        };
        let key = context.key_for(GAME_KEYS, Review);
        let offer = if *names_mistake {
            "to see why"
        } else {
            "for the review"
        };
        banner.add_detail(&[&format!("{sentence} Press {key} {offer}."), sentence]);
        banner
    }
}

/// Returns a solver that is ready to go on with the game in view.
fn solver_for(view: &View<'_>) -> Arc<Mutex<Solver>> {
    let settings = view.coach.settings();
    let mut solver = Solver::new(settings.effort).with_level(settings.level.unwrap_or_default());
    solver.take_over(view.game);
    Arc::new(Mutex::new(solver))
}

/// Returns whether the player must agree before `action` helps them. There is only one daily game a
/// day, so a slip of the finger should not mark it as assisted.
fn must_confirm_help(action: Action, context: &Context<'_>) -> bool {
    let game = context.view.game;
    let would_mark = match action {
        Undo => !game.history().is_empty(),
        Hint | Play | Guard => !game.board().is_over(),
        _ => false,
    };
    would_mark && context.view.daily.is_some() && !game.is_assisted() && !context.is_confirmed
}

fn confirm_help(action: Action, context: &Context<'_>) -> Response {
    let help = match action {
        Undo => "Undo",
        Guard => "A warning of the guard",
        _ => "Help",
    };
    let question = format!("{help} marks today's game as assisted. Go on?");
    let wordings = [&question, "Mark as assisted?"];
    Response::Question {
        question: Banner::new(context.look.palette.accent, &wordings),
        if_yes: Response::Confirmed(action).into(),
    }
}

/// Returns the banner that tells someone who has never played what to do.
fn first_instruction(view: &View<'_>) -> Banner {
    let goal = view.position.board().goal();
    let wordings = [
        format!("Slide the tiles with the arrow keys. Equal tiles add up. Make a {goal} tile."),
        format!("Merge equal tiles to make {goal}."),
        format!("Merge to make {goal}."),
    ];
    Banner::new(
        Style::new().bold(),
        &wordings.each_ref().map(String::as_str),
    )
}

impl Page for GamePage {
    fn bindings(&self) -> Bindings {
        GAME_KEYS
    }

    fn act(&mut self, action: Action, context: &Context<'_>) -> Response {
        let was_autoplaying = self.autoplay.due.is_some();
        self.scene.animation = None;
        if let Some(response) = self.autoplay.act(action, context.now) {
            return response;
        }
        self.think(context);
        if !matches!(action, Hint | Theme) {
            self.hint = None;
        }
        let is_newcomer = self.is_newcomer();
        if matches!(action, Review | Drill | Games | Course) {
            self.remarks.make_way();
        }
        match action {
            // A move that was typed ahead must not draw a warning before the player has agreed.
            Move(_) if self.must_confirm_guard => Response::Redraw,
            // The board may have changed under the player's finger, so the key only stops autoplay.
            Move(_) | Play if was_autoplaying => Response::Redraw,
            Move(direction) => Response::Command(Command::Move(direction)),
            Guard if context.view.coach.is_guarding() => {
                Response::Command(Command::Coach(Ask::Guard(false)))
            }
            _ if must_confirm_help(action, context) => confirm_help(action, context),
            Undo => Response::Command(Command::Undo),
            Redo => Response::Command(Command::Redo),
            Hint => {
                let start = || Consultation::start(context.view.coach.clone(), Ask::Hint, context);
                self.hint.get_or_insert_with(start);
                Response::Command(Command::Assist)
            }
            Play => {
                self.solver = solver_for(context.view);
                self.autoplay.due = Some(context.now);
                Response::Command(Command::Assist)
            }
            Guard => Response::Command(Command::Coach(Ask::Guard(true))),
            Restart => self.restart(context),
            Review => context.open(Ask::Review),
            Games => Response::Open(NextPage::Games),
            Menu => Response::Open(NextPage::Menu),
            Drill => context.open(Ask::Drill),
            Course if is_newcomer => context.open(Ask::Learn(Some(Lesson::FIRST))),
            Course => Response::Open(NextPage::Course),
            _ => Response::Redraw,
        }
    }

    fn prompt_since(&self, action: Action) -> Option<Instant> {
        let is_answer = matches!(
            action,
            Move(_) | Undo | Redo | Hint | Guard | Play | Restart
        );
        self.remarks.warning_since().filter(|_| is_answer)
    }

    fn come_back(&mut self, context: &Context<'_>) {
        self.remarks.come_back(context.now);
    }

    fn observe(&mut self, context: &Context<'_>) {
        let view = context.view;
        self.scene
            .observe(view, context.now, self.autoplay.animation(context));
        if view.position.board().is_over() {
            self.hint = None;
            self.autoplay.due = None;
        }
        if matches!(view.event, Event::Started | Event::Resumed) {
            self.must_confirm_guard = view.coach.is_guarding() && must_confirm_help(Guard, context);
        }
        self.remarks.observe(view, context.now);
        self.think(context);
    }

    fn due(&self, context: &Context<'_>) -> Option<Instant> {
        let Context { view, now, .. } = *context;
        if self.must_confirm_guard {
            return Some(now);
        }
        // Autoplay's first tick marks the game as assisted. Each later tick must wait until the
        // solver has a move.
        let is_ready = !view.game.is_assisted() || self.ready_move(view).is_some();
        let frame = self.scene.animation.as_ref().map(|_| now + FRAME);
        earlier(
            earlier(frame, self.remarks.next_tick(view, now)),
            self.autoplay.due.filter(|_| is_ready),
        )
    }

    fn tick(&mut self, context: &Context<'_>) -> Response {
        // The guard is turned off before the question, so that any answer but yes leaves it off.
        if self.must_confirm_guard && context.view.coach.is_guarding() {
            return Response::Command(Command::Coach(Ask::Guard(false)));
        }
        if std::mem::take(&mut self.must_confirm_guard) {
            return confirm_help(Guard, context);
        }
        self.remarks.tick(context);
        self.hint.as_mut().map(Consultation::poll);
        self.think(context);
        if self.autoplay.due.is_none_or(|due| context.now < due) {
            return Response::Redraw;
        }
        if !context.view.game.is_assisted() {
            return Response::Command(Command::Assist);
        }
        let Some(direction) = self.ready_move(context.view) else {
            return Response::Redraw;
        };
        self.autoplay.schedule(context.now);
        Response::Command(Command::AutoMove(direction))
    }

    fn is_racing(&self) -> bool {
        self.autoplay.is_racing()
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context<'_>) {
        let footer = self.footer(canvas.area().width, context);
        self.scene
            .draw(canvas, context.view, context.look, context.now, &footer);
    }

    fn about(&self, view: &View<'_>) -> About {
        About {
            title: "How to play 2048",
            introduction: format!(
                "Each move slides all tiles to one side. Two equal tiles merge into their sum, \
                 which you score. Make {} to win. The game ends when nothing can move.",
                view.position.board().goal()
            ),
            notes: format!(
                "This game's seed, the number that picks its tiles, is {}. Undo, a hint or \
                 autoplay marks a game as assisted. Until autoplay, the score is your own.",
                view.game.seed()
            ),
        }
    }
}
