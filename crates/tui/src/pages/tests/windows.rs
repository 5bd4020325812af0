//! Every page in windows of every size.

use super::*;

#[test]
fn a_narrow_window_shows_a_mistakes_boards_by_a_key() {
    let mut desk = Desk::new(trapped());
    desk.review().press(Key::Enter).shows("was better");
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
        desk.review().press(Key::Enter).shows("was better");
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
fn the_pages_of_any_size_of_board_draw_in_any_window() {
    for size in [3, 4, 8] {
        let mut desk = Desk::new(Game::new(size, 7).unwrap());
        desk.draws_in_any_window();
        for direction in Direction::ALL {
            desk.press(Key::Arrow(direction));
        }
        desk.press(Key::Char(' '))
            .shows("Hint: ")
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
    desk.shows("Press v").draws_in_any_window();
    desk.press(Key::Char('v')).draws_in_any_window();
    desk.shows("Next step: ").draws_in_any_window();
    desk.press(Key::Enter)
        .shows("was better")
        .draws_in_any_window();
    desk.press(Key::Char('\t')).draws_in_any_window();

    let number: usize = desk
        .press(Key::Char('f'))
        .word_after("from move ")
        .parse()
        .unwrap();
    desk.press(Key::Char(' '))
        .shows("Hint: ")
        .draws_in_any_window();
    desk.press(Key::Arrow(game.history()[number - 1]))
        .shows("Wrong: ")
        .draws_in_any_window();
}

#[test]
fn a_long_explanation_is_whole_at_80x24_and_draws_in_any_window() {
    // The better move has a price here, so the reason goes on to name it.
    let game = played(
        set_game("2 32 128 512/8 16 64 256/4 8 32 128/2 2 16 32"),
        &[Right],
    );
    let tutor = Tutor::new(Settings {
        level: Some(Level::Casual),
        ..Settings::default()
    });
    let reviewed = tutor.review_alone(&game, Watch::none());
    let why = &reviewed.review.mistakes[0].why;
    assert!(why.len() > 150, "{why}");

    let mut desk = Desk::with_setup(Session::new(game).with_level(Some(Level::Casual)), setup());
    desk.press(Key::Char('v')).shows("1 mistake");
    desk.press(Key::Enter).shows(why).draws_in_any_window();
}

#[test]
fn the_games_page_and_the_drill_draw_in_any_window() {
    let folder = DataFolder::new();
    let mut desk = Desk::with_stored(&folder, &[with_habit(), careless(6), careless(7)]);
    desk.press(Key::Char('g')).draws_in_any_window();
    desk.shows("Your habit: ").draws_in_any_window();
    desk.press(Key::Char('m')).draws_in_any_window();
    desk.shows("Which move").draws_in_any_window();
    for direction in Direction::ALL {
        desk.press(Key::Arrow(direction));
    }
    desk.shows("Enter next").draws_in_any_window();
    while !desk.prose().contains("Drill over") {
        let before = desk.prose();
        desk.press(Key::Enter)
            .until("the next position", |prose| prose != before);
    }
    desk.shows("Drill over").draws_in_any_window();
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
