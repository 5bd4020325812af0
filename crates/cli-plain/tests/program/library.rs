//! Checks how the real binary reads the data folder: which games count, and their names and dates.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use proptest::prelude::*;
use serde_json::Value;
use twenty48_core::Game;
use twenty48_testkit::{Run, Sandbox, copy_tree, game};

use crate::{command, json, listed, run, seeded};

/// Stores a game that was last played on this day, counted from January 2001.
fn store_on(sandbox: &Sandbox, name: &str, game: &Game, day: i64) {
    let time = UNIX_EPOCH + Duration::from_secs((978_307_200 + 86_400 * (day - 1)) as u64);
    let file = File::options().write(true).open(sandbox.store(name, game));
    file.unwrap().set_modified(time).unwrap();
}

fn dates(sandbox: &Sandbox) -> Vec<String> {
    let lines = listed(sandbox, &["started", "date"]);
    lines.iter().map(|line| line.replace('"', "")).collect()
}

fn moves_of_each_game(sandbox: &Sandbox) -> Vec<u64> {
    let lines = listed(sandbox, &["moves"]);
    let mut moves = Vec::from_iter(lines.iter().map(|line| line.parse().unwrap()));
    moves.sort();
    moves
}

#[test]
fn scores_count_a_game_up_to_its_first_help_and_again_as_assisted() {
    let (sandbox, all) = (Sandbox::default(), "wdsa".repeat(300));
    sandbox.store("a", &game(4, 1, &all));
    sandbox.store("b", &game(4, 7, "aw"));
    sandbox.store("c", &game(3, 7, &all));
    sandbox.store(
        "set",
        &Game::from_board("2 0 0/0 0 0/0 0 256".parse().unwrap(), 1).unwrap(),
    );
    let summary = || -> Vec<String> {
        let line = |t: &Value| {
            format!(
                "{} {} {} {}",
                t["size"], t["assisted"], t["games"], t["best"][0]["score"]
            )
        };
        json(&sandbox, "scores", "")[0]["scores"]
            .as_array()
            .unwrap()
            .iter()
            .map(line)
            .collect()
    };
    assert_eq!(summary(), ["3 false 1 228", "4 false 2 3096"]);

    run(&sandbox, "resume best", &"undo\n".repeat(1000));
    let expected = ["3 false 1 228", "4 false 2 3096", "4 true 1 0"];
    assert_eq!(summary(), expected);

    let index = "data/games/4x4/index-2.cache";
    sandbox.write(index, sandbox.read(index).replace("3096", "9999"));
    assert_eq!(summary(), expected);
}

#[test]
fn a_game_is_named_by_number_as_the_best_by_file_or_on_stdin() {
    let sandbox = Sandbox::default();
    store_on(&sandbox, "a", &game(4, 1, &"wdsa".repeat(5)), 1);
    store_on(&sandbox, "b", &game(5, 2, "wdsa"), 2);
    store_on(&sandbox, "c", &game(4, 3, "wdsa"), 3);
    let seed = |name: &str| json(&sandbox, &format!("replay {name}"), "")[0]["seed"].take();
    assert_eq!(
        ["1", "2", "3", "best", "best --size 5"].map(seed),
        ["3", "2", "1", "1", "2"]
    );
    run(&sandbox, "review 4", "").assert_refused(1, "3 games");
    run(&sandbox, "resume -", "").assert_refused(2, "standard input");

    let record = game(4, 9, "wdsa").record();
    assert_eq!(json(&sandbox, "replay -", &record)[0]["seed"], "9");
    sandbox.write("2", record);
    assert_eq!(seed("2"), "9");

    run(&sandbox, "resume 3", "left");
    assert_eq!(seed("1"), "1");
}

#[test]
fn dates_survive_a_copy_of_the_folder() {
    let (sandbox, copy) = (Sandbox::default(), Sandbox::default());
    store_on(&sandbox, "20001231-235959-1", &game(4, 1, "wdsa"), 9);
    store_on(&sandbox, "renamed", &game(4, 2, "wdsa"), 5);
    let expected = ["2000-12-31 2001-01-09", "2001-01-05 2001-01-05"];
    assert_eq!(dates(&sandbox), expected);
    copy_tree(&sandbox.path("data"), &copy.path("data"));
    assert_eq!(dates(&copy), expected);
}

#[test]
fn deleting_the_caches_changes_no_answer() {
    let stored = (0..6u8, 3..=4usize, 0..4u64, "[wasd]{0,90}u?[wasd]{0,9}");
    proptest!(seeded(8, 5), |(rounds in prop::collection::vec(prop::collection::vec(stored, 4), 3))| {
        let sandbox = Sandbox::default();
        let answers = || ["games", "scores"].map(|report| json(&sandbox, report, ""));
        for round in rounds {
            // Names repeat, so some files that are already cached are overwritten, at times with
            // the same date as before.
            for (name, size, seed, keys) in round {
                store_on(&sandbox, &name.to_string(), &game(size, seed, &keys), 1 + seed as i64);
            }
            let cached = answers();
            for size in ["3x3", "4x4"] {
                let _ = fs::remove_file(sandbox.path(&format!("data/games/{size}/index-2.cache")));
            }
            prop_assert_eq!(cached, answers());
        }
    });
}

#[cfg(unix)]
#[test]
fn what_is_no_plain_file_is_skipped_and_a_folder_that_cannot_be_read_is_an_error() {
    let sandbox = Sandbox::default();
    sandbox.store("a", &game(4, 1, "wdsa"));
    fs::create_dir(sandbox.path("data/games/4x4/folder.2048")).unwrap();
    for name in ["pipe.2048", "pipe.link", "index-2.cache", "dates.txt"] {
        let pipe = format!("data/games/4x4/{name}");
        let made = sandbox.command("mkfifo", &[&pipe]).status().unwrap();
        assert!(made.success());
    }
    assert_eq!(moves_of_each_game(&sandbox), [4]);

    sandbox.write("data/games/5x5", "");
    run(&sandbox, "scores", "").assert_refused(1, "5x5");
}

#[test]
fn reports_fit_80_columns_and_draw_nothing_in_words() {
    let sandbox = Sandbox::default();
    sandbox.store("a", &game(4, 1, &("wdsa".repeat(300) + "u")));
    for report in ["scores", "games"] {
        let text = run(&sandbox, report, "").out;
        assert!(
            text.lines().all(|line| line.len() <= 80) && !text.contains(".2048"),
            "{text}"
        );
    }
    for (report, fact) in [
        ("scores", "Best unassisted score on 4 by 4: 3096."),
        ("games", "1 game, latest first."),
        (
            "review --effort quick",
            "254 moves, score 3092, top tile 256.",
        ),
        ("simulate --size 3 --games 2 --effort quick", "Mean score "),
    ] {
        let mut command = command(&sandbox, report);
        command.env("TWENTY48_FORMAT", "words");
        let words = Run::of(command, "").out;
        assert!(
            words.lines().next().unwrap().contains(fact) && !words.contains(['|', '+', '#']),
            "{words}"
        );
        assert!(
            words
                .lines()
                .all(|line| line.ends_with('.') && !line.contains("  ")),
            "{words}"
        );
    }
}

#[test]
fn dates_are_the_same_in_any_order_of_their_lines() {
    let sandbox = Sandbox::default();
    let notes = "data/games/4x4/dates.txt";
    for (keys, day) in [("wd", 2), ("wdsa", 4), ("wdsawd", 6)] {
        store_on(&sandbox, "game", &game(4, 1, keys), day);
        dates(&sandbox);
        // A crash or a sync tool may leave half a line like this at the end of the file.
        sandbox.write(notes, sandbox.read(notes) + "9783");
    }
    store_on(&sandbox, "game", &game(4, 1, "wdsawd"), 30);
    let mut lines: Vec<String> = sandbox.read(notes).lines().map(String::from).collect();
    for turn in 0..2 * lines.len() {
        if turn % 2 == 0 {
            lines.reverse()
        } else {
            lines.rotate_left(turn / 2)
        }
        sandbox.write(notes, lines.join("\n"));
        assert_eq!(dates(&sandbox), ["2001-01-02 2001-01-06"], "{lines:?}");
    }
}

#[test]
fn a_wrong_date_does_not_outlive_the_wrong_stamp() {
    // These days are in 1980 and in 2110.
    for wrong_day in [-7600, 40_000] {
        let sandbox = Sandbox::default();
        for day in [wrong_day, 7, wrong_day] {
            store_on(&sandbox, "19800101-000000-1", &game(4, 1, "wdsa"), day);
            dates(&sandbox);
        }
        assert_eq!(dates(&sandbox), ["2001-01-07 2001-01-07"]);
    }
}

#[test]
fn a_conflict_copy_is_not_another_game_and_is_never_deleted() {
    let (sandbox, name) = (Sandbox::default(), "20260101-120000-1");
    for (suffix, keys) in [
        ("", "wdsa"),
        (".sync-conflict-1", "wd"),
        (" (conflicted copy)", "wdsawd"),
        ("-LAPTOP", "wdsawd"),
    ] {
        sandbox.store(&format!("{name}{suffix}"), &game(4, 1, keys));
    }
    // These are another try at the same seed, and a copy that went on with other moves.
    sandbox.store("20260101-130000-1", &game(4, 1, "w"));
    sandbox.store(&format!("{name} 2"), &game(4, 1, "dsw"));
    let moves = moves_of_each_game(&sandbox);
    assert_eq!((moves, sandbox.files(4).len()), (vec![1, 3, 6], 6));
    assert_eq!(json(&sandbox, "scores", "")[0]["scores"][0]["games"], 3);
}

#[cfg(windows)]
#[test]
fn a_file_that_another_program_holds_is_still_listed() {
    use std::os::windows::fs::OpenOptionsExt;
    let sandbox = Sandbox::default();
    sandbox.store("game", &game(4, 1, "wd"));
    dates(&sandbox);
    let _held = File::options()
        .read(true)
        .share_mode(0)
        .open(sandbox.store("game", &game(4, 1, "wdsa")))
        .unwrap();
    assert_eq!(dates(&sandbox).len(), 1);
}

#[test]
fn a_copy_with_words_before_its_name_is_not_another_game() {
    for name in ["20260101-120000-1", "my game"] {
        let sandbox = Sandbox::default();
        for prefix in ["", "Copy of ", "Copy (2) of ", "Kopie von Copy of "] {
            sandbox.store(&format!("{prefix}{name}"), &game(4, 1, "wdsa"));
        }
        assert_eq!(moves_of_each_game(&sandbox), [4], "{name}");
    }
}

#[test]
fn copies_are_compared_again_when_one_of_them_changes() {
    let sandbox = Sandbox::default();
    let mut autoplayed = game(4, 1, "wdsa");
    autoplayed.autoplay(twenty48_core::Direction::Up);
    sandbox.store("bot.0", &game(4, 1, "wdsa"));
    for (other, expected) in [
        (game(4, 1, "wd"), &[4][..]),
        (game(4, 1, "dsw"), &[3, 4]),
        (autoplayed, &[5]),
    ] {
        sandbox.store("bot.1", &other);
        // The second answer comes from the cache.
        assert_eq!(moves_of_each_game(&sandbox), expected);
        assert_eq!(moves_of_each_game(&sandbox), expected);
    }
}

#[test]
fn dates_and_links_are_read_as_an_editor_on_windows_saves_them() {
    let sandbox = Sandbox::default();
    store_on(&sandbox, "game", &game(4, 1, "wdsa"), 2);
    dates(&sandbox);
    let notes = "data/games/4x4/dates.txt";
    let text = sandbox.read(notes).replace('\n', "\r\n");
    sandbox.write(notes, format!("\u{feff}{text}"));
    store_on(&sandbox, "game", &game(4, 1, "wdsa"), 30);
    assert_eq!(dates(&sandbox), ["2001-01-02 2001-01-02"]);

    let outside = sandbox.path("outside");
    fs::write(&outside, game(4, 2, "wd").record()).unwrap();
    let link = format!("\u{feff}{}\r\n", outside.display());
    sandbox.write("data/games/4x4/outside.link", link);
    assert_eq!(moves_of_each_game(&sandbox), [2, 4]);
}

#[test]
fn json_escapes_the_control_characters_in_a_file_name() {
    let sandbox = Sandbox::default();
    let file = sandbox.store("a\u{9b}2J\u{7f}\u{85}é", &game(4, 1, "wdsa"));
    for report in ["games", "scores"] {
        let out = run(&sandbox, &format!("{report} --format json"), "").out;
        assert!(!out.trim_end().contains(char::is_control), "{out:?}");
    }
    let listed = json(&sandbox, "games", "")[0]["games"][0]["file"].take();
    assert_eq!(file, Path::new(listed.as_str().unwrap()));
}

#[test]
fn a_review_has_no_escape_code_even_where_colour_is_forced() {
    let sandbox = Sandbox::default();
    sandbox.store("a", &game(4, 7, &"wdsa".repeat(300)));
    let mut command = command(&sandbox, "review --effort quick");
    command.env("CLICOLOR_FORCE", "1");
    let run = Run::of(command, "");
    assert!(
        run.status == Some(0) && !run.out.contains('\x1b'),
        "{run:?}"
    );
}
