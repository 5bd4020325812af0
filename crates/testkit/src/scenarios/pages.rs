//! The review, practice and the games page.

use super::Subject;
use crate::{game, verse_replay};

pub fn a_lost_game_is_reviewed_and_practised_but_not_changed(subject: &Subject) {
    let (keys, sandbox) = ("wdsa".repeat(80), &subject.sandbox);
    let lost = game(4, 1, &keys);
    let mut pty = subject.start(&["--seed", "1"]);
    pty.send(&keys).expect("GAME OVER").expect("v review");
    pty.send("v")
        .expect("Judged as")
        .expect("the worst mistake")
        .expect("was better");
    pty.send("\r")
        .expect("Practice")
        .send("wasd")
        .send("\x1b")
        .expect("the worst mistake");
    pty.send("\x1b").expect_game(&lost).send("q").wait();
    assert_eq!(sandbox.games(4), [lost]);
}

pub fn a_drill_and_the_habit_come_from_the_stored_games(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("gm")
        .expect("No games to learn from yet")
        .send("q")
        .wait();
    for seed in 1..4 {
        subject
            .sandbox
            .store(&seed.to_string(), &game(4, seed, &"wdsa".repeat(200)));
    }
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("g").expect("Your habit: ").expect("Accuracy is ");
    pty.send("m")
        .expect("Which move is best?")
        .send("wasd")
        .expect("Risk of losing:");
    pty.send("\r").expect("Position 2 ").send("q").wait();
    assert_eq!(subject.sandbox.files(4).len(), 3);
}

pub fn the_daily_game_and_another_size_start_from_inside(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("awn\r")
        .expect("first try")
        .send("wasd")
        .expect("Moves 4");
    pty.send("ns\r").expect("Moves 0").send("wasdq").wait();
    assert_eq!([3, 4].map(|size| subject.sandbox.files(size).len()), [1, 2]);
    subject
        .start(&["--new"])
        .send("n\r")
        .expect("first try")
        .expect("Moves 4");
}

pub fn a_replay_of_2048verse_is_watched_reviewed_and_practised(subject: &Subject) {
    let lost = game(4, 1, &"wdsa".repeat(80));
    std::fs::write(subject.sandbox.path("game.vrs"), verse_replay(&lost)).unwrap();
    for script in [r#""$0" replay game.vrs"#, r#""$0" replay - <game.vrs"#] {
        let mut pty = crate::Pty::start(subject.script(script));
        pty.expect("2048verse.com").send("s").expect_game(&lost);
        pty.send("v")
            .expect("the worst mistake")
            .send("\r")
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
        .send("\x1b[H")
        .expect("Move 1 of");
    assert!(pty.send("q").wait().success() && pty.is_screen_restored());
}

pub fn the_games_page_resumes_or_reviews(subject: &Subject) {
    subject.sandbox.store("1", &game(4, 1, &"wdsa".repeat(80)));
    subject.sandbox.store("2", &game(5, 2, "wdsau"));
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("awg")
        .expect("3 games")
        .expect("Best 3096")
        .expect("assisted, under way");
    pty.send("\x1b[6~")
        .expect("Enter review")
        .send("\r")
        .expect("the worst mistake");
    pty.send("\x1b")
        .expect("Your games")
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
        let mut pty = crate::Pty::start(subject.script(script));
        assert!(pty.wait().success() && pty.text().contains("was better"));
        assert_eq!(pty.output.contains(&0x1b), colored);
    }
}
