//! The coach's replies for people: drawn for the eye, or in plain sentences for the ear.

use twenty48_core::{Board, Direction};
use twenty48_solver::{Analysis, Assessment, Mistake, Reason};

use super::{Layout, games, review, words};
use crate::{Card, Feedback, Format, Grid, Lesson, Reply, RightAndWrong, Spoken, Stage, Step};

const GUARD_IS_ON: &str = "The guard is on. It holds a mistake back, and says why. Its first warning \
                           marks the game as assisted.";

struct Prose {
    format: Format,
    text: String,
}

pub(super) fn reply(reply: &Reply, layout: Layout) -> String {
    let mut prose = Prose {
        format: layout.format,
        text: String::new(),
    };
    match reply {
        Reply::Refused(refusal) => return format!("error: {refusal}\n"),
        Reply::Review { report, lists_all } => return review::report(report, *lists_all, layout),
        Reply::Games(list) => return games::games(list, layout),
        Reply::Scores(list) => return games::scores(list, layout),
        Reply::Blocked(direction) => prose.say(&format!("Blocked: nothing can move {direction}.")),
        Reply::Hint(assessment) => prose.hint(assessment.as_ref()),
        Reply::Risks(assessment) => prose.risks(assessment.as_ref()),
        Reply::Course(course) => prose.course(course),
        Reply::Exercise(card) => prose.card(card),
        Reply::Guard(true) => prose.say(GUARD_IS_ON),
        Reply::Guard(false) => prose.say("The guard is off."),
        Reply::Warning(mistake) => prose.warning(mistake),
        Reply::Returned => prose.say("Back in your game."),
    }
    prose.text
}

impl Card {
    /// Returns the sentence on what the player may type next.
    pub fn prompt(&self) -> String {
        let phrases = Vec::from_iter(self.offers.iter().map(|offer| offer.phrase.as_str()));
        if self.is_open_question() {
            return format!("Which move is best? Type it, or {}.", phrases.join(", or "));
        }
        let (last, others) = phrases.split_last().expect("every card has an offer");
        let moves = if self.takes_moves() { "a move, " } else { "" };
        format!("Type {moves}{}, or {last}.", others.join(", "))
    }
}

/// Returns a sentence such as `Risk of losing soon for a beginner: left 9%, down 14%.`
fn risk_sentence(analysis: &Analysis, risks: &str) -> String {
    let [label, _] = words::risk_labels(analysis.level());
    format!("{label}: {risks}.")
}

/// Returns the sentence on the risk of each move, unless every move is safe.
fn stakes(assessment: &Assessment) -> Option<String> {
    let analysis = assessment.analysis();
    let is_safe = words::safety(assessment).is_some();
    (!is_safe).then(|| risk_sentence(&analysis, &words::risk_list(&analysis)))
}

impl Prose {
    fn hint(&mut self, assessment: Option<&Assessment>) {
        self.gap();
        let Some(assessment) = assessment else {
            return self.say("No hint: the game is over.");
        };
        let safety = words::safety(assessment).unwrap_or_default();
        let stakes = stakes(assessment).unwrap_or(safety.into());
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
            self.say(&format!("On the way to {}:", stage[0].0.goal_tile()));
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

    fn warning(&mut self, mistake: &Mistake) {
        self.gap();
        let Mistake { played, better, .. } = mistake;
        let why = words::why(mistake, self.format);
        self.say(&format!(
            "Guard: {played} is a mistake, and {better} is better. {why}"
        ));
        self.risk_change(mistake);
        self.say(&format!(
            "Type another move, or {} again to insist.",
            mistake.played
        ));
    }

    fn card(&mut self, card: &Card) {
        self.gap();
        if card.step == Step::Begun && card.game.is_some() {
            self.introduction(card);
        }
        let is_question = matches!(card.stage, Stage::Question { .. });
        match &card.game {
            Some(game) if is_question => self.question(card, game.board()),
            Some(game) => self.play(card, game.board()),
            None => {}
        }
        if let Some(ending) = &card.ending {
            self.say(&ending.result);
            ending.outlook.iter().for_each(|outlook| self.say(outlook));
        }
        // During play, the prompt would be the same after every move.
        if is_question || card.ending.is_some() {
            self.say(&card.prompt());
        }
    }

    fn introduction(&mut self, card: &Card) {
        match (card.stage, card.lesson) {
            (Stage::Question { .. }, Some(lesson)) => {
                self.idea(lesson);
                self.say(&words::risk_meaning(card.level));
                self.say(&format!("Now you try. {}", card.task));
            }
            (Stage::Question { .. }, None) => self.say(&card.task),
            (
                Stage::Practice {
                    from_move: Some(number),
                    is_within_round: false,
                    ..
                },
                _,
            ) => {
                self.say(&format!(
                    "Practice, from before move {number}. {}",
                    card.task
                ));
            }
            (_, None) => self.say(&format!("Practice, from this position. {}", card.task)),
            (_, Some(lesson)) => self.say(&format!(
                "Lesson {}, a challenge. {}",
                lesson.number(),
                card.task
            )),
        }
        if !card.is_open_question() {
            self.say(&card.prompt());
        }
    }

    fn question(&mut self, card: &Card, board: &Board) {
        if card.is_open_question() {
            self.say(&card.progress);
        }
        if card.step != Step::Answered {
            self.board(board);
        }
        card.feedback.iter().for_each(|it| self.feedback(it));
    }

    /// Writes a step of a practice or of a challenge.
    fn play(&mut self, card: &Card, board: &Board) {
        card.feedback.iter().for_each(|it| self.feedback(it));
        if let (Format::Words, Step::Moved(turn)) = (self.format, card.step) {
            self.say(&format!(
                "Moved {}.{}",
                turn.direction,
                Spoken::turn(&turn, None)
            ));
            // As in a real game, a listener hears only what a move changed. But a practice reads
            // the board too, as its next reason will name cells of it.
            if card.stage == Stage::Challenge {
                return;
            }
        }
        self.board(board);
        if card.stage != Stage::Challenge && card.ending.is_none() {
            self.say(&card.progress);
        }
    }

    /// Writes a quiz's idea, and shows it on the lesson's example.
    fn idea(&mut self, lesson: Lesson) {
        self.say(&format!("{}.", lesson.heading()));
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
        let reason = words::reason(&Reason::of(&board, wrong, right), self.format);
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

    fn feedback(&mut self, feedback: &Feedback) {
        let answer = &feedback.answer;
        self.say(&format!(
            "{} {}",
            words::verdict(answer),
            self.explanation(feedback)
        ));
        match &answer.mistake {
            Some(mistake) => self.risk_change(mistake),
            None => stakes(&answer.assessment)
                .iter()
                .for_each(|it| self.say(it)),
        }
        feedback.remark.iter().for_each(|remark| self.say(remark));
    }

    /// Returns why an answer is wrong, or why a correct one is better than a wrong move.
    fn explanation(
        &self,
        Feedback {
            answer, contrast, ..
        }: &Feedback,
    ) -> String {
        let Some(contrast) = contrast else {
            return words::explanation(answer, self.format);
        };
        let wrong = contrast.wrong;
        let reason = Reason::of(answer.assessment.board(), wrong, answer.played);
        let reason = words::reason(&reason, self.format);
        match contrast.played_in_game {
            None => format!("A bad move here is {wrong}. {reason}"),
            Some(played) if played == wrong => {
                format!("Your move in the game, turned like this board, was {wrong}. {reason}")
            }
            Some(_) => format!("You got this one right in your game too. {reason}"),
        }
    }

    fn risk_change(&mut self, mistake: &Mistake) {
        let analysis = mistake.assessment().analysis();
        self.say(&risk_sentence(&analysis, &words::risk_change(mistake)));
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
