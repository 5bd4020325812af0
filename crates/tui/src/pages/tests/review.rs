//! The review, the page of a mistake, and the games page.

use super::*;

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
            .shows("You slid left, but down was better.")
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
    desk.review().press(Key::Enter).shows("was better");
    desk.shows("*2048").shows("* Sliding up ");
}

#[test]
fn the_habit_is_not_repeated_under_a_mistake() {
    let mut desk = Desk::new(with_habit());
    desk.review().press(Key::Enter);
    for number in 1..=3 {
        desk.shows(&format!("Mistake {number} of"))
            .shows("was better")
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
            .shows("was better")
            .press(Key::Arrow(Down));
    }
    desk.shows("No more mistakes")
        .press(Key::Char('m'))
        .shows(&format!("Position 1 of {count}."));
}

#[test]
fn a_mistake_can_be_tried_before_its_answer_is_seen() {
    let game = with_habit();
    let mut desk = Desk::new(game.clone());
    desk.review().press(Key::Arrow(Down)).press(Key::Char('f'));
    let number: usize = desk.word_after("Practice from move ").parse().unwrap();
    desk.shows("Which move is best?").lacks("better");
    desk.press(Key::Arrow(game.history()[number - 1]))
        .shows("Wrong: ");
    let better = desk.word_after("Wrong: ");

    desk.press(Key::Esc)
        .press(Key::Enter)
        .shows("Mistake 2 of")
        .shows(&format!("Move {number} of"))
        .shows(&format!("but {better} was better"));
}

#[test]
fn the_games_page_has_the_accuracy_and_the_habit_and_no_tile_that_every_game_reached() {
    let folder = DataFolder::new();
    let games = [with_habit(), careless(6), careless(7)];
    let mut desk = Desk::with_stored(&folder, &games);
    desk.press(Key::Char('g'))
        .shows("3 games")
        .shows("Accuracy shows no clear change")
        .shows("Your habit: ")
        .shows("163 47%");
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
        .shows("You slid up, which was fine.")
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
fn a_wide_review_shows_the_chosen_mistakes_board() {
    let mut desk = Desk::new(trapped());
    desk.review().lacks("The board before");
    desk.window = Rect::new(0, 0, 160, 50);
    desk.shows("The board before move 1").shows("256");
}

#[test]
fn the_games_page_names_a_damaged_game() {
    let folder = DataFolder::new();
    let mut desk = Desk::with_stored(&folder, &[careless(2)]);
    fs::write(
        folder.0.path().join("games/4x4/broken.2048"),
        "not a record",
    )
    .unwrap();
    desk.press(Key::Char('g'))
        .shows("Reading your games...")
        .shows("1 game")
        .shows("broken.2048");
}
