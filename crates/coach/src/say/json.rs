//! Writes the coach's replies as JSON. Programs rely on the fields that docs/protocol.md lists.

use serde_json::{Map, Value, json};
use twenty48_solver::{Analysis, Assessment, Mistake};

use super::{games, review_json, words};
use crate::{Card, Format, Lesson, Practice, Reply, Stage};

/// The fields of one reply.
#[derive(Default)]
struct Fields(Map<String, Value>);

pub(super) fn fields(reply: &Reply, only_size: Option<usize>) -> Map<String, Value> {
    let mut fields = Fields::default();
    match reply {
        Reply::Hint(assessment) => fields.hint(assessment.as_ref()),
        Reply::Risks(assessment) => {
            fields.hint(assessment.as_ref());
            if let Some(analysis) = assessment.as_ref().map(Assessment::analysis) {
                fields.risks(&analysis);
                fields.add("level", analysis.level().name());
            }
        }
        Reply::Review { report, lists_all } => {
            fields.add("review", review_json::report(report, *lists_all))
        }
        Reply::Games(list) => fields.add("games", json!(games::rows(list, only_size))),
        Reply::Scores(list) => fields.add("scores", json!(games::score_tables(list, only_size))),
        Reply::Course(course) => fields.add("lessons", Vec::from_iter(course.iter().map(lesson))),
        Reply::Exercise(card) => fields.card(card),
        &Reply::Guard(is_on) => fields.add("guard", is_on),
        Reply::Warning(mistake) => fields.add("warning", warning(mistake)),
        Reply::Refused(refusal) => fields.add("error", json!(refusal)),
        Reply::Blocked(_) | Reply::Returned => {}
    }
    fields.0
}

fn lesson(&(lesson, done): &(Lesson, bool)) -> Value {
    json!({
        "name": lesson.name(),
        "title": lesson.title(),
        "kind": lesson.kind(),
        "done": done,
    })
}

fn warning(mistake: &Mistake) -> Map<String, Value> {
    let mut fields = Fields::default();
    fields.add("better", mistake.better.name());
    fields.add("why", mistake.why.as_str());
    fields.risks(&mistake.assessment().analysis());
    fields.0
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

    fn risks(&mut self, analysis: &Analysis) {
        let risks = (analysis.risks()).map(|(direction, risk)| (direction.name(), risk));
        self.add("risks", Value::from_iter(risks));
        self.add("horizon", analysis.horizon());
    }

    fn card(&mut self, card: &Card) {
        if let Some(lesson) = card.lesson {
            self.add("lesson", lesson.name());
            self.add("text", lesson.text());
        }
        if let Some(answer) = card.feedback.as_ref().map(|it| &it.answer) {
            self.risks(&answer.assessment.analysis());
            self.add("correct", answer.is_correct());
            self.add("better", answer.assessment.advice().name());
            self.add("why", words::explanation(answer, Format::Json));
        }
        if let Some(is_passed) = card.ending.as_ref().and_then(|it| it.is_passed) {
            self.add("passed", is_passed);
        }
        match card.stage {
            Stage::Practice {
                from_move,
                mistakes,
                ..
            } => {
                self.add("from_move", from_move);
                self.add("goal", Practice::MOVES);
                self.add("mistakes", mistakes);
            }
            Stage::Question {
                number,
                positions,
                is_repeat,
                is_returning,
            } => {
                self.add("position", number);
                self.add("positions", positions);
                self.add("repeat", is_repeat);
                self.add("returning", is_returning);
            }
            Stage::DrillOver {
                tally,
                waiting,
                due,
            } => {
                self.add("tally", json!(tally));
                self.add("waiting", waiting);
                self.add("due", due.now);
                self.add("next_due", due.next_day.map(|day| day.to_string()));
            }
            Stage::QuizOver(tally) => self.add("tally", json!(tally)),
            Stage::Challenge => self.add("goal_tile", card.lesson.map(Lesson::goal_tile)),
        }
    }
}
