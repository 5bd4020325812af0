//! Practices and drills.

use super::*;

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
        .shows("Wrong: down was better.")
        .shows("any new tile")
        .shows("Not passed: the game ended after 1 move.")
        .shows("r start again");
    desk.press(Key::Char('r'))
        .press(Key::Arrow(Down))
        .shows("1 of 40 moves made, no mistakes.");
    desk.press(Key::Esc)
        .shows("1 mistake")
        .press(Key::Esc)
        .shows("GAME OVER");
    assert_eq!(desk.session.view().game, &trapped());
}

#[test]
fn a_practice_is_failed_at_the_second_mistake_even_if_the_first_was_taken_back() {
    let mut desk = Desk::new(played(set_game(CORNER), &[Up]));
    desk.review().press(Key::Char('f')).shows("Goal: ");
    desk.press(Key::Arrow(Up))
        .shows("Wrong: ")
        .shows("2048")
        .lacks("Not passed");
    // No move is played while the reason is on the page.
    desk.press(Key::Arrow(Down))
        .shows("1 of 40 moves made, 1 mistake.");
    desk.press(Key::Char('u'))
        .shows("0 of 40 moves made, 1 mistake.")
        .press(Key::Arrow(Up))
        .shows("Not passed: that was your second mistake.");
}

#[test]
fn a_practice_gives_hints_and_enter_does_not_drop_it() {
    let mut desk = Desk::new(played(new_game(), &[Left]));
    desk.review().press(Key::Char('f')).shows("0 of 40");
    let hint = desk.press(Key::Char(' ')).word_after("Hint: ");
    desk.press(Key::Enter)
        .press(Key::Arrow(hint.parse().unwrap()))
        .shows("1 of 40 moves made, no mistakes.")
        .lacks("Hint: ");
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
        .shows("Which move is best?")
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
        .shows("Today's work is done. 1 position that you missed will return tomorrow.");
}

#[test]
fn before_any_game_the_drill_points_to_the_lessons() {
    let mut desk = Desk::new(new_game());
    desk.press(Key::Char('m')).shows("no mistakes to drill yet");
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
    desk.shows("Position 1 of 1.");
    let moves = TrapMoves::on(desk.board());
    desk.press(Key::Char('f'))
        .shows("Answer this position first");
    desk.press(moves.safe).shows("Correct.");
    desk.press(Key::Char('f'))
        .shows("Goal: ")
        .lacks("from move");
    desk.press(Key::Esc)
        .shows("Enter next")
        .press(Key::Esc)
        .shows("GAME OVER");
}

#[test]
fn a_drill_of_a_stored_games_review_ignores_the_size_of_the_game_in_play() {
    let folder = DataFolder::new();
    folder.store("lost", &with_habit());
    let positions = ["--size=4", "--size=5"].map(|size| {
        let mut desk = Desk::with_setup(session_in(&folder, &[size, "--seed=7"]), setup());
        desk.press(Key::Char('g'))
            .shows("1 game")
            .press(Key::Enter)
            .shows("Next step");
        desk.press(Key::Char('m')).shows("Which move");
        desk.word_after("Position 1 of ")
    });
    assert_eq!(positions[0], positions[1]);
}
