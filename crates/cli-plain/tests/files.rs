//! Checks how the real binary treats the files and folders that a player names.

use std::fs;

use twenty48_testkit::{Run, Sandbox, game, verse_replay};

const PLAIN: &str = env!("CARGO_BIN_EXE_twenty48-plain");

fn run(sandbox: &Sandbox, args: &[&str], input: &str) -> Run {
    let args = [args, &["--format=json", "--effort=quick"]].concat();
    Run::of(sandbox.command(PLAIN, &args), input)
}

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
        fs::write(sandbox.path("2026").join(name), text).unwrap();
    }

    let review = run(&sandbox, &["review", "2026"], "");
    let files = ["a.vrs", "b.txt", "c"].map(|name| std::path::Path::new("2026").join(name));
    let [a, b, c] = files.each_ref().map(|file| file.to_str().unwrap());
    assert_eq!(
        review.json(),
        run(&sandbox, &["review", a, b, c], "").json()
    );
    assert!(
        review.err.contains("broken.vrs") && review.err.lines().count() == 1,
        "{review:?}"
    );
    let drill = run(&sandbox, &["drill", "2026"], "");
    assert!(
        drill.json()[0]["board"].is_array() && drill.err == review.err,
        "{drill:?}"
    );

    run(&sandbox, &["review", "2026/empty"], "").assert_refused(1, "no file directly in");
    run(&sandbox, &["replay", "./2026"], "").assert_refused(1, "a folder; name one");
}

#[test]
fn a_replay_in_an_unknown_format_is_told_the_known_ones() {
    let run = run(
        &Sandbox::default(),
        &["review", "-"],
        "REPLAY_v1RPL_B64_AAECAw==",
    );
    run.assert_refused(1, "begins like 4x4-1_ or replay_");
    assert!(!run.err.contains("UTF-16"));
}

#[test]
fn a_record_with_text_after_it_is_left_alone_for_that_reason() {
    let sandbox = Sandbox::default();
    let mail = game(4, 7, "a").record() + "\nBest wishes\n";
    fs::write(sandbox.path("mail"), &mail).unwrap();
    let run = run(&sandbox, &["--save", "mail"], "up");
    assert!(
        run.err.contains("mail has text after its record"),
        "{run:?}"
    );
    assert_eq!(fs::read_to_string(sandbox.path("mail")).unwrap(), mail);
    assert_eq!(sandbox.load("mail.1"), game(4, 7, "aw"));
}
