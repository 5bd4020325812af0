//! Writes the coach's replies as JSON. Programs rely on the fields, so fields may be added, but
//! never changed or removed.

use serde_json::{Map, Value, json};
use twenty48_solver::Assessment;

use crate::Format;
use crate::coach::{
    Answer, Challenge, Ending, Exercise, Lesson, Practice, Reply, Round, Tutor, words,
};
use crate::report::review;

/// The fields of one reply.
#[derive(Default)]
struct Fields(Map<String, Value>);

pub(super) fn reply(tutor: &Tutor, reply: &Reply) -> Value {
    let mut fields = Fields::default();
    match (reply, tutor.exercise()) {
        (Reply::Refused(refusal), _) => fields.add("error", json!(refusal)),
        (Reply::Hint(assessment), _) => fields.hint(assessment.as_ref()),
        (Reply::Risks(assessment), _) => {
            fields.hint(assessment.as_ref());
            if let Some(assessment) = assessment {
                fields.risks(assessment);
                fields.add("level", assessment.analysis().level().name());
            }
        }
        (&Reply::Reviewed { lists_all }, _) => {
            let report = tutor.report().map(|it| review::json::report(it, lists_all));
            fields.add("review", report);
        }
        (Reply::Course, _) => {
            let row = |(lesson, done): (Lesson, bool)| json!({ "name": lesson.name(), "title": lesson.title(), "kind": lesson.kind(), "done": done });
            fields.add(
                "lessons",
                Vec::from_iter(tutor.course().into_iter().map(row)),
            );
        }
        (Reply::Blocked(_), _) | (_, None) => {}
        (_, Some(Exercise::Practice { practice, .. })) => fields.practice(practice, reply),
        (_, Some(Exercise::Round(round))) => fields.round(round),
        (_, Some(Exercise::Challenge(challenge))) => fields.challenge(challenge),
    }
    fields.0.into()
}

impl Fields {
    fn add(&mut self, name: &str, value: impl Into<Value>) {
        self.0.insert(name.into(), value.into());
    }

    fn hint(&mut self, assessment: Option<&Assessment>) {
        let why = |it: &Assessment| words::purpose(it.board(), it.advice(), Format::Json);
        self.add("hint", assessment.map(|it| it.advice().name()));
        self.add("why", assessment.map(why));
    }

    fn risks(&mut self, assessment: &Assessment) {
        let analysis = assessment.analysis();
        let risks = (analysis.risks()).map(|(direction, risk)| (direction.name(), risk));
        self.add("risks", Value::from_iter(risks));
        self.add("horizon", analysis.horizon());
    }

    fn answer(&mut self, answer: &Answer) {
        self.risks(&answer.assessment);
        self.add("correct", answer.is_correct());
        self.add("better", answer.assessment.advice().name());
        self.add("why", words::explanation(answer, Format::Json));
        self.add("long_term", false);
    }

    fn lesson(&mut self, lesson: Lesson) {
        self.add("lesson", lesson.name());
        self.add("text", lesson.text());
    }

    fn practice(&mut self, practice: &Practice, reply: &Reply) {
        if let (Reply::Played, Some(answer)) = (reply, practice.last_answer()) {
            self.answer(answer);
        }
        self.add(
            "from_move",
            Some(practice.start().number).filter(|&it| it > 0),
        );
        self.add("goal", Practice::MOVES);
        self.add("mistakes", practice.mistakes());
        if let Some(ending) = practice.ending() {
            self.add("passed", ending == Ending::Passed);
        }
    }

    fn round(&mut self, round: &Round) {
        let tally = round.drill.tally();
        if let Some(lesson) = round.lesson {
            self.lesson(lesson);
        }
        let Some(question) = round.drill.question() else {
            self.add(
                "tally",
                json!({
                    "positions": tally.positions,
                    "correct": tally.correct,
                    "missed": tally.missed,
                    "skipped": tally.skipped,
                }),
            );
            return match round.lesson {
                Some(_) => self.add("passed", round.is_passed()),
                None => self.add("waiting", round.waiting),
            };
        };
        self.add("position", question.number);
        self.add("positions", tally.positions);
        self.add("repeat", question.is_repeat);
        self.add("returning", question.is_returning);
        if let Some(rule) = question.rule {
            self.add(
                "rule",
                json!({ "cause": rule.name(), "advice": rule.advice() }),
            );
        }
        if let Some(answer) = round.drill.answer() {
            self.answer(answer);
        }
    }

    fn challenge(&mut self, challenge: &Challenge) {
        self.lesson(challenge.lesson);
        self.add("goal_tile", challenge.lesson.goal_tile());
        if let Some(is_passed) = challenge.is_passed() {
            self.add("passed", is_passed);
        }
    }
}
