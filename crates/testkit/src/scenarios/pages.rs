//! Scenarios for the coach's pages: the review, a practice, a drill and the games page.

use std::fs;

use super::{AFTER_ESC, Subject};
use crate::{Pty, careless, careless_keys, game, verse_replay};

/// A board on which Left loses at once, whatever tile comes, and Down is safe for the moment.
const TRAP: &str = "2 4 8 16/4 64 128 256/8 32 16 64/0 16 8 128";

pub fn a_newcomer_is_told_what_to_do_and_shown_no_seed(subject: &Subject) {
    let mut pty = subject.start(&[]);
    let first_screen = pty.expect("Make a 2048 tile.").settle(100).text();
    pty.send("wasd")
        .until("a move", |pty| !pty.text().contains("Equal tiles"));
    pty.send("?").expect("This game's seed");
    let help = pty.settle(100).text();
    assert!(pty.send("\x03").wait().success());

    let seed = subject.sandbox.games(4)[0].seed().to_string();
    assert!(help.contains(&seed), "{help}");
    assert!(!first_screen.contains(&seed), "{first_screen}");
    subject.start(&["--seed", "987654321"]).expect("987654321");
}

pub fn game_over_names_a_move(subject: &Subject) {
    let mut pty = subject.start(&["--board", TRAP, "--seed", "1"]);
    pty.send("a")
        .expect("GAME OVER")
        .expect("move 1. Press v to see why.");
}

pub fn a_lesson_is_taken_and_its_answers_outlast_a_kill(subject: &Subject) {
    let mut pty = Pty::start(subject.command(&["learn"]));
    pty.expect("0 of 13 passed").send("\r").expect("Good move");
    pty.send("\r").expect("Which move is best?");
    pty.send("wasd").expect("Enter next");
    drop(pty);
    let answers = fs::read_to_string(subject.sandbox.path("data/answers.txt")).unwrap();
    assert!(
        answers.lines().count() == 1 && answers.contains(" quiz "),
        "{answers}"
    );

    let mut pty = Pty::start(subject.command(&["learn", "make-512"]));
    pty.expect("Make 512 from here.").send("wasd");
    pty.until("a move", |pty| !pty.text().contains("Moves 0"));
    assert!(pty.send("q").wait().success() && pty.is_restored());
    assert!(subject.sandbox.games(4).iter().all(|game| !game.is_begun()));
}

pub fn a_lost_game_is_reviewed_and_practised_but_not_changed(subject: &Subject) {
    let lost = careless(2);
    let mut pty = subject.start(&["--seed", "2", "--effort", "quick"]);
    pty.send(careless_keys())
        .expect("GAME OVER")
        .expect("v review");
    pty.send("v")
        .expect("Your habit: ")
        .expect("the most important first");
    pty.send("e").expect("Example 1 of").expect("was better");
    pty.send("\x1b").expect("the most important first");
    pty.send("\r").expect("Mistake 1 of").expect("was better");
    // A frame can come in pieces. Each text must have come or gone before it is waited for again.
    pty.send("f")
        .expect(" 0 of 40")
        .until("no old title", |pty| !pty.text().contains("Mistake 1 of"))
        .send("wasd")
        .until("a move", |pty| !pty.text().contains(" 0 of 40"))
        .send("\x1b")
        .expect("Mistake 1 of");
    pty.send("\x1b").expect("the most important first");
    pty.send("\x1b").expect_game(&lost).send("q").wait();
    assert_eq!(subject.sandbox.games(4), [lost]);
}

pub fn a_mistake_is_tried_first_and_a_wrong_move_is_explained(subject: &Subject) {
    let mut pty = subject.start(&["--board", TRAP, "--seed", "1"]);
    pty.send("av").expect("f practise");
    pty.send("f").expect("Which move is best?");
    assert!(!pty.settle(100).text().contains("better"));
    pty.send("a")
        .expect("Wrong: down was better.")
        .expect("any new tile")
        .expect("Not passed");
    pty.send("rs").expect("1 of 40 moves made, no mistakes");
}

pub fn esc_and_up_in_one_read_leave_a_practice_and_play_nothing(subject: &Subject) {
    // Up is a legal move in the real game, so the test would notice if the key reached that game.
    let real = game(4, 7, "as");
    assert_ne!(real, game(4, 7, "asw"));
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("asv").expect("step through the moves");
    pty.send("f").expect("Goal: ");
    pty.send("\x1b\x1b[A").expect("step through the moves");
    pty.settle(100).expect("step through the moves");
    pty.send("\x1b").expect_game(&real).send("q").wait();
    assert_eq!(subject.sandbox.games(4), [real]);
}

pub fn no_key_that_closes_a_drill_changes_the_game(subject: &Subject) {
    let real = game(4, 7, "wd");
    subject.sandbox.store("lost", &careless(2));
    let mut pty = subject.start(&["--seed", "7", "--effort", "quick"]);
    pty.send("wd").expect_game(&real);
    for (first, gap, second) in [
        ("\x1b", 1, "[D"),
        ("\x1b", 200, "[D"),
        ("\x1b", 1200, "[D"),
        ("\x1b", 80, "OD"),
        ("\x1ba", 0, ""),
        ("\x1b\x1b[D", 0, ""),
        ("\x1b\x7f", 0, ""),
        ("\x1b ", 0, ""),
        ("\x1bp", 0, ""),
    ] {
        // The drill may have run out of positions, which makes no difference to its keys.
        pty.send("m").expect("Drill");
        pty.until("a round", |pty| !pty.text().contains("Looking"));
        pty.send(first).settle(gap).send(second).settle(100);
        // An arrow whose pieces were read together is an answer, and leaves the drill open.
        pty.send("\x1b").expect_game(&real).settle(AFTER_ESC);
        let stored = subject.sandbox.games(4);
        assert_eq!(stored, [real.clone(), careless(2)], "{first:?} {second:?}");
    }
    pty.send("a").expect_game(&game(4, 7, "wda"));
}

pub fn a_drill_and_the_habit_come_from_the_stored_games(subject: &Subject) {
    let options = ["--seed", "7", "--effort", "quick"];
    let mut pty = subject.start(&options);
    pty.send("g").expect("No games yet");
    pty.send("m")
        .expect("no mistakes to drill yet")
        .send("q")
        .wait();
    for seed in [2, 6] {
        subject.sandbox.store(&seed.to_string(), &careless(seed));
    }
    let mut pty = subject.start(&options);
    pty.send("g")
        .expect("Your habit: ")
        .expect("Accuracy shows no clear change");
    pty.send("m")
        .expect("These boards are from your games")
        .send("wasd")
        .expect("Enter next");
    pty.send("\r").expect("Position 2 ").send("q").wait();
    assert_eq!(subject.sandbox.files(4).len(), 2);
}

pub fn the_subcommand_drill_starts_in_a_drill_of_the_named_games(subject: &Subject) {
    let replay = verse_replay(&careless(7));
    fs::write(subject.sandbox.path("game.vrs"), replay).unwrap();
    let mut pty = Pty::start(subject.command(&["drill", "game.vrs", "--effort", "quick"]));
    pty.expect("These boards are from your games")
        .expect("Position 1 of");
    pty.send("wasd").expect("Enter next");
    pty.send("\x1b").expect("Moves 0");
    assert!(pty.send("q").wait().success() && pty.is_restored());
    assert!(subject.sandbox.files(4).is_empty());

    let mut pty = Pty::start(subject.command(&["drill", "missing.vrs"]));
    assert!(!pty.wait().success() && pty.is_restored());
    pty.expect("missing.vrs");
}

pub fn the_daily_game_and_another_size_start_from_inside(subject: &Subject) {
    let seed = subject.daily_seed();
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("awn\r").expect("first try").send("wasd");
    // Some of the keys may move nothing, because the board is different each day.
    pty.until("a move", |pty| !pty.text().contains("Moves 0"));
    pty.send("ns\r").expect("Moves 0").send("wasdq").wait();
    assert_eq!([3, 4].map(|size| subject.sandbox.files(size).len()), [1, 2]);

    let mut pty = subject.start(&["--new"]);
    pty.send("n\r").expect("first try");
    // A run that passes midnight has met two daily games.
    if subject.daily_seed() == seed {
        pty.expect_game(&game(4, seed, "wasd"));
    }
}

pub fn a_replay_of_2048verse_is_watched_reviewed_and_practised(subject: &Subject) {
    let lost = careless(7);
    fs::write(subject.sandbox.path("game.vrs"), verse_replay(&lost)).unwrap();
    for script in [r#""$0" replay game.vrs"#, r#""$0" replay - <game.vrs"#] {
        let mut pty = Pty::start(subject.script(script));
        pty.expect("2048verse.com").send("s").expect_game(&lost);
        pty.send("v")
            .expect("the most important first")
            .send("f")
            .expect("Goal: ");
        assert!(pty.send("q").wait().success() && pty.is_restored());
    }
    assert!(subject.sandbox.files(4).is_empty());
}

pub fn quitting_does_not_wait_for_a_review(subject: &Subject) {
    subject
        .sandbox
        .store("long", &game(6, 7, &"wdsa".repeat(7000)));
    let mut pty = subject.start(&["--size", "6", "--effort", "deep"]);
    pty.send("v")
        .expect("Reviewing...")
        .resize(100, 30)
        .send("?")
        .expect("How to review");
    assert!(pty.send("q").wait().success() && pty.is_screen_restored());
}

pub fn the_games_page_resumes_or_reviews(subject: &Subject) {
    subject.sandbox.store("1", &game(4, 1, &"wdsa".repeat(80)));
    subject.sandbox.store("2", &game(5, 2, "wdsau"));
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("awg")
        .expect("3 games")
        .expect("without help: 3096")
        .expect("assisted, under way");
    pty.send("\x1b[6~")
        .expect("Enter review")
        .send("\r")
        .expect("the most important first");
    pty.send("\x1b")
        .expect("Your games")
        .settle(AFTER_ESC)
        .send("\x1b[A\r")
        .expect_game(&game(5, 2, "wdsau"));
    pty.send("a").expect_game(&game(5, 2, "wdsaua"));
    assert_eq!(subject.sandbox.games(5), [game(5, 2, "wdsaua")]);
    assert!(subject.sandbox.games(4).contains(&game(4, 7, "aw")));
}

pub fn a_new_best_is_shown_when_it_happens_and_at_the_end(subject: &Subject) {
    subject.sandbox.store("old", &game(4, 7, "aw"));
    let mut pty = subject.start(&["--seed", "1"]);
    pty.send("wdsa".repeat(3))
        .expect("New best score! You passed 4");
    pty.send("wdsa".repeat(300)).expect("GAME OVER - new best");
}

pub fn the_printed_review_has_colour_only_on_a_terminal(subject: &Subject) {
    subject
        .sandbox
        .store("lost", &game(4, 1, &"wdsa".repeat(80)));
    for (script, colored) in [(r#""$0" review"#, true), (r#""$0" review | cat"#, false)] {
        let mut pty = Pty::start(subject.script(script));
        assert!(pty.wait().success() && pty.text().contains("was better"));
        assert_eq!(pty.output.contains(&0x1b), colored);
    }
}
