//! Chooses the positions of a drill or of a quiz.

use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;
use twenty48_core::{Board, Direction, Position};
use twenty48_solver::{Assessment, Cause, Mistake, Review};

use super::answers::{Answers, DrillPosition, Memory, Status};
use super::course::LessonPosition;
use super::{CoachPosition, Drill, Example, Lesson, Question, Study};

/// A round of a drill has at most this many positions.
const MOST_POSITIONS: usize = 10;
/// A round has at most this many *finds*: dangerous boards on which the player's move was right. A
/// drill of mistakes alone would teach the player to distrust their first thought.
const MOST_FINDS: usize = 3;
/// A round has at most this many sudden deaths: moves that let the very next tile end the game.
/// They are the easiest mistakes to see.
const MOST_SUDDEN_DEATHS: usize = 2;
/// This many missed positions that are due again go before the new positions, so that new games
/// cannot crowd them out.
const RETURNING_FIRST: usize = 3;
/// A quiz asks this many positions.
pub(super) const QUIZ_POSITIONS: usize = 5;
/// A quiz has up to this many exceptions: positions whose right move goes against the lesson's
/// usual advice.
const QUIZ_EXCEPTIONS: usize = 2;

/// A position that a drill could ask.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    position: CoachPosition,
    played: Direction,
    /// The review's mistake on this board. If it is `None`, the board has yet to be assessed.
    mistake: Option<Mistake>,
}

/// The positions that a drill draws on.
#[derive(Clone, Debug, Default)]
pub(super) struct Pool {
    /// The mistakes and the positions that were missed before, the most instructive first.
    mistakes: Vec<Candidate>,
    likely_finds: Vec<Candidate>,
}

impl Pool {
    /// Gathers the positions of `study`, and those of `missed`, which may come from any game.
    pub(super) fn new(study: &Study, missed: &[DrillPosition]) -> Self {
        let mut pool = Self::default();
        for example in mistakes_in_order(study) {
            pool.mistakes.extend(Candidate::of_mistake(study, example));
        }
        let from_memory = missed.iter().map(|it| Candidate {
            position: CoachPosition::alone(it.board, it.level),
            played: it.played,
            mistake: None,
        });
        pool.mistakes.extend(from_memory);
        for reviewed in &study.games {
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
    pub(super) fn is_empty(&self) -> bool {
        self.mistakes.is_empty()
    }

    pub(super) fn has(&self, board: &Board) -> bool {
        let mut candidates = self.mistakes.iter().chain(&self.likely_finds);
        candidates.any(|it| it.position.board == *board)
    }

    /// Returns how many mistakes another round could ask today.
    pub(super) fn waiting(&self, memory: &Memory) -> usize {
        let is_waiting = |it: &&Candidate| memory.status(&it.position.board).is_waiting();
        self.mistakes.iter().filter(is_waiting).count()
    }

    /// Returns how many missed positions will return on a later day. A find can be missed too.
    pub(super) fn resting(&self, memory: &Memory) -> usize {
        let candidates = self.mistakes.iter().chain(&self.likely_finds);
        let is_resting = |it: &&Candidate| memory.status(&it.position.board) == Status::Resting;
        candidates.filter(is_resting).count()
    }

    /// Chooses the questions of one round. The round is empty if no mistake may be asked today.
    pub(super) fn round(&self, memory: &Memory, seed: u64, cancel: &AtomicBool) -> Drill {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
        let mut mistakes = self.waiting_mistakes(memory);
        let wanted_finds = (mistakes.len() / 2).min(MOST_FINDS);
        let mut questions = self.finds(wanted_finds, memory, &mut random, cancel);
        mistakes.truncate(MOST_POSITIONS - questions.len());
        questions.par_extend(mistakes.par_iter().filter_map(|it| it.question(cancel)));
        for question in &mut questions {
            question.is_returning = memory.status(&question.position.board) == Status::Returning;
        }
        // The place of a position in the round must not tell which kind it is.
        questions.shuffle(&mut random);
        Drill::new(questions, seed)
    }

    /// Returns the mistakes that could be in the next round, with the preferred first.
    fn waiting_mistakes(&self, memory: &Memory) -> Vec<&Candidate> {
        let mut returning = 0;
        let mut ranked: Vec<(Option<Status>, &Candidate)> = Vec::new();
        for candidate in &self.mistakes {
            let status = memory.status(&candidate.position.board);
            returning += usize::from(status == Status::Returning);
            if status == Status::Returning && returning <= RETURNING_FIRST {
                ranked.push((None, candidate));
            } else if status.is_waiting() {
                ranked.push((Some(status), candidate));
            }
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let mut sudden_deaths = 0;
        ranked.retain(|(_, candidate)| {
            let is_sudden_death = candidate
                .mistake
                .as_ref()
                .is_some_and(Mistake::is_sudden_death);
            sudden_deaths += usize::from(is_sudden_death);
            !is_sudden_death || sudden_deaths <= MOST_SUDDEN_DEATHS
        });
        ranked.into_iter().map(|(_, it)| it).collect()
    }

    /// Returns up to `wanted` questions on dangerous boards where the player's move was right. The
    /// review only guesses at such boards, so each is assessed here. Solved boards are left out.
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
    fn of_mistake(study: &Study, Example { game, mistake }: Example<'_>) -> Option<Self> {
        Some(Self {
            position: study.games[game].position(mistake.number)?,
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

/// Returns the mistakes of `study`, with the most instructive first. Each episode, which is a run
/// of mistakes close together, gives only one.
fn mistakes_in_order(study: &Study) -> Vec<Example<'_>> {
    let mut worst = Vec::new();
    for (game, reviewed) in study.games.iter().enumerate() {
        let mistakes = reviewed.review.lessons.iter();
        worst.extend(mistakes.map(|mistake| Example { game, mistake }));
    }
    let review_of = |example: &Example<'_>| &study.games[example.game].review;
    worst.sort_by(|a, b| b.mistake.severity().total_cmp(&a.mistake.severity()));
    worst.sort_by_key(|it| review_of(it).turning_point != Some(it.mistake.number));

    // These mistakes, led by the turning points, take turns with the examples of the habit.
    let mut examples = study.examples().into_iter();
    let mut candidates = Vec::new();
    for mistake in worst {
        candidates.push(mistake);
        candidates.extend(examples.next());
    }
    candidates.extend(examples);
    // A game's last moves teach least, as do mistakes with no visible reason.
    candidates.sort_by_key(|it| {
        review_of(it).is_in_last_moves(it.mistake) || it.mistake.reason.cause() == Cause::Other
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
pub(super) fn quiz(lesson: Lesson, memory: &Memory, seed: u64, cancel: &AtomicBool) -> Drill {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let mut pool = lesson.positions().split_off(1);
    pool.shuffle(&mut random);
    pool.sort_by_key(|it| memory.times_quizzed(&it.board));
    let (mut chosen, usual): (Vec<_>, Vec<_>) = pool.into_iter().partition(|it| it.is_exception);
    chosen.truncate(QUIZ_EXCEPTIONS);
    chosen.extend(usual);
    chosen.truncate(QUIZ_POSITIONS);
    chosen.shuffle(&mut random);
    let questions = (chosen.par_iter()).filter_map(|it| lesson_question(lesson, it, cancel));
    Drill::new(questions.collect(), seed).without_repeats()
}

/// Picks one of the lesson's boards at random, for one try at a challenge.
pub(super) fn challenge_board(lesson: Lesson, seed: u64) -> Board {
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
    Some(Question {
        lesson_mistake: given.moves.map(|moves| moves.wrong),
        ..Question::new(position, assessment, None)
    })
}

impl Drill {
    /// Returns a first round on the mistakes in `study`, or the starter set if it has none. `seed`
    /// decides the order, and how the boards are turned.
    pub fn of_mistakes(study: &Study, seed: u64, cancel: &AtomicBool) -> Self {
        let pool = Pool::new(study, &[]);
        if pool.is_empty() {
            return Self::starter_set();
        }
        pool.round(&Answers::default().memory(), seed, cancel)
    }

    /// Returns a round on every example of the habit of `study`.
    pub fn of_habit(study: &Study, seed: u64, cancel: &AtomicBool) -> Self {
        let examples = study.examples().into_iter();
        let candidates = examples.filter_map(|it| Candidate::of_mistake(study, it));
        Self::new(
            candidates.filter_map(|it| it.question(cancel)).collect(),
            seed,
        )
    }

    /// Returns one position of the course for each of the coach's rules, on which the rule allows
    /// only the right move. Only JSON mode asks this set. People are offered the course instead.
    pub fn starter_set() -> Self {
        let mut used_boards = Vec::new();
        let question = |rule: Cause| {
            let shows_rule = |(_, it): &(Lesson, LessonPosition)| {
                let allowed = (it.board.legal_moves()).filter(|&way| rule.allows(&it.board, way));
                allowed.eq(it.moves.map(|moves| moves.right)) && !used_boards.contains(&it.board)
            };
            // The rule's own lesson is searched first.
            let lessons = Lesson::against(rule).into_iter().chain(Lesson::all());
            let (lesson, position) = lessons
                .flat_map(|lesson| lesson.positions().into_iter().map(move |it| (lesson, it)))
                .find(shows_rule)?;
            used_boards.push(position.board);
            Some(Question {
                rule: Some(rule),
                ..lesson_question(lesson, &position, &AtomicBool::new(false))?
            })
        };
        let rules = [
            Cause::Corner,
            Cause::Order,
            Cause::Merge,
            Cause::Space,
            Cause::Fatal,
        ];
        Self::new(rules.into_iter().filter_map(question).collect(), 0)
    }
}
