//! Decides how each exercise ends: what the player is told, and what is offered next.

use super::round::PASS_MARK;
use super::selection::Pool;
use super::{Card, Challenge, Offer, Practice, Round, RoundKind, Stage, Tally};
use crate::memory::Memory;
use crate::{Ask, Due, Lesson, counted, words};

/// How an exercise ended.
#[derive(Clone, Debug)]
pub struct Ending {
    /// Whether the player passed. A drill is neither passed nor failed.
    pub is_passed: Option<bool>,
    /// The result, in a sentence or two.
    pub result: String,
    /// What the result means for the player's next days, or for the course.
    pub outlook: Option<String>,
}

pub(super) fn of_practice(practice: &Practice) -> Option<Ending> {
    let is_passed = practice.is_passed()?;
    let moves = counted(practice.moves() as u64, "move");
    let result = match practice.mistakes {
        _ if practice.game.board().is_over() => {
            format!("Not passed: the game ended after {moves}.")
        }
        0 => format!("Passed: {moves} without a mistake."),
        1 => format!("Passed: {moves} with only one mistake."),
        _ => "Not passed: that was your second mistake.".into(),
    };
    Some(Ending {
        is_passed: Some(is_passed),
        result,
        outlook: None,
    })
}

pub(super) fn end_round(card: &mut Card, round: &Round, memory: &Memory) {
    let tally = round.tally;
    let lesson = match &round.kind {
        RoundKind::Drill(pool) => return end_drill(card, tally, pool, memory),
        &RoundKind::Quiz(lesson) => lesson,
    };
    let score = format!("you got {} of {} right", tally.correct, tally.positions);
    if !round.is_passed() {
        return fail_lesson(
            card,
            format!("Not passed: {score}, and you need {PASS_MARK}."),
        );
    }
    pass_lesson(card, lesson, format!("Passed: {score}."), memory);
    let again = format!("learn {} to take it again", lesson.number());
    (card.offers).push(Offer::new(Ask::Learn(Some(lesson)), "again", &again));
}

pub(super) fn end_challenge(
    card: &mut Card,
    challenge: &Challenge,
    is_passed: bool,
    memory: &Memory,
) {
    let moves = counted(challenge.game.history().len() as u64, "move");
    if is_passed {
        let result = format!(
            "Passed: you made {} in {moves}.",
            challenge.lesson.goal_tile()
        );
        pass_lesson(card, challenge.lesson, result, memory);
    } else {
        fail_lesson(card, format!("Not passed: the game ended after {moves}."));
        let review = Offer::new(Ask::Review, "review", "review to see where it went wrong");
        card.offers.insert(0, review);
    }
    card.offers.push(Offer::again());
}

fn fail_lesson(card: &mut Card, result: String) {
    card.offers = vec![Offer::new(Ask::Next, "another try", "next for another try")];
    card.ending = Some(Ending {
        is_passed: Some(false),
        result,
        outlook: None,
    });
}

fn pass_lesson(card: &mut Card, lesson: Lesson, result: String, memory: &Memory) {
    let open = Lesson::all().filter(|&it| !memory.has_passed(it)).count();
    let outlook = match (open, lesson.next()) {
        (0, _) => Some(format!(
            "That completes the course: you have passed all {} lessons. Well done! From here on, \
             your own games teach you most. Review each one, and drill its mistakes.",
            Lesson::all().count()
        )),
        (_, None) => Some(format!(
            "That was the last lesson, and the hardest. Well done! To complete the course, pass the \
             {} that you left out.",
            counted(open as u64, "lesson")
        )),
        (_, Some(_)) => None,
    };
    card.offers = vec![match lesson.next() {
        Some(next) => Offer::new(
            Ask::Next,
            "next lesson",
            &format!("next for \"{}\"", next.title()),
        ),
        None => Offer::new(Ask::Next, "all lessons", "next for the list of lessons"),
    }];
    card.ending = Some(Ending {
        is_passed: Some(true),
        result,
        outlook,
    });
}

fn end_drill(card: &mut Card, tally: Tally, pool: &Pool, memory: &Memory) {
    let due = memory.due(|board| pool.has(board));
    let waiting = pool.waiting(memory);
    card.stage = Stage::DrillOver {
        tally,
        waiting,
        due,
    };
    let skipped = match tally.skipped {
        0 => String::new(),
        count => format!(", and skipped {count}"),
    };
    let result = match tally.positions {
        0 if pool.is_empty() => "You have no mistakes to drill yet.".into(),
        0 => "Nothing is due today.".into(),
        positions => format!(
            "Drill over. You got {} of {} right at the first try{skipped}.",
            tally.correct,
            counted(positions as u64, "position")
        ),
    };
    card.ending = Some(Ending {
        is_passed: None,
        result,
        outlook: (!pool.is_empty()).then(|| drill_outlook(tally, waiting, due)),
    });
    card.offers = vec![match waiting {
        0 => Offer::new(Ask::Learn(None), "lessons", "learn for the lessons"),
        _ => Offer::new(Ask::Drill, "another round", "drill for another round"),
    }];
}

/// Returns the sentences on what is left. Only a missed position is ever due: a mistake that has
/// not been tried is an offer, so that a day's work has an end.
fn drill_outlook(tally: Tally, waiting: usize, due: Due) -> String {
    if due.now > 0 {
        return format!("{} still due today.", words::positions_are(due.now));
    }
    let mut sentences = Vec::new();
    if tally.positions > 0 {
        sentences.push("Today's work is done.".to_owned());
    }
    sentences.extend(words::next_due(due));
    sentences.push(match waiting {
        0 => "New games will bring more positions.".into(),
        _ => format!(
            "If you want more, your games hold {} that you have not tried.",
            counted(waiting as u64, "mistake")
        ),
    });
    sentences.join(" ")
}
