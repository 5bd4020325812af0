//! The coach's replies for people: drawn for the eye, or in plain sentences for the ear.

use twenty48_core::{Board, Direction};
use twenty48_solver::{Assessment, Reason};

use crate::coach::{
    Answer, Challenge, Exercise, Lesson, Practice, Reply, RightAndWrong, Round, Tutor, phrases,
    words,
};
use crate::{Event, Format, Grid, Spoken};

struct Prose {
    format: Format,
    text: String,
}

pub(super) fn reply(tutor: &Tutor, reply: &Reply, format: Format) -> String {
    let mut prose = Prose {
        format,
        text: String::new(),
    };
    match (reply, tutor.exercise()) {
        (Reply::Refused(refusal), _) => return format!("error: {}\n", refusal.message),
        (Reply::Blocked(direction), _) => {
            prose.say(&format!("Blocked: nothing can move {direction}."))
        }
        (Reply::Hint(assessment), _) => prose.hint(assessment.as_ref()),
        (Reply::Risks(assessment), _) => prose.risks(assessment.as_ref()),
        (Reply::Course, _) => prose.course(&tutor.course()),
        (_, None) => prose.say("Back in your game."),
        (_, Some(Exercise::Practice { practice, from })) => {
            prose.practice(practice, from.is_some(), reply)
        }
        (_, Some(Exercise::Round(round))) => prose.round(round, reply),
        (_, Some(Exercise::Challenge(challenge))) => prose.challenge(challenge, reply),
    }
    prose.text
}

impl Prose {
    fn hint(&mut self, assessment: Option<&Assessment>) {
        self.gap();
        let Some(assessment) = assessment else {
            return self.say("No hint: the game is over.");
        };
        let stakes = match words::safety(assessment) {
            Some(sentence) => sentence.into(),
            None => phrases::risks(&assessment.analysis()),
        };
        self.say(&format!("Hint: {} {stakes}", self.advice(assessment)));
    }

    fn risks(&mut self, assessment: Option<&Assessment>) {
        self.gap();
        let Some(assessment) = assessment else {
            return self.say("No move is left.");
        };
        let analysis = assessment.analysis();
        self.say(&format!(
            "Best: {} Risk that {} loses within {} moves: {}.",
            self.advice(assessment),
            analysis.level().player(),
            analysis.horizon(),
            words::risk_list(&analysis),
        ));
    }

    /// Returns the advised direction, followed by what it does and any remarks on it.
    fn advice(&self, assessment: &Assessment) -> String {
        let advice = assessment.advice();
        let purpose = words::purpose(assessment.board(), advice, self.format);
        [vec![format!("{advice}."), purpose], assessment.remarks()]
            .concat()
            .join(" ")
    }

    fn course(&mut self, course: &[(Lesson, bool)]) {
        for stage in course.chunk_by(|a, b| a.0.goal_tile() == b.0.goal_tile()) {
            self.gap();
            self.say(&format!("{}:", phrases::stage(stage[0].0)));
            for &(lesson, is_passed) in stage {
                let (number, title, kind) = (lesson.number(), lesson.title(), lesson.kind());
                self.say(&match (self.format, is_passed) {
                    (Format::Words, true) => format!("{number}. {title}, a {kind}. Passed."),
                    (Format::Words, false) => format!("{number}. {title}, a {kind}."),
                    (_, true) => format!(
                        "{number:4}  {:10} {title:26} {kind:10} passed",
                        lesson.name()
                    ),
                    (_, false) => format!("{number:4}  {:10} {title:26} {kind}", lesson.name()),
                });
            }
        }
        self.gap();
        match course.iter().find(|&&(_, is_passed)| !is_passed) {
            Some((next, _)) => self.say(&format!(
                "Type learn {} for the first lesson that you have not passed, or learn and any \
                 other number.",
                next.number()
            )),
            None => {
                self.say("You have passed every lesson. Type learn and a number to take one again.")
            }
        }
    }

    fn practice(&mut self, practice: &Practice, is_from_round: bool, reply: &Reply) {
        self.gap();
        if matches!(reply, Reply::Begun) {
            let start = if is_from_round {
                "this position".to_owned()
            } else {
                format!("before move {}", practice.start().number)
            };
            self.say(&format!(
                "Practice, from {start}. {}",
                words::practice_goal()
            ));
            self.say("Type a move, or hint. Type back to return to your game.");
        }
        if let (Reply::Played, Some(answer)) = (reply, practice.last_answer()) {
            self.verdict(answer, &words::explanation(answer, self.format));
            self.spoken_move(&practice.event);
        }
        // A listener hears the board after every move, as the next reason will name its cells.
        self.board(practice.game.board());
        let Some(ending) = words::practice_ending(practice) else {
            return self.say(&words::practice_progress(practice));
        };
        self.say(&ending);
        let next = if is_from_round { "position" } else { "mistake" };
        self.say(&format!(
            "Type practise again, next for the next {next}, or back for your game."
        ));
    }

    fn round(&mut self, round: &Round, reply: &Reply) {
        let drill = &round.drill;
        self.gap();
        let Some(question) = drill.question() else {
            self.say(&phrases::round_result(round));
            return match round.lesson {
                Some(lesson) => self.after_lesson(lesson, round.is_passed()),
                None if round.waiting > 0 => {
                    self.say("Type drill for another round, or back for your game.")
                }
                None => self.say("Type learn for the lessons, or back for your game."),
            };
        };
        match (reply, round.lesson) {
            (Reply::Begun, Some(lesson)) => {
                self.idea(lesson);
                self.say(&words::risk_meaning(lesson.level()));
                self.say(&format!("Now you try. {}", phrases::quiz_goal(round)));
            }
            (Reply::Begun, None) => self.say(words::drill_introduction(drill)),
            _ => {}
        }
        let Some(answer) = drill.answer() else {
            self.say(&words::drill_progress(question, drill.tally()));
            self.board(&question.position.board);
            return self
                .say("Which move is best? Type it, or next to skip, or back for your game.");
        };
        if matches!(reply, Reply::Shown) {
            self.board(&question.position.board);
        }
        let contrast = words::contrast(question, answer, self.format);
        self.verdict(
            answer,
            &contrast.unwrap_or_else(|| words::explanation(answer, self.format)),
        );
        if let Some(remark) = phrases::after_answer(round) {
            self.say(&remark);
        }
        self.say("Type next to go on, or practise to play from this position.");
    }

    /// Writes a quiz's idea, and shows it on the lesson's example.
    fn idea(&mut self, lesson: Lesson) {
        self.say(&format!("{}.", phrases::lesson_heading(lesson)));
        self.say(lesson.text());
        let Some((board, RightAndWrong { right, wrong })) = lesson.example() else {
            return;
        };
        self.gap();
        if self.format == Format::Words {
            self.say("Here is an example.");
            self.text += &Spoken(&board).to_string();
        } else {
            let after = |direction: Direction| board.slide(direction).board;
            self.side_by_side([
                ("Example".into(), board),
                (format!("Bad move: {wrong}"), after(wrong)),
                (format!("Good move: {right}"), after(right)),
            ]);
        }
        let reason = phrases::reason(&Reason::of(&board, wrong, right), self.format);
        self.say(&format!("The good move is to slide {right}. {reason}"));
        self.gap();
    }

    /// Draws three 4x4 boards under their labels. They have no frames, so that they fit 80 columns.
    fn side_by_side(&mut self, boards: [(String, Board); 3]) {
        const WIDTH: usize = 26;
        let mut write_line = |parts: [String; 3]| {
            let padded = parts.map(|part| format!("{part:WIDTH$}"));
            self.text += &format!("{}\n", padded.concat().trim_end());
        };
        write_line(boards.each_ref().map(|(label, _)| label.clone()));
        for row in 0..4 {
            write_line(boards.each_ref().map(|(_, board)| {
                let cell = |col: usize| match board.tile(row, col) {
                    0 => format!("{:>5}", "."),
                    tile => format!("{tile:>5}"),
                };
                format!("|{} |", String::from_iter((0..4).map(cell)))
            }));
        }
    }

    fn challenge(&mut self, challenge: &Challenge, reply: &Reply) {
        let lesson = challenge.lesson;
        self.gap();
        if matches!(reply, Reply::Begun) {
            self.say(&format!(
                "Lesson {}, a challenge. {}",
                lesson.number(),
                lesson.text()
            ));
            self.say("Type your moves. Type show to read the board again, or back for your game.");
        }
        // As in a real game, a listener hears only what a move changed.
        if matches!(reply, Reply::Played) && self.format == Format::Words {
            self.spoken_move(&challenge.event);
        } else {
            self.board(challenge.game.board());
        }
        let Some(ending) = phrases::challenge_ending(challenge) else {
            return;
        };
        self.say(&ending);
        if challenge.is_passed() == Some(false) {
            self.say("Type review to see where it went wrong.");
        }
        self.after_lesson(lesson, challenge.is_passed() == Some(true));
    }

    fn after_lesson(&mut self, lesson: Lesson, is_passed: bool) {
        self.say(&match lesson.next() {
            _ if !is_passed => "Type next for another try, or back for your game.".into(),
            Some(next) => format!("Type next for \"{}\", or back for your game.", next.title()),
            None => "That was the last lesson. Type back for your game.".into(),
        });
    }

    fn verdict(&mut self, answer: &Answer, explanation: &str) {
        self.say(&format!("{} {explanation}", words::verdict(answer)));
        match &answer.mistake {
            Some(mistake) => self.say(&words::risk_change(mistake)),
            None if words::safety(&answer.assessment).is_some() => {}
            None => self.say(&phrases::risks(&answer.assessment.analysis())),
        }
    }

    /// Tells a listener what a move did. A reader sees that on the board.
    fn spoken_move(&mut self, event: &Event) {
        if let (Format::Words, Event::Moved(turn)) = (self.format, event) {
            self.say(&format!(
                "Moved {}.{}",
                turn.direction,
                Spoken::turn(turn, None)
            ));
        }
    }

    fn board(&mut self, board: &Board) {
        if self.format != Format::Words {
            return self.text += &Grid(board).to_string();
        }
        self.text += &Spoken(board).to_string();
        if !board.is_over() {
            self.say(Spoken::legal_moves(board).trim_start());
        }
    }

    /// Writes a blank line, unless the text is to be heard.
    fn gap(&mut self) {
        if self.format != Format::Words {
            self.text.push('\n');
        }
    }

    fn say(&mut self, paragraph: &str) {
        self.text += &self.format.paragraph(paragraph);
    }
}
