//! Chooses the positions of a drill or of a quiz.

use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Assessment, Cause, Mistake, Review};

use super::{Question, Round, RoundKind};
use crate::memory::{DrillPosition, Memory};
use crate::{CoachPosition, Example, Lesson, LessonPosition, Report};

/// A round of a drill has at most this many positions.
const MOST_POSITIONS: usize = 10;
/// A round has at most this many sudden deaths: moves that let the very next tile end the game.
/// They are the easiest mistakes to see.
const MOST_SUDDEN_DEATHS: usize = 2;
/// A quiz asks this many positions.
const QUIZ_POSITIONS: usize = 5;
/// A quiz has up to this many exceptions: positions whose right move goes against the lesson's
/// usual advice.
const QUIZ_EXCEPTIONS: usize = 2;

/// A position that a drill could ask.
#[derive(Clone, Debug)]
struct Candidate {
    position: CoachPosition,
    played: Direction,
    /// The review's mistake on this board. If it is `None`, the board has yet to be assessed.
    mistake: Option<Mistake>,
}

/// The positions that a drill draws on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pool {
    /// The mistakes and the positions that were missed before, the most instructive first.
    mistakes: Vec<Candidate>,
    likely_finds: Vec<Candidate>,
}

impl Pool {
    /// Gathers the positions of `report`, and those of `missed`, which may come from any game.
    pub(crate) fn new(report: &Report, missed: &[DrillPosition]) -> Self {
        let mut pool = Self::default();
        for example in mistakes_in_order(report) {
            pool.mistakes.extend(Candidate::of_mistake(report, example));
        }
        let from_memory = missed.iter().map(|it| Candidate {
            position: CoachPosition::alone(it.board, it.level),
            played: it.played,
            mistake: None,
        });
        pool.mistakes.extend(from_memory);
        for reviewed in &report.games {
            let find = |&number: &usize| {
                Some(Candidate {
                    position: reviewed.position(number)?,
                    played: reviewed.game.history()[number - 1],
                    mistake: None,
                })
            };
            let numbers = reviewed.review.likely_finds().iter();
            pool.likely_finds.extend(numbers.filter_map(find));
        }
        // A board is asked once, and only if a practice could start from it.
        let mut seen = std::collections::HashSet::new();
        let mut is_wanted = |it: &Candidate| {
            Position::from_board(it.position.board, 0).is_ok() && seen.insert(it.position.board)
        };
        pool.mistakes.retain(&mut is_wanted);
        pool.likely_finds.retain(is_wanted);
        pool
    }

    /// Returns whether the pool holds nothing that the player got wrong, solved since or not.
    pub(crate) fn is_empty(&self) -> bool {
        self.mistakes.is_empty()
    }

    pub(crate) fn has(&self, board: &Board) -> bool {
        let mut candidates = self.mistakes.iter().chain(&self.likely_finds);
        candidates.any(|it| it.position.board == *board)
    }

    /// Returns how many mistakes another round could ask today.
    pub(crate) fn waiting(&self, memory: &Memory) -> usize {
        let is_waiting = |it: &&Candidate| memory.status(&it.position.board).is_waiting();
        self.mistakes.iter().filter(is_waiting).count()
    }

    /// Chooses the questions of one round: first the positions that are due, and then new ones. The
    /// round is empty if no mistake may be asked today.
    pub(crate) fn round(self, memory: &Memory, seed: u64, cancel: &AtomicBool) -> Round {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let is_due = |board: &Board| memory.status(board).is_due();
        let mut mistakes = self.waiting_mistakes(memory);
        let due = mistakes
            .iter()
            .filter(|it| is_due(&it.position.board))
            .count();
        let room_for_new = MOST_POSITIONS.saturating_sub(due);
        let wanted_finds = ((mistakes.len() - due) / 2).min(room_for_new / 3);
        let mut questions = self.finds(wanted_finds, memory, &mut random, cancel);
        mistakes.truncate(MOST_POSITIONS - questions.len());
        questions.par_extend(mistakes.par_iter().filter_map(|it| it.question(cancel)));
        for question in &mut questions {
            question.is_returning = is_due(&question.position.board);
        }
        // The place of a new position in the round must not tell whether it is a find.
        questions.shuffle(&mut random);
        questions.sort_by_key(|question| !question.is_returning);
        Round::new(RoundKind::Drill(self.into()), questions, seed)
    }

    /// Returns a round on every example of the habit of `report`.
    pub(crate) fn round_on_habit(self, report: &Report, seed: u64, cancel: &AtomicBool) -> Round {
        let examples = report.examples().into_iter();
        let candidates = examples.filter_map(|it| Candidate::of_mistake(report, it));
        let questions = candidates.filter_map(|it| it.question(cancel)).collect();
        Round::new(RoundKind::Drill(self.into()), questions, seed)
    }

    /// Returns the mistakes that could be in the next round, with the preferred first.
    fn waiting_mistakes(&self, memory: &Memory) -> Vec<&Candidate> {
        let status = |it: &Candidate| memory.status(&it.position.board);
        let mut waiting = Vec::from_iter(self.mistakes.iter().filter(|it| status(it).is_waiting()));
        waiting.sort_by_cached_key(|it| status(it));
        let mut sudden_deaths = 0;
        waiting.retain(|it| {
            let is_sudden_death = it.mistake.as_ref().is_some_and(Mistake::is_sudden_death);
            sudden_deaths += usize::from(is_sudden_death);
            !is_sudden_death || sudden_deaths <= MOST_SUDDEN_DEATHS || status(it).is_due()
        });
        waiting
    }

    /// Returns up to `wanted` *finds*: dangerous boards on which the player's move was right. A
    /// drill of mistakes alone would teach the player to distrust their first thought. The review
    /// only guesses at such boards, so each is assessed here. Solved boards are left out.
    fn finds(
        &self,
        wanted: usize,
        memory: &Memory,
        random: &mut Xoshiro256PlusPlus,
        cancel: &AtomicBool,
    ) -> Vec<Question> {
        /// The search gives up after this many batches, so that the round is not kept waiting.
        const MOST_BATCHES: usize = 3;
        let is_waiting = |it: &&Candidate| memory.status(&it.position.board).is_waiting();
        let mut likely: Vec<&Candidate> = self.likely_finds.iter().filter(is_waiting).collect();
        likely.shuffle(random);
        let mut finds: Vec<Question> = Vec::new();
        let mut likely = likely.into_iter();
        for _ in 0..MOST_BATCHES {
            let batch: Vec<&Candidate> = likely.by_ref().take(wanted - finds.len()).collect();
            let assessed = batch.par_iter().filter_map(|it| it.question(cancel));
            finds.par_extend(assessed.filter(|it| it.was_right() && it.wrong_move().is_some()));
        }
        finds
    }
}

impl Candidate {
    fn of_mistake(report: &Report, Example { game, mistake }: Example<'_>) -> Option<Self> {
        Some(Self {
            position: report.games[game].position(mistake.number)?,
            played: mistake.played,
            mistake: Some(mistake.clone()),
        })
    }

    fn question(&self, cancel: &AtomicBool) -> Option<Question> {
        let assessment: Assessment = match &self.mistake {
            Some(mistake) => mistake.assessment().clone(),
            None => self.position.assess(cancel)?,
        };
        Some(Question::new(
            self.position.clone(),
            assessment,
            Some(self.played),
        ))
    }
}

/// Returns the mistakes of `report`, with the most instructive first. Each episode, which is a run
/// of mistakes close together, gives only one.
fn mistakes_in_order(report: &Report) -> Vec<Example<'_>> {
    let mut worst = Vec::new();
    for (game, reviewed) in report.games.iter().enumerate() {
        let mistakes = reviewed.review.episodes.iter();
        worst.extend(mistakes.map(|mistake| Example { game, mistake }));
    }
    let review_of = |example: &Example<'_>| &report.games[example.game].review;
    worst.sort_by(|a, b| b.mistake.severity().total_cmp(&a.mistake.severity()));
    worst.sort_by_key(|it| review_of(it).turning_point != Some(it.mistake.number));

    // These mistakes, led by the turning points, take turns with the examples of the habit.
    let mut examples = report.examples().into_iter();
    let mut candidates = Vec::new();
    for mistake in worst {
        candidates.push(mistake);
        candidates.extend(examples.next());
    }
    candidates.extend(examples);
    // A game's last moves teach least, as do mistakes with no visible reason.
    candidates.sort_by_key(|it| {
        review_of(it).is_near_end(it.mistake.number) || it.mistake.reason.cause() == Cause::Other
    });

    let mut chosen: Vec<Example<'_>> = Vec::new();
    for candidate in candidates {
        let is_same_episode = |other: &Example<'_>| {
            other.game == candidate.game
                && Review::are_one_episode(other.mistake, candidate.mistake)
        };
        if !chosen.iter().any(is_same_episode) {
            chosen.push(candidate);
        }
    }
    chosen
}

/// Chooses the questions for one try at a quiz, from the positions that the player has seen least.
pub(crate) fn quiz(lesson: Lesson, memory: &Memory, seed: u64, cancel: &AtomicBool) -> Round {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let mut pool = lesson.positions().split_off(1);
    pool.shuffle(&mut random);
    pool.sort_by_key(|it| memory.days_quizzed(&it.board));
    let (mut chosen, usual): (Vec<_>, Vec<_>) = pool.into_iter().partition(|it| it.is_exception);
    chosen.truncate(QUIZ_EXCEPTIONS);
    chosen.extend(usual);
    chosen.truncate(QUIZ_POSITIONS);
    chosen.shuffle(&mut random);
    let questions = (chosen.par_iter()).filter_map(|it| lesson_question(lesson, it, cancel));
    Round::new(RoundKind::Quiz(lesson), questions.collect(), seed)
}

/// Picks one of the lesson's boards at random, for one try at a challenge.
pub(crate) fn challenge_board(lesson: Lesson, seed: u64) -> Board {
    let positions = lesson.positions();
    let position = positions.choose(&mut Xoshiro256PlusPlus::seed_from_u64(!seed));
    position
        .expect("a test plays each challenge's boards")
        .board
}

fn lesson_question(
    lesson: Lesson,
    given: &LessonPosition,
    cancel: &AtomicBool,
) -> Option<Question> {
    let position = CoachPosition::alone(given.board, lesson.level());
    let assessment = position.assess(cancel)?;
    let mut question = Question::new(position, assessment, None);
    question.lesson_mistake = given.moves.map(|moves| moves.wrong);
    Some(question)
}
