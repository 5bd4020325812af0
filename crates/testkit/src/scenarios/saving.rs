//! Scenarios for saving, which check that no game is lost.

use std::fs;

use super::Subject;
use crate::{Pty, game};

pub fn kill_9_loses_nothing_that_was_seen(subject: &Subject) {
    subject
        .start(&["--seed", "7"])
        .send("awsdu")
        .expect("assisted")
        .expect_game(&game(4, 7, "awsdu"));
    let mut pty = subject.start(&[]);
    pty.expect_game(&game(4, 7, "awsdu")).expect("assisted");
    pty.send("\x12").expect_game(&game(4, 7, "awsd"));
}

pub fn two_windows_keep_both_games_and_scores(subject: &Subject) {
    let (long, short) = (game(4, 7, &"asds".repeat(10)), game(4, 8, "asds"));
    let mut first = subject.start(&["--seed", "7"]);
    first.send("asds".repeat(10)).expect_game(&long);
    // The second window neither takes the first one's game nor forgets its score.
    subject
        .start(&[])
        .expect("in use")
        .expect("Moves 0")
        .expect(&format!(" {}", long.position().score()));
    let mut second = subject.start(&["--seed", "8"]);
    second.send("asds").expect_game(&short);
    assert!(first.send("q").wait().success() && second.send("q").wait().success());

    let table = &subject.report("scores")[0];
    assert_eq!(table["games"], 2);
    assert_eq!(table["best"][0]["score"], long.position().score());
    assert_eq!(table["best"][1]["score"], short.position().score());
}

pub fn the_game_to_resume_is_the_latest_left_unfinished(subject: &Subject) {
    let finish = |pty: &mut Pty| {
        pty.send("wdsa".repeat(300))
            .expect("GAME OVER")
            .send("q")
            .wait()
    };
    subject.start(&["--seed", "7"]).send("awq").wait();
    subject
        .start(&["--seed", "7", "--size", "5"])
        .send("aq")
        .wait();
    finish(&mut subject.start(&["--seed", "1"]));
    subject.start(&[]).expect_game(&game(4, 7, "aw"));
    subject
        .start(&["--size", "5"])
        .expect_game(&game(5, 7, "a"));

    // A game that was given up for a new one comes back only when the player asks for it.
    finish(subject.start(&["--new"]).expect("Moves 0"));
    subject.start(&[]).expect("Moves 0");
    let listed = subject.report("games");
    let abandoned = listed.iter().find(|game| game["status"] == "abandoned");
    let file = abandoned.unwrap()["file"].as_str().unwrap();
    subject
        .start(&["--save", file])
        .settle(50)
        .send("s")
        .expect_game(&game(4, 7, "aws"));
    subject.start(&[]).expect_game(&game(4, 7, "aws"));
}

pub fn among_many_games_the_latest_and_the_best_are_still_found(subject: &Subject) {
    let all = "wdsa".repeat(300);
    let oldest = subject.sandbox.store("0", &game(4, 1, &all));
    for number in 1..1000 {
        subject
            .sandbox
            .store(&number.to_string(), &game(4, 7, &all));
    }
    subject
        .start(&["--seed", "7"])
        .expect(" 3096")
        .send("awq")
        .wait();
    subject
        .start(&[])
        .expect(" 3096")
        .expect_game(&game(4, 7, "aw"))
        .send("ry")
        .expect("Moves 0");
    subject.start(&[]).expect("Moves 0");

    // An old game that is taken up again becomes the latest, and an undo erases no score.
    subject
        .start(&["--save", oldest.to_str().unwrap()])
        .send("uq")
        .wait();
    subject.start(&[]).expect_game(&game(4, 1, &(all + "u")));
    subject.start(&["--seed", "7"]).expect(" 3096");
}

pub fn no_side_game_hides_the_real_one(subject: &Subject) {
    subject.sandbox.store("old", &game(4, 7, "aw"));
    let over = game(4, 1, &"wdsa".repeat(300));
    (0..600).for_each(|number| _ = subject.sandbox.store(&number.to_string(), &over));
    subject.start(&["--seed", "5"]).send("q").wait();
    subject
        .start(&["--board", "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0"])
        .send("asq")
        .wait();
    subject.start(&[]).expect_game(&game(4, 7, "aw"));
}

pub fn a_replaced_file_is_noticed_with_no_key_pressed(subject: &Subject) {
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("aw").expect_game(&game(4, 7, "aw"));
    let (file, other) = (subject.sandbox.files(4).remove(0), game(4, 1, "wdsa"));
    fs::rename(subject.sandbox.store("other", &other), file).unwrap();
    pty.expect("was replaced")
        .send("s")
        .expect_game(&game(4, 7, "aws"));
    assert_eq!(subject.sandbox.games(4), [other, game(4, 7, "aws")]);
}

pub fn the_best_score_counts_help_but_not_autoplay(subject: &Subject) {
    let keys = format!("awu{}", "wdsa".repeat(20));
    let best = game(4, 7, &keys).position().score();
    let undone = game(4, 7, &format!("{keys}uuuuuuuu"));
    assert!(undone.position().score() < best);
    let shows_best = |pty: &mut Pty| {
        let is_best = |line: &str| line.trim_end().ends_with(&format!(" {best}"));
        pty.until("the best score", |pty| pty.text().lines().any(is_best));
    };

    let mut pty = subject.start(&["--seed", "7", "--effort", "quick"]);
    shows_best(pty.send(format!(" {keys}uuuuuuuu")).expect_game(&undone));
    pty.send("p+++++++").until("a better game", |_| {
        subject.report("games")[0]["score"].as_u64() > Some(best)
    });
    shows_best(pty.send("pry").expect("Moves 0"));
    pty.send("q").wait();
    // The first of these runs may read the game, and the second has it from the index.
    for _ in 0..2 {
        shows_best(&mut subject.start(&["--seed", "8"]));
    }
}

pub fn undo_asks_first_in_the_daily_game(subject: &Subject) {
    let mut pty = subject.start(&["--daily"]);
    // At first there is nothing to undo, and so nothing to ask.
    pty.send("u").send("wdsa".repeat(500)).expect("GAME OVER");
    pty.send("u").expect("Undo marks today's game as assisted");
    pty.send("n").expect(", unassisted");
    assert!(!subject.sandbox.games(4)[0].is_assisted());
    pty.send("uy").expect("arrows move");
    assert!(subject.sandbox.games(4)[0].is_assisted());
}

pub fn the_daily_game_is_resumed(subject: &Subject) {
    let seed = subject.daily_seed();
    subject.start(&["--daily"]).send("wdsaq").wait();
    subject.start(&["--seed", "7"]).send("aq").wait();
    let mut pty = subject.start(&["--daily"]);
    // A run that passes midnight has met two daily games.
    if subject.daily_seed() == seed {
        let date = seed.to_string();
        let named = format!("{}-{}-{}", &date[..4], &date[4..6], &date[6..]);
        pty.expect_game(&game(4, seed, "wdsa"));
        pty.expect(&format!("Daily {named}, first try"))
            .send("wdsa".repeat(500));
        pty.expect("GAME OVER").send("q").wait();
        assert!(
            pty.expect(&format!("twenty48 {named}: "))
                .expect(", unassisted")
                .is_restored()
        );
        subject.start(&["--daily", "--new"]).expect("retry 1");
    }
}

pub fn a_damaged_autosave_is_named_and_left(subject: &Subject) {
    let file = subject.sandbox.store("bad\x1b[7m", &game(4, 7, "awsd"));
    let damaged = fs::read_to_string(&file).unwrap().replace("LUD", "LUU");
    fs::write(&file, &damaged).unwrap();
    let mut pty = subject.start(&[]);
    pty.expect("Moves 0")
        .expect("damaged")
        .send("wdsaq")
        .expect("warning: ")
        .wait();
    assert!(pty.text().replace('\n', "").contains(r"bad\u{1b}[7m.2048"));
    assert_eq!(fs::read_to_string(&file).unwrap(), damaged);
}

pub fn it_plays_on_when_it_cannot_save(subject: &Subject) {
    subject.sandbox.write("file", "");
    let no_folder = r#"exec "$0" --seed 7 --data-dir file/data"#;
    let full_disk = r#"ulimit -f 0; exec "$0" --seed 7"#;
    for script in [no_folder, full_disk] {
        let mut pty = Pty::start(subject.script(script));
        pty.expect("Not saving: ")
            .send("aw")
            .expect_game(&game(4, 7, "aw"))
            .expect("NOT SAVING");
        assert!(
            pty.send("q")
                .expect("y/n")
                .send("y")
                .expect("Not saved: ")
                .wait()
                .success()
        );
    }
    assert!(subject.sandbox.files(4).is_empty());
}

pub fn it_catches_up_once_it_can_save(subject: &Subject) {
    subject.sandbox.write("data", "in the way");
    let mut pty = subject.start(&["--seed", "7"]);
    pty.send("aw")
        .expect_game(&game(4, 7, "aw"))
        .expect("NOT SAVING");
    fs::remove_file(subject.sandbox.path("data")).unwrap();
    pty.expect("Saved again");
    assert_eq!(subject.sandbox.games(4), [game(4, 7, "aw")]);
}

pub fn a_named_file_counts_in_the_scores(subject: &Subject) {
    subject
        .start(&["--seed", "7", "--save", "mine"])
        .send("awrywdsaq")
        .wait();
    assert_eq!(subject.sandbox.load("mine.1"), game(4, 7, "aw"));
    let table = &subject.report("scores")[0];
    assert_eq!(table["games"], 2);
    assert!(subject.sandbox.files(4).is_empty());
}
