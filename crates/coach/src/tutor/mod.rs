//! The tutor owns all the coach's state: the last review, the level, the seeds, the player's
//! answers, the open exercise and the guard. Every front-end reaches the coach through the tutor.
//!
//! This file holds the state and dispatches the requests. The other files here carry them out.

mod drills;
mod exercises;
mod guard;
mod reviews;

use std::cell::RefCell;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, OnceLock};

use twenty48_core::Game;
use twenty48_solver::{Effort, Level};
use twenty48_store::{Library, Listing};

use crate::assessor::Assessor;
use crate::exercise::Exercise;
use crate::history::{History, KeptReviews, Standing};
use crate::memory::{Answers, Memory};
use crate::{Ask, Card, Due, Format, GameList, NamedGame, Refusal, Reply, Report, Step, Watch};
use guard::Guard;

/// What the command line decides about the coach.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The player's stored games. With none, nothing is read or stored.
    pub library: Option<Library>,
    /// The level that the player asked for. With none, the coach finds the one that fits.
    pub level: Option<Level>,
    /// How hard the solver thinks.
    pub effort: Effort,
    /// Whether the run must be repeatable, and so neither reads nor stores the player's answers.
    pub is_repeatable: bool,
    /// Whether the game is saved, so that the player expects their answers to be saved too.
    pub is_game_saved: bool,
}

/// The coach of one session.
///
/// A request can take seconds, and may read or write files. A front-end that must not wait clones
/// the tutor, and calls [`ask`](Self::ask) on another thread. Clones share the level, the kept
/// reviews and the answers, but each has its own last review and its own exercise.
#[derive(Clone, Debug, Default)]
pub struct Tutor {
    settings: Settings,
    answers: Answers,
    kept: KeptReviews,
    assessor: Assessor,
    /// How many exercises have begun. The count gives each exercise a seed of its own.
    exercises_begun: Arc<AtomicU64>,
    /// The level at which the game in play is judged, and why. It is chosen only once, so that a
    /// review never calls a hinted move a mistake.
    standing: Arc<OnceLock<Standing>>,
    /// How many moves lead to the board in view, if the game is being replayed.
    replayed_moves: Option<usize>,
    /// The games as they were last listed, so that a game's number means what the player saw.
    listing: Option<Arc<Listing>>,
    /// The games that the command line named. They are the subject until the player plays on, or
    /// reviews another game.
    named_games: Option<Arc<[NamedGame]>>,
    /// The last review. Practices and drills are about its game until the player plays on.
    report: Option<Arc<Report>>,
    exercise: Option<Exercise>,
    /// The present step of `exercise`.
    card: Option<Arc<Card>>,
    guard: Guard,
    reply: Option<Reply>,
    warnings: Vec<String>,
}

/// One request, with all that is needed to carry it out.
struct Task<'a> {
    /// The game in play.
    game: &'a Game,
    history: History<'a>,
    warnings: RefCell<Vec<String>>,
}

impl Task<'_> {
    fn warn(&self, warning: String) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
}

impl Tutor {
    /// Creates a tutor. It reads no file until it is asked something.
    pub fn new(settings: Settings) -> Self {
        let library = settings
            .library
            .as_ref()
            .filter(|_| !settings.is_repeatable);
        Self {
            answers: Answers::new(library.map(|it| it.root().to_owned())),
            settings,
            ..Self::default()
        }
    }

    /// Returns the settings that the tutor was created with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Carries out a request. `game` is the game in play.
    pub fn ask(&mut self, ask: Ask, game: &Game, watch: Watch<'_>) -> &Reply {
        if matches!(ask, Ask::Games | Ask::Scores) {
            self.listing = None;
        }
        let task = self.task(game, watch);
        let reply = self.carry_out(ask, &task).unwrap_or_else(Reply::Refused);
        self.warn_of_missing_data(ask, &reply, &task);
        self.warnings = task.warnings.into_inner();
        self.reply.insert(reply)
    }

    /// Returns the reply to the last command, or `None` if that command was not for the coach.
    pub fn reply(&self) -> Option<&Reply> {
        self.reply.as_ref()
    }

    /// Returns that reply as whole lines, or else an empty string. See [`Reply::say`].
    pub fn say(&self, format: Format) -> String {
        self.reply().map(|it| it.say(format)).unwrap_or_default()
    }

    /// Returns the warnings that the last request raised, such as that answers cannot be stored.
    /// They are safe to print.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Returns the present step of the open exercise.
    pub fn card(&self) -> Option<&Card> {
        self.card.as_deref()
    }

    /// Counts the missed positions on one size of board. It reads only the player's answers.
    pub fn due(&self, size: usize) -> Due {
        self.answers
            .memory(&|_| {})
            .due(|board| board.size() == size)
    }

    /// Returns whether the player has passed any lesson. It reads only the player's answers.
    pub fn has_passed_a_lesson(&self) -> bool {
        let course = self.answers.memory(&|_| {}).course();
        course.iter().any(|&(_, is_passed)| is_passed)
    }

    /// Makes `games` the subject of drills and reviews.
    pub fn name_games(&mut self, games: Vec<NamedGame>) {
        self.named_games = Some(games.into());
    }

    /// Forgets the last reply, because the player has given a command that is not for the coach.
    pub fn clear_reply(&mut self) {
        self.reply = None;
    }

    /// Notes that the player has changed the game in play, so that later requests are about it.
    pub fn follow_game(&mut self, game: &Game, is_another_game: bool) {
        self.listing = None;
        self.named_games = None;
        self.report = None;
        // A bot may start a million games, so an empty cell is reused to save an allocation.
        if is_another_game
            && (self.standing.get().is_some() || Arc::strong_count(&self.standing) > 1)
        {
            self.standing = Arc::default();
        }
        self.watch_board(game);
    }

    /// Notes that a replay shows the board after this many moves, so that a hint is about that one.
    pub fn follow_replay(&mut self, moves: usize) {
        self.replayed_moves = Some(moves);
    }

    /// Refuses a command that would change the game while an exercise is open.
    pub fn refuse_game_command(&mut self) {
        let name = self.card().map_or("game", Card::mode);
        let message = format!("that does not work in a {name}: type back first");
        self.reply = Some(Reply::Refused(Refusal::new("wrong_mode", message)));
    }

    /// Tries once more to store any answers that could not be stored. The error is a warning.
    pub fn save_answers(&self) -> Result<(), String> {
        self.answers.save()
    }

    fn task<'a>(&self, game: &'a Game, watch: Watch<'a>) -> Task<'a> {
        let (settings, kept) = (self.settings.clone(), self.kept.clone());
        Task {
            game,
            history: History::new(settings, kept, self.listing.clone(), watch),
            warnings: RefCell::default(),
        }
    }

    fn memory(&self, task: &Task<'_>) -> Memory {
        self.answers.memory(&|warning| task.warn(warning))
    }

    fn carry_out(&mut self, ask: Ask, task: &Task<'_>) -> Result<Reply, Refusal> {
        let give = |report: Arc<Report>| Reply::Review {
            report,
            lists_all: ask == Ask::ReviewAll,
        };
        match ask {
            Ask::Hint => self.advise(task).map(Reply::Hint),
            Ask::Analyse => self.advise(task).map(Reply::Risks),
            Ask::Review => Ok(give(self.review_subject(task))),
            Ask::ReviewAll => Ok(give(self.report_in_question(task))),
            Ask::ReviewStored(number) => self.review_stored(number, task).map(give),
            Ask::ReviewRecent => self.review_recent(task).map(give),
            Ask::ReviewNamed => Ok(give(self.review_named(task))),
            Ask::Games => self.list_games(task).map(Reply::Games),
            Ask::Scores => self.list_games(task).map(Reply::Scores),
            Ask::Practise(None) if self.round().is_some() => self.practise_again(task),
            Ask::Practise(None) => self.practise_mistake_after(None, task),
            Ask::Practise(Some(number)) => self.practise_move(number, task),
            Ask::PractiseAgain => self.practise_again(task),
            Ask::Drill => self.drill(task),
            Ask::DrillHabit => self.drill_habit(task),
            Ask::Learn(None) => Ok(Reply::Course(self.memory(task).course())),
            Ask::Learn(Some(lesson)) => Ok(self.learn(lesson, task)),
            Ask::Guard(is_on) => self.set_guard(is_on, task),
            Ask::Move(direction) => self.play(direction, task),
            Ask::Undo => self.undo(task),
            Ask::Next => self.next(task),
            Ask::Show => Ok(self.show(Step::Shown, task)),
            Ask::Back => {
                self.exercise = None;
                self.report = None;
                Ok(self.show(Step::Shown, task))
            }
        }
    }

    fn list_games(&mut self, task: &Task<'_>) -> Result<Arc<GameList>, Refusal> {
        let size = task.game.board().size();
        let due = self.memory(task).due(|board| board.size() == size);
        let list = task.history.game_list(due)?;
        self.listing = Some(list.listing.clone());
        Ok(list.into())
    }

    /// Warns of what `reply` had to do without, so that it is not taken for all there is.
    fn warn_of_missing_data(&self, ask: Ask, reply: &Reply, task: &Task<'_>) {
        use Ask::{Drill, DrillHabit, Games, Learn, ReviewRecent, Scores};
        let is_on_many_games = matches!(ask, Games | Scores | ReviewRecent | Drill | DrillHabit);
        match task.history.listed() {
            Some(Ok(listing)) if is_on_many_games => {
                for (_, error) in &listing.unreadable {
                    task.warn(error.to_string());
                }
            }
            Some(Err(error)) if !matches!(reply, Reply::Refused(_)) => task.warn(error.to_string()),
            _ => {}
        }
        let Settings {
            is_repeatable,
            is_game_saved,
            ..
        } = self.settings;
        if is_repeatable && is_game_saved && matches!(ask, Drill | DrillHabit | Learn(_)) {
            task.warn("with --seed, your answers are neither read nor saved".into());
        }
    }
}
