//! A drill: a round of positions in which the player went wrong, each answered with one move.

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use twenty48_core::{Direction, Position};
use twenty48_solver::{Assessment, Cause, Review, Symmetry};

use super::{Answer, CoachPosition, Example, Study, starter};

/// A drill of mixed mistakes has at most this many positions.
const MOST_POSITIONS: usize = 10;
/// At most this many of them are sudden deaths, which are the easiest mistakes to see.
const MOST_SUDDEN_DEATHS: usize = 2;
/// A missed position comes back after this many others.
const GAP: usize = 2;

/// One position of a drill, as it is shown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// Which of the drill's positions this is, counted from 1.
    pub number: usize,
    /// Whether it was missed before, and is being asked for the second and last time.
    pub is_repeat: bool,
    /// The position as it is shown. A practice can start from it.
    pub position: CoachPosition,
    /// The coach's opinion of the board.
    pub assessment: Assessment,
    /// The move that the player made in their game. The starter set has none.
    pub played: Option<Direction>,
    /// The rule that it teaches, in the starter set.
    pub rule: Option<Cause>,
}

impl Question {
    /// The wrong move to contrast with a correct answer: the one from the player's game, or in the
    /// starter set the first that is not accepted.
    pub fn wrong_move(&self) -> Option<Direction> {
        let mut legal = self.position.board.legal_moves();
        self.played
            .or_else(|| legal.find(|&direction| !self.assessment.accepts(direction)))
    }
}

/// How a drill has gone so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many different positions the drill has.
    pub positions: usize,
    /// How many were answered correctly at the first try.
    pub correct: usize,
    /// How many were answered wrongly at the first try.
    pub missed: usize,
    /// How many were skipped without a try.
    pub skipped: usize,
}

/// A round of questions. It stores nothing.
#[derive(Debug)]
pub struct Drill {
    /// The question in view is at the front.
    queue: VecDeque<Question>,
    answer: Option<Answer>,
    tally: Tally,
    is_starter_set: bool,
    random: Xoshiro256PlusPlus,
}

impl Drill {
    /// Up to ten of the mistakes in `study`, or the starter set if it has none. `seed` decides how
    /// the boards are turned.
    pub fn of_mistakes(study: &Study, seed: u64, cancel: &AtomicBool) -> Self {
        let chosen = choose(study);
        if chosen.is_empty() {
            return Self::starter_set();
        }
        Self::of_examples(study, &chosen, seed, cancel)
    }

    /// Every example of the habit of `study`.
    pub fn of_habit(study: &Study, seed: u64, cancel: &AtomicBool) -> Self {
        Self::of_examples(study, &study.examples(), seed, cancel)
    }

    /// One position for each of the coach's rules.
    pub fn starter_set() -> Self {
        let never = AtomicBool::new(false);
        let mut drill = Self::empty(0);
        drill.is_starter_set = true;
        for (rule, position) in starter::positions() {
            if let Some(question) = drill.question_on(position, &never) {
                drill.queue.push_back(Question {
                    rule: Some(rule),
                    ..question
                });
            }
        }
        drill
    }

    fn of_examples(
        study: &Study,
        examples: &[Example<'_>],
        seed: u64,
        cancel: &AtomicBool,
    ) -> Self {
        let mut drill = Self::empty(seed);
        for Example { game, mistake } in examples {
            let position = study.games[*game].position(mistake.number);
            let Some(question) = position.and_then(|it| drill.question_on(it, cancel)) else {
                continue;
            };
            let question = drill.turned(&Question {
                played: Some(mistake.played),
                ..question
            });
            drill.queue.push_back(question);
        }
        drill
    }

    fn empty(seed: u64) -> Self {
        Self {
            queue: VecDeque::new(),
            answer: None,
            tally: Tally::default(),
            is_starter_set: false,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// Assesses `position`, and counts it as one more of the drill's. `None` once `cancel` is set,
    /// or if its tiles are too large to start a game from.
    fn question_on(&mut self, position: CoachPosition, cancel: &AtomicBool) -> Option<Question> {
        Position::from_board(position.board, 0).ok()?;
        let assessment = position.assess(cancel)?;
        self.tally.positions += 1;
        Some(Question {
            number: self.tally.positions,
            is_repeat: false,
            position,
            assessment,
            played: None,
            rule: None,
        })
    }

    /// The question on a board that is turned or mirrored, so that its answer cannot be remembered.
    fn turned(&mut self, question: &Question) -> Question {
        // The first symmetry would leave the board as it is.
        let symmetry = Symmetry::all()[self.random.random_range(1..8)];
        Question {
            position: CoachPosition {
                board: symmetry.board(&question.position.board),
                avoided: None,
                ..question.position.clone()
            },
            assessment: question.assessment.transformed(symmetry),
            played: question.played.map(|played| symmetry.direction(played)),
            ..*question
        }
    }

    /// Whether this is the starter set, and not the player's own mistakes.
    pub fn is_starter_set(&self) -> bool {
        self.is_starter_set
    }

    /// The question in view, or `None` once the drill is over.
    pub fn question(&self) -> Option<&Question> {
        self.queue.front()
    }

    /// The answer to the question in view, once it has been given.
    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// How it has gone so far.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Answers the question in view. It gives `None`, and changes nothing, if the move is blocked
    /// or the question has had its answer.
    pub fn play(&mut self, direction: Direction) -> Option<&Answer> {
        if self.answer.is_some() {
            return None;
        }
        let question = self.queue.front()?.clone();
        let answer = Answer::new(question.position.number, direction, &question.assessment)?;
        if !question.is_repeat {
            self.count_first_try(&question, answer.is_correct());
        }
        Some(self.answer.insert(answer))
    }

    fn count_first_try(&mut self, question: &Question, is_correct: bool) {
        if is_correct {
            self.tally.correct += 1;
            return;
        }
        self.tally.missed += 1;
        let repeat = Question {
            is_repeat: true,
            ..self.turned(question)
        };
        self.queue.insert(self.queue.len().min(1 + GAP), repeat);
    }

    /// Goes on to the next question. One that has no answer yet is skipped.
    pub fn advance(&mut self) {
        let was_answered = self.answer.take().is_some();
        if let Some(question) = self.queue.pop_front() {
            self.tally.skipped += usize::from(!was_answered && !question.is_repeat);
        }
    }
}

/// The mistakes for a mixed drill, in the order in which they are asked.
fn choose(study: &Study) -> Vec<Example<'_>> {
    let mut lessons = Vec::new();
    for (game, reviewed) in study.games.iter().enumerate() {
        lessons.extend(
            reviewed
                .review
                .lessons
                .iter()
                .map(|mistake| Example { game, mistake }),
        );
    }
    let review_of = |example: &Example<'_>| &study.games[example.game].review;
    let is_last = |example: &Example<'_>| review_of(example).is_in_last_moves(example.mistake);
    lessons.sort_by(|a, b| b.mistake.severity().total_cmp(&a.mistake.severity()));
    lessons.sort_by_key(|it| review_of(it).turning_point != Some(it.mistake.number));

    // These mistakes, led by the turning points, take turns with the examples of the habit.
    let mut examples = study.examples().into_iter();
    let mut candidates = Vec::new();
    for lesson in lessons {
        candidates.push(lesson);
        candidates.extend(examples.next());
    }
    candidates.extend(examples);
    // A game's last moves teach least, as do mistakes with no visible reason. So they only fill
    // places that are left over.
    candidates.sort_by_key(|it| is_last(it) || it.mistake.reason.cause() == Cause::Other);

    let mut chosen: Vec<Example<'_>> = Vec::new();
    for candidate in candidates {
        if chosen.len() < MOST_POSITIONS && adds_variety(&chosen, &candidate) {
            chosen.push(candidate);
        }
    }
    chosen
}

/// Whether `candidate` is neither from an episode or a board that is chosen already, nor one sudden
/// death too many.
fn adds_variety(chosen: &[Example<'_>], candidate: &Example<'_>) -> bool {
    let repeats = |other: &Example<'_>| {
        let is_same_episode = other.game == candidate.game
            && Review::are_one_episode(other.mistake, candidate.mistake);
        is_same_episode || other.mistake.board == candidate.mistake.board
    };
    let sudden_deaths = chosen
        .iter()
        .filter(|it| it.mistake.is_sudden_death())
        .count();
    let is_one_too_many =
        candidate.mistake.is_sudden_death() && sudden_deaths >= MOST_SUDDEN_DEATHS;
    !is_one_too_many && !chosen.iter().any(repeats)
}
