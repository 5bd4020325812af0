//! The game's own page, and its help.

use super::*;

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
    desk.shows("move 1. Press v to see why.")
        .shows("GAME OVER")
        .shows("v review");
    desk.press(Key::Char('n')).shows("> Daily game, 4x4");
    desk.press(Key::Esc).press(Key::Char('u')).lacks("move 1");
}

#[test]
fn the_hint_gives_its_reason_and_the_risks_only_where_there_is_danger() {
    Desk::new(set_game(TRAP))
        .press(Key::Char(' '))
        .shows("Hint: down v It ")
        .shows("Risk of losing soon for a casual player: down ")
        .shows("left 100%");
    Desk::new(new_game())
        .press(Key::Char(' '))
        .shows("Any move is safe")
        .shows(" It ")
        .lacks("0%");
}

#[test]
fn the_best_score_outlasts_an_undo() {
    let mut desk = Desk::new(played(new_game(), &[Left, Up]));
    assert_eq!(desk.press(Key::Char('u')).session.view().best, 4);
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
fn help_in_the_daily_game_is_given_only_after_a_yes() {
    let folder = DataFolder::new();
    let mut desk = Desk::with_setup(session_in(&folder, &["--daily"]), setup());
    for key in [' ', 'p'] {
        desk.press(Key::Char(key))
            .shows("as assisted")
            .press(Key::Char('n'));
        assert!(!desk.session.view().game.is_assisted());
    }
    desk.press(Key::Char(' '))
        .press(Key::Char('y'))
        .shows("Hint: ");
    assert!(desk.session.view().game.is_assisted());
}

#[test]
fn a_game_that_autoplay_lost_offers_no_review() {
    let mut game = set_game(TRAP);
    game.autoplay(Left);
    Desk::new(game).shows("GAME OVER").lacks("review");
}

#[test]
fn the_guard_asks_first_in_the_daily_game_however_it_was_turned_on() {
    for (args, keys) in [
        (&["--daily"][..], "!"),
        (&["--daily", "--guard"], ""),
        (&["--guard"], "n\r"),
    ] {
        for answer in ['n', 'y'] {
            let folder = DataFolder::new();
            let mut desk = Desk::with_setup(session_in(&folder, args), setup());
            desk.stack
                .observe(&desk.session.view(), Instant::now(), false);
            keys.chars().for_each(|key| _ = desk.press(Key::Char(key)));
            desk.shows("as assisted").press(Key::Char(answer));
            let view = desk.session.view();
            assert_eq!(view.coach.is_guarding(), answer == 'y', "{args:?}");
            assert!(!view.game.is_assisted());
        }
    }
}

#[test]
fn the_guard_says_where_it_cannot_help() {
    let mut desk = Desk::new(Game::new(5, 1).unwrap());
    desk.press(Key::Char('!'))
        .shows("the guard cannot help")
        .lacks("guard on");
}
