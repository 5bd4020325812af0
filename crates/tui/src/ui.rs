//! What the screen knows beyond the game, and how actions change it. It is handed the time.

use std::time::{Duration, Instant};

use twenty48_app::{Command, Event, Saving, View};
use twenty48_core::{Board, Direction, Turn};

use crate::animation::{self, Animation};
use crate::keymap::Action;
use crate::look::Look;
use crate::screen::Step;

/// Moves a second, in autoplay and replay. The last stands for no limit.
const SPEEDS: [u32; 8] = [1, 2, 4, 8, 16, 32, 64, 1_000_000];
/// A player in full flow would otherwise sweep the win notice away unseen.
const WIN_NOTICE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    Playing,
    /// A hint is wanted, or shown.
    Hinting,
    /// Autoplay, or a replay that runs. The next move is due at this time.
    Running(Instant),
    /// The help page, scrolled down this far.
    Help(usize),
    AskRestart,
    AskQuit,
}

pub(crate) struct Ui {
    pub(crate) look: Look,
    pub(crate) mode: Mode,
    pub(crate) animation: Option<Animation>,
    /// The move that made the board shown.
    pub(crate) turn: Option<Turn>,
    /// A remark that lasts until the next key.
    pub(crate) note: Option<String>,
    pub(crate) won_at: Option<Instant>,
    answer: Option<(Board, Direction)>,
    speed: usize,
    notices_told: usize,
    was_saving: bool,
}

impl Ui {
    pub(crate) fn new(look: Look, mode: Mode) -> Self {
        Self {
            look,
            mode,
            animation: None,
            turn: None,
            note: None,
            won_at: None,
            answer: None,
            speed: 3,
            notices_told: 0,
            was_saving: true,
        }
    }

    /// Takes in what the last command did.
    pub(crate) fn observe(&mut self, view: &View<'_>, now: Instant) {
        match view.event {
            Event::Moved(turn) | Event::Redone(turn) => {
                let length = match self.mode {
                    Mode::Running(_) => self.interval().min(animation::LENGTH),
                    _ => animation::LENGTH,
                };
                self.turn = Some(*turn);
                self.animation = self.look.animate.then(|| Animation::new(*turn, now, length));
                self.won_at = self.won_at.filter(|&at| now < at + WIN_NOTICE);
            }
            Event::Started | Event::Undone(_) | Event::Jumped => {
                (self.turn, self.won_at) = (None, None)
            }
            Event::Resumed => self.note = Some("Resumed your game".into()),
            Event::NothingToUndo => self.note = Some("Nothing to undo".into()),
            Event::NothingToRedo => self.note = Some("Nothing to redo".into()),
            _ => {}
        }
        if view.just_won {
            self.won_at = Some(now);
        }
        if let [.., news] = &view.notices[self.notices_told..] {
            self.note = Some(news.clone());
        }
        self.notices_told = view.notices.len();
        if let (Saving::Failing(reason), true) = (view.saving, self.was_saving) {
            self.note = Some(format!("Not saving: {reason}"));
        }
        self.was_saving = !matches!(view.saving, Saving::Failing(_));
        if matches!(self.mode, Mode::Running(_) | Mode::Hinting) && is_at_end(view) {
            self.mode = Mode::Playing;
        }
    }

    pub(crate) fn act(&mut self, action: Action, view: &View<'_>, now: Instant) -> Step {
        (self.animation, self.note) = (None, None);
        let mode = self.mode;
        if !matches!(action, Action::Faster | Action::Slower | Action::Theme) {
            self.mode = Mode::Playing;
        }
        match (mode, action) {
            (_, Action::Interrupt) | (Mode::AskQuit, Action::Yes) => return Step::Quit,
            (Mode::AskRestart, Action::Yes) => return Step::Command(Command::New(None)),
            (_, Action::Quit) if !would_be_lost(view) => return Step::Quit,
            (_, Action::Quit) => self.mode = Mode::AskQuit,
            (_, Action::Theme) => self.note = Some(self.look.next_theme()),
            (_, Action::Faster) => self.change_speed(1, now),
            (_, Action::Slower) => self.change_speed(-1, now),
            (Mode::Help(line), Action::Move(Direction::Down)) => self.mode = Mode::Help(line + 1),
            (Mode::Help(line), Action::Move(Direction::Up)) => {
                self.mode = Mode::Help(line.saturating_sub(1))
            }
            (Mode::Help(_) | Mode::AskQuit | Mode::AskRestart, _) => {}
            (_, Action::Help) => self.mode = Mode::Help(0),
            _ if view.replay => return self.act_in_replay(mode, action, view, now),
            _ => return self.act_in_game(mode, action, view, now),
        }
        Step::Redraw
    }

    fn act_in_game(&mut self, was: Mode, action: Action, view: &View<'_>, now: Instant) -> Step {
        Step::Command(match (was, action) {
            // The board may have changed under the player's finger, so the key only stops play.
            (Mode::Running(_), Action::Move(_) | Action::Autoplay) => return Step::Redraw,
            (_, Action::Move(direction)) => Command::Move(direction),
            (_, Action::Undo) => Command::Undo,
            (_, Action::Redo) => Command::Redo,
            (_, Action::Hint | Action::Autoplay) => {
                self.mode = if action == Action::Hint { Mode::Hinting } else { Mode::Running(now) };
                Command::Assist
            }
            (_, Action::Restart) if is_under_way(view) => {
                self.mode = Mode::AskRestart;
                return Step::Redraw;
            }
            (_, Action::Restart) => Command::New(None),
            _ => return Step::Redraw,
        })
    }

    fn act_in_replay(&mut self, was: Mode, action: Action, view: &View<'_>, now: Instant) -> Step {
        let shown = view.position.moves();
        Step::Command(Command::Seek(match action {
            Action::Move(Direction::Right) | Action::Redo => shown + 1,
            Action::Move(Direction::Left) | Action::Undo => shown.saturating_sub(1),
            Action::Move(Direction::Up) | Action::First | Action::Restart => 0,
            Action::Move(Direction::Down) | Action::Last => view.game.history().len(),
            Action::Hint | Action::Autoplay if !matches!(was, Mode::Running(_)) => {
                self.mode = Mode::Running(now + self.interval());
                if is_at_end(view) { 0 } else { shown + 1 }
            }
            _ => return Step::Redraw,
        }))
    }

    fn change_speed(&mut self, steps: isize, now: Instant) {
        self.speed = self.speed.saturating_add_signed(steps).min(SPEEDS.len() - 1);
        match self.mode {
            Mode::Running(due) => self.mode = Mode::Running(due.min(now + self.interval())),
            _ => self.note = Some(format!("Speed: {}", self.speed_name())),
        }
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(1) / SPEEDS[self.speed]
    }

    pub(crate) fn speed_name(&self) -> String {
        if self.is_flat_out() { "max".into() } else { format!("{}/s", SPEEDS[self.speed]) }
    }

    pub(crate) fn is_flat_out(&self) -> bool {
        self.speed == SPEEDS.len() - 1
    }

    /// The board that the solver should be working on.
    pub(crate) fn question<'a>(&self, view: &View<'a>) -> Option<&'a Board> {
        let wanted = matches!(self.mode, Mode::Hinting | Mode::Running(_)) && !view.replay;
        (wanted && self.answer(view).is_none()).then(|| view.position.board())
    }

    pub(crate) fn take_answer(&mut self, board: Board, direction: Direction) {
        self.answer = Some((board, direction));
    }

    /// The solver's move, if it is for the board shown.
    pub(crate) fn answer(&self, view: &View<'_>) -> Option<Direction> {
        self.answer.filter(|(board, _)| board == view.position.board()).map(|answer| answer.1)
    }

    /// What autoplay or a running replay does next, and when.
    pub(crate) fn scheduled(&self, view: &View<'_>) -> Option<(Instant, Command)> {
        let Mode::Running(due) = self.mode else { return None };
        let command = match (view.replay, view.game.is_assisted()) {
            (true, _) => Command::Seek(view.position.moves() + 1),
            (false, false) => Command::Assist,
            (false, true) => Command::Move(self.answer(view)?),
        };
        Some((due, command))
    }

    /// To be called when the scheduled command is carried out.
    pub(crate) fn reschedule(&mut self, now: Instant) {
        self.mode = Mode::Running(now + self.interval());
    }
}

fn is_at_end(view: &View<'_>) -> bool {
    view.position.board().is_over() || (view.replay && view.position == view.game.position())
}

fn is_under_way(view: &View<'_>) -> bool {
    view.game.is_begun() && !view.game.board().is_over()
}

fn would_be_lost(view: &View<'_>) -> bool {
    !view.replay && is_under_way(view) && !matches!(view.saving, Saving::To(_))
}
