//! Decides what each step of an exercise shows, and what the player may do next.

use twenty48_core::{Direction, Game, Turn};
use twenty48_solver::{Idea, Level, Reason};

use super::round::PASS_MARK;
use super::{Challenge, Ending, Exercise, Practice, Question, Round, Tally, ending};
use crate::memory::Memory;
use crate::{Answer, Ask, Due, Lesson, counted};

/// One step of a practice, a drill or a lesson.
#[derive(Clone, Debug)]
pub struct Card {
    /// How the player came to this card.
    pub step: Step,
    /// Which kind of exercise this is, and how far it has got.
    pub stage: Stage,
    /// The lesson, if this is a quiz or a challenge.
    pub lesson: Option<Lesson>,
    /// The level at which moves are judged.
    pub level: Level,
    /// A heading, such as `Practice from move 40`.
    pub title: String,
    /// What the exercise asks of the player.
    pub task: String,
    /// The stage in words, such as `Position 2 of 7.`
    pub progress: String,
    /// The game whose board is in view. A round that is over has none.
    pub game: Option<Game>,
    /// The verdict on the player's move.
    pub feedback: Option<Feedback>,
    /// How the exercise ended, once it has.
    pub ending: Option<Ending>,
    /// What the player may do next beside moving, with the likeliest first.
    pub offers: Vec<Offer>,
}

/// How the player came to a [`Card`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// The exercise has begun.
    Begun,
    /// Another board is in view, or the player asked to see this one again.
    Shown,
    /// The player answered a question, which moves no tile.
    Answered,
    /// The player made this move.
    Moved(Turn),
}

/// The kind of an exercise, with its progress in figures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    /// Play from one position, with every move judged.
    Practice {
        /// The number of its first move in the player's game, unless its board is from no game.
        from_move: Option<usize>,
        /// The number of mistakes so far.
        mistakes: usize,
        /// Whether a drill or a quiz goes on after it.
        is_within_round: bool,
    },
    /// A position of a drill or a quiz.
    Question {
        /// The number of the position, counted from 1.
        number: usize,
        /// How many positions the round has.
        positions: usize,
        /// Whether the position was missed earlier in this round.
        is_repeat: bool,
        /// Whether the position was missed on an earlier day.
        is_returning: bool,
    },
    /// The end of a drill.
    DrillOver {
        /// How the round went.
        tally: Tally,
        /// How many positions another round could ask today, whether they are due or new.
        waiting: usize,
        /// The missed positions.
        due: Due,
    },
    /// The end of a quiz.
    QuizOver(Tally),
    /// Play toward a large tile.
    Challenge,
}

/// The verdict on a move, with what goes with it.
#[derive(Clone, Debug)]
pub struct Feedback {
    /// The move, and the coach's opinion of its board.
    pub answer: Answer,
    /// The wrong move that a correct answer to a question is held against.
    pub contrast: Option<Contrast>,
    /// A sentence that follows the verdict, such as `This position will come back.`
    pub remark: Option<String>,
}

/// A wrong move, to show why a correct answer is better.
#[derive(Clone, Copy, Debug)]
pub struct Contrast {
    /// The wrong move.
    pub wrong: Direction,
    /// The move that the player made in their game, unless the board is from a lesson.
    pub played_in_game: Option<Direction>,
}

/// Something that the player may do next.
#[derive(Clone, Debug)]
pub struct Offer {
    /// The request that does it.
    pub ask: Ask,
    /// Its name beside a key, as in `Enter skip`.
    pub label: &'static str,
    /// What to type for it and why, as in `next to skip`.
    pub phrase: String,
}

impl Offer {
    pub(super) fn new(ask: Ask, label: &'static str, phrase: &str) -> Self {
        Self {
            ask,
            label,
            phrase: phrase.into(),
        }
    }

    fn hint() -> Self {
        Self::new(Ask::Hint, "hint", "hint")
    }

    pub(super) fn again() -> Self {
        Self::new(Ask::PractiseAgain, "start again", "practise again")
    }
}

impl Card {
    /// Describes `exercise`. Only the end of one calls `memory`.
    pub(crate) fn of(exercise: &Exercise, step: Step, memory: impl Fn() -> Memory) -> Self {
        let mut card = match exercise {
            Exercise::Practice { practice, from } => of_practice(practice, from.is_some(), step),
            Exercise::Round(round) => of_round(round, step, memory),
            Exercise::Challenge(challenge) => of_challenge(challenge, step, memory),
        };
        // An answer leads on to the next question, so the way back is not suggested there.
        if card.takes_moves() || card.ending.is_some() {
            (card.offers).push(Offer::new(Ask::Back, "back", "back for your game"));
        }
        card
    }

    /// Returns `"practice"`, `"drill"` or `"lesson"`.
    pub fn mode(&self) -> &'static str {
        match (self.stage, self.lesson) {
            (Stage::Practice { .. }, _) => "practice",
            (_, None) => "drill",
            (_, Some(_)) => "lesson",
        }
    }

    /// Returns whether this is a question that has had no answer yet.
    pub fn is_open_question(&self) -> bool {
        matches!(self.stage, Stage::Question { .. }) && self.feedback.is_none()
    }

    /// Returns whether the player may move.
    pub fn takes_moves(&self) -> bool {
        match self.stage {
            Stage::Question { .. } => self.is_open_question(),
            _ => self.ending.is_none(),
        }
    }
}

fn of_practice(practice: &Practice, is_within_round: bool, step: Step) -> Card {
    let from_move = Some(practice.start.number).filter(|&number| number > 0);
    let ending = ending::of_practice(practice);
    let offers = match (&ending, is_within_round) {
        (None, _) => vec![
            Offer::hint(),
            Offer::new(Ask::Undo, "undo", "undo"),
            Offer::again(),
        ],
        (Some(_), true) => vec![
            Offer::again(),
            Offer::new(Ask::Next, "next position", "next for the next position"),
        ],
        (Some(_), false) => vec![
            Offer::again(),
            Offer::new(Ask::Next, "next mistake", "next for the next mistake"),
        ],
    };
    let mistakes = match practice.mistakes {
        0 => "no mistakes".into(),
        count => counted(count as u64, "mistake"),
    };
    let answer = (practice.last_answer.clone()).filter(|_| matches!(step, Step::Moved(_)));
    Card {
        step,
        stage: Stage::Practice {
            from_move,
            mistakes: practice.mistakes,
            is_within_round,
        },
        lesson: None,
        level: practice.start.level,
        title: match from_move.filter(|_| !is_within_round) {
            Some(number) => format!("Practice from move {number}"),
            None => "Practice".into(),
        },
        task: format!(
            "Goal: make {} moves with at most one mistake.",
            Practice::MOVES
        ),
        progress: format!(
            "{} of {} moves made, {mistakes}.",
            practice.moves(),
            Practice::MOVES
        ),
        game: Some(practice.game.clone()),
        feedback: answer.map(|answer| Feedback {
            answer,
            contrast: None,
            remark: None,
        }),
        ending,
        offers,
    }
}

fn of_round(round: &Round, step: Step, memory: impl Fn() -> Memory) -> Card {
    let lesson = round.lesson();
    let positions = round.tally.positions;
    let mut card = Card {
        step,
        stage: Stage::QuizOver(round.tally),
        lesson,
        level: lesson.map_or(Level::default(), Lesson::level),
        title: lesson.map_or("Drill".into(), Lesson::heading),
        task: match lesson {
            Some(_) => format!("Get {PASS_MARK} of the {positions} positions right to pass."),
            None => {
                "These boards are from your games, turned or mirrored. On most, your move was a \
                     mistake."
                    .into()
            }
        },
        progress: String::new(),
        game: None,
        feedback: None,
        ending: None,
        offers: Vec::new(),
    };
    match round.question() {
        Some(question) => show_question(&mut card, round, question),
        None => ending::end_round(&mut card, round, &memory()),
    }
    card
}

fn show_question(card: &mut Card, round: &Round, question: &Question) {
    let positions = round.tally.positions;
    card.stage = Stage::Question {
        number: question.number,
        positions,
        is_repeat: question.is_repeat,
        is_returning: question.is_returning,
    };
    card.level = question.position.level;
    let again = match question {
        Question {
            is_repeat: true, ..
        } => ", once more",
        Question {
            is_returning: true, ..
        } => ", returning from an earlier day",
        _ => "",
    };
    card.progress = format!("Position {} of {positions}{again}.", question.number);
    card.game = Game::from_board(question.position.board, 0).ok();
    let Some(answer) = &round.answer else {
        card.offers = vec![Offer::new(Ask::Next, "skip", "next to skip")];
        return;
    };
    let wrong_move = question.wrong_move().filter(|_| answer.is_correct());
    card.feedback = Some(Feedback {
        answer: answer.clone(),
        contrast: wrong_move.map(|wrong| Contrast {
            wrong,
            played_in_game: question.played,
        }),
        remark: remark(round, question, answer),
    });
    card.offers = vec![
        Offer::new(Ask::Next, "next", "next to go on"),
        Offer::new(
            Ask::Practise(None),
            "practise from here",
            "practise to play from this position",
        ),
    ];
}

fn remark(round: &Round, question: &Question, answer: &Answer) -> Option<String> {
    if question.is_repeat {
        return None;
    }
    if answer.is_correct() && round.is_helped {
        return Some("It does not count, as you had a hint.".into());
    }
    match round.lesson() {
        None if !answer.is_correct() => Some("This position will come back.".into()),
        Some(lesson) if lesson.idea() == Some(Idea::FourthDirection) => fourth_direction(question),
        _ => None,
    }
}

/// Returns the sentence that names the fourth direction of a board, which no reason mentions.
fn fourth_direction(question: &Question) -> Option<String> {
    let (right, wrong) = (question.assessment.advice(), question.wrong_move()?);
    let reason = Reason::of(&question.position.board, wrong, right);
    let fourth = [right, wrong]
        .into_iter()
        .find(|&direction| reason.is_fourth_direction(direction))?;
    Some(format!("Sliding {fourth} is the fourth direction here."))
}

fn of_challenge(challenge: &Challenge, step: Step, memory: impl Fn() -> Memory) -> Card {
    let lesson = challenge.lesson;
    let mut card = Card {
        step,
        stage: Stage::Challenge,
        lesson: Some(lesson),
        level: lesson.level(),
        title: lesson.heading(),
        task: lesson.text().into(),
        progress: format!("Moves {}", challenge.game.history().len()),
        game: Some(challenge.game.clone()),
        feedback: None,
        ending: None,
        offers: vec![Offer::hint(), Offer::again()],
    };
    if let Some(is_passed) = challenge.is_passed() {
        ending::end_challenge(&mut card, challenge, is_passed, &memory());
    }
    card
}
