//! Scenarios for playing a game from start to finish.

use std::fs;

use twenty48_core::Game;

use super::Subject;
use crate::{Pty, Run, game, play};

fn set_game(board: &str, keys: &str) -> Game {
    let mut game = Game::from_board(board.parse().unwrap(), 1).unwrap();
    play(&mut game, keys);
    game
}

pub fn a_win_is_announced_and_play_goes_on(subject: &Subject) {
    let board = "1024 1024 8 0/0 0 0 0/0 0 0 0/4 4 0 0";
    let mut pty = subject.start(&["--board", board, "--seed", "1"]);
    pty.send("a")
        .expect("YOU WIN")
        .expect_game(&set_game(board, "a"));
    pty.send("s").expect_game(&set_game(board, "as"));
    // Keys that come right behind the winning one are all played.
    subject
        .start(&["--board", board, "--seed", "1"])
        .send("asdw")
        .expect_game(&set_game(board, "asdw"));
}

pub fn game_over_is_announced_at_once_and_can_be_undone(subject: &Subject) {
    let board = "64 64 8/16 32 64/8 16 32";
    let mut pty = subject.start(&["--board", board, "--seed", "1"]);
    pty.send("a")
        .expect("GAME OVER")
        .expect("u undo")
        .expect_game(&set_game(board, "a"));
    assert!(
        !pty.send("u")
            .expect("assisted")
            .expect("arrows move")
            .text()
            .contains("GAME OVER")
    );
    pty.send("aq")
        .expect("Game over. Score 128")
        .expect(" review");
}

pub fn the_rules_are_told_only_before_the_first_game(subject: &Subject) {
    let tells_rules = |pty: &mut Pty| {
        let text = pty.expect("Moves 0").expect("arrows move").text();
        text.contains("Equal tiles")
    };
    // A look at the board is not yet a game.
    subject.start(&["--size", "5"]).send("q").wait();
    let mut pty = subject.start(&["--seed", "7"]);
    assert!(tells_rules(&mut pty));
    pty.send("a").expect("Moves 1").send("ry");
    assert!(!tells_rules(&mut pty));
    pty.send("q").wait();
    for size in ["4", "3"] {
        assert!(!tells_rules(&mut subject.start(&["--size", size])));
    }
}

pub fn restart_asks_and_keeps_the_old_game(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("awr")
        .expect("y/n")
        .send("ns")
        .expect_game(&game(4, 7, "aws"));
    pty.send("r").expect("y/n").send("y").expect("Moves 0");
    let games = subject.sandbox.games(4);
    assert!(games.len() == 2 && games.contains(&game(4, 7, "aws")));
}

pub fn quit_asks_only_if_the_game_would_be_lost(subject: &Subject) {
    assert!(subject.start(&["--no-save"]).send("q").wait().success());
    let mut pty = subject.start(&["--no-save", "--seed", "7"]);
    pty.send("aq")
        .expect("y/n")
        .send("nw")
        .expect_game(&game(4, 7, "aw"));
    assert!(pty.send("qy").expect("Not saved").wait().success());
    assert!(!subject.sandbox.path("data").exists());
}

pub fn help_comes_and_goes_without_moving(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    for key in ["?", "\x1b", "a"] {
        pty.send("?")
            .expect("How to play")
            .send(key)
            .expect_game(&game(4, 7, ""))
            .settle(100);
    }
    pty.resize(24, 8)
        .send("?")
        .expect("up/down more")
        .send("s".repeat(60))
        .expect("own.");
}

pub fn a_hint_is_the_solvers_move_and_marks_the_game(subject: &Subject) {
    // Left loses at once, whatever tile comes.
    let mut pty = subject.start(&["--board", "64 64 8/2 16 64/8 4 32", "--seed", "1"]);
    pty.send(" ").expect("Hint: right").expect("assisted");
    assert!(
        !pty.send(" d")
            .expect("Moves 1")
            .settle(300)
            .text()
            .contains("Hint")
    );
    assert!(subject.sandbox.games(3)[0].is_assisted());
}

pub fn autoplay_plays_the_solvers_game_until_stopped(subject: &Subject) {
    let options = ["--seed", "7", "--size", "3", "--effort", "quick"];
    let mut pty = subject.start(&[&options[..], &["--autoplay"]].concat());
    pty.expect("Autoplay, speed 8/s")
        .send("-")
        .expect("speed 4/s")
        .expect("assisted");
    let stopped = pty.send("w").expect("arrows move").settle(300).text();
    assert_eq!(pty.settle(400).text(), stopped);
    pty.send("p+++++++").expect("GAME OVER");

    let played = &subject.sandbox.games(3)[0];
    let simulate = [&options[..], &["simulate", "--games=1", "--format=json"]].concat();
    let simulated = &Run::of(subject.command(&simulate), "").json()[0];
    assert_eq!(simulated["best_score"], played.position().score());
    assert_eq!(simulated["moves"], played.position().moves());
    assert!((0..played.history().len()).all(|index| played.is_autoplayed(index)));
}

pub fn replay_steps_jumps_and_changes_nothing(subject: &Subject) {
    let stored = game(4, 7, "awsdudasd");
    let file = subject.sandbox.store("old", &stored);
    let mut pty = subject.start(&["replay"]);
    pty.expect_game(&stored).expect("paused");
    pty.send("\x1b[D")
        .expect_game(&game(4, 7, "awsdas"))
        .send("\x1b[H")
        .expect_game(&game(4, 7, ""));
    pty.send("\x1b[C\x1b[C")
        .expect_game(&game(4, 7, "aw"))
        .send("\x1b[F")
        .expect_game(&stored);
    pty.send("--- ")
        .expect("speed 1/s")
        .send(" ")
        .expect("paused")
        .send("rnq")
        .wait();
    assert_eq!(fs::read_to_string(&file).unwrap(), stored.record());
    assert_eq!(subject.sandbox.files(4), [file]);
}
