//! The coach's commands: `review`, and what each command means inside a practice or a drill.
//!
//! The rules are in `twenty48_app::coach`. This file only remembers which of them is under way.

use std::sync::atomic::AtomicBool;

use twenty48_app::coach::{Coach, CoachPosition, Drill, Practice, Study};
use twenty48_app::{Format, View};
use twenty48_core::{Board, Direction, Game};
use twenty48_solver::Assessment;

use crate::parse::{CoachCommand, Problem};

/// Plain mode waits for the coach, so its work is never cancelled.
static NEVER: AtomicBool = AtomicBool::new(false);

pub(crate) struct Coaching {
    coach: Coach,
    /// The games that the subcommand `drill` named. With none, a drill uses the recent games.
    named_games: Vec<Game>,
    /// `None` while the player is in the real game.
    pub(crate) mode: Option<Mode>,
    /// How many practices and drills have begun. Each gets a seed of its own from this.
    rounds: u64,
}

pub(crate) enum Mode {
    Practice {
        practice: Box<Practice>,
        /// The drill that the practice began from. `next` goes on with it.
        drill: Option<Box<Drill>>,
    },
    Drill(Box<Drill>),
}

/// What a command to the coach did.
pub(crate) enum CoachReply {
    /// The report on the game, in the session's format.
    Review(String),
    /// A practice or a drill has begun.
    Begun,
    /// Another board is in view, or the player asked to see it again.
    Shown,
    /// A move was judged.
    Answered,
    Blocked(Direction),
    Hint(Assessment),
    Risks(Assessment),
    /// The player is back in the real game.
    Returned,
}

impl Mode {
    /// The value of `mode` in JSON.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Practice { .. } => "practice",
            Self::Drill(_) => "drill",
        }
    }

    /// The error for a command that belongs to the real game.
    pub(crate) fn refusal(&self) -> Problem {
        let message = format!("that does not work in a {}: type back first", self.name());
        Problem::new("wrong_mode", message)
    }
}

impl Coaching {
    pub(crate) fn new(coach: Coach, named_games: Vec<Game>) -> Self {
        Self {
            coach,
            named_games,
            mode: None,
            rounds: 0,
        }
    }

    /// `view` shows the real game.
    pub(crate) fn obey(
        &mut self,
        command: CoachCommand,
        view: &View<'_>,
        format: Format,
    ) -> Result<CoachReply, Problem> {
        match command {
            CoachCommand::Review { lists_all } => {
                let reviewed = self.coach.review(view.game, &NEVER, &|_| {});
                Ok(CoachReply::Review(reviewed.report(format, lists_all)))
            }
            CoachCommand::Practise if matches!(self.mode, Some(Mode::Drill(_))) => {
                self.practise_this(view)
            }
            CoachCommand::Practise => self.practise_mistake_after(None, view),
            CoachCommand::PractiseMove(number) => self.practise_move(number, view),
            CoachCommand::PractiseThis => self.practise_this(view),
            CoachCommand::Drill => {
                let drill = Drill::of_mistakes(&self.study(view), self.next_seed(view), &NEVER);
                Ok(self.begin(Mode::Drill(drill.into())))
            }
            CoachCommand::DrillHabit => self.drill_habit(view),
            CoachCommand::Next => self.next(view),
            CoachCommand::Back => {
                self.mode = None;
                Ok(CoachReply::Returned)
            }
        }
    }

    /// The board of the practice or of the drill's question, if one is in view.
    pub(crate) fn board_in_view(&self) -> Option<Board> {
        match self.mode.as_ref()? {
            Mode::Practice { practice, .. } => Some(practice.position().board),
            Mode::Drill(drill) => Some(drill.question()?.position.board),
        }
    }

    /// The coach's hint in the real game, which `view` shows. `None` if the game is over.
    pub(crate) fn hint(&self, view: &View<'_>) -> Option<Assessment> {
        let number = view.game.history().len() + 1;
        self.coach
            .position(view.game, number, &NEVER)
            .assess(&NEVER)
    }

    /// Plays a move in the practice, or answers the drill's question with it.
    pub(crate) fn play(&mut self, direction: Direction) -> Result<CoachReply, Problem> {
        let assessment = self.assessment()?;
        let answer = match &mut self.mode {
            Some(Mode::Practice { practice, .. }) => practice.play(direction, &assessment),
            Some(Mode::Drill(drill)) if drill.answer().is_some() => {
                return Err(Problem::new(
                    "wrong_mode",
                    "you have answered this position: type next",
                ));
            }
            Some(Mode::Drill(drill)) => drill.play(direction),
            None => None,
        };
        Ok(answer.map_or(CoachReply::Blocked(direction), |_| CoachReply::Answered))
    }

    /// Takes back a move of the practice.
    pub(crate) fn undo(&mut self) -> Result<CoachReply, Problem> {
        let was_undone = match &mut self.mode {
            Some(Mode::Practice { practice, .. }) => practice.undo(),
            _ => false,
        };
        if !was_undone {
            return Err(Problem::new("nothing_to_undo", "no move to undo"));
        }
        Ok(CoachReply::Shown)
    }

    /// The coach's opinion of the board in view, unless the practice or the drill has ended.
    pub(crate) fn assessment(&self) -> Result<Assessment, Problem> {
        let assessment = match &self.mode {
            Some(Mode::Practice { practice, .. }) if practice.ending().is_none() => {
                practice.position().assess(&NEVER)
            }
            Some(Mode::Drill(drill)) => drill.question().map(|it| it.assessment.clone()),
            _ => None,
        };
        assessment.ok_or_else(|| {
            let name = self.mode.as_ref().map_or("game", Mode::name);
            Problem::new(
                "wrong_mode",
                format!("this {name} is over: type back to return to your game"),
            )
        })
    }

    fn next(&mut self, view: &View<'_>) -> Result<CoachReply, Problem> {
        if let Some(Mode::Practice {
            practice,
            drill: None,
        }) = &self.mode
        {
            return self.practise_mistake_after(Some(practice.start().number), view);
        }
        let Some(mut drill) = self.take_drill() else {
            return self.practise_mistake_after(None, view);
        };
        drill.advance();
        self.mode = Some(Mode::Drill(drill));
        Ok(CoachReply::Shown)
    }

    /// Practises the mistake that the review lists after move `previous`, or else its first.
    fn practise_mistake_after(
        &mut self,
        previous: Option<usize>,
        view: &View<'_>,
    ) -> Result<CoachReply, Problem> {
        let reviewed = self.coach.review(view.game, &NEVER, &|_| {});
        let mistakes = reviewed.mistakes();
        let done = mistakes.iter().position(|it| Some(it.number) == previous);
        let Some(mistake) = mistakes.get(done.map_or(0, |index| index + 1)) else {
            let other = if mistakes.is_empty() { "" } else { "other " };
            let message =
                format!("this game has no {other}mistake: type practise and a move's number");
            return Err(Problem::new("no_mistake", message));
        };
        self.practise_move(mistake.number, view)
    }

    fn practise_move(&mut self, number: usize, view: &View<'_>) -> Result<CoachReply, Problem> {
        let moves = view.game.history().len();
        if !(1..=moves).contains(&number) {
            let message = match moves {
                0 => "this game has no move to practise yet".into(),
                _ => format!("this game's moves go from 1 to {moves}"),
            };
            return Err(Problem::new("bad_argument", message));
        }
        let practice = self.practice(self.coach.position(view.game, number, &NEVER), view)?;
        Ok(self.begin(Mode::Practice {
            practice,
            drill: None,
        }))
    }

    /// Practises the drill's position, or starts the practice again.
    fn practise_this(&mut self, view: &View<'_>) -> Result<CoachReply, Problem> {
        let start = match &self.mode {
            Some(Mode::Practice { practice, .. }) => Some(practice.start().clone()),
            Some(Mode::Drill(drill)) => drill.question().map(|it| it.position.clone()),
            None => None,
        };
        let lack = || Problem::new("wrong_mode", "no practice or drill position is in view");
        let practice = self.practice(start.ok_or_else(lack)?, view)?;
        let drill = self.take_drill();
        Ok(self.begin(Mode::Practice { practice, drill }))
    }

    /// Ends the mode, and returns the drill that it was or that it began from.
    fn take_drill(&mut self) -> Option<Box<Drill>> {
        match self.mode.take()? {
            Mode::Drill(drill) => Some(drill),
            Mode::Practice { drill, .. } => drill,
        }
    }

    fn practice(
        &mut self,
        start: CoachPosition,
        view: &View<'_>,
    ) -> Result<Box<Practice>, Problem> {
        let practice = Practice::new(start, self.next_seed(view));
        practice
            .map(Box::new)
            .map_err(|error| Problem::new("bad_board", error))
    }

    fn drill_habit(&mut self, view: &View<'_>) -> Result<CoachReply, Problem> {
        let study = self.study(view);
        if study.habit.is_none() {
            return Err(Problem::new(
                "no_mistake",
                "your games show no clear habit: type drill",
            ));
        }
        let drill = Drill::of_habit(&study, self.next_seed(view), &NEVER);
        Ok(self.begin(Mode::Drill(drill.into())))
    }

    fn study(&self, view: &View<'_>) -> Study {
        if !self.named_games.is_empty() {
            return self.coach.study(&self.named_games, &NEVER, &|_| {});
        }
        self.coach
            .study_recent(view.game.board().size(), Some(view.game), &NEVER, &|_| {})
    }

    fn begin(&mut self, mode: Mode) -> CoachReply {
        self.mode = Some(mode);
        CoachReply::Begun
    }

    /// A script gives the same replies on every run, but no round repeats the game's own tiles.
    fn next_seed(&mut self, view: &View<'_>) -> u64 {
        self.rounds += 1;
        view.game.seed() ^ self.rounds.rotate_left(40)
    }
}
