//! Checks how the real binary treats the files and folders that a player names.

use std::fs;

use twenty48_testkit::{Sandbox, game, verse_replay};

use crate::run;

#[test]
fn review_and_drill_take_the_games_in_a_folder() {
    let sandbox = Sandbox::default();
    fs::create_dir_all(sandbox.path("2026/empty")).unwrap();
    for (name, text) in [
        ("a.vrs", verse_replay(&game(4, 6, &"wsad".repeat(80)))),
        ("b.txt", "replay_$.+".into()),
        ("c", game(4, 7, "awd").record()),
        ("broken.vrs", "nothing".into()),
        ("notes.txt", "dear diary".into()),
    ] {
        sandbox.write(&format!("2026/{name}"), text);
    }

    let run = |args: &str| {
        run(
            &sandbox,
            &format!("{args} --format=json --effort=quick"),
            "",
        )
    };
    let review = run("review 2026");
    let files = "review 2026/a.vrs 2026/b.txt 2026/c".replace('/', std::path::MAIN_SEPARATOR_STR);
    assert_eq!(review.json(), run(&files).json());
    assert!(
        review.err.contains("broken.vrs") && review.err.lines().count() == 1,
        "{review:?}"
    );
    let drill = run("drill 2026");
    assert!(
        drill.json()[0]["board"].is_array() && drill.err == review.err,
        "{drill:?}"
    );

    run("review 2026/empty").assert_refused(1, "no file directly in");
    run("replay ./2026").assert_refused(1, "a folder; name one");
}

#[test]
fn a_replay_in_an_unknown_format_is_told_the_known_ones() {
    let run = run(&Sandbox::default(), "review -", "REPLAY_v1RPL_B64_AAECAw==");
    run.assert_refused(1, "begins like 4x4-1_ or replay_");
    assert!(!run.err.contains("UTF-16"));
}

#[test]
fn a_record_with_text_after_it_is_left_alone_for_that_reason() {
    let sandbox = Sandbox::default();
    let mail = game(4, 7, "a").record() + "\nBest wishes\n";
    sandbox.write("mail", &mail);
    let run = run(&sandbox, "--save mail", "up");
    assert!(
        run.err.contains("mail has text after its record"),
        "{run:?}"
    );
    assert_eq!(sandbox.read("mail"), mail);
    assert_eq!(sandbox.load("mail.1"), game(4, 7, "aw"));
}
