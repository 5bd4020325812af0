//! A review for people: drawn for the eye, or in plain sentences for the ear.

use anstyle::{AnsiColor, Color, Style};
use twenty48_solver::{Habit, Mistake};

use super::plot::plot;
use super::{Layout, NamedStudy};
use crate::coach::{ReviewedGame, Study, words};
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

    pub(super) fn one_game(mut self, reviewed: &ReviewedGame) -> String {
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
        self.say(PLAIN, &words::accuracy(reviewed.accuracy));

        let mistakes = reviewed.mistakes();
        if !mistakes.is_empty() {
            self.habit(review.habit);
        }
        if let Some(habit) = review.habit {
            let mut numbers =
                Vec::from_iter(review.examples(habit.cause).iter().map(|it| it.number));
            numbers.sort_unstable();
            let numbers = Vec::from_iter(numbers.iter().map(usize::to_string));
            self.say(
                PLAIN,
                &format!("The examples are moves {}.", numbers.join(", ")),
            );
        }

        self.risk_meaning(reviewed);
        if self.is_drawn() && review.risks().len() >= LEAST_PLOTTED_MOVES {
            self.text += &plot(&review.danger, review.risks().len());
        }
        let listed = if self.layout.lists_all {
            mistakes.len()
        } else {
            review.mistakes.len()
        };
        for mistake in &mistakes[..listed] {
            self.mistake(&format!("Move {}", mistake.number), mistake);
        }
        self.closing(listed, mistakes.len());
        self.text
    }

    pub(super) fn several_games(
        mut self,
        NamedStudy {
            study,
            names,
            is_recent,
        }: &NamedStudy,
    ) -> String {
        let moves: usize = study.games.iter().map(|game| game.review.judged).sum();
        let games = counted(study.games.len() as u64, "game");
        self.say(
            BOLD,
            &format!(
                "{games}, with {} of your own.",
                counted(moves as u64, "move")
            ),
        );
        self.say(PLAIN, &words::accuracy(study.accuracy()));
        let accuracies = Vec::from_iter(study.games.iter().map(|game| game.accuracy));
        if let Some(trend) = words::accuracy_trend(&accuracies).filter(|_| *is_recent) {
            self.say(PLAIN, &trend);
        }
        let total: usize = study
            .games
            .iter()
            .map(|game| game.review.all_mistakes().len())
            .sum();
        if total > 0 {
            self.habit(study.habit);
        }

        self.gap();
        for (reviewed, name) in study.games.iter().zip(names) {
            self.say(PLAIN, &format!("{}: {}", printable(name), brief(reviewed)));
        }
        if let Some(reviewed) = study
            .games
            .iter()
            .find(|it| it.review.level == study.level())
        {
            self.risk_meaning(reviewed);
        }
        let listed = listed_of(study, self.layout.lists_all);
        for Listed {
            game,
            mistake,
            shows_habit,
        } in &listed
        {
            let habit = if *shows_habit {
                ", an example of your habit"
            } else {
                ""
            };
            let name = printable(&names[*game]);
            self.mistake(&format!("{name}, move {}{habit}", mistake.number), mistake);
        }
        self.closing(listed.len(), total);
        self.text
    }

    fn habit(&mut self, habit: Option<Habit>) {
        self.gap();
        let Some(habit) = habit else {
            return self.say(PLAIN, words::NO_HABIT);
        };
        self.say(BOLD, &habit.to_string());
        self.say(PLAIN, &words::rule(habit.cause));
    }

    fn risk_meaning(&mut self, reviewed: &ReviewedGame) {
        self.gap();
        self.say(PLAIN, &words::level_choice(reviewed));
        self.say(PLAIN, &words::risk_meaning(reviewed.review.level));
    }

    /// The board comes before the reason, so that a listener knows the tiles that it speaks of.
    fn mistake(&mut self, title: &str, mistake: &Mistake) {
        self.gap();
        let Mistake {
            played,
            better,
            board,
            ..
        } = mistake;
        if self.is_drawn() {
            self.text += &format!(
                "{BOLD}{title}.{BOLD:#} You slid {BAD}{played}{BAD:#}, but {GOOD}{better}{GOOD:#} was better.\n{}",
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
    }

    /// Says what was left out, and how to go on.
    fn closing(&mut self, listed: usize, total: usize) {
        if total == 0 {
            return;
        }
        self.gap();
        if listed < total {
            let how = if self.layout.is_in_game {
                "Type review all"
            } else {
                "Run this again with --all"
            };
            self.say(
                PLAIN,
                &format!("That was {listed} of your {total} mistakes. {how} to list every one."),
            );
        }
        if self.layout.is_in_game {
            self.say(PLAIN, "Type practise to play again from before the first one listed, or practise and a move's number. Type drill for a quiz on your mistakes.");
        } else {
            self.say(
                PLAIN,
                "For a quiz on your mistakes, run this again with drill in place of review.",
            );
        }
    }

    fn is_drawn(&self) -> bool {
        self.layout.format != Format::Words
    }

    /// A blank line, for the eye alone.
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

/// `255 moves, score 3096, top tile 256.`
fn result(reviewed: &ReviewedGame) -> String {
    let game = &reviewed.game;
    let moves = counted(game.history().len() as u64, "move");
    format!(
        "{moves}, score {}, top tile {}.",
        game.position().score(),
        game.board().top_tile()
    )
}

/// `score 3096, accuracy 43%, 7 mistakes.`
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

/// A mistake in a report on several games.
struct Listed<'a> {
    game: usize,
    mistake: &'a Mistake,
    shows_habit: bool,
}

/// The examples of the habit, and then the other mistakes: the first of each game, or all of them.
fn listed_of(study: &Study, lists_all: bool) -> Vec<Listed<'_>> {
    let mut listed = Vec::new();
    for example in study.examples() {
        listed.push(Listed {
            game: example.game,
            mistake: example.mistake,
            shows_habit: true,
        });
    }
    let examples = listed.len();
    for (game, reviewed) in study.games.iter().enumerate() {
        let wanted = if lists_all { usize::MAX } else { 1 };
        for mistake in reviewed.mistakes().into_iter().take(wanted) {
            let is_same = |it: &Listed<'_>| it.game == game && it.mistake.number == mistake.number;
            if !listed[..examples].iter().any(is_same) {
                listed.push(Listed {
                    game,
                    mistake,
                    shows_habit: false,
                });
            }
        }
    }
    if !lists_all {
        listed.truncate(LISTED_OF_SEVERAL);
    }
    listed
}
