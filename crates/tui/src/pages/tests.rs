//! The pages as text, on a session in memory and with no terminal.

mod lessons;
mod split_keys;

use std::sync::Arc;
use std::time::{Duration, Instant};

use clap::{Args, FromArgMatches};
use ratatui_core::layout::Rect;
use twenty48_app::coach::{Ask, Coach, Lesson};
use twenty48_app::{Options, Session};
use twenty48_core::Direction::{self, Down, Left, Right, Up};
use twenty48_core::{Board, Game};
use twenty48_solver::{Effort, Level, Symmetry};
use twenty48_testkit::{Sandbox, careless};

use super::{Response, Setup, Stack};
use crate::Key;
use crate::input::Press;
use crate::style::{Appearance, Depth};

/// Left leaves no move, whatever tile comes. Down is safe for now.
const TRAP: &str = "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128";
/// Up throws the 2048 out of its corner. That is a mistake, but the game goes on.
const CORNER: &str = "0 0 0 2/0 4 4 4/0 64 16 256/2048 256 64 4";
/// How long to wait before calling a page stuck. It measures no speed.
const PATIENCE: Duration = Duration::from_secs(60);
const USUAL_WINDOW: Rect = Rect::new(0, 0, 80, 24);

/// The pages of one player, with the game that they show.
struct Desk {
    session: Session,
    stack: Stack,
    window: Rect,
}

/// In ASCII with no colour, so that the text is all there is.
pub(super) fn setup() -> Setup {
    Setup {
        look: Appearance::new(0, Depth::Mono, false, false),
        keymap: Default::default(),
        chosen_seed: None,
        autoplay: false,
        opening: None,
    }
}

/// Opens the session that these arguments ask for, with the sandbox's data folder.
fn session_in(sandbox: &Sandbox, args: &[&str]) -> Session {
    let data_dir = format!("--data-dir={}", sandbox.path("data").display());
    let command = Options::augment_args(clap::Command::new("test").version("1"));
    let matches = command.get_matches_from([&["test", "--effort=quick", &data_dir], args].concat());
    let options = Options::from_arg_matches(&matches).unwrap();
    options.session(true).unwrap()
}

impl Desk {
    fn new(game: Game) -> Self {
        Self::with_setup(Session::new(game).with_effort(Effort::Quick), setup())
    }

    fn with_setup(session: Session, setup: Setup) -> Self {
        Self {
            stack: Stack::new(&session.view(), setup, Arc::new(|| {})),
            session,
            window: USUAL_WINDOW,
        }
    }

    /// A new game, for a player whose data folder holds `games`.
    fn with_stored(sandbox: &Sandbox, games: &[Game]) -> Self {
        for (index, game) in games.iter().enumerate() {
            sandbox.store(&index.to_string(), game);
        }
        Self::with_setup(session_in(sandbox, &["--seed=7"]), setup())
    }

    /// Presses a key as a player would, too long after the last one to belong to its Esc.
    fn press(&mut self, key: Key) -> &mut Self {
        let now = Instant::now();
        let began = now + Duration::from_secs(1);
        self.press_at(Press { key, began }, now)
    }

    fn press_at(&mut self, press: Press, now: Instant) -> &mut Self {
        let view = self.session.view();
        let response = self.stack.press(press, &view, now);
        self.obey(response, now)
    }

    /// Hands the game the command in `response`, if there is one.
    fn obey(&mut self, response: Option<Response>, now: Instant) -> &mut Self {
        if let Some(Response::Command(command)) = response {
            self.session.step(command);
            let view = self.session.view();
            self.stack.observe(&view, now, false);
        }
        self
    }

    fn text(&mut self) -> String {
        let view = self.session.view();
        let screen = self.stack.draw(self.window, &view, Instant::now());
        let rows = screen.content.chunks(self.window.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>() + "\n")
            .collect()
    }

    /// The text on one line, so that a sentence is found wherever it wraps.
    fn prose(&mut self) -> String {
        Vec::from_iter(self.text().split_whitespace()).join(" ")
    }

    /// The word that follows `label` on the page.
    #[track_caller]
    fn word_after(&mut self, label: &str) -> String {
        let prose = self.shows(label).prose();
        let rest = prose.split_once(label).unwrap().1;
        rest.chars().take_while(|c| c.is_alphanumeric()).collect()
    }

    /// Opens the review, and waits for all of it.
    #[track_caller]
    fn review(&mut self) -> &mut Self {
        self.press(Key::Char('v'))
            .shows("Reviewing... 0%")
            .until("the whole review", |prose| !prose.contains("Reviewing"))
    }

    /// Lets the work on other threads come in until the page's prose satisfies `is_done`.
    #[track_caller]
    fn until(&mut self, what: &str, is_done: impl Fn(&str) -> bool) -> &mut Self {
        let start = Instant::now();
        while !is_done(&self.prose()) {
            assert!(
                start.elapsed() < PATIENCE,
                "no '{what}' in\n{}",
                self.text()
            );
            let view = self.session.view();
            self.stack.tick(&view, Instant::now());
            std::thread::sleep(Duration::from_millis(2));
        }
        self
    }

    #[track_caller]
    fn awaits(&mut self, wanted: &str) -> &mut Self {
        self.until(wanted, |prose| prose.contains(wanted))
    }

    /// The one 4x4 board on the page. Each number stands on the middle line of its tile.
    fn board(&mut self) -> Board {
        let text = self.text();
        let lines = Vec::from_iter(text.lines().filter(|line| line.contains('|')));
        let rows = lines.chunks(lines.len() / 4).map(|row| row[row.len() / 2]);
        Vec::from_iter(rows).join("\n").parse().unwrap()
    }

    #[track_caller]
    fn shows(&mut self, wanted: &str) -> &mut Self {
        assert!(
            self.prose().contains(wanted),
            "no '{wanted}' in\n{}",
            self.text()
        );
        self
    }

    #[track_caller]
    fn lacks(&mut self, unwanted: &str) -> &mut Self {
        assert!(
            !self.prose().contains(unwanted),
            "'{unwanted}' in\n{}",
            self.text()
        );
        self
    }

    /// Draws the page in windows from 1x1 to 170x55. None may panic or stay blank.
    #[track_caller]
    fn draws_in_any_window(&mut self) -> &mut Self {
        // Text wraps most, and runs out of rows first, in the small windows.
        let mut windows = vec![Rect::new(0, 0, 111, 33), Rect::new(0, 0, 170, 55)];
        for width in [1, 17, 20, 24, 31, 40, 59, 80] {
            windows.extend((1..=24).map(|height| Rect::new(0, 0, width, height)));
        }
        windows.extend([Rect::new(0, 0, 24, 55), Rect::new(0, 0, 170, 8)]);
        for window in windows {
            self.window = window;
            assert!(!self.text().trim().is_empty(), "{window}");
        }
        self.window = USUAL_WINDOW;
        self
    }
}

fn new_game() -> Game {
    Game::new(4, 7).unwrap()
}

fn set_game(board: &str) -> Game {
    Game::from_board(board.parse().unwrap(), 1).unwrap()
}

fn played(mut game: Game, moves: &[Direction]) -> Game {
    for &direction in moves {
        game.play(direction).unwrap();
    }
    game
}

fn trapped() -> Game {
    played(set_game(TRAP), &[Left])
}

/// A careless game that shows a habit by itself.
fn with_habit() -> Game {
    careless(2)
}

/// The moves on a turned [`TRAP`].
struct TrapMoves {
    fatal: Key,
    safe: Key,
}

impl TrapMoves {
    fn on(board: Board) -> Self {
        // The fatal move slides three tiles, the largest of them the 128.
        let moves_128 = |&way: &Direction| {
            board
                .paths(way)
                .iter()
                .any(|it| it.from != it.to && board.tile(it.from.0, it.from.1) == 128)
        };
        let (fatal, safe): (Vec<_>, Vec<_>) = board.legal_moves().partition(moves_128);
        Self {
            fatal: Key::Arrow(fatal[0]),
            safe: Key::Arrow(safe[0]),
        }
    }
}

#[test]
fn the_first_screen_says_what_to_do_until_the_first_move() {
    let mut desk = Desk::new(new_game());
    desk.shows("Slide the tiles with the arrow keys. Equal tiles add up. Make a 2048 tile.")
        .shows("arrows move u undo space hint r new game ? help q quit")
        .lacks("lesson");
    desk.press(Key::Arrow(Left)).lacks("Equal tiles");
    Desk::new(Game::new(3, 7).unwrap()).shows("Make a 256 tile.");
    Desk::new(set_game(CORNER)).lacks("Equal tiles");
}

#[test]
fn the_seed_shows_only_where_the_player_chose_it_and_in_the_help() {
    let game = Game::new(4, 987_654_321).unwrap();
    Desk::new(game.clone())
        .lacks("987654321")
        .press(Key::Char('?'))
        .shows("is 987654321.");

    let setup = Setup {
        chosen_seed: Some(game.seed()),
        ..setup()
    };
    let mut desk = Desk::with_setup(Session::new(game), setup);
    desk.shows("987654321").press(Key::Char('r'));
    let next_seed = desk.session.view().game.seed();
    desk.lacks(&next_seed.to_string());
}

#[test]
fn game_over_shows_at_once_and_then_gets_the_coachs_sentence() {
    let mut desk = Desk::new(set_game(TRAP));
    desk.press(Key::Arrow(Left))
        .shows("GAME OVER")
        .shows("v review")
        .lacks("move 1");
    desk.awaits("move 1. Press v to see why.")
        .shows("GAME OVER")
        .shows("v review");
    desk.press(Key::Char('n')).shows("> Daily game, 4x4");
    desk.press(Key::Esc).press(Key::Char('u')).lacks("move 1");
}

#[test]
fn the_review_opens_on_a_summary_that_gives_no_answer_away() {
    let game = with_habit();
    let result = format!(
        "Score {} in {} moves",
        game.position().score(),
        game.history().len()
    );
    let mut desk = Desk::new(game);
    desk.review()
        .shows(&result)
        .shows("Accuracy ")
        .shows("What cost most in this game: ")
        .shows("Press e for examples.")
        .shows("Next step: the lesson")
        .shows("-100%")
        .shows("mistakes, the most important first")
        .shows("f practise")
        .lacks("was better");
    assert!(desk.text().is_ascii());
}

#[test]
fn the_plots_rows_are_labelled_with_round_ranges_that_leave_no_gap() {
    let mut desk = Desk::new(with_habit());
    desk.review();
    for height in [24, 30, 50] {
        desk.window.height = height;
        let text = desk.text();
        let labels = text.lines().filter_map(|line| {
            let label = line.split_whitespace().next()?;
            label.strip_suffix('%')?.split_once('-')
        });
        let mut top = "100";
        for (from, to) in labels {
            assert!(to == top && from.ends_with(['0', '5']), "{text}");
            top = from;
        }
        assert_eq!(top, "0", "{text}");
    }
}

#[test]
fn a_mistake_has_a_page_with_its_boards_risks_and_reason() {
    for session in [Session::new(trapped()), Session::replay(trapped())] {
        let mut desk = Desk::with_setup(session, setup());
        desk.shows("v review").review().press(Key::Enter);
        desk.shows("Mistake 1 of 1 Move 1 of 1")
            .awaits("You slid left, but down was better.")
            .shows("any new tile")
            .shows("Before")
            .shows("Your move: left")
            .shows("Better: down")
            .shows("left 100%");
        assert!(desk.text().is_ascii() && !desk.session.view().game.is_assisted());
    }
}

#[test]
fn the_tiles_of_a_reason_are_marked_without_colour() {
    let mut desk = Desk::new(played(set_game(CORNER), &[Up]));
    desk.review().press(Key::Enter).awaits("was better");
    desk.shows("*2048").shows("* Sliding up ");
}

#[test]
fn the_habit_is_not_repeated_under_a_mistake() {
    let mut desk = Desk::new(with_habit());
    desk.review().press(Key::Enter);
    for number in 1..=3 {
        desk.shows(&format!("Mistake {number} of"))
            .awaits("was better")
            .lacks("Try this rule")
            .press(Key::Arrow(Down));
    }
}

#[test]
fn the_habits_key_shows_its_examples_and_drills_them() {
    let mut desk = Desk::new(with_habit());
    desk.review().press(Key::Char('e'));
    let count: usize = desk.word_after("Example 1 of ").parse().unwrap();
    for number in 1..=count {
        desk.shows(&format!("Example {number} of {count}"))
            .awaits("was better")
            .press(Key::Arrow(Down));
    }
    desk.shows("No more mistakes")
        .press(Key::Char('m'))
        .awaits(&format!("Position 1 of {count}."));
}

#[test]
fn a_mistake_can_be_tried_before_its_answer_is_seen() {
    let game = with_habit();
    let mut desk = Desk::new(game.clone());
    desk.review().press(Key::Arrow(Down)).press(Key::Char('f'));
    let number: usize = desk.word_after("Practice from move ").parse().unwrap();
    desk.shows("Which move is best?").lacks("better");
    desk.press(Key::Arrow(game.history()[number - 1]))
        .awaits("Wrong: ");
    let better = desk.word_after("Wrong: ");

    desk.press(Key::Esc)
        .press(Key::Enter)
        .shows("Mistake 2 of")
        .shows(&format!("Move {number} of"))
        .awaits(&format!("but {better} was better"));
}

#[test]
fn a_narrow_window_shows_a_mistakes_boards_by_a_key() {
    let mut desk = Desk::new(trapped());
    desk.review().press(Key::Enter).awaits("was better");
    desk.window.width = 30;
    for label in ["Before", "Your move: left", "Better: down", "Before"] {
        desk.shows(label).press(Key::Char('\t'));
    }
}

#[test]
fn a_larger_window_never_shows_fewer_boards() {
    let widths = Vec::from_iter((24..=200).step_by(8));
    let heights = Vec::from_iter((8..=30).chain([40, 50, 60]));
    let solid = Appearance::new(0, Depth::True, true, false);
    for look in [setup().look, solid] {
        let mut desk = Desk::with_setup(Session::new(trapped()), Setup { look, ..setup() });
        desk.review().press(Key::Enter).awaits("was better");
        let mut in_lower_window = vec![0; widths.len()];
        for &height in &heights {
            let mut in_narrower_window = 0;
            for (index, &width) in widths.iter().enumerate() {
                desk.window = Rect::new(0, 0, width, height);
                let text = desk.text();
                let labels = ["Before", "Your move", "Better"];
                let boards = labels.iter().filter(|it| text.contains(*it)).count();
                let least = in_narrower_window.max(in_lower_window[index]);
                assert!(boards >= least, "{width}x{height} lacks a board:\n{text}");
                in_narrower_window = boards;
                in_lower_window[index] = boards;
            }
        }
        for window in [USUAL_WINDOW, Rect::new(0, 0, 160, 50)] {
            desk.window = window;
            desk.shows("Before").shows("Your move").shows("Better");
        }
    }
}

#[test]
fn a_practice_shows_its_goal_explains_a_wrong_move_and_leaves_the_game_alone() {
    let mut desk = Desk::new(trapped());
    desk.review()
        .press(Key::Char('f'))
        .shows("Practice from move 1")
        .shows("Goal: make 40 moves with at most one mistake.")
        .shows("0 of 40 moves made, no mistakes.")
        .shows("Esc back")
        .lacks("SCORE")
        .lacks("BEST");
    desk.press(Key::Arrow(Left))
        .awaits("Wrong: down was better.")
        .shows("any new tile")
        .shows("Not passed: the game ended after 1 move.")
        .shows("r start again");
    desk.press(Key::Char('r'))
        .press(Key::Arrow(Down))
        .awaits("1 of 40 moves made, no mistakes.");
    desk.press(Key::Esc)
        .shows("1 mistake")
        .press(Key::Esc)
        .shows("GAME OVER");
    assert_eq!(desk.session.view().game, &trapped());
}

#[test]
fn a_practice_is_failed_at_the_second_mistake_even_if_the_first_was_taken_back() {
    let mut desk = Desk::new(played(set_game(CORNER), &[Up]));
    desk.review().press(Key::Char('f'));
    desk.press(Key::Arrow(Up))
        .awaits("Wrong: ")
        .shows("2048")
        .lacks("Not passed");
    // No move is played while the reason is on the page.
    desk.press(Key::Arrow(Down))
        .shows("1 of 40 moves made, 1 mistake.");
    desk.press(Key::Char('u'))
        .shows("0 of 40 moves made, 1 mistake.")
        .press(Key::Arrow(Up))
        .awaits("Not passed: that was your second mistake.");
}

#[test]
fn a_practice_is_passed_by_following_the_hints_and_enter_does_not_drop_it() {
    let mut desk = Desk::new(played(new_game(), &[Left]));
    desk.review().press(Key::Char('f'));
    for moves in 1..=40 {
        desk.lacks("Passed").press(Key::Char(' ')).awaits("Hint: ");
        let hint = desk.word_after("Hint: ");
        let direction = Direction::ALL.into_iter().find(|it| it.name() == hint);
        desk.press(Key::Arrow(direction.unwrap()))
            .awaits(&format!(" {moves} of 40 moves made"));
        if moves == 20 {
            desk.press(Key::Enter).shows(" 20 of 40 moves made");
        }
    }
    desk.shows("Passed: 40 moves without a mistake.");
    assert!(!desk.session.view().game.is_assisted());
}

#[test]
fn a_board_that_cannot_start_a_game_is_not_practised_in_the_real_one() {
    let game = played(
        set_game("1073741824 1073741824 0/0 0 0/0 0 0"),
        &[Left, Down],
    );
    let mut desk = Desk::new(game.clone());
    desk.review()
        .press(Key::Enter)
        .press(Key::End)
        .press(Key::Char('f'))
        .shows("too large")
        .press(Key::Arrow(Right));
    assert_eq!(desk.session.view().game, &game);
}

#[test]
fn a_drill_turns_the_board_brings_a_miss_back_and_ends_in_the_tally() {
    let mut desk = Desk::new(trapped());
    desk.press(Key::Char('m'))
        .awaits("Which move is best?")
        .shows("Position 1 of 1.");
    assert_ne!(desk.board(), TRAP.parse().unwrap());
    let moves = TrapMoves::on(desk.board());
    desk.press(moves.fatal)
        .shows("Wrong: ")
        .shows("any new tile")
        .shows(" 100%")
        .press(Key::Enter)
        .shows("Position 1 of 1, once more.");
    let safe = TrapMoves::on(desk.board()).safe;
    desk.press(safe)
        .shows("Correct.")
        .shows("Your old move")
        .press(Key::Enter)
        .shows("Drill over. You got 0 of 1 position right at the first try.")
        .shows("No positions are waiting.")
        .shows("will return on a later day");
}

#[test]
fn before_any_game_the_drill_points_to_the_lessons() {
    let mut desk = Desk::new(new_game());
    desk.press(Key::Char('m'))
        .awaits("no mistakes to drill yet");
    desk.shows("c lessons")
        .press(Key::Char('c'))
        .shows("0 of 13 passed");
}

#[test]
fn the_subcommand_drill_starts_in_a_drill_above_the_game() {
    let setup = Setup {
        opening: Some(Ask::Drill),
        ..setup()
    };
    let mut desk = Desk::with_setup(Session::new(trapped()), setup);
    desk.awaits("Position 1 of 1.");
    let moves = TrapMoves::on(desk.board());
    desk.press(moves.safe).shows("Correct.");
    desk.press(Key::Char('f'))
        .shows("Goal: ")
        .lacks("from move");
    desk.press(Key::Esc).press(Key::Esc).shows("GAME OVER");
}

#[test]
fn the_games_page_has_the_accuracy_and_the_habit_and_no_tile_that_every_game_reached() {
    let sandbox = Sandbox::default();
    let games = [with_habit(), careless(6), careless(7)];
    let mut desk = Desk::with_stored(&sandbox, &games);
    desk.press(Key::Char('g'))
        .shows("3 games")
        .awaits("Accuracy shows no clear change")
        .awaits("Your habit: ");
    for window in [USUAL_WINDOW, Rect::new(0, 0, 160, 50)] {
        desk.window = window;
        let text = desk.shows("Games reaching a tile").text();
        let rows = text.lines().filter(|line| line.contains(" 4x4 "));
        assert_eq!(rows.filter(|row| row.contains('%')).count(), 3, "{text}");
        assert!(!text.contains("100% #"), "{text}");
    }
    desk.press(Key::Char('e'))
        .shows("Example 1 of")
        .shows(" Game ");
}

#[test]
fn the_hint_gives_its_reason_and_the_risks_only_where_there_is_danger() {
    Desk::new(set_game(TRAP))
        .press(Key::Char(' '))
        .awaits("Hint: down v It ")
        .shows("Risk of losing soon: down ")
        .shows("left 100%");
    Desk::new(new_game())
        .press(Key::Char(' '))
        .awaits("Any move is safe")
        .shows(" It ")
        .lacks("0%");
}

#[test]
fn the_best_score_outlasts_an_undo() {
    let mut desk = Desk::new(played(new_game(), &[Left, Up]));
    assert_eq!(desk.press(Key::Char('u')).session.view().best, 4);
}

#[test]
fn a_clean_game_is_stepped_through_from_its_last_move_and_never_rates_the_present() {
    let mut desk = Desk::new(played(new_game(), &[Left, Up, Right]));
    desk.review()
        .shows("You made no clear mistake.")
        .press(Key::Enter)
        .shows("Move 3 of 3");
    desk.press(Key::Arrow(Right))
        .shows("Move 3 of 3")
        .shows("This is the last move");
    desk.press(Key::Arrow(Left))
        .shows("Move 2 of 3")
        .awaits("You slid up, which was fine.")
        .shows("There is no danger here.");
    desk.press(Key::PageDown)
        .shows("Move 3 of 3")
        .press(Key::PageUp)
        .shows("Move 1 of 3");
    desk.press(Key::Arrow(Up))
        .shows("No more mistakes")
        .press(Key::Home)
        .shows("Move 1 of 3");
}

#[test]
fn a_page_with_nothing_to_show_says_so() {
    let mut desk = Desk::new(new_game());
    desk.press(Key::Char('v')).shows("Nothing to review yet");
    desk.press(Key::Char('g')).shows("No games to list");
}

#[test]
fn an_action_that_loses_its_key_gets_the_one_that_help_shows() {
    let setup = Setup {
        keymap: "uv?q".parse().unwrap(),
        ..setup()
    };
    let mut desk = Desk::with_setup(Session::new(new_game()), setup);
    desk.shows("x undo")
        .shows("i help")
        .press(Key::Char('v'))
        .shows("Moves 1");
    desk.press(Key::Char('x')).shows("Moves 0");
    desk.press(Key::Char('i'))
        .shows("arrows uv?q")
        .shows("x, Backspace")
        .shows("o, Ctrl-C");
}

#[test]
fn the_pages_of_any_size_of_board_draw_in_any_window() {
    for size in [3, 4, 8] {
        let mut desk = Desk::new(Game::new(size, 7).unwrap());
        desk.draws_in_any_window();
        for direction in Direction::ALL {
            desk.press(Key::Arrow(direction));
        }
        desk.press(Key::Char(' '))
            .awaits("Hint: ")
            .draws_in_any_window();
        desk.press(Key::Char('n')).draws_in_any_window();
        desk.press(Key::Esc).review().draws_in_any_window();
        desk.press(Key::Enter).draws_in_any_window();
        desk.press(Key::Char('f')).draws_in_any_window();
        desk.press(Key::Char('?')).draws_in_any_window();
    }
}

#[test]
fn the_pages_of_a_lost_game_with_a_habit_draw_in_any_window() {
    let game = with_habit();
    let mut desk = Desk::new(game.clone());
    desk.awaits("Press v").draws_in_any_window();
    desk.press(Key::Char('v')).draws_in_any_window();
    desk.awaits("Next step: ").draws_in_any_window();
    desk.press(Key::Enter)
        .awaits("was better")
        .draws_in_any_window();
    desk.press(Key::Char('\t')).draws_in_any_window();

    let number: usize = desk
        .press(Key::Char('f'))
        .word_after("from move ")
        .parse()
        .unwrap();
    desk.press(Key::Char(' '))
        .awaits("Hint: ")
        .draws_in_any_window();
    desk.press(Key::Arrow(game.history()[number - 1]))
        .awaits("Wrong: ")
        .draws_in_any_window();
}

#[test]
fn a_long_explanation_is_whole_at_80x24_and_draws_in_any_window() {
    // The better move has a price here, so the reason goes on to name it.
    let game = played(
        set_game("2 32 128 512/8 16 64 256/4 8 32 128/2 2 16 32"),
        &[Right],
    );
    let coach = Coach::new(None, Some(Level::Casual), Effort::Quick);
    let reviewed = coach.review(&game, &Default::default(), &|_| {});
    let why = &reviewed.review.mistakes[0].why;
    assert!(why.len() > 150, "{why}");

    let mut desk = Desk::with_setup(Session::new(game).with_level(Some(Level::Casual)), setup());
    desk.press(Key::Char('v')).awaits("1 mistake");
    desk.press(Key::Enter).awaits(why).draws_in_any_window();
}

#[test]
fn the_games_page_and_the_drill_draw_in_any_window() {
    let sandbox = Sandbox::default();
    let mut desk = Desk::with_stored(&sandbox, &[with_habit(), careless(6), careless(7)]);
    desk.press(Key::Char('g')).draws_in_any_window();
    desk.awaits("Your habit: ").draws_in_any_window();
    desk.press(Key::Char('m')).draws_in_any_window();
    desk.awaits("Which move").draws_in_any_window();
    for direction in Direction::ALL {
        desk.press(Key::Arrow(direction));
    }
    desk.shows("Enter next").draws_in_any_window();
    for _ in 0..11 {
        desk.press(Key::Enter);
    }
    desk.shows("Drill over").draws_in_any_window();
}

#[test]
fn a_drill_of_a_stored_games_review_ignores_the_size_of_the_game_in_play() {
    let sandbox = Sandbox::default();
    sandbox.store("lost", &with_habit());
    let positions = ["--size=4", "--size=5"].map(|size| {
        let mut desk = Desk::with_setup(session_in(&sandbox, &[size, "--seed=7"]), setup());
        desk.press(Key::Char('g'))
            .press(Key::Enter)
            .awaits("Next step");
        desk.press(Key::Char('m')).awaits("Which move");
        desk.word_after("Position 1 of ")
    });
    assert_eq!(positions[0], positions[1]);
}

#[test]
fn help_in_the_daily_game_is_given_only_after_a_yes() {
    let sandbox = Sandbox::default();
    let mut desk = Desk::with_setup(session_in(&sandbox, &["--daily"]), setup());
    for key in [' ', 'p'] {
        desk.press(Key::Char(key))
            .shows("as assisted")
            .press(Key::Char('n'));
        assert!(!desk.session.view().game.is_assisted());
    }
    desk.press(Key::Char(' '))
        .press(Key::Char('y'))
        .awaits("Hint: ");
    assert!(desk.session.view().game.is_assisted());
}

#[test]
fn a_wide_review_shows_the_chosen_mistakes_board() {
    let mut desk = Desk::new(trapped());
    desk.review().lacks("The board before");
    desk.window = Rect::new(0, 0, 160, 50);
    desk.shows("The board before move 1").shows("256");
}

#[test]
fn the_games_help_fits_80x24_and_pages_down_in_a_smaller_window() {
    let mut desk = Desk::new(new_game());
    desk.press(Key::Char('?'))
        .shows("Each move slides")
        .shows("is your own.");
    desk.window.height = 16;
    desk.lacks("is your own.")
        .press(Key::PageDown)
        .shows("is your own.");
}

#[test]
fn a_game_that_autoplay_lost_offers_no_review() {
    let mut game = set_game(TRAP);
    game.autoplay(Left);
    Desk::new(game).shows("GAME OVER").lacks("review");
}
