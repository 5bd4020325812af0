//! A practice or a drill in text or in words.

use std::io::{self, Write};

use twenty48_app::coach::{Answer, Drill, Practice, Question, words};
use twenty48_app::{Event, Format, Grid, Spoken};
use twenty48_core::Board;
use twenty48_solver::Assessment;

use super::words::{legal_moves, write_turn};
use crate::coaching::{CoachReply, Mode};

pub(super) fn write(
    out: &mut impl Write,
    format: Format,
    mode: &Mode,
    reply: &CoachReply,
) -> io::Result<()> {
    let mut prose = Prose { out, format };
    match (reply, mode) {
        (CoachReply::Blocked(direction), _) => {
            prose.say(&format!("Blocked: nothing can move {direction}."))
        }
        (CoachReply::Risks(assessment), _) => prose.say(&super::risks(
            &assessment.analysis(),
            assessment.board(),
            format,
        )),
        (_, Mode::Practice { practice, drill }) => prose.practice(practice, drill.is_some(), reply),
        (_, Mode::Drill(drill)) => prose.drill(drill, reply),
    }
}

/// A hint reads the same in the real game as in a practice or a drill.
pub(super) fn write_hint(
    out: &mut impl Write,
    format: Format,
    assessment: &Assessment,
) -> io::Result<()> {
    Prose { out, format }.hint(assessment)
}

struct Prose<'a, W> {
    out: &'a mut W,
    format: Format,
}

impl<W: Write> Prose<'_, W> {
    fn practice(
        &mut self,
        practice: &Practice,
        is_from_drill: bool,
        reply: &CoachReply,
    ) -> io::Result<()> {
        let view = practice.view();
        self.gap()?;
        if matches!(reply, CoachReply::Begun) {
            let start = if is_from_drill {
                "the drill's position".to_owned()
            } else {
                format!("before move {}", practice.start().number)
            };
            self.say(&format!(
                "Practice, from {start}. {}",
                words::practice_goal()
            ))?;
            self.say("Type a move, or hint. Type back to return to your game.")?;
        }
        if let (CoachReply::Answered, Some(answer)) = (reply, practice.last_answer()) {
            self.verdict(answer)?;
            if let (Format::Words, Event::Moved(turn)) = (self.format, view.event) {
                write!(self.out, "Moved {}.", turn.direction)?;
                write_turn(self.out, turn, None)?;
            }
        }
        // A listener hears the board after every move, as the next reason will name its cells.
        self.board(view.position.board())?;
        let Some(ending) = words::practice_ending(practice) else {
            return self.say(&words::practice_progress(practice));
        };
        self.say(&ending)?;
        let next = if is_from_drill { "position" } else { "mistake" };
        self.say(&format!(
            "Type practise again, next for the next {next}, or back for your game."
        ))
    }

    fn drill(&mut self, drill: &Drill, reply: &CoachReply) -> io::Result<()> {
        self.gap()?;
        let Some(question) = drill.question() else {
            self.say(&words::drill_result(drill.tally()))?;
            return self.say("Type drill for another, or back for your game.");
        };
        if matches!(reply, CoachReply::Begun) {
            self.say(words::drill_introduction(drill))?;
        }
        let Some(answer) = drill.answer() else {
            return self.question(question, drill);
        };
        if matches!(reply, CoachReply::Shown) {
            self.board(&question.position.board)?;
        }
        self.verdict(answer)?;
        if let Some(contrast) = words::contrast(question, answer, self.format) {
            self.say(&contrast)?;
        }
        self.say("Type next to go on, or practise to play from this position.")
    }

    fn question(&mut self, question: &Question, drill: &Drill) -> io::Result<()> {
        self.say(&words::drill_progress(question, drill.tally()))?;
        if let Some(rule) = question.rule {
            self.say(&words::rule(rule))?;
        }
        self.board(&question.position.board)?;
        self.say("Which move is best? Type it, or next to skip, or back for your game.")
    }

    fn verdict(&mut self, answer: &Answer) -> io::Result<()> {
        self.say(&format!(
            "{} {}",
            words::verdict(answer),
            words::explanation(answer, self.format)
        ))?;
        match &answer.mistake {
            Some(mistake) => self.say(&words::risk_change(mistake)),
            None if answer.assessment.analysis().is_calm() => Ok(()),
            None => self.say(&risk_sentence(&answer.assessment)),
        }
    }

    fn hint(&mut self, assessment: &Assessment) -> io::Result<()> {
        let advice = assessment.advice();
        let mut sentences = vec![
            format!("Hint: {advice}."),
            words::purpose(assessment.board(), advice, self.format),
        ];
        sentences.extend(assessment.remarks());
        sentences.push(
            words::safety(assessment).map_or_else(|| risk_sentence(assessment), String::from),
        );
        self.gap()?;
        self.say(&sentences.join(" "))
    }

    fn board(&mut self, board: &Board) -> io::Result<()> {
        if self.format != Format::Words {
            return write!(self.out, "{}", Grid(board));
        }
        write!(self.out, "{}", Spoken(board))?;
        if board.is_over() {
            return Ok(());
        }
        self.say(legal_moves(board).trim_start())
    }

    /// A blank line, for the eye alone.
    fn gap(&mut self) -> io::Result<()> {
        if self.format == Format::Words {
            return Ok(());
        }
        writeln!(self.out)
    }

    fn say(&mut self, paragraph: &str) -> io::Result<()> {
        write!(self.out, "{}", self.format.paragraph(paragraph))
    }
}

fn risk_sentence(assessment: &Assessment) -> String {
    format!(
        "Risk of losing soon: {}.",
        words::risk_list(&assessment.analysis())
    )
}
