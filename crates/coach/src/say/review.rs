//! A review for people: drawn for the eye, or in plain sentences for the ear.

use anstyle::{AnsiColor, Color, Style};
use twenty48_solver::Mistake;
use twenty48_store::printable;

use super::plot::plot;
use super::{Layout, story, words};
use crate::{Example, Format, Grid, NextStep, Report, ReviewedGame, Spoken, counted};

/// A report on several games shows this many mistakes, unless it is to list them all.
const LISTED_OF_SEVERAL: usize = 3;
/// A game with fewer moves than this gets no plot, as there would be no shape to see.
const LEAST_PLOTTED_MOVES: usize = 20;

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
/// These two have backgrounds of their own, as no one colour is readable on both dark and light.
const BAD: Style = AnsiColor::BrightWhite
    .on_default()
    .bg_color(Some(Color::Ansi(AnsiColor::Red)));
const GOOD: Style = AnsiColor::Black
    .on_default()
    .bg_color(Some(Color::Ansi(AnsiColor::Green)));

pub(super) fn report(report: &Report, lists_all: bool, layout: Layout) -> String {
    let writer = Writer {
        layout,
        lists_all,
        text: String::new(),
    };
    match &report.game {
        Some(reviewed) => writer.one_game(reviewed, report),
        None => writer.several_games(report),
    }
}

struct Writer {
    layout: Layout,
    /// Whether every mistake is listed, and not only the first few.
    lists_all: bool,
    text: String,
}

impl Writer {
    fn one_game(mut self, reviewed: &ReviewedGame, report: &Report) -> String {
        let review = &reviewed.review;
        self.say(BOLD, &result(reviewed));
        if reviewed.game.history().is_empty() {
            self.say(PLAIN, "There is nothing to review yet.");
            return self.text;
        }
        for sentence in story::sentences(reviewed) {
            self.say(PLAIN, &sentence);
        }
        if review.judged == 0 {
            return self.text;
        }
        self.say(PLAIN, &story::accuracy(reviewed.accuracy));

        let mistakes = reviewed.mistakes();
        if !mistakes.is_empty() || report.habit.is_some() {
            self.habit(
                report,
                report
                    .habit
                    .map(|habit| story::habit_in_game(reviewed, habit)),
            );
        }
        self.gap();
        self.say(PLAIN, &story::level_choice(reviewed));
        self.say(PLAIN, &words::risk_meaning(review.level));
        if self.is_drawn() && review.risks().len() >= LEAST_PLOTTED_MOVES {
            self.text += &plot(&review.danger, review.risks().len());
        }
        let listed = if self.lists_all {
            mistakes.len()
        } else {
            review.mistakes.len()
        };
        for mistake in &mistakes[..listed] {
            self.mistake(&format!("Move {}", mistake.number), mistake, report);
        }
        self.closing(report, listed, mistakes.len());
        self.text
    }

    fn several_games(mut self, report: &Report) -> String {
        let moves: usize = report.games.iter().map(|game| game.review.judged).sum();
        let games = counted(report.games.len() as u64, "game");
        if moves == 0 {
            self.say(
                PLAIN,
                &format!("{games}, with no move of your own. There is nothing to review."),
            );
            return self.text;
        }
        let moves = counted(moves as u64, "move");
        self.say(BOLD, &format!("{games}, with {moves} of your own."));
        let accuracies = Vec::from_iter(report.games.iter().map(|game| game.accuracy));
        // The trend counts each game once. Beside it, a mean over all moves would look wrong.
        match story::accuracy_trend(&accuracies).filter(|_| report.is_recent) {
            Some(trend) => self.say(PLAIN, &format!("{trend} {}", story::ACCURACY)),
            None => self.say(PLAIN, &story::accuracy(report.accuracy())),
        }
        let counts = report.games.iter().map(|it| it.review.all_mistakes().len());
        let total: usize = counts.sum();
        if total > 0 {
            self.habit(report, story::habit_trend(report));
        }

        self.gap();
        for reviewed in &report.games {
            self.say(
                PLAIN,
                &format!("{}: {}", printable(&reviewed.name), brief(reviewed, report)),
            );
        }
        self.gap();
        for sentence in story::risk_meanings(report) {
            self.say(PLAIN, &sentence);
        }
        let listed = listed_of(report, self.lists_all);
        for &Example { game, mistake } in &listed {
            let reviewed = &report.games[game];
            let title = format!("{}, move {}", printable(&reviewed.name), mistake.number);
            self.mistake(&title, mistake, report);
        }
        self.closing(report, listed.len(), total);
        self.text
    }

    /// Writes the habit and its rule, and then `how_often` the rule was broken.
    fn habit(&mut self, report: &Report, how_often: Option<String>) {
        self.gap();
        let Some(habit) = report.habit else {
            return self.say(PLAIN, &story::habit(report));
        };
        self.say(BOLD, &story::habit(report));
        self.say(PLAIN, &story::rule(habit));
        if let Some(sentence) = how_often {
            self.say(PLAIN, &sentence);
        }
    }

    /// Writes one mistake. The board comes first, so that a listener knows the reason's tiles.
    fn mistake(&mut self, title: &str, mistake: &Mistake, report: &Report) {
        self.gap();
        let Mistake {
            played,
            better,
            board,
            ..
        } = mistake;
        if self.is_drawn() {
            let [bold, bad, good] = [BOLD, BAD, GOOD].map(|style| self.styled(style));
            self.text += &format!(
                "{bold}{title}.{bold:#} You slid {bad}{played}{bad:#}, \
                 but {good}{better}{good:#} was better.\n{}",
                Grid(board)
            );
        } else {
            let better_move = words::better_move(mistake);
            self.text += &format!(
                "{title}. The board was this.\n{}{better_move}\n",
                Spoken(board)
            );
        }
        self.say(PLAIN, &words::why(mistake, self.layout.format));
        self.say(
            PLAIN,
            &format!("Risk of losing soon: {}.", words::risk_change(mistake)),
        );
        if report.habit.is_some_and(|habit| mistake.breaks_rule(habit)) {
            self.say(PLAIN, "The rule above would have prevented this mistake.");
        }
    }

    /// Says what was left out and how to go on, and ends in the one next step.
    fn closing(&mut self, report: &Report, listed: usize, total: usize) {
        let is_in_game = self.layout.is_in_game;
        self.gap();
        let caveat = match &report.game {
            Some(reviewed) => story::caveat(&reviewed.review),
            None => report.games.iter().find_map(|it| story::caveat(&it.review)),
        };
        if listed < total {
            let how = if is_in_game {
                "Type review all"
            } else {
                "Run this again with --all"
            };
            let sentences = match caveat {
                None => {
                    format!("That was {listed} of your {total} mistakes. {how} to list every one.")
                }
                Some(_) => {
                    format!("That was {listed} of the {total} mistakes found. {how} to list them.")
                }
            };
            self.say(PLAIN, &sentences);
        }
        caveat.iter().for_each(|caveat| self.say(PLAIN, caveat));
        let offer = match (is_in_game, report.next_step) {
            _ if total == 0 => None,
            (true, _) if report.game.is_some() => Some(
                "Type practise to play again from before the first one listed, or practise and a \
                 move's number. Type drill for a quiz on your mistakes.",
            ),
            (_, Some(NextStep::Drill)) => None,
            (true, _) => Some("Type drill for a quiz on your mistakes."),
            (false, _) => Some(
                "For a quiz on your mistakes, run this again with \"drill\" in place of \"review\".",
            ),
        };
        offer.iter().for_each(|offer| self.say(PLAIN, offer));
        if report.suggests_guard {
            let how = if is_in_game {
                "type guard on"
            } else {
                "play with --guard"
            };
            self.say(
                PLAIN,
                &format!("To be warned before you make a mistake, {how}."),
            );
        }
        if let Some(step) = report.next_step {
            self.say(
                BOLD,
                &format!(
                    "{} {}",
                    story::next_step(step),
                    how_to_take(step, is_in_game)
                ),
            );
        }
    }

    /// Returns `style`, or no style where the text is to have no colour.
    fn styled(&self, style: Style) -> Style {
        if self.is_drawn() && !self.layout.is_in_game {
            return style;
        }
        PLAIN
    }

    fn is_drawn(&self) -> bool {
        self.layout.format != Format::Words
    }

    /// Writes a blank line, unless the text is to be heard.
    fn gap(&mut self) {
        if self.is_drawn() {
            self.text.push('\n');
        }
    }

    fn say(&mut self, style: Style, paragraph: &str) {
        let style = self.styled(style);
        for line in self.layout.format.paragraph(paragraph).lines() {
            self.text += &format!("{style}{line}{style:#}\n");
        }
    }
}

fn how_to_take(step: NextStep, is_in_game: bool) -> String {
    match (step, is_in_game) {
        (NextStep::Lesson(lesson), true) => format!("Type learn {}.", lesson.name()),
        (NextStep::Lesson(lesson), false) => {
            format!(
                "To take it, run this program with the arguments \"learn {}\".",
                lesson.name()
            )
        }
        (NextStep::Drill, true) => "Type drill.".into(),
        (NextStep::Drill, false) => "Run this again with \"drill\" in place of \"review\".".into(),
    }
}

/// Returns a sentence such as `255 moves, score 3096, top tile 256.`
fn result(reviewed: &ReviewedGame) -> String {
    let game = &reviewed.game;
    let moves = counted(game.history().len() as u64, "move");
    format!(
        "{moves}, score {}, top tile {}.",
        game.position().score(),
        game.board().top_tile()
    )
}

/// Returns words such as `score 3096, accuracy 43%, 7 mistakes.`
fn brief(reviewed: &ReviewedGame, report: &Report) -> String {
    let score = reviewed.game.position().score();
    if reviewed.review.judged == 0 {
        return format!("score {score}, no moves of your own.");
    }
    let mistakes = counted(reviewed.review.all_mistakes().len() as u64, "mistake");
    let level = if report.has_mixed_levels() {
        format!(" at the level {}", reviewed.review.level)
    } else {
        String::new()
    };
    format!(
        "score {score}, accuracy {}, {mistakes}{level}.",
        words::whole_percent(reviewed.accuracy)
    )
}

/// Returns the examples of the habit, and then the other mistakes: the first of each game, or all.
fn listed_of(report: &Report, lists_all: bool) -> Vec<Example<'_>> {
    let mut listed = report.examples();
    let examples = listed.len();
    for (game, reviewed) in report.games.iter().enumerate() {
        let wanted = if lists_all { usize::MAX } else { 1 };
        for mistake in reviewed.mistakes().into_iter().take(wanted) {
            let is_same = |it: &Example<'_>| it.game == game && it.mistake.number == mistake.number;
            if !listed[..examples].iter().any(is_same) {
                listed.push(Example { game, mistake });
            }
        }
    }
    if !lists_all {
        listed.truncate(LISTED_OF_SEVERAL);
    }
    listed
}
