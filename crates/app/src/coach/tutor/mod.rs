//! The tutor owns all the coach's state: the last review, the level, the seeds, the player's
//! answers and the open exercise. Every front-end reaches the coach through the tutor.
//!
//! This file holds the state and dispatches the requests. `reviews` and `exercises` carry them out.

mod exercises;
mod reviews;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use twenty48_core::{Direction, Game};
use twenty48_solver::{Assessment, Effort, Level};

use super::answers::{Answers, Memory};
use super::history::{NamedGame, Standing};
use super::{Ask, Coach, CoachPosition, Exercise, Lesson, Report, ReviewedGame, Watch};
use crate::storage::{Listing, StoredGame};
use crate::{Error, printable};

/// The coach of one session. [`View::coach`](crate::View::coach) shows it.
///
/// A front-end sends [`Command::Coach`](crate::Command::Coach), and prints what the tutor then has
/// to [`say`](Self::say). A front-end that must not wait can instead clone the tutor, and call
/// [`ask`](Self::ask) on another thread. Clones share the level, the kept reviews and the answers,
/// but each has its own last review and its own exercise.
#[derive(Clone, Debug, Default)]
pub struct Tutor {
    /// This part reviews games, and keeps the reviews. The tutor adds the state of one session.
    pub(crate) coach: Coach,
    answers: Answers,
    /// How many exercises have begun. The count gives each exercise a seed of its own.
    exercises_begun: Arc<AtomicU64>,
    /// The level at which the game in play is judged, and why. It is chosen only once, so that a
    /// review never calls a hinted move a mistake.
    standing: Arc<OnceLock<Standing>>,
    /// The games that the subcommand `drill` named. A drill uses them until the player plays on.
    named_games: Option<Arc<[NamedGame]>>,
    /// The last review. Practices and drills are about its game until the player plays on.
    report: Option<Report>,
    exercise: Option<Exercise>,
    /// The last position that was assessed, so that a move after a hint is judged at once.
    assessed: Option<(CoachPosition, Assessment)>,
    reply: Option<Reply>,
    warnings: Vec<String>,
}

/// The result of the last request.
#[derive(Clone, Debug)]
pub enum Reply {
    /// The advice on the board in view, or `None` if the game is over.
    Hint(Option<Assessment>),
    /// Like `Hint`, but the player asked for the risk of each move.
    Risks(Option<Assessment>),
    /// A review is ready, and [`Tutor::report`] returns it.
    Reviewed {
        /// Whether every mistake is to be listed.
        lists_all: bool,
    },
    /// The stored games are to be listed.
    Games(Arc<[StoredGame]>),
    /// The best scores are to be listed.
    Scores(Arc<[StoredGame]>),
    /// The lessons are to be listed.
    Course,
    /// An exercise has begun.
    Begun,
    /// Another board is in view, or the player asked to see it again.
    Shown,
    /// A move was played in the exercise.
    Played,
    /// Nothing in the exercise can move that way.
    Blocked(Direction),
    /// The player is back in their game.
    Returned,
    /// The request could not be met, and nothing has changed.
    Refused(Refusal),
}

/// Why a request could not be met.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Refusal {
    /// A fixed name for the kind of error, which programs can rely on.
    pub code: &'static str,
    /// The cause, in a few words.
    pub message: String,
}

impl Refusal {
    fn new(code: &'static str, message: impl ToString) -> Self {
        Self {
            code,
            message: message.to_string(),
        }
    }

    /// Refuses a request whose files cannot be read. The message is made printable, because it may
    /// hold a file's name.
    fn unreadable(error: Error) -> Self {
        Self::new("no_game", printable(&error.to_string()))
    }
}

/// One request, with all that is needed to carry it out.
struct Task<'a> {
    /// The game in play.
    game: &'a Game,
    /// The tutor's reviewer of games, set to list the library at most once for this request.
    coach: Coach,
    watch: Watch<'a>,
}

impl Tutor {
    /// Carries out a request, which may take seconds. `game` is the game in play.
    pub fn ask(&mut self, ask: Ask, game: &Game) {
        self.ask_watched(ask, game, Watch::none());
    }

    /// Creates a tutor that keeps the player's answers in `data_dir`, or else only in memory.
    pub(crate) fn new(coach: Coach, data_dir: Option<PathBuf>) -> Self {
        Self {
            coach,
            answers: Answers::new(data_dir),
            ..Self::default()
        }
    }

    pub(crate) fn set_level_and_effort(&mut self, level: Option<Level>, effort: Effort) {
        self.coach = Coach::new(self.coach.library().cloned(), level, effort);
        self.standing = Arc::default();
    }

    pub(crate) fn set_named_games(&mut self, games: Vec<NamedGame>) {
        self.named_games = Some(games.into());
    }

    /// Forgets the last reply, because the player has given a command that is not for the coach.
    pub(crate) fn clear_reply(&mut self) {
        self.reply = None;
    }

    /// Forgets the last review and the named games, because the player has changed the game in
    /// play. Later requests are then about that game.
    pub(crate) fn follow_game(&mut self, is_another_game: bool) {
        self.named_games = None;
        self.report = None;
        // A bot may start a million games, so an empty cell is reused to save an allocation.
        if is_another_game
            && (self.standing.get().is_some() || Arc::strong_count(&self.standing) > 1)
        {
            self.standing = Arc::default();
        }
    }

    /// Refuses a command that would change the game while an exercise is open.
    pub(crate) fn refuse_game_command(&mut self) {
        let name = self.exercise.as_ref().map_or("game", Exercise::name);
        let message = format!("that does not work in a {name}: type back first");
        self.reply = Some(Reply::Refused(Refusal::new("wrong_mode", message)));
    }

    /// Returns a seed for the next exercise. The same script on the same answers gets the same
    /// seeds on every run, but no exercise repeats the game's own tiles.
    fn next_seed(&self, game: &Game, memory: &Memory) -> u64 {
        let begun = self.exercises_begun.fetch_add(1, Ordering::Relaxed) + 1;
        game.seed() ^ begun.rotate_left(40) ^ memory.answers.rotate_left(20)
    }

    fn carry_out(&mut self, ask: Ask, task: &Task<'_>) -> Result<Reply, Refusal> {
        match ask {
            Ask::Hint => self.advise(task).map(Reply::Hint),
            Ask::Analyse => self.advise(task).map(Reply::Risks),
            Ask::Review => Ok(self.give(self.review_game_in_view(task), false)),
            Ask::ReviewAll => Ok(self.give(self.report_in_question(task), true)),
            Ask::ReviewStored(number) => Ok(self.give(self.review_stored(number, task)?, false)),
            Ask::ReviewRecent => Ok(self.give(self.review_recent(task)?, false)),
            Ask::Games => self.stored_games().map(Reply::Games),
            Ask::Scores => self.stored_games().map(Reply::Scores),
            Ask::Practise(None) if self.round().is_some() => self.practise_again(task),
            Ask::Practise(None) => self.practise_mistake_after(None, task),
            Ask::Practise(Some(number)) => self.practise_move(number, task),
            Ask::PractiseAgain => self.practise_again(task),
            Ask::Drill | Ask::DrillHabit | Ask::DrillOrStarterSet => self.drill(ask, task),
            Ask::Learn(None) => Ok(Reply::Course),
            Ask::Learn(Some(lesson)) => Ok(self.learn(lesson, task)),
            Ask::Move(direction) => self.play(direction, task),
            Ask::Undo => self.undo(),
            Ask::Show if self.exercise.is_some() => Ok(Reply::Shown),
            Ask::Next => self.next(task),
            Ask::Show | Ask::Back => {
                self.exercise = None;
                self.report = None;
                Ok(Reply::Returned)
            }
        }
    }

    /// Lists the stored games, and warns of each file that cannot be read.
    fn stored_games(&mut self) -> Result<Arc<[StoredGame]>, Refusal> {
        let listing = match self.coach.library() {
            Some(library) => library.games().map_err(Refusal::unreadable)?,
            None => Listing::default(),
        };
        for (_, error) in &listing.unreadable {
            self.warnings.push(error.to_string());
        }
        Ok(listing.games.into())
    }

    fn give(&mut self, report: Report, lists_all: bool) -> Reply {
        self.report = Some(report);
        Reply::Reviewed { lists_all }
    }
}

/// These methods serve twenty48's own front-ends, and may change in any release.
#[doc(hidden)]
impl Tutor {
    /// Does the same as [`ask`](Self::ask), for a caller that shows progress or may cancel.
    pub fn ask_watched(&mut self, ask: Ask, game: &Game, watch: Watch<'_>) {
        let task = Task {
            game,
            coach: self.coach.for_one_task(),
            watch,
        };
        self.warnings.clear();
        self.reply = Some(self.carry_out(ask, &task).unwrap_or_else(Reply::Refused));
    }

    /// Returns the reply to the last command, or `None` if that command was not for the coach.
    pub fn reply(&self) -> Option<&Reply> {
        self.reply.as_ref()
    }

    /// Returns the open exercise.
    pub fn exercise(&self) -> Option<&Exercise> {
        self.exercise.as_ref()
    }

    /// Returns the last review.
    pub fn report(&self) -> Option<&Report> {
        self.report.as_ref()
    }

    /// Returns the warnings that the last request raised, such as that answers cannot be stored.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Returns each lesson, with whether the player has passed it.
    pub fn course(&self) -> Vec<(Lesson, bool)> {
        let memory = self.answers.memory();
        Vec::from_iter(Lesson::all().map(|it| (it, memory.has_passed(it.name()))))
    }

    /// Returns the accuracy of each of `games`, or `None` for one that has not been reviewed.
    pub fn accuracies(&self, games: &[StoredGame]) -> Vec<Option<f64>> {
        let known = self.coach.accuracies();
        games.iter().map(|it| known.of(it.fingerprint)).collect()
    }

    /// Returns a clone that takes `games` as the list of stored games, so that a game's number
    /// means the same to the tutor as to the caller.
    #[must_use]
    pub fn with_listing(&self, games: &[StoredGame]) -> Self {
        Self {
            coach: self.coach.with_listing(games),
            ..self.clone()
        }
    }

    /// Returns a clone with no exercise, whose practices are about `game`.
    #[must_use]
    pub fn about(&self, game: &Arc<ReviewedGame>) -> Self {
        let mut tutor = self.clone();
        tutor.exercise = None;
        let report = tutor.report.get_or_insert_with(|| Report::of_one(game));
        report.game = Some(game.clone());
        tutor
    }
}
