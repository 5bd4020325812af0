//! A review for people: drawn for the eye, or in plain sentences for the ear.

use anstyle::{AnsiColor, Color, Style};
use twenty48_solver::Mistake;

use super::Layout;
use super::plot::plot;
use crate::coach::{Example, Report, ReviewedGame, Study, phrases, words};
use crate::{Format, Grid, Spoken, counted, printable};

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

pub(super) struct Writer {
    layout: Layout,
    text: String,
}

impl Writer {
    pub(super) fn new(layout: Layout) -> Self {
        Self {
            layout,
            text: String::new(),
        }
    }

    pub(super) fn one_game(mut self, reviewed: &ReviewedGame, report: &Report) -> String {
        let review = &reviewed.review;
        self.say(BOLD, &result(reviewed));
        if reviewed.game.history().is_empty() {
            self.say(PLAIN, "There is nothing to review yet.");
            return self.text;
        }
        let story = [
            Some(words::headline(reviewed)),
            words::point_of_no_return(reviewed),
        ];
        self.say(
            PLAIN,
            &Vec::from_iter(story.into_iter().flatten()).join(" "),
        );
        if review.judged == 0 {
            return self.text;
        }
        if let Some(note) = words::autoplay_note(reviewed) {
            self.say(PLAIN, &note);
        }
        if let Some(praise) = phrases::praise(reviewed) {
            self.say(PLAIN, &praise);
        }
        self.say(PLAIN, &words::accuracy(reviewed.accuracy));

        let mistakes = reviewed.mistakes();
        if !mistakes.is_empty() || report.habit().is_some() {
            self.habit(report, phrases::habit_in_game(reviewed));
        }
        self.gap();
        self.say(PLAIN, &words::level_choice(reviewed));
        self.say(PLAIN, &words::risk_meaning(review.level));
        if self.is_drawn() && review.risks().len() >= LEAST_PLOTTED_MOVES {
            self.text += &plot(&review.danger, review.risks().len());
        }
        let listed = if self.layout.lists_all {
            mistakes.len()
        } else {
            review.mistakes.len()
        };
        for mistake in &mistakes[..listed] {
            self.mistake(&format!("Move {}", mistake.number), reviewed, mistake);
        }
        self.closing(report, listed, mistakes.len());
        self.text
    }

    pub(super) fn several_games(mut self, report: &Report) -> String {
        let study = &report.study;
        let moves: usize = study.games.iter().map(|game| game.review.judged).sum();
        let games = counted(study.games.len() as u64, "game");
        if moves == 0 {
            self.say(
                PLAIN,
                &format!("{games}, with no move of your own. There is nothing to review."),
            );
            return self.text;
        }
        let moves = counted(moves as u64, "move");
        self.say(BOLD, &format!("{games}, with {moves} of your own."));
        let accuracies = Vec::from_iter(study.games.iter().map(|game| game.accuracy));
        // The trend counts each game once. Beside it, a mean over all moves would look wrong.
        match words::accuracy_trend(&accuracies).filter(|_| report.is_recent) {
            Some(trend) => self.say(PLAIN, &format!("{trend} {}", words::ACCURACY)),
            None => self.say(PLAIN, &words::accuracy(study.accuracy())),
        }
        let counts = study.games.iter().map(|it| it.review.all_mistakes().len());
        let total: usize = counts.sum();
        if total > 0 {
            self.habit(
                report,
                phrases::habit_trend(study).filter(|_| report.is_recent),
            );
        }

        self.gap();
        for reviewed in &study.games {
            self.say(
                PLAIN,
                &format!("{}: {}", printable(&reviewed.name), brief(reviewed)),
            );
        }
        self.gap();
        for sentence in phrases::risk_meanings(study) {
            self.say(PLAIN, &sentence);
        }
        let listed = listed_of(study, self.layout.lists_all);
        for &Example { game, mistake } in &listed {
            let reviewed = &study.games[game];
            let title = format!("{}, move {}", printable(&reviewed.name), mistake.number);
            self.mistake(&title, reviewed, mistake);
        }
        self.closing(report, listed.len(), total);
        self.text
    }

    /// Writes the habit and its rule, and then `how_often` the rule was broken.
    fn habit(&mut self, report: &Report, how_often: Option<String>) {
        self.gap();
        let Some(habit) = report.habit() else {
            return self.say(PLAIN, &phrases::habit(report));
        };
        self.say(BOLD, &phrases::habit(report));
        self.say(PLAIN, &words::rule(habit.cause));
        if let Some(sentence) = how_often {
            self.say(PLAIN, &sentence);
        }
    }

    /// Writes one mistake. The board comes first, so that a listener knows the reason's tiles.
    fn mistake(&mut self, title: &str, reviewed: &ReviewedGame, mistake: &Mistake) {
        self.gap();
        let Mistake {
            played,
            better,
            board,
            ..
        } = mistake;
        if self.is_drawn() {
            self.text += &format!(
                "{BOLD}{title}.{BOLD:#} You slid {BAD}{played}{BAD:#}, \
                 but {GOOD}{better}{GOOD:#} was better.\n{}",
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
        self.say(PLAIN, &words::risk_change(mistake));
        if (reviewed.review.habit).is_some_and(|habit| mistake.breaks_rule(habit.cause)) {
            self.say(PLAIN, "The rule above would have prevented this mistake.");
        }
    }

    /// Says what was left out and how to go on, and ends in the one next step.
    fn closing(&mut self, report: &Report, listed: usize, total: usize) {
        let is_in_game = self.layout.is_in_game;
        self.gap();
        if listed < total {
            let how = if is_in_game {
                "Type review all"
            } else {
                "Run this again with --all"
            };
            self.say(
                PLAIN,
                &format!("That was {listed} of your {total} mistakes. {how} to list every one."),
            );
        }
        if total > 0 {
            let offer = match (is_in_game, &report.game) {
                (true, Some(_)) => {
                    "Type practise to play again from before the first one listed, or practise and \
                     a move's number. Type drill for a quiz on your mistakes."
                }
                (true, None) => "Type drill for a quiz on your mistakes.",
                (false, _) => {
                    "For a quiz on your mistakes, run this again with \"drill\" in place of \
                     \"review\"."
                }
            };
            self.say(PLAIN, offer);
        }
        if let Some(lesson) = report.next_lesson {
            let name = lesson.name();
            let how = if is_in_game {
                format!("Type learn {name}.")
            } else {
                format!("To take it, run this program with the arguments \"learn {name}\".")
            };
            self.say(BOLD, &format!("{} {how}", phrases::next_step(lesson)));
        }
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
        let style = if self.is_drawn() { style } else { PLAIN };
        for line in self.layout.format.paragraph(paragraph).lines() {
            self.text += &format!("{style}{line}{style:#}\n");
        }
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
fn brief(reviewed: &ReviewedGame) -> String {
    let score = reviewed.game.position().score();
    if reviewed.review.judged == 0 {
        return format!("score {score}, no moves of your own.");
    }
    let mistakes = counted(reviewed.review.all_mistakes().len() as u64, "mistake");
    format!(
        "score {score}, accuracy {}, {mistakes}.",
        words::whole_percent(reviewed.accuracy)
    )
}

/// Returns the examples of the habit, and then the other mistakes: the first of each game, or all.
fn listed_of(study: &Study, lists_all: bool) -> Vec<Example<'_>> {
    let mut listed = study.examples();
    let examples = listed.len();
    for (game, reviewed) in study.games.iter().enumerate() {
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
