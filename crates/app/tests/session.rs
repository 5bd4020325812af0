//! Tests a session in memory, one command at a time.

use twenty48_app::coach::{Ask, Reply};
use twenty48_app::{Command, Event, Saving, Session};
use twenty48_core::Direction::{Down, Left, Right, Up};
use twenty48_core::{Board, Game};
use twenty48_solver::Effort;

fn session() -> Session {
    Session::new(Game::new(4, 7).unwrap()).with_effort(Effort::Quick)
}

fn board(rows: &str) -> Board {
    rows.parse().unwrap()
}

#[test]
fn moves_are_played_undone_and_redone() {
    let mut session = session();
    assert_eq!(session.step(Command::Undo), &Event::NothingToUndo);
    let Event::Moved(turn) = session.step(Command::Move(Left)).clone() else {
        panic!()
    };
    assert_eq!(session.step(Command::Undo), &Event::Undone(Left));
    assert_eq!(session.step(Command::Redo), &Event::Redone(turn));
    assert_eq!(session.step(Command::Redo), &Event::NothingToRedo);
    assert_eq!(session.view().saving, &Saving::Off);
}

#[test]
fn only_help_marks_a_game() {
    for (command, assisted) in [
        (Command::Move(Left), false),
        (Command::Save, false),
        (Command::Coach(Ask::Guard(true)), false),
        (Command::Seek(0), false),
        (Command::Peek(Left), true),
        (Command::Hint, true),
        (Command::Analyse, true),
        (Command::Auto(3), true),
        (Command::Assist, true),
    ] {
        let mut session = session();
        session.step(command);
        assert_eq!(session.view().game.is_assisted(), assisted, "{command:?}");
    }
}

#[test]
fn a_win_is_news_once() {
    let mut session = session();
    session.step(Command::SetBoard(board("128 128 0/0 0 0/0 0 0"), Some(1)));
    let wins = [Left, Down].map(|direction| {
        session.step(Command::Move(direction));
        session.view().just_won
    });
    assert_eq!((wins, session.view().game.seed()), ([true, false], 1));
}

#[test]
fn a_bad_board_leaves_the_game_as_it_was() {
    let (mut session, empty) = (session(), Board::empty(4).unwrap());
    assert!(matches!(
        session.step(Command::SetBoard(empty, None)),
        Event::BadBoard(_)
    ));
    assert_eq!(session.view().game, &Game::new(4, 7).unwrap());
}

#[test]
fn the_score_before_an_undo_is_the_one_to_beat() {
    let mut session = session();
    let round = [Up, Right, Down, Left].map(Command::Move);
    round
        .repeat(5)
        .into_iter()
        .for_each(|command| _ = session.step(command));
    let own = session.view().position.score();
    (0..10).for_each(|_| _ = session.step(Command::Undo));
    session.step(Command::New(Some(7)));
    for command in round.repeat(10) {
        session.step(command);
        let view = session.view();
        assert_eq!(
            (view.best_of_others, view.is_new_best()),
            (own, view.position.score() > own)
        );
    }
    assert!(session.view().is_new_best());
}

#[test]
fn points_made_after_autoplay_are_no_new_best_and_the_best_never_falls() {
    for help in [Command::Auto(40), Command::AutoMove(Left)] {
        let mut session = session();
        for command in [
            Command::Move(Left),
            Command::Move(Up),
            Command::New(Some(7)),
            help,
        ] {
            session.step(command);
        }
        for direction in [Up, Right, Down, Left].repeat(5) {
            session.step(Command::Move(direction));
        }
        let view = session.view();
        assert!(view.position.score() > 4 && !view.is_new_best());
        assert_eq!(view.best, 4);
        session.step(Command::New(None));
        assert_eq!(session.view().best, 4);
    }
}

#[test]
fn a_replay_seeks_and_is_practised_from_but_never_changes() {
    let mut game = Game::new(4, 7).unwrap();
    [Left, Up, Right]
        .into_iter()
        .for_each(|direction| _ = game.play(direction));
    let mut session = Session::replay(game.clone());
    assert_eq!(session.step(Command::Move(Left)), &Event::Unchanged);
    assert!(matches!(session.step(Command::Seek(1)), Event::Moved(_)));
    assert_eq!(session.step(Command::Seek(99)), &Event::Jumped);

    session.step(Command::Coach(Ask::Practise(Some(1))));
    assert!(matches!(session.step(Command::Move(Up)), Event::Moved(_)));
    assert!(!session.view().replay);
    assert_eq!(session.step(Command::Coach(Ask::Back)), &Event::Returned);
    assert_eq!(
        (session.view().game, session.view().position),
        (&game, game.position())
    );
}

#[test]
fn a_hint_in_a_replay_is_about_the_board_in_view() {
    let mut game = Game::new(4, 7).unwrap();
    for direction in [Left, Up, Right] {
        game.play(direction);
    }
    let mut session = Session::replay(game);
    for command in [Command::Save, Command::Seek(2), Command::Seek(1)] {
        session.step(command);
        session.step(Command::Coach(Ask::Hint));
        let view = session.view();
        let Some(Reply::Hint(Some(assessment))) = view.coach.reply() else {
            panic!("{view:?}");
        };
        assert_eq!(assessment.board(), view.position.board());
    }
}
